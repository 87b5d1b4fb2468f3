#include "loop_removal.h"

/* Rounding moves a point by a few units in the last place of the largest coordinate. The disc
 * touches the ring by design, so without this slack many corners would keep their detours. */
#define PLACING_ERROR 0x1p-48
/* With more slack, bearings would be too rough for HALF_TURN_DOUBT, and the checks too lax. */
#define MOST_SLACK 0x1p-22

INTERNAL double rolling_slack(const Track *track, const Vec *ring, uint32_t count) {
  double magnitude = DBL_MIN; /* subnormals round as the least normal number does */
  for (uint32_t i = 0; i < count; i++) magnitude = greater(magnitude, vec_max_norm(ring[i]));
  double slack = PLACING_ERROR * (1 + magnitude / track->offset.distance);
  return slack <= MOST_SLACK && track->offset.distance >= DBL_MIN ? slack : 0;
}

/* All that is within the distance of an edge. Here lengths are in distances and positions are
 * measured from the edge's start, so the disc's radius is 1 and nothing overflows. */
typedef struct {
  const Course *edge;
  double scale, length, slack;
  Vec end;
} Stadium;

/* Where the disc meets the edge. */
typedef struct {
  Landing landing;
  Vec centre;
  Vec foot,
      bearing; /* its point of contact with the stretch that it is on, and the way from there */
} Rest;

static Vec in_stadium_frame(const Stadium *s, Vec point) {
  return vec_times(vec_sub(point, s->edge->a), s->scale);
}

/* The way to a point from the nearest point of the segment that starts at `from`. */
static Vec away_from_segment(Vec point, Vec from, Vec along, double length) {
  Vec way = vec_sub(point, from);
  return vec_step(way, along, -clamp(vec_dot(way, along), 0, length));
}

static Vec away_from_edge(const Stadium *s, Vec point) {
  return away_from_segment(in_stadium_frame(s, point), vec(0, 0), s->edge->along, s->length);
}

/* Whether all of a stretch is in the stadium, given that its end is. An arc can bulge out between
 * its ends, on the side that faces away from the edge. */
static bool stadium_swallows(const Stadium *s, const Stretch *stretch) {
  if (stretch->kind == INNER_CORNER) return false;
  Vec away = away_from_edge(s, stretch->start);
  if (vec_dot(away, away) >= 1) return false;
  if (stretch->kind == SIDE) return true;
  away = away_from_edge(s, stretch->foot);
  return vec_cross(stretch->from, away) <= 0 || vec_cross(away, stretch->to) <= 0;
}

static bool is_beside_edge(const Stadium *s, Vec centre) {
  double along = vec_dot(centre, s->edge->along);
  return along >= -s->slack && along <= s->length;
}

static Landing landing_past_edge(const Stadium *s, Vec centre) {
  return vec_dot(centre, s->edge->along) >= s->length - s->slack ? ON_END : NO_LANDING;
}

/* Where a disc that rolls along a side meets the edge. `end` is where the side ends. */
static Rest rest_from_side(const Stadium *s, const Stretch *side, Vec end) {
  Vec start = in_stadium_frame(s, side->start), along = vec_left(side->from);
  double length = vec_dot(vec_sub(in_stadium_frame(s, end), start), along);
  double gap = vec_dot(start, s->edge->normal) - 1, closing = -vec_dot(along, s->edge->normal);
  double run = closing > 0 ? gap / closing : -1;
  Landing landing = ON_SIDE;
  if (run < -s->slack || run > length + s->slack ||
      !is_beside_edge(s, vec_step(start, along, run))) {
    Vec way = vec_sub(s->end, start);
    double aside = fabs(vec_dot(way, side->from));
    if (aside > 1 + s->slack) return (Rest){.landing = NO_LANDING};
    run = vec_dot(way, along) - sqrt(greater((1 - aside) * (1 + aside), 0));
    landing = landing_past_edge(s, vec_step(start, along, run));
    if (run < -s->slack || run > length + s->slack) landing = NO_LANDING;
  }
  Vec centre = vec_step(start, along, run);
  return (Rest){landing, centre, vec_sub(centre, side->from), side->from};
}

/* Where a disc that rolls round a vertex meets the edge. */
static Rest rest_from_vertex(const Stadium *s, Vec vertex) {
  Vec foot = in_stadium_frame(s, vertex);
  double height = vec_dot(foot, s->edge->normal);
  if (height >= 0 && height <= 2) {
    Vec bearing = vec_step(vec_times(s->edge->normal, 1 - height), s->edge->along,
                           sqrt(height * (2 - height)));
    Vec centre = vec_add(foot, bearing);
    if (is_beside_edge(s, centre)) return (Rest){ON_SIDE, centre, foot, bearing};
  }
  Vec half = vec_times(vec_sub(s->end, foot), 0.5);
  double half2 = vec_dot(half, half);
  if (half2 > 1 || half2 < s->slack * s->slack) return (Rest){.landing = NO_LANDING};
  Vec bearing = vec_step(half, vec_right(half), sqrt((1 - half2) / half2));
  Vec centre = vec_add(foot, bearing);
  return (Rest){landing_past_edge(s, centre), centre, foot, bearing};
}

/* Whether the ring turns right or goes straight on at `via`. */
static bool is_dent(const Stadium *s, Vec from, Vec via, Vec to) {
  Vec first = vec_sub(via, from), second = vec_sub(to, via);
  return vec_cross(first, second) <= s->slack * (vec_max_norm(first) + vec_max_norm(second));
}

/* The ring's point that is nearest to a stretch's end. */
static Vec last_foot(const Stadium *s, const Stretch *stretch, Vec end) {
  if (stretch->kind != SIDE) return in_stadium_frame(s, stretch->foot);
  return vec_sub(in_stadium_frame(s, end), stretch->from);
}

/* Whether the disc may roll over the stretches after `kept`: see loop_removal.h. The parts of the
 * ring that they stand for lie in a dent if they make a fan of right turns to the new contact. */
static bool may_roll_over(const Stadium *s, const Track *track, const Stretch *kept, Rest rest) {
  const Stretch *last = (const Stretch *)track->stretches.items + track->stretches.count - 1;
  Vec contact = rest.landing == ON_END ? s->end : vec_sub(rest.centre, s->edge->normal);
  Vec behind = rest.foot;
  for (const Stretch *stretch = kept; stretch <= last; stretch++) {
    Vec from = stretch == kept ? rest.foot : in_stadium_frame(s, stretch->foot);
    Vec to = last_foot(s, stretch, stretch < last ? stretch[1].start : track->tip);
    Vec along = vec_left(stretch->from);
    Vec away = away_from_segment(rest.centre, from, along, vec_dot(vec_sub(to, from), along));
    if (vec_dot(away, away) < 1 - 2 * s->slack) return false;
    if (!is_dent(s, behind, from, contact) || !is_dent(s, from, to, contact)) return false;
    behind = to;
  }
  return is_dent(s, behind, vec(0, 0), contact);
}

/* The common case, in which two whole edges meet and the disc fits between them. It is worked out
 * from their shared vertex, which stays accurate however slight the turn. */
static bool rest_in_corner(Track *track, const Stretch *side, const Course *edge) {
  if (side->kind != SIDE || !vec_equal(side->from, track->bearing)) return false;
  double distance = track->offset.distance, tangent = half_angle_tangent(side->from, edge->normal);
  double length = vec_dot(vec_sub(track->tip, side->start), vec_left(side->from));
  if (tangent * distance > lesser(length, edge->length)) return false;
  track->tip = sides_crossing(edge->a, side->from, edge->normal, -tangent, distance);
  return true;
}

INTERNAL Landing roll_onto(Track *track, const Course *edge, double slack) {
  Stretch *stretches = track->stretches.items, *kept = stretches + track->stretches.count - 1;
  if (rest_in_corner(track, kept, edge)) return ON_SIDE;
  double distance = track->offset.distance, scale = 1 / distance;
  Stadium s = {edge, scale, edge->length * scale, slack,
               vec_times(vec_sub(edge->b, edge->a), scale)};
  Vec end = track->tip;
  for (; stadium_swallows(&s, kept); kept--) end = kept->start;
  Rest rest = kept->kind == SIDE ? rest_from_side(&s, kept, end) : rest_from_vertex(&s, kept->foot);
  if (rest.landing == NO_LANDING || !may_roll_over(&s, track, kept, rest)) return NO_LANDING;

  track->stretches.count = (size_t)(kept - stretches) + 1;
  kept->to = rest.bearing;
  track->tip = vec_step(edge->a, rest.centre, distance);
  if (kept->kind == SIDE) track->tip = onto_side(track->tip, kept->start, kept->from, 0);
  if (rest.landing == ON_SIDE) track->tip = onto_side(track->tip, edge->a, edge->normal, distance);
  else track->bearing = span_unit(span(s.end, rest.centre));
  return rest.landing;
}
