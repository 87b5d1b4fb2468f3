/* A navigation mesh: the free space as convex cells, in one block of memory. Once it is built,
 * nothing writes to it.
 *
 * A side of a cell is a *portal* to the next cell, or else a *wall*. Cells that meet only at a
 * point are not neighbours, so nothing can slip between obstacles that touch there. */
#ifndef GEOM2D_NAVMESH_NAVMESH_H
#define GEOM2D_NAVMESH_NAVMESH_H

#include "../polygon/triangulate/convex_cells.h"

/* The cells whose ranks are `first` and the `count - 1` after it, modulo RANK_MODULUS. */
typedef struct {
  uint32_t first, count;
} RankRange;
#define RANK_MODULUS UINT32_C(0x80000000)

/* A half-edge. A cell's sides are consecutive, and have the cell on their left. */
typedef struct {
  Vec at;          /* where it starts */
  uint32_t corner; /* the corner that is there, or NONE */
  uint32_t twin;   /* the next cell's side of a portal, or NONE for a wall */
  uint32_t next;   /* the side that starts where it ends */
  uint32_t cell;
  RankRange beyond; /* of a portal: a shortest path crosses it only on its way to these cells */
} CellSide;

typedef struct {
  uint32_t first, end; /* its sides */
  uint32_t rank;       /* its place in a depth-first search: see dead_ends.h */
  uint32_t region;     /* the same for all the cells that can be reached from it */
} MeshCell;

/* A vertex at which two walls leave half a turn or more free. Shortest paths bend nowhere else.
 *
 *                     free
 *     --- arriving ---> corner
 *     ################  |
 *     ################  | leaving
 *     ################  v
 *                       ahead
 */
typedef struct {
  uint32_t leaving, arriving; /* the walls */
  uint32_t ahead;             /* the side that starts where the leaving wall ends */
} MeshCorner;

typedef struct geom2d_Navmesh {
  uint32_t side_count, cell_count, corner_count, vertex_count, ring_count, landmark_count;
  double scale; /* a power of two that keeps sums of lengths in range; 1 at all ordinary sizes */
  double slack; /* how much less the mesh's radius is than the disc's: see free_space.h */
  CellSide *sides;
  MeshCorner *corners;
  double *landmark_distances; /* for each corner in turn, how far it is from each landmark */
  MeshCell *cells;
  Tree tree;     /* of the cells */
  Vec *vertices; /* the free space as valid rings */
  uint32_t *ring_ends;
  Validity validity;
} Navmesh;

INLINE const MeshCell *side_cell(const Navmesh *mesh, uint32_t side) {
  return &mesh->cells[mesh->sides[side].cell];
}

INLINE uint32_t side_before(const Navmesh *mesh, uint32_t side) {
  const MeshCell *cell = side_cell(mesh, side);
  return (side > cell->first ? side : cell->end) - 1;
}

INLINE const Vec *corner_point(const Navmesh *mesh, uint32_t corner) {
  return &mesh->sides[mesh->corners[corner].leaving].at;
}

OUT_OF_LINE double extreme_mesh_distance(const Navmesh *mesh, const Vec *a, const Vec *b) {
  return unscaled(scaled_mul(span_length(span(*a, *b)), scaled(mesh->scale)));
}

/* The straight distance between two points, times the mesh's scale. */
INLINE double mesh_distance(const Navmesh *mesh, const Vec *a, const Vec *b) {
  double squared = vec_dot(vec_sub(*b, *a), vec_sub(*b, *a));
  if (LIKELY(squared > 0x1p-900 && squared < 0x1p900)) return sqrt(squared) * mesh->scale;
  return extreme_mesh_distance(mesh, a, b);
}

/* A bound on the rounding error in the length of a path of up to a million segments. */
INLINE double length_error_bound(double length) { return length * 0x1p-32 + DBL_MIN; }

/* A mesh that is still in scratch memory. It points into itself, so it is never copied. */
typedef struct {
  Rings space; /* valid rings round the free space */
  double slack;
  Triangulation triangulation;
  ConvexCells cells;
  uint32_t landmarks;
} NavmeshDraft;

/* Divides a draft's space into cells. Only its space and its slack have been filled in. */
INTERNAL void navmesh_draft_divide(NavmeshDraft *draft);

INTERNAL size_t navmesh_bytes(const NavmeshDraft *draft);

/* Makes the mesh in a block of navmesh_bytes, which it starts with. */
INTERNAL Navmesh *navmesh_build(void *memory, const NavmeshDraft *draft);

#endif
