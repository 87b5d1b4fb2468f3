#include "overlap_test.h"

#include "exact_fit.h"

/* What it costs to keep a pair of pieces, or to advance past it. */
enum { PIECE_PAIR_COST = 4 };

INTERNAL void overlap_test_open(OverlapTest *test, const Shape *mover, const Shape *fixed,
                                Scratch *scratch) {
  scaled_pair_open(&test->pair, mover, fixed);
  list_open(&test->contacts, scratch, sizeof(PiecePair));
  test->contacts_at = vec(HUGE_VAL, HUGE_VAL);
  test->recent_bits = 0;
}

static void add_contact_pair(OverlapTest *test, const ScaledPiece *own, const ScaledPiece *other) {
  LIST_PUSH(&test->contacts, PiecePair, (PiecePair){*own, *other});
  ScaledPair *pair = &test->pair;
  pair->budget -= PIECE_PAIR_COST;
  /* Only outlines that are drawn over and over have so many, which would take too much memory. */
  enum { ALWAYS_FEW = 4096, MOST_FOR_A_PIECE = 4 };
  if (test->contacts.count >
      ALWAYS_FEW + MOST_FOR_A_PIECE * ((size_t)pair->mover.count + pair->fixed.count))
    pair->budget = 0;
}

INLINE void forget_contacts(OverlapTest *test) {
  test->contacts.count = 0;
  test->contacts_at = vec(HUGE_VAL, HUGE_VAL);
}

/* Records the blockers, and returns false for "not free". */
INLINE bool blocked_by(OverlapTest *test, const PiecePair *pairs, size_t count) {
  test->blockers = pairs;
  test->blocker_count = count;
  test->pair.budget -= PIECE_PAIR_COST * (int64_t)(1 + count);
  return false;
}

/* How deeply two pieces overlap after a move. It is negative if they are apart. */
INLINE double piece_pair_depth(const ScaledPiece *own, const ScaledPiece *other, double radius,
                               Vec move) {
  if (radius == 0) return crossing_depth(own, other, move);
  return radius - pieces_distance_after(own, other, move);
}

/* Finds a fixed piece that one of the mover's overlaps deeply after a move, and returns whether
 * there is one. Those that it only touches are added to the contacts. */
static bool find_overlap_of_piece(OverlapTest *test, const ScaledPiece *own, Vec move,
                                  PiecePair *pieces) {
  ScaledPair *pair = &test->pair;
  double radius = pair->radius;
  EdgeScan scan;
  edge_scan_along(&scan, pair, &pair->fixed, span(vec_add(own->a, move), vec_add(own->b, move)),
                  greater(radius, TOUCH_TOLERANCE));
  for (const ScaledEdge *other; (other = edge_scan_next(&scan));) {
    double depth = piece_pair_depth(own, &other->piece, radius, move);
    if (depth > TOUCH_TOLERANCE) {
      *pieces = (PiecePair){*own, other->piece};
      return true;
    }
    if (radius == 0 && depth >= -TOUCH_TOLERANCE) add_contact_pair(test, own, &other->piece);
  }
  return false;
}

/* Whether a pair that blocked an earlier move blocks this one too. For a large mover, it also tries
 * the mover's neighbouring pieces, and replaces the pair if one of those is blocked. */
static bool recheck_overlap(OverlapTest *test, Vec move, PiecePair *pieces) {
  enum { MOST_SHIFT = 6 };
  ScaledPair *pair = &test->pair;
  if (piece_pair_depth(&pieces->own, &pieces->other, pair->radius, move) > TOUCH_TOLERANCE)
    return true;
  uint32_t count = pair->mover.count, index = pieces->own.index;
  if (count <= SCAN_LIMIT) return false;
  forget_contacts(test);
  for (uint32_t i = 0; i <= 2 * MOST_SHIFT; i++) {
    uint32_t shifted = i % 2 ? index + (i + 1) / 2 : index + count - i / 2;
    ScaledPiece own = scaled_piece(pair, &pair->mover, shifted % count);
    if (find_overlap_of_piece(test, &own, move, pieces)) return true;
  }
  return false;
}

/* Finds any two pieces that overlap deeply after a move. If there are none it returns false, and
 * has listed all the contacts. */
static bool find_deep_overlap(OverlapTest *test, Vec move, PiecePair *pieces) {
  ScaledPair *pair = &test->pair;
  Box fixed = box_moved(pair->fixed.bounds, vec_negated(move));
  forget_contacts(test);
  EdgeScan scan;
  edge_scan_box(&scan, pair, &pair->mover,
                box_grown(fixed, greater(pair->radius, TOUCH_TOLERANCE)));
  for (const ScaledEdge *own; (own = edge_scan_next(&scan));)
    if (find_overlap_of_piece(test, &own->piece, move, pieces)) return true;
  test->contacts_at = move;
  test->is_not_exact_fit = false;
  return false;
}

/* Returns two pieces that overlap deeply after a move, or NULL. */
static const PiecePair *deep_overlap_at(OverlapTest *test, Vec move) {
  if (vec_max_norm(vec_sub(move, test->contacts_at)) <= LENGTH_ERROR_BOUND) return NULL;
  unsigned sector = move_sector(move);
  PiecePair *pieces = &test->recent[sector];
  bool is_set = test->recent_bits >> sector & 1;
  if (!(is_set && recheck_overlap(test, move, pieces)) && !find_deep_overlap(test, move, pieces))
    return NULL;
  test->recent_bits |= 1u << sector;
  return pieces;
}

/* Brings the contacts that may meet after a move to the front, and returns how many they are. */
static size_t partition_contacts(OverlapTest *test, Vec move) {
  PiecePair *pairs = test->contacts.items;
  size_t meeting = 0;
  test->pair.budget -= (int64_t)test->contacts.count;
  for (size_t i = 0; i < test->contacts.count; i++) {
    if (!piece_pair_may_meet(&pairs[i], move)) continue;
    PiecePair displaced = pairs[meeting];
    pairs[meeting++] = pairs[i];
    pairs[i] = displaced;
  }
  return meeting;
}

/* A vertex that is inside the other shape stays inside until it crosses that shape's outline.
 * So this lists as contacts the edges near the vertex's path as the mover follows the curve,
 * each paired with the vertex. `owner` is 1 if the vertex is the mover's, and -1 if it is the
 * fixed shape's. */
static void block_by_enclosed_vertex(OverlapTest *test, const ContactCurve *curve, Vec vertex,
                                     int owner) {
  ScaledPair *pair = &test->pair;
  bool is_arc = curve_is_arc(curve);
  Vec from = is_arc ? curve->centre : move_at(curve->direction, curve->low, curve->height),
      to = is_arc ? curve->centre : move_at(curve->direction, curve->high, curve->height);
  ScaledPiece point = point_piece(vertex);
  forget_contacts(test);
  EdgeScan scan;
  edge_scan_along(&scan, pair, owner > 0 ? &pair->fixed : &pair->mover,
                  span(vec_step(vertex, from, owner), vec_step(vertex, to, owner)),
                  (1 + is_arc) * pair->radius);
  for (const ScaledEdge *edge; (edge = edge_scan_next(&scan));)
    add_contact_pair(test, owner > 0 ? &point : &edge->piece, owner > 0 ? &edge->piece : &point);
}

/* For a move that leaves the outlines apart: whether a ring of one shape is inside the other. If
 * so, the contacts become the pairs that block it. */
static bool find_enclosed_ring(OverlapTest *test, const ContactCurve *curve, Vec move) {
  ScaledPair *pair = &test->pair;
  for (int owner = 1; owner >= -1; owner -= 2) {
    const Shape *shape = (owner > 0 ? &pair->mover : &pair->fixed)->shape;
    const ScaledShape *other = owner > 0 ? &pair->fixed : &pair->mover;
    if (!shape_is_filled(other->shape)) continue;
    for (uint32_t ring = 0; ring < shape_ring_count(shape) && pair->budget-- > 0; ring++) {
      Vec vertex = vec_times(shape_ring_start(shape, ring), pair->scale);
      if (!scaled_encloses(pair, other, vec_step(vertex, move, owner))) continue;
      block_by_enclosed_vertex(test, curve, vertex, owner);
      return true;
    }
  }
  return false;
}

INTERNAL bool move_is_free(OverlapTest *test, const ContactCurve *curve, const CurvePoint *place) {
  ScaledPair *pair = &test->pair;
  const PiecePair *deep = deep_overlap_at(test, place->move);
  if (deep) return blocked_by(test, deep, 1);
  /* No edges cross deeply, but outlines can also pass through each other at vertices, or where they
   * run together. So look at the probe, where they are either plainly apart or still in contact. */
  Vec probe = pair->radius > 0
                  ? place->move
                  : move_at(curve->direction, place->probe, curve->height + PROBE_MARGIN);
  size_t meeting = partition_contacts(test, probe);
  if (meeting) {
    if (!test->is_not_exact_fit && is_exact_fit(pair, place->move, &test->contacts)) return true;
    test->is_not_exact_fit = true;
    return blocked_by(test, test->contacts.items, meeting);
  }
  if (!find_enclosed_ring(test, curve, probe) && pair->budget > 0) return true;
  return blocked_by(test, test->contacts.items, test->contacts.count);
}
