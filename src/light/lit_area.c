#include "lit_area.h"

/* How many times further off a wall's end must be than its line, for the wall to be seen edge on.
 * Leaving out such an end moves the outline sideways by under 2^-41 of that distance. */
#define EDGE_ON 0x1p41

/* Whether a step's end is that of a wall, once the slivers beside it are left out. */
INLINE bool bearings_agree(double a, double b) {
  return fabs(a - b) <= 2 * SLIVER || fabs(a - b) >= FULL_TURN - 2 * SLIVER;
}

/* Where a line of sight meets a wall. */
static Vec wall_point(const Wall *w, Line sight) {
  Piece piece = piece_between(w->a, w->b);
  Scaled turn = cross_value(piece_span(piece), sight.along);
  if (turn.value == 0) return w->a;
  return box_clamp(piece_bounds(piece),
                   piece_at(piece, cross_value(span(w->a, sight.through), sight.along), turn));
}

INLINE bool is_further(Vec eye, Vec p, Vec q) {
  return vec_max_norm(vec_sub(p, eye)) > vec_max_norm(vec_sub(q, eye));
}

/* Whether a wall passes so near the eye that much of its length has the bearing of one of its ends.
 */
static bool is_edge_on(const Sight *sight, const Wall *w, Vec end) {
  Vec arm = vec_sub(vec_times(end, sight->scale), vec_times(sight->eye, sight->scale));
  return vec_max_norm(w->nearness) * vec_max_norm(arm) > EDGE_ON;
}

static void add_lit_vertex(const Sight *sight, List *out, Vec p) {
  p = box_clamp(sight->view, p);
  if (!out->count || !vec_equal(p, ((Vec *)out->items)[out->count - 1])) LIST_PUSH(out, Vec, p);
}

/* Where the view passes from one wall to the next: at `bearing`, with the steps on either side of
 * that reaching back to `before` and on to `after`. */
typedef struct {
  const Wall *from, *to;
  double before, bearing, after;
} WallChange;

/* Finds where the two walls cross. If they all but run together, that may be out of sight. */
static bool find_lit_crossing(const Sight *sight, WallChange c, Vec *crossing) {
  Piece common;
  if (!pieces_common(piece_between(c.from->a, c.from->b), piece_between(c.to->a, c.to->b),
                     &common) ||
      !piece_is_point(common) || vec_equal(common.a, sight->eye))
    return false;
  *crossing = common.a;
  double bearing = span_bearing(span(sight->eye, common.a));
  return c.before < c.after ? bearing >= c.before && bearing <= c.after
                            : bearing >= c.before || bearing <= c.after;
}

static void add_wall_change(const Sight *sight, List *out, WallChange change) {
  const Wall *from = change.from, *to = change.to;
  double bearing = change.bearing;
  bool from_ends = !from->blinds && bearings_agree(bearing, from->end);
  bool to_starts = !to->blinds && bearings_agree(bearing, to->start);
  Vec crossing;
  if (!from_ends && !to_starts && !from->blinds && !to->blinds &&
      find_lit_crossing(sight, change, &crossing)) {
    add_lit_vertex(sight, out, crossing);
    return;
  }
  Vec eye = sight->eye;
  Line line = {eye, from_ends   ? span(eye, from->b)
                    : to_starts ? span(eye, to->a)
                                : span_of(bearing_direction(bearing))};
  Vec last = from_ends ? from->b : wall_point(from, line),
      first = to_starts ? to->a : wall_point(to, line);
  /* Bearings cannot tell where another wall cuts one that is seen edge on. Its end shows only if
   * the light certainly goes further. */
  bool last_is_sure = !from_ends || !is_edge_on(sight, from, last);
  bool first_is_sure = !to_starts || !is_edge_on(sight, to, first);
  if (last_is_sure || (first_is_sure && is_further(eye, first, last)))
    add_lit_vertex(sight, out, last);
  if (first_is_sure || (last_is_sure && is_further(eye, last, first)))
    add_lit_vertex(sight, out, first);
}

INTERNAL void trace_lit_area(const Sight *sight, List *steps, List *out) {
  Step *step = steps->items;
  size_t count = 0;
  double start = 0;
  for (size_t i = 0; i < steps->count; i++) {
    if (step[i].end - start > SLIVER && step[i].wall != NONE) step[count++] = step[i];
    start = step[i].end;
  }
  const Wall *walls = sight->walls.items;
  for (size_t i = 0; i < count; i++) {
    Step next = step[i + 1 < count ? i + 1 : 0];
    if (next.wall != step[i].wall)
      add_wall_change(sight, out,
                      (WallChange){&walls[step[i].wall], &walls[next.wall], i ? step[i - 1].end : 0,
                                   step[i].end, next.end});
  }
  const Vec *vertices = out->items;
  if (out->count > 1 && vec_equal(vertices[0], vertices[out->count - 1])) out->count--;
  while (out->count < 3) LIST_PUSH(out, Vec, sight->eye);
}
