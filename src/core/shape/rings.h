/* Rings of vertices in scratch memory: a polygon or polyline that is still being made. */
#ifndef GEOM2D_SHAPE_RINGS_H
#define GEOM2D_SHAPE_RINGS_H

#include "../base/scratch.h"
#include "../base/vec.h"

/* The most that a chord may stray from its arc, as a share of the radius. */
#define CHORD_ERROR 0.005

typedef struct {
  List vertices; /* of Vec; a ring does not repeat its first vertex at its end */
  List ends;     /* of uint32_t: for each finished ring, the index after its last vertex */
} Rings;

INLINE void rings_open(Rings *r, Scratch *scratch) {
  list_open(&r->vertices, scratch, sizeof(Vec));
  list_open(&r->ends, scratch, sizeof(uint32_t));
}

INLINE void rings_close(Rings *r) {
  list_close(&r->ends);
  list_close(&r->vertices);
}

INLINE void rings_add(Rings *r, Vec v) { LIST_PUSH(&r->vertices, Vec, v); }
INLINE void rings_end_ring(Rings *r) { LIST_PUSH(&r->ends, uint32_t, (uint32_t)r->vertices.count); }

INLINE uint32_t rings_count(const Rings *r) { return (uint32_t)r->ends.count; }

/* The index of a ring's first vertex. One ring past the last, it is where the next will start. */
INLINE uint32_t rings_start(const Rings *r, uint32_t ring) {
  return ring ? ((const uint32_t *)r->ends.items)[ring - 1] : 0;
}

#endif
