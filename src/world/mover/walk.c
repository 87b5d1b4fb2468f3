#include "walk.h"

#include "recover.h"
#include "responses.h"
#include "slide.h"

typedef struct {
  Mover mover;
  const Gait *gait;
  Vec forward; /* the unit vector across `up` along which it is going */
  Vec target;  /* how far across it is to get; its height is of no account */
  double rise; /* how far up it is still to go, when not on ground */
  int legs;
} Walker;

/* What a walker is doing. Each of these returns the next. */
typedef enum { WALKING, FLYING, FINISHED } WalkStage;

/* A walk ends after this many stretches of ground. */
enum { MAX_STRETCHES = 16 * MAX_TURNS };

static double across_left(const Walker *w) {
  return vec_dot(vec_sub(w->target, w->mover.position), w->forward);
}

static bool has_footing(Walker *w, Way *footing) {
  contacts_gather(&w->mover, w->mover.position);
  return find_footing(&w->mover, w->gait, footing);
}

/* Goes straight, and returns whether it was blocked. If so, it is seated on what blocked it. */
static bool is_stopped(Mover *m, Leg leg, Way *way) {
  if (!mover_cast(m, &leg, way)) return false;
  m->position = contact_seat(m, way->contact, way->side);
  return true;
}

static bool is_stopped_within(Mover *m, Vec heading, double distance, Way *way) {
  return is_stopped(m, (Leg){vec_step(m->position, heading, distance), heading, 0}, way);
}

/* The state to go back to when a step or a nudge has been tried in vain. */
typedef struct {
  Vec position;
  size_t hits;
} Bookmark;

static Bookmark bookmark_of(const Mover *m) { return (Bookmark){m->position, m->hits->count}; }

static bool go_back(Mover *m, Bookmark mark) {
  mover_put(m, mark.position);
  m->hits->count = mark.hits;
  return false;
}

/* Up, a little way over, and down again onto ground that is no more than a step higher. */
static bool step_up(Walker *w) {
  Mover *m = &w->mover;
  const Gait *g = w->gait;
  Way way;
  if (g->step == 0 || !has_footing(w, &way)) return false;
  Bookmark mark = bookmark_of(m);
  Vec base = contact_top(m, g, way.contact, contact_normal(way.contact, way.side));
  is_stopped_within(m, g->up, g->step, &way);
  bool arrives = across_left(w) <= m->space.thinnest / 16;
  Vec over = arrives ? onto_line(w->target, m->position, g->up)
                     : vec_step(m->position, w->forward, m->space.thinnest / 16);
  is_stopped(m, (Leg){over, w->forward, 0}, &way);
  if (vec_dot(vec_sub(m->position, mark.position), w->forward) <= 2 * m->rounding)
    return go_back(m, mark);
  is_stopped_within(m, vec_negated(g->up), height_over(g, m->position, mark.position), &way);
  if (!has_footing(w, &way)) return go_back(m, mark);
  Vec top = contact_top(m, g, way.contact, contact_normal(way.contact, way.side));
  double highest = g->step + 2 * contact_obstacle(m, way.contact)->rounding;
  return height_over(g, top, base) <= highest || go_back(m, mark);
}

/* From the edge that it has just walked off, down onto ground that is no more than a step lower. */
static bool step_down(Walker *w) {
  Mover *m = &w->mover;
  const Gait *g = w->gait;
  if (g->step == 0) return false;
  double depth = g->step;
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    Vec normal = contact_facing(m, c, vec_negated(g->up));
    if (!contact_passes(c) && vec_dot(normal, w->forward) > 0 &&
        vec_dot(normal, g->up) >= -c->sector.play)
      depth =
          lesser(depth, g->step - height_over(g, contact_top(m, g, c, normal), mover_sole(m, g)));
  }
  Bookmark mark = bookmark_of(m);
  Way way;
  if (depth > 0) is_stopped_within(m, vec_negated(g->up), depth, &way);
  return (height_over(g, mark.position, m->position) > m->rounding && has_footing(w, &way)) ||
         go_back(m, mark);
}

/* Deals with a wall, or a ceiling that has come down to the ground. */
static WalkStage meet_wall(Walker *w) {
  Mover *m = &w->mover;
  if (step_up(w)) return WALKING;
  contacts_gather(m, m->position);
  Contact *c = contacts_closing(m, w->forward, 0);
  for (Contact *other = contacts_begin(m); other < contacts_end(m);
       other++) { /* rather than ground */
    Vec normal = contact_facing(m, other, w->forward);
    bool is_ceiling = vec_dot(normal, w->gait->up) < -other->sector.play && !c;
    if (!is_gentle(w->gait, other, normal) &&
        (is_ceiling || sector_closes(&other->sector, w->forward, 0)) &&
        contact_blocks(m, other, vec_negated(normal)) &&
        contact_shows(m, other, vec_equal(normal, other->sector.left) ? LEFT_SIDE : RIGHT_SIDE)) {
      c = other;
      break;
    }
  }
  if (!c) return FINISHED;
  mover_report(m, c, contact_facing(m, c, w->forward));
  if (c->response != BOUNCE) return FINISHED;
  w->target = vec_step(m->position, w->forward, -across_left(w));
  w->forward = vec_negated(w->forward);
  w->legs += MAX_STRETCHES / MAX_TURNS;
  return WALKING;
}

/* Goes along a stretch of ground, and returns whether it got to the end. */
static bool follow_stretch(Walker *w, const GroundStretch *s) {
  Mover *m = &w->mover;
  Way way;
  mover_report(m, s->way.contact, s->way.normal);
  if (is_stopped(m, (Leg){s->bends ? s->bend : s->end, s->way.spoke, s->way.contact->sector.play},
                 &way))
    return false;
  if (!s->bends || vec_equal(s->end, m->position)) return true;
  Vec rest = vec_sub(s->end, m->position);
  double play = lesser(m->rounding / vec_max_norm(rest), 1);
  return !is_stopped(m, (Leg){s->end, span_unit(span_of(rest)), play}, &way);
}

/* Whether something closes the way ahead, or the way along the ground. */
static bool is_barred(Walker *w, const Way *footing) {
  Vec along = vec_left(contact_normal(footing->contact, footing->side));
  if (vec_dot(along, w->forward) < 0) along = vec_negated(along);
  return contacts_closing(&w->mover, w->forward, 0) ||
         contacts_closing(&w->mover, along, footing->contact->sector.play);
}

static WalkStage walk_on(Walker *w) {
  Mover *m = &w->mover;
  Way way;
  contacts_gather(m, m->position);
  if (!(across_left(w) > CAST_SHARE * m->rounding))
    return find_footing(m, w->gait, &way) || step_down(w) ? FINISHED : FLYING;
  GroundStretch s;
  if (!find_stretch(m, w->gait, w->forward, w->target, &s)) {
    if (find_footing(m, w->gait, &way) && is_barred(w, &way)) return meet_wall(w);
    return step_down(w) ? WALKING : FLYING;
  }
  if (follow_stretch(w, &s)) {
    if (s.arrives) w->target = m->position;
    return WALKING;
  }
  if (!s.bends || has_footing(w, &way) || find_stretch(m, w->gait, w->forward, w->target, &s))
    return WALKING;
  mover_slide(
      m, vec_times(w->gait->up, -m->space.size / 8)); /* it met a wall on its way round an arc */
  return meet_wall(w);
}

/* Aside, up, and back as far as it can. `corner` is where it met the ceiling. */
static bool nudge_toward(Walker *w, Vec aside, Vec corner, Vec ceiling) {
  Mover *m = &w->mover;
  const Gait *g = w->gait;
  Bookmark mark = bookmark_of(m);
  Way way;
  is_stopped_within(m, aside, g->nudge, &way);
  Bookmark shifted = bookmark_of(m);
  /* A round head must clear the corner with its widest point. */
  Piece flank = hull_face(&m->space.body, vec_negated(aside), m->rounding);
  corner = vec_sub(corner, vec_sub(m->position, m->space.start));
  double to_clear = lesser(height_over(g, corner, flank.a), height_over(g, corner, flank.b));
  if (is_stopped_within(m, g->up, greater(to_clear, 4 * m->rounding), &way))
    return go_back(m, mark);
  go_back(m, shifted);
  is_stopped_within(m, g->up, w->rise, &way);
  Leg back = {onto_line(mark.position, m->position, g->up), vec_negated(aside), 0};
  if (is_stopped(m, back, &way) && !way.contact->curved &&
      normals_agree(way.normal, ceiling, 2 * way.contact->sector.play) &&
      piece_is_point(hull_face(&m->space.body, vec_negated(ceiling), m->rounding)))
    return go_back(m, mark); /* it is a sloping ceiling, and no corner */
  return true;
}

/* Shifts a walker that has risen into a ceiling round the nearer corner, if there is one. */
static bool nudge(Walker *w, const Way *way) {
  Mover *m = &w->mover;
  Vec corner = contact_touch(m, way->contact, way->normal).a, ceiling = way->normal;
  Bookmark mark = bookmark_of(m);
  double shifts[2];
  for (int i = 0; i < 2; i++) {
    bool works = nudge_toward(w, vec_times(w->forward, i ? -1 : 1), corner, ceiling);
    shifts[i] = works ? fabs(vec_dot(vec_sub(m->position, mark.position), w->forward)) : HUGE_VAL;
    go_back(m, mark);
  }
  if (lesser(shifts[0], shifts[1]) == HUGE_VAL) return false;
  nudge_toward(w, vec_times(w->forward, shifts[1] < shifts[0] ? -1 : 1), corner, ceiling);
  w->target =
      vec_add(w->target, onto_line(vec_sub(m->position, mark.position), vec(0, 0), w->gait->up));
  w->rise -= height_over(w->gait, m->position, mark.position);
  return true;
}

static Leg leg_to(const Mover *m, Vec goal, Vec along, double play) {
  return (Leg){goal, vec_dot(vec_sub(goal, m->position), along) < 0 ? vec_negated(along) : along,
               play};
}

/* The leg along a face that looks upward. A jump keeps its pace up ground. Against a wall, it ends
 * no higher than it would have without pushing into that. */
static Leg leg_up_against(Walker *w, const Way *way, Vec goal) {
  const Mover *m = &w->mover;
  const Gait *g = w->gait;
  Vec seat = m->position, normal = way->normal, along = vec_left(normal),
      slid = onto_line(goal, seat, normal);
  double play = way->contact->sector.play, rise = height_over(g, goal, seat);
  if (is_gentle(g, way->contact, normal))
    return leg_to(m, onto_line_along(goal, g->up, seat, normal), along, play);
  Vec unpushed = rise > 0 ? vec_step(seat, along, rise / vec_dot(along, g->up))
                          : onto_line(vec_step(seat, g->up, rise), seat, normal);
  return leg_to(m, height_over(g, slid, unpushed) > 0 ? unpushed : slid, along, play);
}

static void take_what_is_left(Walker *w, Vec goal) {
  w->target = goal;
  w->rise = height_over(w->gait, goal, w->mover.position);
  if (across_left(w) < 0) w->forward = vec_negated(w->forward);
}

static WalkStage fly(Walker *w, Leg leg) {
  Mover *m = &w->mover;
  const Gait *g = w->gait;
  Slide s = slide_along(leg, m->position);
  bool rises = w->rise > 0, may_nudge = rises && g->nudge > 0;
  for (Way way, footing; !vec_is_zero(s.leg.heading) && mover_cast(m, &s.leg, &way);) {
    Vec goal = s.leg.goal;
    double level = vec_dot(way.normal, g->up);
    bool slides = way.contact->response == SLIDE;
    if (!rises && slides && find_footing(m, g, &footing) && footing.contact->response == SLIDE) {
      mover_report(m, footing.contact, contact_normal(footing.contact, footing.side));
      m->position = contact_seat(m, footing.contact, footing.side);
      w->rise = lesser(height_over(g, goal, m->position), 0);
      return WALKING;
    }
    if (may_nudge && level < -way.contact->sector.play) {
      take_what_is_left(w, goal);
      if (nudge(w, &way)) return FLYING;
      may_nudge = false;
      continue;
    }
    bool goes_on = slide_turn(m, &s, &way);
    if (way.contact->response == BOUNCE) take_what_is_left(w, s.leg.goal), rises = w->rise > 0;
    if (way.contact->response == SLIDE && level > way.contact->sector.play && !slide_is_spent(&s)) {
      s.leg = leg_up_against(w, &way, goal);
      goes_on = vec_max_norm(vec_sub(s.leg.goal, m->position)) > 0 &&
                !contacts_closing(m, s.leg.heading, s.leg.play);
    }
    if (!goes_on) break;
  }
  return FINISHED;
}

static WalkStage fly_the_rest(Walker *w) {
  Mover *m = &w->mover;
  double across = greater(across_left(w), 0);
  Leg leg = leg_by(m->position, vec_step(vec_times(w->forward, across), w->gait->up, w->rise));
  if (across > 0) leg.goal = onto_line(w->target, leg.goal, w->gait->up);
  return fly(w, leg);
}

INTERNAL WalkEnd world_walk(Query *q, ItemId id, Vec by, const Gait *gait, Report report) {
  Walker w;
  Mover *m = &w.mover;
  mover_open_item(m, id, q);
  mover_report_to(m, report);
  if (gait->drops) m->one_way = ONE_WAY_IS_AIR;
  m->margin = 2 * gait->step;
  mover_recover(m, by);
  w.gait = gait;
  w.forward = vec_left(gait->up);
  Leg leg = leg_by(m->position, by);
  take_what_is_left(&w, leg.goal);
  double rise = w.rise = vec_dot(by, gait->up), across = across_left(&w);
  if (rise <= ROUNDING * across) rise = w.rise = lesser(rise, 0); /* a turned `up` is rounded */

  Way footing;
  bool stands = rise <= 0 && has_footing(&w, &footing) && footing.contact->response == SLIDE;
  if (stands && rise < 0)
    mover_report(m, footing.contact, contact_normal(footing.contact, footing.side));
  WalkStage stage = stands ? WALKING : fly(&w, leg);
  for (w.legs = 0; stage != FINISHED && w.legs < MAX_STRETCHES; w.legs++) {
    bool was_walking = stage == WALKING;
    stage = was_walking ? walk_on(&w) : fly_the_rest(&w);
    /* Off an edge, it falls for the part of the move that is left. */
    if (was_walking && stage == FLYING)
      w.rise = across > 0 ? lesser(rise, 0) * clamp(across_left(&w) / across, 0, 1) : 0;
    if (!was_walking) w.legs += MAX_STRETCHES / 64;
  }
  WalkEnd end = {m->position, NONE, {0, 0}};
  if (has_footing(&w, &footing))
    end = (WalkEnd){m->position, contact_obstacle(m, footing.contact)->id, footing.normal};
  mover_close(m);
  return end;
}
