/* penetration.
 *
 * Two convex shapes part across their widest axis. Otherwise the shortest way out makes one contact
 * or two, so it is the nearest point of a curve in contacts.h or a crossing of two of them. Those
 * are tried from the shortest up, within a growing reach, until one leaves the shapes free. */
#pragma once
#include "../shape/convex.h"
#include "../shape/transform.h"
#include "contacts.h"
#include "contains.h"

typedef struct {
  double depth;
  Vec normal;
} Exit;

typedef struct {
  Contacts contacts;
  Ghost ghost;
  bool has_area;  /* one of the shapes does, so touching can be told from overlap */
  int64_t budget; /* of vertices that may still be placed */
} Escape;

/* More than the error in a candidate, in scaled coordinates. */
#define HAIR 0x1p-45

INLINE bool escape_place(Escape *e, Vec move) {
  e->budget -= 16 + shape_pieces(e->contacts.mover);
  return ghost_place(&e->ghost, e->contacts.mover, vec_times(move, 1 / e->contacts.scale)) == VALID;
}

static bool is_apart_after(Escape *e, Vec move) {
  return escape_place(e, move) && !shapes_within(&e->ghost.shape, e->contacts.fixed, 0);
}

/* Whether the shapes at most touch after a move. A slot of exactly the mover's size counts. */
static bool is_free_after(Escape *e, Candidate c) {
  Shape *ghost = &e->ghost.shape;
  const Shape *fixed = e->contacts.fixed;
  double shrunk = shape_radius(e->contacts.mover) - HAIR / e->contacts.scale;
  if (shrunk > 0) {
    if (!escape_place(e, c.move)) return false;
    ghost->n[2] = shrunk;
    return !shapes_within(ghost, fixed, 0);
  }
  Vec pushed = vec_step(c.move, c.push, HAIR);
  if (is_apart_after(e, pushed)) return true;
  Scratch *scratch = e->ghost.memory.scratch;
  if (!e->has_area) return false;
  return !shapes_press(ghost, fixed, scratch) ||
         (escape_place(e, c.move) && !shapes_press(ghost, fixed, scratch));
}

static int candidate_order(const void *a, const void *b) {
  const Candidate *p = a, *q = b;
  int order =
      p->length != q->length ? compare(p->length, q->length) : vec_compare(p->move, q->move);
  return order ? order : vec_compare(p->push, q->push);
}

/* Improves on `best` with the shortest free candidate, and empties the list. */
static void try_candidates(Escape *e, List *list, Candidate *best) {
  list_sort(list, candidate_order);
  const Candidate *candidates = list->items;
  for (size_t i = 0; i < list->count && candidates[i].length < best->length && e->budget > 0; i++)
    if ((i == 0 || candidate_order(&candidates[i - 1], &candidates[i])) &&
        is_free_after(e, candidates[i]))
      *best = candidates[i];
  list->count = 0;
}

/* Tries the moves that are longer than `low` and within reach. */
static void try_curves(Escape *e, double low, Candidate *best) {
  const Curve *curves = e->contacts.curves.items;
  size_t count = e->contacts.curves.count;
  List list;
  list_open(&list, e->contacts.curves.scratch, sizeof(Candidate));
  for (size_t i = 0; i < count; i++)
    if (curves[i].distance > low) LIST_PUSH(&list, Candidate, curve_nearest(&curves[i]));
  try_candidates(e, &list, best);
  double high = lesser(best->length, e->contacts.reach);
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < i && curves[i].distance < best->length; j++)
      if (curves[j].distance < best->length)
        add_crossings(&curves[i], &curves[j], low, high, &list);
  try_candidates(e, &list, best);
  list_close(&list);
}

/* When the overlap is too deep and detailed for the curves: finds a nearby free place along one of
 * 32 directions, and closes in on the contact by halving. */
static void try_directions(Escape *e, double low, Candidate *best) {
  for (double high = greater(low * 1.5, best->length / 256); high < best->length; high *= 1.5)
    for (int i = 0; i < 32; i++) {
      Vec way = vec(4, i / 4 - 3);
      for (int turns = i % 4; turns > 0; turns--) way = vec_left(way);
      way = span_unit(span_of(way));
      if (!is_apart_after(e, vec_times(way, high))) continue;
      for (low = 0; high - low > 0x1p-48;) {
        double middle = (low + high) / 2;
        *(is_apart_after(e, vec_times(way, middle)) ? &high : &low) = middle;
      }
      *best = (Candidate){high, vec_times(way, high), way};
      return;
    }
}

/* The way out of the other's bounds. It is free, but need not be a contact. */
static Candidate exit_of_bounds(const Contacts *contacts) {
  Vec a_min = shape_bounds(contacts->mover).min, a_max = shape_bounds(contacts->mover).max;
  Box b = shape_bounds(contacts->fixed);
  Vec forward = scaled_offset(contacts, a_min, b.max), back = scaled_offset(contacts, b.min, a_max);
  double length = lesser(lesser(lesser(forward.x, forward.y), lesser(back.x, back.y)), 16);
  Vec way = length == forward.x ? vec(1, 0)
            : length == back.x  ? vec(-1, 0)
                                : vec(0, length == forward.y ? 1 : -1);
  return (Candidate){length, vec_times(way, length), way};
}

static Exit concave_exit(const Shape *mover, const Shape *fixed, Scratch *scratch) {
  Escape e;
  Contacts *contacts = &e.contacts;
  contacts->mover = mover;
  contacts->fixed = fixed;
  contacts->scale = normalizer(greater(shape_magnitude(mover), shape_magnitude(fixed)));
  list_open(&contacts->curves, scratch, sizeof(Curve));
  ghost_open(&e.ghost, mover, scratch);
  e.has_area = shape_has_area(mover, scratch) || shape_has_area(fixed, scratch);
  e.budget = 1 << 22;
  Candidate best = exit_of_bounds(contacts);
  double bound = best.length, low = -1;
  best.length = 2 * bound + HAIR; /* any contact beats it */
  contacts->reach = bound / (shape_pieces(mover) + shape_pieces(fixed)) + HAIR;
  for (; low < bound && best.length > low; contacts->reach *= 3) {
    bool listed = list_curves(contacts);
    if (listed) try_curves(&e, low, &best);
    if (!listed || e.budget <= 0) {
      try_directions(&e, low, &best);
      break;
    }
    low = contacts->reach;
  }
  ghost_close(&e.ghost);
  list_close(&contacts->curves);
  /* A move along a contact's normal takes that normal, which is accurate even if the move is tiny.
   */
  bool straight_out = fabs(vec_cross(best.move, best.push)) <= 0x1p-50 * best.length &&
                      vec_dot(best.move, best.push) >= 0;
  Vec way = straight_out ? best.push : best.move;
  return (Exit){unscaled(span_length(span_of(best.move))) / contacts->scale,
                vec_is_zero(way) ? vec(1, 0) : span_unit(span_of(way))};
}

/* For bounded shapes that intersect. */
static Exit shapes_exit(const Shape *a, const Shape *b, Scratch *scratch) {
  if (shape_is_convex(a) && shape_is_convex(b)) {
    Hull of_a, of_b;
    shape_hull(a, WHOLE, &of_a);
    shape_hull(b, WHOLE, &of_b);
    Axis axis = hulls_widest_axis(&of_a, &of_b);
    return (Exit){greater(-axis.gap, 0), axis_normal(axis)};
  }
  if (b->kind != CIRCLE && shape_pieces(a) <= shape_pieces(b)) return concave_exit(a, b, scratch);
  Exit exit = concave_exit(b, a, scratch);
  return (Exit){exit.depth, vec_negated(exit.normal)};
}
