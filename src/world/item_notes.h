/* What one call remembers about the items that it has met, such as a filter's answers. */
#ifndef GEOM2D_WORLD_ITEM_NOTES_H
#define GEOM2D_WORLD_ITEM_NOTES_H

#include "world.h"

typedef struct {
  List slots; /* a hash table with linear probing, at most half full */
  size_t count;
} ItemNotes;

/* A note is a struct of some size whose first field is the ItemId. */
INLINE void item_notes_open(ItemNotes *notes, Scratch *scratch, size_t note_size) {
  list_open(&notes->slots, scratch, note_size);
  notes->count = 0;
}

INLINE void item_notes_close(ItemNotes *notes) { list_close(&notes->slots); }

/* An item's note, which stays in place until the next call. If it is new, only its id is set. */
INTERNAL void *item_note(ItemNotes *notes, ItemId id, bool *is_new);

#endif
