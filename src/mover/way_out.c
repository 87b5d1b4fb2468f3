#include "way_out.h"

#include "../base/heap.h"
#include "../base/sort.h"
#include "../shape/locate.h"
#include "curve.h"

INLINE bool curve_is_nearer(Curve a, Curve b) { return a.distance < b.distance; }
HEAP(curves, Curve, curve_is_nearer)

/* A note that an obstacle's curves have been taken in. */
typedef struct {
  ItemId key, id;
  uint32_t piece;
} Taken;

/* A note of the obstacle that last covered a place in some cell of a grid. */
typedef struct {
  ItemId key;
  Obstacle obstacle; /* whose `shape` is NULL if there was none */
} Cover;

/* The mover stays at its position throughout, so what blocks it is judged from there. */
typedef struct {
  Mover *mover;
  Vec toward;       /* the unit direction that a tie goes to */
  double limit;     /* no longer way is of use */
  List curves;      /* a heap of Curve */
  ItemNotes taken;  /* of Taken */
  ItemNotes covers; /* of Cover */
  /* The inside of a polygon has no curves, so its edges are taken in as the search spreads. All
   * within the horizon have been, and there are none beyond the extent. */
  double horizon, extent;
  bool may_be_far;
  bool is_thick;       /* many obstacles that were taken in have covered one place */
  double longest_near; /* no longer way is near */
  double closest;      /* the distance to the first clear place */
  Vec best;            /* the best way so far, or 0, 0; the next two are of that */
  double best_length;
  bool is_near;
} WaySearch;

/* Whether an obstacle, or with INSIDE a polygon, has been taken in. With `takes`, it now is. */
static bool was_taken(WaySearch *s, ItemId id, uint32_t piece, bool takes) {
  for (uint32_t key = id * 0x9e3779b9 + piece;; key++) {
    bool is_new;
    Taken *note = item_note(&s->taken, key & INT32_MAX, &is_new);
    if (is_new || note->id == NONE) {
      *note = (Taken){note->key, takes ? id : NONE, piece};
      return false;
    }
    if (note->id == id && note->piece == piece) return true;
  }
}

static void push_curve(WaySearch *s, const Curve *c) {
  if (!(c->distance <= s->limit)) return;
  list_reserve(&s->curves, 1);
  curves_push(s->curves.items, s->curves.count++, *c);
}

static void take_obstacle(WaySearch *s, uint32_t index) {
  Mover *m = s->mover;
  const Obstacle *o = mover_obstacle(m, index);
  if (!is_kin(m, o->id) || was_taken(s, o->id, o->piece, true)) return;
  if (o->piece == INSIDE) {
    Contact edge = contact_with(m, index); /* no way ends before the mover reaches it */
    s->horizon =
        lesser(s->horizon, greater(-edge.gap - space_extent(&m->space, edge.sector.right), 0));
    s->extent =
        greater(s->extent, 2 * box_magnitude(box_moved(o->bounds, vec_negated(m->position))));
    return;
  }
  for (uint32_t face = 0; face == 0 || face < o->count; face++) {
    Curve curves[MAX_CORNER_CURVES];
    uint32_t count = corner_curves(o, &m->space, face, m->position, s->toward, curves);
    for (uint32_t i = 0; i < count; i++) push_curve(s, &curves[i]);
  }
}

static int obstacles_compare(const void *a, const void *b) {
  const Obstacle *p = a, *q = b;
  return p->id != q->id ? compare(p->id, q->id) : compare(p->piece, q->piece);
}

/* Lists the obstacles for a box, in an order that the index has no part in. */
static void list_in_order(Mover *m, Box positions) {
  mover_broad_phase(m, positions);
  list_sort(&m->obstacles, obstacles_compare);
}

/* Each step out is longer than the last, so all together cost a few times what the last does. */
static void widen_horizon(WaySearch *s) {
  Mover *m = s->mover;
  s->horizon += greater(m->space.size / 4, SMALLEST) + s->horizon / 8;
  list_in_order(m, box_grown(box_at(m->position), s->horizon));
  const Obstacle *all = m->obstacles.items;
  for (uint32_t i = 0; i < m->obstacles.count; i++)
    if (all[i].piece < INSIDE &&
        vec_length(vec_sub(box_clamp(all[i].bounds, m->position), m->position)) <= s->horizon &&
        was_taken(s, all[i].id, INSIDE, false))
      take_obstacle(s, i);
  if (s->horizon >= lesser(s->extent, s->limit)) s->horizon = HUGE_VAL;
  mover_drop_obstacles(m); /* they are too many to look through for each place */
}

/* How deep a position is in an obstacle, or 0 if that is no more than a cast forgives. */
static double depth_in(const Mover *m, const Obstacle *o, Vec position) {
  double depth = -obstacle_nearest(o, &m->space, position).gap;
  return depth > CAST_SHARE * o->rounding ? depth : 0;
}

static uint32_t find_enclosing(Mover *m, Vec position) {
  const Obstacle *all = m->obstacles.items;
  uint32_t first = NONE;
  for (uint32_t i = 0; i < m->obstacles.count; i++)
    if (all[i].piece == INSIDE && (first == NONE || all[i].id < all[first].id) &&
        obstacle_encloses(m, &all[i], position) && obstacle_blocks(m, i))
      first = i;
  return first;
}

/* The obstacle that blocks and that a position is deepest in, or else the inside of a polygon that
 * encloses the mover there, or NONE. It takes that in. */
static uint32_t take_deepest(WaySearch *s, Vec position) {
  Mover *m = s->mover;
  if (!box_covers(m->region, box_at(position))) mover_broad_phase(m, box_at(position));
  const Obstacle *all = m->obstacles.items;
  uint32_t deepest = NONE, taken = 0;
  double most = 0;
  for (uint32_t i = 0; i < m->obstacles.count; i++) {
    if (all[i].piece == INSIDE || !box_covers(all[i].bounds, box_at(position))) continue;
    double depth = depth_in(m, mover_obstacle(m, i), position);
    if (depth > 0 && !s->is_thick && m->obstacles.count > SCAN_LIMIT)
      taken += was_taken(s, all[i].id, all[i].piece, false);
    bool wins_tie =
        deepest != NONE && depth == most && obstacles_compare(&all[i], &all[deepest]) < 0;
    if ((depth > most || wins_tie) && obstacle_blocks(m, i)) deepest = i, most = depth;
  }
  if (deepest == NONE) deepest = find_enclosing(m, position);
  s->is_thick |= taken > SCAN_LIMIT;
  if (deepest != NONE) take_obstacle(s, deepest);
  return deepest;
}

/* The note for the end of a way. The grid's cells are a quarter of the mover's size. */
static Obstacle *last_cover(WaySearch *s, Vec way) {
  Vec cell = vec_times(way, 4 / s->mover->space.size);
  uint32_t x = (uint32_t)(int32_t)clamp(cell.x, INT32_MIN, INT32_MAX);
  uint32_t y = (uint32_t)(int32_t)clamp(cell.y, INT32_MIN, INT32_MAX);
  bool is_new;
  Cover *note = item_note(&s->covers, (x * 0x9e3779b9 + y) & INT32_MAX, &is_new);
  if (is_new) note->obstacle.shape = NULL;
  return &note->obstacle;
}

INLINE Vec position_on(const Mover *m, const Curve *c, double place) {
  return vec_add(m->position, curve_offset(c, place));
}

/* Takes a curve on to where it comes out of an obstacle that it is in. */
static void skip_through(const Mover *m, Curve *c, const Obstacle *o) {
  do c->at = curve_next_crossing(c, m->position, o, &m->space, 0);
  while (c->at <= c->end && depth_in(m, o, position_on(m, c, c->at)) > 0);
}

/* Takes a curve that is clear some way on: into an obstacle, but not out of any, as only there can
 * a way end. It takes in those that it finds ahead. */
static void skip_clear(WaySearch *s, Curve *c) {
  Mover *m = s->mover;
  /* A stride that is lost in rounding would leave `distance` as it is, and so never grow. */
  double least = rounding_at(greater(vec_max_norm(m->position), c->radius));
  double stride = greater(m->space.size, least) + c->distance / 8;
  stride = lesser(stride, c->radius > 0 ? 2 * c->radius : c->end - c->at);
  double last = lesser(curve_place_within(c, stride), c->end),
         next = last < c->end ? last : HUGE_VAL;
  list_in_order(m, box_grown(box_at(position_on(m, c, c->at)), stride));
  for (uint32_t i = 0; i < m->obstacles.count; i++) {
    const Obstacle *o = mover_obstacle(m, i);
    Curve part = *c;
    part.end = last;
    if (o->piece == INSIDE ||
        !curve_clip(&part, m->position, o, &m->space, CAST_SHARE * o->rounding) ||
        !obstacle_blocks(m, i))
      continue;
    take_obstacle(s, i);
    next = lesser(next, part.at / 2 + part.end / 2);
  }
  c->at = next > c->at ? next : HUGE_VAL;
}

/* The fractions of a way between which something is in an obstacle. */
typedef struct {
  double enters, leaves;
} Passage;

static int passages_compare(const void *a, const void *b) {
  return compare(((const Passage *)a)->enters, ((const Passage *)b)->enters);
}

/* The fraction of a move at which it is first in an obstacle, or something not below 1. */
static double first_within(const Mover *m, const Obstacle *o, Vec from, Vec move) {
  return depth_in(m, o, from) > 0
             ? 0
             : obstacle_entry(o, &m->space, from, move, CAST_SHARE * o->rounding, 1);
}

INTERNAL bool middle_is_enclosed(Mover *m, Vec position) {
  const Obstacle *all = m->obstacles.items;
  Vec middle = vec_add(position, space_middle(&m->space));
  for (uint32_t i = 0; i < m->obstacles.count; i++)
    if (all[i].piece == INSIDE &&
        shape_encloses(all[i].shape, vec_sub(middle, obstacle_shift(&all[i]))) &&
        obstacle_blocks(m, i))
      return true;
  return false;
}

/* Whether the whole mover, or else its middle, may take a way whose obstacles are listed. */
OUT_OF_LINE bool may_take(Mover *m, Vec way, bool is_whole) {
  List passages;
  list_open(&passages, &m->query->scratch, sizeof(Passage));
  bool may = true;
  for (uint32_t i = 0; may && i < m->obstacles.count; i++) {
    Obstacle o = *mover_obstacle(m, i);
    if (o.piece == INSIDE || (!is_whole && !is_kin(m, o.id))) continue;
    if (!is_whole) o = obstacle_for_copy(m, o, middle_scale(m));
    Passage p = {first_within(m, &o, m->position, way), 0};
    if (!(p.enters < 1)) continue;
    p.leaves = 1 - first_within(m, &o, vec_add(m->position, way), vec_negated(way));
    if (!obstacle_blocks(m, i)) continue;
    may = is_whole ? is_kin(m, o.id) : p.enters == 0 || shape_is_solid(o.shape);
    LIST_PUSH(&passages, Passage, p);
  }
  list_sort(&passages, passages_compare);
  double covered = 0;
  for (const Passage *p = passages.items, *end = p + passages.count; may && p < end; p++) {
    may = p->enters <= covered ||
          middle_is_enclosed(m, vec_step(m->position, way, covered / 2 + p->enters / 2));
    covered = greater(covered, p->leaves);
  }
  list_close(&passages);
  return may;
}

/* Whether a clear place is closer than all round it: heading back from it, the mover is wedged. */
static bool is_locally_closest(Mover *m, Vec way) {
  Vec from = m->position, back = vec_negated(span_unit(span_of(way)));
  bool may_be_enclosed = m->may_be_enclosed;
  mover_put(m, vec_add(from, way));
  contacts_gather(m, m->position);
  bool is_wedged = contacts_closing(m, back, 0) != NULL;
  if (is_wedged) {
    SlideDirection dir = contacts_slide_direction(m, back);
    is_wedged = !dir.is_open || dir.progress * vec_length(way) <= m->rounding;
  }
  mover_put(m, from);
  m->may_be_enclosed = may_be_enclosed;
  return is_wedged;
}

static bool is_way_out(Mover *m, Vec way, bool is_closest_of_all) {
  if (vec_is_zero(way) || !(is_closest_of_all || is_locally_closest(m, way))) return false;
  Box path = box_between(m->position, vec_add(m->position, way));
  if (!box_covers(m->region, path)) mover_broad_phase(m, path);
  bool may = may_take(m, way, true) && may_take(m, way, false);
  mover_drop_obstacles(m);
  return may;
}

static bool is_near_way(Mover *m, Vec way) {
  Obstacle itself = obstacle_for_copy(m, (Obstacle){.shape = m->shape, .piece = WHOLE}, 1);
  return obstacle_nearest(&itself, &m->space, vec_add(m->space.start, way)).gap <= itself.rounding;
}

/* Of two ways that are as long: the one further along the move, then the least y, then x. */
static bool wins_tie(const WaySearch *s, Vec way, Vec other) {
  Vec lead = vec_sub(way, other);
  double ahead = vec_dot(lead, s->toward), rounding = s->mover->rounding;
  if (fabs(ahead) > rounding) return ahead > 0;
  return fabs(lead.y) > rounding ? lead.y < 0 : lead.x < -rounding;
}

static bool beats_best(const WaySearch *s, Vec way, double length) {
  return vec_is_zero(s->best) ||
         (length <= s->best_length + s->mover->rounding && wins_tie(s, way, s->best));
}

/* Keeps the way to a clear place if it is the best so far. Returns whether its curve can lead to no
 * better one. A far way does not end the search while a near one may yet be found. */
static bool offer_way(WaySearch *s, Vec way, double length) {
  Mover *m = s->mover;
  s->closest = lesser(s->closest, length);
  bool is_near = length <= s->longest_near && is_near_way(m, way);
  if (!(is_near || (s->may_be_far && !s->is_near && beats_best(s, way, length))) ||
      !is_way_out(m, way, length == s->closest))
    return false;
  s->best = way;
  s->best_length = length;
  s->is_near = is_near;
  s->limit = greater(length + m->rounding, is_near ? 0 : s->longest_near);
  return is_near || length >= s->longest_near;
}

/* Takes a curve on through an obstacle that was met nearby, if that covers it too. From inside a
 * polygon, the mover has to go at least its inner radius to be clear. */
static bool skip_covered(WaySearch *s, Curve *c, const Obstacle *cover) {
  Mover *m = s->mover;
  Vec end = position_on(m, c, c->at);
  if (cover->piece == INSIDE) {
    double next = curve_place_within(c, space_inner_radius(&m->space));
    if (!(next > c->at) || !obstacle_encloses(m, cover, end)) return false;
    c->at = next;
    return true;
  }
  Obstacle o = obstacle_for_copy(m, *cover, 1);
  if (depth_in(m, &o, end) == 0) return false;
  skip_through(m, c, &o);
  return true;
}

/* Looks at where a curve has got to, and takes it on. Where obstacles lie thick, as along a finely
 * drawn outline, the last to cover a place nearby mostly spares a look at them all. */
static void follow_curve(WaySearch *s, Curve *c, Vec way) {
  Mover *m = s->mover;
  Vec end = vec_add(m->position, way);
  mover_fit_frame(m, end);
  Obstacle *last = s->is_thick ? last_cover(s, way) : NULL;
  if (last && last->shape && skip_covered(s, c, last)) return;
  uint32_t deepest = take_deepest(s, end);
  const Obstacle *cover = deepest == NONE ? NULL : mover_obstacle(m, deepest);
  if (last && cover) *last = *cover;
  if (cover && cover->piece != INSIDE) skip_through(m, c, cover);
  else if (!cover && offer_way(s, way, c->distance)) c->at = HUGE_VAL;
  else skip_clear(s, c);
}

static void search_ways(WaySearch *s) {
  for (;;) {
    double next = s->curves.count ? ((Curve *)s->curves.items)->distance : HUGE_VAL;
    if (s->horizon < lesser(next, s->limit)) {
      widen_horizon(s);
      continue;
    }
    if (!(next <= s->limit)) return;
    Curve c = curves_pop(s->curves.items, s->curves.count--);
    Vec way = curve_offset(&c, c.at);
    if (!vec_is_finite(vec_add(s->mover->position, way)) ||
        (s->is_near && !beats_best(s, way, c.distance)))
      continue;
    follow_curve(s, &c, way);
    if (!(c.at <= c.end)) continue;
    c.distance = vec_length(curve_offset(&c, c.at));
    push_curve(s, &c);
  }
}

INTERNAL bool find_way_out(Mover *m, bool may_be_far) {
  ASSERT(m->kin && m->scale == 1 && !m->is_embedded);
  Space *space = &m->space;
  double magnitude = space->magnitude;
  WaySearch s;
  s.longest_near =
      vec_length(vec_sub(space->core.max, space->core.min)) + 2 * space->body.radius + m->rounding;
  m->has_contacts = false; /* they do not last, so nothing is to be judged by them */
  s.mover = m;
  s.may_be_far = may_be_far;
  s.toward = vec_is_zero(m->wish) ? vec(0, -1) : span_unit(span_of(m->wish));
  s.limit = may_be_far ? DBL_MAX : lesser(s.longest_near, DBL_MAX);
  s.horizon = s.closest = s.best_length = HUGE_VAL;
  s.extent = 0;
  s.best = vec(0, 0);
  s.is_near = s.is_thick = false;
  list_open(&s.curves, &m->query->scratch, sizeof(Curve));
  item_notes_open(&s.taken, &m->query->scratch, sizeof(Taken));
  item_notes_open(&s.covers, &m->query->scratch, sizeof(Cover));
  take_deepest(&s, m->position);
  search_ways(&s);
  item_notes_close(&s.covers);
  item_notes_close(&s.taken);
  list_close(&s.curves);
  if (space->magnitude != magnitude) mover_set_frame(m, space->origin, magnitude);
  m->exit = vec_add(m->position, s.best);
  m->out = vec_is_zero(s.best) ? s.best : span_unit(span_of(s.best));
  return !vec_is_zero(s.best);
}
