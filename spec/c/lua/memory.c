/* Lua runs out of memory inside an engine's call, which is outside any protected call. */
#include "script.h"

/* LuaJIT itself crashes if memory runs out while it compiles a trace. */
static lua_State *state_to_starve(void) {
  lua_State *L = new_state();
  SCRIPT("if jit then jit.off() end");
  return L;
}

/* Makes a call with ever more memory until it succeeds. Each failure must leave `unchanged` true.
 */
#define STARVED(call, unchanged)                                                                   \
  for (Diet diet = {L, lua_gettop(L), 0}; starve(&diet) && has_failed(c, &diet, call);)            \
  EXPECT(unchanged)

typedef struct Diet {
  lua_State *L;
  int top;
  size_t nth;
} Diet;

static size_t failures;

static bool starve(Diet *diet) {
  refuse_request(++diet->nth, true);
  return true;
}

static bool has_failed(geom2d_Context *c, const Diet *diet, geom2d_Status status) {
  refuse_none();
  if (status != GEOM2D_NO_MEMORY || meter.refusals == 0) {
    OK(status);
    return false;
  }
  EXPECT(strstr(c->message, "memory") && lua_gettop(diet->L) == diet->top);
  failures++;
  return true;
}

static void making_worlds_and_shapes(geom2d_Context *c) {
  lua_State *L = state_to_starve();
  geom2d_World *world = NULL;
  geom2d_Shape small = star(c, V(0, 0), 9, 7, 6), large = star(c, V(0, 0), 9, 7, 600), lent;
  geom2d_Shape ball = circle(1, 2, 3);
  failures = 0;
  STARVED(geom2d_lua_new_world(c, L, &world), world == NULL);
  STARVED(geom2d_lua_push_world(c, L, world), true);
  STARVED(geom2d_lua_push_shape(c, L, &ball), true);
  STARVED(geom2d_lua_push_shape(c, L, &small), true);
  STARVED(geom2d_lua_set_shape(c, L, 4, &large),
          OK(geom2d_lua_to_shape(c, L, 4, &lent)) && is_same(c, lent, small));
  STARVED(geom2d_lua_to_shape(c, L, 4, &lent), true);
  EXPECT(is_same(c, lent, large) && lua_gettop(L) == 4 && failures >= 4);
  geom2d_shape_free(&small);
  geom2d_shape_free(&large);
  lua_close(L);
}

static void taking_what_a_script_has_made(geom2d_Context *c) {
  lua_State *L = state_to_starve();
  geom2d_World *world = NULL;
  const geom2d_Navmesh *mesh = NULL;
  const geom2d_Field *field = NULL;
  SCRIPT("world = geom2d.world() mesh = geom2d.navmesh(geom2d.rect(0, 0, 9, 9))");
  SCRIPT("field = mesh:field(1, 1)");
  lua_getglobal(L, "world");
  lua_getglobal(L, "mesh");
  lua_getglobal(L, "field");
  STARVED(geom2d_lua_to_world(c, L, 1, &world), world == NULL);
  STARVED(geom2d_lua_to_navmesh(c, L, 2, &mesh), mesh == NULL);
  STARVED(geom2d_lua_to_field(c, L, 3, &field), field == NULL);
  EXPECT(world && mesh && field && lua_gettop(L) == 3);
  lua_close(L);
}

static void filling_and_emptying_a_world(geom2d_Context *c) {
  lua_State *L = state_to_starve();
  geom2d_World *world = share_world(c, L);
  geom2d_Shape ball = circle(0, 0, 1), wheel = star(c, V(0, 0), 9, 7, 60);
  geom2d_Item items[100], found;
  failures = 0;
  for (size_t i = 0; i < COUNT(items); i++) {
    lua_newtable(L);
    STARVED(geom2d_lua_add(c, L, world, 1, &ball, 1, geom2d_user_number(i), &items[i]),
            count_of(c, world) == i && NO(geom2d_lua_to_item(c, L, world, 1, &found)));
    STARVED(geom2d_lua_to_item(c, L, world, 1, &found), true);
    STARVED(geom2d_world_update(c, world, items[i], &wheel, NULL),
            is_same(c, shape_of(c, world, items[i]), ball));
    lua_pop(L, 1);
  }
  EXPECT(failures >= 6);
  expect_agreement(c, L, world);
  for (size_t i = COUNT(items); i-- > 0;) {
    STARVED(geom2d_lua_push_item(c, L, world, items[i]), true);
    STARVED(geom2d_lua_remove(c, L, world, items[i]),
            YES(geom2d_lua_to_item(c, L, world, 1, &found)));
    lua_pop(L, 1);
  }
  SCRIPT("assert(#world == 0)");
  geom2d_shape_free(&wheel);
  lua_close(L);
}

/* They make their own room on the stack, and say so when there is none to be had. */
static void pushing_until_the_stack_must_grow(geom2d_Context *c) {
  lua_State *L = state_to_starve();
  geom2d_World *world = share_world(c, L);
  lua_pushliteral(L, "value");
  geom2d_Item item = add_top(c, L, world, circle(0, 0, 1));
  for (int i = 0; i < 500; i++) OK(geom2d_lua_push_item(c, L, world, item));
  for (int i = 0; i < 500; i++) STARVED(geom2d_lua_push_world(c, L, world), true);
  EXPECT(lua_gettop(L) == 1000);
  lua_close(L);
}

int main(void) {
  RUN(making_worlds_and_shapes);
  RUN(taking_what_a_script_has_made);
  RUN(filling_and_emptying_a_world);
  RUN(pushing_until_the_stack_must_grow);
  return exit_status();
}
