#include "entries.h"

#if MAY_BE_LUAJIT
#include "../vectors.h"
#include "marshal.h"

/* ---- One entry for each FAST row of the manifest ---- */

/* FAST_ROW gets a row with its arguments made up to five. Visual C++ needs the second expansion. */
#define EXPANDED(tokens) tokens
#define PADDED(...) EXPANDED(FAST_ROW(__VA_ARGS__, unused, unused, unused, unused, unused))

#define EACH(WHAT, a, b, c, d, e) WHAT##a(p) WHAT##b(q) WHAT##c(u) WHAT##d(v) WHAT##e(w)
#define ENTRY_NAME(name, a, b, c, d, e) fast_##name##_##a##_##b##_##c##_##d##_##e
#define PARAMETERS(...) (void *workspace EXPANDED(EACH(TAKES_, __VA_ARGS__)))
#define GIVE(RESULT, ...) EXPANDED(RESULT(__VA_ARGS__))

#define FAST_ROW(name, function, result, a, b, c, d, e, ...)                                       \
  static int ENTRY_NAME(name, a, b, c, d, e) PARAMETERS(a, b, c, d, e) {                           \
    Workspace *space = workspace;                                                                  \
    CONTEXT(context, space->thread);                                                               \
    EACH(READS_, a, b, c, d, e)                                                                    \
    GIVE(RESULT_##result, function, context EACH(PASSES_, a, b, c, d, e))                          \
  }
#define CALL(name, owners)
#define VECTOR_CALL(name)
#define FAST PADDED
#include "../../api/calls.inc"
#undef FAST_ROW

typedef void (*Function)(void);

typedef struct {
  const char *name;
  Function function;
  const char *type; /* of a pointer to a pointer to it, as the FFI is to read that */
  const char *result, *arguments[5];
} Entry;

#define TEXT_OF(...) #__VA_ARGS__
#define EXPANDED_TEXT_OF(...) TEXT_OF(__VA_ARGS__)

/* clang-format off */
#define FAST_ROW(name, function, result, a, b, c, d, e, ...) \
  {#name, (Function)ENTRY_NAME(name, a, b, c, d, e), "int (**)" EXPANDED_TEXT_OF(PARAMETERS(a, b, c, d, e)), \
   #result, {#a, #b, #c, #d, #e}},
/* clang-format on */
static const Entry forms[] = {
#define CALL(name, owners)
#define VECTOR_CALL(name)
#define FAST PADDED
#include "../../api/calls.inc"
};

/* ---- What the runtime calls ---- */

/* Their types, from which come both C's declarations and the FFI's. */
#define RUNTIME_ENTRIES(ENTRY)                                                                     \
  ENTRY(double, read_field, (const void *shape, int kind, int field))                              \
  ENTRY(int, find_number, (const void *world, double item))                                        \
  ENTRY(int, find_text, (const void *world, const char *item, int length))                         \
  ENTRY(int, place_item, (void *workspace, void *world, int id, double x, double y))               \
  ENTRY(void, free_registers, (void))                                                              \
  ENTRY(void, release_list, (void *workspace))                                                     \
  ENTRY(double, listed_number, (const void *workspace, int index))                                 \
  ENTRY(int, listed_item, (const void *workspace, int index))                                      \
  ENTRY(int, listed_hit, (void *workspace, int index))                                             \
  ENTRY(int, listed_contact, (void *workspace, int index))

#define DECLARED(Result, name, parameters) static Result name parameters;
RUNTIME_ENTRIES(DECLARED)

/* A field, or NaN if the userdata is not of that kind. */
static double read_field(const void *shape, int kind, int field) {
  const Shape *s = shape;
  return LIKELY(s && (int)s->kind == kind) ? tidy(s->numbers[field]) : (double)NAN;
}

/* Each of these returns an id, or -1. */
static int find_number(const void *world, double item) {
  Key key = key_of_float(item);
  return (int)item_table_find(&((const World *)world)->table, &key);
}

static int find_text(const void *world, const char *item, int length) {
  Key key = key_of_text(item, (size_t)length);
  return (int)item_table_find(&((const World *)world)->table, &key);
}

static int place_item(void *workspace, void *world, int id, double x, double y) {
  CONTEXT(c, ((Workspace *)workspace)->thread);
  return geom2d_world_place(c, world, handle_if_any(world, (ItemId)id), vec(x, y));
}

static void release_list(void *workspace) {
  Workspace *space = workspace;
  geom2d_memory_free(&space->memory);
  space->memory = (geom2d_Memory){space->local, sizeof space->local, false};
}

/* Copies an element of the list. A finaliser may have made a call of its own since that was found,
 * which the fast path learns only afterwards. So this gives zeros for any but live memory. */
ALWAYS_INLINE void read_listed(const Workspace *space, int index, void *element, size_t bytes) {
  if ((size_t)index < space->memory.bytes / bytes)
    memcpy(element, (const char *)space->memory.block + (size_t)index * bytes, bytes);
  else memset(element, 0, bytes);
}

/* A trace keeps nothing in a scratch register across a call. See options.lua. */
static void free_registers(void) {}

/* Reads a list of points as one of coordinates. */
static double listed_number(const void *workspace, int index) {
  double number;
  read_listed(workspace, index, &number, sizeof number);
  return number;
}

/* Each of these returns an element's id. The last two give its t or its depth, its point and its
 * normal. A contact's t and position follow those, and its response is the `count`. */
static int listed_item(const void *workspace, int index) {
  geom2d_Item item;
  read_listed(workspace, index, &item, sizeof item);
  return (int)item.index;
}

static int listed_hit(void *workspace, int index) {
  geom2d_ItemHit hit;
  read_listed(workspace, index, &hit, sizeof hit);
  give_five(workspace, hit.t, hit.point, hit.normal);
  return (int)hit.item.index;
}

static int listed_contact(void *workspace, int index) {
  Workspace *space = workspace;
  geom2d_Contact contact;
  read_listed(space, index, &contact, sizeof contact);
  give_five(space, contact.depth, contact.point, contact.normal);
  space->numbers[5] = contact.t;
  give_vec(space, 6, contact.position);
  space->count = contact.response;
  return (int)contact.item.index;
}

#define LISTED(Result, name, parameters)                                                           \
  {#name, (Function)(name), #Result " (**)" #parameters, NULL, {NULL}},
static const Entry runtime_entries[] = {RUNTIME_ENTRIES(LISTED)};

/* ---- Telling Lua of them ---- */

/* An error from a hook, or a stack overflow, can leave a list for a later call to free. */
static int close_workspace(lua_State *L) {
  release_list(lua_touserdata(L, 1));
  return 0;
}

static Workspace *make_workspace(lua_State *L) {
  Workspace *space = lua_newuserdata(L, sizeof *space);
  *space = (Workspace){.thread = lua_newthread(L)};
  release_list(space);
  set_anchor(L, lua_gettop(L) - 1);
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, close_workspace);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  lua_rawseti(L, OPENING_SHARED, SHARED_WORKSPACE);
  return space;
}

static void set_text_field(lua_State *L, const char *name, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, name);
}

/* Pushes a table with a pointer, as a string that holds its bytes, and the type to read that by. */
static void push_import(lua_State *L, const char *type, const void *pointer, size_t bytes) {
  lua_newtable(L);
  set_text_field(L, "type", type);
  lua_pushlstring(L, pointer, bytes);
  lua_setfield(L, -2, "address");
}

static void push_entry(lua_State *L, const Entry *entry) {
  push_import(L, entry->type, &entry->function, sizeof entry->function);
  set_text_field(L, "name", entry->name);
  set_text_field(L, "result", entry->result);
  for (int i = 0; i < (int)(sizeof entry->arguments / sizeof *entry->arguments); i++) {
    lua_pushstring(L, entry->arguments[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

/* The assignment is there for the compiler to check the type. */
#define IMPORT_MEMORY(L, name, Type, address)                                                      \
  do {                                                                                             \
    Type *pointer = address; /* NOLINT(bugprone-macro-parentheses): it is a type */                \
    push_import(L, #Type " **", &pointer, sizeof pointer);                                         \
    lua_setfield(L, -2, name);                                                                     \
  } while (0)

INTERNAL void set_entries(lua_State *L) {
  Workspace *space = make_workspace(L);
  lua_newtable(L);
  IMPORT_MEMORY(L, "workspace", void, space);
  IMPORT_MEMORY(L, "numbers", double, space->numbers);
  IMPORT_MEMORY(L, "filter", double, space->filters[0]);
  IMPORT_MEMORY(L, "second_filter", double, space->filters[1]);
  IMPORT_MEMORY(L, "count", uint32_t, &space->count);
  IMPORT_MEMORY(L, "item", int32_t, (int32_t *)&space->item);
  IMPORT_MEMORY(L, "kind", int32_t, (int32_t *)&space->kind);
  IMPORT_MEMORY(L, "list_length", int32_t, &space->length);
  IMPORT_MEMORY(L, "list_is_allocated", uint8_t, (uint8_t *)&space->memory.is_allocated);
  for (size_t i = 0; i < sizeof runtime_entries / sizeof *runtime_entries; i++) {
    push_entry(L, &runtime_entries[i]);
    lua_setfield(L, -2, runtime_entries[i].name);
  }
  lua_setfield(L, -2, "imports");
  lua_newtable(L);
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
    push_entry(L, &forms[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  lua_setfield(L, -2, "forms");
}

#endif
