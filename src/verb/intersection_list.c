#include "intersection_list.h"

#include "../base/sort.h"
#include "../tree/build.h"
#include "../tree/search.h"

INTERNAL void intersections_add(List *places, Piece p, uint32_t edge, Piece q) {
  Sides s = pieces_sides(p, q);
  if (!sides_meet(s, p, q)) return;
  Intersection *place = list_add(places);
  place->edge = edge;
  place->heading = span_heading(piece_span(p));
  place->is_overlap = false;
  if (sides_collinear(s)) {
    Piece shared = pieces_overlap(p, q);
    exact_point_at_vertex(&place->point, shared.a);
    place->end = shared.b;
    place->is_overlap = !piece_is_point(shared);
  } else {
    exact_point_of_pieces(&place->point, s, p, q);
  }
}

INTERNAL Piece intersection_overlap(const Intersection *p) {
  return p->heading > 0 ? piece_between(p->point.at, p->end) : piece_between(p->end, p->point.at);
}

static int lines_order(Piece p, Piece q) {
  int turn = cross_sign(piece_span(q), piece_span(p));
  return turn ? turn : piece_side(q, p.a);
}

/* Overlaps first, by line and then along it; then points, by position. */
static int grouping_order(const void *a, const void *b) {
  const Intersection *p = a, *q = b;
  if (p->is_overlap != q->is_overlap) return p->is_overlap ? -1 : 1;
  int order = p->is_overlap ? lines_order(intersection_overlap(p), intersection_overlap(q))
                            : exact_points_compare(&p->point, &q->point);
  if (!order && p->is_overlap)
    order = vec_compare(intersection_overlap(p).a, intersection_overlap(q).a);
  return order ? order : compare(p->edge, q->edge);
}

static int reporting_order(const void *a, const void *b) {
  const Intersection *p = a, *q = b;
  if (p->edge != q->edge) return compare(p->edge, q->edge);
  return exact_points_compare(&p->point, &q->point) * p->heading;
}

/* Takes a place into the one before it in grouping order, if they are one. */
static bool intersection_absorb(Intersection *kept, const Intersection *next) {
  if (kept->is_overlap != next->is_overlap) return false;
  if (!kept->is_overlap) return exact_points_compare(&kept->point, &next->point) == 0;
  Piece p = intersection_overlap(kept), q = intersection_overlap(next);
  if (vec_compare(q.a, p.b) > 0 || lines_order(p, q) != 0) return false;
  if (vec_compare(q.b, p.b) > 0) p.b = q.b;
  if (next->edge < kept->edge) *kept = *next;
  kept->point.at = kept->heading > 0 ? p.a : p.b;
  kept->end = kept->heading > 0 ? p.b : p.a;
  return true;
}

static bool overlap_footprint(const void *places, uint32_t i, Footprint *footprint) {
  Piece overlap = intersection_overlap((const Intersection *)places + i);
  *footprint = segment_footprint(overlap.a, overlap.b, ALL_LAYERS);
  return true;
}

/* The list holds that many overlaps, and then points. */
static void drop_covered_points(List *list, uint32_t overlaps) {
  Intersection *places = list->items;
  List memory;
  Tree tree =
      tree_in_scratch(&memory, (Source){places, overlaps, overlap_footprint}, list->scratch);
  size_t kept = overlaps;
  for (size_t i = overlaps; i < list->count; i++) {
    Search search;
    search_box(&search, &tree, box_at(places[i].point.at), ALL_LAYERS);
    uint32_t near = search_next(&search);
    while (near != NONE &&
           !segment_holds_exact_point(intersection_overlap(&places[near]), &places[i].point))
      near = search_next(&search);
    if (near == NONE) places[kept++] = places[i];
  }
  list->count = kept;
  list_close(&memory);
}

INTERNAL void intersections_merge(List *list) {
  if (list->count < 2) return;
  list_sort(list, grouping_order);
  Intersection *places = list->items;
  size_t kept = 1;
  uint32_t overlaps = places[0].is_overlap;
  for (size_t i = 1; i < list->count; i++) {
    if (intersection_absorb(&places[kept - 1], &places[i])) continue;
    overlaps += places[i].is_overlap;
    places[kept++] = places[i];
  }
  list->count = kept;
  if (overlaps > 0 && overlaps < kept) drop_covered_points(list, overlaps);
  list_sort(list, reporting_order);
}
