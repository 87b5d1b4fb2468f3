/* Arcs and round shapes as chords. No sine or cosine is used, so every platform gives the same
 * bits.
 */
#ifndef GEOM2D_SHAPE_CHORDS_H
#define GEOM2D_SHAPE_CHORDS_H

#include "rings.h"
#include "shape.h"

/* Adds the vertices strictly between the ends of an arc, which are given as unit directions from
 * the centre and are at most a quarter turn apart. The chords stray by at most CHORD_ERROR. */
INTERNAL void rings_add_arc(Rings *r, Circle c, Vec from, Vec to);

/* Adds a bounded shape's outline as finished rings, with chords for its arcs. Those of a rect,
 * circle or capsule turn left. A vertex may have overflowed to an infinity. */
INTERNAL void rings_add_shape(Rings *r, const Shape *s);

/* Adds, as a finished ring, the slice of a disc that is `spread` radians wide, 0 or more, and
 * centred on `angle`. From a full turn on, it is the whole disc. This one does use the platform's
 * sine. */
INTERNAL void rings_add_sector(Rings *r, Circle c, double angle, double spread);

#endif
