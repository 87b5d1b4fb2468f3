#include "room.h"

/* A block has a quarter to spare when it is new, and is replaced once it is over half empty. Small
 * ones are left alone. */
enum { SPARE_BYTES = 2048, SMALL_CAPACITY = 256, SMALL_BYTES = 16384 };

static bool want_items(const World *w, uint32_t capacity, bool for_users, Room *room) {
  bool has_users = for_users || w->users || !w->is_scripts;
  *room = (Room){world_block_bytes(w, capacity, has_users), capacity, has_users};
  return true;
}

static bool want_outlines(size_t bytes, Room *room) {
  *room = (Room){bytes + bytes / 4 + SPARE_BYTES, 0, false};
  return true;
}

INTERNAL bool lacks_users(const World *w, Room *room) {
  return !w->users && want_items(w, w->capacity, true, room);
}

/* A world that was set back to a smaller one grows again in the block that it has. */
INTERNAL bool lacks_vacancy(const World *w, bool for_user, Room *room) {
  if (w->count == w->capacity && ample_capacity(w) > w->room)
    return want_items(w, ample_capacity(w), for_user, room);
  return for_user && lacks_users(w, room);
}

/* A new block has room for the cells that are free now too, up to a few times the size of this one.
 * So an item can cycle through the frames of an animation without asking again. */
INTERNAL bool lacks_room_for_shape(const World *w, ItemId replaced, const Shape *s, Room *room) {
  enum { SPARE_CELLS = 16 };
  if (world_outline_fits(w, replaced, s)) return false;
  size_t cell = arena_cell_bytes(world_outline_bytes(s)), idle = w->outlines.cut - w->outlines.live;
  if (idle / SPARE_CELLS > cell) idle = SPARE_CELLS * cell;
  return want_outlines(w->outlines.live + idle + cell, room);
}

INTERNAL bool lacks_room_to_copy(const World *w, const World *other, Room *room) {
  if (w->room < other->capacity) return want_items(w, other->capacity, other->users, room);
  if (other->users && lacks_users(w, room)) return true;
  return w->outlines.bytes < other->outlines.live && want_outlines(other->outlines.live, room);
}

INTERNAL bool has_room_to_spare(const World *w, Room *room) {
  const Arena *outlines = &w->outlines;
  if (w->capacity > SMALL_CAPACITY && w->ids < w->capacity / 2)
    return want_items(w, ample_capacity(w), false, room);
  if (w->room > SMALL_CAPACITY && w->capacity < w->room / 2)
    return want_items(w, w->capacity, false, room);
  return outlines->bytes > SMALL_BYTES && outlines->live < outlines->bytes / 2 &&
         want_outlines(outlines->live, room);
}

INTERNAL bool world_take_room(World *w, void *block, Room room) {
  bool fits = room.capacity ? room.capacity >= w->ids && (room.has_users || !w->users)
                            : room.bytes >= w->outlines.live;
  if (!fits || world_is_locked(w)) return false;
  if (room.capacity) world_move_items(w, block, room.capacity, room.has_users);
  else world_move_outlines(w, block, room.bytes);
  return true;
}

INTERNAL Status ask_for_room(Context *c, World *w, Room room) {
  if (is_for_script(c)) ((ScriptContext *)c)->room = room;
  else TRY(w->owner->give_room(c, w, room));
  return NEEDS_ROOM;
}

static void free_block(const World *w, void *block, size_t bytes) {
  if (block) w->allocator.allocate(w->allocator.data, block, bytes, 0);
}

static size_t item_block_bytes(const World *w) { return world_block_bytes(w, w->room, true); }

static Status give_allocated_room(Context *c, World *w, Room room) {
  void *block = w->allocator.allocate(w->allocator.data, NULL, 0, room.bytes);
  if (!block) return fail(c, GEOM2D_NO_MEMORY, 0, "not enough memory");
  void *old = room.capacity ? w->block : w->outlines.base;
  size_t old_bytes = room.capacity ? item_block_bytes(w) : w->outlines.bytes;
  bool is_taken = world_take_room(w, block, room);
  ASSERT(is_taken);
  free_block(w, old, old_bytes);
  return GEOM2D_OK;
}

INTERNAL const WorldOwner *allocator_as_owner(void) {
  static const WorldOwner owner = {give_allocated_room, NULL};
  return &owner;
}

INTERNAL void free_world_blocks(World *w) {
  free_block(w, w->block, item_block_bytes(w));
  free_block(w, w->outlines.base, w->outlines.bytes);
}
