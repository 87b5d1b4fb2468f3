/* What a mover touches where it is, and the ways that lead along that: the rule of seam.h. */
#ifndef GEOM2D_MOVER_CONTACTS_H
#define GEOM2D_MOVER_CONTACTS_H

#include "mover.h"

/* The two faces of a contact's sector. */
typedef enum { RIGHT_SIDE, LEFT_SIDE } SectorSide;

INLINE SectorSide other_side(SectorSide side) { return side == LEFT_SIDE ? RIGHT_SIDE : LEFT_SIDE; }

/* An obstacle that the mover is within rounding of, or inside. */
typedef struct {
  Sector sector;
  double gap;
  uint64_t order; /* see obstacle_order */
  uint32_t obstacle;
  uint32_t faces[2]; /* by SectorSide */
  Response response; /* once it `is_judged` */
  bool is_judged;
  bool curved;      /* it is on an arc, as for a Feature */
  bool overlapping; /* by more than rounding; its sector is then the half plane that leads deeper */
  bool is_back[2];  /* by SectorSide: that face of a one-way item holds nothing up */
} Contact;

/* What the filter has said of an item. See responses.c. */
typedef struct {
  ItemId id;
  uint32_t reported; /* where among the hits its crossing may be */
  Vec normal;        /* of the touch that it was last asked about */
  Response of_touch, of_overlap;
  bool knows_touch, knows_overlap;
} Verdict;

/* A direction in which to slide, along one face of a contact. */
typedef struct {
  Contact *contact; /* good until the contacts are gathered again */
  SectorSide side;
  Vec normal, tangent;
  double progress; /* the cosine of the angle between the tangent and the heading */
  bool is_open;    /* the tangent makes progress, and no other contact closes it */
} SlideDirection;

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
 * where it may go next, so that one survey can serve for both. */
INTERNAL void contacts_gather(Mover *m, Vec goal);

/* How an obstacle would be met from the mover's position, however far off it is. */
INTERNAL Contact contact_with(Mover *m, uint32_t obstacle);

/* The first contact that blocks and closes a unit direction, uncertain by `tolerance`; or NULL. */
INTERNAL Contact *contacts_closing(Mover *m, Vec direction, double tolerance);

/* Whether a face is part of the outline that the contacts make, and not buried in a seam. */
INTERNAL bool contact_shows(Mover *m, const Contact *c, SectorSide side);

/* For a heading that is closed: of the faces that it runs against, the open one that turns it
 * least. If none is open, the mover is wedged, and this is a face that wedges it. */
INTERNAL SlideDirection contacts_slide_direction(Mover *m, Vec heading);

/* The mover's position, put exactly on a face of a contact unless it overlaps there. */
INTERNAL Vec contact_snap(const Mover *m, const Contact *c, SectorSide side);

/* How far a tangent runs before its flat face ends. */
INTERNAL double contact_run(const Mover *m, const Contact *c, SectorSide side);

/* Where on the piece a contact is, across a normal. See obstacle_touch. */
INTERNAL Piece contact_touch(const Mover *m, const Contact *c, Vec normal);

#endif
