#include "overlay.h"

#include "../../base/sort.h"
#include "../../primitive/ring.h"
#include "../../shape/solid_view.h"
#include "convex_clip.h"
#include "vertex_rounding.h"

static Region region_of(FillRule rule, Operation operation) {
  static const unsigned truths[] = {[UNION] = IN_FIRST_ONLY | IN_SECOND_ONLY | IN_BOTH,
                                    [INTERSECTION] = IN_BOTH,
                                    [DIFFERENCE] = IN_FIRST_ONLY,
                                    [SYMMETRIC_DIFFERENCE] = IN_FIRST_ONLY | IN_SECOND_ONLY};
  static const int32_t masks[] = {
      [EVEN_ODD] = ODD_MASK, [POSITIVE_WINDING] = POSITIVE_MASK, [NONZERO_WINDING] = NONZERO_MASK};
  return (Region){masks[rule], truths[operation]};
}

static Region region_swapped(Region r) {
  r.truth_table = (r.truth_table & IN_BOTH) | (r.truth_table & IN_FIRST_ONLY ? IN_SECOND_ONLY : 0) |
                  (r.truth_table & IN_SECOND_ONLY ? IN_FIRST_ONLY : 0);
  return r;
}

static Strip strip_of(RingsView rings) {
  Box bounds = vertices_bounds(rings.vertices, view_vertices(rings));
  return (Strip){bounds.min.x, bounds.max.x};
}

/* If the larger operand is valid, only the strip that the other one spans is swept. */
static bool views_combine(Rings *out, RingsView a, RingsView b, Region region) {
  if (region.mask == ODD_MASK && region.truth_table == IN_BOTH && clip_convex(out, a, b))
    return true;
  bool swaps = view_vertices(b) > view_vertices(a);
  RingsView operands[2] = {swaps ? b : a, swaps ? a : b};
  bool is_local = operands[0].validity != MAYBE_INVALID && view_vertices(operands[1]) > 0;
  return overlay_operands(out, operands, swaps ? region_swapped(region) : region,
                          is_local ? strip_of(operands[1]) : WHOLE_PLANE);
}

static bool view_resolve(Rings *out, RingsView rings, FillRule rule) {
  if (rings.validity == MAYBE_INVALID)
    return views_combine(out, rings, (RingsView){0}, region_of(rule, UNION));
  for (uint32_t i = 0; i < rings.count; i++) {
    rings_add_all(out, view_ring(rings, i), view_size(rings, i));
    rings_end_ring(out);
  }
  out->validity = rings.validity;
  return true;
}

INTERNAL bool rings_resolve(Rings *out, const Rings *rings, FillRule rule) {
  return view_resolve(out, rings_view(rings), rule);
}

INTERNAL bool rings_combine(Rings *out, const Rings *a, const Rings *b, FillRule rule,
                            Operation operation) {
  return views_combine(out, rings_view(a), rings_view(b), region_of(rule, operation));
}

INTERNAL bool solid_resolve(Rings *out, const Shape *solid) {
  Rings spare;
  rings_open(&spare, out->vertices.scratch);
  bool fits = view_resolve(out, solid_view(solid, &spare), EVEN_ODD);
  rings_close(&spare);
  return fits;
}

INTERNAL bool solids_combine(Rings *out, const Shape *a, const Shape *b, Operation operation) {
  Rings spare[2];
  for (int i = 0; i < 2; i++) rings_open(&spare[i], out->vertices.scratch);
  RingsView first = solid_view(a, &spare[0]), second = solid_view(b, &spare[1]);
  bool fits = views_combine(out, first, second, region_of(EVEN_ODD, operation));
  for (int i = 0; i < 2; i++) rings_close(&spare[i]);
  return fits;
}

/* A part is known by its first corner, which starts its outer ring. */
static void boundary_group_parts(Rings *out, List *part_ends, const Boundary *b) {
  const uint64_t is_hole = UINT64_C(1) << 31;
  List keys;
  list_open(&keys, out->vertices.scratch, sizeof(uint64_t));
  for (size_t r = 0; r < b->ends.count; r++) {
    uint32_t first = boundary_ring(b, r).corners[0], part = boundary_part(b, first);
    LIST_PUSH(&keys, uint64_t, (uint64_t)part << 32 | (first == part ? 0 : is_hole) | r);
  }
  list_sort_keys(&keys);
  for (const uint64_t *key = keys.items, *end = key + keys.count; key < end; key++) {
    rings_add_traced(out, b, boundary_ring(b, (size_t)(*key & (is_hole - 1))));
    if (key + 1 == end || !(key[1] & is_hole)) LIST_PUSH(part_ends, uint32_t, rings_count(out));
  }
  list_close(&keys);
  /* A part alone may have a vertex in a straight edge, where another part touched it. */
  if (!b->junctions) out->validity = VALID_AND_APART;
}

OUT_OF_LINE void view_group_parts(Rings *out, List *part_ends, RingsView valid) {
  Chains chains;
  chains_open(&chains, out->vertices.scratch, WHOLE_PLANE);
  chains_add_rings(&chains, valid, 0);
  Boundary boundary;
  boundary_open(&boundary, &chains);
  if (arrange(&boundary, POSITIVE_REGION, ANY_CROSSINGS) == ARRANGED)
    boundary_group_parts(out, part_ends, &boundary);
  boundary_close(&boundary);
  chains_close(&chains);
}

INTERNAL void rings_group_parts(Rings *out, List *part_ends, const Rings *valid) {
  view_group_parts(out, part_ends, rings_view(valid));
}
