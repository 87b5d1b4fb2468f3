#include "rounding.h"

#include "../base/sort.h"
#include "../shape/ring.h"
#include "snap.h"

typedef enum {
  ROUNDED,
  ROUNDING_TOO_LARGE,
  ROUNDING_TANGLED,    /* the round before must snap */
  ROUNDING_NEEDS_PLANE /* a strip was not enough */
} Rounded;

/* The first round is on the input, and the last may leave no crossing to round. */
enum { LAST_ROUND = 2 };

/* The x of a corner, or of a bypass's first or last vertex. */
static double corner_x(const Boundary *boundary, uint32_t corner, bool last) {
  const Bypass *b = boundary_bypass(boundary, corner);
  if (!b) return boundary_corner(boundary, corner)->at.x;
  return b->ring[(b->first + (last ? b->count - 1 : 0)) % b->size].x;
}

/* Spans every edge that rounding may bend. With none, its left is to the right of its right. */
static Strip bent_strip(const Boundary *b) {
  Strip strip = {HUGE_VAL, -HUGE_VAL};
  for (size_t r = 0; r < b->ends.count && b->crossings.count; r++) {
    BoundaryRing ring = boundary_ring(b, r);
    for (uint32_t i = 0; i < ring.size; i++) {
      Site site = boundary_site(b, ring.corners[i]);
      if (site_is_unrounded(&site)) continue;
      double before = corner_x(b, ring.corners[(i ? i : ring.size) - 1], true);
      double after = corner_x(b, ring.corners[i + 1 < ring.size ? i + 1 : 0], false);
      strip.left = lesser(lesser(strip.left, site.at.x), lesser(before, after));
      strip.right = greater(greater(strip.right, site.at.x), greater(before, after));
    }
  }
  return strip;
}

typedef struct {
  Vec first_edge[2]; /* from its least vertex */
  uint32_t ring, least;
} RingKey;

static int ring_key_order(const void *a, const void *b) {
  const Vec *first = ((const RingKey *)a)->first_edge, *second = ((const RingKey *)b)->first_edge;
  int order = vec_compare(first[0], second[0]);
  return order ? order : edges_turn(second, first);
}

/* Copies valid rings so that their order, and where each starts, depend on the region alone. */
static void rings_copy_in_order(Rings *out, RingsView rings) {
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

/* What one sweep leaves: rings that are valid outside a strip. */
typedef struct {
  Rings rings;
  Strip bent;
} Draft;

/* How a sweep's crossings are to be rounded. */
typedef struct {
  Region region;
  uint64_t most_crossings;
  bool far_touches; /* rings may touch outside the strip */
  Chains *snapped;  /* if it is not NULL, it gets the snapped boundary, and there is no draft */
} Pass;

/* Rings that touch outside the strip are not cut apart there anew. That is right unless the sweep
 * has joined two of them. */
static Rounded draft_boundary(Draft *draft, const Boundary *b, bool far_touches) {
  far_touches &= b->has_bypasses;
  if (far_touches && b->joins_bypasses) return ROUNDING_NEEDS_PLANE;
  list_reserve(&draft->rings.vertices, b->order.count);
  for (size_t r = 0; r < b->ends.count; r++)
    rings_add_traced(&draft->rings, b, boundary_ring(b, r));
  draft->rings.validity = far_touches || b->junctions ? VALID_BUT_TOUCHING : VALID_AND_APART;
  draft->bent = bent_strip(b);
  return draft->rings.vertices.count > MAX_COUNT ? ROUNDING_TOO_LARGE : ROUNDED;
}

static Rounded pass_chains(Draft *draft, const Chains *chains, Pass pass) {
  Boundary boundary;
  boundary_open(&boundary, chains);
  Arranged arranged = arrange(&boundary, pass.region, pass.most_crossings);
  Rounded outcome = arranged == TOO_MANY_CORNERS ? ROUNDING_TOO_LARGE : ROUNDING_TANGLED;
  if (arranged == ARRANGED && pass.snapped) snap_boundary(pass.snapped, &boundary);
  if (arranged == ARRANGED)
    outcome = pass.snapped ? ROUNDED : draft_boundary(draft, &boundary, pass.far_touches);
  boundary_close(&boundary);
  return outcome;
}

/* What a sweep is run on: chains that are ready, or else two operands. */
typedef struct {
  const Chains *chains;
  RingsView operands[2];
  Strip strip;
  Region region;
} Subject;

static Rounded pass_subject(Draft *draft, const Subject *s, uint64_t most_crossings,
                            Chains *snapped) {
  Pass pass = {s->region, most_crossings, s->operands[0].validity != VALID_AND_APART, snapped};
  if (s->chains) return pass_chains(draft, s->chains, pass);
  Rounded outcome = ROUNDING_NEEDS_PLANE;
  for (Strip strip = snapped ? WHOLE_PLANE : s->strip; outcome == ROUNDING_NEEDS_PLANE;
       strip = WHOLE_PLANE) {
    Chains chains;
    chains_open(&chains, draft->rings.vertices.scratch, strip);
    for (int i = 0; i < 2; i++) chains_add_rings(&chains, s->operands[i], i);
    outcome = pass_chains(draft, &chains, pass);
    chains_close(&chains);
  }
  return outcome;
}

/* Sweeps a subject once more to snap its boundary, and drafts the result of that. */
OUT_OF_LINE Rounded draft_snapped(Draft *draft, const Subject *s) {
  Chains snapped;
  chains_open(&snapped, draft->rings.vertices.scratch, WHOLE_PLANE);
  rings_clear(&draft->rings);
  Rounded outcome = pass_subject(draft, s, ANY_CROSSINGS, &snapped);
  if (outcome == ROUNDED)
    outcome = pass_chains(draft, &snapped, (Pass){POSITIVE_REGION, 0, false, NULL});
  ASSERT(outcome != ROUNDING_TANGLED);
  chains_close(&snapped);
  return outcome;
}

static Rounded round_subject(Rings *out, const Subject *s, int round) {
  Draft draft;
  rings_open(&draft.rings, out->vertices.scratch);
  /* Rounding a tight bundle of edges can make far more crossings than it had vertices. */
  uint64_t most = round == 0 ? ANY_CROSSINGS : 2 * (uint64_t)view_vertices(s->operands[0]) + 64;
  Rounded outcome = pass_subject(&draft, s, most, NULL);
  bool is_final = outcome == ROUNDED && draft.bent.left > draft.bent.right;
  if (outcome == ROUNDED && !is_final) {
    Subject next = {NULL, {rings_view(&draft.rings)}, draft.bent, POSITIVE_REGION};
    outcome = round < LAST_ROUND ? round_subject(out, &next, round + 1) : ROUNDING_TANGLED;
    if (outcome == ROUNDING_TANGLED && round < LAST_ROUND) {
      outcome = draft_snapped(&draft, s);
      is_final = outcome == ROUNDED;
    }
  }
  if (is_final) rings_copy_in_order(out, rings_view(&draft.rings));
  rings_close(&draft.rings);
  return outcome;
}

INTERNAL bool round_operands(Rings *out, const RingsView operands[2], Region region, Strip strip) {
  return round_subject(out, &(Subject){NULL, {operands[0], operands[1]}, strip, region}, 0) ==
         ROUNDED;
}

INTERNAL bool round_chains(Rings *out, const Chains *chains, Region region) {
  return round_subject(out, &(Subject){.chains = chains, .region = region}, 0) == ROUNDED;
}
