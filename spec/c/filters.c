/* What a filter is told, and what it may do. */
#include "support/calls.h"

static geom2d_Response remember(void *last, const geom2d_Candidate *candidate) {
  *(geom2d_Candidate *)last = *candidate;
  return GEOM2D_STOP;
}

static void a_filter_is_told_the_item_and_the_contact(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Item floor = add(c, world, rect(-50, 0, 100, 50), WALL);
  geom2d_Item crate = add(c, world, rect(0, -8, 10, 10), BODY), found;
  geom2d_Shape spot = geom2d_point(V(-9, 9));
  geom2d_Candidate last = {0};
  geom2d_Filter filter = {.test = remember, .data = &last};
  OK(geom2d_world_check(c, world, crate, V(0, 0), &filter, NULL, NULL));
  EXPECT(geom2d_same_item(last.item, floor) && last.user.number == 100);
  EXPECT(last.is_contact && is_at(last.normal, 0, -1) && last.depth == 2);
  YES(geom2d_world_any(c, world, &spot, &filter, &found));
  EXPECT(geom2d_same_item(last.item, floor));
  EXPECT(!last.is_contact && is_at(last.normal, 0, 0) && last.depth == 0);
  geom2d_world_free(world);
}

static geom2d_Response answer(void *response, const geom2d_Candidate *candidate) {
  (void)candidate;
  return *(geom2d_Response *)response;
}

static size_t count_passing(geom2d_Context *c, geom2d_World *world, const geom2d_Filter *filter) {
  geom2d_Item room[4];
  geom2d_Items items = GEOM2D_LIST_IN(room);
  geom2d_Shape spot = geom2d_point(V(0, 0));
  OK(geom2d_world_query(c, world, &spot, filter, &items));
  return items.count;
}

static void masks_and_tests_together(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  for (uint32_t layers = 0; layers < 4; layers++) add(c, world, circle(0, 0, 1), layers);
  EXPECT(count_passing(c, world, NULL) == 4);
  EXPECT(count_passing(c, world, &(geom2d_Filter){.mask = UINT32_MAX}) == 3);
  EXPECT(count_passing(c, world, &(geom2d_Filter){.mask = 0}) == 0);
  for (geom2d_Response response = GEOM2D_IGNORE; response <= GEOM2D_ACCEPT; response++) {
    size_t passes = response != GEOM2D_IGNORE;
    CASE("response %d", response);
    EXPECT(count_passing(c, world, &(geom2d_Filter){.test = answer, .data = &response}) ==
           4 * passes);
    EXPECT(
        count_passing(c, world, &(geom2d_Filter){.mask = 2, .test = answer, .data = &response}) ==
        2 * passes);
  }
  geom2d_world_free(world);
}

static void an_item_is_left_out_while_its_handle_is_good(geom2d_Context *c) {
  geom2d_World *world = new_world(c);
  geom2d_Item item = {0, 0};
  for (uint32_t layers = 0; layers < 4; layers++) item = add(c, world, circle(0, 0, 1), layers);
  EXPECT(count_passing(c, world, &(geom2d_Filter){.except = &item}) == 3);
  EXPECT(count_passing(c, world, &(geom2d_Filter){.mask = 2, .except = &item}) == 1);
  OK(geom2d_world_remove(c, world, item));
  EXPECT(add(c, world, circle(0, 0, 1), 1).index == item.index);
  EXPECT(count_passing(c, world, &(geom2d_Filter){.except = &item}) == 4);
  geom2d_world_free(world);
}

/* The response of a wall on layers 1 and 2 to a ball, or GEOM2D_IGNORE. */
static geom2d_Response response_by(geom2d_Context *c, geom2d_Filter filter) {
  geom2d_World *world = new_world(c);
  add(c, world, rect(5, -9, 1, 18), 3);
  geom2d_Item ball = add(c, world, circle(0, 0, 1), 0);
  geom2d_Contact room[1] = {{.response = GEOM2D_IGNORE}};
  geom2d_Contacts met = GEOM2D_LIST_IN(room);
  OK(geom2d_world_move(c, world, ball, V(10, 0), &filter, NULL, &met));
  EXPECT(met.count == 0 || is_at(room[0].position, 4, 0));
  geom2d_world_free(world);
  return room[0].response;
}

static void masks_give_responses_unless_a_test_does(geom2d_Context *c) {
  EXPECT(response_by(c, (geom2d_Filter){.slide = 2, .stop = 1}) == GEOM2D_SLIDE);
  EXPECT(response_by(c, (geom2d_Filter){.slide = 4, .stop = 2, .bounce = 1}) == GEOM2D_STOP);
  EXPECT(response_by(c, (geom2d_Filter){.bounce = 2, .cross = 1}) == GEOM2D_BOUNCE);
  EXPECT(response_by(c, (geom2d_Filter){.mask = 1, .cross = 2}) == GEOM2D_PASS_THROUGH);
  EXPECT(response_by(c, (geom2d_Filter){.mask = 1, .cross = 4}) == GEOM2D_IGNORE);
  geom2d_Response said = GEOM2D_ACCEPT;
  geom2d_Filter tested = {.test = answer, .data = &said};
  EXPECT(response_by(c, tested) == GEOM2D_SLIDE);
  tested.bounce = 1;
  EXPECT(response_by(c, tested) == GEOM2D_BOUNCE);
  said = GEOM2D_SLIDE;
  EXPECT(response_by(c, tested) == GEOM2D_SLIDE);
}

typedef struct Meddler {
  geom2d_Context *c;
  Scene *scene;
  int runs;
} Meddler;

/* Makes every call that leaves the scene alone, and is refused each one that changes its world. */
static geom2d_Response meddle(void *data, const geom2d_Candidate *candidate) {
  Meddler *meddler = data;
  geom2d_Context *c = meddler->c;
  for (size_t i = 0; i < call_count && meddler->runs == 0; i++) {
    Results r;
    start_results(&r, meddler->scene);
    if (calls[i].traits & CHANGES) REFUSED(GEOM2D_LOCKED, 1, calls[i].make(c, meddler->scene, &r));
    else if (!(calls[i].traits & EDITS)) EXPECT(calls[i].make(c, meddler->scene, &r) >= 0);
    free_results(&r, meddler->scene);
  }
  meddler->runs++;
  return through_mist.test(NULL, candidate);
}

enum { FILTERED_CALLS = 17 };

static geom2d_Status filtered_call(geom2d_Context *c, int which, Scene *s, const geom2d_Filter *f,
                                   Results *r) {
  geom2d_World *world = s->world;
  geom2d_Shape ball = circle(-20, -9, 3);
  geom2d_Vec by = {600, 5}, up = {1, -90};
  geom2d_WalkOptions walk = GEOM2D_WALK_DEFAULTS;
  geom2d_PushOptions push = GEOM2D_PUSH_DEFAULTS;
  walk.filter = push.filter = f;
  switch (which) {
  case 0: return geom2d_world_query(c, world, &s->area, f, &r->items);
  case 1: return geom2d_world_any(c, world, &s->area, f, &r->item);
  case 2: return geom2d_world_nearest(c, world, &ball, f, &r->nearest);
  case 3: return geom2d_world_raycast(c, world, &s->shot, f, &r->item_hit);
  case 4: return geom2d_world_raycast_all(c, world, &s->shot, f, &r->item_hits);
  case 5: return geom2d_world_sweep(c, world, &ball, by, f, &r->item_hit);
  case 6: return geom2d_world_move(c, world, s->hero, by, f, &r->move_end, &r->contacts);
  case 7: return geom2d_world_check(c, world, s->hero, by, f, &r->move_end, &r->contacts);
  case 8: return geom2d_world_walk(c, world, s->hero, by, &walk, &r->walk_end, &r->contacts);
  case 9: return geom2d_world_check_walk(c, world, s->hero, by, &walk, &r->walk_end, &r->contacts);
  case 10: return geom2d_world_push(c, world, s->lift, up, BODY, &push, &r->pushes);
  case 11: return geom2d_world_bounce(c, world, &s->shot, f, 9, &r->vecs, &r->items);
  case 12: return geom2d_world_visibility(c, world, V(450, -30), &s->area, f, &r->vecs);
  case 13: return geom2d_world_pairs(c, world, NULL, f, &r->item_pairs);
  case 14: return geom2d_world_turn(c, world, s->lift, -0.09, V(-1000, 0), BODY, &push, &r->pushes);
  case 15: return geom2d_world_crowd(c, world, s->units, UNITS, s->points, r->steps, f);
  default: return geom2d_world_navmesh(c, world, &s->area, &s->body, f, &r->mesh);
  }
}

static Hash outcome_of(geom2d_Context *c, int which, bool meddles) {
  Scene *s = new_scene(c, SMALL_SCENE);
  Meddler meddler = {c, s, 0};
  geom2d_Filter filter = {.test = meddle, .data = &meddler};
  Results r;
  start_results(&r, s);
  YES(filtered_call(c, which, s, meddles ? &filter : &through_mist, &r));
  EXPECT(meddles == (meddler.runs > 0));
  Hash hash = hash_of_results(c, &r, s) ^ hash_of_scene(c, s);
  OK(geom2d_world_remove(c, s->world, s->rock)); /* the lock is gone */
  free_results(&r, s);
  free_scene(s);
  return hash;
}

static void a_filter_may_ask_anything_but_may_not_change_its_world(geom2d_Context *c) {
  for (int which = 0; which < FILTERED_CALLS; which++) {
    CASE("call %d", which);
    EXPECT(outcome_of(c, which, true) == outcome_of(c, which, false));
  }
}

static geom2d_Response copy_to_saved(void *data, const geom2d_Candidate *candidate) {
  Meddler *meddler = data;
  geom2d_Context *c = meddler->c;
  OK(geom2d_world_set(c, meddler->scene->saved, meddler->scene->world));
  OK(geom2d_world_remove(c, meddler->scene->saved, candidate->item));
  return GEOM2D_STOP;
}

static void a_filter_may_change_a_copy_of_its_world(geom2d_Context *c) {
  Scene *s = new_scene(c, SMALL_SCENE);
  geom2d_Item found;
  geom2d_Filter filter = {.test = copy_to_saved, .data = &(Meddler){c, s, 0}};
  YES(geom2d_world_any(c, s->world, &s->area, &filter, &found));
  NO(geom2d_world_has(c, s->saved, found));
  EXPECT(count_of(c, s->saved) == count_of(c, s->world) - 1);
  free_scene(s);
}

int main(void) {
  RUN(a_filter_is_told_the_item_and_the_contact);
  RUN(masks_and_tests_together);
  RUN(an_item_is_left_out_while_its_handle_is_good);
  RUN(masks_give_responses_unless_a_test_does);
  RUN(a_filter_may_ask_anything_but_may_not_change_its_world);
  RUN(a_filter_may_change_a_copy_of_its_world);
  return exit_status();
}
