#include "line_clip.h"

#include "../exact/crossing.h"
#include "../primitive/capsule.h"
#include "../primitive/ring.h"
#include "../shape/edge_walk.h"

typedef struct {
  OutlineQuery query; /* first, as its callback casts back to the Clipper */
  LocationCache caches[2];
  Rings *out; /* its last chain is open, and ends where the line has got to */
  Vec at;
  bool is_at_cut; /* `at` is no vertex of the line, so it stays only if the chain ends there */
  bool inside, starts_inside;
} Clipper;

/* Goes on to a point, along a stretch that is all inside or all outside. */
static void clip_step(Clipper *c, Vec to, bool inside) {
  if (vec_equal(to, c->at)) return;
  List *vertices = &c->out->vertices;
  if (vertices->count == 1) {
    c->starts_inside = inside;
  } else if (inside != c->inside) {
    rings_end_ring(c->out);
    rings_add(c->out, c->at);
  } else if (c->is_at_cut) {
    vertices->count--;
  }
  rings_add(c->out, to);
  c->at = to;
  c->inside = inside;
  c->is_at_cut = true;
}

static bool clip_subsegment(const EdgeWalk *walk, OutlineQuery *query) {
  clip_step((Clipper *)query, walk->to->at, walk->in[0].inside || walk->in[0].covers);
  return false;
}

/* A round solid is convex, so one stretch at most is inside. */
static void clip_edge_by_round(Clipper *c, Piece edge, const Shape *solid) {
  bool holds_start = shape_holds(solid, edge.a), holds_end = shape_holds(solid, edge.b);
  CapsuleCut cuts[2];
  Capsule capsule = {single_piece(solid), shape_radius(solid)};
  int count = holds_start && holds_end ? 0 : capsule_cuts(&capsule, &edge, cuts);
  ASSERT(count > 0 || holds_start == holds_end);
  if (count > 0 && !holds_start) clip_step(c, cuts[0].cut.at, false);
  if (count > 0 && !holds_end) clip_step(c, cuts[count - 1].cut.at, true);
  clip_step(c, edge.b, holds_end);
}

/* A solid's corners, if it is known to be convex and has few. Otherwise `count` is 0. */
typedef struct {
  const Vec *corners;
  uint32_t count;
  int turn; /* 1 if they go round to the left, or -1 */
} ConvexWindow;

static ConvexWindow convex_window_of(const Shape *solid, Vec room[4]) {
  if (kind_has_outline(solid->kind)) {
    const Outline *o = solid->outline;
    return (ConvexWindow){o->vertices, o->turn && !outline_has_tree(o) ? o->count : 0, o->turn};
  }
  if (shape_core(solid) != CORE_BOX) return (ConvexWindow){0};
  Box box = rect_box(solid);
  for (uint32_t i = 0; i < 4; i++) room[i] = box_corner(box, i);
  return (ConvexWindow){room, box.min.x < box.max.x && box.min.y < box.max.y ? 4 : 0, 1};
}

/* The line of an edge enters a convex ring through one side and leaves through another, or misses
 * it. Returns false, having done nothing, if that line passes through a corner. */
static bool clip_edge_by_convex(Clipper *c, Piece edge, const ConvexWindow *ring) {
  Line line = piece_line(edge), gates[2] = {0}; /* the sides by which it enters and leaves */
  Vec before = ring->corners[ring->count - 1];
  int side_before = line_side(line, before);
  bool crosses = false;
  for (const Vec *at = ring->corners; at < ring->corners + ring->count; before = *at++) {
    int side = line_side(line, *at);
    if (side == 0) return false;
    if (side == side_before) continue;
    gates[side == ring->turn] = piece_line(piece_between(before, *at));
    side_before = side;
    crosses = true;
  }
  int inward = ring->turn;
  bool inside =
      crosses && line_side(gates[0], edge.b) == inward && line_side(gates[1], edge.a) == inward;
  if (inside && line_side(gates[0], edge.a) == -inward)
    clip_step(c, crossing_point(&line, &gates[0]), false);
  if (inside && line_side(gates[1], edge.b) == -inward) {
    clip_step(c, crossing_point(&line, &gates[1]), true);
    inside = false;
  }
  clip_step(c, edge.b, inside);
  return true;
}

/* A filter for edges, by their boxes. */
typedef struct {
  const Shape *solid;
  Box bounds;
  Box within; /* is all inside; it may be empty */
} EdgeFilter;

static EdgeFilter edge_filter_of(const Shape *solid) {
  Box bounds = shape_bounds(solid);
  return (EdgeFilter){solid, bounds, shape_core(solid) == CORE_BOX ? bounds : EMPTY_BOX};
}

ALWAYS_INLINE Clearance box_clearance(const EdgeFilter *filter, Box box) {
  if (!boxes_meet(filter->bounds, box)) return CLEAR_OUTSIDE;
  return box_covers(filter->within, box) ? CLEAR_INSIDE : shape_clearance(filter->solid, box);
}

/* The end of the run of edges from a vertex on that are clear on one side. They are tried a batch
 * at a time, and one by one only in a batch that fails. */
static const Vec *end_of_clear_run(const EdgeFilter *filter, const Vec *v, const Vec *last,
                                   Clearance side) {
  enum { BATCH = 16 };
  while (v < last) {
    const Vec *end = last - v > BATCH ? v + BATCH : last;
    if (end < last && box_clearance(filter, vertices_bounds(v, BATCH + 1)) == side) v = end;
    for (; v < end; v++)
      if (box_clearance(filter, box_between(v[0], v[1])) != side) return v;
  }
  return v;
}

/* Goes on past an edge that is clear, and past all those after it that are on the same side.
 * Returns the vertex that it has got to. */
static const Vec *clip_clear_edges(Clipper *c, const EdgeFilter *filter, const Vec *first,
                                   const Vec *last, Clearance side) {
  clip_step(c, first[1], side == CLEAR_INSIDE);
  if (vec_equal(first[0], first[1])) return first + 1; /* which has started no chain */
  const Vec *to = end_of_clear_run(filter, first + 1, last, side);
  rings_add_all(c->out, first + 2, (size_t)(to - first - 1));
  c->at = *to;
  return to;
}

INTERNAL bool line_clip(Rings *out, const Shape *line, const Shape *solid) {
  ASSERT(shape_is_solid(solid) && (line->kind == GEOM2D_SEGMENT || line->kind == GEOM2D_POLYLINE));
  const Vec *first = kind_has_outline(line->kind) ? line->outline->vertices : line->points;
  const Vec *last = first + shape_pieces(line);
  Clipper c = {.query = {clip_subsegment, solid, NOT_OWN, EVERYWHERE, NULL, NULL},
               .caches = {location_cache_of(solid), location_cache_of(line)},
               .out = out,
               .at = *first};
  EdgeFilter filter = edge_filter_of(solid);
  Vec corners[4];
  ConvexWindow convex = convex_window_of(solid, corners);
  /* Room for the line and for some cuts, so that a long one is seldom copied as it grows. */
  list_reserve(&out->vertices, shape_pieces(line) + shape_pieces(line) / 8);
  rings_add(out, *first);
  for (const Vec *v = first; v < last && out->vertices.count <= MAX_COUNT; c.is_at_cut = false) {
    Clearance side = box_clearance(&filter, box_between(v[0], v[1]));
    if (side != MAYBE_TOUCHED) {
      v = clip_clear_edges(&c, &filter, v, last, side);
      continue;
    }
    Piece edge = piece_between(v[0], v[1]);
    if (shape_radius(solid) > 0) clip_edge_by_round(&c, edge, solid);
    else if (convex.count == 0 || !clip_edge_by_convex(&c, edge, &convex))
      walk_piece(&c.query, c.caches, (uint32_t)(v - first), out->vertices.scratch);
    v++;
  }
  if (out->vertices.count > 1) rings_end_ring(out);
  else rings_clear(out);
  return c.starts_inside;
}
