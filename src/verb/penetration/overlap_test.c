#include "overlap_test.h"

#include "exact_fit.h"

/* What it costs to keep a clash, or to walk past it. */
enum { CLASH_COST = 4 };

INTERNAL void trial_open(MoveTrial *trial, const Shape *mover, const Shape *fixed,
                         Scratch *scratch) {
  scaled_pair_open(&trial->pair, mover, fixed);
  list_open(&trial->contacts, scratch, sizeof(Clash));
  trial->contacts_at = vec(HUGE_VAL, HUGE_VAL);
  trial->recent_bits = 0;
}

static void add_contact_pair(MoveTrial *trial, const ScaledPiece *own, const ScaledPiece *other) {
  LIST_PUSH(&trial->contacts, Clash, (Clash){*own, *other});
  ScaledPair *pair = &trial->pair;
  pair->budget -= CLASH_COST;
  /* Only outlines that are drawn over and over have so many, which would take too much memory. */
  if (trial->contacts.count > 4 * (1024 + (size_t)pair->mover.count + pair->fixed.count))
    pair->budget = 0;
}

INLINE void forget_contacts(MoveTrial *trial) {
  trial->contacts.count = 0;
  trial->contacts_at = vec(HUGE_VAL, HUGE_VAL);
}

/* Always returns false, for "not free". */
INLINE bool blocked_by(MoveTrial *trial, const Clash *clashes, size_t count) {
  trial->blockers = clashes;
  trial->blocker_count = count;
  trial->pair.budget -= CLASH_COST * (int64_t)(1 + count);
  return false;
}

INLINE double clash_depth(const ScaledPiece *own, const ScaledPiece *other, double radius,
                          Vec move) {
  if (radius == 0) return crossing_depth(own, other, move);
  return radius - pieces_distance_after(own, other, move);
}

/* Looks for a piece that clashes deeply with one of the mover's, listing contacts on the way. */
static bool find_clash_of_piece(MoveTrial *trial, const ScaledPiece *own, Vec move, Clash *clash) {
  ScaledPair *pair = &trial->pair;
  double radius = pair->radius;
  EdgeScan scan;
  edge_scan_along(&scan, pair, &pair->fixed, span(vec_add(own->a, move), vec_add(own->b, move)),
                  greater(radius, DEEP));
  for (const ScaledEdge *other; (other = edge_scan_next(&scan));) {
    double depth = clash_depth(own, &other->piece, radius, move);
    if (depth > DEEP) {
      *clash = (Clash){*own, other->piece};
      return true;
    }
    if (radius == 0 && depth >= -DEEP) add_contact_pair(trial, own, &other->piece);
  }
  return false;
}

/* Whether a clash still holds or, on a large mover, has only shifted a few pieces along. */
static bool renew_clash(MoveTrial *trial, Vec move, Clash *clash) {
  enum { MOST_SHIFT = 6 };
  ScaledPair *pair = &trial->pair;
  if (clash_depth(&clash->own, &clash->other, pair->radius, move) > DEEP) return true;
  uint32_t count = pair->mover.count, index = clash->own.index;
  if (count <= SCAN_LIMIT) return false;
  forget_contacts(trial);
  for (uint32_t i = 0; i <= 2 * MOST_SHIFT; i++) {
    uint32_t shifted = i % 2 ? index + (i + 1) / 2 : index + count - i / 2;
    ScaledPiece own = scaled_piece(pair, &pair->mover, shifted % count);
    if (find_clash_of_piece(trial, &own, move, clash)) return true;
  }
  return false;
}

/* Looks for two pieces that clash deeply. If there are none, it has listed the contacts. */
static bool find_deep_clash(MoveTrial *trial, Vec move, Clash *clash) {
  ScaledPair *pair = &trial->pair;
  Box fixed = box_moved(pair->fixed.bounds, vec_negated(move));
  forget_contacts(trial);
  EdgeScan scan;
  edge_scan_box(&scan, pair, &pair->mover, box_grown(fixed, greater(pair->radius, DEEP)));
  for (const ScaledEdge *own; (own = edge_scan_next(&scan));)
    if (find_clash_of_piece(trial, &own->piece, move, clash)) return true;
  trial->contacts_at = move;
  trial->is_loose = false;
  return false;
}

/* Two pieces that clash deeply after a move, or NULL. */
static const Clash *deep_clash_at(MoveTrial *trial, Vec move) {
  if (vec_max_norm(vec_sub(move, trial->contacts_at)) <= NOISE) return NULL;
  unsigned sector = move_sector(move);
  Clash *clash = &trial->recent[sector];
  bool is_set = trial->recent_bits >> sector & 1;
  if (!(is_set && renew_clash(trial, move, clash)) && !find_deep_clash(trial, move, clash))
    return NULL;
  trial->recent_bits |= 1u << sector;
  return clash;
}

/* Brings the contacts that may meet after a move to the front, and returns how many they are. */
static size_t partition_contacts(MoveTrial *trial, Vec move) {
  Clash *clashes = trial->contacts.items;
  size_t meeting = 0;
  trial->pair.budget -= (int64_t)trial->contacts.count;
  for (size_t i = 0; i < trial->contacts.count; i++) {
    if (!clash_may_meet(&clashes[i], move)) continue;
    Clash displaced = clashes[meeting];
    clashes[meeting++] = clashes[i];
    clashes[i] = displaced;
  }
  return meeting;
}

/* A buried vertex stays so until it crosses the other outline. So its blockers are the edges near
 * its path as the mover follows the curve. `owner` is 1 if it is the mover's, and -1 if not. */
static void block_by_burial(MoveTrial *trial, const ContactCurve *curve, Vec vertex, int owner) {
  ScaledPair *pair = &trial->pair;
  bool rolls = curve_is_arc(curve);
  Vec from = rolls ? curve->centre : move_at(curve->way, curve->low, curve->height),
      to = rolls ? curve->centre : move_at(curve->way, curve->high, curve->height);
  ScaledPiece point = {vertex, vertex, {0, 0}, NONE};
  forget_contacts(trial);
  EdgeScan scan;
  edge_scan_along(&scan, pair, owner > 0 ? &pair->fixed : &pair->mover,
                  span(vec_step(vertex, from, owner), vec_step(vertex, to, owner)),
                  (1 + rolls) * pair->radius);
  for (const ScaledEdge *edge; (edge = edge_scan_next(&scan));)
    add_contact_pair(trial, owner > 0 ? &point : &edge->piece, owner > 0 ? &edge->piece : &point);
}

/* Whether, with the outlines apart, a ring of one shape is inside the other. */
static bool find_burial(MoveTrial *trial, const ContactCurve *curve, Vec move) {
  ScaledPair *pair = &trial->pair;
  for (int owner = 1; owner >= -1; owner -= 2) {
    const Shape *shape = (owner > 0 ? &pair->mover : &pair->fixed)->shape;
    const ScaledShape *other = owner > 0 ? &pair->fixed : &pair->mover;
    if (!shape_is_filled(other->shape)) continue;
    for (uint32_t ring = 0; ring < shape_ring_count(shape) && pair->budget-- > 0; ring++) {
      Vec vertex = vec_times(shape_ring_start(shape, ring), pair->scale);
      if (!scaled_encloses(pair, other, vec_step(vertex, move, owner))) continue;
      block_by_burial(trial, curve, vertex, owner);
      return true;
    }
  }
  return false;
}

INTERNAL bool trial_is_free(MoveTrial *trial, const ContactCurve *curve, const CurveStop *stop) {
  ScaledPair *pair = &trial->pair;
  const Clash *deep = deep_clash_at(trial, stop->move);
  if (deep) return blocked_by(trial, deep, 1);
  /* Outlines can also cross at vertices, or where they run together. At the probe, they are either
   * plainly apart or still in contact. */
  Vec probe =
      pair->radius > 0 ? stop->move : move_at(curve->way, stop->probe, curve->height + HAIR);
  size_t meeting = partition_contacts(trial, probe);
  if (meeting) {
    if (!trial->is_loose && fits_snugly(pair, stop->move, &trial->contacts)) return true;
    trial->is_loose = true;
    return blocked_by(trial, trial->contacts.items, meeting);
  }
  if (!find_burial(trial, curve, probe) && pair->budget > 0) return true;
  return blocked_by(trial, trial->contacts.items, trial->contacts.count);
}
