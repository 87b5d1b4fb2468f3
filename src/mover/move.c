#include "move.h"

#include "../primitive/time_of_impact.h"
#include "../verb/distance.h"
#include "depenetrate.h"
#include "hull_sweep.h"
#include "slide.h"

/* The exact sweep against one piece of a shape, or the whole if that is convex. */
static bool sweep_exactly(const Shape *mover, Vec by, const Shape *obstacle, uint32_t piece,
                          Collision *collision) {
  Convex moving, fixed;
  shape_as_convex(mover, WHOLE, &moving);
  shape_as_convex(obstacle, piece, &fixed);
  TimeOfImpact impact;
  if (!convex_time_of_impact(&moving, by, &fixed, &impact)) return false;
  *collision = (Collision){impact.t, shape_position(mover), impact.normal};
  if (impact.overlapping) find_shared_point(mover, obstacle, &collision->point);
  else collision->point = impact_point(&moving, by, &fixed, &impact);
  return true;
}

/* What a sweep has run into. Of overlaps, that is the first that it would deepen. A plain hit on a
 * piece is described as the filter would, since whether that gave up can depend on what else the
 * index showed it. Any other on a lone piece is solved for exactly, as a grazing contact needs more
 * than doubles. */
static ItemId describe_collision(Mover *m, Vec by, Vec heading, SlideDirection dir,
                                 Collision *collision) {
  Vec gone = vec_sub(m->position, m->space.start);
  double t = clamp(fabs(by.x) > fabs(by.y) ? gone.x / by.x : gone.y / by.y, 0, JUST_BELOW_ONE);
  Contact *first = contacts_closing(m, heading, 0);
  if (first->overlapping || dir.contact->overlapping)
    dir = (SlideDirection){.contact = first, .normal = contact_facing(m, first, heading)};
  const Obstacle *o = contact_obstacle(m, dir.contact);
  if (!dir.contact->overlapping && !m->kin &&
      hull_sweep_piece(m->shape, by, o->shape, o->piece, collision))
    return o->id;
  bool is_lone = t > 0 && !m->kin && !contact_is_corner(dir.contact);
  for (Contact *c = contacts_begin(m); is_lone && c < contacts_end(m); c++)
    is_lone = c == dir.contact || !contact_blocks(m, c, heading);
  if (is_lone && sweep_exactly(m->shape, by, o->shape, o->piece, collision) && collision->t > 0)
    return o->id;
  *collision = (Collision){t, contact_touch(m, dir.contact, dir.normal).a, dir.normal};
  if (dir.contact->overlapping) find_shared_point(m->shape, o->shape, &collision->point);
  return o->id;
}

/* Casts a mover that has been opened, and closes it. */
static ItemId sweep_mover(Mover *m, Vec by, Collision *collision) {
  Vec within = by; /* cut short by eighths, until it ends where there are doubles */
  while (!vec_is_finite(vec_add(m->position, within))) within = vec_times(within, 0.875);
  PathSegment segment = segment_by(m->position, within);
  m->one_way = ONE_WAY_IS_SOLID;
  mover_stay(m, within);
  SlideDirection dir;
  ItemId id = mover_cast(m, &segment, &dir)
                  ? describe_collision(m, by, segment.heading, dir, collision)
                  : NONE;
  mover_close(m);
  return id;
}

INTERNAL bool sweep_pieces(Query *q, const Shape *mover, Vec by, const Shape *obstacle,
                           Collision *collision) {
  Mover m;
  Placed only = {obstacle, 0, {0, 0}, {0, 0}};
  q->world = NULL;
  mover_open(&m, mover, q);
  mover_meets(&m, &only, 1);
  return sweep_mover(&m, by, collision) != NONE;
}

INTERNAL bool sweep_convex(const Shape *mover, Vec by, const Shape *obstacle,
                           Collision *collision) {
  return sweep_exactly(mover, by, obstacle, WHOLE, collision);
}

INTERNAL ItemId world_sweep(Query *q, const Shape *mover, Vec by, Collision *collision) {
  if (vec_is_zero(by)) return NONE;
  Mover m;
  mover_open(&m, mover, q);
  m.meets_world = true;
  if (q->ask) m.asks = ASKS_OF_ITEMS;
  return sweep_mover(&m, by, collision);
}

INTERNAL Vec world_move(Query *q, ItemId id, Vec by, Report report) {
  Neighbours near;
  if (!find_neighbours(&near, q, id, by, 0)) return vec_add(shape_position(query_shape(q, id)), by);
  Mover m;
  mover_open_item(&m, id, q);
  m.neighbours = &near;
  mover_report_to(&m, report);
  if (mover_depenetrate(&m, by) && !vec_is_zero(by)) mover_slide(&m, by);
  mover_close(&m);
  return m.position;
}
