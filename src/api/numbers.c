/* The calls on plain numbers. */
#include "../primitive/circle.h"
#include "../primitive/piece_piece.h"
#include "../world/pairs.h"
#include "call.h"

/* Refuses the first of four points that is not finite, if there is one. */
OUT_OF_LINE Status require_finite_pieces(Context *c, const Piece *p, const Piece *q) {
  const Vec *points[] = {&p->a, &p->b, &q->a, &q->b};
  for (int i = 0; i < 4; i++) REQUIRE_VEC(c, *points[i], i + 1);
  return GEOM2D_OK;
}

/* A number that is not finite leaves stage one unsettled, so only the rare path has to look. */
INLINE_EXPORT Status geom2d_segment_segment(Context *c, Vec a1, Vec a2, Vec b1, Vec b2,
                                            geom2d_Meeting *meeting) {
  CHECK_POINTERS(c, is_given(c, 5, meeting));
  Piece p = piece_between(a1, a2), q = piece_between(b1, b2), common;
  Sides sides;
  if (LIKELY(quick_sides(p, q, &sides))) {
    /* sides_straddle, as a product: one branch is mispredicted less often than two. */
    if ((sides.q_start - sides.q_end) * (sides.p_start - sides.p_end) == 0) return GEOM2D_NO;
  } else {
    Piece p_copy = p, q_copy = q; /* so that only this path puts them in memory */
    TRY(require_finite_pieces(c, &p_copy, &q_copy));
  }
  if (!pieces_common(p, q, &common)) return GEOM2D_NO;
  *meeting =
      (geom2d_Meeting){piece_is_point(common) ? 1 : 2, {tidy_vec(common.a), tidy_vec(common.b)}};
  return GEOM2D_YES;
}

/* Inlining the cuts saves a quarter of the call. */
FLATTENED Status give_cuts(Context *c, Piece piece, Circle circle, geom2d_Meeting *meeting) {
  REQUIRE_VEC(c, piece.a, 1);
  REQUIRE_VEC(c, piece.b, 2);
  REQUIRE_VEC(c, circle.centre, 3);
  REQUIRE_LENGTH(c, circle.radius, 4, "radius");
  Cut cuts[2];
  Chord chord;
  int count = circle_cuts(circle, piece, cuts, &chord);
  if (count == 0) return GEOM2D_NO;
  meeting->count = count;
  meeting->points[0] = tidy_vec(circle.radius > 0 ? cuts[0].at : circle.centre);
  meeting->points[1] = tidy_vec(circle.radius > 0 ? cuts[count - 1].at : circle.centre);
  return GEOM2D_YES;
}

Status geom2d_segment_circle(Context *c, Vec a, Vec b, Vec centre, double radius,
                             geom2d_Meeting *meeting) {
  CHECK_POINTERS(c, is_given(c, 5, meeting));
  return give_cuts(c, (Piece){a, b, TWO_ENDS}, (Circle){centre, radius}, meeting);
}

Status geom2d_ray_circle(Context *c, Vec start, Vec direction, Vec centre, double radius,
                         geom2d_Meeting *meeting) {
  CHECK_POINTERS(c, is_given(c, 5, meeting));
  if (vec_is_zero(direction)) return refuse_flaw(c, 2, NO_DIRECTION);
  return give_cuts(c, (Piece){start, direction, ONE_END}, (Circle){centre, radius}, meeting);
}

Status geom2d_orient(Context *c, Vec p, Vec q, Vec r, int *turn) {
  CHECK_POINTERS(c, is_given(c, 4, turn));
  REQUIRE_VEC(c, p, 1);
  REQUIRE_VEC(c, q, 2);
  REQUIRE_VEC(c, r, 3);
  *turn = piece_side(piece_between(p, q), r);
  return GEOM2D_OK;
}

Status geom2d_segment_pairs(Context *c, const Span *segments, size_t count, double tolerance,
                            geom2d_IndexPairs *pairs) {
  CHECK_POINTERS(c, is_given_array(c, 1, segments, count) && is_given(c, 4, pairs));
  REQUIRE(c, count <= MAX_COUNT, 1, TOO_MANY_SEGMENTS);
  for (size_t i = 0; i < count; i++)
    if (!vec_is_finite(segments[i].from) || !vec_is_finite(segments[i].to))
      return blame_element(c, i, refuse(c, 1, NOT_FINITE));
  REQUIRE_LENGTH(c, tolerance, 3, "tolerance");
  BEGIN_CALL(call, c);
  List found;
  list_open(&found, call_scratch(&call), sizeof(uint64_t));
  segments_pairs(segments, (uint32_t)count, tolerance, &found);
  REFILL(&call, pairs, found.count);
  const uint64_t *keys = found.items;
  for (size_t i = 0; i < found.count; i++)
    pairs->at[i] = (geom2d_IndexPair){(uint32_t)(keys[i] >> 32), (uint32_t)keys[i]};
  return call_end(&call, GEOM2D_OK);
}
