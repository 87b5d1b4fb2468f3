/* A mover during one call: where it has got to, what is around it, and what it has met.
 *
 * The parts work on this state, and the calls are policies over the parts:
 *
 *   contacts.h     what it touches here
 *   responses.h    which of that blocks it: filters and one-way items
 *   directions.h   which directions that leaves open
 *   cast.h         going straight until something blocks it
 *   slide.h        turning along what blocks it
 *   depenetrate.h  getting out of an overlap, by the way that way_out.h finds
 *
 * Each uses only those above it. None of them changes the world. */
#ifndef GEOM2D_MOVER_MOVER_H
#define GEOM2D_MOVER_MOVER_H

#include "../world/item_notes.h"
#include "neighbours.h"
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

INLINE bool response_blocks(Response r) { return r != GEOM2D_IGNORE && r != GEOM2D_PASS_THROUGH; }

/* The two faces of a contact's sector. */
typedef enum { RIGHT_SIDE, LEFT_SIDE } SectorSide;

/* An obstacle that the mover is within rounding of, or inside. */
typedef struct {
  Sector sector;
  double gap;
  double room;    /* how far in its faces are all that bounds the obstacle; see contact_closes */
  uint64_t order; /* see obstacle_order */
  uint32_t obstacle;
  uint32_t faces[2]; /* by SectorSide */
  Response response; /* once it `is_judged` */
  bool is_judged;
  bool curved;      /* it is on an arc, as for a Feature */
  bool overlapping; /* by more than rounding; its sector is then the half plane that leads deeper */
  bool is_back[2];  /* by SectorSide: that face of a one-way item holds nothing up */
} Contact;

/* What the filter has said of an item. See responses.c. */
typedef struct {
  ItemId id;
  uint32_t reported; /* where among the hits its crossing may be */
  Vec normal;        /* of the touch that it was last asked about */
  Response of_touch, of_overlap;
  bool knows_touch, knows_overlap;
} Verdict;

typedef struct {
  const Shape *shape;
  Space space;
  Vec position;
  Vec wish; /* where it was asked to go, which settles a tie between ways out of an overlap */

  /* What it can run into: the `placed` shapes, and if it `meets_world`, the query's items. */
  Query *query;
  const Neighbours *neighbours; /* what is known of those items, or NULL */
  bool meets_world;
  ItemId self, pusher; /* left out of the world, or NONE */
  uint32_t pushable;   /* movers on these layers are left out too */
  const Placed *placed;
  size_t placed_count;

  /* How it asks whether something blocks. */
  enum { ASKS_NOTHING, ASKS_OF_ITEMS, ASKS_OF_CONTACTS } asks;
  enum { ONE_WAY_HOLDS, ONE_WAY_IS_SOLID, ONE_WAY_IS_AIR } one_way;
  ItemNotes verdicts; /* of Verdict */

  double rounding; /* for the mover itself */
  Box reach;       /* its bounds from its position, with room for any rounding */
  Box region;      /* the positions for which `obstacles` has everything that could be met */
  double margin;   /* how far round the mover the obstacles are wanted too */
  double stride;   /* how far it went to its last stop */
  List obstacles;  /* of Obstacle */

  List contacts;           /* of Contact */
  bool has_contacts;       /* they are those of this position */
  bool overlaps;           /* one of them is deeper than rounding */
  bool may_be_enclosed;    /* by a polygon; it cannot come to be without passing an edge */
  bool takes_all_to_block; /* for now, so as to ask nothing */

  /* For a mover that started in something that blocks it. */
  uint64_t kin;     /* see is_kin */
  double scale;     /* of the copy of it that meets its kin: below 1 if it is squeezed */
  bool is_embedded; /* it is left in there, and not squeezed; it then has the next three */
  bool is_shallow;  /* a move would have lifted it out */
  Vec out, exit; /* the unit direction and the end of its way out; `out` is 0, 0 if it has none */

  double t;     /* the share of the call's time that has passed */
  double until; /* what that will be at the goal of the next cast */
  List *hits;   /* of MoverHit, or NULL if nothing is reported */
  bool wants_points;
} Mover;

/* Starts with a shape that shape_is_mover, which must outlive it, and with nothing to run into. The
 * query's world may be NULL. */
INTERNAL void mover_open(Mover *m, const Shape *shape, Query *q);

/* Starts with an item, or with a shape that stands for it, among the rest of its world. */
INTERNAL void mover_open_as_item(Mover *m, ItemId id, const Shape *shape, Query *q);
INLINE void mover_open_item(Mover *m, ItemId id, Query *q) {
  mover_open_as_item(m, id, query_shape(q, id), q);
}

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

/* Sets the space's origin and magnitude, and drops the obstacles, which were built for the old. */
INTERNAL void mover_set_frame(Mover *m, Vec origin, double magnitude);

/* Has the obstacles listed anew when they are next wanted. */
INLINE void mover_drop_obstacles(Mover *m) { m->region = EMPTY_BOX; }

/* Makes the origin and the magnitude suit a position. They go by where the mover has been, and not
 * by when its obstacles were listed, so that listing more of them changes no bit of a result.
 *
 * The origin is the mover's start, unless it has come so much nearer to 0, 0 that measuring from
 * there would lose bits. The magnitude rises with room to spare, as that drops the obstacles. */
INLINE void mover_fit_frame(Mover *m, Vec position) {
  const Space *space = &m->space;
  double magnitude = vec_max_norm(position) + space->size;
  Vec origin = 4 * magnitude < vec_max_norm(space->start) ? vec(0, 0) : space->start;
  if (magnitude > space->magnitude) mover_set_frame(m, origin, magnitude + 2 * space->size);
  else if (!vec_equal(origin, space->origin)) mover_set_frame(m, origin, space->magnitude);
}

/* Lists the obstacles that the mover could meet with its position in its `region`. */
INTERNAL void mover_list_region(Mover *m);

/* Does that for a new region, which covers a box. */
ALWAYS_INLINE void mover_broad_phase(Mover *m, Box positions) {
  m->region = box_grown(positions, m->margin + MAX_MAGNITUDE_RATIO * m->rounding);
  mover_list_region(m);
}

INLINE bool is_one_way(const Mover *m, ItemId id) {
  return m->one_way != ONE_WAY_IS_SOLID && item_is_one_way(&m->query->world->items[id]);
}

/* An item's layers, with one more for the items that have none. */
INLINE uint64_t kin_bits(const Mover *m, ItemId id) {
  uint32_t layers = m->query->world ? m->query->world->items[id].layers : 0;
  return layers ? layers : (uint64_t)1 << 32;
}

/* Whether an item is solid, and shares a layer with one that the mover started in and is blocked
 * by. The mover may go through more of such items to get out. All others stop the whole of it. */
INLINE bool is_kin(const Mover *m, ItemId id) {
  return m->kin && m->kin & kin_bits(m, id) && !is_one_way(m, id);
}

INLINE double scale_against(const Mover *m, ItemId id) { return is_kin(m, id) ? m->scale : 1; }

INLINE bool needs_asking(const Mover *m, ItemId id) {
  return m->asks != ASKS_NOTHING && !m->takes_all_to_block && id != m->pusher;
}

INLINE Verdict *verdict_of(Mover *m, ItemId id) {
  bool is_new;
  Verdict *v = item_note(&m->verdicts, id, &is_new);
  if (is_new) *v = (Verdict){.id = id, .reported = NONE};
  return v;
}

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

/* The layers for a search of the mover's world. What a filter function is told of a contact depends
 * on the pieces round it, and must not on how the filter is written. So with one, all items are
 * listed, and the rest of the filter is applied when the function would be. */
INLINE uint32_t mover_mask(const Mover *m) {
  return m->asks == ASKS_OF_CONTACTS ? ALL_LAYERS : m->query->mask;
}

/* Whether the mover can run into an item that such a search has found. */
INLINE bool mover_may_meet(const Mover *m, ItemId id) {
  return id != m->self && id != m->pusher && !is_in_crowd(m->query, id) &&
         (m->asks == ASKS_OF_CONTACTS || mask_passes(m->query, id)) &&
         !is_pushable(&m->query->world->items[id], m->pushable);
}

/* The next such item, or NONE. */
INLINE ItemId mover_next_item(const Mover *m, Search *search) {
  ItemId id = search_next(search);
  while (id != NONE && !mover_may_meet(m, id)) id = search_next(search);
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
