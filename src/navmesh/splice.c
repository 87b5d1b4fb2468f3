#include "splice.h"

#include "../base/sort.h"
#include "../shape/locate.h"
#include "../tree/search.h"
#include "locate.h"

/* How far from the window's edge every vertex must be, and how near an old and a new crossing, as a
 * share of the window's size. Rounding moves them far less, and a vertex is seldom so near. */
#define SPLICE_TOLERANCE 0x1p-16

/* Where a wall crosses the window's edge. */
typedef struct {
  Vec outer_end;
  double place;  /* along a side */
  uint32_t kind; /* twice the side, and 1 if the wall comes in */
  uint32_t wall; /* a new wall's index */
} WallCrossing;

typedef struct {
  Box window, inner, outer; /* the last two are the tolerance smaller and larger */
  bool is_unclear;
  List old_crossings, new_crossings;
  List walls; /* of Span: the new ones that touch the window */
} Splice;

/* Adds a wall's crossing of one side of the window, if it has one. */
static void cross_side(Splice *s, Span wall, uint32_t side, List *crossings) {
  Vec from = box_corner(s->window, side), to = box_corner(s->window, side + 1);
  Vec normal = box_normals[side];
  double start = vec_dot(vec_sub(wall.from, from), normal),
         end = vec_dot(vec_sub(wall.to, from), normal);
  s->is_unclear |= !(fabs(start - end) <= DBL_MAX); /* a difference has overflowed */
  if ((start > 0) == (end > 0)) return;
  int first = orientation(wall.from, wall.to, from), second = orientation(wall.from, wall.to, to);
  s->is_unclear |= first == 0 || second == 0;
  if (first == second) return;
  Vec at = vec_step(wall.from, span_vec(wall), start / (start - end));
  LIST_PUSH(crossings, WallCrossing,
            (WallCrossing){start > 0 ? wall.from : wall.to, side % 2 ? at.y : at.x,
                           2 * side + (start > 0), (uint32_t)s->walls.count});
}

/* Returns whether an edge touches the window, and adds its crossings to a list. */
ALWAYS_INLINE bool touches_window(Splice *s, Span edge, List *crossings) {
  Box bounds = box_between(edge.from, edge.to);
  if (!boxes_meet(bounds, s->outer)) return false;
  if (box_covers(s->inner, bounds)) return true;
  s->is_unclear |=
      box_covers(s->outer, box_at(edge.from)) && !box_covers(s->inner, box_at(edge.from));
  size_t before = crossings->count;
  for (uint32_t side = 0; side < 4; side++) cross_side(s, edge, side, crossings);
  return crossings->count > before;
}

static bool cell_touches_window(Splice *s, const Mesh *mesh, uint32_t cell) {
  for (const CellVertex *v = cell_start(mesh, cell); v < cell_end(mesh, cell); v++) {
    bool touches = touches_window(s, span(v->at, next_vertex(v)->at), &s->old_crossings);
    s->old_crossings.count = 0;
    if (touches) return true;
  }
  return cell_holds(mesh, cell, s->window.min);
}

static bool cavity_holds(const Mesh *mesh, const List *cavity, Vec p) {
  for (const uint32_t *cell = cavity->items, *end = cell + cavity->count; cell < end; cell++)
    if (cell_holds(mesh, *cell, p)) return true;
  return false;
}

static int index_order(const void *first, const void *second) {
  uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
  return (a > b) - (a < b);
}

static void find_cavity(Splice *s, Mesh *mesh, List *cavity) {
  Search search;
  search_box(&search, &mesh->tree, s->outer, ALL_LAYERS);
  mesh->marks++;
  for (uint32_t cell; (cell = search_next(&search)) != NONE;) {
    if (!cell_touches_window(s, mesh, cell)) continue;
    mesh->cells[cell].mark = mesh->marks;
    LIST_PUSH(cavity, uint32_t, cell);
  }
  /* The order of a search depends on the processor. */
  list_sort(cavity, index_order);
}

/* Adds the edges of an old cell that stay, and the crossings of its walls. */
static void add_old_edges(Splice *s, Border *border, const Mesh *mesh, uint32_t cell) {
  const CellVertex *tip = cell_start(mesh, cell), *v = tip;
  do {
    Span edge = span(v->at, next_vertex(v)->at);
    if (v->portal == NONE ? !touches_window(s, edge, &s->old_crossings)
                          : !is_in_cavity(mesh, cell_beyond(mesh, v->portal)))
      border_add_edge(border, edge.from, edge.to, v->portal);
    v = next_vertex(v);
  } while (v != tip);
}

static void list_new_walls(Splice *s, RingsView space) {
  for (uint32_t ring = 0; ring < space.count; ring++) {
    const Vec *v = view_ring(space, ring);
    for (uint32_t i = 0, count = view_size(space, ring); i < count; i++) {
      Span wall = span(v[i], v[i + 1 < count ? i + 1 : 0]);
      if (touches_window(s, wall, &s->new_crossings)) LIST_PUSH(&s->walls, Span, wall);
    }
  }
}

static int crossing_order(const void *first, const void *second) {
  const WallCrossing *a = first, *b = second;
  return a->kind != b->kind ? (a->kind > b->kind) - (a->kind < b->kind)
                            : compare(a->place, b->place);
}

/* Gives each new wall that crosses the window the outer end of the old one that crosses there. */
static bool match_crossings(Splice *s) {
  if (s->is_unclear || s->old_crossings.count != s->new_crossings.count) return false;
  list_sort(&s->old_crossings, crossing_order);
  list_sort(&s->new_crossings, crossing_order);
  const WallCrossing *before = s->old_crossings.items, *after = s->new_crossings.items;
  for (size_t i = 0; i < s->old_crossings.count; i++) {
    if (before[i].kind != after[i].kind ||
        !(fabs(before[i].place - after[i].place) <= SPLICE_TOLERANCE * box_size(s->window)))
      return false;
    Span *wall = (Span *)s->walls.items + after[i].wall;
    *(after[i].kind & 1 ? &wall->from : &wall->to) = before[i].outer_end;
  }
  return true;
}

INTERNAL bool splice_walls(Border *border, List *cavity, Mesh *mesh, RingsView space, Box window) {
  Splice s;
  double tolerance = SPLICE_TOLERANCE * box_size(window);
  s.window = window;
  s.inner = box_grown(window, -tolerance);
  s.outer = box_grown(window, tolerance);
  s.is_unclear = false;
  list_open(&s.old_crossings, cavity->scratch, sizeof(WallCrossing));
  list_open(&s.new_crossings, cavity->scratch, sizeof(WallCrossing));
  list_open(&s.walls, cavity->scratch, sizeof(Span));
  find_cavity(&s, mesh, cavity);
  for (size_t i = 0; i < cavity->count; i++)
    add_old_edges(&s, border, mesh, ((const uint32_t *)cavity->items)[i]);
  list_new_walls(&s, space);
  /* With no wall to cross it, the window's edge is all free or all blocked. */
  bool matches = match_crossings(&s) &&
                 (s.old_crossings.count ||
                  rings_enclose(space, window.min) == cavity_holds(mesh, cavity, window.min));
  for (const Span *wall = s.walls.items, *end = wall + s.walls.count; matches && wall < end; wall++)
    border_add_edge(border, wall->from, wall->to, NONE);
  list_close(&s.walls);
  list_close(&s.new_crossings);
  list_close(&s.old_crossings);
  return matches;
}
