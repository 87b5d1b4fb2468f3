#include "vertex_rounding.h"

#include "../../base/sort.h"
#include "../../primitive/ring.h"
#include "snap_rounding.h"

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
      EventPoint event = boundary_point(b, ring.corners[i]);
      if (event_is_unrounded(&event)) continue;
      double before = corner_x(b, ring.corners[(i ? i : ring.size) - 1], true);
      double after = corner_x(b, ring.corners[i + 1 < ring.size ? i + 1 : 0], false);
      strip.left = lesser(lesser(strip.left, event.at.x), lesser(before, after));
      strip.right = greater(greater(strip.right, event.at.x), greater(before, after));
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
OUT_OF_LINE void rings_copy_in_order(Rings *out, RingsView rings) {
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

typedef enum {
  ROUNDED,
  ROUNDING_TOO_LARGE,
  ROUNDING_TANGLED,    /* it met too many crossings */
  ROUNDING_NEEDS_PLANE /* a strip was not enough */
} Rounded;

/* What a sweep is run on: chains that are ready, or else two operands. */
typedef struct {
  const Chains *chains;
  RingsView operands[2];
  Strip strip;
  Region region;
  uint64_t most_crossings;
} Subject;

/* What a sweep leaves: rings that are valid outside a strip. */
typedef struct {
  Rings rings;
  Strip bent;
} Draft;

/* How many times crossings are rounded to nearest before they are snapped. */
enum { ROUNDS = 3 };

/* It is too large for the C stack. */
typedef struct {
  Scratch *scratch;
  Chains chains, snapped;
  Boundary boundary;
  Draft drafts[ROUNDS];
} Rounding;

/* Rings that touch outside the strip are not cut apart there anew. That is right unless the sweep
 * has joined two of them. */
static Rounded draft_boundary(Draft *draft, const Boundary *b, Validity outside) {
  bool far_touches = b->has_bypasses && outside != VALID_AND_APART;
  if (far_touches && b->joins_bypasses) return ROUNDING_NEEDS_PLANE;
  list_reserve(&draft->rings.vertices, b->order.count);
  for (size_t r = 0; r < b->ends.count; r++)
    rings_add_traced(&draft->rings, b, boundary_ring(b, r));
  draft->rings.validity = far_touches || b->junctions ? VALID_BUT_TOUCHING : VALID_AND_APART;
  draft->bent = bent_strip(b);
  return draft->rings.vertices.count > MAX_COUNT ? ROUNDING_TOO_LARGE : ROUNDED;
}

/* Fills an empty draft; or, without one, adds the snapped boundary to `snapped`. */
static Rounded rounding_sweep(Rounding *r, const Subject *s, Strip strip, Draft *draft) {
  chains_open(&r->chains, r->scratch, strip);
  for (int i = 0; i < 2; i++) chains_add_rings(&r->chains, s->operands[i], i);
  boundary_open(&r->boundary, s->chains ? s->chains : &r->chains);
  SweepOutcome arranged = arrange(&r->boundary, s->region, s->most_crossings);
  Rounded outcome = ROUNDED;
  if (arranged == TOO_MANY_CORNERS) outcome = ROUNDING_TOO_LARGE;
  else if (arranged == TOO_MANY_CROSSINGS) outcome = ROUNDING_TANGLED;
  else if (draft) outcome = draft_boundary(draft, &r->boundary, s->operands[0].validity);
  else snap_boundary(&r->snapped, &r->boundary);
  boundary_close(&r->boundary);
  chains_close(&r->chains);
  return outcome;
}

/* Sweeps a subject once more to snap its boundary, and drafts the result of that afresh. */
static Rounded rounding_snap(Rounding *r, const Subject *s, Draft *draft) {
  chains_open(&r->snapped, r->scratch, WHOLE_PLANE);
  rings_clear(&draft->rings);
  Rounded outcome = rounding_sweep(r, s, WHOLE_PLANE, NULL);
  Subject snapped = {.chains = &r->snapped, .region = POSITIVE_REGION, .most_crossings = 0};
  if (outcome == ROUNDED) outcome = rounding_sweep(r, &snapped, WHOLE_PLANE, draft);
  ASSERT(outcome != ROUNDING_TANGLED);
  chains_close(&r->snapped);
  return outcome;
}

/* Rounding a tight bundle of edges can make far more crossings than it had vertices. */
static Subject draft_subject(const Draft *draft) {
  uint64_t most = 2 * (uint64_t)draft->rings.vertices.count + 64;
  return (Subject){NULL, {rings_view(&draft->rings)}, draft->bent, POSITIVE_REGION, most};
}

/* Returns the draft that is valid, or NULL if that would be too large. */
static const Draft *rounding_run(Rounding *r, Subject s) {
  Subject swept = s;
  Draft *draft = r->drafts;
  for (; draft < r->drafts + ROUNDS; s = draft_subject(draft++)) {
    Rounded outcome = rounding_sweep(r, &s, s.strip, draft);
    if (outcome == ROUNDING_NEEDS_PLANE) outcome = rounding_sweep(r, &s, WHOLE_PLANE, draft);
    if (outcome == ROUNDING_TOO_LARGE) return NULL;
    if (outcome == ROUNDING_TANGLED) break;
    if (draft->bent.left > draft->bent.right) return draft;
    swept = s;
  }
  return rounding_snap(r, &swept, draft - 1) == ROUNDED ? draft - 1 : NULL;
}

static bool round_subject(Rings *out, Subject s) {
  List memory;
  Rounding *r = list_open_array(&memory, out->vertices.scratch, sizeof *r, 1);
  r->scratch = memory.scratch;
  for (int i = 0; i < ROUNDS; i++) rings_open(&r->drafts[i].rings, r->scratch);
  const Draft *valid = rounding_run(r, s);
  if (valid) rings_copy_in_order(out, rings_view(&valid->rings));
  for (int i = 0; i < ROUNDS; i++) rings_close(&r->drafts[i].rings);
  list_close(&memory);
  return valid != NULL;
}

INTERNAL bool round_operands(Rings *out, const RingsView operands[2], Region region, Strip strip) {
  return round_subject(out,
                       (Subject){NULL, {operands[0], operands[1]}, strip, region, ANY_CROSSINGS});
}

INTERNAL bool round_chains(Rings *out, const Chains *chains, Region region) {
  return round_subject(out, (Subject){chains, {{0}}, WHOLE_PLANE, region, ANY_CROSSINGS});
}
