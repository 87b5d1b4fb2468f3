#include "convex_piece.h"

#include "../../arrangement/event_point.h"
#include "../../exact/crossing.h"

INTERNAL int convex_turn_at(const Vec *from, const Vec *at, const Vec *to) {
  int turn = orientation(*from, *at, *to);
  return turn != 0 || keeps_heading(*from, *at, *to) ? turn : -1;
}

INTERNAL uint32_t convex_corners(const Vec *ring, uint32_t count, Vec *corners) {
  uint32_t found = 0;
  for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
    int turn = convex_turn_at(ring + before, ring + i, ring + next_around(i, count));
    if (turn < 0) return 0;
    if (turn > 0) corners[found++] = ring[i];
  }
  return found;
}

/* A ring that is being trimmed. Its vertices are counted from its least, and on round its end.
 * Between two vertices of its hull, either it has an edge or it bounds a *pocket*. */
typedef struct {
  const Vec *ring;
  uint32_t count, least;
  double unit;
  Vec *kept, *spare; /* the corners of what is left of the hull, and as much room again */
  uint32_t kept_count;
} Trimming;

INLINE Vec trimmed_vertex(const Trimming *t, uint32_t i) {
  return t->ring[t->least + i < t->count ? t->least + i : t->least + i - t->count];
}

/* The next vertex that is on the hull, by gift wrapping. */
static uint32_t next_on_hull(const Trimming *t, uint32_t at) {
  Vec from = trimmed_vertex(t, at);
  uint32_t best = at + 1;
  for (uint32_t i = at + 2; i <= t->count; i++)
    if (orientation(from, trimmed_vertex(t, best), trimmed_vertex(t, i)) < 0) best = i;
  return best;
}

/* A new corner is moved this share of the way toward the middle, so that rounding leaves it inside.
 */
#define TRIM_INSET 0x1p-20

/* Writes the part of the kept corners that is left of a line, and returns how many those are. It
 * returns 0 if a new corner cannot be placed within both. */
static uint32_t cut_kept(const Trimming *t, Span line, Vec *part) {
  uint32_t count = 0, fresh[2], fresh_count = 0;
  int side = orientation(line.from, line.to, t->kept[0]);
  for (uint32_t i = 0; i < t->kept_count; i++) {
    Span edge = span(t->kept[i], t->kept[next_around(i, t->kept_count)]);
    int next_side = orientation(line.from, line.to, edge.to);
    if (side >= 0) part[count++] = edge.from;
    if (side * next_side < 0) {
      ASSERT(fresh_count < 2);
      fresh[fresh_count++] = count;
      part[count++] = crossing_point(&(Line){edge.from, edge}, &(Line){line.from, line});
    }
    side = next_side;
  }
  if (count < 3) return 0;
  Vec middle = {0, 0};
  for (uint32_t i = 0; i < count; i++) middle = vec_step(middle, part[i], 1.0 / count);
  for (uint32_t k = 0; k < fresh_count; k++) {
    Vec *at = &part[fresh[k]];
    *at = vec_step(vec_times(*at, 1 - TRIM_INSET), middle, TRIM_INSET);
    if (!vec_is_finite(*at) || orientation(line.from, line.to, *at) < 0) return 0;
    for (uint32_t i = 0; i < t->kept_count; i++)
      if (orientation(t->kept[i], t->kept[next_around(i, t->kept_count)], *at) < 0) return 0;
  }
  return count;
}

/* Drops the points at which a ring that is all but convex does not turn left. */
static uint32_t drop_dents(Vec *ring, uint32_t count) {
  for (uint32_t i = 0, sound = 0; count >= 3 && sound < count;) {
    if (orientation(ring[(i ? i : count) - 1], ring[i], ring[next_around(i, count)]) > 0) {
      sound++;
      i = next_around(i, count);
      continue;
    }
    memmove(ring + i, ring + i + 1, (--count - i) * sizeof *ring);
    sound = 0;
    i = (i ? i : count) - 1;
  }
  return count < 3 ? 0 : count;
}

static bool clears_pocket(const Trimming *t, Span line, uint32_t first, uint32_t last) {
  for (uint32_t i = first; i <= last; i++)
    if (orientation(line.from, line.to, trimmed_vertex(t, i)) > 0) return false;
  return true;
}

/* Cuts a pocket off along the line of one of its edges: of a few, the one that keeps the most. */
static void cut_off_pocket(Trimming *t, uint32_t first, uint32_t last) {
  enum { LINES_TRIED = 8 };
  Span best = {{0, 0}, {0, 0}};
  double most = 0;
  for (uint32_t i = first; i < last; i += 1 + (last - first) / LINES_TRIED) {
    Span line = span(trimmed_vertex(t, i), trimmed_vertex(t, i + 1));
    if (!clears_pocket(t, line, first, last)) continue;
    double area = ring_twice_area(t->spare, cut_kept(t, line, t->spare), t->unit);
    best = area > most ? line : best;
    most = greater(area, most);
  }
  t->kept_count = most > 0 ? drop_dents(t->spare, cut_kept(t, best, t->spare)) : 0;
  memcpy(t->kept, t->spare, t->kept_count * sizeof(Vec));
}

static void drop_least_corner(Trimming *t) {
  uint32_t count = t->kept_count, best = 0;
  double least = HUGE_VAL;
  for (uint32_t i = 0; i < count; i++) {
    double area = triangle_twice_area(t->kept[(i ? i : count) - 1], t->kept[i],
                                      t->kept[next_around(i, count)], t->unit);
    best = area < least ? i : best;
    least = lesser(area, least);
  }
  memmove(t->kept + best, t->kept + best + 1, (--t->kept_count - best) * sizeof(Vec));
}

/* What is in the hull and in no pocket is in the ring. */
INTERNAL uint32_t trim_to_convex(const Vec *ring, uint32_t count, uint32_t most, Vec *corners) {
  Trimming t = {ring,
                count,
                ring_least_vertex(ring, count),
                normalizer(box_size(vertices_bounds(ring, count))),
                corners,
                corners + 2 * (size_t)count,
                0};
  for (uint32_t i = 0; i < count; i = next_on_hull(&t, i))
    t.kept[t.kept_count++] = trimmed_vertex(&t, i);
  t.kept_count = drop_dents(t.kept, t.kept_count);
  for (uint32_t i = 0, next; i < count && t.kept_count > 0; i = next) {
    next = next_on_hull(&t, i);
    if (next > i + 1) cut_off_pocket(&t, i, next);
  }
  while (t.kept_count > most) drop_least_corner(&t);
  return t.kept_count;
}
