/* A world whose items come, go and move, and that is asked about through filter tables. The verbs
 * judge it, item by item. */

enum { ITEM_PLACES = 6, WORLD_STEPS = 12 };

typedef struct {
  Call *call;
  Context *c;
  Input *in;
  World *world;
  geom2d_Item items[ITEM_PLACES]; /* stale where a place is empty */
  geom2d_Filter filter;
  Vec steps[ITEM_PLACES];
} Playground;

static bool holds_item(const Playground *g, unsigned k) {
  return yes(g->c, geom2d_world_has(g->c, g->world, g->items[k]));
}

static Shape shape_in(const Playground *g, unsigned k) {
  Shape lent = {0};
  yes(g->c, geom2d_world_shape(g->c, g->world, g->items[k], &lent));
  return lent;
}

static uint32_t layers_of(const Playground *g, unsigned k) {
  uint32_t layers = 0;
  yes(g->c, geom2d_world_layers(g->c, g->world, g->items[k], &layers));
  return layers;
}

static Vec position_of(const Playground *g, geom2d_Item item) {
  Vec position = {0, 0};
  yes(g->c, geom2d_world_position(g->c, g->world, item, &position));
  return position;
}

static void read_filter(Playground *g) {
  unsigned code = next_byte(g->in), masks = code & 8 ? next_byte(g->in) : 0, except = code >> 4 & 7;
  geom2d_Filter *f = &g->filter;
  *f = (geom2d_Filter){.mask = 7 - code % 7,
                       .except = except < ITEM_PLACES && code & 128 ? &g->items[except] : NULL,
                       .slide = masks & 3,
                       .stop = masks >> 2 & 3,
                       .bounce = masks >> 3 & 6,
                       .cross = masks >> 5 & 6};
  NARRATE("filter = { mask = %u, slide = %u, stop = %u, bounce = %u, cross = %u, except = %d }\n",
          f->mask, f->slide, f->stop, f->bounce, f->cross, f->except ? (int)except : -1);
}

/* What the filter says of a place, by the rules in geom2d.h. */
static geom2d_Response response_of(const Playground *g, unsigned k) {
  const geom2d_Filter *f = &g->filter;
  if (!holds_item(g, k) || f->except == &g->items[k]) return GEOM2D_IGNORE;
  uint32_t layers = layers_of(g, k);
  if (!(layers & f->mask)) return GEOM2D_IGNORE;
  if (layers & f->slide || !(f->slide | f->stop | f->bounce | f->cross)) return GEOM2D_SLIDE;
  if (layers & f->stop) return GEOM2D_STOP;
  if (layers & f->bounce) return GEOM2D_BOUNCE;
  return layers & f->cross ? GEOM2D_PASS_THROUGH : GEOM2D_IGNORE;
}

static void fill_place(Playground *g, unsigned k) {
  unsigned code = next_byte(g->in);
  Shape s = code & 8 ? read_shape_of(g->call, g->in, GEOM2D_CIRCLE) : read_bounded(g->call, g->in);
  print_shape("shape", &s);
  NARRATE("world:add(%u, shape, %u)\n", k, 1 + code % 7);
  yes(g->c,
      geom2d_world_add(g->c, g->world, &s, 1 + code % 7, geom2d_user_number(k), &g->items[k]));
}

static Status edit_item(Playground *g, unsigned k) {
  Context *c = g->c;
  unsigned code = next_byte(g->in);
  Shape s = read_bounded(g->call, g->in);
  Vec by = read_vector(g->in);
  double angle = read_angle(g->in);
  print_shape("shape", &s);
  NARRATE("dx, dy, angle = %.17g, %.17g, %.17g\n", by.x, by.y, angle);
  switch (code % 8) {
  case 0: NARRATE("world:remove(%u)\n", k); return geom2d_world_remove(c, g->world, g->items[k]);
  case 1:
    NARRATE("world:update(%u, shape)\n", k);
    return geom2d_world_update(c, g->world, g->items[k], &s, NULL);
  case 2:
    NARRATE("world:pose(%u, shape, dx, dy, angle)\n", k);
    return geom2d_world_pose(c, g->world, g->items[k], &s, by, angle);
  case 3:
    NARRATE("world:translate(%u, dx, dy)\n", k);
    return geom2d_world_translate(c, g->world, g->items[k], by);
  case 4:
    NARRATE("world:place(%u, dx, dy)\n", k);
    return geom2d_world_place(c, g->world, g->items[k], by);
  case 5:
    NARRATE("world:layers(%u, %u)\n", k, code >> 5);
    return geom2d_world_set_layers(c, g->world, g->items[k], code >> 5);
  default:
    NARRATE("world:one_way(%u, dx, dy)\n", k);
    return geom2d_world_one_way(c, g->world, g->items[k], by);
  }
}

static void try_edit(Playground *g, unsigned k) { is_made(g->c, edit_item(g, k)); }

/* The later steps go on in a copy of a copy. */
static void try_copies(Playground *g, unsigned k) {
  World *copy = NULL;
  geom2d_Items items = {0};
  yes(g->c, geom2d_world_clone(g->c, g->world, &copy));
  yes(g->c, geom2d_world_set_user(g->c, g->world, g->items[k], geom2d_user_number(ITEM_PLACES)));
  yes(g->c, geom2d_world_remove(g->c, g->world, g->items[k]));
  yes(g->c, geom2d_world_set(g->c, g->world, copy));
  yes(g->c, geom2d_world_prepare(g->c, g->world));
  yes(g->c, geom2d_world_items(g->c, g->world, &items));
  size_t count = 0;
  yes(g->c, geom2d_world_count(g->c, copy, &count));
  DEMAND(holds_item(g, k) && items.count == count, "a rollback has other items");
  GEOM2D_LIST_FREE(&items);
  geom2d_world_free(copy);
}

static size_t count_meeting(const Playground *g, const Shape *s, unsigned first) {
  size_t count = 0;
  for (unsigned k = first; k < ITEM_PLACES; k++) {
    if (response_of(g, k) == GEOM2D_IGNORE) continue;
    Shape other = shape_in(g, k);
    count += yes(g->c, geom2d_intersects(g->c, s, &other));
  }
  return count;
}

static void try_queries(Playground *g, unsigned k) {
  Context *c = g->c;
  Shape s = shape_in(g, k);
  size_t meeting = count_meeting(g, &s, 0), touching = 0;
  geom2d_Items found = {0};
  geom2d_ItemPairs pairs = {0};
  geom2d_Nearest nearest;
  NARRATE("world:query(world:shape(%u), filter)\n", k);
  DEMAND(yes(c, geom2d_world_query(c, g->world, &s, &g->filter, &found)) && found.count == meeting,
         "query is wrong");
  DEMAND(yes(c, geom2d_world_any(c, g->world, &s, &g->filter, &nearest.item)) == (meeting > 0),
         "any is wrong");
  DEMAND((yes(c, geom2d_world_nearest(c, g->world, &s, &g->filter, &nearest)) &&
          nearest.distance == 0) == (meeting > 0),
         "nearest is wrong");
  for (unsigned i = 0; i < ITEM_PLACES; i++) {
    if (response_of(g, i) == GEOM2D_IGNORE) continue;
    s = shape_in(g, i);
    touching += count_meeting(g, &s, i + 1);
  }
  DEMAND(yes(c, geom2d_world_pairs(c, g->world, &g->filter, &g->filter, &pairs)) &&
             pairs.count == touching,
         "pairs is wrong");
  GEOM2D_LIST_FREE(&found);
  GEOM2D_LIST_FREE(&pairs);
}

/* Errors go by the largest numbers in the world, and in a call's vector. */
static double leeway_in(const Playground *g, Vec by) {
  double leeway = leeway_at(vec_max_norm(by));
  for (unsigned k = 0; k < ITEM_PLACES; k++) {
    if (!holds_item(g, k)) continue;
    Shape s = shape_in(g, k);
    leeway = greater(leeway, leeway_of(&s, &s));
  }
  return leeway;
}

static void try_casts(Playground *g, unsigned k) {
  Context *c = g->c;
  Vec eye = position_of(g, g->items[k]);
  Shape beam = geom2d_segment(eye, read_point(g->in)),
        view = geom2d_circle(eye, 4 * read_length(g->in));
  size_t meeting = count_meeting(g, &beam, 0);
  geom2d_ItemHit hit;
  geom2d_ItemHits hits = {0};
  geom2d_Items met = {0};
  geom2d_Vecs path = {0};
  print_shape("beam", &beam);
  print_shape("view", &view);
  DEMAND(yes(c, geom2d_world_raycast(c, g->world, &beam, &g->filter, &hit)) == (meeting > 0),
         "raycast is wrong");
  DEMAND(yes(c, geom2d_world_raycast_all(c, g->world, &beam, &g->filter, &hits)) &&
             hits.count == meeting,
         "raycast_all is wrong");
  if (is_made(c, geom2d_world_bounce(c, g->world, &beam, &g->filter, 8, &path, &met)))
    DEMAND(met.count < path.count && vec_equal(path.at[0], eye), "a beam starts elsewhere");
  yes(c, geom2d_world_visibility(c, g->world, eye, &view, &g->filter, &path));
  for (size_t i = 0; i < path.count; i++)
    DEMAND(!vec_is_finite(path.at[i]) ||
               is_within(c, &view, path.at[i], leeway_in(g, eye) + leeway_of(&view, &view)),
           "light leaves its view");
  GEOM2D_LIST_FREE(&hits);
  GEOM2D_LIST_FREE(&met);
  GEOM2D_LIST_FREE(&path);
}

/* The places, of those in a set, whose items block movers on every side. */
static unsigned walls_among(const Playground *g, unsigned places) {
  Vec side;
  for (unsigned k = 0; k < ITEM_PLACES; k++) {
    geom2d_Response response = response_of(g, k);
    if (response == GEOM2D_IGNORE || response == GEOM2D_PASS_THROUGH ||
        yes(g->c, geom2d_world_side(g->c, g->world, g->items[k], &side)))
      places &= ~(1U << k);
  }
  return places;
}

static bool touches_nothing(const Playground *g, unsigned k) {
  Shape s = shape_in(g, k);
  return count_meeting(g, &s, 0) == (response_of(g, k) != GEOM2D_IGNORE);
}

/* A mover that began clear is in no wall. */
static void judge_outside(const Playground *g, unsigned k, unsigned walls, double leeway) {
  Shape s = shape_in(g, k);
  geom2d_Penetration way_out;
  for (unsigned i = 0; i < ITEM_PLACES; i++) {
    if (!(walls >> i & 1)) continue;
    Shape wall = shape_in(g, i);
    DEMAND(!yes(g->c, geom2d_penetration(g->c, &s, &wall, &way_out)) ||
               way_out.depth <= leeway + leeway_of(&s, &wall),
           "a mover is in a wall");
  }
}

static void judge_contacts(const Playground *g, geom2d_Contacts *contacts) {
  for (size_t i = 0; i < contacts->count; i++) {
    const geom2d_Contact *contact = &contacts->at[i];
    geom2d_User place = {0};
    yes(g->c, geom2d_world_user(g->c, g->world, contact->item, &place));
    DEMAND(contact->response == response_of(g, (unsigned)place.number),
           "a contact has the wrong response");
    DEMAND(contact->t >= (i ? contact[-1].t : 0) && contact->t <= 1, "contacts are out of order");
  }
  GEOM2D_LIST_FREE(contacts);
}

static void try_move(Playground *g, unsigned k) {
  Context *c = g->c;
  Shape s = shape_in(g, k);
  if (!shape_is_mover(&s)) return;
  Vec by = read_vector(g->in);
  bool was_clear = touches_nothing(g, k);
  double leeway = leeway_in(g, by);
  geom2d_ItemHit hit;
  geom2d_MoveEnd checked, end;
  geom2d_Contacts contacts = {0};
  NARRATE("world:move(%u, %.17g, %.17g, filter)\n", k, by.x, by.y);
  DEMAND(!yes(c, geom2d_world_sweep(c, g->world, &s, by, &g->filter, &hit)) ||
             (hit.t >= 0 && hit.t <= 1),
         "a sweep hits beyond its ends");
  if (!is_made(c, geom2d_world_check(c, g->world, g->items[k], by, &g->filter, &checked, NULL)) ||
      !is_made(c, geom2d_world_move(c, g->world, g->items[k], by, &g->filter, &end, &contacts)))
    return;
  DEMAND(vec_equal(checked.position, end.position) && checked.contact_count == contacts.count,
         "check and move differ");
  judge_contacts(g, &contacts);
  if (was_clear) judge_outside(g, k, walls_among(g, ~(1U << k)), leeway);
}

static void try_walk(Playground *g, unsigned k) {
  Shape s = shape_in(g, k);
  if (!shape_is_mover(&s)) return;
  Vec by = read_vector(g->in);
  geom2d_WalkOptions options = GEOM2D_WALK_DEFAULTS;
  options.filter = &g->filter;
  options.step = read_length(g->in) / 2;
  options.nudge = read_length(g->in) / 4;
  bool was_clear = touches_nothing(g, k);
  double leeway = leeway_in(g, vec(vec_max_norm(by), vec_max_norm(g->in->across)));
  geom2d_WalkEnd end;
  geom2d_Contacts contacts = {0};
  NARRATE("world:walk(%u, %.17g, %.17g, { filter = filter, step = %.17g, nudge = %.17g })\n", k,
          by.x, by.y, options.step, options.nudge);
  if (!is_made(g->c,
               geom2d_world_check_walk(g->c, g->world, g->items[k], by, &options, &end, NULL)) ||
      !is_made(g->c, geom2d_world_walk(g->c, g->world, g->items[k], by, &options, NULL, &contacts)))
    return;
  DEMAND(vec_equal(end.position, position_of(g, g->items[k])), "check_walk and walk differ");
  judge_contacts(g, &contacts);
  if (was_clear) judge_outside(g, k, walls_among(g, ~(1U << k)), leeway);
}

static void try_push_or_turn(Playground *g, unsigned k) {
  Context *c = g->c;
  unsigned code = next_byte(g->in), movers = 1 + code % 7, walls = ~(1U << k), clear = 0;
  geom2d_PushOptions options = GEOM2D_PUSH_DEFAULTS;
  options.filter = &g->filter;
  options.carries = code & 8;
  bool turns = code & 16;
  Vec v = turns ? read_point(g->in) : read_vector(g->in);
  double angle = read_angle(g->in), leeway = leeway_in(g, v);
  for (unsigned i = 0; i < ITEM_PLACES; i++) {
    if (!holds_item(g, i) || !(layers_of(g, i) & movers)) continue;
    walls &= ~(1U << i);
    clear |= (unsigned)touches_nothing(g, i) << i;
  }
  if (turns) NARRATE("world:turn(%u, %.17g, ", k, angle);
  else NARRATE("world:push(%u, ", k);
  NARRATE("%.17g, %.17g, %u, { filter = filter%s })\n", v.x, v.y, movers,
          options.carries ? "" : ", up = false");
  geom2d_Pushes pushes = {0};
  geom2d_Item item = g->items[k];
  bool is_done =
      turns
          ? is_made(c, geom2d_world_check_turn(c, g->world, item, angle, v, movers, &options,
                                               &pushes)) &&
                is_made(c, geom2d_world_turn(c, g->world, item, angle, v, movers, &options, NULL))
          : is_made(c, geom2d_world_check_push(c, g->world, item, v, movers, &options, &pushes)) &&
                is_made(c, geom2d_world_push(c, g->world, item, v, movers, &options, NULL));
  for (size_t i = 0; is_done && i < pushes.count; i++) {
    geom2d_User place = {0};
    yes(c, geom2d_world_user(c, g->world, pushes.at[i].item, &place));
    DEMAND(vec_equal(pushes.at[i].position, position_of(g, pushes.at[i].item)),
           "a mover is not where it was pushed");
    if (clear >> place.number & 1)
      judge_outside(g, (unsigned)place.number, walls_among(g, walls), leeway);
  }
  GEOM2D_LIST_FREE(&pushes);
}

/* The units are the circles, but for the one in place `k`. */
static void try_crowd(Playground *g, unsigned k) {
  geom2d_Item units[ITEM_PLACES];
  Vec wishes[ITEM_PLACES], steps[ITEM_PLACES], ends[ITEM_PLACES];
  unsigned count = 0, walls = ~0U, clear = 0;
  NARRATE("world:crowd({");
  for (unsigned i = 0; i < ITEM_PLACES; i++) {
    Shape s = i != k && holds_item(g, i) ? shape_in(g, i) : geom2d_point(vec(0, 0));
    if (s.kind != GEOM2D_CIRCLE || s.circle.radius == 0) continue;
    NARRATE(" %u,", i);
    walls &= ~(1U << i);
    clear |= (unsigned)touches_nothing(g, i) << i;
    wishes[count] = vec_times(read_vector(g->in), 0.25);
    units[count++] = g->items[i];
  }
  NARRATE(" }, ");
  print_points(wishes, count);
  NARRATE(", ");
  print_points(g->steps, count);
  NARRATE(", { filter = filter })\n");
  double leeway = leeway_in(g, g->in->across);
  memcpy(steps, g->steps, sizeof steps);
  if (!is_made(g->c, geom2d_world_check_crowd(g->c, g->world, units, count, wishes, steps,
                                              &g->filter, ends)))
    return;
  yes(g->c, geom2d_world_crowd(g->c, g->world, units, count, wishes, g->steps, &g->filter));
  for (unsigned i = 0; i < count; i++)
    DEMAND(vec_equal(ends[i], position_of(g, units[i])), "check_crowd and crowd differ");
  for (unsigned i = 0; i < ITEM_PLACES; i++)
    if (clear >> i & 1) judge_outside(g, i, walls_among(g, walls), leeway);
}

static void run_worlds(Call *call, Input *in) {
  static void (*const trials[8])(Playground *, unsigned) = {try_move,    try_walk, try_push_or_turn,
                                                            try_crowd,   try_edit, try_copies,
                                                            try_queries, try_casts};
  Playground g = {.call = call, .c = call->context, .in = in};
  in->most_vertices = MOST_IN_ITEM;
  NARRATE("world = geom2d.world()\n");
  yes(g.c, geom2d_world(g.c, &g.world));
  for (unsigned k = 0; k < ITEM_PLACES; k++) fill_place(&g, k);
  for (int step = 0; step < WORLD_STEPS && in->next < in->end; step++) {
    unsigned code = next_byte(in), k = code / 8 % ITEM_PLACES;
    read_filter(&g);
    if (holds_item(&g, k)) trials[code % 8](&g, k);
    else fill_place(&g, k);
  }
  geom2d_world_free(g.world);
}
