/* Getting a walker round the corner of a step or of a ceiling. Each is tried as a few casts, and
 * returns whether it worked; if not, the mover and its hits are as they were. `forward` is the unit
 * vector across `up` along which the walker is going. */
#ifndef GEOM2D_MOVER_CORNERS_H
#define GEOM2D_MOVER_CORNERS_H

#include "ground.h"

/* From ground at the foot of a wall, onto ground no more than a step higher, and no further across
 * than `target`. */
INTERNAL bool step_up(Mover *m, const WalkSettings *ws, Vec forward, Vec target);

/* From the edge that it has just walked off, onto ground no more than a step lower. */
INTERNAL bool step_down(Mover *m, const WalkSettings *ws, Vec forward);

/* From under a ceiling that it has risen into, round the nearer corner within `nudge`, and on up by
 * `rise`. It is shifted no further than it must be. */
INTERNAL bool nudge_round(Mover *m, const WalkSettings *ws, Vec forward,
                          const SlideDirection *ceiling, double rise, double nudge);

#endif
