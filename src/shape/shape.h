/* A shape, and the one view of it that the verbs share: some pieces, grown by a radius,
 * and perhaps filled. */
#ifndef GEOM2D_SHAPE_SHAPE_H
#define GEOM2D_SHAPE_SHAPE_H

#include "../primitive/circle.h"
#include "kind.h"
#include "outline.h"

/* A shape uses only its first kind_bytes, and may be stored in that few. So copy one with
 * shape_copy, which reads no further. */
typedef geom2d_Shape Shape;

INLINE bool kind_has_outline(Kind kind) { return traits[kind].core == CORE_OUTLINE; }

INLINE size_t kind_bytes(Kind kind) {
  return offsetof(Shape, numbers) +
         (kind_has_outline(kind) ? 2 : (size_t)traits[kind].numbers) * sizeof(double);
}

/* An outline is shared, not copied. */
INLINE void shape_copy(Shape *to, const Shape *from) {
  int numbers = traits[from->kind].numbers;
  to->kind = from->kind;
  if (numbers == 0) to->outline = from->outline;
  else to->points[0] = from->points[0];
  if (numbers > 2) to->numbers[2] = from->numbers[2];
  if (numbers > 3) to->numbers[3] = from->numbers[3];
  if (numbers > 4) to->numbers[4] = from->numbers[4];
}

INLINE Shape shape_of_piece(Piece p) {
  Kind kind = p.ends == NO_ENDS   ? GEOM2D_LINE
              : p.ends == ONE_END ? GEOM2D_RAY
              : piece_is_point(p) ? GEOM2D_POINT
                                  : GEOM2D_SEGMENT;
  return (Shape){.kind = kind, .points = {p.a, p.b}};
}

INLINE Shape shape_of_point(Vec p) { return (Shape){.kind = GEOM2D_POINT, .points = {p, p}}; }

INLINE Core shape_core(const Shape *s) { return traits[s->kind].core; }
/* Whether its core is a point: it is a point or a circle. */
INLINE bool shape_is_disc(const Shape *s) { return shape_core(s) == CORE_POINT; }
/* Whether its core is one piece, which may be a point. */
INLINE bool shape_is_single(const Shape *s) {
  return (int)shape_is_disc(s) | (shape_core(s) == CORE_PIECE);
}
INLINE bool shape_is_bounded(const Shape *s) { return traits[s->kind].ends == TWO_ENDS; }
INLINE bool shape_is_filled(const Shape *s) { return traits[s->kind].filled; }
/* Whether it is of a kind that has an inside, though this one may have collapsed. */
INLINE bool shape_is_solid(const Shape *s) {
  return shape_is_filled(s) | traits[s->kind].has_radius;
}

/* The verbs know the arcs round one bounded piece, and no others. */
INLINE double shape_radius(const Shape *s) {
  ASSERT(!traits[s->kind].has_radius || (shape_is_single(s) && shape_is_bounded(s)));
  return traits[s->kind].has_radius ? s->numbers[traits[s->kind].numbers - 1] : 0;
}

/* For a kind that has a radius. */
INLINE void shape_set_radius(Shape *s, double radius) {
  ASSERT(traits[s->kind].has_radius);
  s->numbers[traits[s->kind].numbers - 1] = radius;
}

INLINE Box rect_box(const Shape *s) {
  return (Box){s->rect.corner, vec_add(s->rect.corner, s->rect.size)};
}
INLINE bool rect_has_area(const Shape *s) {
  return rect_box(s).max.x > s->rect.corner.x && rect_box(s).max.y > s->rect.corner.y;
}
INLINE Piece segment_piece(const Shape *s) { return piece_between(s->points[0], s->points[1]); }

/* The piece of a shape that has only one. */
ALWAYS_INLINE Piece single_piece(const Shape *s) {
  if (shape_is_disc(s)) return piece_between(s->points[0], s->points[0]);
  return (Piece){s->points[0], s->points[1], traits[s->kind].ends};
}

INLINE uint32_t shape_pieces(const Shape *s) {
  return shape_is_single(s) ? 1 : shape_core(s) == CORE_BOX ? 4 : s->outline->edges;
}

INLINE Piece shape_piece(const Shape *s, uint32_t i) {
  if (kind_has_outline(s->kind)) return outline_edge(s->outline, i);
  if (shape_is_single(s)) return single_piece(s);
  Box box = rect_box(s);
  return piece_between(box_corner(box, i), box_corner(box, i + 1));
}

/* Whether a piece's end is a vertex that starts no other piece. */
INLINE bool ends_chain(const Shape *s, uint32_t piece) {
  if (shape_core(s) == CORE_PIECE) return shape_is_bounded(s);
  return kind_has_outline(s->kind) && !shape_is_filled(s) && piece + 1 == s->outline->edges;
}

/* How many connected parts a shape's pieces form, and a vertex of each. */
INLINE uint32_t shape_ring_count(const Shape *s) {
  return kind_has_outline(s->kind) ? s->outline->rings : 1;
}

INLINE Vec shape_ring_start(const Shape *s, uint32_t ring) {
  return kind_has_outline(s->kind) ? s->outline->vertices[s->outline->ring_starts[ring]]
                                   : s->points[0];
}

INLINE Vec shape_position(const Shape *s) { return shape_ring_start(s, 0); }

OUT_OF_LINE Box ray_or_line_bounds(const Shape *s) { return piece_bounds(single_piece(s)); }

/* The bounds of the core, without the radius. */
ALWAYS_INLINE Box core_bounds(const Shape *s) {
  switch (shape_core(s)) {
  case CORE_POINT: return box_at(s->points[0]);
  case CORE_PIECE:
    return LIKELY(shape_is_bounded(s)) ? box_between(s->points[0], s->points[1])
                                       : ray_or_line_bounds(s);
  case CORE_BOX: return rect_box(s);
  case CORE_OUTLINE: break;
  }
  return s->outline->bounds;
}

/* Adding a radius rounds, but rounding keeps order: shapes that meet have bounds that meet. */
ALWAYS_INLINE Box inlined_bounds(const Shape *s) {
  if (!traits[s->kind].has_radius) return core_bounds(s);
  /* Only these two cores have a radius, which spares each caller a second copy of core_bounds. */
  Box core = shape_is_disc(s) ? box_at(s->points[0]) : box_between(s->points[0], s->points[1]);
  return box_grown(core, shape_radius(s));
}

/* The same with one copy of its code, for all but the quickest calls. */
OUT_OF_LINE Box shape_bounds(const Shape *s) { return inlined_bounds(s); }

/* The largest coordinate or radius that defines a shape. */
INLINE double shape_magnitude(const Shape *s) {
  if (!shape_is_single(s)) return box_magnitude(shape_bounds(s));
  Piece p = single_piece(s);
  return greater(vec_max_norm(p.a),
                 p.ends == ONE_END ? 0 : greater(vec_max_norm(p.b), shape_radius(s)));
}

/* Why numbers make no shape. */
typedef enum { VALID, TOO_LARGE, NEGATIVE_SIZE, NO_DIRECTION } Flaw;

/* For a shape without an outline. */
INLINE Flaw shape_flaw(const Shape *s) {
  if (!vec_is_finite(s->points[0])) return TOO_LARGE;
  if (shape_radius(s) < 0) return NEGATIVE_SIZE;
  if (!(shape_radius(s) <= DBL_MAX)) return TOO_LARGE;
  if (shape_is_disc(s)) return VALID;
  bool is_box = shape_core(s) == CORE_BOX;
  if (is_box && (s->rect.size.x < 0 || s->rect.size.y < 0)) return NEGATIVE_SIZE;
  if (!vec_is_finite(is_box ? rect_box(s).max : s->points[1])) return TOO_LARGE;
  return !shape_is_bounded(s) && piece_is_point(single_piece(s)) ? NO_DIRECTION : VALID;
}

#endif
