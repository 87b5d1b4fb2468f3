/* A mover that is too deep in something to be lifted out. It may go out or along, but not deeper.
 *
 * Each piece that it overlaps becomes a half plane, across the way out of the surface that the
 * piece is part of. The next piece of that surface is taken in as the mover reaches it, or its side
 * would block. */
#ifndef GEOM2D_MOVER_WAY_OUT_H
#define GEOM2D_MOVER_WAY_OUT_H

#include "contacts.h"

/* If the middle of the mover is in the polygon of an INSIDE obstacle, finds the way out through the
 * nearest edge and returns true. This searches the polygon's tree, so the depth hardly matters. */
INTERNAL bool find_way_from_inside(const Mover *m, const Obstacle *o, Feature *way);

/* Whether a contact is with an edge of a polygon, from the polygon's inside. */
INTERNAL bool is_met_from_inside(const Mover *m, const Contact *c, Vec normal);

/* Whether the piece of an obstacle comes within a distance of a point. */
INTERNAL bool obstacle_reaches(const Obstacle *o, Vec point, double distance);

/* Gives each overlapping contact the normal and gap of its surface, in place of the shortest way
 * out of its own piece, which may lead into the next. */
INTERNAL void overlaps_face_out(Mover *m);

/* The same, and then takes in the pieces that continue those surfaces. */
INTERNAL void sunk_settle(Mover *m);

#endif
