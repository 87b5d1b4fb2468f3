#include "visibility_polygon.h"

/* An occluder is seen *edge on* if an end of it is this many times further from the eye than its
 * line is. Leaving out such an end moves the outline sideways by under 2^-41 of that distance. */
#define EDGE_ON 0x1p41

/* Whether an interval's end is that of an occluder, once the slivers beside it are left out. */
INLINE bool angles_agree(double a, double b) {
  return fabs(a - b) <= 2 * SLIVER || fabs(a - b) >= FULL_TURN - 2 * SLIVER;
}

/* Where a line of sight meets an occluder. */
static Vec occluder_point(const Occluder *o, Line ray) {
  Piece piece = piece_between(o->a, o->b);
  Scaled turn = cross_value(piece_span(piece), ray.along);
  if (turn.value == 0) return o->a;
  return box_clamp(piece_bounds(piece),
                   piece_at(piece, cross_value(span(o->a, ray.through), ray.along), turn));
}

INLINE bool is_further(Vec eye, Vec p, Vec q) {
  return vec_max_norm(vec_sub(p, eye)) > vec_max_norm(vec_sub(q, eye));
}

/* Whether an occluder is seen edge on toward one end, so that much of it has that end's angle. */
static bool is_edge_on(const OccluderSet *set, const Occluder *o, Vec end) {
  Vec offset = vec_sub(vec_times(end, set->scale), vec_times(set->eye, set->scale));
  return vec_max_norm(o->inverse_depth) * vec_max_norm(offset) > EDGE_ON;
}

static void add_visible_vertex(const OccluderSet *set, List *out, Vec p) {
  p = box_clamp(set->view, p);
  if (!out->count || !vec_equal(p, ((Vec *)out->items)[out->count - 1])) LIST_PUSH(out, Vec, p);
}

/* Where the envelope passes from one occluder to the next. `from` is the nearest between the angles
 * `before` and `angle`, and `to` between `angle` and `after`. */
typedef struct {
  const Occluder *from, *to;
  double before, angle, after;
} Breakpoint;

/* Finds where the two occluders cross, and returns whether that is within their two intervals. It
 * may not be if they are almost collinear. */
static bool find_visible_crossing(const OccluderSet *set, Breakpoint b, Vec *crossing) {
  Piece common;
  if (!pieces_common(piece_between(b.from->a, b.from->b), piece_between(b.to->a, b.to->b),
                     &common) ||
      !piece_is_point(common) || vec_equal(common.a, set->eye))
    return false;
  *crossing = common.a;
  double angle = span_pseudo_angle(span(set->eye, common.a));
  return b.before < b.after ? angle >= b.before && angle <= b.after
                            : angle >= b.before || angle <= b.after;
}

/* Adds one vertex where two occluders join or cross. Otherwise one of them ends, and it adds the
 * two points at which the line of sight past that end meets them:
 *
 *      to   ========first=========
 *                     :
 *      from          last=========
 *                     :
 *                    eye
 */
static void add_breakpoint(const OccluderSet *set, List *out, Breakpoint b) {
  const Occluder *from = b.from, *to = b.to;
  double angle = b.angle;
  bool from_ends = !from->at_eye && angles_agree(angle, from->end);
  bool to_starts = !to->at_eye && angles_agree(angle, to->start);
  if (from_ends && to_starts && vec_equal(from->b, to->a)) {
    if (!is_edge_on(set, from, to->a) || !is_edge_on(set, to, to->a))
      add_visible_vertex(set, out, to->a);
    return;
  }
  Vec crossing;
  if (!from_ends && !to_starts && !from->at_eye && !to->at_eye &&
      find_visible_crossing(set, b, &crossing)) {
    add_visible_vertex(set, out, crossing);
    return;
  }
  Vec eye = set->eye;
  Line line = {eye, from_ends   ? span(eye, from->b)
                    : to_starts ? span(eye, to->a)
                                : span_of(pseudo_angle_direction(angle))};
  Vec last = from_ends ? from->b : occluder_point(from, line),
      first = to_starts ? to->a : occluder_point(to, line);
  /* Angles cannot tell where another occluder cuts one that is seen edge on. Its end shows only if
   * the light certainly goes further. */
  bool last_is_sure = !from_ends || !is_edge_on(set, from, last);
  bool first_is_sure = !to_starts || !is_edge_on(set, to, first);
  if (last_is_sure || (first_is_sure && is_further(eye, first, last)))
    add_visible_vertex(set, out, last);
  if (first_is_sure || (last_is_sure && is_further(eye, last, first)))
    add_visible_vertex(set, out, first);
}

INTERNAL void trace_visibility_polygon(const OccluderSet *set, List *intervals, List *out) {
  EnvelopeInterval *interval = intervals->items;
  size_t count = 0;
  double start = 0;
  for (size_t i = 0; i < intervals->count; i++) {
    if (interval[i].end - start > SLIVER && interval[i].occluder != NONE)
      interval[count++] = interval[i];
    start = interval[i].end;
  }
  const Occluder *occluders = set->occluders.items;
  for (size_t i = 0; i < count; i++) {
    EnvelopeInterval next = interval[i + 1 < count ? i + 1 : 0];
    if (next.occluder != interval[i].occluder)
      add_breakpoint(set, out,
                     (Breakpoint){&occluders[interval[i].occluder], &occluders[next.occluder],
                                  i ? interval[i - 1].end : 0, interval[i].end, next.end});
  }
  const Vec *vertices = out->items;
  if (out->count > 1 && vec_equal(vertices[0], vertices[out->count - 1])) out->count--;
  while (out->count < 3) LIST_PUSH(out, Vec, set->eye);
}
