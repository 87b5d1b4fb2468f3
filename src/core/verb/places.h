/* Tidying the places where pieces meet, so that each is reported once: stretches that run into
 * one another are joined, and points that repeat or lie on a stretch are dropped. */
#ifndef GEOM2D_VERB_PLACES_H
#define GEOM2D_VERB_PLACES_H

#include "../primitive/spot.h"
#include "../tree/build.h"
#include "../tree/search.h"

typedef struct {
  Spot spot;     /* the point, or a stretch's start */
  Vec end;       /* of a stretch */
  uint32_t edge; /* the piece of the first shape on which it lies */
  int heading;   /* of that piece */
  bool is_stretch;
} Place;

/* A stretch from its lesser end to its greater. */
static Piece place_stretch(const Place *p) {
  return p->heading > 0 ? piece_between(p->spot.at, p->end) : piece_between(p->end, p->spot.at);
}

static int lines_order(Piece p, Piece q) {
  int turn = cross_sign(piece_span(q), piece_span(p));
  return turn ? turn : piece_side(q, p.a);
}

/* Stretches first, by line and then along it; then points, by position. */
static int grouping_order(const void *a, const void *b) {
  const Place *p = a, *q = b;
  if (p->is_stretch != q->is_stretch) return p->is_stretch ? -1 : 1;
  int order = p->is_stretch ? lines_order(place_stretch(p), place_stretch(q))
                            : spots_compare(&p->spot, &q->spot);
  if (!order && p->is_stretch) order = vec_compare(place_stretch(p).a, place_stretch(q).a);
  return order ? order : compare(p->edge, q->edge);
}

static int reporting_order(const void *a, const void *b) {
  const Place *p = a, *q = b;
  if (p->edge != q->edge) return compare(p->edge, q->edge);
  return spots_compare(&p->spot, &q->spot) * p->heading;
}

/* Takes a place into the one before it in grouping order, if they are one. */
static bool place_absorb(Place *kept, const Place *next) {
  if (kept->is_stretch != next->is_stretch) return false;
  if (!kept->is_stretch) return spots_compare(&kept->spot, &next->spot) == 0;
  Piece p = place_stretch(kept), q = place_stretch(next);
  if (vec_compare(q.a, p.b) > 0 || lines_order(p, q) != 0) return false;
  if (vec_compare(q.b, p.b) > 0) p.b = q.b;
  if (next->edge < kept->edge) *kept = *next;
  kept->spot.at = kept->heading > 0 ? p.a : p.b;
  kept->end = kept->heading > 0 ? p.b : p.a;
  return true;
}

static bool stretch_footprint(const void *places, uint32_t i, Footprint *footprint) {
  Piece stretch = place_stretch((const Place *)places + i);
  *footprint = segment_footprint(stretch.a, stretch.b, ALL_LAYERS);
  return true;
}

/* The list holds that many stretches, and then points. */
static void drop_covered_points(List *list, uint32_t stretches) {
  Place *places = list->items;
  List memory;
  Tree tree =
      tree_in_scratch(&memory, (Source){places, stretches, stretch_footprint}, list->scratch);
  size_t kept = stretches;
  for (size_t i = stretches; i < list->count; i++) {
    Search search;
    search_box(&search, &tree, box_at(places[i].spot.at), ALL_LAYERS);
    uint32_t near = search_next(&search);
    while (near != NONE && !segment_holds_spot(place_stretch(&places[near]), &places[i].spot))
      near = search_next(&search);
    if (near == NONE) places[kept++] = places[i];
  }
  list->count = kept;
  list_close(&memory);
}

/* Leaves each place once, in order along the first shape. */
static void places_tidy(List *list) {
  if (list->count < 2) return;
  list_sort(list, grouping_order);
  Place *places = list->items;
  size_t kept = 1;
  uint32_t stretches = places[0].is_stretch;
  for (size_t i = 1; i < list->count; i++) {
    if (place_absorb(&places[kept - 1], &places[i])) continue;
    stretches += places[i].is_stretch;
    places[kept++] = places[i];
  }
  list->count = kept;
  if (stretches > 0 && stretches < kept) drop_covered_points(list, stretches);
  list_sort(list, reporting_order);
}

#endif
