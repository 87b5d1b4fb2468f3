#include "polygon_fill.h"

#include "location.h"
#include "vertex_insertion.h"

/* A polygon that has only some of its vertices so far. Each vertex goes by its index i in the whole
 * polygon, and border_slot(i) is the twin of the edge that now starts there. */
typedef struct {
  const Triangles *triangles;
  FillPolygon polygon; /* less the triangles that have been used */
  Cavity cavity;
  Scratch *scratch;
  bool is_careful; /* it looks whether a vertex is blocked before it adds that */
} PolygonFill;

INLINE const Vec *fill_point(const PolygonFill *f, uint32_t i) {
  return &f->triangles->points[f->polygon.vertices[i]];
}

/* Makes the first triangle, and returns whether it turns left. */
static bool fill_start(PolygonFill *f, uint32_t second, uint32_t third) {
  uint32_t places[] = {0, second, third}, triangle = *f->polygon.triangles++;
  for (uint32_t k = 0; k < 3; k++) {
    f->triangles->edges[triangle + k].origin = f->polygon.vertices[places[k]];
    edges_join(f->triangles, triangle + k, border_link(places[k]));
  }
  return turn_through(fill_point(f, 0), fill_point(f, second), fill_point(f, third)) > 0;
}

/* Puts vertex i after a neighbour. Returns false if part of the polygon is in the way. */
ALWAYS_INLINE bool fill_add(PolygonFill *f, uint32_t before, uint32_t i) {
  const Triangles *t = f->triangles;
  f->cavity.dug_through = false;
  uint32_t last =
      insert_beside_edge(t, &f->cavity, edge_twin(t, border_slot(before)), f->polygon.vertices[i],
                         *f->polygon.triangles++, border_link(i));
  if (last == NONE) return false;
  edges_join(t, last, border_link(before));
  if (f->cavity.dug_through) repair_fan(t, last, f->scratch);
  return true;
}

/* The vertices on either side of one, when it was taken out of the polygon. */
typedef struct {
  uint32_t before, after;
} FillNeighbours;

/* Whether a vertex is nearer to the line of the last edge than both its neighbours are. Without
 * such a vertex, the others might not all be in view of that edge. */
static bool is_nearest_to_base(const PolygonFill *f, uint32_t i, FillNeighbours n) {
  Span base = span(*fill_point(f, f->polygon.count - 1), *fill_point(f, 0));
  for (int k = 0; k < 2; k++)
    if (cross_sign(base, span(*fill_point(f, i), *fill_point(f, k ? n.after : n.before))) <= 0)
      return false;
  return true;
}

/* Takes vertices out at random until a triangle is left, and lists them in the opposite order. */
static void shuffle_insertion_order(const PolygonFill *f, uint32_t *order,
                                    FillNeighbours *neighbours) {
  uint32_t state = SHUFFLE_SEED;
  for (uint32_t i = 0; i < f->polygon.count; i++) {
    neighbours[i] = (FillNeighbours){i - 1, i + 1};
    order[i] = i + 1;
  }
  for (uint32_t left = f->polygon.count - 2; left > 1;) {
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a polygon has 3 vertices or more */
    uint32_t pick = random_below(&state, left), i = order[pick];
    FillNeighbours n = neighbours[i];
    if (is_nearest_to_base(f, i, n)) continue;
    neighbours[n.before].after = n.after;
    neighbours[n.after].before = n.before;
    order[pick] = order[--left];
    order[left] = i;
  }
}

INTERNAL void fill_cavity(const Triangles *t, FillPolygon polygon, Scratch *scratch) {
  List memory;
  size_t each = sizeof(CavityEdge) + sizeof(FillNeighbours) + sizeof(uint32_t);
  CavityEdge *stack = list_open_array(&memory, scratch, each, polygon.count);
  FillNeighbours *neighbours = (FillNeighbours *)(stack + polygon.count);
  uint32_t *order = (uint32_t *)(neighbours + polygon.count);
  PolygonFill f = {t, polygon, {.stack = stack}, scratch, false};
  shuffle_insertion_order(&f, order, neighbours);
  bool succeeded = fill_start(&f, order[0], polygon.count - 1);
  for (uint32_t k = 1; k < polygon.count - 2; k++)
    succeeded &= fill_add(&f, neighbours[order[k]].before, order[k]);
  ASSERT(succeeded);
  list_close(&memory);
}

/* ---- Any simple ring ------------------------------------------------------------------------- */

/* A *gap* is an edge of the polygon so far that stands for more vertices. Its `after` is the count
 * of all vertices where it ends at the first. */
typedef FillNeighbours FillGap;

INLINE uint32_t gap_end(const PolygonFill *f, FillGap gap) {
  return gap.after < f->polygon.count ? gap.after : 0;
}

/* Whether fill_add would fail, which is if it dug its way to another edge of the polygon. */
OUT_OF_LINE bool is_blocked(PolygonFill *f, FillGap gap, uint32_t i) {
  const Triangles t = *f->triangles;
  Vec p = *fill_point(f, i);
  if (is_right_of(*fill_point(f, gap.before), *fill_point(f, gap_end(f, gap)), p)) return false;
  CavityEdge *top = f->cavity.stack;
  for (uint32_t e = edge_twin(&t, border_slot(gap.before));;
       e = (--top)->outside, f->cavity.dug++) {
    Vec from = t.points[edge_origin(&t, e)], to = t.points[edge_target(&t, e)],
        apex = t.points[edge_apex(&t, e)];
    top->outside = t.edges[edge_after(e)].link;
    top += !is_right_of(apex, to, p);
    top->outside = t.edges[edge_before(e)].link;
    top += !is_right_of(from, apex, p);
    if (top == f->cavity.stack) return false;
    if (top[-1].outside & CONSTRAINED) return true;
  }
}

/* The vertex of a gap that is furthest out, or least far in. It is the least likely to be blocked.
 */
static uint32_t outermost_vertex(PolygonFill *f, FillGap gap) {
  Span chord = span(*fill_point(f, gap.before), *fill_point(f, gap_end(f, gap)));
  Vec way = span_vec(chord);
  uint32_t best = gap.before + 1;
  double least = HUGE_VAL;
  for (uint32_t i = best; i < gap.after; i++) {
    double inward = vec_cross(way, vec_sub(*fill_point(f, i), chord.from));
    best = inward < least ? i : best;
    least = lesser(inward, least);
  }
  f->cavity.dug += (gap.after - gap.before) / 8; /* which take about as long as one triangle */
  return best;
}

/* A vertex digs out two triangles on average. With many more, the order is an unlucky one. */
enum { MOST_DUG_FOR_A_VERTEX = 16 };

/* Adds a vertex in each gap, in its middle if it can. Lists the gaps that are left, with those that
 * must wait for others to get out of their way. Returns how many, or NONE to give up. */
static uint32_t split_gaps(PolygonFill *f, const FillGap *gaps, uint32_t count, FillGap *left) {
  const uint32_t *unused = f->polygon.triangles;
  uint32_t kept = 0;
  for (const FillGap *gap = gaps; gap < gaps + count; gap++) {
    if (f->cavity.dug / MOST_DUG_FOR_A_VERTEX > f->polygon.count) return NONE;
    uint32_t i = (gap->before + gap->after) / 2;
    if (f->is_careful && is_blocked(f, *gap, i) &&
        is_blocked(f, *gap, i = outermost_vertex(f, *gap))) {
      left[kept++] = *gap;
      f->cavity.dug++;
      continue;
    }
    if (!fill_add(f, gap->before, i)) return NONE;
    left[kept] = (FillGap){gap->before, i};
    kept += i - gap->before > 1;
    left[kept] = (FillGap){i, gap->after};
    kept += gap->after - i > 1;
  }
  return f->polygon.triangles == unused ? NONE : kept;
}

/* Makes a first triangle that turns left, and lists its gaps. Returns how many, or NONE. */
static uint32_t start_ring(PolygonFill *f, FillGap *gaps) {
  uint32_t count = f->polygon.count, second = count / 3, third = 2 * count / 3, kept = 0;
  if (turn_through(fill_point(f, 0), fill_point(f, second), fill_point(f, third)) <= 0) {
    third = outermost_vertex(f, (FillGap){second, count});
    if (turn_through(fill_point(f, 0), fill_point(f, second), fill_point(f, third)) <= 0)
      second = outermost_vertex(f, (FillGap){0, third});
  }
  if (!fill_start(f, second, third)) return NONE;
  uint32_t ends[] = {0, second, third, count};
  for (int k = 0; k < 3; k++)
    if (ends[k + 1] - ends[k] > 1) gaps[kept++] = (FillGap){ends[k], ends[k + 1]};
  return kept;
}

static bool try_to_fill(const Triangles *t, FillPolygon polygon, bool is_careful,
                        Scratch *scratch) {
  List memory;
  size_t most_gaps = polygon.count / 2 + 1;
  CavityEdge *stack =
      list_open_array(&memory, scratch, 2 * (sizeof(CavityEdge) + sizeof(FillGap)), most_gaps);
  FillGap *gaps = (FillGap *)(stack + 2 * most_gaps), *left = gaps + most_gaps;
  PolygonFill f = {t, polygon, {.stack = stack}, scratch, is_careful};
  uint32_t count = start_ring(&f, gaps);
  while (count != 0 && count != NONE) {
    count = split_gaps(&f, gaps, count, left);
    FillGap *done = gaps;
    gaps = left;
    left = done;
  }
  list_close(&memory);
  return count == 0;
}

/* Most rings need no care, and the others mostly show that early. Even with care, a rough ring gets
 * stuck about once in some thousands of vertices, where it has a hook. */
INTERNAL bool fill_ring(const Triangles *t, FillPolygon polygon, Scratch *scratch) {
  enum { MOST_FOR_CARE = 2000 };
  return try_to_fill(t, polygon, false, scratch) ||
         (polygon.count <= MOST_FOR_CARE && try_to_fill(t, polygon, true, scratch));
}
