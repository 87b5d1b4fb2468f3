#include "contains.h"

#include "../shape/edge_walk.h"
#include "intersects.h"
#include "outline_contains.h"

typedef struct {
  OutlineQuery query;
  Capsule round;
} CapsuleQuery;

static bool piece_enters(Piece p, const Capsule *c) {
  Reach reach = reach_of(c->radius);
  return pieces_gap_sign(&c->core, &p, &reach) < 0;
}

/* Pieces that run together end at vertices, so the subsegment's rounded ends are exact. */
static bool border_enters(const EdgeWalk *walk, OutlineQuery *query) {
  return is_border(walk, query) &&
         piece_enters(piece_between(walk->from->at, walk->to->at), &((CapsuleQuery *)query)->round);
}

/* Whether any piece of a shape enters a capsule's interior. */
static bool outline_enters(const Shape *s, const Capsule *c) {
  Scan scan;
  scan_piece(&scan, s, &c->core, c->radius);
  for (Piece edge; scan_next(&scan, &edge);)
    if (piece_enters(edge, c)) return true;
  return false;
}

/* Taking the inner radius off both leaves a convex shape, which must hold the inner core's ends. */
static bool capsule_contains(Capsule outer, Capsule inner) {
  Reach room = {outer.radius, -inner.radius, 0};
  bool holds = outer.radius >= inner.radius;
  for (int end = 0; holds && end <= !piece_is_point(inner.core); end++)
    holds = piece_gap_sign(outer.core, end ? inner.core.b : inner.core.a, room) <= 0;
  return holds;
}

/* For a shape b with a radius. */
static bool contains_round(const Shape *a, const Shape *b, Scratch *scratch) {
  Capsule c = shape_capsule(b);
  if (shape_radius(a) > 0) return capsule_contains(shape_capsule(a), c);
  if (!shape_encloses(a, c.core.a)) return false;
  if (!outline_enters(a, &c)) return true;
  int winding;
  if (!kind_has_outline(a->kind) || outline_is_convex(a->outline, 0, &winding)) return false;
  /* An edge that is drawn twice, such as the slit to a keyhole, has the inside on both sides. */
  CapsuleQuery near = {{border_enters, NULL, OWN_COVERS, shape_bounds(b), NULL, NULL}, c};
  return !walk_outline(a, &near.query, scratch);
}

/* For a convex shape a, and a bounded b without a radius. */
static bool holds_vertices(const Shape *a, const Shape *b) {
  for (uint32_t i = 0; i < shape_pieces(b); i++) {
    Piece piece = shape_piece(b, i);
    if (!shape_holds(a, piece.a) || (ends_chain(b, i) && !shape_holds(a, piece.b))) return false;
  }
  return true;
}

static bool contains_unbounded(const Shape *a, const Shape *b) {
  Piece p = single_piece(a), q = single_piece(b);
  return box_covers(piece_bounds(p), piece_bounds(q)) && sides_collinear(exact_sides(&p, &q));
}

INTERNAL bool shapes_contains(const Shape *a, const Shape *b, Scratch *scratch) {
  if (!shape_is_bounded(b)) return !shape_is_bounded(a) && contains_unbounded(a, b);
  if (!box_covers(shape_bounds(a), shape_bounds(b))) return false;
  if (shape_radius(b) > 0) return contains_round(a, b, scratch);
  if (shape_core(a) == CORE_BOX) return true;
  return kind_has_outline(a->kind) ? outline_contains(a, b, scratch) : holds_vertices(a, b);
}
