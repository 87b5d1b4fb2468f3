/* Reading vertex lists, flat or of points, into an outline. */
#ifndef GEOM2D_BIND_VERTICES_H
#define GEOM2D_BIND_VERTICES_H

#include "lists.h"
#include "results.h"

typedef struct {
  uint32_t length, vertices;
  size_t flat; /* a boolean; tcc miscompiles the return of a 12-byte struct */
} Ring;

/* Takes a list's vertices out of `room`. */
static Ring measure_ring(lua_State *L, int arg, uint32_t *room, const char *too_many) {
  uint32_t length = check_list(L, arg, 2 * *room, too_many);
  lua_geti(L, arg, 1);
  bool flat = lua_type(L, -1) <= LUA_TSTRING;
  lua_pop(L, 1);
  Ring ring = {length, flat ? (length + 1) / 2 : length, flat};
  if (ring.vertices > *room) argument_error(L, arg, too_many);
  check_not_sparse(L, arg, length);
  *room -= ring.vertices;
  return ring;
}

static double check_coordinate(lua_State *L, int arg, uint32_t index) {
  double x;
  lua_geti(L, arg, index);
  const char *fault = read_number(L, -1, &x);
  if (fault) {
    bool is_odd_end = index % 2 == 0 && lua_isnil(L, -1) && lua_rawlen(L, arg) == index - 1;
    if (is_odd_end) element_error(L, arg, index - 1, "odd count of numbers: this x has no y");
    if (lua_isnil(L, -1)) gap_error(L, arg, index);
    element_error(L, arg, index, fault_text(L, -1, fault));
  }
  lua_pop(L, 1);
  return x;
}

static Vec check_vertex(lua_State *L, int arg, Ring ring, uint32_t i) {
  Vec v;
  if (ring.flat) {
    v.x = check_coordinate(L, arg, 2 * i + 1);
    v.y = check_coordinate(L, arg, 2 * i + 2);
    return v;
  }
  lua_geti(L, arg, i + 1);
  if (lua_isnil(L, -1)) gap_error(L, arg, i + 1);
  const char *cause = read_point(L, lua_gettop(L), &v);
  if (cause) element_error(L, arg, i + 1, cause);
  lua_pop(L, 1);
  return v;
}

/* Pushes the outline of the lists from argument `first` on. The lists are measured twice, as
 * metamethods and finalisers can change them. */
static Outline *push_outline(lua_State *L, int first, Kind kind) {
  bool closed = kind == POLYGON;
  int last = closed ? lua_gettop(L) : first;
  while (last > first && lua_isnil(L, last)) last--;
  if (last < first) last = first;
  uint32_t spare = MAX_COUNT, rings = (uint32_t)(last - first + 1);
  for (int arg = first; arg <= last; arg++) measure_ring(L, arg, &spare, "more than 2^26 vertices");
  uint32_t room = MAX_COUNT - spare;
  Outline *o = outline_open(lua_newuserdatauv(L, outline_bytes(room, rings, closed), 0), room,
                            rings, closed);
  for (int arg = first; arg <= last; arg++) {
    Ring ring = measure_ring(L, arg, &room, "the list changed while it was read");
    check_no_gap(L, arg, ring.length);
    for (uint32_t i = 0; i < ring.vertices; i++)
      outline_add_vertex(o, check_vertex(L, arg, ring, i));
    if (ring.vertices < fewest_vertices(closed))
      argument_error(L, arg,
                     lua_pushfstring(L, "at least %d vertices expected, got %d",
                                     (int)fewest_vertices(closed), (int)ring.vertices));
    outline_end_ring(o);
  }
  Scratch scratch = scratch_of(L);
  outline_finish(o, &scratch);
  return o;
}

#endif
