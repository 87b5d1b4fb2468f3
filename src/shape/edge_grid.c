#include "edge_grid.h"

#include "edge_tree.h"

/* An edge touches the cells that it comes this near, in cells. Positions are under 2^32, and they
 * and the heights of an edge are off by a few roundings, which is under 2^-18. So the true outline
 * and the one that is drawn have each clear cell on the same side. */
#define GRID_MARGIN 0x1p-12

/* Where the edges are long, the cells are made larger, so that drawing takes linear time. */
#define MOST_CELLS_ALONG_AN_EDGE 16.0

/* Marks the cells of a column that lie between two heights, and returns the lowest row. */
INLINE uint32_t touch_column(EdgeGrid *grid, uint32_t x, double one, double other) {
  uint32_t low = (uint32_t)(lesser(one, other) - GRID_MARGIN);
  uint32_t high = (uint32_t)(greater(one, other) + GRID_MARGIN);
  ASSERT(0 < x && x < grid->last.x && 0 < low && high < grid->last.y);
  GridBlock *block = &grid->blocks[grid_block(grid, x, low)];
  uint64_t cells = FIRST_COLUMN << grid_bit(x, low);
  for (uint32_t more = high / BLOCK_SIDE - low / BLOCK_SIDE; more > 0; more--) {
    block->touched |= cells;
    block += grid->blocks_across;
    cells = FIRST_COLUMN << grid_bit(x, 0);
  }
  block->touched |= cells & UINT64_MAX >> grid_bit(0, ~high);
  return low;
}

/* Draws an edge between two positions, with a.x <= b.x. Where it crosses the middle of a column,
 * it flips `inside` in one of the cells that it touches there. */
static void draw_edge(EdgeGrid *grid, Vec a, Vec b, bool closed) {
  double slope = b.x > a.x ? (b.y - a.y) / (b.x - a.x) : 0;
  for (uint32_t x = (uint32_t)(a.x - GRID_MARGIN); x - GRID_MARGIN <= b.x; x++) {
    double left = x - GRID_MARGIN, right = x + (1 + GRID_MARGIN), middle = x + 0.5;
    uint32_t y = touch_column(grid, x, left <= a.x ? a.y : a.y + (left - a.x) * slope,
                              right >= b.x ? b.y : a.y + (right - a.x) * slope);
    uint64_t crosses = closed & (a.x <= middle) & (middle < b.x);
    grid->blocks[grid_block(grid, x, y)].inside ^= crosses << grid_bit(x, y);
  }
}

/* The even-odd rule: a cell is inside if there is an odd number of flips below it. */
static void fill_columns(EdgeGrid *grid, size_t blocks) {
  for (size_t i = 0; i < blocks; i++) {
    uint64_t inside = grid->blocks[i].inside;
    if (i >= grid->blocks_across)
      inside ^= grid->blocks[i - grid->blocks_across].inside >> grid_bit(0, BLOCK_SIDE - 1);
    for (unsigned rows = 1; rows < BLOCK_SIDE; rows *= 2) inside ^= inside << grid_bit(0, rows);
    grid->blocks[i].inside = inside;
  }
}

INLINE size_t blocks_for(double cells) {
  return (size_t)(cells + 2 * GRID_BORDER) / BLOCK_SIDE + 1;
}

/* About the most cells to a unit of length for which the grid fits in some number of blocks. It is
 * 0 if the outline is too large or too small to measure. */
static double fit_scale(const Outline *o, size_t room) {
  Vec size = vec_sub(o->bounds.max, o->bounds.min);
  if (!(0x1p-500 < vec_max_norm(size) && vec_max_norm(size) < 0x1p500)) return 0;
  double length = 0;
  for (uint32_t i = 0; i < o->edges; i++)
    length += vec_max_norm(span_vec(piece_span(outline_edge(o, i))));
  double scale = lesser(BLOCK_SIDE * sqrt((double)room) / (sqrt(size.x) * sqrt(size.y)),
                        BLOCK_SIDE * (double)room / vec_max_norm(size));
  scale = lesser(scale, MOST_CELLS_ALONG_AN_EDGE * o->edges / length);
  const double shrinking = 0.97; /* the border and the part blocks need a little more room */
  while ((double)blocks_for(size.x * scale) * (double)blocks_for(size.y * scale) > (double)room)
    scale *= shrinking;
  return scale;
}

/* With no scale, the grid is one cell that is touched. */
INTERNAL void edge_grid_draw(Outline *o) {
  const Tree *tree = edge_tree(o);
  ASSERT(!o->is_prepared && tree->used < tree->capacity);
  EdgeGrid *grid = (EdgeGrid *)(void *)(tree->nodes + tree->used);
  size_t room = ((tree->capacity - tree->used) * sizeof(Node) - sizeof *grid) / sizeof(GridBlock);
  grid->origin = o->bounds.min;
  grid->scale = fit_scale(o, room);
  o->grid = grid;
  if (grid->scale == 0) {
    grid->last = vec(0, 0);
    grid->blocks_across = 1;
    grid->blocks[0] = (GridBlock){UINT64_MAX, 0};
    return;
  }
  Vec cells = vec_times(vec_sub(o->bounds.max, o->bounds.min), grid->scale);
  size_t across = grid->blocks_across = blocks_for(cells.x), up = blocks_for(cells.y);
  grid->last = vec((double)(across * BLOCK_SIDE - 1), (double)(up * BLOCK_SIDE - 1));
  memset(grid->blocks, 0, across * up * sizeof(GridBlock));
  for (uint32_t i = 0; i < o->edges; i++) {
    Piece edge = outline_edge(o, i);
    Vec a = grid_position(grid, edge.a), b = grid_position(grid, edge.b);
    draw_edge(grid, a.x <= b.x ? a : b, a.x <= b.x ? b : a, o->closed);
  }
  fill_columns(grid, across * up);
}
