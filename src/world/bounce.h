/* A beam that reflects off outlines.
 *
 * A rounded hit point may lie beyond its wall, or beyond the next one in a corner. So each leg
 * starts from a point a few roundings short of the hit, which an exact cast has shown to be in open
 * view of the leg before. By induction the beam never leaves the region that it started in. */
#ifndef GEOM2D_WORLD_BOUNCE_H
#define GEOM2D_WORLD_BOUNCE_H

#include "cast.h"

/* The first wall on a segment, passing over those through its start. */
static uint32_t first_wall(Query *q, Piece leg, Hit *first) {
  if (piece_is_point(leg)) return NONE;
  Search search;
  search_along(&search, q, &leg);
  uint32_t best = NONE;
  for (uint32_t slot; (slot = next_masked(q, &search)) != NONE;) {
    Hit hit;
    if (!outline_raycast(&leg, query_shape(q, slot), true, &hit)) continue;
    /* Of two that are alike in every way, the one added first stays. */
    Hit better = added_before(q->world, slot, best) ? hit : *first;
    bool leads =
        best == NONE || (added_before(q->world, slot, best) ? !hit_improve(&better, first, leg)
                                                            : hit_improve(&better, &hit, leg));
    if (!leads || !filter_passes(q, slot)) continue;
    best = slot;
    *first = better;
    search_limit(&search, hit.t);
  }
  return best;
}

INLINE double rounding_near(Vec a, Vec b) {
  return greater(0x1p-52 * greater(vec_max_norm(a), vec_max_norm(b)), SMALLEST);
}

/* Finds a point just short of a hit that is in open view of the leg's start. If the leg only got
 * there by a hair past some corner, there may be none; then that corner becomes the hit. */
static Vec short_of(Query *q, Piece leg, Hit *hit, uint32_t *slot) {
  Vec back = span_unit(span(leg.b, leg.a));
  double rounding = rounding_near(leg.a, hit->at);
  for (double step = rounding; step < lesser(vec_max_norm(vec_sub(hit->at, leg.a)), DBL_MAX);
       step *= 2) {
    /* In a sharp corner, only straight back is open. */
    static const double outward[] = {1, 0, 0, 0}, sideways[] = {0, 0.5, -0.5, 0};
    Piece trial = leg;
    Hit blocker;
    uint32_t blocking = NONE;
    for (int i = 0; i < 4; i++) {
      Vec way = vec_step(vec_step(back, hit->normal, outward[i]), vec_left(back), sideways[i]);
      trial.b = vec_step(hit->at, way, step);
      if (!vec_is_finite(trial.b)) return leg.a;
      blocking = first_wall(q, trial, &blocker);
      if (blocking == NONE) return trial.b;
    }
    if (step < 16 * rounding ||
        (1 - blocker.t) * vec_max_norm(vec_sub(trial.b, leg.a)) < 1024 * step)
      continue;
    hit_complete(&blocker, &trial, true);
    *hit = blocker;
    *slot = blocking;
    step = rounding / 2;
  }
  return leg.a;
}

/* Whether a hit is on the straight piece, or the outside of the circle, that the beam is leaving.
 */
static bool is_same_wall(const Hit *hit, const Hit *left) {
  if (hit->kind == ON_ROUND || left->kind == ON_ROUND)
    return hit->kind == left->kind && left->side > 0;
  return vec_equal(hit->wall.a, left->wall.a) && vec_equal(hit->wall.b, left->wall.b);
}

/* Fills `path` with Vec and `met` with slots, as uint64_t. */
static Flaw world_bounce(Query *q, Piece leg, uint32_t limit, List *path, List *met) {
  LIST_PUSH(path, Vec, leg.a);
  Hit hit, left = {0};
  uint32_t left_slot = NONE;
  double lift = 0;
  for (uint32_t slot; (slot = first_wall(q, leg, &hit)) != NONE;) {
    if (slot == left_slot && is_same_wall(&hit, &left)) { /* a grazing leg was rounded into it */
      lift = greater(2 * lift, rounding_near(leg.a, leg.b));
      leg.b = vec_step(leg.b, left.normal, lift);
    } else {
      hit_complete(&hit, &leg, true);
      Vec next = short_of(q, leg, &hit, &slot);
      Hit blocker;
      bool reached =
          first_wall(q, piece_between(leg.a, hit.at), &blocker) == NONE || blocker.t == 1;
      LIST_PUSH(path, Vec, reached ? hit.at : next);
      LIST_PUSH(met, uint64_t, slot);
      if (hit.t == 1 || met->count > limit) return VALID;
      leg = piece_between(
          next, vec_step(leg.b, hit.normal, -8 * quarter_height(leg.b, hit.at, hit.normal)));
      left = hit;
      left_slot = slot;
      lift = 0;
    }
    if (!vec_is_finite(leg.b)) return TOO_LARGE;
  }
  LIST_PUSH(path, Vec, leg.b);
  return VALID;
}

#endif
