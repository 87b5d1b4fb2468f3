#include "verbs.h"

#include "../verb/contains.h"
#include "../verb/distance.h"
#include "../verb/intersections.h"
#include "../verb/penetration/penetration.h"
#include "../verb/raycast.h"
#include "../verb/relate.h"

INTERNAL Status api_within(Call *call, const Shape *a, const Shape *b, double distance) {
  REQUIRE_LENGTH(call, distance, 3, "distance");
  return shapes_within(a, b, distance) ? API_YES : API_NO;
}

static Status contains_in_scratch(Call *call, const Shape *a, const Shape *b) {
  CATCH_OUT_OF_MEMORY(call);
  return shapes_contains(a, b, call_scratch(call)) ? API_YES : API_NO;
}

INTERNAL Status api_contains(Call *call, const Shape *a, const Shape *b) {
  if (b->kind != GEOM2D_POINT) return contains_in_scratch(call, a, b);
  return shape_holds(a, b->points[0]) ? API_YES : API_NO;
}

INTERNAL Status api_intersections(Call *call, const Shape *a, const Shape *b) {
  CATCH_OUT_OF_MEMORY(call);
  shapes_intersections(a, b, call_open_found(call, sizeof(Shape)));
  const Shape *places = call->found.items;
  for (size_t i = 0; i < call->found.count; i++) TRY(outcome_of(call, 2, shape_flaw(&places[i])));
  return API_YES;
}

INTERNAL Status api_distance(Call *call, const Shape *a, const Shape *b) {
  ClosestPoints closest = shapes_distance(a, b);
  give_number(call, 0, closest.distance);
  give_vec(call, 1, closest.on_a);
  return give_vec(call, 3, closest.on_b);
}

INTERNAL Status api_raycast(Call *call, const Shape *cast, const Shape *b) {
  REQUIRE(call, shape_is_cast(cast), 1, NOT_A_CAST);
  Piece piece = single_piece(cast);
  RayHit hit;
  if (!shape_raycast(&piece, b, &hit)) return API_NO;
  Collision c = hit_collision(&hit, &piece);
  return give_collision(call, c.t, c.point, c.normal);
}

static Status penetration_in_scratch(Call *call, const Shape *a, const Shape *b) {
  CATCH_OUT_OF_MEMORY(call);
  Penetration way_out = shapes_penetration(a, b, call_scratch(call));
  give_number(call, 0, way_out.depth);
  return give_vec(call, 1, way_out.normal);
}

INTERNAL Status api_penetration(Call *call, const Shape *a, const Shape *b) {
  TRY(require_bounded(call, a, 1));
  TRY(require_bounded(call, b, 2));
  return shapes_intersects(a, b) ? penetration_in_scratch(call, a, b) : API_NO;
}

INTERNAL Status api_relate(Call *call, const Shape *a, const Shape *b) {
  REQUIRE(call, a->kind == GEOM2D_SEGMENT, 1, WRONG_KIND("segment"));
  REQUIRE(call, b->kind == GEOM2D_SEGMENT, 2, WRONG_KIND("segment"));
  Relation relation = segments_relate(segment_piece(a), segment_piece(b));
  call->count = relation.kind;
  return relation.has_times ? give_vec(call, 0, vec(relation.r, relation.s)) : API_NO;
}
