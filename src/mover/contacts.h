/* What a mover touches where it is, and with which faces. Nothing here knows what blocks it. */
#ifndef GEOM2D_MOVER_CONTACTS_H
#define GEOM2D_MOVER_CONTACTS_H

#include "mover.h"

INLINE SectorSide other_side(SectorSide side) { return side == LEFT_SIDE ? RIGHT_SIDE : LEFT_SIDE; }

INLINE Contact *contacts_begin(const Mover *m) { return m->contacts.items; }
INLINE Contact *contacts_end(const Mover *m) { return contacts_begin(m) + m->contacts.count; }
INLINE const Obstacle *contact_obstacle(const Mover *m, const Contact *c) {
  return (const Obstacle *)m->obstacles.items + c->obstacle;
}
INLINE Vec contact_normal(const Contact *c, SectorSide side) {
  return side == LEFT_SIDE ? c->sector.left : c->sector.right;
}
INLINE Vec contact_tangent(const Contact *c, SectorSide side) {
  return side == LEFT_SIDE ? sector_left_tangent(&c->sector) : sector_right_tangent(&c->sector);
}
INLINE bool contact_is_corner(const Contact *c) {
  return c->faces[RIGHT_SIDE] != c->faces[LEFT_SIDE];
}

/* Whether two unit normals are the same, but for an angle. */
INLINE bool normals_agree(Vec a, Vec b, double tolerance) {
  return vec_dot(a, b) > 0 && fabs(vec_cross(a, b)) <= tolerance;
}

/* Makes `m->contacts` those of the mover's position, in order, unless they are already. `goal` is
 * where it may go next, so that one broad phase can serve for both. */
INTERNAL void contacts_find(Mover *m, Vec goal);
INLINE void contacts_gather(Mover *m, Vec goal) {
  if (!m->has_contacts || !box_covers(m->region, box_at(goal))) contacts_find(m, goal);
}

/* Gathers them anew, with none judged. */
INLINE void contacts_refresh(Mover *m) {
  m->has_contacts = false;
  contacts_gather(m, m->position);
}

/* Drops the contacts that have been judged to be overlaps with convex items that the filter
 * ignores. Nothing depends on those, and a mover in a heap has dozens. */
INTERNAL void contacts_drop_ignored(Mover *m);

/* Gives an overlapping contact the normal and the depth of the face on which the mover's way out
 * ends. For a piece that the way leaves behind, they are those of the whole way. */
INTERNAL void contact_face_exit(const Mover *m, Contact *c);

/* Makes a contact an overlap that is left along a normal. */
INLINE void contact_set_overlap(Contact *c, Vec normal, double depth) {
  c->sector.right = normal;
  c->sector.left = normal;
  c->faces[LEFT_SIDE] = c->faces[RIGHT_SIDE];
  c->gap = -depth;
  c->overlapping = true;
}

/* Whether the polygon of an INSIDE obstacle holds the mover's inner point at some position. */
INTERNAL bool obstacle_encloses(const Mover *m, const Obstacle *o, Vec position);

/* Whether a contact is with an edge of a polygon, from the polygon's inside. */
INTERNAL bool is_met_from_inside(const Mover *m, const Contact *c, Vec normal);

/* How an obstacle would be met from the mover's position, however far off it is. */
INTERNAL Contact contact_with(Mover *m, uint32_t obstacle);

/* The mover's position, put exactly on a face of a contact unless it overlaps there. */
INTERNAL Vec contact_snap(const Mover *m, const Contact *c, SectorSide side);

/* How far a tangent runs before its flat face ends. */
INTERNAL double contact_run(const Mover *m, const Contact *c, SectorSide side);

/* Where on the piece a contact is, across a normal. See obstacle_touch. */
INTERNAL Piece contact_touch(const Mover *m, const Contact *c, Vec normal);

#endif
