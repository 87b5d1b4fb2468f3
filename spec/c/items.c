/* A world's items, their handles, and copies of the world. */
#include <time.h>

#include "support/make.h"

static uint64_t user_of(geom2d_Context *c, const geom2d_World *world, geom2d_Item item) {
  geom2d_User user = {0};
  OK(geom2d_world_user(c, world, item, &user));
  return user.number;
}

static uint32_t layers_of(geom2d_Context *c, const geom2d_World *world, geom2d_Item item) {
  uint32_t layers = 0;
  OK(geom2d_world_layers(c, world, item, &layers));
  return layers;
}

static void adding_and_removing(geom2d_Context *c) {
  geom2d_World *world;
  geom2d_Shape ball = circle(1, 2, 3);
  geom2d_Item first, third;
  size_t count = 9;
  OK(geom2d_world(c, &world));
  NO(geom2d_world_has(c, world, (geom2d_Item){0, 0}));
  OK(geom2d_world_add(c, world, &ball, 1, geom2d_user_number(1), &first));
  OK(geom2d_world_add(c, world, &ball, 1, geom2d_user_number(2), NULL));
  YES(geom2d_world_has(c, world, first));
  OK(geom2d_world_remove(c, world, first));
  NO(geom2d_world_has(c, world, first));
  OK(geom2d_world_add(c, world, &ball, 1, geom2d_user_number(3), &third));
  EXPECT(third.index == first.index && !geom2d_same_item(third, first));
  NO(geom2d_world_has(c, world, first));
  NO(geom2d_world_has(c, world, (geom2d_Item){UINT32_MAX, third.generation}));

  geom2d_Items items = {0};
  OK(geom2d_world_count(c, world, &count));
  OK(geom2d_world_items(c, world, &items));
  EXPECT(count == 2 && items.count == 2 && user_of(c, world, items.at[0]) == 2 &&
         geom2d_same_item(items.at[1], third));
  GEOM2D_LIST_FREE(&items);
  geom2d_world_free(world);
  geom2d_world_free(NULL);
}

static void editing(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Item item = add(c, world, circle(1, 2, 3), 6);
  geom2d_Shape door = rect(0, 0, 30, 2), lent;
  geom2d_Vec position;
  OK(geom2d_world_translate(c, world, item, V(10, 20)));
  OK(geom2d_world_position(c, world, item, &position));
  EXPECT(is_at(position, 11, 22));
  OK(geom2d_world_place(c, world, item, V(1e308, 5)));
  STATUS(GEOM2D_INVALID, geom2d_world_translate(c, world, item, V(1e308, 0)));
  OK(geom2d_world_shape(c, world, item, &lent));
  EXPECT(is_same(c, lent, circle(1e308, 5, 3)));

  OK(geom2d_world_update(c, world, item, &door, NULL));
  EXPECT(is_same(c, shape_of(c, world, item), door) && layers_of(c, world, item) == 6);
  OK(geom2d_world_update(c, world, item, &door, &(uint32_t){0}));
  EXPECT(layers_of(c, world, item) == 0);
  OK(geom2d_world_set_layers(c, world, item, UINT32_MAX));

  geom2d_Box box;
  OK(geom2d_world_pose(c, world, item, &door, V(100, 0), acos(0)));
  lent = shape_of(c, world, item);
  OK(geom2d_bounds(c, &lent, &box));
  EXPECT(lent.kind == GEOM2D_POLYGON && is_near(box.min.x, 98) && is_near(box.max.y, 30));
  EXPECT(layers_of(c, world, item) == UINT32_MAX && user_of(c, world, item) == 100);
  geom2d_world_free(world);
}

static void user_data_goes_with_clone_and_set(geom2d_Context *c) {
  geom2d_World *world = new_world(c), *copy;
  geom2d_Item a = add(c, world, circle(0, 0, 1), 1), b = add(c, world, circle(5, 0, 1), 1);
  geom2d_User user;
  OK(geom2d_world_set_user(c, world, a, geom2d_user_number(UINT64_MAX)));
  OK(geom2d_world_set_user(c, world, b, geom2d_user_pointer(c)));
  OK(geom2d_world_clone(c, world, &copy));
  OK(geom2d_world_set_user(c, world, a, geom2d_user_number(5)));
  OK(geom2d_world_remove(c, world, b));
  EXPECT(user_of(c, copy, a) == UINT64_MAX && user_of(c, world, a) == 5);

  OK(geom2d_world_set(c, world, copy));
  geom2d_world_free(copy);
  OK(geom2d_world_set(c, world, world));
  OK(geom2d_world_user(c, world, b, &user));
  EXPECT(user_of(c, world, a) == UINT64_MAX && user.pointer == c);
  geom2d_world_free(world);
}

static void a_rollback_revives_and_retires_handles(geom2d_Context *c) {
  geom2d_World *world = new_world(c), *saved;
  geom2d_Item old = add(c, world, star(c, V(0, 0), 5, 3, 30), 1);
  OK(geom2d_world_clone(c, world, &saved));
  OK(geom2d_world_remove(c, world, old));
  geom2d_Item in_its_place = add(c, world, circle(0, 0, 1), 1);
  geom2d_Item extra = add(c, world, circle(0, 0, 2), 1);

  OK(geom2d_world_set(c, world, saved));
  EXPECT(is_same(c, shape_of(c, world, old), shape_of(c, saved, old)));
  REFUSED(GEOM2D_STALE, 2, geom2d_world_remove(c, world, in_its_place));
  REFUSED(GEOM2D_STALE, 2, geom2d_world_remove(c, world, extra));

  /* They stay stale, whatever comes to their indices. */
  OK(geom2d_world_remove(c, world, old));
  for (int i = 0; i < 3; i++) add(c, world, circle(0, 0, 3), 1);
  NO(geom2d_world_has(c, world, in_its_place));
  NO(geom2d_world_has(c, world, extra));
  geom2d_world_free(world);
  geom2d_world_free(saved);
}

/* A world gives memory back as it empties, but must remember its generations. */
static void handles_stay_stale_after_a_world_shrinks(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Item items[500];
  for (size_t i = 0; i < COUNT(items); i++) items[i] = add(c, world, circle((double)i, 0, 1), 1);
  for (size_t i = 0; i < COUNT(items); i++) OK(geom2d_world_remove(c, world, items[i]));
  for (size_t i = 0; i < COUNT(items); i++)
    EXPECT(add(c, world, circle((double)i, 0, 1), 1).index < COUNT(items));
  for (size_t i = 0; i < COUNT(items); i++) NO(geom2d_world_has(c, world, items[i]));
  geom2d_world_free(world);
}

static void rolling_back_soon_stops_allocating(geom2d_Context *c) {
  geom2d_World *world = new_world(c), *saved;
  geom2d_Item item = {0};
  for (int i = 0; i < 50; i++) item = add(c, world, star(c, V(i, 0), 5, 3, 30), 1);
  OK(geom2d_world_clone(c, world, &saved));
  OK(geom2d_world_set(c, world, saved));
  size_t requests = meter.requests;
  for (int frame = 0; frame < 9; frame++) {
    OK(geom2d_world_translate(c, world, item, V(1, 1)));
    OK(geom2d_world_set(c, world, saved));
  }
  EXPECT(meter.requests == requests && is_at(position_of(c, world, item), 54, 0));
  geom2d_world_free(world);
  geom2d_world_free(saved);
}

/* Its first block is always at one address, as a freed world's often is under malloc. */
static void *allocate_in_one_place(void *data, void *block, size_t old_bytes, size_t bytes) {
  static double place[1024];
  bool *is_taken = data;
  if (block ? block != place : *is_taken) return metered_allocate(NULL, block, old_bytes, bytes);
  EXPECT(bytes <= sizeof place);
  *is_taken = !block;
  return block ? NULL : place;
}

static void handles_are_stale_in_the_next_world_at_the_same_address(geom2d_Context *c) {
  bool is_taken = false;
  geom2d_Item earlier[40];
  for (size_t level = 0; level < COUNT(earlier); level++) {
    if (level % 4 == 0) { /* a new context too, now and then */
      for (clock_t start = clock(); clock() == start;) continue;
      OK(geom2d_context(c, allocate_in_one_place, &is_taken));
    }
    geom2d_World *world = new_world(c);
    earlier[level] = add(c, world, circle(0, 0, 1), 1);
    for (size_t i = 0; i < level; i++) NO(geom2d_world_has(c, world, earlier[i]));
    geom2d_world_free(world);
  }
}

int main(void) {
  RUN(adding_and_removing);
  RUN(editing);
  RUN(user_data_goes_with_clone_and_set);
  RUN(a_rollback_revives_and_retires_handles);
  RUN(handles_stay_stale_after_a_world_shrinks);
  RUN(handles_are_stale_in_the_next_world_at_the_same_address);
  RUN(rolling_back_soon_stops_allocating);
  return exit_status();
}
