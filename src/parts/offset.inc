/* Modules of hulls, offsets, simplification and tiles. */
#include "../core/construct/convex_hull.c"
#include "../core/construct/offset.c"
#include "../core/construct/rolling.c"
#include "../core/construct/simplify.c"
#include "../core/construct/tiles.c"
#include "../core/construct/track.c"
#include "../core/construct/track_draw.c"

#include "../api/derived.c"
