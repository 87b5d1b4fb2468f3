/* The tree over an outline's edges. Each function needs the outline's vertices and bounds.
 *
 * A tree is either built, by sorting the edges, or packed, which is over ten times as fast.
 * Packing suits edges that do not cross: those that follow each other in a ring are then close
 * enough to share a node. It needs no scratch memory and cannot fail, so it waits until the tree
 * is wanted. */
#ifndef GEOM2D_SHAPE_EDGE_TREE_H
#define GEOM2D_SHAPE_EDGE_TREE_H

#include "outline.h"

INTERNAL void edge_tree_build(Outline *o, Scratch *scratch);

/* Leaves a polygon's tree to be packed, unless only a build would suit its coordinates. */
INTERNAL void edge_tree_defer(Outline *o, Scratch *scratch);

INTERNAL void edge_tree_pack(Outline *o);

/* The tree of an outline that has one. Always read it through this. */
INLINE const Tree *edge_tree(Outline *o) {
  if (!LIKELY(o->tree->used)) edge_tree_pack(o);
  return o->tree;
}

/* Call after moving all the vertices together. */
INTERNAL void edge_tree_refit(Outline *o);

#endif
