#include "dead_ends.h"

/* A cell on the search's stack. */
typedef struct {
  uint32_t cell;
  uint32_t entry;  /* its side of the portal that it was entered by, or NONE */
  uint32_t next;   /* the side to try next */
  uint32_t lowest; /* Tarjan's low link: the least rank that its subtree has another portal to */
} CellVisit;

static CellVisit visit_cell(Navmesh *mesh, uint32_t cell, uint32_t entry, uint32_t rank,
                            uint32_t region) {
  mesh->cells[cell].rank = rank;
  mesh->cells[cell].region = region;
  return (CellVisit){cell, entry, mesh->cells[cell].first, rank};
}

/* Ranks the cells that can be reached from one, and returns the next free rank. */
static uint32_t rank_region(Navmesh *mesh, CellVisit *stack, uint32_t root, uint32_t rank) {
  CellSide *sides = mesh->sides;
  CellVisit *top = stack;
  *top = visit_cell(mesh, root, NONE, rank++, root);
  for (;;) {
    const MeshCell *cell = &mesh->cells[top->cell];
    if (top->next < cell->end) {
      uint32_t side = top->next++, twin = sides[side].twin;
      if (twin == NONE || side == top->entry) continue;
      uint32_t reached = side_cell(mesh, twin)->rank;
      if (reached == NONE) *++top = visit_cell(mesh, sides[twin].cell, twin, rank++, root);
      else if (reached < top->lowest) top->lowest = reached;
      continue;
    }
    if (top == stack) return rank;
    CellVisit done = *top--;
    if (done.lowest < top->lowest) top->lowest = done.lowest;
    if (done.lowest < cell->rank) continue;
    uint32_t descendants = rank - cell->rank;
    sides[sides[done.entry].twin].beyond = (RankRange){cell->rank, descendants};
    sides[done.entry].beyond = (RankRange){rank, RANK_MODULUS - descendants};
  }
}

INTERNAL void mark_dead_ends(Navmesh *mesh, Scratch *scratch) {
  List memory;
  CellVisit *stack = list_open_array(&memory, scratch, sizeof(CellVisit), mesh->cell_count);
  for (uint32_t cell = 0, rank = 0; cell < mesh->cell_count; cell++)
    if (mesh->cells[cell].rank == NONE) rank = rank_region(mesh, stack, cell, rank);
  list_close(&memory);
}
