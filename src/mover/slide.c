#include "slide.h"

#include "responses.h"

/* A ball that slides into a gap of just its size goes from one corner to the other in ever shorter
 * steps, until rounding ends that. Once the two face each other to within this angle, each is
 * reported only once more, so that rounding does not decide how many contacts there are. */
#define THROAT_ANGLE 0x1p-10

static bool is_across_throat(const Mover *m, const Slide *s, Vec normal) {
  return s->last_arc > 0 && normals_agree(normal, vec_negated(s->last_normal), THROAT_ANGLE) &&
         vec_max_norm(vec_sub(m->position, s->last_turn)) <= 2 * THROAT_ANGLE * s->last_arc;
}

/* Reports each surface that a wedged mover runs against, and finds one that does not just slide. */
static void report_wedge(Mover *m, Vec heading, Way *way) {
  Vec first = way->normal, second = first;
  double play = way->contact->sector.tolerance;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
      Vec normal = contact_normal(c, side);
      double both = play + c->sector.tolerance;
      if (vec_dot(normal, heading) >= -both || normals_agree(normal, first, both) ||
          normals_agree(normal, second, both) || !contact_blocks(m, c, heading) ||
          !contact_shows(m, c, side))
        continue;
      mover_report(m, c, second = normal);
      if (c->response == GEOM2D_SLIDE) continue;
      *way = (Way){c, side, normal, contact_spoke(c, side), 0, false};
      return;
    }
}

INTERNAL bool slide_turn(Mover *m, Slide *s, Way *way) {
  bool has_way = way->is_open;
  s->rattles = is_across_throat(m, s, way->normal) ? s->rattles + 1 : 0;
  if (s->rattles < 2 || !has_way || way->contact->response != GEOM2D_SLIDE)
    mover_report(m, way->contact, way->normal);
  if (!has_way && way->contact->response == GEOM2D_SLIDE) report_wedge(m, s->leg.heading, way);
  const Contact *c = way->contact;
  m->position = contact_seat(m, c, way->side); /* by a rounding, so the contacts hold good */

  bool stood = vec_max_norm(vec_sub(m->position, s->last_turn)) <= contact_obstacle(m, c)->rounding;
  s->idle_turns = stood ? s->idle_turns + 1 : 0;
  s->turns++;
  if (c->response == GEOM2D_STOP || slide_is_spent(s)) return false;
  /* In a gap of its own size, there is no room to bounce. */
  bool has_room =
      !stood || !normals_agree(way->normal, vec_negated(s->last_normal), 2 * c->sector.tolerance);
  Vec beyond = s->leg.goal, goal = onto_line(beyond, m->position, way->normal);
  s->last_normal = way->normal;
  s->last_turn = m->position;
  s->last_arc = c->curved ? contact_obstacle(m, c)->radius : 0;

  if (c->response == GEOM2D_BOUNCE && has_room) {
    s->wish = vec_step(s->leg.heading, way->normal, -2 * vec_dot(s->leg.heading, way->normal));
    s->leg = (Leg){vec_add(goal, vec_sub(goal, beyond)), s->wish, 0};
    return true;
  }
  s->leg = (Leg){goal, way->spoke, c->sector.tolerance};
  return has_way && vec_dot(way->spoke, s->wish) > c->sector.tolerance &&
         vec_dot(vec_sub(goal, m->position), way->spoke) > 0;
}

INTERNAL void mover_slide(Mover *m, Vec by) {
  Vec goal = vec_add(m->position, by);
  if (!m->obstacles.count &&
      box_covers(m->region, box_at(goal))) { /* as most moves are in the open */
    m->position = goal;
    return;
  }
  Slide s = slide_along(leg_by(m->position, by), m->position);
  for (Way way; mover_cast(m, &s.leg, &way) && slide_turn(m, &s, &way);) continue;
}
