/* The constants of a crowd. */
#ifndef GEOM2D_CROWD_TUNING_H
#define GEOM2D_CROWD_TUNING_H

#define MAX_OVERLAP 0.199
#define MAX_WALL_PLANES 4
#define K_CUTS 6
#define K_SL0 0.3
#define K_ON_NEAR 2
#define K_GAIN 4
#define K_BIAS 0.25
#define K_WIDE 1.1
#define K_EDGE 2
#define K_BETA 1
#define K_TURN 1.5
#define K_MAXTURN 1.5
#define K_BLEND 1
#define K_HEAVY 8
#define K_STRIDE 0.35
#define K_PASSES 5
#define K_ACC 1

#define K_SL1 1
#define K_RIGHT 1
#define K_RIGHT2 0
#define K_RIGHT3 0
#define K_R2 1
#define K_STAND 1
#define K_LEAD 0
#define K_SQ 0
#define K_OVER 1
#define K_MARG 0.02
#define K_FF 0
#define K_DRIFT 1
#define K_F0 0.03
#endif
