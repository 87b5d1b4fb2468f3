#include "vertex_rounding.h"

#include "../../arrangement/near_edges.h"
#include "ring_order.h"
#include "ring_walk.h"
#include "snap_rounding.h"

/* A corner, or the first or last vertex that the boundary takes from a bypass. */
static Box corner_place(const Boundary *boundary, uint32_t corner, bool last) {
  const Bypass *b = boundary_bypass(boundary, corner);
  if (!b) return box_at(boundary_corner(boundary, corner)->at);
  return box_at(b->ring[(b->first + (last == (b->way > 0) ? b->count - 1 : 0)) % b->size]);
}

/* The bounds of every edge with an end that may move when it is rounded. They may be empty. */
static Box bent_bounds(const Boundary *b) {
  Box bent = EMPTY_BOX;
  for (size_t r = 0; r < b->ends.count && b->crossings.count; r++) {
    BoundaryRing ring = boundary_ring(b, r);
    for (uint32_t i = 0; i < ring.size; i++) {
      EventPoint event = boundary_point(b, ring.corners[i]);
      if (event_is_unrounded(&event)) continue;
      Box before = corner_place(b, ring.corners[(i ? i : ring.size) - 1], true);
      Box after = corner_place(b, ring.corners[i + 1 < ring.size ? i + 1 : 0], false);
      bent = box_union(box_union(bent, box_at(event.at)), box_union(before, after));
    }
  }
  return bent;
}

/* What one pass is run on: chains that are ready, or else two operands. What is known of the first
 * holds outside `doubtful`. */
typedef struct {
  const Chains *chains;
  RingsView operands[2];
  Box doubtful;
  Region region;
  SweepLimits limits;
} OverlayInput;

/* The result of one pass: rings with their crossings rounded to nearest. They are valid outside
 * `bent`. */
typedef struct {
  Rings rings;
  Box bent;
} RoundedRings;

/* How many times crossings are rounded to nearest before snap rounding takes over. */
enum { ROUNDING_PASSES = 3 };

/* The state of all the passes. It lives in scratch memory, being too large for the C stack. */
typedef struct {
  Scratch *scratch;
  Chains chains, snapped;
  Boundary boundary;
  Batches batches;
  List meetings;
  RoundedRings passes[ROUNDING_PASSES];
} VertexRounding;

/* Fills `pass` with a traced boundary's rings. With `far_touches`, rings may touch in their
 * bypasses. They are not traced again there, which is right unless two have been joined into one.
 */
static SweepOutcome round_boundary_vertices(RoundedRings *pass, const Boundary *b,
                                            bool far_touches) {
  if (far_touches && b->joins_bypasses) return NEEDS_MORE_EDGES;
  list_reserve(&pass->rings.vertices,
               b->order.count + (b->chains->all ? b->chains->all->points.count : 0));
  for (size_t r = 0; r < b->ends.count; r++) rings_add_traced(&pass->rings, b, boundary_ring(b, r));
  pass->rings.validity = far_touches || b->junctions ? VALID_BUT_TOUCHING : VALID_AND_APART;
  pass->bent = bent_bounds(b);
  return pass->rings.vertices.count > MAX_COUNT ? TOO_MANY_CORNERS : ARRANGED;
}

/* Runs one plane sweep. It fills `pass`, which must be empty; or, if that is NULL, adds the snap
 * rounded boundary to `r->snapped`. */
static SweepOutcome sweep_chains(VertexRounding *r, const OverlayInput *s, const Chains *chains,
                                 RoundedRings *pass) {
  boundary_open(&r->boundary, chains);
  SweepOutcome outcome = arrange(&r->boundary, s->region, s->limits);
  bool far_touches = chains->all && s->operands[0].validity == VALID_BUT_TOUCHING;
  if (outcome == ARRANGED && pass)
    outcome = round_boundary_vertices(pass, &r->boundary, far_touches);
  else if (outcome == ARRANGED) snap_round_boundary(&r->snapped, &r->boundary);
  boundary_close(&r->boundary);
  return outcome;
}

static SweepOutcome sweep_all_edges(VertexRounding *r, const OverlayInput *s, RoundedRings *pass) {
  chains_open(&r->chains, r->scratch);
  for (int i = 0; i < 2; i++) chains_add_rings(&r->chains, s->operands[i], i);
  SweepOutcome outcome = sweep_chains(r, s, s->chains ? s->chains : &r->chains, pass);
  chains_close(&r->chains);
  return outcome;
}

/* Walks the open batches if they are in general position, and otherwise sweeps their near edges. */
static SweepOutcome overlay_batches(VertexRounding *r, const OverlayInput *s, RoundedRings *pass) {
  enum { POINTS_FOR_A_CONTACT = 8 }; /* with fewer, most edges are near */
  Batches *b = &r->batches;
  bool are_near;
  if (s->operands[0].validity == VALID_BUT_TOUCHING) {
    are_near = chains_add_window(&r->chains, b, s->region);
  } else {
    if (!find_meetings(&r->meetings, b, b->points.count / POINTS_FOR_A_CONTACT))
      return NEEDS_MORE_EDGES;
    pass->bent = EMPTY_BOX;
    list_reserve(&pass->rings.vertices, b->points.count + r->meetings.count);
    if (overlay_by_walking(&pass->rings, b, &r->meetings, s->region)) return ARRANGED;
    are_near = chains_add_meetings(&r->chains, b, &r->meetings, s->region);
  }
  return are_near ? sweep_chains(r, s, &r->chains, pass) : NEEDS_MORE_EDGES;
}

static SweepOutcome overlay_near_edges(VertexRounding *r, const OverlayInput *s,
                                       RoundedRings *pass) {
  chains_open(&r->chains, r->scratch);
  list_open(&r->meetings, r->scratch, sizeof(EdgeMeeting));
  SweepOutcome outcome = batches_open(&r->batches, s->operands, s->doubtful, r->scratch)
                             ? overlay_batches(r, s, pass)
                             : NEEDS_MORE_EDGES;
  batches_close(&r->batches);
  list_close(&r->meetings);
  chains_close(&r->chains);
  return outcome;
}

/* With fewer vertices, a plane sweep of some edges takes about as long as one of all. */
INLINE bool are_few(const RingsView operands[2]) {
  enum { FEW = 128 };
  return view_vertices(operands[0]) + view_vertices(operands[1]) < FEW;
}

/* Tries ever more edges. If rings that touch have been joined, it has to find where they touch.
 * overlay_few has been tried on the first pass. */
static SweepOutcome overlay_pass(VertexRounding *r, const OverlayInput *s, RoundedRings *pass) {
  SweepOutcome outcome = NEEDS_MORE_EDGES;
  bool is_apart = s->operands[0].validity == VALID_AND_APART;
  if (!are_few(s->operands) || (pass > r->passes && is_apart)) {
    outcome = overlay_near_edges(r, s, pass);
    if (outcome == NEEDS_MORE_EDGES && s->operands[0].validity == VALID_BUT_TOUCHING) {
      OverlayInput unknown = *s;
      unknown.operands[0].validity = MAYBE_INVALID;
      outcome = overlay_near_edges(r, &unknown, pass);
    }
  }
  return outcome == NEEDS_MORE_EDGES ? sweep_all_edges(r, s, pass) : outcome;
}

/* Sweeps an input again to snap round its boundary, and then sweeps those edges to
 * refill `pass`. */
static SweepOutcome snap_rounding_pass(VertexRounding *r, OverlayInput s, RoundedRings *pass) {
  chains_open(&r->snapped, r->scratch);
  rings_clear(&pass->rings);
  s.limits = ANY_CROSSINGS;
  SweepOutcome outcome = sweep_all_edges(r, &s, NULL);
  OverlayInput snapped = {.region = POSITIVE_REGION, .limits = most_crossings(0)};
  if (outcome == ARRANGED) outcome = sweep_chains(r, &snapped, &r->snapped, pass);
  ASSERT(outcome != TOO_MANY_CROSSINGS);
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
static SweepOutcome overlay_until_valid(Rings *out, VertexRounding *r, OverlayInput s) {
  OverlayInput last_exact = s;
  RoundedRings *pass = r->passes;
  for (; pass < r->passes + ROUNDING_PASSES; s = next_pass_input(pass++)) {
    SweepOutcome outcome = overlay_pass(r, &s, pass);
    if (outcome == TOO_MANY_CROSSINGS && pass > r->passes) break;
    if (outcome != ARRANGED) return outcome;
    if (pass->bent.min.x > pass->bent.max.x) {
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
  r->scratch = memory.scratch;
  for (int i = 0; i < ROUNDING_PASSES; i++) rings_open(&r->passes[i].rings, r->scratch);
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
  return overlay_rounded(
      out, (OverlayInput){NULL, {operands[0], operands[1]}, EMPTY_BOX, region, limits});
}

INTERNAL SweepOutcome overlay_chains(Rings *out, const Chains *chains, Region region,
                                     SweepLimits limits) {
  return overlay_rounded(out, (OverlayInput){chains, {{0}}, EMPTY_BOX, region, limits});
}
