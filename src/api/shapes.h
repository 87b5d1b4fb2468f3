/* The calls on one shape. Those that change it return API_YES. */
#ifndef GEOM2D_API_SHAPES_H
#define GEOM2D_API_SHAPES_H

#include "../shape/transform.h"
#include "call.h"

/* Gives a shape without an outline the numbers of its kind's constructor; it ignores the others.
 * The culprit is the place of a number among those, from 1. */
INTERNAL Status api_set(Call *call, Shape *s, double a, double b, double c, double d, double e);

/* Likewise, but for one number, counted from 0. */
INTERNAL Status api_set_field(Call *call, Shape *s, int field, double x);

INLINE double api_field(const Shape *s, int field) {
  ASSERT(field < traits[s->kind].numbers);
  return tidy(s->numbers[field]);
}

INTERNAL Status api_translate(Call *call, Shape *s, double dx, double dy);
INTERNAL Status api_rotate(Call *call, Shape *s, double angle, double cx, double cy);
INTERNAL Status api_scale(Call *call, Shape *s, double factor, double cx, double cy);

INTERNAL Status api_equals(const Shape *a, const Shape *b);

/* Each gives the numbers that its method returns. */
INTERNAL Status api_bounds(Call *call, const Shape *s);
INTERNAL Status api_at(Call *call, const Shape *s, double t);
INTERNAL Status api_length(Call *call, const Shape *s);
INTERNAL Status api_area(Call *call, const Shape *s);
INTERNAL Status api_centroid(Call *call, const Shape *s);

INTERNAL Status api_is_convex(Call *call, const Shape *s);
INTERNAL Status api_is_simple(Call *call, const Shape *s);

#endif
