/* A beam that reflects off outlines.
 *
 * A rounded hit point may lie beyond its wall, or beyond the next one in a corner. So each segment
 * starts from a point just short of the hit, which an exact cast has shown to be visible from the
 * start of the segment before. By induction the beam never leaves the region that it started in.
 * A reflection mirrors the beam's far end, so those offsets do not add up in its length. */
#ifndef GEOM2D_LIGHT_BOUNCE_H
#define GEOM2D_LIGHT_BOUNCE_H

#include "../world/query.h"

typedef struct {
  Vec at;
  ItemId id; /* the item that the beam meets there, or NONE at a free end */
} BeamVertex;

/* Follows a segment through at most `limit` reflections, and fills `path` with BeamVertex. The
 * filter function is asked once about an item, and may answer GEOM2D_STOP or GEOM2D_PASS_THROUGH.
 * An item that the beam passes through is listed where it is first met. */
INTERNAL Flaw world_bounce(Query *q, Piece beam, uint32_t limit, List *path);

#endif
