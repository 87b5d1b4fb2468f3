/* triangulate, delaunay, decompose and voronoi. */
#include "making.h"
#include "module.h"
#include "vertices.h"

typedef struct {
  const geom2d_Vecs *vertices;
  const geom2d_Triangles *triangles;
} TriangleLists;

static int write_triangles(lua_State *L, const void *data) {
  const TriangleLists *lists = data;
  push_vertices(L, 0, lists->vertices->at, lists->vertices->count);
  lua_createtable(L, 3 * (int)lists->triangles->count, 0);
  int indices = lua_gettop(L), length = 0;
  for (const geom2d_Triangle *t = lists->triangles->at, *end = t + lists->triangles->count; t < end;
       t++) {
    set_index(L, indices, ++length, t->vertices[0]);
    set_index(L, indices, ++length, t->vertices[1]);
    set_index(L, indices, ++length, t->vertices[2]);
  }
  return 2;
}

/* Triangulates a solid, or if that is NULL, some points. */
static int push_triangles(lua_State *L, const Shape *solid, const Vec *points, uint32_t count) {
  CONTEXT(c, L);
  LOCAL_LIST(geom2d_Vecs, Vec, vertices);
  LOCAL_LIST(geom2d_Triangles, geom2d_Triangle, triangles);
  Status status = solid ? geom2d_triangulate(c, solid, &vertices, &triangles)
                        : geom2d_delaunay(c, points, count, &vertices, &triangles);
  if (!ANSWER(L, c, status, 1)) return push_nil(L);
  return deliver(L, write_triangles, &(TriangleLists){&vertices, &triangles}, &vertices.memory,
                 &triangles.memory);
}

INTERNAL int bind_triangulate(lua_State *L) {
  return push_triangles(L, check_shape(L, 1), NULL, 0);
}

INTERNAL int bind_delaunay(lua_State *L) {
  if (!lua_istable(L, 1)) type_error(L, 1, "vertex list");
  uint32_t count;
  const Vec *points = push_points(L, 1, &count);
  return push_triangles(L, NULL, points, count);
}

INTERNAL int bind_decompose(lua_State *L) {
  static const char *const names[] = {"max_vertices", "min_width", NULL};
  const Shape *solid = check_shape(L, 1);
  int first = check_options(L, 2, names);
  double most = number_option(L, 2, names[0], first, MAX_COUNT);
  geom2d_DecomposeOptions options = {
      most >= 3 && most == floor(most) ? (uint32_t)lesser(most, MAX_COUNT) : 1, /* 1 is refused */
      number_option(L, 2, names[1], first + 1, 0)};
  Making making;
  LOCAL_LIST(geom2d_Shapes, Shape, pieces);
  Status status = geom2d_decompose(open_for_polygons(L, &making), solid, &options, &pieces);
  return finish_polygons(L, &making, status, &pieces);
}

/* The data is a Listing of shapes. Its `out` holds those that are polygons, bare. */
static int write_cells(lua_State *L, const void *data) {
  const Listing *cells = data;
  lua_createtable(L, (int)cells->count, 0);
  int list = lua_gettop(L), polygons = 0;
  for (size_t i = 0; i < cells->count; i++) {
    if (((const Shape *)cells->elements)[i].kind == GEOM2D_POLYGON) {
      lua_rawgeti(L, cells->out, ++polygons);
      give_metatable(L, GEOM2D_POLYGON);
    } else push_boolean(L, false);
    lua_rawseti(L, list, (int)i + 1);
  }
  return 1;
}

INTERNAL int bind_voronoi(lua_State *L) {
  if (!lua_istable(L, 1)) type_error(L, 1, "vertex list");
  check_shape(L, 2);
  lua_settop(L, 2);
  uint32_t count;
  const Vec *points = push_points(L, 1, &count);
  Making making;
  LOCAL_LIST(geom2d_Shapes, Shape, cells);
  Status status =
      geom2d_voronoi(open_for_polygons(L, &making), points, count, check_shape(L, 2), &cells);
  HAS_MADE(L, &making, status, 1, 1, 2);
  return DELIVER_LIST(L, write_cells, &cells, lua_gettop(L));
}
