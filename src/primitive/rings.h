/* Rings of vertices in scratch memory: a polygon or polyline that is still being made. */
#ifndef GEOM2D_PRIMITIVE_RINGS_H
#define GEOM2D_PRIMITIVE_RINGS_H

#include "../base/doubles.h"
#include "../base/scratch.h"

/* The most that a chord may stray from its arc, as a share of the radius. */
#define CHORD_ERROR 0.005

/* What is known of some rings. polygon/boolean/overlay.h says what *valid* means. "Touching" rings
 * may share a vertex, and those that are "apart" do not. */
typedef enum { MAYBE_INVALID, VALID_BUT_TOUCHING, VALID_AND_APART } Validity;

typedef struct {
  List vertices;     /* of Vec; a ring does not repeat its first vertex at its end */
  List ends;         /* of uint32_t: for each finished ring, the index after its last vertex */
  Validity validity; /* ending a ring resets it; so must whatever moves a vertex */
  bool is_convex;    /* if they are valid, they are known to be one convex ring */
} Rings;

INLINE void rings_open(Rings *r, Scratch *scratch) {
  list_open(&r->vertices, scratch, sizeof(Vec));
  list_open(&r->ends, scratch, sizeof(uint32_t));
  r->validity = MAYBE_INVALID;
  r->is_convex = false;
}

INLINE void rings_close(Rings *r) {
  list_close(&r->ends);
  list_close(&r->vertices);
}

INLINE void rings_add(Rings *r, Vec v) { doubles_store(list_add(&r->vertices), doubles(v.x, v.y)); }

INLINE void rings_add_all(Rings *r, const Vec *vertices, size_t count) {
  memcpy(list_reserve(&r->vertices, count), vertices, count * sizeof(Vec));
  r->vertices.count += count;
}

/* Copies `count` vertices of a ring, from one on and round past its end. */
INLINE void ring_copy_around(Vec *to, const Vec *ring, uint32_t size, uint32_t first,
                             uint32_t count) {
  uint32_t unwrapped = count < size - first ? count : size - first;
  memcpy(to, ring + first, unwrapped * sizeof *to);
  memcpy(to + unwrapped, ring, (count - unwrapped) * sizeof *to);
}

INLINE void rings_add_around(Rings *r, const Vec *ring, uint32_t size, uint32_t first,
                             uint32_t count) {
  ring_copy_around(list_reserve(&r->vertices, count), ring, size, first, count);
  r->vertices.count += count;
}

INLINE void rings_end_ring(Rings *r) {
  LIST_PUSH(&r->ends, uint32_t, (uint32_t)r->vertices.count);
  r->validity = MAYBE_INVALID;
  r->is_convex = false;
}

/* Makes empty rings into a box. */
INLINE void rings_add_box(Rings *r, Box box) {
  Doubles low = doubles(box.min.x, box.min.y), high = doubles(box.max.x, box.max.y);
  Vec *corners = list_reserve(&r->vertices, 4);
  doubles_store(corners, low);
  doubles_store(corners + 1, DOUBLES_PICK(high, low, 0, 3));
  doubles_store(corners + 2, high);
  doubles_store(corners + 3, DOUBLES_PICK(low, high, 0, 3));
  r->vertices.count += 4;
  rings_end_ring(r);
  if (box.min.x < box.max.x && box.min.y < box.max.y) r->validity = VALID_AND_APART;
}

INLINE void rings_clear(Rings *r) {
  r->vertices.count = r->ends.count = 0;
  r->validity = MAYBE_INVALID;
}

INLINE uint32_t rings_count(const Rings *r) { return (uint32_t)r->ends.count; }

/* The index of a ring's first vertex. One ring past the last, it is where the next will start. */
INLINE uint32_t rings_start(const Rings *r, uint32_t ring) {
  return ring ? ((const uint32_t *)r->ends.items)[ring - 1] : 0;
}

INLINE void vertices_reverse(Vec *vertices, size_t count) {
  for (size_t i = 0, j = count; i + 1 < j; i++, j--) {
    Vec first = vertices[i];
    vertices[i] = vertices[j - 1];
    vertices[j - 1] = first;
  }
}

/* rings_add_around, forward or backward. */
INLINE void rings_add_stretch(Rings *r, const Vec *ring, uint32_t size, uint32_t first,
                              uint32_t count, bool backward) {
  rings_add_around(r, ring, size, first, count);
  if (backward) vertices_reverse((Vec *)list_reserve(&r->vertices, 0) - count, count);
}

/* Makes each ring run the other way. */
INLINE void rings_reverse(Rings *r) {
  for (uint32_t ring = 0; ring < rings_count(r); ring++)
    vertices_reverse((Vec *)r->vertices.items + rings_start(r, ring),
                     rings_start(r, ring + 1) - rings_start(r, ring));
  r->validity = MAYBE_INVALID;
}

/* Rings that are only read, wherever they are stored. */
typedef struct {
  const Vec *vertices;
  const uint32_t *ends;
  uint32_t count;
  Validity validity;
  int convex_turn; /* 1 or -1 if they are known to be one convex ring that turns that way */
  bool is_simple;  /* it is known that no edge meets any but its neighbours */
} RingsView;

INLINE RingsView rings_view(const Rings *r) {
  return (RingsView){r->vertices.items, r->ends.items, rings_count(r), r->validity, 0, false};
}

INLINE uint32_t view_start(RingsView v, uint32_t ring) { return ring ? v.ends[ring - 1] : 0; }
INLINE const Vec *view_ring(RingsView v, uint32_t ring) { return v.vertices + view_start(v, ring); }
INLINE uint32_t view_size(RingsView v, uint32_t ring) { return v.ends[ring] - view_start(v, ring); }
INLINE uint32_t view_vertices(RingsView v) { return view_start(v, v.count); }

/* Adds a copy of each of a view's rings, from number `first` on. */
INLINE void rings_add_view(Rings *r, RingsView v, uint32_t first) {
  for (uint32_t ring = first; ring < v.count; ring++) {
    rings_add_all(r, view_ring(v, ring), view_size(v, ring));
    rings_end_ring(r);
  }
}

#endif
