/* The constants of a crowd. */
#ifndef GEOM2D_CROWD_TUNING_H
#define GEOM2D_CROWD_TUNING_H

#define MAX_OVERLAP 0.199
enum { MAX_HALF_PLANES = 4 };
#define SIGHT 0.7
#define LONGEST_SUBSTEP 0.35
#define MAX_SUBSTEPS 8
#define PROJECTION_PASSES 5
#define MAX_CUTS 6
#define CUT_MARGIN 0.02
#define K_AHEAD 4
#define K_WIDE 1
#define K_GAIN 4
#define K_BIAS 0.25
#define K_STAND 1
#define K_TURN 1.5
#define K_F0 0.03
#define K_DRIFT 1
#define K_RIGHT 1
#define K_BLEND 1
#define K_HEAVY 8

#endif
