/* world:crowd. It is checked first, and the items are placed after `steps` is written, so that an
 * error there leaves them where they were.
 *
 * The lists are copied into a userdata, which an error cannot leak. So that a call makes no
 * garbage, that is kept for as long as the caller keeps `steps`. Nothing in it is read again. */
#include "lists.h"
#include "module.h"
#include "world.h"

enum { ITEM_LIST = 2, WISH_LIST, STEP_LIST, CROWD_OPTIONS, CROWD_BUFFERS, CROWD_BUFFER };

typedef struct {
  Vec *wishes, *steps, *positions;
  geom2d_Item *items;
  uint32_t count;
} CrowdLists;

/* Pops a value, and makes it the buffer that is kept for `steps`. */
static void keep_buffer(lua_State *L) {
  lua_pushvalue(L, STEP_LIST);
  lua_insert(L, -2);
  lua_rawset(L, CROWD_BUFFERS);
}

/* Pushes the table of buffers, and one for this call. A finaliser or a filter may make another call
 * with the same `steps`, which then finds none. */
static CrowdLists take_buffer(lua_State *L, uint32_t count) {
  const size_t each = 3 * sizeof(Vec) + sizeof(geom2d_Item);
  if (count > SIZE_MAX / 2 / each) raise_memory_error(L);
  lua_rawgeti(L, SHARED, SHARED_CROWD_BUFFERS);
  lua_pushvalue(L, STEP_LIST);
  if (raw_get(L, CROWD_BUFFERS) != LUA_TUSERDATA || lua_rawlen(L, CROWD_BUFFER) < count * each) {
    lua_pop(L, 1);
    lua_newuserdatauv(L, (count + (size_t)count / 2) * each, 0);
  }
  lua_pushboolean(L, false);
  keep_buffer(L);
  Vec *at = lua_touserdata(L, CROWD_BUFFER);
  size_t n = count;
  return (CrowdLists){at, at + n, at + 2 * n, (geom2d_Item *)(at + 3 * n), count};
}

/* `steps` is read as it is written, raw, and may lack numbers. */
ALWAYS_INLINE double list_number(lua_State *L, int arg, uint32_t index) {
  if (arg == STEP_LIST) lua_rawgeti(L, arg, (int)index);
  else lua_geti(L, arg, index);
  double x;
  const char *fault = read_number(L, -1, &x);
  if (!LIKELY(!fault) && !(arg == STEP_LIST && lua_isnil(L, -1))) {
    LuaList list = list_in_argument(arg);
    element_error(L, &list, index,
                  lua_isnil(L, -1) ? "too few wishes: each item needs a dx and a dy"
                                   : fault_text(L, -1, fault));
  }
  lua_pop(L, 1);
  return x;
}

ALWAYS_INLINE void read_vecs(lua_State *L, int arg, Vec *vecs, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    vecs[i].x = list_number(L, arg, 2 * i + 1);
    vecs[i].y = list_number(L, arg, 2 * i + 2);
  }
}

static void read_units(lua_State *L, const World *w, const LuaList *list, geom2d_Item *items) {
  for (uint32_t i = 0; i < list->length; i++) {
    lua_geti(L, ITEM_LIST, i + 1);
    Key key = key_of(L, -1);
    if (key.type == NO_KEY) element_error(L, list, i + 1, NOT_AN_ITEM);
    items[i] = item_with_key(w, key);
    lua_pop(L, 1);
  }
}

/* A refusal of an element names its index in the script's list. */
static void require_crowd(lua_State *L, const Context *c, Status status) {
  if (status == GEOM2D_OK) return;
  if (status == GEOM2D_NO_MEMORY) raise_memory_error(L);
  bool is_of_item = c->argument == ITEM_LIST;
  LuaList list = list_in_argument(is_of_item ? ITEM_LIST : WISH_LIST);
  element_error(L, &list, (uint32_t)(is_of_item ? c->element : 2 * c->element - 1), c->message);
}

/* Gives `steps` a 0 for each missing number, which means the same. Only that can run out of memory,
 * so the list is never left half refilled. */
static void pad_steps(lua_State *L, uint32_t length) {
  for (size_t i = lua_rawlen(L, STEP_LIST) + 1; i <= length; i++) {
    lua_rawgeti(L, STEP_LIST, (int)i);
    if (lua_isnil(L, -1)) {
      lua_pushnumber(L, 0);
      lua_rawseti(L, STEP_LIST, (int)i);
    }
    lua_pop(L, 1);
  }
}

INTERNAL int bind_world_crowd(lua_State *L) {
  static const char *const names[] = {"filter", NULL};
  World *w = check_world(L);
  lua_settop(L, CROWD_OPTIONS);
  LuaList items = list_in_argument(ITEM_LIST);
  measure_list(L, &items, MAX_COUNT, TOO_MANY_ITEMS);
  check_no_gap(L, &items);
  for (int arg = WISH_LIST; arg <= STEP_LIST; arg++)
    if (!lua_istable(L, arg)) type_error(L, arg, "table");
  CrowdLists lists = take_buffer(L, items.length);
  int first = check_options(L, CROWD_OPTIONS, names);
  read_vecs(L, WISH_LIST, lists.wishes, lists.count);
  read_vecs(L, STEP_LIST, lists.steps, lists.count);
  read_units(L, w, &items, lists.items);
  CONTEXT(c, L);
  ScriptFilter storage;
  const geom2d_Filter *filter = check_filter_at(L, first, CROWD_OPTIONS, c, &storage);
  check_unlocked(L, c, w);
  require_crowd(L, c,
                geom2d_world_check_crowd(c, w, lists.items, lists.count, lists.wishes, lists.steps,
                                         filter, lists.positions));
  pad_steps(L, 2 * lists.count);
  push_vertices(L, STEP_LIST, lists.steps, lists.count);
  for (uint32_t i = 0; i < lists.count; i++)
    geom2d_world_place(c, w, lists.items[i], lists.positions[i]);
  lua_pushvalue(L, CROWD_BUFFER);
  keep_buffer(L);
  return 1;
}

INTERNAL void open_crowd(lua_State *L) {
  push_weak_table(L, "k", 0);
  lua_rawseti(L, OPENING_SHARED, SHARED_CROWD_BUFFERS);
}
