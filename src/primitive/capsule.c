#include "capsule.h"

#define FORMULAS "capsule_polynomials.inc"
#include "../exact/stages.inc"

STAGED(shoulder_gap, (Span u, Span e, Span v, Reach reach), (u, e, v, reach), false)

INLINE bool may_cancel(Scaled a, Scaled b) { return sign_of(a.value) * sign_of(b.value) > 0; }

/* a - b as (a^2 - b^2) / (a + b). `squares` is a polynomial and is accurate, so nothing cancels. */
static Scaled difference_by_squares(Scaled squares, Scaled a, Scaled b) {
  Scaled rest = scaled_div(squares, scaled_add(a, b));
  return is_moderate(rest.value) ? rest : scaled_rebalanced(rest.value, rest.exponent);
}

INTERNAL Scaled shifted_height(Line line, Vec point, Reach shift) {
  Span e = span(line.through, point);
  Scaled height = cross_value(line.along, e);
  Scaled lift = scaled_mul(reach_scaled(shift), span_length(line.along));
  if (!may_cancel(height, lift)) return scaled_add(height, scaled_negated(lift));
  return difference_by_squares(line_gap_value(line.along, e, shift), height, lift);
}

/* How far a shoulder lies to the left of a line, times the lengths of the line's span and of the
 * core. It is the shoulder at one end of the core, on one of its sides. The sign is exact. */
static Scaled shoulder_height(Span v, Reach reach, Line line, Vec end, int side) {
  ASSERT(reach.c == 0);
  Span u = line.along, e = span(line.through, end);
  Scaled height = scaled_mul(cross_value(u, e), span_length(v));
  Scaled drop =
      scaled_mul(reach_scaled((Reach){-side * reach.a, -side * reach.b, 0}), dot_value(u, v));
  if (!may_cancel(height, drop)) return scaled_add(height, scaled_negated(drop));
  return difference_by_squares(shoulder_gap_value(u, e, v, reach), height, drop);
}

INTERNAL int passed_shoulder(Piece core, Reach reach, Line line, int turn, int side) {
  Span v = piece_span(core);
  if (core.ends != NO_ENDS && turn * shoulder_height(v, reach, line, core.a, side).value < 0)
    return -1;
  return core.ends == TWO_ENDS && turn * shoulder_height(v, reach, line, core.b, side).value > 0;
}

/* The EndSigns of a point on a piece that runs along u. */
static EndSigns capsule_end_signs(const Capsule *c, Vec point, Span u) {
  Span v = piece_span(c->core);
  Reach reach = reach_of(c->radius);
  Vec end;
  if (nearest_end(c->core, point, &end))
    return (EndSigns){point_gap_sign(span(point, end), reach), dot_sign(u, span(point, end))};
  return (EndSigns){line_gap_sign(v, span(c->core.a, point), reach),
                    -piece_side(c->core, point) * cross_sign(v, u)};
}

/* The sign of (the distance from a line to the core) - radius. */
static int capsule_line_gap(const Capsule *c, Line line, int turn) {
  int of_a = line_side(line, c->core.a);
  if (of_a * line_side(line, c->core.b) <= 0) return -1;
  Vec nearer = of_a * turn > 0 ? c->core.b : c->core.a;
  return line_gap_sign(line.along, span(line.through, nearer), reach_of(c->radius));
}

/* Says on which side or cap a line enters or leaves. `turn` is the sign of core x line. */
static void find_cut_part(const Capsule *c, Line line, int turn, CapsuleCut *cut) {
  int way = cut->cut.root == EXIT ? 1 : -1, side = way * turn;
  int cap = turn ? passed_shoulder(c->core, reach_of(c->radius), line, turn, side)
                 : way * dot_sign(line.along, piece_span(c->core));
  cut->side = turn && !cap ? side : 0;
  if (!cut->side) cut->centre = cap > 0 ? c->core.b : c->core.a;
}

/* Where a piece crosses a side. It is measured from the core or from the piece's start,
 * whichever has the smaller coordinates, so that neither a long cast nor a long capsule costs
 * any accuracy. */
static Vec side_point(const Capsule *c, const Piece *p, const CapsuleCut *cut) {
  Span u = piece_span(*p), v = piece_span(c->core);
  Vec at, to_side = vec_times(piece_normal(c->core, cut->side), c->radius);
  if (vec_max_norm(p->a) < greater(vec_max_norm(c->core.a), c->radius)) {
    at = piece_at(*p, shifted_height(piece_line(c->core), p->a, reach_of(cut->side * c->radius)),
                  cross_value(u, v));
  } else {
    Scaled along =
        scaled_div(shoulder_height(v, reach_of(c->radius), piece_line(*p), c->core.a, cut->side),
                   cross_value(v, u));
    at = point_off(c->core.a, v, along, scaled(cut->side * c->radius), span_length(v));
  }
  return box_clamp(box_moved(piece_bounds(c->core), to_side), at);
}

/* Fills in the point and the chord of a cut whose part is known. */
static void place_cut(const Capsule *c, const Piece *p, CapsuleCut *cut) {
  if (!cut->side) cut->chord = chord_of(piece_line(*p), cut->centre, reach_of(c->radius));
  if (cut->cut.is_end) return;
  Vec at = cut->side ? side_point(c, p, cut)
                     : chord_point(&cut->chord, cut->centre, piece_span(*p), cut->cut.root);
  cut->cut.at = box_clamp(piece_bounds(*p), at);
}

/* For a piece that lies on the line of a side: finds where their overlap starts (`way` -1) or ends
 * (1). That is the piece's own end or the shoulder, whichever is further in. Returns false if the
 * piece lies wholly beyond that shoulder. */
static bool find_overlap_end(const Capsule *c, const Piece *p, int way, CapsuleCut *cut) {
  Span u = piece_span(*p), v = piece_span(c->core);
  bool has_own = way < 0 ? p->ends != NO_ENDS : p->ends == TWO_ENDS;
  bool has_other = way < 0 ? p->ends == TWO_ENDS : p->ends != NO_ENDS;
  Vec own = way < 0 ? p->a : p->b, other = way < 0 ? p->b : p->a;
  cut->side = 0;
  cut->centre = way * dot_sign(u, v) > 0 ? c->core.b : c->core.a;
  cut->chord = chord_of(piece_line(*p), cut->centre, reach_of(c->radius));
  int other_inward = has_other ? way * dot_sign(u, span(other, cut->centre)) : 1;
  if (other_inward <= 0) {
    cut->cut = (Cut){TANGENT, true, other};
  } else if (has_own && way * dot_sign(u, span(own, cut->centre)) >= 0) {
    cut->cut = (Cut){TANGENT, true, own};
  } else {
    Line along = piece_line(*p), across = {cut->centre, span_left(v)};
    cut->cut = (Cut){TANGENT, false, crossing_point(&along, &across)};
  }
  return other_inward >= 0;
}

static int overlap_cuts(const Capsule *c, const Piece *p, CapsuleCut cuts[2]) {
  if (!find_overlap_end(c, p, -1, &cuts[0]) || !find_overlap_end(c, p, 1, &cuts[1])) return 0;
  bool is_point = cuts[0].cut.is_end && cuts[1].cut.is_end;
  return is_point && vec_equal(cuts[0].cut.at, cuts[1].cut.at) ? 1 : 2;
}

/* capsule_cuts for a core with some length. A capsule is convex, so the distance to the piece's
 * line and the signs at the piece's ends tell which cuts there are, as they do for a circle. */
static int long_capsule_cuts(const Capsule *c, const Piece *p, CapsuleCut cuts[2]) {
  Line line = piece_line(*p);
  if (span_is_zero(line.along)) {
    cuts[0] = (CapsuleCut){.cut = {TANGENT, true, p->a}};
    return capsule_end_signs(c, p->a, line.along).outside == 0;
  }
  int turn = cross_sign(piece_span(c->core), line.along), gap = capsule_line_gap(c, line, turn);
  if (gap > 0) return 0;
  if (gap == 0 && turn == 0) return overlap_cuts(c, p, cuts);
  Cut found[2];
  int count = cuts_between(
      *p, gap == 0, p->ends == NO_ENDS ? FAR_BEFORE : capsule_end_signs(c, p->a, line.along),
      p->ends == TWO_ENDS ? capsule_end_signs(c, p->b, line.along) : FAR_AFTER, found);
  for (int i = 0; i < count; i++) {
    cuts[i].cut = found[i];
    find_cut_part(c, line, turn, &cuts[i]);
    place_cut(c, p, &cuts[i]);
  }
  return count;
}

INTERNAL int capsule_cuts(const Capsule *c, const Piece *p, CapsuleCut cuts[2]) {
  if (!piece_is_point(c->core)) return long_capsule_cuts(c, p, cuts);
  Cut found[2];
  Chord chord = {0};
  int count = circle_cuts((Circle){c->core.a, c->radius}, *p, found, &chord);
  for (int i = 0; i < count; i++) cuts[i] = (CapsuleCut){found[i], 0, c->core.a, chord};
  return count;
}

INTERNAL Scaled capsule_cut_time(const Capsule *c, const Piece *p, const CapsuleCut *cut) {
  if (!cut->side)
    return chord_time(&cut->chord, piece_line(*p), cut->centre, reach_of(c->radius), cut->cut.root);
  return scaled_div(shifted_height(piece_line(c->core), p->a, reach_of(cut->side * c->radius)),
                    cross_value(piece_span(*p), piece_span(c->core)));
}

INTERNAL Vec capsule_cut_normal(const Capsule *c, const Piece *p, const CapsuleCut *cut) {
  if (cut->side) return piece_normal(c->core, cut->side);
  return chord_normal(&cut->chord, piece_span(*p), cut->cut.root, scaled(c->radius));
}

/* Whether the crossing of two lines, with p x q positive, is on the line of a side. This is of the
 * eighth degree, which only the wide stage can hold. */
OUT_OF_LINE bool crossing_is_on_side(const Capsule *c, Line p, Line q, int side) {
  Pool pool;
  pool.used = 0;
  WideCrossing at = wide_crossing_about(&pool, p, q, c->core.a);
  WidePair v = wide_pair(&pool, piece_span(c->core));
  Wide height = wide_wedge(v, (WidePair){at.x, at.y});
  Wide reach = wide_mul(wide_of(&pool, c->radius), at.w);
  Wide height2 = wide_mul(height, height),
       lift2 = wide_mul(wide_mul(reach, reach), wide_inner(v, v));
  Natural a = wide_size(&height2, &pool), b = wide_size(&lift2, &pool);
  return height.sign == side && a.exponent == b.exponent && a.count == b.count &&
         memcmp(a.limbs, b.limbs, (size_t)a.count * sizeof *a.limbs) == 0;
}

INTERNAL bool cuts_coincide(const Capsule *c, Piece p, const CapsuleCut *on_p, Piece q,
                            const CapsuleCut *on_q) {
  Span u = piece_span(p), v = piece_span(q);
  Cut a = on_p->cut, b = on_q->cut;
  if (a.is_end && b.is_end) return vec_equal(a.at, b.at);
  if (b.is_end) return !piece_side(p, b.at) && -capsule_end_signs(c, b.at, u).approaching == a.root;
  if (a.is_end) return cuts_coincide(c, q, on_q, p, on_p);
  if (on_p->side != on_q->side || (!on_p->side && !vec_equal(on_p->centre, on_q->centre)))
    return false;
  int turn = cross_sign(u, v);
  if (turn == 0) return !piece_side(p, q.a) && a.root * span_heading(u) == b.root * span_heading(v);
  Line first = piece_line(turn > 0 ? p : q), second = piece_line(turn > 0 ? q : p);
  if (on_p->side) return crossing_is_on_side(c, first, second, on_p->side);
  return crossing_ahead_sign(first, second, on_p->centre, u) == a.root &&
         crossing_ahead_sign(first, second, on_p->centre, v) == b.root &&
         crossing_power_sign(first, second, on_p->centre, c->radius) == 0;
}
