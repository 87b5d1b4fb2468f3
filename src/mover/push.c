#include "push.h"

#include "../base/sort.h"
#include "depenetrate.h"
#include "slide.h"

/* A mover that is near the one at hand. They are sorted by how far each has yet to go. */
typedef struct {
  double distance;
  uint64_t order;
  uint32_t index;
} Neighbour;

static int neighbours_compare(const void *a, const void *b) {
  const Neighbour *p = a, *q = b;
  return p->distance != q->distance ? compare(q->distance, p->distance)
                                    : (p->order > q->order) - (p->order < q->order);
}

INLINE Neighbour *neighbour_at(const Push *p, size_t i) { return (Neighbour *)p->near.items + i; }

static Placed placed_at(const Push *p, const Pushed *entry, Vec position) {
  const Shape *shape = query_shape(p->call.query, (ItemId)entry->order);
  return (Placed){shape, (ItemId)entry->order, vec_sub(position, shape_position(shape)), {0, 0}};
}

/* The bounds of a mover on its way through this step, if that ends at a position. */
static Box way_bounds(const Push *p, const Pushed *entry, Vec end) {
  Box way = box_union(box_between(entry->from, entry->position), box_at(end));
  const Shape *shape = query_shape(p->call.query, (ItemId)entry->order);
  Box own = box_moved(shape_bounds(shape), vec_negated(shape_position(shape)));
  return (Box){vec_add(way.min, own.min), vec_add(way.max, own.max)};
}

static void set_goal(Push *p, Pushed *entry, Vec goal) {
  entry->goal = goal;
  p->shifts = box_union(p->shifts, box_at(placed_at(p, entry, goal).shift));
}

INLINE bool is_due(const Pushed *entry) { return !vec_equal(entry->goal, entry->position); }

/* Fills `near` with the movers, but for one, whose ways come into a box. Entries may move. */
static void list_near(Push *p, Box box, uint32_t except) {
  const World *w = p->call.query->world;
  box = box_grown(box, FURTHEST_LENDER * rounding_at(box_magnitude(box)));
  Box wider = {vec_sub(box.min, p->shifts.max), vec_sub(box.max, p->shifts.min)};
  Search search;
  search_box(&search, query_tree(p->call.query), wider, p->call.movers);
  p->near.count = 0;
  for (ItemId id; (id = search_next(&search)) != NONE;) {
    if (id == p->item.id || !is_pushable(&w->items[id], p->call.movers)) continue;
    bool is_new;
    struct {
      ItemId id;
      uint32_t index;
    } *note = item_note(&p->indices, id, &is_new);
    if (is_new) {
      Vec at = shape_position(&w->items[id].shape);
      note->index = (uint32_t)p->call.pushed->count;
      LIST_PUSH(p->call.pushed, Pushed,
                (Pushed){at, at, at, at, item_order(w, id), .pusher = NONE, .way = box_at(at)});
    }
    const Pushed *other = pushed_at(p, note->index);
    if (note->index != except && boxes_meet(box, way_bounds(p, other, other->goal)))
      LIST_PUSH(&p->near, Neighbour, (Neighbour){0, other->order, note->index});
  }
  list_sort(&p->near, neighbours_compare);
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

/* Returns where the item leaves a mover, and `touches` counts that. Only the item crushes. */
static Vec shove_by_item(Push *p, Pushed *entry, bool counts) {
  Mover *m = open_pushed(p, entry, entry->from, false);
  Shove shove = p->shove_by_item(p, entry);
  entry->shoves += counts && shove != UNTOUCHED;
  entry->is_crushed = shove == STUCK;
  mover_close(m);
  return m->position;
}

/* Whether the filter lets either of two movers block the other, as the first goes to its goal. */
static bool are_solid(Push *p, const Pushed *pusher, const Pushed *other) {
  Query *q = p->call.query;
  ItemId a = (ItemId)pusher->order, b = (ItemId)other->order;
  Vec ahead = segment_by(pusher->from, vec_sub(pusher->goal, pusher->from)).heading;
  return (mask_passes(q, a) && response_blocks(query_ask(q, a, &(ContactFacts){ahead, 0}))) ||
         (mask_passes(q, b) &&
          response_blocks(query_ask(q, b, &(ContactFacts){vec_negated(ahead), 0})));
}

static void enqueue(Push *p, uint32_t index) {
  if (!pushed_at(p, index)->is_queued) LIST_PUSH(&p->queue, uint32_t, index);
  pushed_at(p, index)->is_queued = true;
}

/* Shoves a mover on from its goal, after taking back what the same pusher last did to it. One that
 * is already going further than the pusher is not carried. */
static void shove_by_mover(Push *p, Pushed *entry, uint32_t index) {
  const Pushed *pusher = pushed_at(p, index);
  if (entry->pusher == index) {
    entry->goal = entry->former_goal;
    entry->pusher = NONE;
    entry->shoves--;
  }
  Vec by = vec_sub(pusher->goal, pusher->from), image_at = vec_add(entry->from, by);
  if (vec_is_zero(by) || !vec_is_finite(image_at)) return;
  bool leads = vec_length(by) > vec_length(vec_sub(entry->goal, entry->from));
  Grip grip = {leads ? p->call.carries : NULL, are_solid(p, pusher, entry), true};
  if (!grip.carries && !grip.pushes) return;
  Placed end = placed_at(p, pusher, pusher->goal);
  Mover *m = open_pushed(p, entry, entry->goal, true);
  mover_stay(push_open_image(p, entry, &end, image_at), by);
  Shove shove = mover_shove(m, &p->image, grip);
  if (shove != UNTOUCHED && vec_length(by) < vec_length(vec_sub(entry->goal, entry->from)))
    enqueue(p, (uint32_t)(entry - pushed_at(p, 0)));
  else if (shove != UNTOUCHED) {
    entry->former_goal = entry->goal;
    entry->pusher = index;
    entry->shoves++;
    set_goal(p, entry, m->position);
  }
  mover_close(&p->image);
  mover_close(m);
}

/* Lets a mover, or with NONE the item, shove those near its way. Those that go furthest are queued
 * first, as they may take others along, which then need not shove twice. */
static void shove_near(Push *p, uint32_t index, Box way) {
  list_near(p, way, index);
  p->placed.count = 1;
  for (Neighbour *n = neighbour_at(p, 0); n < neighbour_at(p, p->near.count); n++) {
    Pushed *entry = pushed_at(p, n->index);
    if (entry->is_waiting || entry->is_crushed || entry->visits >= MAX_VISITS) continue;
    Vec goal = entry->goal;
    if (index == NONE) set_goal(p, entry, shove_by_item(p, entry, true));
    else if (pushed_at(p, index)->pusher != n->index) shove_by_mover(p, entry, index);
    if (vec_max_norm(vec_sub(entry->goal, goal)) >
        (entry->visits ? CAST_SHARE * rounding_at(vec_max_norm(goal)) : 0))
      n->distance = vec_length(vec_sub(entry->goal, entry->from)) + SMALLEST;
    else entry->goal = goal;
  }
  list_sort(&p->near, neighbours_compare);
  for (size_t i = 0; i < p->near.count && neighbour_at(p, i)->distance > 0; i++)
    enqueue(p, neighbour_at(p, i)->index);
}

/* Whether a mover would run into another, if both went straight and at once. */
static bool is_in_way(Push *p, const Pushed *other, const Pushed *entry) {
  if (!are_solid(p, entry, other)) return false;
  Placed obstacle = placed_at(p, other, other->position);
  Mover *m = push_open_image(p, entry, &obstacle,
                             vec_add(entry->from, vec_sub(other->position, other->from)));
  PathSegment way = segment_by(m->position, vec_sub(entry->goal, m->position));
  way.tolerance = CAST_SHARE * m->rounding / vec_length(vec_sub(entry->goal, m->position));
  SlideDirection dir;
  bool is_blocked = mover_cast(m, &way, &dir) || m->overlaps;
  mover_close(m);
  return is_blocked;
}

/* Where a mover ends if those in `near` stop it. They may turn it aside, out of the box in which
 * they were looked for. It then tries again among those of a larger one. */
static Vec go_among_movers(Push *p, uint32_t index, Box box) {
  for (;; list_near(p, box, index)) {
    p->placed.count = 1;
    for (size_t i = 0; i < p->near.count; i++) {
      const Pushed *other = pushed_at(p, neighbour_at(p, i)->index);
      LIST_PUSH(&p->placed, Placed, placed_at(p, other, other->position));
    }
    Pushed *entry = pushed_at(p, index);
    bool has_gone = !vec_equal(entry->position, entry->from);
    Vec end = has_gone ? entry->position : shove_by_item(p, entry, false);
    Vec rest = vec_sub(entry->goal, end);
    if (!entry->is_crushed && (entry->pusher != NONE || has_gone) && !vec_is_zero(rest)) {
      mover_stay(open_pushed(p, entry, end, true), rest);
      mover_slide(&p->mover, rest);
      mover_close(&p->mover);
      end = p->mover.position;
    }
    if (!vec_is_finite(end) || box_covers(box, way_bounds(p, entry, end))) return end;
    box = box_union(box, way_bounds(p, entry, end));
  }
}

/* Takes a mover to its goal, unless it first has to stack those in its way, and wait for them. If
 * it falls short, it shoves again, so that others do too. */
static void go_to_goal(Push *p, uint32_t index) {
  Box box = way_bounds(p, pushed_at(p, index), pushed_at(p, index)->goal);
  list_near(p, box, index);
  Pushed *entry = pushed_at(p, index);
  bool is_blocked = false;
  size_t depth = p->stack.count;
  for (size_t i = 0; i < p->near.count; i++) {
    const Pushed *other = pushed_at(p, neighbour_at(p, i)->index);
    bool goes_first = is_due(other) && !other->is_waiting;
    if ((is_blocked && !goes_first) || !is_in_way(p, other, entry)) continue;
    if (goes_first) LIST_PUSH(&p->stack, uint32_t, neighbour_at(p, i)->index);
    is_blocked = true;
  }
  entry->is_waiting = p->stack.count > depth;
  if (entry->is_waiting) return;
  Vec end = is_blocked ? go_among_movers(p, index, box) : entry->goal;
  entry = pushed_at(p, index);
  if (!vec_equal(end, entry->goal)) enqueue(p, index);
  set_goal(p, entry, entry->position = end);
}

INTERNAL void push_step(Push *p, Box swept) {
  p->queue.count = p->placed.count = 0;
  LIST_PUSH(&p->placed, Placed, p->item);
  shove_near(p, NONE, swept);
  for (size_t next = 0; next < p->queue.count || p->stack.count;) {
    if (next < p->queue.count) {
      uint32_t index = ((uint32_t *)p->queue.items)[next++];
      Pushed *entry = pushed_at(p, index);
      entry->is_queued = false;
      entry->visits++;
      entry->way = box_union(entry->way, box_at(entry->goal));
      LIST_PUSH(&p->stack, uint32_t, index);
      shove_near(
          p, index,
          box_union(way_bounds(p, entry, entry->way.min), way_bounds(p, entry, entry->way.max)));
      continue;
    }
    uint32_t index = ((uint32_t *)p->stack.items)[p->stack.count - 1];
    if (is_due(pushed_at(p, index))) go_to_goal(p, index);
    else p->stack.count--;
  }
  for (Pushed *entry = pushed_at(p, 0); entry < pushed_at(p, p->call.pushed->count); entry++) {
    ASSERT(!entry->is_waiting && (entry->shoves || !entry->is_crushed));
    entry->shoves += !vec_equal(entry->position, entry->from);
    entry->from = entry->goal = entry->position;
    entry->pusher = NONE;
    entry->visits = 0;
    entry->way = box_at(entry->from);
  }
}

INTERNAL void push_open(Push *p, PushCall call, Shove (*by_item)(Push *, const Pushed *)) {
  Scratch *scratch = &call.query->scratch;
  p->call = call;
  p->item = (Placed){query_shape(call.query, call.item), call.item, {0, 0}, {0, 0}};
  p->shove_by_item = by_item;
  p->shifts = box_at(vec(0, 0));
  item_notes_open(&p->indices, scratch, sizeof(ItemId) + sizeof(uint32_t));
  list_open(&p->near, scratch, sizeof(Neighbour));
  list_open(&p->placed, scratch, sizeof(Placed));
  list_open(&p->queue, scratch, sizeof(uint32_t));
  list_open(&p->stack, scratch, sizeof(uint32_t));
}

static int pushed_compare(const void *a, const void *b) {
  return ((const Pushed *)a)->order < ((const Pushed *)b)->order ? -1 : 1;
}

INTERNAL void push_close(Push *p) {
  size_t count = 0;
  for (size_t i = 0; i < p->call.pushed->count; i++)
    if (pushed_at(p, i)->shoves) *pushed_at(p, count++) = *pushed_at(p, i);
  p->call.pushed->count = count;
  list_sort(p->call.pushed, pushed_compare);
}

static Shove shove_by_shift(Push *p, const Pushed *entry) {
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
