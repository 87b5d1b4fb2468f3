#include "path_search.h"

#include "../base/heap.h"
#include "dead_ends.h"
#include "landmarks.h"
#include "locate.h"
#include "view_cone.h"

#define cone_before(a, b) ((a).estimate < (b).estimate)
HEAP(cones, ViewCone, cone_before)

typedef struct {
  Navmesh *mesh;
  const CellSide *sides;
  bool has_goal;
  Vec goal;
  RankRange goal_ranks; /* which include those of all the cells that hold the goal */
  LandmarkBounds goal_bounds;
  double shortest;      /* the length of the best path to the goal so far */
  uint32_t last_corner; /* of that path, or NONE */
  double front;         /* the estimate of the cone that last left the queue */
  List queue;           /* a heap of ViewCone */
  List ready;           /* a stack of ViewCone: new ones, and those that need not queue */
} PathSearch;

ALWAYS_INLINE int sight_side(const PathSearch *s, SightLine line, const Vec *p) {
  Vec from = s->sides[line.from].at;
  return turn_sign(from, s->sides[line.to].at, from, *p);
}

/* The same, where it is not worth inlining. */
INLINE int seldom_sight_side(const PathSearch *s, SightLine line, const Vec *p) {
  return turn_through(&s->sides[line.from].at, &s->sides[line.to].at, p);
}

static void queue_cone(PathSearch *s, const ViewCone *cone) {
  if (cone->estimate >= s->shortest) return;
  list_reserve(&s->queue, 1);
  cones_push(s->queue.items, s->queue.count++, *cone);
}

static void queue_turn(PathSearch *s, uint32_t corner, int hand, double distance) {
  const Navmesh *mesh = s->mesh;
  if (s->has_goal)
    distance += greater(mesh_distance(mesh, corner_point(mesh, corner), &s->goal),
                        landmark_estimate(mesh, corner, &s->goal_bounds));
  ViewCone turn = {.estimate = distance, .root = corner, .entry = hand ? TURN_LEFT : TURN_RIGHT};
  if (distance <= s->front) LIST_PUSH(&s->ready, ViewCone, turn);
  else queue_cone(s, &turn);
}

/* Notes a way to a corner, and returns whether it may be the shortest. Ways that differ only by
 * rounding all count: to keep the wrong one alone could leave a shadow unsearched. */
INLINE bool label_corner(Navmesh *mesh, CornerLabel *label, uint32_t from, double distance) {
  double known = label->search == mesh->searches ? label->distance : HUGE_VAL;
  if (distance > known + length_doubt(distance)) return false;
  if (distance < known - length_doubt(distance)) label->widest[0] = label->widest[1] = NONE;
  if (distance < known) {
    label->search = mesh->searches;
    label->distance = distance;
    label->parent = from;
  }
  return true;
}

/* A path can go on round a corner that it sees only if both the corner's walls are on one hand. */
static void reach_corner(PathSearch *s, uint32_t root, uint32_t corner) {
  Navmesh *mesh = s->mesh;
  const MeshCorner *c = &mesh->corners[corner];
  const Vec *from = corner_point(mesh, root), *at = corner_point(mesh, corner);
  CornerLabel *label = &mesh->labels[corner];
  double distance = mesh->labels[root].distance + mesh_distance(mesh, from, at);
  if (!label_corner(mesh, label, root, distance)) return;
  SightLine sight = {mesh->corners[root].leaving, c->leaving};
  int before = sight_side(s, sight, &s->sides[c->arriving].at);
  int after = sight_side(s, sight, &s->sides[c->ahead].at);
  if (before * after < 0) return;
  for (int hand = before + after > 0; hand <= (before + after >= 0); hand++) {
    uint32_t rival = label->widest[hand];
    if (rival != NONE && turn_through(corner_point(mesh, rival), at, from) != 2 * hand - 1)
      continue;
    label->widest[hand] = root;
    label->is_queued[hand] = true;
    queue_turn(s, corner, hand, label->distance);
  }
}

/* Reaches the start of a side. */
INLINE void reach_side(PathSearch *s, uint32_t root, uint32_t side) {
  if (s->sides[side].corner != NONE) reach_corner(s, root, s->sides[side].corner);
}

static void reach_goal(PathSearch *s, uint32_t root) {
  const Navmesh *mesh = s->mesh;
  double length =
      mesh->labels[root].distance + mesh_distance(mesh, corner_point(mesh, root), &s->goal);
  if (length >= s->shortest) return;
  s->shortest = length;
  s->last_corner = root;
}

INLINE bool holds_goal(const PathSearch *s, const MeshCell *cell) {
  return cell->rank - s->goal_ranks.first < s->goal_ranks.count && s->has_goal &&
         cell_holds(s->mesh, cell, s->goal);
}

INLINE bool is_worth_crossing(const PathSearch *s, uint32_t side) {
  return (s->sides[side].twin != NONE) & ranks_overlap(s->goal_ranks, s->sides[side].beyond);
}

INLINE void look_through(PathSearch *s, uint32_t root, uint32_t side, SightLine right,
                         SightLine left) {
  *(ViewCone *)list_reserve(&s->ready, 1) = (ViewCone){0, root, s->sides[side].twin, right, left};
  s->ready.count += is_worth_crossing(s, side);
}

/* Splits a cone among a cell's sides from `side` up to but without `end`, and reaches the vertices
 * between those that it holds. */
static void split_cone(PathSearch *s, const ViewCone *cone, uint32_t side, uint32_t end) {
  const CellSide *sides = s->sides;
  uint32_t root = cone->root, apex = s->mesh->corners[root].leaving, next = sides[side].next;
  SightLine right = cone->right, left = cone->left;
  for (; next != end; side = next, next = sides[next].next) {
    int past_right = sight_side(s, right, &sides[next].at);
    if (past_right > 0) break;
    if (past_right == 0) reach_side(s, root, next);
  }
  for (; next != end; side = next, next = sides[next].next) {
    int past_left = sight_side(s, left, &sides[next].at);
    if (past_left > 0) break;
    reach_side(s, root, next);
    if (past_left == 0) break;
    look_through(s, root, side, right, (SightLine){apex, next});
    right = (SightLine){apex, next};
  }
  look_through(s, root, side, right, left);
}

static void cross_cell(PathSearch *s, const ViewCone *cone) {
  if (holds_goal(s, side_cell(s->mesh, cone->entry)) &&
      seldom_sight_side(s, cone->right, &s->goal) >= 0 &&
      seldom_sight_side(s, cone->left, &s->goal) <= 0)
    reach_goal(s, cone->root);
  else split_cone(s, cone, s->sides[cone->entry].next, cone->entry);
}

/* Looks into a corner's shadow in one cell, whose side `own` starts at the corner. The shadow runs
 * from a wall to the `onward` line. Returns the cell's side at which it goes on, or NONE. */
static uint32_t look_into_shadow(PathSearch *s, uint32_t corner, bool leftward, uint32_t own,
                                 SightLine onward) {
  uint32_t first = s->sides[own].next, last = side_before(s->mesh, own);
  uint32_t far = leftward ? first : last;
  int depth = (leftward ? 1 : -1) * seldom_sight_side(s, onward, &s->sides[far].at);
  ViewCone cone = {.root = corner, .right = {own, first}, .left = {own, last}};
  if (depth < 0) *(leftward ? &cone.right : &cone.left) = onward;
  else reach_side(s, corner, far);
  split_cone(s, &cone, first, last);
  return depth <= 0 ? NONE : leftward ? own : last;
}

/* Searches the shadow on one hand of a corner, cell by cell from the wall on that hand. */
static void turn_corner(PathSearch *s, uint32_t corner, bool leftward) {
  const Navmesh *mesh = s->mesh;
  const CellSide *sides = s->sides;
  const MeshCorner *c = &mesh->corners[corner];
  CornerLabel *label = &mesh->labels[corner];
  if (label->widest[leftward] == NONE || !label->is_queued[leftward]) return;
  label->is_queued[leftward] = false;
  SightLine onward = {mesh->corners[label->widest[leftward]].leaving, c->leaving};
  uint32_t wall_end = leftward ? c->arriving : c->ahead;
  const Vec *from = &sides[onward.from].at, *at = &sides[onward.to].at, *to = &sides[wall_end].at;
  bool has_shadow = turn_through(from, at, to) || vec_compare(*from, *at) != vec_compare(*at, *to);
  reach_side(s, corner, wall_end);
  for (uint32_t side = leftward ? c->arriving : c->leaving;; side = sides[side].twin) {
    if (holds_goal(s, side_cell(mesh, side))) reach_goal(s, corner);
    if (!has_shadow) return;
    side = look_into_shadow(s, corner, leftward, leftward ? sides[side].next : side, onward);
    if (side == NONE || !is_worth_crossing(s, side)) return;
  }
}

/* The start sees all of a cell that holds it. */
static void leave_start(PathSearch *s, const MeshCell *cell) {
  uint32_t start = s->mesh->corner_count, apex = s->mesh->side_count;
  if (holds_goal(s, cell)) reach_goal(s, start);
  for (uint32_t side = cell->first; side < cell->end; side++) {
    SightLine right = {apex, side}, left = {apex, s->sides[side].next};
    reach_side(s, start, side);
    if (seldom_sight_side(s, right, &s->sides[left.to].at) > 0)
      look_through(s, start, side, right, left);
  }
}

/* Takes the most promising cone, or returns false if none can better the shortest path. */
INLINE bool next_cone(PathSearch *s, ViewCone *cone) {
  while (s->ready.count) {
    *cone = ((ViewCone *)s->ready.items)[--s->ready.count];
    if (cone->entry >= TURN_RIGHT || !s->has_goal) return true;
    cone->estimate = s->mesh->labels[cone->root].distance + cone_remainder(s->mesh, cone, s->goal);
    if (cone->estimate <= s->front) return true;
    queue_cone(s, cone);
  }
  if (!s->queue.count) return false;
  *cone = cones_pop(s->queue.items, s->queue.count--);
  s->front = cone->estimate;
  return s->front < s->shortest;
}

/* Searches from a point in some cells. Returns false if that takes more than `effort` steps. */
static bool search_from(PathSearch *s, Navmesh *mesh, Vec start, const List *cells, size_t effort) {
  s->mesh = mesh;
  s->sides = mesh->sides;
  s->shortest = HUGE_VAL;
  s->last_corner = NONE;
  s->front = 0;
  list_open(&s->queue, cells->scratch, sizeof(ViewCone));
  list_open(&s->ready, cells->scratch, sizeof(ViewCone));
  mesh->sides[mesh->side_count].at = start;
  mesh->labels[mesh->corner_count] = (CornerLabel){.search = ++mesh->searches, .parent = NONE};
  for (size_t i = 0; i < cells->count; i++)
    leave_start(s, &mesh->cells[((const uint32_t *)cells->items)[i]]);
  for (ViewCone cone; effort > 0 && next_cone(s, &cone); effort--) {
    if (cone.entry >= TURN_RIGHT) turn_corner(s, cone.root, cone.entry == TURN_LEFT);
    else cross_cell(s, &cone);
  }
  list_close(&s->ready);
  list_close(&s->queue);
  return effort > 0;
}

INTERNAL bool navmesh_flood(Navmesh *mesh, Vec start, size_t effort, Scratch *scratch) {
  List cells;
  list_open(&cells, scratch, sizeof(uint32_t));
  navmesh_locate(mesh, start, &cells);
  PathSearch s;
  s.has_goal = false;
  s.goal_ranks = (RankRange){0, RANK_MODULUS};
  bool finished = search_from(&s, mesh, start, &cells, effort);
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

static void aim_at_goal(PathSearch *s, const Navmesh *mesh, Vec goal, const List *cells) {
  const uint32_t *items = cells->items;
  uint32_t lowest = NONE, highest = 0;
  for (size_t i = 0; i < cells->count; i++) {
    uint32_t rank = mesh->cells[items[i]].rank;
    lowest = rank < lowest ? rank : lowest;
    highest = rank > highest ? rank : highest;
  }
  s->has_goal = true;
  s->goal = goal;
  s->goal_ranks = (RankRange){lowest, highest - lowest + 1};
  landmark_bounds(&s->goal_bounds, mesh, goal, items, cells->count);
}

/* Follows the corners back from the goal, leaving out those at which the path goes straight on. */
static void trace_path(const PathSearch *s, List *path) {
  ASSERT(s->last_corner != NONE);
  const Navmesh *mesh = s->mesh;
  LIST_PUSH(path, Vec, s->goal);
  for (uint32_t corner = s->last_corner; corner != NONE; corner = mesh->labels[corner].parent) {
    const MeshCorner *c = &mesh->corners[corner];
    Vec at = *corner_point(mesh, corner), *end = (Vec *)path->items + path->count;
    if (corner < mesh->corner_count) at = without_play(mesh, at, c->arriving, c->leaving);
    if (path->count > 1 && orientation(end[-2], end[-1], at) == 0) path->count--;
    LIST_PUSH(path, Vec, at);
  }
  for (Vec *a = path->items, *b = a + path->count - 1; a < b; a++, b--) {
    Vec kept = *a;
    *a = *b;
    *b = kept;
  }
}

INTERNAL bool navmesh_path(Navmesh *mesh, Vec start, Vec goal, List *path) {
  List starts, goals;
  list_open(&starts, path->scratch, sizeof(uint32_t));
  list_open(&goals, path->scratch, sizeof(uint32_t));
  navmesh_locate(mesh, start, &starts);
  navmesh_locate(mesh, goal, &goals);
  keep_connected(mesh, &starts, &goals);
  bool is_reachable = starts.count > 0;
  if (is_reachable) {
    PathSearch s;
    aim_at_goal(&s, mesh, goal, &goals);
    search_from(&s, mesh, start, &starts, SIZE_MAX);
    trace_path(&s, path);
  }
  list_close(&goals);
  list_close(&starts);
  return is_reachable;
}
