#include "ground.h"

INTERNAL double level_of_slope(double slope) {
  double cosine = 1; /* by Taylor's series, whose next term is below 2^-55 */
  for (int n = 20; n > 0; n -= 2) cosine = 1 - cosine * (slope * slope / (n * (n - 1)));
  return greater(cosine, 0);
}

INTERNAL Vec contact_top(const Mover *m, const WalkSettings *ws, const Contact *c, Vec normal) {
  Piece touch = contact_touch(m, c, normal);
  return height_over(ws, touch.a, touch.b) > 0 ? touch.a : touch.b;
}

/* What is around the edge of a possible step. */
typedef struct {
  Vec edge, normal;
  double rounding;
  bool rises_on;  /* a wall goes on up from it */
  bool has_stair; /* there is a corner in front of it, less than a step down */
} StepEdge;

static void look_round_edge(const Mover *m, const WalkSettings *ws, const Obstacle *o,
                            StepEdge *step) {
  Convex convex;
  shape_as_convex(o->shape, o->piece, &convex);
  Vec edge = vec_sub(step->edge, obstacle_shift(o)), out = vec_left(ws->up);
  if (vec_dot(out, step->normal) < 0) out = vec_negated(out);
  Reach reach = reach_of(step->rounding);
  for (uint32_t i = 0; i < convex.edges; i++) {
    Piece side = convex_piece(&convex, i);
    Vec high = height_over(ws, side.a, side.b) > 0 ? side.a : side.b;
    double rise = height_over(ws, high, edge), run = vec_dot(vec_sub(high, edge), out);
    step->rises_on |= rise > step->rounding &&
                      fabs(run) + step->rounding < ws->level * vec_length(vec(run, rise)) &&
                      piece_reaches(&side, edge, &reach);
    step->has_stair |= rise < -step->rounding && rise >= -ws->step - step->rounding &&
                       run > step->rounding && run < space_extent(&m->space, out) / 2;
  }
}

/* For a contact that is too steep to stand on: whether it is the edge of a step that the mover may
 * climb. Returns how much lower the mover could be with that still so, or a negative number if it
 * is no step.
 *
 *            a step                no step: too high         no step: `rises_on`
 *                                        edge +-----                 | another piece
 *         edge +-----  ^                      |                 edge +-----
 *       mover  |       | ws->step       mover  |               mover  |
 *     __sole___|       v             __sole___|             __sole___|
 *
 * The edge's height is measured from the mover's sole. On a staircase, an edge that is higher than
 * that counts too, if the stair before it is within a step of it (`has_stair`). */
static double step_reserve(Mover *m, const WalkSettings *ws, const Contact *c, Vec normal) {
  const Obstacle *o = contact_obstacle(m, c);
  if (ws->step == 0 || c->overlapping) return -1;
  Convex convex;
  shape_as_convex(o->shape, o->piece, &convex);
  Piece face = convex_face(&convex, convex.radius > 0 ? ws->up : normal, o->rounding);
  Vec edge = vec_add(height_over(ws, face.a, face.b) > 0 ? face.a : face.b, obstacle_shift(o));
  double reserve = ws->step + o->rounding - height_over(ws, edge, mover_sole(m, ws));
  /* The top of a boulder may be far off, where nothing is listed. */
  if (!box_covers(box_grown(mover_bounds(m, box_at(m->position)), ws->step), box_at(edge)) ||
      (reserve < 0 && !piece_is_point(face)))
    return vec_is_finite(edge) ? reserve : -1;
  StepEdge step = {edge, normal, 2 * o->rounding, false, false};
  const Obstacle *all = m->obstacles.items;
  for (uint32_t i = 0; i < m->obstacles.count; i++) {
    if (all[i].piece == INSIDE || (all[i].id != o->id && is_one_way(m, all[i].id))) continue;
    StepEdge with = step;
    look_round_edge(m, ws, &all[i], &with);
    bool matters = with.rises_on != step.rises_on || with.has_stair != step.has_stair;
    if (matters && (all[i].id == o->id || obstacle_blocks(m, i))) step = with;
  }
  return step.rises_on ? -1 : step.has_stair && piece_is_point(face) ? m->space.size : reserve;
}

/* At the very end of a face a mover can fall, and is on what comes next or on nothing. That is
 * judged more finely than a touch, as what comes after a slope is further down than the end is. */
static bool is_beneath(const Mover *m, const Contact *c, Vec down) {
  return sector_closes(&c->sector, down, 0) ||
         (contact_is_corner(c) &&
          obstacle_entry(contact_obstacle(m, c), &m->space, m->position, down,
                         mover_slack(m, m->position), DBL_MAX) < DBL_MAX);
}

INTERNAL bool find_footing(Mover *m, const WalkSettings *ws, SlideDirection *footing) {
  contacts_gather(m, m->position);
  Vec down = vec_negated(ws->up);
  double best = 0;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (!is_beneath(m, c, down)) continue;
    for (SectorSide side = RIGHT_SIDE; side <= (contact_is_corner(c) ? LEFT_SIDE : RIGHT_SIDE);
         side++) {
      Vec normal = contact_normal(c, side);
      double level = vec_dot(normal, ws->up);
      if (level <= best + 2 * c->sector.tolerance) continue;
      bool gentle = is_gentle(ws, c, normal);
      if ((!gentle && step_reserve(m, ws, c, normal) < 0) || !contact_blocks(m, c, down) ||
          !contact_shows(m, c, side))
        continue;
      *footing =
          (SlideDirection){c, side, gentle ? normal : ws->up, contact_tangent(c, side), 0, true};
      best = level;
    }
  }
  if (best > 0 || !contacts_closing(m, down, 0)) return best > 0;
  *footing = contacts_slide_direction(m, down);
  footing->normal = ws->up;
  return !footing->is_open;
}

/* These two set where a stretch ends, no lower than by the `reserve`, and say if that is ahead. */
static bool follow_face(const Mover *m, const WalkSettings *ws, Vec forward, Vec target,
                        double reserve, GroundStretch *s) {
  const SlideDirection *dir = &s->dir;
  double fall = -vec_dot(dir->tangent, ws->up),
         run = fall > 0 ? lesser(s->run, reserve / fall) : s->run;
  Vec seat = contact_snap(m, dir->contact, dir->side);
  s->arrives = vec_dot(vec_sub(target, seat), forward) <= run * vec_dot(dir->tangent, forward);
  s->end = s->arrives ? onto_line_along(target, ws->up, seat, dir->normal)
                      : vec_step(seat, dir->tangent, run);
  return s->arrives || vec_dot(vec_sub(s->end, m->position), forward) > 0;
}

/* A place on an arc is given by its sine: how far forward of the centre it is, in radii. */
static bool follow_arc(const Mover *m, const WalkSettings *ws, Vec forward, Vec target,
                       uint32_t corner, double reserve, GroundStretch *s) {
  const Obstacle *o = contact_obstacle(m, s->dir.contact);
  const Face *faces = obstacle_faces(o, &m->space);
  Vec centre = faces[corner].from, first = span_unit(span(centre, m->position));
  Vec next = faces[s->dir.side == LEFT_SIDE ? corner : face_before(o, corner)].normal;
  double sine = vec_dot(vec_sub(m->position, centre), forward) / o->radius;
  double lowest = clamp(lesser(ws->level, vec_dot(first, ws->up) - reserve / o->radius), 0, 1);
  double last = sqrt(1 - lowest * lowest);
  if (o->count && vec_dot(next, ws->up) > 0 && vec_dot(next, forward) > sine)
    last = lesser(last, vec_dot(next, forward));
  double wanted = vec_dot(vec_sub(target, centre), forward) / o->radius;
  s->arrives = wanted <= last;
  if (s->arrives) last = greater(wanted, -1);
  Vec normal = vec_step(vec_times(forward, last), ws->up, sqrt(1 - last * last));
  s->arc = (Curve){
      vec_sub(centre, m->position), first, o->radius, s->dir.side == LEFT_SIDE ? 1 : -1, 0, 0, 0};
  s->arc.end = arc_place(&s->arc, normal);
  s->end = vec_step(centre, normal, o->radius);
  if (s->arrives) s->end = onto_line(target, s->end, ws->up);
  return s->arrives || (last - sine) * o->radius > 2 * o->rounding;
}

/* Offers a face of a contact as the ground that leads to one side, and keeps it in `best` if it
 * runs further. Of arcs, which run less far than any face, the widest is on top. */
static void offer_stretch(Mover *m, const WalkSettings *ws, Vec forward, Vec target,
                          SlideDirection dir, SectorSide ahead, GroundStretch *best) {
  Contact *c = dir.contact;
  const Obstacle *o = contact_obstacle(m, c);
  uint32_t end = c->faces[ahead];
  if ((dir.side == ahead) == (ahead == LEFT_SIDE) && !c->curved) end = face_after(o, end);
  Vec corner = obstacle_faces(o, &m->space)[end].from;
  GroundStretch s = {.dir = dir, .run = vec_dot(vec_sub(corner, m->position), dir.tangent)};
  bool curves = c->curved || (o->radius > 0 && s.run <= 2 * o->rounding);
  if (curves) s.run = -1 / o->radius;
  if (s.run <= (dir.side == ahead ? best->run : CAST_SHARE * m->rounding)) return;
  bool gentle = is_gentle(ws, c, dir.normal);
  double reserve = gentle && !curves ? HUGE_VAL : step_reserve(m, ws, c, dir.normal);
  if ((!gentle && reserve < 0) || !contact_blocks(m, c, vec_negated(dir.normal)) ||
      c->response != GEOM2D_SLIDE || c->is_back[dir.side] ||
      contacts_closing(m, dir.tangent, c->sector.tolerance))
    return;
  reserve = greater(reserve - o->rounding, 0);
  if (curves ? follow_arc(m, ws, forward, target, end, reserve, &s)
             : follow_face(m, ws, forward, target, reserve, &s))
    *best = s;
}

/* A face is touched once its line is, which at a blunt corner is many roundings before it starts.
 * What else meets at that corner is not touched yet:
 *
 *                    o  .-'       The mover is on the slope, and touches the line of the steep
 *       floor  _______+-'         face, which the floor buries.
 *                    /
 *
 * So the face before the corner goes first, and takes the mover right to it. */
INTERNAL bool find_stretch(Mover *m, const WalkSettings *ws, Vec forward, Vec target,
                           GroundStretch *stretch) {
  contacts_gather(m, m->position);
  SectorSide ahead = vec_dot(vec_left(ws->up), forward) > 0 ? LEFT_SIDE : RIGHT_SIDE;
  *stretch = (GroundStretch){.dir.side = ahead, .run = -HUGE_VAL};
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    for (int is_before = contact_is_corner(c) && contact_obstacle(m, c)->radius == 0;
         is_before >= 0; is_before--) {
      SectorSide side = is_before ? other_side(ahead) : ahead;
      Vec normal = contact_normal(c, side);
      if (vec_dot(normal, ws->up) <= c->sector.tolerance) continue;
      Vec tangent = ahead == LEFT_SIDE ? vec_left(normal) : vec_right(normal);
      offer_stretch(m, ws, forward, target, (SlideDirection){c, side, normal, tangent, 0, true},
                    ahead, stretch);
      if (stretch->dir.side != ahead || (stretch->arrives && stretch->run > 0)) return true;
    }
  return stretch->run > -HUGE_VAL;
}
