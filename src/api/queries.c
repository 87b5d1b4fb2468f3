#include "queries.h"

#include "../world/pairs.h"
#include "verbs.h"

INTERNAL Status rebuild_index(Call *call, World *w) {
  CATCH_OUT_OF_MEMORY(call);
  index_rebuild(w, call_scratch(call));
  return API_YES;
}

INTERNAL Status api_world_query(Call *call, World *w, const Shape *s, double mask) {
  TRY(begin_query(call, w, mask, 3));
  CATCH_OUT_OF_MEMORY(call);
  world_query(&call->query, s, call_open_found(call, sizeof(uint64_t)));
  return API_YES;
}

INTERNAL Status api_world_any(Call *call, World *w, const Shape *s, double mask) {
  TRY(begin_query(call, w, mask, 3));
  call->item = world_any(&call->query, s);
  return call->item == NONE ? API_NO : API_YES;
}

INTERNAL Status api_world_nearest(Call *call, World *w, const Shape *s, double mask) {
  TRY(begin_query(call, w, mask, 3));
  ClosestPoints closest;
  call->item = world_nearest(&call->query, s, &closest);
  if (call->item == NONE) return API_NO;
  give_number(call, 0, closest.distance);
  return give_vec(call, 1, closest.on_b);
}

INTERNAL Status api_world_raycast(Call *call, World *w, const Shape *cast, double mask) {
  REQUIRE(call, shape_is_cast(cast), 2, NOT_A_CAST);
  TRY(begin_query(call, w, mask, 3));
  const double *n = cast->numbers; /* one at a time, as a front end has just written them */
  Piece piece = {{n[0], n[1]}, {n[2], n[3]}, traits[cast->kind].ends};
  Collision c = {0};
  call->item = world_raycast(&call->query, &piece, &c);
  return call->item == NONE ? API_NO : give_collision(call, c.t, c.point, c.normal);
}

INTERNAL Status api_world_raycast_all(Call *call, World *w, const Shape *cast, double mask) {
  REQUIRE(call, shape_is_cast(cast), 2, NOT_A_CAST);
  TRY(begin_query(call, w, mask, 3));
  CATCH_OUT_OF_MEMORY(call);
  Piece piece = single_piece(cast);
  world_raycast_all(&call->query, &piece, call_open_found(call, sizeof(ItemHit)));
  return API_YES;
}

INTERNAL Status api_world_pairs(Call *call, World *w, double mask_a, double mask_b) {
  Mask b = {mask_b != NO_MASK, 0};
  if (b.given) TRY(require_mask(call, mask_b, 3, &b.bits));
  TRY(begin_query(call, w, mask_a, 2));
  CATCH_OUT_OF_MEMORY(call);
  world_pairs(w, (Mask){call->query.masked, call->query.mask}, b,
              call_open_found(call, sizeof(uint64_t)));
  return API_YES;
}
