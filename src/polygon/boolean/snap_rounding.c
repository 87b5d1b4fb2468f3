#include "snap_rounding.h"

#include "../../arrangement/status.h"
#include "../../base/sort.h"

/* What is left of an edge that is not vertical, once it is cut back. */
typedef struct {
  StatusItem item;
  Vec edge[2];
  Vec reached;    /* the last vertex that it went through */
  double last_x;  /* where it ends */
  int32_t weight; /* 1 if it runs to the right, and otherwise -1 */
} Thread;

/* A vertex of the result. */
typedef struct {
  Vec at;
  uint32_t thread; /* that starts there, or NONE */
} Pin;

typedef struct {
  Chains *out;
  List threads, pins;
  double reach; /* d */
  SweepStatus status;
} Snapping;

/* Where an edge meets the vertical line through `plumb`, which has room for two points. */
static EventPoint snap_crossing_at(const Vec *edge, double x, Vec *plumb) {
  plumb[0] = vec(x, 0);
  plumb[1] = vec(x, 1);
  return event_at_crossing(edge, plumb);
}

static Vec snap_point_at(const Vec *edge, double x) {
  Vec plumb[2];
  return snap_crossing_at(edge, x, plumb).at;
}

/* The first double of x from an event point on, to the right (1) or to the left (-1). */
static double snap_column(const EventPoint *event, int way) {
  EventPoint rounded = event_at_vertex(event->at);
  bool is_short = sign_of(events_width(&rounded, event).value) == way;
  return is_short ? nextafter(event->at.x, way * HUGE_VAL) + 0 : event->at.x;
}

static void snap_add_pin(Snapping *s, Vec at, const EventPoint *from, uint32_t thread) {
  LIST_PUSH(&s->pins, Pin, (Pin){at, thread});
  if (from->p) s->reach = greater(s->reach, fabs(at.y) * DBL_EPSILON);
}

/* Cuts an edge back and gives its new ends, unless nothing is left. */
static bool snap_cut(Snapping *s, const BoundaryEdge *e, Span *ends) {
  int way = compare(e->segment.to.x, e->segment.from.x);
  uint32_t thread = NONE;
  *ends = span(e->from.at, e->to.at);
  if (way) {
    Span rising = way > 0 ? e->segment : span_reversed(e->segment);
    Thread t = {.edge = {rising.from, rising.to}, .weight = way};
    double from_x = snap_column(&e->from, way), to_x = snap_column(&e->to, -way);
    if (compare(from_x, to_x) == way) return false;
    *ends = span(snap_point_at(t.edge, from_x), snap_point_at(t.edge, to_x));
    t.last_x = greater(from_x, to_x);
    if (from_x != to_x) {
      thread = (uint32_t)s->threads.count;
      LIST_PUSH(&s->threads, Thread, t);
    }
  } else {
    chains_add_edge(s->out, ends->from, ends->to, 1);
  }
  snap_add_pin(s, ends->from, &e->from, way > 0 ? thread : NONE);
  snap_add_pin(s, ends->to, &e->to, way < 0 ? thread : NONE);
  return true;
}

static void snap_cut_ring(Snapping *s, const Boundary *b, BoundaryRing ring) {
  Span path = {{0, 0}, {0, 0}}, ends;
  bool started = false;
  for (uint32_t i = 0; i < ring.size; i++) {
    BoundaryEdge e = boundary_edge(b, ring, i);
    if (!snap_cut(s, &e, &ends)) continue;
    if (started) chains_add_edge(s->out, path.to, ends.from, 1);
    path = span(started ? path.from : ends.from, ends.to);
    started = true;
  }
  chains_add_edge(s->out, path.to, path.from, 1);
}

/* A vertex, and the next above it on the same vertical line, or NULL. */
typedef struct {
  const Vec *at, *next;
  double reach;
} PinPair;

/* 1 if the point that is `drop` below another is above a thread, -1 if below, and 0 if on it. */
static int thread_side(const Thread *t, Vec point, double drop) {
  return moved_cross_sign(edge_span(t->edge), span(t->edge[0], point), vec(0, drop));
}

/* A thread that is in reach of several vertices takes the highest that its own rounded y is not
 * below, or else the lowest. That keeps threads in order, and brings each to its own end. */
static bool thread_misses_below(const StatusItem *item, const void *pins) {
  const Thread *t = (const Thread *)item;
  const PinPair *p = pins;
  return t->reached.x == p->at->x || thread_side(t, *p->at, p->reach) > 0;
}

static bool thread_goes_no_higher(const StatusItem *item, const void *pins) {
  const Thread *t = (const Thread *)item;
  const PinPair *p = pins;
  if (thread_side(t, *p->at, -p->reach) < 0) return false;
  return !p->next || thread_side(t, *p->next, p->reach) > 0 ||
         snap_point_at(t->edge, p->at->x).y < p->next->y;
}

/* Leads the threads that are in reach through a vertex. Neighbours that come from the same vertex
 * give one edge, so that a tight bundle gives no more edges than it has vertices. */
static void snap_gather(Snapping *s, PinPair pins) {
  StatusItem *item = status_search(&s->status, thread_misses_below, &pins)->above;
  const StatusItem *end = status_search(&s->status, thread_goes_no_higher, &pins)->above;
  for (int32_t weight = 0; item != end; item = item->above) {
    Thread *t = (Thread *)item;
    weight += t->weight;
    if (item->above == end || !vec_equal(((Thread *)item->above)->reached, t->reached)) {
      chains_add_edge(s->out, t->reached, *pins.at, weight);
      weight = 0;
    }
    t->reached = *pins.at;
    if (t->last_x == pins.at->x) status_remove(&s->status, item);
  }
}

static bool thread_is_under(const StatusItem *item, const void *starting) {
  const Thread *t = (const Thread *)item, *other = starting;
  Vec plumb[2];
  EventPoint start = snap_crossing_at(other->edge, other->reached.x, plumb);
  int side = event_side(&start, t->edge);
  return (side ? side : edges_turn(t->edge, other->edge)) > 0;
}

/* Passes the sorted pins of one vertical line. */
static void snap_pass_column(Snapping *s, const Pin *first, const Pin *end) {
  for (const Pin *pin = first; pin < end; pin++)
    if (pin + 1 == end || pin[1].at.y != pin->at.y)
      snap_gather(s, (PinPair){&pin->at, pin + 1 < end ? &pin[1].at : NULL, s->reach});
  for (const Pin *pin = first; pin < end; pin++) {
    if (pin->thread == NONE) continue;
    Thread *t = (Thread *)s->threads.items + pin->thread;
    t->reached = pin->at;
    status_insert(&s->status, &t->item, status_search(&s->status, thread_is_under, t));
  }
}

static int pin_order(const void *a, const void *b) {
  return vec_compare(((const Pin *)a)->at, ((const Pin *)b)->at);
}

INTERNAL void snap_boundary(Chains *out, const Boundary *boundary) {
  ASSERT(!boundary->has_bypasses);
  Scratch *scratch = out->points.scratch;
  Snapping s = {.out = out, .reach = SMALLEST};
  list_open(&s.threads, scratch, sizeof(Thread));
  list_open(&s.pins, scratch, sizeof(Pin));
  for (size_t ring = 0; ring < boundary->ends.count; ring++)
    snap_cut_ring(&s, boundary, boundary_ring(boundary, ring));
  list_sort(&s.pins, pin_order);
  List nodes;
  StatusItem bottom, top;
  status_open(&s.status, &bottom, &top,
              list_open_array(&nodes, scratch, sizeof(StatusNode), s.threads.count));
  const Pin *pins = s.pins.items;
  for (size_t first = 0, end = 0; first < s.pins.count; first = end) {
    while (end < s.pins.count && pins[end].at.x == pins[first].at.x) end++;
    snap_pass_column(&s, pins + first, pins + end);
  }
  ASSERT(bottom.above == &top);
  list_close(&nodes);
  list_close(&s.pins);
  list_close(&s.threads);
}
