#include "outlines.h"

#include "../shape/chords.h"

INTERNAL size_t api_outline_bytes(Kind kind, uint32_t vertices, uint32_t rings) {
  ASSERT(vertices <= MAX_COUNT && rings <= MAX_COUNT);
  return outline_bytes(vertices, rings, traits[kind].filled);
}

INTERNAL Outline *api_outline_open(void *memory, Kind kind, uint32_t vertices, uint32_t rings) {
  return outline_open(memory, vertices, rings, traits[kind].filled);
}

INTERNAL Status api_outline_add(Call *call, Outline *o, double x, double y) {
  REQUIRE_XY(call, x, y, 2);
  outline_add_vertex(o, vec(x, y));
  return API_YES;
}

INTERNAL Status api_outline_end_ring(Call *call, Outline *o, uint32_t given) {
  bool enough = given >= fewest_vertices(o->closed);
  REQUIRE(call, enough || o->rings > 0, 2,
          o->closed ? "at least 3 vertices expected" : "at least 2 vertices expected");
  if (enough) outline_end_ring(o);
  else o->count = o->ring_starts[o->rings];
  return API_YES;
}

INTERNAL Status api_outline_finish(Call *call, Outline *o) {
  CATCH_OUT_OF_MEMORY(call);
  outline_finish(o, call_scratch(call));
  return API_YES;
}

INTERNAL Status outcome_of_rings(Call *call, int culprit, const Rings *rings) {
  REQUIRE(call, rings->vertices.count <= MAX_COUNT, culprit, "result has " TOO_MANY_VERTICES);
  const Vec *vertices = rings->vertices.items;
  bool finite = true;
  for (size_t i = 0; i < rings->vertices.count; i++) finite &= vec_is_finite(vertices[i]);
  if (!finite) return refuse_flaw(call, culprit, TOO_LARGE);
  return rings_count(rings) ? API_YES : API_NO;
}

INTERNAL Status api_outline_from_rings(Call *call, void *memory, Kind kind, const Rings *rings,
                                       uint32_t first, uint32_t count) {
  const Vec *vertices = rings->vertices.items;
  uint32_t i = rings_start(rings, first);
  if (traits[kind].filled && rings->validity != MAYBE_INVALID) {
    RingsView some = {vertices, rings_view(rings).ends + first, count, rings->validity, 0};
    CATCH_OUT_OF_MEMORY(call);
    outline_of_valid(memory, some, i, call_scratch(call));
    return API_YES;
  }
  Outline *o = api_outline_open(memory, kind, rings_start(rings, first + count) - i, count);
  for (uint32_t ring = first; ring < first + count; ring++) {
    uint32_t end = rings_start(rings, ring + 1);
    ASSERT(end - i >= fewest_vertices(o->closed));
    for (; i < end; i++) outline_add_vertex(o, vertices[i]);
    outline_end_ring(o);
  }
  return api_outline_finish(call, o);
}

INTERNAL Status api_sector(Call *call, double x, double y, double r, double angle, double spread,
                           Rings *rings) {
  REQUIRE_XY(call, x, y, 1);
  REQUIRE_LENGTH(call, r, 2, "radius");
  REQUIRE_NUMBER(call, angle, 3);
  REQUIRE_LENGTH(call, spread, 4, "spread");
  CATCH_OUT_OF_MEMORY(call);
  rings_open(rings, call_scratch(call));
  rings_add_sector(rings, (Circle){{x, y}, r}, angle, spread);
  return outcome_of_rings(call, 2, rings);
}

INTERNAL size_t api_clone_bytes(const Shape *s) { return outline_copy_bytes(s->outline, false); }
INTERNAL Outline *api_clone(void *memory, const Shape *s) {
  return outline_copy(memory, s->outline, false);
}

/* A call that is waiting for its filter function may still be reading the outline. It comes to no
 * harm if every array stays where it is and as long as it is. */
INTERNAL Status api_refill(Shape *s, const Shape *from) {
  ASSERT(s->kind == from->kind && s != from);
  if (!kind_has_outline(s->kind)) {
    shape_copy(s, from);
    return API_YES;
  }
  const Outline *o = s->outline;
  if (o->count != from->outline->count || o->rings != from->outline->rings ||
      !o->form != !from->outline->form || o->bytes != api_clone_bytes(from))
    return API_NO;
  api_clone(s->outline, from);
  return API_YES;
}
