#include "beam_start.h"

#include "beam.h"
#include "blinds.h"

/* The bearings that are within `half` of `middle`. */
typedef struct {
  double middle, half;
} Opening;

/* The turn from a bearing to the nearest of an opening's; negative if it is one of them. */
static double turn_to_opening(Opening gap, double bearing) {
  double off = fabs(fmod(gap.middle, FULL_TURN) - bearing);
  return lesser(off, FULL_TURN - off) - gap.half;
}

/* Of the gaps that some blinds leave, the one nearest to a heading. It is empty if there is none.
 */
OUT_OF_LINE Opening find_opening(const List *blinds, double heading) {
  List envelope;
  list_open(&envelope, blinds->scratch, sizeof(Step));
  envelope_extend(&envelope, blinds, 0);
  const Step *steps = envelope.items;
  size_t last = envelope.count - 1;
  bool joins = steps[0].wall == NONE && steps[last].wall == NONE; /* a gap runs through bearing 0 */
  Opening nearest = {0, 0};
  for (size_t i = joins; i <= last; i++) {
    double start = i ? steps[i - 1].end : 0;
    double half = (steps[i].end + (joins && i == last ? steps[0].end : 0) - start) / 2;
    Opening gap = {start + half, half};
    if (steps[i].wall == NONE &&
        (nearest.half == 0 || turn_to_opening(gap, heading) < turn_to_opening(nearest, heading)))
      nearest = gap;
  }
  list_close(&envelope);
  return nearest;
}

/* Moves a start into an opening, by up to the clearance. Other walls may be within rounding of it,
 * so this tries several directions, and then shorter steps. */
static bool step_into_opening(Caster *c, Vec *start, Opening gap, double magnitude) {
  static const double shares[] = {0, 0.5, -0.5, 0.875, -0.875};
  for (double step = CLEARANCE * rounding_at(magnitude); step > magnitude * DBL_EPSILON;
       step /= 4) {
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
      double bearing = fmod(gap.middle + shares[i] * gap.half, FULL_TURN);
      Vec trial = vec_step(*start, bearing_direction(bearing), step);
      Piece way = piece_between(*start, trial);
      RayHit blocker;
      if (!vec_is_finite(trial) || piece_is_point(way) ||
          turn_to_opening(gap, span_bearing(piece_span(way))) >= 0 ||
          cast_first_hit(c, &way, &blocker) != NONE)
        continue;
      *start = trial;
      return true;
    }
  }
  return false;
}

/* Lists the blinds at a leg's start, and returns the first solid that gives any, or NONE.
 * `magnitude` is raised to the size of their coordinates, as far as the leg's own. */
OUT_OF_LINE ItemId find_start_blinds(Caster *c, const Piece *leg, List *blinds, double *magnitude) {
  Query *q = c->query;
  double reach = box_magnitude(piece_bounds(*leg));
  ItemId touched = NONE;
  Search search;
  search_box(&search, query_tree(q), box_at(leg->a), q->mask);
  for (ItemId id; (id = next_masked(q, &search)) != NONE;) {
    const Shape *s = query_shape(q, id);
    size_t count = blinds->count;
    add_solid_blinds(blinds, s, leg->a);
    if (blinds->count > count && !blocks_caster(c, id)) blinds->count = count;
    if (blinds->count == count) continue;
    *magnitude = greater(*magnitude, lesser(shape_magnitude(s), reach));
    if (added_before(q->world, id, touched)) touched = id;
  }
  return touched;
}

INTERNAL ItemId leave_solids(Caster *c, Piece *leg) {
  if (piece_is_point(*leg)) return NONE;
  List blinds;
  list_open(&blinds, &c->query->scratch, sizeof(Wall));
  double magnitude = vec_max_norm(leg->a);
  ItemId touched = find_start_blinds(c, leg, &blinds, &magnitude);
  if (touched != NONE) {
    Opening gap = find_opening(&blinds, span_bearing(piece_span(*leg)));
    if (step_into_opening(c, &leg->a, gap, magnitude)) touched = NONE;
  }
  list_close(&blinds);
  return touched;
}
