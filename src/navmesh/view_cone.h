/* The nodes of a path search, and a lower bound on the paths through one. */
#ifndef GEOM2D_NAVMESH_VIEW_CONE_H
#define GEOM2D_NAVMESH_VIEW_CONE_H

#include "navmesh.h"

/* The directed line through the starts of two sides. */
typedef struct {
  uint32_t from, to;
} SightLine;

/* What lies beyond a portal and between two lines through a root, both included. The lines are less
 * than half a turn apart, and are not the same. */
typedef struct {
  double estimate; /* in the queue: no path through the cone is shorter */
  uint32_t root;   /* a corner, or the start */
  uint32_t entry;  /* the portal, as a side of the cell beyond it */
  SightLine right, left;
} ViewCone;

/* In place of a portal and lines: the cone is what comes in view by turning round the root. */
#define TURN_RIGHT (NONE - 1)
#define TURN_LEFT NONE

INLINE Vec sight_vec(const Navmesh *mesh, SightLine line) {
  return vec_sub(mesh->sides[line.to].at, mesh->sides[line.from].at);
}

INLINE double plain_length(Vec v) { return sqrt(vec_dot(v, v)); }

/* The shortest way from the origin, along a direction as far as the line from p to q, and on to a
 * goal. If rounding leaves that bend in doubt, it is the straight distance. */
INLINE double length_by_bend(Vec direction, Vec p, Vec q, Vec goal) {
  Vec along = vec_sub(q, p);
  double slant = vec_cross(direction, along);
  if (slant < 0x1p-10 * vec_max_norm(direction) * vec_max_norm(along) + 0x1p-400)
    return plain_length(goal);
  Vec bend = vec_times(direction, vec_cross(p, q) / slant);
  return plain_length(bend) + plain_length(vec_sub(goal, bend));
}

/* No way from a cone's root through its part of the portal to a goal is shorter than this. A goal
 * on the root's side of the portal is as far as its mirror image. The result is in plain doubles,
 * less more than they can err; at extreme sizes it is 0. */
INLINE double cone_remainder(const Navmesh *mesh, const ViewCone *cone, Vec goal) {
  const CellSide *entry = &mesh->sides[cone->entry];
  Vec root = *corner_point(mesh, cone->root);
  Vec p = vec_sub(mesh->sides[entry->next].at, root), q = vec_sub(entry->at, root);
  Vec along = vec_sub(q, p), right = sight_vec(mesh, cone->right),
      left = sight_vec(mesh, cone->left);
  if (mesh->scale != 1 || vec_max_norm(along) < 0x1p-200) return 0;
  goal = vec_sub(goal, root);
  double doubt = 0x1p-38 * (lesser(vec_max_norm(p), vec_max_norm(q)) + vec_max_norm(goal));
  double height = greater(vec_cross(vec_sub(p, goal), vec_sub(q, goal)), 0);
  goal = vec_step(goal, vec_right(along), 2 * height / vec_dot(along, along));
  bool is_to_right = vec_cross(right, goal) < 0;
  if (!is_to_right && vec_cross(left, goal) <= 0) return plain_length(goal) - doubt;
  return length_by_bend(is_to_right ? right : left, p, q, goal) - doubt;
}

#endif
