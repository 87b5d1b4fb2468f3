/* Turns a shape into the rings that its raw offset curve follows, and draws that curve. Coordinates
 * are multiplied by `scale`, which is below 1 if they might otherwise overflow. The offset must be
 * at that scale already, and its distance must not be 0. Each returns false if there are too many
 * vertices. */
#ifndef GEOM2D_POLYGON_OFFSET_SHAPE_CURVE_H
#define GEOM2D_POLYGON_OFFSET_SHAPE_CURVE_H

#include "offset.h"

/* Adds the curve round a bounded shape's core. If that shrinks, `curve` must be empty. */
INTERNAL bool draw_shape_curve(Rings *curve, const Shape *shape, const Offset *core, double scale);

/* Adds the curve to the right of any rings, at a positive distance. */
INTERNAL bool draw_rings_curve(Rings *curve, RingsView rings, Offset offset, double scale);

#endif
