/* Convex shapes as a few points and a radius: a Convex for the exact code, and a Hull for the
 * filter in front of that. */
#ifndef GEOM2D_SHAPE_CONVEX_H
#define GEOM2D_SHAPE_CONVEX_H

#include "../primitive/convex.h"
#include "shape.h"

INLINE bool shape_is_convex(const Shape *s) {
  return !kind_has_outline(s->kind) || s->outline->made_convex || s->outline->flat;
}

/* Whether a shape can be swept and moved: it is convex and has area. */
INLINE bool shape_is_mover(const Shape *s) {
  if (s->kind == GEOM2D_RECT) return rect_has_area(s);
  return s->kind == GEOM2D_POLYGON ? s->outline->made_convex && !s->outline->flat
                                   : shape_radius(s) > 0;
}

/* Works out the corners of a polygon that was made convex and is not flat, turning left from the
 * least, and their normals if it is a Hull. They are kept until it moves. */
INTERNAL void outline_find_hull(Outline *o);

INTERNAL void outline_as_convex(Outline *o, Convex *c);

/* Stands for all of a shape where the index of a piece is asked for. */
#define WHOLE NONE

/* The Convex of one piece of a shape or, if it is convex, of the whole. */
INLINE void shape_as_convex(const Shape *s, uint32_t piece, Convex *c) {
  if (piece == WHOLE && s->kind == GEOM2D_RECT) convex_of_box(c, rect_box(s));
  else if (piece == WHOLE && kind_has_outline(s->kind)) outline_as_convex(s->outline, c);
  else convex_of_piece(c, shape_piece(s, piece == WHOLE ? 0 : piece), shape_radius(s));
}

/* Whether a shape may be a Hull, but has yet to work that out. That takes as long as a verb, so a
 * caller that can tell by its bounds does that first. */
ALWAYS_INLINE bool outline_lacks_hull(const Outline *o) {
  return !o->hull_count && o->normals && o->made_convex && !o->flat;
}

ALWAYS_INLINE bool shape_lacks_hull(const Shape *s) {
  return s->kind == GEOM2D_POLYGON && outline_lacks_hull(s->outline);
}

ALWAYS_INLINE bool outline_as_hull(Outline *o, Hull *h) {
  /* The hull follows the outline in its block. These lines hold an octagon's, and the processor
   * goes on from there by itself. */
  PREFETCH((const char *)(o + 1) + 48);
  PREFETCH((const char *)(o + 1) + 112);
  PREFETCH((const char *)(o + 1) + 176);
  PREFETCH((const char *)(o + 1) + 240);
  if (!LIKELY(o->normal_count)) {
    if (!outline_lacks_hull(o)) return false;
    outline_find_hull(o);
    if (!o->normal_count) return false;
  }
  hull_of_polygon(h, o->hull, o->normals, o->normal_count, &o->bounds);
  return true;
}

/* Returns whether a shape is a Hull. Most that are bounded and convex are. */
ALWAYS_INLINE bool shape_as_hull(const Shape *s, Hull *h) {
  if (s->kind == GEOM2D_POLYGON) return outline_as_hull(s->outline, h);
  if (s->kind == GEOM2D_CIRCLE || s->kind == GEOM2D_POINT) {
    hull_of_point(h, s->points[0], s->kind == GEOM2D_CIRCLE ? s->circle.radius : 0);
    return true;
  }
  if (s->kind == GEOM2D_RECT) {
    Doubles low = doubles_load(&s->rect.corner);
    return hull_of_box(h, low, doubles_add(low, doubles_load(&s->rect.size)));
  }
  return (s->kind == GEOM2D_CAPSULE || s->kind == GEOM2D_SEGMENT) &&
         hull_of_segment(h, &s->points[0], &s->points[1], shape_radius(s));
}

#endif
