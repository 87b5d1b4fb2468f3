#include "locate.h"

#include "../base/sort.h"
#include "../primitive/piece_distance.h"
#include "../tree/search.h"
#include "body.h"

/* 1 if a point is inside a cell, 0 if it is on its outline, and -1 if it is outside. */
static int place_in_cell(const Mesh *mesh, uint32_t cell, Vec p, CellPlace *place) {
  const CellVertex *first = cell_start(mesh, cell), *v = first;
  for (uint32_t count = mesh->cells[cell].count; count > 1; count -= count / 2)
    v += vec_precedes(v[count / 2 - 1].at, p) ? count / 2 : 0;
  *place = (CellPlace){v, v, cell};
  if (vec_equal(v->at, p)) return 0;
  if (v == first || vec_precedes(v->at, p)) return -1;
  place->left--;
  const CellVertex *other = v; /* the first from there on that is on the other chain */
  while (!(other->flags & IS_TIP) && !((other->flags ^ v->flags) & ON_CEILING)) other++;
  const CellVertex *floor = previous_vertex(v->flags & ON_CEILING ? other : v);
  const CellVertex *ceiling = v->flags & ON_CEILING ? v : other;
  int above = turn_sign(floor->at, next_vertex(floor)->at, floor->at, p);
  int below = turn_sign(ceiling->at, next_vertex(ceiling)->at, ceiling->at, p);
  return above < below ? above : below;
}

INTERNAL bool cell_holds(const Mesh *mesh, uint32_t cell, Vec p) {
  CellPlace place;
  return place_in_cell(mesh, cell, p, &place) >= 0;
}

static int place_order(const void *first, const void *second) {
  uint32_t a = ((const CellPlace *)first)->cell, b = ((const CellPlace *)second)->cell;
  return (a > b) - (a < b);
}

/* Places are sorted, since the order of a search depends on the processor. */
INTERNAL bool mesh_locate(const Mesh *mesh, Vec p, List *places) {
  Search search;
  search_box(&search, &mesh->tree, box_at(p), ALL_LAYERS);
  for (uint32_t cell; (cell = search_next(&search)) != NONE;) {
    int depth = place_in_cell(mesh, cell, p, list_reserve(places, 1));
    places->count += depth >= 0;
    if (depth > 0) break;
  }
  if (places->count > 1) list_sort(places, place_order);
  return places->count > 0;
}

static bool shares_region(const Mesh *mesh, uint32_t cell, const List *places) {
  for (const CellPlace *p = places->items, *end = p + places->count; p < end; p++)
    if (mesh->cells[p->cell].region == mesh->cells[cell].region) return true;
  return false;
}

INTERNAL void keep_connected(const Mesh *mesh, List *places, const List *others) {
  CellPlace *items = places->items;
  size_t kept = 0;
  for (size_t i = 0; i < places->count; i++)
    if (shares_region(mesh, items[i].cell, others)) items[kept++] = items[i];
  places->count = kept;
}

OUT_OF_LINE Vec wall_inward(const CellVertex *wall) { return piece_normal(vertex_edge(wall), 1); }

INTERNAL Vec corner_waypoint(const Mesh *mesh, const CellVertex *corner) {
  if (mesh->slack == 0) return corner->at;
  Vec before = wall_inward(previous_vertex(at_wall(mesh, corner, ON_LEFT)));
  Vec after = wall_inward(at_wall(mesh, corner, ON_RIGHT));
  return vec_step(corner->at, miter_of(before, after), mesh->slack);
}

/* The nearest point of any wall. */
typedef struct {
  double distance;
  Vec foot;
  const CellVertex *wall;
} NearestWall;

/* What a squared distance can err by, as a share of it. That of a wall comes from a quotient, which
 * is good to a few times 2^-44. Without this, a wall that ties with the nearest could be passed
 * over, and the answer would depend on the order of the search. */
#define NEAREST_ERROR_BOUND 0x1p-40

/* Ties are broken by position and by index, so that the order of the search does not matter. */
static void offer_wall(NearestWall *best, const CellVertex *wall, Vec p) {
  PointProjection a = piece_project_point(vertex_edge(wall), p, reach_of(0));
  int order = best->wall ? compare(a.clearance, best->distance) : -1;
  if (order == 0) order = vec_compare(a.foot, best->foot);
  if (order < 0 || (order == 0 && wall < best->wall))
    *best = (NearestWall){a.clearance, a.foot, wall};
}

/* No wall is the nearest whose bounds are further off than some vertex. */
static void offer_walls(NearestWall *best, const CellVertex *first, const CellVertex *end, Vec p) {
  double limit = best->distance * best->distance;
  for (const CellVertex *v = first; v < end; v++) {
    Doubles way = way_between(&p, &v->at);
    limit = lesser(limit, doubles_dot(way, way));
  }
  limit = limit * (1 + NEAREST_ERROR_BOUND) + DBL_MIN;
  for (const CellVertex *v = first; v < end; v++) {
    Doubles a = way_between(&p, &v->at), b = way_between(&p, &next_vertex(v)->at);
    Doubles gap = doubles_max(doubles_min(a, b), doubles_min(doubles_max(a, b), doubles_splat(0)));
    if (doubles_dot(gap, gap) <= limit && v->portal == NONE) offer_wall(best, v, p);
  }
}

OUT_OF_LINE NearestWall find_nearest_wall(const Mesh *mesh, Vec p, const List *from) {
  NearestWall best = {HUGE_VAL, p, NULL};
  Search search;
  search_near(&search, &mesh->tree, box_at(p), ALL_LAYERS);
  for (uint32_t i; (i = search_next(&search)) != NONE; search_limit(&search, best.distance)) {
    if (!from || shares_region(mesh, i, from))
      offer_walls(&best, cell_start(mesh, i), cell_end(mesh, i), p);
  }
  return best;
}

static bool locate_in_reach(const Mesh *mesh, Vec p, const List *from, List *places) {
  if (vec_is_finite(p) && mesh_locate(mesh, p, places) && from) keep_connected(mesh, places, from);
  return places->count > 0;
}

OUT_OF_LINE Vec step_off_wall(const Mesh *mesh, NearestWall nearest, const List *from,
                              List *places) {
  Piece wall = vertex_edge(nearest.wall);
  Vec foot = nearest.foot, inward = wall_inward(nearest.wall);
  bool is_first = vec_max_norm(vec_sub(wall.a, foot)) <= vec_max_norm(vec_sub(wall.b, foot));
  const CellVertex *end = is_first ? nearest.wall : next_vertex(nearest.wall);
  Vec p =
      vec_equal(foot, end->at) ? corner_waypoint(mesh, end) : vec_step(foot, inward, mesh->slack);
  /* Rounding may have put the foot just behind the wall. So this tries longer and longer steps,
   * from half a rounding of the foot to 16 of the wall's ends. */
  double step = greater(vec_max_norm(foot) * 0x1p-54, SMALLEST),
         furthest = box_magnitude(piece_bounds(wall)) * 0x1p-49 + 8 * SMALLEST;
  for (; step <= furthest; p = vec_step(foot, inward, step), step *= 2)
    if (locate_in_reach(mesh, p, from, places)) return p;
  /* The mesh is too thin here to hold a double, but it holds its vertices. */
  locate_in_reach(mesh, end->at, from, places);
  return end->at;
}

INTERNAL bool put_on_mesh(const Mesh *mesh, Vec *p, const List *from, List *places) {
  if (locate_in_reach(mesh, *p, from, places)) return true;
  NearestWall nearest = find_nearest_wall(mesh, *p, from);
  if (!nearest.wall) return false;
  *p = step_off_wall(mesh, nearest, from, places);
  ASSERT(places->count > 0);
  return true;
}
