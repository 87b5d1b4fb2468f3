/* An outline works out several things when they are wanted, and keeps them: the tree, the grid and
 * the runs of its edges, its convex hull, its mileposts, and whether it is simple. So reading one
 * may write to it. Preparing does all that at once, and then any number of threads can read it. */
#ifndef GEOM2D_SHAPE_PREPARE_H
#define GEOM2D_SHAPE_PREPARE_H

#include "along.h"
#include "convex.h"
#include "edge_grid.h"
#include "simplicity.h"

INLINE void shape_prepare(const Shape *s) {
  if (!kind_has_outline(s->kind) || s->outline->is_prepared) return;
  Outline *o = s->outline;
  Convex convex;
  if (outline_has_tree(o) && !o->grid) edge_grid_draw(o);
  if (shape_is_convex(s)) outline_as_convex(o, &convex);
  if (o->closed && is_quick_to_test(o)) polygon_is_simple(s);
  shape_set_mileposts(s);
  o->is_prepared = true;
}

#endif
