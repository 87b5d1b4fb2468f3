#include "path_search.h"

#include "../base/heap.h"
#include "dead_ends.h"
#include "landmarks.h"
#include "locate.h"
#include "search_node.h"

#define search_node_before(a, b) ((a).estimate < (b).estimate)
HEAP(open_list, SearchNode, search_node_before)

/* All that a search writes. */
typedef struct {
  const Navmesh *mesh;
  const CellSide *sides;
  Vec goal;
  bool has_goal;
  RankRange goal_ranks; /* which include those of all the cells that hold the goal */
  LandmarkBounds goal_bounds;
  double shortest;    /* the length of the best path to the goal so far */
  uint32_t last_root; /* the label at which that path last bends, or NONE */
  double least;       /* the estimate of the node that last left the open list */
  List open;          /* A*'s open list: a heap of SearchNode */
  List pending;       /* a stack of SearchNode: successors that may not need to enter the heap */
  LabelTable labels;
} PathSearch;

/* The pointer is good until the next label is added. */
INLINE const Vec *root_point(const PathSearch *s, uint32_t root) {
  return &label_at(&s->labels, root)->at;
}

/* 1 if a point is to the left of a ray's line, -1 if to the right, 0 if on it. */
ALWAYS_INLINE int ray_side(const PathSearch *s, IntervalRay ray, const Vec *p) {
  Vec from = *root_point(s, ray.from);
  return turn_sign(from, s->sides[ray.through].at, from, *p);
}

/* The same, where it is not worth inlining. */
INLINE int ray_side_cold(const PathSearch *s, IntervalRay ray, const Vec *p) {
  return turn_through(root_point(s, ray.from), &s->sides[ray.through].at, p);
}

static void queue_search_node(PathSearch *s, const SearchNode *node) {
  if (node->estimate >= s->shortest) return;
  list_reserve(&s->open, 1);
  open_list_push(s->open.items, s->open.count++, *node);
}

static void queue_turn(PathSearch *s, uint32_t root, bool leftward) {
  const CornerLabel *label = label_at(&s->labels, root);
  SearchNode turn = {
      .estimate = label->distance, .root = root, .entry = leftward ? TURN_LEFT : TURN_RIGHT};
  if (s->has_goal)
    turn.estimate += greater(mesh_distance(s->mesh, &label->at, &s->goal),
                             landmark_estimate(s->mesh, label->corner, &s->goal_bounds));
  if (turn.estimate <= s->least) LIST_PUSH(&s->pending, SearchNode, turn);
  else queue_search_node(s, &turn);
}

/* Polyanya's root-level pruning: records a path to a corner, and returns whether it may be the
 * shortest. Paths whose lengths differ only by rounding all count, as keeping only the wrong one
 * could leave part of the corner's shadow unsearched. */
INLINE bool relax_label(CornerLabel *label, uint32_t parent, double distance) {
  double known = label->distance, error = length_error_bound(distance);
  if (distance > known + error) return false;
  if (distance < known - error) label->widest[0] = label->widest[1] = NONE;
  if (distance < known) {
    label->distance = distance;
    label->parent = parent;
  }
  return true;
}

/* Labels a corner that a root can see, and queues the turn round it. A taut path can turn only
 * toward the corner's walls, so there is no turn if it arrives with one wall on each side. */
static void reach_corner(PathSearch *s, uint32_t root, uint32_t corner) {
  const MeshCorner *c = &s->mesh->corners[corner];
  uint32_t index = label_of(&s->labels, s->mesh, corner);
  CornerLabel *label = label_at(&s->labels, index);
  const Vec *from = root_point(s, root), *at = &label->at;
  double distance = label_at(&s->labels, root)->distance + mesh_distance(s->mesh, from, at);
  if (!relax_label(label, root, distance)) return;
  int before = turn_sign(*from, *at, *from, s->sides[c->arriving].at);
  int after = turn_sign(*from, *at, *from, s->sides[c->ahead].at);
  if (before * after < 0) return;
  for (int leftward = before + after > 0; leftward <= (before + after >= 0); leftward++) {
    uint32_t widest = label->widest[leftward];
    if (widest != NONE && turn_through(root_point(s, widest), at, from) != 2 * leftward - 1)
      continue;
    label->widest[leftward] = root;
    label->is_queued[leftward] = true;
    queue_turn(s, index, leftward);
  }
}

/* The same for the vertex at which a side starts, if that is a corner. */
INLINE void reach_vertex(PathSearch *s, uint32_t root, uint32_t side) {
  if (s->sides[side].corner != NONE) reach_corner(s, root, s->sides[side].corner);
}

static void reach_goal(PathSearch *s, uint32_t root) {
  const CornerLabel *label = label_at(&s->labels, root);
  double length = label->distance + mesh_distance(s->mesh, &label->at, &s->goal);
  if (length >= s->shortest) return;
  s->shortest = length;
  s->last_root = root;
}

INLINE bool holds_goal(const PathSearch *s, const MeshCell *cell) {
  return cell->rank - s->goal_ranks.first < s->goal_ranks.count && s->has_goal &&
         cell_holds(s->mesh, cell, s->goal);
}

/* Whether a side is a portal, and does not lead to a dead end without the goal. */
INLINE bool is_worth_crossing(const PathSearch *s, uint32_t side) {
  return (s->sides[side].twin != NONE) & ranks_overlap(s->goal_ranks, s->sides[side].beyond);
}

/* Adds the node for an interval of a side, if that side is worth crossing. */
INLINE void add_successor(PathSearch *s, uint32_t root, uint32_t side, IntervalRay right,
                          IntervalRay left) {
  *(SearchNode *)list_reserve(&s->pending, 1) =
      (SearchNode){0, root, s->sides[side].twin, right, left};
  s->pending.count += is_worth_crossing(s, side);
}

/* Projects a node's interval onto a cell's sides, from `side` up to but without `end`. Each side in
 * view gets a successor, and each vertex in view between two of the sides is reached. */
static void project_interval(PathSearch *s, const SearchNode *node, uint32_t side, uint32_t end) {
  const CellSide *sides = s->sides;
  uint32_t root = node->root, next = sides[side].next;
  IntervalRay right = node->right, left = node->left;
  for (; next != end; side = next, next = sides[next].next) {
    int past_right = ray_side(s, right, &sides[next].at);
    if (past_right > 0) break;
    if (past_right == 0) reach_vertex(s, root, next);
  }
  for (; next != end; side = next, next = sides[next].next) {
    int past_left = ray_side(s, left, &sides[next].at);
    if (past_left > 0) break;
    reach_vertex(s, root, next);
    if (past_left == 0) break;
    add_successor(s, root, side, right, (IntervalRay){root, next});
    right = (IntervalRay){root, next};
  }
  add_successor(s, root, side, right, left);
}

/* Generates what the paper calls the observable successors. */
static void expand_interval(PathSearch *s, const SearchNode *node) {
  if (holds_goal(s, side_cell(s->mesh, node->entry)) &&
      ray_side_cold(s, node->right, &s->goal) >= 0 && ray_side_cold(s, node->left, &s->goal) <= 0)
    reach_goal(s, node->root);
  else project_interval(s, node, s->sides[node->entry].next, node->entry);
}

/* Projects the part of a root's shadow that is in one cell, whose side `own` starts at the root.
 * Returns the side across which the shadow goes on, or NONE if `onward` ends it in this cell. */
static uint32_t project_shadow(PathSearch *s, uint32_t root, bool leftward, uint32_t own,
                               IntervalRay onward) {
  uint32_t first = s->sides[own].next, last = side_before(s->mesh, own);
  uint32_t far = leftward ? first : last;
  int depth = (leftward ? 1 : -1) * ray_side_cold(s, onward, &s->sides[far].at);
  SearchNode node = {.root = root, .right = {root, first}, .left = {root, last}};
  if (depth < 0) *(leftward ? &node.right : &node.left) = onward;
  else reach_vertex(s, root, far);
  project_interval(s, &node, first, last);
  return depth <= 0 ? NONE : leftward ? own : last;
}

/* Generates the paper's non-observable successors: those in a corner's *shadow*, which is the wedge
 * that the corner hides from the root before it. The cells round the corner are taken in turn, from
 * the wall to the onward ray. For a right turn:
 *
 *     root before ---------> corner - - - - - - -> onward
 *                             /#\
 *                            /###\    shadow
 *                           /#####\
 *                                 wall_end
 */
static void expand_turn(PathSearch *s, uint32_t root, bool leftward) {
  const CellSide *sides = s->sides;
  CornerLabel *label = label_at(&s->labels, root);
  if (label->widest[leftward] == NONE || !label->is_queued[leftward]) return;
  label->is_queued[leftward] = false;
  const MeshCorner *c = &s->mesh->corners[label->corner];
  IntervalRay onward = {label->widest[leftward], c->leaving};
  uint32_t wall_end = leftward ? c->arriving : c->ahead;
  const Vec *from = root_point(s, onward.from), *at = &label->at, *to = &sides[wall_end].at;
  bool has_shadow = turn_through(from, at, to) || vec_compare(*from, *at) != vec_compare(*at, *to);
  reach_vertex(s, root, wall_end);
  for (uint32_t side = leftward ? c->arriving : c->leaving;; side = sides[side].twin) {
    if (holds_goal(s, side_cell(s->mesh, side))) reach_goal(s, root);
    if (!has_shadow) return;
    side = project_shadow(s, root, leftward, leftward ? sides[side].next : side, onward);
    if (side == NONE || !is_worth_crossing(s, side)) return;
  }
}

/* Generates the first nodes. The start sees all of a cell that holds it. */
static void expand_start(PathSearch *s, const MeshCell *cell) {
  if (holds_goal(s, cell)) reach_goal(s, START_LABEL);
  for (uint32_t side = cell->first; side < cell->end; side++) {
    IntervalRay right = {START_LABEL, side}, left = {START_LABEL, s->sides[side].next};
    reach_vertex(s, START_LABEL, side);
    if (ray_side_cold(s, right, &s->sides[left.through].at) > 0)
      add_successor(s, START_LABEL, side, right, left);
  }
}

/* Takes a node with the least estimate, or returns false if none can better the shortest path. */
INLINE bool next_search_node(PathSearch *s, SearchNode *node) {
  while (s->pending.count) {
    *node = ((SearchNode *)s->pending.items)[--s->pending.count];
    if (node->entry >= TURN_RIGHT || !s->has_goal) return true;
    node->estimate = label_at(&s->labels, node->root)->distance +
                     node_heuristic(s->mesh, &s->labels, node, s->goal);
    if (node->estimate <= s->least) return true;
    queue_search_node(s, node);
  }
  if (!s->open.count) return false;
  *node = open_list_pop(s->open.items, s->open.count--);
  s->least = node->estimate;
  return s->least < s->shortest;
}

/* Opens a search that has no goal yet. */
static void path_search_open(PathSearch *s, const Navmesh *mesh, Vec start, Scratch *scratch) {
  s->mesh = mesh;
  s->sides = mesh->sides;
  s->has_goal = false;
  s->goal_ranks = (RankRange){0, RANK_MODULUS};
  s->shortest = HUGE_VAL;
  s->last_root = NONE;
  s->least = 0;
  list_open(&s->open, scratch, sizeof(SearchNode));
  list_open(&s->pending, scratch, sizeof(SearchNode));
  labels_open(&s->labels, scratch, start);
}

static void path_search_close(PathSearch *s) {
  labels_close(&s->labels);
  list_close(&s->pending);
  list_close(&s->open);
}

/* `cells` are those that hold the goal. */
static void path_search_set_goal(PathSearch *s, Vec goal, const List *cells) {
  const uint32_t *items = cells->items;
  uint32_t lowest = NONE, highest = 0;
  for (size_t i = 0; i < cells->count; i++) {
    uint32_t rank = s->mesh->cells[items[i]].rank;
    lowest = rank < lowest ? rank : lowest;
    highest = rank > highest ? rank : highest;
  }
  s->has_goal = true;
  s->goal = goal;
  s->goal_ranks = (RankRange){lowest, highest - lowest + 1};
  landmark_bounds(&s->goal_bounds, s->mesh, goal, items, cells->count);
}

/* `cells` are those that hold the start. Returns false if it gives up after `max_steps`. */
static bool path_search_run(PathSearch *s, const List *cells, size_t max_steps) {
  for (size_t i = 0; i < cells->count; i++)
    expand_start(s, &s->mesh->cells[((const uint32_t *)cells->items)[i]]);
  for (SearchNode node; max_steps > 0 && next_search_node(s, &node); max_steps--) {
    if (node.entry >= TURN_RIGHT) expand_turn(s, node.root, node.entry == TURN_LEFT);
    else expand_interval(s, &node);
  }
  return max_steps > 0;
}

INTERNAL bool navmesh_distances(const Navmesh *mesh, Vec start, size_t max_steps, double *distances,
                                Scratch *scratch) {
  List cells;
  list_open(&cells, scratch, sizeof(uint32_t));
  navmesh_locate(mesh, start, &cells);
  PathSearch s;
  path_search_open(&s, mesh, start, scratch);
  labels_reserve(&s.labels, mesh, mesh->corner_count);
  bool finished = path_search_run(&s, &cells, max_steps);
  if (finished) {
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) distances[corner] = HUGE_VAL;
    for (uint32_t index = START_LABEL + 1; index < s.labels.labels.count; index++)
      distances[label_at(&s.labels, index)->corner] = label_at(&s.labels, index)->distance;
  }
  path_search_close(&s);
  list_close(&cells);
  return finished;
}

/* Keeps those of some cells that are in the region of one of the others. */
static void keep_connected(const Navmesh *mesh, List *cells, const List *others) {
  uint32_t *items = cells->items, kept = 0;
  const uint32_t *first = others->items, *end = first + others->count;
  for (size_t i = 0; i < cells->count; i++) {
    const uint32_t *other = first;
    while (other < end && mesh->cells[*other].region != mesh->cells[items[i]].region) other++;
    if (other < end) items[kept++] = items[i];
  }
  cells->count = kept;
}

/* Where a path that passes through a label has its vertex. */
INLINE Vec label_waypoint(const Navmesh *mesh, const CornerLabel *label) {
  if (label->corner == NONE) return label->at;
  const MeshCorner *c = &mesh->corners[label->corner];
  return restore_clearance(mesh, label->at, c->arriving, c->leaving);
}

/* Follows the parents back from the goal, leaving out those at which the path goes straight on. */
static void trace_path(const PathSearch *s, List *path) {
  ASSERT(s->last_root != NONE);
  LIST_PUSH(path, Vec, s->goal);
  for (uint32_t root = s->last_root; root != NONE; root = label_at(&s->labels, root)->parent) {
    Vec at = label_waypoint(s->mesh, label_at(&s->labels, root));
    const Vec *end = (Vec *)path->items + path->count;
    if (path->count > 1 && orientation(end[-2], end[-1], at) == 0) path->count--;
    LIST_PUSH(path, Vec, at);
  }
  for (Vec *a = path->items, *b = a + path->count - 1; a < b; a++, b--) {
    Vec kept = *a;
    *a = *b;
    *b = kept;
  }
}

INTERNAL bool navmesh_path(const Navmesh *mesh, Vec start, Vec goal, List *path) {
  List starts, goals;
  list_open(&starts, path->scratch, sizeof(uint32_t));
  list_open(&goals, path->scratch, sizeof(uint32_t));
  navmesh_locate(mesh, start, &starts);
  navmesh_locate(mesh, goal, &goals);
  keep_connected(mesh, &starts, &goals);
  bool is_reachable = starts.count > 0;
  if (is_reachable) {
    PathSearch s;
    path_search_open(&s, mesh, start, path->scratch);
    path_search_set_goal(&s, goal, &goals);
    path_search_run(&s, &starts, SIZE_MAX);
    trace_path(&s, path);
    path_search_close(&s);
  }
  list_close(&goals);
  list_close(&starts);
  return is_reachable;
}
