/* Queries, beams and light. */
#include "support/make.h"

enum { WALL = 1, ENEMY = 2, PICKUP = 4 };

/* Three things in a row along y = 0, added furthest first. */
typedef struct Row {
  geom2d_World *world;
  geom2d_Item gate, bat, coin;
} Row;

static Row new_row(geom2d_Context *c) {
  Row row = {.world = new_world(c)};
  row.gate = add(c, row.world, segment(8, -5, 8, 5), WALL);
  row.bat = add(c, row.world, circle(5, 0, 1), ENEMY);
  row.coin = add(c, row.world, circle(2, 0, 1), PICKUP);
  return row;
}

static void query_any_and_nearest(geom2d_Context *c) {
  Row row = new_row(c);
  geom2d_Shape blast = rect(3, -1, 2, 2), far = geom2d_point(V(5, 4));
  geom2d_Filter enemies = {.mask = ENEMY}, walls = {.mask = WALL}, nothing = {.mask = 8};
  geom2d_Items items = {0};
  OK(geom2d_world_prepare(c, row.world));
  OK(geom2d_world_query(c, row.world, &blast, NULL, &items));
  EXPECT(items.count == 2 && geom2d_same_item(items.at[0], row.bat) &&
         geom2d_same_item(items.at[1], row.coin));
  OK(geom2d_world_query(c, row.world, &far, NULL, &items));
  EXPECT(items.count == 0);
  GEOM2D_LIST_FREE(&items);

  geom2d_Item item;
  YES(geom2d_world_any(c, row.world, &blast, &enemies, &item));
  NO(geom2d_world_any(c, row.world, &blast, &walls, &item));
  EXPECT(geom2d_same_item(item, row.bat));

  geom2d_Nearest nearest; /* the gate and the bat tie */
  YES(geom2d_world_nearest(c, row.world, &far, NULL, &nearest));
  NO(geom2d_world_nearest(c, row.world, &far, &nothing, &nearest));
  EXPECT(geom2d_same_item(nearest.item, row.gate));
  EXPECT(nearest.distance == 3 && is_at(nearest.point, 8, 4));
  geom2d_world_free(row.world);
}

static bool is_hit(geom2d_ItemHit hit, geom2d_Item item, double t, double x) {
  return geom2d_same_item(hit.item, item) && hit.t == t && is_at(hit.point, x, 0) &&
         is_at(hit.normal, -1, 0);
}

static void casts_and_sweeps(geom2d_Context *c) {
  Row row = new_row(c);
  geom2d_Shape shot = geom2d_ray(V(0, 0), V(2, 0)), miss = segment(0, 9, 9, 9);
  geom2d_Filter solid = {.mask = WALL | ENEMY};
  geom2d_ItemHit hit;
  YES(geom2d_world_raycast(c, row.world, &shot, &solid, &hit));
  NO(geom2d_world_raycast(c, row.world, &miss, NULL, &hit));
  EXPECT(is_hit(hit, row.bat, 2, 4));

  geom2d_ItemHits hits = {0};
  OK(geom2d_world_raycast_all(c, row.world, &shot, NULL, &hits));
  EXPECT(hits.count == 3 && is_hit(hits.at[0], row.coin, 0.5, 1) &&
         is_hit(hits.at[1], row.bat, 2, 4) && is_hit(hits.at[2], row.gate, 4, 8));
  GEOM2D_LIST_FREE(&hits);

  geom2d_Shape ball = circle(0, 0, 2), dot = circle(0, 0, 0);
  YES(geom2d_world_sweep(c, row.world, &ball, V(8, 0), &solid, &hit));
  NO(geom2d_world_sweep(c, row.world, &ball, V(2, 0), &solid, &hit));
  INVALID(2, geom2d_world_sweep(c, row.world, &dot, V(8, 0), NULL, &hit));
  EXPECT(is_hit(hit, row.bat, 0.25, 4));
  geom2d_world_free(row.world);
}

static bool is_pair(geom2d_ItemPair pair, geom2d_Item a, geom2d_Item b) {
  return geom2d_same_item(pair.a, a) && geom2d_same_item(pair.b, b);
}

static void pairs(geom2d_Context *c) {
  Row row = new_row(c);
  geom2d_Item arrow = add(c, row.world, segment(2, 0, 5, 0), 8);
  geom2d_ItemPairs list = {0};
  OK(geom2d_world_pairs(c, row.world, NULL, NULL, &list));
  EXPECT(list.count == 2 && is_pair(list.at[0], row.bat, arrow) &&
         is_pair(list.at[1], row.coin, arrow));
  OK(geom2d_world_pairs(c, row.world, &(geom2d_Filter){.mask = 8}, &(geom2d_Filter){.mask = PICKUP},
                        &list));
  EXPECT(list.count == 1 && is_pair(list.at[0], arrow, row.coin));
  OK(geom2d_world_pairs(c, row.world, NULL, &(geom2d_Filter){.mask = 0}, &list));
  EXPECT(list.count == 0);
  GEOM2D_LIST_FREE(&list);
  geom2d_world_free(row.world);
}

static geom2d_Response by_index(void *responses, const geom2d_Candidate *candidate) {
  return ((geom2d_Response *)responses)[candidate->item.index];
}

static void beams(geom2d_Context *c) {
  Row row = new_row(c);
  geom2d_Shape beam = segment(0, 0, 11, 0);
  geom2d_Response responses[] = {GEOM2D_BOUNCE, GEOM2D_PASS_THROUGH, GEOM2D_IGNORE};
  geom2d_Filter filter = {.test = by_index, .data = responses}, walls = {.mask = WALL};
  geom2d_Vecs path = {0};
  geom2d_Items met = {0};
  OK(geom2d_world_bounce(c, row.world, &beam, &filter, 100, &path, &met));
  EXPECT(path.count == 4 && is_at(path.at[0], 0, 0) && is_at(path.at[1], 4, 0) &&
         is_at(path.at[2], 8, 0) && is_near(path.at[3].x, 5));
  EXPECT(met.count == 2 && geom2d_same_item(met.at[0], row.bat) &&
         geom2d_same_item(met.at[1], row.gate));

  OK(geom2d_world_bounce(c, row.world, &beam, &walls, 0, &path, &met));
  EXPECT(path.count == 2 && is_at(path.at[1], 8, 0) && met.count == 1);
  responses[1] = GEOM2D_STOP;
  INVALID(4, geom2d_world_bounce(c, row.world, &beam, &filter, (1 << 26) + 1, &path, &met));
  OK(geom2d_world_bounce(c, row.world, &beam, &filter, 1 << 26, &path, &met));
  EXPECT(path.count == 2 && is_at(path.at[1], 4, 0) && met.count == 1);
  GEOM2D_LIST_FREE(&path);
  GEOM2D_LIST_FREE(&met);
  geom2d_world_free(row.world);
}

static void light(geom2d_Context *c) {
  Row row = new_row(c);
  geom2d_Shape view = rect(-7, -10, 20, 20);
  geom2d_Vecs vertices = {0};
  OK(geom2d_world_visibility(c, row.world, V(3, 0), &view, &(geom2d_Filter){.mask = WALL},
                             &vertices));
  STATUS(GEOM2D_INVALID, geom2d_world_visibility(c, row.world, V(99, 0), &view, NULL, &vertices));
  geom2d_Shape lit = polygon_of(c, vertices.at, vertices.count);
  EXPECT(is_near(area_of(c, lit), 325));
  geom2d_shape_free(&lit);
  GEOM2D_LIST_FREE(&vertices);
  geom2d_world_free(row.world);
}

int main(void) {
  RUN(query_any_and_nearest);
  RUN(casts_and_sweeps);
  RUN(pairs);
  RUN(beams);
  RUN(light);
  return exit_status();
}
