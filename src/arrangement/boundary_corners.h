/* The corners of the boundary at one site. */
#ifndef GEOM2D_ARRANGEMENT_BOUNDARY_CORNERS_H
#define GEOM2D_ARRANGEMENT_BOUNDARY_CORNERS_H

#include "active_edge.h"
#include "boundary.h"

/* A piece of the boundary that ends or starts at a site. */
typedef struct {
  const Vec *edge;
  Strand *strand;  /* if it starts there */
  uint32_t corner; /* at its other end, if it ends there */
  bool inside;     /* above it */
} Arm;

INLINE Arm arriving_arm(const Strand *s) { return (Arm){s->edge, NULL, s->corner, s->inside}; }
INLINE Arm leaving_arm(Strand *s) { return (Arm){s->edge, s, NONE, s->inside}; }

/* Makes the corners for an even number of arms: those that arrive and then those that leave, each
 * from the bottom up. Where the boundary only goes straight on, it makes none. `below` is the
 * strand that passes below the site. */
INTERNAL void arms_join(Boundary *b, const Site *site, Arm *arms, size_t arriving, size_t count,
                        const Strand *below);

#endif
