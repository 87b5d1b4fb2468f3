#include "loop_removal.h"

/* Rounding moves a point by a few units in the last place of the largest coordinate. The disc
 * touches the ring by design, so without this margin many corners would keep their detours. */
#define PLACING_ERROR 0x1p-48
/* With more margin, directions would be too rough for HALF_TURN_TOLERANCE, and the checks
 * too lax. */
#define MAX_MARGIN 0x1p-22

INTERNAL double loop_removal_margin(const RawCurve *raw, const Vec *ring, uint32_t count) {
  double magnitude = DBL_MIN; /* subnormals round as the least normal number does */
  for (uint32_t i = 0; i < count; i++) magnitude = greater(magnitude, vec_max_norm(ring[i]));
  double margin = PLACING_ERROR * (1 + magnitude / raw->offset.distance);
  return margin <= MAX_MARGIN && raw->offset.distance >= DBL_MIN ? margin : 0;
}

/* The points within the offset distance of the new edge. The disc touches that edge when its centre
 * reaches this capsule. In the *edge's frame*, positions are measured from the edge's start and in
 * units of the distance, so the disc's radius is 1 and nothing overflows. */
typedef struct {
  const InputEdge *edge;
  double scale, length, margin;
  Vec end;
} EdgeCapsule;

/* The disc when it touches both the new edge and the ring behind it, in the edge's frame. */
typedef struct {
  DiscContactKind contact_kind;
  Vec centre;
  Vec foot;      /* where it touches the ring behind the new edge */
  Vec direction; /* from there to the centre */
} DiscContact;

static Vec in_edge_frame(const EdgeCapsule *s, Vec point) {
  return vec_times(vec_sub(point, s->edge->a), s->scale);
}

/* The way to a point from the nearest point of the segment that starts at `from`. */
static Vec away_from_segment(Vec point, Vec from, Vec along, double length) {
  return away_from_piece(vec_sub(point, from), along, 1, 0, length);
}

static Vec away_from_edge(const EdgeCapsule *s, Vec point) {
  return away_from_segment(in_edge_frame(s, point), vec(0, 0), s->edge->along, s->length);
}

/* Whether all of a part is in the capsule, given that its end is. An arc can bulge out between
 * its ends, on the side that faces away from the edge. */
static bool capsule_covers_part(const EdgeCapsule *s, const CurvePart *part) {
  if (part->kind == INNER_CORNER) return false;
  Vec away = away_from_edge(s, part->start);
  if (vec_dot(away, away) >= 1) return false;
  if (part->kind == SIDE) return true;
  away = away_from_edge(s, part->foot);
  return vec_cross(part->from, away) <= 0 || vec_cross(away, part->to) <= 0;
}

static bool is_beside_edge(const EdgeCapsule *s, Vec centre) {
  double along = vec_dot(centre, s->edge->along);
  return along >= -s->margin && along <= s->length;
}

static DiscContactKind contact_past_edge(const EdgeCapsule *s, Vec centre) {
  return vec_dot(centre, s->edge->along) >= s->length - s->margin ? ON_END : NO_CONTACT;
}

/* Returns where a disc whose centre goes along a side first touches the new edge. It tries the
 * edge's own side, and then the circle round its end. `end` is where the side ends. */
static DiscContact contact_from_side(const EdgeCapsule *s, const CurvePart *side, Vec end) {
  Vec start = in_edge_frame(s, side->start), along = vec_left(side->from);
  double length = vec_dot(vec_sub(in_edge_frame(s, end), start), along);
  double gap = vec_dot(start, s->edge->normal) - 1, closing = -vec_dot(along, s->edge->normal);
  double run = closing > 0 ? gap / closing : -1;
  DiscContactKind contact_kind = ON_SIDE;
  if (run < -s->margin || run > length + s->margin ||
      !is_beside_edge(s, vec_step(start, along, run))) {
    Vec way = vec_sub(s->end, start);
    double aside = fabs(vec_dot(way, side->from));
    if (aside > 1 + s->margin) return (DiscContact){.contact_kind = NO_CONTACT};
    run = vec_dot(way, along) - sqrt(greater((1 - aside) * (1 + aside), 0));
    contact_kind = contact_past_edge(s, vec_step(start, along, run));
    if (run < -s->margin || run > length + s->margin) contact_kind = NO_CONTACT;
  }
  Vec centre = vec_step(start, along, run);
  return (DiscContact){contact_kind, centre, vec_sub(centre, side->from), side->from};
}

/* The same for a disc that pivots on a vertex, so that its centre goes along an arc. */
static DiscContact contact_from_vertex(const EdgeCapsule *s, Vec vertex) {
  Vec foot = in_edge_frame(s, vertex);
  double height = vec_dot(foot, s->edge->normal);
  if (height >= 0 && height <= 2) {
    Vec direction = vec_step(vec_times(s->edge->normal, 1 - height), s->edge->along,
                             sqrt(height * (2 - height)));
    Vec centre = vec_add(foot, direction);
    if (is_beside_edge(s, centre)) return (DiscContact){ON_SIDE, centre, foot, direction};
  }
  Vec half = vec_times(vec_sub(s->end, foot), 0.5);
  double half2 = vec_dot(half, half);
  if (half2 > 1 || half2 < s->margin * s->margin) return (DiscContact){.contact_kind = NO_CONTACT};
  Vec direction = vec_step(half, vec_right(half), sqrt((1 - half2) / half2));
  Vec centre = vec_add(foot, direction);
  return (DiscContact){contact_past_edge(s, centre), centre, foot, direction};
}

/* Whether the ring turns right or goes straight on at `via`. */
static bool is_concave(const EdgeCapsule *s, Vec from, Vec via, Vec to) {
  Vec first = vec_sub(via, from), second = vec_sub(to, via);
  return vec_cross(first, second) <= s->margin * (vec_max_norm(first) + vec_max_norm(second));
}

/* The ring's point that is nearest to a part's end. */
static Vec last_foot(const EdgeCapsule *s, const CurvePart *part, Vec end) {
  if (part->kind != SIDE) return in_edge_frame(s, part->foot);
  return vec_sub(in_edge_frame(s, end), part->from);
}

/* Whether the parts after `kept` may be dropped, by the two conditions in loop_removal.h. Their
 * edges count as concave if each turns right toward the disc's contact with the new edge. */
static bool may_remove_parts(const EdgeCapsule *s, const RawCurve *raw, const CurvePart *kept,
                             DiscContact disc) {
  const CurvePart *last = raw->parts + raw->count - 1;
  Vec contact = disc.contact_kind == ON_END ? s->end : vec_sub(disc.centre, s->edge->normal);
  Vec behind = disc.foot;
  for (const CurvePart *part = kept; part <= last; part++) {
    Vec from = part == kept ? disc.foot : in_edge_frame(s, part->foot);
    Vec to = last_foot(s, part, part < last ? part[1].start : raw->tip);
    Vec along = vec_left(part->from);
    Vec away = away_from_segment(disc.centre, from, along, vec_dot(vec_sub(to, from), along));
    if (vec_dot(away, away) < 1 - 2 * s->margin) return false;
    if (!is_concave(s, behind, from, contact) || !is_concave(s, from, to, contact)) return false;
    behind = to;
  }
  return is_concave(s, behind, vec(0, 0), contact);
}

/* The common case, in which the disc touches the last side's edge and the new one. Moves the tip to
 * where their sides cross, and returns whether that is within both. It is worked out from their
 * shared vertex, which stays accurate however slight the turn. */
static bool trim_simple_corner(RawCurve *raw, const CurvePart *side, const InputEdge *edge) {
  if (side->kind != SIDE || !vec_equal(side->from, raw->direction)) return false;
  double distance = raw->offset.distance, tangent = half_angle_tangent(side->from, edge->normal);
  double length = vec_dot(vec_sub(raw->tip, side->start), vec_left(side->from));
  if (tangent * distance > lesser(length, edge->length)) return false;
  raw->tip = sides_crossing(edge->a, side->from, edge->normal, -tangent, distance);
  return true;
}

/* Whether it would shorten or drop an arc to go straight from the part `kept` to a disc's contact.
 */
static bool cuts_an_arc(const RawCurve *raw, const CurvePart *kept, DiscContact disc) {
  const CurvePart *end = raw->parts + raw->count;
  while (kept < end && kept->kind == SIDE) kept++;
  return kept < end || disc.contact_kind == ON_END;
}

/* Whether a disc has gone past the end of a corner's arc. Rounding can lead there if the edges
 * after that are tiny. The arc might then exceed a half turn, and be taken for an inner corner. */
static bool overshoots_arc(const CurvePart *kept, DiscContact disc, double margin) {
  return kept->kind != SIDE && vec_cross(kept->to, disc.direction) > margin;
}

INTERNAL DiscContactKind remove_local_loop(RawCurve *raw, const InputEdge *edge, double margin) {
  CurvePart *parts = raw->parts, *kept = parts + raw->count - 1;
  if (trim_simple_corner(raw, kept, edge)) return ON_SIDE;
  double distance = raw->offset.distance, scale = 1 / distance;
  EdgeCapsule s = {edge, scale, edge->length * scale, margin,
                   vec_times(vec_sub(edge->b, edge->a), scale)};
  Vec end = raw->tip;
  for (; capsule_covers_part(&s, kept); kept--) end = kept->start;
  DiscContact disc =
      kept->kind == SIDE ? contact_from_side(&s, kept, end) : contact_from_vertex(&s, kept->foot);
  if (raw->offset.whole_arcs && cuts_an_arc(raw, kept, disc)) return NO_CONTACT;
  if (disc.contact_kind == NO_CONTACT || overshoots_arc(kept, disc, margin) ||
      !may_remove_parts(&s, raw, kept, disc))
    return NO_CONTACT;

  raw->count = (size_t)(kept - parts) + 1;
  kept->to = disc.direction;
  raw->tip = vec_step(edge->a, disc.centre, distance);
  if (kept->kind == SIDE) raw->tip = onto_side(raw->tip, kept->start, kept->from, 0);
  if (disc.contact_kind == ON_SIDE) raw->tip = onto_side(raw->tip, edge->a, edge->normal, distance);
  else raw->direction = span_unit(span(s.end, disc.centre));
  return disc.contact_kind;
}
