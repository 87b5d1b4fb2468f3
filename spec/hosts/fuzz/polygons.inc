/* Applies an operation to two dirty polygons. Then it does so again with the result, since a
 * polygon that is known to be valid takes other paths. */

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

static void judge_points(const Input *in, const Trial *t, JudgedEdges result) {
  for (unsigned probe = 0; probe < PROBES; probe++) {
    Vec p = probe_point(in, probe);
    int wanted = wanted_at(t, p);
    DEMAND(wanted < 0 || wanted == winding_at(result, p), "a point is on the wrong side");
  }
}

/* Returns false if the result is beyond the largest double. */
static bool operate(const Trial *t, const Rings *a, Shape first, Shape second, Rings *out) {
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
  Shape first = polygon_of(call, a), second = read_shape_of(call, in, GEOM2D_POLYGON);
  Trial t = {.operation = code & 7,
             .copies = 1 + size % 2,
             .offset = {d, (Join)(code / 8 % 3), 2, fabs(d) / 20, code & 128},
             .a = edges_of(call, &first),
             .b = edges_of(call, &second)};
  t.bend = leeway_at(greater(greater(magnitude_of(t.a), magnitude_of(t.b)), fabs(d)));
  NARRATE("-- operation %u, d = %.17g, join %d\n", t.operation, d, (int)t.offset.join);
  print_shape("a", &first);
  print_shape("b", &second);
  rings_open(out, call_scratch(call));
  bool made = operate(&t, a, first, second, out);
  DEMAND(made || (t.operation == GROW && magnitude_of(t.a) > 1e307), "an operation failed");
  if (!made || out->vertices.count > MOST_JUDGED) return false;
  JudgedEdges result = {t.a.all, 0};
  if (rings_count(out) > 0) {
    Shape polygon = polygon_of(call, out);
    print_shape("result", &polygon);
    result = edges_of(call, &polygon);
  }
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

static void run_polygons(Call *call, Input *in) {
  Rings steps[4];
  rings_open(&steps[0], call_scratch(call));
  read_rings(in, &steps[0]);
  for (int i = 0; i < 3 && run_trial(call, in, &steps[i], &steps[i + 1]) && in->next < in->end;)
    i++;
}
