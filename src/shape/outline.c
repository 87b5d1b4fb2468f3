#include "outline.h"

#include "../primitive/ring.h"
#include "edge_grid.h"
#include "edge_tree.h"

static void place_normals(Outline *o, size_t vertices, size_t rings) {
  o->normals =
      o->has_hull_room && rings == 1 && vertices <= MAX_HULL ? o->hull + vertices + 1 : NULL;
}

static void outline_lay_out(Outline *o, size_t vertices, size_t rings) {
  o->is_prepared = o->has_mileposts = false;
  o->passes = 0;
  o->form = NULL;
  edge_grid_forget(o);
  o->bytes = outline_bytes(vertices, rings, o->has_hull_room);
  o->hull = (Vec *)(o->tree + (vertices > SCAN_LIMIT));
  place_normals(o, vertices, rings);
  o->hull_count = o->normal_count = 0;
  o->vertices = o->hull + hull_room(vertices, rings, o->has_hull_room) + milepost_room(vertices);
  o->next = (uint32_t *)(o->vertices + vertices);
  o->ring_starts = o->next + vertices;
  if (vertices > SCAN_LIMIT)
    tree_lay_out(o->tree, o->ring_starts + rings + 1,
                 tree_node_bound((uint32_t)vertices, FULL_LEAVES));
}

static Outline *outline_start(void *memory, size_t vertices, size_t rings, bool closed,
                              bool has_hull_room) {
  Outline *o = memory;
  /* Only what is not set later is cleared, which saves a tenth of a small outline's time. */
  memset(o, 0, offsetof(Outline, vertices));
  o->closed = closed;
  o->has_hull_room = has_hull_room;
  o->may_shift = true;
  o->stamp = (Stamp){0, 0};
  if (vertices > SCAN_LIMIT) *o->tree = (Tree){.kernels = widest_kernels()};
  outline_lay_out(o, vertices, rings);
  o->ring_starts[0] = 0;
  return o;
}

INTERNAL Outline *outline_open(void *memory, size_t vertices, size_t rings, bool closed) {
  return outline_start(memory, vertices, rings, closed, closed);
}

INTERNAL void outline_add_ring(Outline *o, const Vec *ring, size_t size) {
  ASSERT(size >= fewest_vertices(o->closed));
  Vec *vertices = o->vertices;
  uint32_t *next = o->next, start = o->count, end = start;
  vertices[end++] = ring[0];
  for (size_t i = 1; i < size; i++)
    if (LIKELY(!vec_equal(ring[i], ring[i - 1]))) vertices[end++] = ring[i];
  end -= o->closed && end > start + 1 && vec_equal(ring[0], ring[size - 1]);
  for (; end < start + fewest_vertices(o->closed); end++) vertices[end] = vertices[end - 1];
  for (uint32_t i = start; i < end; i++) next[i] = i + 1;
  next[end - 1] = o->closed ? start : end - 1;
  o->ring_starts[++o->rings] = o->count = end;
  o->edges = end - !o->closed;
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

static bool outline_is_flat(const Outline *o) {
  uint32_t other = 1;
  while (other + 1 < o->count && vec_equal(o->vertices[other], o->vertices[0])) other++;
  Piece line = piece_between(o->vertices[0], o->vertices[other]);
  while (++other < o->count && piece_side(line, o->vertices[other]) == 0) continue;
  return other == o->count && o->rings == 1;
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

/* A vertex this far from its neighbours' line, as a share of the coordinates, is no dent that
 * rounding explains, and plain doubles tell which way the ring turns there. */
#define PLAIN_BEND (0x1p20 * DENT_DEPTH)

static Bends plain_bends(const Vec *ring, uint32_t count, const Box *bounds) {
  double magnitude = box_magnitude(*bounds);
  return is_moderate(magnitude) ? ring_bends(ring, count, PLAIN_BEND * magnitude) : BENDS_UNCLEAR;
}

/* For a polygon of one ring whose bends are not plain. */
OUT_OF_LINE void find_convexity(Outline *o) {
  int winding = ring_convex_turn(o->vertices, o->count);
  bool is_convex = winding || outline_is_convex(o, 0, &winding);
  o->turn = (int8_t)(is_convex ? winding : 0);
  o->made_convex = is_convex ? winding != 0 : outline_is_all_but_convex(o);
}

INLINE void set_convexity(Outline *o, Bends bends) {
  o->made_convex = bends == BENDS_LEFT || bends == BENDS_RIGHT;
  o->turn = (int8_t)(o->made_convex ? bends : 0);
  if (bends == BENDS_UNCLEAR) find_convexity(o);
}

INTERNAL void outline_finish(Outline *o) {
  place_normals(o, o->count, o->rings); /* by the vertices that were kept, as in a copy */
  o->bounds = vertices_bounds(o->vertices, o->count);
  if (o->closed && o->rings == 1) set_convexity(o, plain_bends(o->vertices, o->count, &o->bounds));
  o->flat = !o->turn && outline_is_flat(o);
}

INTERNAL void outline_plan_measure(OutlinePlan *plan) {
  const RingsView *rings = &plan->rings;
  ASSERT(rings->count > 0 && rings->validity != MAYBE_INVALID);
  uint32_t count = view_vertices(*rings) - plan->first;
  plan->bounds = vertices_bounds(rings->vertices + plan->first, count);
  plan->bends = rings->count > 1 ? BENDS_BOTH_WAYS
                : rings->convex_turn
                    ? (Bends)rings->convex_turn
                    : plain_bends(rings->vertices + plan->first, count, &plan->bounds);
}

INTERNAL Outline *outline_of_plan(void *memory, const OutlinePlan *plan) {
  RingsView rings = plan->rings;
  uint32_t first = plan->first, count = view_vertices(rings) - first;
  Outline *o = outline_start(memory, count, rings.count, true, plan->bends != BENDS_BOTH_WAYS);
  o->count = o->edges = count;
  o->rings = rings.count;
  /* Not by memcpy, whose wide stores would hold up the loads that follow. */
  const Vec *from = rings.vertices + first;
  Vec *to = o->vertices;
  uint32_t *next = o->next;
  for (uint32_t i = 0; i < count; i++) {
    doubles_store(to + i, doubles_load(from + i));
    next[i] = i + 1;
  }
  for (uint32_t ring = 0; ring < rings.count; ring++) {
    uint32_t end = o->ring_starts[ring + 1] = rings.ends[ring] - first;
    o->next[end - 1] = o->ring_starts[ring];
  }
  o->validity = rings.validity;
  o->simplicity = rings.validity == VALID_AND_APART ? SIMPLE : UNTESTED;
  o->bounds = plan->bounds;
  set_convexity(o, plan->bends);
  return o;
}

INTERNAL Outline *outline_of_view(void *memory, RingsView rings, uint32_t first, bool closed) {
  if (closed && rings.validity != MAYBE_INVALID) {
    OutlinePlan plan = {.rings = rings, .first = first};
    outline_plan_measure(&plan);
    return outline_of_plan(memory, &plan);
  }
  Outline *o = outline_open(memory, view_vertices(rings) - first, rings.count, closed);
  for (uint32_t ring = 0, start = first; ring < rings.count; start = rings.ends[ring++])
    outline_add_ring(o, rings.vertices + start, rings.ends[ring] - start);
  outline_finish(o);
  return o;
}

/* Forgets what rounding the vertices may have changed. */
static void outline_forget(Outline *o) {
  o->stamp.number = 0;
  o->is_prepared = o->has_mileposts = false;
  o->passes = 0;
  o->simplicity = UNTESTED;
  o->validity = MAYBE_INVALID;
  o->turn = 0;
  o->hull_count = o->normal_count = 0;
  o->flat = outline_is_flat(o);
  edge_grid_forget(o);
}

INTERNAL void outline_will_move(Outline *o) {
  if (outline_has_tree(o) && !o->tree->used) edge_tree(o);
}

INTERNAL void outline_moved(Outline *o) {
  ASSERT(!outline_has_tree(o) || o->tree->used);
  outline_forget(o);
  o->bounds = vertices_bounds(o->vertices, o->count);
  o->is_indexed = o->may_shift = false;
}

/* These two go round a translation, which may be off by a few roundings at each vertex. */
INLINE void begin_shift(Outline *o) {
  if (outline_has_tree(o) && o->may_shift) edge_tree(o);
}

static void end_shift(Outline *o, Vec by, Box bounds) {
  outline_forget(o);
  o->is_indexed = outline_has_tree(o) && o->may_shift &&
                  edge_tree_shift(o, by, box_magnitude(o->bounds) + box_magnitude(bounds));
  o->may_shift = true;
  o->bounds = bounds;
}

/* Rounding keeps order, so the bounds move just as the vertices on them do. */
INTERNAL void outline_translate(Outline *o, Vec by) {
  begin_shift(o);
  Doubles step = doubles(by.x, by.y);
  for (Vec *v = o->vertices, *end = v + o->count; v < end; v++)
    doubles_store(v, doubles_add(doubles_load(v), step));
  end_shift(o, by, box_moved(o->bounds, by));
}

INTERNAL void outline_place(Outline *o, Vec position) {
  Vec by = vec_sub(position, o->vertices[0]);
  outline_will_move(o);
  if (o->form) o->may_shift = false; /* the vertices may have strayed from it by many roundings */
  begin_shift(o);
  for (uint32_t i = o->count; i-- > 0;) o->vertices[i] = vec_add(outline_offset(o, i), position);
  end_shift(o, by, vertices_bounds(o->vertices, o->count));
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
  return o;
}
