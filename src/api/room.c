#include "room.h"

/* A block has room to spare when it is new, and is replaced once it is mostly empty. Small ones are
 * left alone. An extra slab is small enough for an allocator to take from the memory that it keeps,
 * which is much cheaper than fresh pages from the system. */
enum { SPARE_BYTES = 2048, SMALL_CAPACITY = 256, SMALL_BYTES = 16384, LARGEST_EXTRA = 65536 };

static bool want_items(const World *w, uint32_t capacity, bool for_users, Room *room) {
  bool has_users = for_users || w->users || !w->is_scripts;
  *room = (Room){world_block_bytes(w, capacity, has_users), capacity, has_users, false};
  return true;
}

static bool want_outlines(size_t bytes, Room *room) {
  *room = (Room){.bytes = sizeof(ArenaSlab) + bytes + bytes / 4 + SPARE_BYTES};
  return true;
}

/* The slab holds a whole number of such cells, as the next outlines may well be of this size. */
static bool want_extra_slab(const Arena *outlines, size_t cell, Room *room) {
  size_t bytes = outlines->bytes / 4 + SPARE_BYTES;
  size_t cells = 1 + (bytes < LARGEST_EXTRA ? bytes : LARGEST_EXTRA) / (cell + 1);
  *room = (Room){.bytes = sizeof(ArenaSlab) + cells * cell, .is_extra = true};
  return true;
}

INTERNAL bool lacks_users(const World *w, Room *room) {
  return !w->users && want_items(w, w->capacity, true, room);
}

/* A world that was set back to a smaller one grows again in the block that it has. */
INTERNAL bool lacks_vacancy(const World *w, bool for_user, Room *room) {
  if (w->count == w->capacity && ample_capacity(w->ids) > w->room)
    return want_items(w, ample_capacity(w->ids), for_user, room);
  return for_user && lacks_users(w, room);
}

/* The outlines are packed into one new slab only if much of the old ones is idle. That has room for
 * a few more cells of this size, so an item can cycle through the frames of an animation without
 * asking again. */
INTERNAL bool lacks_room_for_shape(const World *w, ItemId replaced, const Shape *s, Room *room) {
  enum { SPARE_CELLS = 16 };
  if (world_outline_fits(w, replaced, s)) return false;
  const Arena *outlines = &w->outlines;
  size_t cell = arena_cell_bytes(world_outline_bytes(s)), idle = outlines->bytes - outlines->live;
  if (idle <= outlines->live / 4 || idle / SPARE_CELLS <= cell)
    return want_extra_slab(outlines, cell, room);
  return want_outlines(outlines->live + (SPARE_CELLS + 1) * cell, room);
}

INTERNAL bool lacks_room_to_copy(const World *w, const World *other, Room *room) {
  if (w->room < other->capacity) return want_items(w, other->capacity, other->users, room);
  if (other->users && lacks_users(w, room)) return true;
  size_t own = w->outlines.live, wanted = other->outlines.live;
  return w != other && arena_slab_room(w->outlines.first) < wanted &&
         want_outlines(own > wanted ? own : wanted, room);
}

static bool is_mostly_empty(uint32_t capacity, uint32_t needed) {
  return capacity > SMALL_CAPACITY && ample_capacity(needed) < capacity / 8 * 5;
}

INTERNAL bool has_room_to_spare(const World *w, Room *room) {
  const Arena *outlines = &w->outlines;
  if (is_mostly_empty(w->capacity, w->ids))
    return want_items(w, ample_capacity(w->ids), false, room);
  if (is_mostly_empty(w->room, w->capacity)) return want_items(w, w->capacity, false, room);
  return outlines->bytes > SMALL_BYTES && outlines->live < outlines->bytes / 2 &&
         want_outlines(outlines->live, room);
}

INTERNAL bool world_take_room(World *w, void *block, Room room) {
  bool fits = room.capacity ? room.capacity >= w->ids && (room.has_users || !w->users)
                            : room.is_extra || room.bytes >= sizeof(ArenaSlab) + w->outlines.live;
  if (!fits || world_is_locked(w)) return false;
  if (room.capacity) world_move_items(w, block, room.capacity, room.has_users);
  else if (room.is_extra) arena_extend(&w->outlines, block, room.bytes);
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

static void free_slabs(const World *w, ArenaSlab *slab) {
  for (ArenaSlab *next; slab; slab = next) {
    next = slab->next;
    free_block(w, slab, slab->bytes);
  }
}

static size_t item_block_bytes(const World *w) { return world_block_bytes(w, w->room, true); }

static Status give_allocated_room(Context *c, World *w, Room room) {
  void *block = w->allocator.allocate(w->allocator.data, NULL, 0, room.bytes);
  if (!block) return fail(c, GEOM2D_NO_MEMORY, 0, NOT_ENOUGH_MEMORY);
  void *old_items = w->block;
  size_t old_bytes = item_block_bytes(w);
  ArenaSlab *old_slabs = w->outlines.first;
  bool is_taken = world_take_room(w, block, room);
  ASSERT(is_taken);
  if (room.capacity) free_block(w, old_items, old_bytes);
  else if (!room.is_extra) free_slabs(w, old_slabs);
  return GEOM2D_OK;
}

INTERNAL const WorldOwner *allocator_as_owner(void) {
  static const WorldOwner owner = {give_allocated_room, NULL};
  return &owner;
}

INTERNAL void free_world_blocks(World *w) {
  free_block(w, w->block, item_block_bytes(w));
  free_slabs(w, w->outlines.first);
}
