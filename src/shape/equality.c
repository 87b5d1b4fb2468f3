#include "equality.h"

/* Whether a ring turns or ends at a vertex. Of vertices that a move has made equal, the first
 * stands for all. */
static bool is_corner_of_ring(const Outline *o, uint32_t start, uint32_t end, uint32_t i) {
  if (!o->closed && i == start) return true;
  Vec before = o->vertices[i == start ? end - 1 : i - 1], at = o->vertices[i];
  if (vec_equal(at, before)) return false;
  for (; vec_equal(o->vertices[i], at); i = o->next[i])
    if (!o->closed && i + 1 == end) return true;
  return !piece_holds(piece_between(before, o->vertices[i]), at);
}

/* The first corner from vertex i on, or the ring's end. */
static uint32_t next_corner(const Outline *o, uint32_t ring, uint32_t i) {
  uint32_t start = o->ring_starts[ring], end = o->ring_starts[ring + 1];
  while (i < end && !is_corner_of_ring(o, start, end, i)) i++;
  return i;
}

/* Whether two outlines have the same corners in the same order. */
static bool outlines_equal(const Outline *a, const Outline *b) {
  if (a->rings != b->rings || !box_covers(a->bounds, b->bounds) ||
      !box_covers(b->bounds, a->bounds))
    return false;
  for (uint32_t ring = 0; ring < a->rings; ring++) {
    for (uint32_t i = a->ring_starts[ring], j = b->ring_starts[ring];; i++, j++) {
      i = next_corner(a, ring, i);
      j = next_corner(b, ring, j);
      bool a_done = i == a->ring_starts[ring + 1], b_done = j == b->ring_starts[ring + 1];
      if (a_done && b_done) break;
      if (a_done || b_done || !vec_equal(a->vertices[i], b->vertices[j])) return false;
    }
  }
  return true;
}

INTERNAL bool shapes_equal(const Shape *a, const Shape *b) {
  if (a->kind != b->kind) return false;
  if (kind_has_outline(a->kind)) return outlines_equal(a->outline, b->outline);
  for (int i = 0; i < traits[a->kind].numbers; i++)
    if (a->numbers[i] != b->numbers[i]) return false;
  return true;
}
