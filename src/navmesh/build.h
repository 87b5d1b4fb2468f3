/* Makes a mesh of a whole level. */
#ifndef GEOM2D_NAVMESH_BUILD_H
#define GEOM2D_NAVMESH_BUILD_H

#include "free_space.h"
#include "mesh.h"

/* The mesh is in scratch memory, with no room to spare. Use mesh_copy to keep it. */
INTERNAL OffsetOutcome mesh_build(Mesh **made, const MeshLevel *level, Scratch *scratch);

#endif
