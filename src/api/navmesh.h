/* Navigation meshes. One is made in two steps, as its size is known only after the first: a draft
 * in scratch memory, and from that the mesh, in api_navmesh_bytes that the front end supplies. */
#ifndef GEOM2D_API_NAVMESH_H
#define GEOM2D_API_NAVMESH_H

#include "../navmesh/navmesh.h"
#include "call.h"

/* Each of these finds a list of one NavmeshDraft. */
INTERNAL Status api_navmesh_draft(Call *call, const Shape *area, double radius);
INTERNAL Status api_world_navmesh_draft(Call *call, World *w, const Shape *area, double radius,
                                        double mask);

/* For a call that has found a draft. */
INLINE size_t api_navmesh_bytes(const Call *call) { return navmesh_bytes(call->found.items); }
INTERNAL Status api_navmesh_finish(Call *call, void *memory);

/* Finds a list of Vec, and gives its length. */
INTERNAL Status api_navmesh_path(Call *call, const Navmesh *mesh, double x1, double y1, double x2,
                                 double y2);

/* Gives x, y. */
INTERNAL Status api_navmesh_nearest(Call *call, const Navmesh *mesh, double x, double y);

INTERNAL Status api_navmesh_shape(Call *call, const Navmesh *mesh, Rings *rings);

#endif
