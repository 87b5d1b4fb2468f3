/* The set of items that one call was given. It is a hash table with linear probing, so its size
 * goes by their number and not by the world's. */
#ifndef GEOM2D_WORLD_ROSTER_H
#define GEOM2D_WORLD_ROSTER_H

#include "world.h"

typedef struct {
  ItemId *slots; /* NONE where empty */
  uint32_t size;
} Roster;

/* Makes an empty one for `count` items. It lasts until the scratch memory is cleared. */
INLINE Roster roster_open(Scratch *scratch, uint32_t count) {
  ASSERT(count <= MAX_COUNT);
  uint32_t size = 3 * count + 1;
  ItemId *slots = scratch_take(scratch, size, sizeof *slots);
  return (Roster){memset(slots, 0xff, size * sizeof *slots), size};
}

/* The slot that has an item, or else the one in which to put it. */
INLINE ItemId *roster_slot(const Roster *r, ItemId id) {
  uint32_t at = hash_bucket(mix_index(id), r->size);
  while (r->slots[at] != id && r->slots[at] != NONE) at = at + 1 < r->size ? at + 1 : 0;
  return &r->slots[at];
}

INLINE bool roster_has(const Roster *r, ItemId id) { return *roster_slot(r, id) == id; }

/* Returns false if it was there already. */
INLINE bool roster_add(Roster *r, ItemId id) {
  ItemId *slot = roster_slot(r, id);
  bool is_new = *slot == NONE;
  *slot = id;
  return is_new;
}

#endif
