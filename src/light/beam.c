#include "beam.h"

#include "../base/sort.h"

static void complete_strike(Caster *c, const Piece *leg, Strike *strike) {
  hit_complete(&strike->hit, leg, true);
  strike->at_junction = cast_heed_seam(c, leg, &strike->id, &strike->hit);
}

/* An end of a wall that a leg passes within rounding. */
typedef struct {
  double t;
  Vec end, other_end;
} NearEnd;

static int near_end_order(const void *a, const void *b) {
  const NearEnd *p = a, *q = b;
  int order = p->t != q->t ? compare(p->t, q->t) : vec_compare(p->end, q->end);
  return order ? order : compare(vec_max_norm(q->other_end), vec_max_norm(p->other_end));
}

static void add_if_near(List *ends, const Piece *leg, Vec end, Vec other_end) {
  Junction j;
  if (!junction_near(&j, leg, end, other_end)) return;
  Span u = piece_span(*leg);
  double t = unscaled(scaled_div(dot_value(u, span(leg->a, end)), span_length2(u)));
  LIST_PUSH(ends, NearEnd, (NearEnd){t, end, other_end});
}

/* Lists in order the ends that a leg passes on its way to a point, and perhaps a few further on. */
OUT_OF_LINE void find_near_ends(const Query *q, const Piece *leg, Vec stop, List *ends) {
  Piece way = piece_between(leg->a, stop);
  double margin = rounding_at(box_magnitude(piece_bounds(way)));
  PieceSearch trace;
  piece_search_along(&trace, query_tree(q), &way, margin, q->mask);
  for (ItemId id; (id = piece_search_next(&trace)) != NONE;) {
    const Shape *s = query_shape(q, id);
    if (!mask_passes(q, id) || shape_radius(s) > 0) continue;
    Scan scan;
    scan_piece(&scan, s, &way, margin);
    for (Piece wall; scan_next(&scan, &wall);) {
      add_if_near(ends, leg, wall.a, wall.b);
      add_if_near(ends, leg, wall.b, wall.a);
    }
  }
  list_sort(ends, near_end_order);
}

/* Makes an end the strike, and returns true, if the leg does more than skim the walls there. */
static bool strike_end(Caster *c, const Piece *leg, const NearEnd *near, Strike *strike) {
  Junction j;
  junction_near(&j, leg, near->end, near->other_end);
  junction_gather(&j, c);
  const JunctionEdge *face = junction_face(&j);
  if (!face || junction_grazes(&j, face)) return false;
  RayHit hit = {
      .t = near->t, .kind = AT_VERTEX, .side = face->side, .wall = face->wall, .at = j.at};
  hit_complete(&hit, leg, true);
  *strike = (Strike){.id = (ItemId)face->owner, .hit = hit, .at_junction = true};
  return true;
}

/* Replaces a strike with the first end that is struck before it, if there is one. */
OUT_OF_LINE void strike_near_ends(Caster *c, const Piece *leg, Strike *strike) {
  List list;
  list_open(&list, &c->query->scratch, sizeof(NearEnd));
  find_near_ends(c->query, leg, strike->hit.at, &list);
  const NearEnd *ends = list.items;
  for (size_t i = 0; i < list.count && ends[i].t < strike->hit.t; i++) {
    bool is_repeated = i > 0 && vec_equal(ends[i].end, ends[i - 1].end);
    if (!is_repeated && strike_end(c, leg, &ends[i], strike)) break;
  }
  list_close(&list);
}

INTERNAL bool leg_strike(Caster *c, Piece leg, Strike *strike) {
  if (piece_is_point(leg)) return false;
  strike->id = cast_first_hit(c, &leg, &strike->hit);
  if (strike->id != NONE) complete_strike(c, &leg, strike);
  else strike->hit = (RayHit){.t = 1, .at = leg.b};
  strike_near_ends(c, &leg, strike);
  strike->magnitude = box_magnitude(box_between(leg.a, strike->hit.at));
  return strike->id != NONE;
}

static ItemId first_between(Caster *c, Piece way, RayHit *hit) {
  return piece_is_point(way) ? NONE : cast_first_hit(c, &way, hit);
}

INTERNAL bool is_in_view(Caster *c, Vec from, Vec to) {
  RayHit hit;
  return first_between(c, piece_between(from, to), &hit) == NONE || hit.t == 1;
}

/* The point a step past a junction on the reflected line, if that is in open view. Starting there
 * keeps a beam that is aimed from corner to corner exactly on course. */
static bool find_way_on(Caster *c, Piece leg, const RayHit *hit, double step, Vec *start) {
  Vec heading = span_unit(piece_span(leg));
  *start =
      vec_step(hit->at, vec_step(heading, hit->normal, -2 * vec_dot(heading, hit->normal)), step);
  RayHit blocker;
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
    static const double outward[] = {1, 0, 0, 0, 0, 0}, aside[] = {0, 1, -1, 0.0625, -0.0625, 0};
    Vec normal = strike->hit.normal;
    Piece trial = leg;
    Strike blocker = *strike;
    for (size_t i = 0; i < sizeof aside / sizeof *aside; i++) {
      Vec way = vec_step(vec_step(back, normal, outward[i]), vec_left(back), aside[i]);
      if (aside[i] != 0 && vec_dot(way, normal) < 0) continue; /* it leads round the wall's end */
      trial.b = vec_step(at, way, step);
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
