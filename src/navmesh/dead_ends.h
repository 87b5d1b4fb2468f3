/* Which cells of a mesh can reach one another, and which portals lead only to dead ends.
 *
 * A *bridge* is a portal that is the only way between two parts of a mesh. A path that crossed it
 * twice could be shortened along it, so a search need not cross unless its goal is on the far side.
 * Tarjan's depth-first search finds the bridges. A cell's *rank* is its preorder number in that
 * search, so the cells on each side of a bridge are a range of ranks. */
#ifndef GEOM2D_NAVMESH_DEAD_ENDS_H
#define GEOM2D_NAVMESH_DEAD_ENDS_H

#include "navmesh.h"

/* Sets each cell's rank and region, which must be NONE, and what is beyond each bridge. */
INTERNAL void mark_dead_ends(Navmesh *mesh, Scratch *scratch);

/* Whether two ranges have a rank in common. */
INLINE bool ranks_overlap(RankRange a, RankRange b) {
  return (a.first + (a.count - 1) - b.first) % RANK_MODULUS < b.count + (a.count - 1);
}

#endif
