/* What one call remembers about the items that it has met, such as a filter's answers. */
#ifndef GEOM2D_WORLD_ITEM_NOTES_H
#define GEOM2D_WORLD_ITEM_NOTES_H

#include "world.h"

/* A hash table with chaining. Its slots are filled in order, and each also heads one bucket. */
typedef struct {
  List slots; /* each is a note and then its NoteLinks; their number is 0 or a power of two */
  uint32_t count;
} ItemNotes;

/* Indices of slots, or NONE. */
typedef struct {
  uint32_t first; /* in the bucket with this slot's index */
  uint32_t next;  /* in the bucket that this slot's note is in */
} NoteLinks;

/* A note is a struct of some size whose first field is the ItemId. */
INLINE void item_notes_open(ItemNotes *notes, Scratch *scratch, size_t note_size) {
  list_open(&notes->slots, scratch, note_size + sizeof(NoteLinks));
  notes->count = 0;
}

INLINE void item_notes_close(ItemNotes *notes) { list_close(&notes->slots); }

/* An item's note, which stays in place until the next call. If it is new, only its id is set. */
INTERNAL void *item_note(ItemNotes *notes, ItemId id, bool *is_new);

#endif
