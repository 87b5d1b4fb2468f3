/* The geom2d_lua_ functions refuse without raising, and leave the stack as it was. */
#include "script.h"

static int top;
#define BALANCED(check) (top = lua_gettop(L), (check), EXPECT(lua_gettop(L) == top))
#define BAD(blamed, call) BALANCED(INVALID(blamed, call))

static const geom2d_User nobody = {0};

static void values_of_the_wrong_type(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_Shape ball = circle(1, 2, 3), lent = ball;
  geom2d_World *world = NULL;
  const geom2d_Navmesh *mesh = NULL;
  const geom2d_Field *field = NULL;
  SCRIPT("return geom2d.world(), geom2d.circle(0, 0, 1), geom2d.navmesh(geom2d.rect(0, 0, 1, 1)),\n"
         "  geom2d.navmesh(geom2d.rect(0, 0, 1, 1)):field(0, 0),\n"
         "  nil, true, 1, 'circle', { x = 1, y = 2 }, print, io.stdout");
  lua_pushlightuserdata(L, c);
  memset(lua_newuserdata(L, 256), 0, 256);
  for (int index = 1; index <= lua_gettop(L) + 1; index++) {
    CASE("index %d", index);
    if (index != 1) BAD(2, geom2d_lua_to_world(c, L, index, &world));
    if (index != 2) BAD(2, geom2d_lua_to_shape(c, L, index, &lent));
    if (index != 2) BAD(2, geom2d_lua_set_shape(c, L, index, &ball));
    if (index != 3) BAD(2, geom2d_lua_to_navmesh(c, L, index, &mesh));
    if (index != 4) BAD(2, geom2d_lua_to_field(c, L, index, &field));
  }
  EXPECT(!world && !mesh && !field && is_same(c, lent, ball));

  geom2d_Shape box = rect(0, 0, 1, 1);
  BALANCED(STATUS(GEOM2D_INVALID, geom2d_lua_set_shape(c, L, 2, &box)));
  OK(geom2d_lua_to_shape(c, L, 2, &lent));
  EXPECT(is_same(c, lent, circle(0, 0, 1)));
  lua_close(L);
}

static void bad_items_and_shapes(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L);
  geom2d_Shape ball = circle(1, 2, 3), ray = geom2d_ray(V(0, 0), V(1, 0));
  geom2d_Item item = {7, 7};
  SCRIPT("world:add('gone', geom2d.point(0, 0)); world:add('here', geom2d.point(0, 0))");
  geom2d_Item stale[] = {item_of(c, L, world, "return 'gone'"), {0, 0}, {UINT32_MAX, 1}};
  SCRIPT("world:remove('gone'); world:add('next', geom2d.point(0, 0))\n"
         "return nil, false, 0 / 0, 'here', geom2d.circle(0, 0, 1)");
  for (int index = 1; index <= 4; index++)
    BAD(3, geom2d_lua_add(c, L, world, index, &ball, 1, nobody, &item));
  BAD(3, geom2d_lua_add(c, L, world, 6, &ball, 1, nobody, &item));
  BAD(4, geom2d_lua_add(c, L, world, 5, &ray, 1, nobody, &item));

  geom2d_Shape malformed[] = {circle(NAN, 0, 1),
                              circle(0, INFINITY, 1),
                              circle(0, 0, -1),
                              {.kind = (geom2d_Kind)99},
                              {.kind = GEOM2D_POLYGON}};
  for (size_t i = 0; i < COUNT(malformed); i++) {
    BAD(4, geom2d_lua_add(c, L, world, 5, &malformed[i], 1, nobody, &item));
    BAD(2, geom2d_lua_push_shape(c, L, &malformed[i]));
    BAD(3, geom2d_lua_set_shape(c, L, 5, &malformed[i]));
  }
  for (size_t i = 0; i < COUNT(stale); i++) {
    BALANCED(REFUSED(GEOM2D_STALE, 3, geom2d_lua_remove(c, L, world, stale[i])));
    BALANCED(REFUSED(GEOM2D_STALE, 3, geom2d_lua_push_item(c, L, world, stale[i])));
  }
  EXPECT(item.index == 7 && count_of(c, world) == 2);
  expect_agreement(c, L, world);
  lua_close(L);
}

static void expect_world_refused(geom2d_Context *c, lua_State *L, geom2d_World *world,
                                 geom2d_Item item) {
  geom2d_Shape ball = circle(1, 2, 3);
  lua_pushliteral(L, "value");
  BAD(2, geom2d_lua_push_world(c, L, world));
  BAD(2, geom2d_lua_add(c, L, world, -1, &ball, 1, nobody, NULL));
  BAD(2, geom2d_lua_remove(c, L, world, item));
  BAD(2, geom2d_lua_to_item(c, L, world, -1, &item));
  BAD(2, geom2d_lua_push_item(c, L, world, item));
}

static void a_world_that_is_not_of_this_state(geom2d_Context *c) {
  lua_State *L = new_state(), *other = new_state(), *bare = lua_newstate(metered_reallocate, NULL);
  geom2d_World *foreign = share_world(c, other), *plain = new_world(c);
  share_world(c, L);
  lua_pushliteral(other, "value");
  geom2d_Item item = add_top(c, other, foreign, circle(0, 0, 1));
  expect_world_refused(c, L, foreign, item);
  expect_world_refused(c, bare, foreign, item);
  expect_world_refused(c, L, plain, add(c, plain, circle(0, 0, 1), 1));
  expect_world_refused(c, L, NULL, item);
  EXPECT(count_of(c, foreign) == 1 && count_of(c, plain) == 1 && lua_gettop(other) == 0);
  geom2d_world_free(plain);
  lua_close(L);
  lua_close(other);
  lua_close(bare);
}

static void plain_add_remove_and_set_on_a_scripts_world(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L), *plain = new_world(c);
  geom2d_Shape ball = circle(1, 2, 3);
  lua_pushliteral(L, "value");
  geom2d_Item item = add_top(c, L, world, ball);
  BAD(1, geom2d_world_add(c, world, &ball, 1, nobody, NULL));
  BAD(1, geom2d_world_remove(c, world, item));
  BAD(1, geom2d_world_set(c, world, plain));
  SCRIPT("assert(#world == 1 and world:has('value'))");
  geom2d_world_free(plain);
  lua_close(L);
}

/* Calls each function with its context and state as given, and all else in order. */
static void expect_each_to_fail(geom2d_Context *c, lua_State *L, geom2d_World *world,
                                geom2d_Item item) {
  geom2d_Shape ball = circle(1, 2, 3);
  const geom2d_Navmesh *mesh;
  const geom2d_Field *field;
  geom2d_Status statuses[] = {geom2d_lua_new_world(c, L, &world),
                              geom2d_lua_to_world(c, L, 1, &world),
                              geom2d_lua_push_world(c, L, world),
                              geom2d_lua_add(c, L, world, 2, &ball, 1, nobody, NULL),
                              geom2d_lua_remove(c, L, world, item),
                              geom2d_lua_to_item(c, L, world, 4, &item),
                              geom2d_lua_push_item(c, L, world, item),
                              geom2d_lua_to_shape(c, L, 2, &ball),
                              geom2d_lua_push_shape(c, L, &ball),
                              geom2d_lua_set_shape(c, L, 2, &ball),
                              geom2d_lua_to_navmesh(c, L, 3, &mesh),
                              geom2d_lua_to_field(c, L, 3, &field)};
  for (size_t i = 0; i < COUNT(statuses); i++) EXPECT(statuses[i] == GEOM2D_INVALID);
}

static void null_pointers(geom2d_Context *c) {
  lua_State *L = new_state();
  geom2d_World *world = share_world(c, L);
  SCRIPT("world:add('here', geom2d.point(0, 0))\n"
         "return world, geom2d.circle(0, 0, 1), geom2d.navmesh(geom2d.rect(0, 0, 1, 1)), 'here'");
  geom2d_Item item = item_of(c, L, world, "return 'here'");
  BALANCED(expect_each_to_fail(NULL, L, world, item));
  expect_each_to_fail(c, NULL, world, item);
  EXPECT(c->argument == 1);
  BAD(2, geom2d_lua_new_world(c, L, NULL));
  BAD(3, geom2d_lua_to_world(c, L, 1, NULL));
  BAD(4, geom2d_lua_add(c, L, world, 2, NULL, 1, nobody, NULL));
  BAD(4, geom2d_lua_to_item(c, L, world, 4, NULL));
  BAD(3, geom2d_lua_to_shape(c, L, 2, NULL));
  BAD(2, geom2d_lua_push_shape(c, L, NULL));
  BAD(3, geom2d_lua_set_shape(c, L, 2, NULL));
  BAD(3, geom2d_lua_to_navmesh(c, L, 3, NULL));
  BAD(3, geom2d_lua_to_field(c, L, 3, NULL));
  EXPECT(count_of(c, world) == 1);
  lua_close(L);
}

int main(void) {
  RUN(values_of_the_wrong_type);
  RUN(bad_items_and_shapes);
  RUN(a_world_that_is_not_of_this_state);
  RUN(plain_add_remove_and_set_on_a_scripts_world);
  RUN(null_pointers);
  return exit_status();
}
