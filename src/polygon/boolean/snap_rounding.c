#include "snap_rounding.h"

#include "../../arrangement/status.h"
#include "../../base/sort.h"

/* A trimmed edge that is not vertical. It is in the status while the sweep line is within
 * its span. */
typedef struct {
  StatusItem item;
  Vec edge[2];
  Vec reached;    /* the last vertex that it went through */
  double last_x;  /* where it ends */
  int32_t weight; /* 1 if it runs to the right, and otherwise -1 */
} SnapEdge;

/* A vertex of the result. */
typedef struct {
  Vec at;              /* first, for vec_order */
  uint32_t edge_index; /* of the SnapEdge that starts there, or NONE */
} SnapVertex;

typedef struct {
  Chains *out;
  List edges, vertices;
  double tolerance; /* the d of snap_rounding.h */
  SweepStatus status;
} SnapRounding;

/* Returns where an edge crosses the vertical line at x. The result points into `vertical`, which
 * must have room for two points. */
static EventPoint snap_crossing_at(const Vec *edge, double x, Vec *vertical) {
  vertical[0] = vec(x, 0);
  vertical[1] = vec(x, 1);
  return event_at_crossing(edge, vertical);
}

static Vec snap_point_at(const Vec *edge, double x) {
  Vec vertical[2];
  return snap_crossing_at(edge, x, vertical).at;
}

/* Returns the first double at or past an exact point's x, going right (`way` 1) or left (-1). */
static double snap_column(const EventPoint *event, int way) {
  EventPoint rounded = event_at_vertex(event->at);
  bool is_short = sign_of(events_width(&rounded, event).value) == way;
  return is_short ? nextafter(event->at.x, way * HUGE_VAL) + 0 : event->at.x;
}

static void snap_add_vertex(SnapRounding *s, Vec at, const EventPoint *from, uint32_t edge_index) {
  LIST_PUSH(&s->vertices, SnapVertex, (SnapVertex){at, edge_index});
  if (from->p) s->tolerance = greater(s->tolerance, fabs(at.y) * DBL_EPSILON);
}

/* Trims an edge to the doubles of x that it spans, and lists it and its rounded ends, which it also
 * leaves in `ends`. Returns false if it spans no double, and so vanishes. */
static bool snap_trim_edge(SnapRounding *s, const BoundaryEdge *e, Span *ends) {
  int way = compare(e->segment.to.x, e->segment.from.x);
  uint32_t edge_index = NONE;
  *ends = span(e->from.at, e->to.at);
  if (way) {
    Span rising = way > 0 ? e->segment : span_reversed(e->segment);
    SnapEdge t = {.edge = {rising.from, rising.to}, .weight = way};
    double from_x = snap_column(&e->from, way), to_x = snap_column(&e->to, -way);
    if (compare(from_x, to_x) == way) return false;
    *ends = span(snap_point_at(t.edge, from_x), snap_point_at(t.edge, to_x));
    t.last_x = greater(from_x, to_x);
    if (from_x != to_x) {
      edge_index = (uint32_t)s->edges.count;
      LIST_PUSH(&s->edges, SnapEdge, t);
    }
  } else {
    chains_add_edge(s->out, ends->from, ends->to, 1);
  }
  snap_add_vertex(s, ends->from, &e->from, way > 0 ? edge_index : NONE);
  snap_add_vertex(s, ends->to, &e->to, way < 0 ? edge_index : NONE);
  return true;
}

static void snap_trim_ring(SnapRounding *s, const Boundary *b, BoundaryRing ring) {
  Span path = {{0, 0}, {0, 0}}, ends;
  bool started = false;
  for (uint32_t i = 0; i < ring.size; i++) {
    BoundaryEdge e = boundary_edge(b, ring, i);
    if (!snap_trim_edge(s, &e, &ends)) continue;
    if (started) chains_add_edge(s->out, path.to, ends.from, 1);
    path = span(started ? path.from : ends.from, ends.to);
    started = true;
  }
  chains_add_edge(s->out, path.to, path.from, 1);
}

/* A vertex that edges may be bent to, and the next one above it at the same x, or NULL. */
typedef struct {
  const Vec *at, *next;
  double tolerance;
} SnapTarget;

/* 1 if the point that is `drop` below another is above an edge, -1 if below, and 0 if on it. */
static int snap_edge_side(const SnapEdge *t, Vec point, double drop) {
  return moved_cross_sign(edge_span(t->edge), span(t->edge[0], point), vec(0, drop));
}

/* These two are predicates for status_search. The edges that go through a vertex are those above
 * the last that "misses below" it, up to the last that "goes no higher".
 *
 * An edge that is within d of several vertices at one x takes the highest that is not above its own
 * rounded y, or else the lowest. That keeps the edges in order, and brings each to its own end. */
static bool snap_edge_misses_below(const StatusItem *item, const void *vertices) {
  const SnapEdge *t = (const SnapEdge *)item;
  const SnapTarget *p = vertices;
  return t->reached.x == p->at->x || snap_edge_side(t, *p->at, p->tolerance) > 0;
}

static bool snap_edge_goes_no_higher(const StatusItem *item, const void *vertices) {
  const SnapEdge *t = (const SnapEdge *)item;
  const SnapTarget *p = vertices;
  if (snap_edge_side(t, *p->at, -p->tolerance) < 0) return false;
  return !p->next || snap_edge_side(t, *p->next, p->tolerance) > 0 ||
         snap_point_at(t->edge, p->at->x).y < p->next->y;
}

/* Bends the edges that pass within d of a vertex through it, and adds their parts up to there to
 * the output. Neighbours that come from the same vertex give one edge with the sum of their
 * weights, so that a tight bundle gives no more edges than it has vertices. */
static void snap_edges_to_vertex(SnapRounding *s, SnapTarget vertices) {
  StatusItem *item = status_search(&s->status, snap_edge_misses_below, &vertices)->above;
  const StatusItem *end = status_search(&s->status, snap_edge_goes_no_higher, &vertices)->above;
  for (int32_t weight = 0; item != end; item = item->above) {
    SnapEdge *t = (SnapEdge *)item;
    weight += t->weight;
    if (item->above == end || !vec_equal(((SnapEdge *)item->above)->reached, t->reached)) {
      chains_add_edge(s->out, t->reached, *vertices.at, weight);
      weight = 0;
    }
    t->reached = *vertices.at;
    if (t->last_x == vertices.at->x) status_remove(&s->status, item);
  }
}

static bool snap_edge_is_under(const StatusItem *item, const void *starting) {
  const SnapEdge *t = (const SnapEdge *)item, *other = starting;
  Vec vertical[2];
  EventPoint start = snap_crossing_at(other->edge, other->reached.x, vertical);
  int side = event_side(&start, t->edge);
  return (side ? side : edges_turn(t->edge, other->edge)) > 0;
}

/* Moves the sweep line past one x, given the vertices there from the bottom up. */
static void snap_pass_column(SnapRounding *s, const SnapVertex *first, const SnapVertex *end) {
  for (const SnapVertex *vertex = first; vertex < end; vertex++)
    if (vertex + 1 == end || vertex[1].at.y != vertex->at.y)
      snap_edges_to_vertex(
          s, (SnapTarget){&vertex->at, vertex + 1 < end ? &vertex[1].at : NULL, s->tolerance});
  for (const SnapVertex *vertex = first; vertex < end; vertex++) {
    if (vertex->edge_index == NONE) continue;
    SnapEdge *t = (SnapEdge *)s->edges.items + vertex->edge_index;
    t->reached = vertex->at;
    status_insert(&s->status, &t->item, status_search(&s->status, snap_edge_is_under, t));
  }
}

INTERNAL void snap_round_boundary(Chains *out, const Boundary *boundary) {
  ASSERT(!boundary->chains->all);
  Scratch *scratch = out->points.scratch;
  SnapRounding s = {.out = out, .tolerance = SMALLEST};
  list_open(&s.edges, scratch, sizeof(SnapEdge));
  list_open(&s.vertices, scratch, sizeof(SnapVertex));
  for (size_t ring = 0; ring < boundary->ends.count; ring++)
    snap_trim_ring(&s, boundary, boundary_ring(boundary, ring));
  list_sort(&s.vertices, vec_order);
  List nodes;
  StatusItem bottom, top;
  status_open(&s.status, &bottom, &top,
              list_open_array(&nodes, scratch, sizeof(StatusNode), s.edges.count));
  const SnapVertex *vertices = s.vertices.items;
  for (size_t first = 0, end = 0; first < s.vertices.count; first = end) {
    while (end < s.vertices.count && vertices[end].at.x == vertices[first].at.x) end++;
    snap_pass_column(&s, vertices + first, vertices + end);
  }
  ASSERT(bottom.above == &top);
  list_close(&nodes);
  list_close(&s.vertices);
  list_close(&s.edges);
}
