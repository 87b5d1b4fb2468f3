/* The free space as cells. Only an update writes to it.
 *
 * A cell is *monotone*: a floor and a ceiling run from its left tip to its right tip, and neither
 * turns back. It need not be convex, so a rounded corner can lie whole in one. "Left" and "right"
 * here go by vec_compare, so no two points are level.
 *
 *           __..--+- - - - -+               ---  wall
 *          /                 \              - -  portal
 *     left +      .-""-.      + right
 *     tip   `- - +######+____/  tip
 *
 * An edge of a cell is a *portal* to the next cell, or else a *wall*. Every vertex is on a wall.
 * Cells that meet only at a point are not neighbours, so nothing slips between obstacles that touch
 * there. A *corner* is a vertex at which the walls leave half a turn or more free. Shortest paths
 * bend nowhere else. */
#ifndef GEOM2D_NAVMESH_MESH_H
#define GEOM2D_NAVMESH_MESH_H

#include "../polygon/triangulate/half_edges.h"
#include "../primitive/piece.h"
#include "../primitive/rings.h"
#include "../tree/edit.h"

enum {
  ON_CEILING = 1, /* the right tip counts as on it, and the left tip does not */
  IS_TIP = 2,
  IS_CORNER = 4,
  HAS_PORTALS = 8,
  /* The wall from the previous vertex is a chord of an *arc*: a run of corners that a search takes
   * as one. The first vertex of an arc is its *head*, and a lone corner is its own. */
  ENDS_CHORD = 16,
  IS_HEAD = 32
};

/* So that one vertex of a cell can name another in a byte. */
enum { MAX_CELL_VERTICES = 128 };

/* A cell's vertices are consecutive, from left to right, with floor and ceiling mixed. Each owns
 * the edge to the next one round the cell, which has the cell on its left. */
typedef struct {
  Vec at;
  double along;    /* how far it is from its head, along the arc */
  uint32_t portal; /* which its edge is, or NONE for a wall */
  int8_t links[2]; /* how many places on the next vertex is, and the previous */
  int8_t head;     /* likewise */
  uint8_t flags;
  /* The same vertex in the cell that has the wall which starts there, and that which ends there. */
  uint32_t at_walls[2];
} CellVertex;

/* The sides of a path, as seen going along it. One with a wall on its right goes the wall's way, so
 * a side also picks from a vertex's pairs. */
enum { ON_RIGHT, ON_LEFT };

/* The cells whose ranks are `first` and the `count - 1` after it, modulo RANK_MODULUS. */
typedef struct {
  uint32_t first, count;
} RankRange;
#define RANK_MODULUS UINT32_C(0x80000000)
#define ALL_RANKS ((RankRange){0, RANK_MODULUS})

/* A portal as seen from one cell. From the other, it is the one whose index differs in bit 0. */
typedef struct {
  uint32_t vertex, cell; /* which own it */
  RankRange beyond;      /* a shortest path crosses it only on its way to these: see dead_ends.h */
} Portal;

typedef struct {
  uint32_t first;
  uint16_t count, room; /* of vertices; a vacant cell has a count of 0 */
  uint32_t rank;
  uint32_t link;   /* to the next vacant cell, or the next in an update's queue */
  uint64_t region; /* the same for all the cells that can be reached from it, and no others */
  uint64_t mark;   /* of the last pass of an update that came to it */
} MeshCell;

/* What dead_ends.h keeps for each rank. */
typedef struct {
  uint32_t descendants;
  uint32_t bridge; /* the portal that is the only way in to them, or NONE */
  uint32_t above;  /* the nearest rank above that has a bridge, or NONE */
} RankNode;

enum { LANDMARK_COUNT = 6 };

/* How far an arc's head is from each landmark. Its other vertices are within `spread` of that. */
typedef struct {
  float distances[LANDMARK_COUNT], spread;
} LandmarkRow;

/* A segment with a radius, or with one of -1 the diagonal of a rect. */
typedef struct {
  Vec a, b;
  double radius;
  bool is_filled; /* it is an edge of a polygon */
} ObstaclePiece;

/* See landmarks.h. All is zero in a mesh that has none. */
typedef struct {
  uint32_t row_count, piece_count, missing_count;
  double unit; /* a distance times this is a row's number */
  LandmarkRow *rows;
  uint32_t *row_of; /* by vertex: its row, or NONE */
  ObstaclePiece *pieces;
  bool *is_missing;
  Tree tree; /* of the pieces */
} Landmarks;

typedef struct {
  uint32_t vertices, portals, cells;
  uint32_t nodes; /* of the tree, which keeps its own count of those in use */
} MeshSize;

typedef struct {
  CellVertex *vertices;
  Portal *portals;
  MeshCell *cells;
  double turn_error; /* see mesh_turn */
  double extent;     /* of its bounds, times its scale */
  double scale;      /* a power of two that keeps sums of lengths in range; 1 at ordinary sizes */
  double unscale;    /* its inverse */
  double slack;      /* the body's */
  double widest;     /* no obstacle has had a greater radius */
  Tree tree;         /* of the cells */
  Landmarks landmarks;
  RankNode *ranks;
  uint32_t rank_count, wall_count;
  MeshSize used, room;
  uint64_t regions, marks; /* the last of each that was given out */
  /* The lists of what updates have vacated. Runs of vertices are listed by their size. */
  uint32_t vacant_cell, vacant_portal, vacant_runs[MAX_CELL_VERTICES + 1];
} Mesh;

INLINE const CellVertex *next_vertex(const CellVertex *v) { return v + v->links[0]; }
INLINE const CellVertex *previous_vertex(const CellVertex *v) { return v + v->links[1]; }
INLINE Piece vertex_edge(const CellVertex *v) { return piece_between(v->at, next_vertex(v)->at); }

INLINE const CellVertex *cell_start(const Mesh *mesh, uint32_t cell) {
  return mesh->vertices + mesh->cells[cell].first;
}

INLINE const CellVertex *cell_end(const Mesh *mesh, uint32_t cell) {
  return cell_start(mesh, cell) + mesh->cells[cell].count;
}

INLINE uint32_t cell_beyond(const Mesh *mesh, uint32_t portal) {
  return mesh->portals[portal ^ 1].cell;
}

/* The owner of a portal in the cell beyond it. */
INLINE const CellVertex *owner_beyond(const Mesh *mesh, uint32_t portal) {
  return mesh->vertices + mesh->portals[portal ^ 1].vertex;
}

/* The same vertex in the next cell round it, one way and the other, or NULL at a wall. */
INLINE const CellVertex *toward_leaving_wall(const Mesh *mesh, const CellVertex *v) {
  return v->portal == NONE ? NULL : next_vertex(owner_beyond(mesh, v->portal));
}

INLINE const CellVertex *toward_arriving_wall(const Mesh *mesh, const CellVertex *v) {
  uint32_t portal = previous_vertex(v)->portal;
  return portal == NONE ? NULL : owner_beyond(mesh, portal);
}

/* Where a path that has a vertex's walls on one side finds the one that it can go on along. */
INLINE const CellVertex *at_wall(const Mesh *mesh, const CellVertex *v, unsigned side) {
  return mesh->vertices + v->at_walls[side];
}

INLINE const CellVertex *along_wall(const CellVertex *v, unsigned side) {
  return v + v->links[side];
}

/* The two differences in each product of a turn, the products, and their difference each round by
 * 2^-53. That makes 8 of those for the square of the mesh's size. This is twice that. */
#define MESH_TURN_ERROR_BOUND 0x1p-49

ALWAYS_INLINE Doubles way_between(const Vec *from, const Vec *to) {
  return doubles_sub(doubles_load(to), doubles_load(from));
}

ALWAYS_INLINE double plain_turn(const Vec *a, const Vec *b, const Vec *c) {
  return doubles_cross(way_between(a, b), way_between(a, c));
}

/* `orientation` for points of a mesh, with one error bound for them all. */
ALWAYS_INLINE int mesh_turn(const Mesh *mesh, const Vec *a, const Vec *b, const Vec *c) {
  double turn = plain_turn(a, b, c);
  if (LIKELY(fabs(turn) > mesh->turn_error)) return 1 - 2 * (int)(bits_of(turn) >> 63);
  return turn_through(a, b, c);
}

/* The straight distance between two points, times the mesh's scale. */
INLINE double mesh_distance(const Mesh *mesh, Vec a, Vec b) {
  return span_length_times(span(a, b), mesh->scale);
}

/* What the length of a path can err by, as a share of it. Each segment adds a rounding of 2^-53 to
 * the sum, so this is twice what a million of them can. */
#define PATH_ERROR_BOUND 0x1p-32

INLINE double length_error_bound(double length) { return length * PATH_ERROR_BOUND + DBL_MIN; }

/* Enters a cell's portals in the mesh's table. */
INTERNAL void link_cell(Mesh *mesh, uint32_t cell);

/* Finds the corners and arcs of a new cell, once every cell is linked. */
INTERNAL void mark_cell(Mesh *mesh, uint32_t cell);

INTERNAL Box cell_bounds(const Mesh *mesh, uint32_t cell);
INTERNAL Source cell_source(const Mesh *mesh);

/* Room for a mesh of some size and a good many updates. */
INTERNAL MeshSize ample_room(MeshSize used);

/* Hands out the parts of a block in turn. Without a block, it only adds up their sizes. */
typedef struct {
  char *block;
  size_t bytes;
} Carver;

/* The next part, which has room for `room` items of a size and starts with a copy of `count`. */
INTERNAL void *carve(Carver *carver, const void *items, size_t count, size_t room, size_t size);

/* Copies a mesh, into room for a MeshSize. Returns NULL if there is no block. */
INTERNAL Mesh *mesh_copy(Carver *carver, const Mesh *from, MeshSize room);

/* Adds the walls, as rings that wind once round the free space. */
INTERNAL void rings_add_walls(Rings *rings, const Mesh *mesh);

#endif
