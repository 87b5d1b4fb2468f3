/* What a walker stands on, and how that goes on ahead of it.
 *
 * Ground is a face that holds the walker up and is no steeper than its `slope`. The edge of a step
 * is ground too: a round or pointed foot meets it at a steep angle, though it is on its way to a
 * level tread. */
#ifndef GEOM2D_MOVER_GROUND_H
#define GEOM2D_MOVER_GROUND_H

#include "cast.h"

/* How a character walks. */
typedef struct {
  Vec up;       /* a unit vector */
  double level; /* the cosine of the steepest slope that is ground */
  double step, nudge;
  bool drops;
} WalkSettings;

/* The `level` for a slope from 0 to a quarter turn. It has the same bits on every platform. */
INTERNAL double level_of_slope(double slope);

INLINE double height_over(const WalkSettings *ws, Vec a, Vec b) {
  return vec_dot(vec_sub(a, b), ws->up);
}

/* The mover's lowest point. */
INLINE Vec mover_sole(const Mover *m, const WalkSettings *ws) {
  return space_support(&m->space, m->position, vec_negated(ws->up));
}

/* Whether a normal is that of ground. The `level` is itself rounded. */
INLINE bool is_gentle(const WalkSettings *ws, const Contact *c, Vec normal) {
  double level = vec_dot(normal, ws->up);
  return level > c->sector.tolerance && level >= ws->level - c->sector.tolerance - ROUNDING;
}

/* The highest point at which the mover touches a contact's piece, across a normal. */
INTERNAL Vec contact_top(const Mover *m, const WalkSettings *ws, const Contact *c, Vec normal);

/* Finds the most level ground that the mover stands on. Walls between which it can fall no further
 * are ground too, or it could never jump out. They, and the edge of a step, give `up` as normal. */
INTERNAL bool choose_footing(Mover *m, const WalkSettings *ws, SlideDirection *footing);
INLINE bool find_footing(Mover *m, const WalkSettings *ws, SlideDirection *footing) {
  contacts_gather(m, m->position);
  return m->contacts.count && choose_footing(m, ws, footing);
}

/* A stretch of ground that is one face or one arc. */
typedef struct {
  SlideDirection dir;
  Curve arc;  /* from the mover's position; a face has no radius */
  double run; /* how far the face goes on; less than 0 for an arc */
  Vec end;
  bool arrives; /* the end is level with the target */
} GroundStretch;

/* Finds the ground that leads from the mover's position toward `target`, whose height is of no
 * account, as far as it is one face or arc. `forward` is the unit vector across `up` that leads
 * there. */
INTERNAL bool find_stretch(Mover *m, const WalkSettings *ws, Vec forward, Vec target,
                           GroundStretch *stretch);

/* The point of a line that is straight above or below a point. */
INLINE Vec onto_line_along(Vec p, Vec up, Vec on, Vec normal) {
  if (vec_cross(normal, up) == 0) return onto_line(p, on, normal);
  return vec_step(p, up, vec_dot(vec_sub(on, p), normal) / vec_dot(up, normal));
}

#endif
