#include "intersections.h"

#include "../shape/scan.h"
#include "intersection_list.h"
#include "round_intersections.h"

/* Where outlines run together, most points are ends of an overlap that the same piece has just
 * found. Dropping those at once saves sorting them. */
static void drop_overlap_ends(List *list, size_t first) {
  Intersection *places = list->items;
  size_t kept = first, overlap = first;
  while (overlap < list->count && !places[overlap].is_overlap) overlap++;
  if (overlap == list->count) return;
  Piece along = intersection_overlap(&places[overlap]);
  for (size_t i = first; i < list->count; i++)
    if (places[i].is_overlap || places[i].point.crossing ||
        !(vec_equal(places[i].point.at, along.a) || vec_equal(places[i].point.at, along.b)))
      places[kept++] = places[i];
  list->count = kept;
}

static void straight_intersections(const Shape *a, const Shape *b, List *out) {
  List list;
  list_open(&list, out->scratch, sizeof(Intersection));
  bool by_a = shape_pieces(a) <= shape_pieces(b);
  const Shape *fewer = by_a ? a : b, *more = by_a ? b : a;
  Scan outer, inner;
  scan_box(&outer, fewer, shape_bounds(more));
  for (Piece p; scan_next(&outer, &p);) {
    size_t first = list.count;
    scan_piece(&inner, more, &p, 0);
    for (Piece q; scan_next(&inner, &q);)
      intersections_add(&list, by_a ? p : q, by_a ? outer.index : inner.index, by_a ? q : p);
    drop_overlap_ends(&list, first);
  }
  intersections_merge(&list);
  for (const Intersection *p = list.items, *end = p + list.count; p < end; p++)
    LIST_PUSH(out, Shape,
              shape_of_piece(piece_between(p->point.at, p->is_overlap ? p->end : p->point.at)));
  list_close(&list);
}

INTERNAL void shapes_intersections(const Shape *a, const Shape *b, List *out) {
  Piece common;
  if (shape_radius(a) > 0) round_intersections(a, b, out);
  else if (shape_radius(b) > 0) round_intersections(b, a, out);
  else if (!shape_is_single(a) || !shape_is_single(b)) straight_intersections(a, b, out);
  else if (pieces_common(single_piece(a), single_piece(b), &common))
    LIST_PUSH(out, Shape, shape_of_piece(common));
}
