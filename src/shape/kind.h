/* The kinds of shape, and the table of traits that is all the rest of the library knows of them.
 *
 * Every shape is a *core*, which is a point, a piece, a box or an outline, grown by a radius. A
 * circle is a point with a radius, and a capsule is a segment with one. */
#ifndef GEOM2D_SHAPE_KIND_H
#define GEOM2D_SHAPE_KIND_H

#include "../primitive/piece.h"

/* The order means nothing. */
typedef enum { POINT, SEGMENT, RAY, LINE, CIRCLE, CAPSULE, RECT, POLYLINE, POLYGON } Kind;
enum { KIND_COUNT = POLYGON + 1, MAX_NUMBERS = 5 };

typedef enum { CORE_POINT, CORE_PIECE, CORE_BOX, CORE_OUTLINE } Core;

typedef struct {
  Core core;
  Ends ends;    /* of a piece; any other core is bounded, and has TWO_ENDS */
  int numbers;  /* how many define it: those of the core, and then the radius if it has one */
  bool rounded; /* it has a radius, which may be 0 */
  bool filled;  /* what its core's pieces enclose belongs to it */
} Traits;

static const Traits traits[KIND_COUNT] = {
    /* core, ends, numbers, rounded, filled */
    [POINT] = {CORE_POINT, TWO_ENDS, 2, false, false},
    [SEGMENT] = {CORE_PIECE, TWO_ENDS, 4, false, false},
    [RAY] = {CORE_PIECE, ONE_END, 4, false, false},
    [LINE] = {CORE_PIECE, NO_ENDS, 4, false, false},
    [CIRCLE] = {CORE_POINT, TWO_ENDS, 3, true, false},
    [CAPSULE] = {CORE_PIECE, TWO_ENDS, 5, true, false},
    [RECT] = {CORE_BOX, TWO_ENDS, 4, false, true},
    [POLYLINE] = {CORE_OUTLINE, TWO_ENDS, 0, false, false},
    [POLYGON] = {CORE_OUTLINE, TWO_ENDS, 0, false, true},
};

#endif
