/* Flattens a raw offset curve: turns its sides, joins and detours into the vertices of rings. */
#include "raw_curve.h"

typedef struct {
  Offset offset;
  ArcFlattening flattening, tangents; /* as asked for, and with tangents at the same tolerance */
  Rings *out;
} Flattener;

/* Loop removal moves the ends of a round corner, so its kind is only settled now. */
static bool is_outer(const Flattener *f, const CurvePart *corner) {
  if (f->offset.join == GEOM2D_ROUND) return turns_outward(corner->from, corner->to);
  return corner->kind != INNER_CORNER;
}

static Arc corner_arc(const Flattener *f, const CurvePart *corner) {
  return (Arc){{corner->foot, f->offset.distance}, corner->from, corner->to};
}

/* Whether a side runs into a corner, or out of one, without a bend. */
static bool runs_smoothly(const CurvePart *before, const CurvePart *after) {
  return (before->kind == SIDE) != (after->kind == SIDE) && vec_equal(before->to, after->from);
}

/* A miter that would reach too far is cut off square. A line's end is cut off at the distance. */
static void flatten_miter(const Flattener *f, const CurvePart *corner) {
  double distance = f->offset.distance, tangent = half_angle_tangent(corner->from, corner->to);
  double limit = corner->kind == LINE_END ? 1 : f->offset.limit;
  if (tangent * tangent <= limit * limit - 1) {
    rings_add(f->out, sides_crossing(corner->foot, corner->from, corner->to, tangent, distance));
    return;
  }
  double cosine = 1 / sqrt(1 + tangent * tangent), sine = tangent < HUGE_VAL ? tangent * cosine : 1;
  double run = lesser((limit - cosine) / sine, tangent);
  Vec first = vec_step(corner->from, vec_left(corner->from), run);
  Vec second = vec_step(corner->to, vec_right(corner->to), run);
  rings_add(f->out, vec_step(corner->foot, first, distance));
  rings_add(f->out, vec_step(corner->foot, second, distance));
}

/* Adds the ring's vertex that an inner corner goes by. It is left out if rounding error has swapped
 * the ends of a very slight corner: the detour would then wind the wrong way, and cut a crack. */
static void flatten_detour(const Flattener *f, const CurvePart *corner, Vec end) {
  if (vec_dot(corner->from, corner->to) <= 0 ||
      cross_sign(span(corner->foot, corner->start), span(corner->foot, end)) < 0)
    rings_add(f->out, corner->foot);
}

/* Whether a corner's vertices lie on the tangents at its ends, so that the sides run straight on to
 * them. That holds for a miter, for an arc that must err outward, and for an arc of one step
 * between two sides, which then takes one vertex and not two. */
static bool is_flattened_by_tangents(const Flattener *f, const CurvePart *corner, bool is_smooth) {
  if (!is_outer(f, corner) || f->offset.join == GEOM2D_BEVEL) return false;
  if (f->offset.join == GEOM2D_MITER || f->flattening.outside) return true;
  double step = f->tangents.step;
  return is_smooth && vec_dot(corner->from, corner->to) > 1 - step * step / 2 &&
         arc_steps(corner_arc(f, corner), f->tangents) == 1;
}

/* Adds a corner's vertices up to, but without, the start of the part after it. Returns whether that
 * start would be in the middle of a straight line, and can be left out. */
static bool flatten_corner(const Flattener *f, const CurvePart *before, const CurvePart *corner,
                           const CurvePart *after) {
  bool smooth_start = runs_smoothly(before, corner), smooth_end = runs_smoothly(corner, after);
  bool by_tangents = is_flattened_by_tangents(f, corner, smooth_start && smooth_end);
  if (!(by_tangents && smooth_start)) rings_add(f->out, corner->start);
  if (!is_outer(f, corner)) flatten_detour(f, corner, after->start);
  else if (f->offset.join == GEOM2D_MITER) flatten_miter(f, corner);
  else if (f->offset.join == GEOM2D_ROUND)
    rings_add_chords(f->out, corner_arc(f, corner), by_tangents ? f->tangents : f->flattening);
  return by_tangents && smooth_end;
}

static void flatten_ring(const Flattener *f, const CurvePart *ring, size_t count) {
  bool skips_start = false;
  for (size_t i = 0; i < count; i++) {
    if (ring[i].kind == SIDE && !skips_start) rings_add(f->out, ring[i].start);
    skips_start = ring[i].kind != SIDE && flatten_corner(f, &ring[(i ? i : count) - 1], &ring[i],
                                                         &ring[i + 1 < count ? i + 1 : 0]);
  }
  rings_end_ring(f->out);
}

/* Whether the arcs would take too many vertices. Most raw curves pass if each is half a turn. */
static bool arcs_overflow(const Flattener *f, const List *parts) {
  const CurvePart *all = parts->items;
  double room = (double)MAX_COUNT - (double)f->out->vertices.count;
  if ((double)parts->count * (4 / f->flattening.step + 2) <= room) return false;
  for (size_t i = 0; i < parts->count; i++)
    if (all[i].kind != SIDE && is_outer(f, &all[i]))
      room -= arc_steps(corner_arc(f, &all[i]), f->flattening);
  return room < 0;
}

INTERNAL bool raw_curve_flatten(const RawCurve *raw, Rings *out) {
  Offset offset = raw->offset;
  double error =
      offset.tolerance > 0 ? greater(offset.tolerance / offset.distance, DBL_MIN) : CHORD_ERROR;
  Flattener f = {offset, flattening_within(error, offset.safe), flattening_within(error, true),
                 out};
  if (offset.join == GEOM2D_ROUND && arcs_overflow(&f, &raw->parts)) return false;
  const size_t *ends = raw->ends.items;
  for (size_t ring = 0, start = 0; ring < raw->ends.count; start = ends[ring++])
    flatten_ring(&f, (const CurvePart *)raw->parts.items + start, ends[ring] - start);
  return true;
}
