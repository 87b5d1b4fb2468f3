#include "calls.h"

Spoiling spoiling;

static const double not_finite[] = {NAN, INFINITY, -INFINITY};
#define NOT_FINITE COUNT(not_finite)

/* Each function below gives an argument as it is, or spoilt. It starts by asking this, and counts
 * its ways down with `is_way`. */
static bool is_chosen(int argument, size_t *way) {
  *way = spoiling.way;
  return argument == spoiling.argument;
}

/* Whether the chosen way is one of the next `count`. */
static bool is_way(size_t *way, size_t count, size_t element) {
  if (*way >= count) {
    *way -= count;
    return false;
  }
  spoiling.is_done = true;
  spoiling.status = GEOM2D_INVALID;
  spoiling.blamed = spoiling.argument;
  spoiling.element = element;
  return true;
}

static bool is_null(int argument) {
  size_t way;
  return is_chosen(argument, &way) && is_way(&way, 1, 0);
}
#define POINTER(argument, pointer) (is_null(argument) ? NULL : (pointer))

static bool spoil_number(size_t *way, double *number, size_t element) {
  if (!is_way(way, NOT_FINITE, element)) return false;
  *number = not_finite[*way];
  return true;
}

static bool spoil_size(size_t *way, double *size, size_t element) {
  if (!is_way(way, 1, element)) return spoil_number(way, size, element);
  *size = -1;
  return true;
}

static bool spoil_vec(size_t *way, geom2d_Vec *v, size_t element) {
  return spoil_number(way, &v->x, element) || spoil_number(way, &v->y, element);
}

static double number(int argument, double value) {
  size_t way;
  if (is_chosen(argument, &way)) spoil_number(&way, &value, 0);
  return value;
}

static double size(int argument, double value) {
  size_t way;
  if (is_chosen(argument, &way)) spoil_size(&way, &value, 0);
  return value;
}

static geom2d_Vec vec(int argument, double x, double y) {
  geom2d_Vec v = {x, y};
  size_t way;
  if (is_chosen(argument, &way)) spoil_vec(&way, &v, ANY_ELEMENT);
  return v;
}

static geom2d_Matrix matrix(int argument) {
  geom2d_Vec rows[2] = {{-1, 0.5}, {0, 2}};
  size_t way;
  if (is_chosen(argument, &way) && !spoil_vec(&way, &rows[0], 0)) spoil_vec(&way, &rows[1], 0);
  return (geom2d_Matrix){rows[0].x, rows[0].y, rows[1].x, rows[1].y};
}

static geom2d_Item item(int argument, const Scene *s, geom2d_Item good) {
  size_t way;
  if (!is_chosen(argument, &way) || !is_way(&way, STALE_ITEMS, 0)) return good;
  spoiling.status = GEOM2D_STALE;
  return s->stale[way];
}

/* The kinds that an argument may be. */
#define ONLY(kind) (1U << GEOM2D_##kind)
enum {
  ANY = (1U << KINDS) - 1,
  BOUNDED = ANY & ~(ONLY(RAY) | ONLY(LINE)),
  SOLID = ONLY(CIRCLE) | ONLY(CAPSULE) | ONLY(RECT) | ONLY(POLYGON),
  CAST = ONLY(SEGMENT) | ONLY(RAY)
};

/* Spoils a good shape of an accepted kind. */
static bool malform(size_t *way, geom2d_Shape *shape) {
  static const size_t counts[KINDS] = {2, 4, 4, 4, 3, 5, 4, 0, 0};
  static const size_t sizes[KINDS] = {[GEOM2D_CIRCLE] = 1, [GEOM2D_CAPSULE] = 1, [GEOM2D_RECT] = 2};
  size_t count = counts[shape->kind], first_size = count - sizes[shape->kind];
  for (size_t i = 0; i < count; i++)
    if ((i < first_size ? spoil_number : spoil_size)(way, &shape->numbers[i], i + 1)) return true;

  bool has_direction = shape->kind == GEOM2D_RAY || shape->kind == GEOM2D_LINE;
  if ((count > 0 && !has_direction) || !is_way(way, 1, ANY_ELEMENT)) return false;
  if (count == 0) *shape = (geom2d_Shape){.kind = shape->kind}; /* with no outline */
  else shape->points[1] = shape->kind == GEOM2D_RAY ? V(0, 0) : shape->points[0];
  return true;
}

static bool spoil_shape(size_t *way, const Scene *s, unsigned accepted, geom2d_Shape *shape) {
  static const int no_kinds[] = {KINDS, KINDS + 1, 256, -1};
  for (size_t kind = 0; kind < KINDS; kind++) {
    *shape = s->of_kind[kind];
    if (accepted >> kind & 1 ? malform(way, shape) : is_way(way, 1, 0)) return true;
  }
  if (!is_way(way, COUNT(no_kinds), 0)) return false;
  *shape = s->of_kind[GEOM2D_RECT];
  shape->kind = (geom2d_Kind)no_kinds[*way];
  return true;
}

static geom2d_Shape *shape(int argument, const Scene *s, unsigned accepted, geom2d_Shape *good) {
  static geom2d_Shape spoilt;
  size_t way;
  if (!is_chosen(argument, &way)) return good;
  if (is_way(&way, 1, 0)) return NULL;
  return spoil_shape(&way, s, accepted, &spoilt) ? &spoilt : good;
}
#define SHAPE(argument, accepted, good) shape(argument, s, accepted, &s->good)

/* A mesh's body, which may be NULL. */
static const geom2d_Shape *body(int argument, const Scene *s, const geom2d_Shape *good) {
  static geom2d_Shape spoilt;
  size_t way;
  return is_chosen(argument, &way) && spoil_shape(&way, s, SOLID, &spoilt) ? &spoilt : good;
}
#define KIND(kind) of_kind[GEOM2D_##kind]

/* The arrays are spoilt in their third element, or their second ring. */
static const geom2d_Vec *points(int argument, const Scene *s) {
  static geom2d_Vec spoilt[LARGE_SCENE];
  size_t way;
  if (!is_chosen(argument, &way)) return s->points;
  if (is_way(&way, 1, 0)) return NULL;
  memcpy(spoilt, s->points, sizeof spoilt);
  spoil_vec(&way, &spoilt[2], 3);
  return spoilt;
}

static const geom2d_Item *units(int argument, const Scene *s) {
  static geom2d_Item spoilt[UNITS];
  size_t way;
  if (!is_chosen(argument, &way)) return s->units;
  if (is_way(&way, 1, 0)) return NULL;
  if (!is_way(&way, STALE_ITEMS, 3)) return s->units;
  spoiling.status = GEOM2D_STALE;
  memcpy(spoilt, s->units, sizeof spoilt);
  spoilt[2] = s->stale[way];
  return spoilt;
}

static geom2d_Vec *steps(int argument, Results *r) {
  static geom2d_Vec spoilt[UNITS];
  size_t way;
  if (!is_chosen(argument, &way)) return r->steps;
  if (is_way(&way, 1, 0)) return NULL;
  memcpy(spoilt, r->steps, sizeof spoilt);
  spoil_vec(&way, &spoilt[2], 3);
  return spoilt;
}

static const geom2d_Ring *rings(int argument, const Scene *s) {
  static geom2d_Vec vertices[5];
  static geom2d_Ring spoilt[2];
  size_t way;
  if (!is_chosen(argument, &way)) return s->rings;
  if (is_way(&way, 1, 0)) return NULL;
  memcpy(vertices, s->rings[1].vertices, sizeof vertices);
  spoilt[0] = s->rings[0];
  spoilt[1] = (geom2d_Ring){vertices, COUNT(vertices)};
  if (is_way(&way, 1, 2)) spoilt[1].vertices = NULL;
  else spoil_vec(&way, &vertices[3], 2);
  return spoilt;
}

static const geom2d_Segment *segments(int argument, const Scene *s) {
  static geom2d_Segment spoilt[LARGE_SCENE];
  size_t way;
  if (!is_chosen(argument, &way)) return s->segments;
  if (is_way(&way, 1, 0)) return NULL;
  memcpy(spoilt, s->segments, sizeof spoilt);
  if (!spoil_vec(&way, &spoilt[2].from, 3)) spoil_vec(&way, &spoilt[2].to, 3);
  return spoilt;
}

static const geom2d_Shape *solids(int argument, const Scene *s) {
  static geom2d_Shape spoilt[LARGE_SCENE];
  size_t way;
  if (!is_chosen(argument, &way)) return s->discs;
  if (is_way(&way, 1, 0)) return NULL;
  memcpy(spoilt, s->discs, sizeof spoilt);
  if (!spoil_shape(&way, s, SOLID, &spoilt[2])) return s->discs;
  spoiling.element = 3;
  return spoilt;
}

/* More than a call takes: it must refuse the array before it reads an element. */
static size_t count(int argument, size_t good) {
  static const size_t too_many[] = {((size_t)1 << 26) + 1, SIZE_MAX / 2 + 1, SIZE_MAX};
  size_t way;
  if (!is_chosen(argument, &way) || !is_way(&way, COUNT(too_many), 0)) return good;
  spoiling.blamed = argument - 1;
  return too_many[way];
}

static const geom2d_OffsetOptions *offset_options(int argument, geom2d_OffsetOptions *options) {
  size_t way;
  if (!is_chosen(argument, &way)) return options;
  if (is_way(&way, 2, ANY_ELEMENT)) options->join = (geom2d_Join)(way ? 3 : -1);
  else if (is_way(&way, 1, ANY_ELEMENT)) options->limit = 0.5;
  else if (!spoil_size(&way, &options->limit, ANY_ELEMENT))
    spoil_size(&way, &options->tolerance, ANY_ELEMENT);
  return options;
}

static const geom2d_DecomposeOptions *decompose_options(int argument,
                                                        geom2d_DecomposeOptions *options) {
  size_t way;
  if (!is_chosen(argument, &way)) return options;
  if (is_way(&way, 1, ANY_ELEMENT)) options->max_vertices = 2;
  else spoil_size(&way, &options->min_width, ANY_ELEMENT);
  return options;
}

static bool spoil_ground(size_t *way, geom2d_Vec *up, double *slope) {
  if (is_way(way, 1, ANY_ELEMENT)) *up = V(0, 0);
  else if (is_way(way, 1, ANY_ELEMENT)) *slope = 1.6;
  else return spoil_vec(way, up, ANY_ELEMENT) || spoil_size(way, slope, ANY_ELEMENT);
  return true;
}

static const geom2d_WalkOptions *walk_options(int argument, geom2d_WalkOptions *options) {
  size_t way;
  options->filter = &through_mist;
  options->step = options->nudge = 2;
  if (is_chosen(argument, &way) && !spoil_ground(&way, &options->up, &options->slope) &&
      !spoil_size(&way, &options->step, ANY_ELEMENT))
    spoil_size(&way, &options->nudge, ANY_ELEMENT);
  return options;
}

static const geom2d_PushOptions *push_options(int argument, geom2d_PushOptions *options) {
  size_t way;
  options->filter = &through_mist;
  if (is_chosen(argument, &way)) spoil_ground(&way, &options->up, &options->slope);
  return options;
}

#define WORLD POINTER(1, s->world)
#define ITEM(name) item(2, s, s->name)
#define OUT(argument, name) POINTER(argument, &r->name)
#define OFFSET_OPTIONS(argument)                                                                   \
  offset_options(argument, &(geom2d_OffsetOptions){GEOM2D_MITER, 3, 0})
#define DECOMPOSE_OPTIONS(argument) decompose_options(argument, &(geom2d_DecomposeOptions){8, 0.25})
#define WALK_OPTIONS(argument) walk_options(argument, &(geom2d_WalkOptions)GEOM2D_WALK_DEFAULTS)
#define PUSH_OPTIONS(argument) push_options(argument, &(geom2d_PushOptions)GEOM2D_PUSH_DEFAULTS)

#define CALL(function, traits, ...)                                                                \
  static geom2d_Status call_##function(geom2d_Context *c, Scene *s, Results *r) {                  \
    (void)s, (void)r;                                                                              \
    return function(c, __VA_ARGS__);                                                               \
  }
#include "calls.inc"
#undef CALL

#define CALL(function, traits, ...) {#function, traits, call_##function},
const Call calls[] = {
#include "calls.inc"
};
const size_t call_count = COUNT(calls);
