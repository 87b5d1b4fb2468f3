#include "navmesh.h"

#include "../navmesh/free_space.h"
#include "../navmesh/locate.h"
#include "../navmesh/path_search.h"
#include "outlines.h"
#include "queries.h"
#include "triangles.h"

/* The area is argument `culprit`. */
static Status draft_navmesh(Call *call, int culprit, const Shape *area, double radius,
                            const Shape *const *obstacles, size_t count) {
  NavmeshDraft *draft = list_add(call_open_found(call, sizeof *draft));
  rings_open(&draft->space, call_scratch(call));
  OffsetOutcome outcome = free_space(&draft->space, area, radius, obstacles, count);
  if (outcome == OFFSET_OUT_OF_RANGE) return refuse_flaw(call, culprit, TOO_LARGE);
  REQUIRE(call, outcome == OFFSET_MADE, culprit, "mesh has " TOO_MANY_VERTICES);
  draft->slack = free_space_slack(area, radius);
  navmesh_draft_divide(draft);
  return API_YES;
}

INTERNAL Status api_navmesh_draft(Call *call, const Shape *area, double radius) {
  TRY(require_drawable_solid(call, area, 1));
  REQUIRE_LENGTH(call, radius, 2, "radius");
  CATCH_OUT_OF_MEMORY(call);
  return draft_navmesh(call, 1, area, radius, NULL, 0);
}

INTERNAL Status api_world_navmesh_draft(Call *call, World *w, const Shape *area, double radius,
                                        double mask) {
  TRY(require_drawable_solid(call, area, 2));
  REQUIRE_LENGTH(call, radius, 3, "radius");
  TRY(begin_query(call, w, mask, 4));
  CATCH_OUT_OF_MEMORY(call);
  List *items = call_open_found(call, sizeof(uint64_t)), memory;
  world_query(&call->query, area, items);
  const Shape **obstacles =
      list_open_array(&memory, call_scratch(call), sizeof(const Shape *), items->count);
  for (size_t i = 0; i < items->count; i++)
    obstacles[i] = query_shape(&call->query, (ItemId)((const uint64_t *)items->items)[i]);
  return draft_navmesh(call, 2, area, radius, obstacles, items->count);
}

INTERNAL Status api_navmesh_finish(Call *call, void *memory) {
  CATCH_OUT_OF_MEMORY(call);
  navmesh_build(memory, call->found.items);
  return API_YES;
}

INTERNAL Status api_navmesh_path(Call *call, const Navmesh *mesh, double x1, double y1, double x2,
                                 double y2) {
  REQUIRE_XY(call, x1, y1, 2);
  REQUIRE_XY(call, x2, y2, 3);
  CATCH_OUT_OF_MEMORY(call);
  List *path = call_open_found(call, sizeof(Vec));
  if (!navmesh_path(mesh, vec(x1, y1), vec(x2, y2), path)) return API_NO;
  const Vec *v = path->items;
  double length = 0;
  for (size_t i = 1; i < path->count; i++) length += unscaled(span_length(span(v[i - 1], v[i])));
  return give_number(call, 0, length);
}

INTERNAL Status api_navmesh_nearest(Call *call, const Navmesh *mesh, double x, double y) {
  REQUIRE_XY(call, x, y, 2);
  return mesh->cell_count ? give_vec(call, 0, navmesh_nearest(mesh, vec(x, y))) : API_NO;
}

INTERNAL Status api_navmesh_shape(Call *call, const Navmesh *mesh, Rings *rings) {
  CATCH_OUT_OF_MEMORY(call);
  rings_open(rings, call_scratch(call));
  for (uint32_t ring = 0, start = 0; ring < mesh->ring_count; start = mesh->ring_ends[ring++]) {
    rings_add_all(rings, mesh->vertices + start, mesh->ring_ends[ring] - start);
    rings_end_ring(rings);
  }
  rings->validity = mesh->validity;
  return mesh->ring_count ? API_YES : API_NO;
}
