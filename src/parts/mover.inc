/* Modules of the mover. */
#include "../world/seam.c"
