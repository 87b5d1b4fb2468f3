/* One *pass* of an overlay: the exact boundary of a region, with its crossings rounded to nearest.
 * It takes the cheapest way that is sure: a walk (ring_walk.h), a plane sweep of the near edges
 * (near_edges.h), or one of all. */
#ifndef GEOM2D_POLYGON_BOOLEAN_OVERLAY_PASS_H
#define GEOM2D_POLYGON_BOOLEAN_OVERLAY_PASS_H

#include "../../arrangement/arrangement.h"

/* What one pass is run on: chains that are ready, or else two operands. What is known of the first
 * holds outside `doubtful`. */
typedef struct {
  const Chains *chains;
  RingsView operands[2];
  Box doubtful;
  Region region;
  SweepLimits limits;
  bool has_contact; /* they are not in general position, or a walk has declined them */
} OverlayInput;

/* The result of one pass: rings with their crossings rounded to nearest. They are valid outside
 * `bent`. */
typedef struct {
  Rings rings;
  Box bent;
} RoundedRings;

/* A pass's working state. It is too large for the C stack. */
typedef struct {
  Scratch *scratch;
  Chains chains;
  Boundary boundary;
  Batches batches;
  List meetings;
  Chains *snapped; /* if set, a plane sweep adds the snap rounded boundary to these, and no rings */
} PassState;

/* With fewer vertices, a plane sweep of some edges takes about as long as one of all. */
INLINE bool are_few(const RingsView operands[2]) {
  enum { FEW = 128 };
  return view_vertices(operands[0]) + view_vertices(operands[1]) < FEW;
}

/* These fill `pass`, which must be empty. The second sweeps every edge. */
INTERNAL SweepOutcome overlay_pass(PassState *state, const OverlayInput *input, RoundedRings *pass);
INTERNAL SweepOutcome sweep_all_edges(PassState *state, const OverlayInput *input,
                                      RoundedRings *pass);

#endif
