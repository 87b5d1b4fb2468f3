#include "slivers.h"

#include "../../primitive/ring.h"

/* The most edges round two cells that are looked at, which keeps the time linear. Recutting takes
 * time that goes by their cube. */
enum { MOST_TO_RECUT = 32, MOST_TO_ABSORB = 256 };

/* A change must save this share of a sliver, so that rounding cannot lead round in circles. */
#define LEAST_SAVING 0x1p-6

/* Some half-edges in a row, and their origins. */
typedef struct {
  uint32_t count, edges[MOST_TO_ABSORB];
  Vec points[MOST_TO_ABSORB];
} EdgeLoop;

typedef struct {
  Triangles triangles;
  CellLink *links;
  PieceLimits limits;
  uint32_t most_edges;
  double unit;        /* for areas */
  bool *is_waiting;   /* by half-edge: its cell is to be looked at */
  List queue, unused; /* of uint32_t: half-edges that wait, and halves of removed diagonals */
  EdgeLoop sliver, pair;
  Vec piece[MOST_TO_ABSORB], corners[TRIM_ROOM * MOST_TO_ABSORB];
} SliverSearch;

/* Adds the half-edges from `first` up to but without `end`, or all round if they are one. Returns
 * false if there are too many. */
static bool trace_edges(const SliverSearch *s, EdgeLoop *loop, uint32_t first, uint32_t end) {
  uint32_t e = first;
  do {
    if (loop->count == s->most_edges) return false;
    loop->edges[loop->count] = e;
    loop->points[loop->count++] = s->triangles.points[edge_origin(&s->triangles, e)];
    e = s->links[e].after;
  } while (e != end);
  return true;
}

static bool trace_cell(const SliverSearch *s, EdgeLoop *loop, uint32_t e) {
  loop->count = 0;
  return trace_edges(s, loop, e, e);
}

/* Traces the outline of the sliver and the other cell of one of its edges, the sliver's part first.
 * Returns false if there is no such cell, or it is too large. */
static bool trace_pair(SliverSearch *s, uint32_t e) {
  uint32_t twin = s->triangles.edges[e].link;
  if (twin & EDGE_FLAGS) return false;
  for (uint32_t i = 0; i < s->sliver.count; i++)
    if (s->sliver.edges[i] == twin) return false;
  s->pair.count = 0;
  return trace_edges(s, &s->pair, s->links[e].after, e) &&
         trace_edges(s, &s->pair, s->links[twin].after, twin);
}

static void await_cell(SliverSearch *s, uint32_t e) {
  if (!s->is_waiting[e]) LIST_PUSH(&s->queue, uint32_t, e);
  s->is_waiting[e] = true;
}

/* For when the pair's cells have changed. */
static void await_pair(SliverSearch *s) {
  for (uint32_t i = 0; i < s->pair.count; i++) {
    uint32_t e = s->pair.edges[i], twin = s->triangles.edges[e].link;
    await_cell(s, e);
    if (!(twin & EDGE_FLAGS)) await_cell(s, twin);
  }
}

/* Calls `improve` on each cell, in `sliver`, until none is waiting. */
static void search_slivers(CellMerging *m, PieceLimits limits, uint32_t most_edges,
                           void (*improve)(SliverSearch *s)) {
  enum { MOST_LOOKS_FOR_A_TRIANGLE = 16 };
  const Triangulation *whole = m->whole;
  size_t edges = 4 * (size_t)whole->count,
         looks = MOST_LOOKS_FOR_A_TRIANGLE * (size_t)whole->inside;
  SliverSearch *s = scratch_take(m->memory.scratch, 1, sizeof *s + edges * sizeof(bool));
  s->triangles = whole->triangles;
  s->links = m->links;
  s->limits = limits;
  s->most_edges = most_edges;
  s->unit = normalizer(box_size(vertices_bounds(s->triangles.points, whole->point_count)));
  s->is_waiting = memset(s + 1, 0, edges * sizeof(bool));
  list_open(&s->queue, m->memory.scratch, sizeof(uint32_t));
  list_open(&s->unused, m->memory.scratch, sizeof(uint32_t));
  for (size_t i = 0; i < m->diagonal_count; i++) {
    uint32_t e = (uint32_t)m->diagonals[i];
    if (s->links[e].after == NONE) LIST_PUSH(&s->unused, uint32_t, e);
    await_cell(s, e);
    await_cell(s, edge_twin(&s->triangles, e));
  }
  for (size_t next = 0; next < s->queue.count && looks > 0; next++) {
    uint32_t e = ((uint32_t *)s->queue.items)[next];
    bool is_due = s->is_waiting[e] && s->links[e].after != NONE;
    s->is_waiting[e] = false;
    if (!is_due) continue;
    bool is_small = trace_cell(s, &s->sliver, e);
    for (uint32_t i = 0; i < s->sliver.count; i++) s->is_waiting[s->sliver.edges[i]] = false;
    if (is_small) improve(s);
    looks -= is_small;
  }
  list_close(&s->unused);
  list_close(&s->queue);
  scratch_free(m->memory.scratch, block_of(s));
}

/* ---- Recutting ------------------------------------------------------------------------------- */

/* The area that a cell with this outline would lose: none, all of it, or infinity if it is no cell.
 */
static double loss_of(SliverSearch *s, const Vec *ring, uint32_t count) {
  uint32_t corners = convex_corners(ring, count, s->corners);
  if (corners == 0 || corners > s->limits.most_corners) return HUGE_VAL;
  bool is_thin = ring_is_thin(s->corners, corners, s->limits.least_width);
  return is_thin ? greater(ring_twice_area(s->corners, corners, s->unit), 0) : 0;
}

/* A *cap* is the part of the pair from one vertex to a later one, which a diagonal cuts off. The
 * number of the pair's vertices stands for its first. */
typedef struct {
  uint32_t from, to;
} PairCap;

/* Up to two caps, in order. What they leave is a cell too. */
typedef struct {
  uint32_t count;
  PairCap caps[2];
} Recut;

INLINE Vec pair_point(const SliverSearch *s, uint32_t i) {
  return s->pair.points[i < s->pair.count ? i : 0];
}

/* The loss of a recut, or any number that is not below `limit` if that loss is not. */
static double recut_loss(SliverSearch *s, Recut recut, double limit) {
  uint32_t count = 0, i = 0;
  for (uint32_t k = 0; k < recut.count; i = recut.caps[k++].to)
    while (i <= recut.caps[k].from) s->piece[count++] = s->pair.points[i++];
  while (i < s->pair.count) s->piece[count++] = s->pair.points[i++];
  double loss = count < 3 ? HUGE_VAL : loss_of(s, s->piece, count);
  for (uint32_t k = 0; k < recut.count && loss < limit; k++) {
    count = 0;
    for (i = recut.caps[k].from; i <= recut.caps[k].to; i++) s->piece[count++] = pair_point(s, i);
    loss += loss_of(s, s->piece, count);
  }
  return loss;
}

typedef struct {
  Recut recut;
  double loss;
} BestRecut;

static void try_recut(SliverSearch *s, BestRecut *best, Recut recut) {
  double loss = best->loss > 0 ? recut_loss(s, recut, best->loss) : HUGE_VAL;
  if (loss < best->loss) *best = (BestRecut){recut, loss};
}

/* Tries the pair whole, cut by any one diagonal, and with the sliver reaching through the middle of
 * its neighbour. Pieces that are all convex and have the pair's outline between them must tile it.
 */
static BestRecut best_recut(SliverSearch *s, double limit) {
  uint32_t count = s->pair.count, joint = s->sliver.count - 1;
  BestRecut best = {.loss = limit};
  try_recut(s, &best, (Recut){0});
  for (uint32_t from = 0; from < count; from++)
    for (uint32_t to = from + 2; to < count; to++) try_recut(s, &best, (Recut){1, {{from, to}}});
  for (uint32_t to = joint + 2; to < count; to++)
    for (uint32_t from = to; from + 2 <= count; from++)
      try_recut(s, &best, (Recut){2, {{joint, to}, {from, count}}});
  return best;
}

/* Puts a half-edge in a cell, from the origin of `from` to that of `to`. */
static void link_diagonal(SliverSearch *s, uint32_t e, uint32_t before, uint32_t from,
                          uint32_t to) {
  s->triangles.edges[e].origin = edge_origin(&s->triangles, from);
  s->links[e] = (CellLink){before, to};
  s->links[before].after = s->links[to].before = e;
}

static void apply_recut(SliverSearch *s, uint32_t shared, Recut recut) {
  trace_pair(s, shared);
  await_pair(s);
  remove_diagonal(s->links, shared, edge_twin(&s->triangles, shared));
  LIST_PUSH(&s->unused, uint32_t, shared);
  for (uint32_t k = recut.count; k-- > 0;) {
    ASSERT(s->unused.count > 0); /* as the cells can be cut into as many triangles as there were */
    uint32_t e = ((uint32_t *)s->unused.items)[--s->unused.count];
    uint32_t from = s->pair.edges[recut.caps[k].from],
             to = s->pair.edges[recut.caps[k].to % s->pair.count];
    uint32_t cap_end = s->links[to].before;
    link_diagonal(s, e, s->links[from].before, from, to);
    link_diagonal(s, edge_twin(&s->triangles, e), cap_end, to, from);
    s->pair.edges[recut.caps[k].from] = e;
  }
}

static void recut_sliver(SliverSearch *s) {
  double own = loss_of(s, s->sliver.points, s->sliver.count), most = LEAST_SAVING * own;
  uint32_t shared = NONE;
  Recut recut = {0};
  for (uint32_t i = 0; i < s->sliver.count && most < own; i++) {
    if (!trace_pair(s, s->sliver.edges[i])) continue;
    double now = recut_loss(s, (Recut){1, {{0, s->sliver.count - 1}}}, HUGE_VAL);
    BestRecut best = best_recut(s, now - most);
    if (!(best.loss < now - most)) continue;
    most = now - best.loss;
    recut = best.recut;
    shared = s->sliver.edges[i];
  }
  if (shared != NONE) apply_recut(s, shared, recut);
}

INTERNAL void recut_slivers(CellMerging *m, PieceLimits limits) {
  search_slivers(m, limits, MOST_TO_RECUT, recut_sliver);
}

/* ---- Absorbing ------------------------------------------------------------------------------- */

/* What trimming leaves of a cell. */
typedef struct {
  double area;
  bool is_thin;
} Trimmed;

static Trimmed trimmed(SliverSearch *s, const EdgeLoop *loop) {
  uint32_t count = trim_to_convex(loop->points, loop->count, s->limits.most_corners, s->corners);
  return (Trimmed){ring_twice_area(s->corners, count, s->unit),
                   count == 0 || ring_is_thin(s->corners, count, s->limits.least_width)};
}

/* Merges a sliver with the neighbour that saves the most of it, if that is more than a share. */
static void absorb_sliver(SliverSearch *s, double share, bool may_be_sliver) {
  Trimmed own = trimmed(s, &s->sliver);
  double most = share * own.area;
  uint32_t shared = NONE;
  for (uint32_t i = 0; own.is_thin && i < s->sliver.count; i++) {
    uint32_t e = s->sliver.edges[i];
    if (!trace_pair(s, e)) continue;
    Trimmed both = trimmed(s, &s->pair);
    if (both.area <= own.area || !trace_cell(s, &s->pair, edge_twin(&s->triangles, e))) continue;
    Trimmed other = trimmed(s, &s->pair);
    if (both.area - other.area <= most || (other.is_thin ? !may_be_sliver : both.is_thin)) continue;
    most = both.area - other.area;
    shared = e;
  }
  if (shared == NONE) return;
  trace_pair(s, shared);
  await_pair(s);
  remove_diagonal(s->links, shared, edge_twin(&s->triangles, shared));
}

/* Wide cells come first, where they keep nearly all. A fan of slivers that had merged might be too
 * much for either side. */
#define NEARLY_ALL 0.995
static void absorb_in_wide_cell(SliverSearch *s) { absorb_sliver(s, NEARLY_ALL, false); }

/* Slivers may absorb each other too, and so grow wide enough in the end. */
static void absorb_in_any_cell(SliverSearch *s) { absorb_sliver(s, LEAST_SAVING, true); }

INTERNAL void absorb_slivers(CellMerging *m, PieceLimits limits) {
  search_slivers(m, limits, MOST_TO_ABSORB, absorb_in_wide_cell);
  search_slivers(m, limits, MOST_TO_ABSORB, absorb_in_any_cell);
}
