/* One hull moving against another, solved in closed form.
 *
 * With no slack the outcome is exact: sliding along, leaving, and ending in contact are misses.
 * With some, an overlap counts only if it would get deeper than that, and the mover is then
 * stopped where it first touched. */
#ifndef GEOM2D_PRIMITIVE_TIME_OF_IMPACT_H
#define GEOM2D_PRIMITIVE_TIME_OF_IMPACT_H

#include "circle.h"
#include "normal_cone.h"
#include "separating_axes.h"

typedef struct {
  bool overlapping; /* they overlap at the start, by `depth` */
  double depth;     /* or 0 */
  double time;      /* when the overlap would pass the slack */
  double t;         /* when they touch */
  double rate;      /* how far the whole move runs against the normal */
  Vec normal;       /* faces the mover */
  Cone cone;        /* every normal that would do */
} Impact;

INLINE Impact overlap_of(double depth, double rate, Vec normal) {
  return (Impact){
      .overlapping = true, .depth = depth, .rate = rate, .normal = normal, .cone = cone_of(normal)};
}

/* A computed time this near to 1 is checked against the end of the move exactly. */
INLINE bool is_near_end(double time) { return fabs(time - 1) < 0x1p-40; }
INLINE double before_end(double time) { return clamp(time, 0, 1 - 0x1p-53); }

INLINE bool impact_at_start(Impact *impact, Axis axis) {
  *impact = overlap_of(-axis.gap, axis.rate, axis_normal(axis));
  return true;
}

/* Whether the move ends with the hulls overlapping across the current edge. */
OUT_OF_LINE bool ends_across(const Axes *axes) {
  Vec back = axes->of_mover ? axes->move : vec_negated(axes->move);
  Vec leading = axes->other->vertices[hull_leftmost(axes->other, axes->edge.along, NONE)];
  return moved_cross_sign(axes->edge.along, span(axes->edge.through, leading), back) > 0;
}

/* Whether the obstacle stays on one side of the strip that the mover sweeps. */
static bool passes_by(const Hull *mover, Vec move, const Hull *obstacle, double slack) {
  for (int side = 0; side < 2; side++, move = vec_negated(move)) {
    uint32_t hint = NONE;
    Line flank = {mover->vertices[hull_leftmost(mover, span_of(vec_negated(move)), NONE)],
                  span_of(move)};
    if (hull_clearance(obstacle, flank, &hint) >= -slack) return true;
  }
  return false;
}

/* At a corner several axes close together. The one that blocks least is taken for the surface.
 * Returns false if the hulls plainly meet across one axis alone. */
static bool settle_corner(Axes axes, double slack, Impact *impact) {
  int open = 0;
  impact->cone = cone_of(impact->normal);
  for (Axis axis; axes_next(&axes, &axis);) {
    double closed = -2 * slack - 0x1p-42 * lesser(fabs(axis.gap), DBL_MAX);
    bool at_touch = axis.gap - impact->t * axis.rate >= closed;
    open += at_touch || !(axis.gap - impact->time * axis.rate < closed);
    if (!at_touch) continue;
    Vec normal = axis_normal(axis);
    cone_widen(&impact->cone, normal);
    if (normals_agree(normal, impact->normal) || axis.rate >= impact->rate) continue;
    impact->normal = normal;
    impact->rate = axis.rate;
  }
  return open != 1;
}

/* The hulls overlap once every axis has closed. */
static bool flat_impact(const Hull *mover, Vec move, const Hull *obstacle, double slack,
                        Impact *impact) {
  Axis last = NO_AXIS, shallowest = NO_AXIS;
  double time = -1;
  Axes axes = axes_of(mover, move, obstacle);
  for (Axis axis; axes_next(&axes, &axis);) {
    if (axis.gap < -slack) {
      if (time < 0 && axis_is_wider(axis, shallowest)) shallowest = axis;
      continue;
    }
    if (axis.rate <= 0) return false;
    double closes = (axis.gap + slack) / lesser(axis.rate, DBL_MAX);
    if (slack == 0 && is_near_end(closes) ? !ends_across(&axes) : closes >= 1) return false;
    if (closes > time) last = axis;
    time = greater(closes, time);
  }
  if (time < 0) return impact_at_start(impact, shallowest);

  *impact = (Impact){.time = time,
                     .t = before_end(last.gap / last.rate),
                     .rate = last.rate,
                     .normal = axis_normal(last)};
  return !settle_corner(axes_of(mover, move, obstacle), slack, impact) ||
         !passes_by(mover, move, obstacle, slack);
}

/* When a moving disc enters the band beside a piece, between its ends; or infinity. */
static double side_time(Line path, Reach reach, Piece piece, Line edge) {
  Vec centre = path.through, move = path.along.to;
  double rate = leftward(edge.along, path.along);
  if (rate <= 0 || line_side(edge, centre) >= 0) return HUGE_VAL;
  double time = unscaled_signed(
      scaled_div(line_clearance(edge, centre, reach), scaled(lesser(rate, DBL_MAX))));
  bool late = is_near_end(time)
                  ? moved_line_gap_sign(edge.along, span(centre, edge.through), move, reach) >= 0
                  : time >= 1;
  if (time < 0 || late) return HUGE_VAL;
  Span across = span_reversed(span_left(piece_span(piece)));
  double drift = time * leftward(across, path.along);
  if (piece.ends != NO_ENDS && leftward(across, span(piece.a, centre)) + drift < 0) return HUGE_VAL;
  if (piece.ends == TWO_ENDS && leftward(across, span(piece.b, centre)) + drift > 0)
    return HUGE_VAL;
  return time;
}

/* When a moving disc, which does not hold a vertex yet, comes to; or infinity. */
static double vertex_time(Line path, Reach reach, Vec vertex, Chord *chord) {
  Span e = span(path.through, vertex);
  if (line_gap_sign(path.along, e, reach) >= 0 || dot_sign(path.along, e) <= 0) return HUGE_VAL;
  *chord = chord_of(path, vertex, reach);
  double time = unscaled(chord_time(chord, path, vertex, reach, ENTRY));
  return (is_near_end(time) ? moved_point_gap_sign(e, path.along.to, reach) >= 0 : time >= 1)
             ? HUGE_VAL
             : time;
}

/* A disc that starts clear of a hull meets a side or a vertex first. */
static bool disc_impact(Line path, Reach reach, const Hull *h, double slack, Impact *impact) {
  Reach shrunk = {reach.a, reach.b, -slack};
  double time = HUGE_VAL;
  uint32_t side = NONE, vertex = NONE;
  Chord chord;
  for (uint32_t i = 0; i < h->edges; i++) {
    double at = side_time(path, shrunk, hull_piece(h, i), hull_edge(h, i));
    if (at < time) time = at, side = i;
  }
  /* A side that is met at all is met first, and a line has no vertex. */
  for (uint32_t i = 0; side == NONE && (h->solid || h->piece.ends != NO_ENDS) && i < h->count;
       i++) {
    double at = vertex_time(path, shrunk, h->vertices[i], &chord);
    if (at < time) time = at, vertex = i;
  }
  if (time == HUGE_VAL) return false;
  *impact = (Impact){.time = greater(time, 0)};
  if (side != NONE) {
    Line edge = hull_edge(h, side);
    impact->rate = leftward(edge.along, path.along);
    impact->t = before_end(slack > 0 ? time - slack / impact->rate : time);
    impact->normal = vec_right(span_unit(edge.along));
    return true;
  }
  Span away = span(h->vertices[vertex], path.through);
  bool touching = point_gap_sign(away, reach) <= 0;
  if (!touching) chord = chord_of(path, away.from, reach);
  impact->t =
      touching ? 0 : before_end(unscaled(chord_time(&chord, path, away.from, reach, ENTRY)));
  impact->normal =
      touching ? span_unit(away) : chord_normal(&chord, path.along, ENTRY, reach_scaled(reach));
  impact->rate = -vec_dot(path.along.to, impact->normal);
  return true;
}

static bool round_impact(const Hull *mover, Vec move, const Hull *obstacle, double slack,
                         Impact *impact) {
  slack = lesser(slack, greater(mover->radius, obstacle->radius) / 2);
  Axis start = round_axis(mover, move, obstacle, -slack);
  if (start.gap < 0) {
    start.gap -= slack;
    return impact_at_start(impact, start);
  }
  if (start.rate <= 0 || start.gap > start.rate * (1 + 0x1p-40)) return false;
  Reach reach = {mover->radius, obstacle->radius, 0};
  bool reversed = mover->edges; /* the obstacle is the disc */
  Line path = {(reversed ? obstacle : mover)->vertices[0],
               span_of(reversed ? vec_negated(move) : move)};
  if (!disc_impact(path, reach, reversed ? mover : obstacle, slack, impact)) return false;
  if (reversed) impact->normal = vec_negated(impact->normal);
  impact->cone = cone_of(impact->normal);
  return true;
}

/* The mover must have area, and be wider than the slack. */
static bool hulls_impact(const Hull *mover, Vec move, const Hull *obstacle, double slack,
                         Impact *impact) {
  bool round = mover->radius > 0 || obstacle->radius > 0;
  return round ? round_impact(mover, move, obstacle, slack, impact)
               : flat_impact(mover, move, obstacle, slack, impact);
}

/* A point on both hulls at an impact: one end of the mover's face, brought onto the obstacle's. */
static Vec impact_point(const Hull *mover, Vec move, const Hull *obstacle, const Impact *impact) {
  Vec leading = vec_step(hull_face(mover, vec_negated(impact->normal)).a, move, impact->t);
  Piece face = hull_face(obstacle, impact->normal);
  if (piece_is_point(face) || !vec_is_finite(leading)) return face.a;
  return piece_approach(face, leading, reach_of(0)).foot;
}

#endif
