/* Modules of the booleans. */
#include "../core/arrangement/arrangement.c"
#include "../core/arrangement/boundary.c"
#include "../core/arrangement/chains.c"
#include "../core/arrangement/schedule.c"
#include "../core/arrangement/site.c"
#include "../core/arrangement/status.c"
#include "../core/arrangement/trapezoids.c"

#include "../core/shape/containment.c"
#include "../core/shape/edge_tree.c"
#include "../core/shape/edge_walk.c"
#include "../core/shape/measure.c"
#include "../core/shape/outline.c"
#include "../core/shape/ring.c"

#include "../core/construct/convex_clip.c"
#include "../core/construct/overlay.c"
#include "../core/construct/rounding.c"
#include "../core/construct/snap.c"
#include "../core/construct/unite.c"

#include "../api/booleans.c"
