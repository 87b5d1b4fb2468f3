/* Where a list keeps its elements, and when it allocates. */
#include "support/make.h"

/* Lists the first `count` items of a world that `new_row` made. */
static void fill(geom2d_Context *c, geom2d_World *world, size_t count, geom2d_Items *list) {
  geom2d_Shape stretch = segment(-1, 0, (double)count - 0.5, 0);
  OK(geom2d_world_query(c, world, &stretch, NULL, list));
  EXPECT(list->count == count);
  for (size_t i = 0; i < list->count; i++) EXPECT(list->at[i].index == i);
}

static geom2d_World *new_row(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  for (int i = 0; i < 40; i++) add(c, world, geom2d_point(V(i, 0)), 1);
  OK(geom2d_world_prepare(c, world));
  return world;
}

static void a_zeroed_list_allocates_only_to_grow(geom2d_Context *c) {
  geom2d_World *world = new_row(c);
  geom2d_Items list = {0};
  size_t requests = meter.requests;
  fill(c, world, 0, &list);
  EXPECT(meter.requests == requests);
  fill(c, world, 3, &list);
  fill(c, world, 40, &list);
  EXPECT(list.memory.is_allocated);

  requests = meter.requests;
  for (size_t count = 0; count <= 40; count++) fill(c, world, count, &list);
  EXPECT(meter.requests == requests);
  GEOM2D_LIST_FREE(&list);
  EXPECT(list.count == 0 && !list.memory.block && list.memory.bytes == 0);
  GEOM2D_LIST_FREE(&list);

  fill(c, world, 5, &list);
  geom2d_memory_free(&list.memory);
  geom2d_memory_free(NULL);
  geom2d_world_free(world);
}

static void a_list_stays_in_its_array_until_that_is_full(geom2d_Context *c) {
  geom2d_World *world = new_row(c);
  geom2d_Item room[8];
  geom2d_Items list = GEOM2D_LIST_IN(room);
  size_t requests = meter.requests;
  fill(c, world, 8, &list);
  EXPECT(list.at == room && !list.memory.is_allocated && meter.requests == requests);
  fill(c, world, 9, &list);
  EXPECT(list.at != room && list.memory.is_allocated);
  GEOM2D_LIST_FREE(&list);

  geom2d_Items unused = GEOM2D_LIST_IN(room);
  GEOM2D_LIST_FREE(&unused);
  geom2d_world_free(world);
}

/* The library's own scratch lists may spill to the heap, but a result that fits goes to the array.
 */
static void a_large_array_is_enough(geom2d_Context *c) {
  static geom2d_ItemPair room[780];
  geom2d_World *world = new_world(c);
  geom2d_ItemPairs list = GEOM2D_LIST_IN(room);
  for (int i = 0; i < 40; i++) add(c, world, circle(i, 0, 50), 1);
  OK(geom2d_world_pairs(c, world, NULL, NULL, &list));
  EXPECT(list.count == COUNT(room) && list.at == room && !list.memory.is_allocated);
  geom2d_world_free(world);
}

static void lists_keep_their_memory_from_frame_to_frame(geom2d_Context *c) {
  geom2d_World *world = new_row(c);
  geom2d_Item ball = add(c, world, circle(20, -5, 2), 2);
  geom2d_Shape shot = segment(-1, 0, 9, 0), view = rect(-9, -9, 60, 18);
  geom2d_ItemHits hits = {0};
  geom2d_Contacts contacts = {0};
  geom2d_Vecs lit = {0};
  const void *first[3] = {0};
  for (int frame = 0; frame < 5; frame++) {
    OK(geom2d_world_place(c, world, ball, V(20, -5)));
    OK(geom2d_world_move(c, world, ball, V(0, 9), NULL, NULL, &contacts));
    OK(geom2d_world_raycast_all(c, world, &shot, NULL, &hits));
    OK(geom2d_world_visibility(c, world, V(5, 5), &view, NULL, &lit));
    const void *now[3] = {contacts.at, hits.at, lit.at};
    if (frame == 0) memcpy(first, now, sizeof now);
    EXPECT(memcmp(first, now, sizeof now) == 0);
  }
  EXPECT(contacts.count > 0 && hits.count == 10 && lit.count > 4);
  GEOM2D_LIST_FREE(&hits);
  GEOM2D_LIST_FREE(&contacts);
  GEOM2D_LIST_FREE(&lit);
  geom2d_world_free(world);
}

int main(void) {
  RUN(a_zeroed_list_allocates_only_to_grow);
  RUN(a_list_stays_in_its_array_until_that_is_full);
  RUN(a_large_array_is_enough);
  RUN(lists_keep_their_memory_from_frame_to_frame);
  return exit_status();
}
