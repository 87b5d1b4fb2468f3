#include "twin_edges.h"

/* Edge i runs from vertex i to vertex next[i]. Its twin, if it has one, runs the other way. */
typedef struct {
  uint32_t next, twin;
} HalfEdge;

/* A hash of an edge that is the same for its twin. */
INLINE uint64_t edge_hash(Vec a, Vec b) {
  uint64_t x = bits_of(a.x) + bits_of(b.x), y = bits_of(a.y) + bits_of(b.y);
  return (x ^ x >> 32) * UINT64_C(0x9e3779b97f4a7c15) +
         (y ^ y >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
}

/* 0 if two points have the same bits. */
INLINE uint64_t bits_apart(Vec a, Vec b) {
  return (bits_of(a.x) ^ bits_of(b.x)) | (bits_of(a.y) ^ bits_of(b.y));
}

/* Pairs edges that have no twin yet, and returns how many pairs it made. Its table keeps only the
 * latest edge of each hash, so no input can make it slow; a pair that it misses cancels in the
 * sweep. It does not branch on what it finds, which no processor could predict. */
static uint32_t find_twins(HalfEdge *edges, const Vec *v, uint32_t count, size_t slots,
                           Scratch *scratch) {
  unsigned bits = 4;
  while (bits < 24 && (size_t)1 << bits < slots) bits++;
  List memory;
  uint32_t *table = list_open_array(&memory, scratch, sizeof *table, (size_t)1 << bits), pairs = 0;
  memset(table, 0, sizeof *table << bits);
  for (uint32_t i = 0; i < count; i++) {
    if (edges[i].twin != NONE) continue;
    Vec from = v[i], to = v[edges[i].next];
    uint32_t *slot = &table[edge_hash(from, to) >> (64 - bits)], j = *slot;
    HalfEdge other = edges[j];
    uint32_t unless_twins =
        0 - (uint32_t)((bits_apart(v[j], to) | bits_apart(v[other.next], from) | ~other.twin) != 0);
    edges[j].twin = other.twin & (i | unless_twins);
    edges[i].twin = j | unless_twins;
    *slot = i & unless_twins;
    pairs += unless_twins + 1;
  }
  list_close(&memory);
  return pairs;
}

/* Twins are mostly near each other in the list, so a small table finds most. If there are any, a
 * table with plenty of room for the other edges is worth a second pass. Returns how many edges
 * are left. */
static uint32_t link_half_edges(HalfEdge *edges, RingsView rings, Scratch *scratch) {
  uint32_t count = view_vertices(rings);
  for (uint32_t i = 0; i < count; i++) edges[i] = (HalfEdge){i + 1, NONE};
  for (uint32_t r = 0; r < rings.count; r++) edges[rings.ends[r] - 1].next = view_start(rings, r);
  uint32_t pairs = find_twins(edges, rings.vertices, count, count / 4, scratch);
  uint32_t left = count - 2 * pairs;
  return pairs ? left - 2 * find_twins(edges, rings.vertices, count, 2 * (size_t)left, scratch)
               : left;
}

/* Whether three points are on one horizontal or vertical line. Most vertices on the border of some
 * tiles are the middle of such a three, and the sweep need not see them. */
INLINE bool runs_along_axis(Vec a, Vec b, Vec c) {
  return ((a.x == b.x) & (b.x == c.x)) | ((a.y == b.y) & (b.y == c.y));
}

/* Where the next edge of a ring has a twin, the ring goes on along the edge that follows that twin,
 * which starts at the same vertex. */
INTERNAL OWN_FRAME void rings_add_uncancelled(Rings *out, RingsView rings) {
  Scratch *scratch = out->vertices.scratch;
  uint32_t count = view_vertices(rings);
  List memory;
  HalfEdge *edges = list_open_array(&memory, scratch, sizeof *edges, count);
  Vec *ring = list_reserve(&out->vertices, link_half_edges(edges, rings, scratch));
  for (uint32_t first = 0; first < count; first++) {
    if ((edges[first].twin != NONE) | (edges[first].next == NONE)) continue;
    size_t size = 0;
    Vec before = {NAN, NAN};
    for (uint32_t at = first, next; (next = edges[at].next) != NONE; at = next) {
      ring[size] = rings.vertices[at];
      size += !runs_along_axis(before, rings.vertices[at], rings.vertices[next]);
      before = rings.vertices[at];
      edges[at].next = NONE;
      while (edges[next].twin != NONE) next = edges[edges[next].twin].next;
    }
    ring += size;
    out->vertices.count += size;
    rings_end_ring(out);
  }
  list_close(&memory);
}
