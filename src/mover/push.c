#include "push.h"

#include "../base/heap.h"
#include "../base/sort.h"
#include "depenetrate.h"
#include "slide.h"

/* A mover in the queue. Those that go furthest are first, as they may take others along. */
typedef struct {
  double distance;
  uint64_t key;
} Queued;

INLINE bool is_queued_before(Queued a, Queued b) {
  return a.distance != b.distance ? a.distance > b.distance : a.key < b.key;
}
HEAP(shovers, Queued, is_queued_before)

/* A key sorts entries in order of adding, and has the index in its low half. */
INLINE uint64_t pushed_key(const Push *p, const Pushed *entry) {
  return entry->order >> 32 << 32 | (uint32_t)(entry - pushed_at(p, 0));
}
INLINE uint32_t near_index(const Push *p, size_t i) {
  return (uint32_t)((const uint64_t *)p->near.items)[i];
}
INLINE Vec wish_of(const Pushed *entry) { return vec_sub(entry->goal, entry->from); }
INLINE bool is_due(const Pushed *entry) { return !vec_equal(entry->goal, entry->position); }
INLINE bool keeps_goal(const Pushed *entry) { return entry->is_crushed || entry->fell_short; }

static Placed placed_at(const Push *p, const Pushed *entry, Vec position) {
  const Shape *shape = query_shape(p->call.query, (ItemId)entry->order);
  return (Placed){shape, (ItemId)entry->order, vec_sub(position, shape_position(shape)), {0, 0}};
}

/* The bounds of a mover on its way through this step, if that ends at a position. */
static Box way_bounds(const Push *p, const Pushed *entry, Vec end) {
  Placed start = placed_at(p, entry, entry->from);
  Box own = shape_bounds(start.shape);
  return box_union(box_moved(own, start.shift), box_moved(own, placed_at(p, entry, end).shift));
}

/* Fills `near` with the movers, but for one, whose ways come into a box. Entries may move. */
static void list_near(Push *p, Box box, uint32_t except) {
  const World *w = p->call.query->world;
  box = box_with_rounding(box);
  Box wider = {vec_sub(box.min, p->shifts.max), vec_sub(box.max, p->shifts.min)};
  Search search;
  search_box(&search, query_tree(p->call.query), wider, p->call.movers);
  p->near.count = 0;
  for (ItemId id; (id = search_next(&search)) != NONE;) {
    if (id == p->item.id || !is_pushable(&w->items[id], p->call.movers)) continue;
    bool is_new;
    uint32_t *index = (uint32_t *)item_note(&p->indices, id, &is_new) + 1; /* after the id */
    if (is_new) {
      Vec at = shape_position(&w->items[id].shape);
      *index = (uint32_t)p->call.pushed->count;
      LIST_PUSH(p->call.pushed, Pushed, (Pushed){at, at, at, .order = item_order(w, id)});
    }
    const Pushed *other = pushed_at(p, *index);
    if (*index != except && boxes_meet(box, way_bounds(p, other, other->goal)))
      LIST_PUSH(&p->near, uint64_t, pushed_key(p, other));
  }
  list_sort_keys(&p->near);
}

/* Opens `p->mover` among what is not a mover, and `placed`, whose first is the item. */
static Mover *open_pushed(Push *p, const Pushed *entry, Vec at, bool meets_item) {
  Mover *m = &p->mover;
  mover_open_item(m, (ItemId)entry->order, p->call.query);
  m->pusher = p->item.id;
  m->pushable = p->call.movers;
  if (m->asks == ASKS_NOTHING && p->placed.count > 1) m->asks = ASKS_OF_ITEMS; /* for the mask */
  mover_meets(m, (Placed *)p->placed.items + !meets_item, p->placed.count - !meets_item);
  mover_put(m, at);
  return m;
}

INTERNAL Mover *push_open_image(Push *p, const Pushed *entry, const Placed *pusher, Vec at) {
  mover_open(&p->image, query_shape(p->call.query, (ItemId)entry->order), p->call.query);
  mover_meets(&p->image, pusher, 1);
  mover_put(&p->image, at);
  return &p->image;
}

INTERNAL Shove push_shove_image(Push *p, const Pushed *entry, Grip grip) {
  Mover *image = &p->image;
  mover_stay(image, vec_sub(image->position, entry->from));
  if (image->is_embedded && !vec_is_zero(image->out)) {
    mover_close(image);
    mover_stay(push_open_image(p, entry, &p->item, image->exit), vec(0, 0));
  }
  Shove shove = mover_shove(&p->mover, image, grip);
  return image->kin ? STUCK : shove;
}

/* Returns where the item leaves a mover. Only the item crushes. */
static Vec shove_by_item(Push *p, Pushed *entry) {
  Mover *m = open_pushed(p, entry, entry->from, false);
  Shove shove = p->shove_by_item(p, entry);
  entry->is_touched |= shove != UNTOUCHED;
  entry->is_crushed = shove == STUCK;
  mover_close(m);
  return m->position;
}

/* Gives a mover a goal, and queues it to shove others if that is new. */
static void set_goal(Push *p, Pushed *entry, Vec goal) {
  if (vec_equal(goal, entry->goal)) return;
  entry->goal = goal;
  p->shifts = box_union(p->shifts, box_at(placed_at(p, entry, goal).shift));
  list_add(&p->queue);
  shovers_push(p->queue.items, p->queue.count - 1,
               (Queued){vec_length(wish_of(entry)), pushed_key(p, entry)});
}

/* Whether the filter lets either of two movers block the other, as the first goes to its goal. */
static bool are_solid(Push *p, const Pushed *pusher, const Pushed *other) {
  Query *q = p->call.query;
  ItemId a = (ItemId)pusher->order, b = (ItemId)other->order;
  Vec ahead = segment_by(pusher->from, wish_of(pusher)).heading;
  return (mask_passes(q, a) && response_blocks(query_ask(q, a, &(ContactFacts){ahead, 0}))) ||
         (mask_passes(q, b) &&
          response_blocks(query_ask(q, b, &(ContactFacts){vec_negated(ahead), 0})));
}

/* Lets one mover shove another on from its goal, and returns whether that makes room. */
static bool shove_by_mover(Push *p, const Pushed *pusher, Pushed *entry, Grip grip) {
  Vec image_at = vec_add(entry->from, wish_of(pusher));
  if (entry->is_crushed || entry->visits >= MAX_VISITS || !vec_is_finite(image_at)) return false;
  Placed end = placed_at(p, pusher, pusher->goal);
  Mover *m = open_pushed(p, entry, entry->goal, true);
  mover_stay(push_open_image(p, entry, &end, image_at), wish_of(pusher));
  Shove shove = mover_shove(m, &p->image, grip);
  entry->is_touched |= shove != UNTOUCHED;
  set_goal(p, entry, m->position);
  mover_close(&p->image);
  mover_close(m);
  return shove != STUCK;
}

/* Of two movers, the one that goes further shoves the other. If that cannot give way, it shoves
 * back. Returns whether they are sure to end apart. */
static bool settle_pair(Push *p, Pushed *leader, Pushed *other) {
  if (vec_length(wish_of(leader)) < vec_length(wish_of(other)))
    return settle_pair(p, other, leader);
  double slack = CAST_SHARE * rounding_at(vec_max_norm(leader->goal) + vec_max_norm(other->goal));
  if (vec_max_norm(vec_sub(wish_of(leader), wish_of(other))) <= slack) return true;
  Grip grip = {p->call.carries, are_solid(p, leader, other), !other->rides};
  if ((!other->fell_short && shove_by_mover(p, leader, other, grip)) || !grip.pushes) return true;
  Vec goal = leader->goal;
  bool has_room = shove_by_mover(p, other, leader, (Grip){.pushes = true});
  leader->fell_short |= has_room && !vec_equal(leader->goal, goal);
  return has_room;
}

/* Finds the goals, from the item outward. Returns whether there is a jam. */
static bool spread_goals(Push *p, Box swept) {
  bool is_jammed = false;
  list_near(p, swept, NONE);
  for (size_t i = 0; i < p->near.count; i++) {
    Pushed *entry = pushed_at(p, near_index(p, i));
    if (!keeps_goal(entry)) set_goal(p, entry, shove_by_item(p, entry));
  }
  while (p->queue.count) {
    Queued next = shovers_pop(p->queue.items, p->queue.count--);
    uint32_t index = (uint32_t)next.key;
    if (next.distance != vec_length(wish_of(pushed_at(p, index)))) continue; /* it has a new goal */
    list_near(p, way_bounds(p, pushed_at(p, index), pushed_at(p, index)->goal), index);
    pushed_at(p, index)->visits++;
    LIST_PUSH(&p->stack, uint32_t, index);
    for (size_t i = 0; i < p->near.count; i++)
      is_jammed |= !settle_pair(p, pushed_at(p, index), pushed_at(p, near_index(p, i)));
  }
  return is_jammed;
}

/* Whether a mover would run into another, if it went straight to its goal. */
static bool is_in_way(Push *p, const Pushed *other, const Pushed *entry) {
  if (!are_solid(p, entry, other)) return false;
  Placed obstacle = placed_at(p, other, other->position);
  Mover *m = push_open_image(p, entry, &obstacle, entry->from);
  SlideDirection dir;
  bool is_blocked =
      mover_cast_onto(m, segment_by(entry->from, wish_of(entry)), &dir) || m->overlaps;
  mover_close(m);
  return is_blocked;
}

/* Where a mover ends if those in `near` stop it. They may turn it aside, out of the box in which
 * they were looked for. It then tries again among those of a larger one. */
static Vec go_among_movers(Push *p, uint32_t index, Box box) {
  for (;; list_near(p, box, index)) {
    for (size_t i = 0; i < p->near.count; i++) {
      const Pushed *other = pushed_at(p, near_index(p, i));
      LIST_PUSH(&p->placed, Placed, placed_at(p, other, other->position));
    }
    Pushed *entry = pushed_at(p, index);
    Vec end = shove_by_item(p, entry), rest = vec_sub(entry->goal, end);
    if (!entry->is_crushed && !vec_is_zero(rest)) {
      mover_stay(open_pushed(p, entry, end, true), rest);
      mover_slide(&p->mover, rest);
      mover_close(&p->mover);
      end = p->mover.position;
    }
    p->placed.count = 1;
    if (!vec_is_finite(end) || box_covers(box, way_bounds(p, entry, end))) return end;
    box = box_union(box, way_bounds(p, entry, end));
  }
}

/* Takes a mover toward its goal, unless it first has to stack those in its way, and wait. */
static void go_in_jam(Push *p, uint32_t index) {
  Box box = way_bounds(p, pushed_at(p, index), pushed_at(p, index)->goal);
  list_near(p, box, index);
  Pushed *entry = pushed_at(p, index);
  bool is_blocked = false;
  size_t depth = p->stack.count;
  for (size_t i = 0; i < p->near.count; i++) {
    const Pushed *other = pushed_at(p, near_index(p, i));
    if (!is_in_way(p, other, entry)) continue;
    if (is_due(other) && !other->is_waiting) LIST_PUSH(&p->stack, uint32_t, near_index(p, i));
    is_blocked = true;
  }
  entry->is_waiting = p->stack.count > depth;
  if (entry->is_waiting) return;
  Vec end = is_blocked ? go_among_movers(p, index, box) : entry->goal;
  entry = pushed_at(p, index);
  entry->fell_short |= !vec_equal(end, entry->goal);
  set_goal(p, entry, entry->position = end);
}

/* Leaves each mover with a goal that is clear of the others'. */
static void run_round(Push *p, Box swept) {
  p->queue.count = p->stack.count = 0;
  for (Pushed *entry = pushed_at(p, 0); entry < pushed_end(p); entry++) {
    Vec goal = keeps_goal(entry) ? entry->goal : entry->from;
    entry->position = entry->goal = entry->from;
    entry->visits = 0;
    set_goal(p, entry, goal);
  }
  for (bool is_jammed = spread_goals(p, swept); is_jammed && p->stack.count;) {
    uint32_t index = ((uint32_t *)p->stack.items)[p->stack.count - 1];
    if (is_due(pushed_at(p, index))) go_in_jam(p, index);
    else p->stack.count--;
  }
}

/* A mover that fell short has pushed and carried others too far. So there is a second round, in
 * which it keeps the goal that it reached. */
INTERNAL void push_step(Push *p, Box swept) {
  p->placed.count = 0;
  LIST_PUSH(&p->placed, Placed, p->item);
  run_round(p, swept);
  bool any_fell_short = false;
  for (size_t i = 0; i < p->call.pushed->count; i++) any_fell_short |= pushed_at(p, i)->fell_short;
  if (any_fell_short) run_round(p, swept);
  for (Pushed *entry = pushed_at(p, 0); entry < pushed_end(p); entry++) {
    ASSERT(!entry->is_waiting && (entry->is_touched || vec_equal(entry->goal, entry->from)));
    entry->from = entry->position = entry->goal;
    entry->fell_short = entry->rides = false;
  }
}

INTERNAL void push_open(Push *p, PushCall call, Shove (*by_item)(Push *, Pushed *)) {
  Scratch *scratch = &call.query->scratch;
  p->call = call;
  p->item = (Placed){query_shape(call.query, call.item), call.item, {0, 0}, {0, 0}};
  p->shove_by_item = by_item;
  p->shifts = box_at(vec(0, 0));
  item_notes_open(&p->indices, scratch, sizeof(ItemId) + sizeof(uint32_t));
  list_open(&p->near, scratch, sizeof(uint64_t));
  list_open(&p->placed, scratch, sizeof(Placed));
  list_open(&p->queue, scratch, sizeof(Queued));
  list_open(&p->stack, scratch, sizeof(uint32_t));
}

static int pushed_compare(const void *a, const void *b) {
  return ((const Pushed *)a)->order < ((const Pushed *)b)->order ? -1 : 1;
}

INTERNAL void push_close(Push *p) {
  size_t count = 0;
  for (const Pushed *entry = pushed_at(p, 0); entry < pushed_end(p); entry++)
    if (entry->is_touched) *pushed_at(p, count++) = *entry;
  p->call.pushed->count = count;
  list_sort(p->call.pushed, pushed_compare);
}

static Shove shove_by_shift(Push *p, Pushed *entry) {
  Vec at = vec_add(entry->from, p->item.shift);
  if (!vec_is_finite(at)) return UNTOUCHED;
  push_open_image(p, entry, &p->item, at);
  Shove shove = push_shove_image(p, entry, (Grip){p->call.carries, true, true});
  mover_close(&p->image);
  return shove;
}

INTERNAL void world_push(PushCall call, Vec by) {
  if (vec_is_zero(by)) return;
  Push *p = scratch_take(&call.query->scratch, 1, sizeof *p); /* too large for a filter's stack */
  push_open(p, call, shove_by_shift);
  p->item.shift = by;
  Box bounds = shape_bounds(p->item.shape);
  push_step(p, box_union(bounds, box_moved(bounds, by)));
  push_close(p);
}
