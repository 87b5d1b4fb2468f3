/* One walk (edge_walk.h) checks that b's outline is in a. If b still covers some of the outside,
 * that borders on a's outline, so a second walk goes along that.
 *
 * A part of a map, or a result of a boolean, has long *runs* of the very same edges as the whole.
 * Such *shared* edges are found by following both rings, and few of them need to be walked. One of
 * b's is plainly in a. Crossing one flips the even-odd rule of both shapes, so the region that is
 * in only one of them is bounded by the other edges alone. A run is therefore either clear of that
 * region or in it, all the way from one place where it meets another edge to the next, and it is
 * enough to walk it at those places. Each run starts at one. */
#include "outline_contains.h"

#include "../shape/containment.h"
#include "../shape/edge_walk.h"
#include "intersects.h"

/* What is known of each of a's edges: it is shared; one that is not shared meets it; the second
 * walk has been along it. */
enum { IS_SHARED = 1, IS_MET = 2, IS_WALKED = 4 };

typedef struct {
  OutlineQuery query;
  const Outline *a;
  const Shape *b;
  uint8_t *marks; /* NULL if shared edges are not looked for */
  /* In the first walk: an edge of a that starts where b's last one ended, and one that ends there.
   * Either may be NONE. */
  uint32_t starting, ending;
  bool is_in_run;
  uint32_t runs;
  /* In the second walk: */
  bool skips_runs, is_on_shared_edge;
  bool saw_difference; /* a side of a shared edge was in just one of the shapes */
} CoverQuery;

static void note_other_edge(OutlineQuery *query, int shape, uint32_t index, const EdgeWalk *walk) {
  CoverQuery *q = (CoverQuery *)query;
  (void)shape;
  q->marks[index] |= IS_MET;
  Piece edge = outline_edge(q->a, index);
  if (vec_equal(edge.a, walk->segment.b)) q->starting = index;
  if (vec_equal(edge.b, walk->segment.b)) q->ending = index;
}

/* After each gap, a walk has to locate itself again, by a ray that may cross every edge. */
INLINE bool are_few_gaps(uint64_t gaps, const Outline *a) {
  enum { ALWAYS_FEW = 64 };
  return gaps <= ALWAYS_FEW || gaps * gaps <= a->edges;
}

/* NONE at the start of a polyline. At that of a ring, it takes a pass over the ring. */
static uint32_t previous_edge(const Outline *o, uint32_t i) {
  if (i > 0 && o->next[i - 1] == i) return i - 1;
  if (!o->closed) return NONE;
  while (o->next[i] > i) i++;
  return i;
}

/* Whether one of a's edges, which may be NONE, is a span and is not yet shared. */
INLINE bool is_twin(const CoverQuery *q, uint32_t index, Vec from, Vec to) {
  if (index >= q->a->edges || q->marks[index] & IS_SHARED) return false;
  Piece edge = outline_edge(q->a, index);
  return vec_equal(edge.a, from) && vec_equal(edge.b, to);
}

static bool continues_run(OutlineQuery *query, uint32_t index) {
  CoverQuery *q = (CoverQuery *)query;
  Piece edge = outline_edge(q->b->outline, index);
  bool is_forward = is_twin(q, q->starting, edge.a, edge.b);
  uint32_t twin = is_forward ? q->starting : q->ending;
  q->is_in_run = (is_forward || is_twin(q, twin, edge.b, edge.a)) &&
                 (q->is_in_run || are_few_gaps(++q->runs, q->a));
  q->starting = q->ending = NONE;
  if (!q->is_in_run) return false;
  q->marks[twin] |= IS_SHARED;
  if (is_forward) q->starting = q->a->next[twin];
  else q->ending = previous_edge(q->a, twin);
  return true;
}

static bool leaves_other(const EdgeWalk *walk, OutlineQuery *query) {
  (void)query;
  return !walk->in[0].inside && !walk->in[0].covers;
}

static void note_own_edge(OutlineQuery *query, int shape, uint32_t index, const EdgeWalk *walk) {
  CoverQuery *q = (CoverQuery *)query;
  (void)walk;
  if (shape == 1 && !q->is_on_shared_edge) q->marks[index] |= IS_MET;
}

static bool needs_no_walk(OutlineQuery *query, uint32_t index) {
  CoverQuery *q = (CoverQuery *)query;
  uint8_t marks = q->marks[index];
  if (marks & IS_WALKED || (marks == IS_SHARED && q->skips_runs)) return true;
  q->marks[index] |= IS_WALKED;
  q->is_on_shared_edge = marks & IS_SHARED;
  return false;
}

static bool has_other_outside(const EdgeWalk *walk, OutlineQuery *query) {
  CoverQuery *q = (CoverQuery *)query;
  SubsegmentLocation other = walk->in[0], own = walk->in[1];
  q->saw_difference |= q->is_on_shared_edge && other.inside != own.inside;
  return (other.inside && !own.inside) || (inside_opposite(other) && !inside_opposite(own));
}

/* The shared edges that have been met, and are still to be walked. */
static uint32_t count_waiting(const CoverQuery *q) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < q->a->edges; i++) count += q->marks[i] == (IS_SHARED | IS_MET);
  return count;
}

/* Whether b, whose outline is in a, covers some of the outside of a. The walk goes round again if
 * it meets shared edges that it has passed, or if a run is in just one of the shapes. Such a run
 * does no harm only for as long as it is drawn twice, so then all of them are walked. */
static bool covers_outside(const Shape *a, CoverQuery *q, Scratch *scratch) {
  q->query = (OutlineQuery){has_other_outside, q->b, OWN_SIDES, shape_bounds(q->b), NULL, NULL};
  if (q->runs == 0 || !q->a->closed) return walk_outline(a, &q->query, scratch);
  q->query.skips = needs_no_walk;
  q->query.meets = note_own_edge;
  uint32_t waiting = count_waiting(q);
  do {
    q->skips_runs = !q->saw_difference && are_few_gaps(waiting / 2, q->a); /* two for each run */
    if (walk_outline(a, &q->query, scratch)) return true;
    waiting = count_waiting(q);
  } while (q->skips_runs && (waiting > 0 || q->saw_difference));
  return false;
}

/* For outlines that meet. */
static bool contains_by_walks(const Shape *a, CoverQuery *q, Scratch *scratch) {
  enum { MARKS_FOR_AN_EDGE = 128 }; /* which take less time to clear and count than it to walk */
  uint32_t pieces = shape_pieces(q->b), edges = q->a->edges;
  List marks;
  list_open(&marks, scratch, 1);
  q->query = (OutlineQuery){leaves_other, a, NOT_OWN, EVERYWHERE, NULL, NULL};
  if (kind_has_outline(q->b->kind) && edges / MARKS_FOR_AN_EDGE < pieces) {
    q->marks = memset(list_reserve(&marks, edges), 0, edges);
    q->query.skips = continues_run;
    q->query.meets = note_other_edge;
  }
  bool contains = !walk_outline(q->b, &q->query, scratch) &&
                  !(shape_is_filled(q->b) && covers_outside(a, q, scratch));
  list_close(&marks);
  q->marks = NULL;
  return contains;
}

INTERNAL bool outline_contains(const Shape *a, const Shape *b, Scratch *scratch) {
  if (containment_needs_plane_sweep(a, b)) return contains_by_plane_sweep(a, b, scratch);
  for (uint32_t ring = 0; ring < shape_ring_count(b); ring++)
    if (!shape_holds(a, shape_ring_start(b, ring))) return false;
  CoverQuery query = {.a = a->outline, .b = b, .starting = NONE, .ending = NONE};
  Piece p, q;
  Vec vertex;
  if (find_near_pieces(a, b, reach_of(0), &p, &q)) return contains_by_walks(a, &query, scratch);
  return !find_enclosed(b, a, &vertex) || !covers_outside(a, &query, scratch);
}
