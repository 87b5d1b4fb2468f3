#include "line_clip.h"

#include "../primitive/capsule.h"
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

/* A filter for edges, by their boxes. */
typedef struct {
  const Shape *solid;
  Box bounds;
  Box within; /* is all inside; it may be empty */
} EdgeFilter;

static EdgeFilter edge_filter_of(const Shape *solid) {
  Box bounds = shape_bounds(solid), nowhere = {{1, 1}, {0, 0}};
  return (EdgeFilter){solid, bounds, shape_core(solid) == CORE_BOX ? bounds : nowhere};
}

ALWAYS_INLINE Clearance edge_clearance(const EdgeFilter *filter, const Vec edge[2]) {
  Box box = box_between(edge[0], edge[1]);
  if (!boxes_meet(filter->bounds, box)) return CLEAR_OUTSIDE;
  return box_covers(filter->within, box) ? CLEAR_INSIDE : shape_clearance(filter->solid, box);
}

/* Goes on past an edge that is clear, and past all those after it that are on the same side.
 * Returns the vertex that it has got to. */
static const Vec *clip_clear_edges(Clipper *c, const EdgeFilter *filter, const Vec *first,
                                   const Vec *last, Clearance side) {
  clip_step(c, first[1], side == CLEAR_INSIDE);
  const Vec *to = first + 1;
  if (vec_equal(first[0], first[1])) return to; /* which has started no chain */
  while (to < last && edge_clearance(filter, to) == side) to++;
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
  rings_add(out, *first);
  for (const Vec *v = first; v < last && out->vertices.count <= MAX_COUNT; c.is_at_cut = false) {
    Clearance side = edge_clearance(&filter, v);
    if (side != MAYBE_TOUCHED) {
      v = clip_clear_edges(&c, &filter, v, last, side);
      continue;
    }
    if (shape_radius(solid) > 0) clip_edge_by_round(&c, piece_between(v[0], v[1]), solid);
    else walk_piece(&c.query, c.caches, (uint32_t)(v - first), out->vertices.scratch);
    v++;
  }
  if (out->vertices.count > 1) rings_end_ring(out);
  else rings_clear(out);
  return c.starts_inside;
}
