#include "moving.h"

#include "../world/move.h"

INTERNAL Status api_sweep(Call *call, const Shape *mover, double dx, double dy,
                          const Shape *obstacle) {
  TRY(require_mover(call, mover, 1));
  REQUIRE_XY(call, dx, dy, 2);
  CATCH_OUT_OF_MEMORY(call);
  Collision c;
  if (!shapes_sweep(mover, vec(dx, dy), obstacle, call_scratch(call), &c)) return API_NO;
  return give_collision(call, c.t, c.at, c.normal);
}

static ItemId world_sweep(Query *q, const Shape *mover, Vec move, Collision *first) {
  Search search;
  search_cast(&search, query_tree(q), shape_bounds(mover), span_of(move), 1, q->mask);
  ItemId best = NONE;
  first->t = HUGE_VAL;
  for (ItemId id; (id = next_masked(q, &search)) != NONE;) {
    Collision c;
    if (!shapes_sweep(mover, move, query_shape(q, id), &q->scratch, &c) ||
        !takes_lead(q, id, c.t, best, first->t))
      continue;
    best = id;
    *first = c;
    search_limit(&search, c.t);
  }
  return best;
}

INTERNAL Status api_world_sweep(Call *call, World *w, const Shape *mover, double dx, double dy,
                                double mask) {
  TRY(require_mover(call, mover, 2));
  REQUIRE_XY(call, dx, dy, 3);
  TRY(begin_query(call, w, mask, 4));
  CATCH_OUT_OF_MEMORY(call);
  Collision c;
  call->item = world_sweep(&call->query, mover, vec(dx, dy), &c);
  return call->item == NONE ? API_NO : give_collision(call, c.t, c.at, c.normal);
}

INTERNAL Status api_world_check(Call *call, World *w, ItemId id, double dx, double dy, double mask,
                                bool wants_points) {
  REQUIRE_ITEM(call, w, id);
  TRY(require_mover(call, &w->items[id].shape, 2));
  REQUIRE_XY(call, dx, dy, 3);
  TRY(begin_query(call, w, mask, 4));
  CATCH_OUT_OF_MEMORY(call);
  Vec end;
  TRY(outcome_of(call, 3,
                 world_move(&call->query, id, vec(dx, dy), call_open_found(call, sizeof(ItemHit)),
                            wants_points, &end)));
  return give_vec(call, 0, end);
}
