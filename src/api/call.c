#include "call.h"

#include "../shape/convex.h"

INTERNAL void *call_allocate(Scratch *scratch, void *block, size_t bytes) {
  Call *call = (Call *)scratch; /* which starts with it */
  if (block) return call->allocator(scratch->host, block, bytes, 0);
  block = call->allocator(scratch->host, NULL, 0, bytes);
  if (block) return block;
  scratch_clear(scratch);
  long_jump(call->escape, 1);
}

INTERNAL Status refuse(Call *call, int culprit, const char *cause) {
  call_release(call);
  call->culprit = culprit;
  call->cause = cause;
  return API_REFUSED;
}

INTERNAL Status refuse_flaw(Call *call, int culprit, Flaw flaw) {
  switch (flaw) {
  case TOO_LARGE: return refuse(call, culprit, "result is too large for a double");
  case NEGATIVE_SIZE: return refuse(call, culprit, "size must not be negative");
  case NO_DIRECTION: return refuse(call, culprit, "a ray or line needs a direction");
  case VALID: break;
  }
  return API_YES;
}

INTERNAL Status require_bounded(Call *call, const Shape *s, int culprit) {
  REQUIRE(call, shape_is_bounded(s), culprit, WRONG_KIND("bounded shape"));
  return API_YES;
}

INTERNAL Status require_solid(Call *call, const Shape *s, int culprit) {
  REQUIRE(call, shape_is_solid(s), culprit, WRONG_KIND("circle, capsule, rect or polygon"));
  return API_YES;
}

static const char *why_no_mover(const Shape *s) {
  if (shape_is_solid(s))
    return kind_has_outline(s->kind)
               ? "a mover must be convex and have area: split the polygon into convex parts, or "
                 "use a circle, capsule or rect"
               : "a mover must have area: use raycast for a point, or give it a size";
  return shape_is_disc(s) ? "a point cannot be a mover: use raycast"
                          : "a mover must have area: use a circle, capsule, rect or convex "
                            "polygon, or raycast for a point";
}

INTERNAL Status require_mover(Call *call, const Shape *s, int culprit) {
  REQUIRE(call, shape_is_mover(s), culprit, why_no_mover(s));
  return API_YES;
}
