#include "shape_curve.h"

#include "../../shape/solid_view.h"
#include "../boolean/overlay.h"
#include "../boolean/ring_order.h"
#include "knots.h"
#include "lost_outline.h"

/* With fewer rings than this, their detours cross each other's too seldom to matter. */
#define MANY_RINGS 5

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

/* For a ring at the builder's scale, in which no vertex equals the next. */
static void offset_follow(OffsetBuilder *builder, const Vec *ring, uint32_t count) {
  if (builder->raw.offset.join == GEOM2D_ROUND) raw_curve_add_ring(&builder->raw, ring, count);
  else if (builder->fits)
    builder->fits = rings_add_unknotted(builder->curve, &builder->raw, ring, count);
}

static void offset_end_ring(OffsetBuilder *builder) {
  const Vec *ring = builder->ring.items;
  uint32_t count = (uint32_t)builder->ring.count;
  offset_follow(builder, ring, count - (count > 1 && vec_equal(ring[0], ring[count - 1])));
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
  bool unites_islets = rings.count >= MANY_RINGS && builder->raw.offset.join != GEOM2D_ROUND;
  for (uint32_t i = 0; i < rings.count; i++) {
    const Vec *ring = view_ring(rings, i);
    uint32_t count = view_size(rings, i), first = rings_count(builder->curve);
    if ((shrinks || rings.count > 1) && ring_collapses(builder, ring, count, shrinks)) continue;
    if (shrinks || builder->scale != 1) offset_ring(builder, rings, i, shrinks);
    else offset_follow(builder, ring, count);
    if (unites_islets && builder->fits && ring_is_islet(builder, ring, count, shrinks))
      builder->fits = rings_unite_from(builder->curve, first);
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

/* Cleans one ring that is plainly simple, as the overlay would, and returns false for any other: it
 * then turns left, starts at its least vertex, and has none in the middle of a straight edge. */
static bool clean_simple_ring(Rings *out, RingsView given) {
  if (given.count != 1) return false;
  const Vec *ring = given.vertices;
  uint32_t count = given.ends[0];
  int turn = given.convex_turn ? given.convex_turn : ring_star_turn(ring, count);
  if (!turn) return false;
  Vec *turns = list_reserve(&out->vertices, count);
  bool repeats = false;
  out->vertices.count = ring_copy_turns(turns, ring, count, NULL, &repeats);
  if (turn < 0) vertices_reverse(turns, out->vertices.count);
  rings_end_ring(out);
  rings_put_in_order(out);
  return true;
}

/* Adds the raw curve of a rect or a polygon, and returns false if it has too many vertices.
 *
 * To shrink a solid is to grow what is outside it, which has the same rings run backward. */
static bool offset_filled(OffsetBuilder *builder, const Shape *solid, bool shrinks) {
  Rings cleaned, spare;
  rings_open(&cleaned, builder->ring.scratch);
  rings_open(&spare, builder->ring.scratch);
  RingsView given = solid_view(solid, &spare);
  bool is_valid = given.validity != MAYBE_INVALID;
  bool is_whole = is_valid || clean_simple_ring(&cleaned, given);
  bool fits = is_whole || solid_resolve(&cleaned, solid);
  if (fits) offset_valid_rings(builder, is_valid ? given : rings_view(&cleaned), shrinks);
  if (fits && !is_whole)
    offset_lost_outline(builder, given, rings_view(&cleaned), shape_magnitude(solid), shrinks);
  rings_close(&spare);
  rings_close(&cleaned);
  return fits;
}

static bool offset_shape_core(OffsetBuilder *builder, const Shape *shape, bool shrinks) {
  if (shape_is_filled(shape)) return offset_filled(builder, shape, shrinks);
  if (shape_is_single(shape))
    offset_line(builder, (Vec[2]){single_piece(shape).a, single_piece(shape).b}, 2);
  else offset_line(builder, shape->outline->vertices, shape->outline->count);
  return true;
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

OUT_OF_LINE bool draw_any_curve(Rings *curve, const Shape *shape, Offset core, double scale) {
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

/* A small convex solid that grows needs no cleaning, and makes no loops, so this shortcut saves it
 * a quarter of the work. Returns false for any other shape, having added nothing. */
OUT_OF_LINE bool draw_convex_curve(Rings *curve, const Shape *solid, const Offset *core,
                                   bool *fits) {
  Vec box[4];
  const Vec *ring = box;
  uint32_t count = 4;
  if (shape_core(solid) == CORE_BOX) {
    for (uint32_t i = 0; i < count; i++) box[i] = box_corner(rect_box(solid), i);
  } else {
    if (solid->outline->rings > 1) return false;
    ring = solid->outline->vertices;
    count = solid->outline->count;
  }
  CurvePart corners[PARTS_IN_BATCH];
  if (!list_convex_corners(corners, ring, count, core->distance)) return false;
  *fits = flatten_convex_corners(core, corners, count, curve);
  return true;
}

INTERNAL bool draw_shape_curve(Rings *curve, const Shape *shape, const Offset *core, double scale) {
  bool fits = false;
  if (core->distance > 0 && scale == 1 && shape_is_filled(shape) &&
      draw_convex_curve(curve, shape, core, &fits))
    return fits;
  return draw_any_curve(curve, shape, *core, scale);
}

INTERNAL bool draw_rings_curve(Rings *curve, RingsView rings, Offset offset, double scale) {
  OffsetBuilder builder;
  offset_builder_open(&builder, curve, offset, scale);
  if (rings.validity != MAYBE_INVALID) offset_valid_rings(&builder, rings, false);
  else
    for (uint32_t ring = 0; ring < rings.count; ring++) offset_ring(&builder, rings, ring, false);
  bool fits = raw_curve_flatten(&builder.raw, curve);
  offset_builder_close(&builder);
  return fits;
}
