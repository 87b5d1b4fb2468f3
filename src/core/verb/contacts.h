/* What a moving shape would touch, for the verb sweep and for a world's move. A small convex
 * obstacle is one hull, and any other is its edges. */
#ifndef GEOM2D_VERB_CONTACTS_H
#define GEOM2D_VERB_CONTACTS_H

#include "../primitive/time_of_impact.h"
#include "distance.h"
#include "penetration.h"

typedef struct {
  Impact impact;
  const Shape *shape;
  uint32_t piece, item;
} Contact;

typedef struct {
  const Shape *mover;
  Hull hull;
  Vec move;
  Box from, swept;
  double looseness; /* the slack, relative to the size of the coordinates */
  /* While eager, only the first touch is wanted, so `limit` can shrink. An overlap spoils that. */
  bool eager, overlapped;
  double limit;
  List contacts;
} Sweep;

/* Starts a sweep afresh. `touches` must be open. */
INLINE void sweep_aim(Sweep *s, const Shape *mover, Vec move, bool eager) {
  s->mover = mover;
  shape_hull(mover, WHOLE, &s->hull);
  s->move = move;
  s->from = shape_bounds(mover);
  s->swept = box_union(s->from, box_moved(s->from, move));
  if (mover->kind == CIRCLE)
    s->swept = box_grown(s->swept, 0x1p-51 * box_magnitude(s->swept)); /* rounded twice */
  s->eager = eager;
  s->overlapped = false;
  s->limit = 1;
  s->contacts.count = 0;
}

/* The overlap with something that counts as rounding. */
INLINE double sweep_slack(const Sweep *s, Box other) {
  if (s->looseness == 0) return 0;
  Vec size = vec_sub(s->from.max, s->from.min);
  double magnitude = lesser(greater(box_magnitude(s->from), box_magnitude(other)), DBL_MAX);
  return lesser(s->looseness * greater(magnitude, DBL_MIN), lesser(size.x, size.y) / 16);
}

static void sweep_piece(Sweep *s, const Shape *shape, uint32_t piece, uint32_t item) {
  Hull hull;
  shape_hull(shape, piece, &hull);
  Contact *touch = list_reserve(&s->contacts, 1);
  double slack = sweep_slack(s, box_grown(hull.bounds, hull.radius));
  if (!hulls_impact(&s->hull, s->move, &hull, slack, &touch->impact)) return;
  touch->shape = shape;
  touch->piece = piece;
  touch->item = item;
  s->contacts.count++;
  s->overlapped |= touch->impact.overlapping;
  if (s->eager) s->limit = lesser(s->limit, touch->impact.time);
}

INLINE bool is_taken_whole(const Shape *s) {
  return shape_is_convex(s) && shape_pieces(s) <= SCAN_LIMIT;
}

static Vec hull_middle(const Hull *h) {
  Vec sum = {0, 0};
  for (uint32_t i = 0; i < h->count; i++) sum = vec_step(sum, h->vertices[i], 1.0 / h->count);
  return box_clamp(h->bounds, sum);
}

/* An edge alone cannot tell which way is out, so one that disagrees with the whole shape's exit
 * takes that instead, unless it only touches. A buried mover passes the edges that it meets from
 * inside. */
static void heed_penetration(Sweep *s, const Shape *shape, uint32_t item, size_t first,
                             bool buried) {
  Penetration way_out = shapes_penetration(s->mover, shape, s->contacts.scratch);
  Impact whole = overlap_of(way_out.depth, -vec_dot(s->move, way_out.normal), way_out.normal);
  if (s->looseness == 0 && fabs(whole.rate) <= 0x1p-46 * vec_max_norm(s->move)) whole.rate = 0;
  double rounding = 0x1p-42 * greater(box_magnitude(s->from), shape_magnitude(shape));
  Vec middle = hull_middle(&s->hull);
  Contact *contacts = s->contacts.items;
  size_t kept = first;
  bool held = false;
  for (size_t i = first; i < s->contacts.count; i++) {
    Impact *at = &contacts[i].impact;
    bool disagrees = vec_dot(at->normal, way_out.normal) <= 0x1p-40 && at->depth > rounding;
    if (at->overlapping && (buried || disagrees)) *at = whole;
    if (!at->overlapping && buried && shape_encloses(shape, vec_step(middle, s->move, at->t)))
      continue;
    held |= at->overlapping;
    contacts[kept++] = contacts[i];
  }
  s->contacts.count = kept;
  if (!held) LIST_PUSH(&s->contacts, Contact, (Contact){whole, shape, WHOLE, item});
}

/* Whether the overlaps from `first` on are slight and agree on the way out, as on a floor. */
static bool is_plain_overlap(const Sweep *s, size_t first) {
  const Contact *contacts = s->contacts.items;
  const Impact *seen = NULL;
  for (size_t i = first; i < s->contacts.count; i++) {
    const Impact *at = &contacts[i].impact;
    if (!at->overlapping) continue;
    if (at->depth > box_size(s->from) / 32 || (seen && !normals_agree(at->normal, seen->normal)))
      return false;
    seen = at;
  }
  return true;
}

/* Adds the touches of one obstacle. */
static void sweep_gather(Sweep *s, const Shape *shape, uint32_t item) {
  if (is_taken_whole(shape)) {
    sweep_piece(s, shape, WHOLE, item);
    return;
  }
  size_t first = s->contacts.count;
  bool elsewhere = s->overlapped, buried = shape_encloses(shape, hull_middle(&s->hull));
  s->overlapped = buried;
  Scan scan;
  scan_cast(&scan, shape, s->from, span_of(s->move), s->limit, s->swept);
  for (Piece piece; scan_next(&scan, &piece); scan_limit(&scan, s->limit))
    sweep_piece(s, shape, scan.index, item);
  if (s->overlapped && shape_is_convex(shape)) {
    s->contacts.count = first;
    sweep_piece(s, shape, WHOLE, item);
  } else if (s->overlapped && !s->eager && (buried || !is_plain_overlap(s, first))) {
    heed_penetration(s, shape, item, first, buried);
  }
  s->overlapped |= elsewhere;
}

/* Overlaps first, the deepest of them first; then by time, and the most head-on of equals. */
static int contact_order(const void *a, const void *b) {
  const Contact *p = a, *q = b;
  if (p->impact.depth != q->impact.depth) return compare(q->impact.depth, p->impact.depth);
  if (p->impact.time != q->impact.time) return compare(p->impact.time, q->impact.time);
  if (p->impact.rate != q->impact.rate) return compare(q->impact.rate, p->impact.rate);
  return p->item != q->item ? compare(p->item, q->item) : compare(p->piece, q->piece);
}

/* Sorts the touches, and narrows a corner's cone by those of the pieces that are met with it. */
static void sweep_order(Sweep *s) {
  enum { NEIGHBOURS = 6 };
  if (s->contacts.count < 2) return;
  list_sort(&s->contacts, contact_order);
  Contact *contacts = s->contacts.items;
  double near = 0x1p-40 * box_magnitude(s->swept) / vec_max_norm(s->move);
  for (size_t i = 0; i < s->contacts.count; i++) {
    Impact *own = &contacts[i].impact;
    if (!cone_is_open(own->cone)) continue;
    for (size_t j = i < NEIGHBOURS ? 0 : i - NEIGHBOURS;
         j <= i + NEIGHBOURS && j < s->contacts.count; j++)
      if (fabs(contacts[j].impact.t - own->t) <= near)
        cone_narrow(&own->cone, contacts[j].impact.cone);
    own->normal = cone_gentlest(own->cone, s->move);
  }
}

INLINE bool contact_has_hull(const Contact *touch) {
  return touch->piece != WHOLE || shape_is_convex(touch->shape);
}

static Vec contact_point(const Sweep *s, const Contact *touch) {
  Vec shared = shape_position(s->mover);
  if (touch->impact.overlapping) {
    find_shared_point(s->mover, touch->shape, &shared);
    return shared;
  }
  Hull hull;
  shape_hull(touch->shape, touch->piece, &hull);
  return impact_point(&s->hull, s->move, &hull, &touch->impact);
}

#endif
