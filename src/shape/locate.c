#include "locate.h"

#include "edge_runs.h"

/* Counts one edge's crossing of a ray from p along x or y, forward or backward. */
ALWAYS_INLINE void locate_along(Location *location, Piece edge, Vec p, bool in_y, bool backward) {
  int side = piece_side(edge, p);
  if (!LIKELY(side != 0)) {
    location->on_outline |= box_covers(piece_bounds(edge), box_at(p));
    side = perturbed_side(piece_span(edge));
  }
  bool starts_past = in_y ? edge.a.x > p.x : edge.a.y > p.y;
  bool ends_past = in_y ? edge.b.x > p.x : edge.b.y > p.y;
  location->inside ^= (starts_past != ends_past) & ((side > 0) ^ starts_past ^ in_y ^ backward);
}

/* The ray leaves the bounds by the nearest side, where it is likely to cross the fewest edges. */
INTERNAL Location tree_locate(Outline *o, Vec p) {
  Vec back = vec_sub(p, o->bounds.min), ahead = vec_sub(o->bounds.max, p);
  bool in_y = lesser(back.y, ahead.y) < lesser(back.x, ahead.x);
  bool backward = in_y ? back.y < ahead.y : back.x < ahead.x;
  Vec side = backward ? o->bounds.min : o->bounds.max;
  Vec end = !o->closed ? p : in_y ? vec(p.x, side.y) : vec(side.x, p.y);
  Location location = {false, false, 0};
  Search search;
  search_box(&search, edge_tree(o), box_between(p, end), ALL_LAYERS);
  for (uint32_t i; (i = search_next(&search)) != NONE; location.edges_seen++)
    locate_along(&location, outline_edge(o, i), p, in_y, backward);
  return location;
}

/* Locates p from a point on its level or plumb line that is clear of the edges. Rays from the two
 * cross the same edges, but for those between them. */
static Location locate_from(Outline *o, Vec p, Vec clear, bool is_inside) {
  Location location = {is_inside, false, 0};
  Search search;
  search_box(&search, edge_tree(o), box_between(p, clear), ALL_LAYERS);
  for (uint32_t i; (i = search_next(&search)) != NONE;) {
    locate_along(&location, outline_edge(o, i), p, p.x == clear.x, false);
    locate_along(&location, outline_edge(o, i), clear, p.x == clear.x, false);
  }
  return location;
}

/* Whether two heights are on one side of a level, with one branch. It may say no on underflow. */
ALWAYS_INLINE bool miss_level(double a, double b, double level) {
  return (a - level) * (b - level) > 0;
}

/* Looks at each edge from `first` up to `end`. Few of them reach the point's level. */
OUT_OF_LINE void locate_among(Location *location, const Outline *o, uint32_t first, uint32_t end,
                              Vec p) {
  const Vec *v = o->vertices;
  const uint32_t *next = o->next;
  for (uint32_t i = first; i < end; i++)
    if (!LIKELY(miss_level(v[i].y, v[next[i]].y, p.y)))
      locate_along(location, outline_edge(o, i), p, false, false);
}

INLINE Location scan_locate(const Outline *o, Vec p) {
  Location location = {false, false, 0};
  locate_among(&location, o, 0, o->edges, p);
  return location;
}

/* Making the tree takes about as long as this many passes over the runs. */
enum { PASSES_FOR_TREE = 96 };

OUT_OF_LINE Location runs_locate(Outline *o, Vec p) {
  if (o->passes == 0) edge_runs_measure(o);
  const EdgeRun *runs = edge_runs(o);
  uint32_t count = edge_run_count(o), steps = count;
  Location location = {false, false, 0};
  for (uint32_t i = 0; i < count; i++) {
    if (LIKELY(miss_level(runs[i].low, runs[i].high, p.y))) continue;
    locate_among(&location, o, i * RUN_EDGES, i + 1 < count ? (i + 1) * RUN_EDGES : o->edges, p);
    steps += RUN_EDGES;
  }
  /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): an outline with a tree has edges */
  o->passes = (uint8_t)(o->passes + steps / count);
  return location;
}

/* The grid knows most points. For one near an edge, it mostly knows another a few cells away. */
OUT_OF_LINE Location grid_locate(Outline *o, Vec p) {
  const EdgeGrid *grid = edge_grid(o);
  if (!grid && !o->is_indexed && o->passes < PASSES_FOR_TREE) return runs_locate(o, p);
  if (!grid) return tree_locate(o, p);
  Clearance at = grid_at_point(grid, p);
  if (LIKELY(at != MAYBE_TOUCHED)) return (Location){at == CLEAR_INSIDE, false, 0};
  for (int cells = 1; o->closed && grid->scale > 0 && cells <= BLOCK_SIDE; cells *= 2) {
    Vec step = vec(cells / grid->scale, 0);
    for (int turns = 0; turns < 4; turns++, step = vec_left(step)) {
      at = grid_at_point(grid, vec_add(p, step));
      if (at != MAYBE_TOUCHED) return locate_from(o, p, vec_add(p, step), at == CLEAR_INSIDE);
    }
  }
  return tree_locate(o, p);
}

/* Crossings of a ray along x, counted two edges at a time. Coordinates are from the ray's start. */
typedef struct {
  Doubles x, y;   /* the second lanes hold the vertex that was reached last */
  Doubles parity; /* in the sign bits */
  Doubles least;  /* of the sizes of the cross products */
} Crossings;

/* Goes on to two more vertices. An edge is crossed if its ends' heights differ in sign, and its
 * cross product has the sign of the second. */
ALWAYS_INLINE void cross_two_edges(Crossings *c, Doubles x, Doubles y) {
  Doubles from_x = DOUBLES_PICK(c->x, x, 1, 2);
  Doubles from_y = DOUBLES_PICK(c->y, y, 1, 2);
  Doubles cross = doubles_sub(doubles_mul(from_x, y), doubles_mul(from_y, x));
  Doubles crossed = doubles_and(doubles_xor(from_y, y), doubles_xor(cross, from_y));
  *c =
      (Crossings){x, y, doubles_xor(c->parity, crossed), doubles_min(c->least, doubles_abs(cross))};
}

/* Within a ring's bounds, a cross product is the difference of two terms that are each at most the
 * bounds' area, and it takes four roundings. This share of that area is twice its error. */
#define AREA_ERROR_BOUND 0x1p-49

/* A filter for a small polygon of one ring, and a point within its bounds. It has no branch that
 * depends on an edge, as those are often mispredicted, and gives up near the line of any. */
ALWAYS_INLINE Clearance ring_clearance(const Outline *o, Vec p) {
  const Vec *v = o->vertices, *end = v + o->count;
  Doubles x = doubles_splat(p.x), y = doubles_splat(p.y);
  Crossings c = {doubles_splat(end[-1].x - p.x), doubles_splat(end[-1].y - p.y), doubles_splat(0),
                 doubles_splat(HUGE_VAL)};
  if (o->count % 2) { /* the second lane gets the first vertex twice, which is no edge */
    cross_two_edges(&c, doubles_splat(v->x - p.x), doubles_splat(v->y - p.y));
    c.least = doubles_splat(lane_of(c.least, 0));
    v++;
  }
  for (; v < end; v += 2)
    cross_two_edges(&c, doubles_sub(doubles(v[0].x, v[1].x), x),
                    doubles_sub(doubles(v[0].y, v[1].y), y));
  Vec size = vec_sub(o->bounds.max, o->bounds.min);
  if (!LIKELY(least_lane(c.least) > size.x * size.y * AREA_ERROR_BOUND + DBL_MIN))
    return MAYBE_TOUCHED;
  return (Clearance)((bits_of(lane_of(c.parity, 0)) ^ bits_of(lane_of(c.parity, 1))) >> 63);
}

/* Returned from a call, a Location goes through memory, which shows on a small polygon. */
ALWAYS_INLINE Location outline_locate(Outline *o, Vec p) {
  if (!box_covers(o->bounds, box_at(p))) return (Location){false, false, 0};
  if (o->closed && o->rings == 1 && !outline_has_tree(o)) {
    Clearance at = ring_clearance(o, p);
    if (LIKELY(at != MAYBE_TOUCHED)) return (Location){at == CLEAR_INSIDE, false, 0};
  }
  Location location = outline_has_tree(o) ? grid_locate(o, p) : scan_locate(o, p);
  location.inside &= o->closed;
  return location;
}

INTERNAL bool shape_encloses(const Shape *s, Vec p) {
  if (s->kind == GEOM2D_POLYGON) return outline_locate(s->outline, p).inside;
  if (s->kind != GEOM2D_RECT) return false;
  Box box = rect_box(s);
  return (box.min.x <= p.x) & (p.x < box.max.x) & (box.min.y <= p.y) & (p.y < box.max.y);
}

INTERNAL bool rings_enclose(RingsView rings, Vec p) {
  Location location = {false, false, 0};
  for (uint32_t ring = 0; ring < rings.count; ring++) {
    const Vec *v = view_ring(rings, ring);
    for (uint32_t i = 0, count = view_size(rings, ring), before = count - 1; i < count;
         before = i++)
      locate_along(&location, piece_between(v[before], v[i]), p, false, false);
  }
  return location.inside;
}

INTERNAL bool outline_holds(Outline *o, Vec p) {
  Location location = outline_locate(o, p);
  return location.inside | location.on_outline;
}

INTERNAL bool pieces_hold(const Shape *s, Vec p) {
  if (s->kind == GEOM2D_RECT) return box_covers(rect_box(s), box_at(p));
  if (shape_is_disc(s) && shape_radius(s) > 0)
    return point_gap_sign(span(s->points[0], p), reach_of(shape_radius(s))) <= 0;
  if (shape_radius(s) > 0)
    return piece_gap_sign(single_piece(s), p, reach_of(shape_radius(s))) <= 0;
  return piece_holds(single_piece(s), p);
}
