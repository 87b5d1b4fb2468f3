/* The unit normals that would do for a contact: one along a side, and a fan where two corners meet.
 * At a seam each piece allows a fan, and the true surface's normal is in all of them. */
#ifndef GEOM2D_PRIMITIVE_NORMAL_CONE_H
#define GEOM2D_PRIMITIVE_NORMAL_CONE_H

#include "../base/vec.h"

/* From `right` leftward to `left`, which is less than half a turn. */
typedef struct {
  Vec right, left;
} Cone;

/* Normals less than this many radians apart are the same. */
#define SAME_NORMAL 0x1p-18

INLINE bool normals_agree(Vec a, Vec b) {
  return vec_dot(a, b) > 1 - SAME_NORMAL * SAME_NORMAL / 2;
}
INLINE Cone cone_of(Vec normal) { return (Cone){normal, normal}; }
INLINE bool cone_is_open(Cone c) { return vec_cross(c.right, c.left) > SAME_NORMAL; }

INLINE bool cone_holds(Cone c, Vec normal) {
  return vec_cross(c.right, normal) >= -SAME_NORMAL && vec_cross(normal, c.left) >= -SAME_NORMAL &&
         vec_dot(normal, vec_add(c.right, c.left)) > 0;
}

INLINE void cone_widen(Cone *c, Vec normal) {
  if (vec_cross(c->right, normal) < -SAME_NORMAL) c->right = normal;
  else if (vec_cross(normal, c->left) < -SAME_NORMAL) c->left = normal;
}

/* Narrows a cone to what another shares with it, unless that is nothing. */
static bool cone_narrow(Cone *c, Cone other) {
  bool keeps_right = cone_holds(other, c->right), keeps_left = cone_holds(other, c->left);
  if (!(keeps_right || cone_holds(*c, other.right)) || !(keeps_left || cone_holds(*c, other.left)))
    return false;
  *c = (Cone){keeps_right ? c->right : other.right, keeps_left ? c->left : other.left};
  return true;
}

/* The normal that a move runs against least. */
INLINE Vec cone_gentlest(Cone c, Vec move) {
  move = vec_times(move, 0.25);
  return vec_dot(c.left, move) > vec_dot(c.right, move) ? c.left : c.right;
}

#endif
