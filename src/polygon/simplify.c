#include "simplify.h"

#include "../primitive/piece_distance.h"
#include "../primitive/ring.h"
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
  RingsView chains; /* a polyline's one, or a solid's rings */
  Tree tree;        /* over all their vertices */
  bool closed;
  double tolerance;
  /* The chain that is being simplified: its place among those vertices, and its own. A ring's are
   * there twice over, so that a run can go past its end. */
  uint32_t first, count;
  const Vec *vertices;
  double scale; /* keeps the squares of its distances in range */
  List kept;    /* of uint32_t: the start of each run that becomes a chord, in order */
  List hull, doubled;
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
    Vec away = away_from_piece(way, along, inverse, 0, 1);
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

/* Whether a vertex, by its place among those of all the chains, is one of a run's. */
static bool run_has(const Simplifier *s, VertexRun run, uint32_t i) {
  if (i < s->first || i - s->first >= s->count) return false;
  i -= s->first;
  while (i < run.first) i += s->count;
  return i <= run.last;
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
    *obstacle = s->chains.vertices[i];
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

/* Lists the vertices that a run keeps, but for its last. */
static void simplify_run(Simplifier *s, VertexRun run, unsigned depth) {
  uint32_t split = run.last - run.first > 1 ? find_split(s, run, depth) : NONE;
  if (split == NONE) {
    LIST_PUSH(&s->kept, uint32_t, run.first);
    return;
  }
  simplify_run(s, (VertexRun){run.first, split}, depth + 1);
  simplify_run(s, (VertexRun){split, run.last}, depth + 1);
}

/* Drops a kept vertex of a ring if the runs on each side of it can be one, and three will be left.
 */
static void drop_if_needless(Simplifier *s, uint32_t vertex) {
  uint32_t *kept = s->kept.items;
  size_t count = s->kept.count, at = 0;
  if (count <= 3) return;
  while (kept[at] != vertex) at++;
  VertexRun run = {kept[(at + count - 1) % count], kept[(at + 1) % count]};
  if (run.last < run.first) run.last += s->count;
  if (find_split(s, run, 0) != NONE) return;
  memmove(kept + at, kept + at + 1, (count - at - 1) * sizeof *kept);
  s->kept.count--;
}

/* A ring is first split at three vertices: its first, the furthest from that, and the furthest from
 * the segment between them. They are chosen whatever the tolerance, so each is then tried again. */
static void simplify_ring(Simplifier *s) {
  const Vec *v = s->vertices;
  VertexRun inner = {1, s->count - 1};
  uint32_t second = find_extreme_vertex(s, inner, piece_between(v[0], v[0]), 1).index;
  uint32_t third = find_extreme_vertex(s, inner, piece_between(v[0], v[second]), 1).index;
  if (third == second) third = second == 1 ? 2 : second - 1;
  uint32_t low = second < third ? second : third;
  uint32_t splits[4] = {0, low, second + third - low, s->count};
  for (int i = 0; i < 3; i++) simplify_run(s, (VertexRun){splits[i], splits[i + 1]}, 0);
  for (int i = 0; i < 3; i++) drop_if_needless(s, splits[i]);
}

static void double_ring(Simplifier *s) {
  s->doubled.count = 0;
  Vec *twice = list_reserve(&s->doubled, 2 * (size_t)s->count);
  memcpy(twice, s->vertices, s->count * sizeof(Vec));
  memcpy(twice + s->count, s->vertices, s->count * sizeof(Vec));
  s->vertices = twice;
}

/* A ring starts at its least vertex, as every made one does. */
static void add_kept_vertices(Rings *out, const Simplifier *s) {
  const uint32_t *kept = s->kept.items;
  size_t count = s->kept.count, start = 0;
  for (size_t i = 1; s->closed && i < count; i++)
    if (vec_precedes(s->vertices[kept[i]], s->vertices[kept[start]])) start = i;
  for (size_t i = start; i < start + count; i++)
    rings_add(out, s->vertices[kept[i < count ? i : i - count]]);
  rings_end_ring(out);
}

static void simplify_chain(Rings *out, Simplifier *s, uint32_t chain) {
  s->first = view_start(s->chains, chain);
  s->count = view_size(s->chains, chain);
  s->vertices = view_ring(s->chains, chain);
  s->scale = normalizer(box_magnitude(vertices_bounds(s->vertices, s->count)));
  s->kept.count = 0;
  if (s->closed) {
    double_ring(s);
    simplify_ring(s);
  } else {
    simplify_run(s, (VertexRun){0, s->count - 1}, 0);
    LIST_PUSH(&s->kept, uint32_t, s->count - 1);
  }
  add_kept_vertices(out, s);
}

static bool vertex_footprint(const void *vertices, uint32_t i, Footprint *footprint) {
  *footprint = (Footprint){box_at(((const Vec *)vertices)[i]), ALL_LAYERS, 0};
  return true;
}

static void simplify_chains(Rings *out, RingsView chains, bool closed, double tolerance) {
  Scratch *scratch = out->vertices.scratch;
  Source source = {chains.vertices, view_vertices(chains), vertex_footprint};
  List tree_memory;
  Simplifier s = {.chains = chains, .closed = closed, .tolerance = tolerance};
  s.tree = tree_in_scratch(&tree_memory, source, scratch);
  list_open(&s.kept, scratch, sizeof(uint32_t));
  list_open(&s.hull, scratch, sizeof(Vec));
  list_open(&s.doubled, scratch, sizeof(Vec));
  for (uint32_t chain = 0; chain < chains.count; chain++) simplify_chain(out, &s, chain);
  list_close(&s.doubled);
  list_close(&s.hull);
  list_close(&s.kept);
  list_close(&tree_memory);
}

/* Whether two corners of a hull are at least some length apart. The furthest two are antipodal, so
 * rotating calipers try only the ends of each side against the corner that is furthest from it. */
static bool hull_spans(const List *corners, double length) {
  const Vec *c = corners->items;
  size_t count = corners->count, opposite = 1 % count;
  for (size_t i = 0; i < count; i++) {
    Span side = span(c[i], c[(i + 1) % count]);
    while (cross_sign(side, span(c[opposite], c[(opposite + 1) % count])) > 0)
      opposite = (opposite + 1) % count;
    if (point_gap_sign(span(side.from, c[opposite]), reach_of(length)) >= 0 ||
        point_gap_sign(span(side.to, c[opposite]), reach_of(length)) >= 0)
      return true;
  }
  return false;
}

/* Whether a ring is smaller than the tolerance in every direction. It is no larger than one round
 * it, and the test is exact, so no hole outlasts its outer ring. */
static bool is_speck(const Vec *ring, uint32_t count, double tolerance, Scratch *scratch) {
  if (box_size(vertices_bounds(ring, count)) > tolerance) return false;
  List hull;
  list_open(&hull, scratch, sizeof(Vec));
  convex_hull(&hull, ring, count);
  bool is_small = !hull_spans(&hull, tolerance);
  list_close(&hull);
  return is_small;
}

/* Adds each ring from its least vertex, so that it makes no difference where it started. */
static bool add_rings_but_specks(Rings *chains, const Shape *solid, double tolerance) {
  Rings valid;
  rings_open(&valid, chains->vertices.scratch);
  bool fits = solid_resolve(&valid, solid);
  RingsView view = rings_view(&valid);
  for (uint32_t r = 0; fits && r < view.count; r++) {
    const Vec *ring = view_ring(view, r);
    uint32_t count = view_size(view, r);
    if (is_speck(ring, count, tolerance, chains->vertices.scratch)) continue;
    rings_add_around(chains, ring, count, ring_least_vertex(ring, count), count);
    rings_end_ring(chains);
  }
  rings_close(&valid);
  return fits;
}

INTERNAL bool shape_simplify(Rings *out, const Shape *shape, double tolerance) {
  ASSERT(tolerance >= 0);
  Rings chains;
  rings_open(&chains, out->vertices.scratch);
  bool closed = shape_is_solid(shape), fits = true;
  if (closed) fits = add_rings_but_specks(&chains, shape, tolerance);
  else rings_add_shape(&chains, shape);
  if (fits && rings_count(&chains) > 0)
    simplify_chains(out, rings_view(&chains), closed, tolerance);
  rings_close(&chains);
  return fits;
}
