#include "push.h"

#include "../../core/base/sort.h"
#include "recover.h"
#include "responses.h"
#include "shove.h"

/* How many times the shoves are gone through, which only a ring of movers could use up. */
enum { MAX_ROUNDS = 16 };

typedef struct {
  Query *query;
  ItemId item;
  Vec by;
  uint32_t movers;
  const Gait *gait;
  List *pushed;
  List placed; /* of Placed: what is in the way of the mover at hand, besides the world */
  Mover mover, relative;
} Push;

INLINE Pushed *pushed_at(const Push *p, size_t index) { return (Pushed *)p->pushed->items + index; }

static Vec pushed_shift(const Push *p, const Pushed *entry) {
  return vec_sub(entry->position, shape_position(query_shape(p->query, entry->id)));
}

/* The item or a mover, with how far it goes. */
static Placed pusher_at(const Push *p, uint32_t index) {
  ItemId id = index == NONE ? p->item : pushed_at(p, index)->id;
  return (Placed){query_shape(p->query, id), id,
                  index == NONE ? p->by : pushed_shift(p, pushed_at(p, index))};
}

static void open_pushed(Push *p, ItemId id) {
  mover_open_item(&p->mover, id, p->query);
  p->mover.pusher = p->item;
  p->mover.loose = p->movers;
  mover_meets(&p->mover, p->placed.items, p->placed.count);
}

/* Whether the filter lets one mover block another, across a normal. */
static bool mover_is_solid(Push *p, const Placed *pusher) {
  ContactFacts facts = {span_unit(span_of(pusher->shift)), 0};
  return mask_passes(p->query, pusher->id) &&
         response_blocks(query_ask(p->query, pusher->id, &facts));
}

/* Shoves a mover from where it started, and returns whether it was touched. */
static bool shove_entry(Push *p, Pushed *entry, const Placed *pusher, bool solid) {
  Placed at_start = {pusher->shape, pusher->id, {0, 0}};
  Shove shove = {false, false};
  open_pushed(p, entry->id);
  mover_open(&p->relative, query_shape(p->query, entry->id), p->query);
  mover_meets(&p->relative, &at_start, 1);
  if (!vec_is_zero(pusher->shift))
    shove = mover_shove(&p->mover, &p->relative, pusher->shift, p->gait, solid);
  entry->position = p->mover.position;
  entry->stuck = shove.stuck;
  mover_close(&p->relative);
  mover_close(&p->mover);
  return shove.touched;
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
    if (id != p->item && id != pusher->id && is_loose_mover(&w->items[id], p->movers))
      LIST_PUSH(orders, uint64_t, item_order(w, id));
  list_sort_keys(orders);
}

/* Shoves all that a pusher touches. A mover that is shoved twice keeps the one that takes it
 * further. */
static void shove_from(Push *p, uint32_t index) {
  Placed pusher = pusher_at(p, index);
  if (vec_is_zero(pusher.shift) || !vec_is_finite(pusher.shift)) return;
  List near;
  list_open(&near, &p->query->scratch, sizeof(uint64_t));
  list_movers_near(p, &pusher, &near);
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
    double rounding = mover_rounding(&p->mover);
    if (!known) LIST_PUSH(p->pushed, Pushed, entry);
    else if (further > rounding || (entry.stuck && !known->stuck && further >= -rounding))
      *known = entry;
  }
  list_close(&near);
}

/* Lists the other movers where they end: those that are stuck and ahead of an entry, or all. */
static void place_movers(Push *p, const Pushed *entry, bool only_stuck) {
  Vec middle = box_centre(shape_bounds(query_shape(p->query, entry->id))),
      way = pusher_at(p, entry->pusher).shift;
  p->placed.count = 0;
  for (uint32_t i = 0; i < p->pushed->count; i++) {
    const Pushed *other = pushed_at(p, i);
    if (other == entry || (only_stuck && (!other->stuck || i == entry->pusher))) continue;
    Placed placed = pusher_at(p, i);
    bool is_ahead = vec_dot(vec_sub(box_centre(shape_bounds(placed.shape)), middle), way) > 0;
    if ((is_ahead || !only_stuck) && mask_passes(p->query, placed.id))
      LIST_PUSH(&p->placed, Placed, placed);
  }
}

/* Shoves each mover again with the stuck ones in its way, and returns whether any ends elsewhere.
 */
static bool back_up(Push *p) {
  bool changed = false;
  for (size_t i = p->pushed->count; i-- > 0;) {
    Pushed *entry = pushed_at(p, i), again = *entry;
    Placed pusher = pusher_at(p, entry->pusher);
    place_movers(p, entry, true);
    shove_entry(p, &again, &pusher,
                entry->pusher == NONE ||
                    (!vec_is_zero(pusher.shift) && mover_is_solid(p, &pusher)));
    changed |= !vec_equal(again.position, entry->position) || (again.stuck && !entry->stuck);
    again.stuck |= entry->stuck;
    *entry = again;
  }
  return changed;
}

/* Adds the movers near an entry that were not touched. */
static void place_bystanders(Push *p, const Pushed *entry) {
  Box bounds = box_moved(shape_bounds(query_shape(p->query, entry->id)), pushed_shift(p, entry));
  Search search;
  search_box(&search, query_tree(p->query), box_grown(bounds, box_size(bounds)), p->movers);
  for (ItemId id; (id = next_masked(p->query, &search)) != NONE;)
    if (id != p->item && is_loose_mover(&p->query->world->items[id], p->movers) &&
        !find_entry(p, id))
      LIST_PUSH(&p->placed, Placed, (Placed){query_shape(p->query, id), id, {0, 0}});
}

/* Puts a mover exactly on the item where that ends, or lifts it out of that as a move would. */
static void settle_entry(Push *p, Pushed *entry) {
  Mover *m = &p->mover;
  p->placed.count = 0;
  if (entry->stuck) place_movers(p, entry, false), place_bystanders(p, entry);
  LIST_PUSH(&p->placed, Placed, pusher_at(p, NONE));
  open_pushed(p, entry->id);
  m->position = entry->position;
  mover_recover(m, vec(0, 0));
  bool overlaps = false;
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (contact_obstacle(m, c)->id != p->item) continue;
    overlaps |= c->overlapping && !contact_passes(c);
    if (!c->overlapping && !contact_is_corner(c) && !entry->stuck)
      m->position = contact_seat(m, c, RIGHT_SIDE);
  }
  entry->crushed = overlaps || (entry->stuck && entry->pusher == NONE &&
                                vec_equal(m->position, entry->position));
  if (vec_is_finite(m->position)) entry->position = m->position;
  mover_close(m);
}

static int pushed_compare(const void *a, const void *b) {
  return compare(((const Pushed *)a)->serial, ((const Pushed *)b)->serial);
}

INTERNAL void world_push(Query *q, ItemId id, Vec by, uint32_t movers, const Gait *gait,
                         List *pushed) {
  List memory; /* two movers are too much for the stack, with a filter still to be called */
  Push *p = list_open_array(&memory, &q->scratch, sizeof(Push), 1);
  p->query = q;
  p->item = id;
  p->by = by;
  p->movers = movers;
  p->gait = gait;
  p->pushed = pushed;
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
  for (size_t i = 0; i < pushed->count; i++) settle_entry(p, pushed_at(p, i));
  list_close(&p->placed);
  list_close(&memory);
  list_sort(pushed, pushed_compare);
}
