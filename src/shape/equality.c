#include "equality.h"

/* The vertices of a ring. A move may have made some equal, and then the first stands for all. */
typedef struct {
  const Vec *first, *next, *end;
  bool closed;
} CornerWalk;

static CornerWalk corner_walk(const Outline *o, uint32_t ring) {
  const Vec *first = o->vertices + o->ring_starts[ring],
            *end = o->vertices + o->ring_starts[ring + 1];
  while (o->closed && end - 1 > first && vec_equal(end[-1], *first)) end--;
  return (CornerWalk){first, first, end, o->closed};
}

/* The next vertex at which the ring does not just go straight on, or NULL. */
static const Vec *next_corner(CornerWalk *w) {
  while (w->next < w->end) {
    const Vec *at = w->next;
    while (w->next < w->end && vec_equal(*w->next, *at)) w->next++;
    bool is_first = at == w->first, is_last = w->next == w->end;
    if (!w->closed && (is_first || is_last)) return at;
    Piece shortcut = piece_between(is_first ? w->end[-1] : at[-1], is_last ? *w->first : *w->next);
    if (!piece_holds(shortcut, *at)) return at;
  }
  return NULL;
}

/* Whether two outlines have the same corners in the same order. */
static bool outlines_equal(const Outline *a, const Outline *b) {
  if (a->rings != b->rings || !box_covers(a->bounds, b->bounds) ||
      !box_covers(b->bounds, a->bounds))
    return false;
  for (uint32_t ring = 0; ring < a->rings; ring++) {
    CornerWalk of_a = corner_walk(a, ring), of_b = corner_walk(b, ring);
    for (;;) {
      const Vec *p = next_corner(&of_a), *q = next_corner(&of_b);
      if (!p && !q) break;
      if (!p || !q || !vec_equal(*p, *q)) return false;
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
