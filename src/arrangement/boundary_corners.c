#include "boundary_corners.h"

INLINE void arm_attach(Boundary *b, const Arm *arm, uint32_t corner) {
  if (arm->strand) arm->strand->corner = corner;
  else boundary_link(b, arm->corner, corner, arm->inside);
}

INLINE bool arm_goes_out(const Arm *arm) { return arm->inside == (arm->strand != NULL); }

static BoundaryCorner *arms_add_corner(Boundary *b, const Site *site, const Arm *in,
                                       const Arm *out) {
  uint32_t index = boundary_add_corner(b, site->at);
  BoundaryCorner *corner = boundary_corner(b, index);
  if (site->p) {
    corner->crossing = (uint32_t)b->crossings.count;
    LIST_PUSH(&b->crossings, CornerCrossing,
              (CornerCrossing){site->p, site->q, in->edge, out->edge});
  }
  arm_attach(b, in, index);
  arm_attach(b, out, index);
  return corner;
}

/* Joins each arm that goes out to the next one leftward round the site, which comes in. With
 * the arriving arms reversed, the array is in that order. */
INTERNAL void arms_join(Boundary *b, const Site *site, Arm *arms, size_t arriving, size_t count,
                        const Strand *below) {
  ASSERT(count % 2 == 0);
  if (count == 2 && arriving == 1 &&
      (arms[0].edge == arms[1].edge || (!site->p && edges_turn(arms[0].edge, arms[1].edge) == 0))) {
    arms[1].strand->corner = arms[0].corner;
    return;
  }
  for (size_t i = 0; i < arriving / 2; i++) {
    Arm swapped = arms[i];
    arms[i] = arms[arriving - 1 - i];
    arms[arriving - 1 - i] = swapped;
  }
  uint32_t junction = count > 2 ? b->junctions++ : NONE;
  for (size_t out = !arm_goes_out(&arms[0]); out < count; out += 2) {
    size_t in = out + 1 < count ? out + 1 : 0;
    BoundaryCorner *corner = arms_add_corner(b, site, &arms[in], &arms[out]);
    corner->junction = junction;
    if (in == 0 && arriving == 0) corner->floor = below->corner;
  }
}
