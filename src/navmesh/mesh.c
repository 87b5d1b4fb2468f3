#include "mesh.h"

INTERNAL void link_cell(Mesh *mesh, uint32_t cell) {
  for (uint32_t i = mesh->cells[cell].first, end = i + mesh->cells[cell].count; i < end; i++) {
    uint32_t portal = mesh->vertices[i].portal;
    mesh->wall_count += portal == NONE;
    if (portal == NONE) continue;
    mesh->portals[portal].vertex = i;
    mesh->portals[portal].cell = cell;
  }
}

/* Marks a vertex that has portals, in every cell round it. */
static void mark_shared_vertex(Mesh *mesh, const CellVertex *v) {
  const CellVertex *leaving = v, *arriving = v;
  while (leaving->portal != NONE) leaving = toward_leaving_wall(mesh, leaving);
  while (previous_vertex(arriving)->portal != NONE) arriving = toward_arriving_wall(mesh, arriving);
  bool is_corner =
      mesh_turn(mesh, &previous_vertex(arriving)->at, &v->at, &next_vertex(leaving)->at) <= 0;
  for (v = leaving; v; v = toward_arriving_wall(mesh, v)) {
    CellVertex *marked = mesh->vertices + (v - mesh->vertices);
    marked->flags &= (uint8_t) ~(IS_CORNER | IS_HEAD);
    marked->flags |= is_corner ? HAS_PORTALS | IS_CORNER | IS_HEAD : HAS_PORTALS;
    marked->at_walls[ON_RIGHT] = (uint32_t)(leaving - mesh->vertices);
    marked->at_walls[ON_LEFT] = (uint32_t)(arriving - mesh->vertices);
  }
}

/* The tangent of the greatest turn between two chords of an arc, and how much longer than the other
 * either may be. These only decide how much work a search does at once. */
#define ARC_TURN 0.6
#define ARC_EVENNESS 2

/* Whether two walls could be chords of one arc, and if so which of them are short enough. */
enum { SHORT_BEFORE = 1, SHORT_AFTER = 2, IS_SMOOTH = 4 };

static unsigned smoothness_of(Vec before, Vec after) {
  if (!(-vec_cross(before, after) < ARC_TURN * vec_dot(before, after))) return 0;
  double first = vec_dot(before, before), second = vec_dot(after, after);
  return IS_SMOOTH | (first <= ARC_EVENNESS * ARC_EVENNESS * second ? SHORT_BEFORE : 0) |
         (second <= ARC_EVENNESS * ARC_EVENNESS * first ? SHORT_AFTER : 0);
}

/* Marks a vertex as if it were on no arc, and returns its smoothness. */
INLINE unsigned mark_vertex(Mesh *mesh, CellVertex *v) {
  const CellVertex *before = previous_vertex(v), *after = next_vertex(v);
  if ((v->portal & before->portal) != NONE) {
    if (!(v->flags & HAS_PORTALS)) mark_shared_vertex(mesh, v);
    return 0;
  }
  v->at_walls[ON_RIGHT] = v->at_walls[ON_LEFT] = (uint32_t)(v - mesh->vertices);
  int turn = mesh_turn(mesh, &before->at, &v->at, &after->at);
  if (turn > 0) return 0;
  v->flags |= IS_CORNER | IS_HEAD;
  /* A funnel needs its roots to turn strictly, so a straight vertex is short at neither end. */
  if (turn == 0) return IS_SMOOTH;
  return smoothness_of(vec_sub(v->at, before->at), vec_sub(after->at, v->at));
}

/* A chord joins two corners, one of them smooth, and is short at each end that is. An arc cannot
 * go on through a tip, so the left one may be taken last. */
INTERNAL void mark_cell(Mesh *mesh, uint32_t cell) {
  CellVertex *tip = mesh->vertices + mesh->cells[cell].first, *from = tip;
  unsigned at_start = mark_vertex(mesh, tip);
  do {
    CellVertex *to = from + from->links[0];
    unsigned at_end = mark_vertex(mesh, to);
    if ((from->flags & to->flags & IS_CORNER) && (at_start | at_end) &&
        (!at_start || at_start & SHORT_AFTER) && (!at_end || at_end & SHORT_BEFORE)) {
      ASSERT(from->portal == NONE);
      to->flags |= ENDS_CHORD;
      if (!(to->flags & HAS_PORTALS)) to->flags &= (uint8_t)~IS_HEAD;
      to->along = from->along + mesh_distance(mesh, from->at, to->at);
      to->head = (int8_t)(from->head - from->links[0]);
    }
    from = to;
    at_start = at_end;
  } while (from != tip);
}

INTERNAL Box cell_bounds(const Mesh *mesh, uint32_t cell) {
  const CellVertex *v = cell_start(mesh, cell), *end = cell_end(mesh, cell);
  Box box = box_between(v->at, end[-1].at);
  for (v++; v < end - 1; v++) {
    box.min.y = lesser(box.min.y, v->at.y);
    box.max.y = greater(box.max.y, v->at.y);
  }
  return box;
}

static bool cell_footprint(const void *data, uint32_t cell, Footprint *footprint) {
  const Mesh *mesh = data;
  if (mesh->cells[cell].count == 0) return false;
  *footprint = (Footprint){.box = cell_bounds(mesh, cell), .layers = ALL_LAYERS};
  return true;
}

INTERNAL Source cell_source(const Mesh *mesh) {
  return (Source){mesh, mesh->used.cells, cell_footprint};
}

INTERNAL MeshSize ample_room(MeshSize used) {
  enum { SPARE_CELLS = 16 };
  uint32_t cells = used.cells + used.cells / 4 + SPARE_CELLS;
  return (MeshSize){used.vertices + used.vertices / 4 + SPARE_CELLS * 16,
                    used.portals + used.portals / 8 * 2 + SPARE_CELLS * 4, cells,
                    tree_node_bound(cells, ROOMY_LEAVES) + cells / 32 + 2 * SPARE_CELLS};
}

INTERNAL void *carve(Carver *carver, const void *items, size_t count, size_t room, size_t size) {
  enum { ALIGNMENT = 8 };
  char *part = carver->block ? carver->block + carver->bytes : NULL;
  carver->bytes += (room * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (part && count) memcpy(part, items, count * size);
  return part;
}

#define CARVE_ARRAY(carver, array, count, room)                                                    \
  ((array) = carve(carver, array, count, room, sizeof *(array)))

static void copy_landmarks(Carver *carver, Landmarks *l, uint32_t vertices, uint32_t room) {
  const Tree from = l->tree;
  CARVE_ARRAY(carver, l->rows, l->row_count, l->row_count);
  CARVE_ARRAY(carver, l->row_of, vertices, room);
  CARVE_ARRAY(carver, l->pieces, l->piece_count, l->piece_count);
  CARVE_ARRAY(carver, l->is_missing, l->piece_count, l->piece_count);
  void *nodes = carve(carver, NULL, 0, tree_bytes(from.used), 1);
  if (!nodes) return;
  tree_lay_out(&l->tree, nodes, from.used);
  tree_copy_arrays(&l->tree, &from, l->piece_count);
}

INTERNAL Mesh *mesh_copy(Carver *carver, const Mesh *from, MeshSize room) {
  Mesh copy = *from, *mesh = carve(carver, NULL, 0, 1, sizeof *mesh);
  const MeshSize used = from->used;
  ASSERT(used.vertices <= room.vertices && used.portals <= room.portals &&
         used.cells <= room.cells && from->tree.used <= room.nodes);
  copy.room = room;
  CARVE_ARRAY(carver, copy.vertices, used.vertices, room.vertices);
  CARVE_ARRAY(carver, copy.portals, used.portals, room.portals);
  CARVE_ARRAY(carver, copy.cells, used.cells, room.cells);
  CARVE_ARRAY(carver, copy.ranks, from->rank_count, from->rank_count);
  if (copy.landmarks.row_count)
    copy_landmarks(carver, &copy.landmarks, used.vertices, room.vertices);
  void *nodes = carve(carver, NULL, 0, editable_tree_bytes(room.cells, room.nodes), 1);
  if (!mesh) return NULL;
  editable_tree_lay_out(&copy.tree, nodes, room.cells, room.nodes);
  tree_copy_arrays(&copy.tree, &from->tree, used.cells);
  *mesh = copy;
  return mesh;
}

INTERNAL void rings_add_walls(Rings *rings, const Mesh *mesh) {
  List memory;
  bool *is_added = list_open_array(&memory, rings->vertices.scratch, 1, mesh->used.vertices);
  memset(is_added, 0, mesh->used.vertices);
  for (uint32_t cell = 0; cell < mesh->used.cells; cell++) {
    for (const CellVertex *first = cell_start(mesh, cell); first < cell_end(mesh, cell); first++) {
      if (first->portal != NONE || is_added[first - mesh->vertices]) continue;
      for (const CellVertex *v = first; !is_added[v - mesh->vertices];
           v = at_wall(mesh, next_vertex(v), ON_RIGHT)) {
        is_added[v - mesh->vertices] = true;
        rings_add(rings, v->at);
      }
      rings_end_ring(rings);
    }
  }
  list_close(&memory);
}
