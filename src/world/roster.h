/* The items that one call was given, each with its place in that list. It is a hash table with
 * linear probing, so its size goes by the list and not by the world. */
#ifndef GEOM2D_WORLD_ROSTER_H
#define GEOM2D_WORLD_ROSTER_H

#include "world.h"

typedef struct {
  ItemId id; /* or NONE, and then so is `place` */
  uint32_t place;
} RosterSlot;

typedef struct {
  RosterSlot *slots;
  uint32_t size;
} Roster;

/* Makes an empty one for `count` items. It lasts until the scratch memory is cleared. */
INLINE Roster roster_open(Scratch *scratch, uint32_t count) {
  ASSERT(count <= MAX_COUNT);
  uint32_t size = 3 * count + 1;
  RosterSlot *slots = scratch_take(scratch, size, sizeof *slots);
  return (Roster){memset(slots, 0xff, size * sizeof *slots), size};
}

/* The slot that has an item, or else the one in which to put it. */
INLINE RosterSlot *roster_slot(const Roster *r, ItemId id) {
  const uint32_t golden = 0x9e3779b9;
  uint32_t at = (uint32_t)((uint64_t)(id * golden) * r->size >> 32);
  while (r->slots[at].id != id && r->slots[at].id != NONE) at = at + 1 < r->size ? at + 1 : 0;
  return &r->slots[at];
}

/* An item's place in the list, or NONE. */
INLINE uint32_t roster_place(const Roster *r, ItemId id) { return roster_slot(r, id)->place; }

#endif
