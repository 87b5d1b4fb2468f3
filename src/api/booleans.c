#include "booleans.h"

#include "triangles.h"

static Status outcome_of_overlay(Call *call, bool fits, const Rings *rings) {
  REQUIRE(call, fits, 1, "result has " TOO_MANY_VERTICES);
  return rings_count(rings) ? API_YES : API_NO;
}

INTERNAL Status api_combine(Call *call, const Shape *a, const Shape *b, Operation operation,
                            Rings *rings) {
  TRY(require_drawable_solid(call, a, 1));
  TRY(require_drawable_solid(call, b, 2));
  CATCH_OUT_OF_MEMORY(call);
  rings_open(rings, call_scratch(call));
  return outcome_of_overlay(call, solids_combine(rings, a, b, operation), rings);
}

INTERNAL Status api_unite(Call *call, const Shape *const *solids, uint32_t count, Rings *rings) {
  for (call->count = 1; call->count <= count; call->count++)
    TRY(require_drawable_solid(call, solids[call->count - 1], 1));
  call->count = 0;
  CATCH_OUT_OF_MEMORY(call);
  rings_open(rings, call_scratch(call));
  return outcome_of_overlay(call, solids_unite(rings, solids, count), rings);
}

INTERNAL Status api_parts(Call *call, const Shape *solid, Rings *rings) {
  TRY(require_drawable_solid(call, solid, 1));
  CATCH_OUT_OF_MEMORY(call);
  Rings valid;
  rings_open(&valid, call_scratch(call));
  rings_open(rings, call_scratch(call));
  List *part_ends = call_open_found(call, sizeof(uint32_t));
  bool fits = solid_resolve(&valid, solid);
  if (fits) rings_group_parts(rings, part_ends, &valid);
  rings_close(&valid);
  return outcome_of_overlay(call, fits, rings);
}
