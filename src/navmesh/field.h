/* The shortest ways from everywhere to one goal: a *shortest path map*.
 *
 * A flood from the goal leaves the stretches of cells that its funnels covered. The way from a
 * point goes back along the shortest of those that hold it. A field has its own copy of the mesh.
 */
#ifndef GEOM2D_NAVMESH_FIELD_H
#define GEOM2D_NAVMESH_FIELD_H

#include "search.h"

/* A filter for a stretch, in floats. A point is measured from the left tip of its cell, in the
 * map's units. It is not in the stretch unless it is between two lines, and its place is in a
 * range. */
typedef struct {
  float x[2], y[2], offset[2]; /* by side; a point's sum of these is negative outside */
  float root[2], distance;     /* the outer root, and a little less than the way from there */
  uint8_t leftward, first, count;
} StretchFilter;

typedef struct {
  double unit;
  const Mesh *mesh; /* the goal is a vertex of it, after the last that is in use */
  const Arrival *arrivals;
  const Stretch *stretches;
  const StretchFilter *filters; /* one for each of those */
  const uint32_t *firsts;       /* by cell: its first stretch; and then their count */
} PathMap;

/* A flood in scratch memory. It points into itself, so it is never copied. */
typedef struct {
  PathSearch search;
  List stretches, nearest;
} MapDraft;

/* Returns false if the goal is off the mesh. */
INTERNAL bool draft_path_map(MapDraft *draft, const Mesh *mesh, Vec goal, Scratch *scratch);

/* Makes the map. Returns NULL if there is no block. It allocates nothing. */
INTERNAL PathMap *path_map_of(Carver *carver, MapDraft *draft);

typedef struct {
  Vec next;
  double distance;
} Heading;

/* Finds the next bend of the way from a point, once that is put on the mesh. Returns false if there
 * is no way. `places` is an empty list of CellPlace. */
INTERNAL bool path_map_heading(const PathMap *map, Vec p, List *places, Heading *heading);

#endif
