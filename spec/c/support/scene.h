/* Arguments for every call, room for every result, and a hash of each. */
#ifndef SPEC_SCENE_H
#define SPEC_SCENE_H

#include "make.h"

enum { SMALL_SCENE = 30, LARGE_SCENE = 600 }; /* the large one outgrows the library's stack lists */
enum { KINDS = GEOM2D_POLYGON + 1, STALE_ITEMS = 7, GRID_COLUMNS = 30, GRID_CELLS = 3000 };
enum { UNITS = 12 };                   /* of a crowd */
enum { WALL = 1, BODY = 2, MIST = 4 }; /* layers */

/* Two scenes of one size are the same but for generations. Nothing in a new one has been queried.
 */
typedef struct Scene {
  size_t size;
  geom2d_Vec points[LARGE_SCENE];
  geom2d_Ring rings[2];
  geom2d_Segment segments[LARGE_SCENE];
  geom2d_Shape discs[LARGE_SCENE];
  bool cells[GRID_CELLS];

  geom2d_Shape of_kind[KINDS]; /* one shape of each; the polygon is convex */
  geom2d_Shape terrain;        /* a polygon with holes, as a boolean made it */
  geom2d_Shape coast;          /* a polygon that crosses the terrain many times */
  geom2d_Shape tangle;         /* a polygon that crosses itself */
  geom2d_Shape trail;          /* a long polyline */
  geom2d_Shape clay;           /* a polygon for calls to change */
  geom2d_Shape large;          /* a polygon for which the world has no room yet */
  geom2d_Shape shot, area;     /* a segment through the world's heap, and a rect round it all */

  geom2d_World *world, *saved;
  geom2d_Item hero, lift, rock;
  geom2d_Item units[UNITS];
  geom2d_Item stale[STALE_ITEMS];
  geom2d_Navmesh *mesh;

  geom2d_Shape body, shed;
  geom2d_World *yard;
  geom2d_Navmesh *yard_mesh; /* made before the yard got a shed, for which it has no room */
  geom2d_Field *field;       /* of that mesh */
} Scene;

Scene *new_scene(geom2d_Context *c, size_t size);
void free_scene(Scene *scene);

/* A filter that passes through mist, and slides along all else. */
extern const geom2d_Filter through_mist;

/* Each of these starts with a value, and each list with an element, for a failure to leave alone.
 */
typedef struct Results {
  double number, numbers[5];
  size_t count;
  int turn;
  uint32_t layers;
  geom2d_User user;
  geom2d_Vec point, direction, steps[UNITS], positions[UNITS];
  geom2d_Box box;
  geom2d_Ring ring;
  geom2d_ClosestPoints closest;
  geom2d_Hit hit;
  geom2d_Penetration way_out;
  geom2d_Relation relation;
  geom2d_Meeting meeting;
  geom2d_Item item;
  geom2d_Nearest nearest;
  geom2d_ItemHit item_hit;
  geom2d_MoveEnd move_end;
  geom2d_WalkEnd walk_end;
  geom2d_Shape shape;
  geom2d_World *world;
  geom2d_Navmesh *mesh;
  geom2d_Field *field;

  geom2d_Vecs vecs;
  geom2d_Rings rings;
  geom2d_Shapes shapes, more_shapes;
  geom2d_IndexPairs index_pairs;
  geom2d_Triangles triangles;
  geom2d_Items items;
  geom2d_ItemHits item_hits;
  geom2d_ItemPairs item_pairs;
  geom2d_Contacts contacts;
  geom2d_Pushes pushes;
  struct {
    geom2d_Vec vecs[1];
    geom2d_Ring rings[1];
    geom2d_Shape shapes[1], more_shapes[1];
    geom2d_IndexPair index_pairs[1];
    geom2d_Triangle triangles[1];
    geom2d_Item items[1];
    geom2d_ItemHit item_hits[1];
    geom2d_ItemPair item_pairs[1];
    geom2d_Contact contacts[1];
    geom2d_Push pushes[1];
  } room;
} Results;

void start_results(Results *r, const Scene *scene);
void free_results(Results *r, const Scene *scene);

typedef uint64_t Hash;
void hash_bytes(Hash *hash, const void *bytes, size_t count);

/* These take in all that the interface shows, and no address or padding. */
Hash hash_of_scene(geom2d_Context *c, Scene *scene);
Hash hash_of_results(geom2d_Context *c, const Results *r, const Scene *scene);

#endif
