#include "landmark_bounds.h"

#include "funnel.h"

/* Narrows the bounds by a vertex that the point sees. A row's spread has room for the rounding. */
static void bound_by_vertex(LandmarkBounds *bounds, const Mesh *mesh, const CellVertex *v, Vec p) {
  const Landmarks *l = &mesh->landmarks;
  uint32_t index = l->row_of[v - mesh->vertices];
  if (index == NONE) return;
  const LandmarkRow *row = &l->rows[index];
  float margin =
      (float)(mesh_distance(mesh, v->at, p) * l->unit * (1 + ROW_ERROR_BOUND) + row->spread);
  for (int k = 0; k < LANDMARK_COUNT; k++) {
    bounds->least[k] = greater_float(bounds->least[k], row->distances[k] - margin);
    bounds->most[k] = lesser_float(bounds->most[k], row->distances[k] + margin);
  }
}

/* Goes one way from a point through its cell, for as long as it sees any further. */
static void bound_one_way(LandmarkBounds *bounds, const Mesh *mesh, Vec p, const CellVertex *v,
                          int step) {
  const CellVertex *horizon[2] = {NULL, NULL}; /* by side: the last vertex that was seen */
  for (; !(v->flags & IS_TIP) || !vec_equal(v->at, p); v += step) {
    unsigned side = (v->flags & ON_CEILING) ^ (step < 0);
    bool is_hidden = horizon[side] && toward_side(mesh, side, &p, &horizon[side]->at, &v->at) > 0;
    if (!is_hidden && horizon[!side] &&
        toward_side(mesh, !side, &p, &horizon[!side]->at, &v->at) > 0)
      return;
    if (!is_hidden) bound_by_vertex(bounds, mesh, v, p);
    if (!is_hidden && !vec_equal(v->at, p)) horizon[side] = v;
    if (v->flags & IS_TIP) return;
  }
}

INTERNAL void landmark_bounds(LandmarkBounds *bounds, const Mesh *mesh, Vec p,
                              const CellPlace *places, size_t count) {
  for (size_t i = 0; i < count && landmarks_hold(&mesh->landmarks); i++) {
    LandmarkBounds here;
    for (int k = 0; k < LANDMARK_COUNT; k++) {
      here.least[k] = 0;
      here.most[k] = INFINITY;
    }
    bound_one_way(&here, mesh, p, places[i].right, 1);
    bound_one_way(&here, mesh, p, places[i].left, -1);
    for (int k = 0; k < LANDMARK_COUNT; k++) {
      bounds->least[k] = i ? lesser_float(bounds->least[k], here.least[k]) : here.least[k];
      bounds->most[k] = i ? greater_float(bounds->most[k], here.most[k]) : here.most[k];
    }
  }
}
