/* What only a *flood* keeps: a search that has no goal, and so finds the shortest path to
 * everywhere. With no estimate to stop it, it must drop the funnels that others have beaten. */
#ifndef GEOM2D_NAVMESH_FLOOD_H
#define GEOM2D_NAVMESH_FLOOD_H

#include "../base/scratch.h"
#include "funnel.h"

/* The shortest path to a vertex that has been found so far. */
typedef struct {
  double distance;
  const CellVertex *from; /* where it last bends */
} Sighting;

/* A stretch of a cell that a funnel covers: from the vertex before `funnel.next` to `last`. */
typedef struct {
  Funnel funnel;
  const CellVertex *last;
} Stretch;

typedef struct {
  /* By vertex, in the cell of the wall that starts there. With no `stretches`, it ends up right for
   * the head of each arc. */
  Sighting *nearest;
  List *stretches; /* of Stretch, or NULL. Every shortest path ends in one. */
  bool stretch_goes_on;
} Flood;

INLINE Sighting *sighting_of(const Flood *flood, const CellVertex *v) {
  return &flood->nearest[v->at_walls[ON_RIGHT]];
}

INLINE void note_sighting(const Flood *flood, const CellVertex *v, const CellVertex *from,
                          double distance) {
  if (distance < sighting_of(flood, v)->distance)
    *sighting_of(flood, v) = (Sighting){distance, from};
}

/* A path whose last segment runs across part of a funnel, from one side up to a vertex in it:
 *
 *         from +
 *               \  _ . - '  left ray
 *        _ . - ' \
 *     root - - - - + vertex
 */
typedef struct {
  const CellVertex *from; /* NULL if there is none */
  unsigned side;
} Overtaking;

/* The known path to a vertex that a root sees, if it is such a one and is certainly the shorter.
 * Where it crosses a path of the funnel it is then the shorter too, so that path need go no
 * further. */
ALWAYS_INLINE Overtaking find_overtaking(const Mesh *mesh, const Flood *flood, const Funnel *f,
                                         const CellVertex *root, const CellVertex *v,
                                         double distance) {
  Sighting known = *sighting_of(flood, v);
  if (!(known.distance < distance - length_error_bound(distance + root->along)))
    return (Overtaking){NULL, 0};
  Doubles segment = way_between(&known.from->at, &v->at);
  double turn = doubles_cross(way_between(&root->at, &v->at), segment);
  unsigned side = turn < 0;
  bool crosses = fabs(turn) > mesh->turn_error +
                                  spread_of_roots(mesh, f) * sum_of_lanes(doubles_abs(segment)) &&
                 f->rays[side].through && inside_ray(mesh, f, side, &known.from->at) <= 0;
  return (Overtaking){crosses ? known.from : NULL, side};
}

/* Notes that a funnel has covered its cell up to a vertex. If the edge after that leads further in,
 * the vertex hides nothing in this cell, and the stretch `goes_on`. */
OUT_OF_LINE void end_stretch(Flood *flood, Funnel *f, const CellVertex *last, bool goes_on) {
  List *stretches = flood->stretches;
  if (flood->stretch_goes_on) ((Stretch *)stretches->items)[stretches->count - 1].last = last;
  else LIST_PUSH(stretches, Stretch, (Stretch){*f, last});
  flood->stretch_goes_on = goes_on;
  f->next = last + f->step;
}

#endif
