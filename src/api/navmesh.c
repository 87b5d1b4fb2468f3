/* Navigation meshes. One is made in two steps, as its size is known only after the first: a draft
 * in scratch memory, and from that the mesh, in one block. */
#include "../navmesh/free_space.h"
#include "../navmesh/locate.h"
#include "../navmesh/path_search.h"
#include "outlines.h"
#include "world.h"

/* The area is in `argument`. A draft is too large for a small stack. */
static Status give_navmesh(Call *call, int argument, const Shape *area, double radius,
                           const Shape *const *obstacles, size_t count, Navmesh **made) {
  NavmeshDraft *draft = scratch_take(call_scratch(call), 1, sizeof *draft);
  rings_open(&draft->space, call_scratch(call));
  OffsetOutcome outcome = free_space(&draft->space, area, radius, obstacles, count);
  if (outcome == OFFSET_OUT_OF_RANGE) return refuse_flaw(call->context, argument, TOO_LARGE);
  REQUIRE(call->context, outcome == OFFSET_MADE, argument, "mesh has " TOO_MANY_VERTICES);
  draft->slack = free_space_slack(area, radius);
  navmesh_draft_divide(draft);
  Navmesh *mesh = navmesh_build(call_allot_one(call, navmesh_bytes(draft)), draft);
  call_hand_over(call, mesh);
  *made = mesh;
  return GEOM2D_OK;
}

Status geom2d_navmesh(Context *c, const Shape *area, double radius, Navmesh **made) {
  CHECK_POINTERS(c, is_given_shape(c, 1, area) && is_given(c, 3, made));
  TRY(require_drawable_solid(c, area, 1));
  REQUIRE_LENGTH(c, radius, 2, "radius");
  BEGIN_CALL(call, c);
  return call_end(&call, give_navmesh(&call, 1, area, radius, NULL, 0, made));
}

Status geom2d_world_navmesh(Context *c, World *w, const Shape *area, double radius,
                            const geom2d_Filter *filter, Navmesh **made) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given_shape(c, 2, area) && is_given(c, 5, made));
  TRY(require_drawable_solid(c, area, 2));
  REQUIRE_LENGTH(c, radius, 3, "radius");
  BEGIN_QUERY(call, c, w, filter);
  List ids, memory;
  list_open(&ids, call_scratch(&call), sizeof(uint64_t));
  world_query(&call.query, area, &ids);
  const Shape **obstacles =
      list_open_array(&memory, call_scratch(&call), sizeof(const Shape *), ids.count);
  for (size_t i = 0; i < ids.count; i++)
    obstacles[i] = query_shape(&call.query, (ItemId)((const uint64_t *)ids.items)[i]);
  return call_end(&call, give_navmesh(&call, 2, area, radius, obstacles, ids.count, made));
}

void geom2d_navmesh_free(Navmesh *mesh) {
  if (mesh) free_handed_over(mesh);
}

static double path_length(const geom2d_Vecs *path) {
  double length = 0;
  for (size_t i = 1; i < path->count; i++)
    length += unscaled(span_length(span(path->at[i - 1], path->at[i])));
  return length;
}

Status geom2d_navmesh_path(Context *c, const Navmesh *mesh, Vec start, Vec goal, geom2d_Vecs *path,
                           double *length) {
  CHECK_POINTERS(c, is_given(c, 1, mesh) && is_given(c, 4, path));
  REQUIRE_VEC(c, start, 2);
  REQUIRE_VEC(c, goal, 3);
  BEGIN_CALL(call, c);
  List found;
  list_open(&found, call_scratch(&call), sizeof(Vec));
  bool exists = navmesh_path(mesh, start, goal, &found);
  refill_vecs(&call, path, &found);
  if (exists && length) *length = path_length(path);
  return call_end(&call, answer(exists));
}

Status geom2d_navmesh_nearest(Context *c, const Navmesh *mesh, Vec point, Vec *nearest) {
  CHECK_POINTERS(c, is_given(c, 1, mesh) && is_given(c, 3, nearest));
  REQUIRE_VEC(c, point, 2);
  if (mesh->cell_count == 0) return GEOM2D_NO;
  *nearest = tidy_vec(navmesh_nearest(mesh, point));
  return GEOM2D_YES;
}

Status geom2d_navmesh_shape(Context *c, const Navmesh *mesh, Shape *made) {
  CHECK_POINTERS(c, is_given(c, 1, mesh) && is_given(c, 2, made));
  BEGIN_CALL(call, c);
  Rings rings;
  rings_open(&rings, call_scratch(&call));
  for (uint32_t ring = 0, start = 0; ring < mesh->ring_count; start = mesh->ring_ends[ring++]) {
    rings_add_all(&rings, mesh->vertices + start, mesh->ring_ends[ring] - start);
    rings_end_ring(&rings);
  }
  rings.validity = mesh->validity;
  return call_end(&call, give_polygon(&call, &rings, made));
}
