/* A libFuzzer harness for the calls that make polygons. It builds two dirty polygons from its
 * bytes, applies an operation, and judges the result by brute force. Then it does so again with
 * that result, since a polygon that is known to be valid takes other paths. Some inputs are
 * instead the obstacles of a mesh, which come and go. See .ci/steps/fuzz.sh. */
#define GEOM2D_NO_LUA
#include "geom2d.c"

#include <stdio.h>

enum { MOST_VERTICES = 48, MOST_REUSED = 96, MOST_JUDGED = 600, GRID = 16 };

#define SAY(...) ((void)fprintf(stderr, __VA_ARGS__))
#define DEMAND(condition, fault) ((condition) ? (void)0 : report(fault))

static void report(const char *fault) {
  SAY("geom2d is wrong: %s\n", fault);
  abort();
}

static void *take(Call *call, size_t bytes) {
  List list;
  /* NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): that much spills to the heap */
  return list_open_array(&list, call_scratch(call), 1, bytes + sizeof list.local);
}

/* Reading the input */

typedef struct {
  const uint8_t *next, *end;
  /* A grid is laid along two vectors from an origin. */
  Vec origin, across, up;
  unsigned side; /* how many of its lines are used: the fewer, the more coincidences */
  uint8_t quirks;
} Input;

enum { NUDGED = 1, MIXED_SCALES = 2, RAW_DOUBLES = 4, SQUASHED = 8, AS_LEVEL = 48 };

static const double scales[16] = {1,      1,      0.1,    1.0 / 3, SMALLEST, 3 * SMALLEST,
                                  1e-310, 1e-300, 1e-160, 1e-17,   0x1p-52,  1e17,
                                  1e155,  1e300,  5e306,  7.3};

static unsigned next_byte(Input *in) { return in->next < in->end ? *in->next++ : 0; }

static void read_grid(Input *in) {
  static const Vec headings[4] = {{1, 0}, {0.8, 0.6}, {1, 1e-16}, {0.1, -0.7}};
  static const unsigned sides[4] = {6, 4, 8, GRID};
  static const double origins[4] = {0, -8, -7.7, 1e15};
  unsigned code = next_byte(in);
  double scale = scales[code & 15], shift = origins[code >> 6] * scale;
  in->quirks = (uint8_t)next_byte(in);
  in->side = sides[in->quirks >> 6];
  in->origin = fabs(shift) < 1e308 ? vec(shift, shift) : vec(0, 0);
  in->across = vec_times(headings[code >> 4 & 3], scale);
  in->up = vec_times(vec_left(in->across), in->quirks & SQUASHED ? 0x1p-50 : 1);
}

static Vec grid_point(const Input *in, double column, double row) {
  return vec_step(vec_step(in->origin, in->across, column), in->up, row);
}

static double disturbed(Input *in, double x) {
  unsigned code = in->quirks & (NUDGED | MIXED_SCALES | RAW_DOUBLES) ? next_byte(in) : 0;
  double changed = x;
  if (in->quirks & MIXED_SCALES && code & 128) changed *= scales[code >> 3 & 15];
  for (unsigned ulps = in->quirks & NUDGED ? code & 3 : 0; ulps > 0; ulps--)
    changed = nextafter(changed, code & 4 ? HUGE_VAL : -HUGE_VAL);
  if (in->quirks & RAW_DOUBLES && code == 255 && in->end - in->next >= 8) {
    memcpy(&changed, in->next, 8);
    in->next += 8;
  }
  return is_finite(changed) ? changed : x;
}

/* Each ring is a byte for its length and whether another follows, and then its vertices. */
static void read_rings(Input *in, Rings *rings) {
  for (bool more = true; more && rings->vertices.count < MOST_VERTICES;) {
    unsigned code = next_byte(in);
    more = code & 128;
    for (unsigned i = 0; i < 3 + (code & 15); i++) {
      unsigned cell = next_byte(in);
      Vec v = grid_point(in, cell % in->side, cell / in->side % in->side);
      v.x = disturbed(in, v.x);
      v.y = disturbed(in, v.y);
      rings_add(rings, v);
    }
    rings_end_ring(rings);
  }
}

static void print_rings(const char *name, const Rings *rings) {
  if (!getenv("GEOM2D_FUZZ_PRINT")) return;
  const Vec *v = rings->vertices.items;
  SAY("%s = {", name);
  for (uint32_t ring = 0, i = 0; ring < rings_count(rings); ring++) {
    SAY(" {");
    for (; i < rings_start(rings, ring + 1); i++) SAY(" %.17g, %.17g,", v[i].x, v[i].y);
    SAY(" },");
  }
  SAY(" }\n");
}

/* Judging */

typedef struct {
  Vec before, a, b; /* it runs from a to b */
  uint32_t ring;
} JudgedEdge;

typedef struct {
  JudgedEdge *all;
  size_t count;
} JudgedEdges;

static JudgedEdges edges_of(Call *call, const Rings *rings) {
  const Vec *v = rings->vertices.items;
  JudgedEdges edges = {take(call, rings->vertices.count * sizeof(JudgedEdge)),
                       rings->vertices.count};
  /* The analyzer cannot tell that the rings cover every vertex. */
  memset(edges.all, 0, edges.count * sizeof(JudgedEdge));
  for (uint32_t ring = 0; ring < rings_count(rings); ring++) {
    uint32_t start = rings_start(rings, ring), end = rings_start(rings, ring + 1);
    for (uint32_t i = start; i < end; i++)
      edges.all[i] =
          (JudgedEdge){v[(i > start ? i : end) - 1], v[i], v[i + 1 < end ? i + 1 : start], ring};
  }
  return edges;
}

#define UNWATCHED __attribute__((no_sanitize("coverage"), noinline))

UNWATCHED static int side_of(Vec a, Vec b, Vec p) { return cross_sign(span(a, b), span(a, p)); }

/* The winding number just along a span from its start, and much less than that to its left. */
UNWATCHED static int winding_beside(JudgedEdges edges, Vec p, Vec toward) {
  int winding = 0, rise = toward.y != p.y ? compare(toward.y, p.y) : compare(toward.x, p.x);
  for (const JudgedEdge *e = edges.all; e < edges.all + edges.count; e++) {
    bool starts_above = e->a.y == p.y ? rise < 0 : e->a.y > p.y;
    bool ends_above = e->b.y == p.y ? rise < 0 : e->b.y > p.y;
    if (starts_above == ends_above) continue;
    int side = side_of(e->a, e->b, p), way = ends_above ? 1 : -1;
    if (!side) side = side_of(e->a, e->b, toward);
    if (!side) side = span_heading(span(e->a, e->b)) * span_heading(span(p, toward));
    winding += side == way ? way : 0;
  }
  return winding;
}

UNWATCHED static void judge_pair(const JudgedEdge *p, const JudgedEdge *q) {
  if (!boxes_meet(box_between(p->a, p->b), box_between(q->a, q->b))) return;
  int start = side_of(p->a, p->b, q->a);
  DEMAND(start * side_of(p->a, p->b, q->b) >= 0 ||
             side_of(q->a, q->b, p->a) * side_of(q->a, q->b, p->b) >= 0,
         "two edges cross");
  DEMAND(start || !box_covers(box_between(p->a, p->b), box_at(q->a)) || vec_equal(q->a, p->a) ||
             vec_equal(q->a, p->b),
         "a vertex is in the middle of an edge");
  DEMAND(!vec_equal(p->a, q->b) || !vec_equal(p->b, q->a), "two edges run together");
  DEMAND(p->ring != q->ring || !vec_equal(p->a, q->a), "a ring touches itself");
}

UNWATCHED static void judge_valid(JudgedEdges edges, bool only_corners) {
  for (const JudgedEdge *p = edges.all; p < edges.all + edges.count; p++) {
    DEMAND(vec_is_finite(p->a) && !vec_equal(p->a, p->b), "an edge has no length, or no end");
    bool is_touched = false;
    for (const JudgedEdge *q = edges.all; q < edges.all + edges.count; q++) {
      if (q == p) continue;
      judge_pair(p, q);
      is_touched |= vec_equal(p->a, q->a);
    }
    DEMAND(winding_beside(edges, p->a, p->b) == 1, "the inside is not on an edge's left");
    DEMAND(!only_corners || is_touched || side_of(p->before, p->a, p->b), "a vertex is no corner");
  }
}

UNWATCHED static bool is_near(JudgedEdges edges, Vec p, double distance) {
  Reach reach = reach_of(lesser(distance, DBL_MAX));
  for (const JudgedEdge *e = edges.all; e < edges.all + edges.count; e++) {
    Piece edge = piece_between(e->a, e->b);
    if (box_covers(box_grown(piece_bounds(edge), 2 * distance), box_at(p)) &&
        piece_reaches(&edge, p, &reach))
      return true;
  }
  return false;
}

static double magnitude_of(JudgedEdges edges) {
  double magnitude = 0;
  for (size_t i = 0; i < edges.count; i++)
    magnitude = greater(magnitude, vec_max_norm(edges.all[i].a));
  return magnitude;
}

static int winding_at(JudgedEdges edges, Vec p) {
  return winding_beside(edges, p, vec(p.x, p.y > 0 ? 0 : 1));
}

/* The operations. The first four are those of overlay.h. */
enum { UNITE_LIST = SYMMETRIC_DIFFERENCE + 1, FILL_POSITIVE, GROW, SIMPLIFY };

typedef struct {
  unsigned operation;
  unsigned copies; /* in a list, of the first polygon */
  Offset offset;   /* its distance is also the tolerance for simplifying */
  JudgedEdges a, b;
  double bend; /* how far the result's edges may be from the true ones */
} Trial;

/* 1 or 0 if a point must be in the result or out of it, and -1 if it may be either. */
static int wanted_at(const Trial *t, Vec p) {
  int winding = winding_at(t->a, p), in_a = winding & 1, in_b = winding_at(t->b, p) & 1;
  double d = fabs(t->offset.distance);
  if (t->operation == SIMPLIFY) return -1;
  if (t->operation == GROW) {
    bool is_round = t->offset.join == GEOM2D_ROUND, grows = t->offset.distance > 0;
    if (!is_near(t->a, p, d * (is_round ? 1.06 : 2.1) + t->bend)) return in_a;
    return is_round && grows && 0.94 * d > t->bend && is_near(t->a, p, 0.94 * d - t->bend) ? 1 : -1;
  }
  if (is_near(t->a, p, t->bend) || is_near(t->b, p, t->bend)) return -1;
  switch (t->operation) {
  case INTERSECTION: return in_a & in_b;
  case DIFFERENCE: return in_a & !in_b;
  case SYMMETRIC_DIFFERENCE: return in_a ^ in_b;
  case FILL_POSITIVE: return winding > 0;
  default: return in_a | in_b;
  }
}

/* Tries a spread of the grid's cells. */
static void judge_points(const Input *in, const Trial *t, JudgedEdges result) {
  for (unsigned cell = 0; cell < GRID * GRID; cell += 7) {
    unsigned row = cell / GRID;
    Vec p = grid_point(in, (cell % GRID + 0.37) * in->side / GRID, (row + 0.21) * in->side / GRID);
    int wanted = wanted_at(t, p);
    DEMAND(wanted < 0 || wanted == winding_at(result, p), "a point is on the wrong side");
  }
}

/* Running */

static Shape polygon_of(Call *call, const Rings *rings) {
  RingRange all = {rings, 0, rings_count(rings)};
  void *block = take(call, range_bytes(all, true));
  return (Shape){.kind = GEOM2D_POLYGON, .outline = outline_of_range(block, all, true)};
}

/* Returns false if the result is beyond the largest double. */
static bool operate(Call *call, const Trial *t, const Rings *a, const Rings *b, Rings *out) {
  Shape first = polygon_of(call, a), second = polygon_of(call, b);
  const Shape list[] = {second, first, first};
  switch (t->operation) {
  case UNITE_LIST: return solids_unite(out, list, t->copies + 1);
  case FILL_POSITIVE: return rings_resolve(out, a, POSITIVE_WINDING);
  case GROW: return shape_offset(out, &first, t->offset) == OFFSET_MADE;
  case SIMPLIFY: return shape_simplify(out, &first, fabs(t->offset.distance));
  default: return solids_combine(out, &first, &second, (Operation)t->operation);
  }
}

/* Applies the next operation to `a` and the next rings. Returns whether there is a result to go on
 * with. */
static bool run_trial(Call *call, Input *in, const Rings *a, Rings *out) {
  unsigned code = next_byte(in), size = next_byte(in);
  double d = lesser(vec_max_norm(in->across) * (size & 64 ? 0x1p-50 : 0.25), 1e306) *
             ((int)(size & 63) - 24);
  Rings b;
  rings_open(&b, call_scratch(call));
  read_rings(in, &b);
  Trial t = {
      code & 7,          1 + size % 2,       {d, (Join)(code / 8 % 3), 2, fabs(d) / 20, code & 128},
      edges_of(call, a), edges_of(call, &b), 0};
  t.bend = 1e-12 * greater(greater(magnitude_of(t.a), magnitude_of(t.b)), fabs(d)) + 16 * SMALLEST;
  if (getenv("GEOM2D_FUZZ_PRINT"))
    SAY("operation %u, d = %.17g, join %d\n", t.operation, d, (int)t.offset.join);
  print_rings("a", a);
  print_rings("b", &b);
  rings_open(out, call_scratch(call));
  bool made = operate(call, &t, a, &b, out);
  DEMAND(made || (t.operation == GROW && magnitude_of(t.a) > 1e307), "an operation failed");
  print_rings("result", out);
  if (!made || out->vertices.count > MOST_JUDGED) return false;
  JudgedEdges result = edges_of(call, out);
  judge_valid(result, t.operation < GROW);
  judge_points(in, &t, result);

  Rings parts;
  List part_ends;
  rings_open(&parts, call_scratch(call));
  list_open(&part_ends, call_scratch(call), sizeof(uint32_t));
  rings_group_parts(&parts, &part_ends, out);
  DEMAND(rings_count(&parts) == rings_count(out), "the parts have other rings");
  return rings_count(out) > 0 && out->vertices.count <= MOST_REUSED;
}

/* Meshes. What is printed of them is a Lua script. */

#define NARRATE(...) (getenv("GEOM2D_FUZZ_PRINT") ? SAY(__VA_ARGS__) : (void)0)

static void print_shape(const char *name, const Shape *s) {
  if (s->kind == GEOM2D_POLYGON) {
    NARRATE("%s = geom2d.polygon(rings)\n", name);
    return;
  }
  NARRATE("%s = geom2d.%s(", name, kind_name(s->kind));
  for (int i = 0; i < traits[s->kind].numbers; i++)
    NARRATE("%s%.17g", i ? ", " : "", s->numbers[i]);
  NARRATE(")\n");
}

/* Whether a call went through. It may refuse coordinates that would overflow. */
static bool is_made(const Context *c, Status status) {
  DEMAND(status == GEOM2D_OK || (c && strstr(c->message, "too large")), "a call failed");
  return status == GEOM2D_OK;
}

static Vec read_point(Input *in) {
  unsigned cell = next_byte(in);
  return grid_point(in, cell % (2 * in->side) / 2.0, cell / GRID % in->side);
}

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
  Rings rings;
  rings_open(&rings, call_scratch(call));
  read_rings(in, &rings);
  print_rings("rings", &rings);
  return polygon_of(call, &rings);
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

static void run_level(Call *call, Input *in, const Rings *rings) {
  Context *c = call->context;
  double size = vec_max_norm(in->across) / 4;
  const Shape bodies[] = {geom2d_circle(vec(0, 0), 0), geom2d_circle(vec(0, 0), size),
                          geom2d_rect(vec(-size, 0), vec(2 * size + SMALLEST, size + SMALLEST)),
                          geom2d_capsule(vec(0, 0), in->across, size + SMALLEST)};
  Shape area = polygon_of(call, rings);
  const Shape *body = &bodies[next_byte(in) % 4];
  print_rings("rings", rings);
  print_shape("area", &area);
  print_shape("body", body);
  NARRATE("world = geom2d.world()\nmesh = world:navmesh(area, body)\n");
  World *w = NULL;
  Navmesh *mesh = NULL;
  if (is_made(c, geom2d_world(c, &w)) &&
      is_made(c, geom2d_world_navmesh(c, w, &area, body, NULL, &mesh))) {
    judge_mesh(c, in, mesh);
    change_level(call, in, w, mesh);
  }
  geom2d_navmesh_free(mesh);
  geom2d_world_free(w);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Input in = {.next = bytes, .end = bytes + size};
  Context c;
  geom2d_context(&c, geom2d_system_allocate, NULL);
  BEGIN_CALL(call, &c);
  read_grid(&in);
  Rings steps[4];
  rings_open(&steps[0], call_scratch(&call));
  read_rings(&in, &steps[0]);
  if ((in.quirks & AS_LEVEL) == AS_LEVEL) run_level(&call, &in, &steps[0]);
  else
    for (int i = 0; i < 3 && run_trial(&call, &in, &steps[i], &steps[i + 1]) && in.next < in.end;)
      i++;
  call_end(&call, GEOM2D_OK);
  return 0;
}
