/* Growing and shrinking shapes.
 *
 * Each edge of the outline is moved out by the distance, and the moved edges are joined round the
 * corners into one closed curve, the *raw offset curve*. That curve crosses itself, and the result
 * is what it winds round a positive number of times (Chen and McMains, "Polygon offsetting by
 * computing winding numbers"). shape_curve.h draws the curve, and overlay.h resolves it. */
#ifndef GEOM2D_POLYGON_OFFSET_OFFSET_H
#define GEOM2D_POLYGON_OFFSET_OFFSET_H

#include "../../primitive/rings.h"
#include "../../shape/shape.h"

typedef geom2d_Join Join;

#define DEFAULT_MITER_LIMIT 2.0

/* With all else zero, a distance alone gives round joins at the default tolerance. */
typedef struct {
  double distance; /* finite; a negative one shrinks */
  Join join;       /* a shape that has a radius stays round, whatever this is */
  double limit;    /* how far a miter may reach, in distances; at least 1 */
  /* How far chords may stray from an arc. 0 stands for CHORD_ERROR of the arc's radius. */
  double tolerance;
  /* Chords err on the safe side: a grown shape holds its true offset, and a shrunk one lies within
   * its own. A distance of 0 counts as growing. Straight sides are at the distance either way, and
   * exactly so if they run along an axis. */
  bool safe;
  /* No arc is cut short before it is flattened. Each arc's chords then depend on its own corner
   * alone, so any part of a shape gives the same ones as the whole. A rough outline takes longer.
   */
  bool whole_arcs;
  /* The least that a bevel keeps from its vertex, so that rounding cannot put the vertex on its
   * wrong side. shape_offset works this out. */
  double clearance;
} Offset;

typedef enum { OFFSET_MADE, OFFSET_TOO_MANY_VERTICES, OFFSET_OUT_OF_RANGE } OffsetOutcome;

/* Fills `out`, which must be open and empty, with the valid rings of a bounded shape's offset. It
 * stays empty if that has no area. Too fine a tolerance is refused before the memory is taken.
 *
 * Unless the offset is `safe`, a distance that rounding could undo is raised to one that it cannot.
 * So a shape that grows loses no point, and one that shrinks gains none. */
INTERNAL OffsetOutcome shape_offset(Rings *out, const Shape *shape, Offset offset);

/* Adds the unresolved curve that runs to the right of some rings, at a distance that is not
 * negative. A ring may cross itself, go there and back, or be one point. Growth adds to a winding
 * number and never takes from it, so the curves of many shapes can be put together and resolved
 * once, by POSITIVE_WINDING, to give their union. */
INTERNAL OffsetOutcome rings_add_grown(Rings *curve, RingsView rings, Offset offset);

/* Where several parts of a curve pass through one point, rounding error can leave a *speck*: a hole
 * or an island that is a few units in the last place across. This removes those from resolved
 * rings, given the largest coordinate that went into the curve. shape_offset does so itself. */
INTERNAL void rings_drop_specks(Rings *valid, double magnitude, double distance);

#endif
