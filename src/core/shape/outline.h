/* The vertices of a polyline or polygon, and the tree over its edges, in one block of memory. */
#ifndef GEOM2D_SHAPE_OUTLINE_H
#define GEOM2D_SHAPE_OUTLINE_H

#include "../primitive/piece.h"
#include "../tree/build.h"

/* Up to this many edges, scanning them beats searching a tree, and there is none. */
enum { SCAN_LIMIT = 24 };

typedef struct {
  uint32_t count, edges, rings;
  bool closed;
  bool flat; /* all its vertices are on one line */
  /* It was a convex polygon with area when it was made, but for dents of a few roundings. Moving
   * keeps this. */
  bool made_convex;
  enum { UNTESTED, SIMPLE, TANGLED } simplicity; /* remembered until it moves */
  Box bounds;
  Vec *vertices;
  Vec *hull;             /* room for convex.h, in a polygon of one ring */
  uint32_t hull_count;   /* 0 until it is worked out, and again after a move */
  uint32_t *next;        /* edge i runs from vertex i to vertex next[i] */
  uint32_t *ring_starts; /* and after the last one, `count` */
  /* NULL, or each vertex less the first. A world's convex polygons have this, and so do copies of
   * them. Placing one by its form keeps the roundings of many moves from warping it. */
  Vec *form;
  size_t bytes; /* of the block that holds all this */
  Tree tree;
} Outline;

INLINE bool outline_has_tree(const Outline *o) { return o->edges > SCAN_LIMIT; }

INLINE Piece outline_edge(const Outline *o, uint32_t i) {
  return piece_between(o->vertices[i], o->vertices[o->next[i]]);
}

INLINE size_t hull_room(size_t vertices, size_t rings, bool closed) {
  return closed && rings == 1 ? vertices : 0;
}

INLINE size_t outline_bytes(size_t vertices, size_t rings, bool closed) {
  size_t nodes = vertices > SCAN_LIMIT ? tree_node_bound((uint32_t)vertices, FULL_LEAVES) : 0;
  return sizeof(Outline) + hull_room(vertices, rings, closed) * sizeof(Vec) +
         vertices * (sizeof(Vec) + sizeof(uint32_t)) + (rings + 1) * sizeof(uint32_t) +
         (nodes ? tree_bytes(nodes) : 0);
}

static void outline_lay_out(Outline *o, size_t vertices, size_t rings) {
  o->form = NULL;
  o->bytes = outline_bytes(vertices, rings, o->closed);
  o->vertices = (Vec *)(o + 1);
  o->hull = o->vertices + vertices;
  o->hull_count = 0;
  o->next = (uint32_t *)(o->hull + hull_room(vertices, rings, o->closed));
  o->ring_starts = o->next + vertices;
  if (vertices > SCAN_LIMIT)
    tree_lay_out(&o->tree, o->ring_starts + rings + 1,
                 tree_node_bound((uint32_t)vertices, FULL_LEAVES));
}

/* Starts an empty outline in a block of outline_bytes. */
static Outline *outline_open(void *memory, size_t vertices, size_t rings, bool closed) {
  Outline *o = memory;
  *o = (Outline){.closed = closed};
  outline_lay_out(o, vertices, rings);
  o->ring_starts[0] = 0;
  return o;
}

static void outline_add_vertex(Outline *o, Vec v) {
  bool repeated = o->count > o->ring_starts[o->rings] && vec_equal(v, o->vertices[o->count - 1]);
  if (!repeated) o->vertices[o->count++] = v;
}

INLINE uint32_t fewest_vertices(bool closed) { return closed ? 3 : 2; }

/* Ends a ring that was given at least fewest_vertices, and keeps that many even if they repeat. */
static void outline_end_ring(Outline *o) {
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

/* Whether a polygon is convex, but for dents no deeper than `rounding`. `winding` is the way that
 * it turns, or 0 if it is flat. */
static bool outline_is_convex(const Outline *o, double rounding, int *winding) {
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

static bool edge_footprint(const void *outline, uint32_t i, Footprint *footprint) {
  Piece edge = outline_edge(outline, i);
  *footprint = segment_footprint(edge.a, edge.b, ALL_LAYERS);
  return true;
}

static void outline_measure(Outline *o) {
  Box bounds = box_at(o->vertices[0]);
  for (uint32_t i = 1; i < o->count; i++) bounds = box_union(bounds, box_at(o->vertices[i]));
  o->bounds = bounds;
  uint32_t other = 1;
  while (other + 1 < o->count && vec_equal(o->vertices[other], o->vertices[0])) other++;
  Piece line = piece_between(o->vertices[0], o->vertices[other]);
  while (++other < o->count && piece_side(line, o->vertices[other]) == 0) continue;
  o->flat = other == o->count && o->rings == 1;
}

/* From the least vertex to the greatest: all of a flat outline. */
static Piece outline_extremes(const Outline *o) {
  Piece piece = piece_between(o->vertices[0], o->vertices[0]);
  for (uint32_t i = 1; i < o->count; i++) {
    if (vec_compare(o->vertices[i], piece.a) < 0) piece.a = o->vertices[i];
    if (vec_compare(o->vertices[i], piece.b) > 0) piece.b = o->vertices[i];
  }
  return piece;
}

static void outline_finish(Outline *o, Scratch *scratch) {
  outline_measure(o);
  int winding;
  bool convex = outline_is_convex(o, 0, &winding) ||
                outline_is_convex(o, 0x1p-49 * box_magnitude(o->bounds), &winding);
  o->made_convex = convex && winding;
  if (outline_has_tree(o))
    tree_build(&o->tree, (Source){o, o->edges, edge_footprint}, FULL_LEAVES, scratch);
}

/* Call after moving all the vertices together. */
static void outline_moved(Outline *o) {
  o->simplicity = UNTESTED;
  o->hull_count = 0;
  outline_measure(o);
  if (outline_has_tree(o)) tree_refit(&o->tree, (Source){o, o->edges, edge_footprint});
}

/* Puts the vertices at `from[i] + by`. `from` may be the outline's own. */
static void outline_place(Outline *o, const Vec *from, Vec by) {
  for (uint32_t i = 0; i < o->count; i++) o->vertices[i] = vec_add(from[i], by);
  outline_moved(o);
}

/* Sets the form, if there is room for one, from the vertices as they are now. */
INLINE void outline_take_form(Outline *o) {
  for (uint32_t i = 0; o->form && i < o->count; i++)
    o->form[i] = vec_sub(o->vertices[i], o->vertices[0]);
}

/* The room for a copy, which has a form if the original does or if one is `wanted`. */
INLINE size_t outline_copy_bytes(const Outline *o, bool wanted) {
  size_t form = o->form || wanted ? (o->count + 1) * sizeof(Vec) : 0;
  return outline_bytes(o->count, o->rings, o->closed) + form;
}

static Outline *outline_copy(void *memory, const Outline *from, bool wants_form) {
  Outline *o = memory;
  *o = *from;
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
  memcpy(o->tree.nodes, from->tree.nodes, o->tree.used * sizeof(Node));
  memcpy(o->tree.origins, from->tree.origins, o->tree.used * sizeof(Vec));
  return o;
}

#endif
