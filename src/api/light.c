#include "light.h"

#include "../light/bounce.h"
#include "../light/visibility.h"

INTERNAL Status api_world_bounce(Call *call, World *w, const Shape *beam, double mask, double limit,
                                 List *path) {
  REQUIRE(call, beam->kind == GEOM2D_SEGMENT, 2, WRONG_KIND("segment"));
  REQUIRE(call, limit >= 0 && limit <= MAX_COUNT && limit == (uint32_t)limit, 4,
          "limit must be a whole number from 0 to 2^26");
  TRY(begin_query(call, w, mask, 3));
  CATCH_OUT_OF_MEMORY(call);
  list_open(path, call_scratch(call), sizeof(Vec));
  return outcome_of(call, 2,
                    world_bounce(&call->query, segment_piece(beam), (uint32_t)limit, path,
                                 call_open_found(call, sizeof(uint64_t))));
}

INTERNAL Status api_world_visibility(Call *call, World *w, double x, double y, const Shape *view,
                                     double mask) {
  REQUIRE_XY(call, x, y, 2);
  TRY(require_solid(call, view, 3));
  REQUIRE(call, shape_holds(view, vec(x, y)), 2, "the viewpoint must lie in the view");
  TRY(begin_query(call, w, mask, 4));
  CATCH_OUT_OF_MEMORY(call);
  world_visibility(&call->query, vec(x, y), view, call_open_found(call, sizeof(Vec)));
  return API_YES;
}
