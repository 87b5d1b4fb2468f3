/* The functions by which an engine shares worlds and shapes with its scripts: geom2d_lua_*.
 *
 * They must not raise, and the rest of this folder may. So each runs as a *job* in a protected
 * call, where it has the module's upvalues, and the stack that a world's method would have. */
#include "making.h"
#include "module.h"
#include "world.h"

typedef struct Job {
  /* Runs with the world, if the job has one, at index 1, and the value at index 2. */
  Status (*run)(lua_State *L, struct Job *job);
  Context *context;
  World *world;       /* which is the engine's argument 2 */
  int index;          /* of the value on the engine's stack, or 0 */
  int index_argument; /* which of the engine's arguments that is */
  bool pushes;        /* the value that it leaves on top */
  bool has_run;       /* to its end, with this status */
  Status status;
  /* What some jobs take or give. */
  geom2d_Item item;
  const Shape *shape;
  uint32_t layers;
  geom2d_User user;
  Room room;
  int type; /* of the object */
  void *object;
} Job;

/* Takes nil and the value. Worlds that an engine has seen are in a weak table, by address. */
static int run_job(lua_State *L) {
  Job *job = module_of(L)->handed;
  if (job->world) {
    lua_rawgeti(L, SHARED, SHARED_ENGINE_WORLDS);
    lua_pushlightuserdata(L, job->world);
    lua_rawget(L, -2);
    lua_replace(L, 1);
    lua_settop(L, 2);
  }
  job->status = job->world && lua_isnil(L, 1)
                    ? refuse(job->context, 2, "this world was not taken from this Lua state")
                    : job->run(L, job);
  job->has_run = true;
  return 1;
}

/* Fails with the error on top of the stack. Only a lack of memory or a finaliser raises one. */
static Status fail_with_error(Context *c, lua_State *L) {
  const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "a finaliser failed";
  return fail(c, strcmp(message, NOT_ENOUGH_MEMORY) ? GEOM2D_INVALID : GEOM2D_NO_MEMORY, 0,
              message);
}

/* Runs a job on the value on top of a thread's stack, and leaves its result in that place.
 *
 * Lua 5.1 may run a finaliser as the job returns. If that raises, what the job did still stands,
 * but the value that it was to push is lost. */
static Status call_job(lua_State *L, Job *job) {
  int value = lua_gettop(L);
  bool has_raised = !try_push_shared_table(L);
  if (!has_raised) {
    lua_rawgeti(L, value + 1, SHARED_MODULE);
    lua_rawgeti(L, value + 1, SHARED_JOB_RUNNER);
    lua_pushnil(L);
    lua_pushvalue(L, value);
    has_raised = call_with_pointer(L, lua_touserdata(L, value + 2), job, 2, 1) != 0;
  }
  bool stands = !has_raised || (job->has_run && !job->pushes);
  Status status = stands ? job->status : fail_with_error(job->context, L);
  lua_replace(L, value);
  lua_settop(L, value);
  return status;
}

/* Nothing can be called in a coroutine that is suspended or dead, though an engine may read what it
 * yielded and push what it is to get. Its jobs run in the module's own thread, if there is one. */
static lua_State *thread_for_jobs(lua_State *L) {
  if (lua_status(L) == 0) return L;
  if (!push_shared_table(L)) return NULL;
  lua_rawgeti(L, -1, SHARED_ENGINE_THREAD);
  lua_State *thread = lua_tothread(L, -1);
  lua_pop(L, 2);
  return thread;
}

static Status run_protected(lua_State *L, Job *job) {
  enum { SLOTS = 6 };
  const char *const full = "Lua's stack is full";
  if (!lua_checkstack(L, SLOTS)) return fail(job->context, GEOM2D_NO_MEMORY, 1, full);
  lua_State *thread = thread_for_jobs(L);
  REQUIRE(job->context, thread, 1, "geom2d cannot be opened in a coroutine that is not running");
  if (!lua_checkstack(thread, SLOTS)) return fail(job->context, GEOM2D_NO_MEMORY, 1, full);
  int top = lua_gettop(L);
  bool has_value = job->index != 0 && (job->index <= LUA_REGISTRYINDEX || abs(job->index) <= top) &&
                   !lua_isnone(L, job->index);
  REQUIRE(job->context, has_value || !job->index_argument, job->index_argument,
          "the stack has no value at this index");
  if (has_value) lua_pushvalue(L, job->index);
  else lua_pushnil(L);
  lua_xmove(L, thread, 1);
  Status status = call_job(thread, job);
  if (job->pushes && status == GEOM2D_OK) lua_xmove(thread, L, 1);
  else lua_pop(thread, 1);
  return status;
}

/* Runs a job that takes a shape. A finaliser could change one that a world or a script has lent. */
static Status run_with_shape(lua_State *L, Job *job, const Shape *s) {
  Shape copy = {0};
  bool is_lent = shape_is_lent(s);
  if (is_lent) TRY(geom2d_clone(job->context, s, &copy));
  job->shape = is_lent ? &copy : s;
  Status status = run_protected(L, job);
  job->shape = NULL;
  geom2d_shape_free(&copy);
  return status;
}

static Status refuse_value(lua_State *L, const Job *job, const char *expected) {
  return refuse(job->context, job->index_argument,
                lua_pushfstring(L, "%s expected, got %s", expected, type_name(L, 2)));
}

/* Finds the value as a world, a mesh or a field. */
static Status to_object_job(lua_State *L, Job *job) {
  job->object = test_object(L, 2, job->type);
  return job->object ? GEOM2D_OK : refuse_value(L, job, type_name_of(job->type));
}

/* Passes on the status of a call that a job has made with a script's context. */
static Status pass_on(const Job *job, const Context *c, Status status, int argument) {
  if (status >= GEOM2D_NO) return status;
  if (status == GEOM2D_LOCKED) argument = 2;
  return fail(job->context, status, c->argument ? argument : 0, c->message);
}

/* ---- The Lua state as the owner of a world that an engine changes ---- */

static Status give_room_job(lua_State *L, Job *job) {
  give_userdata_room(L, job->world, job->room);
  return GEOM2D_OK;
}

static Status confirm_lock_job(lua_State *L, Job *job) {
  confirm_lock(L, job->world);
  return GEOM2D_OK;
}

/* An engine's plain calls have no Lua state, so these run in a thread that the module keeps. */
static Status give_room_from_state(Context *c, World *w, Room room) {
  return run_protected(w->allocator.data, &(Job){give_room_job, c, w, .room = room});
}

static void confirm_lock_in_state(World *w) {
  Context unread;
  run_protected(w->allocator.data, &(Job){.run = confirm_lock_job, .context = &unread, .world = w});
}

/* Notes that an engine has the world at an index, and pushes it. */
static Status share_world(lua_State *L, Job *job, int index) {
  static const WorldOwner owner = {give_room_from_state, confirm_lock_in_state};
  World *w = job->object = lua_touserdata(L, index);
  lua_rawgeti(L, SHARED, SHARED_ENGINE_WORLDS);
  lua_pushlightuserdata(L, w);
  lua_pushvalue(L, index);
  lua_rawset(L, -3);
  if (!w->owner) {
    lua_rawgeti(L, SHARED, SHARED_ENGINE_THREAD);
    w->allocator.data = lua_tothread(L, -1);
    w->owner = &owner;
  }
  lua_pushvalue(L, index);
  return GEOM2D_OK;
}

/* ---- Worlds ---- */

static Status new_world_job(lua_State *L, Job *job) {
  insert_world(L);
  return share_world(L, job, 1);
}

Status geom2d_lua_new_world(Context *c, lua_State *L, World **made) {
  CHECK_POINTERS(c, is_given(c, 1, L) && is_given(c, 2, made));
  Job job = {.run = new_world_job, .context = c, .pushes = true};
  TRY(run_protected(L, &job));
  *made = job.object;
  return GEOM2D_OK;
}

static Status to_world_job(lua_State *L, Job *job) {
  TRY(to_object_job(L, job));
  return share_world(L, job, 2);
}

Status geom2d_lua_to_world(Context *c, lua_State *L, int index, World **world) {
  CHECK_POINTERS(c, is_given(c, 1, L) && is_given(c, 3, world));
  Job job = {.run = to_world_job, .context = c, .index = index, .index_argument = 2, .type = WORLD};
  TRY(run_protected(L, &job));
  *world = job.object;
  return GEOM2D_OK;
}

static Status push_world_job(lua_State *L, Job *job) {
  (void)job;
  lua_settop(L, 1);
  return GEOM2D_OK;
}

#define IS_STATE_AND_WORLD(c, L, w) (is_given(c, 1, L) && is_given(c, 2, w))

Status geom2d_lua_push_world(Context *c, lua_State *L, World *w) {
  CHECK_POINTERS(c, IS_STATE_AND_WORLD(c, L, w));
  return run_protected(L, &(Job){.run = push_world_job, .context = c, .world = w, .pushes = true});
}

/* ---- Items ---- */

/* Tells LuaJIT's fast path, if that is in use, that the item is about to be added or removed. */
static void announce_change(lua_State *L) {
  lua_rawgeti(L, SHARED, SHARED_FORGET);
  lua_pushvalue(L, 1);
  lua_pushvalue(L, 2);
  if (!lua_isnil(L, -3)) lua_call(L, 2, 0);
  lua_settop(L, 2);
}

static Status add_job(lua_State *L, Job *job) {
  Key key = key_of(L, 2);
  REQUIRE(job->context, key.type != NO_KEY, 3, NOT_AN_ITEM);
  announce_change(L);
  CONTEXT(c, L);
  Status status =
      add_with_key(L, c, check_world(L), key, job->shape, job->layers, job->user, &job->item);
  return pass_on(job, c, status, 3);
}

Status geom2d_lua_add(Context *c, lua_State *L, World *w, int index, const Shape *s,
                      uint32_t layers, geom2d_User user, geom2d_Item *item) {
  CHECK_POINTERS(c, IS_STATE_AND_WORLD(c, L, w) && is_given_shape(c, 4, s));
  TRY(require_bounded(c, s, 4));
  Job job = {add_job, c, w, index, .index_argument = 3, .layers = layers, .user = user};
  TRY(run_with_shape(L, &job, s));
  if (item) *item = job.item;
  return GEOM2D_OK;
}

static Status push_item_job(lua_State *L, Job *job) {
  if (!world_has_handle(job->world, job->item))
    return fail(job->context, GEOM2D_STALE, 3, NOT_IN_WORLD);
  push_one_item(L, job->item);
  return GEOM2D_OK;
}

Status geom2d_lua_push_item(Context *c, lua_State *L, World *w, geom2d_Item item) {
  CHECK_POINTERS(c, IS_STATE_AND_WORLD(c, L, w));
  return run_protected(L, &(Job){push_item_job, c, w, .pushes = true, .item = item});
}

static Status remove_job(lua_State *L, Job *job) {
  TRY(push_item_job(L, job));
  lua_replace(L, 2);
  announce_change(L);
  CONTEXT(c, L);
  return pass_on(job, c, remove_with_key(L, c, check_world(L), job->item), 3);
}

Status geom2d_lua_remove(Context *c, lua_State *L, World *w, geom2d_Item item) {
  CHECK_POINTERS(c, IS_STATE_AND_WORLD(c, L, w));
  return run_protected(L, &(Job){remove_job, c, w, .item = item});
}

static Status to_item_job(lua_State *L, Job *job) {
  job->item = item_with_key(job->world, key_of(L, 2));
  return answer(world_has_handle(job->world, job->item));
}

Status geom2d_lua_to_item(Context *c, lua_State *L, World *w, int index, geom2d_Item *item) {
  CHECK_POINTERS(c, IS_STATE_AND_WORLD(c, L, w) && is_given(c, 4, item));
  Job job = {to_item_job, c, w, index, .index_argument = 3};
  TRY(run_protected(L, &job));
  *item = job.item;
  return GEOM2D_YES;
}

/* ---- Shapes, meshes and fields ---- */

static Status to_shape_job(lua_State *L, Job *job) {
  job->object = test_shape(L, 2);
  return job->object ? GEOM2D_OK : refuse_value(L, job, "shape");
}

/* The shape is read last, as a finaliser may give it another outline as the job returns. */
Status geom2d_lua_to_shape(Context *c, lua_State *L, int index, Shape *lent) {
  CHECK_POINTERS(c, is_given(c, 1, L) && is_given(c, 3, lent));
  Job job = {.run = to_shape_job, .context = c, .index = index, .index_argument = 2};
  TRY(run_protected(L, &job));
  *lent = lent_shape(job.object);
  return GEOM2D_OK;
}

static Status push_shape_job(lua_State *L, Job *job) {
  push_clone(L, job->shape);
  return GEOM2D_OK;
}

Status geom2d_lua_push_shape(Context *c, lua_State *L, const Shape *s) {
  CHECK_POINTERS(c, is_given(c, 1, L) && is_given_shape(c, 2, s));
  return run_with_shape(L, &(Job){.run = push_shape_job, .context = c, .pushes = true}, s);
}

static Status set_shape_job(lua_State *L, Job *job) {
  Shape *s = test_shape(L, 2);
  if (!s || s->kind != job->shape->kind) return refuse_value(L, job, kind_name(job->shape->kind));
  Making making;
  HAS_MADE(L, &making, geom2d_set(open_for_outline(L, &making), s, job->shape), 2, 2);
  if (lua_gettop(L) > 2) replace_outline(L, 2); /* it needed a new one */
  return GEOM2D_OK;
}

Status geom2d_lua_set_shape(Context *c, lua_State *L, int index, const Shape *s) {
  CHECK_POINTERS(c, is_given(c, 1, L) && is_given_shape(c, 3, s));
  Job job = {.run = set_shape_job, .context = c, .index = index, .index_argument = 2};
  return run_with_shape(L, &job, s);
}

Status geom2d_lua_to_navmesh(Context *c, lua_State *L, int index, const geom2d_Navmesh **lent) {
  CHECK_POINTERS(c, is_given(c, 1, L) && is_given(c, 3, lent));
  Job job = {to_object_job, c, .index = index, .index_argument = 2, .type = NAVMESH};
  TRY(run_protected(L, &job));
  *lent = job.object;
  return GEOM2D_OK;
}

Status geom2d_lua_to_field(Context *c, lua_State *L, int index, const geom2d_Field **lent) {
  CHECK_POINTERS(c, is_given(c, 1, L) && is_given(c, 3, lent));
  Job job = {to_object_job, c, .index = index, .index_argument = 2, .type = FIELD};
  TRY(run_protected(L, &job));
  *lent = job.object;
  return GEOM2D_OK;
}

INTERNAL void open_engine(lua_State *L) {
  push_function(L, run_job, 0);
  lua_rawseti(L, OPENING_SHARED, SHARED_JOB_RUNNER);
  push_weak_table(L, "kv", 0);
  lua_rawseti(L, OPENING_SHARED, SHARED_ENGINE_WORLDS);
  lua_newthread(L);
  lua_rawseti(L, OPENING_SHARED, SHARED_ENGINE_THREAD);
}
