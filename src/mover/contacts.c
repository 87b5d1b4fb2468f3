#include "contacts.h"

#include "../base/sort.h"
#include "../shape/locate.h"

INLINE double face_length(const Obstacle *o, const Space *space, uint32_t i) {
  const Face *faces = obstacle_faces(o, space);
  return vec_max_norm(vec_sub(faces[face_after(o, i)].from, faces[i].from));
}

/* A contact's faces are those whose lines are within rounding. So an arc counts as the flat face
 * beside it for as long as the two cannot be told apart, and a ball at a seam gets no tilt. */
OUT_OF_LINE void find_touched_faces(const Mover *m, const Obstacle *o, Contact *c) {
  const Space *space = &m->space;
  const Face *faces = obstacle_faces(o, space);
  uint32_t right = c->faces[RIGHT_SIDE], left = right, spare = o->count;
  if (c->curved && spare && face_gap(&faces[right], space, m->position) < -o->rounding)
    right = left = face_before(o, right);
  if (c->curved && (!spare || face_gap(&faces[right], space, m->position) < -o->rounding)) return;
  while (--spare && face_gap(&faces[face_before(o, right)], space, m->position) >= -o->rounding)
    right = face_before(o, right);
  for (; spare && face_gap(&faces[face_after(o, left)], space, m->position) >= -o->rounding;
       spare--)
    left = face_after(o, left);
  double length = greater(face_length(o, space, right), face_length(o, space, left));
  c->sector = (Sector){faces[right].normal, faces[left].normal,
                       lesser(c->sector.tolerance, o->rounding / length)};
  c->faces[RIGHT_SIDE] = right;
  c->faces[LEFT_SIDE] = left;
  c->curved = false;
}

/* Turns an overlapping contact toward the nearest way out of its own obstacle. */
INLINE void face_overlap(const Mover *m, const Obstacle *o, Feature near, Contact *c) {
  c->sector.tolerance = lesser(c->sector.tolerance, o->rounding / m->space.size);
  if (o->piece == INSIDE) return;
  feature_toward(&near, o, &m->space, m->position, m->wish);
  contact_set_overlap(c, near.normal, -near.gap);
  c->faces[RIGHT_SIDE] = c->faces[LEFT_SIDE] = near.face;
  c->curved = near.curved;
}

ALWAYS_INLINE void describe_contact(const Mover *m, uint32_t index, Feature near, Contact *c) {
  const Obstacle *o = (const Obstacle *)m->obstacles.items + index;
  /* A chord that leaves an arc of radius r by an angle a gets r a^2 / 2 deep. */
  double tolerance = o->radius > 0 ? sqrt(2 * o->rounding / o->radius) : 1;
  c->sector = (Sector){near.normal, near.normal, tolerance};
  c->gap = near.gap;
  c->room = o->radius > 0 ? o->radius * tolerance / 2 : near.room;
  c->order = obstacle_order(m, o);
  c->obstacle = index;
  c->faces[RIGHT_SIDE] = c->faces[LEFT_SIDE] = near.face;
  c->response = GEOM2D_IGNORE;
  c->is_judged = c->is_back[RIGHT_SIDE] = c->is_back[LEFT_SIDE] = false;
  c->curved = near.curved;
  c->overlapping = near.gap < -o->rounding;
  if (c->overlapping) face_overlap(m, o, near, c);
  else if (near.gap > o->rounding) c->sector.tolerance = 0;
  else if (!(near.room > o->rounding)) find_touched_faces(m, o, c);
  else c->sector.tolerance = lesser(tolerance, o->rounding / face_length(o, &m->space, near.face));
}

INTERNAL bool obstacle_encloses(const Mover *m, const Obstacle *o, Vec position) {
  Vec point = vec_sub(space_inner_point(&m->space, position), obstacle_shift(o));
  return vec_is_finite(point) && shape_encloses(o->shape, point);
}

/* For an INSIDE obstacle: the polygon's nearest edge, and how far the mover is from being out by
 * that. This searches the polygon's tree, so the depth hardly matters. */
OUT_OF_LINE Feature nearest_edge(const Mover *m, const Obstacle *o, bool is_inside) {
  Vec point = vec_sub(space_inner_point(&m->space, m->position), obstacle_shift(o));
  PointProjection nearest = {.clearance = HUGE_VAL};
  uint32_t edge = NONE;
  Scan scan;
  scan_near(&scan, o->shape, box_at(point));
  for (Piece piece; scan_next(&scan, &piece); scan_limit(&scan, nearest.clearance)) {
    PointProjection near = piece_project_point(piece, point, reach_of(0));
    if (near.clearance > nearest.clearance ||
        (near.clearance == nearest.clearance && scan.index > edge))
      continue;
    nearest = near;
    edge = scan.index;
  }
  Vec normal = vec(0, -1);
  if (!span_is_zero(nearest.away)) {
    normal = span_unit(is_inside ? span_reversed(nearest.away) : nearest.away);
  } else if (!piece_is_point(shape_piece(o->shape, edge))) { /* on the edge, and nudged inside */
    Piece on = shape_piece(o->shape, edge);
    normal = piece_normal(on, -perturbed_side(piece_span(on)));
  }
  Vec deepest =
      vec_sub(space_support(&m->space, m->position, vec_negated(normal)), obstacle_shift(o));
  double depth = nearest.clearance + 4 * quarter_height(point, deepest, normal);
  double gap = is_inside ? -clamp(depth, 2 * o->rounding + SMALLEST, DBL_MAX) : HUGE_VAL;
  return (Feature){gap, normal, 0, false, 0};
}

INTERNAL Contact contact_with(Mover *m, uint32_t obstacle) {
  const Obstacle *o = mover_obstacle(m, obstacle);
  Contact c;
  describe_contact(m, obstacle,
                   o->piece == INSIDE ? nearest_edge(m, o, obstacle_encloses(m, o, m->position))
                                      : obstacle_nearest(o, &m->space, m->position),
                   &c);
  return c;
}

INTERNAL void contact_face_exit(const Mover *m, Contact *c) {
  const Obstacle *o = contact_obstacle(m, c);
  Vec normal = m->out;
  if (o->piece != INSIDE) {
    Feature end = obstacle_nearest(o, &m->space, m->exit);
    feature_toward(&end, o, &m->space, m->exit, m->out);
    if (end.gap <= o->rounding && vec_dot(end.normal, m->out) > ROUNDING) normal = end.normal;
  }
  contact_set_overlap(c, normal, vec_dot(vec_sub(m->exit, m->position), normal));
}

/* Whether the mover is still in kin, other than what the filter has let it into. */
static bool is_in_kin(Mover *m) {
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    ItemId id = contact_obstacle(m, c)->id;
    if (!c->overlapping || !is_kin(m, id)) continue;
    if (!needs_asking(m, id)) return true;
    const Verdict *v = verdict_of(m, id);
    if (mask_passes(m->query, id) && (!v->knows_overlap || response_blocks(v->of_overlap)))
      return true;
  }
  return false;
}

/* A mover that is left in an overlap may go out or along, but not deeper. If it is only a little
 * below a surface, that goes for the next piece of the surface too, whose side would block it. */
OUT_OF_LINE void face_way_out(Mover *m) {
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    const Obstacle *o = contact_obstacle(m, c);
    if (!is_kin(m, o->id)) continue;
    if (c->overlapping ||
        (m->is_shallow && obstacle_depth_along(o, &m->space, m->exit, m->out) <= o->rounding))
      contact_face_exit(m, c);
  }
}

/* A goal within a few of the mover's sizes is listed along with its position. Toward one that is
 * further off, the cast searches by itself. A mover that has turned may well turn again, and is
 * given room for that. These choices are for speed, and go only by the mover and its goal. */
static void list_toward(Mover *m, Vec goal) {
  Box path = box_between(m->position, goal), here = box_at(m->position);
  if (box_covers(m->region, path)) return;
  double size = m->space.size, length = box_size(path);
  double leeway = m->neighbours ? m->neighbours->leeway : 0;
  if (m->stride == 0 ? length <= 2 * size : length <= size / 4)
    mover_broad_phase(m, box_grown(path, m->stride == 0 ? leeway : length / 4));
  else if (!box_covers(m->region, here)) mover_broad_phase(m, box_grown(here, size / 4));
}

static int contacts_compare(const void *a, const void *b) {
  uint64_t p = ((const Contact *)a)->order, q = ((const Contact *)b)->order;
  return (p > q) - (p < q);
}

INLINE bool contacts_are_sorted(const Mover *m) {
  const Contact *all = contacts_begin(m);
  for (size_t i = 1; i < m->contacts.count; i++)
    if (all[i - 1].order >= all[i].order) return false;
  return true;
}

/* A few are each put straight in their place, by counting those before them. That takes no branch
 * that could be mispredicted. */
OUT_OF_LINE void sort_contacts(List *contacts) {
  enum { FEW = HAS_SMALL_STACK ? 8 : 32 };
  size_t count = contacts->count;
  if (count > FEW) {
    list_sort(contacts, contacts_compare);
    return;
  }
  Contact found[FEW], *sorted = contacts->items;
  uint64_t orders[FEW + 1];
  for (size_t i = 0; i < count; i++) orders[i] = (found[i] = sorted[i]).order;
  orders[count] = UINT64_MAX; /* they are counted in twos */
  for (size_t i = 0; i < count; i++) {
    size_t rank = 0;
    for (size_t j = 0; j < count; j += 2)
      rank += (size_t)(orders[j] < orders[i]) + (orders[j + 1] < orders[i]);
    sorted[rank] = found[i];
  }
}

/* Adds an obstacle to the contacts if it is touched, or notes a line that it is behind. */
ALWAYS_INLINE void measure_obstacle(Mover *m, uint32_t index, Vec offset, bool was_ignored) {
  Obstacle *o = mover_obstacle(m, index);
  Feature near =
      o->piece == INSIDE ? nearest_edge(m, o, true) : obstacle_nearest(o, &m->space, m->position);
  if (!(near.gap <= o->rounding)) {
    o->away = near.normal;
    o->clear = near.gap - vec_dot(near.normal, offset) - 2 * o->rounding;
    return;
  }
  bool overlaps = near.gap < -o->rounding;
  m->overlaps |= overlaps;
  o->state = was_ignored && overlaps ? IGNORED : TOUCHED;
  if (o->state == TOUCHED) describe_contact(m, index, near, list_add(&m->contacts));
}

/* Fills the empty list of contacts, and returns whether a polygon encloses the mover. */
OUT_OF_LINE bool measure_obstacles(Mover *m) {
  bool is_enclosed = false;
  Vec offset = vec_sub(m->position, m->space.origin);
  Obstacle *o = m->obstacles.items;
  for (uint32_t i = 0; i < m->obstacles.count; i++, o++) {
    bool was_ignored = o->state == IGNORED;
    o->state = APART;
    if (obstacle_is_behind(o, offset) || !box_covers(o->bounds, box_at(m->position))) continue;
    if (o->piece == INSIDE) {
      if (!(m->may_be_enclosed && o->scale == 1 && obstacle_encloses(m, o, m->position))) continue;
      is_enclosed = true;
    }
    measure_obstacle(m, i, offset, was_ignored);
  }
  if (!contacts_are_sorted(m)) sort_contacts(&m->contacts);
  ASSERT(contacts_are_sorted(m));
  return is_enclosed;
}

INTERNAL void contacts_find(Mover *m, Vec goal) {
  mover_fit_frame(m, m->position);
  list_toward(m, goal);
  if (m->has_contacts) return;
  m->contacts.count = 0;
  m->overlaps = false;
  m->may_be_enclosed = m->obstacles.count && measure_obstacles(m);
  m->has_contacts = true;
  if (m->is_embedded && !vec_is_zero(m->out) && is_in_kin(m)) face_way_out(m);
}

INTERNAL void contacts_drop_ignored(Mover *m) {
  Contact *kept = contacts_begin(m);
  for (const Contact *c = kept, *end = contacts_end(m); c < end; c++) {
    Obstacle *o = (Obstacle *)m->obstacles.items + c->obstacle;
    if (c->overlapping && c->is_judged && c->response == GEOM2D_IGNORE && o->piece == WHOLE &&
        !is_one_way(m, o->id))
      o->state = IGNORED;
    else *kept++ = *c;
  }
  m->contacts.count = (size_t)(kept - contacts_begin(m));
}

INTERNAL Vec contact_snap(const Mover *m, const Contact *c, SectorSide side) {
  if (c->overlapping) return m->position;
  const Obstacle *o = contact_obstacle(m, c);
  const Face *face = obstacle_faces(o, &m->space) + c->faces[side];
  Vec normal = contact_normal(c, side);
  if (c->curved || normal.x == 0 || normal.y == 0)
    return onto_line(m->position, vec_step(face->from, normal, o->radius), normal);
  return vec_step(m->position, normal, -face_gap(face, &m->space, m->position));
}

INTERNAL Piece contact_touch(const Mover *m, const Contact *c, Vec normal) {
  const Obstacle *o = contact_obstacle(m, c);
  Vec position = c->overlapping ? vec_step(m->position, normal, -c->gap) : m->position;
  if (o->piece != INSIDE) return obstacle_touch(o, &m->space, position, normal);
  Vec at = space_support(&m->space, position, vec_negated(normal));
  return piece_between(at, at);
}

/* Whether the mover overlaps an edge of an item. */
static bool straddles_outline(const Mover *m, ItemId id) {
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    const Obstacle *o = contact_obstacle(m, c);
    if (c->overlapping && o->id == id && o->piece != INSIDE) return true;
  }
  return false;
}

/* A mover that no edge cuts is wholly on one side, so any point in it tells. A point just off the
 * edge would not do for it: in a sharp valley, that is beyond the other edge. */
INTERNAL bool is_met_from_inside(const Mover *m, const Contact *c, Vec normal) {
  const Obstacle *o = contact_obstacle(m, c);
  if (o->piece == WHOLE || !shape_is_filled(o->shape)) return false;
  Vec probe = space_inner_point(&m->space, m->position);
  if (!m->has_contacts || straddles_outline(m, o->id)) {
    Vec touch = box_centre(piece_bounds(contact_touch(m, c, normal)));
    probe = vec_step(touch, normal, OFF_SURFACE * o->rounding);
  }
  probe = vec_sub(probe, obstacle_shift(o));
  return vec_is_finite(probe) && shape_encloses(o->shape, probe);
}

INTERNAL double contact_run(const Mover *m, const Contact *c, SectorSide side) {
  if (c->overlapping) return HUGE_VAL;
  if (c->curved) return 0;
  const Obstacle *o = contact_obstacle(m, c);
  uint32_t end = side == LEFT_SIDE ? face_after(o, c->faces[side]) : c->faces[side];
  return vec_dot(vec_sub(obstacle_faces(o, &m->space)[end].from, m->position),
                 contact_tangent(c, side));
}
