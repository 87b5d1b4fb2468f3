#include "along.h"

#include "size.h"

/* A line or a ring. Its lengths are multiplied by `unit`, so that their sum is finite. */
typedef struct {
  const Vec *vertices;
  uint32_t count, edges;
  double unit;
} Route;

/* The start of an edge, and how far along that is. */
typedef struct {
  uint32_t edge;
  LengthSum length;
} Milepost;

INLINE Piece route_edge(const Route *r, uint32_t i) {
  return piece_between(r->vertices[i], r->vertices[i + 1 < r->count ? i + 1 : 0]);
}

INLINE double route_edge_length(const Route *r, uint32_t i) {
  Scaled length = span_length(piece_span(route_edge(r, i)));
  return unscaled((Scaled){length.value * r->unit, length.exponent});
}

/* The first edge that ends beyond a distance. If none does, it is the end of the route. */
static Milepost route_find(const Route *r, double distance) {
  Milepost at = {0, {0, 0}};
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

static Station route_station(const Route *r, Milepost at, double distance) {
  if (at.edge == r->edges) return route_end(r);
  Scaled rest = scaled(distance - length_sum_value(at.length));
  if (r->unit != 1) rest = scaled_div(rest, scaled(r->unit));
  return edge_station(route_edge(r, at.edge), rest);
}

static Station ring_station(const Route *r, double distance) {
  Milepost at = route_find(r, distance < 0 ? HUGE_VAL : distance);
  double perimeter = length_sum_value(at.length);
  if (at.edge == r->edges && perimeter > 0) {
    distance = fmod(distance, perimeter); /* which is exact */
    if (distance < 0) distance += perimeter;
    at = route_find(r, distance);
  }
  return route_station(r, at, distance);
}

INTERNAL Station shape_along(const Shape *s, double distance) {
  Route r = {s->points, 2, 1, 1};
  if (kind_has_outline(s->kind)) {
    uint32_t count = s->outline->ring_starts[1];
    r = (Route){s->outline->vertices, count, count - !s->outline->closed, 1};
  }
  /* There are at most 2^26 edges, and none is 4 times as long as the largest coordinate. */
  if (box_magnitude(core_bounds(s)) > 0x1p-28 * DBL_MAX) r.unit = 0x1p-28;
  distance *= r.unit;
  if (shape_is_filled(s)) return ring_station(&r, distance);
  distance = greater(distance, 0);
  return route_station(&r, route_find(&r, distance), distance);
}
