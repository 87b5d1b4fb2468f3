#include "slide.h"

static bool is_across_throat(const Mover *m, const Slide *s, Vec normal) {
  return s->last_arc > 0 && normals_agree(normal, vec_negated(s->last_normal), THROAT_ANGLE) &&
         vec_max_norm(vec_sub(m->position, s->last_turn)) <= 2 * THROAT_ANGLE * s->last_arc;
}

INTERNAL void report_wedge(Mover *m, Vec heading, SlideDirection *dir) {
  Vec first = dir->normal, second = first;
  double tolerance = dir->contact->sector.tolerance;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
      Vec normal = contact_normal(c, side);
      double both = tolerance + c->sector.tolerance;
      if (vec_dot(normal, heading) >= -both || normals_agree(normal, first, both) ||
          normals_agree(normal, second, both) || !contact_blocks(m, c, heading) ||
          !contact_shows(m, c, side))
        continue;
      mover_report(m, c, second = normal);
      if (c->response == GEOM2D_SLIDE) continue;
      *dir = (SlideDirection){c, side, normal, contact_tangent(c, side), 0, false};
      return;
    }
}

INTERNAL bool slide_turn(Mover *m, Slide *s, SlideDirection *dir) {
  bool has_way = dir->is_open;
  s->rattles = is_across_throat(m, s, dir->normal) ? s->rattles + 1 : 0;
  if (s->rattles < 2 || !has_way || dir->contact->response != GEOM2D_SLIDE)
    mover_report(m, dir->contact, dir->normal);
  if (!has_way && dir->contact->response == GEOM2D_SLIDE) report_wedge(m, s->segment.heading, dir);
  const Contact *c = dir->contact;
  mover_snap_to_face(m, c, dir->side);

  bool stood = vec_max_norm(vec_sub(m->position, s->last_turn)) <= contact_obstacle(m, c)->rounding;
  s->idle_turns = stood ? s->idle_turns + 1 : 0;
  s->turns++;
  if (c->response == GEOM2D_STOP || slide_is_spent(s)) return false;
  /* In a gap of its own size, there is no room to bounce. */
  bool has_room =
      !stood || !normals_agree(dir->normal, vec_negated(s->last_normal), 2 * c->sector.tolerance);
  Vec beyond = s->segment.goal, goal = onto_line(beyond, m->position, dir->normal);
  s->last_normal = dir->normal;
  s->last_turn = m->position;
  s->last_arc = c->curved ? contact_obstacle(m, c)->radius : 0;

  if (c->response == GEOM2D_BOUNCE && has_room) {
    s->wish =
        vec_step(s->segment.heading, dir->normal, -2 * vec_dot(s->segment.heading, dir->normal));
    s->segment = (PathSegment){vec_add(goal, vec_sub(goal, beyond)), s->wish, 0};
    return true;
  }
  s->segment = (PathSegment){goal, dir->tangent, c->sector.tolerance};
  return has_way && vec_dot(dir->tangent, s->wish) > c->sector.tolerance &&
         vec_dot(vec_sub(goal, m->position), dir->tangent) > 0;
}

INTERNAL void mover_slide(Mover *m, Vec by) {
  if (mover_goes_freely(m, by)) return;
  Slide s = slide_along(segment_by(m->position, by), m->position);
  for (SlideDirection dir; mover_cast(m, &s.segment, &dir) && slide_turn(m, &s, &dir);) continue;
}
