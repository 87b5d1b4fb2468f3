#include "navmesh.h"

#include "dead_ends.h"
#include "landmarks.h"

INTERNAL void navmesh_draft_divide(NavmeshDraft *draft) {
  triangulation_open(&draft->triangulation, draft->space.vertices.scratch);
  bool is_valid = triangulate_rings(&draft->triangulation, rings_view(&draft->space));
  ASSERT(is_valid);
  draft->landmarks = landmarks_wanted(&draft->space);
  convex_cells_merge(&draft->cells, &draft->triangulation);
}

/* Counts what a mesh needs room for. Any vertex may turn out to be a corner. */
static Navmesh navmesh_counts(const NavmeshDraft *draft) {
  return (Navmesh){.side_count = (uint32_t)draft->cells.edges.count,
                   .cell_count = (uint32_t)draft->cells.ends.count,
                   .corner_count = (uint32_t)draft->space.vertices.count,
                   .vertex_count = (uint32_t)draft->space.vertices.count,
                   .ring_count = rings_count(&draft->space),
                   .landmark_count = draft->landmarks};
}

INTERNAL size_t navmesh_bytes(const NavmeshDraft *draft) {
  Navmesh m = navmesh_counts(draft);
  return sizeof m + m.side_count * sizeof(CellSide) + m.vertex_count * sizeof(Vec) +
         m.corner_count * (sizeof(MeshCorner) + m.landmark_count * sizeof(double)) +
         m.cell_count * sizeof(MeshCell) + m.ring_count * sizeof(uint32_t) +
         tree_bytes(tree_node_bound(m.cell_count, FULL_LEAVES));
}

static void navmesh_lay_out(Navmesh *m) {
  m->sides = (CellSide *)(m + 1);
  m->vertices = (Vec *)(m->sides + m->side_count);
  m->landmark_distances = (double *)(m->vertices + m->vertex_count);
  m->corners = (MeshCorner *)(m->landmark_distances + (size_t)m->corner_count * m->landmark_count);
  m->cells = (MeshCell *)(m->corners + m->corner_count);
  m->ring_ends = (uint32_t *)(m->cells + m->cell_count);
  tree_lay_out(&m->tree, m->ring_ends + m->ring_count, tree_node_bound(m->cell_count, FULL_LEAVES));
}

static void copy_cells(Navmesh *mesh, const NavmeshDraft *draft, Scratch *scratch) {
  const Triangles *t = &draft->triangulation.triangles;
  const uint32_t *edges = draft->cells.edges.items, *ends = draft->cells.ends.items;
  List memory;
  uint32_t *side_of =
      list_open_array(&memory, scratch, sizeof(uint32_t), 4 * (size_t)draft->triangulation.count);
  for (uint32_t side = 0; side < mesh->side_count; side++) side_of[edges[side]] = side;
  for (uint32_t cell = 0, side = 0; cell < mesh->cell_count; cell++) {
    mesh->cells[cell] = (MeshCell){side, ends[cell], NONE, NONE};
    for (; side < ends[cell]; side++) {
      DirectedEdge e = t->edges[edges[side]];
      uint32_t twin = e.link & CONSTRAINED ? NONE : side_of[e.link];
      uint32_t next = side + 1 < ends[cell] ? side + 1 : mesh->cells[cell].first;
      mesh->sides[side] =
          (CellSide){t->points[e.origin], NONE, twin, next, cell, {0, RANK_MODULUS}};
    }
  }
  list_close(&memory);
}

/* Sets `corner` in each side that starts where a wall does, going leftward through the portals
 * round that vertex. Returns the wall that arrives there. */
static uint32_t set_corner(Navmesh *mesh, uint32_t side, uint32_t corner) {
  for (;;) {
    mesh->sides[side].corner = corner;
    uint32_t before = side_before(mesh, side);
    side = mesh->sides[before].twin;
    if (side == NONE) return before;
  }
}

static void find_corners(Navmesh *mesh) {
  const CellSide *sides = mesh->sides;
  uint32_t count = 0;
  for (uint32_t wall = 0; wall < mesh->side_count; wall++) {
    if (sides[wall].twin != NONE) continue;
    MeshCorner c = {wall, set_corner(mesh, wall, count), sides[wall].next};
    if (turn_through(&sides[c.arriving].at, &sides[wall].at, &sides[c.ahead].at) > 0)
      set_corner(mesh, wall, NONE);
    else mesh->corners[count++] = c;
  }
  ASSERT(count <= mesh->corner_count);
  mesh->corner_count = count;
}

static bool cell_footprint(const void *navmesh, uint32_t i, Footprint *footprint) {
  const Navmesh *mesh = navmesh;
  Box box = box_at(mesh->sides[mesh->cells[i].first].at);
  for (uint32_t side = mesh->cells[i].first + 1; side < mesh->cells[i].end; side++)
    box = box_union(box, box_at(mesh->sides[side].at));
  *footprint = (Footprint){.box = box, .layers = ALL_LAYERS};
  return true;
}

static double length_scale(const Navmesh *mesh) {
  double magnitude = 0;
  for (uint32_t i = 0; i < mesh->vertex_count; i++)
    magnitude = greater(magnitude, vec_max_norm(mesh->vertices[i]));
  return magnitude > 0x1p200 ? 0x1p-64 : magnitude < 0x1p-200 ? 0x1p128 : 1;
}

INTERNAL Navmesh *navmesh_build(void *memory, const NavmeshDraft *draft) {
  Scratch *scratch = draft->space.vertices.scratch;
  Navmesh *mesh = memory;
  *mesh = navmesh_counts(draft);
  navmesh_lay_out(mesh);
  memcpy(mesh->vertices, draft->space.vertices.items, mesh->vertex_count * sizeof(Vec));
  memcpy(mesh->ring_ends, draft->space.ends.items, mesh->ring_count * sizeof(uint32_t));
  mesh->validity = draft->space.validity;
  mesh->slack = draft->slack;
  mesh->scale = length_scale(mesh);
  copy_cells(mesh, draft, scratch);
  find_corners(mesh);
  mark_dead_ends(mesh, scratch);
  tree_build(&mesh->tree, (Source){mesh, mesh->cell_count, cell_footprint}, FULL_LEAVES, scratch);
  place_landmarks(mesh, scratch);
  return mesh;
}
