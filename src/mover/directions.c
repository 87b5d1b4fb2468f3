#include "directions.h"

/* A sector takes its faces to go on for ever. One may end a few roundings away, just too far for
 * the face after it to be touched:
 *
 *                 +-------- top, 2 roundings off
 *              .  |
 *     mover  o    | side, touched
 *
 * A direction up the dots runs against the side, yet passes over the corner. So the sector is only
 * a filter, and the test is that of a cast: whether the mover would really get deeper. Positions
 * before a vertex, at it and after it then all act alike. Mostly there is plainly
 * `room` to get deeper, and no cast is needed. */
OUT_OF_LINE bool gets_deeper(const Mover *m, const Contact *c, Vec direction) {
  const Obstacle *o = contact_obstacle(m, c);
  double slack = greater(-c->gap, 0) + CAST_SHARE * o->rounding;
  return obstacle_entry(o, &m->space, m->position, direction, slack, DBL_MAX) < DBL_MAX;
}

ALWAYS_INLINE bool contact_closes(const Mover *m, const Contact *c, Vec direction,
                                  double tolerance) {
  if (!sector_closes(&c->sector, direction, tolerance)) return false;
  double rate = -greater(vec_dot(c->sector.right, direction), vec_dot(c->sector.left, direction));
  return LIKELY(rate * c->room > OFF_SURFACE * contact_obstacle(m, c)->rounding) ||
         c->overlapping || gets_deeper(m, c, direction);
}

INTERNAL Contact *contacts_closing(Mover *m, Vec direction, double tolerance) {
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (contact_closes(m, c, direction, tolerance) && contact_blocks(m, c, direction)) return c;
  return NULL;
}

static bool is_open(Mover *m, const Contact *c, SectorSide side) {
  return !contacts_closing(m, contact_tangent(c, side), c->sector.tolerance);
}

/* Whether a face is a flat side, by itself or with another corner's that starts where it ends. */
static bool is_flat(Mover *m, const Contact *c, SectorSide side) {
  if (!contact_is_corner(c)) return true;
  Vec normal = contact_normal(c, side);
  for (Contact *other = contacts_begin(m); other < contacts_end(m); other++)
    if (contact_is_corner(other) &&
        normals_agree(contact_normal(other, other_side(side)), normal,
                      c->sector.tolerance + other->sector.tolerance) &&
        contact_blocks(m, other, vec_negated(normal)))
      return true;
  return false;
}

/* Whether a face reaches the mover only at a corner that another flat side touches too. */
static bool is_behind_corner(Mover *m, const Contact *c, Vec normal) {
  double rounding = 2 * contact_obstacle(m, c)->rounding;
  Piece touch = contact_touch(m, c, normal);
  if (vec_max_norm(vec_sub(touch.a, touch.b)) > rounding) return false;
  for (Contact *other = contacts_begin(m); other < contacts_end(m); other++)
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
      Vec own = contact_normal(other, side);
      if (contact_passes(other) ||
          normals_agree(own, normal, c->sector.tolerance + other->sector.tolerance) ||
          !is_flat(m, other, side))
        continue;
      Vec nearest = face_nearest(contact_touch(m, other, own), touch.a);
      if (vec_max_norm(vec_sub(nearest, touch.a)) <= rounding &&
          contact_blocks(m, other, vec_negated(own)))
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

/* Whether a direction with some merit beats the best so far. Of two that are the same up to
 * rounding, one with under half the other's tolerance does. A true tie goes to the one that is
 * nearer to level, and then to the one that looks further left or up, so the order of the items
 * never decides it. */
static bool direction_beats(const SlideDirection *dir, double merit, const SlideDirection *best,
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

INLINE SlideDirection direction_along(Contact *c, SectorSide side, Vec heading) {
  Vec tangent = contact_tangent(c, side);
  return (SlideDirection){c,    side, contact_normal(c, side), tangent, vec_dot(tangent, heading),
                          false};
}

/* Of the faces that hold a wedged mover, the one that it meets most squarely. */
static SlideDirection find_wedge(Mover *m, Vec heading) {
  SlideDirection best = {0};
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
      SlideDirection dir = direction_along(c, side, heading);
      double against = -vec_dot(dir.normal, heading);
      if (against > c->sector.tolerance &&
          direction_beats(&dir, against, &best, -vec_dot(best.normal, heading)) &&
          contact_blocks(m, c, heading) && contact_shows(m, c, side))
        best = dir;
    }
  if (best.contact) return best;
  Contact *c = contacts_closing(m, heading, 0); /* it is gripped by corners alone */
  ASSERT(c);
  return direction_along(c, c->is_back[RIGHT_SIDE] ? LEFT_SIDE : RIGHT_SIDE, heading);
}

/* A corner that the heading only brushes can share a face with a side that it runs into, as the
 * next tile does under a box that lands squarely on one. The face is then that side's. On a slant,
 * rounding may have bent the side into a corner whose two faces agree. */
static SlideDirection credit_side(Mover *m, SlideDirection dir, Vec heading) {
  double tolerance = dir.contact->sector.tolerance;
  if (LIKELY(sector_closes(&dir.contact->sector, heading, 0))) return dir;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (!c->overlapping &&
        normals_agree(c->sector.right, dir.normal, tolerance + c->sector.tolerance) &&
        normals_agree(c->sector.left, dir.normal, tolerance + c->sector.tolerance) &&
        contact_blocks(m, c, heading)) {
      dir.contact = c;
      break;
    }
  return dir;
}

/* The end of a one-way ledge turns a mover aside only if it could otherwise not move at all. */
INTERNAL SlideDirection contacts_slide_direction(Mover *m, Vec heading) {
  SlideDirection best = {0};
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
      SlideDirection dir = direction_along(c, side, heading);
      if (dir.progress > c->sector.tolerance &&
          vec_dot(dir.normal, heading) < -c->sector.tolerance && contact_blocks(m, c, heading) &&
          direction_beats(&dir, dir.progress - c->is_back[side], &best,
                          best.progress - (best.contact && best.contact->is_back[best.side])) &&
          !contacts_closing(m, dir.tangent, c->sector.tolerance))
        best = dir;
    }
  best.is_open = best.contact != NULL;
  return credit_side(m, best.is_open ? best : find_wedge(m, heading), heading);
}
