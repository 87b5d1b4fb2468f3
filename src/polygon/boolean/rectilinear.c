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
    uint64_t corners, untraced;
  } columns[GRID_LINES];
} RankGrid;

/* Adds to `corners` the vertices at which an upright edge meets a level one. Returns the end of
 * those, or NULL if an edge is slanted or a ring has under three vertices. */
INLINE Vec *copy_corners(Vec *corners, const RingsView *rings) {
  const Vec *v = rings->vertices;
  for (uint32_t ring = 0; ring < rings->count; ring++) {
    const Vec *end = rings->vertices + rings->ends[ring], *at = end - 1;
    if (end - v < 3) return NULL;
    for (bool was_upright = at->x == at[-1].x; v < end; at = v++) {
      bool is_upright = v->x == at->x;
      if (!is_upright && v->y != at->y) return NULL;
      doubles_store(corners, doubles_load(at));
      corners += is_upright != was_upright;
      was_upright = is_upright;
    }
  }
  return corners;
}

INLINE void rank_grid_mark(RankGrid *g, const Vec *corner, Doubles ranks, bool operand) {
  uint8_t x = (uint8_t)bits_of(lane_of(ranks, 0)), y = (uint8_t)bits_of(lane_of(ranks, 1));
  g->xs[x] = corner->x;
  g->ys[y] = corner->y;
  g->columns[x].flips[operand] ^= UINT64_MAX << y;
}

/* Draws the corners, of which those before `split` are the first operand's. Each shares one
 * coordinate with the corner before it and one with the next, so every other one has them all. */
static void rank_grid_draw(RankGrid *g, const Vec *corners, const Vec *split, const Vec *end) {
  g->size = (uint32_t)(end - corners) / 2;
  for (uint32_t x = 0; x < g->size; x++) g->columns[x].flips[0] = g->columns[x].flips[1] = 0;
  for (const Vec *corner = corners; corner < end; corner += 2) {
    Doubles first = doubles_splat(0x1p52), second = first; /* to count in the lowest bits */
    for (const Vec *v = corners; v < end; v += 2) {
      first = doubles_add(first, doubles_less(doubles_load(v), doubles_load(corner)));
      second = doubles_add(second, doubles_less(doubles_load(v), doubles_load(corner + 1)));
    }
    rank_grid_mark(g, corner, first, corner >= split);
    rank_grid_mark(g, corner + 1, second, corner >= split);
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
    first ^= g->columns[x].flips[0];
    second ^= g->columns[x].flips[1];
    uint64_t cells =
        (first & ~second & first_only) | (second & ~first & second_only) | (first & second & both);
    uint64_t sides = cells ^ left;
    touches |= sides & sides << 1 & (cells ^ cells << 1);
    g->columns[x].untraced = g->columns[x].corners = sides ^ sides << 1;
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
    g->columns[x].untraced ^= bit;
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
  if (view_vertices(operands[0]) + view_vertices(operands[1]) > 2 * GRID_LINES) return false;
  Vec corners[2 * GRID_LINES], *split = copy_corners(corners, operands);
  const Vec *end = split ? copy_corners(split, operands + 1) : NULL;
  if (!end) return false;
  RankGrid g;
  rank_grid_draw(&g, corners, split, end);
  if (!rank_grid_select(&g, region)) return false;
  for (uint32_t x = 0; x < g.size; x++)
    while (g.columns[x].untraced) rank_grid_trace(out, &g, x, lowest_bit(g.columns[x].untraced));
  out->validity = VALID_AND_APART;
  return true;
}
