/* Each coordinate is replaced by its *rank*, the count of lesser ones. That puts the vertices on a
 * grid of 64 by 64, where a column of cells is one word. By the even-odd rule, a cell is covered if
 * an odd number of its operand's corners lie to its lower left. */
#include "rectilinear.h"

#include "../../base/doubles.h"

enum { GRID_LINES = 64 };

/* Bit y of a word is the grid's point at x, y, or the cell to the upper right of that. */
typedef struct {
  uint32_t size;
  double xs[GRID_LINES], ys[GRID_LINES]; /* by rank, where a vertex has that */
  struct {
    uint64_t flips[2]; /* by operand: the cells that differ from those on their left */
    uint64_t cells;    /* of the region */
    uint64_t rises;    /* the cells that have the boundary going up their left sides */
    uint64_t corners, traced;
  } columns[GRID_LINES];
} RankGrid;

/* Adds to `corners` the vertices at which an upright edge meets a level one. Returns the end of
 * those, or NULL if an edge is slanted or a ring has under three vertices. */
INLINE Vec *copy_corners(Vec *corners, const RingsView *rings) {
  const Vec *v = rings->vertices;
  for (uint32_t ring = 0, i = 0; ring < rings->count; ring++) {
    uint32_t end = rings->ends[ring];
    if (end - i < 3) return NULL;
    Vec at = v[end - 1];
    bool was_upright = at.x == v[end - 2].x;
    for (; i < end; at = v[i++]) {
      bool is_upright = v[i].x == at.x;
      if (!is_upright && v[i].y != at.y) return NULL;
      *corners = at;
      corners += is_upright != was_upright;
      was_upright = is_upright;
    }
  }
  return corners;
}

/* Ranks the corners, of which the first `split` are the first operand's. */
static void rank_grid_draw(RankGrid *g, const Vec *vertices, uint32_t split) {
  memset(g->columns, 0, g->size * sizeof *g->columns);
  const Vec *end = vertices + g->size;
  for (uint32_t i = 0; i < g->size; i++) {
    Doubles at = doubles_load(vertices + i), ranks = doubles_splat(0);
    for (const Vec *v = vertices; v < end; v++)
      ranks = doubles_add(ranks, doubles_less(doubles_load(v), at));
    int x = (int)lane_of(ranks, 0), y = (int)lane_of(ranks, 1);
    g->xs[x] = vertices[i].x;
    g->ys[y] = vertices[i].y;
    g->columns[x].flips[i >= split] ^= UINT64_MAX << y;
  }
}

/* Finds the region's cells, and its corners: the points with one or three of its cells round them.
 * Returns false if two cells meet only at a point. */
static bool rank_grid_select(RankGrid *g, Region region) {
  uint64_t first = 0, second = 0, left = 0, touches = 0;
  uint64_t first_only = region.truth_table & IN_FIRST_ONLY ? UINT64_MAX : 0;
  uint64_t second_only = region.truth_table & IN_SECOND_ONLY ? UINT64_MAX : 0;
  uint64_t both = region.truth_table & IN_BOTH ? UINT64_MAX : 0;
  for (uint32_t x = 0; x < g->size; x++) {
    if (!(g->columns[x].flips[0] | g->columns[x].flips[1])) continue;
    first ^= g->columns[x].flips[0];
    second ^= g->columns[x].flips[1];
    uint64_t cells =
        (first & ~second & first_only) | (second & ~first & second_only) | (first & second & both);
    uint64_t sides = cells ^ left;
    touches |= sides & sides << 1 & (cells ^ cells << 1);
    g->columns[x].corners = sides ^ sides << 1;
    g->columns[x].rises = left & ~cells;
    g->columns[x].cells = left = cells;
  }
  return !touches;
}

/* Adds the ring that starts at a corner, which is the least of those not yet traced. An outer
 * ring sets off to the right, and a hole upward. Its edges are level and upright by turns. */
static void rank_grid_trace(Rings *out, RankGrid *g, uint32_t x, uint32_t y) {
  bool is_level = g->columns[x].cells >> y & 1;
  for (uint32_t first_x = x, first_y = y;; is_level = !is_level) {
    rings_add(out, vec(g->xs[x], g->ys[y]));
    uint64_t bit = UINT64_C(1) << y, corners = g->columns[x].corners, cells = g->columns[x].cells;
    g->columns[x].traced |= bit;
    if (is_level) {
      uint32_t step = cells & ~(cells << 1) & bit ? 1 : UINT32_MAX;
      do x += step;
      while (!(g->columns[x].corners & bit));
    } else {
      y = g->columns[x].rises & bit ? lowest_bit(corners & (0 - 2 * bit))
                                    : highest_bit(corners & (bit - 1));
    }
    if (x == first_x && y == first_y) break;
  }
  rings_end_ring(out);
}

INTERNAL OWN_FRAME bool overlay_rectilinear(Rings *out, const RingsView operands[2],
                                            Region region) {
  ASSERT(region.mask == ODD_MASK);
  if (view_vertices(operands[0]) + view_vertices(operands[1]) > GRID_LINES) return false;
  Vec corners[GRID_LINES], *split = copy_corners(corners, operands);
  const Vec *end = split ? copy_corners(split, operands + 1) : NULL;
  if (!end) return false;
  RankGrid g;
  g.size = (uint32_t)(end - corners);
  rank_grid_draw(&g, corners, (uint32_t)(split - corners));
  if (!rank_grid_select(&g, region)) return false;
  for (uint32_t x = 0; x < g.size; x++)
    for (uint64_t untraced; (untraced = g.columns[x].corners & ~g.columns[x].traced);)
      rank_grid_trace(out, &g, x, lowest_bit(untraced));
  out->validity = VALID_AND_APART;
  return true;
}
