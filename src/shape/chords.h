/* Flattens arcs and round shapes into straight edges. */
#ifndef GEOM2D_SHAPE_CHORDS_H
#define GEOM2D_SHAPE_CHORDS_H

#include "../primitive/rings.h"
#include "shape.h"

/* From one unit direction to another, leftward round a circle, by at most half a turn. */
typedef struct {
  Circle circle;
  Vec from, to;
} Arc;

/* How arcs become straight pieces. */
typedef struct {
  double step;  /* the widest angle that one piece may stand for */
  bool outside; /* the pieces are tangents, so that they hold the arc; otherwise they are chords */
} ArcFlattening;

/* The flattening that deviates from an arc by at most `error`, a share of the radius. */
INTERNAL ArcFlattening flattening_within(double error, bool outside);

/* Where the tangents in two directions meet, on the unit circle. */
INLINE Vec tangents_meet(Vec a, Vec b) {
  double divisor = 1 + vec_dot(a, b);
  return vec((a.x + b.x) / divisor, (a.y + b.y) / divisor);
}

/* A filter for arc_steps being 1. Up to half a radian, a chord is within 2% of its arc. */
INLINE bool arc_is_plainly_one_step(Arc arc, ArcFlattening flattening) {
  Vec chord = vec_sub(arc.to, arc.from);
  double longest = 0.98 * lesser(flattening.step, 0.5);
  return vec_dot(chord, chord) < longest * longest;
}

/* How many steps an arc takes: at least 1, and perhaps far more than could be stored. */
INTERNAL double arc_steps(Arc arc, ArcFlattening flattening);

/* How an arc is divided. Working that out is a long chain of roots and quotients, which a processor
 * can overlap with the next arc's only if no vertices are made in between. */
typedef struct {
  Vec middle;
  double stride; /* half the turn of a step */
  double steps;  /* or 0 for a wide arc, which is halved first */
} ArcDivision;

INTERNAL void arc_divide(ArcDivision *out, const Arc *arc, ArcFlattening flattening);

/* Adds the vertices strictly between an arc's ends. With tangents, the first and the last of them
 * lie on the tangents at those ends. The arc must take at most MAX_COUNT steps. */
INTERNAL void rings_add_chords(Rings *r, const Arc *arc, const ArcDivision *division,
                               ArcFlattening flattening);

/* Adds the vertices strictly between the ends of an arc, which are given as unit directions
 * from the centre and are at most a quarter turn apart, either way round. The chords stray by
 * at most CHORD_ERROR. */
INTERNAL void rings_add_arc(Rings *r, Circle c, Vec from, Vec to);

/* Adds the vertices of a circle or capsule, turning left, with chords that stray by at most `error`
 * times its radius. A quarter turn must take at most MAX_COUNT steps. */
INTERNAL void rings_add_round_outline(Rings *r, const Shape *s, double error);

/* Adds a bounded shape's outline as finished rings, with chords for its arcs. Those of a rect,
 * circle or capsule turn left. A vertex may have overflowed to an infinity. */
INTERNAL void rings_add_shape(Rings *r, const Shape *s);

/* Adds, as a finished ring, the slice of a disc that is `spread` radians wide, 0 or more, and
 * centred on `angle`. From a full turn on, it is the whole disc. */
INTERNAL void rings_add_sector(Rings *r, Circle c, double angle, double spread);

#endif
