/* A point of an arrangement, known exactly: an input vertex, or where two edges cross.
 *
 * Throughout this folder an *edge* is a pointer to two points, of which vec_compare puts the first
 * before the second. That order is the sweep's, so a vertical edge runs upward, and counts as
 * leaning to the right. The side *above* an edge is its left. */
#ifndef GEOM2D_ARRANGEMENT_EVENT_POINT_H
#define GEOM2D_ARRANGEMENT_EVENT_POINT_H

#include "../primitive/exact_point.h"

typedef struct {
  Vec at;           /* correctly rounded */
  const Vec *p, *q; /* NULL at a vertex; else edges that cross, with p below q before they do */
} Site;

/* The sweep's order, without a branch. */
INLINE bool vec_precedes(Vec a, Vec b) { return (a.x < b.x) | ((a.x == b.x) & (a.y < b.y)); }

INLINE Span edge_span(const Vec *edge) { return span(edge[0], edge[1]); }
INLINE Line edge_line(const Vec *edge) { return (Line){edge[0], edge_span(edge)}; }
INLINE double edge_bottom(const Vec *edge) { return lesser(edge[0].y, edge[1].y); }
INLINE double edge_top(const Vec *edge) { return greater(edge[0].y, edge[1].y); }

INLINE Site site_at(Vec vertex) { return (Site){vertex, NULL, NULL}; }

/* 1 if c is to the left of the way from a to b, -1 if to the right, and 0 if in line. */
INTERNAL int orientation(Vec a, Vec b, Vec c);

/* 1 if the second edge is the steeper, -1 if the first is, and 0 if they are parallel. */
INTERNAL int edges_turn(const Vec *first, const Vec *second);

INTERNAL Site site_of_crossing(const Vec *p, const Vec *q);

/* Whether rounding plainly left a site where it was. */
INLINE bool site_is_unrounded(const Site *s) {
  return !s->p || (span_is_axis_aligned(edge_span(s->p)) && span_is_axis_aligned(edge_span(s->q)));
}

/* vec_compare on the exact points. */
INTERNAL int sites_compare(const Site *a, const Site *b);

INLINE bool site_precedes(const Site *a, const Site *b) {
  return LIKELY(a->at.x != b->at.x) ? a->at.x < b->at.x : sites_compare(a, b) < 0;
}

/* 1 if a site is above an edge's line, -1 if below, and 0 if on it. */
INTERNAL int site_side(const Site *s, const Vec *edge);

/* How far a site is above or below the line of an edge that is not vertical, and how far one site
 * is to the right of another. Both are within 2^-42 of themselves. */
INTERNAL Scaled site_height_over(const Site *s, const Vec *edge);
INTERNAL Scaled sites_width(const Site *left, const Site *right);

#endif
