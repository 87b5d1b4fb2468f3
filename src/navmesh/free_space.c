#include "free_space.h"

#include "../arrangement/event_point.h"
#include "../polygon/boolean/overlay.h"
#include "../shape/excerpt.h"
#include "../shape/scan.h"
#include "../shape/solid_view.h"
#include "../world/seam.h"
#include "weld.h"

/* Half the thickness of a thin wall, as a share of its largest coordinate. Rounding its crossings
 * with other walls must not wear it through. */
#define WALL_THICKNESS 0x1p-46
/* It tapers to each end over this many times that, so that a path bends at the very end. */
#define WALL_TAPER 0x1p8

typedef struct {
  const MeshLevel *level;
  OffsetOutcome outcome;  /* the first failure, after which nothing more is added */
  List solids;            /* of Shape: those that are filled, which are added last */
  Rings curve;            /* of the grown obstacles, unresolved */
  Rings space;            /* the shrunk area */
  Rings plain, convolved; /* working room */
} Obstacles;

INLINE Offset safe_offset(double distance) {
  return (Offset){.distance = distance, .safe = true, .whole_arcs = true};
}

/* Adds rings that have a radius of their own, grown by the body. */
static void add_grown(Obstacles *o, RingsView rings, double radius) {
  const Body *body = o->level->body;
  if (o->outcome != OFFSET_MADE) return;
  if (body->corners) {
    rings_clear(&o->convolved);
    rings_add_convolved(&o->convolved, rings, body);
    rings = rings_view(&o->convolved);
  }
  o->outcome = rings_add_grown(&o->curve, rings, safe_offset(body->radius + radius));
}

static void note_fit(Obstacles *o, bool fits) {
  if (!fits) o->outcome = OFFSET_TOO_MANY_VERTICES;
}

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

/* Whether a line, with its radius and grown by the body, is thicker than a thin wall. */
INLINE bool is_thick(const Obstacles *o, const Shape *line) {
  return o->level->body->thickness + shape_radius(line) > wall_thickness(line);
}

/* Adds the pieces of a line from `first` to `last`, as a ring that goes there and back. */
static void add_thick_line(Obstacles *o, const Shape *line, uint32_t first, uint32_t last) {
  Rings *ring = &o->plain;
  rings_clear(ring);
  rings_add(ring, shape_piece(line, first).a);
  for (uint32_t i = first; i <= last; i++)
    if (!piece_is_point(shape_piece(line, i))) rings_add(ring, shape_piece(line, i).b);
  for (size_t i = ring->vertices.count - 1; i > 1; i--)
    rings_add(ring, ((const Vec *)ring->vertices.items)[i - 1]);
  rings_end_ring(ring);
  add_grown(o, rings_view(ring), shape_radius(line));
}

static void add_segment_obstacle(Obstacles *o, Piece wall) {
  Shape segment = shape_of_piece(wall);
  const Body *body = o->level->body;
  Vec shift = body->corners ? body->core[0] : vec(0, 0);
  if (is_thick(o, &segment) || body->corners > 1) add_thick_line(o, &segment, 0, 0);
  if (!is_thick(o, &segment))
    add_thin_wall(&o->curve, piece_between(vec_add(wall.a, shift), vec_add(wall.b, shift)),
                  wall_thickness(&segment));
}

/* A part of a polygon is a sliver if it is thinner than this share of its coordinates. Rounding its
 * crossings with other obstacles could wear it through, or cut more than a little off its tip. */
#define SLIVER_WIDTH 0x1p-36

static bool all_but_touches(Piece edge, Vec vertex, Reach width) {
  return !vec_equal(vertex, edge.a) && !vec_equal(vertex, edge.b) &&
         piece_reaches(&edge, vertex, &width);
}

/* Whether an edge of a polygon is a point, is there twice, or all but touches another's vertex. For
 * an edge that is itself only a few roundings long, that goes by a 64th of its length. */
OUT_OF_LINE bool may_enclose_nothing(const Shape *polygon, uint32_t index) {
  Piece edge = shape_piece(polygon, index);
  if (piece_is_point(edge)) return true;
  Box bounds = piece_bounds(edge);
  Reach width = reach_of(lesser(SLIVER_WIDTH * box_magnitude(bounds), box_size(bounds) / 64));
  Box near = box_grown(bounds, width.a);
  Scan scan;
  scan_piece(&scan, polygon, &edge, width.a);
  for (Piece other; scan_next(&scan, &other);) {
    if (scan.index == index || !box_covers(near, box_at(other.a))) continue;
    if (all_but_touches(edge, other.a, width) ||
        (vec_equal(other.a, edge.a) && vec_equal(other.b, edge.b)) ||
        (vec_equal(other.a, edge.b) && vec_equal(other.b, edge.a)))
      return true;
  }
  return false;
}

/* Adds the edges of an outline that are in the zone. Of a polygon's, those are only its spikes,
 * slivers and collapsed rings, which enclose next to nothing but are in the way. */
static void add_outline_edges(Obstacles *o, const Shape *s) {
  List near;
  list_open(&near, o->solids.scratch, sizeof(uint64_t));
  list_pieces_near(&near, s, o->level->zone);
  const uint64_t *edges = near.items;
  bool goes_in_runs = !shape_is_filled(s) && is_thick(o, s);
  for (size_t i = 0; i < near.count; i++) {
    uint32_t first = (uint32_t)edges[i];
    while (goes_in_runs && i + 1 < near.count && edges[i + 1] == edges[i] + 1) i++;
    if (goes_in_runs) add_thick_line(o, s, first, (uint32_t)edges[i]);
    else if (!shape_is_filled(s) || may_enclose_nothing(s, first))
      add_segment_obstacle(o, shape_piece(s, first));
  }
  list_close(&near);
}

static Shape part_in_zone(const MeshLevel *level, const Shape *solid, Scratch *scratch) {
  if (is_worth_excerpting(solid, level->zone)) return polygon_excerpt(solid, level->zone, scratch);
  Shape whole = {0};
  shape_copy(&whole, solid);
  return whole;
}

static void add_filled(Obstacles *o, const Shape *s) {
  LIST_PUSH(&o->solids, Shape, part_in_zone(o->level, s, o->solids.scratch));
  if (s->kind == GEOM2D_POLYGON) add_outline_edges(o, s);
}

static void add_obstacle(Obstacles *o, const Shape *s) {
  if (shape_core(s) == CORE_BOX && !rect_has_area(s))
    add_segment_obstacle(o, piece_between(rect_box(s).min, rect_box(s).max));
  else if (shape_is_filled(s)) add_filled(o, s);
  else if (kind_has_outline(s->kind)) add_outline_edges(o, s);
  else if (is_thick(o, s)) add_thick_line(o, s, 0, 0);
  else add_segment_obstacle(o, single_piece(s));
}

/* Solids are united first, so that tiles become one wall before their corners are rounded. But
 * uniting rounds, which may bend an edge away from a tip that touches it. So with no body to close
 * that gap, everything waits for the one rounding at the end. */
static void add_solids(Obstacles *o) {
  const Shape *solids = o->solids.items;
  size_t count = o->solids.count;
  size_t together = box_size(o->level->body->reach) > 0 ? count : 1;
  for (size_t i = 0; i < count && o->outcome == OFFSET_MADE; i += together) {
    rings_clear(&o->plain);
    note_fit(o, together > 1 ? solids_unite(&o->plain, solids, count)
                             : solid_resolve(&o->plain, &solids[i]));
    add_grown(o, rings_view(&o->plain), 0);
  }
}

/* To shrink an area is to grow what is outside it, which has the same rings run backward. */
static void shrink_by_core(Obstacles *o, Rings *space, const Shape *area) {
  note_fit(o, solid_resolve(&o->plain, area));
  rings_reverse(&o->plain);
  o->plain.validity = VALID_BUT_TOUCHING; /* as the rings of the outside */
  add_grown(o, rings_view(&o->plain), 0);
  rings_reverse(&o->curve);
  if (o->outcome == OFFSET_MADE) note_fit(o, rings_resolve(space, &o->curve, POSITIVE_WINDING));
  rings_clear(&o->curve);
}

static void shrink_area(Obstacles *o, Rings *space) {
  const Body *body = o->level->body;
  Shape area = part_in_zone(o->level, o->level->area, space->vertices.scratch);
  Offset shrinking = safe_offset(-body->radius);
  shrinking.safe = body->radius > 0; /* 0 counts as growing, and a round area's chords must not */
  if (body->corners) shrink_by_core(o, space, &area);
  else o->outcome = shape_offset(space, &area, shrinking);
}

OUT_OF_LINE void subtract_obstacles(Obstacles *o, Rings *out) {
  shrink_area(o, &o->space);
  for (size_t i = 0; i < o->level->count && o->outcome == OFFSET_MADE; i++)
    add_obstacle(o, o->level->obstacles[i]);
  add_solids(o);
  if (o->outcome == OFFSET_MADE)
    note_fit(o, rings_combine(out, &o->space, &o->curve, POSITIVE_WINDING, DIFFERENCE));
}

INTERNAL OffsetOutcome free_space(Rings *out, const MeshLevel *level) {
  Scratch *scratch = out->vertices.scratch;
  Obstacles *o = scratch_take(scratch, 1, sizeof *o); /* it is too large for a small stack */
  Rings *rings[] = {&o->curve, &o->space, &o->plain, &o->convolved};
  o->level = level;
  o->outcome = OFFSET_MADE;
  list_open(&o->solids, scratch, sizeof(Shape));
  for (int i = 0; i < 4; i++) rings_open(rings[i], scratch);
  subtract_obstacles(o, out);
  OffsetOutcome outcome = o->outcome;
  for (int i = 0; i < 4; i++) rings_close(rings[i]);
  list_close(&o->solids);
  scratch_free(scratch, block_of(o));
  if (outcome != OFFSET_MADE) return outcome;

  double magnitude = greater(box_magnitude(shape_bounds(level->area)),
                             box_magnitude(origin_bounds(level->area, level->body)));
  double size = box_size(level->body->reach);
  if (size > 0) rings_drop_specks(out, magnitude, size / 2);
  if (size <= rounding_at(magnitude) && !weld_gaps(out)) return OFFSET_TOO_MANY_VERTICES;
  return OFFSET_MADE;
}
