/* A mover that starts in overlap may go out or along, but not deeper. Along includes the next piece
 * of the same floor, whose side it would otherwise run into. */
#ifndef GEOM2D_VERB_SEAMS_H
#define GEOM2D_VERB_SEAMS_H

#include "contacts.h"

/* How far the mover would have to go along a unit vector to clear a hull. */
static double depth_along(const Sweep *s, const Hull *h, Vec unit) {
  return 4 * quarter_height(hull_support(h, unit), hull_support(&s->hull, vec_negated(unit)),
                            unit) +
         h->radius + s->hull.radius;
}

/* Pieces that stand this close to level are one surface. */
INLINE double flush_tolerance(const Sweep *s, const Hull *h) {
  return 0x1p-42 * greater(box_magnitude(s->from), box_magnitude(h->bounds));
}

/* A surface into which the mover is sunk, and how far along it the mover stays so, each way. */
typedef struct {
  Impact impact;
  double ahead, behind;
} Ledge;

enum { MAX_LEDGES = 4 };

/* Whether a touch is more of the same surface. If so, the ledge grows by it. */
static bool ledge_takes(Ledge *ledge, const Sweep *s, const Contact *touch, const Hull *h) {
  Vec normal = ledge->impact.normal, along = vec_left(normal);
  double near = flush_tolerance(s, h);
  double ahead = depth_along(s, h, along), behind = depth_along(s, h, vec_negated(along));
  if (!(fabs(depth_along(s, h, normal) - ledge->impact.depth) <= near)) return false;
  if (!touch->impact.overlapping &&
      (-behind > ledge->ahead + near || -ahead > ledge->behind + near))
    return false;
  ledge->ahead = greater(ledge->ahead, ahead);
  ledge->behind = greater(ledge->behind, behind);
  return true;
}

/* Over a seam, the shortest way out of each piece may lead into the other. This finds the face that
 * two touching pieces share, if that is the shorter way out of both. */
static bool find_seam(const Sweep *s, const Contact *first, const Contact *second, Impact *seam) {
  Hull a, b;
  shape_hull(first->shape, first->piece, &a);
  shape_hull(second->shape, second->piece, &b);
  double near = flush_tolerance(s, &a);
  double shortest =
      lesser(greater(first->impact.depth, depth_along(s, &b, first->impact.normal)),
             greater(second->impact.depth, depth_along(s, &a, second->impact.normal))) +
      near;
  bool found = false;
  for (uint32_t i = 0; i < a.edges; i++) {
    Span edge = hull_edge(&a, i).along;

    Vec along = span_unit(edge), back = vec_negated(along), normal = vec_right(along);
    double depth = depth_along(s, &a, normal), width = depth_along(s, &s->hull, along) - near;
    if (!(depth < shortest && fabs(depth_along(s, &b, normal) - depth) <= near) ||
        vec_dot(normal, first->impact.normal) < -0x1p-40 ||
        depth_along(s, &a, along) + depth_along(s, &b, back) < width ||
        depth_along(s, &b, along) + depth_along(s, &a, back) < width)
      continue;
    *seam = overlap_of(depth, leftward(edge, span_of(s->move)), normal);
    shortest = depth;
    found = true;
  }
  return found;
}

/* Starts a ledge at a seam among the deepest few overlaps, and returns how many it started. */
static int seed_ledge(const Sweep *s, Ledge *ledge) {
  const Contact *contacts = s->contacts.items;
  *ledge = (Ledge){0};
  for (size_t j = 1; j < s->contacts.count && j < MAX_LEDGES && contacts[j].impact.overlapping; j++)
    for (size_t i = 0; i < j; i++)
      if (contact_has_hull(&contacts[i]) && contact_has_hull(&contacts[j]) &&
          find_seam(s, &contacts[i], &contacts[j], &ledge->impact))
        return 1;
  return 0;
}

/* Whether a touch blocks. An overlap does if the move deepens it. */
static bool contact_blocks(const Sweep *s, Contact *touch, Ledge *ledges, int *count) {
  if (contact_has_hull(touch)) {
    Hull hull;
    shape_hull(touch->shape, touch->piece, &hull);
    for (int i = 0; i < *count; i++) {
      if (!ledge_takes(&ledges[i], s, touch, &hull)) continue;
      if (touch->impact.overlapping) touch->impact = ledges[i].impact;
      return ledges[i].impact.rate > 0;
    }
    if (touch->impact.overlapping && *count < MAX_LEDGES) {
      ledges[*count] = (Ledge){touch->impact, 0, 0};
      ledge_takes(&ledges[(*count)++], s, touch, &hull);
    }
  }
  return !touch->impact.overlapping || touch->impact.rate > 0;
}

/* Of touches in contact_order, keeps those that block. */
static void sweep_settle(Sweep *s) {
  if (!s->overlapped) return;
  if (s->contacts.count == 1) { /* the usual case has no other piece to follow */
    const Impact *only = &((Contact *)s->contacts.items)->impact;
    s->contacts.count = !only->overlapping || only->rate > 0;
    return;
  }
  Ledge ledges[MAX_LEDGES];
  int count = seed_ledge(s, ledges);
  Contact *contacts = s->contacts.items;
  size_t kept = 0;
  for (size_t i = 0; i < s->contacts.count; i++)
    if (contact_blocks(s, &contacts[i], ledges, &count)) contacts[kept++] = contacts[i];
  s->contacts.count = kept;
}

#endif
