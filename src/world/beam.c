#include "beam.h"

#include "blinds.h"

static void complete_strike(Caster *c, const Piece *leg, Strike *strike) {
  hit_complete(&strike->hit, leg, true);
  strike->at_junction = cast_heed_seam(c, leg, &strike->id, &strike->hit);
}

/* Makes the first end of a wall the strike, if the leg passes within rounding of it before the
 * strike so far, and does more than skim the walls there. */
static void consider_end(Caster *c, const Piece *leg, Piece wall, Vec *last_end, Strike *strike) {
  Vec end = wall.a;
  Junction j;
  if (!junction_near(&j, leg, end, wall.b) || vec_equal(end, *last_end)) return;
  *last_end = end; /* which many walls may share */
  Span u = piece_span(*leg), e = span(leg->a, end);
  double t = unscaled(scaled_div(dot_value(u, e), span_length2(u)));
  if (t >= strike->hit.t) return;
  junction_gather(&j, c);
  const Spoke *face = junction_face(&j);
  if (!face || junction_skims(&j, face)) return;
  Hit hit = {.t = t, .kind = AT_VERTEX, .side = face->side, .wall = face->wall, .at = end};
  hit_complete(&hit, leg, true);
  *strike = (Strike){.id = (ItemId)face->owner, .hit = hit, .at_junction = true};
}

static void strike_near_ends(Caster *c, const Piece *leg, Strike *strike) {
  Query *q = c->query;
  Piece way = piece_between(leg->a, strike->hit.at);
  double margin = rounding_at(box_magnitude(piece_bounds(way)));
  Vec last_end = leg->a;
  Trace trace;
  trace_piece(&trace, query_tree(q), &way, margin, q->mask);
  for (ItemId id; (id = trace_next(&trace)) != NONE;) {
    const Shape *s = query_shape(q, id);
    if (!mask_passes(q, id) || shape_radius(s) > 0) continue;
    Scan scan;
    scan_piece(&scan, s, &way, margin);
    for (Piece wall; scan_next(&scan, &wall);) {
      consider_end(c, leg, wall, &last_end, strike);
      consider_end(c, leg, piece_between(wall.b, wall.a), &last_end, strike);
    }
  }
}

INTERNAL bool leg_strike(Caster *c, Piece leg, Strike *strike) {
  if (piece_is_point(leg)) return false;
  strike->id = cast_first_hit(c, &leg, &strike->hit);
  if (strike->id != NONE) complete_strike(c, &leg, strike);
  else strike->hit = (Hit){.t = 1, .at = leg.b};
  strike_near_ends(c, &leg, strike);
  strike->magnitude = box_magnitude(box_between(leg.a, strike->hit.at));
  return strike->id != NONE;
}

static ItemId first_between(Caster *c, Piece way, Hit *hit) {
  return piece_is_point(way) ? NONE : cast_first_hit(c, &way, hit);
}

INTERNAL bool is_in_view(Caster *c, Vec from, Vec to) {
  Hit hit;
  return first_between(c, piece_between(from, to), &hit) == NONE || hit.t == 1;
}

/* The point a step past a junction on the reflected line, if that is in open view. Starting there
 * keeps a beam that is aimed from corner to corner exactly on course. */
static bool find_way_on(Caster *c, Piece leg, const Hit *hit, double step, Vec *start) {
  Vec heading = span_unit(piece_span(leg));
  *start =
      vec_step(hit->at, vec_step(heading, hit->normal, -2 * vec_dot(heading, hit->normal)), step);
  Hit blocker;
  return vec_is_finite(*start) && first_between(c, piece_between(leg.a, *start), &blocker) == NONE;
}

INTERNAL Vec leave_strike(Caster *c, Piece leg, Strike *strike) {
  Vec back = span_unit(span(leg.b, leg.a));
  double magnitude = strike->magnitude, clearance = CLEARANCE * rounding_at(magnitude);
  Vec start;
  if (strike->at_junction && find_way_on(c, leg, &strike->hit, clearance, &start)) return start;
  for (double step = least_step(magnitude);; step *= 2) {
    if (strike->at_junction) step = greater(step, clearance);
    Vec at = strike->hit.at;
    if (step >= lesser(vec_max_norm(vec_sub(at, leg.a)), DBL_MAX)) return leg.a;
    /* Away from the wall, or from one that the leg skims; in a sharp corner, only straight back. */
    Vec ways[4] = {vec_add(back, strike->hit.normal), vec_add(back, vec_left(back)),
                  vec_add(back, vec_right(back)), back};
    Piece trial = leg;
    Strike blocker = *strike;
    for (int i = 0; i < 4; i++) {
      trial.b = vec_step(at, ways[i], step);
      if (!vec_is_finite(trial.b)) return leg.a;
      blocker.id = first_between(c, trial, &blocker.hit);
      if (blocker.id == NONE) return trial.b;
    }
    complete_strike(c, &trial, &blocker);
    if (vec_dot(blocker.hit.normal, back) <= 0) continue; /* only the trial runs against that */
    blocker.hit.t = faithful_time(scaled(blocker.hit.t * strike->hit.t), -1);
    *strike = blocker;
  }
}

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
static Opening find_opening(const List *blinds, double heading) {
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
      Hit blocker;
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

INTERNAL ItemId leave_solids(Caster *c, Piece *leg) {
  Query *q = c->query;
  List blinds;
  list_open(&blinds, &q->scratch, sizeof(Wall));
  double magnitude = vec_max_norm(leg->a), reach = box_magnitude(piece_bounds(*leg));
  ItemId touched = NONE;
  Search search;
  search_box(&search, query_tree(q), box_at(leg->a), q->mask);
  for (ItemId id; (id = next_masked(q, &search)) != NONE;) {
    size_t count = blinds.count;
    add_solid_blinds(&blinds, query_shape(q, id), leg->a);
    if (blinds.count > count && !blocks_caster(c, id)) blinds.count = count;
    if (blinds.count == count) continue;
    magnitude = greater(magnitude, lesser(shape_magnitude(query_shape(q, id)), reach));
    if (added_before(q->world, id, touched)) touched = id;
  }
  bool sets_off = touched == NONE || piece_is_point(*leg) ||
                  step_into_opening(
                      c, &leg->a, find_opening(&blinds, span_bearing(piece_span(*leg))), magnitude);
  list_close(&blinds);
  return sets_off ? NONE : touched;
}
