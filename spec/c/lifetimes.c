/* Shapes that a world lends, and objects that outlive their context. */
#include <stdlib.h>

#include "support/make.h"

static void a_lent_shape_is_neither_changed_nor_freed(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Shape wheel = star(c, V(0, 0), 9, 7, 30), ball = circle(0, 0, 1), kept;
  geom2d_Item item = add(c, world, star(c, V(0, 0), 9, 7, 30), 1);
  geom2d_Shape lent = shape_of(c, world, item);
  INVALID(1, geom2d_set(c, &lent, &ball));
  INVALID(1, geom2d_translate(c, &lent, V(1, 0)));
  INVALID(1, geom2d_rotate(c, &lent, 1, V(0, 0)));
  INVALID(1, geom2d_scale(c, &lent, 2, V(0, 0)));
  INVALID(1, geom2d_transform(c, &lent, (geom2d_Matrix){-1, 0, 0, 1}, V(0, 0)));
  OK(geom2d_clone(c, &lent, &kept));
  OK(geom2d_set(c, &ball, &lent));
  geom2d_shape_free(&lent);
  EXPECT(is_same(c, shape_of(c, world, item), wheel));

  geom2d_world_free(world);
  EXPECT(is_same(c, kept, wheel) && is_same(c, ball, wheel));
  OK(geom2d_translate(c, &kept, V(1, 0)));
  OK(geom2d_translate(c, &ball, V(1, 0)));
  geom2d_shape_free(&kept);
  geom2d_shape_free(&ball);
  geom2d_shape_free(&wheel);
}

typedef enum Way { BY_ADD, BY_UPDATE, BY_POSE } Way;

/* Each new item gets the shape of the one before, so the memory that is lent moves again and again.
 */
static void copy_along(geom2d_Context *c, Way way) {
  geom2d_World *world = new_world(c);
  geom2d_Shape wheel = star(c, V(0, 0), 9, 7, 30);
  geom2d_Item last = add(c, world, star(c, V(0, 0), 9, 7, 30), 1);
  size_t growths = 0;
  for (int i = 0; i < 200; i++) {
    geom2d_Item next = way == BY_ADD ? last : add(c, world, circle(0, 0, 1), 1);
    geom2d_Shape lent = shape_of(c, world, last);
    size_t requests = meter.requests;
    if (way == BY_ADD) OK(geom2d_world_add(c, world, &lent, 1, geom2d_user_number(0), &next));
    if (way == BY_UPDATE) OK(geom2d_world_update(c, world, next, &lent, NULL));
    if (way == BY_POSE) OK(geom2d_world_pose(c, world, next, &lent, V(0, 0), 0));
    growths += meter.requests > requests;
    EXPECT(is_same(c, shape_of(c, world, next), wheel));
    last = next;
  }
  EXPECT(growths >= 3);
  geom2d_shape_free(&wheel);
  geom2d_world_free(world);
}

static void a_lent_shape_may_be_passed_to_the_call_that_grows_its_world(geom2d_Context *c) {
  for (Way way = BY_ADD; way <= BY_POSE; way++) {
    CASE("way %d", way);
    copy_along(c, way);
  }
}

static void an_item_may_be_given_its_own_shape(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Shape wheel = star(c, V(3, 0), 9, 7, 60);
  geom2d_Item item = add(c, world, star(c, V(3, 0), 9, 7, 60), 1);
  for (int i = 0; i < 5; i++) {
    geom2d_Shape lent = shape_of(c, world, item);
    OK(geom2d_world_update(c, world, item, &lent, NULL));
    lent = shape_of(c, world, item);
    OK(geom2d_world_pose(c, world, item, &lent, V(1, 2), 0.5));
    OK(geom2d_rotate(c, &wheel, 0.5, V(0, 0)));
    OK(geom2d_translate(c, &wheel, V(1, 2)));
    EXPECT(is_same(c, shape_of(c, world, item), wheel));
  }
  geom2d_shape_free(&wheel);
  geom2d_world_free(world);
}

static void *counted_allocate(void *blocks, void *block, size_t old_bytes, size_t bytes) {
  *(int *)blocks += block ? -1 : 1;
  return metered_allocate(NULL, block, old_bytes, bytes);
}

static void objects_outlive_their_context_and_keep_its_allocator(geom2d_Context *c) {
  int blocks = 0;
  geom2d_Context *first = malloc(sizeof *first);
  if (!first) abort();
  OK(geom2d_context(first, counted_allocate, &blocks));
  geom2d_Shape wheel = star(first, V(0, 0), 9, 7, 30);
  geom2d_World *world = new_world(first);
  geom2d_Navmesh *mesh = NULL;
  geom2d_Field *field = NULL;
  geom2d_Items items = {0};
  geom2d_Vecs path = {0};
  add(first, world, circle(0, 0, 1), 1);
  OK(geom2d_world_navmesh(first, world, &wheel, NULL, NULL, &mesh));
  YES(geom2d_navmesh_field(first, mesh, V(3, 0), &field));
  OK(geom2d_world_items(first, world, &items));
  free(first);

  for (int i = 0; i < 100; i++) add(c, world, star(c, V(i, 0), 9, 7, 30), 1);
  EXPECT(meter.blocks == (size_t)blocks); /* the world grew by its own allocator */
  OK(geom2d_world_items(c, world, &items));
  YES(geom2d_navmesh_path(c, mesh, V(-3, 0), V(3, 0), &path, NULL));
  geom2d_Shape larger = star(c, V(0, 0), 9, 7, 300);
  OK(geom2d_set(c, &wheel, &larger));
  geom2d_World *pillars = new_world(c);
  for (int i = 0; i < 8; i++) add(c, pillars, circle(i - 4, 2, 0.25), 1);
  OK(geom2d_navmesh_update(c, mesh, pillars, &wheel, NULL)); /* which outgrows its block */
  geom2d_world_free(pillars);
  YES(geom2d_navmesh_field(c, mesh, V(3, 0), &field));
  geom2d_navmesh_free(mesh);
  geom2d_Vec next;
  YES(geom2d_field_next(c, field, V(-3, 0), &next, NULL));
  EXPECT(is_at(next, 3, 0));

  geom2d_shape_free(&larger);
  geom2d_shape_free(&wheel);
  geom2d_world_free(world);
  geom2d_field_free(field);
  GEOM2D_LIST_FREE(&items);
  GEOM2D_LIST_FREE(&path);
  EXPECT(blocks == 0);
}

static void a_lent_shape_may_be_freed_after_its_world(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Shape lent = shape_of(c, world, add(c, world, star(c, V(0, 0), 9, 7, 30), 1));
  geom2d_Shape ball = shape_of(c, world, add(c, world, circle(0, 0, 1), 1));
  OK(geom2d_set(c, &ball, &lent)); /* which is now the caller's own */
  geom2d_world_free(world);
  geom2d_shape_free(&lent);
  geom2d_shape_free(&ball);
  EXPECT(lent.kind == GEOM2D_POINT && meter.blocks == 0);
}

int main(void) {
  RUN(a_lent_shape_may_be_freed_after_its_world);
  RUN(a_lent_shape_is_neither_changed_nor_freed);
  RUN(a_lent_shape_may_be_passed_to_the_call_that_grows_its_world);
  RUN(an_item_may_be_given_its_own_shape);
  RUN(objects_outlive_their_context_and_keep_its_allocator);
  return exit_status();
}
