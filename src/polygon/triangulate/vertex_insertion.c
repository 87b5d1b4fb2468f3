#include "vertex_insertion.h"

#include "../../primitive/ring.h"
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

/* What a filter says of the triangle past an edge of the cavity. It is worked out when the edge is
 * stacked, so that a branch on it, which is hard to predict, need not wait for the arithmetic. */
enum { KEEP_IT = 0, DIG_IT = 1, NEAR_TIE, NO_VERDICT };

/* The edge of the cavity from one vertex to another. */
ALWAYS_INLINE CavityEdge cavity_edge(const Triangles *t, Vec apex, uint32_t from, uint32_t to,
                                     uint32_t outside, uint32_t triangle) {
  const Vec *p = t->points;
  CavityEdge edge = {to, outside, triangle, NO_VERDICT};
  if (outside & CONSTRAINED) {
    if (LIKELY(filtered_turn(span(apex, p[from]), span(apex, p[to])) > 0)) edge.verdict = KEEP_IT;
    return edge;
  }
  CircleFilter f = circle_filter(&p[to], &p[from], &p[edge_apex(t, outside)], &apex);
  if (LIKELY(fabs(f.inside) > f.error_bound && -f.turn > f.turn_error_bound))
    edge.verdict = (uint32_t)(~bits_of(f.inside) >> 63); /* DIG_IT if it is positive */
  else if (f.inside > f.error_bound) edge.verdict = DIG_IT;
  else if (-f.turn > f.turn_error_bound && !isnan(f.inside)) edge.verdict = NEAR_TIE;
  return edge;
}

/* Whether to dig past an edge that has no plain verdict. One that is constrained must be dug past
 * if the apex is behind it, though it cannot be. */
OUT_OF_LINE bool must_dig(const Triangles *t, Cavity *cavity, uint32_t apex, uint32_t from,
                          CavityEdge edge) {
  const Vec *p = t->points;
  if (edge.outside & CONSTRAINED) return turn_through(&p[from], &p[edge.to], &p[apex]) <= 0;
  const Vec *beyond = &p[edge_apex(t, edge.outside)];
  return edge.verdict == NEAR_TIE
             ? circumcircle_holds_exactly(&p[edge.to], &p[from], beyond, &p[apex])
             : must_dig_exactly(cavity, &p[apex], &p[from], &p[edge.to], beyond);
}

/* Widens a cavity and fills it with a fan. Its edges start at vertex `from`: first `edge`, and then
 * those on the stack below `top`. The rest is as for insert_beside_edge. */
ALWAYS_INLINE uint32_t insert_fan(const Triangles *triangles, Cavity *cavity, uint32_t apex,
                                  uint32_t from, CavityEdge edge, CavityEdge *top,
                                  uint32_t radial) {
  const Triangles t = *triangles; /* a copy, which no store can alias */
  const Vec at = t.points[apex];
  for (;; edge = *--top) {
    for (; edge.verdict != KEEP_IT; cavity->dug++) {
      if (!LIKELY(edge.verdict == DIG_IT)) {
        if (!must_dig(triangles, cavity, apex, from, edge)) break;
        if (edge.outside & CONSTRAINED) return NONE;
      }
      DirectedEdge far = t.edges[edge_before(edge.outside)];
      CavityEdge next =
          cavity_edge(&t, at, from, far.origin, t.edges[edge_after(edge.outside)].link,
                      first_edge(edge.outside));
      *top++ = cavity_edge(&t, at, far.origin, edge.to, far.link, edge.triangle);
      edge = next;
    }
    DirectedEdge *made = t.edges + edge.triangle;
    made[0].origin = from;
    made[1].origin = from = edge.to;
    made[2].origin = apex;
    edges_join(&t, edge.triangle, edge.outside);
    edges_join(&t, edge.triangle + 2, radial);
    radial = edge.triangle + 1;
    if (top == cavity->stack) return radial;
  }
}

INTERNAL uint32_t insert_beside_edge(const Triangles *t, Cavity *cavity, uint32_t e, uint32_t apex,
                                     uint32_t triangle, uint32_t opening) {
  uint32_t from = edge_target(t, e);
  CavityEdge edge = cavity_edge(t, t->points[apex], from, edge_origin(t, e), e, triangle);
  return insert_fan(t, cavity, apex, from, edge, cavity->stack, opening);
}

INTERNAL uint32_t insert_vertex(const Triangles *t, CavityEdge *stack, uint32_t triangle,
                                uint32_t vertex, uint32_t *count) {
  const DirectedEdge *e = t->edges + triangle;
  Vec at = t->points[vertex];
  for (uint32_t k = 0; k < 3; k++)
    if (!LIKELY(!vec_equal(t->points[e[k].origin], at))) return triangle + k;
  for (uint32_t k = 0; k < 3; k++)
    stack[2 - k] = cavity_edge(t, at, e[k].origin, e[edge_after(k)].origin, e[k].link,
                               k ? 4 * (*count)++ : triangle);
  uint32_t last = insert_fan(t, &(Cavity){.stack = stack}, vertex, e[0].origin, stack[2], stack + 2,
                             spare_slot(0));
  edges_join(t, last, t->edges[spare_slot(0)].link);
  return edge_after(last);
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

INTERNAL void flip_to_delaunay(const Triangles *t, List *suspects) {
  while (suspects->count) {
    uint32_t e = ((uint32_t *)suspects->items)[--suspects->count], twin = edge_twin(t, e);
    if (edge_is_delaunay(t, e)) continue;
    flip_edge(t, e);
    uint32_t around[] = {e, edge_after(e), twin, edge_after(twin)};
    memcpy(list_reserve(suspects, 4), around, sizeof around);
    suspects->count += 4;
  }
}

INTERNAL void repair_fan(const Triangles *t, uint32_t last, Scratch *scratch) {
  List suspects;
  list_open(&suspects, scratch, sizeof(uint32_t));
  for (uint32_t e = edge_after(last); !(t->edges[e].link & CONSTRAINED);
       e = edge_after(edge_twin(t, e)))
    LIST_PUSH(&suspects, uint32_t, e);
  flip_to_delaunay(t, &suspects);
  list_close(&suspects);
}
