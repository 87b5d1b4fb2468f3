/* Four threads read one prepared scene, and get the answers that one thread gets from its twin.
 * Nothing reads the shared scene first, so ThreadSanitizer sees any write that prepare left. */
#include <pthread.h>

#include "support/calls.h"

enum { THREADS = 4, PROBES = 60, SIZE = 240 };

typedef struct Reader {
  Scene *scene;
  Hash hash;
  geom2d_Context context;
  Results results;
} Reader;

static void note(Reader *reader, geom2d_Status status) {
  EXPECT(status >= 0);
  Hash results = hash_of_results(&reader->context, &reader->results, reader->scene);
  hash_bytes(&reader->hash, &status, sizeof status);
  hash_bytes(&reader->hash, &results, sizeof results);
  free_results(&reader->results, reader->scene);
  start_results(&reader->results, reader->scene);
}

/* A filter that itself queries the world: only what touches a wall passes. */
static geom2d_Response touches_a_wall(void *data, const geom2d_Candidate *candidate) {
  Reader *reader = data;
  geom2d_Context *c = &reader->context;
  geom2d_Shape shape = shape_of(c, reader->scene->world, candidate->item);
  geom2d_Item wall;
  geom2d_Filter walls = {.mask = WALL};
  geom2d_Status status = geom2d_world_any(c, reader->scene->world, &shape, &walls, &wall);
  return status == GEOM2D_YES ? GEOM2D_SLIDE : GEOM2D_IGNORE;
}

static void probe_world(Reader *reader, geom2d_Vec p, geom2d_Vec by) {
  geom2d_Context *c = &reader->context;
  Scene *s = reader->scene;
  Results *r = &reader->results;
  geom2d_Filter filter = {.test = touches_a_wall, .data = reader};
  geom2d_Shape ball = circle(p.x, p.y, 8), beam = segment(p.x, p.y, p.x + by.x, p.y + by.y);
  geom2d_WalkOptions walk = GEOM2D_WALK_DEFAULTS;
  walk.filter = &filter;
  note(reader, geom2d_world_query(c, s->world, &ball, &filter, &r->items));
  note(reader, geom2d_world_nearest(c, s->world, &ball, NULL, &r->nearest));
  note(reader, geom2d_world_raycast(c, s->world, &beam, &filter, &r->item_hit));
  note(reader, geom2d_world_sweep(c, s->world, &ball, by, &filter, &r->item_hit));
  note(reader, geom2d_world_bounce(c, s->world, &beam, &filter, 9, &r->vecs, &r->items));
  note(reader, geom2d_world_visibility(c, s->world, p, &s->area, &filter, &r->vecs));
  note(reader, geom2d_world_check(c, s->world, s->hero, p, &filter, &r->move_end, &r->contacts));
  note(reader, geom2d_world_check_walk(c, s->world, s->hero, p, &walk, &r->walk_end, &r->contacts));
}

/* Each item is read as a lent shape, and those that are movers are moved in thought. */
static void probe_items(Reader *reader) {
  geom2d_Context *c = &reader->context;
  geom2d_World *world = reader->scene->world;
  Results *r = &reader->results;
  geom2d_Items items = {0};
  OK(geom2d_world_query(c, world, &reader->scene->area, &(geom2d_Filter){.mask = WALL}, &items));
  for (size_t i = 0; i < items.count; i++) {
    geom2d_Shape shape = shape_of(c, world, items.at[i]);
    if (shape.kind != GEOM2D_POLYGON) continue;
    geom2d_Vec corner = position_of(c, world, items.at[i]);
    geom2d_Shape pebble = rect(corner.x - 2, corner.y - 1, 3, 2);
    note(reader, geom2d_is_simple(c, &shape));
    note(reader, geom2d_penetration(c, &pebble, &shape, &r->way_out));
    if (geom2d_is_convex(c, &shape) == GEOM2D_YES)
      note(reader, geom2d_world_check(c, world, items.at[i], V(90, 70), NULL, &r->move_end, NULL));
  }
  GEOM2D_LIST_FREE(&items);
}

static void probe_terrain_and_mesh(Reader *reader, geom2d_Vec p) {
  geom2d_Context *c = &reader->context;
  Scene *s = reader->scene;
  Results *r = &reader->results;
  geom2d_Shape ball = circle(p.x, p.y, 8);
  note(reader, geom2d_is_simple(c, &s->terrain));
  note(reader, geom2d_area(c, &s->terrain, &r->number));
  note(reader, geom2d_penetration(c, &ball, &s->terrain, &r->way_out));
  note(reader, geom2d_sweep(c, &ball, V(90, 20), &s->terrain, &r->hit));
  note(reader, geom2d_difference(c, &s->terrain, &ball, &r->shape));
  geom2d_Vec start = p;
  YES(geom2d_navmesh_nearest(c, s->mesh, p, NULL, &start));
  note(reader, geom2d_navmesh_nearest(c, s->yard_mesh, p, &start, &r->point));
  note(reader, geom2d_field_next(c, s->field, p, &r->point, &r->number));
  note(reader, geom2d_navmesh_path(c, s->mesh, start, V(-99, 0), &r->vecs, &r->number));
}

static void *read_scene(void *data) {
  Reader *reader = data;
  geom2d_Context *c = &reader->context;
  OK(geom2d_context(c, geom2d_system_allocate, NULL));
  start_results(&reader->results, reader->scene);
  uint64_t seed = 1;
  for (int i = 0; i < PROBES; i++) {
    double x = random_between(&seed, 0, 400), y = random_between(&seed, 0, 400);
    probe_world(reader, V(x, -40 - y), V(2 * y - 400, 2 * x - 400));
    probe_terrain_and_mesh(reader, V(x / 2 - 100, y / 2 - 100));
  }
  probe_items(reader);
  for (size_t i = 0; i < call_count; i++)
    if (!(calls[i].traits & (EDITS | CHANGES)))
      note(reader, calls[i].make(c, reader->scene, &reader->results));
  return NULL;
}

static void prepare(geom2d_Context *c, Scene *s) {
  const geom2d_Shape *shapes[] = {&s->terrain, &s->coast, &s->tangle, &s->trail, &s->clay};
  for (size_t i = 0; i < COUNT(shapes); i++) OK(geom2d_prepare(c, shapes[i]));
  for (size_t i = 0; i < KINDS; i++) OK(geom2d_prepare(c, &s->of_kind[i]));
  OK(geom2d_world_prepare(c, s->world));
}

static void expect_threads_to_agree(geom2d_Context *c, Scene *shared, Scene *twin) {
  Reader alone = {.scene = twin}, readers[THREADS];
  read_scene(&alone);

  prepare(c, shared);
  size_t requests = meter.requests;
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    readers[i] = (Reader){.scene = shared};
    EXPECT(pthread_create(&threads[i], NULL, read_scene, &readers[i]) == 0);
  }
  for (int i = 0; i < THREADS; i++) {
    EXPECT(pthread_join(threads[i], NULL) == 0);
    EXPECT(readers[i].hash == alone.hash);
  }
  EXPECT(meter.requests == requests); /* they used their own allocator, and not the scene's */
}

/* Few enough changes that the index is edited, and not built again. */
static void change(geom2d_Context *c, Scene *s) {
  OK(geom2d_world_pose(c, s->world, s->rock, &s->coast, V(500, -100), 1));
  OK(geom2d_world_translate(c, s->world, s->hero, V(0.1, -0.3)));
  add(c, s->world, star(c, V(200, -200), 30, 30, 40), WALL);
  OK(geom2d_navmesh_update(c, s->yard_mesh, s->yard, &s->shed, NULL));
  YES(geom2d_navmesh_field(c, s->yard_mesh, V(90, 0), &s->field));
  OK(geom2d_rotate(c, &s->terrain, 0.1, V(1, 2)));
  OK(geom2d_translate(c, &s->of_kind[GEOM2D_POLYGON], V(0.1, 0.2)));
}

static void a_new_scene_and_then_a_changed_one(geom2d_Context *c) {
  Scene *shared = new_scene(c, SIZE), *twin = new_scene(c, SIZE);
  expect_threads_to_agree(c, shared, twin);
  change(c, shared);
  change(c, twin);
  expect_threads_to_agree(c, shared, twin);
  free_scene(shared);
  free_scene(twin);
}

int main(void) {
  RUN(a_new_scene_and_then_a_changed_one);
  return exit_status();
}
