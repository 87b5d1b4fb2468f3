#include "intersects.h"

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

INTERNAL bool shapes_within(const Shape *a, const Shape *b, double tolerance) {
  Reach reach = shapes_reach(a, b, tolerance);
  Piece p, q;
  if (shape_is_single(a) && shape_is_single(b)) {
    p = single_piece(a);
    q = single_piece(b);
    return pieces_within(&p, &q, &reach);
  }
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
