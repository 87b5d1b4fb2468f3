/* Finding the way out of an overlap: a straight shift to a place that is clear, and closer than all
 * such places round it. On the way, the mover is never clear and then in something again, and meets
 * nothing but its kin (mover.h). Its middle crosses no line and, once in the open, enters no solid.
 * So a way depends only on what the pieces cover.
 *
 * It ends on the boundary of the obstacles' union. The search follows the boundaries of single
 * obstacles outward (curve.h), always at the place that is nearest of all. If that is in another
 * obstacle, it skips to where it comes out, and takes in that one's curves too. So it sees only the
 * obstacles that are nearer than the answer, each a few times, through the index and a heap. */
#ifndef GEOM2D_MOVER_WAY_OUT_H
#define GEOM2D_MOVER_WAY_OUT_H

#include "directions.h"

/* Finds the shortest near way: one at whose end the mover still touches where it was. Failing that,
 * and if it `may_be_far`, finds the shortest of all. Sets `m->out` and `m->exit`, and returns
 * whether there is one. Gather the contacts again afterwards. */
INTERNAL OWN_FRAME bool find_way_out(Mover *m, bool may_be_far);

/* Whether the mover's middle, at some position, is in a listed polygon that blocks. */
INTERNAL bool middle_is_enclosed(Mover *m, Vec position);

/* The scale of the copy of the mover that stands for its middle. */
INLINE double middle_scale(const Mover *m) { return OFF_SURFACE * m->rounding / m->space.thinnest; }

/* An obstacle for a copy of the mover, whose faces last until the next one is built. */
INLINE Obstacle obstacle_for_copy(Mover *m, Obstacle o, double scale) {
  o.scale = scale;
  obstacle_build(&o, &m->space);
  m->space.faces.count = o.first;
  return o;
}

#endif
