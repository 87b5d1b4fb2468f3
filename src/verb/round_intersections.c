#include "round_intersections.h"

#include "../base/sort.h"
#include "../primitive/capsule_capsule.h"
#include "intersection_list.h"
#include "intersects.h"

/* Computed cuts that are further apart than this share of the coordinates are different places. It
 * only spares exact comparisons, and is several times the error of a cut. */
#define CUTS_APART 0x1p-38

typedef struct {
  CapsuleCut start;
  Vec end; /* of an overlap */
  bool is_overlap;
  uint32_t rank; /* twice the index of the piece, and one more for where it leaves */
} EdgeCut;

static int cuts_along(const void *a, const void *b) {
  return compare(((const EdgeCut *)a)->rank, ((const EdgeCut *)b)->rank);
}

static int cuts_by_x(const void *a, const void *b) {
  int order = compare(((const EdgeCut *)a)->start.cut.at.x, ((const EdgeCut *)b)->start.cut.at.x);
  return order ? order : cuts_along(a, b);
}

static void add_edge_cuts(List *list, const Capsule *c, Piece piece, uint32_t index) {
  CapsuleCut cuts[2];
  int count = capsule_cuts(c, &piece, cuts);
  bool is_overlap = cuts_are_overlap(cuts, count);
  for (int i = 0; i < count - is_overlap; i++)
    LIST_PUSH(list, EdgeCut,
              (EdgeCut){cuts[i], cuts[i + is_overlap].cut.at, is_overlap,
                        2 * index + (cuts[i].cut.root == EXIT)});
}

/* Leaves one of each set of points that are exactly one place: a vertex, if there is one. */
static void drop_repeated_cuts(List *list, const Capsule *c, const Shape *s, double near) {
  list_sort(list, cuts_by_x);
  EdgeCut *cuts = list->items;
  size_t kept = 0;
  for (size_t i = 0; i < list->count; i++) {
    EdgeCut next = cuts[i], *same = NULL;
    Vec at = next.start.cut.at;
    for (size_t j = kept; !same && j-- > 0 && !(at.x - cuts[j].start.cut.at.x > near);)
      if (!(fabs(at.y - cuts[j].start.cut.at.y) > near) &&
          cuts_coincide(c, shape_piece(s, next.rank / 2), &next.start,
                        shape_piece(s, cuts[j].rank / 2), &cuts[j].start))
        same = &cuts[j];
    if (!same) cuts[kept++] = next;
    else if (next.start.cut.is_end) *same = next;
  }
  list->count = kept;
}

/* A side of a capsule is seldom on a line through doubles, but if a piece overlaps it, that piece
 * gives its line exactly. The cuts on that line can then be merged as straight intersections are.
 * This finds one such side, and moves its cuts from `list` to `on_side`, a list of Intersection. */
static void take_cuts_on_side(List *list, const Capsule *c, const Shape *s, List *on_side) {
  EdgeCut *cuts = list->items;
  size_t overlap = 0, kept = 0;
  while (overlap < list->count && !cuts[overlap].is_overlap) overlap++;
  if (overlap == list->count) return;
  Piece line = shape_piece(s, cuts[overlap].rank / 2);
  int side = piece_side(c->core, line.a);
  line.ends = NO_ENDS;
  for (size_t i = 0; i < list->count; i++) {
    Cut cut = cuts[i].start.cut;
    bool is_vertex = cut.is_end && !cuts[i].is_overlap;
    Piece piece = is_vertex ? piece_between(cut.at, cut.at) : shape_piece(s, cuts[i].rank / 2);
    if (is_vertex || cuts[i].is_overlap ? !piece_side(line, piece.a) : cuts[i].start.side == side)
      intersections_add(on_side, piece, cuts[i].rank, line);
    else cuts[kept++] = cuts[i];
  }
  list->count = kept;
}

/* Leaves each place once, in order along the outline. */
static void merge_cuts(List *list, const Shape *round, const Shape *s) {
  Capsule c = shape_capsule(round);
  List on_side;
  list_open(&on_side, list->scratch, sizeof(Intersection));
  for (int side = 0; side < 2; side++) take_cuts_on_side(list, &c, s, &on_side);
  drop_repeated_cuts(list, &c, s, shape_magnitude(round) * CUTS_APART + 4 * SMALLEST);
  intersections_merge(&on_side);
  for (const Intersection *p = on_side.items, *end = p + on_side.count; p < end; p++) {
    if (p->is_overlap) add_edge_cuts(list, &c, piece_between(p->point.at, p->end), p->edge / 2);
    else
      LIST_PUSH(list, EdgeCut,
                (EdgeCut){.start.cut.at = p->point.at, .end = p->point.at, .rank = p->edge});
  }
  list_close(&on_side);
  list_sort(list, cuts_along);
}

static void round_and_straight(const Shape *round, const Shape *s, List *out) {
  Capsule c = shape_capsule(round);
  List list;
  list_open(&list, out->scratch, sizeof(EdgeCut));
  Scan scan;
  scan_piece(&scan, s, &c.core, c.radius);
  for (Piece piece; scan_next(&scan, &piece);) add_edge_cuts(&list, &c, piece, scan.index);
  if (list.count > 1 && !shape_is_single(s)) merge_cuts(&list, round, s);
  for (const EdgeCut *cut = list.items, *end = cut + list.count; cut < end; cut++)
    LIST_PUSH(out, Shape, shape_of_piece(piece_between(cut->start.cut.at, cut->end)));
  list_close(&list);
}

static void circles_intersections(Circle a, Circle b, List *out) {
  if (vec_equal(a.centre, b.centre)) {
    if (a.radius == b.radius) LIST_PUSH(out, Shape, (Shape){.kind = GEOM2D_CIRCLE, .circle = a});
    return;
  }
  Vec points[2];
  int count = circles_cuts(a, b, points);
  for (int i = 0; i < count; i++) LIST_PUSH(out, Shape, shape_of_point(points[i]));
}

static void round_and_round(const Shape *a, const Shape *b, List *out) {
  Capsule c = shape_capsule(a), d = shape_capsule(b);
  bool a_is_long = !piece_is_point(c.core);
  if (!a_is_long && piece_is_point(d.core)) {
    circles_intersections((Circle){c.core.a, c.radius}, (Circle){d.core.a, d.radius}, out);
  } else if (shapes_within(a, b, 0)) { /* or a place that is off by a rounding could show */
    Piece places[MAX_CAPSULE_INTERSECTIONS];
    int count = capsules_intersections(a_is_long ? c : d, a_is_long ? d : c, places);
    for (int i = 0; i < count; i++) LIST_PUSH(out, Shape, shape_of_piece(places[i]));
  }
}

INTERNAL void round_intersections(const Shape *round, const Shape *other, List *out) {
  ASSERT(shape_radius(round) > 0);
  if (shape_radius(other) > 0) round_and_round(round, other, out);
  else round_and_straight(round, other, out);
}
