#include "envelope.h"

/* Appends an interval after `last`, or stretches that one. */
INLINE EnvelopeInterval *append_interval(EnvelopeInterval *last, double end, uint32_t occluder) {
  last += last->occluder != occluder;
  *last = (EnvelopeInterval){end, occluder};
  return last;
}

/* Of two occluders on one line, which is taken must not depend on the order in which they came. */
OUT_OF_LINE bool occluder_goes_first(const Occluder *a, const Occluder *b) {
  int order = vec_compare(a->a, b->a);
  return (order ? order : vec_compare(a->b, b->b)) < 0;
}

/* Appends the nearer of two occluders that both span the angles up to `end`. If they cross there,
 * which they can do only once, that makes two intervals. */
INLINE EnvelopeInterval *append_nearer(EnvelopeInterval *last, double end,
                                       const Occluder *occluders, uint32_t a, uint32_t b) {
  if (occluders[a].at_eye | occluders[b].at_eye)
    return append_interval(last, end, occluders[a].at_eye ? a : b);
  Vec difference = vec_sub(occluders[a].inverse_depth, occluders[b].inverse_depth);
  double start = last->end;
  double first = vec_dot(pseudo_angle_direction(start), difference),
         second = vec_dot(pseudo_angle_direction(end), difference);
  if (!LIKELY((lesser(first, second) >= 0) | (greater(first, second) <= 0))) {
    double crossing = pseudo_angle(first > 0 ? vec_left(difference) : vec_right(difference));
    if (crossing > start && crossing < end)
      return append_interval(append_interval(last, crossing, first > 0 ? a : b), end,
                             first > 0 ? b : a);
  }
  if (!LIKELY(first + second != 0))
    return append_interval(last, end, occluder_goes_first(&occluders[a], &occluders[b]) ? a : b);
  return append_interval(last, end, first + second > 0 ? a : b);
}

/* Replaces the last two envelopes in a list of EnvelopeInterval with their merger. */
static void merge_envelopes(List *intervals, size_t first, size_t second,
                            const Occluder *occluders) {
  EnvelopeInterval *out = list_reserve(intervals, 2 * (intervals->count - first) + 1), *last = out;
  const EnvelopeInterval *a = (EnvelopeInterval *)intervals->items + first,
                         *b = (EnvelopeInterval *)intervals->items + second;
  *last = (EnvelopeInterval){0, NONE - 1}; /* no interval can stretch this one */
  while (last->end < FULL_TURN) {
    double end = lesser(a->end, b->end);
    if (a->occluder == NONE || b->occluder == NONE)
      last = append_interval(last, end, a->occluder & b->occluder);
    else last = append_nearer(last, end, occluders, a->occluder, b->occluder);
    a += a->end == end;
    b += b->end == end;
  }
  size_t count = (size_t)(last - out);
  memmove((EnvelopeInterval *)intervals->items + first, out + 1, count * sizeof(EnvelopeInterval));
  intervals->count = first + count;
}

/* Appends the envelope of some occluders to a list of EnvelopeInterval. */
static void add_envelope(List *intervals, const Occluder *occluders, uint32_t first,
                         uint32_t count) {
  size_t start = intervals->count;
  if (count > 1) {
    add_envelope(intervals, occluders, first, count / 2);
    size_t middle = intervals->count;
    add_envelope(intervals, occluders, first + count / 2, count - count / 2);
    merge_envelopes(intervals, start, middle, occluders);
    return;
  }
  const Occluder *o = &occluders[first];
  bool wraps = o->end < o->start;
  double low = lesser(o->start, o->end), high = greater(o->start, o->end);
  if (low > 0)
    LIST_PUSH(intervals, EnvelopeInterval, (EnvelopeInterval){low, wraps ? first : NONE});
  LIST_PUSH(intervals, EnvelopeInterval, (EnvelopeInterval){high, wraps ? NONE : first});
  if (high < FULL_TURN)
    LIST_PUSH(intervals, EnvelopeInterval, (EnvelopeInterval){FULL_TURN, wraps ? first : NONE});
}

INTERNAL void envelope_extend(List *intervals, const List *occluders, size_t first) {
  size_t old = intervals->count;
  ASSERT(first < occluders->count);
  add_envelope(intervals, occluders->items, (uint32_t)first, (uint32_t)(occluders->count - first));
  if (old) merge_envelopes(intervals, 0, old, occluders->items);
}

/* The corner of a box that comes first in angle. The box must not hold the origin. */
static Vec first_corner(Box b) {
  return vec(b.min.y > 0 || (b.max.y >= 0 && b.max.x < 0) ? b.max.x : b.min.x,
             b.max.x < 0 || (b.min.x <= 0 && b.max.y < 0) ? b.max.y : b.min.y);
}

INLINE Vec mirrored(Vec v) { return vec(v.x, -v.y); }

/* Whether the squared distance to an occluder at an angle is less than `distance2`. */
static bool occluder_is_nearer(const Occluder *o, double angle, double distance2) {
  Vec direction = pseudo_angle_direction(angle);
  double inverse_depth = vec_dot(o->inverse_depth, direction);
  return inverse_depth * fabs(inverse_depth) * distance2 > vec_dot(direction, direction);
}

/* Whether an occluder hides a box between two angles: the box is all behind the occluder's line, or
 * is further off than the occluder is at either end. */
static bool occluder_hides(const Occluder *o, double start, double end, Box box, double distance2) {
  Vec n = o->inverse_depth;
  return o->at_eye ||
         lesser(n.x * box.min.x, n.x * box.max.x) + lesser(n.y * box.min.y, n.y * box.max.y) > 1 ||
         (occluder_is_nearer(o, start, distance2) && occluder_is_nearer(o, end, distance2));
}

/* The first interval that reaches an angle. */
static size_t find_interval(const EnvelopeInterval *intervals, size_t count, double angle) {
  size_t at = 0;
  for (; count > 1; count -= count / 2)
    at += intervals[at + count / 2 - 1].end < angle ? count / 2 : 0;
  return at;
}

INTERNAL bool envelope_hides(const List *intervals, const List *occluders, Box box) {
  Vec nearest = box_clamp(box, vec(0, 0));
  double distance2 = vec_dot(nearest, nearest);
  if (!(distance2 > DBL_MIN && box_size(box) <= DBL_MAX)) return false;
  Box flipped = {{box.min.x, -box.max.y}, {box.max.x, -box.min.y}};
  double from = pseudo_angle(first_corner(box)), to = pseudo_angle(mirrored(first_corner(flipped)));
  bool wraps = to < from;
  const EnvelopeInterval *interval = intervals->items;
  for (size_t i = find_interval(interval, intervals->count, from);; i++) {
    if (i == intervals->count) {
      i = 0;
      wraps = false;
    }
    double start = i ? interval[i - 1].end : 0, end = interval[i].end;
    if (end - start > SLIVER &&
        (interval[i].occluder == NONE ||
         !occluder_hides((const Occluder *)occluders->items + interval[i].occluder, start, end, box,
                         distance2)))
      return false;
    if (!wraps && end >= to) return true;
  }
}
