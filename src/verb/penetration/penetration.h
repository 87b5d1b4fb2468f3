/* The verb `penetration`: the shortest move that leaves two shapes only touching, which is their
 * minimum translation vector. */
#ifndef GEOM2D_VERB_PENETRATION_PENETRATION_H
#define GEOM2D_VERB_PENETRATION_PENETRATION_H

#include "../../shape/shape.h"

typedef geom2d_Penetration Penetration;

/* How to move `a` out of `b`. They must be bounded, and intersect. */
INTERNAL Penetration shapes_penetration(const Shape *a, const Shape *b, Scratch *scratch);

/* The same for two convex shapes, which need no memory. */
INTERNAL Penetration convex_penetration(const Shape *a, const Shape *b);

#endif
