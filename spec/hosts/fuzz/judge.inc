/* Judging polygons by brute force. */

typedef struct {
  Vec before, a, b; /* it runs from a to b */
  uint32_t ring;
} JudgedEdge;

typedef struct {
  JudgedEdge *all;
  size_t count;
} JudgedEdges;

static JudgedEdges edges_of(Call *call, const Shape *polygon) {
  const Outline *o = polygon->outline;
  const Vec *v = o->vertices;
  JudgedEdges edges = {take(call, o->count * sizeof(JudgedEdge)), o->count};
  /* The analyzer cannot tell that the rings cover every vertex. */
  memset(edges.all, 0, edges.count * sizeof(JudgedEdge));
  for (uint32_t ring = 0; ring < o->rings; ring++) {
    uint32_t start = o->ring_starts[ring], end = o->ring_starts[ring + 1];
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

/* How far rounding may move things whose coordinates are of a magnitude. */
static double leeway_at(double magnitude) { return 1e-12 * magnitude + 16 * SMALLEST; }

static double leeway_of(const Shape *a, const Shape *b) {
  return leeway_at(greater(box_magnitude(shape_bounds(a)), box_magnitude(shape_bounds(b))));
}

/* One of a spread of points, which seldom lie on an edge. */
enum { PROBES = 37 };
static Vec probe_point(const Input *in, unsigned probe) {
  unsigned cell = 7 * probe, row = cell / GRID;
  return grid_point(in, (cell % GRID + 0.37) * in->side / GRID, (row + 0.21) * in->side / GRID);
}

/* Whether a call gave a result. It may find nothing, or refuse what would overflow. */
static bool is_made(const Context *c, Status status) {
  if (status >= 0) return status == GEOM2D_YES;
  DEMAND(strstr(c->message, "too large") || strstr(c->message, "beyond 2^1000"), c->message);
  return false;
}

/* The answer of a call that must not fail. */
static bool yes(const Context *c, Status status) {
  DEMAND(status >= 0, c->message);
  return status == GEOM2D_YES;
}

static bool is_within(Context *c, const Shape *s, Vec p, double distance) {
  Shape point = geom2d_point(p);
  return yes(c, geom2d_within(c, s, &point, lesser(distance, DBL_MAX)));
}
