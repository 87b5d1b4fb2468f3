#include "push.h"

#include "../base/sort.h"
#include "depenetrate.h"
#include "responses.h"
#include "shove.h"
#include "slide.h"

/* How many times the shoves are gone through, which only a ring of movers could use up. */
enum { MAX_ROUNDS = 16 };

/* Movers in a heap all shove each other. They stop after this many shoves for each. */
enum { SHOVES_EACH = 32 };

typedef struct {
  Query *query;
  ItemId item;
  Vec by;
  uint32_t movers;
  const WalkSettings *settings;
  List *pushed;
  size_t shoves; /* by movers, so far */
  List placed;   /* of Placed: what is in the way of the mover at hand, besides the world */
  Mover mover, relative;
} Push;

INLINE Pushed *pushed_at(const Push *p, size_t index) { return (Pushed *)p->pushed->items + index; }

static Vec pushed_shift(const Push *p, const Pushed *entry) {
  return vec_sub(entry->position, shape_position(query_shape(p->query, entry->id)));
}

/* The item or a mover, with how far it goes. */
static Placed pusher_at(const Push *p, uint32_t index) {
  ItemId id = index == NONE ? p->item : pushed_at(p, index)->id;
  return (Placed){query_shape(p->query, id),
                  id,
                  index == NONE ? p->by : pushed_shift(p, pushed_at(p, index)),
                  {0, 0}};
}

static void open_pushed(Push *p, ItemId id) {
  mover_open_item(&p->mover, id, p->query);
  p->mover.pusher = p->item;
  p->mover.pushable = p->movers;
  mover_meets(&p->mover, p->placed.items, p->placed.count);
}

/* Whether the filter lets one mover block another, across a normal. */
static bool mover_is_solid(Push *p, const Placed *pusher) {
  if (vec_is_zero(pusher->shift)) return false;
  ContactFacts facts = {span_unit(span_of(pusher->shift)), 0};
  return mask_passes(p->query, pusher->id) &&
         response_blocks(query_ask(p->query, pusher->id, &facts));
}

/* Shoves a mover from where it started, and returns whether it was touched. */
static bool shove_entry(Push *p, Pushed *entry, const Placed *pusher, bool solid) {
  Placed at_start = {pusher->shape, pusher->id, {0, 0}, {0, 0}};
  Shove shove = {false, false};
  open_pushed(p, entry->id);
  mover_open(&p->relative, query_shape(p->query, entry->id), p->query);
  mover_meets(&p->relative, &at_start, 1);
  if (!vec_is_zero(pusher->shift))
    shove = mover_shove(&p->mover, &p->relative, pusher->shift, p->settings, solid);
  entry->position = p->mover.position;
  entry->size = p->mover.space.size;
  entry->stuck = shove.stuck;
  mover_close(&p->relative);
  mover_close(&p->mover);
  return shove.touched || (p->relative.is_embedded && pusher->id == p->item);
}

static Pushed *find_entry(const Push *p, ItemId id) {
  for (size_t i = p->pushed->count; i-- > 0;)
    if (pushed_at(p, i)->id == id) return pushed_at(p, i);
  return NULL;
}

/* Fills a list of uint64_t with the item_order of each mover that a pusher might touch, sorted. */
static void list_movers_near(const Push *p, const Placed *pusher, List *orders) {
  const World *w = p->query->world;
  Box from = shape_bounds(pusher->shape);
  from = box_grown(from, FURTHEST_LENDER * rounding_at(box_magnitude(from)));
  Search search;
  search_cast(&search, query_tree(p->query), from, span_of(pusher->shift), 1, p->movers);
  for (ItemId id; (id = search_next(&search)) != NONE;)
    if (id != p->item && id != pusher->id && is_pushable(&w->items[id], p->movers))
      LIST_PUSH(orders, uint64_t, item_order(w, id));
  list_sort_keys(orders);
}

/* Shoves all that a pusher touches. A mover that is shoved twice keeps the one that takes it
 * further. */
static void shove_from(Push *p, uint32_t index) {
  Placed pusher = pusher_at(p, index);
  if (vec_is_zero(pusher.shift) || !vec_is_finite(pusher.shift) ||
      p->shoves > SHOVES_EACH * p->pushed->count)
    return;
  List near;
  list_open(&near, &p->query->scratch, sizeof(uint64_t));
  list_movers_near(p, &pusher, &near);
  if (index != NONE) p->shoves += near.count;
  bool solid = index == NONE || (near.count && mover_is_solid(p, &pusher));
  for (size_t i = 0; i < near.count; i++) {
    uint64_t order = ((const uint64_t *)near.items)[i];
    Pushed entry = {
        .id = (ItemId)order, .serial = (uint32_t)(order >> 32), .pusher = index, .is_due = true};
    if (!shove_entry(p, &entry, &pusher, solid)) continue;
    Pushed *known = index == NONE ? NULL : find_entry(p, entry.id);
    double further =
        known ? vec_dot(vec_sub(entry.position, known->position), span_unit(span_of(pusher.shift)))
              : 0;
    double rounding = p->relative.rounding;
    if (!known) LIST_PUSH(p->pushed, Pushed, entry);
    else if (further > rounding || (entry.stuck && !known->stuck && further >= -rounding))
      *known = entry;
  }
  list_close(&near);
}

static void place_entry(Push *p, uint32_t index) {
  if (mask_passes(p->query, pushed_at(p, index)->id))
    LIST_PUSH(&p->placed, Placed, pusher_at(p, index));
}

static double lead_of(const Push *p, const Pushed *entry, Vec way) {
  return vec_dot(box_centre(shape_bounds(query_shape(p->query, entry->id))), way);
}

/* Shoves each mover again, with the stuck ones that are ahead of it in its way. Returns whether any
 * now ends elsewhere. */
static bool back_up(Push *p) {
  bool changed = false;
  for (size_t i = p->pushed->count; i-- > 0;) {
    Pushed *entry = pushed_at(p, i), again = *entry;
    Placed pusher = pusher_at(p, entry->pusher);
    p->placed.count = 0;
    for (uint32_t k = 0; k < p->pushed->count; k++)
      if (pushed_at(p, k)->stuck && k != entry->pusher &&
          lead_of(p, pushed_at(p, k), pusher.shift) > lead_of(p, entry, pusher.shift))
        place_entry(p, k);
    shove_entry(p, &again, &pusher, entry->pusher == NONE || mover_is_solid(p, &pusher));
    changed |= !vec_equal(again.position, entry->position) || (again.stuck && !entry->stuck);
    again.stuck |= entry->stuck;
    *entry = again;
  }
  return changed;
}

/* Opens a mover at its entry's position, among all the others where they are now. It may go as far
 * as `goal`. */
static void open_among_movers(Push *p, const Pushed *entry, Vec goal, bool with_item) {
  Box own = box_moved(shape_bounds(query_shape(p->query, entry->id)), pushed_shift(p, entry));
  Box near = box_union(own, box_moved(own, vec_sub(goal, entry->position)));
  near = box_grown(near, box_size(near));
  p->placed.count = 0;
  for (uint32_t i = 0; i < p->pushed->count; i++)
    if (pushed_at(p, i) != entry &&
        box_covers(box_grown(near, pushed_at(p, i)->size), box_at(pushed_at(p, i)->position)))
      place_entry(p, i);
  Search search;
  search_box(&search, query_tree(p->query), near, p->movers);
  for (ItemId id; (id = next_masked(p->query, &search)) != NONE;)
    if (id != p->item && is_pushable(&p->query->world->items[id], p->movers) && !find_entry(p, id))
      LIST_PUSH(&p->placed, Placed, (Placed){query_shape(p->query, id), id, {0, 0}, {0, 0}});
  if (with_item) LIST_PUSH(&p->placed, Placed, pusher_at(p, NONE));
  open_pushed(p, entry->id);
  p->mover.position = entry->position;
}

static bool ends_in_another(Push *p, const Pushed *entry) {
  Mover *m = &p->mover;
  open_among_movers(p, entry, entry->position, false);
  contacts_gather(m, m->position);
  bool overlaps = false;
  for (Contact *c = contacts_begin(m); c < contacts_end(m) && !overlaps; c++)
    overlaps = c->overlapping && contact_obstacle(m, c)->placed && contact_blocks(m, c, vec(0, 0));
  mover_close(m);
  return overlaps;
}

static int leads_compare(const void *a, const void *b) {
  return compare(((const Pushed *)b)->lead, ((const Pushed *)a)->lead);
}

/* For movers whose ways have crossed. They go one at a time, the foremost first, each sliding
 * toward its end with the rest in its way. */
static void go_in_turn(Push *p) {
  Pushed *all = p->pushed->items, *end = all + p->pushed->count;
  for (Pushed *entry = all; entry < end; entry++) {
    entry->lead = lead_of(p, entry, span_unit(span_of(p->by)));
    entry->goal = entry->position;
    entry->position = shape_position(query_shape(p->query, entry->id));
  }
  list_sort(p->pushed, leads_compare);
  for (Pushed *entry = p->pushed->items; entry < pushed_at(p, p->pushed->count); entry++) {
    Vec by = vec_sub(entry->goal, entry->position);
    open_among_movers(p, entry, entry->goal, false);
    mover_stay(&p->mover, by);
    if (vec_is_finite(by) && !vec_is_zero(by)) mover_slide(&p->mover, by);
    entry->position = p->mover.position;
    mover_close(&p->mover);
  }
}

/* Puts a mover exactly on the item where that ends. One that was in the item from the start is
 * lifted out as a move would do it, unless it is stuck. */
static void settle_entry(Push *p, Pushed *entry) {
  Mover *m = &p->mover;
  entry->crushed = entry->stuck && entry->pusher == NONE;
  if (entry->crushed) return;
  open_among_movers(p, entry, entry->position, true);
  if (entry->stuck) mover_stay(m, vec(0, 0));
  else mover_depenetrate(m, vec(0, 0));
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (contact_obstacle(m, c)->id != p->item || contact_passes(c)) continue;
    entry->crushed |= c->overlapping;
    if (!contact_is_corner(c) && !entry->stuck) m->position = contact_snap(m, c, RIGHT_SIDE);
  }
  if (vec_is_finite(m->position)) entry->position = m->position;
  mover_close(m);
}

static int pushed_compare(const void *a, const void *b) {
  return compare(((const Pushed *)a)->serial, ((const Pushed *)b)->serial);
}

INTERNAL void world_push(Query *q, ItemId id, Vec by, uint32_t movers, const WalkSettings *settings,
                         List *pushed) {
  List memory; /* two movers are too much for the stack, with a filter still to be called */
  Push *p = list_open_array(&memory, &q->scratch, sizeof(Push), 1);
  p->query = q;
  p->item = id;
  p->by = by;
  p->movers = movers;
  p->settings = settings;
  p->pushed = pushed;
  p->shoves = 0;
  list_open(&p->placed, &q->scratch, sizeof(Placed));
  shove_from(p, NONE);
  bool is_due = true, is_jammed = false;
  for (int round = 0; is_due && round < MAX_ROUNDS; round++) {
    is_due = false;
    for (uint32_t i = 0; i < pushed->count; i++) {
      if (!pushed_at(p, i)->is_due) continue;
      pushed_at(p, i)->is_due = false;
      is_due = true;
      shove_from(p, i);
      is_jammed |= pushed_at(p, i)->stuck && pushed_at(p, i)->pusher != NONE;
    }
  }
  for (int round = 0; is_jammed && round < MAX_ROUNDS; round++) is_jammed = back_up(p);
  bool ways_cross = false;
  for (size_t i = 0; i < pushed->count && pushed->count > 1 && !ways_cross; i++)
    ways_cross = ends_in_another(p, pushed_at(p, i));
  if (ways_cross) go_in_turn(p);
  for (size_t i = 0; i < pushed->count; i++) settle_entry(p, pushed_at(p, i));
  list_close(&p->placed);
  list_close(&memory);
  list_sort(pushed, pushed_compare);
}
