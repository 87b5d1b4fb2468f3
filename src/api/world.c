#include "world.h"

#include "../shape/copy.h"

/* A block has a quarter to spare when it is new, and is replaced once it is over half empty. Small
 * ones are left alone. */
enum { SPARE_ITEMS = 16, SPARE_BYTES = 2048, SMALL_CAPACITY = 256, SMALL_BYTES = 16384 };

static Status ask_for_items(Call *call, uint32_t capacity) {
  call->room = (Room){world_block_bytes(capacity), capacity};
  return API_NEEDS_ROOM;
}

static uint32_t ample_capacity(const World *w) { return w->ids + w->ids / 4 + SPARE_ITEMS; }

/* A world that was set back to a smaller one grows again in the block that it has. */
static Status require_vacancy(Call *call, World *w) {
  if (w->count < w->capacity) return API_YES;
  if (ample_capacity(w) > w->room) return ask_for_items(call, ample_capacity(w));
  world_set_capacity(w, ample_capacity(w));
  return API_YES;
}

static Status ask_for_outlines(Call *call, size_t bytes) {
  call_release(call);
  call->room = (Room){bytes + bytes / 4 + SPARE_BYTES, 0};
  return API_NEEDS_ROOM;
}

INTERNAL Status api_world_open(Call *call, World *w, uint64_t identity) {
  world_open(w, identity);
  return ask_for_items(call, ample_capacity(w));
}

INTERNAL Status api_world_give_room(World *w, void *block, const Room *room) {
  if (w->locked || (room->capacity ? room->capacity < w->ids : room->bytes < w->outlines.live))
    return API_NO;
  if (room->capacity) world_move_items(w, block, room->capacity);
  else world_move_outlines(w, block, room->bytes);
  return API_YES;
}

INTERNAL Status api_world_shrink(Call *call, const World *w) {
  const Arena *outlines = &w->outlines;
  if (w->capacity > SMALL_CAPACITY && w->ids < w->capacity / 2)
    return ask_for_items(call, ample_capacity(w));
  if (w->room > SMALL_CAPACITY && w->capacity < w->room / 2)
    return ask_for_items(call, w->capacity);
  if (outlines->bytes > SMALL_BYTES && outlines->live < outlines->bytes / 2)
    return ask_for_outlines(call, outlines->live);
  return API_YES;
}

/* Checks the shape in argument 3, and that it fits in the place of an item's or of none. A new
 * block has room for the cells that are free now too, up to a few times the size of this one. So an
 * item can cycle through the frames of an animation without asking again. */
static Status require_storable(Call *call, const World *w, ItemId id, const Shape *s) {
  enum { SPARE_CELLS = 16 };
  TRY(require_bounded(call, s, 3));
  if (world_outline_fits(w, id, s)) return API_YES;
  size_t cell = arena_cell_bytes(world_outline_bytes(s)), idle = w->outlines.cut - w->outlines.live;
  if (idle / SPARE_CELLS > cell) idle = SPARE_CELLS * cell;
  return ask_for_outlines(call, w->outlines.live + idle + cell);
}

INTERNAL Status api_world_add(Call *call, World *w, const Key *key, const Shape *s, double layers) {
  uint32_t bits = 1;
  REQUIRE_UNLOCKED(w);
  ASSERT(key->type != NO_KEY);
  if (layers != NO_MASK) TRY(require_mask(call, layers, 4, &bits));
  REQUIRE(call, api_world_find(w, key) == NONE, 2, "item is already in the world");
  REQUIRE(call, w->count < MAX_COUNT, 2, "more than 2^26 items");
  TRY(require_storable(call, w, NONE, s));
  TRY(require_vacancy(call, w));
  CATCH_OUT_OF_MEMORY(call);
  call->item = world_add(w, *key, s, bits, call_scratch(call));
  return API_YES;
}

INTERNAL Status api_world_update(Call *call, World *w, ItemId id, const Shape *s, double layers) {
  REQUIRE_UNLOCKED(w);
  REQUIRE_ITEM(call, w, id);
  uint32_t bits = w->items[id].layers;
  if (layers != NO_MASK) TRY(require_mask(call, layers, 4, &bits));
  TRY(require_storable(call, w, id, s));
  world_update(w, id, s, bits);
  return API_YES;
}

/* Copies a shape so that it can be turned: a rect becomes a polygon. */
static void open_turnable(ShapeCopy *copy, const Shape *s, Scratch *scratch) {
  copy_open(copy, s, scratch);
  if (shape_core(s) != CORE_BOX) return;
  Outline *o = outline_open(list_reserve(&copy->memory, outline_bytes(4, 1, true)), 4, 1, true);
  for (uint32_t i = 0; i < 4; i++) outline_add_vertex(o, box_corner(rect_box(s), i));
  outline_end_ring(o);
  outline_finish(o, scratch);
  copy->shape = (Shape){.kind = GEOM2D_POLYGON, .outline = o};
}

INTERNAL Status api_world_pose(Call *call, World *w, ItemId id, const Shape *s, double x, double y,
                               double angle) {
  TRY(require_bounded(call, s, 3));
  REQUIRE_XY(call, x, y, 4);
  REQUIRE_NUMBER(call, angle, 5);
  CATCH_OUT_OF_MEMORY(call);
  ShapeCopy posed;
  open_turnable(&posed, s, call_scratch(call));
  TRY(outcome_of(call, 5, shape_rotate(&posed.shape, angle, vec(0, 0))));
  TRY(outcome_of(call, 4, shape_translate(&posed.shape, vec(x, y))));
  Status status = api_world_update(call, w, id, &posed.shape, NO_MASK);
  call_release(call);
  return status;
}

INTERNAL Status api_world_place(Call *call, World *w, ItemId id, double x, double y) {
  REQUIRE_UNLOCKED(w);
  REQUIRE_ITEM(call, w, id);
  REQUIRE_XY(call, x, y, 3);
  return outcome_of(call, 3, world_place(w, id, vec(x, y)));
}

INTERNAL Status api_world_remove(Call *call, World *w, ItemId id) {
  REQUIRE_UNLOCKED(w);
  REQUIRE_ITEM(call, w, id);
  world_remove(w, id);
  return API_YES;
}

INTERNAL Status api_world_layers(Call *call, World *w, ItemId id, double layers) {
  REQUIRE_ITEM(call, w, id);
  call->count = w->items[id].layers;
  if (layers == NO_MASK) return API_YES;
  REQUIRE_UNLOCKED(w);
  TRY(require_mask(call, layers, 3, &call->count));
  if (call->count != w->items[id].layers) world_set_layers(w, id, call->count);
  return API_YES;
}

INTERNAL Status api_world_position(Call *call, const World *w, ItemId id) {
  REQUIRE_ITEM(call, w, id);
  return give_vec(call, 0, shape_position(&w->items[id].shape));
}

INTERNAL Status api_world_shape(Call *call, const World *w, ItemId id, const Shape **s) {
  REQUIRE_ITEM(call, w, id);
  *s = &w->items[id].shape;
  return API_YES;
}

INTERNAL Status api_world_items(Call *call, const World *w) {
  CATCH_OUT_OF_MEMORY(call);
  world_list_items(w, call_open_found(call, sizeof(uint64_t)));
  return API_YES;
}

/* Texts are compared by address, as the front end must keep the other world's very text alive. */
static void list_changed_keys(const World *w, const World *other, List *ids) {
  uint32_t common = w->ids < other->ids ? w->ids : other->ids, all = w->ids + other->ids - common;
  const Key *a = w->table.keys, *b = other->table.keys;
  for (ItemId id = 0; id < all; id++)
    if (id >= common || a[id].bits != b[id].bits || a[id].type != b[id].type)
      LIST_PUSH(ids, ItemId, id);
}

INTERNAL Status api_world_set(Call *call, World *w, const World *other) {
  REQUIRE_UNLOCKED(w);
  if (w->room < other->capacity) return ask_for_items(call, other->capacity);
  if (w->outlines.bytes < other->outlines.live) return ask_for_outlines(call, other->outlines.live);
  CATCH_OUT_OF_MEMORY(call);
  list_changed_keys(w, other, call_open_found(call, sizeof(ItemId)));
  if (w != other) world_copy(w, other);
  return API_YES;
}
