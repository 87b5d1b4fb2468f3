/* Adding, changing, removing and looking at a world's items. */
#include "../shape/angle.h"
#include "world.h"

/* What add, update and pose put into a world. */
typedef struct {
  bool is_new;
  geom2d_Item item; /* that is replaced, or that was added */
  const uint32_t *layers;
  geom2d_User user;
} Storing;

ALWAYS_INLINE Status try_update(Context *c, World *w, const Shape *s, const Storing *storing) {
  Room room;
  ItemId id = storing->item.index;
  REQUIRE_UNLOCKED(c, w);
  REQUIRE_ITEM(c, w, storing->item);
  TRY(require_bounded(c, s, 3));
  if (lacks_room_for_shape(w, id, s, &room)) return ask_for_room(c, w, room);
  world_update(w, id, s, storing->layers ? *storing->layers : w->items[id].layers);
  return GEOM2D_OK;
}

static Status try_add(Call *call, World *w, const Shape *s, Storing *storing) {
  Context *c = call->context;
  Room room;
  REQUIRE_UNLOCKED(c, w);
  REQUIRE(c, w->count < MAX_COUNT, 1, TOO_MANY_ITEMS);
  TRY(require_bounded(c, s, 2));
  if (lacks_vacancy(w, storing->user.number != 0, &room) || lacks_room_for_shape(w, NONE, s, &room))
    return ask_for_room(c, w, room);
  ItemId id = world_add(w, s, *storing->layers, call_scratch(call));
  if (w->users) w->users[id] = storing->user;
  storing->item = item_handle(w, id);
  return GEOM2D_OK;
}

static Status store(Call *call, World *w, const Shape *s, Storing *storing) {
  Status status;
  do
    status =
        storing->is_new ? try_add(call, w, s, storing) : try_update(call->context, w, s, storing);
  while (must_try_again(call->context, status));
  return status;
}

/* An outline that this world has lent would move as room is made, and one that a script has lent
 * could be collected. */
static bool could_vanish(const Context *c, const Shape *s) {
  return !is_for_script(c) && shape_is_lent(s);
}

static Status store_safely(Context *c, World *w, const Shape *s, Storing *storing) {
  BEGIN_CALL(call, c);
  ShapeCopy copy;
  bool is_copied = could_vanish(c, s);
  if (is_copied) copy_open(&copy, s, call_scratch(&call));
  return call_end(&call, store(&call, w, is_copied ? &copy.shape : s, storing));
}

Status geom2d_world_add(Context *c, World *w, const Shape *s, uint32_t layers, geom2d_User user,
                        geom2d_Item *item) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given_shape(c, 2, s));
  REQUIRE(c, !w->is_scripts || is_for_script(c), 1,
          "an item of a script's world needs a Lua value: use geom2d_lua_add");
  Storing storing = {.is_new = true, .layers = &layers, .user = user};
  TRY(store_safely(c, w, s, &storing));
  if (item) *item = storing.item;
  return GEOM2D_OK;
}

/* Nearly every update fits at once, and needs no scratch memory. */
INLINE_EXPORT Status geom2d_world_update(Context *c, World *w, geom2d_Item item, const Shape *s,
                                         const uint32_t *layers) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given_shape(c, 3, s));
  Storing storing = {.item = item, .layers = layers};
  Status status = could_vanish(c, s) ? NEEDS_ROOM : try_update(c, w, s, &storing);
  return must_try_again(c, status) ? store_safely(c, w, s, &storing) : status;
}

static Status store_posed(Call *call, World *w, geom2d_Item item, const Shape *s, Vec shift,
                          double angle) {
  ShapeCopy posed;
  copy_open_turnable(&posed, s, call_scratch(call));
  TRY(outcome_of(call->context, 5, shape_rotate(&posed.shape, angle, vec(0, 0))));
  TRY(outcome_of(call->context, 4, shape_translate(&posed.shape, shift)));
  return store(call, w, &posed.shape, &(Storing){.item = item});
}

Status geom2d_world_pose(Context *c, World *w, geom2d_Item item, const Shape *s, Vec shift,
                         double angle) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given_shape(c, 3, s));
  TRY(require_bounded(c, s, 3));
  REQUIRE_VEC(c, shift, 4);
  REQUIRE_NUMBER(c, angle, 5);
  BEGIN_CALL(call, c);
  return call_end(&call, store_posed(&call, w, item, s, shift, angle));
}

INTERNAL Status open_turned(Call *call, const World *w, ItemId id, Stroke turn, ShapeCopy *turned) {
  copy_open_turnable(turned, &w->items[id].shape, call_scratch(call));
  return outcome_of(call->context, 3, shape_rotate(&turned->shape, turn.angle, turn.vector));
}

static Status store_turned(Call *call, World *w, geom2d_Item item, Stroke turn) {
  ShapeCopy turned;
  TRY(open_turned(call, w, item.index, turn, &turned));
  TRY(store(call, w, &turned.shape, &(Storing){.item = item}));
  Item *stored = &w->items[item.index];
  if (item_is_one_way(stored) && turn.angle != 0)
    item_set_side(stored, vec_turned(item_side(stored), unit_at_angle(turn.angle)));
  return GEOM2D_OK;
}

INTERNAL Status turn_item(Context *c, World *w, geom2d_Item item, Stroke turn) {
  REQUIRE_ITEM(c, w, item);
  BEGIN_CALL(call, c);
  return call_end(&call, store_turned(&call, w, item, turn));
}

/* Giving memory back takes some first. If that fails, the removal has still succeeded. */
Status geom2d_world_remove(Context *c, World *w, geom2d_Item item) {
  CHECK_POINTERS(c, is_given(c, 1, w));
  REQUIRE(c, !w->is_scripts || is_for_script(c), 1,
          "an item of a script's world has a Lua value: use geom2d_lua_remove");
  REQUIRE_UNLOCKED(c, w);
  REQUIRE_ITEM(c, w, item);
  world_remove(w, item.index);
  Room room;
  Context unread; /* the item is gone, even if there is no memory for a smaller block */
  while (!w->is_scripts && has_room_to_spare(w, &room))
    if (w->owner->give_room(&unread, w, room) != GEOM2D_OK) break;
  return GEOM2D_OK;
}

INLINE_EXPORT Status geom2d_world_translate(Context *c, World *w, geom2d_Item item, Vec by) {
  CHECK_POINTERS(c, is_given(c, 1, w));
  REQUIRE_UNLOCKED(c, w);
  REQUIRE_ITEM(c, w, item);
  Flaw flaw = world_translate(w, item.index, by);
  if (LIKELY(flaw == VALID)) return GEOM2D_OK;
  REQUIRE_VEC(c, by, 3);
  return refuse_flaw(c, 3, flaw);
}

INLINE_EXPORT Status geom2d_world_place(Context *c, World *w, geom2d_Item item, Vec position) {
  CHECK_POINTERS(c, is_given(c, 1, w));
  REQUIRE_UNLOCKED(c, w);
  REQUIRE_ITEM(c, w, item);
  REQUIRE_VEC(c, position, 3);
  return outcome_of(c, 3, world_place(w, item.index, position));
}

Status geom2d_world_set_layers(Context *c, World *w, geom2d_Item item, uint32_t layers) {
  CHECK_POINTERS(c, is_given(c, 1, w));
  REQUIRE_ITEM(c, w, item);
  REQUIRE_UNLOCKED(c, w);
  if (layers != w->items[item.index].layers) world_set_layers(w, item.index, layers);
  return GEOM2D_OK;
}

static Status try_set_user(Context *c, World *w, geom2d_Item item, geom2d_User user) {
  Room room;
  REQUIRE_UNLOCKED(c, w);
  REQUIRE_ITEM(c, w, item);
  if (lacks_users(w, &room)) return ask_for_room(c, w, room);
  w->users[item.index] = user;
  return GEOM2D_OK;
}

Status geom2d_world_set_user(Context *c, World *w, geom2d_Item item, geom2d_User user) {
  CHECK_POINTERS(c, is_given(c, 1, w));
  Status status;
  do status = try_set_user(c, w, item, user);
  while (must_try_again(c, status));
  return status;
}

Status geom2d_world_one_way(Context *c, World *w, geom2d_Item item, Vec direction) {
  CHECK_POINTERS(c, is_given(c, 1, w));
  REQUIRE_UNLOCKED(c, w);
  REQUIRE_ITEM(c, w, item);
  REQUIRE_VEC(c, direction, 3);
  item_set_side(&w->items[item.index], direction);
  return GEOM2D_OK;
}

INLINE_EXPORT Status geom2d_world_has(Context *c, const World *w, geom2d_Item item) {
  CHECK_POINTERS(c, is_given(c, 1, w));
  return answer(world_has_handle(w, item));
}

/* Starts a call that gives one fact of an item, in argument 3. */
#define REQUIRE_ITEM_TO_READ(c, w, item, result)                                                   \
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given(c, 3, result));                                  \
  REQUIRE_ITEM(c, w, item)

INLINE_EXPORT Status geom2d_world_layers(Context *c, const World *w, geom2d_Item item,
                                         uint32_t *layers) {
  REQUIRE_ITEM_TO_READ(c, w, item, layers);
  *layers = w->items[item.index].layers;
  return GEOM2D_OK;
}

Status geom2d_world_user(Context *c, const World *w, geom2d_Item item, geom2d_User *user) {
  REQUIRE_ITEM_TO_READ(c, w, item, user);
  *user = item_user(w, item.index);
  return GEOM2D_OK;
}

INLINE_EXPORT Status geom2d_world_position(Context *c, const World *w, geom2d_Item item,
                                           Vec *position) {
  REQUIRE_ITEM_TO_READ(c, w, item, position);
  *position = tidy_vec(shape_position(&w->items[item.index].shape));
  return GEOM2D_OK;
}

Status geom2d_world_side(Context *c, const World *w, geom2d_Item item, Vec *side) {
  REQUIRE_ITEM_TO_READ(c, w, item, side);
  if (!item_is_one_way(&w->items[item.index])) return GEOM2D_NO;
  *side = tidy_vec(item_side(&w->items[item.index]));
  return GEOM2D_YES;
}

Status geom2d_world_shape(Context *c, const World *w, geom2d_Item item, Shape *lent) {
  REQUIRE_ITEM_TO_READ(c, w, item, lent);
  *lent = lent_shape(&w->items[item.index].shape);
  return GEOM2D_OK;
}

Status geom2d_world_count(Context *c, const World *w, size_t *count) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given(c, 2, count));
  *count = w->count;
  return GEOM2D_OK;
}

Status geom2d_world_items(Context *c, const World *w, geom2d_Items *items) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given(c, 2, items));
  BEGIN_CALL(call, c);
  List orders;
  list_open(&orders, call_scratch(&call), sizeof(uint64_t));
  world_list_items(w, &orders);
  refill_items(&call, w, items, &orders);
  return call_end(&call, GEOM2D_OK);
}
