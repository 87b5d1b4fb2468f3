#include "contacts.h"

#include "../base/sort.h"
#include "responses.h"
#include "way_out.h"

static double face_length(const Obstacle *o, const Face *faces, uint32_t i) {
  return vec_max_norm(vec_sub(faces[face_after(o, i)].from, faces[i].from));
}

/* A contact's faces are those whose lines are within rounding. So an arc counts as the flat face
 * beside it for as long as the two cannot be told apart, and a ball at a seam gets no tilt. */
static void find_touched_faces(const Mover *m, const Obstacle *o, Contact *c) {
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
  double length = greater(face_length(o, faces, right), face_length(o, faces, left));
  c->sector = (Sector){faces[right].normal, faces[left].normal,
                       lesser(c->sector.tolerance, o->rounding / length)};
  c->faces[RIGHT_SIDE] = right;
  c->faces[LEFT_SIDE] = left;
  c->curved = false;
}

static void describe_contact(const Mover *m, uint32_t index, Feature near, Contact *c) {
  const Obstacle *o = (const Obstacle *)m->obstacles.items + index;
  if (near.gap < -o->rounding && o->piece != INSIDE)
    near = obstacle_break_tie(o, &m->space, m->position, near, m->wish);
  /* A chord that leaves an arc of radius r by an angle a gets r a^2 / 2 deep. */
  double tolerance = o->radius > 0 ? sqrt(2 * o->rounding / o->radius) : 1;
  *c = (Contact){.sector = {near.normal, near.normal, tolerance},
                 .gap = near.gap,
                 .order = obstacle_order(m, o),
                 .obstacle = index,
                 .faces = {near.face, near.face},
                 .curved = near.curved,
                 .overlapping = near.gap < -o->rounding};
  if (c->overlapping) c->sector.tolerance = lesser(tolerance, o->rounding / m->space.size);
  else if (near.gap <= o->rounding) find_touched_faces(m, o, c);
  else c->sector.tolerance = 0;
}

INTERNAL Contact contact_with(Mover *m, uint32_t obstacle) {
  Contact c;
  describe_contact(m, obstacle,
                   obstacle_nearest(mover_obstacle(m, obstacle), &m->space, m->position), &c);
  return c;
}

static int contacts_compare(const void *a, const void *b) {
  uint64_t p = ((const Contact *)a)->order, q = ((const Contact *)b)->order;
  return (p > q) - (p < q);
}

/* A goal within a few of the mover's sizes is surveyed along with its position. Toward one that is
 * further off, the cast searches by itself. A mover that has turned may well turn again, and is
 * given room for that. */
static void survey_toward(Mover *m, Vec goal) {
  Box dir = box_between(m->position, goal), here = box_at(m->position);
  if (box_covers(m->region, dir)) return;
  double size = m->space.size, length = box_size(dir);
  if (m->stride == 0 ? length <= 2 * size : length <= size / 4)
    mover_broad_phase(m, goal, m->stride == 0 ? 0 : length / 4);
  else if (!box_covers(m->region, here)) mover_broad_phase(m, m->position, size / 4);
}

INTERNAL void contacts_gather(Mover *m, Vec goal) {
  survey_toward(m, goal);
  if (m->has_contacts) return;
  bool is_enclosed = false;
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    ((Obstacle *)m->obstacles.items)[c->obstacle].touched = false;
  m->contacts.count = 0;
  m->overlaps = false;
  Vec offset = vec_sub(m->position, m->space.origin);
  for (Obstacle *all = m->obstacles.items, *o = all, *end = all + m->obstacles.count; o < end;
       o++) {
    if (obstacle_is_behind(o, offset) || !box_covers(o->bounds, box_at(m->position))) continue;
    uint32_t i = (uint32_t)(o - all);
    Feature near;
    if (o->piece != INSIDE) near = obstacle_nearest(mover_obstacle(m, i), &m->space, m->position);
    else if (m->may_be_enclosed && find_way_from_inside(m, o, &near)) is_enclosed = true;
    else continue;
    o->touched = near.gap <= o->rounding;
    if (!o->touched) {
      o->away = near.normal;
      o->clear = near.gap - vec_dot(near.normal, offset) - 2 * o->rounding;
      continue;
    }
    Contact *c = list_add(&m->contacts);
    describe_contact(m, i, near, c);
    m->overlaps |= c->overlapping;
  }
  if (m->contacts.count > 1) list_sort(&m->contacts, contacts_compare);
  m->may_be_enclosed = is_enclosed;
  m->has_contacts = true;
  if (m->is_embedded && m->overlaps) sunk_settle(m);
}

INTERNAL Contact *contacts_closing(Mover *m, Vec direction, double tolerance) {
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (sector_closes(&c->sector, direction, tolerance) && contact_blocks(m, c, direction))
      return c;
  return NULL;
}

static bool is_open(Mover *m, const Contact *c, SectorSide side) {
  return !contacts_closing(m, contact_tangent(c, side), c->sector.tolerance);
}

/* Whether a face is a flat side, by itself or with another corner's that starts where it ends. */
static bool is_flat(const Mover *m, const Contact *c, SectorSide side) {
  if (!contact_is_corner(c)) return true;
  for (const Contact *other = contacts_begin(m); other < contacts_end(m); other++)
    if (contact_is_corner(other) && !contact_passes(other) &&
        normals_agree(contact_normal(other, other_side(side)), contact_normal(c, side),
                      c->sector.tolerance + other->sector.tolerance))
      return true;
  return false;
}

/* Whether a face reaches the mover only at a corner that another flat side touches too. */
static bool is_behind_corner(const Mover *m, const Contact *c, Vec normal) {
  double rounding = 2 * contact_obstacle(m, c)->rounding;
  Piece touch = contact_touch(m, c, normal);
  if (vec_max_norm(vec_sub(touch.a, touch.b)) > rounding) return false;
  for (const Contact *other = contacts_begin(m); other < contacts_end(m); other++)
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
      Vec own = contact_normal(other, side);
      if (contact_passes(other) ||
          normals_agree(own, normal, c->sector.tolerance + other->sector.tolerance) ||
          !is_flat(m, other, side))
        continue;
      if (vec_max_norm(vec_sub(face_nearest(contact_touch(m, other, own), touch.a), touch.a)) <=
          rounding)
        return true;
    }
  return false;
}

/* The far wall of a dead end has no open tangent, but nothing buries it. */
INTERNAL bool contact_shows(Mover *m, const Contact *c, SectorSide side) {
  if (c->is_back[side]) return false;
  if (c->overlapping || is_open(m, c, side) ||
      (!contact_is_corner(c) && is_open(m, c, other_side(side))))
    return true;
  return is_flat(m, c, side) && !is_behind_corner(m, c, contact_normal(c, side));
}

/* Whether a way with some merit beats the best so far. Of two that are the same up to rounding, the
 * one whose direction is surer does. A true tie goes to the one that is nearer to level, and then
 * to the one that looks further left or up, so the order of the items never decides it. */
static bool way_beats(const SlideDirection *dir, double merit, const SlideDirection *best,
                      double best_merit) {
  if (!best->contact) return true;
  double own_tolerance = dir->contact->sector.tolerance,
         tolerance = own_tolerance + best->contact->sector.tolerance;
  Vec a = dir->normal, b = best->normal;
  if (normals_agree(a, b, tolerance) && fabs(merit - best_merit) <= tolerance)
    return 3 * own_tolerance < tolerance && !vec_equal(a, b);
  if (fabs(merit - best_merit) > tolerance) return merit > best_merit;
  if (fabs(fabs(a.y) - fabs(b.y)) > tolerance) return fabs(a.y) > fabs(b.y);
  return fabs(a.y - b.y) > tolerance ? a.y < b.y : a.x < b.x;
}

INLINE SlideDirection way_along(Contact *c, SectorSide side, Vec heading) {
  Vec tangent = contact_tangent(c, side);
  return (SlideDirection){c,    side, contact_normal(c, side), tangent, vec_dot(tangent, heading),
                          false};
}

/* Of the faces that hold a wedged mover, the one that it meets most squarely. */
static SlideDirection find_wedge(Mover *m, Vec heading) {
  SlideDirection best = {0};
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
      SlideDirection dir = way_along(c, side, heading);
      double against = -vec_dot(dir.normal, heading);
      if (against > c->sector.tolerance &&
          way_beats(&dir, against, &best, -vec_dot(best.normal, heading)) &&
          contact_blocks(m, c, heading) && contact_shows(m, c, side))
        best = dir;
    }
  if (best.contact) return best;
  Contact *c = contacts_closing(m, heading, 0); /* it is gripped by corners alone */
  return way_along(c, c->is_back[RIGHT_SIDE] ? LEFT_SIDE : RIGHT_SIDE, heading);
}

INTERNAL SlideDirection contacts_slide_direction(Mover *m, Vec heading) {
  SlideDirection best = {0};
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
      SlideDirection dir = way_along(c, side, heading);
      if (dir.progress > c->sector.tolerance &&
          vec_dot(dir.normal, heading) < -c->sector.tolerance &&
          way_beats(&dir, dir.progress, &best, best.progress) && contact_blocks(m, c, heading) &&
          !c->is_back[side] && !contacts_closing(m, dir.tangent, c->sector.tolerance))
        best = dir;
    }
  best.is_open = best.contact != NULL;
  return best.is_open ? best : find_wedge(m, heading);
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

INTERNAL double contact_run(const Mover *m, const Contact *c, SectorSide side) {
  if (c->overlapping) return HUGE_VAL;
  if (c->curved) return 0;
  const Obstacle *o = contact_obstacle(m, c);
  uint32_t end = side == LEFT_SIDE ? face_after(o, c->faces[side]) : c->faces[side];
  return vec_dot(vec_sub(obstacle_faces(o, &m->space)[end].from, m->position),
                 contact_tangent(c, side));
}
