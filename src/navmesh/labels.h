/* What one path search knows about the corners that it has reached. Like Detour's node pool, it is
 * an array in order of arrival with a chained hash table in front. So a search writes nothing to
 * the mesh, and pays only for the corners that it reaches. */
#ifndef GEOM2D_NAVMESH_LABELS_H
#define GEOM2D_NAVMESH_LABELS_H

#include "navmesh.h"

/* The start has a label too, the first. It is in no bucket, so its index also ends a chain. */
enum { START_LABEL = 0 };

/* Labels name one another by their indices. */
typedef struct {
  Vec at;
  double distance; /* of the shortest path here so far */
  uint32_t corner; /* NONE for the start */
  uint32_t next;   /* in the same bucket */
  uint32_t parent; /* the label before it on that path, or NONE for the start */
  /* For a right turn and for a left turn: of the parents that tie for shortest, the one behind
   * which the corner casts the widest shadow, or NONE. */
  uint32_t widest[2];
  bool is_queued[2];
} CornerLabel;

typedef struct {
  List labels;   /* of CornerLabel */
  List buckets;  /* of uint32_t: the first label of each chain */
  uint32_t mask; /* the number of buckets, a power of two, less 1 */
} LabelTable;

/* The pointer is good until the next label is added. */
INLINE CornerLabel *label_at(const LabelTable *table, uint32_t index) {
  return (CornerLabel *)table->labels.items + index;
}

INLINE uint32_t *label_bucket(const LabelTable *table, uint32_t corner) {
  return (uint32_t *)table->buckets.items + (corner & table->mask);
}

INLINE void labels_open(LabelTable *table, Scratch *scratch, Vec start) {
  list_open(&table->labels, scratch, sizeof(CornerLabel));
  list_open(&table->buckets, scratch, sizeof(uint32_t));
  table->mask = LOCAL_WORDS / 2 - 1;
  memset(table->buckets.items, START_LABEL, (table->mask + 1) * sizeof(uint32_t));
  LIST_PUSH(&table->labels, CornerLabel,
            (CornerLabel){.at = start, .corner = NONE, .parent = NONE});
}

INLINE void labels_close(LabelTable *table) {
  list_close(&table->buckets);
  list_close(&table->labels);
}

/* Makes room for `more` labels, or for all the corners that have none if those are fewer. */
OUT_OF_LINE void labels_reserve(LabelTable *table, const Navmesh *mesh, size_t more) {
  size_t count = table->labels.count, unlabelled = mesh->corner_count - (count - 1);
  if (more > unlabelled) more = unlabelled;
  list_reserve(&table->labels, more);
  size_t buckets = table->mask + (size_t)1;
  while (buckets < count + more) buckets *= 2;
  table->mask = (uint32_t)(buckets - 1);
  memset(list_reserve(&table->buckets, buckets), START_LABEL, buckets * sizeof(uint32_t));
  for (uint32_t index = START_LABEL + 1; index < count; index++) {
    uint32_t *first = label_bucket(table, label_at(table, index)->corner);
    label_at(table, index)->next = *first;
    *first = index;
  }
}

/* Returns the index of a corner's label. If it had none, it gets one with an infinite distance. */
INLINE uint32_t label_of(LabelTable *table, const Navmesh *mesh, uint32_t corner) {
  uint32_t index = *label_bucket(table, corner);
  for (; index != START_LABEL; index = label_at(table, index)->next)
    if (label_at(table, index)->corner == corner) return index;
  if (!LIKELY(table->labels.count < table->labels.capacity))
    labels_reserve(table, mesh, 7 * table->labels.count);
  uint32_t *first = label_bucket(table, corner);
  index = (uint32_t)table->labels.count++;
  *label_at(table, index) = (CornerLabel){
      *corner_point(mesh, corner), HUGE_VAL, corner, *first, NONE, {NONE, NONE}, {false, false}};
  return *first = index;
}

#endif
