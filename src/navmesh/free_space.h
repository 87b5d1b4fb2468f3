/* Where the centre of a disc may be, in an area with obstacles.
 *
 * The area is shrunk by the radius, and the obstacles are grown by it and taken out. */
#ifndef GEOM2D_NAVMESH_FREE_SPACE_H
#define GEOM2D_NAVMESH_FREE_SPACE_H

#include "../polygon/offset/offset.h"

/* The *slack*: the free space is made for a radius that is less than the disc's by this much, a few
 * dozen roundings. A corridor of just the disc's own width then stays open, and a disc that rests
 * on a wall is in the space. */
INTERNAL double free_space_slack(const Shape *area, double radius);

/* Fills `out`, which must be open and empty, with valid rings. The area is a solid whose bounds are
 * finite, and the obstacles are any bounded shapes. Chords that stand for arcs only make the space
 * smaller. A wall that has no thickness is given a little, so that it parts the space even for a
 * radius of 0. */
INTERNAL OffsetOutcome free_space(Rings *out, const Shape *area, double radius,
                                  const Shape *const *obstacles, size_t count);

#endif
