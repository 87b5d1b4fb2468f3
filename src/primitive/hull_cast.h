/* Where one hull, moving straight, first meets another: `sweep` and, for a point, `raycast`.
 *
 * The move is a ray against their Minkowski difference. It enters by the facet whose gap closes
 * last or, if it passes the end of that, by the arc round the corner there. */
#ifndef GEOM2D_PRIMITIVE_HULL_CAST_H
#define GEOM2D_PRIMITIVE_HULL_CAST_H

#include "hull_separation.h"
#include "piece.h"

/* A hull and its move, with what all the obstacles have in common worked out. */
typedef struct {
  Hull hull;
  Vec move;
  double speed;     /* the move's length */
  double end;       /* the t at which the move ends */
  double low, high; /* of the strip that the core sweeps: see hull_project */
} HullCast;

/* An `end` that is beyond all hulls, and is still safe to multiply. */
#define ENDLESS 0x1p250

/* Call once the hull is set. Returns false if the move is too short or too long. */
ALWAYS_INLINE bool hull_cast_open(HullCast *c, Vec move, double end) {
  c->move = move;
  c->speed = square_root(vec_dot(move, move));
  c->end = end;
  double low, high;
  hull_project(&c->hull, vec_left(move), &low, &high);
  c->low = low;
  c->high = high;
  return is_plain_length(c->speed);
}

typedef struct {
  double t, over, under; /* t is their quotient */
  double rate;           /* how much of the gap across the facet a whole move closes */
  double margin;         /* t is sure to within margin / rate */
  double room;           /* how far it is from the next facet or arc, at the least */
  Facet facet;
} HullHit;

typedef enum {
  SURE_MISS,
  SURE_HIT,
  OVERLAPS,       /* they plainly do at the start; the hit has only the facet of the way out */
  HIT_NEAR_START, /* the hit is sure but for whether it is before the start, at it or after it */
  HIT_NEAR_END,   /* likewise */
  UNSURE
} CastOutcome;

/* An error across a surface moves the hit along it by that over the cosine of the angle of
 * incidence. From this cosine up, errors of 2^-46 of the magnitude stay within the promised
 * 1e-12. */
#define LEAST_COSINE 0x1p-5

/* An error of a rounding in the distance to an arc turns its normal by that over the half chord.
 * This many half chords away, the normal is still right to 2^-39. */
#define FURTHEST_ARC 0x1p12

/* Finds where the move's line enters the arc round a corner, and returns whether it is sure. */
ALWAYS_INLINE bool enters_arc(const HullCast *c, const Hull *b, HullHit *hit) {
  Facet *f = &hit->facet;
  Vec ahead = vec_sub(b->vertices[f->b_from], c->hull.vertices[f->a_from]);
  /* These lengths are all times the speed. */
  double radius = (c->hull.radius + b->radius) * c->speed, aside = vec_cross(c->move, ahead);
  double along = vec_dot(c->move, ahead), square = (radius - aside) * (radius + aside);
  double least = greater(LEAST_COSINE * radius, fabs(along) / FURTHEST_ARC);
  if (!(square > least * least)) return false;
  double half_chord = square_root(square);
  Doubles heading = doubles_div(doubles(c->move.x, c->move.y), doubles_splat(-c->speed)),
          angle = doubles_div(doubles(half_chord, aside), doubles_splat(radius));
  Vec back = vec(lane_of(heading, 0), lane_of(heading, 1));
  f->normal = vec_step(vec_times(back, lane_of(angle, 0)), vec_left(back), lane_of(angle, 1));
  hit->over = along - half_chord;
  hit->under = vec_dot(c->move, c->move);
  hit->t = hit->over / hit->under;
  hit->rate = c->speed * lane_of(angle, 0);
  double room = corner_room(f, &c->hull, b);
  hit->room = lesser(room, 1) * (c->hull.radius + b->radius);
  return room >= 0;
}

/* Goes by the gap between the hulls as they stand, which settles an entry that is behind the start:
 * either they overlap, or the move is too short or the wrong way to close it by `limit`. */
OUT_OF_LINE CastOutcome judge_by_start(const HullCast *c, const Hull *b, double limit,
                                       HullHit *hit) {
  Separation s;
  if (!hulls_separation(&c->hull, b, HUGE_VAL, &s)) return UNSURE;
  hit->facet = s.facet;
  if (s.gap < 0) return OVERLAPS;
  double rate = greater(-vec_dot(s.facet.normal, c->move), 0);
  return s.gap > hit->margin + limit * rate ? SURE_MISS : UNSURE;
}

/* Finds where the move's line, which goes on for ever both ways, enters. It is a miss only if that
 * is plainly after `limit`. */
ALWAYS_INLINE CastOutcome find_entry(const HullCast *c, const Hull *b, double limit, HullHit *hit) {
  const Hull *a = &c->hull;
  Facet *f = &hit->facet;
  double radius = a->radius + b->radius;
  *f = (Facet){0};
  if (a->edges | b->edges) {
    if (!find_facet(a, b, tag_of(guess_edge(a, b, &c->move)), f)) return UNSURE;
    hit->over = facet_gap(f, a, b) - radius;
    hit->under = hit->rate = greater(-vec_dot(f->normal, c->move), NO_RATE);
    if (hit->over > hit->margin + limit * hit->rate) return SURE_MISS;
    hit->t = hit->over / hit->under;
    double drift = hit->t * vec_cross(f->normal, c->move), past = facet_past_start(f, a, b) + drift;
    hit->room = lesser(past, facet_before_end(f, a, b) - drift);
    /* Past its end the normal jumps or, round a small enough arc, may as well. */
    if (hit->room > hit->margin) return hit->rate > LEAST_COSINE * c->speed ? SURE_HIT : UNSURE;
    facet_to_corner(f, past <= 0);
  }
  if (!enters_arc(c, b, hit)) return UNSURE;
  return (hit->t - limit) * hit->rate > hit->margin ? SURE_MISS : SURE_HIT;
}

/* A hit is plainly after the start and before the end, and may be up to its margin past `limit`,
 * which is at most the end. Any later one is a miss. */
ALWAYS_INLINE CastOutcome hull_cast(const HullCast *c, const Hull *b, double limit, HullHit *hit) {
  ASSERT(limit <= c->end);
  if (!hulls_margin(&c->hull, b, &hit->margin)) return UNSURE;
  double low, high, reach = (c->hull.radius + b->radius + hit->margin) * c->speed;
  hull_project(b, vec_left(c->move), &low, &high);
  if (greater(low - c->high, c->low - high) > reach) return SURE_MISS;
  CastOutcome entry = find_entry(c, b, limit, hit);
  if (entry == SURE_MISS) return SURE_MISS;
  if (LIKELY(entry == SURE_HIT && hit->t * hit->rate > hit->margin))
    return (c->end - hit->t) * hit->rate > hit->margin ? SURE_HIT : HIT_NEAR_END;
  bool touches = entry == SURE_HIT && hit->t * hit->rate >= -hit->margin;
  return touches ? HIT_NEAR_START : judge_by_start(c, b, limit, hit);
}

/* Settles a HIT_NEAR_END, as that of a sweep that ends in contact is. Exact arithmetic needs to
 * look at the hit's own facet or arc only. */
OUT_OF_LINE CastOutcome settle_end(const HullCast *c, const Hull *b, HullHit *hit) {
  ASSERT(c->end == 1);
  /* The end is within margin / cosine of the entry, and must be short of the middle of an arc's
   * chord, which is radius * cosine on. */
  if (!(hit->room * (LEAST_COSINE * LEAST_COSINE) > 2 * hit->margin)) return UNSURE;
  const Hull *a = &c->hull;
  const Facet *f = &hit->facet;
  Span apart = span(a->vertices[f->a_from], b->vertices[f->b_from]), edge = facet_edge(f, a, b);
  Reach reach = {a->radius, b->radius, 0};
  bool is_askew = cross_sign(edge, span(a->vertices[f->a_to], a->vertices[f->a_from])) != 0;
  double radius = reach_length(reach);
  if (is_askew || (radius > 0 && radius <= 2 * hit->margin)) return UNSURE;
  Scaled gap = span_is_zero(edge) ? moved_point_gap_by_fine(false, apart, c->move, reach)
               : radius > 0       ? moved_line_gap_by_fine(false, edge, apart, c->move, reach)
                                  : moved_cross_by_fine(false, edge, apart, c->move);
  hit->t = lesser(hit->t, JUST_BELOW_ONE);
  return gap.value < 0 ? SURE_HIT : SURE_MISS;
}

/* The t, the point of contact and the normal of a hit. */
ALWAYS_INLINE geom2d_Hit hull_collision(const HullCast *c, const Hull *b, const HullHit *hit) {
  const Facet *f = &hit->facet;
  Vec shift = vec_times(c->move, hit->t), at = b->vertices[f->b_to];
  if (meets_at_a(f, &c->hull, shift, b))
    at = edge_foot(b->vertices[f->b_from], at, vec_add(c->hull.vertices[f->a_from], shift));
  return (geom2d_Hit){hit->t, vec_step(at, f->normal, b->radius), f->normal};
}

#endif
