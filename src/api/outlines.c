/* Making, copying and freeing the shapes that hold memory. */
#include "outlines.h"

#include "../shape/chords.h"
#include "../shape/prepare.h"

static void hand_over_outline(Call *call, Kind kind, Outline *o, Shape *made) {
  call_hand_over(call, o);
  *made = (Shape){0};
  made->kind = kind;
  made->outline = o;
}

void geom2d_shape_free(Shape *s) {
  if (!s) return;
  bool has_outline = s->kind == GEOM2D_POLYLINE || s->kind == GEOM2D_POLYGON;
  if (has_outline && s->outline && !shape_is_lent(s)) free_handed_over(s->outline);
  *s = shape_of_point(vec(0, 0));
}

INTERNAL Status require_rings(Context *c, const geom2d_Ring *rings, size_t count) {
  REQUIRE(c, count <= MAX_COUNT, 1, TOO_MANY_VERTICES);
  size_t vertices = 0;
  for (size_t i = 0; i < count; i++) {
    if (!is_given_array(c, 1, rings[i].vertices, rings[i].count) ||
        require_points(c, rings[i].vertices, rings[i].count, 1) != GEOM2D_OK)
      return blame_element(c, i, GEOM2D_INVALID);
    vertices += rings[i].count;
    REQUIRE(c, vertices <= MAX_COUNT, 1, TOO_MANY_VERTICES);
  }
  return GEOM2D_OK;
}

/* A first ring with too few vertices is refused. Such a hole is dropped, as real data has them. */
static Status make_outline(Context *c, Kind kind, const geom2d_Ring *rings, size_t count,
                           Shape *made) {
  bool closed = traits[kind].filled;
  size_t vertices = 0, kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (rings[i].count < fewest_vertices(closed)) continue;
    vertices += rings[i].count;
    kept++;
  }
  REQUIRE(c, count > 0 && rings[0].count >= fewest_vertices(closed), 1,
          closed ? "at least 3 vertices expected" : "at least 2 vertices expected");
  BEGIN_CALL(call, c);
  void *block = call_allot_one(&call, outline_bytes(vertices, kept, closed));
  Outline *o = outline_open(block, vertices, kept, closed);
  for (const geom2d_Ring *ring = rings; ring < rings + count; ring++)
    if (ring->count >= fewest_vertices(closed)) outline_add_ring(o, ring->vertices, ring->count);
  outline_finish(o);
  hand_over_outline(&call, kind, o, made);
  return call_end(&call, GEOM2D_OK);
}

Status geom2d_polyline(Context *c, const Vec *vertices, size_t count, Shape *made) {
  CHECK_POINTERS(c, is_given_array(c, 1, vertices, count) && is_given(c, 3, made));
  TRY(require_points(c, vertices, count, 1));
  return make_outline(c, GEOM2D_POLYLINE, &(geom2d_Ring){vertices, count}, 1, made);
}

Status geom2d_polygon(Context *c, const geom2d_Ring *rings, size_t count, Shape *made) {
  CHECK_POINTERS(c, is_given_array(c, 1, rings, count) && is_given(c, 3, made));
  TRY(require_rings(c, rings, count));
  return make_outline(c, GEOM2D_POLYGON, rings, count, made);
}

Status geom2d_sector(Context *c, Vec centre, double radius, double angle, double spread,
                     Shape *made) {
  CHECK_POINTERS(c, is_given(c, 5, made));
  REQUIRE_VEC(c, centre, 1);
  REQUIRE_LENGTH(c, radius, 2, "radius");
  REQUIRE_NUMBER(c, angle, 3);
  REQUIRE_LENGTH(c, spread, 4, "spread");
  BEGIN_CALL(call, c);
  Rings rings;
  rings_open(&rings, call_scratch(&call));
  rings_add_sector(&rings, (Circle){centre, radius}, angle, spread);
  return call_end(&call, give_rings(&call, 2, GEOM2D_POLYGON, &rings, made));
}

/* Some rings in a row: from number `first` up to but without `end`. */
typedef struct {
  const Rings *rings;
  uint32_t first, end;
} RingRange;

static uint32_t range_vertices(RingRange r) {
  return rings_start(r.rings, r.end) - rings_start(r.rings, r.first);
}

static size_t range_bytes(RingRange r, bool closed) {
  return outline_bytes(range_vertices(r), r.end - r.first, closed);
}

static Outline *outline_of_range(void *block, RingRange r, bool closed) {
  RingsView all = rings_view(r.rings);
  RingsView some = {all.vertices, all.ends + r.first, r.end - r.first, all.validity, 0, false};
  return outline_of_view(block, some, view_start(all, r.first), closed);
}

static Status give_outline(Call *call, Kind kind, const Rings *rings, Shape *made) {
  RingRange all = {rings, 0, rings_count(rings)};
  if (all.end == 0) return GEOM2D_NO;
  bool closed = traits[kind].filled;
  Outline *o;
  if (closed && rings->validity != MAYBE_INVALID) {
    OutlinePlan plan;
    plan.rings = rings_view(rings);
    plan.rings.convex_turn = rings->is_convex;
    plan.first = 0;
    outline_plan_measure(&plan);
    o = outline_of_plan(call_allot_one(call, outline_plan_bytes(&plan)), &plan);
  } else {
    o = outline_of_range(call_allot_one(call, range_bytes(all, closed)), all, closed);
  }
  hand_over_outline(call, kind, o, made);
  return GEOM2D_YES;
}

INTERNAL Status give_polygon(Call *call, const Rings *rings, Shape *made) {
  return give_outline(call, GEOM2D_POLYGON, rings, made);
}

INTERNAL Status give_rings(Call *call, int argument, Kind kind, const Rings *rings, Shape *made) {
  REQUIRE(call->context, rings->vertices.count <= MAX_COUNT, argument, TOO_MANY_IN_RESULT);
  const Vec *vertices = rings->vertices.items;
  bool finite = true;
  for (size_t i = 0; i < rings->vertices.count; i++) finite &= vec_is_finite(vertices[i]);
  if (!finite) return refuse_flaw(call->context, argument, TOO_LARGE);
  return give_outline(call, kind, rings, made);
}

static RingRange range_of_polygon(const Rings *rings, const uint32_t *ends, uint32_t i) {
  return ends ? (RingRange){rings, i ? ends[i - 1] : 0, ends[i]} : (RingRange){rings, i, i + 1};
}

/* Makes the outlines of `count` shapes, which are yet to be handed over. */
static Allotment *allot_outlines(Call *call, List *memory, const Rings *rings, const uint32_t *ends,
                                 size_t count, bool closed) {
  Allotment *allotments = list_open_array(memory, call_scratch(call), sizeof *allotments, count);
  for (uint32_t i = 0; i < count; i++)
    allotments[i].bytes = range_bytes(range_of_polygon(rings, ends, i), closed);
  if (count > 0) call_allot(call, allotments, count);
  for (uint32_t i = 0; i < count; i++)
    outline_of_range(allotments[i].block, range_of_polygon(rings, ends, i), closed);
  return allotments;
}

INTERNAL Status give_polygons(Call *call, const Rings *rings, const uint32_t *ends, size_t count,
                              geom2d_Shapes *polygons) {
  List memory;
  Allotment *allotments = allot_outlines(call, &memory, rings, ends, count, true);
  REFILL(call, polygons, count);
  for (size_t i = 0; i < count; i++)
    hand_over_outline(call, GEOM2D_POLYGON, allotments[i].block, polygons->at + i);
  return answer(count > 0);
}

INTERNAL void deal_polylines(Call *call, const Rings *chains, geom2d_Shapes *first,
                             geom2d_Shapes *second) {
  List memory;
  size_t count = rings_count(chains);
  Allotment *allotments = allot_outlines(call, &memory, chains, NULL, count, false);
  void *room = ROOM_IN(call, first, (count + 1) / 2);
  REFILL(call, second, count / 2);
  SETTLE(call, first, room, (count + 1) / 2);
  for (size_t i = 0; i < first->count; i++)
    hand_over_outline(call, GEOM2D_POLYLINE, allotments[2 * i].block, first->at + i);
  for (size_t i = 0; i < second->count; i++)
    hand_over_outline(call, GEOM2D_POLYLINE, allotments[2 * i + 1].block, second->at + i);
}

static Status clone_outline(Context *c, const Shape *s, Shape *made) {
  BEGIN_CALL(call, c);
  void *block = call_allot_one(&call, outline_copy_bytes(s->outline, false));
  hand_over_outline(&call, s->kind, outline_copy(block, s->outline, false), made);
  return call_end(&call, GEOM2D_OK);
}

Status geom2d_clone(Context *c, const Shape *s, Shape *made) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 2, made));
  if (kind_has_outline(s->kind)) return clone_outline(c, s, made);
  Shape copy = {0};
  shape_copy(&copy, s);
  *made = copy;
  return GEOM2D_OK;
}

/* A script's call that is waiting for its filter may still be reading the outline. It comes to no
 * harm if every array stays where it is and as long as it is. */
static bool can_be_overwritten(const Outline *o, const Outline *by) {
  return o->count == by->count && o->rings == by->rings && !o->form == !by->form &&
         o->has_hull_room == by->has_hull_room && o->bytes == outline_copy_bytes(by, false);
}

INTERNAL Status set_with_outline(Context *c, Shape *s, const Shape *other) {
  TRY(require_changeable(c, s));
  if (s->kind == other->kind && can_be_overwritten(s->outline, other->outline)) {
    if (s->outline != other->outline) outline_copy(s->outline, other->outline, false);
    return GEOM2D_OK;
  }
  Shape copy;
  TRY(geom2d_clone(c, other, &copy));
  if (!is_for_script(c)) geom2d_shape_free(s); /* which leaves it unmarked as lent */
  shape_copy(s, &copy);
  return GEOM2D_OK;
}

Status geom2d_prepare(Context *c, const Shape *s) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s));
  shape_prepare(s);
  return GEOM2D_OK;
}

static geom2d_Ring ring_of(const Outline *o, uint32_t ring) {
  const uint32_t *starts = o->ring_starts + ring;
  return (geom2d_Ring){o->vertices + starts[0], starts[1] - starts[0]};
}

Status geom2d_vertices(Context *c, const Shape *s, geom2d_Ring *vertices) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 2, vertices));
  REQUIRE_KIND(c, kind_has_outline(s->kind), 1, "polyline or polygon", s);
  *vertices = ring_of(s->outline, 0);
  return GEOM2D_OK;
}

Status geom2d_rings(Context *c, const Shape *polygon, geom2d_Rings *rings) {
  CHECK_POINTERS(c, is_given_shape(c, 1, polygon) && is_given(c, 2, rings));
  REQUIRE_KIND(c, polygon->kind == GEOM2D_POLYGON, 1, "polygon", polygon);
  const Outline *o = polygon->outline;
  BEGIN_CALL(call, c);
  REFILL(&call, rings, o->rings);
  for (uint32_t ring = 0; ring < o->rings; ring++) rings->at[ring] = ring_of(o, ring);
  return call_end(&call, GEOM2D_OK);
}
