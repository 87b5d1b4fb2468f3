#include "one_way.h"

#include "../verb/intersects.h"

/* The front of a piece is its edges that look along the facing, and the corners between them. At a
 * free end it stops at the facing itself. So a ball stays on a crest, but is not turned aside by
 * the end of a plank. */
static bool is_on_front(const Convex *piece, Vec facing, Vec normal, double tolerance) {
  double lean = vec_cross(facing, normal);
  if (vec_dot(facing, normal) <= tolerance) return false;
  if (fabs(lean) <= tolerance || piece->radius > 0) return true;
  for (uint32_t i = 0; i < piece->edges; i++) {
    Vec edge = convex_normal(piece, i);
    if (vec_dot(facing, edge) > tolerance &&
        vec_cross(facing, edge) * sign_of(lean) >= fabs(lean) - tolerance)
      return true;
  }
  return false;
}

/* Whether the mover meets a piece at a corner only, which lies in another one-way piece that it is
 * passing through. That is a joint in the middle of a ramp, and no end to land on. */
static bool is_passing_joint(const Mover *m, const Contact *c, const Convex *piece, Vec normal) {
  const Obstacle *o = contact_obstacle(m, c);
  Piece face = convex_face(piece, normal, o->rounding);
  if (!piece_is_point(face) || piece->radius > 0) return false;
  for (const Contact *other = contacts_begin(m); other < contacts_end(m); other++) {
    const Obstacle *passed = contact_obstacle(m, other);
    if (!other->overlapping || !item_is_one_way(&m->query->world->items[passed->id])) continue;
    Vec at = vec_sub(vec_add(face.a, obstacle_shift(o)), obstacle_shift(passed));
    Shape corner = shape_of_point(at), in = *passed->shape;
    if (passed->piece < INSIDE) in = shape_of_piece(shape_piece(passed->shape, passed->piece));
    if (vec_is_finite(at) && shapes_within(&corner, &in, o->rounding)) return true;
  }
  return false;
}

INTERNAL bool one_way_holds(const Mover *m, Contact *c) {
  if (c->overlapping) return false;
  const Obstacle *o = contact_obstacle(m, c);
  bool is_turned = o->placed && !vec_is_zero(o->placed->side);
  Vec facing = is_turned ? o->placed->side : item_side(&m->query->world->items[o->id]);
  Convex piece;
  shape_as_convex(o->shape, o->piece, &piece);
  for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
    Vec normal = contact_normal(c, side);
    c->is_back[side] =
        side == LEFT_SIDE && !contact_is_corner(c)
            ? c->is_back[RIGHT_SIDE]
            : !is_on_front(&piece, facing, normal, c->sector.tolerance + SIDE_TOLERANCE) ||
                  (m->overlaps && is_passing_joint(m, c, &piece, normal)) ||
                  is_met_from_inside(m, c, normal);
  }
  return !c->is_back[RIGHT_SIDE] || !c->is_back[LEFT_SIDE];
}
