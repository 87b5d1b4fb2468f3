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

/* An excerpt may cover anything outside its box, so only one operand can be replaced by one. */
INTERNAL void narrow_large_operand(RingsView operands[2], const Shape *a, const Shape *b,
                                   Region region, Rings spare[2]) {
  const Shape *solids[2] = {a, b};
  bool larger = view_vertices(operands[1]) > view_vertices(operands[0]);
  if (!is_large_operand(solids[larger])) return;
  bool keeps_far = region.truth_table & (larger ? IN_SECOND_ONLY : IN_FIRST_ONLY);
  if (!keeps_far && take_excerpt(&spare[larger], solids[larger], solids[!larger])) {
    operands[larger] = rings_view(&spare[larger]);
    return;
  }
  Outline *o = solids[larger]->outline;
  if (o->simplicity != UNTESTED || o->validity != MAYBE_INVALID || o->is_prepared) return;
  operands[larger].is_simple = rings_are_plainly_simple(operands[larger], spare->vertices.scratch);
  o->simplicity = operands[larger].is_simple ? SIMPLE : UNCLEAR;
}
