/* The functions on plain numbers. */
#ifndef GEOM2D_BIND_NUMBERS_H
#define GEOM2D_BIND_NUMBERS_H

#include "../world/pairs.h"
#include "lists.h"
#include "results.h"

ALWAYS_INLINE Vec check_xy(lua_State *L, int arg) {
  double x = check_number(L, arg);
  return vec(x, check_number(L, arg + 1));
}

ALWAYS_INLINE Piece check_piece(lua_State *L, int arg, Ends ends) {
  Vec a = check_xy(L, arg);
  return (Piece){a, check_xy(L, arg + 2), ends};
}

static int numbers_segment_segment(lua_State *L) {
  Piece p = check_piece(L, 1, TWO_ENDS), q = check_piece(L, 5, TWO_ENDS), common;
  if (!pieces_common(p, q, &common)) return push_nil(L);
  push_vec(L, common.a);
  return piece_is_point(common) ? 2 : 2 + push_vec(L, common.b);
}

INLINE int push_cuts(lua_State *L, Piece piece) {
  Circle circle = {.centre = check_xy(L, 5)};
  circle.radius = check_length(L, 7, "radius");
  Cut cuts[2];
  Chord chord;
  int count = circle_cuts(circle, piece, cuts, &chord);
  for (int i = 0; i < count; i++) push_vec(L, circle.radius > 0 ? cuts[i].at : circle.centre);
  return count ? 2 * count : push_nil(L);
}

static int numbers_segment_circle(lua_State *L) {
  return push_cuts(L, check_piece(L, 1, TWO_ENDS));
}

static int numbers_ray_circle(lua_State *L) {
  Piece ray = check_piece(L, 1, ONE_END);
  check_flaw(L, 3, piece_is_point(ray) ? NO_DIRECTION : VALID);
  return push_cuts(L, ray);
}

/* Reads the list in argument 1. Raw reads run no script, so only these errors can leave early. */
static void read_coordinates(lua_State *L, uint32_t length, List *list) {
  enum { BATCH = 16 };
  for (uint32_t start = 0; start < length; start += BATCH) {
    uint32_t count = length - start < BATCH ? length - start : BATCH;
    double *numbers = list_reserve(list, count);
    for (uint32_t i = 0; i < count; i++) {
      lua_rawgeti(L, 1, (int)(start + i + 1));
      const char *fault = read_number(L, -1, &numbers[i]);
      if (LIKELY(!fault)) continue;
      scratch_clear(list->scratch);
      element_error(L, 1, start + i + 1, fault_text(L, -1, fault));
    }
    list->count += count;
    lua_settop(L, 3);
  }
}

static int write_index_pairs(lua_State *L, const void *found) {
  const List *list = found;
  const uint64_t *keys = list->items;
  make_out(L, 3, 2 * list->count);
  for (size_t i = 0; i < list->count; i++) {
    lua_pushinteger(L, (lua_Integer)(keys[i] >> 32) + 1);
    lua_rawseti(L, 3, (int)(2 * i + 1));
    lua_pushinteger(L, (lua_Integer)(uint32_t)keys[i] + 1);
    lua_rawseti(L, 3, (int)(2 * i + 2));
  }
  push_trimmed(L, 3, 2 * list->count);
  lua_pushinteger(L, (lua_Integer)list->count);
  return 2;
}

static int numbers_segment_pairs(lua_State *L) {
  uint32_t length = check_list(L, 1, 4 * MAX_COUNT, "more than 2^26 segments");
  double tolerance = lua_isnoneornil(L, 2) ? 0 : check_length(L, 2, "tolerance");
  check_out(L, 3);
  check_not_sparse(L, 1, length);
  check_no_gap(L, 1, length);
  if (length % 4)
    argument_error(
        L, 1,
        lua_pushfstring(L, "flat list of four numbers for each segment expected, got %d value%s",
                        (int)length, length == 1 ? "" : "s"));
  Scratch scratch = scratch_of(L);
  List numbers, found;
  list_open_array(&numbers, &scratch, sizeof(double), length);
  read_coordinates(L, length, &numbers);
  list_open(&found, &scratch, sizeof(uint64_t));
  segments_pairs(numbers.items, length / 4, tolerance, &found);
  list_close(&numbers);
  return deliver(L, &scratch, write_index_pairs, &found);
}

static int numbers_orient(lua_State *L) {
  int arg = 1;
  Vec p = check_vec(L, &arg), q = check_vec(L, &arg), r = check_vec(L, &arg);
  lua_pushinteger(L, piece_side(piece_between(p, q), r));
  return 1;
}

static const luaL_Reg number_functions[] = {{"segment_segment", numbers_segment_segment},
                                            {"segment_circle", numbers_segment_circle},
                                            {"ray_circle", numbers_ray_circle},
                                            {"segment_pairs", numbers_segment_pairs},
                                            {"orient", numbers_orient},
                                            {NULL, NULL}};

#endif
