#include "along.h"

#include "size.h"

/* A line or a ring. Its lengths are multiplied by `unit`, so that their sum is finite. */
typedef struct {
  const Vec *vertices;
  uint32_t count, edges;
  double unit;
  const LengthSum *mileposts; /* NULL if it is short */
} Route;

/* The start of an edge, and how far along that is. */
typedef struct {
  uint32_t edge;
  LengthSum length;
} Progress;

INLINE Piece route_edge(const Route *r, uint32_t i) {
  return piece_between(r->vertices[i], r->vertices[i + 1 < r->count ? i + 1 : 0]);
}

INLINE double route_edge_length(const Route *r, uint32_t i) {
  Scaled length = span_length(piece_span(route_edge(r, i)));
  return unscaled((Scaled){length.value * r->unit, length.exponent});
}

/* The last milepost that is not beyond a distance, or the start. */
static Progress route_milepost(const Route *r, double distance) {
  if (!r->mileposts) return (Progress){0, {0, 0}};
  uint32_t low = 0;
  for (uint32_t left = r->edges / MILEPOST_EDGES + 1; left > 1; left -= left / 2)
    low += length_sum_value(r->mileposts[low + left / 2]) <= distance ? left / 2 : 0;
  return (Progress){low * MILEPOST_EDGES, r->mileposts[low]};
}

/* The first edge that ends beyond a distance. If none does, it is the end of the route. */
static Progress route_find(const Route *r, double distance) {
  Progress at = route_milepost(r, distance);
  for (; at.edge < r->edges; at.edge++) {
    LengthSum next = length_sum_add(at.length, route_edge_length(r, at.edge));
    if (length_sum_value(next) > distance) break;
    at.length = next;
  }
  return at;
}

/* On an edge that has some length. */
static Station edge_station(Piece edge, Scaled distance) {
  Span u = piece_span(edge);
  Vec direction = span_unit(u);
  Vec point = span_is_axis_aligned(u) && distance.exponent == 0
                  ? vec_step(edge.a, direction, distance.value)
                  : piece_at(edge, distance, span_length(u));
  return (Station){box_clamp(piece_bounds(edge), point), direction};
}

static Station route_end(const Route *r) {
  uint32_t last = r->edges - 1;
  while (last > 0 && piece_is_point(route_edge(r, last))) last--;
  Piece edge = route_edge(r, last);
  return (Station){edge.b, piece_is_point(edge) ? vec(0, 0) : span_unit(piece_span(edge))};
}

static Station route_station(const Route *r, Progress at, double distance) {
  if (at.edge == r->edges) return route_end(r);
  Scaled rest = scaled(distance - length_sum_value(at.length));
  if (r->unit != 1) rest = scaled_div(rest, scaled(r->unit));
  return edge_station(route_edge(r, at.edge), rest);
}

static Station ring_station(const Route *r, double distance) {
  Progress at = route_find(r, distance < 0 ? HUGE_VAL : distance);
  double perimeter = length_sum_value(at.length);
  if (at.edge == r->edges && perimeter > 0) {
    distance = fmod(distance, perimeter); /* which is exact */
    if (distance < 0) distance += perimeter;
    at = route_find(r, distance);
  }
  return route_station(r, at, distance);
}

static void route_measure(const Route *r, LengthSum *mileposts) {
  LengthSum length = mileposts[0] = (LengthSum){0, 0};
  for (uint32_t i = 1; i <= r->edges; i++) {
    length = length_sum_add(length, route_edge_length(r, i - 1));
    if (i % MILEPOST_EDGES == 0) mileposts[i / MILEPOST_EDGES] = length;
  }
}

INLINE Route route_of(const Shape *s) {
  /* There are at most 2^26 edges, and none is 4 times as long as the largest coordinate. */
  double unit = box_magnitude(core_bounds(s)) > 0x1p-28 * DBL_MAX ? 0x1p-28 : 1;
  if (!kind_has_outline(s->kind)) return (Route){s->points, 2, 1, unit, NULL};
  Outline *o = s->outline;
  uint32_t count = o->ring_starts[1];
  Route r = {o->vertices, count, count - !o->closed, unit, NULL};
  if (milepost_room(count) == 0) return r;
  ASSERT(sizeof(LengthSum) == sizeof(Vec)); /* as milepost_room has it */
  LengthSum *mileposts = (LengthSum *)(o->vertices - milepost_room(count));
  if (!o->has_mileposts) {
    route_measure(&r, mileposts);
    o->has_mileposts = true;
  }
  r.mileposts = mileposts;
  return r;
}

INTERNAL void shape_set_mileposts(const Shape *s) { route_of(s); }

INTERNAL Station shape_along(const Shape *s, double distance) {
  Route r = route_of(s);
  distance *= r.unit;
  if (shape_is_filled(s)) return ring_station(&r, distance);
  distance = greater(distance, 0);
  return route_station(&r, route_find(&r, distance), distance);
}
