#include "depenetrate.h"

#include "way_out.h"

INLINE bool is_pressed(const Contact *c) { return c->overlapping && !contact_passes(c); }

/* Gives the overlapped pieces that end level with a surface its normal and its depth. The shortest
 * way out of a tile that the mover is barely in leads into the next. */
static void join_surface(Mover *m, Vec normal, double depth) {
  enum { BATCH = 32 };
  for (Contact *batch = contacts_begin(m), *end; batch < contacts_end(m); batch = end) {
    end = contacts_end(m) - batch > BATCH ? batch + BATCH : contacts_end(m);
    /* A bit for each that is shallower and faces elsewhere, as a branch would be a toss-up. */
    unsigned shallower = 0;
    for (const Contact *c = end; c > batch;) {
      Vec own = (--c)->sector.right;
      shallower = 2 * shallower + ((c->gap > -depth) & ((own.x != normal.x) | (own.y != normal.y)));
    }
    for (; shallower; shallower &= shallower - 1) {
      Contact *c = batch + lowest_bit(shallower);
      const Obstacle *o = contact_obstacle(m, c);
      if (is_pressed(c) && o->piece != INSIDE && -c->gap < depth - o->rounding &&
          fabs(obstacle_depth_along(o, &m->space, m->position, normal) - depth) <= o->rounding)
        contact_set_overlap(c, normal, depth);
    }
  }
}

/* Whether the mover is in a few pieces that could have a seam between them. */
static bool may_span_seam(const Mover *m) {
  int pieces = 0;
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    pieces += is_pressed(c) && shape_radius(contact_obstacle(m, c)->shape) == 0;
  return pieces > 1 && pieces <= MAX_JOINED;
}

static void join_own_surfaces(Mover *m) {
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (is_pressed(c)) join_surface(m, c->sector.right, -c->gap);
}

static void judge_overlaps(Mover *m) {
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (c->overlapping && contact_blocks(m, c, vec(0, 0)))
      m->kin |= kin_bits(m, contact_obstacle(m, c)->id);
  contacts_drop_ignored(m);
}

/* The scale of the largest copy of the mover that is clear of a piece, or 0 if its middle is not.
 * The gap is a convex function of the scale, so Newton's method comes to it from below. */
static double clear_scale(Mover *m, const Obstacle *piece) {
  double least = middle_scale(m), scale = least;
  Vec middle = vec_add(m->position, space_middle(&m->space));
  for (;;) {
    Obstacle o = obstacle_for_copy(m, *piece, scale);
    Feature near = obstacle_nearest(&o, &m->space, m->position);
    if (scale == least && near.gap < 0) return 0;
    Vec front = space_support(&m->space, m->position, vec_negated(near.normal));
    double next = lesser(scale + near.gap / vec_dot(vec_sub(middle, front), near.normal), 1);
    if (!(near.gap > CAST_SHARE * o.rounding && next > scale)) return scale;
    scale = next;
  }
}

/* The same for all that blocks it. */
static double squeezed_scale(Mover *m) {
  double scale = 1;
  for (const Contact *c = contacts_begin(m); c < contacts_end(m) && scale > 0; c++) {
    const Obstacle *o = contact_obstacle(m, c);
    if (is_pressed(c) && o->piece != INSIDE) scale = lesser(scale, clear_scale(m, o));
  }
  return scale > 0 && !middle_is_enclosed(m, m->position) ? scale : 0;
}

static bool has_overlap_to_ask_of(const Mover *m) {
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (c->overlapping && mask_passes(m->query, contact_obstacle(m, c)->id)) return true;
  return false;
}

/* A filter function has to be told of surfaces before it is known what blocks. So they are those
 * that the mover would come out on if everything did. Only its answers are kept. No way is sought
 * for a middle that is buried, as that is mostly in what it will ignore, such as a background. */
static void ask_of_surfaces(Mover *m) {
  m->takes_all_to_block = true;
  m->kin = UINT64_MAX;
  bool seeks_way = squeezed_scale(m) > 0, has_way = seeks_way && find_way_out(m, false);
  m->takes_all_to_block = false;
  m->kin = 0;
  if (seeks_way) contacts_refresh(m);
  join_own_surfaces(m);
  if (has_way) join_surface(m, m->out, vec_dot(vec_sub(m->exit, m->position), m->out));
  judge_overlaps(m);
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) *c = contact_with(m, c->obstacle);
}

/* Applies the rule, and returns the scale at which the mover is squeezed, or else 1. If it has a
 * way, the contacts face that. They are all judged, and the mover is not yet changed. */
static double choose_way(Mover *m) {
  if (m->asks == ASKS_OF_CONTACTS && may_span_seam(m) && has_overlap_to_ask_of(m))
    ask_of_surfaces(m);
  m->out = vec(0, 0);
  judge_overlaps(m);
  if (!m->kin) return 1;
  double scale = squeezed_scale(m);
  bool has_way = find_way_out(m, scale == 0);
  contacts_refresh(m);
  judge_overlaps(m);
  if (!has_way && may_span_seam(m)) join_own_surfaces(m);
  return has_way || scale == 0 ? 1 : scale;
}

/* Reports each item that is overlapped once, by its deepest contact. The contacts are in order, so
 * those of one item are together. */
static void report_overlaps(Mover *m) {
  const Contact *deepest = NULL;
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (c->overlapping && (!deepest || c->gap < deepest->gap)) deepest = c;
    bool item_goes_on =
        c + 1 < contacts_end(m) && contact_obstacle(m, c + 1)->id == contact_obstacle(m, c)->id;
    if (!deepest || item_goes_on) continue;
    Contact hit = *deepest;
    if (!vec_is_zero(m->out) && response_blocks(hit.response)) contact_face_exit(m, &hit);
    mover_report(m, &hit, hit.sector.right);
    deepest = NULL;
  }
}

/* Leaves the mover in its overlap, as a copy at some scale, or else whole. */
static void stay_at_scale(Mover *m, double scale, Vec by) {
  m->scale = scale;
  m->is_embedded = scale == 1;
  mover_drop_obstacles(m);
  contacts_gather(m, vec_add(m->position, by));
}

/* Puts the mover at the end of its way, exactly on the faces there. */
static void lift_out(Mover *m, Vec by) {
  mover_put(m, m->exit);
  contacts_gather(m, vec_add(m->exit, by));
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (!contact_is_corner(c) && vec_dot(c->sector.right, m->out) > 0 &&
        obstacle_blocks(m, c->obstacle))
      mover_snap_to_face(m, c, RIGHT_SIDE);
}

/* How far along its way the mover goes in one call. */
static double lift_limit(const Mover *m, Vec by) {
  return greater(space_extent(&m->space, m->out) / 2, vec_length(by));
}

static bool is_lifted_within(const Mover *m, double limit) {
  return !vec_is_zero(m->out) && vec_length(vec_sub(m->exit, m->position)) <= limit + m->rounding;
}

OUT_OF_LINE bool leave_overlap(Mover *m, Vec by) {
  double scale = choose_way(m);
  report_overlaps(m);
  if (!m->kin) return true;
  double limit = lift_limit(m, by);
  if (is_lifted_within(m, limit)) {
    lift_out(m, by);
    return true;
  }
  mover_put(m, vec_step(m->position, m->out, limit));
  m->is_shallow = false;
  stay_at_scale(m, scale, by);
  return !m->is_embedded;
}

static bool starts_in_overlap(Mover *m, Vec by) {
  m->wish = by;
  contacts_gather(m, vec_add(m->position, by));
  return m->overlaps;
}

INTERNAL bool mover_depenetrate(Mover *m, Vec by) {
  return LIKELY(!starts_in_overlap(m, by)) || leave_overlap(m, by);
}

INTERNAL void mover_stay(Mover *m, Vec by) {
  if (LIKELY(!starts_in_overlap(m, by))) return;
  double scale = choose_way(m);
  if (!m->kin) return;
  m->is_shallow = is_lifted_within(m, lift_limit(m, vec(0, 0)));
  stay_at_scale(m, scale, by);
}
