#include "intersects.h"

#include "../primitive/hull_separation.h"
#include "../shape/convex.h"

INTERNAL bool find_near_pieces(const Shape *a, const Shape *b, Reach reach, Piece *p, Piece *q) {
  if (shape_pieces(a) > shape_pieces(b)) return find_near_pieces(b, a, reach, q, p);
  double margin = reach_margin(reach);
  Scan outer, inner;
  scan_box(&outer, a, box_grown(shape_bounds(b), margin));
  while (scan_next(&outer, p)) {
    scan_piece(&inner, b, p, margin);
    while (scan_next(&inner, q))
      if (pieces_within(p, q, &reach)) return true;
  }
  return false;
}

/* Working out a Hull pays for itself in about this many tests. A polygon that moves in every frame
 * may never get there. */
enum { TESTS_FOR_HULL = 4 };

INLINE bool is_worth_a_hull(const Shape *s) {
  return !shape_lacks_hull(s) || ++s->outline->searches >= TESTS_FOR_HULL;
}

/* Above this many pairs of edges, passing over pieces by their boxes beats scoring them all. */
enum { MOST_EDGE_PAIRS = 48 };

/* The filter for two Hulls: the sign of their gap less a tolerance, or 0 if it is not sure. */
static int hull_gap_sign(const Shape *a, const Shape *b, double tolerance) {
  Hull of_a, of_b;
  if ((uint64_t)shape_pieces(a) * shape_pieces(b) > MOST_EDGE_PAIRS) return 0;
  bool is_worth_a = is_worth_a_hull(a), is_worth_b = is_worth_a_hull(b);
  if (!is_worth_a || !is_worth_b || !shape_as_hull(a, &of_a) || !shape_as_hull(b, &of_b)) return 0;
  of_a.radius += tolerance;
  of_a.magnitude += tolerance;
  return hulls_gap_sign(&of_a, &of_b);
}

INTERNAL bool shapes_within(const Shape *a, const Shape *b, double tolerance) {
  Reach reach = shapes_reach(a, b, tolerance);
  Piece p, q;
  if (shape_is_single(a) && shape_is_single(b)) {
    p = single_piece(a);
    q = single_piece(b);
    return pieces_within(&p, &q, &reach);
  }
  int gap = hull_gap_sign(a, b, tolerance);
  if (gap) return gap < 0;
  Vec vertex;
  return find_enclosed(a, b, &vertex) || find_enclosed(b, a, &vertex) ||
         find_near_pieces(a, b, reach, &p, &q);
}

INTERNAL bool general_intersects(const Shape *a, const Shape *b) {
  const Shape *single = shape_is_single(a) ? a : b, *other = single == a ? b : a;
  if (shape_is_single(single)) {
    Reach reach = shapes_reach(a, b, 0);
    Piece p = single_piece(single);
    if (shape_is_single(other)) {
      Piece q = single_piece(other);
      return pieces_within(&p, &q, &reach);
    }
    if (shape_core(other) == CORE_BOX && p.ends == TWO_ENDS) {
      Box box = rect_box(other);
      int gap = estimate_box_gap(&p, &box, reach_length(reach));
      if (LIKELY(gap != 0)) return gap < 0;
    }
  }
  return boxes_meet(shape_bounds(a), shape_bounds(b)) && shapes_within(a, b, 0);
}
