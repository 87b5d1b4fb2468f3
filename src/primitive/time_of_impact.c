#include "time_of_impact.h"

#include "capsule.h"
#include "separating_axes.h"

/* A time is a quotient of a few values that are each within 2^-44 of themselves. One that is this
 * near to 1 is checked against the end of the move exactly. */
#define NEAR_END 0x1p-40

INLINE bool is_near_end(double time) { return fabs(time - 1) < NEAR_END; }
INLINE double before_end(double time) { return clamp(time, 0, JUST_BELOW_ONE); }

/* For shapes that overlap already, with `axis` as that of their minimum translation. Returns
 * whether the move leads deeper. */
static bool impact_at_start(TimeOfImpact *impact, Axis axis) {
  *impact = (TimeOfImpact){0, axis_normal(axis), true};
  return axis.rate > 0;
}

/* Whether the move ends with the shapes overlapping across the current edge. */
OUT_OF_LINE bool ends_across(const Axes *axes) {
  Vec back = axes->of_mover ? axes->move : vec_negated(axes->move);
  Vec leading = axes->other->vertices[convex_leftmost(axes->other, axes->edge.along, NONE)];
  return moved_cross_sign(axes->edge.along, span(axes->edge.through, leading), back) > 0;
}

/* Whether the obstacle stays on one side of the strip that the mover sweeps. */
static bool passes_by(const Convex *mover, Vec move, const Convex *obstacle) {
  for (int side = 0; side < 2; side++, move = vec_negated(move)) {
    uint32_t hint = NONE;
    Line flank = {mover->vertices[convex_leftmost(mover, span_of(vec_negated(move)), NONE)],
                  span_of(move)};
    if (convex_separation(obstacle, flank, &hint) >= 0) return true;
  }
  return false;
}

/* The time of impact for shapes with no radius: the latest of the times at which the axes' gaps
 * close. Where corner meets corner, several close at once, and the one that the move runs against
 * least gives the normal. */
static bool impact_without_radii(const Convex *mover, Vec move, const Convex *obstacle,
                                 TimeOfImpact *impact) {
  Axis last = NO_AXIS, shallowest = NO_AXIS;
  double time = -1; /* until an axis parts them */
  Axes axes = axes_of(mover, move, obstacle);
  for (Axis axis; axes_next(&axes, &axis);) {
    if (axis.gap < 0) {
      if (time < 0 && axis_separates_more(axis, shallowest)) shallowest = axis;
      continue;
    }
    if (axis.rate <= 0) return false;
    double closes = axis.gap / lesser(axis.rate, DBL_MAX);
    if (is_near_end(closes) ? !ends_across(&axes) : closes >= 1) return false;
    if (closes == time ? axis.rate < last.rate : closes > time) last = axis;
    time = greater(closes, time);
  }
  if (time < 0) return impact_at_start(impact, shallowest);
  *impact = (TimeOfImpact){before_end(time), axis_normal(last), false};
  return !passes_by(mover, move, obstacle);
}

/* Whether a move ends no nearer than the reach to a line or to a vertex, and has not gone right
 * through that reach on the way. `e` leads from its start to them. */
OUT_OF_LINE bool ends_before_line(Span along, Span e, Vec move, Reach reach) {
  return moved_line_gap_sign(along, e, move, reach) >= 0 && moved_cross_sign(along, e, move) > 0;
}

OUT_OF_LINE bool ends_before_vertex(Span e, Vec move, Reach reach) {
  return moved_point_gap_sign(e, move, reach) >= 0 &&
         moved_cross_sign(span_of(vec_right(move)), e, move) > 0;
}

/* Returns the time at which a point that goes along `path` comes within reach of an edge, level
 * with some point between the piece's ends; or infinity if it does not. `rate` is how far the whole
 * move runs against the edge. */
static double side_time(Line path, Reach reach, Piece piece, Line edge, double rate) {
  Vec centre = path.through, move = path.along.to;
  if (line_side(edge, centre) >= 0) return HUGE_VAL;
  double time = unscaled_signed(
      scaled_div(line_clearance(edge, centre, reach), scaled(lesser(rate, DBL_MAX))));
  bool late = is_near_end(time)
                  ? ends_before_line(edge.along, span(centre, edge.through), move, reach)
                  : time >= 1;
  if (time < 0 || late) return HUGE_VAL;
  int turn = cross_sign(piece_span(piece), path.along);
  return passed_shoulder(piece, reach, path, turn, -turn) ? HUGE_VAL : time;
}

/* Whether a shape that moves by `move` first meets an edge of another, and not a vertex. If so, it
 * fills in `impact`. For each edge, only the vertex that is furthest toward it can be first, or
 * else a neighbour that is just as far. */
static bool meets_side(const Convex *moving, Vec move, const Convex *fixed, Reach reach,
                       TimeOfImpact *impact) {
  if (!moving->solid && moving->piece.ends == NO_ENDS) return false; /* its own sides come first */
  for (uint32_t i = 0; i < fixed->edges; i++) {
    Line edge = convex_edge(fixed, i);
    double rate = leftward(edge.along, span_of(move));
    if (rate <= 0) continue;
    if (!moving->solid && moving->piece.ends == ONE_END &&
        leftward(edge.along, piece_span(moving->piece)) > 0)
      continue;
    uint32_t count = moving->count,
             lead = count > 1 ? search_leftmost(moving, edge.along, NONE) : 0;
    for (uint32_t k = 0; k < 3 && k < count; k++) {
      Vec vertex = moving->vertices[(lead + (k == 2 ? count - 1 : k)) % count];
      if (k && leftward(edge.along, span(moving->vertices[lead], vertex)) < 0) continue;
      double time =
          side_time((Line){vertex, span_of(move)}, reach, convex_piece(fixed, i), edge, rate);
      if (time == HUGE_VAL) continue;
      *impact = (TimeOfImpact){before_end(time), vec_right(span_unit(edge.along)), false};
      return true;
    }
  }
  return false;
}

/* Takes the time at which a moving disc comes to hold a vertex, if that is before `impact->t`. */
static void try_vertex(Line path, Reach reach, Vec vertex, TimeOfImpact *impact) {
  Span e = span(path.through, vertex);
  if (dot_sign(path.along, e) <= 0 || line_gap_sign(path.along, e, reach) >= 0) return;
  Chord chord = chord_of(path, vertex, reach);
  double time = unscaled(chord_time(&chord, path, vertex, reach, ENTRY));
  bool late = is_near_end(time) ? ends_before_vertex(e, path.along.to, reach) : time >= 1;
  if (!late && before_end(time) < impact->t)
    *impact = (TimeOfImpact){before_end(time),
                             chord_normal(&chord, path.along, ENTRY, reach_scaled(reach)), false};
}

/* One of the shapes has a radius, and so at most two vertices: this is linear in the other's. */
static bool impact_with_radii(const Convex *mover, Vec move, const Convex *obstacle,
                              TimeOfImpact *impact) {
  Axis start = max_separation_with_radii(mover, move, obstacle, 0);
  if (start.gap < 0) return impact_at_start(impact, start);
  if (start.rate <= 0 || start.gap > start.rate * (1 + NEAR_END)) return false;
  *impact = (TimeOfImpact){0, axis_normal(start), false};
  if (start.gap == 0) return true;
  /* A side that is met at all is met first. */
  Reach reach = {mover->radius, obstacle->radius, 0};
  if (meets_side(mover, move, obstacle, reach, impact)) return true;
  if (meets_side(obstacle, vec_negated(move), mover, reach, impact)) {
    impact->normal = vec_negated(impact->normal);
    return true;
  }
  if (!obstacle->solid && obstacle->piece.ends == NO_ENDS) return false;
  impact->t = 1;
  for (uint32_t i = 0; i < mover->count; i++)
    for (uint32_t j = 0; j < obstacle->count; j++)
      try_vertex((Line){mover->vertices[i], span_of(move)}, reach, obstacle->vertices[j], impact);
  return impact->t < 1;
}

INTERNAL bool convex_time_of_impact(const Convex *mover, Vec move, const Convex *obstacle,
                                    TimeOfImpact *impact) {
  bool round = mover->radius > 0 || obstacle->radius > 0;
  return round ? impact_with_radii(mover, move, obstacle, impact)
               : impact_without_radii(mover, move, obstacle, impact);
}

/* Points further apart than this share of their coordinates differ by more than a time's error. */
#define POINTS_APART 0x1p-42

static bool is_plainly_outside(const Convex *c, Vec point, double margin) {
  for (uint32_t i = 0; i < c->edges; i++)
    if (vec_dot(convex_normal(c, i), vec_sub(point, c->vertices[i])) > margin) return true;
  return false;
}

/* One end of the mover's face, brought onto the obstacle's. Of two sides that are all but parallel,
 * rounding may have taken the wrong one for a face, and that point is then off the mover. They meet
 * at the nearest end of the mover's face instead. */
INTERNAL Vec impact_point(const Convex *mover, Vec move, const Convex *obstacle,
                          const TimeOfImpact *impact) {
  Piece face = convex_face(mover, vec_negated(impact->normal), 0);
  Piece fixed = convex_face(obstacle, impact->normal, 0);
  Vec point = face_nearest(fixed, vec_step(face.a, move, impact->t));
  Vec unmoved = vec_step(point, move, -impact->t);
  if (mover->radius + obstacle->radius > 0 || !vec_is_finite(unmoved)) return point;
  double margin = POINTS_APART * greater(box_magnitude(mover->bounds), vec_max_norm(point));
  return is_plainly_outside(mover, unmoved, margin + DBL_MIN)
             ? vec_step(face_nearest(face, unmoved), move, impact->t)
             : point;
}
