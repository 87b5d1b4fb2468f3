/* A Lua state for the tests of the geom2d_lua_ functions, on any version of Lua. */
#ifndef SPEC_SCRIPT_H
#define SPEC_SCRIPT_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include "../support/make.h"

/* Its memory is metered. Its scripts have `geom2d`, and `on_collect(f)`, which makes a piece of
 * garbage whose finaliser is `f`. */
static inline lua_State *new_state(void) {
  lua_State *L = lua_newstate(metered_reallocate, NULL);
  luaL_openlibs(L);
  lua_pushcfunction(L, luaopen_geom2d);
  lua_call(L, 0, 1);
  lua_setglobal(L, "geom2d");
  EXPECT(!luaL_dostring(L, "function on_collect(f)\n"
                           "  if newproxy then getmetatable(newproxy(true)).__gc = f\n"
                           "  else setmetatable({}, { __gc = f }) end\n"
                           "end"));
  return L;
}

/* Runs some code, which must not raise, and leaves its results on the stack. */
#define SCRIPT(code) run_script(L, code, __FILE__, __LINE__)
static inline void run_script(lua_State *L, const char *code, const char *file, int line) {
  if (!luaL_dostring(L, code)) return;
  expect(false, lua_tostring(L, -1), file, line);
  lua_pop(L, 1);
}

/* Makes the script's global `world`. */
static inline geom2d_World *share_world(geom2d_Context *c, lua_State *L) {
  geom2d_World *world = NULL;
  if (OK(geom2d_lua_new_world(c, L, &world))) lua_setglobal(L, "world");
  return world;
}

/* Adds a shape as the value at the top of the stack, which it pops. */
static inline geom2d_Item add_top(geom2d_Context *c, lua_State *L, geom2d_World *world,
                                  geom2d_Shape shape) {
  geom2d_Item item = {0};
  OK(geom2d_lua_add(c, L, world, -1, &shape, 1, geom2d_user_number(7), &item));
  lua_pop(L, 1);
  return item;
}

/* The item that is the value which some code returns. */
static inline geom2d_Item item_of(geom2d_Context *c, lua_State *L, geom2d_World *world,
                                  const char *code) {
  geom2d_Item item = {0};
  SCRIPT(code);
  YES(geom2d_lua_to_item(c, L, world, -1, &item));
  lua_pop(L, 1);
  return item;
}

/* The engine and the script must see the same items in the same order. */
static inline void expect_agreement(geom2d_Context *c, lua_State *L, geom2d_World *world) {
  geom2d_Items items = {0};
  SCRIPT("return world:items(), #world");
  OK(geom2d_world_items(c, world, &items));
  EXPECT(lua_tointeger(L, -1) == (lua_Integer)items.count);
  for (size_t i = 0; i < items.count; i++) {
    geom2d_Item item = {0};
    lua_rawgeti(L, -2, (int)i + 1);
    YES(geom2d_lua_to_item(c, L, world, -1, &item));
    EXPECT(geom2d_same_item(item, items.at[i]));
    if (OK(geom2d_lua_push_item(c, L, world, item))) {
      EXPECT(lua_rawequal(L, -1, -2));
      lua_pop(L, 1);
    }
    lua_pop(L, 1);
  }
  lua_pop(L, 2);
  GEOM2D_LIST_FREE(&items);
}

#endif
