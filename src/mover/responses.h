/* Whether a contact blocks a mover, by its item's one-way side and by the filter, and the record of
 * what it met. A contact is judged only once the answer matters, so the filter hears of nothing
 * that the mover just slides past.
 *
 * Nothing is remembered of a one-way item between calls: a mover that is in one is passing through
 * it, and one that touches its front has landed. */
#ifndef GEOM2D_MOVER_RESPONSES_H
#define GEOM2D_MOVER_RESPONSES_H

#include "contacts.h"

/* Sets a contact's response. `heading` is the direction for which it matters. */
INTERNAL void contact_judge(Mover *m, Contact *c, Vec heading);

INLINE bool contact_blocks(Mover *m, Contact *c, Vec heading) {
  if (!c->is_judged) contact_judge(m, c, heading);
  return response_blocks(c->response);
}

/* Whether a contact is known not to block. */
INLINE bool contact_passes(const Contact *c) {
  return c->is_judged && !response_blocks(c->response);
}

/* Whether the obstacle at an index blocks the mover, which need not be touching it. The filter is
 * asked only if it has said nothing of that item yet. */
INTERNAL bool obstacle_blocks(Mover *m, uint32_t index);

/* Adds a contact that has been judged to the hits. An item that is crossed is reported once, and so
 * is a surface that is slid along again. */
INTERNAL void add_hit(Mover *m, const Contact *c, Vec normal);
INLINE void mover_report(Mover *m, const Contact *c, Vec normal) {
  if (m->hits) add_hit(m, c, normal);
}

/* The normal of a contact that a heading runs against, and if possible one not buried. */
INTERNAL Vec corner_facing(Mover *m, const Contact *c, Vec heading);
INLINE Vec contact_facing(Mover *m, const Contact *c, Vec heading) {
  return contact_is_corner(c) ? corner_facing(m, c, heading) : c->sector.right;
}

#endif
