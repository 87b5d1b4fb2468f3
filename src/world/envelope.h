/* The nearest wall in every direction from an eye. Two such envelopes merge in one pass, so
 * halving the walls finds it in n log n, however they cross.
 *
 * Directions are ordered by a bearing that needs no trigonometry: it runs from 0 to 4 round the
 * diamond |x| + |y| = 1, as atan2 runs from -pi to pi. */
#ifndef GEOM2D_WORLD_ENVELOPE_H
#define GEOM2D_WORLD_ENVELOPE_H

#include "../core/base/scratch.h"
#include "../core/base/vec.h"

#define FULL_TURN 4.0

INLINE double bearing_of(Vec v) {
  double x = v.x / (fabs(v.x) + fabs(v.y));
  return v.y < 0 ? 1 + x : 3 - x;
}

INLINE Vec bearing_direction(double bearing) {
  double x = 1 - fabs(bearing - 2);
  return vec(x, copysign(1 - fabs(x), bearing - 2));
}

typedef struct {
  Vec a, b;          /* in order of bearing */
  double start, end; /* their bearings; the wall passes bearing 0 if `end` is the lesser */
  Vec nearness;      /* its dot product with a direction is 1 / (the distance that way) */
  bool blinds;       /* it stands at the eye itself */
} Wall;

/* Up to `end` from the step before, the nearest wall is this one, or NONE. */
typedef struct {
  double end;
  uint32_t wall;
} Step;

/* Appends a step after `last`, or stretches that one. */
INLINE Step *step_after(Step *last, double end, uint32_t wall) {
  last += last->wall != wall;
  *last = (Step){end, wall};
  return last;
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
  return step_after(last, end, first + second >= 0 ? a : b);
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

#endif
