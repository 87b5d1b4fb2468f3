/* A navigation mesh whose obstacles come and go. */

static void judge_mesh(Context *c, Input *in, const Navmesh *mesh) {
  Vec start = {0, 0}, goal = start, next = start;
  if (geom2d_navmesh_nearest(c, mesh, read_point(in), NULL, &start) == GEOM2D_NO) return;
  DEMAND(geom2d_navmesh_nearest(c, mesh, read_point(in), &start, &goal) == GEOM2D_YES,
         "a start reaches no point");
  NARRATE("x, y, goal = %.17g, %.17g, { %.17g, %.17g }\n", start.x, start.y, goal.x, goal.y);
  geom2d_Vecs path = {0};
  Field *field = NULL;
  double length = 0, distance = 0;
  DEMAND(geom2d_navmesh_path(c, mesh, start, goal, &path, &length) == GEOM2D_YES,
         "no path leads to the nearest point");
  DEMAND(geom2d_navmesh_field(c, mesh, goal, &field) == GEOM2D_YES &&
             geom2d_field_next(c, field, start, &next, &distance) == GEOM2D_YES,
         "a field has no way where there is a path");
  DEMAND(vec_equal(start, goal) || !vec_equal(start, next), "a field leads nowhere");
  /* A path gives the body its slack back at each bend, which a field's distance leaves out. */
  double least = (4 * mesh->body.slack + 16 * SMALLEST) * (double)path.count;
  DEMAND(length > 1e308 || fabs(length - distance) <= 1e-9 * length + least,
         "a field and a path differ in length");
  geom2d_field_free(field);
  GEOM2D_LIST_FREE(&path);
}

static Shape read_obstacle(Call *call, Input *in) {
  unsigned code = next_byte(in);
  Vec a = read_point(in), b = read_point(in);
  if (code % 4 == 0) return geom2d_segment(a, b);
  if (code % 4 == 1) return geom2d_capsule(a, b, vec_max_norm(in->across) / 2);
  return read_shape_of(call, in, GEOM2D_POLYGON);
}

static void change_level(Call *call, Input *in, World *w, Navmesh *mesh) {
  enum { CHANGES = 6, PLACES = 3 };
  Context *c = call->context;
  Shape shapes[PLACES];
  geom2d_Item items[PLACES] = {{0}};
  for (int i = 0; i < CHANGES && in->next < in->end; i++) {
    unsigned k = next_byte(in) % PLACES;
    if (geom2d_world_remove(c, w, items[k]) != GEOM2D_OK) {
      shapes[k] = read_obstacle(call, in);
      print_shape("shape", &shapes[k]);
      NARRATE("world:add(%u, shape)\n", k);
      if (!is_made(c, geom2d_world_add(c, w, &shapes[k], 1, geom2d_user_number(0), &items[k])))
        return;
    } else NARRATE("shape = world:shape(%u)\nworld:remove(%u)\n", k, k);
    NARRATE("mesh:update(world, shape)\n");
    if (!is_made(c, geom2d_navmesh_update(c, mesh, w, &shapes[k], NULL))) return;
    judge_mesh(c, in, mesh);
  }
}

/* A copy of a mesh, and one that is made with no world, must serve as well. */
static void judge_other_meshes(Context *c, Input *in, const Navmesh *mesh, const Shape *body) {
  Navmesh *copy = NULL, *bare = NULL;
  Shape outline;
  DEMAND(yes(c, geom2d_navmesh_clone(c, mesh, &copy)), "a mesh has no copy");
  judge_mesh(c, in, copy);
  if (is_made(c, geom2d_navmesh_shape(c, copy, &outline))) {
    NARRATE("mesh = geom2d.navmesh(mesh:shape(), body)\n");
    if (outline.outline->count <= MOST_IN_MESH &&
        is_made(c, geom2d_navmesh(c, &outline, body, &bare)))
      judge_mesh(c, in, bare);
    geom2d_shape_free(&outline);
  }
  geom2d_navmesh_free(copy);
  geom2d_navmesh_free(bare);
}

static void run_meshes(Call *call, Input *in) {
  Context *c = call->context;
  double size = vec_max_norm(in->across) / 4;
  in->most_vertices = MOST_IN_MESH;
  const Shape bodies[] = {geom2d_circle(vec(0, 0), 0), geom2d_circle(vec(0, 0), size),
                          geom2d_rect(vec(-size, 0), vec(2 * size + SMALLEST, size + SMALLEST)),
                          geom2d_capsule(vec(0, 0), in->across, size + SMALLEST)};
  Shape area = read_shape_of(call, in, GEOM2D_POLYGON), wedge;
  Vec corners[] = {{-size, 0}, {size + SMALLEST, 0}, {0, size + SMALLEST}};
  if (!is_made(c, geom2d_polygon(c, &(geom2d_Ring){corners, 3}, 1, &wedge))) return;
  unsigned choice = next_byte(in) % 5;
  const Shape *body = choice < 4 ? &bodies[choice] : &wedge;
  print_shape("area", &area);
  print_shape("body", body);
  NARRATE("world = geom2d.world()\nmesh = world:navmesh(area, body)\n");
  World *w = NULL;
  Navmesh *mesh = NULL;
  if (is_made(c, geom2d_world(c, &w)) &&
      is_made(c, geom2d_world_navmesh(c, w, &area, body, NULL, &mesh))) {
    judge_mesh(c, in, mesh);
    change_level(call, in, w, mesh);
    if (next_byte(in) % 4 == 1) judge_other_meshes(c, in, mesh, body);
  }
  geom2d_navmesh_free(mesh);
  geom2d_world_free(w);
  geom2d_shape_free(&wedge);
}
