#include "piece_pair.h"

/* The furthest that a probe may be from its move, along the curve. The more nearly a curve is
 * parallel to the side by which it leaves a parallelogram, the later the line of its probes leaves
 * by that side. Beyond this distance the two are parallel but for rounding error, and may cross
 * anywhere. The move is then brought up to the probe. */
#define MAX_PROBE_DISTANCE 0x1p-20

INTERNAL double pieces_distance_after(const ScaledPiece *own, const ScaledPiece *other, Vec move) {
  double least2 = scaled_distance2(other, vec_add(own->a, move));
  if (vec_is_zero(own->direction)) return sqrt(least2);
  if (crossing_depth(own, other, move) > LENGTH_ERROR_BOUND) return 0;
  least2 = lesser(least2, scaled_distance2(other, vec_add(own->b, move)));
  least2 = lesser(least2, scaled_distance2(own, vec_sub(other->a, move)));
  return sqrt(lesser(least2, scaled_distance2(own, vec_sub(other->b, move))));
}

/* The moves m between two parallel lines: low <= direction x m <= high. */
typedef struct {
  Vec direction;
  double low, high;
} MoveSlab;

INLINE MoveSlab slab_through(Vec direction, Vec a, Vec b) {
  double first = vec_cross(direction, a), second = vec_cross(direction, b);
  return (MoveSlab){direction, lesser(first, second), greater(first, second)};
}

/* The corners of the parallelogram, in order. Its first and third sides are parallel to `other`. */
INLINE void piece_pair_corners(const PiecePair *pieces, Vec corners[4]) {
  corners[0] = vec_sub(pieces->other.a, pieces->own.a);
  corners[1] = vec_sub(pieces->other.b, pieces->own.a);
  corners[2] = vec_sub(pieces->other.b, pieces->own.b);
  corners[3] = vec_sub(pieces->other.a, pieces->own.b);
}

/* Gives four slabs whose intersection is the parallelogram: one for each pair of its sides, and two
 * for its bounding box. Those two matter when the pieces are parallel, and it is flat. */
static void piece_pair_slabs(const PiecePair *pieces, MoveSlab slabs[4]) {
  Vec corners[4];
  piece_pair_corners(pieces, corners);
  Box bounds = box_union(box_between(corners[0], corners[2]), box_between(corners[1], corners[3]));
  slabs[0] = slab_through(pieces->own.direction, corners[0], corners[1]);
  slabs[1] = slab_through(pieces->other.direction, corners[0], corners[3]);
  slabs[2] = (MoveSlab){{1, 0}, bounds.min.y, bounds.max.y};
  slabs[3] = (MoveSlab){{0, -1}, bounds.min.x, bounds.max.x};
}

INTERNAL bool piece_pair_may_meet(const PiecePair *pieces, Vec move) {
  MoveSlab slabs[4];
  piece_pair_slabs(pieces, slabs);
  for (int i = 0; i < 4; i++) {
    double height = vec_cross(slabs[i].direction, move);
    if (height < slabs[i].low - LENGTH_ERROR_BOUND || height > slabs[i].high + LENGTH_ERROR_BOUND)
      return false;
  }
  return true;
}

/* The `along` of the end of a curve, times the heading. It has a margin, since a crossing at the
 * very end may be computed to be just past it. */
INLINE double walk_end(const ContactCurve *curve, int heading) {
  return (heading > 0 ? curve->high : -curve->low) + PROBE_MARGIN;
}

/* Where a curve and the line of its probes leave a parallelogram, as `along` times the heading. */
typedef struct {
  double along, probe;
} PairExit;

/* Finds where the line of a segment's probes leaves a pair's parallelogram, by Cyrus and Beck's
 * clipping, and returns false if it misses. The parallelogram is grown by twice LENGTH_ERROR_BOUND.
 * The segment itself is taken to leave by the same side. */
static bool find_parallelogram_exit(const PiecePair *pieces, const ContactCurve *curve, int heading,
                                    PairExit *exit) {
  MoveSlab slabs[4];
  piece_pair_slabs(pieces, slabs);
  double norm = vec_dot(curve->direction, curve->direction), entry = -HUGE_VAL;
  *exit = (PairExit){HUGE_VAL, HUGE_VAL};
  for (int i = 0; i < 4; i++) {
    MoveSlab slab = slabs[i];
    double rate = vec_cross(slab.direction, curve->direction) * heading,
           slant = vec_dot(slab.direction, curve->direction);
    double low = slab.low * norm - slant * curve->height,
           high = slab.high * norm - slant * curve->height;
    double probe_low = low - (slant * PROBE_MARGIN + 2 * LENGTH_ERROR_BOUND * norm),
           probe_high = high - (slant * PROBE_MARGIN - 2 * LENGTH_ERROR_BOUND * norm);
    if (rate == 0) {
      if (probe_low > 0 || probe_high < 0) return false;
      continue;
    }
    double first = probe_low / rate, second = probe_high / rate;
    entry = greater(entry, lesser(first, second));
    if (greater(first, second) < exit->probe)
      *exit = (PairExit){(rate > 0 ? high : low) / rate, greater(first, second)};
  }
  if (fabs(exit->along - exit->probe) > MAX_PROBE_DISTANCE) exit->along = exit->probe;
  return entry <= exit->probe;
}

static bool advance_without_radius(const PiecePair *pairs, size_t count, const ContactCurve *curve,
                                   int heading, CurvePoint *place) {
  PairExit from = {place->along * heading, place->probe * heading}, first = {HUGE_VAL, HUGE_VAL};
  for (size_t i = 0; i < count; i++) {
    PairExit exit;
    if (find_parallelogram_exit(&pairs[i], curve, heading, &exit) && exit.probe < first.probe &&
        (exit.along > from.along || exit.probe > from.probe))
      first = exit;
  }
  if (first.along > walk_end(curve, heading)) return false;
  place->along = greater(first.along, from.along) * heading;
  place->probe = greater(first.probe, from.probe) * heading;
  place->move = move_at(curve->direction, place->along, curve->height);
  return true;
}

INTERNAL int piece_pair_outline(const PiecePair *pieces, double radius,
                                ContactCurve outline[MOST_PAIR_CURVES]) {
  Vec corners[4], own = pieces->own.direction, other = pieces->other.direction;
  piece_pair_corners(pieces, corners);
  Vec directions[4] = {other, vec_negated(own), vec_negated(other), own};
  double outward = vec_cross(directions[0], directions[1]) > 0 ? -1 : 1;
  int count = 0;
  for (int i = 0; i < 4; i++) {
    if (i == 0 || (!vec_equal(corners[i], corners[i - 1]) && !vec_equal(corners[i], corners[0])))
      outline[count++] = circle_curve(corners[i]);
    if (!vec_is_zero(directions[i]))
      outline[count++] = segment_curve(vec_times(directions[i], outward), corners[i],
                                       corners[(i + 1) % 4], radius);
  }
  return count;
}

static bool advance_with_radius(const PiecePair *pairs, size_t count, const ContactCurve *curve,
                                double radius, int heading, CurvePoint *place) {
  double from = place->along * heading, first = walk_end(curve, heading);
  bool found = false;
  if (place->along == (heading > 0 ? curve->high : curve->low)) return false;
  for (const PiecePair *pieces = pairs; pieces < pairs + count; pieces++) {
    ContactCurve outline[MOST_PAIR_CURVES];
    Vec moves[2];
    for (int i = piece_pair_outline(pieces, radius, outline); i-- > 0;)
      for (int j = curves_crossings(curve, radius, &outline[i], radius, moves); j-- > 0;) {
        double along = curve_along(curve, moves[j]);
        if (!(along * heading > from && along * heading < first) ||
            fabs(pieces_distance_after(&pieces->own, &pieces->other, moves[j]) - radius) >
                PROBE_MARGIN)
          continue;
        first = along * heading;
        *place = (CurvePoint){moves[j], along, along};
        found = true;
      }
  }
  return found;
}

INTERNAL bool advance_past_pairs(const PiecePair *pairs, size_t count, const ContactCurve *curve,
                                 double radius, int heading, CurvePoint *place) {
  return radius > 0 ? advance_with_radius(pairs, count, curve, radius, heading, place)
                    : advance_without_radius(pairs, count, curve, heading, place);
}
