/* Following a ring, edge by edge. */
#include "raw_curve.h"

#include "loop_removal.h"

INTERNAL void track_open(Track *track, Offset offset, Scratch *scratch) {
  ASSERT(offset.distance > 0);
  track->offset = offset;
  list_open(&track->stretches, scratch, sizeof(Stretch));
  list_open(&track->ends, scratch, sizeof(size_t));
}

INTERNAL void track_close(Track *track) {
  list_close(&track->ends);
  list_close(&track->stretches);
}

static Course course_between(Vec a, Vec b) {
  Vec along = span_unit(span(a, b));
  return (Course){a, b, along, vec_right(along), vec_dot(vec_sub(b, a), along)};
}

/* Adds the corner from the tip round a vertex, and leaves the tip at its end. */
static void add_corner(Track *track, StretchKind kind, Vec vertex, Vec to) {
  LIST_PUSH(&track->stretches, Stretch, (Stretch){track->tip, vertex, track->bearing, to, kind});
  track->tip = vec_step(vertex, to, track->offset.distance);
  track->bearing = to;
}

/* Adds an edge's side, from the tip, which is on it, to its end. */
static void add_side(Track *track, const Course *edge) {
  double distance = track->offset.distance;
  Vec foot = vec_step(track->tip, edge->normal, -distance);
  LIST_PUSH(&track->stretches, Stretch,
            (Stretch){track->tip, foot, edge->normal, edge->normal, SIDE});
  track->tip = vec_step(edge->b, edge->normal, distance);
  track->bearing = edge->normal;
}

/* Round joins go by the bearing, as rolling may have left it anywhere. A needless miter would show,
 * so the others go by the edges themselves. */
static StretchKind corner_kind(const Track *track, const Course *before, const Course *edge) {
  if (track->offset.join == GEOM2D_ROUND)
    return turns_outward(track->bearing, edge->normal) ? OUTER_CORNER : INNER_CORNER;
  Span u = span(before->a, before->b), v = span(edge->a, edge->b);
  int turn = cross_sign(u, v);
  if (turn == 0 && span_heading(u) != span_heading(v)) return LINE_END;
  return turn > 0 ? OUTER_CORNER : INNER_CORNER;
}

/* Cuts an inner corner short at the crossing of the two sides, if that is safe for any join: the
 * kite that it cuts off lies in the rectangles of both edges, and so is wound round once more than
 * it need be. A ring's first corner is never cut, or a point might lose its last winding. */
static bool cut_kite(Track *track, const Course *before, const Course *edge) {
  double distance = track->offset.distance, sine = vec_cross(edge->normal, before->normal);
  if (vec_dot(before->normal, edge->normal) < 0) return false;
  if (sine * distance > lesser(before->length, edge->length)) return false;
  track->tip = sides_crossing(edge->a, before->normal, edge->normal,
                              -half_angle_tangent(before->normal, edge->normal), distance);
  return true;
}

/* `slack` is rolling_slack's. */
static void follow_edge(Track *track, const Course *before, const Course *edge, double slack) {
  StretchKind kind = corner_kind(track, before, edge);
  Landing landing = NO_LANDING;
  if (kind == INNER_CORNER && slack > 0) landing = roll_onto(track, edge, slack);
  else if (kind == INNER_CORNER && cut_kite(track, before, edge)) landing = ON_SIDE;
  if (landing == NO_LANDING) add_corner(track, kind, edge->a, edge->normal);
  if (landing != ON_END) add_side(track, edge);
}

/* A point has no direction, so it is given the axes. */
static void follow_point(Track *track, Vec point) {
  track->bearing = vec(1, 0);
  track->tip = vec_step(point, track->bearing, track->offset.distance);
  for (int quarter = 0; quarter < 4; quarter++)
    add_corner(track, OUTER_CORNER, point, vec_left(track->bearing));
}

/* The first corner is laid down as an inner one, and completed once the track has come round. */
static void follow_ring(Track *track, const Vec *ring, uint32_t count) {
  double slack = track->offset.join == GEOM2D_ROUND ? rolling_slack(track, ring, count) : 0;
  size_t first = track->stretches.count;
  Course opening = course_between(ring[0], ring[1]), before = opening;
  track->tip = track->bearing = vec(0, 0);
  add_corner(track, INNER_CORNER, opening.a, opening.normal);
  add_side(track, &opening);
  for (uint32_t i = 1; i < count; i++) {
    Course edge = course_between(ring[i], ring[i + 1 < count ? i + 1 : 0]);
    follow_edge(track, &before, &edge, slack);
    before = edge;
  }
  Stretch *corner = (Stretch *)track->stretches.items + first;
  corner->start = track->tip;
  corner->from = track->bearing;
  corner->kind = corner_kind(track, &before, &opening);
}

INTERNAL void track_add_ring(Track *track, const Vec *ring, uint32_t count) {
  if (count == 1) follow_point(track, ring[0]);
  else follow_ring(track, ring, count);
  LIST_PUSH(&track->ends, size_t, track->stretches.count);
}
