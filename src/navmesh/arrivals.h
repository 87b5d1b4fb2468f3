/* What one search knows about the corners that it has reached. An *arrival* is a path that comes to
 * a corner along a tangent, and so may turn round it. Like Detour's node pool, they are an array in
 * order of finding with a chained hash table in front. So a search writes nothing to the mesh, and
 * pays only for the corners that it reaches. */
#ifndef GEOM2D_NAVMESH_ARRIVALS_H
#define GEOM2D_NAVMESH_ARRIVALS_H

#include "../base/hash.h"
#include "funnel.h"

/* The start is an arrival too, the first. It is in no bucket, so its index also ends a chain. */
enum { START_ARRIVAL = 0 };

typedef struct {
  const CellVertex *corner; /* in the cell that has the wall along which the path can go on */
  const CellVertex *from;   /* the root that it comes from, which is on the parent's arc */
  double distance, along;   /* of the path; and of the corner from its arc's head */
  uint32_t parent;
  uint32_t head, next; /* the vertex by which it is hashed, and the next in its bucket */
  uint8_t side;        /* that the corner is on */
  bool is_beaten;      /* by a later one, so that it need not be followed */
} Arrival;

typedef struct {
  List list;     /* of Arrival */
  List buckets;  /* of uint32_t: the first arrival of each chain */
  uint32_t bits; /* of a bucket's index */
} Arrivals;

/* The pointer is good until the next arrival is added. */
INLINE Arrival *arrival_at(const Arrivals *a, uint32_t index) {
  return (Arrival *)a->list.items + index;
}

INLINE uint32_t *arrival_bucket(const Arrivals *a, uint32_t head) {
  return (uint32_t *)a->buckets.items + (mix_index(head) >> (32 - a->bits));
}

INLINE void arrivals_open(Arrivals *a, const CellVertex *start, Scratch *scratch) {
  list_open(&a->list, scratch, sizeof(Arrival));
  list_open(&a->buckets, scratch, sizeof(uint32_t));
  a->bits = lowest_bit(LOCAL_WORDS / 2);
  memset(a->buckets.items, START_ARRIVAL, sizeof(uint32_t) << a->bits);
  LIST_PUSH(&a->list, Arrival, (Arrival){.corner = start, .parent = NONE});
}

INLINE void arrivals_close(Arrivals *a) {
  list_close(&a->buckets);
  list_close(&a->list);
}

OUT_OF_LINE void arrivals_reserve(Arrivals *a, size_t more) {
  list_reserve(&a->list, more);
  while (((size_t)1 << a->bits) < a->list.capacity) a->bits++;
  memset(list_reserve(&a->buckets, (size_t)1 << a->bits), START_ARRIVAL,
         sizeof(uint32_t) << a->bits);
  for (uint32_t index = START_ARRIVAL + 1; index < a->list.count; index++) {
    uint32_t *first = arrival_bucket(a, arrival_at(a, index)->head);
    arrival_at(a, index)->next = *first;
    *first = index;
  }
}

/* Two lengths that differ by less than this share are a tie. It is far below length_error_bound, so
 * a path that gives up so much at each bend is still the shortest up to rounding. */
#define TIE_SHARE 0x1p-49

/* Whether one arrival at an arc makes another needless. It does if it is shorter to walk on from it
 * along the arc. Lengths are rounded, so that must be certain, or part of the corner's shadow might
 * go unsearched. In a tie it does if it can turn in every direction that the other can. */
INLINE bool arrival_beats(const Arrival *a, const Arrival *b) {
  double lead = b->distance - (a->distance + fabs(a->along - b->along));
  double size = b->distance + a->along + b->along;
  if (lead > length_error_bound(size)) return true;
  if (lead < -TIE_SHARE * size || a->side != b->side) return false;
  if (a->corner == b->corner)
    return orientation(a->from->at, a->corner->at, b->from->at) != (a->side == ON_LEFT ? 1 : -1);
  return (a->along < b->along) == (a->side == ON_RIGHT) && !(b->corner->flags & HAS_PORTALS);
}

/* Adds an arrival and returns its index, or NONE if it is needless. */
ALWAYS_INLINE uint32_t add_arrival(Arrivals *a, Arrival found) {
  if (!LIKELY(a->list.count < a->list.capacity)) arrivals_reserve(a, 7 * a->list.count);
  uint32_t *first = arrival_bucket(a, found.head);
  for (uint32_t index = *first; index != START_ARRIVAL; index = arrival_at(a, index)->next) {
    Arrival *known = arrival_at(a, index);
    if (known->head != found.head || known->is_beaten) continue;
    if (arrival_beats(known, &found)) return NONE;
    known->is_beaten = arrival_beats(&found, known);
  }
  found.next = *first;
  *arrival_at(a, (uint32_t)a->list.count) = found;
  return *first = (uint32_t)a->list.count++;
}

/* A vertex of a path: a root on the arc of an arrival. */
typedef struct {
  const CellVertex *root;
  uint32_t arrival;
} PathVertex;

/* The vertex before one that is not the start. */
INLINE PathVertex path_vertex_before(const Arrival *arrivals, PathVertex v) {
  const Arrival *a = &arrivals[v.arrival];
  if (v.root == a->corner) return (PathVertex){a->from, a->parent};
  return (PathVertex){along_wall(v.root, !a->side), v.arrival};
}

#endif
