#include "scaled_pair.h"

#include "../../shape/locate.h"
#include "../../shape/simplicity.h"

/* What a search of a tree costs to start, and for each edge that it gives. */
enum { TREE_SEARCH_COST = 10, TREE_EDGE_COST = 3 };

OUT_OF_LINE int corner_turn(Vec before, Vec at, Vec after) {
  return turn_sign(before, at, at, after);
}

/* The side of every edge that a shape's inside is on, or 0. Knowing it saves three quarters of the
 * search, but takes a test of simplicity. So a polygon is left unknown if it dwarfs the other
 * shape, which will then meet little of it, or if the test might be slow. */
static int inside_of_edges(const Shape *s, uint32_t other_pieces) {
  enum { MOST_TIMES_LARGER = 32 };
  if (!shape_is_filled(s)) return 0;
  if (shape_core(s) == CORE_BOX) return rect_has_area(s);
  const Outline *o = s->outline;
  if (!is_quick_to_test(o) || o->edges / MOST_TIMES_LARGER > other_pieces || !polygon_is_simple(s))
    return 0;
  const Vec *v = o->vertices;
  uint32_t least = 0;
  for (uint32_t i = 1; i < o->count; i++)
    if (vec_compare(v[i], v[least]) < 0) least = i;
  return corner_turn(v[(least ? least : o->count) - 1], v[least], v[o->next[least]]);
}

INTERNAL ScaledPiece scaled_piece(const ScaledPair *pair, const ScaledShape *of, uint32_t index) {
  Piece piece = shape_piece(of->shape, index);
  Vec a = vec_times(piece.a, pair->scale), b = vec_times(piece.b, pair->scale),
      direction = vec_sub(b, a);
  double size = vec_max_norm(direction);
  return (ScaledPiece){a, b, size > 0 ? vec(direction.x / size, direction.y / size) : direction,
                       index};
}

/* The piece that starts where piece i ends, or NONE. */
INLINE uint32_t following_piece(const ScaledShape *of, uint32_t i) {
  if (!shape_is_filled(of->shape)) return i + 1 < of->count ? i + 1 : NONE;
  return kind_has_outline(of->shape->kind) ? of->shape->outline->next[i] : (i + 1) % of->count;
}

/* Fills in an edge that has only its piece. `next` is the following piece, or NULL. */
static void complete_edge(const ScaledShape *of, ScaledEdge *edge, const ScaledPiece *next) {
  const ScaledPiece *piece = &edge->piece;
  edge->bounds = box_between(piece->a, piece->b);
  edge->next_direction = next ? next->direction : vec(0, 0);
  edge->starts_chain =
      piece->index == 0 && !shape_is_filled(of->shape) && !vec_is_zero(piece->direction);
  /* The rounded turn must agree, as it decides which curves the corners beside this one take. */
  edge->is_reflex = next && vec_cross(piece->direction, next->direction) * of->inside < 0 &&
                    corner_turn(piece->a, piece->b, next->b) == -of->inside;
}

INLINE Box box_times(Box box, double k) {
  return (Box){vec_times(box.min, k), vec_times(box.max, k)};
}

static void scaled_shape_open(const ScaledPair *pair, ScaledShape *scaled, const Shape *shape,
                              const Shape *other) {
  scaled->shape = shape;
  scaled->count = shape_pieces(shape);
  scaled->inside = inside_of_edges(shape, shape_pieces(other));
  scaled->bounds = box_times(core_bounds(shape), pair->scale);
  if (scaled->count > SCAN_LIMIT) return;
  ScaledEdge *edges = scaled->edges;
  for (uint32_t i = 0; i < scaled->count; i++) edges[i].piece = scaled_piece(pair, scaled, i);
  for (uint32_t i = 0; i < scaled->count; i++) {
    uint32_t next = following_piece(scaled, i);
    complete_edge(scaled, &edges[i], next == NONE ? NULL : &edges[next].piece);
  }
}

INTERNAL void scaled_pair_open(ScaledPair *pair, const Shape *mover, const Shape *fixed) {
  ASSERT(shape_radius(fixed) == 0);
  double magnitude = greater(shape_magnitude(mover), shape_magnitude(fixed));
  double lift = magnitude < 1 ? 0x1p23 : 1; /* takes the scale on to the largest power of two */
  pair->scale = normalizer(magnitude * lift) * lift;
  pair->unscale = 1 / pair->scale;
  pair->radius = shape_radius(mover) * pair->scale;
  if (pair->radius < TOUCH_TOLERANCE) pair->radius = 0; /* too small for a deep overlap */
  scaled_shape_open(pair, &pair->mover, mover, fixed);
  scaled_shape_open(pair, &pair->fixed, fixed, mover);
}

INTERNAL bool scaled_encloses(ScaledPair *pair, const ScaledShape *shape, Vec point) {
  const Shape *s = shape->shape;
  if (!shape_is_filled(s) || !box_covers(shape->bounds, box_at(point))) return false;
  Vec p = vec_times(point, pair->unscale);
  if (kind_has_outline(s->kind)) pair->budget -= TREE_SEARCH_COST;
  if (shape->count <= SCAN_LIMIT || !box_covers(s->outline->bounds, box_at(p)))
    return shape_encloses(s, p);
  /* The work that is counted must not depend on whether the outline has its grid yet. */
  Location location = tree_locate(s->outline, p);
  pair->budget -= location.edges_seen;
  return location.inside;
}

/* Returns whether there is a tree to search. */
INLINE bool edge_scan_open(EdgeScan *scan, ScaledPair *pair, const ScaledShape *of, Box box) {
  scan->pair = pair;
  scan->of = of;
  scan->box = box;
  scan->next = 0;
  pair->budget -= of->count > SCAN_LIMIT ? TREE_SEARCH_COST : of->count / 2;
  return of->count > SCAN_LIMIT;
}

static void search_scaled_box(EdgeScan *scan) {
  scan_box(&scan->scan, scan->of->shape, box_times(scan->box, scan->pair->unscale));
}

INTERNAL void edge_scan_box(EdgeScan *scan, ScaledPair *pair, const ScaledShape *of, Box box) {
  if (edge_scan_open(scan, pair, of, box)) search_scaled_box(scan);
}

INTERNAL void edge_scan_along(EdgeScan *scan, ScaledPair *pair, const ScaledShape *of, Span along,
                              double margin) {
  Box bounds = box_between(along.from, along.to);
  if (!edge_scan_open(scan, pair, of, box_grown(bounds, margin))) return;
  double k = pair->unscale;
  Vec extent = vec_sub(bounds.max, bounds.min);
  if (greater(box_magnitude(scan->box), margin) * k > DBL_MAX) {
    search_scaled_box(scan); /* only a box may reach to infinity */
  } else if (margin > lesser(extent.x, extent.y)) {
    scan_near(&scan->scan, of->shape, box_times(bounds, k));
    scan_limit(&scan->scan, margin * k);
  } else {
    Piece piece = piece_between(vec_times(along.from, k), vec_times(along.to, k));
    scan_piece(&scan->scan, of->shape, &piece, margin * k);
  }
}

INTERNAL const ScaledEdge *edge_scan_next_in_tree(EdgeScan *scan) {
  Piece unscaled_piece;
  if (scan->pair->budget <= 0 || !scan_next(&scan->scan, &unscaled_piece)) return NULL;
  scan->pair->budget -= TREE_EDGE_COST;
  uint32_t following = following_piece(scan->of, scan->scan.index);
  ScaledPiece next;
  if (following != NONE) next = scaled_piece(scan->pair, scan->of, following);
  scan->edge.piece = scaled_piece(scan->pair, scan->of, scan->scan.index);
  complete_edge(scan->of, &scan->edge, following == NONE ? NULL : &next);
  return &scan->edge;
}
