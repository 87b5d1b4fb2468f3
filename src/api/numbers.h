/* The calls on plain numbers. The first three give `count` numbers, which is 2 or 4, or API_NO. */
#ifndef GEOM2D_API_NUMBERS_H
#define GEOM2D_API_NUMBERS_H

#include "../primitive/piece_piece.h"
#include "call.h"

/* Refuses the first of four points that is not finite, if there is one. */
INTERNAL Status require_finite_pieces(Call *call, const Piece *p, const Piece *q);

/* A number that is not finite leaves stage one unsettled, so only the rare path has to look. */
ALWAYS_INLINE Status api_segment_segment(Call *call, double x1, double y1, double x2, double y2,
                                         double x3, double y3, double x4, double y4) {
  Piece p = piece_between(vec(x1, y1), vec(x2, y2)), q = piece_between(vec(x3, y3), vec(x4, y4)),
        common;
  Sides sides;
  if (LIKELY(quick_sides(p, q, &sides))) {
    /* sides_straddle, as a product: one branch is mispredicted less often than two. */
    if ((sides.q_start - sides.q_end) * (sides.p_start - sides.p_end) == 0) return API_NO;
  } else {
    Piece p_copy = p, q_copy = q; /* so that only this path puts them in memory */
    TRY(require_finite_pieces(call, &p_copy, &q_copy));
  }
  if (!pieces_common(p, q, &common)) return API_NO;
  call->count = piece_is_point(common) ? 2 : 4;
  give_vec(call, 0, common.a);
  return give_vec(call, 2, common.b);
}

INTERNAL Status api_segment_circle(Call *call, double x1, double y1, double x2, double y2,
                                   double cx, double cy, double r);
INTERNAL Status api_ray_circle(Call *call, double x, double y, double dx, double dy, double cx,
                               double cy, double r);

/* Gives -1, 0 or 1. */
INTERNAL Status api_orient(Call *call, double x1, double y1, double x2, double y2, double x3,
                           double y3);

/* Opens `found` with room for the coordinates of at most MAX_COUNT segments, four to each. The
 * front end puts them there, all finite, and calls api_segment_pairs. */
INTERNAL Status api_reserve_segments(Call *call, uint32_t count);

/* Opens `pairs`, and fills it as segments_pairs does. */
INTERNAL Status api_segment_pairs(Call *call, uint32_t count, double tolerance, List *pairs);

#endif
