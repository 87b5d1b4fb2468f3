#include "offset.h"

#include "../primitive/piece_piece.h"
#include "../shape/scan.h"
#include "overlay.h"
#include "track.h"

/* The tip of a longer miter is lost in the rounding of its sides' directions. */
#define LONGEST_MITER 0x1p40
/* Brings any finite coordinate within TRACK_RANGE. */
#define SHRUNK_SCALE 0x1p-5

/* A track, and what feeds it rings. It is laid at a smaller scale if it might overflow. */
typedef struct {
  Track track;
  double scale;
  List ring; /* of Vec */
} Tracer;

static void tracer_add_vertex(Tracer *t, Vec v) {
  v = vec_times(v, t->scale);
  if (t->ring.count == 0 || !vec_equal(v, ((Vec *)t->ring.items)[t->ring.count - 1]))
    LIST_PUSH(&t->ring, Vec, v);
}

static void tracer_add_run(Tracer *t, const Vec *vertices, uint32_t count, bool backward) {
  for (uint32_t i = 0; i < count; i++) tracer_add_vertex(t, vertices[backward ? count - 1 - i : i]);
}

static void tracer_end_ring(Tracer *t) {
  const Vec *ring = t->ring.items;
  uint32_t count = (uint32_t)t->ring.count;
  track_add_ring(&t->track, ring, count - (count > 1 && vec_equal(ring[0], ring[count - 1])));
  t->ring.count = 0;
}

/* A line is a ring that goes there and back. A closed one has no ends, and is a ring each way. */
static void trace_line(Tracer *t, const Vec *vertices, uint32_t count) {
  tracer_add_run(t, vertices, count, false);
  if (t->ring.count > 3 && vec_equal(vertices[0], vertices[count - 1])) tracer_end_ring(t);
  tracer_add_run(t, vertices, count, true);
  tracer_end_ring(t);
}

static void trace_segment(Tracer *t, Piece segment) {
  Vec ends[2] = {segment.a, segment.b};
  trace_line(t, ends, 2);
}

/* Whether an edge of a polygon shares a length with another. */
static bool is_retraced(const Shape *polygon, uint32_t index) {
  Piece edge = shape_piece(polygon, index);
  Scan scan;
  scan_piece(&scan, polygon, &edge, 0);
  for (Piece other; scan_next(&scan, &other);)
    if (scan.index != index && cross_sign(piece_span(edge), piece_span(other)) == 0 &&
        sides_collinear(staged_sides(&edge, &other)) &&
        boxes_meet(piece_bounds(edge), piece_bounds(other)) &&
        !piece_is_point(pieces_overlap(edge, other)))
      return true;
  return false;
}

static bool ring_is_point(const Outline *o, uint32_t ring) {
  for (uint32_t i = o->ring_starts[ring]; i < o->ring_starts[ring + 1]; i++)
    if (!piece_is_point(outline_edge(o, i))) return false;
  return true;
}

/* A polygon's spikes and collapsed rings belong to it though they enclose nothing, so they grow. */
static void trace_hairs(Tracer *t, const Shape *polygon) {
  const Outline *o = polygon->outline;
  if (o->validity != MAYBE_INVALID) return;
  for (uint32_t i = 0; i < o->edges; i++)
    if (is_retraced(polygon, i)) trace_segment(t, outline_edge(o, i));
  for (uint32_t ring = 0; ring < o->rings; ring++)
    if (ring_is_point(o, ring)) trace_line(t, o->vertices + o->ring_starts[ring], 1);
}

/* A solid shrinks as what is outside it grows, and that has the same rings, run backward. */
static bool trace_filled(Tracer *t, const Shape *solid, bool shrinks) {
  Rings rings;
  rings_open(&rings, t->ring.scratch);
  bool fits = solid_resolve(&rings, solid);
  RingsView view = rings_view(&rings);
  for (uint32_t ring = 0; fits && ring < view.count; ring++) {
    tracer_add_run(t, view_ring(view, ring), view_size(view, ring), shrinks);
    tracer_end_ring(t);
  }
  if (!shrinks && kind_has_outline(solid->kind)) trace_hairs(t, solid);
  else if (!shrinks && !rect_has_area(solid))
    trace_segment(t, piece_between(rect_box(solid).min, rect_box(solid).max));
  rings_close(&rings);
  return fits;
}

static bool trace_core(Tracer *t, const Shape *shape, bool shrinks) {
  if (shape_is_filled(shape)) return trace_filled(t, shape, shrinks);
  if (shape_is_single(shape)) trace_segment(t, single_piece(shape));
  else trace_line(t, shape->outline->vertices, shape->outline->count);
  return true;
}

/* The scale at which a shape's track stays within range. */
static double track_scale(const Shape *shape, Offset offset) {
  double reach =
      fabs(offset.distance) * (offset.join == MITER_JOIN ? lesser(offset.limit, LONGEST_MITER) : 1);
  return shape_magnitude(shape) + shape_radius(shape) + reach <= TRACK_RANGE ? 1 : SHRUNK_SCALE;
}

/* The offset of a shape's core, at a scale, that gives the offset of the shape. */
static Offset core_offset(const Shape *shape, Offset offset, double scale) {
  if (traits[shape->kind].rounded) {
    offset.join = ROUND_JOIN;
    offset.safe &= offset.distance >= 0; /* when it shrinks, plain chords are the safe ones */
  }
  offset.distance = offset.distance * scale + shape_radius(shape) * scale;
  if (offset.tolerance > 0) offset.tolerance = greater(offset.tolerance * scale, SMALLEST);
  offset.limit = lesser(offset.limit, LONGEST_MITER);
  /* Even scaled back, a miter this long is out of range, and beyond any shape that shrinks. */
  if (offset.limit * fabs(offset.distance) > 8 * TRACK_RANGE)
    offset.limit = 8 * TRACK_RANGE / fabs(offset.distance);
  return offset;
}

static void reverse_rings(Rings *r) {
  Vec *vertices = r->vertices.items;
  for (uint32_t ring = 0; ring < rings_count(r); ring++)
    for (uint32_t i = rings_start(r, ring), j = rings_start(r, ring + 1); i + 1 < j; i++, j--) {
      Vec first = vertices[i];
      vertices[i] = vertices[j - 1];
      vertices[j - 1] = first;
    }
}

/* Adds the curve at a scale, for a distance that is not 0 at that scale. If the shape shrinks,
 * `curve` must be empty. */
static bool add_curve(Rings *curve, const Shape *shape, Offset core, double scale) {
  bool shrinks = core.distance < 0;
  if (shrinks && !shape_is_filled(shape)) return true;
  core.distance = fabs(core.distance);
  Tracer t;
  t.scale = scale;
  track_open(&t.track, core, curve->vertices.scratch);
  list_open(&t.ring, curve->vertices.scratch, sizeof(Vec));
  bool fits = trace_core(&t, shape, shrinks) && track_draw(&t.track, curve);
  if (shrinks) reverse_rings(curve);
  list_close(&t.ring);
  track_close(&t.track);
  return fits;
}

/* Brings the vertices from `first` on back to full scale. */
static OffsetOutcome scale_back(Rings *r, size_t first, double scale) {
  Vec *vertices = r->vertices.items;
  for (size_t i = first; scale != 1 && i < r->vertices.count; i++) {
    vertices[i] = vec_times(vertices[i], 1 / scale);
    if (!vec_is_finite(vertices[i])) return OFFSET_OUT_OF_RANGE;
  }
  return OFFSET_MADE;
}

INTERNAL OffsetOutcome shape_offset(Rings *out, const Shape *shape, Offset offset) {
  ASSERT(shape_is_bounded(shape));
  double scale = track_scale(shape, offset);
  Offset core = core_offset(shape, offset, scale);
  if (core.distance == 0)
    return !shape_is_filled(shape) || solid_resolve(out, shape) ? OFFSET_MADE
                                                                : OFFSET_TOO_MANY_VERTICES;
  Rings curve;
  rings_open(&curve, out->vertices.scratch);
  bool fits = add_curve(&curve, shape, core, scale) && rings_resolve(out, &curve, POSITIVE_WINDING);
  rings_close(&curve);
  return fits ? scale_back(out, 0, scale) : OFFSET_TOO_MANY_VERTICES;
}

INTERNAL OffsetOutcome rings_add_grown(Rings *curve, const Shape *shape, Offset offset) {
  ASSERT(shape_is_bounded(shape) && offset.distance >= 0);
  double scale = track_scale(shape, offset);
  Offset core = core_offset(shape, offset, scale);
  size_t first = curve->vertices.count;
  if (core.distance > 0)
    return add_curve(curve, shape, core, scale) ? scale_back(curve, first, scale)
                                                : OFFSET_TOO_MANY_VERTICES;
  Rings valid;
  rings_open(&valid, curve->vertices.scratch);
  OffsetOutcome outcome = shape_offset(&valid, shape, offset);
  RingsView view = rings_view(&valid);
  for (uint32_t ring = 0; outcome == OFFSET_MADE && ring < view.count; ring++) {
    rings_add_all(curve, view_ring(view, ring), view_size(view, ring));
    rings_end_ring(curve);
  }
  rings_close(&valid);
  return outcome;
}
