/* A point at which the plane sweep stops, known exactly: an input vertex, or where two edges cross.
 *
 * Throughout this folder an *edge* is a pointer to two points, of which vec_compare puts the
 * first before the second. That order, by x and then by y, is the sweep's. So a vertical edge
 * runs upward, and behaves as if it leant a little to the right. The side *above* an edge is
 * its left. */
#ifndef GEOM2D_ARRANGEMENT_EVENT_POINT_H
#define GEOM2D_ARRANGEMENT_EVENT_POINT_H

#include "../primitive/exact_point.h"

typedef struct {
  Vec at;           /* correctly rounded */
  const Vec *p, *q; /* NULL at a vertex; else two edges that cross there */
} EventPoint;

INLINE Span edge_span(const Vec *edge) { return span(edge[0], edge[1]); }
INLINE Line edge_line(const Vec *edge) { return (Line){edge[0], edge_span(edge)}; }
INLINE double edge_bottom(const Vec *edge) { return lesser(edge[0].y, edge[1].y); }
INLINE double edge_top(const Vec *edge) { return greater(edge[0].y, edge[1].y); }

INLINE EventPoint event_at_vertex(Vec vertex) { return (EventPoint){vertex, NULL, NULL}; }

/* 1 if c is to the left of the way from a to b, -1 if to the right, and 0 if in line. */
INTERNAL int orientation(Vec a, Vec b, Vec c);

/* 1 if the second edge is the steeper, -1 if the first is, and 0 if they are parallel. */
INTERNAL int edges_turn(const Vec *first, const Vec *second);

INTERNAL EventPoint event_at_crossing(const Vec *p, const Vec *q);

/* Whether rounding plainly left an event point where it was. That is worth testing only if it has
 * few digits, as where slopes cross on a grid. */
INLINE bool event_is_unrounded(const EventPoint *e) {
  if (!e->p || (span_is_axis_aligned(edge_span(e->p)) && span_is_axis_aligned(edge_span(e->q))))
    return true;
  return !vec_has_digits(e->at) && !orientation(e->p[0], e->p[1], e->at) &&
         !orientation(e->q[0], e->q[1], e->at);
}

/* vec_compare on the exact points. */
INTERNAL int events_compare(const EventPoint *a, const EventPoint *b);

INLINE bool event_precedes(const EventPoint *a, const EventPoint *b) {
  return LIKELY(a->at.x != b->at.x) ? a->at.x < b->at.x : events_compare(a, b) < 0;
}

/* 1 if an event point is above an edge's line, -1 if below, and 0 if on it. */
INTERNAL int event_side(const EventPoint *e, const Vec *edge);

/* How far an event point is above or below the line of an edge that is not vertical, and how far
 * one event point is to the right of another. Both are within 2^-42 of themselves. */
INTERNAL Scaled event_height_over(const EventPoint *e, const Vec *edge);
INTERNAL Scaled events_width(const EventPoint *left, const EventPoint *right);

#endif
