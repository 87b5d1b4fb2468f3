/* A uniform grid over a large outline, with two bits for each cell: whether an edge may touch it
 * and, if none does, whether it is inside. It is a filter in front of the edge tree. Most points
 * and small boxes are away from the edges, and one look at the grid then settles them.
 *
 * The grid takes the nodes that the tree left unused, which gives it about 25 cells for each edge.
 * It is drawn once the outline has been searched for about as long as drawing takes, so one that
 * keeps moving never pays for it. So no result may depend on whether there is a grid. */
#ifndef GEOM2D_SHAPE_EDGE_GRID_H
#define GEOM2D_SHAPE_EDGE_GRID_H

#include "shape.h"

/* A square of 8 by 8 cells. Cell (x, y) is bit 8 * y + x. */
typedef struct {
  uint64_t touched, inside;
} GridBlock;

enum { BLOCK_SIDE = 8 };

/* A position in cells is (p - origin) * scale + GRID_BORDER. */
typedef struct EdgeGrid {
  Vec origin, last; /* `last` is the greatest column and row */
  double scale;
  size_t blocks_across;
  GridBlock blocks[];
} EdgeGrid;

/* The outermost cells are clear of the edges, and stand for all that is beyond them. */
#define GRID_BORDER 1.25

/* Where something is, if it is certain that no edge touches it. A polyline has no inside. */
typedef enum { CLEAR_OUTSIDE, CLEAR_INSIDE, MAYBE_TOUCHED } Clearance;

/* Gives an outline that has a tree its grid. */
INTERNAL void edge_grid_draw(Outline *o);

INLINE void edge_grid_forget(Outline *o) {
  o->grid = NULL;
  o->searches = 0;
}

/* Counts a search of an outline that has a tree, and returns its grid, or NULL if it is too soon.
 */
INLINE const EdgeGrid *edge_grid(Outline *o) {
  enum { LEAST_SEARCHES = 32 };
  if (!LIKELY(o->grid) && ++o->searches > LEAST_SEARCHES + o->edges / 2) edge_grid_draw(o);
  return o->grid;
}

INLINE Vec grid_position(const EdgeGrid *grid, Vec p) {
  return vec_add(vec_times(vec_sub(p, grid->origin), grid->scale), vec(GRID_BORDER, GRID_BORDER));
}

typedef struct {
  uint32_t x, y;
} GridCell;

INLINE GridCell grid_cell(const EdgeGrid *grid, Vec p) {
  Vec at = box_clamp((Box){{0, 0}, grid->last}, grid_position(grid, p));
  return (GridCell){(uint32_t)at.x, (uint32_t)at.y};
}

INLINE size_t grid_block(const EdgeGrid *grid, uint32_t x, uint32_t y) {
  return y / BLOCK_SIDE * grid->blocks_across + x / BLOCK_SIDE;
}

INLINE unsigned grid_bit(uint32_t x, uint32_t y) {
  return y % BLOCK_SIDE * BLOCK_SIDE + x % BLOCK_SIDE;
}

INLINE Clearance grid_at_point(const EdgeGrid *grid, Vec p) {
  GridCell cell = grid_cell(grid, p);
  const GridBlock *block = &grid->blocks[grid_block(grid, cell.x, cell.y)];
  unsigned bit = grid_bit(cell.x, cell.y);
  return block->touched >> bit & 1 ? MAYBE_TOUCHED : (Clearance)(block->inside >> bit & 1);
}

#define FIRST_COLUMN UINT64_C(0x0101010101010101)

/* It gives up on a box that is in more than two blocks each way. */
ALWAYS_INLINE Clearance grid_at_box(const EdgeGrid *grid, Box box) {
  GridCell low = grid_cell(grid, box.min), high = grid_cell(grid, box.max);
  uint32_t right = high.x / BLOCK_SIDE - low.x / BLOCK_SIDE;
  uint32_t up = high.y / BLOCK_SIDE - low.y / BLOCK_SIDE;
  if ((right | up) > 1) return MAYBE_TOUCHED;
  const GridBlock *lower = &grid->blocks[grid_block(grid, low.x, low.y)];
  const GridBlock *upper = lower + up * grid->blocks_across;
  unsigned columns = ((2u << (high.x - low.x)) - 1) << low.x % BLOCK_SIDE;
  uint64_t in_left = (columns & 0xff) * FIRST_COLUMN, in_right = (columns >> 8) * FIRST_COLUMN;
  uint64_t from_low = UINT64_MAX << grid_bit(0, low.y),
           to_high = UINT64_MAX >> grid_bit(0, ~high.y);
  uint64_t has_upper = 0 - (uint64_t)up;
  uint64_t touched = ((lower->touched & in_left) | (lower[right].touched & in_right)) & from_low &
                     (to_high | has_upper);
  touched |= ((upper->touched & in_left) | (upper[right].touched & in_right)) & to_high & has_upper;
  return touched ? MAYBE_TOUCHED : (Clearance)(lower->inside >> grid_bit(low.x, low.y) & 1);
}

/* Where a box is in any shape, if it has a grid that tells. The box may be infinite, but not NaN.
 */
ALWAYS_INLINE Clearance shape_clearance(const Shape *s, Box box) {
  if (!kind_has_outline(s->kind) || !outline_has_tree(s->outline)) return MAYBE_TOUCHED;
  const EdgeGrid *grid = edge_grid(s->outline);
  return grid ? grid_at_box(grid, box) : MAYBE_TOUCHED;
}

#endif
