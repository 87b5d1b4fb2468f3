/* The minimum translation of a circle or a capsule out of a large outline, by adding constraints
 * lazily. Thousands of edges may be in reach of the mover, but a few dozen decide where it can go.
 *
 * A *blocker* is a convex set of moves, none of which is free. Each round takes the shortest move
 * that no blocker holds, which is on the outline of one or where two cross. If that move is free,
 * it is the answer. If not, what it overlaps most deeply gives the next blocker:
 *
 *   - the nearest edge or vertex, grown by the mover (piece_pair.h);
 *   - or, if an end of the mover's core is inside, a disc about that move. Its radius is the
 *     mover's, plus the distance from that end to the outline. */
#include "translation.h"

#include "../../base/heap.h"

typedef struct {
  PiecePair pieces;
  double radius;
  Vec centre; /* of a disc that holds it */
  double reach;
  double thickness;    /* it is also within this of its `other` piece, centred there */
  bool is_inner;       /* it is of the second sort, so its outline is no contact curve */
  uint32_t first, end; /* its outline, among the search's curves */
  uint32_t neighbours; /* a chain of links to the blockers that may overlap it, the newest first */
} Blocker;

typedef struct {
  uint32_t blocker, next;
} BlockerLink;

/* A move to try: the shortest on a blocker's curve, or a crossing of two curves. */
typedef struct {
  double length2;
  Vec move;
  uint32_t blocker; /* one whose curve it is on */
} Corner;

INLINE bool corner_is_shorter(Corner a, Corner b) { return a.length2 < b.length2; }
HEAP(blocker_corners, Corner, corner_is_shorter)

typedef struct {
  ScaledPair *pair;
  ScaledPiece core;
  List blockers, curves, links;
  List corners;  /* a heap of the moves to try */
  double least2; /* shorter moves are known to be blocked */
} RoundSearch;

/* Against the budget. The last also bounds the memory that a search takes. */
enum { NEAR_EDGE_COST = 2, NEIGHBOUR_COST = 4, CROSSING_COST = 2, CORNER_COST = 8 };
enum { DISCS_FOR_ONE_COST = 4 };

INLINE Vec piece_middle(const ScaledPiece *p) { return vec_times(vec_add(p->a, p->b), 0.5); }

INLINE uint32_t blocker_index(const RoundSearch *s, const Blocker *b) {
  return (uint32_t)(b - (const Blocker *)s->blockers.items);
}

/* A move on an inner blocker goes after one on a contact curve that is as long but for rounding.
 * The two curves may be tangent, and then only the second has the direction accurately. */
static void round_add_corner(RoundSearch *s, Vec move, const Blocker *on, bool is_inner) {
  double length2 = vec_dot(move, move);
  if (length2 < s->least2) return;
  if (is_inner) length2 += 2 * sqrt(length2) * LENGTH_ERROR_BOUND;
  list_reserve(&s->corners, 1);
  blocker_corners_push(s->corners.items, s->corners.count++,
                       (Corner){length2, move, blocker_index(s, on)});
  s->pair->budget -= CORNER_COST;
}

INLINE bool curve_spans(const ContactCurve *curve, Vec move) {
  double along = vec_dot(curve->direction, move);
  return curve_is_arc(curve) ||
         (curve->low - PROBE_MARGIN <= along && along <= curve->high + PROBE_MARGIN);
}

static void round_add_crossings(RoundSearch *s, const Blocker *a, const Blocker *b) {
  const ContactCurve *curves = s->curves.items;
  s->pair->budget -= CROSSING_COST * (int64_t)((a->end - a->first) * (b->end - b->first));
  for (const ContactCurve *c = curves + a->first; c < curves + a->end; c++)
    for (const ContactCurve *d = curves + b->first; d < curves + b->end; d++) {
      Vec moves[2];
      for (int i = curves_crossings(c, a->radius, d, b->radius, moves); i-- > 0;)
        if (curve_spans(c, moves[i]) && curve_spans(d, moves[i]))
          round_add_corner(s, moves[i], a->reach < b->reach ? a : b, a->is_inner || b->is_inner);
    }
}

INLINE bool are_within(Vec a, Vec b, double distance) {
  return vec_dot(vec_sub(a, b), vec_sub(a, b)) <= distance * distance;
}

static void link_blocker(RoundSearch *s, Blocker *from, const Blocker *to) {
  LIST_PUSH(&s->links, BlockerLink, (BlockerLink){blocker_index(s, to), from->neighbours});
  from->neighbours = (uint32_t)s->links.count - 1;
}

/* Long walls side by side have discs that overlap, although they themselves do not. */
static bool blockers_may_overlap(RoundSearch *s, const Blocker *a, const Blocker *b) {
  s->pair->budget -= NEIGHBOUR_COST;
  const ScaledPiece *p = &a->pieces.other, *q = &b->pieces.other;
  Vec move = vec_sub(vec_sub(a->centre, piece_middle(p)), vec_sub(b->centre, piece_middle(q)));
  return pieces_distance_after(p, q, move) <= a->thickness + b->thickness;
}

static void add_blocker(RoundSearch *s, PiecePair pieces, double radius, bool is_inner) {
  Vec own = vec_sub(pieces.own.b, pieces.own.a), other = vec_sub(pieces.other.b, pieces.other.a);
  double thickness = radius + sqrt(vec_dot(own, own)) / 2 + PROBE_MARGIN;
  Blocker *added = list_add(&s->blockers);
  *added = (Blocker){.pieces = pieces,
                     .radius = radius,
                     .centre = vec_sub(piece_middle(&pieces.other), piece_middle(&pieces.own)),
                     .reach = thickness + sqrt(vec_dot(other, other)) / 2,
                     .thickness = thickness,
                     .neighbours = NONE,
                     .is_inner = is_inner,
                     .first = (uint32_t)s->curves.count};
  ContactCurve *outline = list_reserve(&s->curves, MOST_PAIR_CURVES);
  int count = piece_pair_outline(&pieces, radius, outline);
  added->end = (uint32_t)(s->curves.count += (size_t)count);
  for (const ContactCurve *c = outline; c < outline + count; c++)
    round_add_corner(s, curve_move(c, curve_nearest(c), radius), added, is_inner);
  s->pair->budget -= (int64_t)s->blockers.count / DISCS_FOR_ONE_COST;
  for (Blocker *b = s->blockers.items; b < added; b++) {
    if (!are_within(b->centre, added->centre, b->reach + added->reach) ||
        !blockers_may_overlap(s, b, added))
      continue;
    link_blocker(s, b, added);
    link_blocker(s, added, b);
    round_add_crossings(s, b, added);
  }
}

INLINE bool blocker_holds(const Blocker *b, Vec move) {
  return are_within(move, b->centre, b->reach) &&
         b->radius - pieces_distance_after(&b->pieces.own, &b->pieces.other, move) >
             TOUCH_TOLERANCE;
}

/* Only its own blocker can hold a corner, or one that overlaps that. */
static bool is_held(RoundSearch *s, Corner corner) {
  const Blocker *blockers = s->blockers.items, *own = blockers + corner.blocker;
  const BlockerLink *links = s->links.items;
  if (blocker_holds(own, corner.move)) return true;
  for (uint32_t i = own->neighbours; i != NONE; i = links[i].next, s->pair->budget--)
    if (blocker_holds(blockers + links[i].blocker, corner.move)) return true;
  return false;
}

/* The distance from a piece, after a move, to the nearest edge; or `limit` if none is nearer. */
static double round_nearest_edge(ScaledPair *pair, const ScaledPiece *own, Vec move, double limit,
                                 ScaledPiece *nearest) {
  Scan scan;
  scan_near(&scan, pair->fixed.shape,
            box_between(vec_times(vec_add(own->a, move), pair->unscale),
                        vec_times(vec_add(own->b, move), pair->unscale)));
  scan_limit(&scan, limit * pair->unscale);
  for (Piece piece; limit > 0 && scan_next(&scan, &piece); pair->budget -= NEAR_EDGE_COST) {
    ScaledPiece edge = scaled_piece(pair, &pair->fixed, scan.index);
    double distance = pieces_distance_after(own, &edge, move);
    if (distance >= limit) continue;
    *nearest = edge;
    limit = distance;
    scan_limit(&scan, limit * pair->unscale);
  }
  return limit;
}

/* An end of the edge will do if it is as near, and has fewer curves. */
static void block_by_edge(RoundSearch *s, ScaledPiece edge, Vec move) {
  double distance = pieces_distance_after(&s->core, &edge, move);
  for (int i = 0; i < 2; i++) {
    ScaledPiece end = point_piece(i ? edge.b : edge.a);
    if (pieces_distance_after(&s->core, &end, move) > distance + LENGTH_ERROR_BOUND) continue;
    edge = end;
    break;
  }
  add_blocker(s, (PiecePair){s->core, edge}, s->pair->radius, false);
}

/* Adds a blocker that holds a move, or returns false if that is free. */
static bool block_move(RoundSearch *s, Vec move) {
  ScaledPair *pair = s->pair;
  ScaledPiece edge = s->core;
  for (int i = 0; i <= !vec_is_zero(s->core.direction); i++) {
    ScaledPiece end = point_piece(i ? s->core.b : s->core.a);
    Vec at = vec_add(end.a, move);
    if (!scaled_encloses(pair, &pair->fixed, at)) continue;
    double depth = round_nearest_edge(pair, &end, move, HUGE_VAL, &edge);
    add_blocker(s, (PiecePair){end, point_piece(at)}, pair->radius + depth, true);
    if (s->blockers.count == 1) block_by_edge(s, edge, move); /* the likeliest way out */
    return true;
  }
  double limit = pair->radius - TOUCH_TOLERANCE;
  if (round_nearest_edge(pair, &s->core, move, limit, &edge) >= limit) return false;
  block_by_edge(s, edge, move);
  return true;
}

INTERNAL bool find_round_translation(ScaledPair *pair, Scratch *scratch, Translation *translation,
                                     double *least) {
  if (pair->radius < 2 * TOUCH_TOLERANCE || pair->fixed.count <= SCAN_LIMIT ||
      !is_moderate(pair->scale))
    return false;
  RoundSearch s;
  s.pair = pair;
  s.core = scaled_piece(pair, &pair->mover, 0);
  s.least2 = 0;
  list_open(&s.blockers, scratch, sizeof(Blocker));
  list_open(&s.curves, scratch, sizeof(ContactCurve));
  list_open(&s.corners, scratch, sizeof(Corner));
  list_open(&s.links, scratch, sizeof(BlockerLink));
  pair->budget = search_budget(pair, SEARCH_ALLOWANCE / 2, 0) / 3; /* which is lost if it fails */
  bool found = false;
  block_move(&s, vec(0, 0)); /* shapes that only touch get no blocker, and so no corner */
  while (!found && s.corners.count > 0 && pair->budget > 0) {
    Corner corner = blocker_corners_pop(s.corners.items, s.corners.count--);
    if (is_held(&s, corner)) continue;
    Vec move = corner.move;
    *least = greater(sqrt(vec_dot(move, move)) - TOUCH_TOLERANCE, 0);
    s.least2 = *least * *least;
    found = !block_move(&s, move);
    *translation = (Translation){move, move};
  }
  list_close(&s.links);
  list_close(&s.corners);
  list_close(&s.curves);
  list_close(&s.blockers);
  return found;
}
