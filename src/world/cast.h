/* Casting rays and segments at the items of a world. Rays and beams find their first hit here.
 *
 * Which item is hit, and where, is exact between straight walls. Only the normal goes by the rule
 * for seams, in seam.h, and that costs nothing unless the cast passes within rounding of a wall's
 * end. */
#ifndef GEOM2D_WORLD_CAST_H
#define GEOM2D_WORLD_CAST_H

#include "../primitive/junction.h"
#include "../verb/raycast.h"
#include "query.h"

/* What is cast. A ray meets solids, and has only a query. A beam meets outlines from both sides. */
typedef struct Caster {
  Query *query;
  bool (*blocks)(struct Caster *beam, ItemId id); /* stands in for a beam's filter */
  Vec source; /* a beam passes over the thin walls through this point */
} Caster;

INLINE bool blocks_caster(Caster *c, ItemId id) {
  return c->blocks ? c->blocks(c, id) : filter_passes(c->query, id);
}

/* The first hit on one item, not yet complete. */
INLINE bool item_raycast(const Caster *c, const Piece *cast, ItemId id, RayHit *hit) {
  const Shape *s = query_shape(c->query, id);
  if (!c->blocks) return shape_raycast(cast, s, hit);
  return shape_is_solid(s) ? boundary_raycast(cast, s, hit)
                           : outline_raycast(cast, s, &c->source, hit);
}

/* The first item on a cast, or NONE; of several at one place, the one added first. The hit is not
 * yet complete. */
INTERNAL ItemId cast_first_hit(Caster *c, const Piece *cast, RayHit *first);

/* Whether a cast's line passes within rounding of one end of a wall, more than a rounding ahead of
 * its start. If so, this starts the junction there. */
INTERNAL bool junction_near(Junction *j, const Piece *cast, Vec end, Vec other_end);

/* Adds the walls that meet at a junction. An owner is an item_order. */
INTERNAL void junction_gather(Junction *j, Caster *c);

/* Gives a complete hit the wall and normal of the outline that the walls there make together, and
 * returns whether it was at a junction. That wall's item becomes the item; for a ray, only if it is
 * hit at exactly the same place. */
INTERNAL bool cast_apply_seam_rule(Caster *c, const Piece *cast, ItemId *id, RayHit *hit);

/* The first item that a ray or segment hits, or NONE. */
INTERNAL ItemId world_raycast(Query *q, const Piece *cast, Collision *collision);

/* Something that a cast or a mover ran into. */
typedef struct {
  Collision collision;
  ItemId id;
  uint32_t serial;
} ItemCollision;

/* One item's hit on a cast. */
typedef struct {
  RayHit hit;
  const Piece *cast;
  uint64_t order; /* the item_order */
} CastHit;

/* Sorts a list of CastHit along their cast, and then in order of adding. */
INTERNAL void sort_cast_hits(List *hits);

/* Fills a list of ItemCollision with the first hit on each item, in order. */
INTERNAL void world_raycast_all(Query *q, const Piece *cast, List *hits);

#endif
