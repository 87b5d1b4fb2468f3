/* The area and first moments of a region of an arrangement. Vertical lines through the event points
 * cut the region into trapezoids, which a visitor of the plane sweep sums.
 *
 * Each width and height is a quotient of polynomials in the input, with a relative error of at most
 * 2^-42. So the sums are that accurate too, however thin the region is. */
#ifndef GEOM2D_ARRANGEMENT_TRAPEZOIDS_H
#define GEOM2D_ARRANGEMENT_TRAPEZOIDS_H

#include "arrangement.h"

/* w is twice the area, and (x / 3w, y / 3w) is the centroid. */
typedef struct {
  Scaled x, y, w;
} Moments;

INTERNAL Moments trapezoid_moments(const Chains *chains, Region region);

#endif
