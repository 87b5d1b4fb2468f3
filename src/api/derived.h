/* Polygons that are derived from one thing: a shape's offset, its simplification, a hull, and the
 * outline of a grid. Each call opens `rings` and fills it, and answers API_NO if it stays empty. */
#ifndef GEOM2D_API_DERIVED_H
#define GEOM2D_API_DERIVED_H

#include "../polygon/offset/offset.h"
#include "outlines.h"

typedef struct {
  Join join;
  double limit;
  bool has_tolerance;
  double tolerance;
} OffsetOptions;

INTERNAL Status api_offset(Call *call, const Shape *s, double distance,
                           const OffsetOptions *options, Rings *rings);

/* A solid gives a polygon's rings, and a polyline one chain. */
INTERNAL Status api_simplify(Call *call, const Shape *s, double tolerance, Rings *rings);

INLINE bool can_be_simplified(const Shape *s) {
  return shape_is_solid(s) || kind_has_outline(s->kind);
}

INTERNAL Status api_hull_of_points(Call *call, const Vec *points, uint32_t count, Rings *rings);
INTERNAL Status api_hull(Call *call, const Shape *s, Rings *rings);

/* `solid` has a 0 or 1 for each of up to MAX_COUNT cells. It and the count are one argument. */
INTERNAL Status api_tiles(Call *call, const bool *solid, uint32_t count, double columns,
                          double width, double height, Rings *rings);

#endif
