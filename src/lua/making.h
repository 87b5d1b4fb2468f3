/* Calls that make a polyline, a polygon or a mesh. Its memory is a userdata, which is pushed in the
 * middle of the call, once that knows the size: see ScriptContext. */
#ifndef GEOM2D_LUA_MAKING_H
#define GEOM2D_LUA_MAKING_H

#include "results.h"

typedef struct {
  ScriptContext script;
  Writer push_blocks; /* its data is the Making */
  Allotment *allotments;
  size_t count;
  int type;        /* of a mesh or a field */
  bool has_raised; /* that failed, and left its error on top of the stack */
} Making;

/* Each of these opens a context for a call that makes one type of thing. The first has the call
 * push an outline, the second a list of bare polygons unless there are none, and the third a bare
 * mesh or field. If that is an old one, the third pushes only a large block for it, or nothing. */
INTERNAL Context *open_for_outline(lua_State *L, Making *making);
INTERNAL Context *open_for_polygons(lua_State *L, Making *making);
INTERNAL Context *open_for_holder(lua_State *L, Making *making, int type);

/* As open_for_polygons, with two lists to which polylines go by turns, as the call makes them. */
INTERNAL Context *open_for_polylines(lua_State *L, Making *making);

/* The anchor of a mesh or a field is a table of these. */
enum { HELD_BLOCK = 1, HELD_FILTER };

/* ANSWER, for such a call. `status` is what opens `making`: clang would warn if that were const. */
#define HAS_MADE(L, making, status, ...) has_made(L, making, status, (const int[]){__VA_ARGS__})
INTERNAL bool has_made(lua_State *L, Making *making, Status status, const int *args);

/* Ends a call that makes a shape: returns that, or nil. */
#define RETURN_MADE(L, making, status, made, ...)                                                  \
  return HAS_MADE(L, making, status, __VA_ARGS__) ? wrap_outline(L, (made).kind) : push_nil(L)

/* Pushes a copy of a shape that no finaliser can change. */
INTERNAL int push_clone(lua_State *L, const Shape *s);

/* Gives the bare shapes of a list their metatable. */
INTERNAL void finish_shapes(lua_State *L, int list, Kind kind);

/* Ends a call that lists polygons: frees its list, and returns them, or nil. */
INTERNAL int finish_polygons(lua_State *L, Making *making, Status status, geom2d_Shapes *list);

#endif
