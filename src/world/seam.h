/* What "up to rounding" means, and the one rule for seams, for movers, rays and beams alike.
 *
 * Pieces that come within rounding of a place all meet there. Each of their faces leaves that place
 * along a tangent, and each piece closes the sector of directions that lead into it. A face whose
 * tangent lies in a sector that another piece closes is buried in a seam. It gives no normal, and
 * nothing slides along it. The faces that are left are those of the one outline that the pieces
 * make, however it was cut up.
 *
 * A Sector applies the rule for a mover, and a Junction (junction.h) for a cast of a point. */
#ifndef GEOM2D_WORLD_SEAM_H
#define GEOM2D_WORLD_SEAM_H

#include "../primitive/piece_distance.h"

/* Two things meet "up to rounding" if they are no further apart than this share of the size of
 * their coordinates.
 *
 * Let u = 2^-53 of that size, which is the most that one operation rounds by. Two corners that a
 * level's maker meant to be one have each been scaled, added to, turned and shifted: up to 6u in
 * each coordinate, so 17u apart. Placing a mover on a face and measuring its gap take some ten
 * operations more, for 14u. So a gap that was meant to be 0 is within 32u. A cast forgives that
 * much, and whatever it stops at must then count as touched, with as much error again on each
 * side. That makes 96u, and the next power of two is 128u. */
#define ROUNDING 0x1p-46

/* The share of that which a cast forgives. */
#define CAST_SHARE 0.25

/* The distance that is only rounding, among coordinates of some size. */
INLINE double rounding_at(double magnitude) {
  return ROUNDING * clamp(magnitude, DBL_MIN, DBL_MAX);
}

/* The directions that lead into a convex piece from a place on its boundary: those that run against
 * both normals. Along a side, the two are the same. At a corner, `left` is to the left of `right`,
 * by less than half a turn. */
typedef struct {
  Vec right, left;
  double tolerance; /* the angle by which a direction must lead in, to get deeper than rounding */
} Sector;

/* The tangent of each face: the direction in which it leaves the place. */
INLINE Vec sector_right_tangent(const Sector *s) { return vec_right(s->right); }
INLINE Vec sector_left_tangent(const Sector *s) { return vec_left(s->left); }

/* Whether a sector closes a unit direction, which is itself uncertain by an angle. */
INLINE bool sector_closes(const Sector *s, Vec direction, double tolerance) {
  return greater(vec_dot(s->right, direction), vec_dot(s->left, direction)) <
         -(s->tolerance + tolerance);
}

#endif
