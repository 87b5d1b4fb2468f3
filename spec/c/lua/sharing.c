/* An engine and a script share worlds, items, shapes and meshes. */
#include "script.h"

static void worlds_pass_both_ways(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *made = NULL, *taken = NULL;
  OK(geom2d_lua_new_world(c, L, &made));
  OK(geom2d_lua_to_world(c, L, 1, &taken));
  EXPECT(made == taken && lua_gettop(L) == 1);

  SCRIPT("world = geom2d.world(); world:add('tree', geom2d.circle(1, 2, 3)); return world");
  OK(geom2d_lua_to_world(c, L, -1, &taken));
  OK(geom2d_lua_push_world(c, L, taken));
  OK(geom2d_lua_push_world(c, L, made));
  EXPECT(lua_gettop(L) == 4 && lua_rawequal(L, 2, 3) && lua_rawequal(L, 1, 4));
  geom2d_world_free(taken);
  EXPECT(count_of(c, taken) == 1 && count_of(c, made) == 0);

  /* A script's clone is a script's world too, and a coroutine is of the same state. */
  SCRIPT("return world:clone()");
  OK(geom2d_lua_to_world(c, L, -1, &taken));
  lua_State *coroutine = lua_newthread(L);
  OK(geom2d_lua_push_world(c, coroutine, taken));
  EXPECT(lua_gettop(coroutine) == 1);
  lua_close(L);
}

static void a_world_may_be_made_before_the_module_is_opened(geom2d_Context *c) {
  lua_State *L = lua_newstate(metered_reallocate, NULL);
  luaL_openlibs(L);
  geom2d_World *world = share_world(c, L);
  lua_pushliteral(L, "tree");
  add_top(c, L, world, circle(1, 2, 3));
  lua_pushcfunction(L, luaopen_geom2d);
  lua_call(L, 0, 1);
  lua_setglobal(L, "geom2d");
  SCRIPT("assert(geom2d.type(world) == 'world' and world:any(geom2d.point(1, 2)) == 'tree')");
  lua_close(L);
}

static void each_sees_what_the_other_does(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L);
  geom2d_User user;
  lua_pushliteral(L, "wall");
  geom2d_Item wall = add_top(c, L, world, segment(50, -9, 50, 9));
  SCRIPT("hero = {}; world:add(hero, geom2d.circle(0, 0, 5), 2); world:move(hero, 99, 0)");
  geom2d_Item hero = item_of(c, L, world, "return hero");
  EXPECT(is_at(position_of(c, world, hero), 45, 0));
  OK(geom2d_world_user(c, world, hero, &user));
  EXPECT(user.number == 0);
  OK(geom2d_world_user(c, world, wall, &user));
  EXPECT(user.number == 7);

  OK(geom2d_world_translate(c, world, wall, V(10, 0)));
  OK(geom2d_world_move(c, world, hero, V(99, 0), NULL, NULL, NULL));
  OK(geom2d_world_set_layers(c, world, hero, 8));
  SCRIPT("assert(world:position(hero) == 55 and world:layers(hero) == 8)");
  OK(geom2d_lua_remove(c, L, world, wall));
  SCRIPT("assert(#world == 1 and not world:has('wall')); world:remove(hero)");
  NO(geom2d_world_has(c, world, hero));

  /* An item that takes the engine's index does not take its user number. */
  SCRIPT("world:add('new', geom2d.point(0, 0))");
  OK(geom2d_world_user(c, world, item_of(c, L, world, "return 'new'"), &user));
  EXPECT(user.number == 0 && lua_gettop(L) == 0);
  lua_close(L);
}

static void any_value_is_an_item_by_its_identity(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L);
  geom2d_Shape ball = circle(0, 0, 1);
  SCRIPT(
      "local all_equal = { __eq = function() return true end }\n"
      "twin = setmetatable({}, all_equal)\n"
      "return setmetatable({}, all_equal), 'name', 1, 0.5, 2^53, true, print, geom2d.point(0, 0),\n"
      "  coroutine.create(function() end)");
  lua_pushlightuserdata(L, c);
  int top = lua_gettop(L);
  for (int index = 1; index <= top; index++)
    OK(geom2d_lua_add(c, L, world, index, &ball, 1, geom2d_user_number(0), NULL));
  EXPECT(lua_gettop(L) == top && count_of(c, world) == 10);
  expect_agreement(c, L, world);

  geom2d_Item item = {7, 7};
  SCRIPT("return twin, geom2d.point(0, 0), nil, false, 0 / 0");
  for (int index = -5; index < 0; index++) NO(geom2d_lua_to_item(c, L, world, index, &item));
  EXPECT(item.index == 7 && item_of(c, L, world, "return 1.0").index == 2);
  lua_close(L);
}

static void a_world_keeps_a_value_alive_until_it_is_removed(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L);
  SCRIPT(
      "weak = setmetatable({}, { __mode = 'v' }); local value = {}; weak[1] = value; return value");
  geom2d_Item item = add_top(c, L, world, circle(0, 0, 1));
  SCRIPT("collectgarbage(); assert(weak[1])");
  OK(geom2d_lua_remove(c, L, world, item));
  SCRIPT("collectgarbage(); assert(not weak[1])");
  lua_close(L);
}

static void shapes_and_meshes_pass(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_Shape wheel = star(c, V(0, 0), 9, 7, 60), ball = circle(1, 2, 3), lent;
  OK(geom2d_lua_push_shape(c, L, &ball));
  lua_setglobal(L, "ball");
  SCRIPT("assert(ball == geom2d.circle(1, 2, 3))\n"
         "fin = geom2d.polygon { 0, 0, 4, 0, 0, 3 }\n"
         "return ball:translate(1, 0), fin");
  OK(geom2d_lua_to_shape(c, L, 1, &lent));
  EXPECT(is_same(c, lent, circle(2, 2, 3)));
  OK(geom2d_lua_to_shape(c, L, 2, &lent));
  EXPECT(area_of(c, lent) == 6);
  INVALID(1, geom2d_translate(c, &lent, V(1, 0)));
  geom2d_shape_free(&lent);

  OK(geom2d_lua_set_shape(c, L, 1, &ball));
  OK(geom2d_lua_set_shape(c, L, -1, &wheel));
  OK(geom2d_lua_to_shape(c, L, -1, &lent));
  OK(geom2d_lua_set_shape(c, L, -1, &lent));
  OK(geom2d_lua_push_shape(c, L, &wheel));
  lua_setglobal(L, "wheel");
  geom2d_shape_free(&wheel);
  SCRIPT(
      "assert(ball.x == 1 and fin == wheel and #wheel:vertices() == 120 and fin:contains(6, 0))");

  const geom2d_Navmesh *mesh = NULL;
  geom2d_Vec nearest;
  SCRIPT("return geom2d.navmesh(geom2d.rect(0, 0, 100, 100), 8)");
  OK(geom2d_lua_to_navmesh(c, L, -1, &mesh));
  lua_gc(L, LUA_GCCOLLECT, 0);
  YES(geom2d_navmesh_nearest(c, mesh, V(99, 50), NULL, &nearest));
  EXPECT(is_at(nearest, 92, 50) && lua_gettop(L) == 3);
  lua_close(L);
}

static void a_lent_mesh_and_field_follow_the_script(geom2d_Context *c) {
  lua_State *L = new_state();
  const geom2d_Navmesh *mesh = NULL;
  const geom2d_Field *field = NULL;
  SCRIPT("level, room = geom2d.world(), geom2d.rect(0, 0, 100, 100)\n"
         "mesh = level:navmesh(room)\n"
         "field = mesh:field(90, 10)\n"
         "return mesh, field");
  OK(geom2d_lua_to_navmesh(c, L, -2, &mesh));
  OK(geom2d_lua_to_field(c, L, -1, &field));
  SCRIPT("level:add('wall', geom2d.rect(40, 0, 20, 50))\n"
         "for i = 1, 9 do level:add(i, geom2d.circle(10 * i, 90, 2)) end\n"
         "mesh:update(level, room)\n"
         "mesh:field(90, 10, field)\n"
         "collectgarbage()");
  geom2d_Vec next, nearest;
  double distance = 0;
  YES(geom2d_field_next(c, field, V(10, 10), &next, &distance));
  YES(geom2d_navmesh_nearest(c, mesh, V(41, 10), NULL, &nearest));
  EXPECT(is_at(next, 40, 50) && is_near(distance, 120) && is_at(nearest, 40, 10));
  lua_close(L);
}

static void plain_calls_grow_a_scripts_world(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L);
  geom2d_Items items = {0};
  SCRIPT("for i = 1, 100 do world:add(i, geom2d.circle(0, 0, 1)) end");
  OK(geom2d_world_items(c, world, &items));
  geom2d_Shape wheel = star(c, V(0, 0), 9, 7, 200);
  for (size_t i = 0; i < items.count; i++) {
    geom2d_Shape shape = i == 0 ? wheel : shape_of(c, world, items.at[i - 1]);
    if (i % 2) OK(geom2d_world_pose(c, world, items.at[i], &shape, V(0, 0), 0));
    else OK(geom2d_world_update(c, world, items.at[i], &shape, NULL));
    if (i % 10 == 0) lua_gc(L, LUA_GCCOLLECT, 0);
  }
  EXPECT(lua_gettop(L) == 0);
  OK(geom2d_lua_push_shape(c, L, &wheel));
  lua_setglobal(L, "wheel");
  SCRIPT("collectgarbage(); for i = 1, 100 do assert(world:shape(i) == wheel) end");
  geom2d_shape_free(&wheel);
  GEOM2D_LIST_FREE(&items);
  lua_close(L);
}

/* The engine's copy has the handles but not the values, and outlives the state. */
static void an_engine_may_copy_a_scripts_world(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L), *clone = NULL, *other = new_world(c);
  SCRIPT("world:add({}, geom2d.sector(1, 2, 9, 0, 3)); world:add('b', geom2d.point(3, 4))");
  geom2d_Item item = item_of(c, L, world, "return 'b'");
  OK(geom2d_world_clone(c, world, &clone));
  OK(geom2d_world_set(c, other, world));
  lua_close(L);
  geom2d_World *copies[] = {clone, other};
  for (size_t i = 0; i < COUNT(copies); i++) {
    EXPECT(is_at(position_of(c, copies[i], item), 3, 4));
    OK(geom2d_world_remove(c, copies[i], item));
    for (int k = 0; k < 50; k++) add(c, copies[i], star(c, V(0, 0), 9, 7, 30), 1);
    geom2d_world_free(copies[i]);
  }
}

static void a_scripts_rollback_keeps_handles_and_user_data(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L);
  geom2d_User user;
  lua_pushliteral(L, "old");
  geom2d_Item old = add_top(c, L, world, circle(0, 0, 1));
  SCRIPT("saved = world:clone(); world:remove('old')");
  lua_pushliteral(L, "new");
  geom2d_Item lost = add_top(c, L, world, circle(0, 0, 1));
  SCRIPT("world:set(saved)");
  REFUSED(GEOM2D_STALE, 3, geom2d_lua_push_item(c, L, world, lost));
  OK(geom2d_world_user(c, world, old, &user));
  EXPECT(user.number == 7);
  expect_agreement(c, L, world);
  lua_close(L);
}

/* Under LuaJIT these loops are compiled, and must see each change that comes between their runs. */
static void hot_loops_see_what_the_engine_adds_and_removes(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L);
  SCRIPT("assert(not jit or debug.getinfo(geom2d.intersects).what == 'Lua', 'no fast path')\n"
         "present, probe, found = {}, geom2d.circle(0, 0, 0.25), {}\n"
         "function frame()\n"
         "  for i = 0, 199 do\n"
         "    local item = present[i]\n"
         "    assert(world:raycast(i, -5, i, 5) == item and world:any(i, 0) == item)\n"
         "    local items, count = world:query(probe:set(i, 0, 0.25), nil, found)\n"
         "    assert(count == (item and 1 or 0) and items[1] == item)\n"
         "    if item then\n"
         "      world:translate(item, 0, 0)\n"
         "      assert(world:has(item) and world:position(item) == i and world:move(item, 0, 0) == "
         "i)\n"
         "    end\n"
         "    assert(world:has('item' .. i) == (item == 'item' .. i))\n"
         "  end\n"
         "end");
  geom2d_Item items[200] = {{0}};
  uint64_t seed = 1;
  for (int frame = 0; frame < 60; frame++) {
    lua_getglobal(L, "present");
    for (int i = 0; i < (int)COUNT(items); i++) {
      bool is_in = geom2d_world_has(c, world, items[i]) == GEOM2D_YES;
      bool is_filling = frame % 30 < 15;
      if (random_between(&seed, 0, 1) > (is_in == is_filling ? 0.01 : 0.3)) continue;
      if (is_in) {
        OK(geom2d_lua_remove(c, L, world, items[i]));
        lua_pushnil(L);
      } else {
        if ((i + frame) % 3 == 0) lua_newtable(L);
        else if ((i + frame) % 3 == 1) lua_pushfstring(L, "item%d", i);
        else lua_pushinteger(L, i);
        lua_pushvalue(L, -1);
        items[i] = add_top(c, L, world, circle(i, 0, 0.25));
      }
      lua_rawseti(L, -2, i);
    }
    lua_pop(L, 1);
    SCRIPT("frame()");
  }
  expect_agreement(c, L, world);
  SCRIPT("assert(not jit or require('jit.util').traceinfo(1), 'nothing was compiled')");
  lua_close(L);
}

static int resume(lua_State *coroutine, lua_State *L, int arguments) {
#if LUA_VERSION_NUM >= 504
  return lua_resume(coroutine, L, arguments, &(int){0});
#elif LUA_VERSION_NUM >= 502
  return lua_resume(coroutine, L, arguments);
#else
  (void)L;
  return lua_resume(coroutine, arguments);
#endif
}

static int yield_the_last(lua_State *L) { return lua_yield(L, 1); }

static void shapes_pass_to_and_from_a_suspended_coroutine(geom2d_Context *c) {
  lua_State *L = new_state(), *coroutine = lua_newthread(L);
  lua_register(L, "yield_the_last", yield_the_last);
  EXPECT(!luaL_loadstring(coroutine, "return yield_the_last(1, 2, geom2d.circle(1, 2, 3)).r"));
  EXPECT(resume(coroutine, L, 0) == LUA_YIELD);
  int top = lua_gettop(coroutine);
  geom2d_Shape lent, reply = circle(0, 0, 7);
  OK(geom2d_lua_to_shape(c, coroutine, -1, &lent));
  EXPECT(is_same(c, lent, circle(1, 2, 3)));
  refuse_request(1, true);
  geom2d_Status status = geom2d_lua_push_shape(c, coroutine, &reply);
  refuse_none();
  STATUS(GEOM2D_NO_MEMORY, status);
  EXPECT(lua_gettop(coroutine) == top && lua_isuserdata(coroutine, -1));
  lua_pop(coroutine, 1);
  OK(geom2d_lua_push_shape(c, coroutine, &reply));
  EXPECT(resume(coroutine, L, 1) == 0 && lua_tonumber(coroutine, -1) == 7);
  lua_close(L);
}

static void a_suspended_coroutine_cannot_open_the_module(geom2d_Context *c) {
  lua_State *L = lua_newstate(metered_reallocate, NULL), *coroutine = lua_newthread(L);
  geom2d_World *world;
  lua_pushcfunction(coroutine, yield_the_last);
  lua_pushnil(coroutine);
  EXPECT(resume(coroutine, L, 1) == LUA_YIELD);
  INVALID(1, geom2d_lua_new_world(c, coroutine, &world));
  lua_close(L);
}

int main(void) {
  RUN(worlds_pass_both_ways);
  RUN(a_world_may_be_made_before_the_module_is_opened);
  RUN(each_sees_what_the_other_does);
  RUN(any_value_is_an_item_by_its_identity);
  RUN(a_world_keeps_a_value_alive_until_it_is_removed);
  RUN(shapes_and_meshes_pass);
  RUN(a_lent_mesh_and_field_follow_the_script);
  RUN(plain_calls_grow_a_scripts_world);
  RUN(an_engine_may_copy_a_scripts_world);
  RUN(a_scripts_rollback_keeps_handles_and_user_data);
  RUN(hot_loops_see_what_the_engine_adds_and_removes);
  RUN(shapes_pass_to_and_from_a_suspended_coroutine);
  RUN(a_suspended_coroutine_cannot_open_the_module);
  return exit_status();
}
