/* Flattens a raw offset curve: turns its sides, joins and detours into the vertices of rings. */
#include "raw_curve.h"

typedef struct {
  Offset offset;
  double error;                       /* the tolerance, as a share of the distance */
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

/* Adds a miter that reaches at most `limit` distances from its vertex, and is cut off square there.
 * The limit must be past the straight line between the corner's ends. */
static void flatten_miter(const Flattener *f, const CurvePart *corner, double limit) {
  double distance = f->offset.distance, tangent = half_angle_tangent(corner->from, corner->to);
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

/* Returns the limit of the miter that an outer corner becomes, or 0 if it is cut straight across.
 *
 * A bevel's cut passes its vertex at the cosine of half the turn, in distances. If that is within
 * the tolerance of the arc, the corner is left whole, short of a spike, or repeated offsets would
 * double the vertices each time. If it is within the clearance of the vertex, the cut is moved out,
 * unless it is the end of a line along an axis, which is exact. */
static double miter_limit(const Flattener *f, const CurvePart *corner, bool is_smooth) {
  if (f->offset.join == GEOM2D_MITER && corner->kind != FLAT_END)
    return corner->kind == LINE_END ? 1 : f->offset.limit;
  if (corner->kind != OUTER_CORNER && (corner->from.x == 0 || corner->from.y == 0)) return 0;
  Vec middle = vec_times(vec_add(corner->from, corner->to), 0.5);
  double cosine = sqrt(vec_dot(middle, middle));
  if (is_smooth && 1 - cosine < f->error && cosine * DEFAULT_MITER_LIMIT > 1) return HUGE_VAL;
  double clearance = lesser(f->offset.clearance / f->offset.distance, 1);
  return cosine < clearance ? clearance : 0;
}

/* Adds the ring's vertex that an inner corner goes by. It is left out if rounding error has swapped
 * the ends of a very slight corner: the detour would then wind the wrong way, and cut a crack. */
static void flatten_detour(const Flattener *f, const CurvePart *corner, Vec end) {
  if (vec_dot(corner->from, corner->to) <= 0 ||
      cross_sign(span(corner->foot, corner->start), span(corner->foot, end)) < 0)
    rings_add(f->out, corner->foot);
}

/* Whether an arc is flattened by tangents. It is if it must err outward, or is one step between two
 * sides, which then takes one vertex and not two. */
static bool takes_tangents(const Flattener *f, const CurvePart *corner, bool is_smooth) {
  if (f->flattening.outside) return true;
  double step = f->tangents.step;
  return is_smooth && vec_dot(corner->from, corner->to) > 1 - step * step / 2 &&
         arc_steps(corner_arc(f, corner), f->tangents) == 1;
}

/* Adds a corner's vertices up to, but without, the start of the part after it. Returns whether that
 * start would be in the middle of a straight line, and can be left out. That is so if the vertices
 * lie on the tangents at the corner's ends, and the sides run straight on to them. */
static bool flatten_corner(const Flattener *f, const CurvePart *before, const CurvePart *corner,
                           const CurvePart *after) {
  if (!is_outer(f, corner)) {
    rings_add(f->out, corner->start);
    flatten_detour(f, corner, after->start);
    return false;
  }
  bool smooth_start = runs_smoothly(before, corner), smooth_end = runs_smoothly(corner, after);
  bool is_round = f->offset.join == GEOM2D_ROUND, is_smooth = smooth_start && smooth_end;
  double limit = is_round ? 0 : miter_limit(f, corner, is_smooth);
  bool by_tangents = is_round ? takes_tangents(f, corner, is_smooth) : limit > 0;
  if (!(by_tangents && smooth_start)) rings_add(f->out, corner->start);
  if (is_round)
    rings_add_chords(f->out, corner_arc(f, corner), by_tangents ? f->tangents : f->flattening);
  else if (by_tangents) flatten_miter(f, corner, limit);
  return by_tangents && smooth_end;
}

/* Adds `count` of a ring's `size` parts, from a corner on. */
static void flatten_parts(const Flattener *f, const CurvePart *ring, size_t size, size_t first,
                          size_t count) {
  bool skips_start = false;
  for (size_t i = first, before = (i ? i : size) - 1, after; count--; before = i, i = after) {
    after = i + 1 < size ? i + 1 : 0;
    if (ring[i].kind == SIDE && !skips_start) rings_add(f->out, ring[i].start);
    skips_start = ring[i].kind != SIDE && flatten_corner(f, &ring[before], &ring[i], &ring[after]);
  }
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

static Flattener flattener_for(Offset offset, Rings *out) {
  double error = offset_arc_error(offset);
  return (Flattener){offset, error, flattening_within(error, offset.safe),
                     flattening_within(error, true), out};
}

INTERNAL bool raw_curve_flatten(const RawCurve *raw, Rings *out) {
  if (raw->ends.count == 0) return true;
  Flattener f = flattener_for(raw->offset, out);
  if (f.offset.join == GEOM2D_ROUND && arcs_overflow(&f, &raw->parts)) return false;
  const size_t *ends = raw->ends.items;
  for (size_t ring = 0, start = 0; ring < raw->ends.count; start = ends[ring++]) {
    size_t size = ends[ring] - start;
    flatten_parts(&f, (const CurvePart *)raw->parts.items + start, size, 0, size);
    rings_end_ring(out);
  }
  return true;
}

INTERNAL void raw_curve_flatten_run(const RawCurve *raw, size_t first, size_t count, Rings *out) {
  ASSERT(raw->ends.count == 1 && raw->offset.join != GEOM2D_ROUND);
  Flattener f = flattener_for(raw->offset, out);
  flatten_parts(&f, raw->parts.items, raw->parts.count, first, count);
}
