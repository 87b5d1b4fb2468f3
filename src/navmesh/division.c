#include "division.h"

#include "../polygon/triangulate/cell_merging.h"
#include "../primitive/piece_piece.h"
#include "../primitive/ring.h"

/* The most edges that a shortcut stands for, and the most that a cell may have with shortcuts
 * counted as one. Larger cells have fewer portals to cross, and more vertices to pass in each. */
enum { MAX_SHORTCUT = 12, CELL_EDGES = 24 };

INTERNAL void border_add_edge(Border *b, Vec from, Vec to, uint32_t portal) {
  if (b->points.count && vec_equal(((Vec *)b->points.items)[b->points.count - 1], from))
    b->portals.count--;
  else LIST_PUSH(&b->points, Vec, from);
  LIST_PUSH(&b->points, Vec, to);
  LIST_PUSH(&b->portals, uint32_t, portal);
  LIST_PUSH(&b->portals, uint32_t, PATH_END);
}

INTERNAL void border_add_rings(Border *b, RingsView rings) {
  size_t total = (size_t)view_vertices(rings) + rings.count;
  Vec *points = list_reserve(&b->points, total);
  uint32_t *portals = list_reserve(&b->portals, total);
  memset(portals, 0xff, total * sizeof *portals);
  for (uint32_t ring = 0; ring < rings.count; ring++) {
    uint32_t count = view_size(rings, ring);
    memcpy(points, view_ring(rings, ring), count * sizeof(Vec));
    points[count] = points[0];
    portals[count] = PATH_END;
    points += count + 1;
    portals += count + 1;
  }
  b->points.count += total;
  b->portals.count += total;
}

/* What is known of a half-edge of the triangulation. */
typedef struct {
  uint32_t portal;
  uint32_t start;  /* the border's point at which it starts, if it is a shortcut */
  uint8_t skipped; /* how many of the border's points it skips */
  bool cuts_arc;
} EdgeFacts;

/* A triangle as a member of a cell, in a union-find forest. Only a root's counts hold. */
typedef struct {
  uint32_t parent;
  uint8_t edges, vertices;
  bool cuts_arc;
} CellMember;

typedef struct {
  const Vec *points; /* the border's */
  const uint32_t *portals;
  List kept;    /* of Vec: the points that are triangulated */
  List sources; /* by kept point: its index in the border */
  List targets; /* by kept point: the one that its edge leads to, or NONE */
  Triangulation triangulation;
  EdgeFacts *facts;
  CellMember *members;
  List fact_memory, member_memory;
} Division;

/* The last point that a shortcut from one may lead to. What it skips turns right, by less than a
 * quarter turn in all, and keeps to one way in x. It is shorter than the diameter of the discs
 * behind the walls, and so stays in the obstacle. */
static uint32_t shortcut_end(const Division *d, uint32_t start, double radius) {
  const Vec *p = d->points;
  uint32_t end = start + 1;
  Vec first = vec_sub(p[end], p[start]);
  bool is_rightward = vec_precedes(p[start], p[end]);
  for (; d->portals[start] == NONE && d->portals[end] == NONE && end - start < MAX_SHORTCUT;
       end++) {
    Vec across = vec_sub(p[end + 1], p[start]);
    if (!(vec_dot(across, across) < 4 * radius * radius &&
          vec_dot(first, vec_sub(p[end + 1], p[end])) > 0 &&
          vec_precedes(p[end], p[end + 1]) == is_rightward &&
          filtered_turn(span(p[end - 1], p[end]), span(p[end], p[end + 1])) < 0))
      break;
  }
  return end;
}

static void keep_point(Division *d, uint32_t source, uint32_t target) {
  LIST_PUSH(&d->kept, Vec, d->points[source]);
  LIST_PUSH(&d->sources, uint32_t, source);
  LIST_PUSH(&d->targets, uint32_t, target);
}

/* Keeps the points of the path that starts at one, and returns where the next path starts. */
static uint32_t keep_path(Division *d, uint32_t first, double radius) {
  uint32_t at = first, first_kept = (uint32_t)d->kept.count;
  for (; d->portals[at] != PATH_END; at = shortcut_end(d, at, radius))
    keep_point(d, at, (uint32_t)d->kept.count + 1);
  if (vec_equal(d->points[at], d->points[first]))
    ((uint32_t *)d->targets.items)[d->kept.count - 1] = first_kept;
  else keep_point(d, at, NONE);
  return at + 1;
}

/* How many points the edge from a kept point skips. */
static uint32_t skipped_after(const Division *d, uint32_t kept, uint32_t border_count) {
  const uint32_t *sources = d->sources.items;
  uint32_t end = kept + 1 < d->sources.count ? sources[kept + 1] : border_count;
  return end - sources[kept] - 1 - (d->portals[end - 1] == PATH_END);
}

/* Finds the half-edge of each portal and shortcut. Returns false if one is not inside, whole. */
static bool find_border_edges(Division *d, uint32_t border_count) {
  const Triangles *t = &d->triangulation.triangles;
  const uint32_t *vertex_of = d->triangulation.vertex_of, *targets = d->targets.items;
  uint32_t count = (uint32_t)d->kept.count, wanted = 0;
  List memory; /* for each vertex, a chain of the kept points that start such an edge there */
  uint32_t *first = list_open_array(&memory, d->kept.scratch, 2 * sizeof *first, count);
  uint32_t *next = first + count;
  memset(first, 0xff, count * sizeof *first);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t portal = d->portals[((uint32_t *)d->sources.items)[i]];
    if (portal == PATH_END || (portal == NONE && !skipped_after(d, i, border_count))) continue;
    next[i] = first[vertex_of[i]];
    first[vertex_of[i]] = i;
    wanted++;
  }
  for (uint32_t e = 0; e < 4 * d->triangulation.count; e++) {
    d->facts[e] = (EdgeFacts){.portal = NONE};
    if (e == spare_slot(e) || !(t->edges[e].link & CONSTRAINED) || !edge_is_inside(t, e)) continue;
    uint32_t i = first[edge_origin(t, e)];
    while (i != NONE && vertex_of[targets[i]] != edge_target(t, e)) i = next[i];
    if (i == NONE) continue;
    uint32_t start = ((uint32_t *)d->sources.items)[i];
    d->facts[e] =
        (EdgeFacts){d->portals[start], start, (uint8_t)skipped_after(d, i, border_count), false};
    wanted--;
  }
  list_close(&memory);
  return wanted == 0;
}

/* Whether a diagonal meets an arc of some chords anywhere but at an end. */
static bool diagonal_cuts_arc(Piece diagonal, const Vec *arc, uint32_t chords) {
  Vec a = arc[0], b = arc[chords];
  if (vec_equal(diagonal.b, a) || vec_equal(diagonal.b, b))
    diagonal = piece_between(diagonal.b, diagonal.a);
  if (vec_equal(diagonal.a, a) || vec_equal(diagonal.a, b)) {
    const Vec *chord = vec_equal(diagonal.a, a) ? arc : arc + chords - 1;
    return turn_sign(chord[0], chord[1], chord[0], diagonal.b) <= 0 &&
           orientation(a, b, diagonal.b) > 0;
  }
  for (uint32_t i = 0; i < chords; i++)
    if (pieces_meet(diagonal, piece_between(arc[i], arc[i + 1]))) return true;
  return false;
}

/* Marks the diagonals that cut the arc of a shortcut, going out from its own triangle. */
static void mark_cutting_diagonals(Division *d, uint32_t shortcut, List *stack) {
  const Triangles *t = &d->triangulation.triangles;
  const EdgeFacts arc = d->facts[shortcut];
  LIST_PUSH(stack, uint32_t, shortcut);
  while (stack->count) {
    uint32_t entry = ((uint32_t *)stack->items)[--stack->count];
    for (uint32_t e = edge_after(entry); e != entry; e = edge_after(e)) {
      Piece diagonal = piece_between(t->points[edge_origin(t, e)], t->points[edge_target(t, e)]);
      if (t->edges[e].link & CONSTRAINED ||
          !diagonal_cuts_arc(diagonal, d->points + arc.start, arc.skipped + 1u))
        continue;
      d->facts[e].cuts_arc = d->facts[edge_twin(t, e)].cuts_arc = true;
      LIST_PUSH(stack, uint32_t, edge_twin(t, e));
    }
  }
}

/* Makes a cell of each triangle, and marks the diagonals that cut arcs. */
static void start_members(Division *d, const CellMerging *m) {
  List stack;
  list_open(&stack, d->kept.scratch, sizeof(uint32_t));
  for (uint32_t i = 0; i < d->triangulation.inside; i++) {
    CellMember *member = &d->members[m->inside[i] / 4];
    *member = (CellMember){m->inside[i] / 4, 3, 3, false};
    for (uint32_t e = m->inside[i]; e < m->inside[i] + 3; e++) {
      member->vertices += d->facts[e].skipped;
      if (d->facts[e].skipped) mark_cutting_diagonals(d, e, &stack);
    }
  }
  list_close(&stack);
}

static CellMember *cell_of_edge(const Division *d, uint32_t e) {
  CellMember *member = &d->members[e / 4];
  while (member != &d->members[member->parent]) {
    member->parent = d->members[member->parent].parent;
    member = &d->members[member->parent];
  }
  return member;
}

/* A polygon is monotone unless it turns back in x at a reflex vertex. */
ALWAYS_INLINE bool is_monotone_corner(MergedCorner c) {
  return vec_precedes(*c.from, *c.at) == vec_precedes(*c.at, *c.to) ||
         turn_sign(*c.from, *c.at, *c.at, *c.to) > 0;
}

static bool try_to_merge(Division *d, CellLink *links, uint32_t e, int most_edges) {
  const Triangles *t = &d->triangulation.triangles;
  uint32_t twin = edge_twin(t, e);
  CellMember *a = cell_of_edge(d, e), *b = cell_of_edge(d, twin);
  int edges = a->edges + b->edges - 2, vertices = a->vertices + b->vertices - 2;
  if (a == b || edges > most_edges || vertices > MAX_CELL_VERTICES ||
      !is_monotone_corner(merged_corner(t, links, e, twin)) ||
      !is_monotone_corner(merged_corner(t, links, twin, e)))
    return false;
  remove_diagonal(links, e, twin);
  *a = (CellMember){a->parent, (uint8_t)edges, (uint8_t)vertices, a->cuts_arc || b->cuts_arc};
  b->parent = a->parent;
  return true;
}

/* Opens `cells` and fills it. */
static void merge_monotone_cells(Division *d, MergedCells *cells) {
  CellMerging m;
  cell_merging_open(&m, &d->triangulation);
  start_members(d, &m);
  for (size_t i = 0; i < m.diagonal_count; i++) {
    uint32_t e = (uint32_t)m.diagonals[i], twin = edge_twin(&d->triangulation.triangles, e);
    if (d->facts[e].cuts_arc && !try_to_merge(d, m.links, e, MAX_CELL_VERTICES))
      cell_of_edge(d, e)->cuts_arc = cell_of_edge(d, twin)->cuts_arc = true;
  }
  for (size_t i = 0; i < m.diagonal_count; i++) {
    uint32_t e = (uint32_t)m.diagonals[i], twin = edge_twin(&d->triangulation.triangles, e);
    if (!cell_of_edge(d, e)->cuts_arc && !cell_of_edge(d, twin)->cuts_arc && !d->facts[e].cuts_arc)
      try_to_merge(d, m.links, e, CELL_EDGES);
  }
  collect_cells(cells, &m);
  list_close(&m.memory);
}

/* A half-edge's portal, which is given a number if it is a diagonal and has none yet. */
static uint32_t portal_of_edge(Division *d, uint32_t e, CellDraft *draft) {
  const Triangles *t = &d->triangulation.triangles;
  if (!(t->edges[e].link & CONSTRAINED) && d->facts[e].portal == NONE) {
    d->facts[e].portal = draft->next_portal++;
    d->facts[edge_twin(t, e)].portal = draft->next_portal++;
  }
  return d->facts[e].portal;
}

/* A cell's vertices in turn, with the points that shortcuts skip. */
typedef struct {
  const Vec *points[MAX_CELL_VERTICES];
  uint32_t portals[MAX_CELL_VERTICES];
  uint32_t count, left_tip;
} CellLoop;

static void trace_loop(CellLoop *loop, Division *d, const uint32_t *edges, uint32_t count,
                       CellDraft *draft) {
  const Triangles *t = &d->triangulation.triangles;
  loop->count = loop->left_tip = 0;
  ASSERT(count >= 3);
  uint32_t i = 0;
  do {
    const Vec *origin = &t->points[edge_origin(t, edges[i])];
    loop->points[loop->count] = origin;
    if (vec_precedes(*origin, *loop->points[loop->left_tip])) loop->left_tip = loop->count;
    loop->portals[loop->count++] = portal_of_edge(d, edges[i], draft);
    for (uint32_t k = 1; k <= d->facts[edges[i]].skipped; k++) {
      loop->points[loop->count] = &d->points[d->facts[edges[i]].start + k];
      loop->portals[loop->count++] = NONE;
    }
  } while (++i < count);
}

/* Stores a loop from left to right, by merging its floor and its ceiling. */
static void add_drafted_cell(CellDraft *draft, const CellLoop *loop) {
  uint32_t count = loop->count, at[2] = {loop->left_tip, loop->left_tip};
  int last[2] = {0, 0}; /* where the latest vertex of the floor and of the ceiling went */
  LIST_PUSH(
      &draft->cells, MeshCell,
      (MeshCell){(uint32_t)draft->vertices.count, (uint16_t)count, (uint16_t)count, .rank = NONE});
  CellVertex *v = list_reserve(&draft->vertices, count);
  draft->vertices.count += count;
  v[0] = (CellVertex){*loop->points[at[0]], 0, loop->portals[at[0]], .flags = IS_TIP};
  for (int i = 1; i < (int)count; i++) {
    uint32_t ahead[2] = {at[0] + 1 < count ? at[0] + 1 : 0, (at[1] ? at[1] : count) - 1};
    int chain = !vec_precedes(*loop->points[ahead[0]], *loop->points[ahead[1]]);
    at[chain] = ahead[chain];
    v[i] = (CellVertex){*loop->points[at[chain]], 0, loop->portals[at[chain]],
                        .flags = (uint8_t)chain};
    int from = chain ? i : last[0], to = chain ? last[1] : i;
    v[from].links[0] = (int8_t)(to - from);
    v[to].links[1] = (int8_t)(from - to);
    last[chain] = i;
  }
  ASSERT(last[1] == (int)count - 1);
  v[count - 1].flags |= IS_TIP;
  v[last[0]].links[0] = (int8_t)(last[1] - last[0]);
  v[count - 1].links[1] = (int8_t)(last[0] - last[1]);
}

/* Adds what borders on a cell that cuts an arc, unless it is another such. */
static void add_to_redo(Border *redo, Division *d, uint32_t e, CellDraft *draft) {
  const Triangles *t = &d->triangulation.triangles;
  if (!(t->edges[e].link & CONSTRAINED) && cell_of_edge(d, edge_twin(t, e))->cuts_arc) return;
  Vec from = t->points[edge_origin(t, e)];
  for (uint32_t k = 1; k <= d->facts[e].skipped; k++) {
    border_add_edge(redo, from, d->points[d->facts[e].start + k], NONE);
    from = d->points[d->facts[e].start + k];
  }
  border_add_edge(redo, from, t->points[edge_target(t, e)], portal_of_edge(d, e, draft));
}

static void draft_cells(CellDraft *draft, Division *d, Border *redo) {
  MergedCells cells;
  merge_monotone_cells(d, &cells);
  const uint32_t *edges = cells.edges.items, *ends = cells.ends.items;
  CellLoop loop;
  for (uint32_t i = 0, start = 0; i < cells.ends.count; start = ends[i++]) {
    if (cell_of_edge(d, edges[start])->cuts_arc) {
      for (uint32_t k = start; k < ends[i]; k++) add_to_redo(redo, d, edges[k], draft);
    } else {
      trace_loop(&loop, d, edges + start, ends[i] - start, draft);
      add_drafted_cell(draft, &loop);
    }
  }
  merged_cells_close(&cells);
}

/* Drafts the cells that cut no arc, and adds the border of the rest to `redo`. */
static bool divide_once(CellDraft *draft, const Border *border, double radius, Border *redo) {
  Scratch *scratch = draft->cells.scratch;
  uint32_t count = (uint32_t)border->points.count;
  if (count == 0) return true;
  Division *d = scratch_take(scratch, 1, sizeof *d); /* it is too large for a small stack */
  d->points = border->points.items;
  d->portals = border->portals.items;
  list_open_array(&d->kept, scratch, sizeof(Vec), count);
  list_open_array(&d->sources, scratch, sizeof(uint32_t), count);
  list_open_array(&d->targets, scratch, sizeof(uint32_t), count);
  for (uint32_t first = 0; first < count;) first = keep_path(d, first, radius);
  triangulation_open(&d->triangulation, scratch);
  bool is_valid = triangulate_edges(&d->triangulation, d->kept.items, d->targets.items,
                                    (uint32_t)d->kept.count);
  size_t triangles = d->triangulation.count;
  d->facts = list_open_array(&d->fact_memory, scratch, 4 * sizeof(EdgeFacts), triangles);
  d->members = list_open_array(&d->member_memory, scratch, sizeof(CellMember), triangles);
  is_valid = is_valid && triangles > 0 && find_border_edges(d, count);
  list_reserve(&draft->vertices, count + count / 2);
  if (is_valid) draft_cells(draft, d, redo);
  List *lists[] = {&d->kept, &d->sources, &d->targets, &d->fact_memory, &d->member_memory};
  for (int i = 0; i < 5; i++) list_close(lists[i]);
  triangulation_close(&d->triangulation);
  scratch_free(scratch, block_of(d));
  return is_valid;
}

INTERNAL bool divide_into_cells(CellDraft *draft, const Border *border, double radius) {
  size_t vertices = draft->vertices.count, cells = draft->cells.count;
  uint32_t portal = draft->next_portal;
  Border redo;
  border_open(&redo, draft->cells.scratch);
  bool is_divided = divide_once(draft, border, radius, &redo) && divide_once(draft, &redo, 0, NULL);
  border_close(&redo);
  if (is_divided) return true;
  draft->vertices.count = vertices;
  draft->cells.count = cells;
  draft->next_portal = portal;
  return radius > 0 && divide_once(draft, border, 0, NULL);
}
