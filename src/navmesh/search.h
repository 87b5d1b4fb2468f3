/* Shortest paths at any angle on a mesh. Like Polyanya (Cui, Harabor and Grastien), it is an A*
 * search over bundles of straight paths. Here those are funnels (funnel.h).
 *
 * A funnel passes the vertices of a cell in order of x. One that is inside it narrows it. If the
 * edge that leads to that vertex is a portal, what is cut off goes through as a funnel of its own.
 * If the vertex is a corner that the paths only graze, that is an arrival (arrivals.h), from which
 * new funnels cover the corner's *shadow*: the wedge that it hides.
 *
 * What is in view is decided exactly, and only lengths are rounded. A search only reads the mesh,
 * so any number of threads may search one at once. */
#ifndef GEOM2D_NAVMESH_SEARCH_H
#define GEOM2D_NAVMESH_SEARCH_H

#include "arrivals.h"
#include "flood.h"
#include "landmark_bounds.h"
#include "open_list.h"

/* All that a search writes. It points into itself, so it is never copied. */
typedef struct {
  const Mesh *mesh;
  CellVertex start;

  /* For a search that has a goal. */
  Vec goal;
  const CellPlace *goal_places, *goal_places_end;
  RankRange goal_ranks; /* which include those of all the cells that hold the goal */
  LandmarkBounds goal_bounds;
  double shortest;      /* the length of the best path to the goal so far */
  PathVertex last_bend; /* of that path */

  Flood flood; /* for a search that has none; otherwise `nearest` is NULL */

  Arrivals arrivals;
  OpenList open;
} PathSearch;

INTERNAL void path_search_open(PathSearch *s, const Mesh *mesh, Vec start, Scratch *scratch);
INTERNAL void path_search_close(PathSearch *s);

/* `places` are the goal's, and must last as long as the search. */
INTERNAL void path_search_aim(PathSearch *s, Vec goal, const List *places);

/* Makes a search a flood. The arguments become its Flood's. */
INTERNAL void path_search_flood(PathSearch *s, Sighting *nearest, List *stretches);

/* `places` are the start's. Returns false if it gives up after following `most` funnels and
 * arrivals. */
INTERNAL bool path_search_run(PathSearch *s, const List *places, size_t most);

/* The point that a caller is given for a vertex of a path. */
INLINE Vec waypoint_of(const Mesh *mesh, PathVertex v) {
  return v.arrival == START_ARRIVAL ? v.root->at : corner_waypoint(mesh, v.root);
}

#endif
