#include "lit_area.h"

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

/* Brings a point into the view along the line of sight. */
static Vec into_view(const Sight *sight, Vec p) {
  Vec clamped = box_clamp(sight->view, p), eye = sight->eye;
  if (vec_max_norm(vec_sub(p, clamped)) <= SLIVER * box_magnitude(sight->view)) return clamped;
  Vec arm = vec_sub(vec_times(p, 0.5), vec_times(eye, 0.5)),
      kept = vec_sub(vec_times(clamped, 0.5), vec_times(eye, 0.5));
  double share = lesser(arm.x == 0 ? 1 : kept.x / arm.x, arm.y == 0 ? 1 : kept.y / arm.y);
  return box_clamp(sight->view, vec_step(eye, vec_times(arm, share), 2));
}

INLINE bool is_further(Vec eye, Vec p, Vec q) {
  return vec_max_norm(vec_sub(p, eye)) > vec_max_norm(vec_sub(q, eye));
}

static void add_lit_vertex(const Sight *sight, List *out, Vec p) {
  p = into_view(sight, p);
  if (!out->count || !vec_equal(p, ((Vec *)out->items)[out->count - 1])) LIST_PUSH(out, Vec, p);
}

/* Adds the vertices at a bearing where the view passes from one wall to the next. */
static void add_wall_change(const Sight *sight, List *out, double bearing, const Wall *from,
                            const Wall *to) {
  bool from_ends = !from->blinds && bearings_agree(bearing, from->end);
  bool to_starts = !to->blinds && bearings_agree(bearing, to->start);
  Piece common;
  if (!from_ends && !to_starts && !from->blinds && !to->blinds &&
      pieces_common(piece_between(from->a, from->b), piece_between(to->a, to->b), &common) &&
      piece_is_point(common)) {
    add_lit_vertex(sight, out, common.a);
    return;
  }
  Vec eye = sight->eye;
  Line line = {eye, from_ends   ? span(eye, from->b)
                    : to_starts ? span(eye, to->a)
                                : span_of(bearing_direction(bearing))};
  Vec last = from_ends ? from->b : wall_point(from, line),
      first = to_starts ? to->a : wall_point(to, line);
  /* A wall that all but touches the eye has the same bearing along most of its length. Its end does
   * not show if it lies beyond a wall that goes on. */
  bool goes_on = from_ends != to_starts && !from->blinds && !to->blinds;
  if (!(goes_on && from_ends && is_further(eye, last, first))) add_lit_vertex(sight, out, last);
  if (!(goes_on && to_starts && is_further(eye, first, last))) add_lit_vertex(sight, out, first);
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
    uint32_t next = step[i + 1 < count ? i + 1 : 0].wall;
    if (next != step[i].wall)
      add_wall_change(sight, out, step[i].end, &walls[step[i].wall], &walls[next]);
  }
  const Vec *vertices = out->items;
  if (out->count > 1 && vec_equal(vertices[0], vertices[out->count - 1])) out->count--;
  while (out->count < 3) LIST_PUSH(out, Vec, sight->eye);
}
