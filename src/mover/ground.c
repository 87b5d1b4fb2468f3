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

/* What is around the edge of a possible step. `riser` and `stair` are seen from the edge, with x
 * along `out` and y along `up`. All of it goes by what is covered, and not by where pieces end. */
typedef struct {
  Vec edge, out;    /* `out` leads away from it, across `up` */
  double width;     /* how far out a stair may be */
  Vec normal;       /* of the face that it is the top of, or 0, 0 if it is met as a corner */
  Vec top;          /* where that face ends, with any piece that goes on in line with it */
  Vec touch;        /* the highest point of that face that the mover touches */
  bool rises_on;    /* a wall goes on up from it */
  bool is_overhung; /* something juts out from that face, between `touch` and the edge */
  Vec riser;        /* the lower end of the outermost side that goes down from it */
  Vec stair;        /* the point that stands out most, of all that are within a step below it */
} StepEdge;

INLINE Vec seen_from_edge(const WalkSettings *ws, const StepEdge *step, Vec offset) {
  return vec(vec_dot(offset, step->out), vec_dot(offset, ws->up));
}

/* Takes the ends of the part of a side that is in a box for `stair`, if they stand out more. */
static void offer_stair(StepEdge *step, Vec low, Vec high, Box box) {
  if (!boxes_meet(box, box_between(low, high))) return;
  Vec along = vec_sub(high, low), near = vec_sub(box.min, low), far = vec_sub(box.max, low);
  Box t =
      box_between(vec(near.x / along.x, near.y / along.y), vec(far.x / along.x, far.y / along.y));
  double ends[2] = {greater(greater(t.min.x, t.min.y), 0), lesser(lesser(t.max.x, t.max.y), 1)};
  for (int i = 0; i < 2 && ends[0] <= ends[1]; i++)
    if (vec_cross(step->stair, vec_step(low, along, ends[i])) > 0)
      step->stair = vec_step(low, along, ends[i]);
}

/* Whether a side, given from the edge, comes out through the face above the mover. */
static bool overhangs(const WalkSettings *ws, const StepEdge *step, Vec a, Vec b, double rounding) {
  double a_out = vec_dot(a, step->normal), b_out = vec_dot(b, step->normal);
  if (!(greater(a_out, b_out) > rounding && lesser(a_out, b_out) <= rounding)) return false;
  double height = vec_dot(vec_step(a, vec_sub(b, a), clamp(a_out / (a_out - b_out), 0, 1)), ws->up);
  return height <= rounding && height > height_over(ws, step->touch, step->edge) + 2 * rounding;
}

/* Adds what one piece shows to a StepEdge, and returns whether that is anything new. */
static bool look_at_piece(const Mover *m, const WalkSettings *ws, const Contact *c,
                          const Obstacle *o, StepEdge *step) {
  Convex convex;
  shape_as_convex(o->shape, o->piece, &convex);
  StepEdge was = *step;
  Vec edge = vec_sub(step->edge, obstacle_shift(o));
  double rounding = 2 * contact_obstacle(m, c)->rounding;
  Reach reach = reach_of(rounding);
  Box below = {{rounding, -ws->step - rounding}, {step->width, -rounding}};
  for (uint32_t i = 0; i < convex.edges; i++) {
    Piece side = convex_piece(&convex, i);
    step->is_overhung |= convex.radius == 0 && overhangs(ws, step, vec_sub(side.a, edge),
                                                         vec_sub(side.b, edge), rounding);
    bool goes_down = height_over(ws, side.a, side.b) > 0;
    Vec top = vec_sub(goes_down ? side.a : side.b, edge), high = seen_from_edge(ws, step, top);
    Vec low = seen_from_edge(ws, step, vec_sub(goes_down ? side.b : side.a, edge));
    if (!vec_is_zero(high) && !vec_is_zero(low) &&
        !(boxes_meet(box_between(low, high), box_grown(box_at(vec(0, 0)), rounding)) &&
          piece_reaches(&side, edge, &reach))) {
      offer_stair(step, low, high, below);
      continue;
    }
    if (low.y < -rounding && vec_cross(step->riser, low) > 0) step->riser = low;
    double length = vec_length(top);
    if (!(high.y > rounding && fabs(high.x) + rounding < ws->level * length)) continue;
    step->rises_on = true;
    if (!vec_is_zero(step->normal) &&
        fabs(vec_dot(top, step->normal)) <= rounding + c->sector.tolerance * length)
      step->top = vec_add(step->edge, top);
  }
  return was.rises_on != step->rises_on || was.is_overhung != step->is_overhung ||
         !vec_equal(was.top, step->top) || !vec_equal(was.riser, step->riser) ||
         !vec_equal(was.stair, step->stair);
}

static void look_round_edge(Mover *m, const WalkSettings *ws, const Contact *c, StepEdge *step) {
  const Obstacle *all = m->obstacles.items;
  step->top = step->edge;
  step->rises_on = false;
  step->riser = step->stair = vec(0, -ws->step);
  for (uint32_t i = 0; i < m->obstacles.count; i++) {
    bool is_own = all[i].id == contact_obstacle(m, c)->id;
    if (all[i].piece == INSIDE || (!is_own && is_one_way(m, all[i].id))) continue;
    StepEdge with = *step;
    if (look_at_piece(m, ws, c, &all[i], &with) && (is_own || obstacle_blocks(m, i))) *step = with;
  }
}

static bool has_stair(const StepEdge *step, double rounding) {
  return vec_cross(step->riser, step->stair) >
         2 * rounding * (vec_length(step->riser) + vec_length(step->stair));
}

/* The top of the face that the mover touches across a normal, or the end that it goes `over`. */
static StepEdge edge_of_contact(const Mover *m, const WalkSettings *ws, const Obstacle *o,
                                Vec normal, const Vec *over) {
  Convex convex;
  shape_as_convex(o->shape, o->piece, &convex);
  Piece face = convex_face(&convex, convex.radius > 0 ? ws->up : normal, o->rounding);
  Vec out = over ? *over : vec_left(ws->up);
  if (!over && vec_dot(out, normal) < 0) out = vec_negated(out);
  Vec edge = vec_dot(vec_sub(face.a, face.b), over ? out : ws->up) > 0 ? face.a : face.b;
  StepEdge step = {.edge = vec_add(edge, obstacle_shift(o)), .out = out};
  if (over || piece_is_point(face)) step.width = space_extent(&m->space, out) / 2;
  else step.normal = normal;
  return step;
}

/* For a contact that is too steep to stand on: whether it is the edge of a step that the mover may
 * climb. Returns how much lower the mover could be with that still so, or a negative number if it
 * is no step. If the mover is to go `over` the edge, that is the side which counts.
 *
 *            a step                no step: too high         no step: `rises_on`
 *                                        edge +-----                 | another piece
 *         edge +-----  ^                      |                 edge +-----
 *       mover  |       | ws->step       mover  |               mover  |
 *     __sole___|       v             __sole___|             __sole___|
 *
 * The edge's height is measured from the mover's sole. On a staircase, an edge that is higher than
 * that counts too, if something stands out from its riser less than a step below it. */
static double step_reserve(Mover *m, const WalkSettings *ws, const Contact *c, Vec normal,
                           const Vec *over) {
  const Obstacle *o = contact_obstacle(m, c);
  if (ws->step == 0 || c->overlapping) return -HUGE_VAL;
  StepEdge step = edge_of_contact(m, ws, o, normal, over);
  bool is_corner = vec_is_zero(step.normal);
  if (!is_corner) step.touch = contact_top(m, ws, c, normal);
  for (; vec_is_finite(step.edge); step.edge = step.top) {
    double reserve = ws->step + o->rounding - height_over(ws, step.edge, mover_sole(m, ws));
    /* The top of a boulder may be far off, where nothing is listed. */
    if (!box_covers(box_grown(mover_bounds(m, box_at(m->position)), ws->step), box_at(step.edge)) ||
        (reserve < 0 && !is_corner))
      return reserve;
    look_round_edge(m, ws, c, &step);
    if (step.is_overhung) break;
    if (!step.rises_on) return is_corner && has_stair(&step, o->rounding) ? m->space.size : reserve;
    if (vec_equal(step.top, step.edge)) break;
  }
  return -HUGE_VAL;
}

/* At the very end of a face a mover can fall, and is on what comes next or on nothing. That is
 * judged more finely than a touch, as what comes after a slope is further down than the end is. */
static bool is_beneath(const Mover *m, const Contact *c, Vec down) {
  return sector_closes(&c->sector, down, 0) ||
         (contact_is_corner(c) &&
          obstacle_entry(contact_obstacle(m, c), &m->space, m->position, down,
                         mover_slack(m, m->position), DBL_MAX) < DBL_MAX);
}

INTERNAL bool choose_footing(Mover *m, const WalkSettings *ws, SlideDirection *footing) {
  Vec down = vec_negated(ws->up);
  double best = 0;
  footing->contact = NULL;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (!is_beneath(m, c, down)) continue;
    for (SectorSide side = RIGHT_SIDE; side <= (contact_is_corner(c) ? LEFT_SIDE : RIGHT_SIDE);
         side++) {
      Vec normal = contact_normal(c, side);
      double level = vec_dot(normal, ws->up);
      if (level <= best + 2 * c->sector.tolerance) continue;
      bool gentle = is_gentle(ws, c, normal);
      if ((!gentle && step_reserve(m, ws, c, normal, NULL) < 0) || !contact_blocks(m, c, down) ||
          !contact_shows(m, c, side))
        continue;
      *footing =
          (SlideDirection){c, side, gentle ? normal : ws->up, contact_tangent(c, side), 0, true};
      best = level;
    }
  }
  if (footing->contact) return true;
  if (!contacts_closing(m, down, 0)) return false;
  *footing = contacts_slide_direction(m, down);
  footing->normal = ws->up;
  return !footing->is_open;
}

/* These two set where a stretch ends, no lower than a step allows, and say if that is ahead. */
static bool follow_face(const Mover *m, const WalkSettings *ws, Vec forward, Vec target,
                        double reserve, GroundStretch *s) {
  const SlideDirection *dir = &s->dir;
  double fall = -vec_dot(dir->tangent, ws->up),
         run = fall > 0 ? lesser(s->run, reserve / fall) : s->run;
  Vec from = contact_snap(m, dir->contact, dir->side);
  s->arrives = vec_dot(vec_sub(target, from), forward) <= run * vec_dot(dir->tangent, forward);
  s->end = s->arrives ? onto_line_along(target, ws->up, from, dir->normal)
                      : vec_step(from, dir->tangent, run);
  return s->arrives || vec_dot(vec_sub(s->end, m->position), forward) > 0;
}

/* A place on an arc is given by its sine: how far forward of the centre it is, in radii. */
static bool follow_arc(Mover *m, const WalkSettings *ws, Vec forward, Vec target, uint32_t corner,
                       GroundStretch *s) {
  const Obstacle *o = contact_obstacle(m, s->dir.contact);
  double reserve = step_reserve(m, ws, s->dir.contact, s->dir.normal, &forward) - o->rounding;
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
  GroundStretch s;
  s.dir = dir;
  s.arc.radius = 0;
  s.run = vec_dot(vec_sub(corner, m->position), dir.tangent);
  bool curves = c->curved || (o->radius > 0 && s.run <= 2 * o->rounding);
  if (curves) s.run = -1 / o->radius;
  if (s.run <= (dir.side == ahead ? best->run : CAST_SHARE * m->rounding)) return;
  double reserve =
      is_gentle(ws, c, dir.normal) ? HUGE_VAL : step_reserve(m, ws, c, dir.normal, NULL);
  if (reserve < 0 || !contact_blocks(m, c, vec_negated(dir.normal)) ||
      c->response != GEOM2D_SLIDE || c->is_back[dir.side] ||
      contacts_closing(m, dir.tangent, c->sector.tolerance))
    return;
  if (curves ? follow_arc(m, ws, forward, target, end, &s)
             : follow_face(m, ws, forward, target, greater(reserve - o->rounding, 0), &s))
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
  stretch->dir.contact = NULL;
  stretch->run = -HUGE_VAL;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    for (int is_before = contact_is_corner(c) && contact_obstacle(m, c)->radius == 0;
         is_before >= 0; is_before--) {
      SectorSide side = is_before ? other_side(ahead) : ahead;
      Vec normal = contact_normal(c, side);
      if (vec_dot(normal, ws->up) <= c->sector.tolerance) continue;
      Vec tangent = ahead == LEFT_SIDE ? vec_left(normal) : vec_right(normal);
      offer_stretch(m, ws, forward, target, (SlideDirection){c, side, normal, tangent, 0, true},
                    ahead, stretch);
      if (stretch->dir.contact &&
          (stretch->dir.side != ahead || (stretch->run > 0 && stretch->arrives)))
        return true;
    }
  return stretch->dir.contact != NULL;
}
