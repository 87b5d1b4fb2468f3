/* A world's memory, and the calls that add, change and look at its items.
 *
 * The front end keeps a world's two blocks alive, and maps its own values to ids through Keys. A
 * call that needs a larger block says so before it changes anything. */
#ifndef GEOM2D_API_WORLD_H
#define GEOM2D_API_WORLD_H

#include "../world/store.h"
#include "call.h"

/* In place of a mask: any item, or the layers that an item has already. */
#define NO_MASK HUGE_VAL

/* Reads a mask, which is a whole number. A negative one counts down from 2^32, as `~` gives it. */
INLINE Status require_mask(Call *call, double mask, int culprit, uint32_t *bits) {
  REQUIRE(call, mask >= -0x1p32 && mask < 0x1p32 && mask == (double)(int64_t)mask, culprit,
          "mask must be a whole number from -2^32 to 2^32 - 1");
  *bits = (uint32_t)(int64_t)mask;
  return API_YES;
}

/* For a call that changes the world in argument 1, or looks at or changes the item in argument 2.
 */
#define REQUIRE_UNLOCKED(w)                                                                        \
  if (!LIKELY(!(w)->locked)) return API_LOCKED
#define REQUIRE_ITEM(call, w, id) REQUIRE(call, world_has(w, id), 2, "item is not in the world")

/* Makes an empty world, and asks for its first room. Each gets an identity of its own. */
INTERNAL Status api_world_open(Call *call, World *w, uint64_t identity);

/* Moves a world into the room that a call asked for. API_NO if it has changed too much since, and
 * then the block is not used. Otherwise the old block of the same sort can be freed. */
INTERNAL Status api_world_give_room(World *w, void *block, const Room *room);

/* Asks for less room if most of a block is unused, or else returns API_YES. */
INTERNAL Status api_world_shrink(Call *call, const World *w);

/* For a front end whose filter function has jumped out of a call. */
INLINE void api_world_unlock(World *w) { w->locked = false; }

/* The id of the item with a key, or NONE. */
INLINE ItemId api_world_find(const World *w, const Key *key) {
  return item_table_find(&w->table, key);
}

/* Gives the new `item`. */
INTERNAL Status api_world_add(Call *call, World *w, const Key *key, const Shape *s, double layers);
INTERNAL Status api_world_update(Call *call, World *w, ItemId id, const Shape *s, double layers);
INTERNAL Status api_world_pose(Call *call, World *w, ItemId id, const Shape *s, double x, double y,
                               double angle);
INTERNAL Status api_world_place(Call *call, World *w, ItemId id, double x, double y);
INTERNAL Status api_world_remove(Call *call, World *w, ItemId id);

ALWAYS_INLINE Status api_world_translate(Call *call, World *w, ItemId id, double dx, double dy) {
  REQUIRE_UNLOCKED(w);
  REQUIRE_ITEM(call, w, id);
  Flaw flaw = world_translate(w, id, vec(dx, dy));
  if (LIKELY(flaw == VALID)) return API_YES;
  REQUIRE_XY(call, dx, dy, 3);
  return refuse_flaw(call, 3, flaw);
}

/* Gives an item's layers as `count`, after setting them. */
INTERNAL Status api_world_layers(Call *call, World *w, ItemId id, double layers);
INTERNAL Status api_world_position(Call *call, const World *w, ItemId id);

/* Points to the world's own shape of an item, which lasts until the world next changes. */
INTERNAL Status api_world_shape(Call *call, const World *w, ItemId id, const Shape **s);

/* Finds a list of uint64_t, with an id in the low half of each, in order of adding. */
INTERNAL Status api_world_items(Call *call, const World *w);

/* Makes a world a copy of another. Finds a list of each ItemId that now has another key, or none.
 */
INTERNAL Status api_world_set(Call *call, World *w, const World *other);

#endif
