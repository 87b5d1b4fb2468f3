/* Bounds on the lengths of the paths in a funnel, where it crosses a portal. They are computed in
 * plain doubles, and then moved by more than those can err. They need a mesh whose scale is 1. */
#ifndef GEOM2D_NAVMESH_ESTIMATES_H
#define GEOM2D_NAVMESH_ESTIMATES_H

#include "funnel.h"

/* A ray is not crossed with a portal if the sine of their angle is less than this, since rounding
 * could then put the crossing anywhere. */
#define LEAST_SLANT 0x1p-10

/* What an estimate can err by, as a share of the mesh's extent. A crossing is a quotient of two
 * cross products, each of which errs by 4 * 2^-53 of its factors' lengths. No length is over 1.5
 * extents, so the crossing is within 12 * 2^-53 / LEAST_SLANT. It counts in two lengths, which
 * makes 3 * 2^-40. All the other roundings are far smaller. */
#define ESTIMATE_ERROR_BOUND 0x1p-37

ALWAYS_INLINE double plain_length(Doubles v) { return square_root(doubles_dot(v, v)); }

/* Finds where a line from the origin crosses a portal, which runs `along` from its right end at p.
 * Returns false if they are too near parallel. */
ALWAYS_INLINE bool find_crossing(Doubles direction, Doubles p, Doubles along, Doubles *crossing) {
  double slant = doubles_cross(direction, along);
  double least =
      LEAST_SLANT * LEAST_SLANT * doubles_dot(direction, direction) * doubles_dot(along, along);
  if (!LIKELY(slant * fabs(slant) > least + LEAST_PLAIN_SQUARE)) return false;
  *crossing = doubles_mul(direction, doubles_splat(doubles_cross(p, along) / slant));
  return true;
}

/* A*'s f: no path that crosses a portal in a funnel, and goes on to a goal, is shorter. `ends` are
 * the portal's, by side. A goal on the near side is first mirrored in it. The length is then convex
 * along the portal, so it is least on the straight way, or else at a ray. */
ALWAYS_INLINE double estimate_to_goal(const Mesh *mesh, const Funnel *f, const Doubles ends[2],
                                      const Vec *to) {
  static const double does_bend[4] = {0, 1, 1, 1}; /* by is_past */
  const unsigned inner = f->inner, outer = !inner;
  Doubles along = doubles_sub(ends[ON_LEFT], ends[ON_RIGHT]), goal = doubles_load(to);
  double height = positive(doubles_cross(along, doubles_sub(goal, ends[ON_RIGHT])));
  double share = height * (2 / (doubles_dot(along, along) + LEAST_PLAIN_SQUARE));
  goal = doubles_add(goal, doubles_mul(doubles_swapped(along), doubles(share, -share)));
  const Doubles directions[2] = {funnel_direction(f, ON_RIGHT), funnel_direction(f, ON_LEFT)};
  double right =
      doubles_cross(directions[ON_RIGHT], doubles_sub(goal, doubles_load(&f->roots[ON_RIGHT]->at)));
  double left =
      doubles_cross(doubles_sub(goal, doubles_load(&f->roots[ON_LEFT]->at)), directions[ON_LEFT]);
  /* A bit for each ray that the goal is past. The path bends at the outer one unless that is only
   * the inner. These are toss-ups, so nothing branches on them. */
  unsigned is_past = (unsigned)(bits_of(right) >> 63 << ON_RIGHT | bits_of(left) >> 63 << ON_LEFT);
  unsigned side = outer ^ (is_past == 1u << inner);
  Doubles bend = doubles_splat(0),
          p = doubles_sub(ends[ON_RIGHT], doubles_load(&f->roots[side]->at));
  if (!LIKELY(find_crossing(directions[side], p, along, &bend))) side = outer;
  bend = doubles_mul(bend, doubles_splat(does_bend[is_past]));
  Doubles rest = doubles_sub(doubles_sub(goal, doubles_load(&f->roots[side]->at)), bend);
  double onward = plain_length(bend) + plain_length(rest) - ESTIMATE_ERROR_BOUND * mesh->extent;
  return distance_to_root(f, f->roots[side]) + positive(onward);
}

/* For a search with no goal: about the least length at which a funnel crosses a portal, or infinity
 * if it need not. That is so if it is shorter to go to one end of the portal, which is `known` to
 * be so far, and along it to the further ray: every path between is then longer than such a one
 * (Xin and Wang). */
ALWAYS_INLINE double estimate_in_flood(const Mesh *mesh, const Funnel *f, const Doubles ends[2],
                                       const double known[2]) {
  Doubles along = doubles_sub(ends[ON_LEFT], ends[ON_RIGHT]);
  double least = HUGE_VAL;
  bool is_beaten = false;
  for (unsigned side = 0; side < 2; side++) {
    Doubles root = doubles_load(&f->roots[side]->at), crossing = doubles_splat(0);
    bool is_found = find_crossing(funnel_direction(f, side), doubles_sub(ends[ON_RIGHT], root),
                                  along, &crossing);
    double length = distance_to_root(f, f->roots[side]) + plain_length(crossing);
    double other =
        known[!side] + plain_length(doubles_sub(crossing, doubles_sub(ends[!side], root)));
    is_beaten |=
        is_found &
        (other < length - (length_error_bound(length) + 2 * ESTIMATE_ERROR_BOUND * mesh->extent));
    least = lesser(least, length);
  }
  return is_beaten ? HUGE_VAL : least;
}

#endif
