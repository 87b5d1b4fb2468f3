/* Reading numbers, points and masks from the stack. */
#ifndef GEOM2D_BIND_ARGUMENTS_H
#define GEOM2D_BIND_ARGUMENTS_H

#include "../core/shape/convex.h"
#include "object.h"

/* Why a value will not do as a number, or NULL if it will. The text is a format that takes the
 * value's type name. */
OUT_OF_LINE const char *number_fault(lua_State *L, int index) {
  int is_integer;
  double x = lua_tonumber(L, index);
  if (!lua_isnumber(L, index)) return "number expected, got %s";
  if (x != x) return "finite number expected, got NaN";
  if (fabs(x) > DBL_MAX) return "finite number expected, got infinity";
  int64_t integer = to_integer(L, index, &is_integer);
  if (is_integer && (x >= 0x1p63 || (int64_t)x != integer))
    return "integer has no exact float representation";
  return NULL;
}

/* Whether a result of lua_tonumber needs no second look. What is no number reads as 0. */
INLINE bool is_plain_number(double x) { return is_tiny(x, 0x1p53); }

/* Reads a number, and returns its number_fault. */
INLINE const char *read_number(lua_State *L, int index, double *x) {
  *x = lua_tonumber(L, index);
  return LIKELY(is_plain_number(*x)) || (*x == 0 && lua_isnumber(L, index))
             ? NULL
             : number_fault(L, index);
}

/* Pushes the text of a number_fault. */
static const char *fault_text(lua_State *L, int index, const char *fault) {
  return lua_pushfstring(L, fault, type_name(L, index));
}

OUT_OF_LINE double check_unusual_number(lua_State *L, int arg) {
  double x;
  const char *fault = read_number(L, arg, &x);
  if (fault) argument_error(L, arg, fault_text(L, arg, fault));
  return x;
}

ALWAYS_INLINE double check_number(lua_State *L, int arg) {
  double x = lua_tonumber(L, arg);
  return LIKELY(is_plain_number(x)) ? x : check_unusual_number(L, arg);
}

/* `what` names the length in the error. */
INLINE double check_length(lua_State *L, int arg, const char *what) {
  double x = check_number(L, arg);
  if (x < 0) argument_error(L, arg, lua_pushfstring(L, "%s must not be negative", what));
  return x;
}

static uint32_t check_whole(lua_State *L, int arg, uint32_t most, const char *cause) {
  double x = check_number(L, arg);
  if (x < 0 || x > most || x != (uint32_t)x) argument_error(L, arg, cause);
  return (uint32_t)x;
}

INLINE uint32_t check_mask(lua_State *L, int arg) {
  return check_whole(
      L, arg, UINT32_MAX,
      "mask must be a whole number from 0 to 2^32 - 1; for all but m, use 0xffffffff - m");
}

static bool is_indexable(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type == LUA_TTABLE) return true;
  if (type < LUA_TUSERDATA || !luaL_getmetafield(L, index, "__index"))
    return false; /* LuaJIT's cdata is above */
  lua_pop(L, 1);
  return true;
}

/* Reads one value, at an absolute index, as a point. Returns NULL, or why not.
 */
static const char *read_point(lua_State *L, int index, Vec *point) {
  const Shape *object = test_object(L, index);
  if (object && object->kind == POINT) {
    *point = object->points[0];
    return NULL;
  }
  if (!is_indexable(L, index)) return fault_text(L, index, "point expected, got %s");
  lua_getfield(L, index, "x");
  bool named = !lua_isnil(L, -1);
  if (!named) {
    lua_pop(L, 1);
    if (!lua_istable(L, index)) return fault_text(L, index, "point expected, got %s");
    lua_geti(L, index, 1);
    if (lua_isnil(L, -1)) return "point expected, got a table with neither x nor [1]";
    if (lua_rawlen(L, index) > 3)
      return "point expected, got a longer list (a polygon takes each hole as an argument of its "
             "own)";
  }
  const char *fault = read_number(L, -1, &point->x);
  if (fault) return lua_pushfstring(L, "x: %s", fault_text(L, -1, fault));
  if (named) lua_getfield(L, index, "y");
  else lua_geti(L, index, 2);
  fault = read_number(L, -1, &point->y);
  if (fault) return lua_pushfstring(L, "y: %s", fault_text(L, -1, fault));
  lua_pop(L, 2);
  return NULL;
}

OUT_OF_LINE Vec check_point(lua_State *L, int arg) {
  Vec point;
  const char *cause = read_point(L, arg, &point);
  if (cause) argument_error(L, arg, cause);
  return point;
}

/* Reads `x, y` or one point, and steps past it. */
ALWAYS_INLINE Vec check_vec(lua_State *L, int *arg) {
  int first = (*arg)++;
  double x = lua_tonumber(L, first);
  if (!LIKELY(is_plain_number(x))) {
    if (lua_type(L, first) > LUA_TSTRING) return check_point(L, first);
    x = check_unusual_number(L, first);
  }
  return vec(x, check_number(L, (*arg)++));
}

/* What is wrong with a shape of some kind, or NULL. */
static const char *flaw_text(Flaw flaw, uint32_t kind) {
  switch (flaw) {
  case TOO_LARGE: return "result is too large for a double";
  case NEGATIVE_SIZE:
    return kind == CIRCLE ? "radius must not be negative" : "size must not be negative";
  case NO_DIRECTION: return "a ray or line needs a direction";
  default: return NULL;
  }
}

/* Sizes are checked as they are read, so the kind does not matter here. */
ALWAYS_INLINE void check_flaw(lua_State *L, int arg, Flaw flaw) {
  if (!LIKELY(flaw == VALID)) argument_error(L, arg, flaw_text(flaw, RECT));
}

INLINE void check_bounded(lua_State *L, int arg, const Shape *s) {
  if (!shape_is_bounded(s)) type_error(L, arg, "bounded shape");
}

static void check_mover(lua_State *L, int arg, const Shape *s) {
  if (LIKELY(shape_is_mover(s))) return;
  const char *cause =
      s->kind == POINT     ? "a point cannot be a mover: use raycast"
      : s->kind == POLYGON ? "a mover must be convex and have area: split the polygon into convex "
                             "parts, or use a circle or rect"
      : s->kind == CIRCLE || s->kind == RECT
          ? "a mover must have area: use raycast for a point, or give it a size"
          : "a mover must have area: use a circle, rect or convex polygon, or raycast for a point";
  argument_error(L, arg, cause);
}

#endif
