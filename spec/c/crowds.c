/* Crowds. What they do is for spec/crowds; this is what only C can reach. */
#include "support/make.h"

static bool is_centred_at(geom2d_Context *c, geom2d_World *world, geom2d_Item item, geom2d_Vec at) {
  geom2d_Vec position = {0};
  OK(geom2d_world_position(c, world, item, &position));
  return is_at(position, at.x, at.y);
}

static void two_pass_head_on_as_checked(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Item items[2];
  items[0] = add(c, world, circle(-5, 0, 1), 2);
  items[1] = add(c, world, circle(5, 0, 1), 2);
  geom2d_Vec wishes[] = {{0.25, 0}, {-0.25, 0}}, steps[2] = {{0}}, ends[] = {{-5, 0}, {5, 0}};
  for (int frame = 0; frame < 64; frame++) {
    geom2d_Vec checked[] = {steps[0], steps[1]}, start = ends[0];
    OK(geom2d_world_check_crowd(c, world, items, 2, wishes, checked, NULL, ends));
    EXPECT(is_centred_at(c, world, items[0], start));
    OK(geom2d_world_crowd(c, world, items, 2, wishes, steps, NULL));
    for (int i = 0; i < 2; i++)
      EXPECT(is_centred_at(c, world, items[i], ends[i]) &&
             is_at(steps[i], checked[i].x, checked[i].y));
  }
  EXPECT(ends[0].x > 5 && ends[1].x < -5);
  geom2d_world_free(world);
}

static void an_empty_crowd_needs_no_arrays(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  OK(geom2d_world_crowd(c, world, NULL, 0, NULL, NULL, NULL));
  OK(geom2d_world_check_crowd(c, world, NULL, 0, NULL, NULL, NULL, NULL));
  geom2d_world_free(world);
}

static void a_refusal_names_the_element(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Item unit = add(c, world, circle(0, 0, 1), 2);
  geom2d_Shape wrong[] = {rect(5, 5, 1, 1), circle(5, 5, 0), circle(0x1p1001, 0, 1)};
  geom2d_Vec wishes[] = {{1, 0}, {1, 0}}, steps[] = {{7, 7}, {7, 7}};
  for (size_t i = 0; i <= COUNT(wrong); i++) {
    geom2d_Item items[] = {unit, i < COUNT(wrong) ? add(c, world, wrong[i], 2) : unit};
    INVALID(2, geom2d_world_crowd(c, world, items, 2, wishes, steps, NULL));
    EXPECT(c->element == 2);
  }
  INVALID(4, geom2d_world_crowd(c, world, &unit, 1, &(geom2d_Vec){0, 0x1p1001}, steps, NULL));
  EXPECT(is_centred_at(c, world, unit, V(0, 0)) && is_at(steps[0], 7, 7));
  geom2d_world_free(world);
}

int main(void) {
  RUN(two_pass_head_on_as_checked);
  RUN(an_empty_crowd_needs_no_arrays);
  RUN(a_refusal_names_the_element);
  return exit_status();
}
