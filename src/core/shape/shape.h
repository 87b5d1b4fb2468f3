/* The eight shapes, and the one view of them that the verbs share: some pieces, grown by a radius,
 * and perhaps filled. */
#ifndef GEOM2D_SHAPE_SHAPE_H
#define GEOM2D_SHAPE_SHAPE_H

#include "../primitive/circle.h"
#include "outline.h"

/* Kinds up to CIRCLE have one piece. */
typedef enum { POINT, SEGMENT, RAY, LINE, CIRCLE, RECT, POLYLINE, POLYGON } Kind;

/* A Lua shape is allocated only as far as its kind uses, so copy one with shape_copy. */
typedef struct {
  uint32_t kind;
  uint32_t tag; /* the owner's: a seal on a Lua shape, the layers in a world */
  union {
    double n[4]; /* the constructor's numbers */
    Vec v[2];
    Outline *outline;
  };
} Shape;

INLINE bool kind_has_outline(uint32_t kind) { return kind >= POLYLINE; }
INLINE int kind_numbers(uint32_t kind) { return kind == POINT ? 2 : kind == CIRCLE ? 3 : 4; }

INLINE size_t kind_bytes(uint32_t kind) {
  return offsetof(Shape, n) +
         (kind_has_outline(kind) ? 2 : (size_t)kind_numbers(kind)) * sizeof(double);
}

/* Copies all but the tag. */
INLINE void shape_copy(Shape *to, const Shape *from) {
  to->kind = from->kind;
  if (kind_has_outline(from->kind)) {
    to->outline = from->outline;
    return;
  }
  to->v[0] = from->v[0];
  if (from->kind != POINT) to->n[2] = from->n[2];
  if (kind_numbers(from->kind) == 4) to->n[3] = from->n[3];
}

INLINE Shape shape_of_piece(Piece p) {
  Kind kind = p.ends == NO_ENDS   ? LINE
              : p.ends == ONE_END ? RAY
              : piece_is_point(p) ? POINT
                                  : SEGMENT;
  return (Shape){.kind = kind, .v = {p.a, p.b}};
}

INLINE Shape shape_of_point(Vec p) { return (Shape){.kind = POINT, .v = {p, p}}; }

INLINE bool shape_is_single(const Shape *s) { return s->kind <= CIRCLE; }
INLINE bool shape_is_disc(const Shape *s) { return s->kind == POINT || s->kind == CIRCLE; }
INLINE bool shape_is_bounded(const Shape *s) { return s->kind != RAY && s->kind != LINE; }
INLINE bool shape_is_filled(const Shape *s) { return s->kind == RECT || s->kind == POLYGON; }
INLINE double shape_radius(const Shape *s) { return s->kind == CIRCLE ? s->n[2] : 0; }
INLINE Circle shape_circle(const Shape *s) { return (Circle){s->v[0], s->n[2]}; }
INLINE Box rect_box(const Shape *s) { return (Box){s->v[0], vec_add(s->v[0], s->v[1])}; }
INLINE bool rect_has_area(const Shape *s) {
  return rect_box(s).max.x > s->n[0] && rect_box(s).max.y > s->n[1];
}
INLINE Piece segment_piece(const Shape *s) { return piece_between(s->v[0], s->v[1]); }

/* The piece of a shape that has only one. */
INLINE Piece single_piece(const Shape *s) {
  if (shape_is_disc(s)) return piece_between(s->v[0], s->v[0]);
  return (Piece){s->v[0], s->v[1], (Ends)(s->kind - SEGMENT)};
}

INLINE uint32_t shape_pieces(const Shape *s) {
  return shape_is_single(s) ? 1 : s->kind == RECT ? 4 : s->outline->edges;
}

INLINE Piece shape_piece(const Shape *s, uint32_t i) {
  if (kind_has_outline(s->kind)) return outline_edge(s->outline, i);
  if (s->kind != RECT) return single_piece(s);
  Box box = rect_box(s);
  return piece_between(box_corner(box, i), box_corner(box, i + 1));
}

/* Whether a piece's end is a vertex that starts no other piece. */
INLINE bool ends_chain(const Shape *s, uint32_t piece) {
  return s->kind == SEGMENT || (s->kind == POLYLINE && piece + 1 == s->outline->edges);
}

/* The piece that leads to piece i, or NONE. */
static uint32_t shape_previous_piece(const Shape *s, uint32_t i) {
  if (!kind_has_outline(s->kind)) return s->kind == RECT ? (i + 3) % 4 : NONE;
  const Outline *o = s->outline;
  if (!o->closed || (i > 0 && o->next[i - 1] == i)) return i - 1;
  uint32_t ring = 0;
  while (o->ring_starts[ring] != i) ring++;
  return o->ring_starts[ring + 1] - 1;
}

/* How many connected parts a shape's pieces form, and a vertex of each. */
INLINE uint32_t shape_rings(const Shape *s) { return s->kind == POLYGON ? s->outline->rings : 1; }

INLINE Vec shape_ring_start(const Shape *s, uint32_t ring) {
  return kind_has_outline(s->kind) ? s->outline->vertices[s->outline->ring_starts[ring]] : s->v[0];
}

INLINE Vec shape_position(const Shape *s) { return shape_ring_start(s, 0); }

/* A circle's bounds are rounded, but rounding keeps order: shapes that meet have bounds that meet.
 */
INLINE Box shape_bounds(const Shape *s) {
  switch (s->kind) {
  case POINT: return box_at(s->v[0]);
  case SEGMENT: return box_between(s->v[0], s->v[1]);
  case CIRCLE: return box_grown(box_at(s->v[0]), s->n[2]);
  case RECT: return rect_box(s);
  case RAY:
  case LINE: return piece_bounds(single_piece(s));
  default: return s->outline->bounds;
  }
}

/* The largest coordinate or radius that defines a shape. */
static double shape_magnitude(const Shape *s) {
  if (!shape_is_single(s)) return box_magnitude(shape_bounds(s));
  Piece p = single_piece(s);
  return greater(vec_max_norm(p.a),
                 s->kind == RAY ? 0 : greater(vec_max_norm(p.b), shape_radius(s)));
}

/* Why numbers make no shape. */
typedef enum { VALID, TOO_LARGE, NEGATIVE_SIZE, NO_DIRECTION } Flaw;

/* For a shape without an outline. */
INLINE Flaw shape_flaw(const Shape *s) {
  if (!vec_is_finite(s->v[0])) return TOO_LARGE;
  if (s->kind == POINT) return VALID;
  if (s->kind == CIRCLE) return s->n[2] < 0 ? NEGATIVE_SIZE : VALID;
  if (s->kind == RECT && (s->n[2] < 0 || s->n[3] < 0)) return NEGATIVE_SIZE;
  if (!vec_is_finite(s->kind == RECT ? rect_box(s).max : s->v[1])) return TOO_LARGE;
  return !shape_is_bounded(s) && piece_is_point(single_piece(s)) ? NO_DIRECTION : VALID;
}

#endif
