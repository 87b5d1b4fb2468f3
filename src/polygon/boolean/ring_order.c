#include "ring_order.h"

#include "../../arrangement/event_point.h"
#include "../../base/sort.h"
#include "../../primitive/ring.h"

typedef struct {
  Vec first_edge[2]; /* from its least vertex */
  uint32_t ring, least;
} RingKey;

static int ring_key_order(const void *a, const void *b) {
  const Vec *first = ((const RingKey *)a)->first_edge, *second = ((const RingKey *)b)->first_edge;
  int order = vec_compare(first[0], second[0]);
  return order ? order : edges_turn(second, first);
}

INTERNAL OWN_FRAME void rings_copy_in_order(Rings *out, RingsView rings) {
  List keys;
  list_open(&keys, out->vertices.scratch, sizeof(RingKey));
  for (uint32_t r = 0; r < rings.count; r++) {
    const Vec *ring = view_ring(rings, r);
    uint32_t size = view_size(rings, r), least = ring_least_vertex(ring, size);
    LIST_PUSH(&keys, RingKey, (RingKey){{ring[least], ring[(least + 1) % size]}, r, least});
  }
  list_sort(&keys, ring_key_order);
  list_reserve(&out->vertices, view_vertices(rings));
  for (const RingKey *key = keys.items, *end = key + keys.count; key < end; key++) {
    uint32_t size = view_size(rings, key->ring);
    rings_add_around(out, view_ring(rings, key->ring), size, key->least, size);
    rings_end_ring(out);
  }
  list_close(&keys);
  out->validity = rings.validity;
}

INTERNAL OWN_FRAME void rings_put_in_order(Rings *rings) {
  RingsView view = rings_view(rings);
  if (view.count == 1) {
    /* The vertices before the least one go to the end, and then all move down. */
    uint32_t size = view.ends[0], least = ring_least_vertex(view.vertices, size);
    Vec *ring = (Vec *)list_reserve(&rings->vertices, least) - size;
    memcpy(ring + size, ring, least * sizeof *ring);
    memmove(ring, ring + least, size * sizeof *ring);
  } else if (view.count > 1) {
    Rings ordered;
    rings_open(&ordered, rings->vertices.scratch);
    rings_copy_in_order(&ordered, view);
    memcpy(rings->vertices.items, ordered.vertices.items, view_vertices(view) * sizeof(Vec));
    memcpy(rings->ends.items, ordered.ends.items, view.count * sizeof *view.ends);
    rings_close(&ordered);
  }
}
