#include "regions.h"

#include "../base/hash.h"

/* A breadth-first search within a region. Its cells are chained through their links. */
typedef struct {
  uint32_t first, next, last;
  uint64_t mark;
} RegionFlood;

static RegionFlood region_flood_from(Mesh *mesh, uint32_t cell) {
  mesh->cells[cell].link = NONE;
  return (RegionFlood){cell, cell, cell, mesh->cells[cell].mark = ++mesh->marks};
}

/* Spreads from the next cell. Returns whether that met a cell with another flood's mark. */
static bool region_flood_meets(Mesh *mesh, RegionFlood *flood, uint64_t other) {
  const MeshCell *from = &mesh->cells[flood->next];
  for (const CellVertex *v = cell_start(mesh, flood->next); v < cell_end(mesh, flood->next); v++) {
    if (v->portal == NONE) continue;
    MeshCell *beyond = &mesh->cells[cell_beyond(mesh, v->portal)];
    if (beyond->region != from->region || beyond->mark == flood->mark) continue;
    if (beyond->mark == other) return true;
    beyond->mark = flood->mark;
    beyond->link = NONE;
    flood->last = mesh->cells[flood->last].link = cell_beyond(mesh, v->portal);
  }
  flood->next = from->link;
  return false;
}

/* Races from two cells. The part that runs dry first, if one does, joins the other's region. If it
 * is in that already, it becomes a new one. */
static void race_regions(Mesh *mesh, uint32_t a, uint32_t b) {
  RegionFlood floods[2];
  floods[0] = region_flood_from(mesh, a);
  floods[1] = region_flood_from(mesh, b);
  int turn = 0;
  for (;; turn ^= 1) {
    if (region_flood_meets(mesh, &floods[turn], floods[!turn].mark)) return;
    if (floods[turn].next == NONE) break;
  }
  uint64_t region = mesh->cells[floods[!turn].first].region;
  if (region == mesh->cells[floods[turn].first].region) region = ++mesh->regions;
  for (uint32_t cell = floods[turn].first; cell != NONE; cell = mesh->cells[cell].link)
    mesh->cells[cell].region = region;
}

/* Leaves no portal between two regions. */
static void join_regions(Mesh *mesh, const uint32_t *cells, size_t count) {
  for (size_t i = 0; i < count; i++) mesh->cells[cells[i]].region = ++mesh->regions;
  for (size_t i = 0; i < count; i++) {
    for (const CellVertex *v = cell_start(mesh, cells[i]); v < cell_end(mesh, cells[i]); v++) {
      uint32_t beyond = v->portal == NONE ? cells[i] : cell_beyond(mesh, v->portal);
      if (mesh->cells[beyond].region != mesh->cells[cells[i]].region)
        race_regions(mesh, cells[i], beyond);
    }
  }
}

/* The slot of a region's cell in an open hash table of cells, or else the empty one for it. */
static uint32_t *slot_of_region(uint32_t *table, size_t slots, const Mesh *mesh, uint64_t region) {
  size_t slot = hash_bucket(mix_bits(region), slots);
  while (table[slot] != NONE && mesh->cells[table[slot]].region != region)
    slot = slot + 1 < slots ? slot + 1 : 0;
  return &table[slot];
}

/* Every part of a region that has come apart has a new cell. Each races the latest one before it
 * that is still in its region, unless an earlier race has reached it, and so vouches for it. */
static void part_regions(Mesh *mesh, const uint32_t *cells, size_t count, uint32_t *rivals) {
  uint64_t before = mesh->marks;
  memset(rivals, 0xff, rival_slots(count) * sizeof *rivals);
  for (const uint32_t *cell = cells; cell < cells + count; cell++) {
    if (mesh->cells[*cell].mark > before) continue;
    uint64_t region = mesh->cells[*cell].region;
    uint32_t *rival = slot_of_region(rivals, rival_slots(count), mesh, region);
    if (*rival != NONE) race_regions(mesh, *cell, *rival);
    if (mesh->cells[*cell].region == region) *rival = *cell;
    ASSERT(mesh->cells[*rival].region == region);
  }
}

INTERNAL void mend_regions(Mesh *mesh, const uint32_t *cells, size_t count, uint32_t *rivals) {
  join_regions(mesh, cells, count);
  part_regions(mesh, cells, count, rivals);
}
