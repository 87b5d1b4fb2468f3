/* Turning a track into vertices. */
#include "raw_curve.h"

typedef struct {
  Offset offset;
  Chording chording, tangents; /* as asked for, and with tangents at the same tolerance */
  Rings *out;
} Pen;

/* Rolling moves the ends of a round corner, so its kind is only settled now. */
static bool is_outer(const Pen *pen, const Stretch *corner) {
  if (pen->offset.join == GEOM2D_ROUND) return turns_outward(corner->from, corner->to);
  return corner->kind != INNER_CORNER;
}

static Arc corner_arc(const Pen *pen, const Stretch *corner) {
  return (Arc){{corner->foot, pen->offset.distance}, corner->from, corner->to};
}

/* Whether a side runs into a corner, or out of one, without a bend. */
static bool runs_smoothly(const Stretch *before, const Stretch *after) {
  return (before->kind == SIDE) != (after->kind == SIDE) && vec_equal(before->to, after->from);
}

/* A miter that would reach too far is cut off square. A line's end is cut off at the distance. */
static void draw_miter(const Pen *pen, const Stretch *corner) {
  double distance = pen->offset.distance, tangent = half_angle_tangent(corner->from, corner->to);
  double limit = corner->kind == LINE_END ? 1 : pen->offset.limit;
  if (tangent * tangent <= limit * limit - 1) {
    rings_add(pen->out, sides_crossing(corner->foot, corner->from, corner->to, tangent, distance));
    return;
  }
  double cosine = 1 / sqrt(1 + tangent * tangent), sine = tangent < HUGE_VAL ? tangent * cosine : 1;
  double run = lesser((limit - cosine) / sine, tangent);
  Vec first = vec_step(corner->from, vec_left(corner->from), run);
  Vec second = vec_step(corner->to, vec_right(corner->to), run);
  rings_add(pen->out, vec_step(corner->foot, first, distance));
  rings_add(pen->out, vec_step(corner->foot, second, distance));
}

/* If rounding has swapped the ends of a slight inner corner, its detour would wind the wrong way
 * and cut a crack to the vertex. */
static void draw_detour(const Pen *pen, const Stretch *corner, Vec end) {
  if (vec_dot(corner->from, corner->to) <= 0 ||
      cross_sign(span(corner->foot, corner->start), span(corner->foot, end)) < 0)
    rings_add(pen->out, corner->foot);
}

/* Whether a corner is drawn by carrying on the straight lines that lead to it and from it. So is an
 * arc of one step between two sides, which then takes one vertex and not two. */
static bool is_drawn_by_tangents(const Pen *pen, const Stretch *corner, bool is_smooth) {
  if (!is_outer(pen, corner) || pen->offset.join == GEOM2D_BEVEL) return false;
  if (pen->offset.join == GEOM2D_MITER || pen->chording.outside) return true;
  double step = pen->tangents.step;
  return is_smooth && vec_dot(corner->from, corner->to) > 1 - step * step / 2 &&
         arc_steps(corner_arc(pen, corner), pen->tangents) == 1;
}

/* Draws a corner up to, but without, the start of the stretch after it. Returns whether that start
 * would be in the middle of a straight line. */
static bool draw_corner(const Pen *pen, const Stretch *before, const Stretch *corner,
                        const Stretch *after) {
  bool smooth_start = runs_smoothly(before, corner), smooth_end = runs_smoothly(corner, after);
  bool by_tangents = is_drawn_by_tangents(pen, corner, smooth_start && smooth_end);
  if (!(by_tangents && smooth_start)) rings_add(pen->out, corner->start);
  if (!is_outer(pen, corner)) draw_detour(pen, corner, after->start);
  else if (pen->offset.join == GEOM2D_MITER) draw_miter(pen, corner);
  else if (pen->offset.join == GEOM2D_ROUND)
    rings_add_chords(pen->out, corner_arc(pen, corner),
                     by_tangents ? pen->tangents : pen->chording);
  return by_tangents && smooth_end;
}

static void draw_ring(const Pen *pen, const Stretch *ring, size_t count) {
  bool skips_start = false;
  for (size_t i = 0; i < count; i++) {
    if (ring[i].kind == SIDE && !skips_start) rings_add(pen->out, ring[i].start);
    skips_start = ring[i].kind != SIDE && draw_corner(pen, &ring[(i ? i : count) - 1], &ring[i],
                                                      &ring[i + 1 < count ? i + 1 : 0]);
  }
  rings_end_ring(pen->out);
}

/* Whether the arcs would take too many vertices. Most tracks pass if each is half a turn. */
static bool arcs_overflow(const Pen *pen, const List *stretches) {
  const Stretch *all = stretches->items;
  double room = (double)MAX_COUNT - (double)pen->out->vertices.count;
  if ((double)stretches->count * (4 / pen->chording.step + 2) <= room) return false;
  for (size_t i = 0; i < stretches->count; i++)
    if (all[i].kind != SIDE && is_outer(pen, &all[i]))
      room -= arc_steps(corner_arc(pen, &all[i]), pen->chording);
  return room < 0;
}

INTERNAL bool track_draw(const Track *track, Rings *out) {
  Offset offset = track->offset;
  double error =
      offset.tolerance > 0 ? greater(offset.tolerance / offset.distance, DBL_MIN) : CHORD_ERROR;
  Pen pen = {offset, chording_within(error, offset.safe), chording_within(error, true), out};
  if (offset.join == GEOM2D_ROUND && arcs_overflow(&pen, &track->stretches)) return false;
  const size_t *ends = track->ends.items;
  for (size_t ring = 0, start = 0; ring < track->ends.count; start = ends[ring++])
    draw_ring(&pen, (const Stretch *)track->stretches.items + start, ends[ring] - start);
  return true;
}
