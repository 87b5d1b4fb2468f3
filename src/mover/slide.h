/* Turning a mover along what blocks it. */
#ifndef GEOM2D_MOVER_SLIDE_H
#define GEOM2D_MOVER_SLIDE_H

#include "cast.h"

/* A move in progress. */
typedef struct {
  PathSegment segment;
  Vec wish;        /* the heading that was asked for, which a slide never goes against */
  Vec last_normal; /* of the last turn, or 0, 0 */
  Vec last_turn;   /* where that was */
  double last_arc; /* the radius of the arc that it was on, or 0 */
  int turns, idle_turns;
  int rattles; /* turns in a row across a throat; see THROAT_ANGLE */
} Slide;

INLINE Slide slide_along(PathSegment segment, Vec position) {
  return (Slide){segment, segment.heading, {0, 0}, position, 0, 0, 0, 0};
}

INLINE bool slide_is_spent(const Slide *s) {
  return s->turns >= MAX_TURNS || s->idle_turns > MAX_IDLE_TURNS;
}

/* Reports the other surfaces that wedge a mover, and sets `dir` to one that does not just slide. */
INTERNAL void report_wedge(Mover *m, Vec heading, SlideDirection *dir);

/* Reports the contact that blocked a segment, snaps the mover to it and answers it: by sliding,
 * which projects the goal onto its face, by stopping or by bouncing. Returns whether there is a new
 * segment to go. If the mover is wedged, `dir` may be changed to another of the faces that hold it.
 */
INTERNAL bool slide_turn(Mover *m, Slide *s, SlideDirection *dir);

/* Makes a move, and returns true, if it is plain that the mover touches nothing all the way. Most
 * moves are in the open. */
INLINE bool mover_goes_freely(Mover *m, Vec by) {
  Vec goal = vec_add(m->position, by), origin = m->space.origin;
  if (!m->has_contacts || m->contacts.count || !box_covers(m->region, box_at(goal))) return false;
  for (const Obstacle *o = m->obstacles.items, *end = o + m->obstacles.count; o < end; o++)
    if (obstacle_may_be_met(o, box_between(m->position, goal), vec_sub(m->position, origin),
                            vec_sub(goal, origin)))
      return false;
  mover_adjust(m, goal);
  return true;
}

/* Moves by a vector, turning at each contact. */
INTERNAL void mover_slide(Mover *m, Vec by);

#endif
