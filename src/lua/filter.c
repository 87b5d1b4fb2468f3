/* Running a script's filter functions, and reading its filters.
 *
 * A filter function is called without protection, so that an error in it keeps its traceback. Such
 * an error jumps past all the code that would tidy up, which is therefore done later.
 *
 * Each running filter is listed in the Module, and leaves a mark on its Lua stack. One whose mark
 * is gone has failed. Taking it off the list frees its call's scratch memory, and it no longer
 * counts toward the nesting or locks its world. That happens when the next filter starts, when its
 * world is next used, or when the collector finds the *sentinel*, a userdata with a finaliser, that
 * was on its stack. */
#include "filter.h"

#include "module.h"
#include "world.h"

/* Whether a C function that is active in a thread has a mark at its index. A thread that an error
 * killed keeps its frames, but none is active. A finaliser can run in a thread of any status. */
static bool has_mark(lua_State *L, lua_State *thread, const struct RunningFilter *filter) {
  lua_Debug frame;
  if (thread != L && lua_status(thread) > LUA_YIELD) return false;
  if (!lua_checkstack(thread, 1)) return true;
  for (int level = 0; lua_getstack(thread, level, &frame); level++) {
    if (!lua_getinfo(thread, "S", &frame) || strcmp(frame.what, "C") != 0 ||
        !lua_getlocal(thread, &frame, filter->mark_index))
      continue;
    bool found = lua_touserdata(thread, -1) == filter->mark;
    lua_pop(thread, 1);
    if (found) return true;
  }
  return false;
}

/* Frees the scratch memory of a call that is about to be abandoned, or has been. */
static void free_chain(lua_State *L, Block *newest) {
  for (Block *older; newest; newest = older) {
    older = newest->older;
    allocate_in_state(L, newest, newest->bytes, 0);
  }
}

/* Takes all but the first few filters off the list, as they have failed. */
static void drop_filters(lua_State *L, Module *module, int kept) {
  while (module->filter_count > kept) free_chain(L, module->filters[--module->filter_count].memory);
}

static void forget_failed_filters(lua_State *L, Module *module) {
  lua_rawgeti(L, SHARED, SHARED_FILTER_THREADS);
  for (; module->filter_count > 0; drop_filters(L, module, module->filter_count - 1)) {
    lua_rawgeti(L, -1, module->filter_count);
    lua_State *thread = lua_tothread(L, -1); /* the table is weak, so a dead one may be gone */
    bool running = thread && has_mark(L, thread, &module->filters[module->filter_count - 1]);
    lua_pop(L, 1);
    if (running) break;
  }
  lua_pop(L, 1);
}

INTERNAL void confirm_lock(lua_State *L, World *w) {
  Module *module = module_of(L);
  forget_failed_filters(L, module);
  for (int i = 0; i < module->filter_count; i++)
    if (module->filters[i].world == w) return;
  w->is_in_script_filter = false;
}

/* Lists a filter for the first time at some nesting, and gives it its mark. That comes after it is
 * listed, as LuaJIT may allocate for the mark, and so raise. */
OUT_OF_LINE void list_filter_anew(lua_State *L, ScriptFilter *filter, Block *memory) {
  Module *module = filter->module = module_of(L);
  filter->world = lua_touserdata(L, 1);
  if (module->filter_count) forget_failed_filters(L, module);
  if (module->filter_count == MAX_NESTING) {
    free_chain(L, memory);
    luaL_error(L, "filters are nested more than %d deep", MAX_NESTING);
  }
  lua_rawgeti(L, SHARED, SHARED_FILTER_THREADS);
  lua_pushthread(L);
  lua_rawseti(L, -2, module->filter_count + 1);
  lua_pop(L, 1);
  module->filters[module->filter_count] =
      (struct RunningFilter){filter->world, memory, filter, filter->places};
  filter->nesting = ++module->filter_count;
  lua_pushlightuserdata(L, filter);
  lua_replace(L, filter->places);
  push_anchor(L, 1);
  lua_replace(L, filter->places + 1);
}

/* Lists a filter that is about to run. If no other has run since it last did, its entry is still
 * there, just past the end of the list. */
INLINE void list_filter(lua_State *L, ScriptFilter *filter, Block *memory) {
  Module *module = filter->module;
  if (module && module->filter_count + 1 == filter->nesting &&
      module->filters[module->filter_count].mark == filter)
    module->filters[module->filter_count++].memory = memory;
  else list_filter_anew(L, filter, memory);
}

static int finalise_sentinel(lua_State *L) {
  forget_failed_filters(L, module_of(L));
  return 0;
}

/* Its third upvalue is the metatable. */
static int make_sentinel(lua_State *L) {
  lua_newuserdatauv(L, 0, 0);
  lua_pushvalue(L, lua_upvalueindex(3));
  lua_setmetatable(L, -2);
  return 1;
}

/* Pushes a sentinel that nothing else refers to. One is used again and again until it is lost. */
static void take_sentinel(lua_State *L, Module *module) {
  lua_rawgeti(L, SHARED, SHARED_SENTINEL);
  lua_pushboolean(L, false);
  lua_rawseti(L, SHARED, SHARED_SENTINEL);
  if (lua_isuserdata(L, -1)) return;
  lua_pop(L, 1);
  int nesting = module->filter_count;
  lua_rawgeti(L, SHARED, SHARED_SENTINEL_MAKER);
  if (lua_pcall(L, 0, 1, 0) == 0) return;
  drop_filters(L, module, nesting - 1);
  lua_error(L);
}

/* Reads the answer on top of the stack. Only a mover's filter has to give a proper one. */
static Response read_response(lua_State *L, int arg, bool strictly) {
  int type = lua_type(L, -1);
  if (type <= LUA_TBOOLEAN) return lua_toboolean(L, -1) ? GEOM2D_ACCEPT : GEOM2D_IGNORE;
  const char *answer = type == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, -1);
  for (Response response = GEOM2D_SLIDE; response <= GEOM2D_PASS_THROUGH; response++)
    if (!strcmp(answer, response_names[response])) return response;
  if (!strictly) return GEOM2D_ACCEPT;
  argument_error(
      L, arg,
      lua_pushfstring(
          L, "filter must answer \"slide\", \"stop\", \"bounce\", \"cross\" or a boolean, not '%s'",
          answer));
}

static Response ask_filter(void *data, const geom2d_Candidate *candidate) {
  ScriptFilter *filter = data;
  lua_State *L = filter->script->context.allocator.data;
  Block *memory = filter->script->scratch->newest;
  list_filter(L, filter, memory);
  Module *module = filter->module;
  World *w = filter->world;
  bool was_locked = w->is_in_script_filter;
  w->is_in_script_filter = true;
  if (memory) take_sentinel(L, module);
  lua_pushvalue(L, filter->function);
  push_item(L, filter->places + 1, candidate->item);
  if (candidate->is_contact) {
    push_vec(L, candidate->normal);
    push_number(L, candidate->depth);
  }
  lua_call(L, candidate->is_contact ? 4 : 1, 1);
  Response response = read_response(L, filter->arg, candidate->is_contact);
  lua_pop(L, 1);
  if (module->filter_count > filter->nesting) drop_filters(L, module, filter->nesting);
  module->filter_count = filter->nesting - 1;
  w->is_in_script_filter = was_locked;
  if (memory) lua_rawseti(L, SHARED, SHARED_SENTINEL);
  return response;
}

/* Makes the function at an absolute index a filter's test. */
static void give_test(lua_State *L, int index, ScriptFilter *filter) {
  enum { ROOM_TO_ASK = 14 };
  need_stack(L, ROOM_TO_ASK, "calling a filter");
  filter->places = lua_gettop(L) + 1;
  lua_settop(L, filter->places + 1);
  filter->filter.test = ask_filter;
  filter->filter.data = filter;
  filter->function = index;
}

/* What has been read of a filter table. */
typedef struct {
  TableMasks masks;
  int except, test; /* the indices of their values on the stack, or 0 */
} TableFields;

/* Reads the value on top of the stack, which is not nil, as that of a key. Returns whether it is
 * to stay there. False stands for no item and no test, so that `cond and item` works. */
static bool read_table_field(lua_State *L, int arg, int key, TableFields *fields) {
  int top = lua_gettop(L);
  const char *cause = NULL;
  if (key < EXCEPT_KEY) {
    cause = read_mask(L, top, &fields->masks.bits[key]);
    fields->masks.given |= 1u << key;
  } else if (!lua_toboolean(L, top)) {
    return false;
  } else if (key == EXCEPT_KEY) {
    if (lua_type(L, top) == LUA_TNUMBER && key_of(L, top).type == NO_KEY)
      cause = "an item cannot be NaN";
    fields->except = top;
  } else {
    if (!lua_isfunction(L, top)) cause = fault_text(L, top, "function expected, got %s");
    fields->test = top;
  }
  if (cause)
    argument_error(L, arg, lua_pushfstring(L, "filter key '%s': %s", filter_keys[key], cause));
  return key >= EXCEPT_KEY;
}

static void read_own_fields(lua_State *L, int index, int arg, TableFields *fields) {
  for (lua_pushnil(L); lua_next(L, index);) {
    int key = place_of_key(L, -2, filter_keys);
    if (key < 0)
      argument_error(L, arg, lua_pushfstring(L, "unknown filter key '%s'", key_text(L, -2)));
    if (read_table_field(L, arg, key, fields)) lua_pushvalue(L, -2);
    else lua_pop(L, 1);
  }
}

/* A table that can be called is surely meant as a function, and would pass everything. */
static void refuse_callable(lua_State *L, int index, int arg) {
  if (luaL_getmetafield(L, index, "__call"))
    argument_error(L, arg, "a table with __call is no filter: wrap it in a function");
}

/* For a table with a metatable, from which it may inherit keys as a table of options may. */
static void read_inherited_fields(lua_State *L, int index, int arg, TableFields *fields) {
  refuse_callable(L, index, arg);
  for (int key = 0; filter_keys[key]; key++) {
    lua_getfield(L, index, filter_keys[key]);
    if (lua_isnil(L, -1) || !read_table_field(L, arg, key, fields)) lua_pop(L, 1);
  }
}

OUT_OF_LINE void read_filter_table(lua_State *L, int index, ScriptFilter *storage) {
  enum { ROOM_TO_READ = 16 };
  need_stack(L, ROOM_TO_READ, "reading a filter");
  TableFields fields = {0};
  read_own_fields(L, index, storage->arg, &fields);
  if (lua_getmetatable(L, index)) read_inherited_fields(L, index, storage->arg, &fields);
  storage->except = fields.except ? item_with_key(lua_touserdata(L, 1), key_of(L, fields.except))
                                  : (geom2d_Item){0, 0};
  if (filter_of_table(&fields.masks, &storage->except, &storage->filter) && fields.test)
    give_test(L, fields.test, storage);
}

INTERNAL const geom2d_Filter *read_filter(lua_State *L, int index, int arg, const Context *c,
                                          ScriptFilter *storage) {
  int type = lua_type(L, index);
  *storage = (ScriptFilter){.script = (const ScriptContext *)c, .arg = arg};
  if (type == LUA_TFUNCTION) give_test(L, index, storage);
  else if (type == LUA_TTABLE) read_filter_table(L, index, storage);
  else if (type == LUA_TNUMBER || lua_isnumber(L, index))
    storage->filter.mask = check_mask_at(L, index, arg);
  else argument_error(L, arg, fault_text(L, index, "mask, table or function expected, got %s"));
  return &storage->filter;
}

/* Unknown keys are copied too, for the reading of the copy to refuse. */
INTERNAL void copy_filter_table(lua_State *L, int arg) {
  if (!lua_istable(L, arg)) return;
  refuse_callable(L, arg, arg);
  push_table_copy(L, arg);
  for (int key = 0; filter_keys[key]; key++) {
    lua_getfield(L, arg, filter_keys[key]);
    lua_setfield(L, -2, filter_keys[key]);
  }
  lua_replace(L, arg);
}

INTERNAL void open_filter(lua_State *L) {
  push_weak_table(L, "kv", MAX_NESTING);
  lua_rawseti(L, OPENING_SHARED, SHARED_FILTER_THREADS);
  lua_createtable(L, 0, 1);
  push_function(L, finalise_sentinel, 0);
  lua_setfield(L, -2, "__gc");
  push_function(L, make_sentinel, 1);
  lua_pushvalue(L, -1);
  lua_rawseti(L, OPENING_SHARED, SHARED_SENTINEL_MAKER);
  lua_call(L, 0, 1);
  lua_rawseti(L, OPENING_SHARED, SHARED_SENTINEL);
}
