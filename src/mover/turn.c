#include "turn.h"

#include "../shape/angle.h"
#include "../shape/copy.h"
#include "depenetrate.h"
#include "way_out.h"

typedef struct {
  Push push; /* first, as shove_by_turn casts back from it */
  Vec centre;
  double step;     /* the angle of each */
  Vec rotation;    /* its cosine and sine */
  Placed start;    /* the item, where this step begins */
  Vec ground;      /* the normal under the mover at hand, half way through the step; or 0, 0 */
  List overlapped; /* of uint32_t: the pieces of that which the mover at hand is in */
  ShapeCopy poses[2], probe;
} Turn;

static double furthest_from(Vec centre, Box box) {
  Vec low = vec_sub(centre, box.min), high = vec_sub(box.max, centre);
  return lesser(vec_length(vec(greater(low.x, high.x), greater(low.y, high.y))), DBL_MAX);
}

/* A box that holds an item as it turns from one pose to another. An arc strays from its chord by no
 * more than its radius times angle^2 / 8. */
static Box swept_bounds(const Shape *start, const Shape *end, Vec centre, double angle) {
  Box from = shape_bounds(start);
  double radius = furthest_from(centre, from);
  if (fabs(angle) > 2 * QUARTER_TURN) return box_grown(box_at(centre), radius);
  return box_grown(box_union(from, shape_bounds(end)), angle * angle / 8 * radius);
}

/* The longest step that suits a mover. Its inner point is `depth` from its nearest side. The image
 * does not turn, and must not so go as deep as that into the item, or it would be lifted out on the
 * wrong side. And the chord of its path is to stay within half of that from the arc. */
static double step_for_mover(const Shape *shape, Box bounds, Vec centre, Scratch *scratch) {
  Space space;
  space_open(&space, shape, scratch);
  double depth = space_inner_radius(&space);
  space_close(&space);
  return lesser(depth / space.size, 2 * sqrt(depth / furthest_from(centre, bounds)));
}

/* The longest step that suits all the movers in a box, or 0 if there are none. */
static double longest_step(PushCall call, Vec centre, Box box) {
  double step = HUGE_VAL;
  Search search;
  box = box_with_rounding(box);
  search_box(&search, query_tree(call.query), box, call.movers);
  for (ItemId id; (id = search_next(&search)) != NONE;) {
    const Item *item = &call.query->world->items[id];
    if (id == call.item || !is_pushable(item, call.movers)) continue;
    Box bounds = shape_bounds(&item->shape);
    if (boxes_meet(box, bounds))
      step = lesser(step, step_for_mover(&item->shape, bounds, centre, &call.query->scratch));
  }
  return step == HUGE_VAL ? 0 : clamp(step, MIN_TURN_STEP, MAX_TURN_STEP);
}

/* How far a step takes a point. */
static Vec turned_by_step(const Turn *t, Vec point) {
  Vec arm = vec_sub(point, t->centre);
  return vec_sub(vec_turned(arm, t->rotation), arm);
}

/* Looks at a mover as the step begins, sets `ground` and `overlapped`, and returns where its image
 * starts. A mover that `rides` is taken along by its point of contact, and any other by its inner
 * point. */
static Vec find_image(Turn *t, Pushed *entry) {
  const WalkSettings *carries = entry->yields ? NULL : t->push.call.carries;
  Mover *m = push_open_image(&t->push, entry, &t->start, entry->from);
  mover_stay(m, vec(0, 0));
  t->overlapped.count = 0;
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (c->overlapping) LIST_PUSH(&t->overlapped, uint32_t, contact_obstacle(m, c)->piece);
  SlideDirection footing;
  entry->rides = carries && find_footing(m, carries, &footing);
  Vec by = turned_by_step(t, space_inner_point(&m->space, m->position));
  t->ground = vec(0, 0);
  if (entry->rides) {
    t->ground =
        span_unit(span_of(vec_add(footing.normal, vec_turned(footing.normal, t->rotation))));
    Vec touch = box_centre(piece_bounds(contact_touch(m, footing.contact, footing.normal)));
    by = turned_by_step(
        t, vec_step(touch, footing.normal, contact_obstacle(m, footing.contact)->radius));
    /* A far centre rounds more coarsely than the mover does, and that must not open a gap. */
    by = vec_step(by, footing.normal, -rounding_at(vec_max_norm(t->centre)));
  }
  mover_close(m);
  return vec_add(entry->from, by);
}

static bool was_overlapped(const Turn *t, uint32_t piece) {
  for (size_t i = 0; i < t->overlapped.count; i++)
    if (((const uint32_t *)t->overlapped.items)[i] == piece) return true;
  return false;
}

/* The image has not turned with the item, so one of its corners may have dipped into that. This
 * lifts it out of the pieces that the mover was clear of, one-way or not, the deepest first. In a
 * sharp corner it goes along the face that it was last lifted onto. A rider that rocks onto
 * another corner is lifted along `ground`, which is the same line on the way back, or it would
 * creep. */
static void lift_image(const Turn *t, Mover *image) {
  Vec last = vec(0, 0);
  for (int i = 0; i < MAX_LIFTS; i++) {
    contacts_gather(image, image->position);
    const Contact *deepest = NULL;
    for (const Contact *c = contacts_begin(image); c < contacts_end(image); c++) {
      uint32_t piece = contact_obstacle(image, c)->piece;
      if (c->overlapping && piece != INSIDE && !was_overlapped(t, piece) &&
          (!deepest || c->gap < deepest->gap))
        deepest = c;
    }
    if (!deepest) return;
    Vec normal = deepest->sector.right;
    Vec along = normals_agree(normal, t->ground, fabs(t->step)) ? t->ground : normal;
    along = vec_step(along, last, -lesser(vec_dot(along, last), 0));
    double gain = vec_dot(along, normal);
    if (-deepest->gap >= image->space.size * sqrt(greater(gain, 0))) return;
    mover_put(image, vec_step(image->position, along, -deepest->gap / gain));
    last = normal;
  }
}

/* Whether a piece overlaps the mover at a position, a share of the step before that ends. */
static bool piece_overlaps_then(Turn *t, Mover *image, const Obstacle *o, Vec position,
                                double share) {
  Shape part = {0};
  shape_copy(&part, o->shape);
  if (o->piece != WHOLE) part = shape_of_piece(shape_piece(o->shape, o->piece));
  /* A flat outline is convex only until rounding bends it, so its ends are turned instead. */
  else if (kind_has_outline(part.kind) && part.outline->flat)
    part = shape_of_piece(outline_extremes(part.outline));
  copy_open(&t->probe, &part, &image->query->scratch);
  shape_rotate(&t->probe.shape, -share * t->step, t->centre);
  Obstacle posed =
      obstacle_for_copy(image, (Obstacle){.shape = &t->probe.shape, .piece = WHOLE}, 1);
  copy_close(&t->probe);
  return obstacle_nearest(&posed, &image->space, position).gap < -posed.rounding;
}

/* Whether the item would really get into a mover that stayed at `from`. The image's path from
 * `start` is the chord of an arc, and so may cut a piece that the arc clears, such as a wheel. Each
 * piece that it cuts is therefore posed for the moment at which that is half done. */
static bool step_hits(Turn *t, Mover *image, Vec start, Vec from) {
  mover_broad_phase(image, box_between(start, from));
  for (uint32_t i = 0; i < image->obstacles.count; i++) {
    const Obstacle *o = mover_obstacle(image, i);
    if (o->piece == INSIDE) continue;
    if (obstacle_nearest(o, &image->space, from).gap < -o->rounding) return true;
    double enters = obstacle_entry(o, &image->space, start, vec_sub(from, start), 0, 1);
    double after = obstacle_entry(o, &image->space, from, vec_sub(start, from), 0, 1);
    if (enters < 1 && after < 1 && piece_overlaps_then(t, image, o, from, (1 - enters + after) / 2))
      return true;
  }
  return false;
}

static Shove shove_by_turn(Push *p, Pushed *entry) {
  Turn *t = (Turn *)p;
  Vec start = find_image(t, entry);
  bool rides = entry->rides;
  if (!vec_is_finite(start)) return UNTOUCHED;
  Mover *image = push_open_image(p, entry, &p->item, start);
  lift_image(t, image);
  start = image->position;
  Shove shove =
      push_shove_image(p, entry, (Grip){rides ? p->call.carries : NULL, true, !entry->yields});
  bool is_in_doubt = !t->overlapped.count && (shove == STUCK || (shove == SHOVED && !rides));
  if (is_in_doubt && !step_hits(t, image, start, entry->from)) {
    mover_put(&p->mover, entry->from);
    shove = rides ? SHOVED : UNTOUCHED;
  }
  mover_close(image);
  return shove;
}

/* Takes the item from its place in the world to `end`. */
static void take_steps(Turn *t, uint32_t steps, const Shape *end) {
  Push *p = &t->push;
  const Item *item = &p->call.query->world->items[p->call.item];
  p->item = (Placed){&item->shape, p->call.item, {0, 0}, item_side(item)};
  for (uint32_t i = 1; i <= steps; i++) {
    ShapeCopy *pose = &t->poses[i % 2];
    t->start = p->item;
    p->item.shape = end;
    p->item.side = vec_turned(p->item.side, t->rotation);
    if (i < steps) {
      copy_close(pose);
      copy_open_turnable(pose, &item->shape, &p->call.query->scratch);
      shape_rotate(&pose->shape, i * t->step, t->centre);
      p->item.shape = &pose->shape;
    }
    push_step(p, swept_bounds(t->start.shape, p->item.shape, t->centre, t->step));
  }
}

/* A mover may be crushed only because earlier steps carried or dragged it there. If any is crushed,
 * this puts all back for a second try, in which those ones yield, and returns true. */
static bool start_over(Push *p) {
  Pushed *all = pushed_at(p, 0), *end = pushed_end(p);
  bool is_needed = false;
  for (const Pushed *entry = all; entry < end; entry++) is_needed |= entry->is_crushed;
  for (Pushed *entry = all; is_needed && entry < end; entry++) {
    Vec at = shape_position(query_shape(p->call.query, (ItemId)entry->order));
    *entry = (Pushed){at, at, at, entry->order, .yields = entry->is_crushed};
  }
  return is_needed;
}

INTERNAL void world_turn(PushCall call, double angle, Vec centre, const Shape *end) {
  const double whole = 4 * QUARTER_TURN;
  if (fabs(angle) > (MAX_WHOLE_TURNS + 1) * whole)
    angle = fmod(angle, whole) + sign_of(angle) * MAX_WHOLE_TURNS * whole;
  Box swept = swept_bounds(query_shape(call.query, call.item), end, centre, angle);
  double longest = angle == 0 ? 0 : longest_step(call, centre, swept);
  if (longest == 0) return;
  uint32_t steps = (uint32_t)(fabs(angle) / longest) + 1;
  Scratch *scratch = &call.query->scratch;
  Turn *t = scratch_take(scratch, 1, sizeof *t);
  push_open(&t->push, call, shove_by_turn);
  t->centre = centre;
  t->step = angle / steps;
  t->rotation = unit_at_angle(t->step);
  list_open(&t->overlapped, scratch, sizeof(uint32_t));
  for (int i = 0; i < 2; i++) list_open(&t->poses[i].memory, scratch, 1);
  take_steps(t, steps, end);
  if (steps > 1 && start_over(&t->push)) take_steps(t, steps, end);
  push_close(&t->push);
}
