/* Checking every invariant of a tree, for assertions. */
#ifndef GEOM2D_TREE_VALIDATE_H
#define GEOM2D_TREE_VALIDATE_H

#include "node.h"

/* Whether a tree holds just the items of a source, and a search can find each: the lanes above it
 * cover its box and its layers. The tree must also keep within its height and its capacity, have
 * only items or only nodes in each node, and know where each child is if it keeps places. */
INTERNAL bool tree_is_valid(const Tree *tree, Source source);

#endif
