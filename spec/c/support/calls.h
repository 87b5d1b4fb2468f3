/* Every function that takes a context and no Lua state, as a call on a scene. One argument at a
 * time can be spoilt, in each way that its type allows. */
#ifndef SPEC_CALLS_H
#define SPEC_CALLS_H

#include "scene.h"

enum {
  READS = 0,
  EDITS = 1,    /* it writes to the scene, other than by changing the world */
  CHANGES = 2,  /* it changes the scene's world */
  ALLOCATES = 4 /* in a large scene */
};

typedef struct Call {
  const char *name;
  int traits;
  geom2d_Status (*make)(geom2d_Context *c, Scene *s, Results *r);
} Call;

extern const Call calls[];
extern const size_t call_count;

/* Set the first two before a call, which then sets the rest. */
typedef struct Spoiling {
  int argument; /* from 1, or 0 for none */
  size_t way;   /* from 0 */
  bool is_done; /* false if the argument has no such way */
  geom2d_Status status;
  int blamed;     /* the argument that the failure must name */
  size_t element; /* that the failure must name, or ANY_ELEMENT */
} Spoiling;
#define ANY_ELEMENT SIZE_MAX
extern Spoiling spoiling;

#endif
