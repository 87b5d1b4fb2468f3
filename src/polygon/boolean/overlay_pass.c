#include "overlay_pass.h"

#include "../../arrangement/near_edges.h"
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

/* Fills `pass` with a traced boundary's rings. With `far_touches`, rings may touch in their
 * bypasses. They are not traced again there, which is right unless two have been joined into one.
 */
static SweepOutcome round_boundary_vertices(RoundedRings *pass, const Boundary *b,
                                            bool far_touches) {
  if (far_touches && b->joins_bypasses) return NEEDS_MORE_EDGES;
  list_reserve(&pass->rings.vertices, b->order.count);
  for (size_t r = 0; r < b->ends.count; r++) rings_add_traced(&pass->rings, b, boundary_ring(b, r));
  pass->rings.validity = far_touches || b->junctions ? VALID_BUT_TOUCHING : VALID_AND_APART;
  pass->bent = bent_bounds(b);
  return pass->rings.vertices.count > MAX_COUNT ? TOO_MANY_CORNERS : ARRANGED;
}

static SweepOutcome sweep_chains(PassState *state, const OverlayInput *input, const Chains *chains,
                                 RoundedRings *pass) {
  boundary_open(&state->boundary, chains);
  SweepOutcome outcome = arrange(&state->boundary, input->region, input->limits);
  bool far_touches = chains->all && input->operands[0].validity == VALID_BUT_TOUCHING;
  if (outcome == ARRANGED && !state->snapped)
    outcome = round_boundary_vertices(pass, &state->boundary, far_touches);
  else if (outcome == ARRANGED) snap_round_boundary(state->snapped, &state->boundary);
  boundary_close(&state->boundary);
  return outcome;
}

INTERNAL SweepOutcome sweep_all_edges(PassState *state, const OverlayInput *input,
                                      RoundedRings *pass) {
  chains_open(&state->chains, state->scratch);
  for (int i = 0; i < 2; i++) chains_add_rings(&state->chains, input->operands[i], i);
  SweepOutcome outcome =
      sweep_chains(state, input, input->chains ? input->chains : &state->chains, pass);
  chains_close(&state->chains);
  return outcome;
}

/* Walks the open batches if they are in general position, and otherwise sweeps their near edges. */
static SweepOutcome overlay_batches(PassState *state, const OverlayInput *input,
                                    RoundedRings *pass) {
  enum { POINTS_FOR_A_CONTACT = 8 }; /* with fewer, most edges are near */
  Batches *b = &state->batches;
  Validity validity = input->operands[0].validity;
  bool has_meetings = validity != VALID_BUT_TOUCHING &&
                      find_meetings(&state->meetings, b, b->points.count / POINTS_FOR_A_CONTACT);
  pass->bent = EMPTY_BOX;
  list_reserve(&pass->rings.vertices, b->points.count + state->meetings.count);
  if (has_meetings && overlay_by_walking(&pass->rings, b, &state->meetings, input->region))
    return ARRANGED;
  bool are_near =
      validity != MAYBE_INVALID
          ? chains_add_window(&state->chains, b, input->region)
          : has_meetings && chains_add_meetings(&state->chains, b, &state->meetings, input->region);
  return are_near ? sweep_chains(state, input, &state->chains, pass) : NEEDS_MORE_EDGES;
}

static SweepOutcome overlay_near_edges(PassState *state, const OverlayInput *input,
                                       RoundedRings *pass) {
  chains_open(&state->chains, state->scratch);
  list_open(&state->meetings, state->scratch, sizeof(EdgeMeeting));
  SweepOutcome outcome =
      batches_open(&state->batches, input->operands, input->doubtful, state->scratch)
          ? overlay_batches(state, input, pass)
          : NEEDS_MORE_EDGES;
  batches_close(&state->batches);
  list_close(&state->meetings);
  chains_close(&state->chains);
  return outcome;
}

/* Tries ever more edges. If rings that touch have been joined, it has to find where they touch. */
INTERNAL SweepOutcome overlay_pass(PassState *state, const OverlayInput *input,
                                   RoundedRings *pass) {
  SweepOutcome outcome = NEEDS_MORE_EDGES;
  if (!input->chains && !(input->has_contact && are_few(input->operands))) {
    outcome = overlay_near_edges(state, input, pass);
    if (outcome == NEEDS_MORE_EDGES && input->operands[0].validity == VALID_BUT_TOUCHING) {
      OverlayInput unknown = *input;
      unknown.operands[0].validity = MAYBE_INVALID;
      outcome = overlay_near_edges(state, &unknown, pass);
    }
  }
  return outcome == NEEDS_MORE_EDGES ? sweep_all_edges(state, input, pass) : outcome;
}
