/* Following beams and light. */
#include "../light/bounce.h"
#include "../light/visibility.h"
#include "world.h"

static Status give_beam(Call *call, Piece beam, uint32_t limit, geom2d_Vecs *path,
                        geom2d_Items *items) {
  List found;
  list_open(&found, call_scratch(call), sizeof(BeamVertex));
  TRY(outcome_of(call->context, 2, world_bounce(&call->query, beam, limit, &found)));
  const BeamVertex *each = found.items;
  size_t met = found.count - 1 - (each[found.count - 1].id == NONE);
  void *item_room = ROOM_IN(call, items, met);
  REFILL(call, path, found.count);
  SETTLE(call, items, item_room, met);
  for (size_t i = 0; i < found.count; i++) path->at[i] = tidy_vec(each[i].at);
  for (size_t i = 0; i < met; i++) items->at[i] = item_handle(call->query.world, each[i + 1].id);
  return GEOM2D_OK;
}

Status geom2d_world_bounce(Context *c, World *w, const Shape *segment, const geom2d_Filter *filter,
                           uint32_t limit, geom2d_Vecs *path, geom2d_Items *items) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given_shape(c, 2, segment) && is_given(c, 5, path) &&
                        is_given(c, 6, items));
  REQUIRE_KIND(c, segment->kind == GEOM2D_SEGMENT, 2, "segment", segment);
  REQUIRE(c, limit <= MAX_COUNT, 4, "limit must be a whole number from 0 to 2^26");
  BEGIN_QUERY(call, c, w, filter);
  return call_end(&call, give_beam(&call, segment_piece(segment), limit, path, items));
}

Status geom2d_world_visibility(Context *c, World *w, Vec eye, const Shape *view,
                               const geom2d_Filter *filter, geom2d_Vecs *vertices) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given_shape(c, 3, view) && is_given(c, 5, vertices));
  REQUIRE_VEC(c, eye, 2);
  TRY(require_solid(c, view, 3));
  REQUIRE(c, shape_holds(view, eye), 2, "the viewpoint must lie in the view");
  BEGIN_QUERY(call, c, w, filter);
  List found;
  list_open(&found, call_scratch(&call), sizeof(Vec));
  world_visibility(&call.query, eye, view, &found);
  refill_vecs(&call, vertices, &found);
  return call_end(&call, GEOM2D_OK);
}
