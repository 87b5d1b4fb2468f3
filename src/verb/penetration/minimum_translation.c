/* Each curve offers its shortest move, and the shortest offer of all is tried. If that is blocked,
 * its curve offers the first move past the blocker, in each direction. So the first free move is
 * the shortest. Curves are taken in band by band, so that a shallow overlap costs only what is
 * near. */
#include "translation.h"

#include "../../base/heap.h"

typedef struct {
  ContactCurve curve;
  CurveStop stop;
  int heading; /* of the walk that led here from the curve's shortest move, or 0 for that move */
} CurveWalk;

typedef struct {
  double length2;
  uint32_t tie;  /* the same for equal moves, so that they come together; a trial profits by that */
  uint32_t walk; /* an index */
} EscapeOffer;

INLINE bool offer_is_shorter(EscapeOffer a, EscapeOffer b) {
  return a.length2 != b.length2 ? a.length2 < b.length2 : a.tie < b.tie;
}
HEAP(offers, EscapeOffer, offer_is_shorter)

typedef struct {
  MoveTrial *trial;
  List curves; /* of ContactCurve: those of the last band */
  List walks;  /* of CurveWalk: one for each curve, or two once it is walked both ways */
  List offers; /* a heap of EscapeOffer, with one for each walk that goes on */
} EscapeSearch;

/* Stores a walk at an index, or at the end for NONE, and offers its stop. */
static void add_offer(EscapeSearch *search, const CurveWalk *walk, uint32_t index) {
  if (index == NONE) {
    index = (uint32_t)search->walks.count;
    list_add(&search->walks);
  }
  ((CurveWalk *)search->walks.items)[index] = *walk;
  Vec move = walk->stop.move;
  EscapeOffer offer = {vec_dot(move, move), move_sector(move), index};
  list_reserve(&search->offers, 1);
  offers_push(search->offers.items, search->offers.count++, offer);
}

static void offer_band(EscapeSearch *search, CurveBand band) {
  ScaledPair *pair = &search->trial->pair;
  list_contact_curves(pair, band, &search->curves);
  if (pair->budget <= 0) return;
  const ContactCurve *curves = search->curves.items;
  list_reserve(&search->walks, search->curves.count);
  for (const ContactCurve *c = curves; c < curves + search->curves.count; c++)
    add_offer(search, &(CurveWalk){*c, curve_stop(c, curve_foot(c), pair->radius), 0}, NONE);
}

/* Tries the offers up to some length, until one is free. */
static bool try_offers(EscapeSearch *search, double longest, Escape *escape) {
  List *heap = &search->offers;
  while (heap->count && ((EscapeOffer *)heap->items)->length2 <= longest * longest &&
         search->trial->pair.budget > 0) {
    uint32_t index = offers_pop(heap->items, heap->count--).walk;
    const CurveWalk walk = ((CurveWalk *)search->walks.items)[index];
    if (trial_is_free(search->trial, &walk.curve, &walk.stop)) {
      *escape = (Escape){walk.stop.move, curve_opening(&walk.curve, &walk.stop)};
      return true;
    }
    for (int heading = -1; heading <= 1; heading += 2) {
      CurveWalk next = {walk.curve, walk.stop, heading};
      if (heading == -walk.heading || !trial_pass(search->trial, &walk.curve, heading, &next.stop))
        continue;
      add_offer(search, &next, index);
      index = NONE;
    }
  }
  return false;
}

/* How far a point is inside a large fixed shape, given that it is at most `bound`. */
static double burial_depth(ScaledPair *pair, Vec point, double bound) {
  EdgeScan scan;
  edge_scan_along(&scan, pair, &pair->fixed, span(point, point), bound);
  for (const ScaledEdge *edge; (edge = edge_scan_next(&scan));) {
    bound = lesser(bound, sqrt(scaled_distance2(&edge->piece, point)));
    scan_limit(&scan.scan, bound * pair->unscale);
  }
  return pair->budget > 0 ? bound : 0;
}

/* A length that no way out is shorter than: each vertex that is buried must at least reach the
 * outline. With it, a mover deep in a large polygon skips the empty bands, and the inner curves. */
static double least_escape(ScaledPair *pair, double bound) {
  enum { MOST_VERTICES = 4 };
  double least = 0;
  if (pair->fixed.count <= SCAN_LIMIT) return least;
  uint32_t stride = (pair->mover.count + MOST_VERTICES - 1) / MOST_VERTICES;
  for (uint32_t i = 0; i < pair->mover.count; i += stride) {
    Vec vertex = scaled_piece(pair, &pair->mover, i).a;
    if (scaled_encloses(pair, &pair->fixed, vertex))
      least = greater(least, burial_depth(pair, vertex, bound) + pair->radius);
  }
  return least;
}

INTERNAL bool find_shortest_escape(MoveTrial *trial, Escape *escape, double *least) {
  /* The first band is the thinner, the more pieces there are. Bands then widen, and faster while
   * they take little work. */
  enum { FEW_PIECES = 16, LITTLE_WORK = 512 };
  ScaledPair *pair = &trial->pair;
  EscapeSearch search;
  search.trial = trial;
  list_open(&search.curves, trial->contacts.scratch, sizeof(ContactCurve));
  list_open(&search.walks, trial->contacts.scratch, sizeof(CurveWalk));
  list_open(&search.offers, trial->contacts.scratch, sizeof(EscapeOffer));
  pair->budget = escape_budget(pair, ESCAPE_ALLOWANCE, 4);

  /* The way out may be the very move that parts the bounds, so the bands go on past that. */
  double bound = bounds_escape(pair).length, furthest = 1.125 * bound;
  double width = furthest * lesser(1, (double)FEW_PIECES / (pair->mover.count + pair->fixed.count));
  CurveBand band = {-1, width, 0};
  bool found;
  for (;;) {
    int64_t before = pair->budget;
    offer_band(&search, band);
    int64_t listing = before - pair->budget; /* the next band will take at least as much */
    found = try_offers(&search, band.high, escape);
    if (found || pair->budget <= listing || band.high >= furthest) break;
    width *= before - pair->budget < LITTLE_WORK ? 4 : 2;
    if (band.low < 0) band.least = least_escape(pair, bound);
    band = (CurveBand){band.high, lesser(band.least + width, furthest), band.least};
  }
  *least = greater(band.low, band.least);
  list_close(&search.offers);
  list_close(&search.walks);
  list_close(&search.curves);
  return found;
}
