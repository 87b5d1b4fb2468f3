#include "vertex_insertion.h"

#define FORMULAS "../polygon/triangulate/in_circle.inc"
#include "../../exact/stages.inc"

/* The lengths of a span along the two axes, the lesser first. They are NaN unless exact. */
static Vec exact_extents(Vec from, Vec to) {
  Fine x = exact_sum(to.x, -from.x), y = exact_sum(to.y, -from.y);
  if (x.low != 0 || y.low != 0) return vec(NAN, NAN);
  return vec(lesser(fabs(x.high), fabs(y.high)), greater(fabs(x.high), fabs(y.high)));
}

/* Whether it is plain that one mirror swaps a with b and c with d, which puts them on a circle.
 * Tiles are full of such ties. The same two distances would also suit a half turn. */
OUT_OF_LINE bool plainly_mirrored(Vec a, Vec b, Vec c, Vec d) {
  return vec_equal(exact_extents(a, d), exact_extents(b, c)) &&
         vec_equal(exact_extents(a, c), exact_extents(b, d)) &&
         !vec_equal(vec_sub(d, a), vec_sub(b, c));
}

STAGED(in_circle, (Vec a, Vec b, Vec c, Vec d), (a, b, c, d),
       plainly_mirrored(a, c, b, d) || plainly_mirrored(a, d, b, c) || plainly_mirrored(a, b, c, d))

/* Whether d is inside the circle through a, b and c, which turn left. */
OUT_OF_LINE bool circumcircle_holds(const Vec *a, const Vec *b, const Vec *c, const Vec *d) {
  return in_circle_sign(*a, *b, *c, *d) > 0;
}

/* Whether to dig out the triangle (to, from, beyond), which lies past an edge of the cavity. One
 * that has the ghost for a vertex goes only if the apex is on its real edge. */
OUT_OF_LINE bool must_dig_exactly(Cavity *cavity, const Vec *apex, const Vec *from, const Vec *to,
                                  const Vec *beyond) {
  if (is_ghost(*from) || is_ghost(*to)) return false;
  if (!is_ghost(*beyond) && circumcircle_holds(to, from, beyond, apex)) return true;
  if (turn_through(from, to, apex) > 0) return false;
  return cavity->dug_through = true;
}

/* The same behind a filter, which is stage one of in_circle with a cheaper bound. In the terms of
 * rough.h, let s be the sum of the three squared distances from the apex. Then the determinant
 * takes 11 steps and its size is at most s^2 / 3, and the turn takes 4 and is at most s / 2. The
 * small constant covers underflow. If the determinant can overflow then s^2 does, and so the bound.
 */
#define IN_CIRCLE_ERROR_BOUND (8 * ROUGH_UNIT_ROUNDOFF)

ALWAYS_INLINE bool must_dig(Cavity *cavity, const Vec *apex, const Vec *from, const Vec *to,
                            const Vec *beyond) {
  Vec a = vec_sub(*from, *apex), b = vec_sub(*to, *apex), c = vec_sub(*beyond, *apex);
  double aa = vec_dot(a, a), bb = vec_dot(b, b), cc = vec_dot(c, c), turn = vec_cross(a, b);
  double inside = bb * vec_cross(a, c) + aa * vec_cross(c, b) - cc * turn;
  double s = (aa + bb + 0x1p-250) + cc, error_bound = s * s * IN_CIRCLE_ERROR_BOUND;
  if (inside > error_bound) return true;
  if (LIKELY(-inside > error_bound && turn > s * IN_CIRCLE_ERROR_BOUND)) return false;
  return must_dig_exactly(cavity, apex, from, to, beyond);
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
