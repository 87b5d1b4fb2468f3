/* Asking a navigation mesh or a field the way. */
#include "../navmesh/path.h"
#include "../polygon/boolean/overlay.h"
#include "navmesh.h"
#include "outlines.h"

static double path_length(const Mesh *mesh, const geom2d_Vecs *path) {
  double length = 0;
  for (size_t i = 1; i < path->count; i++)
    length += mesh_distance(mesh, path->at[i - 1], path->at[i]);
  return length * mesh->unscale;
}

Status geom2d_navmesh_path(Context *c, const Navmesh *mesh, Vec start, Vec goal, geom2d_Vecs *path,
                           double *length) {
  CHECK_POINTERS(c, is_given(c, 1, mesh) && is_given(c, 4, path));
  REQUIRE_VEC(c, start, 2);
  REQUIRE_VEC(c, goal, 3);
  BEGIN_CALL(call, c);
  List found;
  list_open(&found, call_scratch(&call), sizeof(Vec));
  bool exists = mesh_path(mesh->mesh, start, goal, &found);
  refill_vecs(&call, path, &found);
  if (exists && length) *length = path_length(mesh->mesh, path);
  return call_end(&call, answer(exists));
}

Status geom2d_navmesh_nearest(Context *c, const Navmesh *mesh, Vec point, const Vec *from,
                              Vec *nearest) {
  CHECK_POINTERS(c, is_given(c, 1, mesh) && is_given(c, 4, nearest));
  REQUIRE_VEC(c, point, 2);
  Vec start = from ? *from : point;
  REQUIRE_VEC(c, start, 3);
  BEGIN_CALL(call, c);
  List starts, places;
  list_open(&starts, call_scratch(&call), sizeof(CellPlace));
  list_open(&places, call_scratch(&call), sizeof(CellPlace));
  Vec found = point;
  bool exists = (!from || put_on_mesh(mesh->mesh, &start, NULL, &starts)) &&
                put_on_mesh(mesh->mesh, &found, from ? &starts : NULL, &places);
  if (exists) *nearest = tidy_vec(found);
  return call_end(&call, answer(exists));
}

Status geom2d_navmesh_shape(Context *c, const Navmesh *mesh, Shape *made) {
  CHECK_POINTERS(c, is_given(c, 1, mesh) && is_given(c, 2, made));
  BEGIN_CALL(call, c);
  Rings walls, valid;
  rings_open(&walls, call_scratch(&call));
  rings_open(&valid, call_scratch(&call));
  rings_add_walls(&walls, mesh->mesh);
  if (!rings_resolve(&valid, &walls, POSITIVE_WINDING))
    return call_end(&call, refuse(c, 1, TOO_MANY_IN_RESULT));
  return call_end(&call, give_polygon(&call, &valid, made));
}

/* A new block has room to spare, as the next goal's map may be a little larger. */
static Status fill_field(Call *call, const Navmesh *navmesh, MapDraft *draft, Field **given) {
  Carver measure = {NULL, 0};
  path_map_of(&measure, draft);
  Field *field = *given;
  if (!field || field->bytes < measure.bytes) {
    Allotment blocks[2] = {{sizeof *field, NULL}, {measure.bytes + measure.bytes / 4, NULL}};
    TRY(allot_for_mesh(call, navmesh, field ? blocks + 1 : blocks, field ? 1 : 2));
    if (field) release_block(call->context, field->map);
    else call_hand_over(call, field = blocks[0].block);
    call_hand_over(call, blocks[1].block);
    *field = (Field){blocks[1].block, blocks[1].bytes};
  }
  path_map_of(&(Carver){(char *)field->map, 0}, draft);
  *given = field;
  return GEOM2D_YES;
}

Status geom2d_navmesh_field(Context *c, const Navmesh *mesh, Vec goal, Field **field) {
  CHECK_POINTERS(c, is_given(c, 1, mesh) && is_given(c, 3, field));
  REQUIRE_VEC(c, goal, 2);
  BEGIN_CALL(call, c);
  MapDraft *draft = scratch_take(call_scratch(&call), 1, sizeof *draft);
  if (!draft_path_map(draft, mesh->mesh, goal, call_scratch(&call)))
    return call_end(&call, GEOM2D_NO);
  return call_end(&call, fill_field(&call, mesh, draft, field));
}

void geom2d_field_free(Field *field) {
  if (!field) return;
  free_handed_over(field->map);
  free_handed_over(field);
}

Status geom2d_field_next(Context *c, const Field *field, Vec point, Vec *next, double *distance) {
  CHECK_POINTERS(c, is_given(c, 1, field) && is_given(c, 3, next));
  REQUIRE_VEC(c, point, 2);
  BEGIN_CALL(call, c);
  List places;
  list_open(&places, call_scratch(&call), sizeof(CellPlace));
  Heading heading;
  bool exists = path_map_heading(field->map, point, &places, &heading);
  if (exists) *next = tidy_vec(heading.next);
  if (exists && distance) *distance = heading.distance;
  return call_end(&call, answer(exists));
}
