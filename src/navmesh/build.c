#include "build.h"

#include "../world/seam.h"
#include "dead_ends.h"
#include "division.h"
#include "landmarks.h"

static Mesh *mesh_of_draft(const CellDraft *draft, const MeshLevel *level, Scratch *scratch) {
  uint32_t cells = (uint32_t)draft->cells.count;
  MeshSize used = {(uint32_t)draft->vertices.count, draft->next_portal, cells,
                   tree_node_bound(cells, ROOMY_LEAVES)};
  Box bounds = origin_bounds(level->area, level->body);
  double magnitude = box_magnitude(bounds), size = box_size(bounds) + rounding_at(magnitude);
  /* The estimates take the fourth power of a length, so only a mesh between these has them. */
  double scale = magnitude > 0x1p200 ? 0x1p-64 : magnitude < 0x1p-200 ? 0x1p128 : 1;
  /* The 4 makes this overflow before any turn can, and every turn is then found exactly. */
  double turn_error = 4 * size * size * (MESH_TURN_ERROR_BOUND / 4) + DBL_MIN;
  Mesh *mesh = scratch_take(scratch, 1, sizeof *mesh);
  *mesh = (Mesh){.vertices = draft->vertices.items,
                 .portals = scratch_take(scratch, used.portals, sizeof(Portal)),
                 .cells = draft->cells.items,
                 .turn_error = turn_error,
                 .extent = lesser(size, DBL_MAX) * scale,
                 .scale = scale,
                 .unscale = 1 / scale,
                 .slack = level->body->slack,
                 .widest = widest_radius(level, 0),
                 .ranks = scratch_take(scratch, used.cells + 1, sizeof(RankNode)),
                 .rank_count = used.cells + 1,
                 .used = used,
                 .room = used,
                 .vacant_cell = NONE,
                 .vacant_portal = NONE};
  memset(mesh->vacant_runs, 0xff, sizeof mesh->vacant_runs);
  mesh->ranks[used.cells] = (RankNode){1, NONE, NONE}; /* for the cells that replace none */
  void *nodes = scratch_take(scratch, editable_tree_bytes(used.cells, used.nodes), 1);
  editable_tree_lay_out(&mesh->tree, nodes, used.cells, used.nodes);
  return mesh;
}

/* It closes `space`. Out of line, its lists are not on the stack under the deep free_space. */
OUT_OF_LINE void draft_space(CellDraft *draft, Rings *space, double radius) {
  Border border;
  border_open(&border, space->vertices.scratch);
  border_add_rings(&border, rings_view(space));
  rings_close(space);
  bool is_divided = divide_into_cells(draft, &border, radius);
  ASSERT(is_divided);
  border_close(&border);
}

static OffsetOutcome draft_level(CellDraft *draft, const MeshLevel *level, Scratch *scratch) {
  Rings space;
  rings_open(&space, scratch);
  OffsetOutcome outcome = free_space(&space, level);
  if (outcome != OFFSET_MADE) rings_clear(&space);
  draft_space(draft, &space, level->body->radius);
  return outcome;
}

INTERNAL OffsetOutcome mesh_build(Mesh **made, const MeshLevel *level, Scratch *scratch) {
  CellDraft *draft = scratch_take(scratch, 1, sizeof *draft);
  cell_draft_open(draft, 0, scratch);
  OffsetOutcome outcome = draft_level(draft, level, scratch);
  if (outcome != OFFSET_MADE) return outcome;
  Mesh *mesh = *made = mesh_of_draft(draft, level, scratch);
  for (uint32_t cell = 0; cell < mesh->used.cells; cell++) link_cell(mesh, cell);
  for (uint32_t cell = 0; cell < mesh->used.cells; cell++) mark_cell(mesh, cell);
  mark_dead_ends(mesh, scratch);
  tree_build(&mesh->tree, cell_source(mesh), ROOMY_LEAVES, scratch);
  place_landmarks(mesh, level, scratch);
  return OFFSET_MADE;
}
