#include "offset.h"

#include "../../primitive/ring.h"
#include "../boolean/overlay.h"
#include "../convex_hull.h"
#include "raw_curve.h"
#include "shape_curve.h"

/* The tip of a longer miter is lost in the rounding of its sides' directions, which may even be
 * exactly opposite. */
#define LONGEST_MITER 0x1p40
/* Brings any finite coordinate within RAW_CURVE_RANGE. */
#define SHRUNK_SCALE 0x1p-5
/* How far the result's outline keeps from the shape's, as a share of the coordinates. It is 8 units
 * in their last place or more. Cleaning the shape, making the curve and resolving that each move an
 * edge by about one. */
#define LEAST_CLEARANCE 0x1p-49
/* A speck is no larger than these shares. The second spares the true rings of a tiny offset. */
#define SPECK_OF_COORDINATES 0x1p-42
#define SPECK_OF_DISTANCE 0x1p-10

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
static double raw_curve_scale(const Shape *shape, double magnitude, Offset offset) {
  double reach = fabs(offset.distance) *
                 (offset.join == GEOM2D_MITER ? lesser(offset.limit, LONGEST_MITER) : 1);
  return magnitude + shape_radius(shape) + reach <= RAW_CURVE_RANGE ? 1 : SHRUNK_SCALE;
}

/* The offset of a shape's core, at a scale, that gives the offset of the shape. */
static Offset core_offset(const Shape *shape, double magnitude, Offset offset, double scale) {
  double growth = offset.distance, radius = shape_radius(shape) * scale;
  offset.distance = growth * scale + radius;
  offset.clearance = least_clearance(magnitude * scale, fabs(offset.distance));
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

/* Whether a solid shrinks by half of its box's width or more, so that nothing is left. That spares
 * it a curve whose rounding might be larger than the solid. Bevels may leave something. */
static bool solid_vanishes(const Shape *solid, Offset offset) {
  if (offset.distance >= 0 || offset.join == GEOM2D_BEVEL) return false;
  Box box = core_bounds(solid);
  Vec half = vec_sub(vec_times(box.max, 0.5), vec_times(box.min, 0.5));
  return lesser(half.x, half.y) <= -offset.distance;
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

INLINE bool is_speck_ring(const Vec *ring, uint32_t size, double speck) {
  return vec_max_norm(vec_sub(ring[1], ring[0])) <= speck &&
         box_size(vertices_bounds(ring, size)) <= speck;
}

OUT_OF_LINE bool hull_is_thin(const Vec *ring, uint32_t size, double width, Scratch *scratch) {
  List hull;
  list_open(&hull, scratch, sizeof(Vec));
  convex_hull(&hull, ring, size);
  bool is_thin = ring_is_thin(hull.items, (uint32_t)hull.count, width);
  list_close(&hull);
  return is_thin;
}

/* Whether a valid ring fits between two lines that are less than a width apart. It is exact, so no
 * hole outlasts its outer ring. Most rings show by their first three vertices that they do not. */
INLINE bool is_sliver_ring(const Vec *ring, uint32_t size, double width, Scratch *scratch) {
  Doubles u = doubles_sub(doubles_load(ring + 1), doubles_load(ring));
  Doubles v = doubles_sub(doubles_load(ring + 2), doubles_load(ring));
  Rough area = rough_turn_of(u, v);
  double length = sum_of_lanes(doubles_add(doubles_abs(u), doubles_abs(v)));
  return !(fabs(area.value) - rough_bound(area) > 2 * width * length) &&
         hull_is_thin(ring, size, width, scratch);
}

/* rings_drop_specks, which also drops the rings that are thinner than `width`, unless that is 0. */
static void drop_specks_and_slivers(Rings *valid, double magnitude, double distance, double width) {
  double speck = lesser(SPECK_OF_COORDINATES * magnitude, SPECK_OF_DISTANCE * fabs(distance));
  width = lesser(width, speck);
  Vec *vertices = valid->vertices.items;
  uint32_t *ends = valid->ends.items, rings = 0, count = 0;
  for (uint32_t ring = 0, start = 0, end; ring < rings_count(valid); ring++, start = end) {
    end = ends[ring];
    if (is_speck_ring(vertices + start, end - start, speck) ||
        (width > 0 && is_sliver_ring(vertices + start, end - start, width, valid->ends.scratch)))
      continue;
    if (count < start) memmove(vertices + count, vertices + start, (end - start) * sizeof(Vec));
    ends[rings++] = count += end - start;
  }
  /* A vertex where a speck touched may now be in the middle of a straight edge. */
  if (rings < rings_count(valid)) valid->validity = MAYBE_INVALID;
  valid->ends.count = rings;
  valid->vertices.count = count;
}

INTERNAL void rings_drop_specks(Rings *valid, double magnitude, double distance) {
  drop_specks_and_slivers(valid, magnitude, distance, 0);
}

/* A ring that is thinner than this is rounding's work: where two sides all but meet, or where the
 * rectangle of a tiny edge has stuck out past the chords, and been pinched off. With bevels such a
 * rectangle may be all that a line grows to, and a safe offset may need it to hold the true one. */
static double sliver_width(Offset core) {
  return core.join == GEOM2D_BEVEL || core.safe ? 0 : core.clearance;
}

INTERNAL OffsetOutcome shape_offset(Rings *out, const Shape *shape, Offset offset) {
  ASSERT(shape_is_bounded(shape));
  double magnitude = shape_magnitude(shape);
  offset = offset_at_least(offset, least_clearance(magnitude, shape_radius(shape)));
  if (shape_is_filled(shape) && solid_vanishes(shape, offset)) return OFFSET_MADE;
  double scale = raw_curve_scale(shape, magnitude, offset);
  Offset core = core_offset(shape, magnitude, offset, scale);
  if (core.distance == 0)
    return !shape_is_filled(shape) || solid_resolve(out, shape) ? OFFSET_MADE
                                                                : OFFSET_TOO_MANY_VERTICES;
  Rings curve;
  rings_open(&curve, out->vertices.scratch);
  bool fits =
      draw_shape_curve(&curve, shape, &core, scale) && rings_resolve(out, &curve, POSITIVE_WINDING);
  rings_close(&curve);
  if (!fits) return OFFSET_TOO_MANY_VERTICES;
  drop_specks_and_slivers(out, magnitude * scale + fabs(core.distance), core.distance,
                          sliver_width(core));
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
    rings_add_view(curve, rings, 0);
    return OFFSET_MADE;
  }
  size_t first = curve->vertices.count;
  bool fits = draw_rings_curve(curve, rings, offset, scale);
  return fits ? scale_back(curve, first, scale) : OFFSET_TOO_MANY_VERTICES;
}
