#include "exact_fit.h"

#include "../../base/sort.h"

/* How far to the side of a subsegment it is sampled: past any outline that only touches it. */
#define SAMPLE_OFFSET (2 * TOUCH_TOLERANCE)
/* A shorter subsegment is part of a corner, and its samples might be beyond the corner's walls. */
#define MIN_SUBSEGMENT (16 * SAMPLE_OFFSET)
/* What it costs to make a split and sort it. */
enum { SPLIT_COST = 4 };

/* A place where a piece is divided into subsegments. */
typedef struct {
  uint32_t piece; /* twice its index, plus 1 if it is the fixed shape's */
  double along;   /* direction . (the place - its start), or RING_START */
} PieceSplit;

/* In place of a distance: this piece starts a ring. */
#define RING_START (-1.0)

static int split_order(const void *a, const void *b) {
  const PieceSplit *first = a, *second = b;
  if (first->piece != second->piece) return first->piece < second->piece ? -1 : 1;
  return compare(first->along, second->along);
}

/* One of the shapes, and the other as it lies relative to that one after the move. */
typedef struct {
  const ScaledShape *own, *other;
  Vec to_other; /* from its own coordinates to the other's */
} FitView;

/* Splits a piece at the projections of the ends of another, `by`, which is first shifted. */
static void split_at_ends(List *splits, uint32_t of_fixed, const ScaledPiece *piece,
                          const ScaledPiece *by, Vec shift) {
  double length = vec_dot(piece->direction, vec_sub(piece->b, piece->a));
  for (int i = 0; i < 2; i++) {
    double along = vec_dot(piece->direction, vec_sub(vec_add(i ? by->b : by->a, shift), piece->a));
    LIST_PUSH(splits, PieceSplit,
              (PieceSplit){2 * piece->index + of_fixed, clamp(along, 0, length)});
  }
}

/* A ring that touches nothing has no splits, but may lie wholly inside the other shape. So each
 * ring's first vertex is listed too, unless it is outside that shape's bounds. */
static void mark_ring_starts(ScaledPair *pair, List *splits, uint32_t of_fixed, FitView view) {
  const Shape *shape = view.own->shape;
  pair->budget -= shape_ring_count(shape);
  for (uint32_t ring = 0; ring < shape_ring_count(shape); ring++) {
    Vec start = vec_step(view.to_other, shape_ring_start(shape, ring), pair->scale);
    uint32_t index = ring ? shape->outline->ring_starts[ring] : 0;
    if (box_covers(view.other->bounds, box_at(start)))
      LIST_PUSH(splits, PieceSplit, (PieceSplit){2 * index + of_fixed, RING_START});
  }
}

/* Whether a subsegment shows an overlap: the other shape is on both sides of it, or both shapes are
 * on the same side. Sets `has_area` if its own shape is on a side. */
static bool subsegment_overlaps(ScaledPair *pair, FitView view, const ScaledPiece *piece,
                                double from, double to, bool *has_area) {
  if (to - from < MIN_SUBSEGMENT) return false;
  int sides_in_other = 0;
  for (int side = -1; side <= 1; side += 2) {
    Vec sample =
        vec_add(piece->a, move_at(piece->direction, (from + to) / 2, side * SAMPLE_OFFSET));
    bool in_other = scaled_encloses(pair, view.other, vec_add(sample, view.to_other));
    bool in_own = (in_other || !*has_area) && scaled_encloses(pair, view.own, sample);
    if (in_own && in_other) return true;
    sides_in_other += in_other;
    *has_area |= in_own;
  }
  return sides_in_other == 2;
}

/* The same for any subsegment of one piece, given all its splits in order. */
static bool piece_overlaps(ScaledPair *pair, FitView view, const PieceSplit *splits, size_t count,
                           bool *has_area) {
  ScaledPiece piece = scaled_piece(pair, view.own, splits->piece / 2);
  if (splits[count - 1].along == RING_START)
    return scaled_encloses(pair, view.other, vec_add(piece.a, view.to_other));
  double from = 0, length = vec_dot(piece.direction, vec_sub(piece.b, piece.a));
  for (size_t i = 0; i <= count && pair->budget > 0; i++) {
    double to = i < count ? greater(splits[i].along, 0) : length;
    if (subsegment_overlaps(pair, view, &piece, from, to, has_area)) return true;
    from = to;
  }
  return false;
}

INTERNAL bool is_exact_fit(ScaledPair *pair, Vec move, const List *contacts) {
  if (!shape_is_filled(pair->mover.shape) && !shape_is_filled(pair->fixed.shape)) return false;
  FitView views[2] = {{&pair->mover, &pair->fixed, move},
                      {&pair->fixed, &pair->mover, vec_negated(move)}};
  List list;
  list_open(&list, contacts->scratch, sizeof(PieceSplit));
  for (size_t i = 0; i < contacts->count; i++) {
    const PiecePair *contact = (const PiecePair *)contacts->items + i;
    split_at_ends(&list, 0, &contact->own, &contact->other, vec_negated(move));
    split_at_ends(&list, 1, &contact->other, &contact->own, move);
  }
  for (uint32_t i = 0; i < 2; i++) mark_ring_starts(pair, &list, i, views[i]);
  pair->budget -= SPLIT_COST * (int64_t)list.count;
  if (pair->budget > 0) list_sort(&list, split_order);

  const PieceSplit *splits = list.items;
  bool overlaps = false, has_area = false;
  for (size_t first = 0, end = 0; first < list.count && !overlaps && pair->budget > 0;
       first = end) {
    while (end < list.count && splits[end].piece == splits[first].piece) end++;
    overlaps = piece_overlaps(pair, views[splits[first].piece % 2], splits + first, end - first,
                              &has_area);
  }
  list_close(&list);
  return !overlaps && has_area && pair->budget > 0;
}
