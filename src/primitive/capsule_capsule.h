/* Where the outlines of two capsules meet, either of which may be a circle.
 *
 * Each side and cap of one is intersected with each of the other, as whole lines and circles.
 * Whether two of those cross, touch or coincide is exact. Whether a point found in that way is on
 * the part that belongs to the outline is judged on its rounded coordinates, so points that are
 * within rounding error of each other count as one. */
#ifndef GEOM2D_PRIMITIVE_CAPSULE_CAPSULE_H
#define GEOM2D_PRIMITIVE_CAPSULE_CAPSULE_H

#include "capsule.h"

/* Two places for each pair of parts. */
enum { MAX_CAPSULE_INTERSECTIONS = 2 * 4 * 4 };

/* Fills `places` with points and shared overlaps, in order round a's outline, and returns how many
 * there are. A shared arc gives its two ends. The core of a must not be a point. */
INTERNAL int capsules_intersections(Capsule a, Capsule b, Piece places[MAX_CAPSULE_INTERSECTIONS]);

#endif
