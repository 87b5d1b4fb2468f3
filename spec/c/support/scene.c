#include "scene.h"

#include <stdlib.h>

static geom2d_Response meet_mist(void *data, const geom2d_Candidate *candidate) {
  (void)data;
  return candidate->user.number == MIST ? GEOM2D_PASS_THROUGH : GEOM2D_SLIDE;
}

const geom2d_Filter through_mist = {.test = meet_mist};

static geom2d_Vec random_point(uint64_t *seed, double low, double high) {
  double x = random_between(seed, low, high);
  return V(x, random_between(seed, low, high));
}

static void fill_arrays(Scene *s, uint64_t *seed) {
  for (size_t i = 0; i < s->size; i++) {
    geom2d_Vec p = random_point(seed, -100, 100), step = random_point(seed, -15, 15);
    s->points[i] = V((double)i + step.x / 8, p.y / 8);
    s->segments[i] = (geom2d_Segment){p, {p.x + step.x, p.y + step.y}};
    s->discs[i] = i % 8 ? rect(p.x, p.y, 6, 5) : circle(p.x, p.y, 4);
  }
  for (size_t i = 0; i < GRID_CELLS; i++) s->cells[i] = random_between(seed, 0, 1) < 0.5;
  s->rings[0] = (geom2d_Ring){s->points, s->size - 5};
  s->rings[1] = (geom2d_Ring){s->points + s->size - 5, 5};
}

static void make_shapes(geom2d_Context *c, Scene *s) {
  s->of_kind[GEOM2D_POINT] = geom2d_point(V(1, 2));
  s->of_kind[GEOM2D_SEGMENT] = segment(-9, 1, 9, 2);
  s->of_kind[GEOM2D_RAY] = geom2d_ray(V(-200, 1), V(3, 0.125));
  s->of_kind[GEOM2D_LINE] = geom2d_line(V(1, 2), V(3, 5));
  s->of_kind[GEOM2D_CIRCLE] = circle(1, 2, 3);
  s->of_kind[GEOM2D_CAPSULE] = geom2d_capsule(V(1, 2), V(3, 5), 2);
  s->of_kind[GEOM2D_RECT] = rect(1, 2, 3, 4);
  OK(geom2d_polyline(c, s->points, 4, &s->of_kind[GEOM2D_POLYLINE]));
  s->of_kind[GEOM2D_POLYGON] = star(c, V(0, 0), 5, 5, 6);

  geom2d_Shape land = star(c, V(0, 0), 100, 94, s->size), lakes = {0};
  YES(geom2d_union_all(c, s->discs, s->size / 10, &lakes));
  YES(geom2d_difference(c, &land, &lakes, &s->terrain));
  geom2d_shape_free(&land);
  geom2d_shape_free(&lakes);
  s->coast = star(c, V(2, 1), 101, 92, s->size);
  s->clay = star(c, V(0, 0), 9, 5, 26);
  s->large = star(c, V(300, 0), 60, 59, 6 * s->size);
  OK(geom2d_polygon(c, s->rings, 2, &s->tangle));
  OK(geom2d_polyline(c, s->points, s->size, &s->trail));
  s->shot = segment(-5, -8, 900, -9);
  s->area = rect(-50, -500, 700, 600);
}

/* An item's user number is its layers, which is how the filter knows mist. */
static geom2d_Item put(geom2d_Context *c, geom2d_World *world, geom2d_Shape shape,
                       uint32_t layers) {
  geom2d_Item item = add(c, world, shape, layers);
  OK(geom2d_world_set_user(c, world, item, geom2d_user_number(layers)));
  return item;
}

static geom2d_Shape wall_at(geom2d_Context *c, geom2d_Vec p, size_t i) {
  switch (i % 20) {
  case 0: return star(c, p, 9, 6, 30);
  case 1: return star(c, p, 6, 6, 28);
  case 2: return star(c, p, 6, 6, 5);
  case 3: return circle(p.x, p.y, 3);
  case 4: return geom2d_capsule(p, V(p.x + 5, p.y + 2), 2);
  default: return i % 2 ? rect(p.x, p.y, 7, 4) : segment(p.x, p.y, p.x + 9, p.y - 6);
  }
}

/* The hero stands on a floor, before a heap of mist and a rock. Walls that have moved are overhead,
 * and a row of bodies rides a lift. */
static void fill_world(geom2d_Context *c, Scene *s, uint64_t *seed) {
  geom2d_World *world = s->world = new_world(c);
  put(c, world, rect(-50, 0, 700, 10), WALL);
  s->hero = put(c, world, star(c, V(-20, -6), 6, 6, 8), BODY);
  s->rock = put(c, world, star(c, V(560, 0), 40, 36, s->size), WALL);
  s->lift = put(c, world, rect(0, 80, 650, 5), WALL);
  for (size_t i = 0; i < s->size / 2; i++) {
    geom2d_Vec p = random_point(seed, 0, 400);
    geom2d_Item wall = put(c, world, wall_at(c, V(p.x, -40 - p.y), i), WALL);
    OK(geom2d_world_translate(c, world, wall, random_point(seed, -3, 3)));
    put(c, world, circle(p.x / 10, -5 - p.y / 100, 4), MIST);
    if (i % 3 == 0) put(c, world, rect(2.0 * (double)i, 76, 3, 4), BODY);
  }
  for (size_t i = 0; i < UNITS; i++) /* under the floor */
    s->units[i] = put(c, world, circle(7.0 * (double)i, 14, 4), BODY);
}

static void make_stale_items(geom2d_Context *c, Scene *s) {
  geom2d_Shape pebble = circle(-40, -40, 1);
  OK(geom2d_world_clone(c, s->world, &s->saved));
  s->stale[0] = put(c, s->world, pebble, WALL); /* rolled back, and its index used again */
  OK(geom2d_world_set(c, s->world, s->saved));
  s->stale[1] = put(c, s->world, pebble, WALL); /* removed, and its index used again */
  OK(geom2d_world_remove(c, s->world, s->stale[1]));
  put(c, s->world, pebble, WALL);
  s->stale[2] = put(c, s->world, pebble, WALL); /* removed */
  OK(geom2d_world_remove(c, s->world, s->stale[2]));
  s->stale[3] = (geom2d_Item){0, 0};
  s->stale[4] = (geom2d_Item){1000000, s->hero.generation};
  s->stale[5] = (geom2d_Item){UINT32_MAX, UINT32_MAX};

  geom2d_World *unrelated = new_world(c);
  s->stale[6] = put(c, unrelated, pebble, WALL);
  geom2d_world_free(unrelated);
}

static void make_yard(geom2d_Context *c, Scene *s) {
  geom2d_Shape area = rect(-100, -100, 200, 200);
  s->body = circle(0, 0, 1);
  s->shed = rect(-40, -20, 40, 40);
  s->yard = new_world(c);
  put(c, s->yard, rect(50, -30, 5, 60), WALL);
  OK(geom2d_world_navmesh(c, s->yard, &area, NULL, &through_mist, &s->yard_mesh));
  YES(geom2d_navmesh_field(c, s->yard_mesh, V(-90, 0), &s->field));
  put(c, s->yard, star(c, V(-20, 0), 20, 18, s->size / 4 * 2), WALL);
  put(c, s->yard, s->shed, MIST);
}

Scene *new_scene(geom2d_Context *c, size_t size) {
  Scene *s = calloc(1, sizeof *s);
  if (!s) abort();
  uint64_t seed = s->size = size;
  fill_arrays(s, &seed);
  make_shapes(c, s);
  fill_world(c, s, &seed);
  make_stale_items(c, s);
  make_yard(c, s);
  geom2d_Shape ground = star(c, V(0, 0), 100, 60, size / 4 * 4);
  OK(geom2d_navmesh(c, &ground, NULL, &s->mesh));
  geom2d_shape_free(&ground);
  return s;
}

void free_scene(Scene *s) {
  geom2d_Shape *shapes[] = {&s->terrain, &s->coast, &s->tangle, &s->trail, &s->clay, &s->large};
  for (size_t i = 0; i < COUNT(shapes); i++) geom2d_shape_free(shapes[i]);
  for (size_t i = 0; i < KINDS; i++) geom2d_shape_free(&s->of_kind[i]);
  geom2d_world_free(s->world);
  geom2d_world_free(s->saved);
  geom2d_world_free(s->yard);
  geom2d_navmesh_free(s->mesh);
  geom2d_navmesh_free(s->yard_mesh);
  geom2d_field_free(s->field);
  free(s);
}

#define EACH_LIST(DO)                                                                              \
  DO(vecs), DO(rings), DO(shapes), DO(more_shapes), DO(index_pairs), DO(triangles), DO(items),     \
      DO(item_hits), DO(item_pairs), DO(contacts), DO(pushes)
#define START_LIST(name)                                                                           \
  (r->name.at = r->room.name, r->name.count = 1,                                                   \
   r->name.memory = (geom2d_Memory){r->room.name, sizeof r->room.name, false})
#define FREE_LIST(name) GEOM2D_LIST_FREE(&r->name)

void start_results(Results *r, const Scene *scene) {
  memset(r, 1, sizeof *r); /* which every bool can hold */
  r->ring = r->room.rings[0] = scene->rings[1];
  r->shape = r->room.shapes[0] = r->room.more_shapes[0] = circle(7, 7, 7);
  r->meeting.count = 2;
  r->world = scene->saved;
  r->mesh = scene->mesh;
  r->field = NULL;
  EACH_LIST(START_LIST);
}

void free_results(Results *r, const Scene *scene) {
  geom2d_shape_free(&r->shape);
  if (r->world != scene->saved) geom2d_world_free(r->world);
  if (r->mesh != scene->mesh) geom2d_navmesh_free(r->mesh);
  geom2d_field_free(r->field);
  for (size_t i = 0; i < r->shapes.count; i++) geom2d_shape_free(&r->shapes.at[i]);
  for (size_t i = 0; i < r->more_shapes.count; i++) geom2d_shape_free(&r->more_shapes.at[i]);
  EACH_LIST(FREE_LIST);
}

void hash_bytes(Hash *hash, const void *bytes, size_t count) {
  const unsigned char *at = bytes;
  for (size_t i = 0; i < count; i++) *hash = (*hash ^ at[i]) * 1099511628211U + 1;
}

#define HASH(value) hash_bytes(hash, &(value), sizeof(value))
#define HASH_LIST(list)                                                                            \
  (HASH((list).count), hash_bytes(hash, (list).at, (list).count * sizeof *(list).at))

static void hash_ring(Hash *hash, geom2d_Ring ring) {
  HASH(ring.count);
  hash_bytes(hash, ring.vertices, ring.count * sizeof *ring.vertices);
}

static void hash_shape(geom2d_Context *c, Hash *hash, geom2d_Shape shape) {
  HASH(shape.kind);
  if (shape.kind == GEOM2D_POLYGON) {
    geom2d_Rings rings = {0};
    OK(geom2d_rings(c, &shape, &rings));
    for (size_t i = 0; i < rings.count; i++) hash_ring(hash, rings.at[i]);
    GEOM2D_LIST_FREE(&rings);
  } else if (shape.kind == GEOM2D_POLYLINE) {
    geom2d_Ring vertices = {0};
    OK(geom2d_vertices(c, &shape, &vertices));
    hash_ring(hash, vertices);
  } else {
    double numbers[5];
    size_t count = 0;
    OK(geom2d_unpack(c, &shape, numbers, &count));
    hash_bytes(hash, numbers, count * sizeof *numbers);
  }
}

/* A generation differs from one world to the next, so this takes in only whether it is right. */
static void hash_item(geom2d_Context *c, Hash *hash, const geom2d_World *world, geom2d_Item item) {
  geom2d_Status is_in = geom2d_world_has(c, world, item);
  HASH(item.index), HASH(is_in);
}
#define HASH_ITEM(item) hash_item(c, hash, world, item)

/* A query shows the index, and the hero's move shows a one-way side. */
static void hash_world(geom2d_Context *c, Hash *hash, geom2d_World *world, const Scene *scene) {
  geom2d_Items items = {0};
  OK(geom2d_world_items(c, world, &items));
  for (size_t i = 0; i < items.count; i++) {
    uint32_t layers = 0;
    geom2d_User user = {0};
    OK(geom2d_world_layers(c, world, items.at[i], &layers));
    OK(geom2d_world_user(c, world, items.at[i], &user));
    HASH(items.at[i].index), HASH(layers), HASH(user.number);
    hash_shape(c, hash, shape_of(c, world, items.at[i]));
  }
  const geom2d_Filter walls = {.mask = WALL};
  OK(geom2d_world_query(c, world, &scene->area, &walls, &items));
  for (size_t i = 0; i < items.count; i++) HASH_ITEM(items.at[i]);
  GEOM2D_LIST_FREE(&items);

  geom2d_MoveEnd end = {0};
  OK(geom2d_world_check(c, world, scene->hero, V(600, 0), &walls, &end, NULL));
  HASH(end);
}

static void hash_mesh(geom2d_Context *c, Hash *hash, const geom2d_Navmesh *mesh) {
  geom2d_Shape free_space = {0};
  YES(geom2d_navmesh_shape(c, mesh, &free_space));
  hash_shape(c, hash, free_space);
  geom2d_shape_free(&free_space);
}

static void hash_field(geom2d_Context *c, Hash *hash, const geom2d_Field *field) {
  geom2d_Vec next = {0, 0};
  double distance = 0;
  YES(geom2d_field_next(c, field, V(70, 9), &next, &distance));
  HASH(next), HASH(distance);
}

Hash hash_of_scene(geom2d_Context *c, Scene *scene) {
  Hash hash = 0;
  hash_shape(c, &hash, scene->clay);
  hash_world(c, &hash, scene->world, scene);
  hash_world(c, &hash, scene->saved, scene);
  hash_mesh(c, &hash, scene->yard_mesh);
  return hash;
}

static void hash_plain_results(Hash *hash, const Results *r) {
  HASH(r->number), HASH(r->numbers), HASH(r->count), HASH(r->turn), HASH(r->layers);
  HASH(r->user.number), HASH(r->point), HASH(r->box), HASH(r->closest), HASH(r->hit);
  HASH(r->way_out), HASH(r->move_end), HASH(r->meeting.count);
  HASH(r->direction), HASH(r->steps), HASH(r->positions);
  HASH(r->relation.kind), HASH(r->relation.has_times), HASH(r->relation.r), HASH(r->relation.s);
  for (int i = 0; i < r->meeting.count; i++) HASH(r->meeting.points[i]);
  HASH_LIST(r->vecs), HASH_LIST(r->index_pairs), HASH_LIST(r->triangles);
  hash_ring(hash, r->ring);
  for (size_t i = 0; i < r->rings.count; i++) hash_ring(hash, r->rings.at[i]);
}

static void hash_hit(geom2d_Context *c, Hash *hash, const geom2d_World *world, geom2d_ItemHit hit) {
  HASH_ITEM(hit.item), HASH(hit.t), HASH(hit.point), HASH(hit.normal);
}

static void hash_results_with_items(geom2d_Context *c, Hash *hash, const geom2d_World *world,
                                    const Results *r) {
  HASH_ITEM(r->item);
  HASH_ITEM(r->nearest.item), HASH(r->nearest.distance), HASH(r->nearest.point);
  HASH_ITEM(r->walk_end.ground), HASH(r->walk_end.is_on_ground);
  HASH(r->walk_end.position), HASH(r->walk_end.normal);
  hash_hit(c, hash, world, r->item_hit);
  for (size_t i = 0; i < r->item_hits.count; i++) hash_hit(c, hash, world, r->item_hits.at[i]);
  for (size_t i = 0; i < r->items.count; i++) HASH_ITEM(r->items.at[i]);
  for (size_t i = 0; i < r->item_pairs.count; i++)
    HASH_ITEM(r->item_pairs.at[i].a), HASH_ITEM(r->item_pairs.at[i].b);
  for (size_t i = 0; i < r->contacts.count; i++) {
    const geom2d_Contact *met = &r->contacts.at[i];
    HASH_ITEM(met->item), HASH(met->point), HASH(met->normal), HASH(met->depth);
    HASH(met->response), HASH(met->t), HASH(met->position);
  }
  for (size_t i = 0; i < r->pushes.count; i++) {
    const geom2d_Push *push = &r->pushes.at[i];
    HASH_ITEM(push->item), HASH(push->position), HASH(push->is_crushed);
  }
}

Hash hash_of_results(geom2d_Context *c, const Results *r, const Scene *scene) {
  Hash hash = 0;
  hash_plain_results(&hash, r);
  hash_results_with_items(c, &hash, scene->world, r);
  for (size_t i = 0; i < r->shapes.count; i++) hash_shape(c, &hash, r->shapes.at[i]);
  for (size_t i = 0; i < r->more_shapes.count; i++) hash_shape(c, &hash, r->more_shapes.at[i]);
  hash_shape(c, &hash, r->shape);
  if (r->world != scene->saved) {
    size_t count = count_of(c, r->world);
    hash_bytes(&hash, &count, sizeof count);
    if (count > 0) hash_world(c, &hash, r->world, scene);
  }
  if (r->mesh != scene->mesh) hash_mesh(c, &hash, r->mesh);
  if (r->field) hash_field(c, &hash, r->field);
  return hash;
}
