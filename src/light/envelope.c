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

/* Far enough below 1 that rounding cannot put each of two occluders short of the other. */
#define WELL_SHORT 0.99

/* Whether all of one occluder is well short of another's line. Most pairs are settled by this. */
INLINE bool is_well_short_of(const Occluder *a, const Occluder *b) {
  return a->reach2 * vec_dot(b->inverse_depth, b->inverse_depth) < WELL_SHORT;
}

/* Appends the nearer of two occluders that both span the angles up to `end`. If they cross there,
 * which they can do only once, that makes two intervals. */
INLINE EnvelopeInterval *append_nearer(EnvelopeInterval *last, double end,
                                       const Occluder *occluders, uint32_t a, uint32_t b) {
  if (occluders[a].at_eye | occluders[b].at_eye)
    return append_interval(last, end, occluders[a].at_eye ? a : b);
  if (is_well_short_of(&occluders[b], &occluders[a])) return append_interval(last, end, b);
  if (is_well_short_of(&occluders[a], &occluders[b])) return append_interval(last, end, a);
  Vec difference = vec_sub(occluders[a].inverse_depth, occluders[b].inverse_depth);
  double start = last->end;
  double first = vec_dot(pseudo_angle_direction(start), difference),
         second = vec_dot(pseudo_angle_direction(end), difference);
  if (!LIKELY((int)(lesser(first, second) >= 0) | (greater(first, second) <= 0))) {
    double crossing = pseudo_angle(first > 0 ? vec_left(difference) : vec_right(difference));
    if (crossing > start && crossing < end)
      return append_interval(append_interval(last, crossing, first > 0 ? a : b), end,
                             first > 0 ? b : a);
  }
  if (!LIKELY(first + second != 0))
    return append_interval(last, end, occluder_goes_first(&occluders[a], &occluders[b]) ? a : b);
  return append_interval(last, end, first + second > 0 ? a : b);
}

/* Appends the intervals that end before `end`, and returns the first that does not. */
INLINE const EnvelopeInterval *copy_intervals(EnvelopeInterval **last, const EnvelopeInterval *from,
                                              double end) {
  for (; from->end < end; from++) *last = append_interval(*last, from->end, from->occluder);
  return from;
}

/* The first interval that reaches an angle. */
static size_t find_interval(const EnvelopeInterval *intervals, size_t count, double angle) {
  size_t at = 0;
  for (; count > 1; count -= count / 2)
    at += intervals[at + count / 2 - 1].end < angle ? count / 2 : 0;
  return at;
}

/* Replaces the last two envelopes in a list of EnvelopeInterval with their merger. It steps only
 * through the angles from the second one's first occluder to its last. */
static void merge_envelopes(List *intervals, size_t first, size_t second,
                            const Occluder *occluders) {
  EnvelopeInterval *out = list_reserve(intervals, 2 * (intervals->count - first) + 1), *last = out,
                   *all = intervals->items;
  const EnvelopeInterval *b = all + second, *b_end = out - (out[-1].occluder == NONE);
  size_t kept = b->occluder == NONE ? find_interval(all + first, second - first, b->end) : 0;
  const EnvelopeInterval *a = all + first + kept;
  *last = (EnvelopeInterval){0, NONE - 1}; /* no interval can stretch this one */
  while (b < b_end && last->end < FULL_TURN) {
    if (a->occluder == NONE) b = copy_intervals(&last, b, a->end);
    else if (b->occluder == NONE) a = copy_intervals(&last, a, b->end);
    double end = lesser(a->end, b->end);
    if (a->occluder == NONE || b->occluder == NONE)
      last = append_interval(last, end, a->occluder & b->occluder); /* NONE has every bit set */
    else last = append_nearer(last, end, occluders, a->occluder, b->occluder);
    a += a->end == end;
    b += b->end == end;
  }
  if (last->end < FULL_TURN) {
    last = append_interval(last, a->end, a->occluder);
    size_t rest = (size_t)(all + second - a) - 1;
    memcpy(last + 1, a + 1, rest * sizeof *a);
    last += rest;
  }
  size_t count = (size_t)(last - out);
  memmove(all + first + kept, out + 1, count * sizeof *out);
  intervals->count = first + kept + count;
}

INLINE bool occluder_wraps(const Occluder *o) { return o->end < o->start; }

/* Appends the envelope of one occluder that spans angle 0. */
static void add_wrapping_envelope(List *intervals, const Occluder *o, uint32_t index) {
  if (o->end > 0) LIST_PUSH(intervals, EnvelopeInterval, (EnvelopeInterval){o->end, index});
  LIST_PUSH(intervals, EnvelopeInterval, (EnvelopeInterval){o->start, NONE});
  if (o->start < FULL_TURN)
    LIST_PUSH(intervals, EnvelopeInterval, (EnvelopeInterval){FULL_TURN, index});
}

/* A *run* is a stretch of the list in which each occluder lies wholly after the one before it in
 * angle, or each wholly before, as the chords of an arc do. So its envelope takes no merging. This
 * appends that of the run that starts at `first`, and returns the run's length. */
static uint32_t add_run_envelope(List *intervals, const List *occluders, uint32_t first) {
  const Occluder *o = (const Occluder *)occluders->items + first;
  size_t most = occluders->count - first;
  if (occluder_wraps(o)) {
    add_wrapping_envelope(intervals, o, first);
    return 1;
  }
  uint32_t count = 1;
  bool falls = most > 1 && o[1].start < o[0].start;
  while (count < most && !occluder_wraps(&o[count]) &&
         o[count - !falls].end <= o[count - falls].start)
    count++;
  EnvelopeInterval *out = list_reserve(intervals, 2 * (size_t)count + 1), *next = out;
  double end = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t at = falls ? count - 1 - i : i;
    if (o[at].start > end) *next++ = (EnvelopeInterval){o[at].start, NONE};
    end = o[at].end;
    *next++ = (EnvelopeInterval){end, first + at};
  }
  if (end < FULL_TURN) *next++ = (EnvelopeInterval){FULL_TURN, NONE};
  intervals->count += (size_t)(next - out);
  return count;
}

/* A natural merge sort, from the bottom up: each 1 bit in the count of runs so far stands for one
 * envelope that waits at the end of the list, and each carry for a merge. */
INTERNAL void envelope_extend(List *intervals, const List *occluders, size_t first) {
  ASSERT(first < occluders->count);
  enum { MOST_WAITING = 32 + 2 }; /* with the envelope that there was, and the newest run's */
  size_t starts[MOST_WAITING] = {0}, waiting = intervals->count > 0;
  uint32_t runs = 0;
  do {
    starts[waiting++] = intervals->count;
    first += add_run_envelope(intervals, occluders, (uint32_t)first);
    size_t merges = first < occluders->count ? lowest_bit(++runs) : waiting - 1;
    for (; merges > 0; merges--, waiting--)
      merge_envelopes(intervals, starts[waiting - 2], starts[waiting - 1], occluders->items);
  } while (first < occluders->count);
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
 * is further off than all of the occluder, or than it is at both those angles. */
INLINE bool occluder_hides(const Occluder *o, double start, double end, Box box, double distance2) {
  Vec n = o->inverse_depth;
  return o->reach2 < distance2 ||
         lesser(n.x * box.min.x, n.x * box.max.x) + lesser(n.y * box.min.y, n.y * box.max.y) > 1 ||
         (occluder_is_nearer(o, start, distance2) && occluder_is_nearer(o, end, distance2));
}

/* Whether a box is behind an envelope at all angles from one to another, which is no lower. */
static bool intervals_hide(const List *intervals, const Occluder *occluders, double from, double to,
                           Box box, double distance2) {
  const EnvelopeInterval *first = intervals->items,
                         *next = first + find_interval(first, intervals->count, from);
  for (double start = next > first ? next[-1].end : 0;; start = next++->end) {
    if (next->end - start > SLIVER &&
        (next->occluder == NONE ||
         !occluder_hides(&occluders[next->occluder], start, next->end, box, distance2)))
      return false;
    if (next->end >= to) return true;
  }
}

INTERNAL bool envelope_hides(const List *intervals, const List *occluders, Box box) {
  Vec nearest = box_clamp(box, vec(0, 0));
  double distance2 = vec_dot(nearest, nearest);
  if (!(distance2 > DBL_MIN && box_size(box) <= DBL_MAX)) return false;
  Box flipped = {{box.min.x, -box.max.y}, {box.max.x, -box.min.y}};
  double from = pseudo_angle(first_corner(box)), to = pseudo_angle(mirrored(first_corner(flipped)));
  bool wraps = to < from;
  return intervals_hide(intervals, occluders->items, from, wraps ? FULL_TURN : to, box,
                        distance2) &&
         (!wraps || intervals_hide(intervals, occluders->items, 0, to, box, distance2));
}
