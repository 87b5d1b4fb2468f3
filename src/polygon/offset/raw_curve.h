/* The raw offset curve: the closed curve that runs at a distance to the right of a ring, before its
 * self-intersections are resolved.
 *
 * It is a list of *parts*: a *side* for each edge of the ring, and a *corner* for each vertex.
 *
 *       outer corner                       inner corner
 *
 *               ^     ^                 ring -------3-----V
 *               |     |                             |     |
 *     ring -----V     |                  raw ---1---+-----2
 *                     /                             |     |
 *      raw ------..-''                              4     v
 *
 * Here V is the vertex, and the raw curve of the inner corner goes 1, 2, V, 3, 4.
 *
 * Where the ring turns left, the two sides leave a gap, which the join closes. Where it turns right
 * they cross, and the curve takes a *detour*: from the end of one side to the vertex, and out again
 * to the start of the next. That makes it wind once round the rectangle between each edge and its
 * side, even where those overlap. Detours are always correct, but each may cross many others, so
 * they are cut short wherever that is safe (loop_removal.h), and what is left of
 * them is resolved a few at a time (knots.h).
 *
 * Arcs are kept as arcs, so that the number of vertices is known before any is made. */
#ifndef GEOM2D_POLYGON_OFFSET_RAW_CURVE_H
#define GEOM2D_POLYGON_OFFSET_RAW_CURVE_H

#include "../../shape/chords.h"
#include "offset.h"

typedef enum {
  SIDE,
  OUTER_CORNER, /* round the vertex, by the join */
  INNER_CORNER, /* by way of the vertex */
  LINE_END,     /* an outer corner of exactly half a turn */
  FLAT_END      /* such a corner that is cut as a bevel is, whatever the join */
} CurvePartKind;

/* A side or a corner of a raw curve. It ends where the next part starts. */
typedef struct {
  Vec start;
  Vec foot;     /* the ring's point that is nearest to the start */
  Vec from, to; /* unit directions from the ring to the start and to the end */
  CurvePartKind kind;
  uint32_t vertex; /* the index in the ring of a corner's vertex, or of a side's first one */
} CurvePart;

/* How many parts are on the stack. They are not in a List, whose own room would not hold those of
 * an octagon: a small offset would then have to allocate. */
enum { LOCAL_PARTS = LOCAL_WORDS / 4 };
/* How many parts have their arcs divided together. */
enum { PARTS_IN_BATCH = LOCAL_WORDS / 2 };

typedef struct {
  Offset offset; /* whose distance is positive */
  CurvePart *parts;
  size_t count, capacity;
  List ends; /* of size_t: for each finished ring, the index after its last part */
  /* While a ring is being followed: where the raw curve has got to, and the unit direction to there
   * from the last vertex. */
  Vec tip, direction;
  bool has_flat_ends; /* the ring goes along a line and back, and takes no miter at either end */
  CurvePart local[LOCAL_PARTS];
} RawCurve;

/* An edge of the ring that is being offset. */
typedef struct {
  Vec a, b, along, normal; /* the last two are unit vectors, and the normal points to the right */
  double length;
  uint32_t index; /* of `a` in the ring */
} InputEdge;

INTERNAL void raw_curve_open(RawCurve *raw, Offset offset, Scratch *scratch);
INTERNAL void raw_curve_close(RawCurve *raw);

/* Adds the raw curve of a ring in which no vertex equals the next. It may be a single point. No
 * coordinate, and no reach of a join, may be over RAW_CURVE_RANGE. */
INTERNAL void raw_curve_add_ring(RawCurve *raw, const Vec *ring, uint32_t count);

#define RAW_CURVE_RANGE 0x1p1019

/* Adds the raw curve to some rings, with chords for its arcs. Returns false, having added nothing,
 * if they would come to more than MAX_COUNT vertices. */
INTERNAL bool raw_curve_flatten(const RawCurve *raw, Rings *out);

/* Adds the vertices of `count` parts of a raw curve that has one ring, from the part `first` on and
 * round past the last. Both the first part and the one after the run must be inner corners. */
INTERNAL void raw_curve_flatten_run(const RawCurve *raw, size_t first, size_t count, Rings *out);

/* The curve round a plainly convex ring is just its corners, as no side is cut short. The first of
 * these lists them, whichever way the ring runs, or returns false for any other ring. The second
 * is then as raw_curve_flatten. There may be up to PARTS_IN_BATCH. */
INTERNAL bool list_convex_corners(CurvePart *corners, const Vec *ring, uint32_t count,
                                  double distance);
INTERNAL bool flatten_convex_corners(const Offset *offset, const CurvePart *corners, size_t count,
                                     Rings *out);

/* How far chords may stray from an arc, as a share of its radius. */
INLINE double offset_arc_error(Offset offset) {
  return offset.tolerance > 0 ? greater(offset.tolerance / offset.distance, DBL_MIN) : CHORD_ERROR;
}

/* An angular tolerance. Two directions that are this near to opposite may be a half turn to the
 * left that rounding error has turned into one to the right. */
#define HALF_TURN_TOLERANCE 0x1p-20

/* Whether an arc from one unit direction to another runs leftward. A half turn does, and so does
 * what may be one: a needless arc is within the offset anyway, but a missing one leaves a gap. */
INLINE bool turns_outward(Vec from, Vec to) {
  return vec_cross(from, to) > (vec_dot(from, to) < 0 ? -HALF_TURN_TOLERANCE : 0);
}

/* tan(angle / 2), for the angle between two unit vectors. It is infinite for opposite ones. */
INLINE double half_angle_tangent(Vec a, Vec b) {
  Vec sum = vec_add(a, b), difference = vec_sub(a, b);
  double divisor = vec_dot(sum, sum);
  return divisor > 0 ? sqrt(vec_dot(difference, difference) / divisor) : HUGE_VAL;
}

/* Takes a point that was computed to be on a side, which is `distance` along `normal` from `foot`.
 * Returns it exactly on that side if the side runs along an axis, and otherwise unchanged. */
INLINE Vec onto_side(Vec point, Vec foot, Vec normal, double distance) {
  Vec on_side = vec_step(foot, normal, distance);
  return vec(normal.y == 0 ? on_side.x : point.x, normal.x == 0 ? on_side.y : point.y);
}

/* Returns where the lines of the sides before and after a vertex cross, given their normals. That
 * is tangent * distance past the end of the first side. */
INLINE Vec sides_crossing(Vec vertex, Vec from, Vec to, double tangent, double distance) {
  return onto_side(vec_step(vertex, vec_step(from, vec_left(from), tangent), distance), vertex, to,
                   distance);
}

#endif
