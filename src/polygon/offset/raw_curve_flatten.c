/* Flattens a raw offset curve: turns its sides, joins and detours into the vertices of rings. */
#include "raw_curve.h"

typedef struct {
  const Offset *offset;
  double error;                       /* the tolerance, as a share of the distance */
  ArcFlattening flattening, tangents; /* as asked for, and with tangents at the same tolerance */
  Rings *out;
} Flattener;

/* Loop removal moves the ends of a round corner, so its kind is only settled now. */
static bool is_outer(const Flattener *f, const CurvePart *corner) {
  if (f->offset->join == GEOM2D_ROUND) return turns_outward(corner->from, corner->to);
  return corner->kind != INNER_CORNER;
}

static Arc corner_arc(const Flattener *f, const CurvePart *corner) {
  return (Arc){{corner->foot, f->offset->distance}, corner->from, corner->to};
}

/* Whether a side runs into a corner, or out of one, without a bend. */
static bool runs_smoothly(const CurvePart *before, const CurvePart *after) {
  return (before->kind == SIDE) != (after->kind == SIDE) && vec_equal(before->to, after->from);
}

/* Adds a miter that reaches at most `limit` distances from its vertex, and is cut off square there.
 * The limit must be past the straight line between the corner's ends. */
ALWAYS_INLINE void flatten_miter(const Flattener *f, const CurvePart *corner, double limit) {
  double distance = f->offset->distance, tangent = half_angle_tangent(corner->from, corner->to);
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
ALWAYS_INLINE double miter_limit(const Flattener *f, const CurvePart *corner, bool has_sides) {
  if (f->offset->join == GEOM2D_MITER && corner->kind != FLAT_END)
    return corner->kind == LINE_END ? 1 : f->offset->limit;
  if (corner->kind != OUTER_CORNER && (corner->from.x == 0 || corner->from.y == 0)) return 0;
  Vec middle = vec_times(vec_add(corner->from, corner->to), 0.5);
  double cosine = sqrt(vec_dot(middle, middle));
  if (has_sides && 1 - cosine < f->error && cosine * DEFAULT_MITER_LIMIT > 1) return HUGE_VAL;
  double clearance = lesser(f->offset->clearance / f->offset->distance, 1);
  return cosine < clearance ? clearance : 0;
}

/* Adds an inner corner's start, and the ring's vertex that it goes by. That is left out if rounding
 * error has swapped the ends of a very slight corner: the detour would then wind the wrong way, and
 * cut a crack. */
static void flatten_detour(const Flattener *f, const CurvePart *corner, Vec end) {
  rings_add(f->out, corner->start);
  if (vec_dot(corner->from, corner->to) <= 0 ||
      cross_sign(span(corner->foot, corner->start), span(corner->foot, end)) < 0)
    rings_add(f->out, corner->foot);
}

/* Whether an arc takes one step by tangents. */
static bool is_slight(const Flattener *f, const CurvePart *corner) {
  double step = f->tangents.step;
  return vec_dot(corner->from, corner->to) > 1 - step * step / 2 &&
         (arc_is_plainly_one_step(corner_arc(f, corner), f->tangents) ||
          arc_steps(corner_arc(f, corner), f->tangents) == 1);
}

/* These two add an outer corner's vertices up to, but without, the start of the part after it. They
 * return whether that start can be left out. It can if the vertices lie on the tangents at the
 * corner's ends, and a side runs straight on from there. */

/* A slight arc between two sides takes one vertex, where a chord would take two. */
ALWAYS_INLINE bool flatten_round(const Flattener *f, const CurvePart *corner, bool smooth_start,
                                 bool smooth_end, const ArcDivision *division) {
  if (smooth_start && smooth_end && is_slight(f, corner)) {
    rings_add(f->out,
              vec_step(corner->foot, tangents_meet(corner->from, corner->to), f->offset->distance));
    return true;
  }
  if (!(f->flattening.outside && smooth_start)) rings_add(f->out, corner->start);
  Arc arc = corner_arc(f, corner);
  rings_add_chords(f->out, &arc, division, f->flattening);
  return f->flattening.outside && smooth_end;
}

/* Only the corners round a point have no sides between them. */
ALWAYS_INLINE bool flatten_angular(const Flattener *f, const CurvePart *corner, bool has_sides) {
  double limit = miter_limit(f, corner, has_sides);
  if (limit == 0 || !has_sides) rings_add(f->out, corner->start);
  if (limit > 0) flatten_miter(f, corner, limit);
  return limit > 0 && has_sides;
}

static void divide_arcs(const Flattener *f, const CurvePart *parts, size_t count,
                        ArcDivision *divisions) {
  for (size_t i = 0; i < count && i < PARTS_IN_BATCH; i++) {
    if (parts[i].kind == SIDE || !is_outer(f, &parts[i])) continue;
    Arc arc = corner_arc(f, &parts[i]);
    arc_divide(&divisions[i], &arc, f->flattening);
  }
}

/* Adds `count` of a ring's `size` parts, from `first` on and round past the last. Those of one
 * batch have their arcs divided together. */
static void flatten_parts(const Flattener *f, const CurvePart *ring, size_t size, size_t first,
                          size_t count) {
  bool skips_start = false, is_round = f->offset->join == GEOM2D_ROUND;
  ArcDivision divisions[PARTS_IN_BATCH];
  ASSERT(!is_round || (first == 0 && count == size));
  for (size_t i = first, before = (i ? i : size) - 1, after; count--; before = i, i = after) {
    const CurvePart *part = &ring[i];
    after = i + 1 < size ? i + 1 : 0;
    if (is_round && i % PARTS_IN_BATCH == 0) divide_arcs(f, part, size - i, divisions);
    if (part->kind == SIDE) {
      if (!skips_start) rings_add(f->out, part->start);
      skips_start = false;
    } else if (!is_outer(f, part)) {
      flatten_detour(f, part, ring[after].start);
      skips_start = false;
    } else if (is_round) {
      skips_start =
          flatten_round(f, part, runs_smoothly(&ring[before], part),
                        runs_smoothly(part, &ring[after]), &divisions[i % PARTS_IN_BATCH]);
    } else {
      skips_start = flatten_angular(f, part, ring[after].kind == SIDE);
    }
  }
}

/* Whether the arcs would take too many vertices. Most raw curves pass if each is half a turn. */
static bool arcs_overflow(const Flattener *f, const CurvePart *all, size_t count) {
  double room = (double)MAX_COUNT - (double)f->out->vertices.count;
  if ((double)count * (4 / f->flattening.step + 2) <= room) return false;
  for (size_t i = 0; i < count; i++)
    if (all[i].kind != SIDE && is_outer(f, &all[i]))
      room -= arc_steps(corner_arc(f, &all[i]), f->flattening);
  return room < 0;
}

static void flattener_open(Flattener *f, const Offset *offset, Rings *out) {
  f->offset = offset;
  f->error = offset_arc_error(*offset);
  f->out = out;
  if (offset->join != GEOM2D_ROUND) return;
  f->flattening = flattening_within(f->error, offset->safe);
  f->tangents = flattening_within(f->error, true);
}

INTERNAL bool raw_curve_flatten(const RawCurve *raw, Rings *out) {
  if (raw->ends.count == 0) return true;
  Flattener f = {0};
  flattener_open(&f, &raw->offset, out);
  if (f.offset->join == GEOM2D_ROUND && arcs_overflow(&f, raw->parts, raw->count)) return false;
  const size_t *ends = raw->ends.items;
  for (size_t ring = 0, start = 0; ring < raw->ends.count; start = ends[ring++]) {
    size_t size = ends[ring] - start;
    flatten_parts(&f, raw->parts + start, size, 0, size);
    rings_end_ring(out);
  }
  return true;
}

INTERNAL void raw_curve_flatten_run(const RawCurve *raw, size_t first, size_t count, Rings *out) {
  ASSERT(raw->ends.count == 1 && raw->offset.join != GEOM2D_ROUND);
  Flattener f = {0};
  flattener_open(&f, &raw->offset, out);
  flatten_parts(&f, raw->parts, raw->count, first, count);
}

INTERNAL bool flatten_convex_corners(const Offset *offset, const CurvePart *corners, size_t count,
                                     Rings *out) {
  ASSERT(count <= PARTS_IN_BATCH);
  Flattener f = {0};
  flattener_open(&f, offset, out);
  bool is_round = offset->join == GEOM2D_ROUND;
  if (is_round && arcs_overflow(&f, corners, count)) return false;
  ArcDivision divisions[PARTS_IN_BATCH];
  if (is_round) divide_arcs(&f, corners, count, divisions);
  for (const CurvePart *corner = corners; corner < corners + count; corner++)
    if (!(is_round ? flatten_round(&f, corner, true, true, &divisions[corner - corners])
                   : flatten_angular(&f, corner, true)))
      rings_add(out, vec_step(corner->foot, corner->to, offset->distance));
  rings_end_ring(out);
  return true;
}
