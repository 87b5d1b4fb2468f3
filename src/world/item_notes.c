#include "item_notes.h"

/* The slot that holds an id, or the free one where it would go. `count` is a power of two. */
static ItemId *note_slot(char *slots, size_t count, size_t size, ItemId id) {
  const uint32_t golden = 0x9e3779b9;
  for (size_t at = (size_t)((uint64_t)(id * golden) * count >> 32);; at = (at + 1) & (count - 1)) {
    ItemId *slot = (void *)(slots + at * size);
    if (*slot == id || *slot == NONE) return slot;
  }
}

/* Builds a larger table after the old one, and moves it down. */
static void grow_notes(List *table) {
  size_t size = table->item_size, count = table->count ? 2 * table->count : 8;
  char *slots = list_reserve(table, count);
  memset(slots, 0xff, count * size); /* every id is NONE */
  for (char *old = table->items; old < slots; old += size) {
    ItemId id = *(ItemId *)(void *)old;
    if (id != NONE) memcpy(note_slot(slots, count, size, id), old, size);
  }
  memmove(table->items, slots, count * size);
  table->count = count;
}

INTERNAL void *item_note(ItemNotes *notes, ItemId id, bool *is_new) {
  List *table = &notes->slots;
  if (2 * notes->count >= table->count) grow_notes(table);
  ItemId *slot = note_slot(table->items, table->count, table->item_size, id);
  *is_new = *slot == NONE;
  notes->count += *is_new;
  *slot = id;
  return slot;
}
