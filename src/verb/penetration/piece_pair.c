#include "piece_pair.h"

/* The furthest that a probe may be from its stop. A corner that opens to a hair's width only
 * further on than this is two lines that are parallel but for rounding, and may cross anywhere. The
 * stop then moves up to the probe. */
#define LONGEST_LEAD 0x1p-20

INTERNAL double pieces_distance_after(const ScaledPiece *own, const ScaledPiece *other, Vec move) {
  double least2 = scaled_distance2(other, vec_add(own->a, move));
  if (vec_is_zero(own->way)) return sqrt(least2);
  if (crossing_depth(own, other, move) > NOISE) return 0;
  least2 = lesser(least2, scaled_distance2(other, vec_add(own->b, move)));
  least2 = lesser(least2, scaled_distance2(own, vec_sub(other->a, move)));
  return sqrt(lesser(least2, scaled_distance2(own, vec_sub(other->b, move))));
}

/* The moves m with low <= way x m <= high. */
typedef struct {
  Vec way;
  double low, high;
} MoveStrip;

INLINE MoveStrip strip_through(Vec way, Vec a, Vec b) {
  double first = vec_cross(way, a), second = vec_cross(way, b);
  return (MoveStrip){way, lesser(first, second), greater(first, second)};
}

/* In turning order. The first and third sides run along the other piece. */
INLINE void clash_corners(const Clash *c, Vec corners[4]) {
  corners[0] = vec_sub(c->other.a, c->own.a);
  corners[1] = vec_sub(c->other.b, c->own.a);
  corners[2] = vec_sub(c->other.b, c->own.b);
  corners[3] = vec_sub(c->other.a, c->own.b);
}

/* The parallelogram is where four strips overlap. Those of its bounds matter if it is flat. */
static void clash_strips(const Clash *c, MoveStrip strips[4]) {
  Vec corners[4];
  clash_corners(c, corners);
  Box bounds = box_union(box_between(corners[0], corners[2]), box_between(corners[1], corners[3]));
  strips[0] = strip_through(c->own.way, corners[0], corners[1]);
  strips[1] = strip_through(c->other.way, corners[0], corners[3]);
  strips[2] = (MoveStrip){{1, 0}, bounds.min.y, bounds.max.y};
  strips[3] = (MoveStrip){{0, -1}, bounds.min.x, bounds.max.x};
}

INTERNAL bool clash_may_meet(const Clash *clash, Vec move) {
  MoveStrip strips[4];
  clash_strips(clash, strips);
  for (int i = 0; i < 4; i++) {
    double height = vec_cross(strips[i].way, move);
    if (height < strips[i].low - NOISE || height > strips[i].high + NOISE) return false;
  }
  return true;
}

/* Where a walk must end, counted in its heading. A corner at the very end of a curve may be
 * computed to be just past it. */
INLINE double walk_end(const ContactCurve *curve, int heading) {
  return (heading > 0 ? curve->high : -curve->low) + HAIR;
}

/* Where a walk leaves a clash, with `along` counted in the walk's heading. */
typedef struct {
  double along, probe;
} ClashExit;

/* Clips the line of a segment's probes to a parallelogram that is grown by twice the noise, by the
 * method of Cyrus and Beck. The segment itself is taken to leave by the same side. */
static bool find_flat_exit(const Clash *clash, const ContactCurve *curve, int heading,
                           ClashExit *exit) {
  MoveStrip strips[4];
  clash_strips(clash, strips);
  double norm = vec_dot(curve->way, curve->way), entry = -HUGE_VAL;
  *exit = (ClashExit){HUGE_VAL, HUGE_VAL};
  for (int i = 0; i < 4; i++) {
    MoveStrip strip = strips[i];
    double rate = vec_cross(strip.way, curve->way) * heading,
           slant = vec_dot(strip.way, curve->way);
    double low = strip.low * norm - slant * curve->height,
           high = strip.high * norm - slant * curve->height;
    double probe_low = low - (slant * HAIR + 2 * NOISE * norm),
           probe_high = high - (slant * HAIR - 2 * NOISE * norm);
    if (rate == 0) {
      if (probe_low > 0 || probe_high < 0) return false;
      continue;
    }
    double first = probe_low / rate, second = probe_high / rate;
    entry = greater(entry, lesser(first, second));
    if (greater(first, second) < exit->probe)
      *exit = (ClashExit){(rate > 0 ? high : low) / rate, greater(first, second)};
  }
  if (fabs(exit->along - exit->probe) > LONGEST_LEAD) exit->along = exit->probe;
  return entry <= exit->probe;
}

static bool pass_flat_clashes(const Clash *clashes, size_t count, const ContactCurve *curve,
                              int heading, CurveStop *stop) {
  ClashExit from = {stop->along * heading, stop->probe * heading}, first = {HUGE_VAL, HUGE_VAL};
  for (size_t i = 0; i < count; i++) {
    ClashExit exit;
    if (find_flat_exit(&clashes[i], curve, heading, &exit) && exit.probe < first.probe &&
        (exit.along > from.along || exit.probe > from.probe))
      first = exit;
  }
  if (first.along > walk_end(curve, heading)) return false;
  stop->along = greater(first.along, from.along) * heading;
  stop->probe = greater(first.probe, from.probe) * heading;
  stop->move = move_at(curve->way, stop->along, curve->height);
  return true;
}

/* Lists curves that the outline of a rounded clash lies on, and returns how many. */
static int clash_outline(const Clash *clash, double radius, ContactCurve outline[8]) {
  Vec corners[4], own = clash->own.way, other = clash->other.way;
  clash_corners(clash, corners);
  Vec ways[4] = {other, vec_negated(own), vec_negated(other), own};
  double outward = vec_cross(ways[0], ways[1]) > 0 ? -1 : 1;
  int count = 0;
  for (int i = 0; i < 4; i++) {
    if (i == 0 || !vec_equal(corners[i], corners[i - 1]))
      outline[count++] = circle_curve(corners[i]);
    if (!vec_is_zero(ways[i]))
      outline[count++] =
          segment_curve(vec_times(ways[i], outward), corners[i], corners[(i + 1) % 4], radius);
  }
  return count;
}

static bool pass_round_clashes(const Clash *clashes, size_t count, const ContactCurve *curve,
                               double radius, int heading, CurveStop *stop) {
  double from = stop->along * heading, first = walk_end(curve, heading);
  bool found = false;
  if (stop->along == (heading > 0 ? curve->high : curve->low)) return false;
  for (const Clash *clash = clashes; clash < clashes + count; clash++) {
    ContactCurve outline[8];
    Vec moves[2];
    for (int i = clash_outline(clash, radius, outline); i-- > 0;)
      for (int j = curves_crossings(curve, &outline[i], radius, moves); j-- > 0;) {
        double along = curve_along(curve, moves[j]);
        if (!(along * heading > from && along * heading < first) ||
            fabs(pieces_distance_after(&clash->own, &clash->other, moves[j]) - radius) > HAIR)
          continue;
        first = along * heading;
        *stop = (CurveStop){moves[j], along, along};
        found = true;
      }
  }
  return found;
}

INTERNAL bool pass_clashes(const Clash *clashes, size_t count, const ContactCurve *curve,
                           double radius, int heading, CurveStop *stop) {
  return radius > 0 ? pass_round_clashes(clashes, count, curve, radius, heading, stop)
                    : pass_flat_clashes(clashes, count, curve, heading, stop);
}
