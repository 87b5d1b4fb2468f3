/* The verbs: questions about two shapes. sweep is with the other calls that move, in moving.c. */
#include "../shape/convex.h"
#include "../verb/contains.h"
#include "../verb/distance.h"
#include "../verb/intersections.h"
#include "../verb/penetration/penetration.h"
#include "../verb/raycast.h"
#include "../verb/relate.h"
#include "call.h"

#define ARE_SHAPES(c, a, b) (is_given_shape(c, 1, a) && is_given_shape(c, 2, b))

INLINE_EXPORT Status geom2d_intersects(Context *c, const Shape *a, const Shape *b) {
  CHECK_POINTERS(c, ARE_SHAPES(c, a, b));
  return answer(inlined_intersects(a, b));
}

Status geom2d_within(Context *c, const Shape *a, const Shape *b, double distance) {
  CHECK_POINTERS(c, ARE_SHAPES(c, a, b));
  REQUIRE_LENGTH(c, distance, 3, "distance");
  return answer(shapes_within(a, b, distance));
}

static Status contains_in_scratch(Context *c, const Shape *a, const Shape *b) {
  BEGIN_CALL(call, c);
  return call_end(&call, answer(shapes_contains(a, b, call_scratch(&call))));
}

Status geom2d_contains(Context *c, const Shape *a, const Shape *b) {
  CHECK_POINTERS(c, ARE_SHAPES(c, a, b));
  return b->kind == GEOM2D_POINT ? answer(shape_holds(a, b->points[0]))
                                 : contains_in_scratch(c, a, b);
}

static Status give_places(Call *call, const List *found, geom2d_Shapes *places) {
  const Shape *shapes = found->items;
  for (size_t i = 0; i < found->count; i++)
    TRY(outcome_of(call->context, 2, shape_flaw(&shapes[i])));
  REFILL(call, places, found->count);
  for (size_t i = 0; i < found->count; i++) {
    places->at[i] = (Shape){.kind = shapes[i].kind};
    for (int n = 0; n < traits[shapes[i].kind].numbers; n++)
      places->at[i].numbers[n] = tidy(shapes[i].numbers[n]);
  }
  return GEOM2D_OK;
}

Status geom2d_intersections(Context *c, const Shape *a, const Shape *b, geom2d_Shapes *places) {
  CHECK_POINTERS(c, ARE_SHAPES(c, a, b) && is_given(c, 3, places));
  BEGIN_CALL(call, c);
  List found;
  list_open(&found, call_scratch(&call), sizeof(Shape));
  shapes_intersections(a, b, &found);
  return call_end(&call, give_places(&call, &found, places));
}

Status geom2d_distance(Context *c, const Shape *a, const Shape *b, ClosestPoints *closest) {
  CHECK_POINTERS(c, ARE_SHAPES(c, a, b) && is_given(c, 3, closest));
  ClosestPoints found = shapes_distance(a, b);
  *closest = (ClosestPoints){tidy(found.distance), tidy_vec(found.on_a), tidy_vec(found.on_b)};
  return GEOM2D_OK;
}

INLINE_EXPORT Status geom2d_raycast(Context *c, const Shape *cast, const Shape *s,
                                    geom2d_Hit *hit) {
  CHECK_POINTERS(c, ARE_SHAPES(c, cast, s) && is_given(c, 3, hit));
  REQUIRE_CAST(c, cast, 1);
  Piece piece = single_piece(cast);
  RayHit first;
  if (!shape_raycast(&piece, s, &first)) return GEOM2D_NO;
  *hit = tidy_hit(hit_collision(&first, &piece));
  return GEOM2D_YES;
}

static Status give_penetration(Penetration found, Penetration *way_out) {
  *way_out = (Penetration){tidy(found.depth), tidy_vec(found.normal)};
  return GEOM2D_YES;
}

OUT_OF_LINE Status penetration_in_scratch(Context *c, const Shape *a, const Shape *b,
                                          Penetration *way_out) {
  BEGIN_CALL(call, c);
  return call_end(&call, give_penetration(shapes_penetration(a, b, call_scratch(&call)), way_out));
}

OUT_OF_LINE Status near_penetration(Context *c, const Shape *a, const Shape *b,
                                    Penetration *way_out) {
  Penetration found;
  if (LIKELY(hull_penetration(a, b, &found)))
    return found.depth > 0 ? give_penetration(found, way_out) : GEOM2D_NO;
  if (!shapes_intersects(a, b)) return GEOM2D_NO;
  return shape_is_convex(a) && shape_is_convex(b)
             ? give_penetration(convex_penetration(a, b), way_out)
             : penetration_in_scratch(c, a, b, way_out);
}

INLINE_EXPORT Status geom2d_penetration(Context *c, const Shape *a, const Shape *b,
                                        Penetration *way_out) {
  CHECK_POINTERS(c, ARE_SHAPES(c, a, b) && is_given(c, 3, way_out));
  TRY(require_bounded(c, a, 1));
  TRY(require_bounded(c, b, 2));
  if (!boxes_meet(inlined_bounds(a), inlined_bounds(b))) return GEOM2D_NO;
  return near_penetration(c, a, b, way_out);
}

Status geom2d_relate(Context *c, const Shape *a, const Shape *b, Relation *relation) {
  CHECK_POINTERS(c, ARE_SHAPES(c, a, b) && is_given(c, 3, relation));
  REQUIRE_KIND(c, a->kind == GEOM2D_SEGMENT, 1, "segment", a);
  REQUIRE_KIND(c, b->kind == GEOM2D_SEGMENT, 2, "segment", b);
  Relation found = segments_relate(segment_piece(a), segment_piece(b));
  *relation = (Relation){found.kind, found.has_times, tidy(found.r), tidy(found.s)};
  return GEOM2D_OK;
}
