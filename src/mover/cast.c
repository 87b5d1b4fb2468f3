#include "cast.h"

#include "../shape/scan.h"

/* Where a move first touches an obstacle. They are met in order of `t`, and then of `order`. */
typedef struct {
  double t;
  uint64_t order;
} Touch;

/* The search for the next obstacle along a move. Each is measured from the start of the move, so
 * those that the mover has passed through on the way leave no trace in the result. */
typedef struct {
  Vec from, move;
  const Curve *arc; /* that the move follows, or NULL */
  uint64_t rounded; /* the order of the obstacle whose arc that is */
  double slack;
  Touch passed; /* the last of those, where the mover now is; at the start, its `t` is -1 */
  Touch next;   /* the best so far */
} TouchSearch;

INLINE bool touch_is_before(Touch a, Touch b) { return a.t != b.t ? a.t < b.t : a.order < b.order; }

static void cast_at_obstacle(const Mover *m, TouchSearch *s, const Obstacle *o,
                             bool may_touch_start) {
  double limit = s->next.t * (1 + ROUNDING) + SMALLEST; /* so that a tie is seen as one */
  double t = obstacle_entry(o, &m->space, s->from, s->move, 0, limit);
  if (t > s->next.t) return;
  Touch touch = {t, obstacle_order(m, o)};
  if (touch_is_before(touch, s->next) && touch_is_before(s->passed, touch) &&
      obstacle_entry(o, &m->space, s->from, s->move, s->slack, 1) < 1 &&
      !(may_touch_start && obstacle_nearest(o, &m->space, s->from).gap <= o->rounding))
    s->next = touch;
}

/* Among the obstacles that are listed. */
static void cast_in_region(Mover *m, TouchSearch *s) {
  bool is_at_start = s->passed.t < 0;
  Vec here = vec_sub(m->position, m->space.origin), start = vec_sub(s->from, m->space.origin);
  Vec end = vec_step(start, s->move, s->next.t);
  Box swept = box_between(m->position, vec_step(s->from, s->move, s->next.t));
  for (const Obstacle *all = m->obstacles.items, *o = all, *last = all + m->obstacles.count;
       o < last; o++) {
    if (o->state == IGNORED || (o->state == TOUCHED && is_at_start) ||
        !obstacle_may_be_met(o, swept, here, end))
      continue;
    cast_at_obstacle(m, s, mover_obstacle(m, (size_t)(o - all)), !is_at_start);
    end = vec_step(start, s->move, s->next.t);
  }
}

/* Against an obstacle that is built for the purpose. */
static void cast_at_piece(Mover *m, TouchSearch *s, Obstacle *o) {
  obstacle_build(o, &m->space);
  cast_at_obstacle(m, s, o, true);
  m->space.faces.count = o->first;
}

/* The fraction of the move from where the mover is to the best touch so far. */
INLINE double cast_left(const TouchSearch *s) { return s->next.t - greater(s->passed.t, 0); }

static void cast_at_shape(Mover *m, TouchSearch *s, const Shape *shape, ItemId id,
                          const Placed *placed) {
  Obstacle o = {
      .shape = shape, .placed = placed, .id = id, .piece = WHOLE, .scale = scale_against(m, id)};
  if (is_one_obstacle(shape)) {
    cast_at_piece(m, s, &o);
    return;
  }
  Box from = box_moved(mover_bounds(m, box_at(m->position)), vec_negated(obstacle_shift(&o)));
  Scan scan;
  scan_cast(&scan, shape, from, span_of(s->move), cast_left(s),
            box_union(from, box_moved(from, s->move)));
  for (Piece piece; scan_next(&scan, &piece); scan_limit(&scan, cast_left(s))) {
    o.piece = scan.index;
    cast_at_piece(m, s, &o);
  }
}

/* Among everything, nearest first. */
static void cast_in_world(Mover *m, TouchSearch *s) {
  for (const Placed *p = m->placed; p && p < m->placed + m->placed_count; p++)
    cast_at_shape(m, s, p->shape, p->id, p);
  if (!m->meets_world) return;
  Search search;
  search_cast(&search, query_tree(m->query), mover_bounds(m, box_at(m->position)), span_of(s->move),
              cast_left(s), mover_mask(m));
  for (ItemId id; (id = mover_next_item(m, &search)) != NONE; search_limit(&search, cast_left(s)))
    cast_at_shape(m, s, query_shape(m->query, id), id, NULL);
}

/* The fraction of the move at which the mover leaves the region. */
static double fraction_in_region(const Mover *m, const TouchSearch *s) {
  if (!box_covers(m->region, box_at(m->position))) return 0;
  if (box_covers(m->region, box_at(vec_add(s->from, s->move)))) return 1;
  Vec low = vec_sub(m->region.min, s->from), high = vec_sub(m->region.max, s->from);
  double t = 1;
  if (s->move.x != 0) t = lesser(t, (s->move.x > 0 ? high.x : low.x) / s->move.x);
  if (s->move.y != 0) t = lesser(t, (s->move.y > 0 ? high.y : low.y) / s->move.y);
  return t;
}

/* Finds the next touch, or returns false if the rest of the move is free. Along a curve of short
 * edges, that is likely to be about as far off as the last, and most obstacles need no look. */
static bool find_touch(Mover *m, TouchSearch *s) {
  const double strides = 1.5; /* to try first; this only decides the speed */
  double listed = fraction_in_region(m, s);
  double likely =
      m->stride > 0 ? greater(s->passed.t, 0) + strides * m->stride / vec_max_norm(s->move) : 1;
  if (likely < listed) {
    s->next = (Touch){likely, 0};
    cast_in_region(m, s);
    if (s->next.t < likely) return true;
  }
  s->next = (Touch){listed, 0};
  if (listed > 0) cast_in_region(m, s);
  if (s->next.t < listed || listed == 1) return s->next.t < 1;
  s->next = (Touch){1, 0};
  cast_in_world(m, s);
  return s->next.t < 1;
}

/* The same along an arc. That can curve into what it starts on, other than its own obstacle, so it
 * is stopped only where it has sunk by the slack. An arc bulges from its chord by less than the
 * chord's length. */
OUT_OF_LINE bool find_touch_on_arc(Mover *m, TouchSearch *s) {
  Box path = box_grown(box_between(s->from, vec_add(s->from, s->move)), vec_max_norm(s->move));
  if (!box_covers(m->region, path)) mover_broad_phase(m, path);
  s->next = (Touch){1, 0};
  for (uint32_t i = 0; i < m->obstacles.count; i++) {
    const Obstacle *o = (const Obstacle *)m->obstacles.items + i;
    if (o->piece == INSIDE || !boxes_meet(o->bounds, path) || obstacle_order(m, o) == s->rounded)
      continue;
    double depth = -obstacle_nearest(mover_obstacle(m, i), &m->space, s->from).gap;
    Curve part = *s->arc;
    if (depth > o->rounding ||
        !curve_clip(&part, s->from, o, &m->space, greater(depth, 0) + s->slack))
      continue;
    Touch touch = {part.at / s->arc->end, obstacle_order(m, o)};
    if (touch_is_before(touch, s->next) && touch_is_before(s->passed, touch)) s->next = touch;
  }
  return s->next.t < 1;
}

/* Whether the mover, which has just touched an obstacle, passes through it. */
static bool passes_through(Mover *m, uint64_t order, const PathSegment *segment) {
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (c->order != order) continue;
    if (contact_blocks(m, c, segment->heading)) return false;
    if (c->response == GEOM2D_PASS_THROUGH &&
        !contacts_closing(m, segment->heading, segment->tolerance))
      mover_report(m, c, contact_facing(m, c, segment->heading));
    return true;
  }
  return false;
}

/* Goes toward a goal as far as the first obstacle that blocks, and returns whether there is one. */
static bool advance(Mover *m, PathSegment segment, Vec goal, const Curve *arc, uint64_t rounded) {
  Space *space = &m->space;
  TouchSearch s = {
      .from = m->position,
      .move = vec_sub(goal, m->position),
      .arc = arc,
      .rounded = rounded,
      .slack = mover_slack(m, vec_max_norm(goal) < vec_max_norm(m->position) ? goal : m->position),
      .passed = {-1, 0}};
  Vec origin = space->origin;
  double magnitude = space->magnitude, start = m->t;
  for (; arc ? find_touch_on_arc(m, &s) : find_touch(m, &s); s.passed = s.next) {
    Vec offset = arc ? curve_offset(arc, s.next.t * arc->end) : vec_times(s.move, s.next.t);
    Vec stop = vec_add(s.from, offset);
    if (arc)
      segment.heading = vec_times(vec_left(vec_sub(offset, arc->base)), arc->side / arc->radius);
    m->stride = vec_max_norm(vec_sub(stop, m->position));
    m->t = start + (m->until - start) * s.next.t;
    mover_put(m, stop);
    contacts_gather(m, segment.goal);
    if (!passes_through(m, s.next.order, &segment)) return true;
    if (space->magnitude != magnitude || !vec_equal(space->origin, origin))
      mover_set_frame(m, origin, magnitude);
  }
  mover_put(m, goal);
  return false;
}

/* A heading that runs along a face may lead into it by its tolerance. The goal is lifted onto the
 * face, so that these never add up. A face that ends sooner is too short to aim by, so it counts
 * only if the mover would otherwise overlap it. */
static Vec lift_goal(Mover *m, Contact *c, Vec goal) {
  const Obstacle *o = contact_obstacle(m, c);
  if (c->overlapping || c->curved) return goal;
  const Face *faces = obstacle_faces(o, &m->space);
  double right = face_gap(&faces[c->faces[RIGHT_SIDE]], &m->space, goal);
  if (LIKELY(right >= 0)) return goal;
  double left = face_gap(&faces[c->faces[LEFT_SIDE]], &m->space, goal);
  SectorSide side = left > right ? LEFT_SIDE : RIGHT_SIDE;
  Vec normal = contact_normal(c, side);
  bool sinks = left < 0 && (box_covers(o->bounds, box_at(goal)) ||
                            obstacle_entry(o, &m->space, m->position, vec_sub(goal, m->position),
                                           o->rounding, 1) < 1);
  if (!sinks || !contact_blocks(m, c, vec_negated(normal))) return goal;
  return onto_line(goal, contact_snap(m, c, side), normal);
}

/* Reports the contacts that a segment crosses as it sets off, and returns its goal, lifted. */
static Vec set_off(Mover *m, const PathSegment *segment) {
  Vec goal = segment->goal;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (!sector_closes(&c->sector, segment->heading, segment->tolerance))
      goal = lift_goal(m, c, goal);
    else if (c->response == GEOM2D_PASS_THROUGH)
      mover_report(m, c, contact_facing(m, c, segment->heading));
  }
  return goal;
}

INTERNAL bool mover_cast(Mover *m, const PathSegment *segment, SlideDirection *dir) {
  ASSERT(m->t <= m->until);
  for (int idle = 0; idle < MAX_IDLE_STOPS;) {
    contacts_gather(m, segment->goal);
    if (contacts_closing(m, segment->heading, segment->tolerance)) {
      *dir = contacts_slide_direction(m, segment->heading);
      return true;
    }
    Vec goal = set_off(m, segment), from = m->position, move = vec_sub(goal, from);
    if (vec_is_zero(move) || !vec_is_finite(move) || !advance(m, *segment, goal, NULL, 0)) break;
    /* The rounding of a speck is less than the step from one double to the next. */
    double headway = greater(m->rounding, rounding_at(vec_max_norm(from)));
    idle = vec_max_norm(vec_sub(m->position, from)) > headway ? 0 : idle + 1;
  }
  m->t = m->until;
  return false;
}

/* Near a corner, the face's line runs on above the obstacle, or into another. After a long fall,
 * rounding is coarse enough to hide that. To the next call it would be a gap, and the ground would
 * be lost, or an overlap, and a one-way item would let go. So the mover is dropped onto the nearest
 * surface, and lifted out of any other. */
INTERNAL void mover_snap_to_face(Mover *m, const Contact *c, SectorSide side) {
  Vec from = m->position;
  mover_adjust(m, contact_snap(m, c, side));
  double slack = mover_slack(m, from);
  bool has_come_far =
      m->contacts.count > 1 && m->space.magnitude > vec_max_norm(from) + 4 * m->space.size;
  if (c->overlapping ||
      LIKELY(greater(vec_max_norm(vec_sub(m->position, from)), fabs(c->gap)) <= slack &&
             !has_come_far))
    return;
  Feature ground = obstacle_nearest(contact_obstacle(m, c), &m->space, m->position);
  for (Contact *other = contacts_begin(m); ground.gap > slack && other < contacts_end(m); other++) {
    Feature near = obstacle_nearest(contact_obstacle(m, other), &m->space, m->position);
    if (!other->overlapping && near.gap < ground.gap &&
        vec_dot(near.normal, contact_normal(c, side)) > 0 &&
        contact_blocks(m, other, vec_negated(near.normal)))
      ground = near;
  }
  if (ground.gap > slack) mover_adjust(m, vec_step(m->position, ground.normal, -ground.gap));
  for (Contact *other = contacts_begin(m); other < contacts_end(m); other++) {
    if (other->overlapping) continue;
    Feature near = obstacle_nearest(contact_obstacle(m, other), &m->space, m->position);
    if (near.gap < -slack && contact_blocks(m, other, vec_negated(near.normal)))
      mover_adjust(m, vec_step(m->position, near.normal, -near.gap));
  }
}

INTERNAL bool mover_cast_onto(Mover *m, PathSegment segment, SlideDirection *dir) {
  if (!mover_cast(m, &segment, dir)) return false;
  mover_snap_to_face(m, dir->contact, dir->side);
  return true;
}

INTERNAL bool mover_cast_round(Mover *m, PathSegment segment, const Contact *on, const Curve *arc) {
  ASSERT(m->has_contacts && arc->radius > 0);
  set_off(m, &segment);
  if (advance(m, segment, segment.goal, arc, on->order)) return true;
  m->t = m->until;
  return false;
}
