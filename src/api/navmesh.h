/* Navigation meshes. One is made in two steps, as its size is known only after the first: a draft
 * in scratch memory, and from that the mesh, in navmesh_bytes that the front end supplies. */
#ifndef GEOM2D_API_NAVMESH_H
#define GEOM2D_API_NAVMESH_H

#include "../core/construct/navmesh.h"
#include "call.h"

INTERNAL Status api_navmesh_draft(Call *call, const Shape *area, double radius,
                                  NavmeshDraft *draft);

INTERNAL Status api_world_navmesh_draft(Call *call, World *w, const Shape *area, double radius,
                                        double mask, NavmeshDraft *draft);

INTERNAL Status api_navmesh_finish(Call *call, void *memory, const NavmeshDraft *draft);

/* Finds a list of Vec, and gives its length. */
INTERNAL Status api_navmesh_path(Call *call, Navmesh *mesh, double x1, double y1, double x2,
                                 double y2);

/* Gives x, y. */
INTERNAL Status api_navmesh_nearest(Call *call, const Navmesh *mesh, double x, double y);

INTERNAL Status api_navmesh_shape(Call *call, const Navmesh *mesh, Rings *rings);

#endif
