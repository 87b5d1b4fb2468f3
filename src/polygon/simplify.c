#include "simplify.h"

#include "../primitive/piece_distance.h"
#include "../shape/chords.h"
#include "../shape/piece_search.h"
#include "boolean/overlay.h"
#include "convex_hull.h"

/* Splitting at the furthest vertex can peel off one at a time. From this depth on, a run is split
 * within its middle half, which bounds the time by n log n. */
enum { FREE_DEPTH = 32 };

/* find_obstacle may look at this many vertices, and this many more for each of the run's own. If
 * there are more than that near the chord, the run is split as if one were in its way. */
enum { OBSTACLE_BUDGET = 256, OBSTACLE_BUDGET_PER_VERTEX = 8 };

/* The error bound of a distance from a chord, as a share of the largest coordinate. Without it, a
 * vertex that touches a run at its furthest point could be overlooked. */
#define DEVIATION_ERROR 0x1p-48

typedef struct {
  /* All the chains. A ring is a chain that ends with its first vertex again. */
  const Vec *vertices;
  Tree tree;
  double tolerance;
  Rings *out;
  /* Of the chain that is being simplified. */
  uint32_t first, last;
  bool closed;
  double scale; /* keeps the squares of its distances in range */
  List hull;
} Simplifier;

/* The vertices from `first` to `last`, inclusive. */
typedef struct {
  uint32_t first, last;
} VertexRun;

typedef struct {
  uint32_t index;
  double distance;
} ExtremeVertex;

/* The vertex of a run that is furthest from a segment, or with a `sense` of -1 nearest. It is a
 * choice by rounded distances, which decides nothing that has to be exact. */
static ExtremeVertex find_extreme_vertex(const Simplifier *s, VertexRun run, Piece segment,
                                         double sense) {
  Vec start = vec_times(segment.a, s->scale),
      along = vec_sub(vec_times(segment.b, s->scale), start);
  double length2 = vec_dot(along, along), inverse = length2 >= DBL_MIN ? 1 / length2 : 0;
  double most = -HUGE_VAL;
  uint32_t index = run.first;
  for (uint32_t i = run.first; i <= run.last; i++) {
    Vec way = vec_sub(vec_times(s->vertices[i], s->scale), start);
    Vec away = vec_step(way, along, -clamp(vec_dot(way, along) * inverse, 0, 1));
    double score = sense * vec_dot(away, away);
    if (score > most) index = i;
    most = greater(score, most);
  }
  return (ExtremeVertex){index, sqrt(fabs(most)) / s->scale};
}

static bool run_is_near(const Simplifier *s, VertexRun run, const Piece *chord) {
  Reach reach = reach_of(s->tolerance);
  for (uint32_t i = run.first; i <= run.last; i++)
    if (!piece_reaches(chord, s->vertices[i], &reach)) return false;
  return true;
}

/* Whether a vertex is one of a run's, or the other copy of a ring's first. */
static bool run_has(const Simplifier *s, VertexRun run, uint32_t i) {
  if (run.first <= i && i <= run.last) return true;
  return s->closed &&
         ((i == s->first && run.last == s->last) || (i == s->last && run.first == s->first));
}

static bool run_hull_holds(Simplifier *s, VertexRun run, Vec point) {
  if (s->hull.count == 0) convex_hull(&s->hull, s->vertices + run.first, run.last - run.first + 1);
  return convex_hull_holds(&s->hull, point);
}

/* Returns whether some other vertex keeps a run from becoming its chord, and gives a point near
 * which to split. `deviation` is the run's greatest distance from the chord. Other chains may
 * touch one end of the run. If they touch both, it is split, as one of them might become the
 * same chord. */
static bool find_obstacle(Simplifier *s, VertexRun run, const Piece *chord, double deviation,
                          Vec *obstacle) {
  double margin = lesser(deviation + DEVIATION_ERROR / s->scale + SMALLEST, s->tolerance);
  Reach reach = reach_of(margin);
  size_t budget = OBSTACLE_BUDGET + OBSTACLE_BUDGET_PER_VERTEX * (size_t)(run.last - run.first);
  bool touches_start = false, touches_end = false;
  s->hull.count = 0;
  PieceSearch search;
  piece_search_along(&search, &s->tree, chord, margin, ALL_LAYERS);
  for (uint32_t i; (i = piece_search_next(&search)) != NONE;) {
    if (run_has(s, run, i)) continue;
    *obstacle = s->vertices[i];
    if (--budget == 0) return true;
    if (vec_equal(*obstacle, chord->a)) touches_start = true;
    else if (vec_equal(*obstacle, chord->b)) touches_end = true;
    else if (piece_reaches(chord, *obstacle, &reach) && run_hull_holds(s, run, *obstacle))
      return true;
  }
  *obstacle = s->vertices[run.first + (run.last - run.first) / 2];
  return s->closed && touches_start && touches_end;
}

/* Where to split a run that has inner vertices, or NONE if its chord will do. */
static uint32_t find_split(Simplifier *s, VertexRun run, unsigned depth) {
  Piece chord = piece_between(s->vertices[run.first], s->vertices[run.last]);
  VertexRun inner = {run.first + 1, run.last - 1};
  uint32_t quarter = depth < FREE_DEPTH ? 0 : (inner.last - inner.first) / 4;
  VertexRun choices = {inner.first + quarter, inner.last - quarter};
  ExtremeVertex worst = find_extreme_vertex(s, inner, chord, 1);
  if (!run_is_near(s, (VertexRun){worst.index, worst.index}, &chord) ||
      !run_is_near(s, inner, &chord))
    return quarter ? find_extreme_vertex(s, choices, chord, 1).index : worst.index;
  Vec obstacle;
  if (!find_obstacle(s, run, &chord, worst.distance, &obstacle)) return NONE;
  return find_extreme_vertex(s, choices, piece_between(obstacle, obstacle), -1).index;
}

/* Adds the vertices that a run keeps, but for its last. */
static void simplify_run(Simplifier *s, VertexRun run, unsigned depth) {
  uint32_t split = run.last - run.first > 1 ? find_split(s, run, depth) : NONE;
  if (split == NONE) {
    rings_add(s->out, s->vertices[run.first]);
    return;
  }
  simplify_run(s, (VertexRun){run.first, split}, depth + 1);
  simplify_run(s, (VertexRun){split, run.last}, depth + 1);
}

/* A ring keeps three corners, whatever the tolerance: its first, the furthest from that, and the
 * furthest from the segment between them. */
static void simplify_ring(Simplifier *s) {
  const Vec *v = s->vertices;
  VertexRun inner = {s->first + 1, s->last - 1};
  uint32_t second = find_extreme_vertex(s, inner, piece_between(v[s->first], v[s->first]), 1).index;
  uint32_t third = find_extreme_vertex(s, inner, piece_between(v[s->first], v[second]), 1).index;
  if (third == second) third = second == inner.first ? second + 1 : second - 1;
  uint32_t low = second < third ? second : third, high = second + third - low;
  simplify_run(s, (VertexRun){s->first, low}, 0);
  simplify_run(s, (VertexRun){low, high}, 0);
  simplify_run(s, (VertexRun){high, s->last}, 0);
}

static void simplify_chain(Simplifier *s) {
  double magnitude = 0;
  for (uint32_t i = s->first; i <= s->last; i++)
    magnitude = greater(magnitude, vec_max_norm(s->vertices[i]));
  s->scale = normalizer(magnitude);
  if (s->closed) {
    simplify_ring(s);
  } else {
    simplify_run(s, (VertexRun){s->first, s->last}, 0);
    rings_add(s->out, s->vertices[s->last]);
  }
  rings_end_ring(s->out);
}

static bool vertex_footprint(const void *vertices, uint32_t i, Footprint *footprint) {
  *footprint = (Footprint){box_at(((const Vec *)vertices)[i]), ALL_LAYERS, 0};
  return true;
}

static void simplify_chains(Rings *out, const Rings *chains, bool closed, double tolerance) {
  Scratch *scratch = out->vertices.scratch;
  Source source = {chains->vertices.items, (uint32_t)chains->vertices.count, vertex_footprint};
  List tree_memory;
  Simplifier s = {
      .vertices = chains->vertices.items, .tolerance = tolerance, .out = out, .closed = closed};
  s.tree = tree_in_scratch(&tree_memory, source, scratch);
  list_open(&s.hull, scratch, sizeof(Vec));
  for (uint32_t chain = 0; chain < rings_count(chains); chain++) {
    s.first = rings_start(chains, chain);
    s.last = rings_start(chains, chain + 1) - 1;
    simplify_chain(&s);
  }
  list_close(&s.hull);
  list_close(&tree_memory);
}

/* Adds a ring as a chain from its least vertex, unless it is too thin. A ring is no wider than one
 * round it, and the test is exact, so no hole outlasts its outer ring. */
static void add_wide_ring(Rings *chains, const Vec *ring, uint32_t count, double tolerance) {
  List hull;
  list_open(&hull, chains->vertices.scratch, sizeof(Vec));
  convex_hull(&hull, ring, count);
  if (!convex_hull_is_thinner(&hull, tolerance)) {
    uint32_t least = 0;
    while (!vec_equal(ring[least], *(Vec *)hull.items)) least++;
    for (uint32_t i = least; i <= least + count; i++)
      rings_add(chains, ring[i < count ? i : i - count]);
    rings_end_ring(chains);
  }
  list_close(&hull);
}

static bool add_wide_rings(Rings *chains, const Shape *solid, double tolerance) {
  Rings valid;
  rings_open(&valid, chains->vertices.scratch);
  bool fits = solid_resolve(&valid, solid);
  RingsView view = rings_view(&valid);
  for (uint32_t ring = 0; fits && ring < view.count; ring++)
    add_wide_ring(chains, view_ring(view, ring), view_size(view, ring), tolerance);
  rings_close(&valid);
  return fits;
}

INTERNAL bool shape_simplify(Rings *out, const Shape *shape, double tolerance) {
  ASSERT(tolerance >= 0);
  Rings chains;
  rings_open(&chains, out->vertices.scratch);
  bool closed = shape_is_solid(shape), fits = true;
  if (closed) fits = add_wide_rings(&chains, shape, tolerance);
  else rings_add_shape(&chains, shape);
  if (fits && rings_count(&chains) > 0) simplify_chains(out, &chains, closed, tolerance);
  rings_close(&chains);
  return fits;
}
