/* A mover during one call: where it has got to, what is around it, and what it has met.
 *
 * The parts work on this state, and the calls are policies over the parts:
 *
 *   contacts.h   what it touches here, and which way leads along that
 *   cast.h       going straight until something blocks it
 *   recover.h    getting out of an overlap; sunk.h is for when that fails
 *   slide.h      turning along what blocks it
 *   responses.h  what blocks it at all: filters and one-way items
 *
 * None of them changes the world. */
#ifndef GEOM2D_MOVER_MOVER_H
#define GEOM2D_MOVER_MOVER_H

#include "../world/item_notes.h"
#include "../world/query.h"
#include "obstacle.h"

/* Something that a mover met. */
typedef struct {
  Vec at, normal;
  double depth; /* of an overlap that it started in, or else 0 */
  double t;     /* the share of the call's time that had passed */
  Vec position; /* of the mover then */
  ItemId id;
  Response response;
} MoverHit;

typedef struct {
  const Shape *shape;
  Space space;
  Vec position;
  Vec wish; /* where it was asked to go, which settles a tie between ways out of an overlap */

  /* What it can run into: the items of the query's world if `meets_world`, and the `placed` shapes.
   */
  Query *query;
  bool meets_world;
  ItemId self, pusher; /* left out of the world, or NONE */
  uint32_t pushable;   /* movers on these layers are left out too */
  const Placed *placed;
  size_t placed_count;

  /* How it asks whether something blocks. */
  enum { ASKS_NOTHING, ASKS_OF_ITEMS, ASKS_OF_CONTACTS } asks;
  enum { ONE_WAY_HOLDS, ONE_WAY_IS_SOLID, ONE_WAY_IS_AIR } one_way;
  ItemNotes verdicts; /* of Verdict */

  double rounding; /* for the mover itself, as of the last survey */
  Box reach;       /* its bounds from its position, with room for any rounding */
  Box region;      /* the positions for which `obstacles` has everything that could be met */
  double margin;   /* how much further than it must the region reaches */
  double stride;   /* how far it went to its last stop */
  List obstacles;  /* of Obstacle */

  List contacts;        /* of Contact */
  bool has_contacts;    /* they are those of this position */
  bool overlaps;        /* one of them is deeper than rounding */
  bool may_be_enclosed; /* by a polygon; it cannot come to be without passing an edge */
  bool is_embedded;     /* it started in an overlap that it could not be lifted out of */

  double t;   /* the share of the call's time that has passed */
  List *hits; /* of MoverHit, or NULL if nothing is reported */
  bool wants_points;
} Mover;

/* Starts with a shape that shape_is_mover, which must outlive it, and with nothing to run into. The
 * query's world may be NULL. */
INTERNAL void mover_open(Mover *m, const Shape *shape, Query *q);

/* Starts with an item, among the rest of its world. */
INTERNAL void mover_open_item(Mover *m, ItemId id, Query *q);

INTERNAL void mover_close(Mover *m);

/* Gives a mover that has just been opened some shapes to run into. The list must outlive it. */
INLINE void mover_meets(Mover *m, const Placed *placed, size_t count) {
  m->placed = placed;
  m->placed_count = count;
}

INLINE void mover_put(Mover *m, Vec position) {
  m->has_contacts &= vec_equal(position, m->position);
  m->position = position;
}

/* Moves it by a rounding, after which its contacts still hold good. */
INLINE void mover_adjust(Mover *m, Vec position) { m->position = position; }

/* Lists the obstacles for the box between the mover's position and another, grown by `room`. */
INTERNAL void mover_broad_phase(Mover *m, Vec to, double room);

/* The obstacle at an index, with its faces worked out. */
INLINE Obstacle *mover_obstacle(Mover *m, size_t index) {
  Obstacle *o = (Obstacle *)m->obstacles.items + index;
  if (o->first == NONE) obstacle_build(o, &m->space);
  return o;
}

/* The bounds of the mover, wherever in a box its position is. */
INLINE Box mover_bounds(const Mover *m, Box positions) {
  return (Box){vec_add(positions.min, m->reach.min), vec_add(positions.max, m->reach.max)};
}

INLINE bool is_pushable(const Item *item, uint32_t layers) {
  return item->layers & layers && shape_is_mover(&item->shape);
}

/* The next item of a search of its world that the mover can run into, or NONE. */
INLINE ItemId mover_next_item(const Mover *m, Search *search) {
  ItemId id = next_masked(m->query, search);
  while (id != NONE && (id == m->self || id == m->pusher ||
                        is_pushable(&m->query->world->items[id], m->pushable)))
    id = next_masked(m->query, search);
  return id;
}

/* Whether a shape is one obstacle. Any other has one for each piece, and one for its inside. */
INLINE bool is_one_obstacle(const Shape *s) {
  return !kind_has_outline(s->kind) || (shape_is_convex(s) && shape_pieces(s) <= SCAN_LIMIT);
}

/* A key that sorts obstacles by their items' order of adding, and then by piece. */
INLINE uint64_t obstacle_order(const Mover *m, const Obstacle *o) {
  const World *w = m->query->world;
  return (uint64_t)(w ? w->items[o->id].serial : 0) << 32 | o->piece;
}

#endif
