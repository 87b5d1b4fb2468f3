/* Navigation meshes and fields: making them, and their methods. */
#include "../api/navmesh.h"
#include "making.h"
#include "module.h"
#include "world.h"

/* Reads a radius or a shape. It is held, so a shape's outline is left on the stack. */
static void check_body(lua_State *L, int arg, Shape *body) {
  const Shape *given = test_shape(L, arg);
  *body = (Shape){.kind = GEOM2D_CIRCLE};
  if (given && shape_is_solid(given)) hold_shape(L, arg, given, body);
  else if (lua_isnil(L, arg) || lua_isnumber(L, arg))
    shape_set_radius(body, optional_number(L, arg, 0));
  else type_error(L, arg, "number, circle, capsule, rect or polygon");
  if (shape_radius(body) < 0) argument_error(L, arg, "radius must not be negative");
}

/* Pops a value, and makes the mesh or the field at an absolute index hold it. */
static void set_held(lua_State *L, int index, int what) {
  push_anchor(L, index);
  lua_insert(L, -2);
  lua_rawseti(L, -2, what);
  lua_pop(L, 1);
}

static void push_held(lua_State *L, int index, int what) {
  push_anchor(L, index);
  lua_rawgeti(L, -1, what);
  lua_remove(L, -2);
}

/* After a call that may have pushed a new block for the mesh or the field at an absolute index. */
static void hold_new_block(lua_State *L, int index, const void *block) {
  if (lua_touserdata(L, -1) == block) set_held(L, index, HELD_BLOCK);
}

INTERNAL int bind_navmesh(lua_State *L) {
  const Shape *area = check_shape(L, 1);
  lua_settop(L, 2);
  Shape body;
  check_body(L, 2, &body);
  Making making;
  Navmesh *mesh;
  HAS_MADE(L, &making, geom2d_navmesh(open_for_holder(L, &making, NAVMESH), area, &body, &mesh), 1,
           2);
  return give_metatable(L, NAVMESH);
}

INTERNAL int bind_world_navmesh(lua_State *L) {
  World *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  lua_settop(L, 4);
  copy_filter_table(L, 4);
  Shape area, body;
  check_body(L, 3, &body);
  Making making;
  Context *c = open_for_holder(L, &making, NAVMESH);
  ScriptFilter storage;
  const geom2d_Filter *filter = check_filter(L, 4, c, &storage);
  hold_shape(L, 2, given, &area);
  Navmesh *mesh;
  HAS_MADE(L, &making, geom2d_world_navmesh(c, w, &area, &body, filter, &mesh), 1, 2, 3);
  lua_pushvalue(L, 4);
  set_held(L, lua_gettop(L) - 1, HELD_FILTER);
  return give_metatable(L, NAVMESH);
}

/* A filter needs its world at index 1, so the first two arguments change places on the stack.
 * Errors after that give an argument by its number alone, and so still name it as the caller wrote
 * it. */
INTERNAL int bind_navmesh_update(lua_State *L) {
  Navmesh *mesh = check_object(L, 1, NAVMESH);
  World *w = check_object(L, 2, WORLD);
  const Shape *given = check_shape(L, 3);
  lua_settop(L, 4);
  if (lua_isnil(L, 4)) {
    push_held(L, 1, HELD_FILTER);
    lua_replace(L, 4);
  }
  lua_pushvalue(L, 2);
  lua_insert(L, 1);
  lua_remove(L, 3);
  Making making;
  Context *c = open_for_holder(L, &making, NAVMESH);
  ScriptFilter storage;
  const geom2d_Filter *filter = check_filter(L, 4, c, &storage);
  Shape region;
  hold_shape(L, 3, given, &region);
  HAS_MADE(L, &making, geom2d_navmesh_update(c, mesh, w, &region, filter), 1, 2, 3);
  hold_new_block(L, 2, mesh->mesh);
  return 0;
}

INTERNAL int bind_navmesh_clone(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  Making making;
  Navmesh *made;
  HAS_MADE(L, &making, geom2d_navmesh_clone(open_for_holder(L, &making, NAVMESH), mesh, &made), 1);
  push_held(L, 1, HELD_FILTER);
  set_held(L, lua_gettop(L) - 1, HELD_FILTER);
  return give_metatable(L, NAVMESH);
}

INTERNAL int bind_navmesh_field(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  int arg = 2;
  Vec goal = check_vec(L, &arg);
  Field *const out = lua_isnoneornil(L, arg) ? NULL : check_object(L, arg, FIELD), *field = out;
  Making making;
  Context *c = open_for_holder(L, &making, FIELD);
  if (!HAS_MADE(L, &making, geom2d_navmesh_field(c, mesh, goal, &field), 1, 2)) return push_nil(L);
  if (!out) return give_metatable(L, FIELD);
  hold_new_block(L, arg, out->map);
  lua_settop(L, arg);
  return 1;
}

INTERNAL int bind_field_next(lua_State *L) {
  const Field *field = check_object(L, 1, FIELD);
  int arg = 2;
  Vec point = check_vec(L, &arg), next;
  CONTEXT(c, L);
  double distance;
  if (!ANSWER(L, c, geom2d_field_next(c, field, point, &next, &distance), 1, 2)) return push_nil(L);
  return push_vec(L, next) + push_number(L, distance);
}

INTERNAL int bind_navmesh_path(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  int arg = 2;
  Vec start = check_vec(L, &arg);
  const int second = arg;
  Vec goal = check_vec(L, &arg);
  check_out(L, arg);
  CONTEXT(c, L);
  LOCAL_LIST(geom2d_Vecs, Vec, path);
  double length;
  if (ANSWER(L, c, geom2d_navmesh_path(c, mesh, start, goal, &path, &length), 1, 2, second)) {
    DELIVER_LIST(L, write_vertices, &path, arg);
    return 1 + push_number(L, length);
  }
  if (lua_istable(L, arg)) push_trimmed(L, arg, 0);
  return push_nil(L);
}

INTERNAL int bind_navmesh_nearest(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  int arg = 2;
  Vec point = check_vec(L, &arg), from, nearest;
  const int second = arg;
  bool has_from = !lua_isnoneornil(L, arg);
  if (has_from) from = check_vec(L, &arg);
  CONTEXT(c, L);
  bool found =
      ANSWER(L, c, geom2d_navmesh_nearest(c, mesh, point, has_from ? &from : NULL, &nearest), 1, 2,
             second);
  return found ? push_vec(L, nearest) : push_nil(L);
}

INTERNAL int bind_navmesh_shape(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  Making making;
  Shape made;
  RETURN_MADE(L, &making, geom2d_navmesh_shape(open_for_outline(L, &making), mesh, &made), made, 1);
}

static int navmesh_tostring(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  lua_pushfstring(L, "navmesh(%d vertices)", (int)mesh->mesh->wall_count);
  return 1;
}

static int field_tostring(lua_State *L) {
  const Field *field = check_object(L, 1, FIELD);
  lua_pushfstring(L, "field(%d vertices)", (int)field->map->mesh->wall_count);
  return 1;
}

INTERNAL void open_navmesh(lua_State *L) {
  static const luaL_Reg of_meshes[] = {{"__tostring", navmesh_tostring}, {NULL, NULL}};
  static const luaL_Reg of_fields[] = {{"__tostring", field_tostring}, {NULL, NULL}};
  add_metamethods(L, ON(NAVMESH), of_meshes);
  add_metamethods(L, ON(FIELD), of_fields);
}
