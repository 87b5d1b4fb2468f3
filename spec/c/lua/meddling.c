/* Scripts that run in the middle of things: filters that raise, and finalisers. */
#include "script.h"

typedef struct Engine {
  geom2d_Context *c;
  lua_State *L;
  geom2d_World *world;
  geom2d_Item rock;
} Engine;

static Engine new_engine(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L);
  lua_pushliteral(L, "rock");
  return (Engine){c, L, world, add_top(c, L, world, circle(0, 0, 5))};
}

/* What a script's filter calls: the engine may look, but may not touch. */
static int look_and_touch(lua_State *L) {
  const Engine *engine = lua_touserdata(L, lua_upvalueindex(1));
  geom2d_Context *c = engine->c;
  geom2d_Shape ball = circle(0, 0, 1);
  geom2d_Item item;
  YES(geom2d_world_any(c, engine->world, &ball, NULL, &item));
  YES(geom2d_lua_to_item(c, L, engine->world, 1, &item));
  REFUSED(GEOM2D_LOCKED, 1, geom2d_world_translate(c, engine->world, item, V(1, 0)));
  REFUSED(GEOM2D_LOCKED, 2, geom2d_lua_remove(c, L, engine->world, item));
  lua_newtable(L);
  REFUSED(GEOM2D_LOCKED, 2,
          geom2d_lua_add(c, L, engine->world, -1, &ball, 1, geom2d_user_number(0), NULL));
  return 1;
}

static void a_scripts_filter_locks_the_engine_out(geom2d_Context *c) {
  Engine engine = new_engine(c);
  lua_State *L = engine.L;
  lua_pushlightuserdata(L, &engine);
  lua_pushcclosure(L, look_and_touch, 1);
  lua_setglobal(L, "look_and_touch");
  SCRIPT("assert(world:any(0, 0, look_and_touch) == 'rock')\n"
         "assert(world:any(0, 0, function(item) return coroutine.wrap(function()\n"
         "  return look_and_touch(item)\n"
         "end)() end) == 'rock')");
  OK(geom2d_lua_remove(c, L, engine.world, engine.rock));
  lua_close(L);
}

static geom2d_Response run_a_script(void *data, const geom2d_Candidate *candidate) {
  lua_State *L = data;
  (void)candidate;
  SCRIPT("assert(world:any(0, 0) == 'rock' and world:any(0, 0, function() return true end))\n"
         "assert(not pcall(world.any, world, 0, 0, error))\n"
         "for _ = 1, 200 do\n"
         "  assert(not pcall(world.remove, world, 'rock'))\n"
         "  assert(not pcall(world.translate, world, 'rock', 1, 0))\n"
         "  assert(not pcall(world.add, world, {}, geom2d.point(0, 0)))\n"
         "end");
  return GEOM2D_STOP;
}

static void the_engines_filter_locks_scripts_out(geom2d_Context *c) {
  Engine engine = new_engine(c);
  lua_State *L = engine.L;
  geom2d_Shape spot = geom2d_point(V(0, 0));
  geom2d_Item item;
  YES(geom2d_world_any(c, engine.world, &spot, &(geom2d_Filter){.test = run_a_script, .data = L},
                       &item));
  SCRIPT("assert(#world == 1 and world:position('rock') == 0); world:remove('rock')");
  lua_close(L);
}

static void a_filter_that_raised_leaves_no_lock(geom2d_Context *c) {
  static const char *const scripts[] = {
      "assert(not pcall(world.any, world, 0, 0, error))",
      "assert(not pcall(world.any, world, 0, 0, function() world:query(0, 0, error) end))",
      "assert(not pcall(world.check, world, 'ball', -20, 0, function() return 'nonsense' end))",
      "dead = coroutine.create(function() world:any(0, 0, error) end)\n"
      "assert(not coroutine.resume(dead))",
      "assert(not coroutine.resume(coroutine.create(function() world:any(0, 0, error) end)))\n"
      "collectgarbage()"};
  Engine engine = new_engine(c);
  lua_State *L = engine.L;
  geom2d_Shape wheel = star(c, V(0, 0), 5, 4, 60);
  SCRIPT("world:add('ball', geom2d.circle(20, 0, 1))");
  for (size_t i = 0; i < COUNT(scripts); i++) {
    CASE("script %zu", i);
    SCRIPT(scripts[i]);
    OK(geom2d_world_update(c, engine.world, engine.rock, &wheel, NULL));
    SCRIPT(scripts[i]);
    OK(geom2d_world_prepare(c, engine.world));
    SCRIPT(scripts[i]);
    lua_newtable(L);
    geom2d_Item item = add_top(c, L, engine.world, circle(0, 50, 1));
    SCRIPT(scripts[i]);
    OK(geom2d_world_move(c, engine.world, item, V(1, 0), NULL, NULL, NULL));
    SCRIPT(scripts[i]);
    OK(geom2d_lua_remove(c, L, engine.world, item));
    EXPECT(lua_gettop(L) == 0);
  }
  geom2d_shape_free(&wheel);
  lua_close(L);
}

/* From now on the collector hardly rests, and each cycle calls the script's `meddle`. */
static void start_meddling(lua_State *L) {
  SCRIPT("runs = 0\n"
         "local function finalise()\n"
         "  if is_over then return end\n"
         "  runs = runs + 1\n"
         "  on_collect(finalise)\n"
         "  meddle()\n"
         "end\n"
         "on_collect(finalise)\n"
         "collectgarbage('setpause', 0)\n"
         "collectgarbage('setstepmul', 1000)\n"
         "collectgarbage()");
}

static lua_Integer runs_of(lua_State *L) {
  lua_getglobal(L, "runs");
  lua_Integer runs = lua_tointeger(L, -1);
  lua_pop(L, 1);
  return runs;
}

/* The finaliser adds and removes items, so the world's memory moves under the shape that it lent.
 */
static void finalisers_that_change_the_world(geom2d_Context *c) {
  Engine engine = new_engine(c);
  lua_State *L = engine.L;
  geom2d_World *world = engine.world;
  geom2d_Shape wheel = star(c, V(0, 0), 9, 7, 300), ball = circle(0, 0, 1);
  OK(geom2d_world_update(c, world, engine.rock, &wheel, NULL));
  SCRIPT("local blade = geom2d.sector(0, 0, 9, 0, 6)\n"
         "function meddle()\n"
         "  for i = 1, 40 do\n"
         "    if world:has(-i) then world:remove(-i) else world:add(-i, blade) end\n"
         "  end\n"
         "end");
  start_meddling(L);
  lua_Integer runs = runs_of(L);
  for (int round = 0; round < 3; round++) {
    geom2d_Item items[40];
    for (size_t i = 0; i < COUNT(items); i++) {
      lua_pushinteger(L, (lua_Integer)i);
      items[i] = add_top(c, L, world, i % 3 ? ball : shape_of(c, world, engine.rock));
      geom2d_Shape lent = shape_of(c, world, engine.rock);
      if (i % 3 == 1) OK(geom2d_world_update(c, world, items[i], &lent, NULL));
      if (i % 3 == 2) OK(geom2d_world_pose(c, world, items[i], &lent, V(0, 0), 0));
      EXPECT(is_same(c, shape_of(c, world, items[i]), wheel));

      lent = shape_of(c, world, items[i]);
      OK(geom2d_lua_push_shape(c, L, &lent));
      EXPECT(OK(geom2d_lua_to_shape(c, L, -1, &lent)) && is_same(c, lent, wheel));
      lua_pop(L, 1);
    }
    for (size_t i = 0; i < COUNT(items); i++) OK(geom2d_lua_remove(c, L, world, items[i]));
  }
  EXPECT(runs_of(L) > runs);
  SCRIPT("is_over = true; assert(#world == 1 + runs % 2 * 40)");
  expect_agreement(c, L, world);
  geom2d_shape_free(&wheel);
  lua_close(L);
}

/* The finaliser adds the very value that the engine is adding, and removes the very item that it is
 * changing. Either side may win. */
static void finalisers_that_race_for_one_item(geom2d_Context *c) {
  Engine engine = new_engine(c);
  lua_State *L = engine.L;
  SCRIPT("function meddle()\n"
         "  if world:has(prize) then return world:remove(prize) end\n"
         "  world:add(prize, geom2d.point(0, 0))\n"
         "end\n"
         "prize = 0");
  start_meddling(L);
  lua_Integer runs = runs_of(L);
  for (size_t i = 1; i <= 60; i++) {
    geom2d_Shape wheel = star(c, V(0, 0), 9, 7, 30 * i);
    geom2d_Item item = {0};
    lua_pushinteger(L, (lua_Integer)i);
    if (i % 2) item = add_top(c, L, engine.world, circle(0, 0, 1));
    lua_pushinteger(L, (lua_Integer)i);
    lua_setglobal(L, "prize");
    geom2d_Status status =
        i % 2 ? geom2d_world_update(c, engine.world, item, &wheel, NULL)
              : geom2d_lua_add(c, L, engine.world, 1, &wheel, 1, geom2d_user_number(0), &item);
    if (status == GEOM2D_OK && geom2d_world_has(c, engine.world, item) == GEOM2D_YES)
      EXPECT(is_same(c, shape_of(c, engine.world, item), wheel));
    else EXPECT(status == GEOM2D_OK || status == (i % 2 ? GEOM2D_STALE : GEOM2D_INVALID));
    lua_settop(L, 0);
    geom2d_shape_free(&wheel);
  }
  EXPECT(runs_of(L) > runs);
  SCRIPT("is_over = true");
  expect_agreement(c, L, engine.world);
  lua_close(L);
}

/* The engine has the shape as it was when it was lent, though a finaliser gives it new memory. */
static void finalisers_that_change_a_lent_shape(geom2d_Context *c) {
  Engine engine = new_engine(c);
  lua_State *L = engine.L;
  SCRIPT("clay = geom2d.sector(0, 0, 9, 0, 6)\n"
         "function meddle()\n"
         "  clay:set(geom2d.sector(0, 0, 9, 0, 1 + runs % 5):unpack())\n"
         "  changes = runs\n"
         "end\n"
         "return clay");
  start_meddling(L);
  lua_Integer runs = runs_of(L);
  for (int i = 0; i < 200; i++) {
    geom2d_Shape lent, kept;
    lua_pushinteger(L, i);
    OK(geom2d_lua_to_shape(c, L, 1, &lent));
    OK(geom2d_clone(c, &lent, &kept));
    if (i % 2) {
      geom2d_Item item = add_top(c, L, engine.world, lent);
      lent = shape_of(c, engine.world, item);
    } else {
      OK(geom2d_lua_push_shape(c, L, &lent));
      OK(geom2d_lua_to_shape(c, L, -1, &lent));
    }
    EXPECT(is_same(c, lent, kept));
    geom2d_shape_free(&kept);
    lua_settop(L, 1);
  }
  EXPECT(runs_of(L) > runs);
  SCRIPT("is_over = true; assert(changes == runs)");
  lua_close(L);
}

/* Before Lua 5.4, a finaliser's error comes out of whatever call set the collector going. */
static void finalisers_that_raise(geom2d_Context *c) {
  Engine engine = new_engine(c);
  lua_State *L = engine.L;
  geom2d_Shape wheel = star(c, V(0, 0), 9, 7, 600);
  SCRIPT("function meddle() if is_armed then error('from a finaliser') end end");
  start_meddling(L);
  lua_Integer runs = runs_of(L);
  lua_pushboolean(L, true);
  lua_setglobal(L, "is_armed");
  size_t count = 1;
  for (int i = 0; i < 100; i++) {
    lua_pushinteger(L, i);
    count += geom2d_lua_add(c, L, engine.world, 1, &wheel, 1, geom2d_user_number(0), NULL) > 0;
    bool is_pushed = geom2d_lua_push_shape(c, L, &wheel) > 0;
    EXPECT(lua_gettop(L) == 1 + is_pushed && count_of(c, engine.world) == count);
    lua_settop(L, 0);
  }
  lua_gc(L, LUA_GCSTOP, 0);
  EXPECT(runs_of(L) > runs);
  SCRIPT("is_over = true");
  expect_agreement(c, L, engine.world);
  geom2d_shape_free(&wheel);
  lua_close(L);
}

/* Small shapes, so that the collector often runs just as a call is returning. */
static void a_finalisers_error_is_a_failure_only_if_nothing_changed(geom2d_Context *c) {
  Engine engine = new_engine(c);
  lua_State *L = engine.L;
  SCRIPT("function litter() on_collect(function() assert(not is_armed, 'a bug') end) end");
  for (size_t i = 0, count = 1; i < 3000; i++) {
    geom2d_Shape wheel = star(c, V(0, 0), 9, 7, 6 + i % 45 * 2);
    SCRIPT("litter()");
    lua_pushinteger(L, (lua_Integer)i);
    lua_pushboolean(L, true);
    lua_setglobal(L, "is_armed");
    geom2d_Status status =
        i % 4 ? geom2d_lua_add(c, L, engine.world, 1, &wheel, 1, geom2d_user_number(0), NULL)
              : geom2d_world_update(c, engine.world, engine.rock, &wheel, NULL);
    lua_pushboolean(L, false);
    lua_setglobal(L, "is_armed");
    count += i % 4 && status == GEOM2D_OK;
    EXPECT(status == GEOM2D_OK || (status == GEOM2D_INVALID && strstr(c->message, "a bug")));
    geom2d_shape_free(&wheel);
    lua_settop(L, 0);
    if (!EXPECT(count_of(c, engine.world) == count)) break;
  }
  lua_close(L);
}

int main(void) {
  RUN(a_scripts_filter_locks_the_engine_out);
  RUN(the_engines_filter_locks_scripts_out);
  RUN(a_filter_that_raised_leaves_no_lock);
  RUN(finalisers_that_change_the_world);
  RUN(finalisers_that_race_for_one_item);
  RUN(finalisers_that_change_a_lent_shape);
  RUN(finalisers_that_raise);
  RUN(a_finalisers_error_is_a_failure_only_if_nothing_changed);
  return exit_status();
}
