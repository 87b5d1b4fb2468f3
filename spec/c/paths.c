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

int main(void) {
  RUN(a_path_round_a_wall);
  RUN(a_mesh_keeps_its_radius_from_the_edge);
  RUN(an_empty_mesh);
  return exit_status();
}
