/* Reading numbers, points, masks and options from the stack. These check types, and that a number
 * is one that a double holds. What is asked of the values is for geom2d.h's functions to check. */
#ifndef GEOM2D_LUA_ARGUMENTS_H
#define GEOM2D_LUA_ARGUMENTS_H

#include "object.h"

/* Why a value will not do as a number, or NULL if it will. The text is a format that takes the
 * value's type name. */
INTERNAL const char *number_fault(lua_State *L, int index);

/* Pushes the text of a number_fault. */
INTERNAL const char *fault_text(lua_State *L, int index, const char *fault);

/* Whether a result of lua_tonumber needs no second look. What is no number reads as 0. */
INLINE bool is_plain_number(double x) { return is_tiny(x, 0x1p53); }

/* Reads a number, and returns its number_fault. */
INLINE const char *read_number(lua_State *L, int index, double *x) {
  *x = lua_tonumber(L, index);
  return LIKELY(is_plain_number(*x)) || (*x == 0 && lua_isnumber(L, index))
             ? NULL
             : number_fault(L, index);
}

INTERNAL double check_unusual_number(lua_State *L, int arg);

ALWAYS_INLINE double check_number(lua_State *L, int arg) {
  double x = lua_tonumber(L, arg);
  return LIKELY(is_plain_number(x)) ? x : check_unusual_number(L, arg);
}

INLINE double optional_number(lua_State *L, int arg, double otherwise) {
  return lua_isnoneornil(L, arg) ? otherwise : check_number(L, arg);
}

/* Whether a value of a Lua type could have fields. LuaJIT's cdata is above them all. */
INLINE bool may_have_fields(int type) { return type > LUA_TSTRING || type == LUA_TLIGHTUSERDATA; }

/* Reads one value, at an absolute index, as a point. Returns NULL, or why not. */
INTERNAL const char *read_point(lua_State *L, int index, Vec *point);
INTERNAL Vec check_point(lua_State *L, int arg);

/* Reads `x, y` or one point, and steps past it. */
ALWAYS_INLINE Vec check_vec(lua_State *L, int *arg) {
  int first = (*arg)++;
  double x = lua_tonumber(L, first);
  if (!LIKELY(is_plain_number(x))) {
    if (may_have_fields(lua_type(L, first))) return check_point(L, first);
    x = check_unusual_number(L, first);
  }
  return vec(x, check_number(L, (*arg)++));
}

/* Likewise, but with neither given it is 0, 0. */
INTERNAL Vec optional_vec(lua_State *L, int *arg);

/* Reads a shape, or two numbers as the point `spare`, and steps past it. */
INTERNAL const Shape *check_shape_or_xy(lua_State *L, int *arg, Shape *spare);

/* Reads a ray, a segment, or a segment's constructor arguments, and steps past it. Any other shape
 * is left for the call to refuse. `cast` is a copy, which a filter cannot change.
 *
 * Here and in hold_shape, the shape is written in place. To return it would be to read it in wide
 * words just after writing it in narrow ones, which stalls the processor. */
ALWAYS_INLINE void check_cast(lua_State *L, int *arg, Shape *cast) {
  const Shape *given = lua_touserdata(L, *arg) ? test_shape(L, *arg) : NULL;
  if (given && given->kind != GEOM2D_POINT) {
    shape_copy(cast, given);
    ++*arg;
  } else {
    cast->kind = GEOM2D_SEGMENT;
    cast->points[0] = check_vec(L, arg);
    cast->points[1] = check_vec(L, arg);
  }
}

/* A number as a count. One that is none becomes a count that any call will refuse. */
INLINE uint32_t count_or_too_many(double x) {
  return x >= 0 && x <= MAX_COUNT && x == floor(x) ? (uint32_t)x : UINT32_MAX;
}

/* For a number of which C takes 0 to mean the default. From a script that is out of range, so it
 * becomes a number that the call will refuse. */
INLINE double not_default(double x) { return x == 0 ? -1 : x; }

/* Whether a number is a mask, which is whole. A negative one counts down from 2^32, as `~` gives
 * it. */
INLINE bool number_to_mask(double x, uint32_t *mask) {
  if (!LIKELY(x >= -0x1p32 && x < 0x1p32 && x == (double)(int64_t)x)) return false;
  *mask = (uint32_t)(int64_t)x;
  return true;
}

/* Reads the mask at an absolute index. Returns NULL, or why not. */
INTERNAL const char *read_mask(lua_State *L, int index, uint32_t *mask);

/* The same for one that is, or is in, an argument. */
INTERNAL uint32_t check_mask_at(lua_State *L, int index, int arg);
INLINE uint32_t check_mask(lua_State *L, int arg) { return check_mask_at(L, arg, arg); }

/* Returns NULL if there is none, or else `storage`. */
INLINE const uint32_t *optional_mask_in(lua_State *L, int arg, uint32_t *storage) {
  if (lua_isnoneornil(L, arg)) return NULL;
  *storage = check_mask(L, arg);
  return storage;
}

/* The keys of a filter table. Those before EXCEPT_KEY hold masks. */
enum { MASK_KEY, SLIDE_KEY, STOP_KEY, BOUNCE_KEY, CROSS_KEY, EXCEPT_KEY, TEST_KEY };
static const char *const filter_keys[] = {"mask",  "slide",  "stop", "bounce",
                                          "cross", "except", "test", NULL};

/* The place of the string at an index in a list of names that ends with NULL, or -1. */
INTERNAL int place_of_key(lua_State *L, int index, const char *const *names);

/* A key as an error names it. A number is turned into a string in place. */
INLINE const char *key_text(lua_State *L, int index) {
  return lua_isstring(L, index) ? lua_tostring(L, index) : luaL_typename(L, index);
}

/* Checks an optional table of options against a list of names that ends with NULL. Then it pushes
 * the value of each name, or nil, and returns the index of the first. */
INTERNAL int check_options(lua_State *L, int arg, const char *const *names);

/* The error for an option of the table in an argument, and reading one at an index as a number. */
NO_RETURN void option_error(lua_State *L, int arg, const char *name, const char *cause) {
  argument_error(L, arg, lua_pushfstring(L, "option '%s': %s", name, cause));
}
INTERNAL double number_option(lua_State *L, int arg, const char *name, int index, double otherwise);

#endif
