/* Navigation meshes. */
#include "support/make.h"

static void a_path_round_a_wall(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Shape area = rect(0, 0, 100, 100);
  geom2d_Navmesh *mesh = NULL;
  add(c, world, rect(40, 0, 20, 50), 1);
  add(c, world, rect(40, 50, 20, 50), 2);
  OK(geom2d_world_navmesh(c, world, &area, NULL, &(geom2d_Filter){.mask = 1}, &mesh));
  geom2d_world_free(world);

  geom2d_Vecs path = {0};
  double length = 0;
  YES(geom2d_navmesh_path(c, mesh, V(10, 10), V(90, 10), &path, &length));
  EXPECT(path.count == 4 && is_at(path.at[0], 10, 10) && is_at(path.at[1], 40, 50) &&
         is_at(path.at[2], 60, 50) && is_at(path.at[3], 90, 10));
  NO(geom2d_navmesh_path(c, mesh, V(10, 10), V(50, 10), &path, &length));
  EXPECT(path.count == 0 && length == 120);
  YES(geom2d_navmesh_path(c, mesh, V(10, 90), V(90, 90), &path, NULL));
  EXPECT(path.count == 2);
  GEOM2D_LIST_FREE(&path);
  geom2d_navmesh_free(mesh);
}

static void a_mesh_keeps_its_radius_from_the_edge(geom2d_Context *c) {
  geom2d_Shape area = rect(0, 0, 100, 100), body = circle(0, 0, 8), room = {0};
  geom2d_Navmesh *mesh = NULL;
  geom2d_Vec nearest;
  OK(geom2d_navmesh(c, &area, &body, &mesh));
  YES(geom2d_navmesh_nearest(c, mesh, V(99, 50), NULL, &nearest));
  YES(geom2d_navmesh_shape(c, mesh, &room));
  geom2d_navmesh_free(mesh);
  EXPECT(is_at(nearest, 92, 50) && is_near(area_of(c, room), 84 * 84));
  geom2d_shape_free(&room);
}

static void an_empty_mesh(geom2d_Context *c) {
  geom2d_Shape area = rect(0, 0, 10, 10), body = circle(0, 0, 8), room = circle(7, 7, 7);
  geom2d_Navmesh *mesh = NULL;
  geom2d_Vec nearest = {7, 7};
  geom2d_Vecs path = {0};
  OK(geom2d_navmesh(c, &area, &body, &mesh));
  NO(geom2d_navmesh_nearest(c, mesh, V(5, 5), NULL, &nearest));
  NO(geom2d_navmesh_shape(c, mesh, &room));
  NO(geom2d_navmesh_path(c, mesh, V(5, 5), V(5, 5), &path, NULL));
  EXPECT(is_at(nearest, 7, 7) && is_same(c, room, circle(7, 7, 7)));
  geom2d_navmesh_free(mesh);
  geom2d_navmesh_free(NULL);
}

static double length_across(geom2d_Context *c, const geom2d_Navmesh *mesh) {
  geom2d_Vecs path = {0};
  double length = -1;
  EXPECT(geom2d_navmesh_path(c, mesh, V(10, 10), V(90, 10), &path, &length) >= 0);
  GEOM2D_LIST_FREE(&path);
  return length;
}

static void a_mesh_and_its_clone_keep_a_copy_of_the_filter(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Shape area = rect(0, 0, 100, 100), wall = rect(40, 0, 20, 50);
  geom2d_Item hero = add(c, world, area, 1);
  geom2d_Filter filter = {.mask = 1, .except = &hero};
  geom2d_Navmesh *mesh = NULL, *copy = NULL;
  OK(geom2d_world_navmesh(c, world, &area, NULL, &filter, &mesh));
  OK(geom2d_navmesh_clone(c, mesh, &copy));
  hero = add(c, world, wall, 1);
  add(c, world, rect(45, 0, 10, 100), filter.mask = 2);
  OK(geom2d_navmesh_update(c, mesh, world, &area, NULL));
  EXPECT(length_across(c, mesh) == 120 && length_across(c, copy) == 80);
  OK(geom2d_navmesh_update(c, mesh, world, &area, &filter));
  EXPECT(length_across(c, mesh) == -1);
  geom2d_navmesh_free(mesh);
  OK(geom2d_navmesh_update(c, copy, world, &wall, NULL));
  EXPECT(length_across(c, copy) == 120);
  geom2d_navmesh_free(copy);

  OK(geom2d_navmesh(c, &area, NULL, &mesh));
  INVALID(1, geom2d_navmesh_update(c, mesh, world, &wall, NULL));
  geom2d_navmesh_free(mesh);
  geom2d_world_free(world);
}

static bool are_alike(geom2d_Context *c, const geom2d_Navmesh *a, const geom2d_Navmesh *b) {
  geom2d_Shape of_a = {0}, of_b = {0};
  YES(geom2d_navmesh_shape(c, a, &of_a));
  YES(geom2d_navmesh_shape(c, b, &of_b));
  bool is_alike = is_same(c, of_a, of_b) && length_across(c, a) == length_across(c, b);
  geom2d_shape_free(&of_a);
  geom2d_shape_free(&of_b);
  return is_alike;
}

/* Updates a mesh with each allocation failing in turn, and its twin with none. */
static size_t update_until_done(geom2d_Context *c, geom2d_Navmesh *const twins[2],
                                geom2d_World *world, const geom2d_Shape *region) {
  for (size_t nth = 1;; nth++) {
    refuse_request(nth, true);
    geom2d_Status status = geom2d_navmesh_update(c, twins[0], world, region, NULL);
    refuse_none();
    if (status != GEOM2D_NO_MEMORY) OK(geom2d_navmesh_update(c, twins[1], world, region, NULL));
    EXPECT(are_alike(c, twins[0], twins[1]));
    if (status != GEOM2D_NO_MEMORY) return nth - 1;
  }
}

/* Some of these changes fit the mesh's block, some outgrow it, and the last makes it anew. */
static void an_update_without_memory_changes_nothing(geom2d_Context *c) {
  enum { CHANGES = 12 };
  geom2d_World *world = new_world(c);
  geom2d_Shape area = rect(0, 0, 100, 100), body = rect(-1, -1, 2, 2);
  geom2d_Navmesh *twins[2] = {NULL, NULL};
  for (int i = 0; i < 2; i++) OK(geom2d_world_navmesh(c, world, &area, &body, NULL, &twins[i]));
  uint64_t seed = 1;
  size_t failures = 0;
  for (int i = 1; i <= CHANGES; i++) {
    CASE("change %d", i);
    geom2d_Shape rock = circle(random_between(&seed, 25, 75), random_between(&seed, 0, 60), 6);
    if (i == CHANGES) rock = segment(-50, -90, 150, 190);
    add(c, world, rock, 1);
    failures += update_until_done(c, twins, world, &rock);
  }
  EXPECT(failures > CHANGES);
  for (int i = 0; i < 2; i++) geom2d_navmesh_free(twins[i]);
  geom2d_world_free(world);
}

static void a_refill_that_fails_leaves_the_field_as_it_was(geom2d_Context *c) {
  geom2d_Shape room = rect(0, 0, 100, 100), cog = star(c, V(0, 0), 90, 80, 200);
  geom2d_Navmesh *small = NULL, *large = NULL;
  geom2d_Field *field = NULL;
  OK(geom2d_navmesh(c, &room, NULL, &small));
  OK(geom2d_navmesh(c, &cog, NULL, &large));
  NO(geom2d_navmesh_field(c, small, V(-1, 0), &field));
  EXPECT(!field);
  YES(geom2d_navmesh_field(c, small, V(3, 4), &field));
  const geom2d_Field *first = field;
  geom2d_Vec next;
  double distance = 0;
  geom2d_Status status = geom2d_navmesh_field(c, large, V(99, 99), &field);
  NO(status);
  for (size_t nth = 1; status != GEOM2D_YES; nth++) {
    YES(geom2d_field_next(c, field, V(0, 0), &next, &distance));
    EXPECT(is_at(next, 3, 4) && distance == 5);
    refuse_request(nth, true);
    status = geom2d_navmesh_field(c, large, V(0, -7), &field);
    refuse_none();
  }
  geom2d_navmesh_free(small);
  geom2d_navmesh_free(large);
  YES(geom2d_field_next(c, field, V(0, 0), &next, &distance));
  EXPECT(field == first && is_at(next, 0, -7) && distance == 7);
  geom2d_field_free(field);
  geom2d_field_free(NULL);
  geom2d_shape_free(&cog);
}

int main(void) {
  RUN(a_path_round_a_wall);
  RUN(a_mesh_keeps_its_radius_from_the_edge);
  RUN(an_empty_mesh);
  RUN(a_mesh_and_its_clone_keep_a_copy_of_the_filter);
  RUN(an_update_without_memory_changes_nothing);
  RUN(a_refill_that_fails_leaves_the_field_as_it_was);
  return exit_status();
}
