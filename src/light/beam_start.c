#include "beam_start.h"

#include "beam.h"
#include "eye_occluders.h"

/* The pseudo-angles that are within `half` of `middle`. */
typedef struct {
  double middle, half;
} AngularGap;

/* How far an angle is from the nearer end of a gap. It is negative inside the gap. */
static double angle_to_gap(AngularGap gap, double angle) {
  double off = fabs(fmod(gap.middle, FULL_TURN) - angle);
  return lesser(off, FULL_TURN - off) - gap.half;
}

/* The gap between some occluders that is nearest to a heading, or an empty one if there is none. */
OUT_OF_LINE AngularGap find_nearest_gap(const List *occluders, double heading) {
  List envelope;
  list_open(&envelope, occluders->scratch, sizeof(EnvelopeInterval));
  envelope_extend(&envelope, occluders, 0);
  const EnvelopeInterval *intervals = envelope.items;
  size_t last = envelope.count - 1;
  /* The first and last intervals are one gap if that spans angle 0. */
  bool joins = intervals[0].occluder == NONE && intervals[last].occluder == NONE;
  AngularGap nearest = {0, 0};
  for (size_t i = joins; i <= last; i++) {
    double start = i ? intervals[i - 1].end : 0;
    double half = (intervals[i].end + (joins && i == last ? intervals[0].end : 0) - start) / 2;
    AngularGap gap = {start + half, half};
    if (intervals[i].occluder == NONE &&
        (nearest.half == 0 || angle_to_gap(gap, heading) < angle_to_gap(nearest, heading)))
      nearest = gap;
  }
  list_close(&envelope);
  return nearest;
}

/* Moves a start into a gap by up to SPAWN_OFFSET, and returns whether it could. Other walls may be
 * within rounding of it, so this tries several directions, and then shorter steps. */
static bool step_into_gap(Caster *c, Vec *start, AngularGap gap, double magnitude) {
  static const double shares[] = {0, 0.5, -0.5, 0.875, -0.875};
  for (double step = SPAWN_OFFSET * rounding_at(magnitude); step > magnitude * DBL_EPSILON;
       step /= 4) {
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
      double angle = fmod(gap.middle + shares[i] * gap.half, FULL_TURN);
      Vec trial = vec_step(*start, pseudo_angle_direction(angle), step);
      Piece way = piece_between(*start, trial);
      RayHit blocker;
      if (!vec_is_finite(trial) || piece_is_point(way) ||
          angle_to_gap(gap, span_pseudo_angle(piece_span(way))) >= 0 ||
          cast_first_hit(c, &way, &blocker) != NONE)
        continue;
      *start = trial;
      return true;
    }
  }
  return false;
}

/* Lists the eye occluders at a segment's start, and returns the first solid that gives any, or
 * NONE. `magnitude` is raised to the size of their coordinates, as far as the segment's own. */
OUT_OF_LINE ItemId find_start_occluders(Caster *c, const Piece *segment, List *occluders,
                                        double *magnitude) {
  Query *q = c->query;
  double reach = box_magnitude(piece_bounds(*segment));
  ItemId touched = NONE;
  Search search;
  search_box(&search, query_tree(q), box_at(segment->a), q->mask);
  for (ItemId id; (id = next_masked(q, &search)) != NONE;) {
    const Shape *s = query_shape(q, id);
    size_t count = occluders->count;
    add_solid_eye_occluders(occluders, s, segment->a);
    if (occluders->count > count && !blocks_caster(c, id)) occluders->count = count;
    if (occluders->count == count) continue;
    *magnitude = greater(*magnitude, lesser(shape_magnitude(s), reach));
    if (added_before(q->world, id, touched)) touched = id;
  }
  return touched;
}

INTERNAL ItemId leave_solids(Caster *c, Piece *segment) {
  if (piece_is_point(*segment)) return NONE;
  List occluders;
  list_open(&occluders, &c->query->scratch, sizeof(Occluder));
  double magnitude = vec_max_norm(segment->a);
  ItemId touched = find_start_occluders(c, segment, &occluders, &magnitude);
  if (touched != NONE) {
    AngularGap gap = find_nearest_gap(&occluders, span_pseudo_angle(piece_span(*segment)));
    if (step_into_gap(c, &segment->a, gap, magnitude)) touched = NONE;
  }
  list_close(&occluders);
  return touched;
}
