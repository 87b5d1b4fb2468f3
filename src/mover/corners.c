#include "corners.h"

#include "cast.h"

/* The state to go back to. */
typedef struct {
  Vec position;
  size_t hits;
} Bookmark;

/* Starts a trial, whose casts take none of the call's time. */
static Bookmark bookmark_of(Mover *m) {
  m->until = m->t;
  return (Bookmark){m->position, m->hits ? m->hits->count : 0};
}

/* Returns false, for a trial that has failed. */
static bool go_back(Mover *m, Bookmark mark) {
  mover_put(m, mark.position);
  if (m->hits) m->hits->count = mark.hits;
  return false;
}

static bool is_stopped_within(Mover *m, Vec heading, double distance) {
  SlideDirection dir;
  return mover_cast_onto(m, (PathSegment){vec_step(m->position, heading, distance), heading, 0},
                         &dir);
}

static Vec footing_point(const Mover *m, const WalkSettings *ws, const SlideDirection *footing) {
  return contact_top(m, ws, footing->contact, contact_normal(footing->contact, footing->side));
}

/* Whether it has ground no more than a step above a point or, if `sign` is -1, below it. That goes
 * by where it touches, since a round foot can rest on an edge that is above its sole. */
static bool stands_within_step(Mover *m, const WalkSettings *ws, Vec base, int sign) {
  SlideDirection footing;
  return find_footing(m, ws, &footing) &&
         sign * height_over(ws, footing_point(m, ws, &footing), base) <=
             ws->step + 2 * contact_obstacle(m, footing.contact)->rounding;
}

/* Up, a little way over, and down again. The rest of the way is walked. */
INTERNAL bool step_up(Mover *m, const WalkSettings *ws, Vec forward, Vec target) {
  SlideDirection dir;
  if (ws->step == 0 || !find_footing(m, ws, &dir)) return false;
  Bookmark mark = bookmark_of(m);
  Vec base = footing_point(m, ws, &dir);
  is_stopped_within(m, ws->up, ws->step);
  double probe = STEP_PROBE_SHARE * m->space.thinnest;
  bool arrives = vec_dot(vec_sub(target, m->position), forward) <= probe;
  Vec over =
      arrives ? onto_line(target, m->position, ws->up) : vec_step(m->position, forward, probe);
  mover_cast_onto(m, (PathSegment){over, forward, 0}, &dir);
  if (!(vec_dot(vec_sub(m->position, mark.position), forward) > 2 * m->rounding))
    return go_back(m, mark);
  is_stopped_within(m, vec_negated(ws->up), height_over(ws, m->position, mark.position));
  return stands_within_step(m, ws, base, 1) || go_back(m, mark);
}

INTERNAL bool step_down(Mover *m, const WalkSettings *ws, Vec forward) {
  if (ws->step == 0) return false;
  Vec down = vec_negated(ws->up);
  Vec edge = mover_sole(m, ws); /* a round foot has already sunk below the edge that it is on */
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    Vec normal = contact_facing(m, c, down);
    bool is_behind =
        vec_dot(normal, forward) > 0 && vec_dot(normal, ws->up) >= -c->sector.tolerance;
    if (!is_behind || !contact_blocks(m, c, down)) continue;
    Vec top = contact_top(m, ws, c, normal);
    if (height_over(ws, top, edge) > 0) edge = top;
  }
  Bookmark mark = bookmark_of(m);
  is_stopped_within(m, down, ws->step);
  bool has_dropped = height_over(ws, mark.position, m->position) > m->rounding;
  return (has_dropped && stands_within_step(m, ws, edge, -1)) || go_back(m, mark);
}

/* The ceiling that a nudge is to get round. */
typedef struct {
  Vec touch, normal;
  double rise, nudge;
} Overhang;

/* Whether the mover, having gone aside, could rise until its widest point is past the corner. */
static bool could_clear(Mover *m, const WalkSettings *ws, Vec aside, Vec corner) {
  Bookmark mark = bookmark_of(m);
  Piece flank = convex_face(&m->space.body, vec_negated(aside), m->rounding);
  corner = vec_sub(corner, vec_sub(m->position, m->space.start));
  double height = lesser(height_over(ws, corner, flank.a), height_over(ws, corner, flank.b));
  bool is_stopped = is_stopped_within(m, ws->up, greater(height, OFF_SURFACE * m->rounding));
  go_back(m, mark);
  return !is_stopped;
}

/* Aside, up, and back as far as it can. Returns how far aside that leaves it, or infinity. */
static double nudge_toward(Mover *m, const WalkSettings *ws, Vec aside, const Overhang *overhang) {
  Vec from = m->position;
  is_stopped_within(m, aside, overhang->nudge);
  if (!could_clear(m, ws, aside, overhang->touch)) return HUGE_VAL;
  is_stopped_within(m, ws->up, overhang->rise);
  SlideDirection dir;
  PathSegment back = {onto_line(from, m->position, ws->up), vec_negated(aside), 0};
  /* The same flat face again is a sloping ceiling, unless it is the mover's own. */
  bool is_slope = mover_cast_onto(m, back, &dir) && !dir.contact->curved &&
                  normals_agree(dir.normal, overhang->normal, 2 * dir.contact->sector.tolerance) &&
                  piece_is_point(convex_face(&m->space.body, vec_negated(dir.normal), m->rounding));
  return is_slope ? HUGE_VAL : vec_dot(vec_sub(m->position, from), aside);
}

INTERNAL bool nudge_round(Mover *m, const WalkSettings *ws, Vec forward,
                          const SlideDirection *ceiling, double rise, double nudge) {
  Overhang overhang = {contact_touch(m, ceiling->contact, ceiling->normal).a, ceiling->normal, rise,
                       nudge};
  Bookmark mark = bookmark_of(m);
  double ahead = nudge_toward(m, ws, forward, &overhang);
  go_back(m, mark);
  if (nudge_toward(m, ws, vec_negated(forward), &overhang) < ahead - m->rounding) return true;
  go_back(m, mark);
  return ahead < HUGE_VAL && nudge_toward(m, ws, forward, &overhang) < HUGE_VAL;
}
