/* penetration.
 *
 * Two convex shapes part across their widest axis. For any others, the shortest way out lies on one
 * of the curves of minkowski.h. Each curve offers its shortest move, and the shortest of all is
 * tried. If two pieces rule it out, its curve offers the next move that gets past them instead. */
#include "penetration.h"

#include "../base/heap.h"
#include "../primitive/separating_axes.h"
#include "../shape/convex.h"
#include "../shape/copy.h"
#include "contains.h"
#include "minkowski.h"

typedef struct {
  double length;
  Vec move;
  Vec push; /* a step that opens each of the move's contacts by one unit */
  uint32_t curve;
  int way; /* along the curve from its shortest move; 0 for that move itself */
} Candidate;

typedef struct {
  Minkowski contacts;
  ShapeCopy copy;
  List candidates; /* a heap, with the shortest first */
} Escape;

INLINE bool is_shorter(Candidate a, Candidate b) { return a.length < b.length; }
HEAP(candidates, Candidate, is_shorter)

static void add_candidate(List *heap, Candidate candidate) {
  list_reserve(heap, 1);
  candidates_push(heap->items, heap->count++, candidate);
}

static Candidate take_candidate(List *heap) { return candidates_pop(heap->items, heap->count--); }

/* Offers the first move along a curve, one way from a rejected one, that ends the last clash. */
static void add_next_candidate(Escape *e, const Candidate *rejected, int way, const Curve *bounds,
                               int count) {
  const Curve *curve = (const Curve *)e->contacts.curves.items + rejected->curve;
  Vec foot = curve_foot(curve), normal = curve_normal_at(curve, foot), points[2];
  double passed = rejected->way ? plain_length(vec_sub(rejected->move, foot)) + HAIR / 8 : -1,
         nearest = HUGE_VAL;
  Candidate next = *rejected;
  for (int i = 0; i < count; i++)
    for (int j = curves_crossings(curve, &bounds[i], points); j-- > 0;) {
      Vec p = points[j], along = vec_sub(p, foot);
      double progress = plain_length(along);
      if (vec_cross(normal, along) * way < -HAIR || progress <= passed || progress >= nearest ||
          !curve_spans(curve, p) || !curve_spans(&bounds[i], p))
        continue;
      Vec m = curve_normal_at(curve, p), n = curve_normal_at(&bounds[i], p);
      Vec push = vec_times(vec_add(m, n), 1 / greater(1 + vec_dot(m, n), 0x1p-24));
      next = (Candidate){plain_length(p), p, push, rejected->curve, way};
      nearest = progress;
    }
  if (nearest < HUGE_VAL) add_candidate(&e->candidates, next);
}

INLINE bool escape_place(Escape *e, Vec move) {
  e->contacts.budget -= 16 + shape_pieces(e->contacts.mover);
  return copy_place(&e->copy, e->contacts.mover, vec_times(move, 1 / e->contacts.scale)) == VALID;
}

static bool is_apart_after(Escape *e, Vec move) {
  return !find_clash(&e->contacts, move) && escape_place(e, move) &&
         !shapes_within(&e->copy.shape, e->contacts.fixed, 0);
}

/* A tiny step off an offer's curve, and `slant` times as far along it. */
static Vec step_aslant(const Escape *e, const Candidate *candidate, double slant) {
  Vec normal =
      curve_normal_at((const Curve *)e->contacts.curves.items + candidate->curve, candidate->move);
  return vec_step(normal, vec_left(normal), slant);
}

/* Whether a tiny step parts the shapes. In a corner, the step that does is aslant. */
static bool finds_parting_step(Escape *e, Candidate *candidate) {
  static const double slants[] = {0.5, -0.5, 2, -2, 16, -16, 256, -256};
  for (int i = -1; i < 8; i++) {
    Vec push = i < 0 ? candidate->push : step_aslant(e, candidate, slants[i]);
    if (!is_apart_after(e, vec_step(candidate->move, push, HAIR))) continue;
    candidate->push = push;
    return true;
  }
  return false;
}

/* Whether the shapes at most touch after a move. A slot of exactly the mover's size counts. */
static bool is_free_after(Escape *e, Candidate *candidate) {
  Shape *copy = &e->copy.shape;
  const Shape *fixed = e->contacts.fixed;
  if (e->contacts.radius > HAIR) {
    if (!escape_place(e, candidate->move)) return false;
    copy->circle.radius -= HAIR / e->contacts.scale;
    return !shapes_within(copy, fixed, 0);
  }
  if (finds_parting_step(e, candidate)) return true;
  Scratch *scratch = e->candidates.scratch;
  if (!shape_has_area(copy, scratch) && !shape_has_area(fixed, scratch)) return false;
  for (int pushes = 1; pushes >= 0; pushes--)
    if (escape_place(e, vec_step(candidate->move, candidate->push, pushes * HAIR)) &&
        !shapes_press(copy, fixed, scratch))
      return true;
  return false;
}

/* Tries the offers up to some length, until one is free. */
static bool try_candidates(Escape *e, double longest, Candidate *candidate) {
  Minkowski *c = &e->contacts;
  while (e->candidates.count && ((Candidate *)e->candidates.items)->length <= longest &&
         c->budget > 0) {
    *candidate = take_candidate(&e->candidates);
    bool clashes = find_clash(c, candidate->move);
    if (!clashes && is_free_after(e, candidate)) return true;
    Curve bounds[4];
    int count = clashes ? clash_bounds(c, bounds) : 0;
    for (int way = -1; way <= 1; way += 2) {
      if (candidate->way == -way) continue;
      /* Outlines that meet only at vertices, or run together, show their crossings a step further.
       */
      if (!clashes)
        count = find_clash(c, vec_step(candidate->move, step_aslant(e, candidate, 16 * way), HAIR))
                    ? clash_bounds(c, bounds)
                    : 0;
      add_next_candidate(e, candidate, way, bounds, count);
    }
  }
  return false;
}

/* Takes in the curves band by band, so that a shallow overlap looks only at what is near. */
static bool try_curves(Escape *e, double bound, Band *band, Candidate *candidate) {
  Minkowski *c = &e->contacts;
  *band = (Band){-1, 4 * bound / (shape_pieces(c->mover) + shape_pieces(c->fixed)) + HAIR};
  for (; band->low < bound; *band = (Band){band->high, 4 * band->high}) {
    size_t known = c->curves.count;
    list_curves(c, *band);
    for (size_t i = known; i < c->curves.count && c->budget > 0; i++) {
      const Curve *curve = (const Curve *)c->curves.items + i;
      Vec foot = curve_foot(curve);
      add_candidate(&e->candidates, (Candidate){plain_length(foot), foot,
                                                curve_normal_at(curve, foot), (uint32_t)i, 0});
    }
    if (try_candidates(e, band->high, candidate)) return true;
    if (c->budget <= 0) return false;
  }
  band->low = 0;
  return false;
}

/* When the overlap is too deep and detailed for the curves: finds a near free place in one of 32
 * directions, and closes in on the contact by halving. */
static Candidate try_directions(Escape *e, double at_least, double bound) {
  double high = greater(at_least, bound / 256) + HAIR;
  for (int i = 0;; i++) {
    int slant = i / 4 % 8 - 3;
    Vec way = span_unit(span_of(vec(4, slant)));
    for (int turns = i % 4; turns > 0; turns--) way = vec_left(way);
    if (i % 32 == 0) high *= 1.25;
    if (high < 16 && !is_apart_after(e, vec_times(way, high))) continue;
    for (double low = 0; high - low > HAIR / 2;) {
      double middle = (low + high) / 2;
      *(is_apart_after(e, vec_times(way, middle)) ? &high : &low) = middle;
    }
    return (Candidate){high, vec_times(way, high), way, NONE, 0};
  }
}

/* How far it is out of the other's bounds. No way out is longer. */
static double bounds_overlap(const Minkowski *c) {
  Box a = shape_bounds(c->mover), b = shape_bounds(c->fixed);
  Vec forward = span_vec(scaled_piece(c, piece_between(a.min, b.max))),
      back = span_vec(scaled_piece(c, piece_between(b.min, a.max)));
  return lesser(lesser(lesser(forward.x, forward.y), lesser(back.x, back.y)), 16);
}

/* The work after which the curves are given up: a few milliseconds. */
enum { ESCAPE_BUDGET = 1 << 19 };

static Penetration concave_penetration(const Shape *mover, const Shape *fixed, Scratch *scratch) {
  Escape e;
  Minkowski *c = &e.contacts;
  c->mover = mover;
  c->fixed = fixed;
  c->scale = normalizer(greater(shape_magnitude(mover), shape_magnitude(fixed)));
  c->radius = shape_radius(mover) * c->scale;
  c->has_clash = false;
  c->budget = ESCAPE_BUDGET + 64 * (int64_t)shape_pieces(fixed);
  list_open(&c->curves, scratch, sizeof(Curve));
  list_open(&e.candidates, scratch, sizeof(Candidate));
  copy_open(&e.copy, mover, scratch);
  double bound = bounds_overlap(c);
  Band band;
  Candidate best;
  if (!try_curves(&e, bound, &band, &best)) best = try_directions(&e, band.low, bound);
  copy_close(&e.copy);
  list_close(&e.candidates);
  list_close(&c->curves);
  /* A move along a contact's normal takes that normal, as does one that is only rounding.
   */
  bool straight_out =
      best.length <= 4 * HAIR || (fabs(vec_cross(best.move, best.push)) <= 0x1p-50 * best.length &&
                                  vec_dot(best.move, best.push) >= 0);
  Vec way = straight_out ? best.push : best.move;
  return (Penetration){unscaled(span_length(span_of(best.move))) / c->scale,
                       vec_is_zero(way) ? vec(1, 0) : span_unit(span_of(way))};
}

/* For bounded shapes that intersect. */
INTERNAL Penetration shapes_penetration(const Shape *a, const Shape *b, Scratch *scratch) {
  if (shape_is_convex(a) && shape_is_convex(b)) {
    Hull of_a, of_b;
    shape_hull(a, WHOLE, &of_a);
    shape_hull(b, WHOLE, &of_b);
    Axis axis = hulls_widest_axis(&of_a, &of_b);
    return (Penetration){greater(-axis.gap, 0), axis_normal(axis)};
  }
  if (b->kind != CIRCLE && shape_pieces(a) <= shape_pieces(b))
    return concave_penetration(a, b, scratch);
  Penetration way_out = concave_penetration(b, a, scratch);
  return (Penetration){way_out.depth, vec_negated(way_out.normal)};
}
