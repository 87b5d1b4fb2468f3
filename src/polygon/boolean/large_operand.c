#include "large_operand.h"

#include "../../shape/excerpt.h"
#include "../../shape/solid_view.h"
#include "ring_walk.h"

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

/* That a polygon is simple is remembered, unless other threads may be reading it. */
static bool make_valid(Rings *out, Outline *o) {
  if (o->validity != MAYBE_INVALID || o->simplicity == TANGLED) return false;
  RingsView operands[2] = {{0}};
  operands[0] = outline_view(o);
  if (o->simplicity == UNTESTED && !rings_are_plainly_simple(operands[0], out->vertices.scratch))
    return false;
  if (!o->is_prepared) o->simplicity = SIMPLE;
  return overlay_by_walking(out, operands, ODD_REGION, true);
}

INTERNAL RingsView large_operand_view(const Shape *polygon, const Shape *other, bool keeps_far,
                                      Rings *spare) {
  bool is_spared = keeps_far ? make_valid(spare, polygon->outline) : take_excerpt(spare, polygon, other);
  return is_spared ? rings_view(spare) : outline_view(polygon->outline);
}
