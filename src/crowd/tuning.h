/* Every constant of a crowd. All are ratios, so they serve any size of unit and any frame rate.
 * .ci/steps/tolerances.sh takes each away in turn, and demands that a spec then fails. */
#ifndef GEOM2D_CROWD_TUNING_H
#define GEOM2D_CROWD_TUNING_H

/* ---- Steering. A turn is the tangent of an angle. ---- */

/* Two units see each other across a gap of this share of their radii together. That is just short
 * of the second ring of neighbours in a packed crowd, which would double the pairs. */
#define SIGHT 0.7

/* How far a unit turns aside from one that it touches head on. */
#define SIDESTEP 1.5

/* Two that are off centre by the inverse of this, in radians, are sure of the side to pass on. With
 * no choice of side, they would cut across each other. */
#define SIDE_GAIN 8

/* Two that are dead centre are this sure that it is the right. */
#define RIGHT_OF_WAY 0.25

/* The share of its sidestep that a unit takes with no headway, or two that start nose to nose would
 * stay so. Two that share a goal look just the same, and this is what makes them creep round it. */
#define NUDGE 0.03

/* A unit at half its speed turns right by a quarter of this. A crowd that converges from all sides
 * then wheels round its middle, and does not pile up there. More would make it wheel before a door.
 */
#define BEAR_RIGHT 1.5

/* A unit turns by this times the share of its speed at which it is carried sideways. It then joins
 * a wheel sooner. */
#define GO_WITH_DRIFT 1

/* A unit does those two in full once a neighbour's wish differs from its own by about a fifth. */
#define DISCORD_GAIN 100

/* A unit's step comes round to what it wants over this many radii of travel. That smooths its way,
 * and keeps the pressure in a deep crowd to what the projection can bear. */
#define INERTIA 1.1

/* A unit's mass is its radius, times 1 + this * n^2 if n of its neighbours are oncoming. */
#define OUTNUMBERED_MASS 25

/* One that has a wall on its right is heavier by up to this many times its mass. Those who come
 * along the two sides of a narrow door would otherwise hold each other off, and make an arch over
 * it. */
#define WALL_SIDE_MASS 50

/* The mass of one that stands, over that of a walker that goes a diameter in each substep. */
#define STANDING_MASS 0.5

/* ---- Solving ---- */

/* A substep is at most this share of a unit's radius, which is as far as two can be taken to meet
 * along a straight line. */
#define LONGEST_SUBSTEP 0.35

/* A call has no more than this many, so that it ends however long a wish is. */
#define MAX_SUBSTEPS 8

/* Each pass of the projection carries a push at least one unit further through a crowd. */
#define PROJECTION_PASSES 5

/* The projection knows of this many walls for each unit. A corner takes two, and a round one more.
 */
#define MAX_HALF_PLANES 4

/* ---- Backing off ---- */

/* The deepest overlap, as a share of the smaller radius. A fifth is promised, and the rest is for
 * rounding. */
#define MAX_OVERLAP 0.199

/* A cut leaves two units this share of the smaller radius further apart than it must. Else rounding
 * would have them cut again. */
#define CUT_MARGIN 0.02

/* A unit that is cut more often than this in a substep stays where it is. With none, a crowd that
 * is pressed as tight as it may be would set solid. */
#define MAX_CUTS 6

#endif
