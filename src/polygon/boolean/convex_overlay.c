/* Two convex rings meet their crossings in the same order. From one crossing to the next, one ring
 * runs outside the other, and they take turns:
 *
 *             .----o------.            The union is all the outer runs, and the intersection all
 *            /    / \      \           the inner ones. A difference is a ring for each outer run
 *           |  a |   |  b   |          of one operand, which goes back along the inner run of
 *            \    \ /      /           the other.
 *             '----o------'
 */
#include "convex_overlay.h"

#include "../../primitive/ring.h"
#include "convex_crossings.h"
#include "ring_order.h"

/* Adds a crossing, and one ring's vertices from there to the next. If both are on one edge, the
 * inner run has none, and the outer one goes all the way round. */
static void convex_add_run(Rings *out, const ConvexPair *o, uint32_t crossing, bool operand) {
  const ConvexRing *ring = &o->rings[operand];
  const ConvexCrossing *c = &o->crossings[crossing];
  uint32_t at = c[0].edges[operand], last = c[1].edges[operand];
  bool wraps = last < at + (operand == outer_operand(o, crossing));
  uint32_t count = last - at + (wraps ? ring->size : 0);
  Vec *to = list_reserve(&out->vertices, count + 1);
  out->vertices.count += count + 1;
  for (*to++ = c->at; count > 0; count--) *to++ = ring->at[at = at + 1 < ring->size ? at + 1 : 0];
}

/* Ties leave vertices that repeat, or that lie in a straight edge. None of those is rounded, nor
 * are its neighbours: two edges that run together are on a line that both rings keep to one side
 * of. */
static void convex_end_ring(Rings *out, const ConvexPair *o) {
  if (o->has_ties) {
    uint32_t start = rings_start(out, rings_count(out)),
             size = (uint32_t)out->vertices.count - start;
    Vec *turns = list_reserve(&out->vertices, size), *ring = turns - size;
    bool repeats = false;
    size = ring_copy_turns(turns, ring, size, NULL, &repeats);
    ASSERT(size >= 3);
    memcpy(ring, turns, size * sizeof *ring);
    out->vertices.count = start + size;
  }
  rings_end_ring(out);
}

/* Adds the ring between the two runs that start at a crossing. */
static void convex_add_lune(Rings *out, const ConvexPair *o, uint32_t crossing) {
  convex_add_run(out, o, crossing, outer_operand(o, crossing));
  size_t inner = out->vertices.count;
  convex_add_run(out, o, crossing, !outer_operand(o, crossing));
  Vec *back = (Vec *)out->vertices.items + inner;
  back[0] = o->crossings[crossing + 1].at;
  vertices_reverse(back + 1, out->vertices.count - inner - 1);
  convex_end_ring(out, o);
}

static void convex_add_uncrossed(Rings *out, const ConvexPair *o, Region region, bool operand) {
  const ConvexRing *ring = &o->rings[operand];
  int way = boundary_way(region, winding_of(!operand, o->starts_inside[operand]), operand);
  if (!way) return;
  rings_add_stretch(out, ring->at, ring->size, 0, ring->size, way < 0);
  rings_end_ring(out);
}

enum { SYMMETRIC = IN_FIRST_ONLY | IN_SECOND_ONLY };

static void convex_trace(Rings *out, const ConvexPair *o, Region region) {
  unsigned table = region.truth_table;
  if (o->count == 0) {
    for (int operand = 0; operand < 2; operand++) convex_add_uncrossed(out, o, region, operand);
  } else if (table & IN_BOTH) {
    for (uint32_t i = 0; i < o->count; i++)
      convex_add_run(out, o, i, outer_operand(o, i) != (table == IN_BOTH));
    convex_end_ring(out, o);
  } else {
    for (uint32_t i = 0; i < o->count; i++)
      if (table & (outer_operand(o, i) ? IN_SECOND_ONLY : IN_FIRST_ONLY))
        convex_add_lune(out, o, i);
  }
  bool touch = rings_count(out) > 1 && (o->repeats || (o->count && table == SYMMETRIC));
  out->validity = touch ? VALID_BUT_TOUCHING : VALID_AND_APART;
}

/* A second ring that grows leaves no sliver in a union or a difference, and one that shrinks leaves
 * none in an intersection. If the rings meet at just one point, the result would touch itself. */
INTERNAL OWN_FRAME bool overlay_convex(Rings *out, const RingsView operands[2], Region region) {
  ASSERT(region.mask == ODD_MASK);
  unsigned table = region.truth_table;
  ConvexPair o;
  int growth = table == IN_BOTH ? -1 : table != SYMMETRIC && table & IN_FIRST_ONLY;
  if (!find_convex_crossings(&o, operands, growth) || (o.repeats && o.repeats == o.count))
    return false;
  convex_trace(out, &o, region);
  rings_put_in_order(out);
  return true;
}
