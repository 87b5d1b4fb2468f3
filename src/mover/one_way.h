/* Items that block movers on one side only. Nothing is remembered between calls: a mover that is in
 * such an item is passing through it, and one that touches its front has landed. */
#ifndef GEOM2D_MOVER_ONE_WAY_H
#define GEOM2D_MOVER_ONE_WAY_H

#include "contacts.h"

/* Whether a contact with a one-way item is on its front. Marks the faces that are not. */
INTERNAL bool one_way_holds(const Mover *m, Contact *c);

#endif
