/* Modules of the penetration. */
#include "../core/primitive/separating_axes.c"
#include "../core/verb/penetration.c"
