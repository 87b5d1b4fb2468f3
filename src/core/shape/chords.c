#include "chords.h"

#define QUARTER_TURN 1.5707963267948966

/* A chord of angle a strays by 1 - cos(a / 2) of the radius, and cos a is 2 cos^2(a / 2) - 1. */
#define LEAST_CHORD_COSINE (2 * (1 - CHORD_ERROR) * (1 - CHORD_ERROR) - 1)

static void add_on_circle(Rings *r, Circle c, Vec direction) {
  rings_add(r, vec_step(c.centre, direction, c.radius));
}

INTERNAL void rings_add_arc(Rings *r, Circle c, Vec from, Vec to) {
  if (vec_dot(from, to) >= LEAST_CHORD_COSINE) return;
  Vec middle = span_unit(span_of(vec_add(from, to)));
  rings_add_arc(r, c, from, middle);
  add_on_circle(r, c, middle);
  rings_add_arc(r, c, middle, to);
}

/* Adds half a turn leftward from a direction, without its last vertex. */
static void add_half_turn(Rings *r, Circle c, Vec from) {
  for (int quarter = 0; quarter < 2; quarter++, from = vec_left(from)) {
    add_on_circle(r, c, from);
    rings_add_arc(r, c, from, vec_left(from));
  }
}

static void add_rounded_piece(Rings *r, Piece core, double radius) {
  bool is_point = piece_is_point(core);
  Vec side = is_point ? vec(1, 0) : piece_normal(core, 1);
  for (int end = 0; end < 2; end++, side = vec_negated(side)) {
    Circle cap = {end ? core.b : core.a, radius};
    add_half_turn(r, cap, side);
    if (!is_point) add_on_circle(r, cap, vec_negated(side));
  }
}

INTERNAL void rings_add_shape(Rings *r, const Shape *s) {
  ASSERT(shape_is_bounded(s));
  if (kind_has_outline(s->kind)) {
    const Outline *o = s->outline;
    uint32_t first = (uint32_t)r->vertices.count;
    memcpy(list_reserve(&r->vertices, o->count), o->vertices, o->count * sizeof(Vec));
    r->vertices.count += o->count;
    for (uint32_t ring = 1; ring <= o->rings; ring++)
      LIST_PUSH(&r->ends, uint32_t, first + o->ring_starts[ring]);
    return;
  }
  if (shape_radius(s) > 0) {
    add_rounded_piece(r, single_piece(s), shape_radius(s));
  } else {
    for (uint32_t i = 0; i < shape_pieces(s); i++) rings_add(r, shape_piece(s, i).a);
    if (ends_chain(s, 0)) rings_add(r, single_piece(s).b);
  }
  rings_end_ring(r);
}

INTERNAL void rings_add_sector(Rings *r, Circle c, double angle, double spread) {
  ASSERT(spread >= 0);
  enum { CHORDS_IN_A_QUARTER = 8 }; /* 1 - cos(pi / 32) is just under CHORD_ERROR */
  bool is_whole = spread >= 4 * QUARTER_TURN;
  spread = lesser(spread, 4 * QUARTER_TURN);
  int chords = (int)greater(ceil(spread / QUARTER_TURN * CHORDS_IN_A_QUARTER), 1);
  Vec ahead = vec(cos(angle), sin(angle));
  if (!is_whole) rings_add(r, c.centre);
  for (int i = 0; i <= chords - is_whole; i++) {
    double turn = spread * ((double)i / chords - 0.5);
    add_on_circle(r, c, vec_step(vec_times(ahead, cos(turn)), vec_left(ahead), sin(turn)));
  }
  rings_end_ring(r);
}
