/* Meshes and fields as a caller holds them. Each is a small block that stays where it is, and that
 * points to a large one which an update or a refill may replace. A call that makes one allots both,
 * in that order. A call that replaces the large one allots just that. */
#ifndef GEOM2D_API_NAVMESH_H
#define GEOM2D_API_NAVMESH_H

#include "../navmesh/body.h"
#include "../navmesh/field.h"
#include "call.h"

typedef struct geom2d_Navmesh {
  Mesh *mesh;       /* which starts its block */
  uint64_t changes; /* how often it has been updated */
  Shape area;
  Body body;
  bool is_of_world, has_filter; /* a script's filter is kept by src/lua */
  geom2d_Filter filter;
  geom2d_Item except;
} Navmesh;

typedef struct geom2d_Field {
  PathMap *map; /* which starts its block */
  size_t bytes; /* of that block */
} Field;

/* Allots memory in the middle of a call that reads a mesh. That may run a script's finalisers, so
 * it fails if they have updated the mesh. */
INTERNAL Status allot_for_mesh(Call *call, const Navmesh *navmesh, Allotment *allotments,
                               size_t count);

/* Lets go of a large block that has been replaced. */
INLINE void release_block(const Context *c, void *block) {
  if (!is_for_script(c)) free_handed_over(block);
}

#endif
