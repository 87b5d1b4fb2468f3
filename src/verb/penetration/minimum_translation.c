/* The minimum translation, by best-first search.
 *
 * The answer lies on a contact curve (contact_curves.h). A heap holds one *candidate* for each
 * curve, which at first is the curve's shortest move. The shortest candidate of all is tested. If
 * it is blocked, it is replaced by the first move on its curve that is past the blocker, in each
 * direction. Moves only get longer that way, so the first candidate that is free is the minimum.
 *
 * Curves are listed in *bands* of growing distance from the origin, so that a shallow overlap never
 * looks at the edges that are far away. */
#include "translation.h"

#include "../../base/heap.h"

/* How far the search has advanced along one curve, in one direction. */
typedef struct {
  ContactCurve curve;
  CurvePoint place;
  int heading; /* of the walk that led here from the curve's shortest move, or 0 for that move */
} CurveWalk;

/* An entry in the heap: the move that a walk has reached, keyed by its squared length. */
typedef struct {
  double length2;
  uint32_t tie;  /* the same for equal moves, so that they come together; the test profits by it */
  uint32_t walk; /* an index */
} Candidate;

INLINE bool candidate_is_shorter(Candidate a, Candidate b) {
  return a.length2 != b.length2 ? a.length2 < b.length2 : a.tie < b.tie;
}
HEAP(candidates, Candidate, candidate_is_shorter)

typedef struct {
  OverlapTest *test;
  List curves;     /* of ContactCurve: those of the last band */
  List walks;      /* of CurveWalk: one for each curve, or two once it is walked both ways */
  List candidates; /* a heap of Candidate, with one for each walk that goes on */
} TranslationSearch;

/* Stores a walk at an index, or at the end for NONE, and queues its move as a candidate. */
static void add_candidate(TranslationSearch *search, const CurveWalk *walk, uint32_t index) {
  if (index == NONE) {
    index = (uint32_t)search->walks.count;
    list_add(&search->walks);
  }
  ((CurveWalk *)search->walks.items)[index] = *walk;
  Vec move = walk->place.move;
  Candidate candidate = {vec_dot(move, move), move_sector(move), index};
  list_reserve(&search->candidates, 1);
  candidates_push(search->candidates.items, search->candidates.count++, candidate);
}

/* Lists the curves of a band, and queues the shortest move of each. */
static void add_band_candidates(TranslationSearch *search, CurveBand band) {
  ScaledPair *pair = &search->test->pair;
  list_contact_curves(pair, band, &search->curves);
  if (pair->budget <= 0) return;
  const ContactCurve *curves = search->curves.items;
  list_reserve(&search->walks, search->curves.count);
  for (const ContactCurve *c = curves; c < curves + search->curves.count; c++)
    add_candidate(search, &(CurveWalk){*c, curve_point(c, curve_nearest(c), pair->radius), 0},
                  NONE);
}

/* Tests the candidates that are no longer than `longest`, shortest first. Returns whether one is
 * free, and leaves that in `translation`. */
static bool try_candidates(TranslationSearch *search, double longest, Translation *translation) {
  List *heap = &search->candidates;
  while (heap->count && ((Candidate *)heap->items)->length2 <= longest * longest &&
         search->test->pair.budget > 0) {
    uint32_t index = candidates_pop(heap->items, heap->count--).walk;
    const CurveWalk walk = ((CurveWalk *)search->walks.items)[index];
    if (move_is_free(search->test, &walk.curve, &walk.place)) {
      *translation = (Translation){walk.place.move, curve_normal(&walk.curve, &walk.place)};
      return true;
    }
    for (int heading = -1; heading <= 1; heading += 2) {
      CurveWalk next = {walk.curve, walk.place, heading};
      if (heading == -walk.heading ||
          !advance_past_blockers(search->test, &walk.curve, heading, &next.place))
        continue;
      add_candidate(search, &next, index);
      index = NONE;
    }
  }
  return false;
}

/* Returns the distance from a point to the fixed shape's outline, given that it is at most `bound`;
 * or 0 if the budget runs out. */
static double depth_inside(ScaledPair *pair, Vec point, double bound) {
  EdgeScan scan;
  edge_scan_along(&scan, pair, &pair->fixed, span(point, point), bound);
  for (const ScaledEdge *edge; (edge = edge_scan_next(&scan));) {
    bound = lesser(bound, sqrt(scaled_distance2(&edge->piece, point)));
    scan_limit(&scan.scan, bound * pair->unscale);
  }
  return pair->budget > 0 ? bound : 0;
}

/* Returns a length that no free move is shorter than: a vertex of the mover that is inside the
 * fixed shape must at least reach its outline. With this bound, a mover that is deep in a large
 * polygon skips the empty bands, and the curves that lie wholly nearer to the origin. */
static double translation_lower_bound(ScaledPair *pair, double bound) {
  enum { MOST_VERTICES = 4 };
  double least = 0;
  if (pair->fixed.count <= SCAN_LIMIT) return least;
  uint32_t stride = (pair->mover.count + MOST_VERTICES - 1) / MOST_VERTICES;
  for (uint32_t i = 0; i < pair->mover.count; i += stride) {
    Vec vertex = scaled_piece(pair, &pair->mover, i).a;
    if (scaled_encloses(pair, &pair->fixed, vertex))
      least = greater(least, depth_inside(pair, vertex, bound) + pair->radius);
  }
  return least;
}

INTERNAL bool find_minimum_translation(OverlapTest *test, Translation *translation, double *least) {
  /* The first band is the thinner, the more pieces there are. Bands then widen, and faster while
   * they take little work. */
  enum { FEW_PIECES = 16, LITTLE_WORK = 512 };
  ScaledPair *pair = &test->pair;
  TranslationSearch search;
  search.test = test;
  list_open(&search.curves, test->contacts.scratch, sizeof(ContactCurve));
  list_open(&search.walks, test->contacts.scratch, sizeof(CurveWalk));
  list_open(&search.candidates, test->contacts.scratch, sizeof(Candidate));
  pair->budget = search_budget(pair, SEARCH_ALLOWANCE, 4);

  /* The answer may be the very move that parts the bounds, so the bands go on past that. */
  double bound = bounds_translation(pair).length, furthest = 1.125 * bound;
  double width = furthest * lesser(1, (double)FEW_PIECES / (pair->mover.count + pair->fixed.count));
  CurveBand band = {-1, width, 0};
  bool found;
  for (;;) {
    int64_t before = pair->budget;
    add_band_candidates(&search, band);
    int64_t listing = before - pair->budget; /* the next band will take at least as much */
    found = try_candidates(&search, band.high, translation);
    if (found || pair->budget <= listing || band.high >= furthest) break;
    width *= before - pair->budget < LITTLE_WORK ? 4 : 2;
    if (band.low < 0) band.least = greater(*least, translation_lower_bound(pair, bound));
    band = (CurveBand){band.high, lesser(band.least + width, furthest), band.least};
  }
  *least = greater(*least, greater(band.low, band.least));
  list_close(&search.candidates);
  list_close(&search.walks);
  list_close(&search.curves);
  return found;
}
