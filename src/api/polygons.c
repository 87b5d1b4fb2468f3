/* Making a polygon from one thing: polygon_of_solid, offset, simplify, hull, fill and tiles. */
#include "../polygon/boolean/overlay.h"
#include "../polygon/convex_hull.h"
#include "../polygon/offset/offset.h"
#include "../polygon/simplify.h"
#include "../polygon/tiles.h"
#include "../shape/chords.h"
#include "outlines.h"

/* A round shape can reach beyond the largest double, and then so would its chords. */
static Status require_finite_bounds(Context *c, const Shape *s) {
  return outcome_of(c, 1, is_finite(box_magnitude(shape_bounds(s))) ? VALID : TOO_LARGE);
}

/* A solid that has collapsed is a polygon with repeated vertices. */
static Status give_flattened(Call *call, const Shape *s, double tolerance, Shape *made) {
  Rings rings;
  rings_open(&rings, call_scratch(call));
  if (shape_radius(s) > 0) {
    double error = tolerance > 0 ? tolerance / shape_radius(s) : CHORD_ERROR;
    Arc quarter = {{{0, 0}, 1}, {1, 0}, {0, 1}};
    REQUIRE(call->context, 4 * arc_steps(quarter, flattening_within(error, false)) < MAX_COUNT, 2,
            "this tolerance would need " TOO_MANY_VERTICES);
    rings_add_round_outline(&rings, s, error);
  } else {
    for (uint32_t i = 0; i < shape_pieces(s); i++) rings_add(&rings, shape_piece(s, i).a);
    while (rings.vertices.count < fewest_vertices(true)) rings_add(&rings, single_piece(s).b);
  }
  rings_end_ring(&rings);
  return give_rings(call, 1, GEOM2D_POLYGON, &rings, made);
}

Status geom2d_polygon_of_solid(Context *c, const Shape *solid, double tolerance, Shape *made) {
  CHECK_POINTERS(c, is_given_shape(c, 1, solid) && is_given(c, 3, made));
  TRY(require_solid(c, solid, 1));
  REQUIRE_NUMBER(c, tolerance, 2);
  REQUIRE(c, tolerance >= 0, 2, "tolerance must be positive");
  if (solid->kind == GEOM2D_POLYGON) return geom2d_clone(c, solid, made);
  BEGIN_CALL(call, c);
  return call_end(&call, give_flattened(&call, solid, tolerance, made));
}

static Status give_offset(Call *call, const Shape *s, double distance,
                          const geom2d_OffsetOptions *o, Shape *made) {
  Offset offset = {.distance = distance,
                   .join = o->join,
                   .limit = o->limit == 0 ? DEFAULT_MITER_LIMIT : o->limit,
                   .tolerance = o->tolerance};
  Context *c = call->context;
  Rings rings;
  rings_open(&rings, call_scratch(call));
  OffsetOutcome outcome = shape_offset(&rings, s, offset);
  if (outcome == OFFSET_OUT_OF_RANGE) return refuse_flaw(c, 2, TOO_LARGE);
  REQUIRE(c, outcome == OFFSET_MADE || offset.tolerance == 0, 3,
          "this tolerance would need " TOO_MANY_VERTICES);
  REQUIRE(c, outcome == OFFSET_MADE && rings.vertices.count <= MAX_COUNT, 1, TOO_MANY_IN_RESULT);
  return give_polygon(call, &rings, made);
}

Status geom2d_offset(Context *c, const Shape *s, double distance,
                     const geom2d_OffsetOptions *options, Shape *made) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 4, made));
  static const geom2d_OffsetOptions defaults = {GEOM2D_ROUND, 0, 0};
  const geom2d_OffsetOptions *o = options ? options : &defaults;
  TRY(require_bounded(c, s, 1));
  REQUIRE_NUMBER(c, distance, 2);
  REQUIRE(c, (unsigned)o->join <= GEOM2D_BEVEL, 3, "join must be round, miter or bevel");
  REQUIRE_VEC(c, vec(o->limit, o->tolerance), 3);
  REQUIRE(c, o->limit == 0 || o->limit >= 1, 3, "limit must be at least 1");
  REQUIRE(c, o->tolerance >= 0, 3, "tolerance must be positive");
  BEGIN_CALL(call, c);
  return call_end(&call, give_offset(&call, s, distance, o, made));
}

static Status give_simplified(Call *call, const Shape *s, double tolerance, Shape *made) {
  Rings rings;
  rings_open(&rings, call_scratch(call));
  REQUIRE(call->context, shape_simplify(&rings, s, tolerance), 1, TOO_MANY_IN_RESULT);
  return give_rings(call, 1, shape_is_solid(s) ? GEOM2D_POLYGON : GEOM2D_POLYLINE, &rings, made);
}

Status geom2d_simplify(Context *c, const Shape *s, double tolerance, Shape *made) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 3, made));
  REQUIRE_KIND(c, shape_is_solid(s) || s->kind == GEOM2D_POLYLINE, 1, "polyline or solid", s);
  REQUIRE_LENGTH(c, tolerance, 2, "tolerance");
  TRY(require_finite_bounds(c, s));
  BEGIN_CALL(call, c);
  return call_end(&call, give_simplified(&call, s, tolerance, made));
}

static Status give_hull(Call *call, const Vec *points, size_t count, Shape *made) {
  Rings rings;
  rings_open(&rings, call_scratch(call));
  if (count > 0) convex_hull(&rings.vertices, points, count);
  if (rings.vertices.count < 3) return GEOM2D_NO;
  rings_end_ring(&rings);
  rings.validity = VALID_AND_APART;
  return give_rings(call, 1, GEOM2D_POLYGON, &rings, made);
}

Status geom2d_hull_of_points(Context *c, const Vec *points, size_t count, Shape *made) {
  CHECK_POINTERS(c, is_given_array(c, 1, points, count) && is_given(c, 3, made));
  TRY(require_points(c, points, count, 1));
  BEGIN_CALL(call, c);
  return call_end(&call, give_hull(&call, points, count, made));
}

Status geom2d_hull(Context *c, const Shape *s, Shape *made) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 2, made));
  TRY(require_bounded(c, s, 1));
  TRY(require_finite_bounds(c, s));
  BEGIN_CALL(call, c);
  Rings outline;
  rings_open(&outline, call_scratch(&call));
  rings_add_shape(&outline, s);
  return call_end(&call, give_hull(&call, outline.vertices.items, outline.vertices.count, made));
}

static Status give_filled(Call *call, const geom2d_Ring *given, size_t count, Shape *made) {
  Rings rings, filled;
  rings_open(&rings, call_scratch(call));
  rings_open(&filled, call_scratch(call));
  for (size_t i = 0; i < count; i++) {
    if (given[i].count < fewest_vertices(true)) continue;
    rings_add_all(&rings, given[i].vertices, given[i].count);
    rings_end_ring(&rings);
  }
  if (rings_count(&rings) == 0) return GEOM2D_NO;
  REQUIRE(call->context, rings_resolve(&filled, &rings, NONZERO_WINDING), 1, TOO_MANY_IN_RESULT);
  rings_close(&rings);
  return give_polygon(call, &filled, made);
}

Status geom2d_fill(Context *c, const geom2d_Ring *rings, size_t count, Shape *made) {
  CHECK_POINTERS(c, is_given_array(c, 1, rings, count) && is_given(c, 3, made));
  TRY(require_rings(c, rings, count));
  BEGIN_CALL(call, c);
  return call_end(&call, give_filled(&call, rings, count, made));
}

static Status give_tiles(Call *call, const TileGrid *grid, Shape *made) {
  Rings rings;
  rings_open(&rings, call_scratch(call));
  REQUIRE(call->context, tiles_outline(&rings, grid), 1, TOO_MANY_IN_RESULT);
  int overflows_first = is_finite(grid->columns * grid->cell_size.x) ? 5 : 4;
  return give_rings(call, overflows_first, GEOM2D_POLYGON, &rings, made);
}

Status geom2d_tiles(Context *c, const bool *cells, size_t count, size_t columns, double width,
                    double height, Shape *made) {
  CHECK_POINTERS(c, is_given_array(c, 1, cells, count) && is_given(c, 6, made));
  REQUIRE(c, count <= MAX_COUNT, 1, TOO_MANY_CELLS);
  REQUIRE(c, columns >= 1 && columns <= MAX_COUNT, 3,
          "columns must be a whole number from 1 to 2^26");
  REQUIRE(c, count % columns == 0, 1, "the cells do not fill a whole number of rows");
  REQUIRE_NUMBER(c, width, 4);
  REQUIRE_NUMBER(c, height, 5);
  REQUIRE(c, width > 0, 4, "width must be positive");
  REQUIRE(c, height > 0, 5, "height must be positive");
  if (count == 0) return GEOM2D_NO;
  TileGrid grid = {cells, (uint32_t)columns, (uint32_t)(count / columns), {width, height}};
  BEGIN_CALL(call, c);
  return call_end(&call, give_tiles(&call, &grid, made));
}
