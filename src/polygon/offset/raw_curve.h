/* The raw curve of an offset: the closed curve that runs at a distance to the right of a ring.
 *
 * It is kept as straight sides and the corners between them, so that its size can be known before
 * any arc becomes chords. Together with the ring, it bounds a band: a rectangle on each edge, and a
 * wedge at each corner where the ring turns left. Where the ring turns right, the raw curve goes in
 * to the vertex and out again, so that it winds round both rectangles where they overlap. Such
 * detours are always right, but each crosses many others, so they are cut short wherever that is
 * safe. */
#ifndef GEOM2D_POLYGON_OFFSET_RAW_CURVE_H
#define GEOM2D_POLYGON_OFFSET_RAW_CURVE_H

#include "../../shape/chords.h"
#include "offset.h"

typedef enum {
  SIDE,
  OUTER_CORNER, /* round the vertex, by the join */
  INNER_CORNER, /* by way of the vertex */
  LINE_END      /* an outer corner of exactly half a turn */
} CurvePartKind;

/* A part of a raw curve. It ends where the next one starts. */
typedef struct {
  Vec start;
  Vec foot;     /* the ring's point that is nearest to the start */
  Vec from, to; /* unit directions from the ring to the start and to the end */
  CurvePartKind kind;
} CurvePart;

typedef struct {
  Offset offset; /* whose distance is positive */
  List parts;    /* of CurvePart */
  List ends;     /* of size_t: for each finished ring, the index after its last part */
  /* While a ring is being followed: where the raw curve has got to, and the unit direction to there
   * from the last vertex. */
  Vec tip, direction;
} RawCurve;

/* An edge of the ring that is being followed. */
typedef struct {
  Vec a, b, along, normal; /* the last two are unit vectors, and the normal points to the right */
  double length;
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

/* The unit direction from the last vertex to the tip, and the next edge's normal, are this close to
 * opposite when rounding may have turned one past the other. */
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

/* Puts a point that was worked out to be on an edge's moved side exactly on it, if that side runs
 * along an axis. */
INLINE Vec onto_side(Vec point, Vec foot, Vec normal, double distance) {
  Vec on_side = vec_step(foot, normal, distance);
  return vec(normal.y == 0 ? on_side.x : point.x, normal.x == 0 ? on_side.y : point.y);
}

/* Where the moved sides before and after a vertex meet, given their normals. That is `tangent`
 * distances past the end of the first. */
INLINE Vec sides_crossing(Vec vertex, Vec from, Vec to, double tangent, double distance) {
  return onto_side(vec_step(vertex, vec_step(from, vec_left(from), tangent), distance), vertex, to,
                   distance);
}

#endif
