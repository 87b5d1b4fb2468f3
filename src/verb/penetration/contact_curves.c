#include "contact_curves.h"

#include "../../base/sort.h"

/* What it costs to keep a curve and queue it. This also bounds the memory that a search takes. */
enum { CURVE_COST = 16 };

/* From an arc's centre toward the shortest move on its circle. */
INLINE Vec arc_axis(const ContactCurve *arc) {
  return vec_is_zero(arc->centre) ? vec(1, 0) : vec_negated(arc->centre);
}

/* The pseudo-angle of a direction from an arc's centre: its place on the square |x| + |y| = 1. */
static double arc_angle(const ContactCurve *arc, Vec from_centre) {
  double x = vec_dot(arc_axis(arc), from_centre), y = vec_cross(arc_axis(arc), from_centre);
  return copysign(1 - x / greater(fabs(x) + fabs(y), SMALLEST), y);
}

INTERNAL Vec curve_move(const ContactCurve *curve, double along, double radius) {
  if (!curve_is_arc(curve)) return move_at(curve->direction, along, curve->height);
  Vec axis = span_unit(span_of(arc_axis(curve)));
  double x = 1 - fabs(along), y = copysign(1 - fabs(x), along);
  return vec_step(curve->centre, vec_step(vec_times(axis, x), vec_left(axis), y),
                  radius / sqrt(x * x + y * y));
}

INTERNAL double curve_along(const ContactCurve *curve, Vec move) {
  return curve_is_arc(curve) ? arc_angle(curve, vec_sub(move, curve->centre))
                             : vec_dot(curve->direction, move);
}

INTERNAL Vec curve_normal(const ContactCurve *curve, const CurvePoint *place) {
  if (curve_is_arc(curve)) return vec_sub(place->move, curve->centre);
  return move_at(curve->direction, place->probe - place->along, PROBE_MARGIN);
}

INTERNAL int curves_crossings(const ContactCurve *c, double c_radius, const ContactCurve *d,
                              double radius, Vec moves[2]) {
  /* Of two circles, d must be the smaller: a short chord of a large one is lost in rounding. */
  if (curve_is_arc(c) && (!curve_is_arc(d) || c_radius < radius))
    return curves_crossings(d, radius, c, c_radius, moves);
  if (!curve_is_arc(d)) {
    double turn = vec_cross(d->direction, c->direction);
    if (turn == 0) return 0;
    double rise = d->height * vec_dot(c->direction, c->direction) -
                  c->height * vec_dot(c->direction, d->direction);
    moves[0] = move_at(c->direction, rise / turn, c->height);
    return 1;
  }
  /* The moves are the ends of a chord of d. For two circles, it lies on their radical axis. */
  Vec normal;
  double height;
  if (curve_is_arc(c)) {
    if (vec_equal(c->centre, d->centre)) return 0;
    normal = span_unit(span(d->centre, c->centre));
    double apart = vec_dot(vec_sub(c->centre, d->centre), normal);
    height = (apart + (radius - c_radius) * (radius + c_radius) / apart) / 2;
  } else {
    double length = sqrt(vec_dot(c->direction, c->direction));
    normal = vec_times(vec_left(c->direction), 1 / length);
    height = (c->height - vec_cross(c->direction, d->centre)) / length;
  }
  if (!(fabs(height) <= radius)) return 0;
  double half = sqrt((radius - height) * (radius + height));
  for (int i = 0; i < 2; i++)
    moves[i] = vec_step(vec_step(d->centre, normal, height), vec_left(normal), i ? half : -half);
  return 2;
}

typedef struct {
  ScaledPair *pair;
  double low2, high2, least2; /* the band, squared; low2 keeps its sign */
  double most_height;         /* of a vertex over a piece, as a cross product with its direction */
  List *curves;
} CurveListing;

INLINE double move_length2(const ContactCurve *curve, double along, double radius) {
  if (!curve_is_arc(curve))
    return (curve->height * curve->height + along * along) /
           vec_dot(curve->direction, curve->direction);
  Vec move = curve_move(curve, along, radius);
  return vec_dot(move, move);
}

static void list_curve(CurveListing *listing, ContactCurve curve) {
  double radius = listing->pair->radius;
  double shortest2 = move_length2(&curve, curve_nearest(&curve), radius);
  if (shortest2 <= listing->low2 || shortest2 > listing->high2) return;
  if (shortest2 < listing->least2 &&
      move_length2(&curve, greater(-curve.low, curve.high), radius) < listing->least2)
    return;
  LIST_PUSH(listing->curves, ContactCurve, curve);
  listing->pair->budget -= CURVE_COST;
}

/* A vertex, with the directions in which its two edges leave it. */
typedef struct {
  Vec at, first, second;
} ContactVertex;

/* Lists the vertices of an edge that can touch the other shape, and returns how many there are: its
 * end unless that is reflex, and its start if no other edge ends there. */
INLINE int contact_vertices(const ScaledEdge *edge, ContactVertex vertices[2]) {
  const ScaledPiece *piece = &edge->piece;
  vertices[0] = (ContactVertex){piece->b, vec_negated(piece->direction), edge->next_direction};
  if (edge->starts_chain)
    vertices[1] = (ContactVertex){piece->a, piece->direction, piece->direction};
  return !edge->is_reflex + edge->starts_chain;
}

/* Lists the segment of moves that put a vertex on a piece, for each side of the piece that the
 * vertex can touch from. It can if both its edges lead away to that side, and that is not the
 * inside of the piece's own shape. `owner` is 1 if the vertex is the mover's, and -1 if the
 * piece is. */
INLINE void list_vertex_edge_curves(CurveListing *listing, const ContactVertex *vertex,
                                    const ScaledPiece *piece, int inside, double owner) {
  if (fabs(vec_cross(piece->direction, vec_sub(vertex->at, piece->a))) > listing->most_height)
    return;
  double first = vec_cross(piece->direction, vertex->first),
         second = vec_cross(piece->direction, vertex->second);
  for (int side = inside < 0 ? 1 : -1; side <= (inside > 0 ? -1 : 1); side += 2) {
    if (lesser(first * side, second * side) < 0 || vec_is_zero(piece->direction)) continue;
    list_curve(listing, segment_curve(vec_times(piece->direction, side * owner),
                                      vec_times(vec_sub(piece->a, vertex->at), owner),
                                      vec_times(vec_sub(piece->b, vertex->at), owner),
                                      listing->pair->radius));
  }
}

/* Lists the arc of moves that put a round mover's cap against a vertex. `centre` is the move that
 * puts the cap's centre on the vertex, and the arc spans the directions that lead away from both of
 * the vertex's edges. An arc that passes the longest move on its circle is listed in two parts. */
static void list_vertex_vertex_arcs(CurveListing *listing, const ContactVertex *vertex,
                                    Vec centre) {
  Vec first = vec_is_zero(vertex->first) ? vertex->second : vertex->first,
      second = vec_is_zero(vertex->second) ? first : vertex->second;
  ContactCurve arc = circle_curve(centre);
  if (!vec_is_zero(first)) {
    double turn = vec_cross(first, second);
    if (turn == 0 && vec_dot(first, second) < 0) return; /* the outline goes straight on */
    arc.low = arc_angle(&arc, vec_left(turn > 0 ? second : first));
    arc.high = arc_angle(&arc, vec_right(turn > 0 ? first : second));
  }
  if (arc.low > arc.high) {
    list_curve(listing, (ContactCurve){.low = -2, .high = arc.high, .centre = centre});
    arc.high = 2;
  }
  list_curve(listing, arc);
}

static int curve_order(const void *a, const void *b) {
  const ContactCurve *first = a, *second = b;
  int by_way = vec_compare(first->direction, second->direction);
  if (by_way || curve_is_arc(first)) return by_way;
  return first->height != second->height ? compare(first->height, second->height)
                                         : compare(first->low, second->low);
}

/* Joins the segments that overlap on one line. Shapes on a grid have little else. */
static void join_curves(List *list) {
  list_sort(list, curve_order);
  ContactCurve *curves = list->items, *last = curves;
  for (const ContactCurve *c = curves + 1; c < curves + list->count; c++) {
    bool joins = !curve_is_arc(c) && vec_equal(c->direction, last->direction) &&
                 c->height == last->height && c->low <= last->high;
    if (joins) last->high = greater(last->high, c->high);
    else *++last = *c;
  }
  list->count = (size_t)(last + 1 - curves);
}

INTERNAL void list_contact_curves(ScaledPair *pair, CurveBand band, List *curves) {
  enum { WORTH_JOINING = 64 };
  curves->count = 0;
  double margin = band.high + pair->radius;
  CurveListing listing = {.pair = pair,
                          .low2 = band.low * fabs(band.low),
                          .high2 = band.high * band.high,
                          .least2 = band.least * band.least,
                          .most_height = 1.5 * margin, /* a direction is at most sqrt(2) long */
                          .curves = curves};
  EdgeScan outer, inner;
  edge_scan_box(&outer, pair, &pair->mover, box_grown(pair->fixed.bounds, margin));
  for (const ScaledEdge *own; (own = edge_scan_next(&outer));) {
    ContactVertex of_own[2], of_other[2];
    int own_count = contact_vertices(own, of_own);
    edge_scan_along(&inner, pair, &pair->fixed, span(own->piece.a, own->piece.b), margin);
    for (const ScaledEdge *other; (other = edge_scan_next(&inner));) {
      for (int i = 0; i < own_count; i++)
        list_vertex_edge_curves(&listing, &of_own[i], &other->piece, pair->fixed.inside, 1);
      for (int j = contact_vertices(other, of_other); j-- > 0;) {
        list_vertex_edge_curves(&listing, &of_other[j], &own->piece, pair->mover.inside, -1);
        for (int i = 0; pair->radius > 0 && i < own_count; i++)
          list_vertex_vertex_arcs(&listing, &of_other[j], vec_sub(of_other[j].at, of_own[i].at));
      }
    }
  }
  if (curves->count >= WORTH_JOINING && pair->budget > 0) join_curves(curves);
}
