/* Which portals of a mesh lead only to dead ends.
 *
 * A *bridge* is a portal that is the only way between two parts of a mesh. A path that crossed it
 * twice could be shortened along it, so a search need not cross unless its goal is on the far side.
 * Tarjan's depth-first search finds the bridges. A cell's *rank* is its preorder number in that
 * search, so the cells on each side of a bridge are a range of ranks.
 *
 * An update finds no new bridges. Its cells take the ranks of those that they replace, and where
 * they join two ranks, the bridges between those are struck off. */
#ifndef GEOM2D_NAVMESH_DEAD_ENDS_H
#define GEOM2D_NAVMESH_DEAD_ENDS_H

#include "mesh.h"

/* For a new mesh, whose cells' ranks are NONE. Sets those and their regions, what is beyond each
 * portal, and a RankNode for each cell. */
INTERNAL void mark_dead_ends(Mesh *mesh, Scratch *scratch);

/* Makes plain portals of the bridges between two ranks. */
INTERNAL void join_ranks(Mesh *mesh, uint32_t a, uint32_t b);

/* Whether two ranges have a rank in common. */
INLINE bool ranks_overlap(RankRange a, RankRange b) {
  return (a.first + (a.count - 1) - b.first) % RANK_MODULUS < b.count + (a.count - 1);
}

#endif
