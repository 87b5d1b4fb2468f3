/* Sweeping shapes, and moving items.
 *
 * A call that moves items first works out where they end, which changes nothing, and then gets room
 * for its list. Only then does it place them. Its twin with `check` in the name leaves that out. */
#include "../mover/hull_sweep.h"
#include "../mover/turn.h"
#include "../mover/walk.h"
#include "../shape/angle.h"
#include "world.h"

INLINE Status give_hit(bool found, const Collision *first, geom2d_Hit *hit) {
  if (found) *hit = tidy_hit(*first);
  return answer(found);
}

static Status sweep_in_scratch(Context *c, const Shape *mover, Vec by, const Shape *obstacle,
                               geom2d_Hit *hit) {
  BEGIN_CALL(call, c);
  Collision first;
  bool found = sweep_pieces(&call.query, mover, by, obstacle, &first);
  return call_end(&call, give_hit(found, &first, hit));
}

Status geom2d_sweep(Context *c, const Shape *mover, Vec by, const Shape *obstacle,
                    geom2d_Hit *hit) {
  CHECK_POINTERS(c, is_given_shape(c, 1, mover) && is_given_shape(c, 3, obstacle) &&
                        is_given(c, 4, hit));
  TRY(require_mover(c, mover, 1));
  REQUIRE_VEC(c, by, 2);
  if (!sweep_comes_near(mover, by, obstacle)) return GEOM2D_NO;
  Collision first;
  CastOutcome outcome = hull_sweep(mover, by, obstacle, &first);
  if (LIKELY(outcome != UNSURE)) return give_hit(outcome == SURE_HIT, &first, hit);
  if (!shape_is_convex(obstacle)) return sweep_in_scratch(c, mover, by, obstacle, hit);
  return give_hit(sweep_convex(mover, by, obstacle, &first), &first, hit);
}

/* A sweep is a query, so whatever passes its filter blocks it, whatever the response. */
static Response ask_if_solid(Query *q, ItemId id, const ContactFacts *contact) {
  return ask_test(q, id, contact) == GEOM2D_IGNORE ? GEOM2D_IGNORE : GEOM2D_SLIDE;
}

static Status sweep_world_in_scratch(Call *call, const Shape *mover, Vec by, geom2d_ItemHit *hit) {
  CATCH_OUT_OF_MEMORY(call);
  Collision first;
  ItemId id = world_sweep(&call->query, mover, by, &first);
  if (id != NONE) *hit = item_hit(call->query.world, id, first);
  return call_end(call, answer(id != NONE));
}

Status geom2d_world_sweep(Context *c, World *w, const Shape *mover, Vec by,
                          const geom2d_Filter *filter, geom2d_ItemHit *hit) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given_shape(c, 2, mover) && is_given(c, 5, hit));
  TRY(require_mover(c, mover, 2));
  REQUIRE_VEC(c, by, 3);
  Call call;
  TRY(begin_query(&call, c, w, filter));
  call.query.ask = filter && filter->test ? ask_if_solid : NULL;
  Collision first;
  ItemId id = NONE;
  CastOutcome outcome = hull_sweep_world(&call.query, mover, by, &first, &id);
  if (!LIKELY(outcome != UNSURE)) return sweep_world_in_scratch(&call, mover, by, hit);
  if (outcome == SURE_HIT) *hit = item_hit(w, id, first);
  return call_end(&call, answer(outcome == SURE_HIT));
}

/* A call that moves an item, or only checks what that would do. */
typedef struct {
  World *world;
  geom2d_Item item;
  Vec by;
  bool is_made;
} Motion;

INLINE bool stays_finite(const Shape *s, Vec by) {
  return box_is_finite(box_moved(core_bounds(s), by));
}

ALWAYS_INLINE Status require_motion(Context *c, const Motion *m, bool of_mover) {
  if (m->is_made) REQUIRE_UNLOCKED(c, m->world);
  REQUIRE_ITEM(c, m->world, m->item);
  const Shape *s = &m->world->items[m->item.index].shape;
  if (of_mover && !LIKELY(shape_is_mover(s))) TRY(require_mover(c, s, 2));
  /* Less than half of DBL_MAX's last place cannot make a finite number overflow. */
  if (of_mover && LIKELY(fabs(m->by.x) + fabs(m->by.y) < 0x1p970)) return GEOM2D_OK;
  REQUIRE_VEC(c, m->by, 3);
  return outcome_of(c, 3, stays_finite(s, m->by) ? VALID : TOO_LARGE);
}

/* Ends a move or a walk at a position, with the MoverHits that it has found. */
ALWAYS_INLINE Status finish_motion(Call *call, const Motion *m, Vec position, const List *found,
                                   geom2d_Contacts *contacts) {
  call_unlock(call);
  if (!vec_is_finite(position)) return refuse_flaw(call->context, 3, TOO_LARGE);
  void *room = contacts ? ROOM_IN(call, contacts, found->count) : NULL;
  if (m->is_made)
    TRY(outcome_of(call->context, 3, world_place(m->world, m->item.index, tidy_vec(position))));
  if (!contacts) return GEOM2D_OK;
  SETTLE(call, contacts, room, found->count);
  for (size_t i = 0; i < found->count; i++) {
    const MoverHit *hit = (const MoverHit *)found->items + i;
    contacts->at[i] = (geom2d_Contact){.item = item_handle(m->world, hit->id),
                                       .point = tidy_vec(hit->at),
                                       .normal = tidy_vec(hit->normal),
                                       .depth = tidy(hit->depth),
                                       .response = hit->response,
                                       .t = tidy(hit->t),
                                       .position = tidy_vec(hit->position)};
  }
  return GEOM2D_OK;
}

static Status move_item(Context *c, const Motion *m, const geom2d_Filter *filter,
                        geom2d_MoveEnd *end, geom2d_Contacts *contacts) {
  CHECK_POINTERS(c, is_given(c, 1, m->world));
  TRY(require_motion(c, m, true));
  BEGIN_QUERY(call, c, m->world, filter);
  List found;
  list_open(&found, call_scratch(&call), sizeof(MoverHit));
  Vec position = world_move(&call.query, m->item.index, m->by, (Report){&found, contacts != NULL});
  Status status = finish_motion(&call, m, position, &found, contacts);
  if (status == GEOM2D_OK && end) *end = (geom2d_MoveEnd){tidy_vec(position), found.count};
  return call_end(&call, status);
}

Status geom2d_world_move(Context *c, World *w, geom2d_Item item, Vec by,
                         const geom2d_Filter *filter, geom2d_MoveEnd *end,
                         geom2d_Contacts *contacts) {
  return move_item(c, &(Motion){w, item, by, true}, filter, end, contacts);
}

Status geom2d_world_check(Context *c, World *w, geom2d_Item item, Vec by,
                          const geom2d_Filter *filter, geom2d_MoveEnd *end,
                          geom2d_Contacts *contacts) {
  return move_item(c, &(Motion){w, item, by, false}, filter, end, contacts);
}

ALWAYS_INLINE Status require_settings(Context *c, const geom2d_WalkOptions *o, int argument,
                                      WalkSettings *settings) {
  const double default_level = 0.6427876096865394;   /* the cosine of the default slope */
  bool is_unit = o->up.x == 0 && fabs(o->up.y) == 1; /* as in nearly every game */
  REQUIRE(c, LIKELY(is_unit) || (vec_is_finite(o->up) && !vec_is_zero(o->up)), argument,
          "option 'up': a direction expected, which is finite and not 0, 0");
  REQUIRE(c, o->slope >= 0 && o->slope <= QUARTER_TURN, argument,
          "option 'slope': an angle from 0 to pi / 2 expected, in radians");
  REQUIRE(c, o->step >= 0 && o->step <= DBL_MAX, argument,
          "option 'step': must be finite and not negative");
  REQUIRE(c, o->nudge >= 0 && o->nudge <= DBL_MAX, argument,
          "option 'nudge': must be finite and not negative");
  *settings =
      (WalkSettings){is_unit ? o->up : span_unit(span_of(o->up)),
                     o->slope == GEOM2D_DEFAULT_SLOPE ? default_level : level_of_slope(o->slope),
                     o->step, o->nudge, o->drop};
  return GEOM2D_OK;
}

INLINE void give_walk_end(const World *w, const WalkEnd *walked, geom2d_WalkEnd *end) {
  end->position = tidy_vec(walked->position);
  end->is_on_ground = walked->ground != NONE;
  end->ground = end->is_on_ground ? item_handle(w, walked->ground) : (geom2d_Item){0, 0};
  end->normal = tidy_vec(walked->normal);
}

static Status walk_item(Context *c, const Motion *m, const geom2d_WalkOptions *options,
                        geom2d_WalkEnd *end, geom2d_Contacts *contacts) {
  static const geom2d_WalkOptions defaults = GEOM2D_WALK_DEFAULTS;
  CHECK_POINTERS(c, is_given(c, 1, m->world));
  if (!options) options = &defaults;
  WalkSettings settings;
  TRY(require_motion(c, m, true));
  TRY(require_settings(c, options, 4, &settings));
  BEGIN_QUERY(call, c, m->world, options->filter);
  List found;
  list_open(&found, call_scratch(&call), sizeof(MoverHit));
  WalkEnd walked = world_walk(&call.query, m->item.index, m->by, &settings,
                              (Report){contacts ? &found : NULL, true});
  Status status = finish_motion(&call, m, walked.position, &found, contacts);
  if (status == GEOM2D_OK && end) give_walk_end(m->world, &walked, end);
  return call_end(&call, status);
}

Status geom2d_world_walk(Context *c, World *w, geom2d_Item item, Vec by,
                         const geom2d_WalkOptions *options, geom2d_WalkEnd *end,
                         geom2d_Contacts *contacts) {
  return walk_item(c, &(Motion){w, item, by, true}, options, end, contacts);
}

Status geom2d_world_check_walk(Context *c, World *w, geom2d_Item item, Vec by,
                               const geom2d_WalkOptions *options, geom2d_WalkEnd *end,
                               geom2d_Contacts *contacts) {
  return walk_item(c, &(Motion){w, item, by, false}, options, end, contacts);
}

INTERNAL Status apply_stroke(Context *c, World *w, geom2d_Item item, Stroke stroke,
                             const geom2d_Push *pushes, size_t count) {
  TRY(stroke.turns ? turn_item(c, w, item, stroke)
                   : geom2d_world_translate(c, w, item, stroke.vector));
  for (size_t i = 0; i < count; i++)
    if (world_has_handle(w, pushes[i].item))
      world_place(w, pushes[i].item.index, pushes[i].position);
  return GEOM2D_OK;
}

/* Ends a push or a turn, given the list of Pushed that it has found. */
static Status finish_stroke(Call *call, const Motion *m, Stroke stroke, const List *found,
                            geom2d_Pushes *pushes) {
  call_unlock(call);
  List memory;
  geom2d_Push *each = list_open_array(&memory, call_scratch(call), sizeof *each, found->count);
  for (size_t i = 0; i < found->count; i++) {
    const Pushed *p = (const Pushed *)found->items + i;
    const Shape *s = &m->world->items[(ItemId)p->order].shape;
    if (!stays_finite(s, vec_sub(p->position, shape_position(s))))
      return refuse_flaw(call->context, 3, TOO_LARGE);
    each[i] = (geom2d_Push){item_handle(m->world, (ItemId)p->order), tidy_vec(p->position),
                            p->is_crushed};
  }
  void *room = pushes ? ROOM_IN(call, pushes, found->count) : NULL;
  if (m->is_made) TRY(apply_stroke(call->context, m->world, m->item, stroke, each, found->count));
  if (!pushes) return GEOM2D_OK;
  SETTLE(call, pushes, room, found->count);
  for (size_t i = 0; i < found->count; i++) pushes->at[i] = each[i];
  return GEOM2D_OK;
}

static Status follow_turn(Call *call, PushCall push, Stroke turn) {
  ShapeCopy end;
  TRY(open_turned(call, call->query.world, push.item, turn, &end));
  world_turn(push, turn.angle, turn.vector, &end.shape);
  return GEOM2D_OK;
}

/* A turn has one argument more than a push, and its Motion goes by 0, 0. */
static Status make_stroke(Context *c, const Motion *m, Stroke stroke, uint32_t movers,
                          const geom2d_PushOptions *options, geom2d_Pushes *pushes) {
  static const geom2d_PushOptions defaults = GEOM2D_PUSH_DEFAULTS;
  CHECK_POINTERS(c, is_given(c, 1, m->world));
  if (!options) options = &defaults;
  WalkSettings settings;
  TRY(require_motion(c, m, false));
  REQUIRE_NUMBER(c, stroke.angle, 3);
  REQUIRE_VEC(c, stroke.vector, 4);
  TRY(require_settings(c, &(geom2d_WalkOptions){.up = options->up, .slope = options->slope},
                       5 + stroke.turns, &settings));
  BEGIN_QUERY(call, c, m->world, options->filter);
  List found;
  list_open(&found, call_scratch(&call), sizeof(Pushed));
  PushCall push = {&call.query, m->item.index, movers, options->carries ? &settings : NULL, &found};
  Status status = GEOM2D_OK;
  if (stroke.turns) status = follow_turn(&call, push, stroke);
  else world_push(push, stroke.vector);
  if (status == GEOM2D_OK) status = finish_stroke(&call, m, stroke, &found, pushes);
  return call_end(&call, status);
}

Status geom2d_world_push(Context *c, World *w, geom2d_Item item, Vec by, uint32_t movers,
                         const geom2d_PushOptions *options, geom2d_Pushes *pushes) {
  return make_stroke(c, &(Motion){w, item, by, true}, (Stroke){false, 0, by}, movers, options,
                     pushes);
}

Status geom2d_world_check_push(Context *c, World *w, geom2d_Item item, Vec by, uint32_t movers,
                               const geom2d_PushOptions *options, geom2d_Pushes *pushes) {
  return make_stroke(c, &(Motion){w, item, by, false}, (Stroke){false, 0, by}, movers, options,
                     pushes);
}

Status geom2d_world_turn(Context *c, World *w, geom2d_Item item, double angle, Vec centre,
                         uint32_t movers, const geom2d_PushOptions *options,
                         geom2d_Pushes *pushes) {
  return make_stroke(c, &(Motion){w, item, {0, 0}, true}, (Stroke){true, angle, centre}, movers,
                     options, pushes);
}

Status geom2d_world_check_turn(Context *c, World *w, geom2d_Item item, double angle, Vec centre,
                               uint32_t movers, const geom2d_PushOptions *options,
                               geom2d_Pushes *pushes) {
  return make_stroke(c, &(Motion){w, item, {0, 0}, false}, (Stroke){true, angle, centre}, movers,
                     options, pushes);
}
