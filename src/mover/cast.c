#include "cast.h"

#include "../shape/scan.h"
#include "responses.h"

/* The search for the first obstacle along a move. */
typedef struct {
  Vec move;
  double slack;
  double t; /* the fraction of the move that is free so far */
} Sweep;

static void sweep_obstacle(const Mover *m, Sweep *s, const Obstacle *o) {
  double touches = obstacle_entry(o, &m->space, m->position, s->move, 0, s->t);
  if (touches < s->t && obstacle_entry(o, &m->space, m->position, s->move, s->slack, 1) < 1)
    s->t = touches;
}

/* Among the obstacles that are listed. */
static void sweep_region(Mover *m, Sweep *s) {
  Vec start = vec_sub(m->position, m->space.origin), end = vec_step(start, s->move, s->t);
  Box swept = box_between(m->position, vec_step(m->position, s->move, s->t));
  for (const Obstacle *all = m->obstacles.items, *o = all, *last = all + m->obstacles.count;
       o < last; o++) {
    if (obstacle_is_behind(o, end) && obstacle_is_behind(o, start)) continue;
    if (o->touched || !boxes_meet(o->bounds, swept) || o->piece == INSIDE) continue;
    sweep_obstacle(m, s, mover_obstacle(m, (size_t)(o - all)));
    end = vec_step(start, s->move, s->t);
  }
}

static bool is_among_contacts(const Mover *m, const Obstacle *o) {
  uint64_t order = obstacle_order(m, o);
  const Contact *low = contacts_begin(m), *high = contacts_end(m);
  while (low < high) {
    const Contact *middle = low + (high - low) / 2;
    if (middle->order == order) return true;
    if (middle->order < order) low = middle + 1;
    else high = middle;
  }
  return false;
}

/* Against an obstacle that is built for the purpose. */
static void sweep_piece(Mover *m, Sweep *s, Obstacle *o) {
  if (is_among_contacts(m, o)) return;
  obstacle_build(o, &m->space);
  sweep_obstacle(m, s, o);
  m->space.faces.count = o->first;
}

static void sweep_shape(Mover *m, Sweep *s, const Shape *shape, ItemId id, const Placed *placed) {
  Obstacle o = {.shape = shape, .placed = placed, .id = id, .piece = WHOLE};
  if (is_one_obstacle(shape)) {
    sweep_piece(m, s, &o);
    return;
  }
  Box from = box_moved(mover_bounds(m, box_at(m->position)), vec_negated(obstacle_shift(&o)));
  Scan scan;
  scan_cast(&scan, shape, from, span_of(s->move), s->t, box_union(from, box_moved(from, s->move)));
  for (Piece piece; scan_next(&scan, &piece); scan_limit(&scan, s->t)) {
    o.piece = scan.index;
    sweep_piece(m, s, &o);
  }
}

/* Among everything, nearest first. */
static void sweep_world(Mover *m, Sweep *s) {
  for (const Placed *p = m->placed; p && p < m->placed + m->placed_count; p++)
    sweep_shape(m, s, p->shape, p->id, p);
  if (!m->meets_world) return;
  Search search;
  search_cast(&search, query_tree(m->query), mover_bounds(m, box_at(m->position)), span_of(s->move),
              s->t, m->query->mask);
  for (ItemId id; (id = mover_next_item(m, &search)) != NONE; search_limit(&search, s->t))
    sweep_shape(m, s, query_shape(m->query, id), id, NULL);
}

/* The fraction of a move that stays in the region. */
static double fraction_in_region(const Mover *m, Vec move) {
  Vec low = vec_sub(m->region.min, m->position), high = vec_sub(m->region.max, m->position);
  double t = 1;
  if (move.x != 0) t = lesser(t, (move.x > 0 ? high.x : low.x) / move.x);
  if (move.y != 0) t = lesser(t, (move.y > 0 ? high.y : low.y) / move.y);
  return t;
}

/* The fraction of the way to a goal that is free. The slack suits the nearer end to the origin, as
 * the next call will judge an overlap by the coordinates there. */
static double first_touch(Mover *m, Vec goal) {
  double magnitude = lesser(vec_max_norm(m->position), vec_max_norm(goal)) + m->space.size;
  Sweep s = {vec_sub(goal, m->position), CAST_SHARE * space_rounding(&m->space, magnitude), 1};
  double listed = box_covers(m->region, box_at(goal)) ? 1 : fraction_in_region(m, s.move);
  double likely = 1.5 * m->stride / vec_max_norm(s.move);
  if (likely > 0 && likely < listed) {
    s.t = likely;
    sweep_region(m, &s);
    if (s.t < likely) return s.t;
  }
  s.t = listed;
  sweep_region(m, &s);
  if (s.t < listed || listed == 1) return s.t;
  s.t = 1;
  sweep_world(m, &s);
  return s.t;
}

/* A heading that runs along a face may lead into it by a rounding. The goal is lifted onto the
 * face, so that these never add up. */
static Vec lift_goal(const Mover *m, const Contact *c, Vec goal) {
  const Obstacle *o = contact_obstacle(m, c);
  if (c->overlapping || c->curved || !box_covers(o->bounds, box_at(goal))) return goal;
  const Face *faces = obstacle_faces(o, &m->space);
  double right = face_gap(&faces[c->faces[RIGHT_SIDE]], &m->space, goal);
  double left = face_gap(&faces[c->faces[LEFT_SIDE]], &m->space, goal);
  SectorSide side = left > right ? LEFT_SIDE : RIGHT_SIDE;
  return greater(left, right) < 0
             ? onto_line(goal, contact_snap(m, c, side), contact_normal(c, side))
             : goal;
}

/* Reports the contacts that a segment crosses as it sets off, and returns its goal, lifted. */
static Vec set_off(Mover *m, const PathSegment *segment) {
  Vec goal = segment->goal;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (!contact_passes(c)) goal = lift_goal(m, c, goal);
    else if (c->response == GEOM2D_PASS_THROUGH &&
             sector_closes(&c->sector, segment->heading, segment->tolerance))
      mover_report(m, c, contact_facing(m, c, segment->heading));
  return goal;
}

INTERNAL bool mover_cast(Mover *m, const PathSegment *segment, SlideDirection *dir) {
  /* Each stop is at another piece, and a stop for no headway is allowed a few times in a row. */
  enum { MAX_IDLE_STOPS = 4 };
  for (uint32_t stops = 0, idle = 0; stops < MAX_COUNT && idle < MAX_IDLE_STOPS; stops++) {
    contacts_gather(m, segment->goal);
    if (contacts_closing(m, segment->heading, segment->tolerance)) {
      *dir = contacts_slide_direction(m, segment->heading);
      return true;
    }
    Vec goal = set_off(m, segment), from = m->position, move = vec_sub(goal, from);
    if (vec_is_zero(move) || !vec_is_finite(move)) break;
    double t = first_touch(m, goal);
    m->position = t < 1 ? vec_step(from, move, t) : goal;
    m->has_contacts = false;
    if (!(t < 1)) break;
    m->stride = vec_max_norm(vec_sub(m->position, from));
    idle = m->stride > m->rounding ? 0 : idle + 1;
  }
  return false;
}

INTERNAL bool mover_cast_onto(Mover *m, PathSegment segment, SlideDirection *dir) {
  if (!mover_cast(m, &segment, dir)) return false;
  m->position = contact_snap(m, dir->contact, dir->side);
  return true;
}
