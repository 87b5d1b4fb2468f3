#include "vectors.h"

/* An operand that is not finite leaves a result that is not. */
static Status give_point(Call *call, Vec v) {
  return vec_is_finite(v) ? give_vec(call, 0, v) : refuse_flaw(call, 2, TOO_LARGE);
}

INTERNAL Status api_add(Call *call, double x1, double y1, double x2, double y2) {
  return give_point(call, vec(x1 + x2, y1 + y2));
}

INTERNAL Status api_multiply(Call *call, double x, double y, double factor) {
  return give_point(call, vec(x * factor, y * factor));
}

INTERNAL Status api_divide(Call *call, double x, double y, double divisor) {
  REQUIRE_NUMBER(call, divisor, 2);
  REQUIRE(call, divisor != 0, 2, "division by zero");
  return give_point(call, vec(x / divisor, y / divisor));
}

INTERNAL Status api_cross(Call *call, double x1, double y1, double x2, double y2) {
  REQUIRE_XY(call, x1, y1, 1);
  REQUIRE_XY(call, x2, y2, 2);
  return give_number(call, 0, unscaled(cross_value(span_of(vec(x1, y1)), span_of(vec(x2, y2)))));
}

INTERNAL Status api_dot(Call *call, double x1, double y1, double x2, double y2) {
  return api_cross(call, x1, y1, -y2, x2);
}

INTERNAL Status api_normalized(Call *call, double x, double y) {
  REQUIRE_XY(call, x, y, 1);
  return give_vec(call, 0, x == 0 && y == 0 ? vec(0, 0) : span_unit(span_of(vec(x, y))));
}
