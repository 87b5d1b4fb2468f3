#include "update.h"

#include "../world/seam.h"
#include "dead_ends.h"
#include "landmarks.h"
#include "regions.h"
#include "splice.h"

/* A window's margin is at least this many roundings, so that SPLICE_TOLERANCE of it is still many.
 * The window round a change of no size could otherwise never grow. */
#define LEAST_MARGIN 0x1p20

/* The margin has room for the chords of the body and of what changed. Its factors are no round
 * numbers, which keeps a window's edge off the vertices of a grid. */
INTERNAL Box update_window(Box changed, const Body *body, int attempt) {
  Box box = origins_near(changed, body);
  double rounding = rounding_at(greater(box_magnitude(box), box_magnitude(changed)));
  double margin = greater(0.01372549 * box_size(box), LEAST_MARGIN * rounding);
  for (double growth = 2.718281; attempt > 0 && margin <= DBL_MAX; attempt--, growth *= 1.5)
    margin *= growth;
  return box_grown(box, margin);
}

INTERNAL Box zone_round(Box window, const Body *body, double widest) {
  Box zone = touched_from(window, body);
  return box_grown(zone, 2 * CHORD_ERROR * (box_size(zone) + widest));
}

/* A portal between the cavity and a cell that stays, and the rank that was on its inner side. */
typedef struct {
  uint32_t portal, rank;
} KeptPortal;

static void open_working_room(UpdatePlan *plan, const Mesh *mesh, Scratch *scratch) {
  size_t vertices = plan->draft.vertices.count, cells = plan->draft.cells.count;
  list_open_array(&plan->portals, scratch, sizeof(uint32_t),
                  (plan->draft.next_portal - mesh->used.portals) / 2);
  list_open_array(&plan->cells, scratch, sizeof(uint32_t), cells);
  list_open_array(&plan->rivals, scratch, sizeof(uint32_t), rival_slots(cells));
  list_open_array(&plan->rows, scratch, sizeof(uint32_t), mesh->landmarks.row_count ? vertices : 0);
  list_open(&plan->changed, scratch, sizeof(uint32_t));
  list_open(&plan->kept, scratch, sizeof(KeptPortal));
  for (const uint32_t *cell = plan->cavity.items, *end = cell + plan->cavity.count; cell < end;
       cell++)
    for (const CellVertex *v = cell_start(mesh, *cell); v < cell_end(mesh, *cell); v++)
      if (v->portal != NONE && !is_in_cavity(mesh, cell_beyond(mesh, v->portal)))
        LIST_PUSH(&plan->kept, KeptPortal, (KeptPortal){v->portal, mesh->cells[*cell].rank});
}

INTERNAL OWN_FRAME bool plan_update(UpdatePlan *plan, Mesh *mesh, const MeshLevel *level,
                                    RingsView space, Box window, Scratch *scratch) {
  Border border;
  border_open(&border, scratch);
  list_open(&plan->cavity, scratch, sizeof(uint32_t));
  cell_draft_open(&plan->draft, mesh->used.portals, scratch);
  bool is_planned = splice_walls(&border, &plan->cavity, mesh, space, window) &&
                    divide_into_cells(&plan->draft, &border, level->body->radius);
  border_close(&border);
  if (!is_planned) {
    cell_draft_close(&plan->draft);
    list_close(&plan->cavity);
    return false;
  }
  open_working_room(plan, mesh, scratch);
  plan->widest = widest_radius(level, mesh->widest);
  if (mesh->landmarks.row_count) {
    inherit_rows(plan->rows.items, &plan->draft.vertices, mesh, &plan->cavity);
    list_changed_pieces(&plan->changed, &mesh->landmarks, level,
                        box_within(touched_from(window, level->body), shape_bounds(level->area)));
  }
  return true;
}

/* Runs of vertices are given out in multiples of this, so that a vacant one is likely to fit. */
enum { RUN_STEP = 8 };

INTERNAL MeshSize size_after_update(const Mesh *mesh, const UpdatePlan *plan) {
  uint32_t cells = (uint32_t)plan->draft.cells.count;
  const Tree *tree = &mesh->tree;
  /* An insertion may split a node at each height, and add one above. */
  uint64_t nodes = tree->used - tree->free_count + (uint64_t)(cells + 1) * (tree->height + 2);
  return (MeshSize){mesh->used.vertices + (uint32_t)plan->draft.vertices.count + cells * RUN_STEP,
                    plan->draft.next_portal, mesh->used.cells + cells,
                    nodes < NONE && tree->height + 2 < MAX_HEIGHT ? (uint32_t)nodes : NONE};
}

static void vacate_cell(Mesh *mesh, uint32_t index) {
  MeshCell *cell = &mesh->cells[index];
  for (const CellVertex *v = cell_start(mesh, index); v < cell_end(mesh, index); v++) {
    mesh->wall_count -= v->portal == NONE;
    if (v->portal == NONE || v->portal & 1 || !is_in_cavity(mesh, cell_beyond(mesh, v->portal)))
      continue;
    mesh->portals[v->portal].vertex = mesh->vacant_portal;
    mesh->vacant_portal = v->portal;
  }
  mesh->vertices[cell->first].portal = mesh->vacant_runs[cell->room];
  mesh->vacant_runs[cell->room] = cell->first;
  cell->count = 0;
  cell->link = mesh->vacant_cell;
  mesh->vacant_cell = index;
}

static uint32_t take_portal(Mesh *mesh) {
  uint32_t portal = mesh->vacant_portal;
  if (portal == NONE) portal = (mesh->used.portals += 2) - 2;
  else mesh->vacant_portal = mesh->portals[portal].vertex;
  mesh->portals[portal].beyond = mesh->portals[portal ^ 1].beyond = ALL_RANKS;
  return portal;
}

/* Takes a cell with the smallest vacant run that holds its vertices, or else a new run. */
static uint32_t take_cell(Mesh *mesh, uint16_t count) {
  uint32_t index = mesh->vacant_cell, first;
  if (index == NONE) index = mesh->used.cells++;
  else mesh->vacant_cell = mesh->cells[index].link;
  uint16_t room = count;
  while (room <= MAX_CELL_VERTICES && mesh->vacant_runs[room] == NONE) room++;
  if (room <= MAX_CELL_VERTICES) {
    first = mesh->vacant_runs[room];
    mesh->vacant_runs[room] = mesh->vertices[first].portal;
  } else {
    room = (uint16_t)((count + RUN_STEP - 1) / RUN_STEP * RUN_STEP);
    first = (mesh->used.vertices += room) - room;
  }
  mesh->cells[index] = (MeshCell){.first = first, .count = count, .room = room, .rank = NONE};
  return index;
}

/* Moves a cell of the draft into the mesh. The draft's own portals are numbered from `drafted`. */
static uint32_t install_cell(Mesh *mesh, const UpdatePlan *plan, const MeshCell *cell,
                             uint32_t drafted) {
  uint32_t index = take_cell(mesh, cell->count), first = mesh->cells[index].first;
  CellVertex *v =
      memcpy(mesh->vertices + first, (CellVertex *)plan->draft.vertices.items + cell->first,
             cell->count * sizeof *v);
  for (const CellVertex *end = v + cell->count; v < end; v++)
    if (v->portal != NONE && v->portal >= drafted)
      v->portal = ((uint32_t *)plan->portals.items)[(v->portal - drafted) / 2] | (v->portal & 1);
  if (mesh->landmarks.row_count)
    memcpy(mesh->landmarks.row_of + first, (uint32_t *)plan->rows.items + cell->first,
           cell->count * sizeof(uint32_t));
  link_cell(mesh, index);
  return index;
}

/* Gives a rank to a new cell and to all that are joined to it and have none. */
static void spread_rank(Mesh *mesh, uint32_t cell, uint32_t rank) {
  mesh->cells[cell].rank = rank;
  mesh->cells[cell].link = NONE;
  for (uint32_t last = cell; cell != NONE; cell = mesh->cells[cell].link) {
    for (const CellVertex *v = cell_start(mesh, cell); v < cell_end(mesh, cell); v++) {
      uint32_t beyond = v->portal == NONE ? cell : cell_beyond(mesh, v->portal);
      if (mesh->cells[beyond].rank != NONE) continue;
      mesh->cells[beyond].rank = rank;
      mesh->cells[beyond].link = NONE;
      last = mesh->cells[last].link = beyond;
    }
  }
}

/* `spare` is the rank for cells that are joined to no old one. */
static void mend_ranks(Mesh *mesh, const UpdatePlan *plan, uint32_t spare) {
  for (const KeptPortal *p = plan->kept.items, *end = p + plan->kept.count; p < end; p++) {
    uint32_t cell = mesh->portals[p->portal].cell;
    if (mesh->cells[cell].rank == NONE) spread_rank(mesh, cell, p->rank);
    else join_ranks(mesh, mesh->cells[cell].rank, p->rank);
  }
  for (const uint32_t *cell = plan->cells.items, *end = cell + plan->draft.cells.count; cell < end;
       cell++)
    if (mesh->cells[*cell].rank == NONE) spread_rank(mesh, *cell, spare);
}

INTERNAL void apply_update(Mesh *mesh, UpdatePlan *plan, Scratch *scratch) {
  const uint32_t *cavity = plan->cavity.items, drafted = mesh->used.portals;
  uint32_t *cells = plan->cells.items, *portals = plan->portals.items;
  size_t count = plan->draft.cells.count;
  uint32_t spare_rank = plan->cavity.count ? mesh->cells[cavity[0]].rank : mesh->rank_count - 1;
  for (size_t i = 0; i < plan->cavity.count; i++) {
    if (!scratch) tree_remove(&mesh->tree, cell_source(mesh), cavity[i]);
    vacate_cell(mesh, cavity[i]);
  }
  for (uint32_t i = 0; i < (plan->draft.next_portal - drafted) / 2; i++)
    portals[i] = take_portal(mesh);
  for (size_t i = 0; i < count; i++) {
    cells[i] = install_cell(mesh, plan, (const MeshCell *)plan->draft.cells.items + i, drafted);
    Footprint footprint;
    if (!scratch && cell_source(mesh).get(mesh, cells[i], &footprint))
      tree_insert(&mesh->tree, cell_source(mesh), cells[i], footprint);
  }
  if (scratch) tree_build(&mesh->tree, cell_source(mesh), ROOMY_LEAVES, scratch);
  for (size_t i = 0; i < count; i++) mark_cell(mesh, cells[i]);
  for (size_t i = 0; i < count; i++) keep_rows_of_corners(mesh, cells[i]);
  mend_ranks(mesh, plan, spare_rank);
  mend_regions(mesh, cells, count, plan->rivals.items);
  note_changed_pieces(&mesh->landmarks, &plan->changed);
  mesh->widest = plan->widest;
}
