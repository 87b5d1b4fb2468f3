#include "free_space.h"

#include "../arrangement/event_point.h"
#include "../polygon/boolean/overlay.h"
#include "../shape/scan.h"
#include "../shape/solid_view.h"

/* The slack, as a share of the area's largest coordinate. It covers the rounding of both walls of a
 * corridor, of their offsets, and of the crossings on those. */
#define CLEARANCE_SLACK 0x1p-46
/* But it is never more than this share of the radius, however vast the area. */
#define MAX_SLACK_SHARE 0x1p-10

/* Half the thickness of a thin wall, as a share of its largest coordinate. Rounding its crossings
 * with other walls must not wear it through. */
#define WALL_THICKNESS 0x1p-46
/* It tapers to each end over this many times that, so that a path bends at the very end. */
#define WALL_TAPER 0x1p8

typedef struct {
  Offset growth;
  List solids; /* of Shape: those that are filled, which are added last */
  Rings curve; /* of the grown obstacles, unresolved */
} Obstacles;

/* Adds a thin hexagon round a segment ab. Its other four vertices are beside the two `shoulders`:
 *
 *        +-----------------+
 *     a <                   > b
 *        +-----------------+
 */
static void add_thin_wall(Rings *curve, Piece wall, double thickness) {
  if (piece_is_point(wall)) return;
  Vec along = span_unit(piece_span(wall)), taper = vec_times(along, WALL_TAPER * thickness);
  Vec shoulders[2] = {vec_add(wall.a, taper), vec_sub(wall.b, taper)};
  if (box_size(piece_bounds(wall)) < 4 * WALL_TAPER * thickness)
    shoulders[0] = shoulders[1] = box_centre(piece_bounds(wall));
  Box doubles = box_grown(box_at(vec(0, 0)), DBL_MAX);
  for (int end = 0; end < 2; end++, thickness = -thickness) {
    rings_add(curve, end ? wall.b : wall.a);
    for (int i = 0; i < 2; i++)
      rings_add(curve,
                box_clamp(doubles, vec_step(shoulders[i ^ end], vec_right(along), thickness)));
  }
  rings_end_ring(curve);
}

INLINE double wall_thickness(const Shape *s) {
  return greater(shape_magnitude(s) * WALL_THICKNESS, 16 * SMALLEST);
}

/* Adds a segment as an obstacle: grown by the radius, or as a thin wall if that is thicker. */
static OffsetOutcome add_segment_obstacle(Obstacles *o, Piece wall) {
  Shape segment = shape_of_piece(wall);
  double thickness = wall_thickness(&segment);
  if (o->growth.distance > thickness) return rings_add_grown(&o->curve, &segment, o->growth);
  add_thin_wall(&o->curve, wall, thickness);
  return OFFSET_MADE;
}

/* Whether an edge of a polygon is a point, or shares a length with another. */
OUT_OF_LINE bool may_enclose_nothing(const Shape *polygon, uint32_t index) {
  Piece edge = shape_piece(polygon, index);
  Box own = piece_bounds(edge);
  if (piece_is_point(edge)) return true;
  Scan scan;
  scan_piece(&scan, polygon, &edge, 0);
  for (Piece other; scan_next(&scan, &other);) {
    if (scan.index == index || vec_equal(box_clamp(own, other.a), box_clamp(own, other.b)))
      continue;
    if (!orientation(edge.a, edge.b, other.a) && !orientation(edge.a, edge.b, other.b)) return true;
  }
  return false;
}

/* A polygon's spikes and collapsed rings enclose nothing, but they are in the way. */
static OffsetOutcome add_spikes(Obstacles *o, const Shape *polygon) {
  const Outline *outline = polygon->outline;
  OffsetOutcome outcome = OFFSET_MADE;
  if (view_turn(outline_view(outline)) != 0) return outcome;
  for (uint32_t i = 0; i < outline->edges && outcome == OFFSET_MADE; i++)
    if (may_enclose_nothing(polygon, i))
      outcome = add_segment_obstacle(o, outline_edge(outline, i));
  return outcome;
}

static OffsetOutcome add_obstacle(Obstacles *o, const Shape *s) {
  if (shape_core(s) == CORE_BOX && !rect_has_area(s))
    return add_segment_obstacle(o, piece_between(rect_box(s).min, rect_box(s).max));
  if (shape_is_filled(s)) {
    shape_copy(list_add(&o->solids), s);
    return kind_has_outline(s->kind) ? add_spikes(o, s) : OFFSET_MADE;
  }
  if (o->growth.distance + shape_radius(s) > wall_thickness(s))
    return rings_add_grown(&o->curve, s, o->growth);
  OffsetOutcome outcome = OFFSET_MADE;
  for (uint32_t i = 0; i < shape_pieces(s) && outcome == OFFSET_MADE; i++)
    outcome = add_segment_obstacle(o, shape_piece(s, i));
  return outcome;
}

/* Adds the union of the solids, so that tiles become one wall before their corners are rounded. */
OUT_OF_LINE OffsetOutcome add_united(Obstacles *o) {
  const Shape *solids = o->solids.items;
  Scratch *scratch = o->solids.scratch;
  Rings united;
  rings_open(&united, scratch);
  OffsetOutcome outcome =
      solids_unite(&united, solids, o->solids.count) ? OFFSET_MADE : OFFSET_TOO_MANY_VERTICES;
  if (outcome == OFFSET_MADE && rings_count(&united)) {
    List memory;
    size_t bytes = outline_bytes(united.vertices.count, rings_count(&united), true);
    Shape polygon = {.kind = GEOM2D_POLYGON};
    polygon.outline = outline_of_valid(list_open_array(&memory, scratch, 1, bytes),
                                       rings_view(&united), 0, scratch);
    outcome = rings_add_grown(&o->curve, &polygon, o->growth);
    list_close(&memory);
  }
  rings_close(&united);
  return outcome;
}

/* Uniting rounds, which may bend an edge away from a tip that touches it. So with no radius to
 * close that gap, everything waits for the one rounding at the end. */
static OffsetOutcome add_solids(Obstacles *o) {
  if (o->solids.count > 1 && o->growth.distance > 0) return add_united(o);
  const Shape *solids = o->solids.items;
  OffsetOutcome outcome = OFFSET_MADE;
  for (size_t i = 0; i < o->solids.count && outcome == OFFSET_MADE; i++)
    outcome = rings_add_grown(&o->curve, &solids[i], o->growth);
  return outcome;
}

/* Takes grown obstacles out of a space. */
OUT_OF_LINE OffsetOutcome subtract_obstacles(Rings *out, const Rings *space, Offset growth,
                                             const Shape *const *obstacles, size_t count) {
  Obstacles o;
  o.growth = growth;
  list_open(&o.solids, out->vertices.scratch, sizeof(Shape));
  rings_open(&o.curve, out->vertices.scratch);
  OffsetOutcome outcome = OFFSET_MADE;
  for (size_t i = 0; i < count && outcome == OFFSET_MADE; i++)
    outcome = add_obstacle(&o, obstacles[i]);
  if (outcome == OFFSET_MADE) outcome = add_solids(&o);
  if (outcome == OFFSET_MADE && !rings_combine(out, space, &o.curve, POSITIVE_WINDING, DIFFERENCE))
    outcome = OFFSET_TOO_MANY_VERTICES;
  rings_close(&o.curve);
  list_close(&o.solids);
  return outcome;
}

/* It is rounded down to a power of two, so that restore_clearance can add it back exactly. */
INTERNAL double free_space_slack(const Shape *area, double radius) {
  double slack =
      lesser(box_magnitude(shape_bounds(area)) * CLEARANCE_SLACK, radius * MAX_SLACK_SHARE);
  return double_from(bits_of(slack) >> 52 << 52);
}

INTERNAL OffsetOutcome free_space(Rings *out, const Shape *area, double radius,
                                  const Shape *const *obstacles, size_t count) {
  /* An offset of 0 counts as growing, and a round area's chords must not. */
  Offset growth = {.distance = radius - free_space_slack(area, radius), .safe = true},
         shrinking = {.distance = -growth.distance, .safe = radius > 0};
  if (count == 0) return shape_offset(out, area, shrinking);
  Rings space;
  rings_open(&space, out->vertices.scratch);
  OffsetOutcome outcome = shape_offset(&space, area, shrinking);
  if (outcome == OFFSET_MADE) outcome = subtract_obstacles(out, &space, growth, obstacles, count);
  if (outcome == OFFSET_MADE && radius > 0)
    rings_drop_specks(out, box_magnitude(shape_bounds(area)), radius);
  rings_close(&space);
  return outcome;
}
