#include "large_operand.h"

#include "../../shape/excerpt.h"
#include "../../shape/solid_view.h"

/* Each bypass may cross all the others, and that must cost less than the edges that they spare. */
static bool take_excerpt(Rings *out, const Shape *polygon, const Shape *other) {
  Box bounds = shape_bounds(other), all = polygon->outline->bounds;
  /* An arc's chords may reach a few roundings further than its bounds. */
  Box box = box_grown(bounds, box_size(bounds) / 64 + box_magnitude(bounds) * 0x1p-40);
  Box common = box_within(box, all);
  Vec part = vec_sub(common.max, common.min), whole = vec_sub(all.max, all.min);
  if (box_magnitude(box) > DBL_MAX || (part.x > whole.x / 2 && part.y > whole.y / 2)) return false;
  double bypasses = (double)rings_add_excerpt(out, polygon, box);
  return bypasses * bypasses <= polygon->outline->edges;
}

INTERNAL RingsView large_operand_view(const Shape *polygon, const Shape *other, bool keeps_far,
                                      Rings *spare) {
  if (!keeps_far && take_excerpt(spare, polygon, other)) return rings_view(spare);
  Outline *o = polygon->outline;
  if (o->simplicity == UNTESTED && o->validity == MAYBE_INVALID && !o->is_prepared)
    o->simplicity =
        rings_are_plainly_simple(outline_view(o), spare->vertices.scratch) ? SIMPLE : UNCLEAR;
  return outline_view(o);
}
