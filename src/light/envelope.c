#include "envelope.h"

/* Appends a step after `last`, or stretches that one. */
INLINE Step *step_after(Step *last, double end, uint32_t wall) {
  last += last->wall != wall;
  *last = (Step){end, wall};
  return last;
}

/* Of two walls on one line, which is taken must not depend on the order in which they came. */
OUT_OF_LINE bool wall_goes_first(const Wall *a, const Wall *b) {
  int order = vec_compare(a->a, b->a);
  return (order ? order : vec_compare(a->b, b->b)) < 0;
}

/* Two walls that both span some bearings cross there at most once. */
INLINE Step *step_nearer(Step *last, double end, const Wall *walls, uint32_t a, uint32_t b) {
  if (walls[a].blinds | walls[b].blinds) return step_after(last, end, walls[a].blinds ? a : b);
  Vec lead = vec_sub(walls[a].nearness, walls[b].nearness);
  double start = last->end;
  double first = vec_dot(bearing_direction(start), lead),
         second = vec_dot(bearing_direction(end), lead);
  if (!LIKELY((lesser(first, second) >= 0) | (greater(first, second) <= 0))) {
    double crossing = bearing_of(first > 0 ? vec_left(lead) : vec_right(lead));
    if (crossing > start && crossing < end)
      return step_after(step_after(last, crossing, first > 0 ? a : b), end, first > 0 ? b : a);
  }
  if (!LIKELY(first + second != 0))
    return step_after(last, end, wall_goes_first(&walls[a], &walls[b]) ? a : b);
  return step_after(last, end, first + second > 0 ? a : b);
}

/* Replaces the last two envelopes in a list of Step with their merger. */
static void merge_envelopes(List *steps, size_t first, size_t second, const Wall *walls) {
  Step *out = list_reserve(steps, 2 * (steps->count - first) + 1), *last = out;
  const Step *a = (Step *)steps->items + first, *b = (Step *)steps->items + second;
  *last = (Step){0, NONE - 1}; /* no step can stretch this one */
  while (last->end < FULL_TURN) {
    double end = lesser(a->end, b->end);
    if (a->wall == NONE || b->wall == NONE) last = step_after(last, end, a->wall & b->wall);
    else last = step_nearer(last, end, walls, a->wall, b->wall);
    a += a->end == end;
    b += b->end == end;
  }
  size_t count = (size_t)(last - out);
  memmove((Step *)steps->items + first, out + 1, count * sizeof(Step));
  steps->count = first + count;
}

/* Appends the envelope of some walls to a list of Step. */
static void add_envelope(List *steps, const Wall *walls, uint32_t first, uint32_t count) {
  size_t start = steps->count;
  if (count > 1) {
    add_envelope(steps, walls, first, count / 2);
    size_t middle = steps->count;
    add_envelope(steps, walls, first + count / 2, count - count / 2);
    merge_envelopes(steps, start, middle, walls);
    return;
  }
  const Wall *w = &walls[first];
  bool wraps = w->end < w->start;
  double low = lesser(w->start, w->end), high = greater(w->start, w->end);
  if (low > 0) LIST_PUSH(steps, Step, (Step){low, wraps ? first : NONE});
  LIST_PUSH(steps, Step, (Step){high, wraps ? NONE : first});
  if (high < FULL_TURN) LIST_PUSH(steps, Step, (Step){FULL_TURN, wraps ? first : NONE});
}

INTERNAL void envelope_extend(List *steps, const List *walls, size_t first) {
  size_t old = steps->count;
  ASSERT(first < walls->count);
  add_envelope(steps, walls->items, (uint32_t)first, (uint32_t)(walls->count - first));
  if (old) merge_envelopes(steps, 0, old, walls->items);
}

/* The corner of a box that comes first in bearing. The box must not hold the origin. */
static Vec first_corner(Box b) {
  return vec(b.min.y > 0 || (b.max.y >= 0 && b.max.x < 0) ? b.max.x : b.min.x,
             b.max.x < 0 || (b.min.x <= 0 && b.max.y < 0) ? b.max.y : b.min.y);
}

INLINE Vec mirrored(Vec v) { return vec(v.x, -v.y); }

/* Whether a wall is nearer in a bearing than a squared distance. */
static bool wall_is_nearer(const Wall *w, double bearing, double distance2) {
  Vec direction = bearing_direction(bearing);
  double nearness = vec_dot(w->nearness, direction);
  return nearness * fabs(nearness) * distance2 > vec_dot(direction, direction);
}

/* Whether a wall hides a box between two bearings: the box is all behind the wall's line, or is
 * further off than the wall is at either end. */
static bool wall_hides(const Wall *w, double start, double end, Box box, double distance2) {
  Vec n = w->nearness;
  return w->blinds ||
         lesser(n.x * box.min.x, n.x * box.max.x) + lesser(n.y * box.min.y, n.y * box.max.y) > 1 ||
         (wall_is_nearer(w, start, distance2) && wall_is_nearer(w, end, distance2));
}

/* The first step that reaches a bearing. */
static size_t find_step(const Step *steps, size_t count, double bearing) {
  size_t at = 0;
  for (; count > 1; count -= count / 2)
    at += steps[at + count / 2 - 1].end < bearing ? count / 2 : 0;
  return at;
}

INTERNAL bool envelope_hides(const List *steps, const List *walls, Box box) {
  Vec nearest = box_clamp(box, vec(0, 0));
  double distance2 = vec_dot(nearest, nearest);
  if (!(distance2 > DBL_MIN && box_size(box) <= DBL_MAX)) return false;
  Box flipped = {{box.min.x, -box.max.y}, {box.max.x, -box.min.y}};
  double from = bearing_of(first_corner(box)), to = bearing_of(mirrored(first_corner(flipped)));
  bool wraps = to < from;
  const Step *step = steps->items;
  for (size_t i = find_step(step, steps->count, from);; i++) {
    if (i == steps->count) {
      i = 0;
      wraps = false;
    }
    double start = i ? step[i - 1].end : 0, end = step[i].end;
    if (end - start > SLIVER &&
        (step[i].wall == NONE ||
         !wall_hides((const Wall *)walls->items + step[i].wall, start, end, box, distance2)))
      return false;
    if (!wraps && end >= to) return true;
  }
}
