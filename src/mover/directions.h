/* The directions that a mover's contacts close, and those that lead along them: the rule of seam.h.
 * Only contacts that block count. */
#ifndef GEOM2D_MOVER_DIRECTIONS_H
#define GEOM2D_MOVER_DIRECTIONS_H

#include "responses.h"

/* A direction in which to slide, along one face of a contact. */
typedef struct {
  Contact *contact; /* good until the contacts are gathered again */
  SectorSide side;
  Vec normal, tangent;
  double progress; /* the cosine of the angle between the tangent and the heading */
  bool is_open;    /* the tangent makes progress, and no other contact closes it */
} SlideDirection;

/* The first contact that blocks and closes a unit direction, uncertain by `tolerance`; or NULL. */
INTERNAL Contact *contacts_closing(Mover *m, Vec direction, double tolerance);

/* Whether a face is part of the outline that the contacts make, and not buried in a seam. */
INTERNAL bool contact_shows(Mover *m, const Contact *c, SectorSide side);

/* For a heading that is closed: of the faces that it runs against, the open one that turns it
 * least. If none is open, the mover is wedged, and this is a face that wedges it. */
INTERNAL SlideDirection contacts_slide_direction(Mover *m, Vec heading);

#endif
