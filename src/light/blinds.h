/* What an eye or a beam finds if it starts exactly on the boundary of a solid. It is outside, so
 * the directions that lead into the solid are shut off by *blinds*: walls that stand at the eye
 * itself. */
#ifndef GEOM2D_LIGHT_BLINDS_H
#define GEOM2D_LIGHT_BLINDS_H

#include "../shape/shape.h"
#include "envelope.h"

/* Adds to a list of Wall the blinds for the directions that lead into a shape. There are none
 * unless it is a solid and the eye is on its boundary. */
INTERNAL void add_solid_blinds(List *walls, const Shape *s, Vec eye);

/* The same for the directions that lead out of a view, which is a solid without a radius. */
INTERNAL void add_view_blinds(List *walls, const Shape *view, Vec eye);

#endif
