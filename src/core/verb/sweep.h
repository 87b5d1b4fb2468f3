/* sweep, and the list of touches that it shares with a world's move.
 *
 * A convex obstacle is one hull, and any other is its edges. What needs care is a mover that starts
 * in overlap: it may go out or along but not deeper, and along includes the next piece of a floor.
 */
#pragma once
#include "../primitive/impact.h"
#include "distance.h"
#include "penetration.h"

typedef struct {
  Impact impact;
  const Shape *shape;
  uint32_t piece, item;
} Touch;

typedef struct {
  const Shape *mover;
  Hull hull;
  Vec move;
  Box from, swept;
  double looseness; /* the slack, relative to the size of the coordinates */
  /* While eager, only the first touch is wanted, so `limit` can shrink. An overlap spoils that. */
  bool eager, overlapped;
  double limit;
  List touches;
} Sweep;

/* Starts a sweep afresh. `touches` must be open. */
INLINE void sweep_aim(Sweep *s, const Shape *mover, Vec move, bool eager) {
  s->mover = mover;
  shape_hull(mover, WHOLE, &s->hull);
  s->move = move;
  s->from = shape_bounds(mover);
  s->swept = box_union(s->from, box_moved(s->from, move));
  if (mover->kind == CIRCLE)
    s->swept = box_grown(s->swept, 0x1p-51 * box_magnitude(s->swept)); /* rounded twice */
  s->eager = eager;
  s->overlapped = false;
  s->limit = 1;
  s->touches.count = 0;
}

/* The overlap with something that counts as rounding. */
INLINE double sweep_slack(const Sweep *s, Box other) {
  if (s->looseness == 0) return 0;
  Vec size = vec_sub(s->from.max, s->from.min);
  double magnitude = lesser(greater(box_magnitude(s->from), box_magnitude(other)), DBL_MAX);
  return lesser(s->looseness * magnitude, lesser(size.x, size.y) / 16);
}

static void sweep_piece(Sweep *s, const Shape *shape, uint32_t piece, uint32_t item) {
  Hull hull;
  shape_hull(shape, piece, &hull);
  Touch *touch = list_reserve(&s->touches, 1);
  double slack = sweep_slack(s, box_grown(hull.bounds, hull.radius));
  if (!hulls_impact(&s->hull, s->move, &hull, slack, &touch->impact)) return;
  touch->shape = shape;
  touch->piece = piece;
  touch->item = item;
  s->touches.count++;
  s->overlapped |= touch->impact.sunk;
  if (s->eager) s->limit = lesser(s->limit, touch->impact.time);
}

INLINE bool is_taken_whole(const Shape *s) {
  return shape_is_convex(s) && shape_pieces(s) <= SCAN_LIMIT;
}

static Vec hull_middle(const Hull *h) {
  Vec sum = {0, 0};
  for (uint32_t i = 0; i < h->count; i++) sum = vec_step(sum, h->vertices[i], 1.0 / h->count);
  return box_clamp(h->bounds, sum);
}

/* An edge alone cannot tell which way is out, so an overlap is judged by the whole shape's exit.
 * Edges that disagree with it are dropped, as are those that a buried mover meets from inside. */
static void heed_exit(Sweep *s, const Shape *shape, uint32_t item, size_t first, bool buried) {
  Exit exit = shapes_exit(s->mover, shape, s->touches.scratch);
  Vec middle = hull_middle(&s->hull);
  Touch *touches = s->touches.items;
  size_t kept = first;
  bool held = false;
  for (size_t i = first; i < s->touches.count; i++) {
    const Impact *at = &touches[i].impact;
    if (at->sunk ? buried || vec_dot(at->normal, exit.normal) <= 0x1p-40
                 : buried && shape_encloses(shape, vec_step(middle, s->move, at->t)))
      continue;
    held |= at->sunk;
    touches[kept++] = touches[i];
  }
  s->touches.count = kept;
  double rate = -vec_dot(s->move, exit.normal);
  if (fabs(rate) <= 0x1p-46 * vec_magnitude(s->move)) rate = 0;
  if (!held)
    LIST_PUSH(&s->touches, Touch,
              (Touch){{true, exit.depth, 0, 0, rate, exit.normal}, shape, WHOLE, item});
}

/* Adds the touches of one obstacle. */
static void sweep_gather(Sweep *s, const Shape *shape, uint32_t item) {
  if (is_taken_whole(shape)) {
    sweep_piece(s, shape, WHOLE, item);
    return;
  }
  size_t first = s->touches.count;
  bool elsewhere = s->overlapped, buried = shape_encloses(shape, hull_middle(&s->hull));
  s->overlapped = buried;
  Scan scan;
  scan_cast(&scan, shape, s->from, span_of(s->move), s->limit, s->swept);
  for (Piece piece; scan_next(&scan, &piece); scan_limit(&scan, s->limit))
    sweep_piece(s, shape, scan.index, item);
  if (s->overlapped && !s->eager) heed_exit(s, shape, item, first, buried);
  s->overlapped |= elsewhere;
}

/* How far the mover would have to go along a unit vector to clear a hull. */
static double depth_along(const Sweep *s, const Hull *h, Vec unit) {
  return 4 * quarter_height(hull_top(h, unit), hull_top(&s->hull, vec_negated(unit)), unit) +
         h->radius + s->hull.radius;
}

/* A surface into which the mover is sunk, and how far along it the mover stays so, each way. */
typedef struct {
  Impact impact;
  double ahead, behind;
} Ledge;

enum { MAX_LEDGES = 4 };

/* Whether a touch is more of the same surface. If so, the ledge grows by it. */
static bool ledge_takes(Ledge *ledge, const Sweep *s, const Touch *touch, const Hull *h) {
  Vec normal = ledge->impact.normal, along = vec_left(normal);
  double near = 0x1p-42 * greater(box_magnitude(s->from), box_magnitude(h->bounds));
  double ahead = depth_along(s, h, along), behind = depth_along(s, h, vec_negated(along));
  if (!(fabs(depth_along(s, h, normal) - ledge->impact.depth) <= near)) return false;
  if (!touch->impact.sunk && (-behind > ledge->ahead + near || -ahead > ledge->behind + near))
    return false;
  ledge->ahead = greater(ledge->ahead, ahead);
  ledge->behind = greater(ledge->behind, behind);
  return true;
}

/* Overlaps first, the deepest of them first; then by time, and the most head-on of equals. */
static int touch_order(const void *a, const void *b) {
  const Touch *p = a, *q = b;
  if (p->impact.depth != q->impact.depth) return compare(q->impact.depth, p->impact.depth);
  if (p->impact.time != q->impact.time) return compare(p->impact.time, q->impact.time);
  if (p->impact.rate != q->impact.rate) return compare(q->impact.rate, p->impact.rate);
  return p->item != q->item ? compare(p->item, q->item) : compare(p->piece, q->piece);
}

INLINE bool touch_has_hull(const Touch *touch) {
  return touch->piece != WHOLE || shape_is_convex(touch->shape);
}

/* Whether a touch blocks. An overlap does if the move deepens it by more than `give`. */
static bool touch_blocks(const Sweep *s, Touch *touch, Ledge *ledges, int *count, double give) {
  if (touch_has_hull(touch)) {
    Hull hull;
    shape_hull(touch->shape, touch->piece, &hull);
    for (int i = 0; i < *count; i++) {
      if (!ledge_takes(&ledges[i], s, touch, &hull)) continue;
      if (touch->impact.sunk) touch->impact = ledges[i].impact;
      return ledges[i].impact.rate > give;
    }
    if (touch->impact.sunk && *count < MAX_LEDGES) {
      ledges[*count] = (Ledge){touch->impact, 0, 0};
      ledge_takes(&ledges[(*count)++], s, touch, &hull);
    }
  }
  return !touch->impact.sunk || touch->impact.rate > give;
}

/* Of touches in touch_order, keeps those that block. */
static void sweep_settle(Sweep *s) {
  if (!s->overlapped) return;
  Ledge ledges[MAX_LEDGES];
  int count = 0;
  Touch *touches = s->touches.items;
  size_t kept = 0;
  for (size_t i = 0; i < s->touches.count; i++)
    if (touch_blocks(s, &touches[i], ledges, &count, sweep_slack(s, s->swept)))
      touches[kept++] = touches[i];
  s->touches.count = kept;
}

static Vec touch_point(const Sweep *s, const Touch *touch) {
  Vec shared = shape_position(s->mover);
  if (touch->impact.sunk) {
    find_shared_point(s->mover, touch->shape, &shared);
    return shared;
  }
  Hull hull;
  shape_hull(touch->shape, touch->piece, &hull);
  return impact_point(&s->hull, s->move, &hull, &touch->impact);
}

typedef struct {
  double t;
  Vec at, normal;
} Collision;

static bool shapes_sweep(const Shape *mover, Vec move, const Shape *obstacle, Scratch *scratch,
                         Collision *collision) {
  Sweep s;
  s.looseness = 0;
  list_open(&s.touches, scratch, sizeof(Touch));
  bool eager = !is_taken_whole(obstacle);
  do {
    sweep_aim(&s, mover, move, eager);
    if (vec_is_zero(move) || !boxes_meet(s.swept, shape_bounds(obstacle))) break;
    sweep_gather(&s, obstacle, 0);
    eager = false;
  } while (s.eager && s.overlapped);
  list_sort(&s.touches, touch_order);
  sweep_settle(&s);
  const Touch *first = s.touches.items;
  if (s.touches.count)
    *collision = (Collision){first->impact.t, touch_point(&s, first), first->impact.normal};
  list_close(&s.touches);
  return s.touches.count > 0;
}
