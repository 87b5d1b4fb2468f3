/* Points as vectors. Each call gives one number, or the x and y of a new point. */
#ifndef GEOM2D_API_VECTORS_H
#define GEOM2D_API_VECTORS_H

#include "call.h"

INTERNAL Status api_add(Call *call, double x1, double y1, double x2, double y2);
INTERNAL Status api_multiply(Call *call, double x, double y, double factor);
INTERNAL Status api_divide(Call *call, double x, double y, double divisor);
INTERNAL Status api_dot(Call *call, double x1, double y1, double x2, double y2);
INTERNAL Status api_cross(Call *call, double x1, double y1, double x2, double y2);
INTERNAL Status api_normalized(Call *call, double x, double y);

#endif
