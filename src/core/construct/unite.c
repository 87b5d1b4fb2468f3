/* The union of many solids, declared in overlay.h.
 *
 * Each solid is first turned so that it winds once round what it covers; the union is then where
 * the winding is positive. Edges that neighbours share, as in tiles and maps, cancel before the
 * sweep. */
#include "../shape/ring.h"
#include "overlay.h"
#include "rounding.h"
#include "../shape/solid_view.h"

typedef struct {
  Rings turned;  /* rings of input vertices, whose edges may yet cancel */
  Chains chains; /* the rest */
} Uniting;

static void unite_add_ring(Uniting *u, const Vec *ring, uint32_t size, bool backward) {
  Vec *to = list_reserve(&u->turned.vertices, size);
  for (uint32_t i = 0; i < size; i++) to[i] = ring[backward ? size - 1 - i : i];
  u->turned.vertices.count += size;
  rings_end_ring(&u->turned);
}

/* A ring through a crossing is added edge by edge, so that nothing is rounded yet. */
static void unite_add_traced(Uniting *u, const Boundary *b, BoundaryRing ring) {
  bool crosses = false;
  for (uint32_t i = 0; i < ring.size && b->crossings.count; i++)
    crosses |= boundary_corner(b, ring.corners[i])->crossing != NONE;
  if (!crosses) rings_add_traced(&u->turned, b, ring);
  for (uint32_t i = 0; crosses && i < ring.size; i++) {
    BoundaryEdge e = boundary_edge(b, ring, i);
    chains_add_part(&u->chains, e.segment, &e.from, &e.to);
  }
}

OUT_OF_LINE bool unite_add_swept(Uniting *u, RingsView rings) {
  Chains own;
  chains_open(&own, u->chains.points.scratch, WHOLE_PLANE);
  chains_add_rings(&own, rings, 0);
  Boundary b;
  boundary_open(&b, &own);
  bool fits = arrange(&b, ODD_REGION, ANY_CROSSINGS) == ARRANGED;
  for (size_t r = 0; fits && r < b.ends.count; r++) unite_add_traced(u, &b, boundary_ring(&b, r));
  boundary_close(&b);
  chains_close(&own);
  return fits;
}

static bool unite_add(Uniting *u, RingsView rings) {
  int turn = rings.validity != MAYBE_INVALID ? 1
             : rings.count == 1              ? ring_star_turn(rings.vertices, rings.ends[0])
                                             : 0;
  if (!turn) return unite_add_swept(u, rings);
  for (uint32_t r = 0; r < rings.count; r++)
    unite_add_ring(u, view_ring(rings, r), view_size(rings, r), turn < 0);
  return true;
}

/* Edge i runs from vertex i to vertex next[i]. Its twin, if it has one, runs the other way. */
typedef struct {
  uint32_t next, twin;
} HalfEdge;

INLINE uint64_t vertex_hash(Vec v) {
  uint64_t x = bits_of(v.x), y = bits_of(v.y);
  uint64_t mixed = (x ^ x >> 32) * UINT64_C(0x9e3779b97f4a7c15) + (y ^ y >> 32);
  return (mixed ^ mixed >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
}

/* The table keeps only the latest edge of each hash, so no input can make this slow. A pair that is
 * missed cancels in the sweep instead. */
static void find_twins(HalfEdge *edges, RingsView rings, Scratch *scratch) {
  unsigned bits = 4;
  while (bits < 22 && UINT32_C(1) << bits < view_vertices(rings)) bits++;
  List memory;
  uint32_t *table = list_open_array(&memory, scratch, sizeof *table, (size_t)1 << bits);
  memset(table, 0xff, sizeof *table << bits);
  const Vec *v = rings.vertices;
  for (uint32_t r = 0; r < rings.count; r++) {
    uint32_t start = view_start(rings, r), end = rings.ends[r];
    uint64_t from_hash = vertex_hash(v[end - 1]);
    for (uint32_t from = end - 1, to = start; to < end; from = to++) {
      uint64_t to_hash = vertex_hash(v[to]);
      uint32_t *slot = &table[(from_hash + to_hash) >> (64 - bits)], other = *slot;
      bool is_twin =
          other != NONE && vec_equal(v[other], v[to]) && vec_equal(v[edges[other].next], v[from]);
      edges[from] = (HalfEdge){to, is_twin ? other : NONE};
      if (is_twin) edges[other].twin = from;
      *slot = is_twin ? NONE : from;
      from_hash = to_hash;
    }
  }
  list_close(&memory);
}

/* Adds the edges without twins, as rings: where one leads to a twin, it turns round that vertex. */
static void chains_add_uncancelled(Chains *chains, RingsView rings) {
  Scratch *scratch = chains->points.scratch;
  uint32_t count = view_vertices(rings);
  List memory, ring;
  HalfEdge *edges = list_open_array(&memory, scratch, sizeof *edges, count);
  find_twins(edges, rings, scratch);
  list_open(&ring, scratch, sizeof(Vec));
  for (uint32_t first = 0; first < count; first++) {
    if ((edges[first].twin != NONE) | (edges[first].next == NONE)) continue;
    ring.count = 0;
    for (uint32_t at = first, next; (next = edges[at].next) != NONE; at = next) {
      LIST_PUSH(&ring, Vec, rings.vertices[at]);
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

static bool unite_gather(Uniting *u, const Shape *const *solids, size_t count) {
  size_t expected = 0;
  for (size_t i = 0; i < count && expected <= MOST_UNITED; i++) expected += shape_pieces(solids[i]);
  if (expected > MOST_UNITED) return false;
  list_reserve(&u->turned.vertices, expected);
  Rings spare;
  rings_open(&spare, u->chains.points.scratch);
  bool fits = true;
  for (size_t i = 0; i < count && fits; i++)
    fits = unite_add(u, solid_view(solids[i], &spare)) &&
           u->turned.vertices.count + u->chains.points.count <= MOST_UNITED;
  rings_close(&spare);
  return fits;
}

INTERNAL bool solids_unite(Rings *out, const Shape *const *solids, size_t count) {
  Uniting u;
  rings_open(&u.turned, out->vertices.scratch);
  chains_open(&u.chains, out->vertices.scratch, WHOLE_PLANE);
  bool fits = unite_gather(&u, solids, count);
  if (fits) chains_add_uncancelled(&u.chains, rings_view(&u.turned));
  rings_close(&u.turned);
  chains_finish(&u.chains);
  fits = fits && round_chains(out, &u.chains, POSITIVE_REGION);
  chains_close(&u.chains);
  return fits;
}
