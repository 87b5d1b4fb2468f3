#include "outline.h"

#include "../primitive/ring.h"
#include "edge_grid.h"
#include "edge_tree.h"

static void place_normals(Outline *o, size_t vertices, size_t rings) {
  o->normals = o->closed && rings == 1 && vertices <= MAX_HULL ? o->hull + vertices + 1 : NULL;
}

static void outline_lay_out(Outline *o, size_t vertices, size_t rings) {
  o->is_prepared = false;
  o->form = NULL;
  edge_grid_forget(o);
  o->bytes = outline_bytes(vertices, rings, o->closed);
  o->hull = (Vec *)(o->tree + (vertices > SCAN_LIMIT));
  place_normals(o, vertices, rings);
  o->hull_count = o->normal_count = 0;
  o->vertices = o->hull + hull_room(vertices, rings, o->closed);
  o->next = (uint32_t *)(o->vertices + vertices);
  o->ring_starts = o->next + vertices;
  if (vertices > SCAN_LIMIT)
    tree_lay_out(o->tree, o->ring_starts + rings + 1,
                 tree_node_bound((uint32_t)vertices, FULL_LEAVES));
}

INTERNAL Outline *outline_open(void *memory, size_t vertices, size_t rings, bool closed) {
  Outline *o = memory;
  *o = (Outline){.closed = closed};
  if (vertices > SCAN_LIMIT) *o->tree = (Tree){0};
  outline_lay_out(o, vertices, rings);
  o->ring_starts[0] = 0;
  return o;
}

INTERNAL void outline_end_ring(Outline *o) {
  uint32_t start = o->ring_starts[o->rings];
  if (o->closed && o->count > start + 1 && vec_equal(o->vertices[start], o->vertices[o->count - 1]))
    o->count--;
  for (; o->count < start + fewest_vertices(o->closed); o->count++)
    o->vertices[o->count] = o->vertices[o->count - 1];
  for (uint32_t i = start; i < o->count; i++) o->next[i] = i + 1;
  o->next[o->count - 1] = o->closed ? start : o->count - 1;
  o->ring_starts[++o->rings] = o->count;
  o->edges = o->count - !o->closed;
}

/* The way that a ring turns from one edge to the next. A bend that rounding explains is none. */
INLINE int bend_between(Span before, Span edge, double rounding) {
  int turn = cross_sign(before, edge);
  if (rounding == 0 || dot_sign(before, edge) <= 0) return turn;
  return fabs(vec_cross(span_unit(span(before.from, edge.to)), span_vec(before))) <= rounding
             ? 0
             : turn;
}

/* Tells opposite edges apart, along a slant that rounding is unlikely to make matter. */
INLINE int slant_heading(Span edge) {
  int heading = dot_sign(edge, span_of(vec(1, 0.618)));
  return heading ? heading : span_heading(edge);
}

static uint32_t longest_edge(const Outline *o) {
  uint32_t longest = 0;
  double most = 0;
  for (uint32_t i = 0; i < o->edges; i++) {
    double length = vec_max_norm(span_vec(piece_span(outline_edge(o, i))));
    if (length > most) longest = i;
    most = greater(length, most);
  }
  return longest;
}

INTERNAL bool outline_is_convex(const Outline *o, double rounding, int *winding) {
  *winding = 0;
  if (!o->closed || o->rings > 1) return false;
  uint32_t i = longest_edge(o), reversals = 0;
  Span before = piece_span(outline_edge(o, i));
  int heading = slant_heading(before);
  bool doubles_back = false;
  for (uint32_t left = o->edges; left > 0; left--) {
    i = o->next[i];
    Span edge = span(before.to, outline_edge(o, i).b);
    if (vec_max_norm(span_vec(edge)) <= rounding) continue;
    int turn = bend_between(before, edge, rounding);
    if (turn * *winding < 0) return false;
    if (turn) *winding = turn;
    bool reverses = slant_heading(edge) != heading;
    heading = reverses ? -heading : heading;
    reversals += reverses;
    doubles_back |= reverses && !turn;
    /* Edges that go straight on are joined, or a very short one would hide the next bend. */
    before = turn || reverses ? edge : span(before.from, edge.to);
  }
  return *winding == 0 || (reversals <= 2 && !doubles_back);
}

static void outline_measure(Outline *o) {
  o->bounds = vertices_bounds(o->vertices, o->count);
  uint32_t other = 1;
  while (other + 1 < o->count && vec_equal(o->vertices[other], o->vertices[0])) other++;
  Piece line = piece_between(o->vertices[0], o->vertices[other]);
  while (++other < o->count && piece_side(line, o->vertices[other]) == 0) continue;
  o->flat = other == o->count && o->rings == 1;
}

INTERNAL Piece outline_extremes(const Outline *o) {
  Piece piece = piece_between(o->vertices[0], o->vertices[0]);
  for (uint32_t i = 1; i < o->count; i++) {
    if (vec_compare(o->vertices[i], piece.a) < 0) piece.a = o->vertices[i];
    if (vec_compare(o->vertices[i], piece.b) > 0) piece.b = o->vertices[i];
  }
  return piece;
}

/* How deep a dent may be in a polygon that counts as convex, as a share of its coordinates. Turning
 * one with a vertex in the middle of an edge leaves such dents. */
#define DENT_DEPTH 0x1p-49

static bool outline_is_all_but_convex(const Outline *o) {
  int winding;
  return outline_is_convex(o, DENT_DEPTH * box_magnitude(o->bounds), &winding) && winding;
}

INTERNAL void outline_finish(Outline *o, Scratch *scratch) {
  place_normals(o, o->count, o->rings); /* by the vertices that were kept, as in a copy */
  outline_measure(o);
  int winding;
  bool is_convex = outline_is_convex(o, 0, &winding);
  o->turn = (int8_t)(is_convex ? winding : 0);
  o->made_convex = is_convex ? winding != 0 : outline_is_all_but_convex(o);
  if (outline_has_tree(o)) edge_tree_build(o, scratch);
}

/* Whether an outer ring evidently turns right somewhere, at a vertex that is far from its
 * neighbours' line. In a large polygon that shows long before the longest edge is found. */
static bool has_deep_dent(const Outline *o) {
  double deep = 0x1p20 * DENT_DEPTH * box_magnitude(o->bounds);
  for (uint32_t i = 2; i < o->ring_starts[1]; i++) {
    Vec across = vec_sub(o->vertices[i], o->vertices[i - 2]);
    double left = vec_cross(across, vec_sub(o->vertices[i - 1], o->vertices[i - 2]));
    if (is_moderate(left) && left > deep * vec_max_norm(across)) return true;
  }
  return false;
}

INTERNAL Outline *outline_of_valid(void *memory, RingsView rings, uint32_t first,
                                   Scratch *scratch) {
  ASSERT(rings.count > 0 && rings.validity != MAYBE_INVALID);
  uint32_t count = view_vertices(rings) - first;
  Outline *o = outline_open(memory, count, rings.count, true);
  o->count = o->edges = count;
  o->rings = rings.count;
  memcpy(o->vertices, rings.vertices + first, count * sizeof(Vec));
  for (uint32_t i = 0; i < count; i++) o->next[i] = i + 1;
  for (uint32_t ring = 0; ring < rings.count; ring++) {
    uint32_t end = o->ring_starts[ring + 1] = rings.ends[ring] - first;
    o->next[end - 1] = o->ring_starts[ring];
  }
  o->validity = rings.validity;
  o->simplicity = rings.validity == VALID_AND_APART ? SIMPLE : UNTESTED;
  o->bounds = vertices_bounds(o->vertices, count);
  o->turn = (int8_t)(o->rings == 1 ? ring_convex_turn(o->vertices, count) : 0);
  o->made_convex = o->turn || (!has_deep_dent(o) && outline_is_all_but_convex(o));
  if (outline_has_tree(o)) edge_tree_defer(o, scratch);
  return o;
}

INTERNAL void outline_moved(Outline *o) {
  o->stamp.number = 0;
  o->is_prepared = false;
  o->simplicity = UNTESTED;
  o->validity = MAYBE_INVALID;
  o->turn = 0;
  o->hull_count = o->normal_count = o->searches = 0;
  outline_measure(o);
  if (outline_has_tree(o)) edge_tree_refit(o);
}

INTERNAL void outline_place(Outline *o, const Vec *from, Vec by) {
  for (uint32_t i = 0; i < o->count; i++) o->vertices[i] = vec_add(from[i], by);
  outline_moved(o);
}

INTERNAL Outline *outline_copy(void *memory, const Outline *from, bool wants_form) {
  Outline *o = memory;
  *o = *from;
  if (o->count > SCAN_LIMIT) *o->tree = *from->tree;
  outline_lay_out(o, o->count, o->rings);
  memcpy(o->vertices, from->vertices, o->count * sizeof(Vec));
  memcpy(o->next, from->next, o->count * sizeof(uint32_t));
  memcpy(o->ring_starts, from->ring_starts, (o->rings + 1) * sizeof(uint32_t));
  if (from->form || wants_form) {
    o->form = (Vec *)memory + o->bytes / sizeof(Vec) + 1;
    o->bytes = outline_copy_bytes(from, true);
    if (from->form) memcpy(o->form, from->form, o->count * sizeof(Vec));
    else outline_take_form(o);
  }
  if (!outline_has_tree(o)) return o;
  memcpy(o->tree->nodes, from->tree->nodes, o->tree->used * sizeof(Node));
  memcpy(o->tree->origins, from->tree->origins, o->tree->used * sizeof(Vec));
  edge_tree(o);
  return o;
}
