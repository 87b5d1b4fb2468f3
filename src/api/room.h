/* When a world gets larger or smaller blocks of memory, and from whom.
 *
 * A change first asks whether the world has room for it. If not, the world is given a new block,
 * and the change starts again from its checks, since making room in a script's world can run
 * finalisers. */
#ifndef GEOM2D_API_ROOM_H
#define GEOM2D_API_ROOM_H

#include "../world/store.h"
#include "call.h"

/* Who supplies a world's blocks: the allocator of a world that C made, or a Lua state. */
typedef struct WorldOwner {
  /* Makes a block, and passes it to world_take_room. */
  Status (*give_room)(Context *c, World *w, Room room);
  /* Clears is_in_script_filter if that filter has raised an error, and so is no longer running. */
  void (*confirm_lock)(World *w);
} WorldOwner;

/* The owner of the worlds that C makes. */
INTERNAL const WorldOwner *allocator_as_owner(void);
INTERNAL void free_world_blocks(World *w);

/* Gives a world a new block. Returns false if it has changed too much since that was asked
 * for, and then the block is not used. Otherwise whatever it replaces can be freed. */
INTERNAL bool world_take_room(World *w, void *block, Room room);

/* Each of these returns whether a world lacks a block, and if so describes it. Items come before
 * outlines: a change that then fails has not moved the outlines that the world has lent. */
INTERNAL bool lacks_vacancy(const World *w, bool for_user, Room *room);
INTERNAL bool lacks_users(const World *w, Room *room);
INTERNAL bool lacks_room_for_shape(const World *w, ItemId replaced, const Shape *s, Room *room);
INTERNAL bool lacks_room_to_copy(const World *w, const World *other, Room *room);

/* Whether most of a block is unused; if so, it describes a smaller one. */
INTERNAL bool has_room_to_spare(const World *w, Room *room);

/* The status of a change that has not been made, and is to be tried again. It never reaches a C
 * caller. A script's call returns it, and src/lua then gives the world the context's `room`. */
#define NEEDS_ROOM ((Status)-5)

/* Gets a world the room that it lacks, and returns NEEDS_ROOM; or fails. */
INTERNAL Status ask_for_room(Context *c, World *w, Room room);

INLINE bool must_try_again(const Context *c, Status status) {
  return status == NEEDS_ROOM && !is_for_script(c);
}

#endif
