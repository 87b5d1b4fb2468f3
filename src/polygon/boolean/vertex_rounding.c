#include "vertex_rounding.h"

#include "overlay_pass.h"
#include "ring_order.h"
#include "ring_walk.h"

/* How many times crossings are rounded to nearest before snap rounding takes over. */
enum { ROUNDING_PASSES = 3 };

/* The state of all the passes. It lives in scratch memory, being too large for the C stack. */
typedef struct {
  PassState state;
  Chains snapped;
  RoundedRings passes[ROUNDING_PASSES];
} VertexRounding;

/* Sweeps an input again to snap round its boundary, and then sweeps those edges to
 * refill `pass`. */
static SweepOutcome snap_rounding_pass(VertexRounding *r, OverlayInput s, RoundedRings *pass) {
  chains_open(&r->snapped, r->state.scratch);
  rings_clear(&pass->rings);
  s.limits = ANY_CROSSINGS;
  r->state.snapped = &r->snapped;
  SweepOutcome outcome = sweep_all_edges(&r->state, &s, pass);
  r->state.snapped = NULL;
  OverlayInput snapped = {
      .chains = &r->snapped, .region = POSITIVE_REGION, .limits = most_crossings(0)};
  if (outcome == ARRANGED) outcome = sweep_all_edges(&r->state, &snapped, pass);
  ASSERT(outcome != TOO_MANY_CROSSINGS);
  chains_close(&r->snapped);
  return outcome;
}

/* The input for the pass after this one. Rounding a tight bundle of edges can make far more
 * crossings than it had vertices, so that pass may find only so many. */
static OverlayInput next_pass_input(const RoundedRings *pass) {
  enum { CROSSINGS_FOR_A_VERTEX = 2, SPARE_CROSSINGS = 64 };
  SweepLimits most = most_crossings(CROSSINGS_FOR_A_VERTEX * (int64_t)pass->rings.vertices.count +
                                    SPARE_CROSSINGS);
  return (OverlayInput){.operands = {rings_view(&pass->rings)},
                        .doubtful = pass->bent,
                        .region = POSITIVE_REGION,
                        .limits = most,
                        .has_contact = pass->rings.validity == VALID_BUT_TOUCHING};
}

/* Fills `out` from the first pass whose rings are valid everywhere. */
static SweepOutcome overlay_until_valid(Rings *out, VertexRounding *r, OverlayInput s) {
  OverlayInput last_exact = s;
  RoundedRings *pass = r->passes;
  for (; pass < r->passes + ROUNDING_PASSES; s = next_pass_input(pass++)) {
    SweepOutcome outcome = overlay_pass(&r->state, &s, pass);
    if (outcome == TOO_MANY_CROSSINGS && pass > r->passes) break;
    if (outcome != ARRANGED) return outcome;
    if (box_is_empty(pass->bent)) {
      rings_copy_in_order(out, rings_view(&pass->rings));
      return ARRANGED;
    }
    last_exact = s;
  }
  SweepOutcome outcome = snap_rounding_pass(r, last_exact, --pass);
  if (outcome == ARRANGED) rings_copy_in_order(out, rings_view(&pass->rings));
  return outcome;
}

static SweepOutcome overlay_rounded(Rings *out, OverlayInput s) {
  List memory;
  VertexRounding *r = list_open_array(&memory, out->vertices.scratch, sizeof *r, 1);
  r->state.scratch = memory.scratch;
  r->state.snapped = NULL;
  for (int i = 0; i < ROUNDING_PASSES; i++) rings_open(&r->passes[i].rings, memory.scratch);
  SweepOutcome outcome = overlay_until_valid(out, r, s);
  for (int i = 0; i < ROUNDING_PASSES; i++) rings_close(&r->passes[i].rings);
  list_close(&memory);
  return outcome;
}

/* A few edges in general position need no working memory but the stack's. */
OUT_OF_LINE bool overlay_few(Rings *out, const RingsView operands[2], Region region) {
  Batches b;
  List meetings;
  list_open(&meetings, out->vertices.scratch, sizeof(EdgeMeeting));
  bool is_walked = batches_open(&b, operands, EMPTY_BOX, meetings.scratch) &&
                   find_meetings(&meetings, &b, 0) &&
                   overlay_by_walking(out, &b, &meetings, region);
  batches_close(&b);
  list_close(&meetings);
  if (is_walked) rings_put_in_order(out);
  return is_walked;
}

INTERNAL SweepOutcome overlay_operands(Rings *out, const RingsView operands[2], Region region,
                                       SweepLimits limits) {
  if (are_few(operands) && overlay_few(out, operands, region)) return ARRANGED;
  OverlayInput input = {.operands = {operands[0], operands[1]},
                        .doubtful = EMPTY_BOX,
                        .region = region,
                        .limits = limits,
                        .has_contact = are_few(operands)};
  return overlay_rounded(out, input);
}

INTERNAL SweepOutcome overlay_chains(Rings *out, const Chains *chains, Region region,
                                     SweepLimits limits) {
  return overlay_rounded(out, (OverlayInput){.chains = chains, .region = region, .limits = limits});
}
