#include "intersections.h"

static void circles_intersections(const Shape *a, const Shape *b, List *out) {
  if (vec_equal(a->points[0], b->points[0])) {
    if (a->circle.radius == b->circle.radius)
      LIST_PUSH(
          out, Shape,
          (Shape){.kind = CIRCLE, .numbers = {a->numbers[0], a->numbers[1], a->circle.radius}});
    return;
  }
  Vec points[2];
  int count = circles_cuts(a->circle, b->circle, points);
  for (int i = 0; i < count; i++) LIST_PUSH(out, Shape, shape_of_point(points[i]));
}

typedef struct {
  Cut cut;
  uint32_t edge;
} EdgeCut;

static int cuts_along(const void *a, const void *b) {
  const EdgeCut *p = a, *q = b;
  return p->edge != q->edge ? compare(p->edge, q->edge) : compare(p->cut.root, q->cut.root);
}

static int cuts_by_x(const void *a, const void *b) {
  int order = compare(((const EdgeCut *)a)->cut.at.x, ((const EdgeCut *)b)->cut.at.x);
  return order ? order : cuts_along(a, b);
}

/* Cuts that are exactly one place are computed nearly alike, so only near ones are compared. */
static void drop_repeated_cuts(List *list, Circle c, const Shape *s) {
  list_sort(list, cuts_by_x);
  double near = greater(vec_max_norm(c.centre), c.radius) * 0x1p-38 + 4 * SMALLEST;
  EdgeCut *cuts = list->items;
  size_t kept = 0;
  for (size_t i = 0; i < list->count; i++) {
    EdgeCut next = cuts[i], *same = NULL;
    for (size_t j = kept; !same && j-- > 0 && next.cut.at.x - cuts[j].cut.at.x <= near;)
      if (fabs(next.cut.at.y - cuts[j].cut.at.y) <= near &&
          cuts_coincide(c, shape_piece(s, next.edge), next.cut, shape_piece(s, cuts[j].edge),
                        cuts[j].cut))
        same = &cuts[j];
    if (!same) cuts[kept++] = next;
    else if (next.cut.is_end) *same = next;
  }
  list->count = kept;
  list_sort(list, cuts_along);
}

static void circle_intersections(const Shape *circle, const Shape *s, List *out) {
  Circle c = circle->circle;
  List list;
  list_open(&list, out->scratch, sizeof(EdgeCut));
  Scan scan;
  scan_box(&scan, s, shape_bounds(circle));
  for (Piece piece; scan_next(&scan, &piece);) {
    Cut cuts[2];
    Chord chord;
    int count = circle_cuts(c, piece, cuts, &chord);
    for (int i = 0; i < count; i++) LIST_PUSH(&list, EdgeCut, (EdgeCut){cuts[i], scan.index});
  }
  if (!shape_is_single(s)) drop_repeated_cuts(&list, c, s);
  for (size_t i = 0; i < list.count; i++)
    LIST_PUSH(out, Shape, shape_of_point(((EdgeCut *)list.items)[i].cut.at));
  list_close(&list);
}

/* One of p and q has two ends. */
static void add_intersection(List *places, Piece p, uint32_t edge, Piece q) {
  Sides s = pieces_sides(p, q);
  if (!sides_meet(s, p, q)) return;
  Intersection *place = list_add(places);
  place->edge = edge;
  place->heading = span_heading(piece_span(p));
  place->is_stretch = false;
  if (sides_collinear(s)) {
    Piece shared = pieces_overlap(p, q);
    exact_point_at_vertex(&place->point, shared.a);
    place->end = shared.b;
    place->is_stretch = !piece_is_point(shared);
  } else {
    exact_point_of_pieces(&place->point, s, p, q);
  }
}

/* Where outlines run together, most points are ends of a stretch that the same piece has just
 * found. Dropping those at once saves sorting them. */
static void drop_stretch_ends(List *list, size_t first) {
  Intersection *places = list->items;
  size_t kept = first, stretch = first;
  while (stretch < list->count && !places[stretch].is_stretch) stretch++;
  if (stretch == list->count) return;
  Piece along = intersection_stretch(&places[stretch]);
  for (size_t i = first; i < list->count; i++)
    if (places[i].is_stretch || places[i].point.crossing ||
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
      add_intersection(&list, by_a ? p : q, by_a ? outer.index : inner.index, by_a ? q : p);
    drop_stretch_ends(&list, first);
  }
  intersections_merge(&list);
  for (const Intersection *p = list.items, *end = p + list.count; p < end; p++)
    LIST_PUSH(out, Shape,
              shape_of_piece(piece_between(p->point.at, p->is_stretch ? p->end : p->point.at)));
  list_close(&list);
}

INTERNAL void shapes_intersections(const Shape *a, const Shape *b, List *out) {
  bool a_is_round = shape_radius(a) > 0, b_is_round = shape_radius(b) > 0;
  Piece common;
  if (a_is_round && b_is_round) circles_intersections(a, b, out);
  else if (a_is_round || b_is_round)
    circle_intersections(a_is_round ? a : b, a_is_round ? b : a, out);
  else if (!shape_is_single(a) || !shape_is_single(b)) straight_intersections(a, b, out);
  else if (pieces_common(single_piece(a), single_piece(b), &common))
    LIST_PUSH(out, Shape, shape_of_piece(common));
}
