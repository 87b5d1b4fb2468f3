#include "numbers.h"

#include "../primitive/circle.h"
#include "../world/pairs.h"

INTERNAL Status require_finite_pieces(Call *call, const Piece *p, const Piece *q) {
  const Vec *points[] = {&p->a, &p->b, &q->a, &q->b};
  for (int i = 0; i < 4; i++) REQUIRE(call, vec_is_finite(*points[i]), i + 1, NOT_FINITE);
  return API_YES;
}

/* Inlining the cuts saves a quarter of the call. */
FLATTENED Status give_cuts(Call *call, Piece piece, Circle circle) {
  REQUIRE_XY(call, piece.a.x, piece.a.y, 1);
  REQUIRE_XY(call, piece.b.x, piece.b.y, 2);
  REQUIRE_XY(call, circle.centre.x, circle.centre.y, 3);
  REQUIRE_LENGTH(call, circle.radius, 4, "radius");
  Cut cuts[2];
  Chord chord;
  int count = circle_cuts(circle, piece, cuts, &chord);
  for (int i = 0; i < count; i++)
    give_vec(call, 2 * i, circle.radius > 0 ? cuts[i].at : circle.centre);
  call->count = 2 * (uint32_t)count;
  return count ? API_YES : API_NO;
}

INTERNAL Status api_segment_circle(Call *call, double x1, double y1, double x2, double y2,
                                   double cx, double cy, double r) {
  return give_cuts(call, (Piece){{x1, y1}, {x2, y2}, TWO_ENDS}, (Circle){{cx, cy}, r});
}

INTERNAL Status api_ray_circle(Call *call, double x, double y, double dx, double dy, double cx,
                               double cy, double r) {
  if (dx == 0 && dy == 0) return refuse_flaw(call, 2, NO_DIRECTION);
  return give_cuts(call, (Piece){{x, y}, {dx, dy}, ONE_END}, (Circle){{cx, cy}, r});
}

INTERNAL Status api_orient(Call *call, double x1, double y1, double x2, double y2, double x3,
                           double y3) {
  REQUIRE_XY(call, x1, y1, 1);
  REQUIRE_XY(call, x2, y2, 2);
  REQUIRE_XY(call, x3, y3, 3);
  return give_number(call, 0, piece_side(piece_between(vec(x1, y1), vec(x2, y2)), vec(x3, y3)));
}

INTERNAL Status api_reserve_segments(Call *call, uint32_t count) {
  ASSERT(count <= MAX_COUNT);
  CATCH_OUT_OF_MEMORY(call);
  list_reserve(call_open_found(call, sizeof(Span)), count);
  return API_YES;
}

INTERNAL Status api_segment_pairs(Call *call, uint32_t count, double tolerance, List *pairs) {
  REQUIRE_LENGTH(call, tolerance, 2, "tolerance");
  CATCH_OUT_OF_MEMORY(call);
  list_open(pairs, call_scratch(call), sizeof(uint64_t));
  segments_pairs(call->found.items, count, tolerance, pairs);
  list_close(&call->found);
  return API_YES;
}
