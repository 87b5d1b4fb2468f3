/* A query's filter: a mask, a table, or a Lua function that is called with the world locked. */
#ifndef GEOM2D_LUA_FILTER_H
#define GEOM2D_LUA_FILTER_H

#include "results.h"

static const char *const response_names[] = {[GEOM2D_SLIDE] = "slide",
                                             [GEOM2D_STOP] = "stop",
                                             [GEOM2D_BOUNCE] = "bounce",
                                             [GEOM2D_PASS_THROUGH] = "cross"};

/* The filter of a call to the world in argument 1. */
typedef struct {
  geom2d_Filter filter;
  geom2d_Item except;
  const ScriptContext *script;
  int function; /* its index on the stack */
  int arg;      /* the argument that errors name */
  /* The index of two places on the stack. Once the function has run, they hold its mark and the
   * world's list of items, and the next three are no longer 0. */
  int places;
  Module *module;
  World *world;
  int nesting; /* at which it last ran, counting itself */
} ScriptFilter;

/* The masks of a filter table, by their keys. */
typedef struct {
  uint32_t bits[EXCEPT_KEY];
  unsigned given; /* has the bit 1 << key for each that the table has */
} TableMasks;

/* Writes the filter that a table means, but for its test. Returns false if nothing can pass, and
 * then it must not be given a test. In a table a mask of 0 takes nothing, whereas in a
 * geom2d_Filter it is left out. */
INLINE bool filter_of_table(const TableMasks *masks, const geom2d_Item *except, geom2d_Filter *f) {
  const uint32_t *bits = masks->bits;
  *f = (geom2d_Filter){.mask = bits[MASK_KEY],
                       .except = except,
                       .slide = bits[SLIDE_KEY],
                       .stop = bits[STOP_KEY],
                       .bounce = bits[BOUNCE_KEY],
                       .cross = bits[CROSS_KEY]};
  bool has_mask = masks->given & 1u << MASK_KEY, has_responses = masks->given >> SLIDE_KEY;
  if ((!has_mask || f->mask) && (!has_responses || response_layers(f))) return true;
  *f = (geom2d_Filter){.mask = 0};
  return false;
}

INTERNAL const geom2d_Filter *read_filter(lua_State *L, int index, int arg, const Context *c,
                                          ScriptFilter *storage);

/* Reads the optional filter at an absolute index, which is or is in an argument, for a call with a
 * context. Returns NULL for none.
 *
 * A function or a table leaves values on the stack that must stay there for the call. A table is
 * read once, here. It names an item, so read it after the other arguments, and after allocating. */
INLINE const geom2d_Filter *check_filter_at(lua_State *L, int index, int arg, const Context *c,
                                            ScriptFilter *storage) {
  return lua_isnoneornil(L, index) ? NULL : read_filter(L, index, arg, c, storage);
}

INLINE const geom2d_Filter *check_filter(lua_State *L, int arg, const Context *c,
                                         ScriptFilter *storage) {
  return check_filter_at(L, arg, arg, c, storage);
}

/* If the filter in an argument is a table, puts a plain copy in its place, which no script has. */
INTERNAL void copy_filter_table(lua_State *L, int arg);

/* Unlocks a world if its filter function is no longer running, as it raised an error. */
INTERNAL void confirm_lock(lua_State *L, World *w);

#endif
