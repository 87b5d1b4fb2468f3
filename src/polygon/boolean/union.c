/* The union of many solids, declared in overlay.h.
 *
 * Each solid is first oriented so that it winds +1 round what it covers. The union is then where
 * the sum of the windings is positive, which takes one plane sweep. An edge that two neighbours
 * share, as tiles and regions of a map do, runs once each way; such twins are found by hashing, and
 * cancel before the sweep. */
#include "../../shape/solid_view.h"
#include "overlay.h"
#include "vertex_rounding.h"

/* The state of one union. It lives in scratch memory, being too large for the C stack. */
typedef struct {
  Rings oriented; /* rings of input vertices, whose edges may yet cancel */
  Chains chains;  /* the rest */
  /* For one solid at a time. */
  Rings chords;
  Chains own;
  Boundary boundary;
} UnionBuilder;

static void union_add_ring(UnionBuilder *u, const Vec *ring, uint32_t size, bool backward) {
  Vec *to = list_reserve(&u->oriented.vertices, size);
  for (uint32_t i = 0; i < size; i++) to[i] = ring[backward ? size - 1 - i : i];
  u->oriented.vertices.count += size;
  rings_end_ring(&u->oriented);
}

/* A ring through a crossing is added edge by edge, so that nothing is rounded yet. */
static void union_add_traced(UnionBuilder *u, const Boundary *b, BoundaryRing ring) {
  bool crosses = false;
  for (uint32_t i = 0; i < ring.size && b->crossings.count; i++)
    crosses |= boundary_corner(b, ring.corners[i])->crossing != NONE;
  if (!crosses) rings_add_traced(&u->oriented, b, ring);
  for (uint32_t i = 0; crosses && i < ring.size; i++) {
    BoundaryEdge e = boundary_edge(b, ring, i);
    chains_add_part(&u->chains, e.segment, &e.from, &e.to);
  }
}

/* Orients a solid that may cross itself, by tracing its even-odd boundary. Returns false if that is
 * too large. */
static bool union_add_by_plane_sweep(UnionBuilder *u, RingsView rings) {
  chains_open(&u->own, u->chains.points.scratch, WHOLE_PLANE);
  chains_add_rings(&u->own, rings, 0);
  Boundary *b = &u->boundary;
  boundary_open(b, &u->own);
  bool fits = arrange(b, ODD_REGION, ANY_CROSSINGS) == ARRANGED;
  for (size_t r = 0; fits && r < b->ends.count; r++) union_add_traced(u, b, boundary_ring(b, r));
  boundary_close(b);
  chains_close(&u->own);
  return fits;
}

static bool union_add(UnionBuilder *u, RingsView rings) {
  int turn = view_turn(rings, u->chains.points.scratch);
  if (!turn) return union_add_by_plane_sweep(u, rings);
  for (uint32_t r = 0; r < rings.count; r++)
    union_add_ring(u, view_ring(rings, r), view_size(rings, r), turn < 0);
  return true;
}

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

/* Adds the edges that have no twin, linked into rings. Where the next edge of a ring has a twin,
 * the ring goes on along the edge that follows that twin, which starts at the same vertex. */
OUT_OF_LINE void chains_add_uncancelled(Chains *chains, RingsView rings) {
  Scratch *scratch = chains->points.scratch;
  uint32_t count = view_vertices(rings);
  List memory, ring;
  HalfEdge *edges = list_open_array(&memory, scratch, sizeof *edges, count);
  chains_reserve(chains, link_half_edges(edges, rings, scratch));
  list_open(&ring, scratch, sizeof(Vec));
  for (uint32_t first = 0; first < count; first++) {
    if ((edges[first].twin != NONE) | (edges[first].next == NONE)) continue;
    ring.count = 0;
    Vec before = {NAN, NAN};
    for (uint32_t at = first, next; (next = edges[at].next) != NONE; at = next) {
      Vec after = rings.vertices[next];
      *(Vec *)list_reserve(&ring, 1) = rings.vertices[at];
      ring.count += !runs_along_axis(before, rings.vertices[at], after);
      before = rings.vertices[at];
      edges[at].next = NONE;
      while (edges[next].twin != NONE) next = edges[edges[next].twin].next;
    }
    chains_add_ring(chains, ring.items, (uint32_t)ring.count, 0);
  }
  list_close(&ring);
  list_close(&memory);
}

/* Indices of the sweep's points, two for each edge at worst, must fit in 32 bits. */
#define MOST_UNITED (16 * (size_t)MAX_COUNT)

static bool union_gather(UnionBuilder *u, const Shape *solids, size_t count) {
  size_t expected = 0;
  for (size_t i = 0; i < count && expected <= MOST_UNITED; i++)
    expected += shape_pieces(&solids[i]);
  if (expected > MOST_UNITED) return false;
  list_reserve(&u->oriented.vertices, expected + expected / 16);
  list_reserve(&u->oriented.ends, count);
  rings_open(&u->chords, u->chains.points.scratch);
  bool fits = true;
  for (size_t i = 0; i < count && fits; i++)
    fits = union_add(u, solid_view(&solids[i], &u->chords)) &&
           u->oriented.vertices.count + u->chains.points.count <= MOST_UNITED;
  rings_close(&u->chords);
  return fits;
}

INTERNAL bool solids_unite(Rings *out, const Shape *solids, size_t count) {
  List memory;
  UnionBuilder *u = list_open_array(&memory, out->vertices.scratch, sizeof *u, 1);
  rings_open(&u->oriented, out->vertices.scratch);
  chains_open(&u->chains, out->vertices.scratch, WHOLE_PLANE);
  bool fits = union_gather(u, solids, count);
  if (fits) chains_add_uncancelled(&u->chains, rings_view(&u->oriented));
  rings_close(&u->oriented);
  chains_finish(&u->chains);
  fits = fits && overlay_chains(out, &u->chains, POSITIVE_REGION);
  chains_close(&u->chains);
  list_close(&memory);
  return fits;
}
