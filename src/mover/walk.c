#include "walk.h"

#include "corners.h"
#include "recover.h"
#include "responses.h"
#include "slide.h"

typedef struct {
  Mover mover;
  const Gait *gait;
  Vec forward; /* the unit vector across `up` along which it is going */
  Vec target;  /* how far across it is to get; its height is of no account */
  double rise; /* how far up it is still to go, when not on ground */
  double fall; /* how far it falls for each unit across, once it is off an edge */
  int turns;   /* how often it has bounced or taken to the air */
} Walker;

/* What a walker is doing. The function for each returns the next. */
typedef enum { WALKING, FLYING, FINISHED } WalkStage;

/* A walk ends after this many stretches of ground, or this many of those turns. */
enum { MAX_STRETCHES = 1 << 16, MAX_WALK_TURNS = 256 };

static double across_left(const Walker *w) {
  return vec_dot(vec_sub(w->target, w->mover.position), w->forward);
}

static void aim_at(Walker *w, Vec goal) {
  w->target = goal;
  w->rise = height_over(w->gait, goal, w->mover.position);
  if (across_left(w) < 0) w->forward = vec_negated(w->forward);
}

/* Whether it is on ground that lets it walk. If it is `pressed` onto that, this is a contact. */
static bool takes_footing(Walker *w, bool pressed) {
  Mover *m = &w->mover;
  Way footing;
  if (!find_footing(m, w->gait, &footing) || footing.contact->response != GEOM2D_SLIDE)
    return false;
  if (pressed) mover_report(m, footing.contact, contact_normal(footing.contact, footing.side));
  return true;
}

static bool is_downhill(const Walker *w, Vec normal) {
  return vec_dot(normal, w->gait->up) > 0 && vec_dot(normal, w->forward) > 0;
}

/* Finds the direction in which a wall, or a ceiling that has come down, bars the way along the
 * ground. A slope that leads on down from the edge of a step does not. */
static bool find_barred_heading(Walker *w, Vec *heading) {
  Mover *m = &w->mover;
  Way footing;
  if (!find_footing(m, w->gait, &footing)) return false;
  *heading = vec_left(contact_normal(footing.contact, footing.side));
  if (vec_dot(*heading, w->forward) < 0) *heading = vec_negated(*heading);
  const Contact *bar = contacts_closing(m, *heading, footing.contact->sector.tolerance);
  return (bar && !is_downhill(w, contact_facing(m, bar, *heading))) ||
         contacts_closing(m, *heading = w->forward, 0);
}

static WalkStage meet_wall(Walker *w) {
  Mover *m = &w->mover;
  Vec heading;
  if (step_up(m, w->gait, w->forward, w->target)) return WALKING;
  if (!find_barred_heading(w, &heading)) return FINISHED;
  Way wall = contacts_way(m, heading);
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
  if (step_down(m, w->gait, w->forward)) return WALKING;
  contacts_gather(m, m->position);
  Vec falling = span_unit(span_of(vec_step(w->forward, w->gait->up, -w->fall)));
  w->rise = contacts_closing(m, falling, 0) ? 0 : -w->fall * greater(across_left(w), 0);
  return FLYING;
}

/* Goes along a stretch of ground, and returns whether it got to the end. */
static bool follow_stretch(Mover *m, const GroundStretch *s) {
  Way way;
  /* The analyzer does not follow doubles, so it misses that find_stretch has filled `s` in. */
  /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage) */
  mover_report(m, s->way.contact, s->way.normal);
  Leg first = {s->bends ? s->bend : s->end, s->way.spoke, s->way.contact->sector.tolerance};
  if (mover_cast_onto(m, first, &way)) return false;
  if (!s->bends || vec_equal(s->end, m->position)) return true;
  Vec rest = vec_sub(s->end, m->position);
  Leg second = {s->end, span_unit(span_of(rest)), lesser(m->rounding / vec_max_norm(rest), 1)};
  return !mover_cast_onto(m, second, &way);
}

/* Comes down onto ground that is just below, along a wall if need be, and slides no further. */
OUT_OF_LINE void settle(Mover *m, const Gait *g) {
  Slide s = slide_along(leg_by(m->position, vec_times(g->up, -m->space.size / 8)), m->position);
  Way way, footing;
  while (mover_cast(m, &s.leg, &way) && !find_footing(m, g, &footing) && slide_turn(m, &s, &way))
    continue;
}

static WalkStage walk_on(Walker *w) {
  Mover *m = &w->mover;
  Way footing;
  if (!(across_left(w) > 0)) {
    if (!find_footing(m, w->gait, &footing)) step_down(m, w->gait, w->forward);
    return FINISHED;
  }
  GroundStretch s;
  Vec heading;
  if (!find_stretch(m, w->gait, w->forward, w->target, &s))
    return find_barred_heading(w, &heading) ? meet_wall(w) : leave_edge(w);
  if (follow_stretch(m, &s)) {
    if (s.arrives) w->target = m->position;
    return WALKING;
  }
  if (!s.bends || find_footing(m, w->gait, &footing) ||
      find_stretch(m, w->gait, w->forward, w->target, &s))
    return WALKING;
  /* It has met a wall on its way round an arc, and is a little above that. */
  settle(m, w->gait);
  return meet_wall(w);
}

/* The leg along a face that looks upward. A jump keeps its pace up ground. Against a wall, it ends
 * no higher than it would have without pushing into that. */
static Leg leg_against(const Mover *m, const Gait *g, const Way *way, Vec goal) {
  Vec seat = m->position, normal = way->normal, along = vec_left(normal);
  if (is_gentle(g, way->contact, normal)) {
    goal = onto_line_along(goal, g->up, seat, normal);
  } else {
    double rise = height_over(g, goal, seat);
    Vec unpushed = rise > 0 ? vec_step(seat, along, rise / vec_dot(along, g->up))
                            : onto_line(vec_step(seat, g->up, rise), seat, normal);
    goal = onto_line(goal, seat, normal);
    if (height_over(g, goal, unpushed) > 0) goal = unpushed;
  }
  if (vec_dot(vec_sub(goal, seat), along) < 0) along = vec_negated(along);
  return (Leg){goal, along, way->contact->sector.tolerance};
}

/* slide_turn for a walker in the air. */
static bool turn_in_air(Walker *w, Slide *s, Way *way) {
  Mover *m = &w->mover;
  Vec goal = s->leg.goal;
  bool goes_on = slide_turn(m, s, way);
  const Contact *c = way->contact;
  if (c->response == GEOM2D_BOUNCE) aim_at(w, s->leg.goal);
  if (c->response != GEOM2D_SLIDE || vec_dot(way->normal, w->gait->up) <= c->sector.tolerance ||
      slide_is_spent(s))
    return goes_on;
  s->leg = leg_against(m, w->gait, way, goal);
  return !vec_equal(s->leg.goal, m->position) && !contacts_closing(m, s->leg.heading, s->leg.play);
}

/* Keeps what is left of the move after a nudge. */
static bool takes_nudge(Walker *w, const Way *ceiling, Vec goal) {
  Mover *m = &w->mover;
  Vec from = m->position;
  if (!nudge_round(m, w->gait, w->forward, ceiling, height_over(w->gait, goal, from))) return false;
  aim_at(w, vec_add(goal, onto_line(vec_sub(m->position, from), vec(0, 0), w->gait->up)));
  if (w->rise <= m->rounding) w->rise = 0;
  return true;
}

/* Ground lifts the goal of a jump that runs into it. A ceiling takes back what is left of that
 * lift, or it would turn it into more of the way across than was asked for. */
static Vec without_lift(const Walker *w, Vec goal, Vec asked) {
  Vec top = height_over(w->gait, asked, w->mover.position) > 0 ? asked : w->mover.position;
  return height_over(w->gait, goal, top) > 0 ? onto_line(goal, top, w->gait->up) : goal;
}

static WalkStage fly(Walker *w, Leg leg) {
  Mover *m = &w->mover;
  if (vec_is_zero(leg.heading)) return FINISHED;
  Slide s = slide_along(leg, m->position);
  bool may_nudge = w->rise > 0 && w->gait->nudge > 0;
  Vec asked = leg.goal;
  for (Way way; mover_cast(m, &s.leg, &way);) {
    if (w->rise <= 0 && way.contact->response == GEOM2D_SLIDE && takes_footing(w, true)) {
      m->position = contact_seat(m, way.contact, way.side);
      return WALKING;
    }
    bool is_ceiling = vec_dot(way.normal, w->gait->up) < -way.contact->sector.tolerance;
    if (is_ceiling) s.leg.goal = without_lift(w, s.leg.goal, asked);
    if (may_nudge && is_ceiling) {
      if (takes_nudge(w, &way, s.leg.goal)) return FLYING;
      may_nudge = false; /* and it is cast again, for contacts that are up to date */
    } else if (!turn_in_air(w, &s, &way)) {
      break;
    } else if (way.contact->response == GEOM2D_BOUNCE) {
      asked = s.leg.goal;
    }
  }
  return FINISHED;
}

static WalkStage fly_on(Walker *w) {
  double across = greater(across_left(w), 0);
  Leg leg =
      leg_by(w->mover.position, vec_step(vec_times(w->forward, across), w->gait->up, w->rise));
  if (across > 0) leg.goal = onto_line(w->target, leg.goal, w->gait->up);
  w->turns++;
  return fly(w, leg);
}

static void walk_by(Walker *w, Vec by) {
  Leg leg = leg_by(w->mover.position, by);
  w->forward = vec_left(w->gait->up);
  aim_at(w, leg.goal);
  double across = across_left(w), rise = vec_dot(by, w->gait->up);
  w->rise = rise > ROUNDING * across ? rise : lesser(rise, 0); /* a slanted `up` is rounded */
  w->fall = across > 0 && rise < 0 ? lesser(-rise / across, DBL_MAX) : 0;
  w->turns = 0;
  WalkStage stage = w->rise <= 0 && takes_footing(w, w->rise < 0) ? WALKING : fly(w, leg);
  for (int i = 0; stage != FINISHED && i < MAX_STRETCHES && w->turns < MAX_WALK_TURNS; i++)
    stage = stage == WALKING ? walk_on(w) : fly_on(w);
}

/* Walls between which a walker can fall no further are ground, or it could never jump out. */
OUT_OF_LINE bool find_cradle(Mover *m, const Gait *g, Way *footing) {
  Vec down = vec_negated(g->up);
  if (!contacts_closing(m, down, 0)) return false;
  *footing = contacts_way(m, down);
  footing->normal = g->up;
  return !footing->is_open;
}

INTERNAL WalkEnd world_walk(Query *q, ItemId id, Vec by, const Gait *gait, Report report) {
  Walker w;
  Mover *m = &w.mover;
  w.gait = gait;
  mover_open_item(m, id, q);
  mover_report_to(m, report);
  if (gait->drops) m->one_way = ONE_WAY_IS_AIR;
  m->margin = 2 * gait->step; /* for what is around the edge of a step */
  mover_recover(m, by);
  walk_by(&w, by);
  Way footing;
  WalkEnd end = {m->position, NONE, {0, 0}};
  if (find_footing(m, gait, &footing) || find_cradle(m, gait, &footing)) {
    end.ground = contact_obstacle(m, footing.contact)->id;
    end.normal = footing.normal;
  }
  mover_close(m);
  return end;
}
