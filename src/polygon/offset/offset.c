#include "offset.h"

#include "../../primitive/ring.h"
#include "../../shape/solid_view.h"
#include "../boolean/overlay.h"
#include "knots.h"
#include "lost_outline.h"

/* The tip of a longer miter is lost in the rounding of its sides' directions, which may even be
 * exactly opposite. */
#define LONGEST_MITER 0x1p40
/* Brings any finite coordinate within RAW_CURVE_RANGE. */
#define SHRUNK_SCALE 0x1p-5
/* How far the result's outline keeps from the shape's, as a share of the coordinates. It is 8 units
 * in their last place or more. Cleaning the shape, making the curve and resolving that each move an
 * edge by about one. */
#define LEAST_CLEARANCE 0x1p-49
/* With no more rings than this, their detours cross each other's too seldom to matter. */
#define MOST_RINGS_LEFT_APART 4
/* A speck is no larger than these shares. The second spares the true rings of a tiny offset. */
#define SPECK_OF_COORDINATES 0x1p-42
#define SPECK_OF_DISTANCE 0x1p-10

/* Turns a shape into rings, and feeds them to a raw curve. Coordinates are multiplied by `scale`,
 * which is below 1 if they might otherwise overflow. */
typedef struct {
  RawCurve raw;
  double scale;
  List ring;    /* of Vec: the one that is being gathered */
  Rings *curve; /* where the raw curve will be drawn */
  bool fits;    /* false once there are too many vertices */
} OffsetBuilder;

static void offset_add_vertex(OffsetBuilder *builder, Vec v) {
  v = vec_times(v, builder->scale);
  if (builder->ring.count == 0 ||
      !vec_equal(v, ((Vec *)builder->ring.items)[builder->ring.count - 1]))
    LIST_PUSH(&builder->ring, Vec, v);
}

static void offset_add_run(OffsetBuilder *builder, const Vec *vertices, uint32_t count,
                           bool backward) {
  for (uint32_t i = 0; i < count; i++)
    offset_add_vertex(builder, vertices[backward ? count - 1 - i : i]);
}

static void offset_end_ring(OffsetBuilder *builder) {
  const Vec *ring = builder->ring.items;
  uint32_t count = (uint32_t)builder->ring.count;
  count -= count > 1 && vec_equal(ring[0], ring[count - 1]);
  if (builder->raw.offset.join == GEOM2D_ROUND) raw_curve_add_ring(&builder->raw, ring, count);
  else if (builder->fits)
    builder->fits = rings_add_unknotted(builder->curve, &builder->raw, ring, count);
  builder->ring.count = 0;
}

/* An open polyline is offset as a ring that goes to its end and back. One that ends where it starts
 * has no ends to go round, and is offset as two rings, one each way. */
static void offset_line(OffsetBuilder *builder, const Vec *vertices, uint32_t count) {
  offset_add_run(builder, vertices, count, false);
  if (builder->ring.count > 3 && vec_equal(vertices[0], vertices[count - 1]))
    offset_end_ring(builder);
  offset_add_run(builder, vertices, count, true);
  offset_end_ring(builder);
}

static void offset_ring(OffsetBuilder *builder, RingsView rings, uint32_t ring, bool backward) {
  offset_add_run(builder, view_ring(rings, ring), view_size(rings, ring), backward);
  offset_end_ring(builder);
}

/* Whether a valid ring is offset toward its own interior, and is so narrow that none of that is
 * left: a small island that shrinks, or a small hole in a shape that grows. Such a ring is left
 * out, since its raw curve would be a knot in which every detour crosses every other. */
static bool ring_collapses(const OffsetBuilder *builder, const Vec *ring, uint32_t count,
                           bool shrinks) {
  Box bounds = vertices_bounds(ring, count);
  Vec size = vec_sub(vec_times(bounds.max, builder->scale), vec_times(bounds.min, builder->scale));
  return lesser(size.x, size.y) <= 2 * builder->raw.offset.distance &&
         ring_star_turn(ring, count) == (shrinks ? 1 : -1);
}

/* Whether a valid ring is offset away from its own interior, and is smaller than the distance. */
static bool ring_is_islet(const OffsetBuilder *builder, const Vec *ring, uint32_t count,
                          bool shrinks) {
  if (box_size(vertices_bounds(ring, count)) * builder->scale > builder->raw.offset.distance)
    return false;
  uint32_t least = ring_least_vertex(ring, count);
  Vec before = ring[(least ? least : count) - 1], after = ring[(least + 1) % count];
  return cross_sign(span(before, ring[least]), span(ring[least], after)) == (shrinks ? -1 : 1);
}

/* The detours of many islets would cross each other's, so each one's are resolved first. */
static void offset_valid_rings(OffsetBuilder *builder, RingsView rings, bool shrinks) {
  bool unites_islets =
      rings.count > MOST_RINGS_LEFT_APART && builder->raw.offset.join != GEOM2D_ROUND;
  for (uint32_t i = 0; i < rings.count; i++) {
    const Vec *ring = view_ring(rings, i);
    uint32_t count = view_size(rings, i), first = rings_count(builder->curve);
    if (ring_collapses(builder, ring, count, shrinks)) continue;
    offset_ring(builder, rings, i, shrinks);
    if (unites_islets && builder->fits && ring_is_islet(builder, ring, count, shrinks))
      builder->fits = rings_unite_from(builder->curve, first);
  }
}

static void add_scaled_rings(Rings *to, RingsView rings, double scale) {
  for (uint32_t ring = 0; ring < rings.count; ring++) {
    for (uint32_t i = view_start(rings, ring); i < rings.ends[ring]; i++)
      rings_add(to, vec_times(rings.vertices[i], scale));
    rings_end_ring(to);
  }
}

/* Offsets the vertices that have been gathered as a line with flat ends, if there are two. */
static void offset_end_run(OffsetBuilder *builder) {
  size_t count = builder->ring.count;
  if (count > 1) {
    Vec *back = list_reserve(&builder->ring, count - 2);
    memcpy(back, (Vec *)builder->ring.items + 1, (count - 2) * sizeof(Vec));
    vertices_reverse(back, count - 2);
    builder->ring.count += count - 2;
    builder->raw.has_flat_ends = true;
    offset_end_ring(builder);
    builder->raw.has_flat_ends = false;
  }
  builder->ring.count = 0;
}

/* Offsets both sides of each run of a given ring's edges that were not kept as they are. Where such
 * a run ends, it joins a valid ring, whose corner that is. */
static void offset_lost_runs(OffsetBuilder *builder, RingsView given, uint32_t index,
                             const EdgeSet *kept) {
  const Vec *ring = view_ring(given, index);
  uint32_t count = view_size(given, index), first = 0;
  while (first < count && !edge_set_has(kept, ring[first], ring[(first + 1) % count])) first++;
  if (first == count) {
    offset_ring(builder, given, index, false);
    offset_ring(builder, given, index, true);
    return;
  }
  for (uint32_t i = first + 1; i <= first + count; i++) {
    Vec edge[2] = {ring[i % count], ring[(i + 1) % count]};
    if (edge_set_has(kept, edge[0], edge[1])) offset_end_run(builder);
    else offset_add_run(builder, edge, 2, false);
  }
}

/* The same for a solid that shrinks. An edge that is retraced exactly has no outside beside it, so
 * it does not count. */
OUT_OF_LINE void offset_cracks(OffsetBuilder *builder, RingsView given, RingsView valid,
                               double magnitude, const EdgeSet *kept) {
  Rings border;
  rings_open(&border, builder->ring.scratch);
  rings_add_odd_edges(&border, given);
  const Vec *edge = border.vertices.items, *end = edge + border.vertices.count;
  if (outline_was_lost(rings_view(&border), valid, magnitude,
                       builder->raw.offset.distance / builder->scale))
    for (; edge < end; edge += 2) {
      if (!edge_set_has(kept, edge[0], edge[1])) offset_add_run(builder, edge, 2, false);
      offset_end_run(builder);
    }
  rings_close(&border);
}

OUT_OF_LINE void offset_lost_outline(OffsetBuilder *builder, RingsView given, RingsView valid,
                                     double magnitude, bool shrinks) {
  double distance = builder->raw.offset.distance / builder->scale;
  if (!outline_was_lost(given, valid, magnitude, distance)) return;
  EdgeSet kept;
  edge_set_open(&kept, valid, builder->ring.scratch);
  if (shrinks) offset_cracks(builder, given, valid, magnitude, &kept);
  else
    for (uint32_t ring = 0; ring < given.count; ring++)
      offset_lost_runs(builder, given, ring, &kept);
  edge_set_close(&kept);
}

/* Adds the raw curve of a rect or a polygon, and returns false if it has too many vertices.
 *
 * To shrink a solid is to grow what is outside it, which has the same rings run backward. */
static bool offset_filled(OffsetBuilder *builder, const Shape *solid, bool shrinks) {
  Rings valid, spare;
  rings_open(&valid, builder->ring.scratch);
  rings_open(&spare, builder->ring.scratch);
  RingsView given = solid_view(solid, &spare);
  bool fits = solid_resolve(&valid, solid);
  if (fits) offset_valid_rings(builder, rings_view(&valid), shrinks);
  if (fits && given.validity == MAYBE_INVALID)
    offset_lost_outline(builder, given, rings_view(&valid), shape_magnitude(solid), shrinks);
  rings_close(&spare);
  rings_close(&valid);
  return fits;
}

static bool offset_shape_core(OffsetBuilder *builder, const Shape *shape, bool shrinks) {
  if (shape_is_filled(shape)) return offset_filled(builder, shape, shrinks);
  if (shape_is_single(shape))
    offset_line(builder, (Vec[2]){single_piece(shape).a, single_piece(shape).b}, 2);
  else offset_line(builder, shape->outline->vertices, shape->outline->count);
  return true;
}

/* The clearance for coordinates that reach a magnitude and a radius past that. Subnormals round as
 * the least normal number does. */
static double least_clearance(double magnitude, double radius) {
  return LEAST_CLEARANCE * greater(magnitude, DBL_MIN) + LEAST_CLEARANCE * radius;
}

/* Raises a distance that is less than a clearance. Arcs take no more chords for that, and a long
 * miter gets no longer. */
static Offset offset_at_least(Offset offset, double clearance) {
  double size = fabs(offset.distance);
  if (size >= clearance || size == 0 || offset.safe) return offset;
  offset.distance = offset.distance > 0 ? clearance : -clearance;
  if (offset.tolerance > 0 && offset.tolerance < clearance)
    offset.tolerance = greater(offset.tolerance, lesser(offset.tolerance / size, 1) * clearance);
  offset.limit =
      greater(offset.limit * (size / clearance), lesser(offset.limit, DEFAULT_MITER_LIMIT));
  return offset;
}

/* Whether chords round a circle or capsule that grows might cut into the shape itself. */
static bool chords_cut_shape(Offset core, double radius) {
  double step = flattening_within(offset_arc_error(core), false).step;
  return core.distance * (1 - step * step / 8) < radius + core.clearance;
}

/* The scale at which a shape's raw curve stays within range. */
static double raw_curve_scale(const Shape *shape, Offset offset) {
  double reach = fabs(offset.distance) *
                 (offset.join == GEOM2D_MITER ? lesser(offset.limit, LONGEST_MITER) : 1);
  return shape_magnitude(shape) + shape_radius(shape) + reach <= RAW_CURVE_RANGE ? 1 : SHRUNK_SCALE;
}

/* The offset of a shape's core, at a scale, that gives the offset of the shape. */
static Offset core_offset(const Shape *shape, Offset offset, double scale) {
  double growth = offset.distance, radius = shape_radius(shape) * scale;
  offset.distance = growth * scale + radius;
  offset.clearance = least_clearance(shape_magnitude(shape) * scale, fabs(offset.distance));
  if (offset.tolerance > 0) offset.tolerance = greater(offset.tolerance * scale, SMALLEST);
  if (traits[shape->kind].has_radius) {
    offset.join = GEOM2D_ROUND;
    offset.safe &= growth >= 0; /* when it shrinks, plain chords are the safe ones */
    offset.safe |= growth > 0 && radius > 0 && chords_cut_shape(offset, radius);
  }
  offset.limit = lesser(offset.limit, LONGEST_MITER);
  /* Even scaled back, a miter this long is out of range, and beyond any shape that shrinks. */
  if (offset.limit * fabs(offset.distance) > 8 * RAW_CURVE_RANGE)
    offset.limit = 8 * RAW_CURVE_RANGE / fabs(offset.distance);
  return offset;
}

static void offset_builder_open(OffsetBuilder *builder, Rings *curve, Offset offset, double scale) {
  builder->scale = scale;
  builder->curve = curve;
  builder->fits = true;
  raw_curve_open(&builder->raw, offset, curve->vertices.scratch);
  list_open(&builder->ring, curve->vertices.scratch, sizeof(Vec));
}

static void offset_builder_close(OffsetBuilder *builder) {
  list_close(&builder->ring);
  raw_curve_close(&builder->raw);
}

/* Adds the curve at a scale, for a distance that is not 0 at that scale. If the shape shrinks,
 * `curve` must be empty. */
static bool add_curve(Rings *curve, const Shape *shape, Offset core, double scale) {
  bool shrinks = core.distance < 0;
  if (shrinks && !shape_is_filled(shape)) return true;
  core.distance = fabs(core.distance);
  OffsetBuilder builder;
  offset_builder_open(&builder, curve, core, scale);
  bool fits = offset_shape_core(&builder, shape, shrinks) && builder.fits &&
              raw_curve_flatten(&builder.raw, curve);
  if (shrinks) rings_reverse(curve);
  offset_builder_close(&builder);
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

INTERNAL void rings_drop_specks(Rings *valid, double magnitude, double distance) {
  double speck = lesser(SPECK_OF_COORDINATES * magnitude, SPECK_OF_DISTANCE * fabs(distance));
  Vec *vertices = valid->vertices.items;
  uint32_t *ends = valid->ends.items, rings = 0, count = 0;
  for (uint32_t ring = 0, start = 0, end; ring < rings_count(valid); ring++, start = end) {
    end = ends[ring];
    if (box_size(vertices_bounds(vertices + start, end - start)) <= speck) continue;
    if (count < start) memmove(vertices + count, vertices + start, (end - start) * sizeof(Vec));
    ends[rings++] = count += end - start;
  }
  /* A vertex where a speck touched may now be in the middle of a straight edge. */
  if (rings < rings_count(valid)) valid->validity = MAYBE_INVALID;
  valid->ends.count = rings;
  valid->vertices.count = count;
}

INTERNAL OffsetOutcome shape_offset(Rings *out, const Shape *shape, Offset offset) {
  ASSERT(shape_is_bounded(shape));
  offset = offset_at_least(offset, least_clearance(shape_magnitude(shape), shape_radius(shape)));
  double scale = raw_curve_scale(shape, offset);
  Offset core = core_offset(shape, offset, scale);
  if (core.distance == 0)
    return !shape_is_filled(shape) || solid_resolve(out, shape) ? OFFSET_MADE
                                                                : OFFSET_TOO_MANY_VERTICES;
  Rings curve;
  rings_open(&curve, out->vertices.scratch);
  bool fits = add_curve(&curve, shape, core, scale) && rings_resolve(out, &curve, POSITIVE_WINDING);
  rings_close(&curve);
  if (!fits) return OFFSET_TOO_MANY_VERTICES;
  rings_drop_specks(out, shape_magnitude(shape) * scale + fabs(core.distance), core.distance);
  return scale_back(out, 0, scale);
}

INTERNAL OffsetOutcome rings_add_grown(Rings *curve, RingsView rings, Offset offset) {
  ASSERT(offset.distance >= 0 && offset.join == GEOM2D_ROUND && offset.tolerance == 0);
  if (rings.count == 0) return OFFSET_MADE;
  double magnitude = box_magnitude(vertices_bounds(rings.vertices, view_vertices(rings)));
  if (!(magnitude <= DBL_MAX && offset.distance <= DBL_MAX)) return OFFSET_OUT_OF_RANGE;
  double scale = magnitude + offset.distance <= RAW_CURVE_RANGE ? 1 : SHRUNK_SCALE;
  offset.distance *= scale;
  if (offset.distance == 0) {
    add_scaled_rings(curve, rings, 1);
    return OFFSET_MADE;
  }
  size_t first = curve->vertices.count;
  OffsetBuilder builder;
  offset_builder_open(&builder, curve, offset, scale);
  if (rings.validity != MAYBE_INVALID) offset_valid_rings(&builder, rings, false);
  else
    for (uint32_t ring = 0; ring < rings.count; ring++) offset_ring(&builder, rings, ring, false);
  bool fits = raw_curve_flatten(&builder.raw, curve);
  offset_builder_close(&builder);
  return fits ? scale_back(curve, first, scale) : OFFSET_TOO_MANY_VERTICES;
}
