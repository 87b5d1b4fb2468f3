/* The C half of each type of argument and of result that the manifest's FAST rows are written in.
 * The Lua half is in marshal.lua, under the same name. entries.c puts these together.
 *
 * LuaJIT compiles a call only if its arguments are scalars. So an entry takes pointers and doubles,
 * and makes of them the typed arguments of a function of geom2d.h. */
#ifndef GEOM2D_LUA_JIT_MARSHAL_H
#define GEOM2D_LUA_JIT_MARSHAL_H

#include "../module.h"
#include "../world.h"
#include "workspace.h"

/* Lua passes the first for a mask or a filter that is nil, and the second for a filter table, which
 * it has copied to the workspace. */
#define NO_MASK HUGE_VAL
#define IN_WORKSPACE (-HUGE_VAL)

typedef struct {
  geom2d_Filter filter;
  geom2d_Item except;
} FastFilter;

/* Each of these returns false if a mask is no proper one. */
OUT_OF_LINE bool unpack_filter_table(const double *fields, const World *w, FastFilter *f) {
  TableMasks masks = {0};
  for (int key = 0; key < EXCEPT_KEY; key++) {
    if (fields[key] == NO_MASK) continue;
    if (!number_to_mask(fields[key], &masks.bits[key])) return false;
    masks.given |= 1u << key;
  }
  f->except = handle_if_any(w, (ItemId)(int32_t)fields[EXCEPT_KEY]);
  filter_of_table(&masks, &f->except, &f->filter);
  return true;
}

ALWAYS_INLINE bool unpack_filter(double passed, const double *fields, const World *w,
                                 FastFilter *f) {
  f->filter = (geom2d_Filter){.mask = 0};
  return number_to_mask(passed, &f->filter.mask) ||
         (passed == IN_WORKSPACE && unpack_filter_table(fields, w, f));
}

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the parameters are names to declare */

/* A type of argument has three macros. Each is given a name `a`, from which to make its own names.
 *
 *   TAKES_   its parameters, each after a comma. Their text is the FFI's prototype too.
 *   READS_   statements that convert those. They may leave the call to the C API, by DECLINE.
 *   PASSES_  the arguments that it becomes, each after a comma. */
#define DECLINE return GEOM2D_INVALID

#define TAKES_unused(a)
#define READS_unused(a)
#define PASSES_unused(a)

#define TAKES_number(a) , double a
#define READS_number(a)
#define PASSES_number(a) , a

#define TAKES_xy(a) , double a##x, double a##y
#define READS_xy(a)
#define PASSES_xy(a) , vec(a##x, a##y)

#define TAKES_matrix(a) TAKES_xy(a##x) TAKES_xy(a##y)
#define READS_matrix(a) geom2d_Matrix a = {a##xx, a##xy, a##yx, a##yy};
#define PASSES_matrix(a) , a

#define TAKES_shape(a) , void *a
#define READS_shape(a)
#define PASSES_shape(a) , (Shape *)a

/* Numbers that stand for a shape have not been checked, as a shape's own have. */
#define TAKES_xy_as_point TAKES_xy
#define READS_xy_as_point(a) if (!vec_is_finite(vec(a##x, a##y))) DECLINE;
#define PASSES_xy_as_point(a) , &(Shape){.kind = GEOM2D_POINT, .numbers = {a##x, a##y}}

#define TAKES_ends_as_segment(a) TAKES_xy(a##1) TAKES_xy(a##2)
#define READS_ends_as_segment(a) READS_xy_as_point(a##1) READS_xy_as_point(a##2)
#define PASSES_ends_as_segment(a) , &(Shape){.kind = GEOM2D_SEGMENT, .numbers = {a##1x, a##1y, a##2x, a##2y}}

#define TAKES_shape_and_fields(a) , void *a, double a##1, double a##2, double a##3, double a##4, double a##5
#define READS_shape_and_fields(a) Shape *a##s = a;
#define PASSES_shape_and_fields(a) , a##s, &(Shape){.kind = a##s->kind, .numbers = {a##1, a##2, a##3, a##4, a##5}}

#define TAKES_shape_and_field(a) , void *a, int a##field, double a##x
#define READS_shape_and_field(a) Shape a##changed = shape_with_field(a, a##field, a##x);
#define PASSES_shape_and_field(a) , (Shape *)a, &a##changed

#define TAKES_world(a) , void *a
#define READS_world(a) World *world = a;
#define PASSES_world(a) , world

#define TAKES_unlocked_world TAKES_world
#define READS_unlocked_world(a) READS_world(a) if (world_is_locked(world)) DECLINE;
#define PASSES_unlocked_world PASSES_world

#define TAKES_navmesh(a) , void *a
#define READS_navmesh(a)
#define PASSES_navmesh(a) , (const geom2d_Navmesh *)a

#define TAKES_field(a) , void *a
#define READS_field(a)
#define PASSES_field(a) , (const geom2d_Field *)a

#define TAKES_start TAKES_xy
#define READS_start(a) Vec a##start = vec(a##x, a##y);
#define PASSES_start(a) , &a##start

#define TAKES_no_start(a)
#define READS_no_start(a)
#define PASSES_no_start(a) , NULL

#define TAKES_item(a) , int a
#define READS_item(a)
#define PASSES_item(a) , handle_if_any(world, (ItemId)a)

#define TAKES_optional_mask TAKES_number
#define READS_optional_mask(a) uint32_t a##mask = 0; if (a != NO_MASK && !number_to_mask(a, &a##mask)) DECLINE;
#define PASSES_optional_mask(a) , a == NO_MASK ? NULL : &a##mask

#define READS_FILTER(a, slot) \
  FastFilter a##unpacked; \
  if (a != NO_MASK && !unpack_filter(a, space->filters[slot], world, &a##unpacked)) DECLINE;
#define FILTER_IN(a) (a == NO_MASK ? NULL : &a##unpacked.filter)

#define TAKES_filter TAKES_number
#define READS_filter(a) READS_FILTER(a, 0)
#define PASSES_filter(a) , FILTER_IN(a)

#define TAKES_second_filter TAKES_filter
#define READS_second_filter(a) READS_FILTER(a, 1)
#define PASSES_second_filter PASSES_filter

#define TAKES_new_layers TAKES_number
#define READS_new_layers(a) if (!number_to_mask(a, &space->count)) DECLINE;
#define PASSES_new_layers(a) , space->count

#define TAKES_walk_options(a) , double a TAKES_xy(a), double a##slope, double a##step, double a##nudge, bool a##drop
#define READS_walk_options READS_filter
#define PASSES_walk_options(a) , &(geom2d_WalkOptions){FILTER_IN(a), {a##x, a##y}, a##slope, a##step, a##nudge, a##drop}

#define TAKES_hits(a) , bool wants_hits
#define READS_hits(a)
#define PASSES_hits(a)

/* These differ from another type only in what Lua takes for them. */
#define TAKES_optional_number TAKES_number
#define READS_optional_number READS_number
#define PASSES_optional_number PASSES_number

#define TAKES_optional_xy TAKES_xy
#define READS_optional_xy READS_xy
#define PASSES_optional_xy PASSES_xy

#define TAKES_plain_xy TAKES_xy
#define READS_plain_xy READS_xy
#define PASSES_plain_xy PASSES_xy

#define TAKES_any_value TAKES_item
#define READS_any_value READS_item
#define PASSES_any_value PASSES_item

#define TAKES_out TAKES_unused
#define READS_out READS_unused
#define PASSES_out PASSES_unused

#define TAKES_omitted TAKES_unused
#define READS_omitted READS_unused
#define PASSES_omitted PASSES_unused

/* A type of result has one macro. It is given the function and its arguments, and returns the status
 * of that call, after putting what it found in the workspace. */
#define RESULT_boolean(function, ...) return function(__VA_ARGS__);
#define RESULT_nothing RESULT_boolean
#define RESULT_itself RESULT_boolean
#define RESULT_same_layers RESULT_boolean

#define GIVING(Type, statements, function, ...) \
  Type r; \
  TRY(function(__VA_ARGS__, &r)); \
  statements; \
  return GEOM2D_YES;

#define RESULT_measure(...) GIVING(double, space->numbers[0] = r, __VA_ARGS__)
#define RESULT_turn(...) GIVING(int, space->numbers[0] = r, __VA_ARGS__)
#define RESULT_layers(...) GIVING(uint32_t, space->count = r, __VA_ARGS__)
#define RESULT_point(...) GIVING(Vec, give_vec(space, 0, r), __VA_ARGS__)
#define RESULT_box(...) GIVING(Box, give_vec(space, 0, r.min); give_vec(space, 2, r.max), __VA_ARGS__)
#define RESULT_hit(...) GIVING(geom2d_Hit, give_five(space, r.t, r.point, r.normal), __VA_ARGS__)
#define RESULT_closest_points(...) \
  GIVING(geom2d_ClosestPoints, give_five(space, r.distance, r.on_a, r.on_b), __VA_ARGS__)
#define RESULT_way_out(...) \
  GIVING(geom2d_Penetration, space->numbers[0] = r.depth; give_vec(space, 1, r.normal), __VA_ARGS__)
#define RESULT_relation(...) \
  GIVING(geom2d_Relation, space->count = r.kind; give_five(space, r.has_times, vec(r.r, r.s), vec(0, 0)), __VA_ARGS__)
#define RESULT_meeting(...) \
  GIVING(geom2d_Meeting, space->count = 2 * (uint32_t)r.count; give_vec(space, 0, r.points[0]); \
         give_vec(space, 2, r.points[1]), __VA_ARGS__)
#define RESULT_found_item(...) GIVING(geom2d_Item, space->item = r.index, __VA_ARGS__)
#define RESULT_nearest(...) \
  GIVING(geom2d_Nearest, space->item = r.item.index; give_five(space, r.distance, r.point, vec(0, 0)), __VA_ARGS__)
#define RESULT_item_hit(...) \
  GIVING(geom2d_ItemHit, space->item = r.item.index; give_five(space, r.t, r.point, r.normal), __VA_ARGS__)
#define RESULT_station(function, ...) \
  Vec r[2]; \
  TRY(function(__VA_ARGS__, &r[0], &r[1])); \
  give_vec(space, 0, r[0]); \
  give_vec(space, 2, r[1]); \
  return GEOM2D_YES;
#define RESULT_heading(function, ...) \
  Vec r; \
  TRY(function(__VA_ARGS__, &r, &space->numbers[2])); \
  give_vec(space, 0, r); \
  return GEOM2D_YES;

/* The workspace lends a list its memory, and takes back whatever that has become. */
#define LISTING(Type, call) \
  Type list = {NULL, 0, space->memory}; \
  TRY(call); \
  space->memory = list.memory; \
  space->length = list.count < INT32_MAX ? (int32_t)list.count : INT32_MAX; /* no table holds that many */

#define RESULT_items(function, ...) LISTING(geom2d_Items, function(__VA_ARGS__, &list)) return GEOM2D_YES;
#define RESULT_item_hits(function, ...) LISTING(geom2d_ItemHits, function(__VA_ARGS__, &list)) return GEOM2D_YES;
#define RESULT_item_pairs(function, ...) LISTING(geom2d_ItemPairs, function(__VA_ARGS__, &list)) return GEOM2D_YES;
#define RESULT_path(function, ...) \
  LISTING(geom2d_Vecs, function(__VA_ARGS__, &list, &space->numbers[0])) return GEOM2D_YES;

#define MOVING(Type, statements, function, ...) \
  Type r; \
  LISTING(geom2d_Contacts, function(__VA_ARGS__, &r, wants_hits ? &list : NULL)) \
  give_vec(space, 0, r.position); \
  statements; \
  return GEOM2D_YES;

#define RESULT_checked(...) MOVING(geom2d_MoveEnd, space->count = (uint32_t)r.contact_count, __VA_ARGS__)
#define RESULT_moved RESULT_checked
#define RESULT_walked(...) \
  MOVING(geom2d_WalkEnd, space->item = r.is_on_ground ? r.ground.index : NONE; give_vec(space, 2, r.normal), __VA_ARGS__)

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif
