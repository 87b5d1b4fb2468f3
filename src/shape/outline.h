/* The vertices of a polyline or polygon, and the tree over its edges, in one block of memory. */
#ifndef GEOM2D_SHAPE_OUTLINE_H
#define GEOM2D_SHAPE_OUTLINE_H

#include "../primitive/hull.h"
#include "../primitive/piece.h"
#include "../primitive/ring.h"
#include "../primitive/rings.h"
#include "../tree/build.h"

/* Up to this many edges, scanning them beats searching a tree, and there is none. */
enum { SCAN_LIMIT = 24 };

/* Two outlines with the same stamp are alike in every way. With a `number` of 0 it is no stamp. */
typedef struct {
  uint64_t issuer, number;
} Stamp;

typedef struct geom2d_Outline {
  uint32_t count, edges, rings;
  bool closed;
  bool flat; /* all its vertices are on one line */
  /* It was a convex polygon with area when it was made, but for dents of a few roundings. Moving
   * keeps this. */
  bool made_convex;
  bool has_hull_room; /* it is closed, and was not known to be concave when its block was made */
  bool is_prepared;   /* until it moves, reading it writes nothing: see prepare.h */
  bool is_indexed;    /* its tree is up to date */
  bool may_shift;     /* its last move, if any, was a translation: see edge_tree.h */
  bool has_mileposts; /* they are up to date: see along.h */
  uint8_t passes;     /* the work of locating points without the tree; 0 if no runs are measured */
  int8_t turn; /* 1 or -1 if it is known to be exactly convex, and turns left or right; else 0 */
  /* Remembered until it moves. UNCLEAR is untested, but a quick test could not tell. */
  enum { UNTESTED, UNCLEAR, SIMPLE, TANGLED } simplicity;
  Validity validity; /* likewise */
  Vec *vertices;
  uint32_t *next;        /* edge i runs from vertex i to vertex next[i] */
  uint32_t *ring_starts; /* and after the last one, `count` */
  /* NULL, or each vertex less the first. A world's convex polygons have this, and so do copies of
   * them. Placing one by its form keeps the roundings of many moves from warping it. */
  Vec *form;
  size_t bytes;                /* of the block that holds all this */
  Stamp stamp;                 /* lost when it moves */
  const struct EdgeGrid *grid; /* NULL until it is drawn: see edge_grid.h */
  uint32_t searches;           /* since it moved, while it has no grid or Hull */
  /* These come last, next to the hull, so that a verb on a Hull reads few cache lines. */
  Box bounds;
  /* What convex.h works out and keeps, until a move. Only a polygon of one ring has room for the
   * corners, and only a small one for their edges' normals; `normals` is otherwise NULL. */
  Vec *hull, *normals;
  uint32_t hull_count;   /* 0 until they are worked out */
  uint32_t normal_count; /* the same if the polygon is a Hull, and otherwise 0 */
  Tree tree[];           /* one if outline_has_tree, or none. See edge_tree.h. */
} Outline;

INLINE bool outline_has_tree(const Outline *o) { return o->edges > SCAN_LIMIT; }

/* Starts to fetch an outline's header, and the start of the hull behind that. */
INLINE void outline_prefetch(const Outline *o) {
  enum { LINE = 64 };
  for (size_t at = 0; at < sizeof *o; at += LINE) PREFETCH((const char *)o + at);
  PREFETCH((const Vec *)(o + 1) + 1);
}

INLINE Piece outline_edge(const Outline *o, uint32_t i) {
  return piece_between(o->vertices[i], o->vertices[o->next[i]]);
}

/* For the corners and normals of up to this many vertices, as those that repeat will be dropped. */
INLINE size_t hull_room(size_t vertices, size_t rings, bool may_be_convex) {
  size_t with_normals = 2 * ((vertices < MAX_HULL ? vertices : MAX_HULL) + 1);
  return !may_be_convex || rings != 1 ? 0 : vertices > with_normals ? vertices : with_normals;
}

/* A large outline has room, just before its vertices, for a milepost at every so many edges. Each
 * is as large as a Vec. */
enum { MILEPOST_EDGES = 16 };
INLINE size_t milepost_room(size_t vertices) {
  return vertices > SCAN_LIMIT ? vertices / MILEPOST_EDGES + 1 : 0;
}

INLINE size_t outline_bytes(size_t vertices, size_t rings, bool may_be_convex) {
  size_t nodes = vertices > SCAN_LIMIT ? tree_node_bound((uint32_t)vertices, FULL_LEAVES) : 0;
  return sizeof(Outline) +
         (hull_room(vertices, rings, may_be_convex) + milepost_room(vertices)) * sizeof(Vec) +
         vertices * (sizeof(Vec) + sizeof(uint32_t)) + (rings + 1) * sizeof(uint32_t) +
         (nodes ? sizeof(Tree) + tree_bytes(nodes) : 0);
}

/* Starts an empty outline in a block of outline_bytes. It may be convex if it is closed. */
INTERNAL Outline *outline_open(void *memory, size_t vertices, size_t rings, bool closed);

INLINE uint32_t fewest_vertices(bool closed) { return closed ? 3 : 2; }

/* Adds a ring of at least fewest_vertices. It drops those that repeat, but keeps that many. */
INTERNAL void outline_add_ring(Outline *o, const Vec *ring, size_t size);

/* Whether a polygon is convex, but for dents no deeper than `rounding`. `winding` is the way that
 * it turns, or 0 if it is flat. */
INTERNAL bool outline_is_convex(const Outline *o, double rounding, int *winding);

/* From the least vertex to the greatest: all of a flat outline. */
INTERNAL Piece outline_extremes(const Outline *o);

/* Call after the last ring. */
INTERNAL void outline_finish(Outline *o);

/* What is worked out about valid rings before their outline has a block, so that a concave one
 * takes no room for a hull. The first ring starts at vertex `first`. */
typedef struct {
  RingsView rings;
  uint32_t first;
  Box bounds;
  Bends bends; /* both ways, if there are several rings */
} OutlinePlan;

/* Fills in the last two. */
INTERNAL void outline_plan_measure(OutlinePlan *plan);

INLINE size_t outline_plan_bytes(const OutlinePlan *plan) {
  return outline_bytes(view_vertices(plan->rings) - plan->first, plan->rings.count,
                       plan->bends != BENDS_BOTH_WAYS);
}

/* Makes a finished polygon's outline, in little more time than it takes to copy the rings. */
INTERNAL Outline *outline_of_plan(void *memory, const OutlinePlan *plan);

/* The outline of any rings in one step, in a block of outline_bytes. The first starts at vertex
 * `first`. */
INTERNAL Outline *outline_of_view(void *memory, RingsView rings, uint32_t first, bool closed);

/* Call the first before moving all the vertices together, and the second after. */
INTERNAL void outline_will_move(Outline *o);
INTERNAL void outline_moved(Outline *o);

INTERNAL void outline_translate(Outline *o, Vec by);

/* Where a vertex is from the first. */
INLINE Vec outline_offset(const Outline *o, uint32_t i) {
  return o->form ? o->form[i] : vec_sub(o->vertices[i], o->vertices[0]);
}

/* Puts each vertex at its outline_offset from a position. */
INTERNAL void outline_place(Outline *o, Vec position);

/* Sets the form, if there is room for one, from the vertices as they are now. */
INLINE void outline_take_form(Outline *o) {
  for (uint32_t i = 0; o->form && i < o->count; i++)
    o->form[i] = vec_sub(o->vertices[i], o->vertices[0]);
}

/* The room for a copy, which has a form if the original does or if one is `wanted`. */
INLINE size_t outline_copy_bytes(const Outline *o, bool wanted) {
  size_t form = o->form || wanted ? (o->count + 1) * sizeof(Vec) : 0;
  return outline_bytes(o->count, o->rings, o->has_hull_room) + form;
}

/* Copies into a block of outline_copy_bytes. */
INTERNAL Outline *outline_copy(void *memory, const Outline *from, bool wants_form);

#endif
