#include "beam.h"

#include "../base/sort.h"

static void complete_impact(Caster *c, const Piece *segment, BeamImpact *impact) {
  hit_complete(&impact->hit, segment, true);
  impact->at_junction = cast_apply_seam_rule(c, segment, &impact->id, &impact->hit);
}

/* An end of a wall that a segment passes within rounding. */
typedef struct {
  double t;
  Vec end, other_end;
} NearEnd;

static int near_end_order(const void *a, const void *b) {
  const NearEnd *p = a, *q = b;
  int order = p->t != q->t ? compare(p->t, q->t) : vec_compare(p->end, q->end);
  return order ? order : compare(vec_max_norm(q->other_end), vec_max_norm(p->other_end));
}

static void add_if_near(List *ends, const Piece *segment, Vec end, Vec other_end) {
  Junction j;
  if (!junction_near(&j, segment, end, other_end)) return;
  Span u = piece_span(*segment);
  double t = unscaled(scaled_div(dot_value(u, span(segment->a, end)), span_length2(u)));
  LIST_PUSH(ends, NearEnd, (NearEnd){t, end, other_end});
}

/* Lists in order the ends that a segment passes before `stop`, and perhaps a few further on. */
OUT_OF_LINE void find_near_ends(const Query *q, const Piece *segment, Vec stop, List *ends) {
  Piece way = piece_between(segment->a, stop);
  double margin = rounding_at(box_magnitude(piece_bounds(way)));
  PieceSearch search;
  piece_search_along(&search, query_tree(q), &way, margin, q->mask);
  for (ItemId id; (id = piece_search_next(&search)) != NONE;) {
    const Shape *s = query_shape(q, id);
    if (!mask_passes(q, id) || shape_radius(s) > 0) continue;
    Scan scan;
    scan_piece(&scan, s, &way, margin);
    for (Piece wall; scan_next(&scan, &wall);) {
      add_if_near(ends, segment, wall.a, wall.b);
      add_if_near(ends, segment, wall.b, wall.a);
    }
  }
  list_sort(ends, near_end_order);
}

/* Sets the impact to an end and returns true, unless the segment only grazes the walls there. */
static bool hit_near_end(Caster *c, const Piece *segment, const NearEnd *near, BeamImpact *impact) {
  Junction j;
  if (!junction_near(&j, segment, near->end, near->other_end)) return false;
  junction_gather(&j, c);
  const JunctionEdge *face = junction_face(&j);
  if (!face || junction_grazes(&j, face)) return false;
  RayHit hit = {
      .t = near->t, .kind = AT_VERTEX, .side = face->side, .wall = face->wall, .at = j.at};
  hit_complete(&hit, segment, true);
  *impact = (BeamImpact){.id = (ItemId)face->owner, .hit = hit, .at_junction = true};
  return true;
}

/* Replaces an impact with the first end that is hit before it, if there is one. */
OUT_OF_LINE void hit_near_ends(Caster *c, const Piece *segment, BeamImpact *impact) {
  List list;
  list_open(&list, &c->query->scratch, sizeof(NearEnd));
  find_near_ends(c->query, segment, impact->hit.at, &list);
  const NearEnd *ends = list.items;
  for (size_t i = 0; i < list.count && ends[i].t < impact->hit.t; i++) {
    bool is_repeated = i > 0 && vec_equal(ends[i].end, ends[i - 1].end);
    if (!is_repeated && hit_near_end(c, segment, &ends[i], impact)) break;
  }
  list_close(&list);
}

INTERNAL bool beam_cast(Caster *c, Piece segment, BeamImpact *impact) {
  if (piece_is_point(segment)) return false;
  impact->id = cast_first_hit(c, &segment, &impact->hit);
  if (impact->id != NONE) complete_impact(c, &segment, impact);
  else impact->hit = (RayHit){.t = 1, .at = segment.b};
  hit_near_ends(c, &segment, impact);
  impact->magnitude = box_magnitude(box_between(segment.a, impact->hit.at));
  return impact->id != NONE;
}

static ItemId first_between(Caster *c, Piece way, RayHit *hit) {
  return piece_is_point(way) ? NONE : cast_first_hit(c, &way, hit);
}

INTERNAL bool is_in_view(Caster *c, Vec from, Vec to) {
  RayHit hit;
  return first_between(c, piece_between(from, to), &hit) == NONE || hit.t == 1;
}

/* Sets `start` to the point one step from a junction along the reflected line, and returns whether
 * that is visible. Starting there keeps a beam that is aimed from corner to corner on course. */
static bool spawn_past_junction(Caster *c, Piece segment, const RayHit *hit, double step,
                                Vec *start) {
  Vec heading = span_unit(piece_span(segment));
  *start =
      vec_step(hit->at, vec_step(heading, hit->normal, -2 * vec_dot(heading, hit->normal)), step);
  RayHit blocker;
  return vec_is_finite(*start) &&
         first_between(c, piece_between(segment.a, *start), &blocker) == NONE;
}

/* Looks for a point about `step` from an impact that is visible from the segment's start. It tries
 * stepping back and off the wall (1), back and to each side of a wall that the segment may have
 * grazed (2, 3), widely and then narrowly, and straight back, which alone is free in a sharp corner
 * (4):
 *
 *                2     1
 *     start ---- 4 ----- impact
 *                3
 *
 * Returns true if trial->b is the point to start from. Otherwise `trial` is the last cast that it
 * tried, and `blocker` is what that hit. */
static bool find_visible_point(Caster *c, Piece *trial, Vec back, double step, const RayHit *impact,
                               BeamImpact *blocker) {
  static const double outward[] = {1, 0, 0, 0, 0, 0}, aside[] = {0, 1, -1, 0.0625, -0.0625, 0};
  for (size_t i = 0; i < sizeof aside / sizeof *aside; i++) {
    Vec way = vec_step(vec_step(back, impact->normal, outward[i]), vec_left(back), aside[i]);
    if (aside[i] != 0 && vec_dot(way, impact->normal) < 0) continue; /* round the wall's end */
    trial->b = vec_step(impact->at, way, step);
    if (!vec_is_finite(trial->b)) {
      trial->b = trial->a;
      return true;
    }
    blocker->id = first_between(c, *trial, &blocker->hit);
    if (blocker->id == NONE) return true;
  }
  return false;
}

INTERNAL Vec beam_spawn_point(Caster *c, Piece segment, BeamImpact *impact) {
  Vec back = span_unit(span(segment.b, segment.a));
  double magnitude = impact->magnitude, offset = SPAWN_OFFSET * rounding_at(magnitude);
  Vec start;
  if (impact->at_junction && spawn_past_junction(c, segment, &impact->hit, offset, &start))
    return start;
  for (double step = least_step(magnitude);; step *= 2) {
    if (impact->at_junction) step = greater(step, offset);
    if (step >= lesser(vec_max_norm(vec_sub(impact->hit.at, segment.a)), DBL_MAX)) return segment.a;
    Piece trial = segment;
    BeamImpact blocker = *impact;
    if (find_visible_point(c, &trial, back, step, &impact->hit, &blocker)) return trial.b;
    complete_impact(c, &trial, &blocker);
    if (vec_dot(blocker.hit.normal, back) <= 0) continue; /* only the trial runs into it */
    blocker.hit.t = faithful_time(scaled(blocker.hit.t * impact->hit.t), -1);
    *impact = blocker;
  }
}
