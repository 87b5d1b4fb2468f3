/* Every tolerance of the mover, and every cap on its work. All rest on ROUNDING and CAST_SHARE,
 * which movers share with rays and beams: see seam.h. .ci/steps/tolerances.sh takes each away in
 * turn, and demands that a spec then fails.
 *
 * Where the code takes twice a rounding or an angle's tolerance, it compares two things that may
 * each be off by that much. */
#ifndef GEOM2D_MOVER_TOLERANCES_H
#define GEOM2D_MOVER_TOLERANCES_H

#include "../world/seam.h"

/* Far from the origin, rounding is still no more than this share of the mover's thickness. It could
 * otherwise pass through a wall without ever being deeper than rounding in it. */
#define MAX_ROUNDING_SHARE 0x1p-4

/* The tolerance between the mover and a piece grows with the piece's own coordinates, since a side
 * of a long wall is a rounded sum such as x + width, which errs by a rounding of its largest term:
 *
 *      x = -1000  +==========================+  x + width = 1, to within a rounding of 1000
 *                                             O  the mover, whose own rounding is that of 1
 *
 * It stops growing once the piece's coordinates are this many times the mover's. Otherwise the
 * mover would sink into a floor that reaches to 1e300. */
#define MAX_MAGNITUDE_RATIO 256

/* How many roundings from a surface a point is plainly on one side of it. A mover's middle is taken
 * to be that thick, so that it finds no gap between pieces that join. */
#define OFF_SURFACE 4

/* A one-way side is typed to seven digits or so, or has been turned many times. A face within this
 * angle of square to it is no front, or the end of a slanted ledge would block. */
#define SIDE_TOLERANCE 0x1p-22

/* A ball that slides into a gap of just its size goes from one corner to the other in ever shorter
 * steps, until rounding ends that. Once the two face each other to within this angle, each is
 * reported only once more, so that rounding does not decide how many contacts there are. */
#define THROAT_ANGLE 0x1p-10

/* To try a step, a walker goes this share of its thickness over the edge, and looks for ground. Any
 * further, and it would pass over a narrow tread. */
#define STEP_PROBE_SHARE 0x1p-4

/* A move ends after this many turns, so that a bounce of any length ends. */
#define MAX_TURNS 1024

/* It ends after this many in a row without headway, as when it bounces about in a sharp corner. */
#define MAX_IDLE_TURNS 12

/* A cast ends after this many stops in a row without headway. It makes those where coordinates are
 * so coarse that it cannot come near enough to an obstacle to touch it. */
#define MAX_IDLE_STOPS 4

/* A walk ends after this many stretches of ground. */
#define MAX_STRETCHES 65536

/* A surface that is slid along again is not reported again, if it is among this many last hits. */
#define RECALLED_HITS 16

/* Among no more overlapped pieces than this, those that make one surface are told apart. That takes
 * time for each pair, and a heap has no surface. */
#define MAX_JOINED 16

/* ---- push and turn ---- */

/* A shove follows an arc by its tangents, each this share of the radius long. A mover that is
 * squeezed out past an arc ends no more than half the square of this, in radii, away from it. */
#define ARC_STRIDE 0x1p-5

/* A mover is stuck after this many changes of velocity in one shove. It makes no headway where
 * coordinates are about as coarse as it is large. */
#define MAX_SHOVES 16384

/* A mover shoves its neighbours at most this many times in one round. Movers in a ring could
 * otherwise shove each other for ever. */
#define MAX_VISITS 8

/* The longest step of a turn, in radians: 7.5 degrees. Whether a mover is carried is decided once
 * in each, so this is how much steeper than `slope` its ground can get. */
#define MAX_TURN_STEP 0.1309

/* The shortest, however thin a mover is, so that a turn ends. */
#define MIN_TURN_STEP 0x1p-10

/* Of a turn by a larger angle, only this many whole turns are followed, and the part left over. */
#define MAX_WHOLE_TURNS 2

/* A mover's image is lifted off this many faces of a turning item. In a frame that is too tight
 * for it, it would go from face to face for ever. */
#define MAX_LIFTS 16

#endif
