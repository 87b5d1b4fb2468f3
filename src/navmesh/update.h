/* Changes a mesh where its obstacles have changed, at a cost that goes by the change.
 *
 * The free space is worked out again in a window round the change, and spliced in (splice.h). The
 * cells that touch the window, the *cavity*, are then divided again. All that is *planned* in
 * scratch memory. Applying the plan needs no more, and so cannot fail halfway. */
#ifndef GEOM2D_NAVMESH_UPDATE_H
#define GEOM2D_NAVMESH_UPDATE_H

#include "division.h"
#include "free_space.h"

/* It points into itself, so it is never copied. */
typedef struct {
  List cavity; /* of uint32_t */
  CellDraft draft;
  List rows;    /* of uint32_t: by vertex of the draft, its landmarks' row */
  List changed; /* of uint32_t: see list_changed_pieces */
  double widest;
  List portals, cells, rivals, kept; /* working room for apply_update */
} UpdatePlan;

/* The window for an attempt at a change within a box. Each attempt's is larger, without bound. */
INTERNAL Box update_window(Box changed, const Body *body, int attempt);

/* A zone for a MeshLevel that gives the free space in a window. */
INTERNAL Box zone_round(Box window, const Body *body, double widest);

/* Opens a plan and fills it. Returns false, with it closed, if the window will not do. Only marks
 * in the mesh are changed. */
INTERNAL bool plan_update(UpdatePlan *plan, Mesh *mesh, const MeshLevel *level, RingsView space,
                          Box window, Scratch *scratch);

/* What a mesh needs room for to take a plan. */
INTERNAL MeshSize size_after_update(const Mesh *mesh, const UpdatePlan *plan);

INLINE bool has_room_for(const Mesh *mesh, MeshSize size) {
  return size.vertices <= mesh->room.vertices && size.portals <= mesh->room.portals &&
         size.cells <= mesh->room.cells && size.nodes <= mesh->room.nodes;
}

/* Applies a plan to the mesh that it was made for, or to a copy. With no `scratch` it edits the
 * tree. Otherwise it builds that afresh, which needs no room to spare, and may fail. */
INTERNAL void apply_update(Mesh *mesh, UpdatePlan *plan, Scratch *scratch);

#endif
