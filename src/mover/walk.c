#include "walk.h"

#include "corners.h"
#include "depenetrate.h"
#include "slide.h"

typedef struct {
  Mover mover;
  const WalkSettings *settings;
  Vec forward;  /* the unit vector across `up` along which it is going */
  Vec target;   /* how far across it is to get; its height is of no account */
  double rise;  /* how far up it is still to go, when not on ground */
  double fall;  /* how far it falls for each unit across, once it is off an edge */
  double nudge; /* how far it may still be shifted round corners */
  int turns;    /* how often it has bounced or taken to the air */
} Walker;

/* What a walker is doing. The function for each returns the next. */
typedef enum { WALKING, FLYING, FINISHED } WalkStage;

static double across_left(const Walker *w) {
  return vec_dot(vec_sub(w->target, w->mover.position), w->forward);
}

static void aim_at(Walker *w, Vec goal) {
  w->target = goal;
  w->rise = height_over(w->settings, goal, w->mover.position);
  if (across_left(w) < 0) w->forward = vec_negated(w->forward);
}

/* Whether it is on ground that lets it walk. If it is `pressed` onto that, this is a contact. */
static bool takes_footing(Walker *w, bool pressed) {
  Mover *m = &w->mover;
  SlideDirection footing;
  if (!find_footing(m, w->settings, &footing) || footing.contact->response != GEOM2D_SLIDE)
    return false;
  if (!pressed) return true;
  mover_report(m, footing.contact, footing.normal = contact_normal(footing.contact, footing.side));
  if (!footing.is_open) report_wedge(m, vec_negated(w->settings->up), &footing);
  return footing.contact->response == GEOM2D_SLIDE;
}

static bool is_downhill(const Walker *w, Vec normal) {
  return vec_dot(normal, w->settings->up) > 0 && vec_dot(normal, w->forward) > 0;
}

/* Finds the direction in which a wall, or a ceiling that has come down, bars the way along the
 * ground. A slope that leads on down from the edge of a step does not. */
static bool find_barred_heading(Walker *w, Vec *heading) {
  Mover *m = &w->mover;
  SlideDirection footing;
  if (!find_footing(m, w->settings, &footing)) return false;
  *heading = vec_left(contact_normal(footing.contact, footing.side));
  if (vec_dot(*heading, w->forward) < 0) *heading = vec_negated(*heading);
  const Contact *bar = contacts_closing(m, *heading, footing.contact->sector.tolerance);
  return (bar && !is_downhill(w, contact_facing(m, bar, *heading))) ||
         contacts_closing(m, *heading = w->forward, 0);
}

/* The time by which it has got some way across, of what it had `left` to go. */
static double time_across(const Mover *m, double way, double left) {
  return way < left ? m->t + (1 - m->t) * greater(way / left, 0) : 1;
}

static WalkStage meet_wall(Walker *w) {
  Mover *m = &w->mover;
  Vec heading;
  double left = across_left(w);
  if (step_up(m, w->settings, w->forward, w->target)) {
    m->until = m->t = time_across(m, left - across_left(w), left);
    return WALKING;
  }
  if (!find_barred_heading(w, &heading)) return FINISHED;
  SlideDirection wall = contacts_slide_direction(m, heading);
  mover_report(m, wall.contact, wall.normal);
  if (wall.contact->response != GEOM2D_BOUNCE) return FINISHED;
  w->target = vec_step(m->position, w->forward, -across_left(w));
  w->forward = vec_negated(w->forward);
  w->turns++;
  return WALKING;
}

/* A fall that leads into the edge would only land on it again, so it then goes off level. */
static WalkStage leave_edge(Walker *w) {
  Mover *m = &w->mover;
  if (step_down(m, w->settings, w->forward)) return WALKING;
  contacts_gather(m, m->position);
  Vec falling = span_unit(span_of(vec_step(w->forward, w->settings->up, -w->fall)));
  w->rise = contacts_closing(m, falling, 0) ? 0 : -w->fall * greater(across_left(w), 0);
  return FLYING;
}

/* Goes along a stretch of ground, and returns whether it got to the end. */
static bool follow_stretch(Walker *w, const GroundStretch *s) {
  Mover *m = &w->mover;
  SlideDirection dir;
  mover_report(m, s->dir.contact, s->dir.normal);
  PathSegment segment = {s->end, s->dir.tangent, s->dir.contact->sector.tolerance};
  m->until = time_across(m, vec_dot(vec_sub(s->end, m->position), w->forward), across_left(w));
  return !(s->arc.radius > 0 ? mover_cast_round(m, segment, s->dir.contact, &s->arc)
                             : mover_cast_onto(m, segment, &dir));
}

static WalkStage walk_on(Walker *w) {
  Mover *m = &w->mover;
  SlideDirection footing;
  if (!(across_left(w) > 0)) {
    if (!find_footing(m, w->settings, &footing)) step_down(m, w->settings, w->forward);
    return FINISHED;
  }
  GroundStretch s;
  Vec heading;
  if (!find_stretch(m, w->settings, w->forward, w->target, &s))
    return find_barred_heading(w, &heading) ? meet_wall(w) : leave_edge(w);
  if (follow_stretch(w, &s) && s.arrives) w->target = m->position;
  return WALKING;
}

/* The segment along a face that looks upward. A jump keeps its pace up ground. Against a wall, it
 * ends no higher than it would have without pushing into that. */
static PathSegment segment_against(const Mover *m, const WalkSettings *ws,
                                   const SlideDirection *dir, Vec goal) {
  Vec from = m->position, normal = dir->normal, along = vec_left(normal);
  if (is_gentle(ws, dir->contact, normal)) {
    goal = onto_line_along(goal, ws->up, from, normal);
  } else {
    double rise = height_over(ws, goal, from);
    Vec unpushed = rise > 0 ? vec_step(from, along, rise / vec_dot(along, ws->up))
                            : onto_line(vec_step(from, ws->up, rise), from, normal);
    goal = onto_line(goal, from, normal);
    if (height_over(ws, goal, unpushed) > 0) goal = unpushed;
  }
  if (vec_dot(vec_sub(goal, from), along) < 0) along = vec_negated(along);
  return (PathSegment){goal, along, dir->contact->sector.tolerance};
}

/* slide_turn for a walker in the air. */
static bool turn_in_air(Walker *w, Slide *s, SlideDirection *dir) {
  Mover *m = &w->mover;
  Vec goal = s->segment.goal;
  bool goes_on = slide_turn(m, s, dir);
  const Contact *c = dir->contact;
  if (c->response == GEOM2D_BOUNCE) aim_at(w, s->segment.goal);
  if (c->response != GEOM2D_SLIDE || vec_dot(dir->normal, w->settings->up) <= c->sector.tolerance ||
      slide_is_spent(s))
    return goes_on;
  s->segment = segment_against(m, w->settings, dir, goal);
  /* At the lower end of a wall, the way down may be open though the way along its line is not. */
  double rise = height_over(w->settings, goal, m->position);
  if (rise < 0 && contacts_closing(m, s->segment.heading, s->segment.tolerance))
    s->segment = segment_by(m->position, vec_times(w->settings->up, rise));
  return !vec_equal(s->segment.goal, m->position) &&
         !contacts_closing(m, s->segment.heading, s->segment.tolerance);
}

/* Keeps what is left of the move after a nudge. */
static bool takes_nudge(Walker *w, const SlideDirection *ceiling, Vec goal) {
  Mover *m = &w->mover;
  Vec from = m->position;
  if (!nudge_round(m, w->settings, w->forward, ceiling, height_over(w->settings, goal, from),
                   w->nudge))
    return false;
  w->nudge -= fabs(vec_dot(vec_sub(m->position, from), w->forward));
  aim_at(w, vec_add(goal, onto_line(vec_sub(m->position, from), vec(0, 0), w->settings->up)));
  if (w->rise <= m->rounding) w->rise = 0;
  return true;
}

/* Ground lifts the goal of a jump that runs into it. A ceiling takes back what is left of that
 * lift, or it would turn it into more of the way across than was asked for. */
static Vec without_lift(const Walker *w, Vec goal, Vec asked) {
  Vec top = height_over(w->settings, asked, w->mover.position) > 0 ? asked : w->mover.position;
  return height_over(w->settings, goal, top) > 0 ? onto_line(goal, top, w->settings->up) : goal;
}

static WalkStage fly(Walker *w, PathSegment segment) {
  Mover *m = &w->mover;
  if (vec_is_zero(segment.heading)) return FINISHED;
  Slide s = slide_along(segment, m->position);
  bool may_nudge = w->rise > 0 && w->nudge > 0;
  Vec asked = segment.goal;
  for (SlideDirection dir; m->until = 1, mover_cast(m, &s.segment, &dir);) {
    if (w->rise <= 0 && dir.contact->response == GEOM2D_SLIDE && takes_footing(w, true)) {
      mover_snap_to_face(m, dir.contact, dir.side);
      return WALKING;
    }
    bool is_ceiling = vec_dot(dir.normal, w->settings->up) < -dir.contact->sector.tolerance;
    if (is_ceiling) s.segment.goal = without_lift(w, s.segment.goal, asked);
    if (may_nudge && is_ceiling) {
      if (takes_nudge(w, &dir, s.segment.goal)) return FLYING;
      may_nudge = false; /* and it is cast again, for contacts that are up to date */
    } else if (!turn_in_air(w, &s, &dir)) {
      break;
    } else if (dir.contact->response == GEOM2D_BOUNCE) {
      asked = s.segment.goal;
    }
  }
  return FINISHED;
}

static WalkStage fly_on(Walker *w) {
  double across = greater(across_left(w), 0);
  PathSegment segment = segment_by(
      w->mover.position, vec_step(vec_times(w->forward, across), w->settings->up, w->rise));
  if (across > 0) segment.goal = onto_line(w->target, segment.goal, w->settings->up);
  w->turns++;
  return fly(w, segment);
}

/* How far a move goes up. A slanted `up` is rounded, which must not make a level move a jump. */
static double rise_of(const WalkSettings *ws, Vec by) {
  double rise = vec_dot(by, ws->up);
  return rise > ROUNDING * vec_max_norm(by) ? rise : lesser(rise, 0);
}

static void walk_by(Walker *w, Vec by) {
  PathSegment segment = segment_by(w->mover.position, by);
  w->forward = vec_left(w->settings->up);
  aim_at(w, segment.goal);
  double across = across_left(w), rise = w->rise = rise_of(w->settings, by);
  w->fall = across > 0 && rise < 0 ? lesser(-rise / across, DBL_MAX) : 0;
  w->nudge = w->settings->nudge;
  w->turns = 0;
  WalkStage stage = w->rise <= 0 && takes_footing(w, w->rise < 0) ? WALKING : fly(w, segment);
  for (int i = 0; stage != FINISHED && i < MAX_STRETCHES && w->turns < MAX_TURNS; i++)
    stage = stage == WALKING ? walk_on(w) : fly_on(w);
}

INTERNAL WalkEnd world_walk(Query *q, ItemId id, Vec by, const WalkSettings *settings,
                            Report report) {
  Neighbours near;
  if (!find_neighbours(&near, q, id, by, 2 * settings->step))
    return (WalkEnd){vec_add(shape_position(query_shape(q, id)), by), NONE, {0, 0}};
  Walker w;
  Mover *m = &w.mover;
  w.settings = settings;
  mover_open_item(m, id, q);
  m->neighbours = &near;
  mover_report_to(m, report);
  if (settings->drops) m->one_way = ONE_WAY_IS_AIR;
  m->margin = settings->step; /* for what is around the edge of a step */
  if (mover_depenetrate(m, by) && !mover_goes_freely(m, by)) walk_by(&w, by);
  if (rise_of(settings, by) > 0) { /* a jump that ends level with a ledge is not over */
    m->one_way = ONE_WAY_IS_AIR;
    m->has_contacts = false;
  }
  SlideDirection footing;
  WalkEnd end = {.ground = NONE};
  if (find_footing(m, settings, &footing)) {
    end.ground = contact_obstacle(m, footing.contact)->id;
    end.normal = footing.normal;
    if (fabs(footing.contact->gap) > mover_slack(m, m->position))
      mover_snap_to_face(m, footing.contact, footing.side);
  }
  end.position = m->position;
  mover_close(m);
  return end;
}
