/* A *funnel* is a bundle of straight paths that all go rightward or all go leftward, between two
 * rays. They leave from one *root*, which is the start or a corner, or from the corners of one arc:
 *
 *                        _ . - '   outer ray
 *                _ . - '
 *     - - - > o - o _          the funnel of a path that arrives
 *            /######o          at an arc and turns right
 *           /########\
 *                     \  inner ray
 *
 * Every ray is a line through two vertices, never through a computed point, so a test against one
 * is exact. */
#ifndef GEOM2D_NAVMESH_FUNNEL_H
#define GEOM2D_NAVMESH_FUNNEL_H

#include "mesh.h"

/* A ray with no `through` is *open*: it runs along y, and so only bounds the direction in x. */
typedef struct {
  const CellVertex *from, *through;
} FunnelRay;

typedef struct {
  FunnelRay rays[2];          /* by side; the funnel includes them */
  const CellVertex *roots[2]; /* where each of those leaves */
  const CellVertex *next;     /* the first vertex that it has yet to pass */
  const CellVertex *seen;     /* one further on that is known not to narrow it */
  double base;                /* see distance_to_root */
  uint32_t arrival;           /* the path that leads to the roots: see arrivals.h */
  int16_t step;               /* 1 if it goes rightward, and -1 if leftward */
  uint8_t inner, seen_side;   /* the sides that the arc and `seen` are on */
} Funnel;

/* By side: the sign of a turn toward it. */
static const double turn_toward[2] = {-1, 1};

/* The length of the path to one of a funnel's roots. */
INLINE double distance_to_root(const Funnel *f, const CellVertex *root) {
  return f->base - turn_toward[f->inner] * root->along;
}

INLINE double distance_from_root(const Mesh *mesh, const Funnel *f, const CellVertex *root, Vec p) {
  return distance_to_root(f, root) + mesh_distance(mesh, root->at, p);
}

/* No two of a funnel's roots are further apart than this. The margin covers the rounding of
 * `along`, which is a sum of fewer than MAX_CELL_VERTICES chords of much the same length. */
INLINE double spread_of_roots(const Mesh *mesh, const Funnel *f) {
  return fabs(f->roots[ON_RIGHT]->along - f->roots[ON_LEFT]->along) * mesh->unscale * (1 + 0x1p-20);
}

/* 1 if a point is to one side of the line through two others, -1 if to the other, 0 if on it. */
ALWAYS_INLINE int toward_side(const Mesh *mesh, unsigned side, const Vec *from, const Vec *through,
                              const Vec *p) {
  return mesh_turn(mesh, from, through, p) * (2 * (int)side - 1);
}

/* 1 if a point is on the funnel's side of one of its rays, -1 if not, and 0 if it is on the ray. */
ALWAYS_INLINE int inside_ray(const Mesh *mesh, const Funnel *f, unsigned side, const Vec *p) {
  FunnelRay ray = f->rays[side];
  if (!LIKELY(ray.through)) return vec_compare(*p, ray.from->at) == f->step ? 1 : -1;
  return toward_side(mesh, !side, &ray.from->at, &ray.through->at, p);
}

/* The root from which a funnel would reach a point that is not beyond its outer ray. */
ALWAYS_INLINE const CellVertex *root_toward(const Mesh *mesh, const Funnel *f, const Vec *p) {
  const CellVertex *root = f->roots[!f->inner];
  while (root != f->roots[f->inner]) {
    const CellVertex *next = along_wall(root, f->inner);
    if (toward_side(mesh, f->inner, &root->at, &next->at, p) <= 0) break;
    root = next;
  }
  return root;
}

/* The root from which a funnel reaches a point, or NULL if that is not between its rays. */
INLINE const CellVertex *root_that_sees(const Mesh *mesh, const Funnel *f, const Vec *p) {
  if (inside_ray(mesh, f, !f->inner, p) < 0) return NULL;
  const CellVertex *root = root_toward(mesh, f, p);
  return root != f->roots[f->inner] || inside_ray(mesh, f, f->inner, p) >= 0 ? root : NULL;
}

/* The way that a ray goes. It is rounded. */
ALWAYS_INLINE Doubles funnel_direction(const Funnel *f, unsigned side) {
  FunnelRay ray = f->rays[side];
  if (LIKELY(ray.through)) return way_between(&ray.from->at, &ray.through->at);
  return doubles(0, turn_toward[side] * f->step);
}

#endif
