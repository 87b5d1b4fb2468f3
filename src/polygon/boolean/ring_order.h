/* The order of a result's rings and vertices, which depends on its region alone. */
#ifndef GEOM2D_POLYGON_BOOLEAN_RING_ORDER_H
#define GEOM2D_POLYGON_BOOLEAN_RING_ORDER_H

#include "../../primitive/rings.h"

/* Copies valid rings so that each starts at its least vertex, and they are in order of those. */
INTERNAL void rings_copy_in_order(Rings *out, RingsView rings);

/* The same, in place. */
INTERNAL void rings_put_in_order(Rings *rings);

#endif
