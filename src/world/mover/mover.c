#include "mover.h"

#include "../../core/shape/scan.h"
#include "contacts.h"

INTERNAL void mover_open(Mover *m, const Shape *shape, Query *q) {
  space_open(&m->space, shape, &q->scratch);
  m->shape = shape;
  m->position = m->space.start;
  m->wish = vec(0, 0);
  m->query = q;
  m->roams = false;
  m->self = m->pusher = NONE;
  m->loose = 0;
  m->placed = NULL;
  m->placed_count = m->verdict_count = 0;
  m->asks = ASKS_NOTHING;
  m->one_way = ONE_WAY_HOLDS;
  m->margin = m->stride = 0;
  m->may_be_enclosed = true;
  m->has_contacts = m->overlaps = m->is_sunk = m->wants_points = false;
  m->hits = NULL;
  list_open(&m->verdicts, &q->scratch, sizeof(Verdict));
  list_open(&m->obstacles, &q->scratch, sizeof(Obstacle));
  list_open(&m->contacts, &q->scratch, sizeof(Contact));
  m->region = (Box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
}

INTERNAL void mover_open_item(Mover *m, ItemId id, Query *q) {
  mover_open(m, query_shape(q, id), q);
  m->roams = true;
  m->self = id;
  if (q->ask) m->asks = ASKS_OF_CONTACTS;
}

INTERNAL void mover_close(Mover *m) {
  list_close(&m->contacts);
  list_close(&m->obstacles);
  list_close(&m->verdicts);
  space_close(&m->space);
}

INTERNAL ItemId mover_next_item(const Mover *m, Search *search) {
  for (ItemId id; (id = next_masked(m->query, search)) != NONE;) {
    bool is_loose = is_loose_mover(&m->query->world->items[id], m->loose);
    if (id != m->self && id != m->pusher && !is_loose) return id;
  }
  return NONE;
}

/* Lists an obstacle by the bounds of its piece. Its faces wait until something comes near. */
static void list_obstacle(Mover *m, const Obstacle *of, uint32_t piece, Box bounds) {
  Obstacle *o = list_add(&m->obstacles);
  *o = *of;
  o->piece = piece;
  bounds = box_moved(bounds, obstacle_shift(of));
  o->bounds = box_grown(
      (Box){vec_sub(bounds.min, m->space.core.max), vec_sub(bounds.max, m->space.core.min)},
      m->space.body.radius + FURTHEST_LENDER * mover_rounding(m));
}

static void list_shape(Mover *m, const Shape *shape, ItemId id, const Placed *placed, Box near) {
  Obstacle of = {.shape = shape, .placed = placed, .id = id, .first = NONE};
  Box bounds = shape_bounds(shape);
  if (!boxes_meet(bounds, near)) return;
  if (is_one_obstacle(shape)) {
    list_obstacle(m, &of, WHOLE, bounds);
    return;
  }
  Scan scan;
  scan_box(&scan, shape, near);
  for (Piece piece; scan_next(&scan, &piece);)
    list_obstacle(m, &of, scan.index, piece_bounds(piece));
  of.first = 0;
  of.rounding = mover_rounding(m);
  if (shape_is_filled(shape)) list_obstacle(m, &of, INSIDE, bounds);
}

INTERNAL void mover_survey(Mover *m, Box region) {
  Space *space = &m->space;
  space->origin = m->position;
  space->magnitude = greater(space->magnitude, box_magnitude(region) + space->size);
  m->region = box_grown(region, m->margin + FURTHEST_LENDER * mover_rounding(m));
  m->obstacles.count = m->contacts.count = space->faces.count = 0;
  m->has_contacts = false;
  Box near = mover_bounds(m, m->region);
  for (const Placed *p = m->placed; p && p < m->placed + m->placed_count; p++)
    list_shape(m, p->shape, p->id, p, box_moved(near, vec_negated(p->shift)));
  if (!m->roams) return;
  Search search;
  search_box(&search, query_tree(m->query), near, m->query->mask);
  for (ItemId id; (id = mover_next_item(m, &search)) != NONE;)
    list_shape(m, query_shape(m->query, id), id, NULL, near);
}
