#include "overlay.h"

#include "../../base/sort.h"
#include "../../primitive/ring.h"
#include "../../shape/solid_view.h"
#include "convex_overlay.h"
#include "large_operand.h"
#include "rectilinear.h"
#include "ring_order.h"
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

OUT_OF_LINE bool overlay_any(Rings *out, const RingsView given[2], Region region) {
  bool swaps = view_vertices(given[1]) > view_vertices(given[0]);
  RingsView operands[2] = {given[swaps], given[!swaps]};
  if (swaps) region = region_swapped(region);
  return overlay_operands(out, operands, region, ANY_CROSSINGS) == ARRANGED;
}

INLINE bool views_combine(Rings *out, const RingsView operands[2], Region region,
                          bool tries_convex) {
  if (region.mask == ODD_MASK && (overlay_rectilinear(out, operands, region) ||
                                  (tries_convex && overlay_convex(out, operands, region))))
    return true;
  return overlay_any(out, operands, region);
}

/* One convex ring that turns left is valid by every rule. */
static bool resolve_convex(Rings *out, RingsView rings) {
  uint32_t least;
  if (rings.count != 1 || ring_convex_turn_from(rings.vertices, rings.ends[0], &least) <= 0)
    return false;
  uint32_t size = rings.ends[0];
  ASSERT(least == ring_least_vertex(rings.vertices, size));
  rings_add_around(out, rings.vertices, size, least, size);
  rings_end_ring(out);
  out->validity = VALID_AND_APART;
  out->is_convex = true;
  return true;
}

INTERNAL bool view_resolve(Rings *out, RingsView rings, FillRule rule) {
  if (rings.validity == MAYBE_INVALID) {
    if (resolve_convex(out, rings)) return true;
    RingsView operands[2] = {{0}};
    operands[0] = rings;
    return views_combine(out, operands, region_of(rule, UNION), false);
  }
  rings_add_view(out, rings, 0);
  out->validity = rings.validity;
  return true;
}

INTERNAL bool rings_combine(Rings *out, const Rings *a, const Rings *b, FillRule rule,
                            Operation operation) {
  RingsView operands[2] = {rings_view(a), rings_view(b)};
  return views_combine(out, operands, region_of(rule, operation), true);
}

INTERNAL bool solid_resolve(Rings *out, const Shape *solid) {
  Rings spare;
  rings_open(&spare, out->vertices.scratch);
  bool fits = view_resolve(out, solid_view(solid, &spare), EVEN_ODD);
  rings_close(&spare);
  return fits;
}

INLINE bool may_be_convex(const Shape *solid) {
  return solid->kind != GEOM2D_POLYGON || solid->outline->made_convex;
}

INTERNAL bool solids_combine(Rings *out, const Shape *a, const Shape *b, Operation operation) {
  Rings spare[2];
  for (int i = 0; i < 2; i++) rings_open(&spare[i], out->vertices.scratch);
  Region region = region_of(EVEN_ODD, operation);
  RingsView operands[2] = {solid_view(a, &spare[0]), solid_view(b, &spare[1])};
  if (is_large_operand(a) || is_large_operand(b))
    narrow_large_operand(operands, a, b, region, spare);
  bool fits = views_combine(out, operands, region, may_be_convex(a) && may_be_convex(b));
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

INTERNAL OWN_FRAME void rings_group_parts(Rings *out, List *part_ends, const Rings *valid) {
  Chains chains;
  chains_open(&chains, out->vertices.scratch);
  chains_add_rings(&chains, rings_view(valid), 0);
  Boundary boundary;
  boundary_open(&boundary, &chains);
  if (arrange(&boundary, POSITIVE_REGION, ANY_CROSSINGS) == ARRANGED)
    boundary_group_parts(out, part_ends, &boundary);
  boundary_close(&boundary);
  chains_close(&chains);
}
