#include "segment_insertion.h"

#include "polygon_fill.h"
#include "vertex_insertion.h"

/* A segment that is not an edge yet. */
typedef struct {
  uint32_t from, to, flags;
} Constraint;

typedef struct {
  const Triangles *triangles;
  uint32_t *leaving; /* by vertex: a half-edge that starts there */
  List sides[2];     /* of uint32_t: the cavity's outline to the right and left of the segment */
  List crossed;      /* of uint32_t: the first half-edges of the triangles in the cavity */
  Scratch *scratch;
} SegmentInsertion;

static int vertex_side(const Triangles *t, Constraint s, uint32_t vertex) {
  return turn_through(&t->points[s.from], &t->points[s.to], &t->points[vertex]);
}

/* For a half-edge from a segment's start: whether the segment runs along it, or into
 * its triangle. */
static bool segment_starts_through(const Triangles *t, Constraint s, uint32_t e) {
  uint32_t right = edge_target(t, e), left = edge_apex(t, e);
  if (right == s.to) return true;
  const Vec *p = t->points;
  if (is_ghost(p[right])) return false;
  int side = vertex_side(t, s, right);
  if (side == 0) return vec_compare(p[s.from], p[right]) == vec_compare(p[s.from], p[s.to]);
  return side < 0 && !is_ghost(p[left]) && vertex_side(t, s, left) > 0;
}

/* Returns the half-edge for which segment_starts_through holds, and may reverse the segment. It
 * looks round both ends by turns, so that a vertex where many rings touch is not circled for each
 * of them. */
static uint32_t find_first_edge(const SegmentInsertion *c, Constraint *s) {
  uint32_t here = c->leaving[s->from], there = c->leaving[s->to];
  while (!segment_starts_through(c->triangles, *s, here)) {
    uint32_t next = edge_to_left(c->triangles, here);
    here = there;
    there = next;
    *s = (Constraint){s->to, s->from, s->flags};
  }
  return here;
}

OUT_OF_LINE void note_edge(List *list, uint32_t e) { LIST_PUSH(list, uint32_t, e); }

/* Lists the triangles that a segment crosses, and the half-edges on each side of them, up to the
 * first vertex that is on the segment. Returns that vertex, or NONE if the segment crosses a
 * constrained edge. */
static uint32_t trace_cavity(SegmentInsertion *c, Constraint s, uint32_t first) {
  const Triangles *t = c->triangles;
  c->sides[0].count = c->sides[1].count = c->crossed.count = 0;
  note_edge(&c->sides[0], first);
  note_edge(&c->sides[1], edge_before(first));
  note_edge(&c->crossed, first_edge(first));
  for (uint32_t out = edge_after(first); !(t->edges[out].link & CONSTRAINED);) {
    uint32_t in = edge_twin(t, out), apex = edge_apex(t, in);
    int side = apex == s.to ? 0 : vertex_side(t, s, apex);
    note_edge(&c->crossed, first_edge(in));
    if (side <= 0) note_edge(&c->sides[0], edge_after(in));
    if (side >= 0) note_edge(&c->sides[1], edge_before(in));
    if (side == 0) return apex;
    out = side < 0 ? edge_before(in) : edge_after(in);
  }
  return NONE;
}

static void reverse_cavity_side(List *chain) {
  for (uint32_t *a = chain->items, *b = a + chain->count - 1; a < b; a++, b--) {
    uint32_t kept = *a;
    *a = *b;
    *b = kept;
  }
}

INLINE bool is_spare_slot(uint32_t link) { return link == spare_slot(link); }

/* Prepares one side of the cavity to be filled. In the list, each half-edge is replaced by the link
 * to its twin, and the vertices of the side's polygon are written after the last, uncounted. An
 * edge may have the cavity on both sides of it: each half then links to the other's border slot. */
static void detach_cavity_side(const Triangles *t, List *chain) {
  uint32_t count = (uint32_t)chain->count, *vertices = list_reserve(chain, count + 1);
  uint32_t *links = chain->items;
  vertices[count] = edge_target(t, links[count - 1]);
  for (uint32_t i = 0; i < count; i++) {
    vertices[i] = edge_origin(t, links[i]);
    links[i] = t->edges[links[i]].link;
    uint32_t twin = links[i] & ~EDGE_FLAGS, back = border_slot(i) | (links[i] & EDGE_FLAGS);
    *(is_spare_slot(twin) ? &links[twin / 4] : &t->edges[twin].link) = back;
  }
}

/* Fills one side of the cavity and joins it to what is outside. Returns its half of the segment. */
static uint32_t fill_cavity_side(const SegmentInsertion *c, const List *chain,
                                 const uint32_t *triangles) {
  const Triangles *t = c->triangles;
  const uint32_t *links = chain->items, count = (uint32_t)chain->count;
  fill_cavity(t, (FillPolygon){links + count, triangles, count + 1}, c->scratch);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t e = edge_twin(t, border_slot(i)), link = links[i];
    if (is_spare_slot(link)) link = edge_twin(t, link & ~EDGE_FLAGS) | (link & EDGE_FLAGS);
    edges_join(t, e, link);
    c->leaving[edge_origin(t, e)] = e;
  }
  return edge_twin(t, border_slot(count));
}

/* Refills a traced cavity, and returns the new edge. */
static uint32_t refill_cavity(SegmentInsertion *c) {
  const uint32_t *triangles = c->crossed.items;
  uint32_t halves[2];
  reverse_cavity_side(&c->sides[1]);
  for (int side = 0; side < 2; side++) detach_cavity_side(c->triangles, &c->sides[side]);
  for (int side = 0; side < 2; triangles += c->sides[side++].count - 1)
    halves[side] = fill_cavity_side(c, &c->sides[side], triangles);
  edges_join(c->triangles, halves[0], halves[1]);
  return halves[1];
}

/* Returns false if the edge was constrained already. */
INLINE bool constrain_edge(const Triangles *t, uint32_t e, uint32_t flags) {
  uint32_t link = t->edges[e].link;
  edges_join(t, e, link | flags);
  return !(link & CONSTRAINED);
}

static bool insert_segment(SegmentInsertion *c, Constraint s) {
  const Triangles *t = c->triangles;
  do {
    uint32_t e = find_first_edge(c, &s);
    if (edge_target(t, e) != s.to && vertex_side(t, s, edge_target(t, e)) != 0) {
      if (trace_cavity(c, s, e) == NONE) return false;
      e = refill_cavity(c);
    }
    if (!constrain_edge(t, e, s.flags)) return false;
    s.from = edge_target(t, e);
  } while (s.from != s.to);
  return true;
}

/* Most segments are edges already. This constrains those, and strikes them off. One pass, which has
 * no branch to mispredict, notes their half-edges in `present`, by vertex. */
static bool constrain_present(const SegmentInsertion *c, uint32_t triangles, Segments segments,
                              uint32_t *present, uint32_t *wanted) {
  const Triangles t = *c->triangles;
  uint32_t ghost = segments.count - 1, *leaving = c->leaving;
  for (uint32_t i = 0; i < segments.count; i++) {
    wanted[i] =
        segments.targets[i] == NONE ? NONE : segments.vertex_of[segments.targets[i] & ~EDGE_FLAGS];
    present[i] = NONE;
  }
  for (uint32_t e = 0; e < 4 * triangles; e += 4) {
    uint32_t p = edge_origin(&t, e), q = edge_origin(&t, e + 1), r = edge_origin(&t, e + 2);
    leaving[p] = present[wanted[p] == q ? p : ghost] = e;
    leaving[q] = present[wanted[q] == r ? q : ghost] = e + 1;
    leaving[r] = present[wanted[r] == p ? r : ghost] = e + 2;
  }
  for (uint32_t i = 0; i < ghost; i++) {
    if (present[i] == NONE) continue;
    if (!constrain_edge(&t, present[i], segments.targets[i] & EDGE_FLAGS)) return false;
    segments.targets[i] = NONE;
  }
  return true;
}

/* Inserts the rest at random. In order, each might have to undo the same many edges. */
static bool constrain_missing(SegmentInsertion *c, Segments segments, uint32_t *order) {
  uint32_t left = 0, state = SHUFFLE_SEED;
  for (uint32_t i = 0; i < segments.count; i++) {
    order[left] = i;
    left += segments.targets[i] != NONE;
  }
  while (left) {
    uint32_t pick = random_below(&state, left), i = order[pick], target = segments.targets[i];
    order[pick] = order[--left];
    Constraint s = {segments.vertex_of[i], segments.vertex_of[target & ~EDGE_FLAGS],
                    target & EDGE_FLAGS};
    if (s.from == s.to || !insert_segment(c, s)) return false;
  }
  return true;
}

INTERNAL bool constrain_segments(const Triangles *t, uint32_t triangles, Segments segments,
                                 Scratch *scratch) {
  List memory;
  SegmentInsertion c;
  c.triangles = t;
  c.scratch = scratch;
  c.leaving = list_open_array(&memory, scratch, 3 * sizeof(uint32_t), segments.count);
  uint32_t *spare = c.leaving + segments.count;
  List *lists[] = {&c.sides[0], &c.sides[1], &c.crossed};
  for (int i = 0; i < 3; i++) list_open(lists[i], scratch, sizeof(uint32_t));
  bool succeeded = constrain_present(&c, triangles, segments, spare, spare + segments.count) &&
                   constrain_missing(&c, segments, spare);
  for (int i = 0; i < 3; i++) list_close(lists[i]);
  list_close(&memory);
  return succeeded;
}
