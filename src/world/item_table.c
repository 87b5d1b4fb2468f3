#include "item_table.h"

/* As the key is new, it need not be compared with those that it passes. */
INLINE void take_bucket(ItemTable *t, ItemId id) {
  ASSERT(item_table_find(t, &t->keys[id]) == NONE);
  uint32_t bucket = first_bucket(t, &t->keys[id]);
  while (t->buckets[bucket] != NONE) bucket = next_bucket(t, bucket);
  t->buckets[bucket] = id;
}

INTERNAL void item_table_put(ItemTable *t, ItemId id, Key key) {
  t->keys[id] = key;
  take_bucket(t, id);
}

static uint32_t probes_between(const ItemTable *t, uint32_t from, uint32_t to) {
  return to >= from ? to - from : to + t->size - from;
}

/* Later keys of the same run move back into the gap, so none is cut off from its bucket. */
INTERNAL void item_table_remove(ItemTable *t, ItemId id) {
  uint32_t gap = item_table_seek(t, &t->keys[id]);
  ASSERT(t->buckets[gap] == id);
  for (uint32_t at = next_bucket(t, gap); t->buckets[at] != NONE; at = next_bucket(t, at)) {
    uint32_t home = first_bucket(t, &t->keys[t->buckets[at]]);
    if (probes_between(t, home, at) < probes_between(t, gap, at)) continue;
    t->buckets[gap] = t->buckets[at];
    gap = at;
  }
  t->buckets[gap] = NONE;
  t->keys[id] = key_of_bits(NO_KEY, 0);
}

INTERNAL void item_table_rehash(ItemTable *t, uint32_t count) {
  memset(t->buckets, 0xff, t->size * sizeof *t->buckets);
  for (ItemId id = 0; id < count; id++)
    if (t->keys[id].type != NO_KEY) take_bucket(t, id);
}
