#include "vertex_rounding.h"

#include "ring_order.h"
#include "snap_rounding.h"

/* The x of a corner, or of a bypass's first or last vertex. */
static double corner_x(const Boundary *boundary, uint32_t corner, bool last) {
  const Bypass *b = boundary_bypass(boundary, corner);
  if (!b) return boundary_corner(boundary, corner)->at.x;
  return b->ring[(b->first + (last ? b->count - 1 : 0)) % b->size].x;
}

/* Returns the strip that spans every edge with an end that may move when it is rounded. If there is
 * no such edge, the strip is empty: its left is greater than its right. */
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

typedef enum {
  ROUNDED,
  ROUNDING_TOO_LARGE,
  ROUNDING_TOO_MANY_CROSSINGS, /* it met too many crossings */
  ROUNDING_NEEDS_WHOLE_PLANE   /* a strip was not enough */
} RoundingOutcome;

/* What one plane sweep is run on: chains that are ready, or else two operands. */
typedef struct {
  const Chains *chains;
  RingsView operands[2];
  Strip strip;
  Region region;
  SweepLimits limits;
} OverlayInput;

/* The result of one pass: rings with their crossings rounded to nearest. They are valid outside the
 * strip `bent`. */
typedef struct {
  Rings rings;
  Strip bent;
} RoundedRings;

/* How many times crossings are rounded to nearest before snap rounding takes over. */
enum { ROUNDING_PASSES = 3 };

/* The state of all the passes. It lives in scratch memory, being too large for the C stack. */
typedef struct {
  Scratch *scratch;
  Chains chains, snapped;
  Boundary boundary;
  RoundedRings passes[ROUNDING_PASSES];
} VertexRounding;

/* Fills `pass` with a traced boundary's rings. `outside` is the validity of what the strip left
 * out. Rings that touch out there are not traced again, which is right unless the sweep has joined
 * two of them into one. Then the whole plane has to be swept. */
static RoundingOutcome round_boundary_vertices(RoundedRings *pass, const Boundary *b,
                                               Validity outside) {
  bool far_touches = b->has_bypasses && outside != VALID_AND_APART;
  if (far_touches && b->joins_bypasses) return ROUNDING_NEEDS_WHOLE_PLANE;
  list_reserve(&pass->rings.vertices, b->order.count);
  for (size_t r = 0; r < b->ends.count; r++) rings_add_traced(&pass->rings, b, boundary_ring(b, r));
  pass->rings.validity = far_touches || b->junctions ? VALID_BUT_TOUCHING : VALID_AND_APART;
  pass->bent = bent_strip(b);
  return pass->rings.vertices.count > MAX_COUNT ? ROUNDING_TOO_LARGE : ROUNDED;
}

/* Runs one plane sweep over a strip. It fills `pass`, which must be empty; or, if that is NULL,
 * adds the snap rounded boundary to `r->snapped`. */
static RoundingOutcome overlay_pass(VertexRounding *r, const OverlayInput *s, Strip strip,
                                    RoundedRings *pass) {
  chains_open(&r->chains, r->scratch, strip);
  for (int i = 0; i < 2; i++) chains_add_rings(&r->chains, s->operands[i], i);
  boundary_open(&r->boundary, s->chains ? s->chains : &r->chains);
  SweepOutcome arranged = arrange(&r->boundary, s->region, s->limits);
  RoundingOutcome outcome = ROUNDED;
  if (arranged == TOO_MANY_CORNERS) outcome = ROUNDING_TOO_LARGE;
  else if (arranged == TOO_MANY_CROSSINGS) outcome = ROUNDING_TOO_MANY_CROSSINGS;
  else if (pass) outcome = round_boundary_vertices(pass, &r->boundary, s->operands[0].validity);
  else snap_round_boundary(&r->snapped, &r->boundary);
  boundary_close(&r->boundary);
  chains_close(&r->chains);
  return outcome;
}

/* Sweeps an input again to snap round its boundary, and then sweeps those edges to
 * refill `pass`. */
static RoundingOutcome snap_rounding_pass(VertexRounding *r, const OverlayInput *s,
                                          RoundedRings *pass) {
  chains_open(&r->snapped, r->scratch, WHOLE_PLANE);
  rings_clear(&pass->rings);
  RoundingOutcome outcome = overlay_pass(r, s, WHOLE_PLANE, NULL);
  OverlayInput snapped = {.chains = &r->snapped, .region = POSITIVE_REGION, .limits = most_crossings(0)};
  if (outcome == ROUNDED) outcome = overlay_pass(r, &snapped, WHOLE_PLANE, pass);
  ASSERT(outcome != ROUNDING_TOO_MANY_CROSSINGS);
  chains_close(&r->snapped);
  return outcome;
}

/* The input for the pass after this one. Rounding a tight bundle of edges can make far more
 * crossings than it had vertices, so that pass may find only so many. */
static OverlayInput next_pass_input(const RoundedRings *pass) {
  SweepLimits most = most_crossings(2 * (int64_t)pass->rings.vertices.count + 64);
  return (OverlayInput){NULL, {rings_view(&pass->rings)}, pass->bent, POSITIVE_REGION, most};
}

/* Fills `out` from the first pass whose rings are valid everywhere. */
static RoundingOutcome overlay_until_valid(Rings *out, VertexRounding *r, OverlayInput s) {
  OverlayInput last_exact = s;
  RoundedRings *pass = r->passes;
  for (; pass < r->passes + ROUNDING_PASSES; s = next_pass_input(pass++)) {
    RoundingOutcome outcome = overlay_pass(r, &s, s.strip, pass);
    if (outcome == ROUNDING_NEEDS_WHOLE_PLANE) outcome = overlay_pass(r, &s, WHOLE_PLANE, pass);
    if (outcome == ROUNDING_TOO_MANY_CROSSINGS && pass > r->passes) break;
    if (outcome != ROUNDED) return outcome;
    if (pass->bent.left > pass->bent.right) {
      rings_copy_in_order(out, rings_view(&pass->rings));
      return ROUNDED;
    }
    last_exact = s;
  }
  RoundingOutcome outcome = snap_rounding_pass(r, &last_exact, --pass);
  if (outcome == ROUNDED) rings_copy_in_order(out, rings_view(&pass->rings));
  return outcome;
}

static SweepOutcome overlay_rounded(Rings *out, OverlayInput s) {
  List memory;
  VertexRounding *r = list_open_array(&memory, out->vertices.scratch, sizeof *r, 1);
  r->scratch = memory.scratch;
  for (int i = 0; i < ROUNDING_PASSES; i++) rings_open(&r->passes[i].rings, r->scratch);
  RoundingOutcome outcome = overlay_until_valid(out, r, s);
  for (int i = 0; i < ROUNDING_PASSES; i++) rings_close(&r->passes[i].rings);
  list_close(&memory);
  return outcome == ROUNDED ? ARRANGED : outcome == ROUNDING_TOO_LARGE ? TOO_MANY_CORNERS : TOO_MANY_CROSSINGS;
}

INTERNAL bool overlay_operands(Rings *out, const RingsView operands[2], Region region,
                               Strip strip) {
  OverlayInput input = {NULL, {operands[0], operands[1]}, strip, region, ANY_CROSSINGS};
  return overlay_rounded(out, input) == ARRANGED;
}

INTERNAL SweepOutcome overlay_chains(Rings *out, const Chains *chains, Region region, SweepLimits limits) {
  return overlay_rounded(out, (OverlayInput){chains, {{0}}, WHOLE_PLANE, region, limits});
}
