/* Bounds on the lengths of the paths in a funnel, where it crosses a portal. They are computed in
 * plain doubles, and then moved by more than those can err. They need a mesh whose scale is 1. */
#ifndef GEOM2D_NAVMESH_ESTIMATES_H
#define GEOM2D_NAVMESH_ESTIMATES_H

#include "funnel.h"

/* A ray that is nearer than this to parallel with a portal is not crossed with it. The crossing of
 * any other errs by less than the second share of the lengths round it. */
#define LEAST_SLANT 0x1p-10
#define ESTIMATE_ERROR_BOUND 0x1p-38

INLINE double plain_length(Vec v) { return square_root(vec_dot(v, v)); }

ALWAYS_INLINE Vec funnel_direction(const Funnel *f, unsigned side) {
  FunnelRay ray = f->rays[side];
  if (LIKELY(ray.through)) return vec_sub(ray.through->at, ray.from->at);
  return vec(0, side == ON_LEFT ? f->step : -f->step);
}

/* Finds where a line from the origin crosses that from p to q, which runs from its right to its
 * left. Returns false if they are too near parallel. */
ALWAYS_INLINE bool find_crossing(Vec direction, Vec p, Vec q, Vec *crossing) {
  Vec along = vec_sub(q, p);
  double slant = vec_cross(direction, along);
  if (slant < LEAST_SLANT * vec_max_norm(direction) * vec_max_norm(along) + 0x1p-400) return false;
  *crossing = vec_times(direction, vec_cross(p, along) / slant);
  return true;
}

/* A*'s f: no path that crosses a portal in a funnel, and goes on to a goal, is shorter. `ends` are
 * the portal's, by side. A goal on the near side is first mirrored in it. The length is then convex
 * along the portal, so it is least on the straight way, or else at a ray. */
ALWAYS_INLINE double estimate_to_goal(const Funnel *f, const Vec ends[2], Vec goal) {
  const CellVertex *root = f->roots[!f->inner];
  Vec along = vec_sub(ends[ON_LEFT], ends[ON_RIGHT]), way = vec_sub(goal, ends[ON_RIGHT]);
  if (vec_max_norm(along) < 0x1p-200) return distance_to_root(f, root);
  double height = greater(vec_cross(along, way), 0);
  Vec mirror = vec_times(vec_right(along), 2 * height / vec_dot(along, along));
  Vec directions[2] = {funnel_direction(f, ON_RIGHT), funnel_direction(f, ON_LEFT)};
  Vec goals[2] = {vec_add(vec_sub(goal, f->roots[ON_RIGHT]->at), mirror),
                  vec_add(vec_sub(goal, f->roots[ON_LEFT]->at), mirror)};
  bool is_past[2] = {vec_cross(directions[ON_RIGHT], goals[ON_RIGHT]) < 0,
                     vec_cross(directions[ON_LEFT], goals[ON_LEFT]) > 0};
  unsigned side = is_past[!f->inner] || !is_past[f->inner] ? !f->inner : f->inner;
  Vec bend = vec(0, 0), p = vec_sub(ends[ON_RIGHT], f->roots[side]->at);
  if (is_past[side] &&
      find_crossing(directions[side], p, vec_sub(ends[ON_LEFT], f->roots[side]->at), &bend))
    root = f->roots[side];
  else side = !f->inner;
  double error = ESTIMATE_ERROR_BOUND * (vec_max_norm(p) + vec_max_norm(goals[side]));
  return distance_to_root(f, root) + plain_length(bend) + plain_length(vec_sub(goals[side], bend)) -
         error;
}

/* For a search with no goal: about the least length at which a funnel crosses a portal, or infinity
 * if it need not. That is so if it is shorter to go to one end of the portal, which is `known` to
 * be so far, and along it to the further ray: every path between is then longer than such a one
 * (Xin and Wang). */
INLINE double estimate_in_flood(const Funnel *f, const Vec ends[2], const double known[2]) {
  double least = HUGE_VAL;
  for (unsigned side = 0; side < 2; side++) {
    const CellVertex *root = f->roots[side];
    Vec near[2] = {vec_sub(ends[ON_RIGHT], root->at), vec_sub(ends[ON_LEFT], root->at)};
    Vec crossing = vec(0, 0);
    bool is_found =
        find_crossing(funnel_direction(f, side), near[ON_RIGHT], near[ON_LEFT], &crossing);
    double length = distance_to_root(f, root) + plain_length(crossing);
    double error = length_error_bound(length + vec_max_norm(near[0]) + vec_max_norm(near[1]));
    if (is_found && known[!side] + plain_length(vec_sub(crossing, near[!side])) < length - error)
      return HUGE_VAL;
    least = lesser(least, length);
  }
  return least;
}

#endif
