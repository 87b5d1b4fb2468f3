#include "item_notes.h"

INLINE ItemId *note_at(const List *slots, size_t index) {
  return (void *)((char *)slots->items + index * slots->item_size);
}

INLINE NoteLinks *note_links(const List *slots, size_t index) {
  return (NoteLinks *)note_at(slots, index + 1) - 1;
}

/* The head of the bucket for an id. */
INLINE uint32_t *note_bucket(const List *slots, ItemId id) {
  return &note_links(slots, hash_bucket(mix_index(id), slots->count))->first;
}

INLINE void link_note(const List *slots, uint32_t index, uint32_t *bucket) {
  note_links(slots, index)->next = *bucket;
  *bucket = index;
}

/* Doubles a table that is full. */
OUT_OF_LINE void grow_notes(List *slots) {
  size_t count = slots->count, more = count ? count : slots->capacity >= 16 ? 16 : 8;
  list_reserve(slots, more);
  slots->count += more;
  for (size_t i = 0; i < slots->count; i++) note_links(slots, i)->first = NONE;
  for (uint32_t i = 0; i < count; i++) link_note(slots, i, note_bucket(slots, *note_at(slots, i)));
}

INTERNAL void *item_note(ItemNotes *notes, ItemId id, bool *is_new) {
  List *slots = &notes->slots;
  if (notes->count == slots->count) grow_notes(slots);
  uint32_t *bucket = note_bucket(slots, id), at = *bucket;
  while (at != NONE && *note_at(slots, at) != id) at = note_links(slots, at)->next;
  *is_new = at == NONE;
  if (*is_new) {
    at = notes->count++;
    *note_at(slots, at) = id;
    link_note(slots, at, bucket);
  }
  return note_at(slots, at);
}
