#include "dead_ends.h"

/* A cell on the search's stack. */
typedef struct {
  uint32_t cell;
  uint32_t entry;  /* the portal that it was entered by, or NONE */
  uint32_t next;   /* the vertex whose edge is to be tried next */
  uint32_t lowest; /* Tarjan's low link: the least rank that its subtree has another portal to */
} CellVisit;

static CellVisit visit_cell(Mesh *mesh, uint32_t cell, uint32_t entry, uint32_t rank) {
  mesh->cells[cell].rank = rank;
  mesh->cells[cell].region = mesh->regions;
  uint32_t parent = entry == NONE ? NONE : mesh->cells[mesh->portals[entry].cell].rank;
  mesh->ranks[rank] = (RankNode){0, NONE, parent};
  return (CellVisit){cell, entry, mesh->cells[cell].first, rank};
}

/* Ranks the cells that can be reached from one, and returns the next free rank. */
static uint32_t rank_region(Mesh *mesh, CellVisit *stack, uint32_t root, uint32_t rank) {
  CellVisit *top = stack;
  mesh->regions++;
  *top = visit_cell(mesh, root, NONE, rank++);
  for (;;) {
    const MeshCell *cell = &mesh->cells[top->cell];
    if (top->next < cell->first + cell->count) {
      uint32_t portal = mesh->vertices[top->next++].portal;
      if (portal == NONE || (portal ^ 1) == top->entry) continue;
      uint32_t beyond = cell_beyond(mesh, portal), reached = mesh->cells[beyond].rank;
      if (reached == NONE) *++top = visit_cell(mesh, beyond, portal, rank++);
      else if (reached < top->lowest) top->lowest = reached;
      continue;
    }
    uint32_t descendants = mesh->ranks[cell->rank].descendants = rank - cell->rank;
    if (top == stack) return rank;
    CellVisit done = *top--;
    if (done.lowest < top->lowest) top->lowest = done.lowest;
    if (done.lowest < cell->rank) continue;
    mesh->ranks[cell->rank].bridge = done.entry;
    mesh->portals[done.entry].beyond = (RankRange){cell->rank, descendants};
    mesh->portals[done.entry ^ 1].beyond = (RankRange){rank, RANK_MODULUS - descendants};
  }
}

INTERNAL void mark_dead_ends(Mesh *mesh, Scratch *scratch) {
  List memory;
  CellVisit *stack = list_open_array(&memory, scratch, sizeof(CellVisit), mesh->used.cells);
  for (uint32_t portal = 0; portal < mesh->used.portals; portal++)
    mesh->portals[portal].beyond = ALL_RANKS;
  for (uint32_t cell = 0, rank = 0; cell < mesh->used.cells; cell++)
    if (mesh->cells[cell].rank == NONE) rank = rank_region(mesh, stack, cell, rank);
  for (RankNode *node = mesh->ranks; node < mesh->ranks + mesh->used.cells; node++)
    if (node->above != NONE && mesh->ranks[node->above].bridge == NONE)
      node->above = mesh->ranks[node->above].above;
  list_close(&memory);
}

/* A bridge may have gone and its number been used again, but then that portal is plain anyway. */
static void strike_bridges_above(Mesh *mesh, uint32_t rank, uint32_t until) {
  for (; rank != NONE && until - rank >= mesh->ranks[rank].descendants;
       rank = mesh->ranks[rank].above) {
    uint32_t bridge = mesh->ranks[rank].bridge;
    if (bridge != NONE) mesh->portals[bridge].beyond = mesh->portals[bridge ^ 1].beyond = ALL_RANKS;
  }
}

INTERNAL void join_ranks(Mesh *mesh, uint32_t a, uint32_t b) {
  strike_bridges_above(mesh, a, b);
  strike_bridges_above(mesh, b, a);
}
