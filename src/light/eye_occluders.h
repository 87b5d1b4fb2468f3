/* An eye, or the start of a beam, that is exactly on the boundary of a solid counts as outside it.
 * The edges through the eye are in line with it, so they hide nothing. The directions that lead
 * into the solid are blocked instead by *eye occluders*, whose distance is 0:
 *
 *             visible
 *        ------ eye ------
 *        ##### blocked ###
 */
#ifndef GEOM2D_LIGHT_EYE_OCCLUDERS_H
#define GEOM2D_LIGHT_EYE_OCCLUDERS_H

#include "../shape/shape.h"
#include "envelope.h"

/* Adds eye occluders to a list of Occluder, for the directions that lead into a shape. There are
 * none unless it is a solid and the eye is on its boundary. */
INTERNAL void add_solid_eye_occluders(List *occluders, const Shape *s, Vec eye);

/* The same for the directions that lead out of a view, which is a solid without a radius. */
INTERNAL void add_view_eye_occluders(List *occluders, const Shape *view, Vec eye);

#endif
