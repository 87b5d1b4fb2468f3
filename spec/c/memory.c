/* Each allocation of each call fails in turn. The call says so, and changes and leaks nothing. */
#include "support/calls.h"

typedef struct Outcome {
  geom2d_Status status;
  Hash scene, results;
} Outcome;

static Outcome outcome_of(geom2d_Context *c, geom2d_Status status, Scene *s, const Results *r) {
  return (Outcome){status, hash_of_scene(c, s), hash_of_results(c, r, s)};
}

static void expect_same(Outcome outcome, Outcome wanted) {
  EXPECT(outcome.status == wanted.status);
  EXPECT(outcome.scene == wanted.scene);
  EXPECT(outcome.results == wanted.results);
}

/* A call of NULL does nothing, and fails. */
static Outcome with_enough_memory(geom2d_Context *c, const Call *call, size_t *requests) {
  Scene *s = new_scene(c, LARGE_SCENE);
  Results r;
  start_results(&r, s);
  size_t before = meter.requests;
  geom2d_Status status = call ? call->make(c, s, &r) : GEOM2D_NO_MEMORY;
  *requests = meter.requests - before;
  Outcome outcome = outcome_of(c, status, s, &r);
  free_results(&r, s);
  free_scene(s);
  return outcome;
}

/* The scene is new each time, so that what is worked out on first use can fail too. A call may do
 * without the memory, as when it was only for shrinking. */
static void refuse_one(geom2d_Context *c, const Call *call, size_t nth, Outcome failed,
                       Outcome done) {
  Scene *s = new_scene(c, LARGE_SCENE);
  Results r;
  start_results(&r, s);
  forget_failure(c);
  refuse_request(nth, false);
  geom2d_Status status = call->make(c, s, &r);
  refuse_none();
  EXPECT(meter.refusals == 1);
  if (status < 0) {
    EXPECT(strstr(c->message, "memory") && c->argument == 0 && c->element == 0);
    expect_same(outcome_of(c, status, s, &r), failed);
    status = call->make(c, s, &r);
  }
  expect_same(outcome_of(c, status, s, &r), done);
  free_results(&r, s);
  free_scene(s);
  EXPECT(meter.blocks == 0);
}

static void each_allocation_of_each_call(geom2d_Context *c) {
  size_t requests, total = 0;
  Outcome failed = with_enough_memory(c, NULL, &requests);
  for (size_t i = 0; i < call_count; i++) {
    CASE("%s", calls[i].name);
    Outcome done = with_enough_memory(c, &calls[i], &requests);
    EXPECT(done.status >= 0);
    EXPECT(requests > 0 || !(calls[i].traits & ALLOCATES));
    for (size_t nth = 1; nth <= requests; nth++) {
      CASE("%s, allocation %zu of %zu", calls[i].name, nth, requests);
      refuse_one(c, &calls[i], nth, failed, done);
    }
    total += requests;
  }
  printf("%zu allocations failed in turn\n", total);
}

/* A world that is filled, copied and emptied, with each step tried until it has the memory. */
static void a_world_that_grows_and_shrinks(geom2d_Context *c) {
  geom2d_World *world = new_world(c), *copy = new_world(c);
  geom2d_Shape wheel = star(c, V(0, 0), 9, 7, 30);
  geom2d_Item items[300];
  for (size_t i = 0; i < COUNT(items); i++) {
    geom2d_Status status = GEOM2D_NO_MEMORY;
    for (size_t nth = 1; status == GEOM2D_NO_MEMORY; nth++) {
      EXPECT(count_of(c, world) == i);
      refuse_request(nth, true);
      status = geom2d_world_add(c, world, &wheel, 1, geom2d_user_number(i), &items[i]);
    }
    OK(status);
  }
  geom2d_Status status = GEOM2D_NO_MEMORY;
  for (size_t nth = 1; status == GEOM2D_NO_MEMORY; nth++) {
    EXPECT(count_of(c, copy) == 0);
    refuse_request(nth, true);
    status = geom2d_world_set(c, copy, world);
  }
  EXPECT(count_of(c, copy) == COUNT(items));

  for (size_t i = COUNT(items); i-- > 0;) {
    EXPECT(is_same(c, shape_of(c, copy, items[i]), wheel));
    refuse_request(1, true);
    status = geom2d_world_remove(c, copy, items[i]);
    refuse_none();
    if (status == GEOM2D_NO_MEMORY) status = geom2d_world_remove(c, copy, items[i]);
    OK(status);
    EXPECT(count_of(c, copy) == i);
  }
  geom2d_shape_free(&wheel);
  geom2d_world_free(world);
  geom2d_world_free(copy);
}

/* Which item `any` finds goes by the layout of the index, so it shows if the twins' upkeep parts.
 */
static void expect_twins(geom2d_Context *c, geom2d_World *const twins[2], uint64_t seed) {
  geom2d_Items items[2] = {{0}};
  for (int step = 0; step < 3000; step++) {
    geom2d_Shape ball = circle(random_between(&seed, 0, 300), random_between(&seed, 0, 300), 1);
    geom2d_Shape blast = circle(random_between(&seed, 0, 300), random_between(&seed, 0, 300), 60);
    size_t moved = (size_t)random_between(&seed, 0, 300);
    geom2d_Item found[2] = {{0}};
    for (int i = 0; i < 2; i++) {
      if (step == 300) OK(geom2d_world_items(c, twins[i], &items[i]));
      if (step < 300 || step % 8 == 0) add(c, twins[i], ball, 1);
      else OK(geom2d_world_update(c, twins[i], items[i].at[moved], &ball, NULL));
      EXPECT(geom2d_world_any(c, twins[i], &blast, NULL, &found[i]) >= 0);
    }
    if (!EXPECT(found[0].index == found[1].index)) break;
  }
  GEOM2D_LIST_FREE(&items[0]);
  GEOM2D_LIST_FREE(&items[1]);
}

static void a_change_that_gets_only_one_of_its_blocks_changes_no_later_answer(geom2d_Context *c) {
  geom2d_World *large = new_world(c);
  for (int i = 0; i < 2000; i++) add(c, large, star(c, V(i, 0), 2, 1, 6), 1);
  for (uint64_t seed = 1; seed <= 8; seed++) {
    CASE("seed %d", (int)seed);
    geom2d_World *twins[2] = {new_world(c), new_world(c)};
    refuse_request(2, true);
    geom2d_Status status = geom2d_world_set(c, twins[0], large);
    refuse_none();
    STATUS(GEOM2D_NO_MEMORY, status);
    expect_twins(c, twins, seed);
    geom2d_world_free(twins[0]);
    geom2d_world_free(twins[1]);
  }
  geom2d_world_free(large);
}

int main(void) {
  RUN(each_allocation_of_each_call);
  RUN(a_world_that_grows_and_shrinks);
  RUN(a_change_that_gets_only_one_of_its_blocks_changes_no_later_answer);
  return exit_status();
}
