/* The nodes of a path search, and its heuristic. As in Polyanya, a node is a root and an interval
 * of a portal, all of which the root can see:
 *
 *           left ray          right ray
 *                \               /
 *     q +---------[=============]-------+ p      the portal, and the interval on it
 *                  \           /
 *                    \       /
 *                      \   /
 *                      root
 */
#ifndef GEOM2D_NAVMESH_SEARCH_NODE_H
#define GEOM2D_NAVMESH_SEARCH_NODE_H

#include "labels.h"

/* One end of an interval, as a directed line through the root. Its two points are the start or
 * vertices of the mesh, never computed points, so that a test against it is exact. */
typedef struct {
  uint32_t from;    /* a label: the root, or one that is behind the root */
  uint32_t through; /* a side, whose start is meant */
} IntervalRay;

/* The interval includes its ends. The rays are less than half a turn apart, and not the same. */
typedef struct {
  double estimate; /* A*'s f, once it is in the open list: no path through the node is shorter */
  uint32_t root;   /* a label */
  uint32_t entry;  /* the portal, as a side of the cell beyond it */
  IntervalRay right, left;
} SearchNode;

/* In place of a portal and rays: the node stands for turning that way round the root. */
#define TURN_RIGHT (NONE - 1)
#define TURN_LEFT NONE

INLINE Vec interval_ray_vec(const Navmesh *mesh, const LabelTable *labels, IntervalRay ray) {
  return vec_sub(mesh->sides[ray.through].at, label_at(labels, ray.from)->at);
}

INLINE double plain_length(Vec v) { return sqrt(vec_dot(v, v)); }

/* The length of the path that goes from the origin along `direction` to the line pq, and from there
 * to `goal`. If the two are too near parallel to place that bend, it is the straight distance. */
INLINE double length_by_bend(Vec direction, Vec p, Vec q, Vec goal) {
  Vec along = vec_sub(q, p);
  double slant = vec_cross(direction, along);
  if (slant < 0x1p-10 * vec_max_norm(direction) * vec_max_norm(along) + 0x1p-400)
    return plain_length(goal);
  Vec bend = vec_times(direction, vec_cross(p, q) / slant);
  return plain_length(bend) + plain_length(vec_sub(goal, bend));
}

/* A*'s h: a lower bound on the length of a path from a node's root through its interval to a goal.
 * A goal on the root's side of the portal is first mirrored in it. The bound is computed in plain
 * doubles, and then lowered by more than they can err. At extreme sizes it is 0. */
INLINE double node_heuristic(const Navmesh *mesh, const LabelTable *labels, const SearchNode *node,
                             Vec goal) {
  const CellSide *entry = &mesh->sides[node->entry];
  Vec root = label_at(labels, node->root)->at;
  Vec p = vec_sub(mesh->sides[entry->next].at, root), q = vec_sub(entry->at, root);
  Vec along = vec_sub(q, p);
  Vec right = interval_ray_vec(mesh, labels, node->right);
  Vec left = interval_ray_vec(mesh, labels, node->left);
  if (mesh->scale != 1 || vec_max_norm(along) < 0x1p-200) return 0;
  goal = vec_sub(goal, root);
  double error = 0x1p-38 * (lesser(vec_max_norm(p), vec_max_norm(q)) + vec_max_norm(goal));
  double height = greater(vec_cross(vec_sub(p, goal), vec_sub(q, goal)), 0);
  goal = vec_step(goal, vec_right(along), 2 * height / vec_dot(along, along));
  bool is_to_right = vec_cross(right, goal) < 0;
  if (!is_to_right && vec_cross(left, goal) <= 0) return plain_length(goal) - error;
  return length_by_bend(is_to_right ? right : left, p, q, goal) - error;
}

#endif
