/* geom2d: exact 2D intersection and collision, for C11, C++ and Lua.
 *
 * Compile geom2d.c as C into your program, with -DGEOM2D_NO_LUA if it has no Lua. Each call of the
 * Lua library, but for vector arithmetic, is here under the same name: world:raycast is
 * geom2d_world_raycast.
 *
 *   geom2d_Context c;
 *   geom2d_context(&c, geom2d_system_allocate, NULL);
 *
 *   geom2d_Shape laser = geom2d_ray(geom2d_vec(0, 3), geom2d_vec(1, 0));
 *   geom2d_Shape moon = geom2d_circle(geom2d_vec(5, 0), 5);
 *   geom2d_Hit hit;
 *   geom2d_Status status = geom2d_raycast(&c, &laser, &moon, &hit);
 *   if (status == GEOM2D_YES) printf("hit at %g, %g\n", hit.point.x, hit.point.y);
 *   if (status < 0) printf("argument %d: %s\n", c.argument, c.message);
 *
 * These rules hold for every function that takes a context.
 *
 * RESULTS go through the last pointers. Unless a function says otherwise, it returns GEOM2D_OK and
 * writes them all. So does one that "lists" something, even if that is nothing: read the list's
 * `count`. One that "finds" something, or says "whether", returns GEOM2D_YES or GEOM2D_NO. For
 * GEOM2D_NO it empties its lists and leaves its other results as they were.
 *
 * FAILURES have a negative status, leave a message in the context, and change nothing else. Nothing
 * raises, jumps past the caller or aborts. Any function can fail with GEOM2D_NO_MEMORY, or with
 * GEOM2D_INVALID for NULL, NaN, an infinity, a malformed shape, or more than 2^26 vertices or
 * items. Each function's comment gives its other failures. A pointer may be NULL only where that
 * says so.
 *
 * LIFETIMES. No function keeps a pointer that it is given, unless it says so. Polylines, polygons,
 * worlds, meshes, fields and lists hold memory. Each remembers its allocator, and may outlive the
 * context that made it.
 *
 * THREADS. Each thread needs a context of its own. Any number of them may read one mesh or field,
 * or one shape or world that has been prepared, while none changes it: see geom2d_prepare and
 * geom2d_world_prepare. The library keeps no state of its own between calls. */
#ifndef GEOM2D_H
#define GEOM2D_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GEOM2D_VERSION "1.1.0"

/* Exports a function from a shared library. Define it as nothing to export none. */
#ifndef GEOM2D_API
#if defined(_WIN32) && defined(GEOM2D_ONE_UNIT)
#define GEOM2D_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(__ELF__) && defined(GEOM2D_ONE_UNIT)
#define GEOM2D_API __attribute__((visibility("protected"))) /* its own calls stay inside it */
#elif defined(__GNUC__) && !defined(_WIN32)
#define GEOM2D_API __attribute__((visibility("default")))
#else
#define GEOM2D_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses, memory and contexts ----------------------------------------------------------- */

/* A failure is not 0, so compare a status with GEOM2D_YES; do not use it as a bool. */
typedef enum geom2d_Status {
  GEOM2D_NO = 0,          /* the answer is false, or there is nothing to find */
  GEOM2D_YES = 1,         /* the answer is true, or something was found */
  GEOM2D_OK = GEOM2D_YES, /* it was done */
  GEOM2D_INVALID = -1,    /* an argument was refused */
  GEOM2D_STALE = -2,      /* an item is not in the world, or no longer */
  GEOM2D_LOCKED = -3,     /* a world cannot change while one of its filters is running */
  GEOM2D_NO_MEMORY = -4   /* the allocator returned NULL */
} geom2d_Status;

/* If `block` is NULL, returns `bytes` of memory that is aligned for a double and a pointer, or
 * NULL. Otherwise `bytes` is 0, and it frees that block of `old_bytes`. A lua_Alloc is such a
 * function. */
typedef void *(*geom2d_Allocate)(void *data, void *block, size_t old_bytes, size_t bytes);

typedef struct geom2d_Allocator {
  geom2d_Allocate allocate;
  void *data;
} geom2d_Allocator;

/* A geom2d_Allocate that calls malloc and free. */
GEOM2D_API void *geom2d_system_allocate(void *data, void *block, size_t old_bytes, size_t bytes);

/* Where calls get their memory, and where they say why they failed. It holds nothing to free. */
typedef struct geom2d_Context {
  geom2d_Allocator allocator;
  /* These three are written by a call that fails, and by no other. */
  char message[160]; /* the cause, such as "ray or segment expected, got circle" */
  int argument;      /* the one at fault, from 1 after the context; or 0. A count is its array's */
  size_t element;    /* if that is an array or a shape, its element or number, from 1; or 0 */
  /* These two are private. */
  unsigned flags;
  uint64_t worlds_made;
} geom2d_Context;

/* Sets up a context. Fails if geom2d.c was compiled with flags that make its arithmetic inexact. */
GEOM2D_API geom2d_Status geom2d_context(geom2d_Context *c, geom2d_Allocate allocate, void *data);

/* ---- Lists ----------------------------------------------------------------------------------- */

/* A call refills a list of yours, and gives it more memory only if it needs that. So a list that is
 * used in every frame soon stops allocating. Start one as all zeros, or in an array of your own:
 *
 *   geom2d_Item room[64];
 *   geom2d_Items found = GEOM2D_LIST_IN(room);
 *   geom2d_world_query(&c, world, &blast, NULL, &found);
 *   for (size_t i = 0; i < found.count; i++) hurt(found.at[i]);
 *   GEOM2D_LIST_FREE(&found);
 */
typedef struct geom2d_Memory {
  void *block;
  size_t bytes;
  bool is_allocated; /* by geom2d, and not your own array */
} geom2d_Memory;

/* Frees a list's memory if geom2d allocated it, and leaves it with none. NULL is ignored. */
GEOM2D_API void geom2d_memory_free(geom2d_Memory *memory);

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): Type is a type */
#define GEOM2D_LIST(Name, Type) \
  typedef struct Name { Type *at; size_t count; geom2d_Memory memory; } Name
/* NOLINTEND(bugprone-macro-parentheses) */
#define GEOM2D_LIST_IN(array) {(array), 0, {(array), sizeof(array), false}}
#define GEOM2D_LIST_FREE(list) (geom2d_memory_free(&(list)->memory), (void)((list)->count = 0))
/* clang-format on */

/* ---- Shapes ---------------------------------------------------------------------------------- */

/* A position or a direction. Angles are in radians, and turn from +x toward +y. */
typedef struct geom2d_Vec {
  double x, y;
} geom2d_Vec;
GEOM2D_LIST(geom2d_Vecs, geom2d_Vec);

static inline geom2d_Vec geom2d_vec(double x, double y) {
  geom2d_Vec v = {x, y};
  return v;
}

typedef struct geom2d_Box {
  geom2d_Vec min, max;
} geom2d_Box;

typedef struct geom2d_Circle {
  geom2d_Vec centre;
  double radius;
} geom2d_Circle;

typedef struct geom2d_Rect {
  geom2d_Vec corner, size;
} geom2d_Rect;

/* Circles, capsules, rects and polygons are *solids*, which include their inside. All kinds but
 * rays and lines are *bounded*. A *mover* is a solid that is convex and has area. */
typedef enum geom2d_Kind {
  GEOM2D_POINT,
  GEOM2D_SEGMENT,
  GEOM2D_RAY,
  GEOM2D_LINE,
  GEOM2D_CIRCLE,
  GEOM2D_CAPSULE,
  GEOM2D_RECT,
  GEOM2D_POLYLINE,
  GEOM2D_POLYGON
} geom2d_Kind;

/* A shape includes its boundary, so shapes that touch intersect. It is a plain value, whose numbers
 * you may read and write: each call checks them, and refuses a shape that is *malformed* by NaN, an
 * infinity, a negative size, or a ray or line with no direction.
 *
 * A polyline or polygon also holds memory, which geom2d_shape_free frees. Copies of its struct
 * share that memory, as copies of a pointer do; geom2d_clone makes one that does not. */
typedef struct geom2d_Shape {
  geom2d_Kind kind;
  uint32_t generation; /* private */
  union {
    double numbers[5];    /* the constructor's arguments, so a capsule's radius is the last */
    geom2d_Vec points[2]; /* a point, or two ends; a ray's second is its direction */
    geom2d_Circle circle;
    geom2d_Rect rect;
    struct geom2d_Outline *outline; /* private; see geom2d_vertices */
  };
} geom2d_Shape;
GEOM2D_LIST(geom2d_Shapes, geom2d_Shape);

/* The shapes that hold no memory. These cannot fail: a malformed one is refused when used. */
GEOM2D_API geom2d_Shape geom2d_point(geom2d_Vec p);
GEOM2D_API geom2d_Shape geom2d_segment(geom2d_Vec a, geom2d_Vec b);
GEOM2D_API geom2d_Shape geom2d_ray(geom2d_Vec start, geom2d_Vec direction);
GEOM2D_API geom2d_Shape geom2d_line(geom2d_Vec a, geom2d_Vec b);
GEOM2D_API geom2d_Shape geom2d_circle(geom2d_Vec centre, double radius);
GEOM2D_API geom2d_Shape geom2d_capsule(geom2d_Vec a, geom2d_Vec b, double radius);
GEOM2D_API geom2d_Shape geom2d_rect(geom2d_Vec corner, geom2d_Vec size);

/* Vertices in a row, in memory that belongs to something else. */
typedef struct geom2d_Ring {
  const geom2d_Vec *vertices;
  size_t count;
} geom2d_Ring;
GEOM2D_LIST(geom2d_Rings, geom2d_Ring);

/* Every function that gives a shape as `made` overwrites that struct without reading it. The shape
 * is new and yours, to be freed with geom2d_shape_free. So to carve a polygon again and again, make
 * the result in a second struct, and then free the first. */

/* An open chain through a copy of some vertices. Fails if there are fewer than 2. */
GEOM2D_API geom2d_Status geom2d_polyline(geom2d_Context *c, const geom2d_Vec *vertices,
                                         size_t count, geom2d_Shape *made);

/* What some rings enclose by the even-odd rule, so a ring inside another is a hole. They may wind
 * either way, and cross. Fails if the first has under 3 vertices; a later one is dropped. */
GEOM2D_API geom2d_Status geom2d_polygon(geom2d_Context *c, const geom2d_Ring *rings, size_t count,
                                        geom2d_Shape *made);

/* The polygon of a rect, circle or capsule, or a copy of a polygon. Chords stray from an arc by at
 * most the tolerance, or for 0 by 0.5% of its radius. Fails on any other kind. */
GEOM2D_API geom2d_Status geom2d_polygon_of_solid(geom2d_Context *c, const geom2d_Shape *solid,
                                                 double tolerance, geom2d_Shape *made);

/* A polygon: the slice of a disc that is `spread` wide and centred on `angle`. Fails if the radius
 * or the spread is negative. */
GEOM2D_API geom2d_Status geom2d_sector(geom2d_Context *c, geom2d_Vec centre, double radius,
                                       double angle, double spread, geom2d_Shape *made);

GEOM2D_API geom2d_Status geom2d_clone(geom2d_Context *c, const geom2d_Shape *shape,
                                      geom2d_Shape *made);

/* Frees a shape's memory, and leaves it the point 0, 0. It is safe on any shape, and on NULL. One
 * that a world or a script has lent is not freed, and its owner may be gone. */
GEOM2D_API void geom2d_shape_free(geom2d_Shape *shape);

/* The name of a shape's constructor, such as "circle", as a static string; or NULL for no shape. */
GEOM2D_API const char *geom2d_type(const geom2d_Shape *shape);

/* Fills in all that a shape works out on first use, so that reading it never writes. Until it next
 * changes, any number of threads may then pass it as a `const` argument. Only polylines and
 * polygons need this. A copy of a prepared shape is not prepared. */
GEOM2D_API geom2d_Status geom2d_prepare(geom2d_Context *c, const geom2d_Shape *shape);

/* These five change a shape in place. They fail if the result would overflow or be malformed, and
 * on a polyline or polygon that a world or a script has lent. */

/* Makes a shape a copy of another, of any kind. It can usually keep its memory if both have as many
 * vertices and rings. */
GEOM2D_API geom2d_Status geom2d_set(geom2d_Context *c, geom2d_Shape *shape,
                                    const geom2d_Shape *other);
GEOM2D_API geom2d_Status geom2d_translate(geom2d_Context *c, geom2d_Shape *shape, geom2d_Vec by);
/* Fails on a rect, which is always upright. */
GEOM2D_API geom2d_Status geom2d_rotate(geom2d_Context *c, geom2d_Shape *shape, double angle,
                                       geom2d_Vec centre);
/* Fails unless the factor is positive. */
GEOM2D_API geom2d_Status geom2d_scale(geom2d_Context *c, geom2d_Shape *shape, double factor,
                                      geom2d_Vec centre);

/* Takes x, y to xx * x + xy * y, yx * x + yy * y. */
typedef struct geom2d_Matrix {
  double xx, xy, yx, yy;
} geom2d_Matrix;

/* Multiplies by a matrix, which may mirror and stretch, and then adds a vector. Fails on a circle,
 * capsule or rect that would not stay one: see geom2d_polygon_of_solid. */
GEOM2D_API geom2d_Status geom2d_transform(geom2d_Context *c, geom2d_Shape *shape,
                                          geom2d_Matrix matrix, geom2d_Vec by);

/* The constructor's numbers, and how many there are: none for a polyline or polygon. */
GEOM2D_API geom2d_Status geom2d_unpack(geom2d_Context *c, const geom2d_Shape *shape,
                                       double numbers[5], size_t *count);

/* A polyline's vertices or a polygon's first ring; and all of a polygon's rings. They point into
 * the shape, and last until that is changed or freed. Each fails on any other kind. */
GEOM2D_API geom2d_Status geom2d_vertices(geom2d_Context *c, const geom2d_Shape *shape,
                                         geom2d_Ring *vertices);
GEOM2D_API geom2d_Status geom2d_rings(geom2d_Context *c, const geom2d_Shape *polygon,
                                      geom2d_Rings *rings);

/* The least box that holds a shape. It is infinite where a ray or line has no end. */
GEOM2D_API geom2d_Status geom2d_bounds(geom2d_Context *c, const geom2d_Shape *shape,
                                       geom2d_Box *bounds);

/* at, length and area give an infinity for a number that is too large for a double. */

/* The point of a segment, ray or line that is its start for `t` 0, and its second point for 1.
 * Fails on any other kind. */
GEOM2D_API geom2d_Status geom2d_at(geom2d_Context *c, const geom2d_Shape *shape, double t,
                                   geom2d_Vec *point);

/* The point that is a distance along a segment, a polyline or a polygon's first ring, and the unit
 * direction there, which is 0, 0 if that has no length. It stops at the ends of a line, and goes
 * round a ring. Fails on any other kind. */
GEOM2D_API geom2d_Status geom2d_along(geom2d_Context *c, const geom2d_Shape *shape, double distance,
                                      geom2d_Vec *point, geom2d_Vec *direction);

/* The length of a segment or polyline, the perimeter of a solid, or a point's distance from 0, 0.
 * Fails unless the shape is bounded. */
GEOM2D_API geom2d_Status geom2d_length(geom2d_Context *c, const geom2d_Shape *shape,
                                       double *length);

/* The area, which is never negative, and the centre of mass. Each fails unless it is a solid. */
GEOM2D_API geom2d_Status geom2d_area(geom2d_Context *c, const geom2d_Shape *solid, double *area);
GEOM2D_API geom2d_Status geom2d_centroid(geom2d_Context *c, const geom2d_Shape *solid,
                                         geom2d_Vec *centroid);

/* Whether it is convex; and whether no ring crosses or touches itself or another. Each fails unless
 * it is a polygon. */
GEOM2D_API geom2d_Status geom2d_is_convex(geom2d_Context *c, const geom2d_Shape *polygon);
GEOM2D_API geom2d_Status geom2d_is_simple(geom2d_Context *c, const geom2d_Shape *polygon);

/* Whether two shapes are of the same kind and have the same numbers: Lua's `a == b`. */
GEOM2D_API geom2d_Status geom2d_equals(geom2d_Context *c, const geom2d_Shape *a,
                                       const geom2d_Shape *b);

/* ---- Verbs: questions about two shapes ------------------------------------------------------- */

/* Whether some point is in both. This and the next two are exact. */
GEOM2D_API geom2d_Status geom2d_intersects(geom2d_Context *c, const geom2d_Shape *a,
                                           const geom2d_Shape *b);

/* Whether they are no more than a distance apart. Fails if that is negative. */
GEOM2D_API geom2d_Status geom2d_within(geom2d_Context *c, const geom2d_Shape *a,
                                       const geom2d_Shape *b, double distance);

/* Whether no point of `b` is outside `a`. */
GEOM2D_API geom2d_Status geom2d_contains(geom2d_Context *c, const geom2d_Shape *a,
                                         const geom2d_Shape *b);

/* Lists the places where the two outlines meet, in order along `a`. A place is a point, or a
 * segment, ray, line or circle where they run together, so it holds no memory. Fails if one is too
 * far out for a double. */
GEOM2D_API geom2d_Status geom2d_intersections(geom2d_Context *c, const geom2d_Shape *a,
                                              const geom2d_Shape *b, geom2d_Shapes *places);

typedef struct geom2d_ClosestPoints {
  double distance; /* 0 exactly when the shapes intersect */
  geom2d_Vec on_a, on_b;
} geom2d_ClosestPoints;

GEOM2D_API geom2d_Status geom2d_distance(geom2d_Context *c, const geom2d_Shape *a,
                                         const geom2d_Shape *b, geom2d_ClosestPoints *closest);

/* Where a cast or a mover first meets something. */
typedef struct geom2d_Hit {
  double t; /* how far along: 1 is the end of a segment or a move, or one direction of a ray */
  geom2d_Vec point;
  geom2d_Vec normal; /* a unit vector that faces back; 0, 0 for a cast that starts in the shape */
} geom2d_Hit;

/* Finds the first point of a cast that is in a shape. Fails unless the cast is a ray or segment. */
GEOM2D_API geom2d_Status geom2d_raycast(geom2d_Context *c, const geom2d_Shape *cast,
                                        const geom2d_Shape *shape, geom2d_Hit *hit);

/* Finds when a mover that went straight by a vector would first run into an obstacle. To end in
 * contact, or to slide along it, is no hit. Fails unless the first shape is a mover. */
GEOM2D_API geom2d_Status geom2d_sweep(geom2d_Context *c, const geom2d_Shape *mover, geom2d_Vec by,
                                      const geom2d_Shape *obstacle, geom2d_Hit *hit);

/* The minimum translation: move the first shape by `depth` along `normal`, and they just touch. */
typedef struct geom2d_Penetration {
  double depth;
  geom2d_Vec normal; /* a unit vector, even if the depth is 0 */
} geom2d_Penetration;

/* Finds how to separate two shapes, if they intersect. Fails unless both are bounded. */
GEOM2D_API geom2d_Status geom2d_penetration(geom2d_Context *c, const geom2d_Shape *a,
                                            const geom2d_Shape *b, geom2d_Penetration *way_out);

typedef enum geom2d_RelationKind {
  GEOM2D_CROSS,    /* the segments meet away from all four ends */
  GEOM2D_TOUCH,    /* they meet at an end */
  GEOM2D_APART,    /* only their lines cross */
  GEOM2D_PARALLEL, /* their lines never meet */
  GEOM2D_OVERLAP,  /* they are on one line, and share a stretch */
  GEOM2D_ABUT,     /* they are on one line, and share one end */
  GEOM2D_COLLINEAR /* they are on one line, and do not meet */
} geom2d_RelationKind;

typedef struct geom2d_Relation {
  geom2d_RelationKind kind;
  bool has_times; /* their lines cross, at `r` along the first and `s` along the second */
  double r, s;
} geom2d_Relation;

/* Names the way in which two segments lie. Fails on any other kind. */
GEOM2D_API geom2d_Status geom2d_relate(geom2d_Context *c, const geom2d_Shape *a,
                                       const geom2d_Shape *b, geom2d_Relation *relation);

/* ---- The same on plain numbers --------------------------------------------------------------- */

/* One point; or two, which are on a circle or are the ends of a shared stretch. */
typedef struct geom2d_Meeting {
  int count;
  geom2d_Vec points[2];
} geom2d_Meeting;

/* Each finds where two outlines meet. They fail on a negative radius or a direction of 0, 0. */
GEOM2D_API geom2d_Status geom2d_segment_segment(geom2d_Context *c, geom2d_Vec a1, geom2d_Vec a2,
                                                geom2d_Vec b1, geom2d_Vec b2,
                                                geom2d_Meeting *meeting);
GEOM2D_API geom2d_Status geom2d_segment_circle(geom2d_Context *c, geom2d_Vec a, geom2d_Vec b,
                                               geom2d_Vec centre, double radius,
                                               geom2d_Meeting *meeting);
GEOM2D_API geom2d_Status geom2d_ray_circle(geom2d_Context *c, geom2d_Vec start,
                                           geom2d_Vec direction, geom2d_Vec centre, double radius,
                                           geom2d_Meeting *meeting);

/* Gives 1 if the path through three points turns from +x toward +y, -1 if it turns the other way,
 * and 0 if they are on one line. */
GEOM2D_API geom2d_Status geom2d_orient(geom2d_Context *c, geom2d_Vec p, geom2d_Vec q, geom2d_Vec r,
                                       int *turn);

typedef struct geom2d_Segment {
  geom2d_Vec from, to;
} geom2d_Segment;

typedef struct geom2d_IndexPair {
  uint32_t first, second; /* from 0; the first is the lower */
} geom2d_IndexPair;
GEOM2D_LIST(geom2d_IndexPairs, geom2d_IndexPair);

/* Lists, in sorted order, the pairs of segments that are no more than a tolerance apart. Fails if
 * that is negative. Here and wherever an array has a count of 0, it may be NULL. */
GEOM2D_API geom2d_Status geom2d_segment_pairs(geom2d_Context *c, const geom2d_Segment *segments,
                                              size_t count, double tolerance,
                                              geom2d_IndexPairs *pairs);

/* ---- Making polygons ------------------------------------------------------------------------- */

/* Each of these returns GEOM2D_NO, and makes nothing, if its result has no area. A polygon that it
 * makes is valid: its rings are simple, do not cross, and have the inside on their left. Arcs
 * become chords. Each fails if a `solid` is of another kind, or if a coordinate would overflow. */

GEOM2D_API geom2d_Status geom2d_union(geom2d_Context *c, const geom2d_Shape *solid_a,
                                      const geom2d_Shape *solid_b, geom2d_Shape *made);
GEOM2D_API geom2d_Status geom2d_intersection(geom2d_Context *c, const geom2d_Shape *solid_a,
                                             const geom2d_Shape *solid_b, geom2d_Shape *made);
GEOM2D_API geom2d_Status geom2d_difference(geom2d_Context *c, const geom2d_Shape *solid_a,
                                           const geom2d_Shape *solid_b, geom2d_Shape *made);
GEOM2D_API geom2d_Status geom2d_xor(geom2d_Context *c, const geom2d_Shape *solid_a,
                                    const geom2d_Shape *solid_b, geom2d_Shape *made);

/* The union of an array, which is much faster than uniting its solids one by one. */
GEOM2D_API geom2d_Status geom2d_union_all(geom2d_Context *c, const geom2d_Shape *solids,
                                          size_t count, geom2d_Shape *made);

/* Finds a solid's connected parts. Each polygon is new and yours: free each one before you refill
 * or free the list. */
GEOM2D_API geom2d_Status geom2d_parts(geom2d_Context *c, const geom2d_Shape *solid,
                                      geom2d_Shapes *parts);

typedef struct geom2d_DecomposeOptions {
  uint32_t max_vertices; /* the most that a piece may have: at least 3, or 0 for any number */
  double min_width;      /* no piece is thinner; what cannot be made so wide is left out */
} geom2d_DecomposeOptions;

/* Finds convex polygons that tile a solid, which are yours in the same way. `options` may be NULL.
 * Fails unless the options are in range. */
GEOM2D_API geom2d_Status geom2d_decompose(geom2d_Context *c, const geom2d_Shape *solid,
                                          const geom2d_DecomposeOptions *options,
                                          geom2d_Shapes *pieces);

/* Three indices of vertices, from 0, in an order that turns from +x toward +y. */
typedef struct geom2d_Triangle {
  uint32_t vertices[3];
} geom2d_Triangle;
GEOM2D_LIST(geom2d_Triangles, geom2d_Triangle);

/* The constrained Delaunay triangulation. If no edges cross, the vertices are the polygon's own. */
GEOM2D_API geom2d_Status geom2d_triangulate(geom2d_Context *c, const geom2d_Shape *solid,
                                            geom2d_Vecs *vertices, geom2d_Triangles *triangles);

/* Finds the Delaunay triangulation of some points, unless they are on one line. `vertices` gets a
 * copy of them. Of points that are equal, the triangles use the first. */
GEOM2D_API geom2d_Status geom2d_delaunay(geom2d_Context *c, const geom2d_Vec *points, size_t count,
                                         geom2d_Vecs *vertices, geom2d_Triangles *triangles);

/* Lists a shape for each point: the polygon of all of a solid `area` that is nearer to it than to
 * any other. Where that is empty, or the point repeats an earlier one, the shape is just that
 * point. Each polygon is new and yours, as for geom2d_parts. Fails if coordinates beyond 1e306
 * would make a cell overflow. */
GEOM2D_API geom2d_Status geom2d_voronoi(geom2d_Context *c, const geom2d_Vec *points, size_t count,
                                        const geom2d_Shape *area, geom2d_Shapes *cells);

typedef enum geom2d_Join { GEOM2D_ROUND, GEOM2D_MITER, GEOM2D_BEVEL } geom2d_Join;

/* All zeros are the defaults. */
typedef struct geom2d_OffsetOptions {
  geom2d_Join join; /* what becomes of a corner */
  double limit;     /* how far a miter may reach, in distances: at least 1, or 0 for 2 */
  double tolerance; /* how far chords may stray from an arc, or 0 for 0.5% of its radius */
} geom2d_OffsetOptions;

/* Grows a shape by a distance, or shrinks it by a negative one. `options` may be NULL. Fails unless
 * the shape is bounded and the options are in range. */
GEOM2D_API geom2d_Status geom2d_offset(geom2d_Context *c, const geom2d_Shape *shape,
                                       double distance, const geom2d_OffsetOptions *options,
                                       geom2d_Shape *made);

/* Drops vertices that are within a tolerance of what is left, and rings that are smaller than that
 * in every direction. A polyline gives a polyline. Fails on a negative tolerance, and unless the
 * shape is a polyline or a solid. */
GEOM2D_API geom2d_Status geom2d_simplify(geom2d_Context *c, const geom2d_Shape *shape,
                                         double tolerance, geom2d_Shape *made);

/* The convex hull of a shape, which fails unless it is bounded; and that of some points. */
GEOM2D_API geom2d_Status geom2d_hull(geom2d_Context *c, const geom2d_Shape *shape,
                                     geom2d_Shape *made);
GEOM2D_API geom2d_Status geom2d_hull_of_points(geom2d_Context *c, const geom2d_Vec *points,
                                               size_t count, geom2d_Shape *made);

/* What some rings cover by the non-zero rule, as in fonts and SVG: a ring adds to those that run
 * the same way round, and cancels those that run the other. One of under 3 vertices is dropped. */
GEOM2D_API geom2d_Status geom2d_fill(geom2d_Context *c, const geom2d_Ring *rings, size_t count,
                                     geom2d_Shape *made);

/* The outline of a grid's solid cells, which are given row by row from the corner 0, 0. Fails
 * unless they fill whole rows, and both sides of a cell are positive. */
GEOM2D_API geom2d_Status geom2d_tiles(geom2d_Context *c, const bool *cells, size_t count,
                                      size_t columns, double width, double height,
                                      geom2d_Shape *made);

/* Lists, as polylines in order along it, the parts of a segment or polyline that are inside a solid
 * or on its boundary, and those that are outside. Lone points are left out. Each polyline is new
 * and yours: free each one before you refill or free its list. Fails on any other kinds. */
GEOM2D_API geom2d_Status geom2d_clip(geom2d_Context *c, const geom2d_Shape *line,
                                     const geom2d_Shape *solid, geom2d_Shapes *inside,
                                     geom2d_Shapes *outside);

/* ---- Worlds and their items ------------------------------------------------------------------ */

/* A spatial index of items, each with a shape and a mask of layers. Every function that takes an
 * item fails with GEOM2D_STALE unless it is in the world. Every one that changes a world fails with
 * GEOM2D_LOCKED while a filter of that world is running. */
typedef struct geom2d_World geom2d_World;

/* A handle on an item, good in its world and in copies of that until the item is removed. All zeros
 * is never an item. */
typedef struct geom2d_Item {
  /* It is below the most items that the world has held, so it can index arrays of yours. */
  uint32_t index;
  /* It tells the item from others that have the same index, later or in another world. Unlike any
   * other result it differs from run to run, so leave it out of checksums and saves. */
  uint32_t generation;
} geom2d_Item;
GEOM2D_LIST(geom2d_Items, geom2d_Item);

static inline bool geom2d_same_item(geom2d_Item a, geom2d_Item b) {
  return a.index == b.index && a.generation == b.generation;
}

/* What an item carries for you. geom2d never looks at it. */
typedef union geom2d_User {
  uint64_t number;
  void *pointer;
} geom2d_User;

static inline geom2d_User geom2d_user_number(uint64_t number) {
  geom2d_User user = {number};
  return user;
}

static inline geom2d_User geom2d_user_pointer(void *pointer) {
  geom2d_User user = {0};
  user.pointer = pointer;
  return user;
}

/* Make an empty world, or a copy of one. It grows by the allocator of the context that made it. */
GEOM2D_API geom2d_Status geom2d_world(geom2d_Context *c, geom2d_World **made);
GEOM2D_API geom2d_Status geom2d_world_clone(geom2d_Context *c, const geom2d_World *world,
                                            geom2d_World **made);

/* Frees a world, which no call may be using. NULL is ignored, and so is a script's world. */
GEOM2D_API void geom2d_world_free(geom2d_World *world);

/* Makes a world a copy of another, as a rollback does: the same calls then give the same bits on
 * both. The other's handles are good in it, and those of the items that it loses are stale. */
GEOM2D_API geom2d_Status geom2d_world_set(geom2d_Context *c, geom2d_World *world,
                                          const geom2d_World *other);

/* Brings a world's index up to date and prepares its shapes, so that reading it never writes. Until
 * it next changes, any number of threads may then query it, with filters too, and check moves in
 * it. Without this, even a query needs the world to itself. A copy of a prepared world is not
 * prepared. */
GEOM2D_API geom2d_Status geom2d_world_prepare(geom2d_Context *c, geom2d_World *world);

/* Adds a copy of a shape as a new item. `item` may be NULL. Fails unless the shape is bounded, as
 * update and pose do. On a script's world, add, remove and set fail: see geom2d_lua_add. */
GEOM2D_API geom2d_Status geom2d_world_add(geom2d_Context *c, geom2d_World *world,
                                          const geom2d_Shape *shape, uint32_t layers,
                                          geom2d_User user, geom2d_Item *item);
GEOM2D_API geom2d_Status geom2d_world_remove(geom2d_Context *c, geom2d_World *world,
                                             geom2d_Item item);

/* Replaces an item's shape with a copy of another, and its layers too unless `layers` is NULL. */
GEOM2D_API geom2d_Status geom2d_world_update(geom2d_Context *c, geom2d_World *world,
                                             geom2d_Item item, const geom2d_Shape *shape,
                                             const uint32_t *layers);

/* The same with the shape turned about 0, 0 and then shifted. A rect becomes a polygon. */
GEOM2D_API geom2d_Status geom2d_world_pose(geom2d_Context *c, geom2d_World *world, geom2d_Item item,
                                           const geom2d_Shape *shape, geom2d_Vec shift,
                                           double angle);

/* Shift an item, or set its position, through whatever is there. Each fails on overflow. */
GEOM2D_API geom2d_Status geom2d_world_translate(geom2d_Context *c, geom2d_World *world,
                                                geom2d_Item item, geom2d_Vec by);
GEOM2D_API geom2d_Status geom2d_world_place(geom2d_Context *c, geom2d_World *world,
                                            geom2d_Item item, geom2d_Vec position);

GEOM2D_API geom2d_Status geom2d_world_set_layers(geom2d_Context *c, geom2d_World *world,
                                                 geom2d_Item item, uint32_t layers);
GEOM2D_API geom2d_Status geom2d_world_set_user(geom2d_Context *c, geom2d_World *world,
                                               geom2d_Item item, geom2d_User user);

/* Makes an item block movers only on the side that a direction faces, or with 0, 0 on all sides. */
GEOM2D_API geom2d_Status geom2d_world_one_way(geom2d_Context *c, geom2d_World *world,
                                              geom2d_Item item, geom2d_Vec direction);

/* Finds the side on which a one-way item blocks, as a unit vector. A solid one gives GEOM2D_NO. */
GEOM2D_API geom2d_Status geom2d_world_side(geom2d_Context *c, const geom2d_World *world,
                                           geom2d_Item item, geom2d_Vec *side);

/* Whether an item is in the world. A stale handle is no failure here. */
GEOM2D_API geom2d_Status geom2d_world_has(geom2d_Context *c, const geom2d_World *world,
                                          geom2d_Item item);

GEOM2D_API geom2d_Status geom2d_world_layers(geom2d_Context *c, const geom2d_World *world,
                                             geom2d_Item item, uint32_t *layers);
GEOM2D_API geom2d_Status geom2d_world_user(geom2d_Context *c, const geom2d_World *world,
                                           geom2d_Item item, geom2d_User *user);

/* A circle's centre, a rect's corner, or the first end or vertex of any other shape. */
GEOM2D_API geom2d_Status geom2d_world_position(geom2d_Context *c, const geom2d_World *world,
                                               geom2d_Item item, geom2d_Vec *position);

/* Lends an item's shape, to be read until the world next changes. You may pass it to the call that
 * changes it. To keep it longer, or to change it, use geom2d_clone. */
GEOM2D_API geom2d_Status geom2d_world_shape(geom2d_Context *c, const geom2d_World *world,
                                            geom2d_Item item, geom2d_Shape *lent);

/* How many items there are; and all of them, in order of adding. */
GEOM2D_API geom2d_Status geom2d_world_count(geom2d_Context *c, const geom2d_World *world,
                                            size_t *count);
GEOM2D_API geom2d_Status geom2d_world_items(geom2d_Context *c, const geom2d_World *world,
                                            geom2d_Items *items);

/* ---- Filters --------------------------------------------------------------------------------- */

/* What a filter says of an item. To a query, all but GEOM2D_IGNORE mean that the item passes. */
typedef enum geom2d_Response {
  GEOM2D_IGNORE,       /* it is as if the item were not there */
  GEOM2D_SLIDE,        /* a mover goes on along it, and a beam is reflected */
  GEOM2D_STOP,         /* a mover or a beam stops at it */
  GEOM2D_BOUNCE,       /* a mover or a beam is reflected */
  GEOM2D_PASS_THROUGH, /* a mover or a beam goes through, and reports it: Lua's "cross" */
  GEOM2D_ACCEPT        /* from a test only: what the response masks say, or else GEOM2D_SLIDE */
} geom2d_Response;

/* What a filter is asked about. */
typedef struct geom2d_Candidate {
  geom2d_Item item;
  geom2d_User user;
  bool is_contact;   /* a mover has met the item; if not, the next two are 0 */
  geom2d_Vec normal; /* a unit vector that faces the mover */
  double depth;      /* of an overlap that the mover started in */
} geom2d_Candidate;

/* Which items count in a call. Wherever a filter is taken it may be NULL, for all items. Set the
 * fields that you need, and leave the others 0: {.slide = WALL, .cross = COIN, .except = &lift}.
 *
 * `test` is asked only about items that the other fields let pass. It may make any call, with the
 * same context too, that does not change this world or free or change the call's arguments. It must
 * return: it may not throw or longjmp. Do not count on which items it is asked about, or in what
 * order. */
typedef struct geom2d_Filter {
  /* An item must have one of these layers. 0 leaves every item to `test`, `except` and the response
   * masks, and so passes nothing only if none of those is set. */
  uint32_t mask;
  geom2d_Response (*test)(void *data, const geom2d_Candidate *candidate); /* or NULL */
  void *data;
  const geom2d_Item *except; /* an item that does not pass, or NULL; a stale one is no failure */
  /* The response masks. An item gets the first that has one of its layers. Unless they are all 0,
   * an item on none of them does not pass. */
  uint32_t slide, stop, bounce, cross;
} geom2d_Filter;

/* ---- Queries --------------------------------------------------------------------------------- */

/* List the items that intersect a shape, in order of adding; and find any one of them. */
GEOM2D_API geom2d_Status geom2d_world_query(geom2d_Context *c, geom2d_World *world,
                                            const geom2d_Shape *shape, const geom2d_Filter *filter,
                                            geom2d_Items *items);
GEOM2D_API geom2d_Status geom2d_world_any(geom2d_Context *c, geom2d_World *world,
                                          const geom2d_Shape *shape, const geom2d_Filter *filter,
                                          geom2d_Item *item);

typedef struct geom2d_Nearest {
  geom2d_Item item;
  double distance;
  geom2d_Vec point; /* on the item */
} geom2d_Nearest;

/* Finds the item nearest to a shape. Here and below, the one added first wins a tie. */
GEOM2D_API geom2d_Status geom2d_world_nearest(geom2d_Context *c, geom2d_World *world,
                                              const geom2d_Shape *shape,
                                              const geom2d_Filter *filter, geom2d_Nearest *nearest);

/* An item, and a geom2d_Hit on it. */
typedef struct geom2d_ItemHit {
  geom2d_Item item;
  double t;
  geom2d_Vec point, normal;
} geom2d_ItemHit;
GEOM2D_LIST(geom2d_ItemHits, geom2d_ItemHit);

/* Find the first item on a cast; and list the first hit on every item, in order of `t`. Each fails
 * unless the cast is a ray or segment. */
GEOM2D_API geom2d_Status geom2d_world_raycast(geom2d_Context *c, geom2d_World *world,
                                              const geom2d_Shape *cast, const geom2d_Filter *filter,
                                              geom2d_ItemHit *hit);
GEOM2D_API geom2d_Status geom2d_world_raycast_all(geom2d_Context *c, geom2d_World *world,
                                                  const geom2d_Shape *cast,
                                                  const geom2d_Filter *filter,
                                                  geom2d_ItemHits *hits);

/* Finds the first item that a mover would run into. Fails unless the shape is a mover. */
GEOM2D_API geom2d_Status geom2d_world_sweep(geom2d_Context *c, geom2d_World *world,
                                            const geom2d_Shape *mover, geom2d_Vec by,
                                            const geom2d_Filter *filter, geom2d_ItemHit *hit);

typedef struct geom2d_ItemPair {
  geom2d_Item a, b;
} geom2d_ItemPair;
GEOM2D_LIST(geom2d_ItemPairs, geom2d_ItemPair);

/* Lists each pair of items that intersect, where `a` passes one filter and `b` the other. The pairs
 * are sorted by their earlier item, and then by the other. */
GEOM2D_API geom2d_Status geom2d_world_pairs(geom2d_Context *c, geom2d_World *world,
                                            const geom2d_Filter *filter_a,
                                            const geom2d_Filter *filter_b, geom2d_ItemPairs *pairs);

/* ---- Moving ---------------------------------------------------------------------------------- */

/* In these, `options`, `end` and the lists may be NULL. Each fails if the move would overflow, or
 * if an option is out of range. All but push and turn fail unless the item's shape is a mover.
 * Those with `check` in their names give the same results, and change nothing. */

/* Something that a mover met. */
typedef struct geom2d_Contact {
  geom2d_Item item;
  geom2d_Vec point;  /* on that item */
  geom2d_Vec normal; /* a unit vector that faces the mover */
  double depth;      /* of an overlap that the mover started in, or else 0 */
  geom2d_Response response;
  double t;            /* the share of the call's time that had passed */
  geom2d_Vec position; /* of the mover then */
} geom2d_Contact;
GEOM2D_LIST(geom2d_Contacts, geom2d_Contact);

typedef struct geom2d_MoveEnd {
  geom2d_Vec position;
  size_t contact_count;
} geom2d_MoveEnd;

/* Moves an item by a vector, sliding along whatever blocks it, and lists its contacts in order. */
GEOM2D_API geom2d_Status geom2d_world_move(geom2d_Context *c, geom2d_World *world, geom2d_Item item,
                                           geom2d_Vec by, const geom2d_Filter *filter,
                                           geom2d_MoveEnd *end, geom2d_Contacts *contacts);
GEOM2D_API geom2d_Status geom2d_world_check(geom2d_Context *c, geom2d_World *world,
                                            geom2d_Item item, geom2d_Vec by,
                                            const geom2d_Filter *filter, geom2d_MoveEnd *end,
                                            geom2d_Contacts *contacts);

/* Start these as GEOM2D_WALK_DEFAULTS. */
typedef struct geom2d_WalkOptions {
  const geom2d_Filter *filter;
  geom2d_Vec up; /* the direction against gravity; not 0, 0 */
  double slope;  /* the steepest ground, from 0 to pi / 2; anything steeper is a wall */
  double step;   /* the highest step that it goes up or down without leaving the ground */
  double nudge;  /* rising into a corner by no more than this, it is shifted round it */
  bool drop;     /* it falls through one-way items */
} geom2d_WalkOptions;

/* clang-format off */
#define GEOM2D_DEFAULT_SLOPE 0.8726646259971648 /* 50 degrees */
#define GEOM2D_WALK_DEFAULTS {NULL, {0, -1}, GEOM2D_DEFAULT_SLOPE, 0, 0, false}
#define GEOM2D_PUSH_DEFAULTS {NULL, {0, -1}, GEOM2D_DEFAULT_SLOPE, true}
/* clang-format on */

typedef struct geom2d_WalkEnd {
  geom2d_Vec position;
  bool is_on_ground; /* if not, the next two are all zeros */
  geom2d_Item ground;
  geom2d_Vec normal;
} geom2d_WalkEnd;

/* Moves a character under gravity: it keeps to slopes and steps, and does not creep down them. */
GEOM2D_API geom2d_Status geom2d_world_walk(geom2d_Context *c, geom2d_World *world, geom2d_Item item,
                                           geom2d_Vec by, const geom2d_WalkOptions *options,
                                           geom2d_WalkEnd *end, geom2d_Contacts *contacts);
GEOM2D_API geom2d_Status geom2d_world_check_walk(geom2d_Context *c, geom2d_World *world,
                                                 geom2d_Item item, geom2d_Vec by,
                                                 const geom2d_WalkOptions *options,
                                                 geom2d_WalkEnd *end, geom2d_Contacts *contacts);

/* Start these as GEOM2D_PUSH_DEFAULTS. */
typedef struct geom2d_PushOptions {
  const geom2d_Filter *filter; /* what blocks the movers */
  geom2d_Vec up;
  double slope; /* the steepest side on which a mover is carried */
  bool carries; /* if not, movers are only pushed */
} geom2d_PushOptions;

/* A mover that was pushed or carried. */
typedef struct geom2d_Push {
  geom2d_Item item;
  geom2d_Vec position; /* where it ends */
  bool is_crushed;     /* it had nowhere to go */
} geom2d_Push;
GEOM2D_LIST(geom2d_Pushes, geom2d_Push);

/* Moves any item the whole way, as a lift or a door. Movers on the mask `movers` are pushed ahead
 * of it, and carried if they stand on it. They are listed in order of adding. */
GEOM2D_API geom2d_Status geom2d_world_push(geom2d_Context *c, geom2d_World *world, geom2d_Item item,
                                           geom2d_Vec by, uint32_t movers,
                                           const geom2d_PushOptions *options,
                                           geom2d_Pushes *pushes);
GEOM2D_API geom2d_Status geom2d_world_check_push(geom2d_Context *c, geom2d_World *world,
                                                 geom2d_Item item, geom2d_Vec by, uint32_t movers,
                                                 const geom2d_PushOptions *options,
                                                 geom2d_Pushes *pushes);

/* The same for a rotation about a centre, as of a door, a seesaw or a wheel. A rect becomes a
 * polygon, and a one-way side turns too. Movers do not turn. Like geom2d_world_update, this may
 * move the outlines that the world has lent. */
GEOM2D_API geom2d_Status geom2d_world_turn(geom2d_Context *c, geom2d_World *world, geom2d_Item item,
                                           double angle, geom2d_Vec centre, uint32_t movers,
                                           const geom2d_PushOptions *options,
                                           geom2d_Pushes *pushes);
GEOM2D_API geom2d_Status geom2d_world_check_turn(geom2d_Context *c, geom2d_World *world,
                                                 geom2d_Item item, double angle, geom2d_Vec centre,
                                                 uint32_t movers, const geom2d_PushOptions *options,
                                                 geom2d_Pushes *pushes);

/* ---- Crowds ---------------------------------------------------------------------------------- */

/* Moves many circles for one frame, so that they get past each other. Each has a wish, which is how
 * far it wants to go. `steps` has how far each went in the frame before, or 0, 0, and is refilled
 * with how far it went now. The filter says which other items are walls. Fails on an item that is
 * listed twice or is no circle with area, and on a position, radius or wish beyond 2^1000.
 *
 * The second leaves the items where they are, and writes the `count` positions at which they would
 * end. */
GEOM2D_API geom2d_Status geom2d_world_crowd(geom2d_Context *c, geom2d_World *world,
                                            const geom2d_Item *items, size_t count,
                                            const geom2d_Vec *wishes, geom2d_Vec *steps,
                                            const geom2d_Filter *filter);
GEOM2D_API geom2d_Status geom2d_world_check_crowd(geom2d_Context *c, geom2d_World *world,
                                                  const geom2d_Item *items, size_t count,
                                                  const geom2d_Vec *wishes, geom2d_Vec *steps,
                                                  const geom2d_Filter *filter,
                                                  geom2d_Vec *positions);

/* ---- Beams and light ------------------------------------------------------------------------- */

/* Follows a beam, whose start, direction and whole length are a segment's, through at most `limit`
 * reflections. Item i was met at vertex i + 1 of the path. Fails on any other kind of shape, and on
 * a limit above 2^26. */
GEOM2D_API geom2d_Status geom2d_world_bounce(geom2d_Context *c, geom2d_World *world,
                                             const geom2d_Shape *segment,
                                             const geom2d_Filter *filter, uint32_t limit,
                                             geom2d_Vecs *path, geom2d_Items *items);

/* Lists the vertices of the part of a view that an eye sees, to be drawn as a fan about the eye.
 * Fails unless the view is a solid that holds the eye. */
GEOM2D_API geom2d_Status geom2d_world_visibility(geom2d_Context *c, geom2d_World *world,
                                                 geom2d_Vec eye, const geom2d_Shape *view,
                                                 const geom2d_Filter *filter,
                                                 geom2d_Vecs *vertices);

/* ---- Paths ----------------------------------------------------------------------------------- */

/* Where a body may go. It does not follow the world, and only an update writes to it. */
typedef struct geom2d_Navmesh geom2d_Navmesh;

/* Make a mesh of all of an area, or of the part that a world's items leave free. The body is a
 * mover that is drawn about the origin, a circle of no radius, or NULL for a point. Paths are of
 * that origin. Each fails unless the area is a solid. The mesh keeps a copy of the filter. */
GEOM2D_API geom2d_Status geom2d_navmesh(geom2d_Context *c, const geom2d_Shape *area,
                                        const geom2d_Shape *body, geom2d_Navmesh **made);
GEOM2D_API geom2d_Status geom2d_world_navmesh(geom2d_Context *c, geom2d_World *world,
                                              const geom2d_Shape *area, const geom2d_Shape *body,
                                              const geom2d_Filter *filter, geom2d_Navmesh **made);

/* Brings a mesh from geom2d_world_navmesh up to date, after items changed within the bounds of a
 * region. A NULL filter stands for the mesh's own, whose `data` must then still be good. Fails on
 * any other mesh, and unless the region is bounded. */
GEOM2D_API geom2d_Status geom2d_navmesh_update(geom2d_Context *c, geom2d_Navmesh *mesh,
                                               geom2d_World *world, const geom2d_Shape *region,
                                               const geom2d_Filter *filter);

/* Makes a copy. A copy of a script's mesh passes every item by default. */
GEOM2D_API geom2d_Status geom2d_navmesh_clone(geom2d_Context *c, const geom2d_Navmesh *mesh,
                                              geom2d_Navmesh **made);

/* Frees a mesh that one of those made. NULL is ignored. */
GEOM2D_API void geom2d_navmesh_free(geom2d_Navmesh *mesh);

/* Finds the shortest path: its start, its bends and its goal. There is none if an end is off the
 * mesh. `length` may be NULL. */
GEOM2D_API geom2d_Status geom2d_navmesh_path(geom2d_Context *c, const geom2d_Navmesh *mesh,
                                             geom2d_Vec start, geom2d_Vec goal, geom2d_Vecs *path,
                                             double *length);

/* Finds a mesh's closest point. Unless `from` is NULL, it is the closest that a path from there
 * reaches, once that is put on the mesh. An empty mesh gives GEOM2D_NO, here and below. */
GEOM2D_API geom2d_Status geom2d_navmesh_nearest(geom2d_Context *c, const geom2d_Navmesh *mesh,
                                                geom2d_Vec point, const geom2d_Vec *from,
                                                geom2d_Vec *nearest);

/* Makes a polygon of all of a mesh. */
GEOM2D_API geom2d_Status geom2d_navmesh_shape(geom2d_Context *c, const geom2d_Navmesh *mesh,
                                              geom2d_Shape *made);

/* The shortest ways from everywhere to one goal. It is a snapshot, and may outlive its mesh. */
typedef struct geom2d_Field geom2d_Field;

/* Refills *field, or makes one if that is NULL. If the goal is off the mesh, it gives GEOM2D_NO and
 * changes nothing. */
GEOM2D_API geom2d_Status geom2d_navmesh_field(geom2d_Context *c, const geom2d_Navmesh *mesh,
                                              geom2d_Vec goal, geom2d_Field **field);

/* Frees a field. NULL is ignored. */
GEOM2D_API void geom2d_field_free(geom2d_Field *field);

/* Finds the next bend to head for, or the goal, and the length of the whole way. A point off the
 * mesh is first put on it. It gives GEOM2D_NO if there is no way. `distance` may be NULL. */
GEOM2D_API geom2d_Status geom2d_field_next(geom2d_Context *c, const geom2d_Field *field,
                                           geom2d_Vec point, geom2d_Vec *next, double *distance);

/* ---- Lua ------------------------------------------------------------------------------------- */
#ifndef GEOM2D_NO_LUA

struct lua_State;

/* Pushes the module's table and returns 1. This alone raises a Lua error, as any module's opener
 * may. To let scripts `require` it, call luaL_requiref(L, "geom2d", luaopen_geom2d, 0). */
GEOM2D_API int luaopen_geom2d(struct lua_State *L);

/* An engine shares a world with its scripts by taking it from the Lua stack. Every function above
 * then works on it but add, remove and set, since each item is also a Lua value. The world belongs
 * to Lua's collector, so keep a reference to it, as with luaL_ref, for as long as you use the
 * pointer.
 *
 * Only the thread that runs the Lua state may change such a world, and a change may run finalisers.
 * Before Lua 5.4 one may raise an error, and then the call fails with GEOM2D_INVALID and its
 * message. Other threads may query it once it is prepared, for as long as no script can change it.
 *
 * The functions below never raise. One that pushes a value pushes nothing if it fails. One that
 * reads the value at an index fails if that is of another type, and one that takes a world fails
 * unless it came from this Lua state. Each may run finalisers. `L` may be a suspended coroutine,
 * once the module is open. Under Lua 5.1 and LuaJIT, leave them six free slots of the stack, since
 * there even lua_checkstack raises if memory runs out. */

/* Makes an empty world, pushes it, and gives it. */
GEOM2D_API geom2d_Status geom2d_lua_new_world(geom2d_Context *c, struct lua_State *L,
                                              geom2d_World **made);
GEOM2D_API geom2d_Status geom2d_lua_to_world(geom2d_Context *c, struct lua_State *L, int index,
                                             geom2d_World **world);
GEOM2D_API geom2d_Status geom2d_lua_push_world(geom2d_Context *c, struct lua_State *L,
                                               geom2d_World *world);

/* Adds an item that scripts know as the value at an index, which the world keeps alive. `item` may
 * be NULL. Fails as geom2d_world_add does, and on nil, false, NaN or a value that is in it. */
GEOM2D_API geom2d_Status geom2d_lua_add(geom2d_Context *c, struct lua_State *L, geom2d_World *world,
                                        int index, const geom2d_Shape *shape, uint32_t layers,
                                        geom2d_User user, geom2d_Item *item);
GEOM2D_API geom2d_Status geom2d_lua_remove(geom2d_Context *c, struct lua_State *L,
                                           geom2d_World *world, geom2d_Item item);

/* Finds the item that is the value at an index. Values compare as table keys do: by identity, and
 * never by __eq. An item that a script added carries a user number of 0. */
GEOM2D_API geom2d_Status geom2d_lua_to_item(geom2d_Context *c, struct lua_State *L,
                                            geom2d_World *world, int index, geom2d_Item *item);

/* Pushes the very value that an item was added as. */
GEOM2D_API geom2d_Status geom2d_lua_push_item(geom2d_Context *c, struct lua_State *L,
                                              geom2d_World *world, geom2d_Item item);

/* Lends a script's shape. A polyline or polygon is to be read only until Lua next runs or
 * allocates, though you may pass it to a call that does so. To keep it longer, use geom2d_clone. */
GEOM2D_API geom2d_Status geom2d_lua_to_shape(geom2d_Context *c, struct lua_State *L, int index,
                                             geom2d_Shape *lent);

/* Pushes a copy of a shape. */
GEOM2D_API geom2d_Status geom2d_lua_push_shape(geom2d_Context *c, struct lua_State *L,
                                               const geom2d_Shape *shape);

/* Makes a script's shape a copy of yours. Fails unless they are of the same kind. */
GEOM2D_API geom2d_Status geom2d_lua_set_shape(geom2d_Context *c, struct lua_State *L, int index,
                                              const geom2d_Shape *shape);

/* These lend a script's mesh or field, for as long as that is alive. It follows the script's
 * updates and refills, so other threads may read it only while no script can make one. */
GEOM2D_API geom2d_Status geom2d_lua_to_navmesh(geom2d_Context *c, struct lua_State *L, int index,
                                               const geom2d_Navmesh **lent);
GEOM2D_API geom2d_Status geom2d_lua_to_field(geom2d_Context *c, struct lua_State *L, int index,
                                             const geom2d_Field **lent);

#endif

#ifdef __cplusplus
}
#endif

#endif
