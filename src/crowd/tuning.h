/* The constants of a crowd. */
#ifndef GEOM2D_CROWD_TUNING_H
#define GEOM2D_CROWD_TUNING_H

#define MAX_OVERLAP 0.199
#define MAX_WALL_PLANES 4
#define K_CUTS 2
#define K_SL0 0.5
#define K_ON_NEAR 2
#define K_GAIN 8
#define K_BIAS 0.02
#define K_WIDE 1.1
#define K_EDGE 2
#define K_BETA 0.5
#define K_TURN 1.5
#define K_MAXTURN 1.5
#define K_BLEND 1
#define K_HEAVY 8
#define K_STRIDE 0.35
#define K_PASSES 6
#define K_ACC 0

#endif
