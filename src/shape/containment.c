#include "containment.h"

#include "../arrangement/arrangement.h"
#include "locate.h"
#include "solid_view.h"

/* Up to this many rays cost less than a sweep, whatever they cross. */
enum { FEW_RAYS = 32 };

INTERNAL bool containment_needs_plane_sweep(const Shape *a, const Shape *b) {
  uint64_t rays = shape_ring_count(b);
  if (!shape_is_filled(a) || !shape_is_filled(b) || rays + shape_ring_count(a) <= FEW_RAYS)
    return false;
  Box bounds = shape_bounds(b);
  for (uint32_t ring = 0; ring < shape_ring_count(a); ring++)
    rays += box_covers(bounds, box_at(shape_ring_start(a, ring)));
  return rays > FEW_RAYS && rays * rays > (uint64_t)shape_pieces(a) + shape_pieces(b);
}

/* Looks for area of b outside a, and for an edge of b that is neither in a nor on its outline. */
static void visit_uncovered(SweepVisitor *visitor, const EventPoint *event, const ActiveEdge *below,
                            const ActiveEdge *above, bool leaving) {
  (void)event;
  for (const ActiveEdge *s = active_above(below); leaving && s != above; s = active_above(s))
    visitor->is_done |=
        s->inside || (s->weight.of[1] && !s->weight.of[0] && !(s->winding.of[0] & 1));
}

/* A ring that is one point has no edge for the sweep to see. */
static bool holds_point_rings(const Shape *a, RingsView b) {
  for (uint32_t r = 0; r < b.count; r++) {
    const Vec *ring = view_ring(b, r);
    uint32_t same = 1;
    while (same < view_size(b, r) && vec_equal(ring[same], ring[0])) same++;
    if (same == view_size(b, r) && !shape_holds(a, ring[0])) return false;
  }
  return true;
}

INTERNAL bool contains_by_plane_sweep(const Shape *a, const Shape *b, Scratch *scratch) {
  Rings spare;
  rings_open(&spare, scratch);
  RingsView inner = solid_view(b, &spare);
  Chains chains;
  chains_open(&chains, scratch);
  chains_add_rings(&chains, outline_view(a->outline), 0);
  chains_add_rings(&chains, inner, 1);
  /* Only parity matters, so weights can count edges: then one that is retraced does not vanish. */
  for (Chain *c = chains.chains.items, *end = c + chains.chains.count; c < end; c++)
    c->weight = (Winding){{c->weight.of[0] != 0, c->weight.of[1] != 0}};
  SweepVisitor uncovered = {visit_uncovered, false};
  arrangement_visit(&uncovered, &chains, (Region){ODD_MASK, IN_SECOND_ONLY});
  bool contains = !uncovered.is_done && holds_point_rings(a, inner);
  chains_close(&chains);
  rings_close(&spare);
  return contains;
}
