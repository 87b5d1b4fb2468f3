/* Making and changing navigation meshes. Each is worked out in scratch memory, as its size is known
 * only then, and is copied to its block. */
#include "navmesh.h"

#include "../navmesh/build.h"
#include "../navmesh/update.h"
#include "world.h"

INTERNAL Status allot_for_mesh(Call *call, const Navmesh *navmesh, Allotment *allotments,
                               size_t count) {
  uint64_t changes = navmesh->changes;
  call_allot(call, allotments, count);
  REQUIRE(call->context, navmesh->changes == changes, 1,
          "a finaliser updated the mesh during this call");
  return GEOM2D_OK;
}

static size_t mesh_bytes(const Mesh *mesh, MeshSize room) {
  Carver measure = {NULL, 0};
  mesh_copy(&measure, mesh, room);
  return measure.bytes;
}

static Mesh *mesh_in_block(void *block, const Mesh *mesh, MeshSize room) {
  return mesh_copy(&(Carver){block, 0}, mesh, room);
}

/* Copies all of a Navmesh but its Mesh. Returns NULL if there is no block. */
static Navmesh *navmesh_copy(Carver *carver, const Navmesh *from) {
  size_t corners = from->body.corners ? from->body.corners : 1;
  const Outline *outline = kind_has_outline(from->area.kind) ? from->area.outline : NULL;
  Navmesh *navmesh = carve(carver, from, 1, 1, sizeof *navmesh);
  Vec *core = carve(carver, from->body.core, corners, corners, sizeof(Vec));
  void *memory = carve(carver, NULL, 0, outline ? outline_copy_bytes(outline, false) : 0, 1);
  if (!navmesh) return NULL;
  navmesh->body.core = core;
  if (outline) navmesh->area.outline = outline_copy(memory, outline, false);
  if (navmesh->filter.except) navmesh->filter.except = &navmesh->except;
  return navmesh;
}

static Status give_navmesh(Call *call, const Navmesh *from, MeshSize room, Navmesh **made) {
  Carver measure = {NULL, 0};
  navmesh_copy(&measure, from);
  Allotment blocks[2] = {{measure.bytes, NULL}, {mesh_bytes(from->mesh, room), NULL}};
  TRY(allot_for_mesh(call, from, blocks, 2));
  Navmesh *navmesh = navmesh_copy(&(Carver){blocks[0].block, 0}, from);
  navmesh->mesh = mesh_in_block(blocks[1].block, from->mesh, room);
  for (int i = 0; i < 2; i++) call_hand_over(call, blocks[i].block);
  *made = navmesh;
  return GEOM2D_OK;
}

static Status outcome_of_space(Context *c, int argument, OffsetOutcome outcome) {
  if (outcome == OFFSET_OUT_OF_RANGE) return refuse_flaw(c, argument, TOO_LARGE);
  REQUIRE(c, outcome == OFFSET_MADE, argument, "mesh has " TOO_MANY_VERTICES);
  return GEOM2D_OK;
}

/* A rect that covers a box, or nearly so if no rect can. Its size is rounded up. */
static Shape rect_over(Box box) {
  Vec size = vec_sub(box.max, box.min);
  size = vec(lesser(size.x * (1 + 0x1p-50), DBL_MAX), lesser(size.y * (1 + 0x1p-50), DBL_MAX));
  return (Shape){.kind = GEOM2D_RECT, .rect = {box.min, size}};
}

/* The level in a zone, among the items that touch both it and the area's bounds. */
static MeshLevel level_in(Call *call, const Navmesh *navmesh, Box zone) {
  MeshLevel level = {&navmesh->area, &navmesh->body, NULL, 0, zone};
  if (!navmesh->is_of_world) return level;
  List ids;
  list_open(&ids, call_scratch(call), sizeof(uint64_t));
  Box searched = box_within(zone, shape_bounds(&navmesh->area));
  Shape probe = rect_over(searched);
  if (shape_flaw(&probe) != VALID || !box_covers(rect_box(&probe), searched))
    shape_copy(&probe, &navmesh->area);
  world_query(&call->query, &probe, &ids);
  const Shape **obstacles = scratch_take(call_scratch(call), ids.count, sizeof(const Shape *));
  for (size_t i = 0; i < ids.count; i++)
    obstacles[i] = query_shape(&call->query, (ItemId)((const uint64_t *)ids.items)[i]);
  level.obstacles = obstacles;
  level.count = ids.count;
  list_close(&ids);
  return level;
}

/* The area is in `argument`. The zone takes in all of it, with an ample margin on each scale that
 * matters: the area's size, the body's, and the rounding of their coordinates. */
static Status build_whole(Call *call, int argument, const Navmesh *navmesh, Mesh **built) {
  Box bounds = shape_bounds(&navmesh->area);
  Box zone = box_grown(bounds, box_size(bounds) / 16 + box_size(navmesh->body.reach) +
                                   box_magnitude(bounds) * 0x1p-20);
  MeshLevel level = level_in(call, navmesh, box_within(zone, ALL_DOUBLES));
  return outcome_of_space(call->context, argument, mesh_build(built, &level, call_scratch(call)));
}

/* The area is in `argument`, and the body in the next. */
static Status make_navmesh(Call *call, int argument, const Shape *area, const Shape *body,
                           Navmesh draft, Navmesh **made) {
  const Shape point = {.kind = GEOM2D_CIRCLE};
  List corners;
  list_open(&corners, call_scratch(call), sizeof(Vec));
  ShapeCopy *copy = scratch_take(call_scratch(call), 1, sizeof *copy); /* safe from finalisers */
  copy_open(copy, area, call_scratch(call));
  draft.area = copy->shape;
  draft.body = body_of(body ? body : &point, area, &corners);
  if (!box_is_finite(draft.body.reach) || !box_is_finite(origin_bounds(area, &draft.body)))
    return refuse_flaw(call->context, argument + 1, TOO_LARGE);
  TRY(build_whole(call, argument, &draft, &draft.mesh));
  MeshSize room = draft.is_of_world ? ample_room(draft.mesh->used) : draft.mesh->used;
  return give_navmesh(call, &draft, room, made);
}

static Status require_area_and_body(Context *c, const Shape *area, const Shape *body,
                                    int argument) {
  TRY(require_drawable_solid(c, area, argument));
  return !body || body->kind == GEOM2D_CIRCLE ? GEOM2D_OK : require_mover(c, body, argument + 1);
}

Status geom2d_navmesh(Context *c, const Shape *area, const Shape *body, Navmesh **made) {
  CHECK_POINTERS(c, is_given_shape(c, 1, area) && (!body || is_given_shape(c, 2, body)) &&
                        is_given(c, 3, made));
  TRY(require_area_and_body(c, area, body, 1));
  BEGIN_CALL(call, c);
  return call_end(&call, make_navmesh(&call, 1, area, body, (Navmesh){0}, made));
}

Status geom2d_world_navmesh(Context *c, World *w, const Shape *area, const Shape *body,
                            const geom2d_Filter *filter, Navmesh **made) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given_shape(c, 2, area) &&
                        (!body || is_given_shape(c, 3, body)) && is_given(c, 5, made));
  TRY(require_area_and_body(c, area, body, 2));
  Navmesh draft = {.is_of_world = true, .has_filter = filter && !is_for_script(c)};
  if (draft.has_filter) draft.filter = *filter;
  if (draft.filter.except) draft.except = *draft.filter.except;
  BEGIN_QUERY(call, c, w, filter);
  return call_end(&call, make_navmesh(&call, 2, area, body, draft, made));
}

Status geom2d_navmesh_clone(Context *c, const Navmesh *mesh, Navmesh **made) {
  CHECK_POINTERS(c, is_given(c, 1, mesh) && is_given(c, 2, made));
  BEGIN_CALL(call, c);
  return call_end(&call, give_navmesh(&call, mesh, mesh->mesh->room, made));
}

void geom2d_navmesh_free(Navmesh *mesh) {
  if (!mesh) return;
  free_handed_over(mesh->mesh);
  free_handed_over(mesh);
}

/* Gives a Navmesh a new block, with a copy of a mesh to which a plan is applied if there is one. */
static Status replace_mesh(Call *call, Navmesh *navmesh, const Mesh *from, MeshSize size,
                           UpdatePlan *plan) {
  MeshSize room = ample_room(size);
  room.nodes = room.nodes < from->tree.used ? from->tree.used : room.nodes;
  Allotment block = {mesh_bytes(from, room), NULL};
  TRY(allot_for_mesh(call, navmesh, &block, 1));
  Mesh *mesh = mesh_in_block(block.block, from, room);
  if (plan) apply_update(mesh, plan, call_scratch(call));
  call_hand_over(call, mesh);
  release_block(call->context, navmesh->mesh);
  navmesh->mesh = mesh;
  return GEOM2D_OK;
}

/* Returns GEOM2D_NO if the window will not do. A filter may itself update the mesh, so that is read
 * only now. This is out of line to keep its lists off the stack while filters run. */
OUT_OF_LINE Status update_in_window(Call *call, Navmesh *navmesh, Box window, MeshLevel level,
                                    UpdatePlan *plan) {
  Scratch *scratch = call_scratch(call);
  Rings space;
  rings_open(&space, scratch);
  TRY(outcome_of_space(call->context, 2, free_space(&space, &level)));
  bool is_planned = plan_update(plan, navmesh->mesh, &level, rings_view(&space), window, scratch);
  rings_close(&space);
  if (!is_planned) return GEOM2D_NO;
  MeshSize size = size_after_update(navmesh->mesh, plan);
  if (has_room_for(navmesh->mesh, size)) apply_update(navmesh->mesh, plan, NULL);
  else TRY(replace_mesh(call, navmesh, navmesh->mesh, size, plan));
  return GEOM2D_YES;
}

/* Tries ever larger windows, up to one that takes a new mesh. */
static Status update_navmesh(Call *call, Navmesh *navmesh, Box changed) {
  const Body *body = &navmesh->body;
  Box bounds = shape_bounds(&navmesh->area);
  if (!boxes_meet(changed, bounds)) return GEOM2D_OK;
  UpdatePlan *plan = scratch_take(call_scratch(call), 1, sizeof *plan);
  for (int attempt = 0;; attempt++) {
    Box window = update_window(changed, body, attempt);
    Box zone = zone_round(window, body, navmesh->mesh->widest);
    if (!is_finite(box_size(zone)) || box_covers(window, origin_bounds(&navmesh->area, body)))
      break;
    Status status = update_in_window(call, navmesh, window, level_in(call, navmesh, zone), plan);
    if (status != GEOM2D_NO) return status;
  }
  Mesh *built;
  TRY(build_whole(call, 2, navmesh, &built));
  return replace_mesh(call, navmesh, built, built->used, NULL);
}

Status geom2d_navmesh_update(Context *c, Navmesh *mesh, World *w, const Shape *region,
                             const geom2d_Filter *filter) {
  CHECK_POINTERS(c, is_given(c, 1, mesh) && is_given(c, 2, w) && is_given_shape(c, 3, region));
  REQUIRE(c, mesh->is_of_world, 1, "this mesh was made without a world: use world:navmesh");
  TRY(require_bounded(c, region, 3));
  Box changed = shape_bounds(region);
  BEGIN_QUERY(call, c, w, !filter && mesh->has_filter ? &mesh->filter : filter);
  Status status = update_navmesh(&call, mesh, changed);
  mesh->changes += status == GEOM2D_OK;
  return call_end(&call, status);
}
