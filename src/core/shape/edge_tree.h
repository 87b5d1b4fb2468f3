/* The tree over an outline's edges. The outline has its vertices and bounds, and room for the tree.
 */
#ifndef GEOM2D_SHAPE_EDGE_TREE_H
#define GEOM2D_SHAPE_EDGE_TREE_H

#include "outline.h"

/* Builds the best tree, by sorting the edges. */
INTERNAL void edge_tree_build(Outline *o, Scratch *scratch);

/* Builds a tree twenty times as fast, for edges that do not cross: those that follow each other in
 * a ring are then close enough to share a node. Only the rings are sorted, along a Z-order curve.
 */
INTERNAL void edge_tree_pack(Outline *o, Scratch *scratch);

/* Call after moving all the vertices together. */
INTERNAL void edge_tree_refit(Outline *o);

#endif
