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

/* The sides of a funnel or of a path, as seen going along it. */
enum { ON_RIGHT, ON_LEFT };

/* A ray with no `through` is *open*: it runs along y, and so only bounds the direction in x. */
typedef struct {
  const CellVertex *from, *through;
} FunnelRay;

typedef struct {
  FunnelRay rays[2];          /* by side; the funnel includes them */
  const CellVertex *roots[2]; /* where each of those leaves */
  const CellVertex *next;     /* the first vertex that it has yet to pass */
  double base;                /* see distance_to_root */
  uint32_t arrival;           /* the path that leads to the roots: see arrivals.h */
  int16_t step;               /* 1 if it goes rightward, and -1 if leftward */
  uint16_t inner;             /* the side that the arc is on */
} Funnel;

/* The next vertex for a path that has a wall on one side. */
INLINE const CellVertex *along_wall(const CellVertex *v, unsigned side) {
  return v + (side == ON_RIGHT ? v->next : v->previous);
}

/* The length of the path to one of a funnel's roots. */
INLINE double distance_to_root(const Funnel *f, const CellVertex *root) {
  return f->base + (f->inner == ON_RIGHT ? root->along : -root->along);
}

/* 1 if a point is to one side of the line through two others, -1 if to the other, 0 if on it. */
ALWAYS_INLINE int toward_side(unsigned side, Vec from, Vec through, Vec p) {
  int turn = turn_sign(from, through, from, p);
  return side == ON_LEFT ? turn : -turn;
}

/* 1 if a point is on the funnel's side of one of its rays, -1 if not, and 0 if it is on the ray. */
ALWAYS_INLINE int inside_ray(const Funnel *f, unsigned side, Vec p) {
  FunnelRay ray = f->rays[side];
  if (!LIKELY(ray.through)) return vec_compare(p, ray.from->at) == f->step ? 1 : -1;
  return toward_side(!side, ray.from->at, ray.through->at, p);
}

/* The root from which a funnel would reach a point that is not beyond its outer ray. */
ALWAYS_INLINE const CellVertex *root_toward(const Funnel *f, Vec p) {
  const CellVertex *root = f->roots[!f->inner];
  while (root != f->roots[f->inner]) {
    const CellVertex *next = along_wall(root, f->inner);
    if (toward_side(f->inner, root->at, next->at, p) <= 0) break;
    root = next;
  }
  return root;
}

/* The root from which a funnel reaches a point, or NULL if that is not between its rays. */
INLINE const CellVertex *root_that_sees(const Funnel *f, Vec p) {
  if (inside_ray(f, !f->inner, p) < 0) return NULL;
  const CellVertex *root = root_toward(f, p);
  return root != f->roots[f->inner] || inside_ray(f, f->inner, p) >= 0 ? root : NULL;
}

/* A filter for inside_ray: a point p of the mesh is certainly outside if normal . p < limit. */
typedef struct {
  Vec normal;
  double limit;
} RayFilter;

#define NO_RAY_FILTER ((RayFilter){{0, 0}, 0})

/* Let s be the normal's two parts' sizes, summed and times the mesh's magnitude, and u = 2^-53.
 * Rounding the normal errs by 2us at a point, each dot product by 2us, and the subtraction by us.
 * That makes 7us. If anything can overflow, 4s does, and nothing is below the limit. */
#define RAY_FILTER_ERROR_BOUND 0x1p-50

ALWAYS_INLINE RayFilter ray_filter(FunnelRay ray, unsigned side, double magnitude) {
  if (!LIKELY(ray.through)) return NO_RAY_FILTER;
  Vec normal = vec_left(vec_sub(ray.through->at, ray.from->at));
  normal = vec_times(normal, side == ON_RIGHT ? 1 : -1);
  double size = 4 * (fabs(normal.x) + fabs(normal.y)) * magnitude;
  return (RayFilter){normal, vec_dot(normal, ray.from->at) -
                                 (size * (RAY_FILTER_ERROR_BOUND / 4) + DBL_MIN)};
}

#endif
