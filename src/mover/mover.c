#include "mover.h"

#include "../shape/scan.h"

INTERNAL void mover_open(Mover *m, const Shape *shape, Query *q) {
  ASSERT(shape_is_mover(shape));
  space_open(&m->space, shape, &q->scratch);
  m->shape = shape;
  m->position = shape_position(shape);
  m->wish = vec(0, 0);
  m->query = q;
  m->meets_world = false;
  m->neighbours = NULL;
  m->self = m->pusher = NONE;
  m->pushable = 0;
  m->placed = NULL;
  m->placed_count = 0;
  m->asks = ASKS_NOTHING;
  m->one_way = ONE_WAY_HOLDS;
  m->t = m->margin = m->stride = 0;
  m->until = m->scale = 1;
  m->kin = 0;
  m->may_be_enclosed = true;
  m->takes_all_to_block = m->has_contacts = m->overlaps = m->is_embedded = m->wants_points = false;
  m->hits = NULL;
  item_notes_open(&m->verdicts, &q->scratch, sizeof(Verdict));
  list_open(&m->obstacles, &q->scratch, sizeof(Obstacle));
  list_open(&m->contacts, &q->scratch, sizeof(Contact));
  mover_fit_frame(m, m->position);
}

INTERNAL void mover_open_as_item(Mover *m, ItemId id, const Shape *shape, Query *q) {
  mover_open(m, shape, q);
  m->meets_world = true;
  m->self = id;
  if (q->ask) m->asks = q->has_test ? ASKS_OF_CONTACTS : ASKS_OF_ITEMS;
}

INTERNAL void mover_close(Mover *m) {
  list_close(&m->contacts);
  list_close(&m->obstacles);
  item_notes_close(&m->verdicts);
  space_close(&m->space);
}

/* Lists an obstacle by the bounds of its piece. Its faces wait until something comes near. */
ALWAYS_INLINE void list_obstacle(Mover *m, const Placed *of, const Placed *placed, uint32_t piece,
                                 Box bounds) {
  Obstacle *o = list_add(&m->obstacles);
  if (placed) bounds = box_moved(bounds, of->shift);
  o->bounds = (Box){vec_sub(bounds.min, m->reach.max), vec_sub(bounds.max, m->reach.min)};
  o->away = vec(0, 0);
  o->clear = 0;
  o->shape = of->shape;
  o->placed = placed;
  o->id = of->id;
  o->piece = piece;
  o->first = piece == INSIDE ? 0 : NONE;
  o->count = 0;
  o->state = APART;
  o->scale = scale_against(m, of->id);
  o->radius = 0;
  o->rounding = m->rounding;
}

OUT_OF_LINE void list_pieces(Mover *m, const Placed *of, const Placed *placed, Box near) {
  Scan scan;
  scan_box(&scan, of->shape, box_moved(near, vec_negated(of->shift)));
  for (Piece piece; scan_next(&scan, &piece);)
    list_obstacle(m, of, placed, scan.index, piece_bounds(piece));
  if (shape_is_filled(of->shape)) list_obstacle(m, of, placed, INSIDE, of->shape->outline->bounds);
}

ALWAYS_INLINE void list_shape(Mover *m, const Placed *of, const Placed *placed, Box near) {
  Box bounds = shape_bounds(of->shape);
  if (!boxes_meet(placed ? box_moved(bounds, of->shift) : bounds, near)) return;
  if (is_one_obstacle(of->shape)) list_obstacle(m, of, placed, WHOLE, bounds);
  else list_pieces(m, of, placed, near);
}

OUT_OF_LINE void list_placed(Mover *m, Box near) {
  for (size_t i = 0; i < m->placed_count; i++) list_shape(m, &m->placed[i], &m->placed[i], near);
}

INTERNAL void mover_set_frame(Mover *m, Vec origin, double magnitude) {
  Space *space = &m->space;
  space->origin = origin;
  space->magnitude = magnitude;
  m->rounding = space_rounding(space, magnitude);
  m->reach = box_grown(space->core, space->body.radius + MAX_MAGNITUDE_RATIO * m->rounding);
  mover_drop_obstacles(m);
}

ALWAYS_INLINE void list_item(Mover *m, ItemId id, Box near) {
  list_shape(m, &(Placed){query_shape(m->query, id), id, {0, 0}, {0, 0}}, NULL, near);
}

OUT_OF_LINE void list_from_index(Mover *m, const Box *near) {
  Search search;
  search_box(&search, query_tree(m->query), *near, mover_mask(m));
  for (ItemId id; (id = mover_next_item(m, &search)) != NONE;) list_item(m, id, *near);
}

INTERNAL void mover_list_region(Mover *m) {
  m->obstacles.count = m->contacts.count = 0;
  m->space.faces.count = m->space.sides + 1;
  m->has_contacts = false;
  Box near = box_grown(mover_bounds(m, m->region), m->margin);
  if (m->placed_count) list_placed(m, near);
  const Neighbours *known = m->neighbours;
  if (known && box_covers(known->box, near)) {
    for (const ItemId *id = known->ids; id < known->ids + known->count; id++)
      if (mover_may_meet(m, *id)) list_item(m, *id, near);
  } else if (m->meets_world) {
    list_from_index(m, &near);
  }
}
