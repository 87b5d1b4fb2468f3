#include "tiles.h"

#include "../base/sort.h"

/* The work is done on a copy with a byte of these flags for each cell, and a frame of empty cells.
 * A corner of the grid goes by the cell whose least corner it is. */
enum {
  SOLID_CELL = 1,
  TOP_FOLLOWED = 2, /* the cell's side of least y is in a ring */
  ON_PATH = 4       /* two solid cells meet only at this corner, and the path has passed it once */
};

typedef struct {
  uint32_t column, row;
} GridCorner;

typedef struct {
  uint8_t *origin; /* the first cell */
  ptrdiff_t stride;
  uint32_t rows;
  bool has_pinches;
  List path;  /* of GridCorner: the turns that are in no finished loop */
  List turns; /* of GridCorner: the finished loops, each from its least turn round to that again */
  List loops; /* of uint64_t: the rank of a loop's least turn, over its index in `turns` */
} BorderWalk;

static uint8_t *corner_cell(const BorderWalk *walk, GridCorner corner) {
  return walk->origin + (ptrdiff_t)corner.row * walk->stride + corner.column;
}

/* Counts corners in the order of vec_compare. */
static uint64_t corner_rank(const BorderWalk *walk, GridCorner corner) {
  return (uint64_t)corner.column * (walk->rows + 1) + corner.row;
}

/* Moves the path's turns from `first` on to a loop of their own. */
static void close_loop(BorderWalk *walk, size_t first) {
  const GridCorner *path = (GridCorner *)walk->path.items + first;
  size_t count = walk->path.count - first, least = 0;
  uint64_t least_rank = UINT64_MAX;
  for (size_t i = 0; i < count; i++) {
    uint64_t rank = corner_rank(walk, path[i]);
    least = rank < least_rank ? i : least;
    least_rank = rank < least_rank ? rank : least_rank;
    *corner_cell(walk, path[i]) &= (uint8_t)~ON_PATH;
  }
  LIST_PUSH(&walk->loops, uint64_t, least_rank << 32 | walk->turns.count);
  GridCorner *loop = list_reserve(&walk->turns, count + 1);
  for (size_t i = 0; i <= count; i++) loop[i] = path[least + i - (least + i < count ? 0 : count)];
  walk->turns.count += count + 1;
  walk->path.count = first;
}

/* A *pinch* is a corner at which two solid cells meet diagonally. A border that comes to one for
 * the second time has gone round a hole that touches there, or round all the rest. Either way, that
 * loop is split off as a ring of its own. */
static void pass_pinch(BorderWalk *walk, GridCorner corner) {
  uint8_t *cell = corner_cell(walk, corner);
  if (!(*cell & ON_PATH)) {
    *cell |= ON_PATH;
    walk->has_pinches = true;
    return;
  }
  const GridCorner *path = walk->path.items;
  size_t first = walk->path.count - 1;
  while (corner_cell(walk, path[first]) != cell) first--;
  close_loop(walk, first);
}

/* Follows a border from a corner, toward +x at first, with the solid cells on its left. Where two
 * of them meet only at a corner it turns left, so that they are separate parts. */
static void follow_border(BorderWalk *walk, GridCorner start) {
  static const int32_t across[4] = {1, 0, -1, 0}, down[4] = {0, 1, 0, -1};
  /* By heading: from a corner's cell to the one that is ahead and to the left. */
  const ptrdiff_t ahead_left[4] = {0, -1, -1 - walk->stride, -walk->stride};
  uint8_t *first = corner_cell(walk, start), *cell = first;
  GridCorner corner = start;
  unsigned heading = 0;
  do {
    ptrdiff_t step = across[heading] + down[heading] * walk->stride;
    ptrdiff_t left = ahead_left[heading], right = ahead_left[(heading + 3) % 4];
    uint8_t mark = heading == 0 ? TOP_FOLLOWED : 0;
    int32_t run = 0;
    do {
      *cell |= mark;
      cell += step;
      run++;
    } while (cell[left] & ~cell[right] & SOLID_CELL);
    corner.column += (uint32_t)(run * across[heading]);
    corner.row += (uint32_t)(run * down[heading]);
    if (~cell[left] & cell[right] & SOLID_CELL) pass_pinch(walk, corner);
    LIST_PUSH(&walk->path, GridCorner, corner);
    heading = (heading + (cell[left] & SOLID_CELL ? 3 : 1)) % 4;
  } while (cell != first || heading != 0);
  close_loop(walk, 0);
}

/* Of the four cells round a corner, an odd number make one turn, and a diagonal pair two. */
static size_t count_turns(const BorderWalk *walk, const TileGrid *grid) {
  static const uint8_t turns[16] = {0, 1, 1, 0, 1, 0, 2, 1, 1, 2, 0, 1, 0, 1, 1, 0};
  size_t count = 0;
  for (uint32_t row = 0; row <= grid->rows; row++) {
    const uint8_t *below = corner_cell(walk, (GridCorner){0, row}), *above = below - walk->stride;
    unsigned block = 0;
    for (uint32_t column = 0; column <= grid->columns; column++) {
      block = (block << 2 | (unsigned)above[column] << 1 | below[column]) & 15;
      count += turns[block];
    }
  }
  return count;
}

/* Every border has a side of least y somewhere, and the first that a scan meets starts at
 * a turn. */
static void follow_borders(BorderWalk *walk, const TileGrid *grid) {
  for (uint32_t row = 0; row < grid->rows; row++) {
    const uint8_t *cells = corner_cell(walk, (GridCorner){0, row}), *above = cells - walk->stride;
    for (uint32_t column = 0; column < grid->columns; column++)
      if (cells[column] & ~above[column] & ~(cells[column] / TOP_FOLLOWED) & SOLID_CELL)
        follow_border(walk, (GridCorner){column, row});
  }
}

/* Adds the loops in the order of their least vertices, as the overlay would. */
static void add_loops(Rings *out, BorderWalk *walk, Vec cell_size) {
  list_sort_keys(&walk->loops);
  const uint64_t *loops = walk->loops.items;
  Vec *next = list_reserve(&out->vertices, walk->turns.count - walk->loops.count);
  for (size_t i = 0; i < walk->loops.count; i++) {
    const GridCorner *first = (GridCorner *)walk->turns.items + (uint32_t)loops[i], *turn = first;
    do *next++ = vec(turn->column * cell_size.x, turn->row * cell_size.y);
    while (memcmp(++turn, first, sizeof *turn) != 0);
    out->vertices.count += (size_t)(turn - first);
    rings_end_ring(out);
  }
  out->validity = walk->has_pinches ? VALID_BUT_TOUCHING : VALID_AND_APART;
}

static void outline_borders(Rings *out, BorderWalk *walk, const TileGrid *grid, size_t turns) {
  Scratch *scratch = out->vertices.scratch;
  list_open(&walk->path, scratch, sizeof(GridCorner));
  list_open_array(&walk->turns, scratch, sizeof(GridCorner), turns + turns / 4);
  list_open(&walk->loops, scratch, sizeof(uint64_t));
  follow_borders(walk, grid);
  add_loops(out, walk, grid->cell_size);
  ASSERT(out->vertices.count == turns);
  list_close(&walk->loops);
  list_close(&walk->turns);
  list_close(&walk->path);
}

INTERNAL bool tiles_outline(Rings *out, const TileGrid *grid) {
  size_t stride = (size_t)grid->columns + 2, bytes = stride * ((size_t)grid->rows + 2);
  List cells;
  uint8_t *framed = memset(list_open_array(&cells, out->vertices.scratch, 1, bytes), 0, bytes);
  BorderWalk walk = {
      .origin = framed + stride + 1, .stride = (ptrdiff_t)stride, .rows = grid->rows};
  for (size_t row = 0; row < grid->rows; row++)
    memcpy(walk.origin + row * stride, grid->solid + row * grid->columns, grid->columns);
  size_t turns = count_turns(&walk, grid);
  if (turns <= MAX_COUNT) outline_borders(out, &walk, grid, turns);
  list_close(&cells);
  return turns <= MAX_COUNT;
}
