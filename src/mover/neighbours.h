/* A first look round an item that is to take a short step, before a mover is opened for it.
 *
 * Most steps are in the open, and end here after one search of the index. For any other, the mover
 * lists its obstacles from what was found, so the search is not made twice. */
#ifndef GEOM2D_MOVER_NEIGHBOURS_H
#define GEOM2D_MOVER_NEIGHBOURS_H

#include "../shape/edge_grid.h"
#include "../world/query.h"
#include "tolerances.h"

enum { MAX_NEIGHBOURS = 31 };

typedef struct {
  Box box; /* `ids` has all other items that are in here; it is empty if they are not known */
  /* How far aside of the step the mover is to list obstacles. Listing them anew measures its
   * contacts anew, which can change a last bit. So this goes by the step alone, and not by what is
   * found. */
  double leeway;
  uint32_t count;
  ItemId ids[MAX_NEIGHBOURS];
} Neighbours;

/* A polygon moves in the shape of its outline's `form`. Rounding may have taken its vertices a
 * little off that, so these bounds hold both. */
ALWAYS_INLINE Box bounds_as_mover(const Shape *s) {
  Box bounds = inlined_bounds(s);
  const Outline *o = kind_has_outline(s->kind) ? s->outline : NULL;
  for (uint32_t i = 0; o && o->form && i < o->count; i++)
    bounds = box_union(bounds, box_at(vec_add(o->vertices[0], o->form[i])));
  return bounds;
}

/* Gives up on knowing them. Anything may then be in the way, so this returns true. */
INLINE bool lose_neighbours(Neighbours *near) {
  near->box = EMPTY_BOX;
  return true;
}

/* Finds the items round a step, and returns whether any may be in its way. It gives up on a crowd,
 * and on a step that is longer than twice the item, whose box would be mostly beside it.
 *
 * A mover that meets something is turned aside, so the search has some leeway, as well as the
 * `margin` that the mover wants. And a mover looks 2 * MAX_MAGNITUDE_RATIO of its roundings
 * further, which go by its position plus three times its size: see mover_fit_frame. */
ALWAYS_INLINE bool find_neighbours(Neighbours *near, const Query *q, ItemId self, Vec by,
                                   double margin) {
  Box box = bounds_as_mover(query_shape(q, self));
  double length = vec_max_norm(by), size = box_size(box);
  near->leeway = lesser(length, size / 8);
  if (length > 2 * size) return lose_neighbours(near);
  double rounding = rounding_at(vec_max_norm(box.min) + 4 * size);
  box = box_grown(box_union(box, box_moved(box, by)), 3 * MAX_MAGNITUDE_RATIO * rounding);
  near->box = box_grown(box, margin + near->leeway);
  near->count = 0;
  bool is_in_way = false;
  Search search;
  search_box(&search, query_tree(q), near->box, q->has_test ? ALL_LAYERS : q->mask);
  for (ItemId id; (id = search_next(&search)) != NONE;) {
    if (id == self || is_in_crowd(q, id)) continue;
    if (near->count == MAX_NEIGHBOURS) return lose_neighbours(near);
    near->ids[near->count++] = id;
    const Shape *s = query_shape(q, id);
    is_in_way = is_in_way ||
                (boxes_meet(inlined_bounds(s), box) && shape_clearance(s, box) != CLEAR_OUTSIDE);
  }
  return is_in_way;
}

#endif
