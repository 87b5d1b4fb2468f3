/* triangulate and decompose. */
#include "making.h"
#include "module.h"

typedef struct {
  const geom2d_Vecs *vertices;
  const geom2d_Triangles *triangles;
} TriangleLists;

static int write_triangles(lua_State *L, const void *data) {
  const TriangleLists *lists = data;
  push_vertices(L, 0, lists->vertices->at, lists->vertices->count);
  lua_createtable(L, 3 * (int)lists->triangles->count, 0);
  int indices = lua_gettop(L), length = 0;
  for (size_t i = 0; i < lists->triangles->count; i++)
    for (int corner = 0; corner < 3; corner++) {
      lua_pushinteger(L, (lua_Integer)lists->triangles->at[i].vertices[corner] + 1);
      lua_rawseti(L, indices, ++length);
    }
  return 2;
}

INTERNAL int bind_triangulate(lua_State *L) {
  const Shape *solid = check_shape(L, 1);
  CONTEXT(c, L);
  LOCAL_LIST(geom2d_Vecs, Vec, vertices);
  LOCAL_LIST(geom2d_Triangles, geom2d_Triangle, triangles);
  if (!ANSWER(L, c, geom2d_triangulate(c, solid, &vertices, &triangles), 1)) return push_nil(L);
  return deliver(L, write_triangles, &(TriangleLists){&vertices, &triangles}, &vertices.memory,
                 &triangles.memory);
}

INTERNAL int bind_decompose(lua_State *L) { return list_polygons(L, geom2d_decompose); }
