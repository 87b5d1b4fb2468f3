// A C++ engine that shares one world with its script, engine.lua. The engine owns a gate and picks
// up coins; the script owns a hero. It builds against Lua 5.4, as here, or against LuaJIT:
//
//   cc -O2 -c $(pkg-config --cflags lua5.4) src/geom2d.c
//   c++ -Isrc examples/engine.cpp geom2d.o $(pkg-config --cflags --libs lua5.4) -o engine
//   ./engine examples/engine.lua
#include <cstdio>
#include <cstdlib>

#include <lua.hpp>

#include "geom2d.h"

namespace {

enum Layer : uint32_t { WALL = 1, COIN = 4 }; // engine.lua has the same

class Engine {
  lua_State *L;
  const char *script;
  geom2d_Context c{};
  geom2d_World *world = nullptr; // Lua's collector frees this
  geom2d_Item gate{}, hero{};
  geom2d_Items coins{};

  // Turns a failure into a Lua error. That skips destructors, so no local below has one.
  geom2d_Status check(geom2d_Status status) {
    if (status < 0) luaL_error(L, "geom2d: %s", c.message);
    return status;
  }

  void load_script() {
    luaL_openlibs(L);
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "preload");
    lua_pushcfunction(L, luaopen_geom2d);
    lua_setfield(L, -2, "geom2d");
    lua_pop(L, 2);
    if (luaL_loadfile(L, script) != 0) lua_error(L);
    lua_call(L, 0, 0);
  }

  void start() {
    check(geom2d_context(&c, geom2d_system_allocate, nullptr));
    check(geom2d_lua_new_world(&c, L, &world));
    luaL_ref(L, LUA_REGISTRYINDEX); // keeps it alive until the state is closed

    // Each item has a handle for us, and a Lua value for the script.
    geom2d_Shape bars = geom2d_rect({50, -20}, {4, 40});
    lua_pushliteral(L, "gate");
    check(geom2d_lua_add(&c, L, world, -1, &bars, WALL, geom2d_user_number(0), &gate));
    lua_pop(L, 1);

    lua_getglobal(L, "Start");
    check(geom2d_lua_push_world(&c, L, world));
    lua_call(L, 1, 1);
    if (check(geom2d_lua_to_item(&c, L, world, -1, &hero)) == GEOM2D_NO) luaL_error(L, "no hero");
    lua_pop(L, 1);
  }

  // The script moves its hero, and returns the shape in which that picks things up.
  void frame() {
    lua_getglobal(L, "Update");
    lua_call(L, 0, 1);
    geom2d_Shape reach;
    geom2d_Filter only_coins{};
    only_coins.mask = COIN;
    check(geom2d_lua_to_shape(&c, L, -1, &reach));
    check(geom2d_world_query(&c, world, &reach, &only_coins, &coins));
    lua_pop(L, 1);

    geom2d_Vec position;
    check(geom2d_world_position(&c, world, hero, &position));
    std::printf("engine: the hero is at %g, %g\n", position.x, position.y);
    for (size_t i = 0; i < coins.count; i++) collect(coins.at[i]);
  }

  // Removes a coin, and gives the script its value and the shape that it had.
  void collect(geom2d_Item coin) {
    geom2d_Shape shape;
    lua_getglobal(L, "Collected");
    check(geom2d_lua_push_item(&c, L, world, coin));
    check(geom2d_world_shape(&c, world, coin, &shape));
    check(geom2d_lua_push_shape(&c, L, &shape));
    check(geom2d_lua_remove(&c, L, world, coin));
    lua_call(L, 2, 0);
  }

  void play() {
    load_script();
    start();
    frame();
    check(geom2d_world_translate(&c, world, gate, {0, -40}));
    std::printf("engine: the gate opens\n");
    frame();
  }

public:
  Engine(lua_State *L, const char *script) : L(L), script(script) {}
  Engine(const Engine &) = delete;
  Engine &operator=(const Engine &) = delete;
  ~Engine() {
    GEOM2D_LIST_FREE(&coins);
    lua_close(L);
  }

  // Plays inside a protected call, and reports any error.
  bool run() {
    lua_CFunction protected_play = [](lua_State *state) {
      static_cast<Engine *>(lua_touserdata(state, 1))->play();
      return 0;
    };
#if LUA_VERSION_NUM == 501
    int status = lua_cpcall(L, protected_play, this);
#else
    lua_pushcfunction(L, protected_play);
    lua_pushlightuserdata(L, this);
    int status = lua_pcall(L, 1, 0, 0);
#endif
    if (status != 0) (void)std::fprintf(stderr, "%s\n", lua_tostring(L, -1));
    return status == 0;
  }
};

} // namespace

int main(int argc, char **argv) {
  lua_State *L = luaL_newstate();
  if (!L) {
    (void)std::fprintf(stderr, "not enough memory\n");
    return EXIT_FAILURE;
  }
  Engine engine(L, argc > 1 ? argv[1] : "examples/engine.lua");
  return engine.run() ? EXIT_SUCCESS : EXIT_FAILURE;
}
