/* Modules of hulls, offsets, simplification and tiles. */
#include "../core/construct/convex_hull.c"
#include "../core/construct/tiles.c"
#include "../api/derived.c"
