#include "moving.h"

INTERNAL Status api_sweep(Call *call, const Shape *mover, double dx, double dy,
                          const Shape *obstacle) {
  TRY(require_mover(call, mover, 1));
  REQUIRE_XY(call, dx, dy, 2);
  CATCH_OUT_OF_MEMORY(call);
  Collision c;
  if (!shapes_sweep(&call->query, mover, vec(dx, dy), obstacle, &c)) return API_NO;
  return give_collision(call, c.t, c.point, c.normal);
}

INTERNAL Status api_world_sweep(Call *call, World *w, const Shape *mover, double dx, double dy,
                                double mask) {
  TRY(require_mover(call, mover, 2));
  REQUIRE_XY(call, dx, dy, 3);
  TRY(begin_query(call, w, mask, 4));
  CATCH_OUT_OF_MEMORY(call);
  Collision c;
  call->item = world_sweep(&call->query, mover, vec(dx, dy), &c);
  return call->item == NONE ? API_NO : give_collision(call, c.t, c.point, c.normal);
}

INTERNAL Status api_world_one_way(Call *call, World *w, ItemId id, double nx, double ny) {
  REQUIRE_UNLOCKED(w);
  REQUIRE_ITEM(call, w, id);
  REQUIRE_XY(call, nx, ny, 3);
  Vec facing = vec_is_zero(vec(nx, ny)) ? vec(0, 0) : span_unit(span_of(vec(nx, ny)));
  w->items[id].facing[0] = (float)facing.x;
  w->items[id].facing[1] = (float)facing.y;
  return API_YES;
}

/* Refuses a move that would take an item beyond the doubles. */
static Status require_step(Call *call, const World *w, ItemId id, Vec by) {
  REQUIRE_XY(call, by.x, by.y, 3);
  return box_is_finite(box_moved(core_bounds(&w->items[id].shape), by))
             ? API_YES
             : refuse_flaw(call, 3, TOO_LARGE);
}

static Status begin_move(Call *call, World *w, ItemId id, Vec by, double mask) {
  REQUIRE_ITEM(call, w, id);
  TRY(require_mover(call, &w->items[id].shape, 2));
  TRY(require_step(call, w, id, by));
  return begin_query(call, w, mask, 4);
}

static Status give_position(Call *call, Vec end) {
  call->count = (uint32_t)call->found.count;
  return vec_is_finite(end) ? give_vec(call, 0, end) : refuse_flaw(call, 3, TOO_LARGE);
}

static Status finish_move(Call *call, World *w, ItemId id) {
  call_release(call);
  return outcome_of(call, 3, world_place(w, id, vec(call->numbers[0], call->numbers[1])));
}

INTERNAL Status api_world_check(Call *call, World *w, ItemId id, double dx, double dy, double mask,
                                bool wants_points) {
  TRY(begin_move(call, w, id, vec(dx, dy), mask));
  CATCH_OUT_OF_MEMORY(call);
  Report report = {call_open_found(call, sizeof(MoverHit)), wants_points};
  return give_position(call, world_move(&call->query, id, vec(dx, dy), report));
}

INTERNAL Status api_world_move(Call *call, World *w, ItemId id, double dx, double dy, double mask) {
  REQUIRE_UNLOCKED(w);
  TRY(api_world_check(call, w, id, dx, dy, mask, false));
  return finish_move(call, w, id);
}

static Status require_gait(Call *call, const WalkOptions *o, int culprit, Gait *gait) {
  Vec up = vec(o->up_x, o->up_y);
  REQUIRE(call, vec_is_finite(up) && !vec_is_zero(up), culprit,
          "option 'up': a direction expected, which is finite and not 0, 0");
  REQUIRE(call, o->slope >= 0 && o->slope <= 0x1.921fb54442d18p0, culprit,
          "option 'slope': an angle from 0 to pi / 2 expected, in radians");
  REQUIRE(call, o->step >= 0 && is_finite(o->step), culprit,
          "option 'step': must be finite and not negative");
  REQUIRE(call, o->nudge >= 0 && is_finite(o->nudge), culprit,
          "option 'nudge': must be finite and not negative");
  const double default_level = 0.6427876096865394;
  *gait = (Gait){span_unit(span_of(up)),
                 o->slope == DEFAULT_SLOPE ? default_level : level_of_slope(o->slope), o->step,
                 o->nudge, o->drop};
  return API_YES;
}

INTERNAL Status api_world_check_walk(Call *call, World *w, ItemId id, double dx, double dy,
                                     const WalkOptions *options, bool wants_points) {
  Gait gait;
  TRY(require_gait(call, options, 4, &gait));
  TRY(begin_move(call, w, id, vec(dx, dy), options->mask));
  CATCH_OUT_OF_MEMORY(call);
  Report report = {call_open_found(call, sizeof(MoverHit)), wants_points};
  WalkEnd end = world_walk(&call->query, id, vec(dx, dy), &gait, report);
  call->item = end.ground;
  give_vec(call, 2, end.normal);
  return give_position(call, end.position);
}

INTERNAL Status api_world_walk(Call *call, World *w, ItemId id, double dx, double dy,
                               const WalkOptions *options) {
  REQUIRE_UNLOCKED(w);
  TRY(api_world_check_walk(call, w, id, dx, dy, options, false));
  return finish_move(call, w, id);
}

INTERNAL Status api_world_check_push(Call *call, World *w, ItemId id, double dx, double dy,
                                     double movers, const WalkOptions *options) {
  Gait gait;
  uint32_t layers = 0;
  REQUIRE_UNLOCKED(w);
  REQUIRE_ITEM(call, w, id);
  TRY(require_step(call, w, id, vec(dx, dy)));
  TRY(require_mask(call, movers, 4, &layers));
  TRY(require_gait(call, options, 5, &gait));
  TRY(begin_query(call, w, options->mask, 5));
  CATCH_OUT_OF_MEMORY(call);
  List *found = call_open_found(call, sizeof(Pushed));
  world_push(&call->query, id, vec(dx, dy), layers, options->carries ? &gait : NULL, found);
  call->count = 0;
  for (const Pushed *p = found->items, *end = p + found->count; p < end; p++) {
    const Shape *s = &w->items[p->id].shape;
    if (!box_is_finite(box_moved(core_bounds(s), vec_sub(p->position, shape_position(s)))))
      return refuse_flaw(call, 3, TOO_LARGE);
    call->count += p->crushed;
  }
  return API_YES;
}

INTERNAL Status api_world_finish_push(Call *call, World *w, ItemId id, double dx, double dy) {
  TRY(api_world_translate(call, w, id, dx, dy));
  for (const Pushed *p = call->found.items, *end = p + call->found.count; p < end; p++)
    if (world_has(w, p->id) && w->items[p->id].serial == p->serial)
      world_place(w, p->id, p->position);
  return API_YES;
}
