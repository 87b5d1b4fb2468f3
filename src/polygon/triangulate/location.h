/* Finding the triangle that a point is in. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_LOCATION_H
#define GEOM2D_POLYGON_TRIANGULATE_LOCATION_H

#include "half_edges.h"

ALWAYS_INLINE bool is_right_of(Vec from, Vec to, Vec p) {
  Rough turn = rough_turn(NULL, p, from, p, to);
  if (LIKELY(rough_settles(turn, FOR_SIGN))) return turn.value < 0;
  return orientation(p, from, to) < 0;
}

/* Walks from an edge that has no ghost to a triangle that holds a point, if only on its outline.
 * For a point outside the hull, that is a triangle with the ghost whose real edge faces it. In a
 * Delaunay triangulation such a walk cannot go round in circles. It counts its steps down. */
INLINE uint32_t walk_to_point(const Triangles *t, uint32_t e, Vec p, uint32_t ghost,
                              int64_t *steps) {
  Vec from = t->points[edge_origin(t, e)], to = t->points[edge_target(t, e)];
  if (is_right_of(from, to, p) || (edge_apex(t, e) == ghost && !is_right_of(to, from, p))) {
    Vec kept = from;
    from = to;
    to = kept;
    e = edge_twin(t, e);
  }
  for (; edge_apex(t, e) != ghost; --*steps) {
    Vec apex = t->points[edge_apex(t, e)];
    if (is_right_of(to, apex, p)) {
      e = edge_twin(t, edge_after(e));
      from = apex;
    } else if (is_right_of(apex, from, p)) {
      e = edge_twin(t, edge_before(e));
      to = apex;
    } else break;
  }
  return first_edge(e);
}

INLINE bool has_ghost(const Triangles *t, uint32_t triangle, uint32_t ghost) {
  const DirectedEdge *e = t->edges + triangle;
  return (e[0].origin == ghost) | (e[1].origin == ghost) | (e[2].origin == ghost);
}

#endif
