#include "arguments.h"

INTERNAL const char *number_fault(lua_State *L, int index) {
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

INTERNAL const char *fault_text(lua_State *L, int index, const char *fault) {
  return lua_pushfstring(L, fault, type_name(L, index));
}

INTERNAL double check_unusual_number(lua_State *L, int arg) {
  double x;
  const char *fault = read_number(L, arg, &x);
  if (fault) argument_error(L, arg, fault_text(L, arg, fault));
  return x;
}

static bool is_indexable(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type == LUA_TTABLE) return true;
  if (!may_have_fields(type) || !luaL_getmetafield(L, index, "__index")) return false;
  lua_pop(L, 1);
  return true;
}

INTERNAL const char *read_point(lua_State *L, int index, Vec *point) {
  const Shape *object = test_shape(L, index);
  if (object && object->kind == GEOM2D_POINT) {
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
    if (lua_rawlen(L, index) > 3) return "point expected, got a longer list";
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

INTERNAL Vec check_point(lua_State *L, int arg) {
  Vec point = {0, 0};
  const char *cause = read_point(L, arg, &point);
  if (cause) argument_error(L, arg, cause);
  return point;
}

INTERNAL Vec optional_vec(lua_State *L, int *arg) {
  return lua_isnoneornil(L, *arg) && lua_isnoneornil(L, *arg + 1) ? vec(0, 0) : check_vec(L, arg);
}

INTERNAL const Shape *check_shape_or_xy(lua_State *L, int *arg, Shape *spare) {
  const Shape *s = test_shape(L, *arg);
  if (s) {
    ++*arg;
    return s;
  }
  if (!lua_isnumber(L, *arg)) type_error(L, *arg, "shape");
  *spare = shape_of_point(check_vec(L, arg));
  return spare;
}

INTERNAL const char *read_mask(lua_State *L, int index, uint32_t *mask) {
  double x;
  const char *fault = read_number(L, index, &x);
  if (fault) return fault_text(L, index, fault);
  return number_to_mask(x, mask) ? NULL : "mask must be a whole number from -2^32 to 2^32 - 1";
}

INTERNAL uint32_t check_mask_at(lua_State *L, int index, int arg) {
  uint32_t mask = 0;
  const char *cause = read_mask(L, index, &mask);
  if (cause) argument_error(L, arg, cause);
  return mask;
}

INTERNAL int place_of_key(lua_State *L, int index, const char *const *names) {
  if (lua_type(L, index) != LUA_TSTRING) return -1;
  size_t length;
  const char *key = lua_tolstring(L, index, &length);
  for (int i = 0; names[i]; i++)
    if (names[i][0] == key[0] && !strcmp(names[i], key) && strlen(names[i]) == length) return i;
  return -1;
}

/* Refuses the key on top of the stack. A filter table is easily passed where the options belong. */
NO_RETURN void refuse_option(lua_State *L, int arg, const char *const *names) {
  while (*names && strcmp(*names, "filter") != 0) names++;
  bool is_of_filter = *names && place_of_key(L, -1, filter_keys) >= 0;
  const char *key = key_text(L, -1);
  const char *hint =
      is_of_filter ? lua_pushfstring(L, ": write {filter = {%s = ...}} for a filter", key) : "";
  argument_error(L, arg, lua_pushfstring(L, "unknown option '%s'%s", key, hint));
}

INTERNAL int check_options(lua_State *L, int arg, const char *const *names) {
  bool given = !lua_isnoneornil(L, arg);
  if (given && !lua_istable(L, arg)) type_error(L, arg, "table");
  int top = lua_gettop(L), first = (top > arg ? top : arg) + 1, count = 0;
  while (names[count]) count++;
  lua_settop(L, first + count - !given); /* nil for each name, and as the key to start from */
  if (!given) return first;
  while (lua_next(L, arg)) {
    int place = place_of_key(L, -2, names);
    if (place < 0) {
      lua_pop(L, 1);
      refuse_option(L, arg, names);
    }
    lua_replace(L, first + place);
  }
  if (lua_getmetatable(L, arg)) { /* which may have more values */
    lua_settop(L, first - 1);
    for (; *names; names++) lua_getfield(L, arg, *names);
  }
  return first;
}

INTERNAL double number_option(lua_State *L, int arg, const char *name, int index,
                              double otherwise) {
  if (lua_isnil(L, index)) return otherwise;
  double x;
  const char *fault = read_number(L, index, &x);
  if (fault) option_error(L, arg, name, fault_text(L, index, fault));
  return x;
}
