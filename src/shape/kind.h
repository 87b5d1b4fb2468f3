/* The kinds of shape, and the table of traits that is all the rest of the library knows of them.
 *
 * Every shape is a *core*, which is a point, a piece, a box or an outline, grown by a radius. A
 * circle is a point with a radius, and a capsule is a segment with one. */
#ifndef GEOM2D_SHAPE_KIND_H
#define GEOM2D_SHAPE_KIND_H

#include "../primitive/piece.h"

/* No code goes by their order. Their numbers are public, so a new kind goes last. */
typedef geom2d_Kind Kind;
enum { KIND_COUNT = GEOM2D_POLYGON + 1, MAX_NUMBERS = 5 };

typedef enum { CORE_POINT, CORE_PIECE, CORE_BOX, CORE_OUTLINE } Core;

typedef struct {
  Core core;
  Ends ends;       /* of a piece; any other core is bounded, and has TWO_ENDS */
  int numbers;     /* how many define it: those of the core, and then the radius if it has one */
  bool has_radius; /* which may be 0 */
  bool filled;     /* what its core's pieces enclose belongs to it */
} Traits;

static const Traits traits[KIND_COUNT] = {
    /* core, ends, numbers, has_radius, filled */
    [GEOM2D_POINT] = {CORE_POINT, TWO_ENDS, 2, false, false},
    [GEOM2D_SEGMENT] = {CORE_PIECE, TWO_ENDS, 4, false, false},
    [GEOM2D_RAY] = {CORE_PIECE, ONE_END, 4, false, false},
    [GEOM2D_LINE] = {CORE_PIECE, NO_ENDS, 4, false, false},
    [GEOM2D_CIRCLE] = {CORE_POINT, TWO_ENDS, 3, true, false},
    [GEOM2D_CAPSULE] = {CORE_PIECE, TWO_ENDS, 5, true, false},
    [GEOM2D_RECT] = {CORE_BOX, TWO_ENDS, 4, false, true},
    [GEOM2D_POLYLINE] = {CORE_OUTLINE, TWO_ENDS, 0, false, false},
    [GEOM2D_POLYGON] = {CORE_OUTLINE, TWO_ENDS, 0, false, true},
};

INLINE const char *kind_name(Kind kind) {
  static const char *const names[KIND_COUNT] = {
      [GEOM2D_POINT] = "point", [GEOM2D_SEGMENT] = "segment",   [GEOM2D_RAY] = "ray",
      [GEOM2D_LINE] = "line",   [GEOM2D_CIRCLE] = "circle",     [GEOM2D_CAPSULE] = "capsule",
      [GEOM2D_RECT] = "rect",   [GEOM2D_POLYLINE] = "polyline", [GEOM2D_POLYGON] = "polygon"};
  return names[kind];
}

#endif
