#include "vertex_insertion.h"

#include "circumcircle.h"

/* Whether to dig out the triangle (to, from, beyond), which lies past an edge of the cavity. One
 * that has the ghost for a vertex goes if the apex is on its real edge, or outside that. */
OUT_OF_LINE bool must_dig_exactly(Cavity *cavity, const Vec *apex, const Vec *from, const Vec *to,
                                  const Vec *beyond) {
  if (is_ghost(*from)) return turn_through(beyond, to, apex) > 0;
  if (is_ghost(*to)) return turn_through(from, beyond, apex) > 0;
  if (!is_ghost(*beyond) && circumcircle_holds(to, from, beyond, apex)) return true;
  if (turn_through(from, to, apex) > 0) return false;
  return cavity->dug_through = true;
}

/* The same behind a filter. */
ALWAYS_INLINE bool must_dig(Cavity *cavity, const Vec *apex, const Vec *from, const Vec *to,
                            const Vec *beyond) {
  CircleFilter f = circle_filter(to, from, beyond, apex);
  if (f.inside > f.error_bound) return true;
  if (!LIKELY(-f.turn > f.turn_error_bound))
    return must_dig_exactly(cavity, apex, from, to, beyond);
  if (LIKELY(-f.inside > f.error_bound)) return false;
  return !is_ghost(*beyond) && circumcircle_holds_exactly(to, from, beyond, apex);
}

INTERNAL uint32_t insert_fan(const Triangles *triangles, Cavity *cavity, uint32_t apex,
                             uint32_t opening) {
  const Triangles t = *triangles; /* a copy, which no store can alias */
  const Vec *p = t.points;
  CavityEdge *bottom = cavity->stack, *top = bottom + cavity->count;
  uint32_t from = cavity->from, radial = opening;
  do {
    CavityEdge edge = *--top;
    for (;; cavity->dug++) {
      if (edge.outside & CONSTRAINED) {
        if (turn_sign(p[apex], p[from], p[apex], p[edge.to]) > 0) break;
        return NONE;
      }
      uint32_t far = edge_before(edge.outside), beyond = edge_origin(&t, far);
      if (!must_dig(cavity, &p[apex], &p[from], &p[edge.to], &p[beyond])) break;
      *top++ = (CavityEdge){edge.to, t.edges[far].link, edge.triangle};
      edge = (CavityEdge){beyond, t.edges[edge_after(edge.outside)].link, first_edge(edge.outside)};
    }
    t.edges[edge.triangle].origin = from;
    t.edges[edge.triangle + 1].origin = from = edge.to;
    t.edges[edge.triangle + 2].origin = apex;
    edges_join(&t, edge.triangle, edge.outside);
    edges_join(&t, edge.triangle + 2, radial);
    radial = edge.triangle + 1;
  } while (top > bottom);
  return radial;
}

/* Turns an edge into the other diagonal of its two triangles. The two halves take the places of the
 * half-edges that came before them. */
static void flip_edge(const Triangles *t, uint32_t e) {
  uint32_t twin = edge_twin(t, e), before = edge_before(e), twin_before = edge_before(twin);
  t->edges[e].origin = edge_origin(t, twin_before);
  t->edges[twin].origin = edge_origin(t, before);
  edges_join(t, e, t->edges[twin_before].link);
  edges_join(t, twin, t->edges[before].link);
  edges_join(t, before, twin_before);
}

static bool edge_is_delaunay(const Triangles *t, uint32_t e) {
  const Vec *p = t->points;
  return t->edges[e].link & CONSTRAINED ||
         !circumcircle_holds(&p[edge_origin(t, e)], &p[edge_target(t, e)], &p[edge_apex(t, e)],
                             &p[edge_apex(t, edge_twin(t, e))]);
}

INTERNAL void repair_fan(const Triangles *t, uint32_t last, Scratch *scratch) {
  List suspects;
  list_open(&suspects, scratch, sizeof(uint32_t));
  for (uint32_t e = edge_after(last); !(t->edges[e].link & CONSTRAINED);
       e = edge_after(edge_twin(t, e)))
    LIST_PUSH(&suspects, uint32_t, e);
  while (suspects.count) {
    uint32_t e = ((uint32_t *)suspects.items)[--suspects.count], twin = edge_twin(t, e);
    if (edge_is_delaunay(t, e)) continue;
    flip_edge(t, e);
    uint32_t around[] = {e, edge_after(e), twin, edge_after(twin)};
    memcpy(list_reserve(&suspects, 4), around, sizeof around);
    suspects.count += 4;
  }
  list_close(&suspects);
}
