#include "item_table.h"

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
