/* The lists are read twice: once to count their vertices, and once to copy them. Metamethods and
 * finalisers can change them in between. */
#include "vertices.h"

#include "lists.h"
#include "making.h"

typedef struct {
  geom2d_Ring *next_ring; /* NULL while they are being counted */
  Vec *next_vertex;
  uint32_t vertices, rings; /* how many more there is room for */
  const char *too_many;
  bool is_for_fill; /* any ring may be short, even the first */
  LuaList first; /* the first ring, for an error that names it; its `arg` is 0 until that is read */
} OutlineReader;

static double check_coordinate(lua_State *L, const LuaList *list, uint32_t index) {
  double x;
  lua_geti(L, list->index, index);
  const char *fault = read_number(L, -1, &x);
  if (fault) {
    bool is_odd_end = index % 2 == 0 && lua_isnil(L, -1) && lua_rawlen(L, list->index) == index - 1;
    if (is_odd_end) element_error(L, list, index - 1, "odd count of numbers: this x has no y");
    if (lua_isnil(L, -1)) gap_error(L, list, index);
    element_error(L, list, index, fault_text(L, -1, fault));
  }
  lua_pop(L, 1);
  return x;
}

static Vec check_vertex(lua_State *L, const LuaList *list, bool flat, uint32_t i) {
  Vec v;
  if (flat) {
    v.x = check_coordinate(L, list, 2 * i + 1);
    v.y = check_coordinate(L, list, 2 * i + 2);
    return v;
  }
  lua_geti(L, list->index, i + 1);
  if (lua_isnil(L, -1)) gap_error(L, list, i + 1);
  const char *cause = read_point(L, lua_gettop(L), &v);
  if (cause) element_error(L, list, i + 1, cause);
  lua_pop(L, 1);
  return v;
}

/* Whichever is quicker. What a raw read misses is read again. */
#if LUA_VERSION_NUM >= 504
#define QUICK_GETI lua_geti
#else
#define QUICK_GETI lua_rawgeti
#endif

/* So many values fit in the stack that a C function starts with. */
enum { VERTICES_IN_BATCH = 6 };

/* Reads some of a flat list with few calls into Lua. Returns false if that takes a closer look. */
static bool read_batch(lua_State *L, const LuaList *list, uint32_t first, uint32_t count, Vec *to) {
  int values = 2 * (int)count;
  bool is_sound = true;
  for (int i = 1, table = list->index; i <= values; i++) QUICK_GETI(L, table, 2 * (int)first + i);
  for (int at = -values; at < 0; at += 2, to++)
    is_sound &= !read_number(L, at, &to->x) && !read_number(L, at + 1, &to->y);
  lua_pop(L, values);
  return is_sound;
}

static void read_vertices(lua_State *L, const LuaList *list, bool flat, uint32_t count, Vec *to) {
  for (uint32_t i = 0, end; i < count; i = end) {
    end = count - i < VERTICES_IN_BATCH ? count : i + VERTICES_IN_BATCH;
    if (flat && read_batch(L, list, i, end - i, to + i)) continue;
    for (; i < end; i++) to[i] = check_vertex(L, list, flat, i);
  }
}

/* The Lua type of a list's first element. */
static int first_type(lua_State *L, int index) {
  lua_geti(L, index, 1);
  int type = lua_type(L, -1);
  lua_pop(L, 1);
  return type;
}

/* Measures a list of at most `most` vertices, and returns how many it has. */
static uint32_t measure_vertices(lua_State *L, LuaList *list, uint32_t most, const char *too_many,
                                 bool *flat) {
  *flat = !lua_istable(L, list->index) || !may_have_fields(first_type(L, list->index));
  measure_list(L, list, *flat ? 2 * most : most, too_many);
  return *flat ? (list->length + 1) / 2 : list->length;
}

/* A circle or a rect has an x and a y, but whoever lists one here means more than that point. */
static void refuse_larger_shape(lua_State *L, const LuaList *list, uint32_t index) {
  lua_geti(L, list->index, index);
  const Shape *s = test_shape(L, -1);
  if (s && s->kind != GEOM2D_POINT)
    element_error(L, list, index, fault_text(L, -1, "point expected, got %s"));
  lua_pop(L, 1);
}

INTERNAL const Vec *push_points(lua_State *L, int arg, uint32_t *count) {
  LuaList list = list_in_argument(arg);
  bool flat;
  *count = measure_vertices(L, &list, MAX_COUNT, TOO_MANY_VERTICES, &flat);
  check_no_gap(L, &list);
  Vec *points = lua_newuserdatauv(L, *count * sizeof(Vec), 0);
  for (uint32_t i = 0; !flat && i < *count; i++) {
    refuse_larger_shape(L, &list, i + 1);
    points[i] = check_vertex(L, &list, flat, i);
  }
  if (flat) read_vertices(L, &list, flat, *count, points);
  return points;
}

static void read_ring(lua_State *L, OutlineReader *r, LuaList *list) {
  bool flat;
  uint32_t count = measure_vertices(L, list, r->vertices, r->too_many, &flat);
  bool is_first = r->first.arg == 0;
  if (is_first) r->first = *list;
  /* The call would drop any other. */
  bool is_kept = (is_first && !r->is_for_fill) || count >= fewest_vertices(true);
  if (is_kept && r->rings == 0) list_error(L, list, r->too_many);
  r->vertices -= count;
  r->rings -= is_kept;
  if (!r->next_ring) return;
  check_no_gap(L, list);
  read_vertices(L, list, flat, count, r->next_vertex);
  if (is_kept) *r->next_ring++ = (geom2d_Ring){r->next_vertex, count};
  r->next_vertex += count;
}

/* Whether an element of a list is a ring, and not a number or a point. A point may have a z. */
static bool is_ring_at(lua_State *L, int index, uint32_t i, bool may_be_empty) {
  int element = lua_gettop(L) + 1;
  lua_geti(L, index, i);
  bool is_ring = lua_istable(L, element) && (lua_getfield(L, element, "x"), lua_isnil(L, -1));
  if (is_ring && lua_rawlen(L, element) <= 3) {
    int type = first_type(L, element);
    is_ring = may_have_fields(type) || (may_be_empty && type == LUA_TNIL);
  }
  lua_settop(L, element - 1);
  return is_ring;
}

/* A ring of one vertex looks like a point, so where the first may be one, the others tell. */
static bool is_list_of_rings(lua_State *L, int index, bool is_for_fill) {
  if (!lua_istable(L, index)) return false;
  if (is_ring_at(L, index, 1, is_for_fill)) return true;
  if (!is_for_fill) return false;
  for (uint32_t i = 2; i <= MAX_COUNT; i++) {
    lua_rawgeti(L, index, (int)i);
    bool is_table = lua_istable(L, -1);
    lua_pop(L, 1);
    if (!is_table) break;
    if (is_ring_at(L, index, i, true)) return true;
  }
  return false;
}

static void read_argument(lua_State *L, OutlineReader *r, int arg, Kind kind) {
  LuaList list = list_in_argument(arg);
  if (!traits[kind].filled || !is_list_of_rings(L, arg, r->is_for_fill)) {
    read_ring(L, r, &list);
    return;
  }
  measure_list(L, &list, MAX_COUNT, TOO_MANY_VERTICES);
  check_no_gap(L, &list);
  for (uint32_t i = 1; i <= list.length; i++) {
    lua_geti(L, arg, i);
    if (lua_isnil(L, -1)) gap_error(L, &list, i);
    read_ring(L, r, &(LuaList){lua_gettop(L), arg, i, 0});
    lua_pop(L, 1);
  }
}

static bool push_from_rings(lua_State *L, int first, Kind kind, bool is_for_fill) {
  enum { FEW_VERTICES = 2 * LOCAL_WORDS, LOCAL_RINGS = 16 }; /* which make no garbage */
  int last = traits[kind].filled ? lua_gettop(L) : first;
  while (last > first && lua_isnil(L, last)) last--;
  if (last < first) last = first;
  OutlineReader r = {.vertices = MAX_COUNT,
                     .rings = MAX_COUNT,
                     .too_many = TOO_MANY_VERTICES,
                     .is_for_fill = is_for_fill};
  for (int arg = first; arg <= last; arg++) read_argument(L, &r, arg, kind);
  uint32_t vertex_count = MAX_COUNT - r.vertices, ring_count = MAX_COUNT - r.rings;
  Vec few_vertices[FEW_VERTICES], *vertices = few_vertices;
  geom2d_Ring few_rings[LOCAL_RINGS], *rings = few_rings;
  if (vertex_count > FEW_VERTICES)
    vertices = lua_newuserdatauv(L, vertex_count * sizeof *vertices, 0);
  if (ring_count > LOCAL_RINGS) rings = lua_newuserdatauv(L, ring_count * sizeof *rings, 0);
  r = (OutlineReader){.next_ring = rings,
                      .next_vertex = vertices,
                      .vertices = vertex_count,
                      .rings = ring_count,
                      .too_many = "the list changed while it was read",
                      .is_for_fill = is_for_fill};
  for (int arg = first; arg <= last; arg++) read_argument(L, &r, arg, kind);
  if (r.rings > 0 || (ring_count == 0 && !is_for_fill)) argument_error(L, first, r.too_many);
  Making making;
  Context *c = open_for_outline(L, &making);
  Shape made;
  if (is_for_fill) return HAS_MADE(L, &making, geom2d_fill(c, rings, ring_count, &made), first);
  Status status = traits[kind].filled ? geom2d_polygon(c, rings, ring_count, &made)
                                      : geom2d_polyline(c, vertices, rings->count, &made);
  if (status == GEOM2D_INVALID) /* all else has been checked */
    list_error(L, &r.first, lua_pushfstring(L, "%s, got %d", c->message, (int)rings->count));
  return HAS_MADE(L, &making, status, first);
}

INTERNAL void push_outline(lua_State *L, int first, Kind kind) {
  push_from_rings(L, first, kind, false);
}

INTERNAL bool push_filled_outline(lua_State *L, int first) {
  return push_from_rings(L, first, GEOM2D_POLYGON, true);
}
