/* Moving an item and sliding it along what blocks it.
 *
 * The mover heads for a goal. At each contact it is put exactly on the surface, and the goal is
 * projected onto that surface. Overlaps no deeper than the rounding of the coordinates do not
 * block, so seams cannot snag it; and since each contact puts it back on the surface, such overlaps
 * never add up. */
#ifndef GEOM2D_WORLD_MOVE_H
#define GEOM2D_WORLD_MOVE_H

#include "../core/shape/copy.h"
#include "../core/verb/sweep.h"
#include "cast.h"

/* 16 to 32 units in the last place. */
#define LOOSENESS 0x1p-48

/* A leg no longer than this many times the slack has stood still. */
#define NO_HEADWAY 1024

/* After this many contacts in one move, or this many in a row without headway, the mover stays at
 * the last. */
enum { MAX_LEGS = 1024, MAX_IDLE_LEGS = 12 };

/* What a filter function last said of a piece, so that it is asked once about each contact. */
typedef struct {
  uint32_t item, piece;
  Response response;
  bool overlapping;
  Vec normal;
} Verdict;

static int verdict_order(const void *a, const void *b) {
  const Verdict *p = a, *q = b;
  return p->item != q->item ? compare(p->item, q->item) : compare(p->piece, q->piece);
}

typedef struct {
  Query *query;
  uint32_t slot;
  ShapeCopy copy;
  Hull form; /* the mover with its position at the origin; only for hull_support */
  Vec position, goal;
  Vec wish;        /* the direction that was asked for, about a unit long */
  Vec last_normal; /* of the last contact, or zero */
  Cone corner;     /* of the last contact if it was slid along, less what has been ruled out */
  Vec corner_goal; /* the goal before that contact */
  Sweep sweep;
  Box searched;
  List nearby, verdicts, *contacts;
  size_t sorted_verdicts; /* the rest are of pieces that will not come up before the next sort */
  int idle_legs;
  bool wants_points;
} Move;

INLINE bool interiors_meet(Box a, Box b) {
  return (a.min.x < b.max.x) & (b.min.x < a.max.x) & (a.min.y < b.max.y) & (b.min.y < a.max.y);
}

INLINE void move_consider(Move *m, uint32_t slot) {
  const Shape *other = query_shape(m->query, slot);
  if (interiors_meet(m->sweep.swept, shape_bounds(other))) sweep_gather(&m->sweep, other, slot);
}

/* A short move lists the items around it. Its later legs mostly stay among those. */
static void gather_nearby(Move *m, const Tree *tree) {
  if (!box_covers(m->searched, m->sweep.swept)) {
    Search search;
    m->searched = m->sweep.swept;
    m->nearby.count = 0;
    search_box(&search, tree, m->searched, m->query->mask);
    for (uint32_t slot; (slot = next_masked(m->query, &search)) != NONE;) {
      LIST_PUSH(&m->nearby, uint32_t, slot);
      m->nearby.count -= slot == m->slot;
    }
  }
  for (size_t i = 0; i < m->nearby.count; i++) move_consider(m, ((uint32_t *)m->nearby.items)[i]);
}

static void gather_ahead(Move *m, const Tree *tree) {
  Search search;
  search_cast(&search, tree, m->sweep.from, span_of(m->sweep.move), 1, m->query->mask);
  for (uint32_t slot; (slot = next_masked(m->query, &search)) != NONE;
       search_limit(&search, m->sweep.limit))
    if (slot != m->slot) move_consider(m, slot);
}

/* Lists what the rest of the move would touch, in order. */
static void move_gather(Move *m) {
  Sweep *s = &m->sweep;
  const Tree *tree = query_tree(m->query);
  bool eager = !m->query->ask;
  do {
    sweep_aim(s, &m->copy.shape, vec_sub(m->goal, m->position), eager);
    if (vec_max_norm(s->move) <= 4 * tree->frame.grain) gather_nearby(m, tree);
    else gather_ahead(m, tree);
    eager = false;
  } while (s->eager && s->overlapped);
  sweep_order(s);
}

/* A surface that is slid along again, or an outline that is crossed again, is one contact. */
static bool is_reported(const Move *m, const Contact *touch, Response response) {
  if (response == BOUNCE || (response == PASS_THROUGH && touch->piece == WHOLE)) return false;
  const ItemHit *contacts = m->contacts->items;
  for (size_t i = m->contacts->count; i-- > 0;)
    if (contacts[i].id == touch->item &&
        (response == PASS_THROUGH ||
         normals_agree(contacts[i].collision.normal, touch->impact.normal)))
      return true;
  return false;
}

static void move_report(Move *m, const Contact *touch, Response response) {
  if (is_reported(m, touch, response)) return;
  Vec at = m->wants_points ? contact_point(&m->sweep, touch) : m->position;
  LIST_PUSH(m->contacts, ItemHit,
            (ItemHit){{touch->impact.t, at, touch->impact.normal}, touch->item, 0});
}

static void sort_verdicts(Move *m) {
  if (m->sorted_verdicts < m->verdicts.count) list_sort(&m->verdicts, verdict_order);
  m->sorted_verdicts = m->verdicts.count;
}

static Response move_ask(Move *m, const Contact *touch) {
  Query *q = m->query;
  if (!q->ask) return SLIDE;
  Verdict now = {touch->item, touch->piece, IGNORE, touch->impact.overlapping,
                 touch->impact.normal};
  Verdict *last = bsearch(&now, m->verdicts.items, m->sorted_verdicts, sizeof now, verdict_order);
  if (last && (last->response == PASS_THROUGH ||
               (last->overlapping == now.overlapping && normals_agree(last->normal, now.normal))))
    return last->response;
  now.response =
      query_ask(q, touch->item, &(ContactFacts){touch->impact.normal, touch->impact.depth});
  *(last ? last : (Verdict *)list_add(&m->verdicts)) = now;
  if (now.response == PASS_THROUGH) move_report(m, touch, now.response);
  return now.response;
}

INLINE bool response_blocks(Response r) { return r != IGNORE && r != PASS_THROUGH; }

/* The first touch that blocks, or NULL. */
static const Contact *move_blocker(Move *m, Response *response) {
  List *list = &m->sweep.contacts;
  Contact *contacts = list->items;
  sort_verdicts(m);
  if (m->sweep.overlapped) { /* only what is solid can be a floor to follow */
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
      if (!contacts[i].impact.overlapping || response_blocks(move_ask(m, &contacts[i])))
        contacts[kept++] = contacts[i];
    list->count = kept;
    sort_verdicts(m);
    sweep_settle(&m->sweep);
  }
  for (size_t i = 0; i < list->count; i++)
    if (response_blocks(*response = move_ask(m, &contacts[i]))) return &contacts[i];
  return NULL;
}

/* The nearest point to p on the line through `on`. Along an axis, nothing is rounded. */
INLINE Vec onto_surface(Vec p, Vec on, Vec normal) {
  if (normal.y == 0) return vec(on.x, p.y);
  if (normal.x == 0) return vec(p.x, on.y);
  return vec_step(p, normal, vec_dot(vec_sub(on, p), normal));
}

/* Whether an overlap is beyond rounding, and so is not undone. */
INLINE bool stays_overlapping(const Contact *touch, double slack) {
  return touch->impact.depth > 256 * slack || !contact_has_hull(touch);
}

/* The position at a touch: on the surface, unless the mover stays sunk. */
static Vec contact_position(const Move *m, const Contact *touch, double slack) {
  const Impact *impact = &touch->impact;
  Vec p = vec_step(m->position, m->sweep.move, impact->t), normal = impact->normal;
  if (stays_overlapping(touch, slack)) return p;
  Hull hull;
  shape_hull(touch->shape, touch->piece, &hull);
  Vec corner = vec_sub(hull_support(&hull, normal), hull_support(&m->form, vec_negated(normal)));
  return onto_surface(p, vec_step(corner, normal, hull.radius + m->form.radius), normal);
}

/* Goes to a touch and turns. Returns whether there is further to go. */
static bool move_turn(Move *m, const Contact *touch, Response response) {
  double slack = sweep_slack(&m->sweep, shape_bounds(touch->shape));
  Vec normal = touch->impact.normal, from = m->position, beyond = m->goal;
  m->position = contact_position(m, touch, slack);
  if (response == STOP) return false;
  bool stood = vec_max_norm(vec_sub(m->position, from)) <= NO_HEADWAY * slack;
  m->idle_legs = stood ? m->idle_legs + 1 : 0;
  if (m->idle_legs > MAX_IDLE_LEGS) return false;
  Vec last_normal = m->last_normal;
  m->last_normal = normal;
  m->corner = response == SLIDE ? touch->impact.cone : cone_of(normal);
  m->corner_goal = beyond;
  /* In a gap of its own size, there is no room to bounce. */
  bool bounces = response == BOUNCE && !(stood && normals_agree(normal, vec_negated(last_normal)));
  m->goal = onto_surface(beyond, m->position, normal);
  if (bounces) m->goal = vec_add(m->goal, vec_sub(m->goal, beyond));
  Vec rest = vec_sub(m->goal, m->position);
  double noise = LOOSENESS * greater(greater(vec_max_norm(beyond), vec_max_norm(from)), DBL_MIN);
  if (!vec_is_finite(rest) || vec_max_norm(rest) <= noise) return false;
  /* Any deepening of an overlap blocks, so there the goal's rounding must err outward. */
  if (stays_overlapping(touch, slack) && normal.x != 0 && normal.y != 0)
    m->goal = vec_step(m->goal, normal, noise / 2);
  if (bounces) m->wish = span_unit(span_of(rest));
  bool wedged = !bounces && stood && vec_dot(rest, last_normal) < -noise;
  return !wedged && vec_dot(rest, m->wish) > 0;
}

/* A corner allows a fan of normals. If the one that was taken runs straight into another piece,
 * this takes one that suits both, or else the fan's other end. Returns whether it set a new goal.
 */
static bool move_reconsider(Move *m, const Contact *touch) {
  if (!cone_is_open(m->corner)) return false;
  double slack = sweep_slack(&m->sweep, shape_bounds(touch->shape));
  if (touch->impact.t * vec_max_norm(m->sweep.move) > NO_HEADWAY * slack) return false;
  Vec taken = m->last_normal, wanted = vec_sub(m->corner_goal, m->position);
  Cone fan = m->corner;
  if (!cone_narrow(&fan, touch->impact.cone) || cone_holds(fan, taken))
    fan = cone_of(normals_agree(taken, m->corner.left) ? m->corner.right : m->corner.left);
  Vec normal = cone_gentlest(fan, wanted), goal = onto_surface(m->corner_goal, m->position, normal);
  ItemHit *last = (ItemHit *)m->contacts->items + m->contacts->count - 1;
  if (vec_equal(last->collision.normal, taken)) last->collision.normal = normal;
  m->corner = fan;
  m->last_normal = normal;
  m->goal = vec_dot(vec_sub(goal, m->position), m->wish) > 0 ? goal : m->position;
  return true;
}

static void mover_form(const Shape *s, Hull *form) {
  if (s->kind == CIRCLE) hull_of_piece(form, piece_between(vec(0, 0), vec(0, 0)), s->circle.radius);
  else if (s->kind == RECT) hull_of_box(form, (Box){{0, 0}, s->points[1]});
  else hull_of_polygon(form, s->outline->form, s->outline->count, box_at(vec(0, 0)));
}

/* Finds where a mover ends up, for world_place, and lists its contacts as ItemHit. */
static Flaw world_move(Query *q, uint32_t slot, Vec by, List *contacts, bool wants_points,
                       Vec *end) {
  const Shape *mover = query_shape(q, slot);
  Move m;
  m.position = *end = shape_position(mover);
  m.goal = vec_add(m.position, by);
  if (!vec_is_finite(vec_sub(m.goal, m.position)) ||
      !box_is_finite(box_moved(shape_bounds(mover), by)))
    return TOO_LARGE;
  if (vec_equal(m.goal, m.position)) return VALID;
  m.query = q;
  m.slot = slot;
  m.wish = vec_times(by, normalizer(vec_max_norm(by)));
  m.last_normal = vec(0, 0);
  m.corner = cone_of(m.last_normal);
  m.corner_goal = m.goal;
  m.idle_legs = 0;
  m.sorted_verdicts = 0;
  m.contacts = contacts;
  m.wants_points = wants_points;
  m.sweep.looseness = LOOSENESS;
  mover_form(mover, &m.form);
  copy_open(&m.copy, mover, &q->scratch);
  list_open(&m.sweep.contacts, &q->scratch, sizeof(Contact));
  m.searched = (Box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  list_open(&m.nearby, &q->scratch, sizeof(uint32_t));
  list_open(&m.verdicts, &q->scratch, sizeof(Verdict));
  for (int leg = 0; leg < MAX_LEGS; leg++) {
    move_gather(&m);
    Response response = SLIDE;
    const Contact *touch = move_blocker(&m, &response);
    if (!touch) {
      m.position = m.goal;
      break;
    }
    if (move_reconsider(&m, touch)) {
      if (vec_equal(m.goal, m.position)) break;
      continue;
    }
    move_report(&m, touch, response);
    if (!move_turn(&m, touch, response) || shape_place(&m.copy.shape, m.position) != VALID) break;
  }
  list_close(&m.nearby);
  list_close(&m.verdicts);
  list_close(&m.sweep.contacts);
  copy_close(&m.copy);
  *end = m.position;
  return vec_is_finite(m.position) ? VALID : TOO_LARGE;
}

#endif
