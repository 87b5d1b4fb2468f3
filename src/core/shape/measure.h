/* Area and centroid, by the even-odd rule. */
#ifndef GEOM2D_SHAPE_MEASURE_H
#define GEOM2D_SHAPE_MEASURE_H

#include "edge_walk.h"

/* The stretches that part inside from outside, each turned so that the inside is on its left. */
typedef struct {
  Survey survey;
  List edges;
} Border;

/* Where an outline crosses itself, a sliver's centroid needs the crossing to twice the precision.
 */
typedef struct {
  Span rounded, rest;
} BorderEdge;

INLINE Vec exact_point_rest(const ExactPoint *point) {
  return point->crossing ? crossing_rest(&point->p, &point->q, point->at) : vec(0, 0);
}

static bool collect_border(const EdgeWalk *walk, Survey *survey) {
  Standing own = walk->in[1];
  if (!(own.covers & 1) || own.earlier) return false;
  bool left_inside = own.inside == (nudged_side(piece_span(walk->segment)) > 0);
  const ExactPoint *from = left_inside ? walk->from : walk->to,
                   *to = left_inside ? walk->to : walk->from;
  LIST_PUSH(&((Border *)survey)->edges, BorderEdge,
            (BorderEdge){{from->at, to->at}, {exact_point_rest(from), exact_point_rest(to)}});
  return false;
}

typedef struct {
  Scaled x, y, w;
} Moments;

OUT_OF_LINE Moments moments_by_wide(const BorderEdge *edges, size_t count) {
  Pool pool;
  pool.used = 0;
  WideStore x = wide_store(&pool, 3), y = wide_store(&pool, 3), w = wide_store(&pool, 2);
  Wide zero = wide_of(&pool, 0);
  WideCrossing sum = {zero, zero, zero};
  int used = pool.used;
  for (size_t i = 0; i < count; i++) {
    sum = wide_add_moments(&pool, sum, edges[i].rounded, edges[i].rest);
    sum = (WideCrossing){wide_stored(sum.x, x), wide_stored(sum.y, y), wide_stored(sum.w, w)};
    pool.used = used;
  }
  return (Moments){wide_scaled(sum.x), wide_scaled(sum.y), wide_scaled(sum.w)};
}

static Moments moments_of(const BorderEdge *edges, size_t count, double magnitude) {
  FineCrossing sum = {fine_of(0), fine_of(0), fine_of(0)};
  for (size_t i = 0; i < count; i++)
    sum = fine_add_moments(NULL, sum, edges[i].rounded, edges[i].rest);
  Fine weight = {fine_value(sum.w) * magnitude, 0,
                 sum.x.error + sum.y.error}; /* x and y may be near 0 */
  if (!fine_settles(sum.w, FOR_VALUE) || !fine_settles(weight, FOR_VALUE))
    return moments_by_wide(edges, count);
  return (Moments){scaled(fine_value(sum.x)), scaled(fine_value(sum.y)), scaled(fine_value(sum.w))};
}

static Moments polygon_moments(const Shape *polygon, Scratch *scratch) {
  const Outline *o = polygon->outline;
  Border border;
  border.survey = (Survey){collect_border, NULL, OWN_SIDES, EVERYWHERE};
  list_open(&border.edges, scratch, sizeof(BorderEdge));
  int winding;
  bool convex = outline_is_convex(o, 0, &winding);
  if (!convex) survey_outline(polygon, &border.survey, scratch);
  for (uint32_t i = 0; convex && i < o->edges; i++)
    LIST_PUSH(&border.edges, BorderEdge, (BorderEdge){.rounded = piece_span(outline_edge(o, i))});
  Moments moments = moments_of(border.edges.items, border.edges.count, box_magnitude(o->bounds));
  list_close(&border.edges);
  return moments;
}

static double polygon_area(const Shape *polygon, Scratch *scratch) {
  return fabs(unscaled(scaled_div(polygon_moments(polygon, scratch).w, scaled(2))));
}

/* With no area, the centre of the bounds. */
static Vec polygon_centroid(const Shape *polygon, Scratch *scratch) {
  Moments m = polygon_moments(polygon, scratch);
  Box bounds = polygon->outline->bounds;
  if (m.w.value == 0) return box_clamp(bounds, box_centre(bounds));
  Scaled w = scaled_mul(m.w, scaled(3));
  return box_clamp(bounds, vec(unscaled(scaled_div(m.x, w)), unscaled(scaled_div(m.y, w))));
}

static bool is_border(const EdgeWalk *walk, Survey *survey) {
  (void)survey;
  return walk->in[1].covers & 1;
}

static bool shape_has_area(const Shape *s, Scratch *scratch) {
  if (s->kind == RECT) return rect_has_area(s);
  if (s->kind != POLYGON) return shape_radius(s) > 0;
  Survey survey = {is_border, NULL, OWN_COVERS, EVERYWHERE};
  return survey_outline(s, &survey, scratch);
}

#endif
