/* The moves that bring one shape into contact with another, for penetration.h. They form curves:
 * a segment for each vertex sliding along an edge, and a circle for a disc rolling round a vertex.
 * All of this is in coordinates scaled to about 1. */
#pragma once
#include "../shape/scan.h"

typedef struct {
  Vec a, b;      /* the segment's ends, or the circle's centre twice */
  Vec normal;    /* of a segment: the way that parts the shapes */
  double radius; /* of a circle */
  double distance;
} Curve;

/* A move to try, and a step from there that opens each of its contacts by one unit. */
typedef struct {
  double length;
  Vec move, push;
} Candidate;

typedef struct {
  const Shape *mover, *fixed;
  double scale, reach; /* only curves within reach of not moving are kept */
  List curves;
} Contacts;

INLINE double plain_length(Vec v) { return sqrt(vec_dot(v, v)); }

/* The shortest move on a curve. */
static Candidate curve_nearest(const Curve *c) {
  if (c->radius > 0) {
    Vec out = vec_is_zero(c->a) ? vec(1, 0) : span_unit(span(c->a, vec(0, 0)));
    Vec move = vec_step(c->a, out, c->radius);
    return (Candidate){plain_length(move), move, out};
  }
  Vec along = vec_left(c->normal);
  double a = vec_dot(c->a, along), b = vec_dot(c->b, along);
  Vec move = a * b <= 0          ? vec_times(c->normal, vec_dot(c->a, c->normal))
             : fabs(a) < fabs(b) ? c->a
                                 : c->b;
  return (Candidate){plain_length(move), move, c->normal};
}

static void add_curve(Contacts *contacts, Curve curve) {
  curve.distance = curve_nearest(&curve).length;
  if (curve.distance <= contacts->reach) LIST_PUSH(&contacts->curves, Curve, curve);
}

INLINE Vec scaled_offset(const Contacts *contacts, Vec from, Vec to) {
  return vec_sub(vec_times(to, contacts->scale), vec_times(from, contacts->scale));
}

/* A vertex can rest on a side of an edge if both its neighbours keep to that side. `way` is 1 if
 * the vertex is the mover's, and -1 if the edge is. */
static void add_sliding(Contacts *contacts, Vec before, Vec vertex, Vec after, Piece edge,
                        int way) {
  if (piece_is_point(edge)) return;
  Span u = piece_span(edge);
  int first = cross_sign(u, span(vertex, before)), second = cross_sign(u, span(vertex, after));
  double radius = shape_radius(contacts->mover) * contacts->scale;
  for (int side = -1; side <= 1; side += 2) {
    if (first == -side || second == -side) continue;
    Vec normal = piece_normal(edge, side * way);
    Vec a = vec_times(scaled_offset(contacts, vertex, edge.a), way),
        b = vec_times(scaled_offset(contacts, vertex, edge.b), way);
    add_curve(contacts,
              (Curve){vec_step(a, normal, radius), vec_step(b, normal, radius), normal, 0, 0});
  }
}

/* The curves of the vertices that belong to piece i: its start, and the end of a chain. */
static void add_vertices(Contacts *contacts, const Shape *s, uint32_t i, Piece edge, int way) {
  Piece own = shape_piece(s, i);
  bool is_last = shape_next_piece(s, i) == NONE && !piece_is_point(own);
  double radius = shape_radius(contacts->mover) * contacts->scale;
  if (way < 0 && radius > 0) {
    for (int end = 0; end <= is_last; end++) {
      Vec centre = scaled_offset(contacts, edge.a, end ? own.b : own.a);
      add_curve(contacts, (Curve){centre, centre, {0, 0}, radius, 0});
    }
    return;
  }
  uint32_t previous = shape_previous_piece(s, i);
  add_sliding(contacts, previous == NONE ? own.a : shape_piece(s, previous).a, own.a, own.b, edge,
              way);
  if (is_last) add_sliding(contacts, own.a, own.b, own.b, edge, way);
}

/* Beyond these, the curves are too many to cross with one another. */
enum { MAX_CURVES = 2048, MAX_CONTACT_PAIRS = 1 << 21 };

/* Lists the curves within reach, unless there are too many. Only the mover may have a radius. */
static bool list_curves(Contacts *contacts) {
  double margin = contacts->reach / contacts->scale + shape_radius(contacts->mover);
  uint32_t pairs = 0;
  contacts->curves.count = 0;
  Scan outer, inner;
  scan_box(&outer, contacts->mover, box_grown(shape_bounds(contacts->fixed), margin));
  for (Piece p; scan_next(&outer, &p);) {
    scan_piece(&inner, contacts->fixed, &p, margin);
    for (Piece q; scan_next(&inner, &q);) {
      add_vertices(contacts, contacts->mover, outer.index, q, 1);
      add_vertices(contacts, contacts->fixed, inner.index, p, -1);
      if (contacts->curves.count > MAX_CURVES || ++pairs > MAX_CONTACT_PAIRS) return false;
    }
  }
  return true;
}

/* Whether a point on a curve's line or circle is on the curve, give or take rounding. */
static bool curve_spans(const Curve *c, Vec p) {
  Vec along = vec_left(c->normal);
  double a = vec_dot(vec_sub(c->a, p), along), b = vec_dot(vec_sub(c->b, p), along);
  return lesser(a, b) <= 0x1p-46 && greater(a, b) >= -0x1p-46;
}

INLINE Vec curve_normal_at(const Curve *c, Vec p) {
  return c->radius > 0 ? vec_times(vec_sub(p, c->a), 1 / c->radius) : c->normal;
}

/* Where the lines or circles of two curves meet. The circles all have the same radius. */
static int curves_crossings(const Curve *c, const Curve *d, Vec points[2]) {
  if (c->radius > d->radius) return curves_crossings(d, c, points);
  if (d->radius == 0) {
    double turn = vec_cross(c->normal, d->normal);
    if (fabs(turn) < 0x1p-40) return 0;
    Vec foot = vec_times(c->normal, vec_dot(c->a, c->normal));
    points[0] = vec_step(foot, vec_left(c->normal), vec_dot(vec_sub(d->a, foot), d->normal) / turn);
    return 1;
  }
  if (c->radius > 0 && vec_equal(c->a, d->a)) return 0;
  /* Two equal circles meet on their bisector. */
  Vec normal = c->radius > 0 ? span_unit(span(d->a, c->a)) : c->normal;
  double height = vec_dot(vec_sub(c->a, d->a), normal) * (c->radius > 0 ? 0.5 : 1);
  if (fabs(height) > d->radius) return 0;
  double half = sqrt((d->radius - height) * (d->radius + height));
  for (int i = 0; i < 2; i++)
    points[i] = vec_step(vec_step(d->a, normal, height), vec_left(normal), i ? half : -half);
  return 2;
}

/* Adds the moves that make two contacts at once and whose length is in (low, high]. */
static void add_crossings(const Curve *c, const Curve *d, double low, double high,
                          List *candidates) {
  Vec points[2];
  int count = curves_crossings(c, d, points);
  for (int i = 0; i < count; i++) {
    Vec p = points[i];
    double length = plain_length(p);
    if (length <= low || length > high || !curve_spans(c, p) || !curve_spans(d, p)) continue;
    Vec m = curve_normal_at(c, p), n = curve_normal_at(d, p);
    Vec push = vec_times(vec_add(m, n), 1 / greater(1 + vec_dot(m, n), 0x1p-24));
    LIST_PUSH(candidates, Candidate, (Candidate){length, p, push});
  }
}
