#include "intersects.h"

#include "../primitive/hull_separation.h"
#include "../shape/convex.h"

OUT_OF_LINE bool find_piece_near(const Shape *s, const Piece *p, const Reach *reach, Piece *q) {
  Scan scan;
  scan_piece(&scan, s, p, reach_margin(*reach));
  while (scan_next(&scan, q))
    if (pieces_within(p, q, reach)) return true;
  return false;
}

/* It may also say so of an edge that is just beside the box. */
OUT_OF_LINE bool has_edge_near(Outline *o, Box box) {
  Search search;
  search_box(&search, edge_tree(o), box, ALL_LAYERS);
  return search_next(&search) != NONE;
}

/* For two outlines with trees. It goes down a's, and passes over each box that has no edge of b. */
static bool find_near_below(Outline *a, uint32_t index, const Shape *b, const Reach *reach,
                            Piece *p, Piece *q) {
  const Node *node = &edge_tree(a)->nodes[index];
  Frame frame = node_frame(edge_tree(a), index);
  for (unsigned lane = 0; lane < FANOUT && node->child[lane] != NONE; lane++) {
    uint32_t child = node->child[lane];
    Box box = box_within(lane_bounds(&frame, node, lane), a->bounds);
    box = box_grown(box, reach_margin(*reach));
    if (!boxes_meet(box, b->outline->bounds)) continue;
    if (child & ITEM_FLAG) {
      *p = outline_edge(a, child & INDEX_BITS);
      if (find_piece_near(b, p, reach, q)) return true;
    } else if (has_edge_near(b->outline, box) && find_near_below(a, child, b, reach, p, q)) {
      return true;
    }
  }
  return false;
}

INTERNAL bool find_near_pieces(const Shape *a, const Shape *b, Reach reach, Piece *p, Piece *q) {
  if (shape_pieces(a) > shape_pieces(b)) return find_near_pieces(b, a, reach, q, p);
  if (shape_pieces(a) > SCAN_LIMIT)
    return find_near_below(a->outline, edge_tree(a->outline)->root, b, &reach, p, q);
  Scan scan;
  scan_box(&scan, a, box_grown(shape_bounds(b), reach_margin(reach)));
  while (scan_next(&scan, p))
    if (find_piece_near(b, p, &reach, q)) return true;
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
  return boxes_meet(inlined_bounds(a), inlined_bounds(b)) && shapes_within(a, b, 0);
}

INTERNAL bool shapes_intersects(const Shape *a, const Shape *b) { return inlined_intersects(a, b); }
