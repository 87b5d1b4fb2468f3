/* Making a call to geom2d.h, and turning its status and its results into Lua's. */
#ifndef GEOM2D_LUA_RESULTS_H
#define GEOM2D_LUA_RESULTS_H

#include "arguments.h"

/* Scratch memory comes straight from the state's allocator, so taking it runs no finaliser. */
INTERNAL void *allocate_in_state(void *L, void *block, size_t old_bytes, size_t bytes);

/* Each call has a context of its own, on the C stack. */
INLINE Context *open_context(lua_State *L, ScriptContext *script) {
  script->context.allocator = (geom2d_Allocator){allocate_in_state, L};
  script->context.flags = VOUCHED_FOR | FOR_SCRIPT;
  return &script->context;
}

/* Declares and opens a context. */
#define CONTEXT(name, L)                                                                           \
  ScriptContext name##_in_script;                                                                  \
  Context *const name = open_context(L, &name##_in_script)

NO_RETURN void raise_memory_error(lua_State *L) {
  lua_pushliteral(L, NOT_ENOUGH_MEMORY);
  lua_error(L);
  abort();
}

/* Raises the error for a failure. `args` has the place on the stack of each of the call's
 * arguments. */
NO_RETURN void raise_failure(lua_State *L, const Context *c, Status status, const int *args) {
  ASSERT(status < GEOM2D_NO && status >= GEOM2D_NO_MEMORY);
  if (status == GEOM2D_NO_MEMORY) raise_memory_error(L);
  if (status == GEOM2D_LOCKED) luaL_error(L, "%s", c->message);
  /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): each failure sets it */
  argument_error(L, args[c->argument - 1], c->message);
}

/* Whether a status is GEOM2D_YES; a failure is raised. The places of the arguments follow. */
#define ANSWER(L, c, status, ...) answer_or_raise(L, c, status, (const int[]){__VA_ARGS__})

ALWAYS_INLINE bool answer_or_raise(lua_State *L, const Context *c, Status status, const int *args) {
  if (!LIKELY(status >= GEOM2D_NO)) raise_failure(L, c, status, args);
  return status == GEOM2D_YES;
}

/* Each of these returns how many values it has pushed. */

INLINE int push_number(lua_State *L, double x) {
  lua_pushnumber(L, x);
  return 1;
}

INLINE int push_vec(lua_State *L, Vec v) {
  lua_pushnumber(L, v.x);
  lua_pushnumber(L, v.y);
  return 2;
}

/* t, x, y, nx, ny */
INLINE int push_hit(lua_State *L, double t, Vec point, Vec normal) {
  push_number(L, t);
  push_vec(L, point);
  return 3 + push_vec(L, normal);
}

INLINE int push_count(lua_State *L, size_t count) {
  lua_pushinteger(L, (lua_Integer)count);
  return 1;
}

INLINE int push_boolean(lua_State *L, bool b) {
  lua_pushboolean(L, b);
  return 1;
}

INLINE int push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

/* Checks an optional `out`, which is the last argument, and drops any others. */
INLINE void check_out(lua_State *L, int arg) {
  lua_settop(L, arg);
  int type = lua_type(L, arg);
  if (type != LUA_TNIL && type != LUA_TTABLE) type_error(L, arg, "table");
}

/* Makes sure that `out` is a table. */
INLINE void make_out(lua_State *L, int arg, size_t size) {
  if (lua_istable(L, arg)) return;
  lua_createtable(L, size < INT32_MAX ? (int)size : 0, 0);
  lua_replace(L, arg);
}

/* Puts an index of C's into a list, as Lua counts it. */
INLINE void set_index(lua_State *L, int list, int place, uint32_t index) {
  lua_pushinteger(L, (lua_Integer)index + 1);
  lua_rawseti(L, list, place);
}

/* Trims a refilled table to its new length, and pushes it. */
INTERNAL int push_trimmed(lua_State *L, int out, size_t length);

/* Fills `out`, which may be nil, with a flat list of coordinates, and pushes it. With an `out` of 0
 * it pushes a new list. */
INTERNAL int push_vertices(lua_State *L, int out, const Vec *vertices, size_t count);

/* Declares a list that starts on the C stack. A SHORT_LIST is for the calls that take the most
 * stack while their filter runs, which docs/install.md bounds. */
/* NOLINTBEGIN(bugprone-macro-parentheses): they are types */
#define LIST_IN_WORDS(words, ListType, Type, name)                                                 \
  Type name##_room[((words) * sizeof(uint64_t) + sizeof(Type) - 1) / sizeof(Type)];                \
  ListType name = GEOM2D_LIST_IN(name##_room)
#define LOCAL_LIST(ListType, Type, name) LIST_IN_WORDS(LOCAL_WORDS, ListType, Type, name)
#define SHORT_LIST(ListType, Type, name) LIST_IN_WORDS(LOCAL_WORDS / 4, ListType, Type, name)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Turns something into Lua values, and returns how many. It may raise. */
typedef int (*Writer)(lua_State *L, const void *data);

/* Runs a writer as lua_pcall would, with copies of the first `shared` values of the stack. */
INTERNAL int write_protected(lua_State *L, int shared, Writer write, const void *data);

/* Runs a writer that sees the caller's stack. Then it frees the memory of a call's lists, even if
 * Lua has raised on the way. `other` may be NULL. */
INTERNAL int deliver_and_free(lua_State *L, Writer write, const void *data, geom2d_Memory *memory,
                              geom2d_Memory *other);

/* The same, but quicker for lists that are still on the C stack, as most are. */
INLINE int deliver(lua_State *L, Writer write, const void *data, geom2d_Memory *memory,
                   geom2d_Memory *other) {
  return LIKELY(!memory->is_allocated && !(other && other->is_allocated))
             ? write(L, data)
             : deliver_and_free(L, write, data, memory, other);
}

/* The data of a writer for one list. */
typedef struct {
  const void *elements;
  size_t count;
  int out; /* the place of the table to refill */
} Listing;

#define DELIVER_LIST(L, write, list, out)                                                          \
  deliver(L, write, &(Listing){(list)->at, (list)->count, out}, &(list)->memory, NULL)

/* A writer for a Listing of Vec. */
INTERNAL int write_vertices(lua_State *L, const void *listing);

#endif
