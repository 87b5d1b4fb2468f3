#include "entries.h"

#include "../../api/moving.h"
#include "../../api/numbers.h"
#include "../../api/shapes.h"
#include "../../api/vectors.h"
#include "../../api/verbs.h"
#include "../items.h"

#if MAY_BE_LUAJIT

/* A field, or NaN if the userdata is not of that kind. */
static double read_field(const Shape *s, int kind, int field) {
  return LIKELY(s && (int)s->kind == kind) ? api_field(s, field) : (double)NAN;
}

static ItemId find_number(const World *w, double item) {
  Key key = key_of_float(item);
  return api_world_find(w, &key);
}

static ItemId find_text(const World *w, const char *item, uint32_t length) {
  Key key = key_of_text(item, length);
  return api_world_find(w, &key);
}

static Status item_exists(const World *w, ItemId id) { return world_has(w, id) ? API_YES : API_NO; }

static Status point_dot(Call *call, const Shape *p, double x, double y) {
  return api_dot(call, p->points[0].x, p->points[0].y, x, y);
}

static Status point_cross(Call *call, const Shape *p, double x, double y) {
  return api_cross(call, p->points[0].x, p->points[0].y, x, y);
}

/* The first halves of a move and a walk, whose second half is api_world_place. */
static Status plan_move(Call *call, World *w, ItemId id, double dx, double dy, double mask,
                        bool wants_points) {
  REQUIRE_UNLOCKED(w);
  return api_world_check(call, w, id, dx, dy, mask, wants_points);
}

static Status plan_walk(Call *call, World *w, ItemId id, double dx, double dy, double mask,
                        double up_x, double up_y, double slope, double step, double nudge,
                        bool drop, bool wants_points) {
  REQUIRE_UNLOCKED(w);
  WalkOptions options = {mask, up_x, up_y, slope, step, nudge, drop, true};
  return api_world_check_walk(call, w, id, dx, dy, &options, wants_points);
}

static bool holds_memory(Call *call) { return call_scratch(call)->newest != NULL; }

static double found_count(const Call *call) { return (double)call->found.count; }

/* Copies an element of the found list. A finaliser may have made a call of its own since that was
 * found, which the fast path learns only afterwards. So this gives zeros for any but live memory.
 */
ALWAYS_INLINE void read_found(Call *call, uint32_t index, void *element, size_t bytes) {
  const List *found = &call->found;
  size_t live = found->items == found->local ? sizeof found->local : 0;
  for (const Block *block = call_scratch(call)->newest; block && !live; block = block->older)
    if (block + 1 == found->items) live = block->bytes - sizeof *block;
  if (index < live / bytes) memcpy(element, (const char *)found->items + index * bytes, bytes);
  else memset(element, 0, bytes);
}

/* The high or the low half of a uint64_t. */
static ItemId found_id(Call *call, uint32_t index, bool high) {
  uint64_t both;
  read_found(call, index, &both, sizeof both);
  return (ItemId)(high ? both >> 32 : both);
}

/* Each gives a record's x, y, nx, ny, and then its t or its depth. A contact's response is the
 * `count`. */
static ItemId give_record(Call *call, ItemId id, Vec at, Vec normal, double last) {
  const double numbers[] = {at.x, at.y, normal.x, normal.y, last};
  for (int i = 0; i < 5; i++) call->numbers[i] = tidy(numbers[i]);
  return id;
}

static ItemId found_hit(Call *call, uint32_t index) {
  ItemHit hit;
  read_found(call, index, &hit, sizeof hit);
  return give_record(call, hit.id, hit.collision.point, hit.collision.normal, hit.collision.t);
}

static ItemId found_contact(Call *call, uint32_t index) {
  MoverHit hit;
  read_found(call, index, &hit, sizeof hit);
  call->count = hit.response;
  return give_record(call, hit.id, hit.at, hit.normal, hit.depth);
}

typedef void (*Function)(void);
#define NAMED(function)                                                                            \
  { #function, (Function)(function) }

/* Their prototypes are in signatures.lua and runtime.lua. */
static const struct {
  const char *name;
  Function function;
} entries[] = {
    NAMED(api_intersects),
    NAMED(api_within),
    NAMED(api_contains),
    NAMED(api_distance),
    NAMED(api_raycast),
    NAMED(api_penetration),
    NAMED(api_relate),
    NAMED(api_sweep),
    NAMED(api_segment_segment),
    NAMED(api_segment_circle),
    NAMED(api_ray_circle),
    NAMED(api_orient),
    NAMED(api_set_field),
    NAMED(api_set),
    NAMED(api_translate),
    NAMED(api_rotate),
    NAMED(api_scale),
    NAMED(api_bounds),
    NAMED(api_at),
    NAMED(api_length),
    NAMED(api_area),
    NAMED(api_centroid),
    NAMED(api_world_update),
    NAMED(api_world_pose),
    NAMED(api_world_place),
    NAMED(api_world_translate),
    NAMED(api_world_layers),
    NAMED(api_world_position),
    NAMED(api_world_query),
    NAMED(api_world_any),
    NAMED(api_world_nearest),
    NAMED(api_world_raycast),
    NAMED(api_world_pairs),
    NAMED(api_world_sweep),
    NAMED(api_world_raycast_all),
    NAMED(api_world_check),
    NAMED(plan_move),
    NAMED(plan_walk),
    NAMED(found_hit),
    NAMED(found_contact),
    NAMED(call_release),
    NAMED(read_field),
    NAMED(find_number),
    NAMED(find_text),
    NAMED(item_exists),
    NAMED(point_dot),
    NAMED(point_cross),
    NAMED(found_id),
    NAMED(found_count),
    NAMED(holds_memory),
};

/* One for each Lua state. The spare shapes stand in for arguments that are given as numbers. */
typedef struct {
  Call call;
  Call plain_call; /* for calls whose only result is their status */
  Shape point, segment;
  Kind kind; /* a copy of an argument's */
} Workspace;

/* A userdata is aligned for less than some platforms' jmp_buf. */
enum { WORKSPACE_ALIGNMENT = 64 };

static Workspace *workspace_in(void *block) {
  return (Workspace *)((char *)block + (0 - (uintptr_t)block) % WORKSPACE_ALIGNMENT);
}

/* An error from a hook, or a stack overflow, can leave a found list for a later call to free. */
static int close_workspace(lua_State *L) {
  call_release(&workspace_in(lua_touserdata(L, 1))->call);
  return 0;
}

/* The allocator is reached through a thread, so the workspace anchors one that cannot die. */
static Workspace *make_workspace(lua_State *L) {
  Workspace *space = workspace_in(lua_newuserdata(L, sizeof(Workspace) + WORKSPACE_ALIGNMENT));
  *space = (Workspace){.point = {.kind = GEOM2D_POINT}, .segment = {.kind = GEOM2D_SEGMENT}};
  lua_State *thread = lua_newthread(L);
  open_call(thread, &space->call);
  open_call(thread, &space->plain_call);
  set_anchor(L, lua_gettop(L) - 1);
  lua_createtable(L, 0, 1);
  lua_pushcfunction(L, close_workspace);
  lua_setfield(L, -2, "__gc");
  lua_setmetatable(L, -2);
  lua_rawseti(L, OPENING_SHARED, SHARED_WORKSPACE);
  return space;
}

static void set_address(lua_State *L, const char *name, const void *address) {
  lua_pushlstring(L, (const char *)&address, sizeof address);
  lua_setfield(L, -2, name);
}

INTERNAL void push_addresses(lua_State *L) {
  const Workspace *space = make_workspace(L);
  lua_newtable(L);
  set_address(L, "call", &space->call);
  set_address(L, "plain_call", &space->plain_call);
  set_address(L, "numbers", space->call.numbers);
  set_address(L, "count", &space->call.count);
  set_address(L, "item", &space->call.item);
  set_address(L, "kind", &space->kind);
  set_address(L, "point", &space->point);
  set_address(L, "segment", &space->segment);
  for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
    lua_pushlstring(L, (const char *)&entries[i].function, sizeof(Function));
    lua_setfield(L, -2, entries[i].name);
  }
}

#endif
