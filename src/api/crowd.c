/* Moving a crowd. As in moving.c, all is worked out before any item is placed. */
#include "../crowd/crowd.h"
#include "world.h"

/* The arguments of either function. `positions` is NULL if the items are to be moved. */
typedef struct {
  World *world;
  const geom2d_Item *items;
  size_t count;
  const Vec *wishes;
  Vec *steps, *positions;
} CrowdCall;

enum { ITEMS_ARGUMENT = 2, WISHES_ARGUMENT = 4, STEPS_ARGUMENT, POSITIONS_ARGUMENT = 7 };

static Status enlist_unit(Context *c, Crowd *crowd, const CrowdCall *given, uint32_t i) {
  REQUIRE_ITEM(c, given->world, given->items[i]);
  ItemId id = given->items[i].index;
  const Shape *s = &given->world->items[id].shape;
  REQUIRE_KIND(c, s->kind == GEOM2D_CIRCLE, ITEMS_ARGUMENT, "circle", s);
  TRY(require_mover(c, s, ITEMS_ARGUMENT));
  REQUIRE(c, greater(vec_max_norm(shape_position(s)), shape_radius(s)) <= LARGEST_IN_CROWD,
          ITEMS_ARGUMENT, "a circle in a crowd must have no number beyond 2^1000");
  REQUIRE(c, vec_max_norm(given->wishes[i]) <= LARGEST_IN_CROWD, WISHES_ARGUMENT,
          "a wish must have no number beyond 2^1000");
  REQUIRE(c, crowd_enlist(crowd, id), ITEMS_ARGUMENT, "item is listed twice");
  return GEOM2D_OK;
}

static Status run_crowd(Call *call, const CrowdCall *given) {
  Crowd *crowd = crowd_open(&call->query, (uint32_t)given->count);
  for (uint32_t i = 0; i < given->count; i++) {
    Status status = enlist_unit(call->context, crowd, given, i);
    if (status != GEOM2D_OK) return blame_element(call->context, i, status);
  }
  crowd_move(crowd, given->wishes, given->steps);
  call_unlock(call);
  for (uint32_t i = 0; i < given->count; i++) {
    const Unit *u = &crowd->units[i];
    Vec end = tidy_vec(u->position);
    given->steps[u->place] = tidy_vec(vec_sub(end, query_shape(&call->query, u->id)->points[0]));
    if (given->positions) given->positions[u->place] = end;
    else world_place(given->world, u->id, end);
  }
  return GEOM2D_OK;
}

static Status move_crowd(Context *c, const CrowdCall *given, const geom2d_Filter *filter) {
  CHECK_POINTERS(c, is_given(c, 1, given->world) &&
                        is_given_array(c, ITEMS_ARGUMENT, given->items, given->count) &&
                        is_given_array(c, WISHES_ARGUMENT, given->wishes, given->count) &&
                        is_given_array(c, STEPS_ARGUMENT, given->steps, given->count));
  if (!given->positions) REQUIRE_UNLOCKED(c, given->world);
  REQUIRE(c, given->count <= MAX_COUNT, ITEMS_ARGUMENT, TOO_MANY_ITEMS);
  TRY(require_points(c, given->wishes, given->count, WISHES_ARGUMENT));
  TRY(require_points(c, given->steps, given->count, STEPS_ARGUMENT));
  BEGIN_QUERY(call, c, given->world, filter);
  return call_end(&call, run_crowd(&call, given));
}

Status geom2d_world_crowd(Context *c, World *w, const geom2d_Item *items, size_t count,
                          const Vec *wishes, Vec *steps, const geom2d_Filter *filter) {
  return move_crowd(c, &(CrowdCall){w, items, count, wishes, steps, NULL}, filter);
}

Status geom2d_world_check_crowd(Context *c, World *w, const geom2d_Item *items, size_t count,
                                const Vec *wishes, Vec *steps, const geom2d_Filter *filter,
                                Vec *positions) {
  CHECK_POINTERS(c, is_given_array(c, POSITIONS_ARGUMENT, positions, count));
  return move_crowd(c, &(CrowdCall){w, items, count, wishes, steps, positions}, filter);
}
