#include "gift_wrapping.h"

#include "circumcircle.h"
#include "vertex_insertion.h"

/* From about this many vertices on, fill_ring is the quicker. A vertex's index must fit in a byte.
 */
enum { MOST_TO_WRAP = 160 };

/* The part of the ring from one vertex to a later one, which a diagonal cuts off. `outside` is a
 * link to the half of that diagonal that has its triangle already. */
typedef struct {
  uint32_t first, last, outside;
} RingPart;

/* The ring's vertices, so that two are one load. A tag has the bits of a vertex's index. */
typedef struct {
  double *x, *y, *tags;
} RingColumns;

INLINE Doubles two_from(const double *column) { return doubles(column[0], column[1]); }

/* The vertex on the inner side of a part's diagonal whose angle has the least cotangent, or 0 if
 * there is none. The last byte of each cotangent gives way to its tag, so the least tells whose it
 * is. */
INLINE uint32_t widest_apex(RingColumns c, RingPart part) {
  Doubles ax = doubles_splat(c.x[part.last]), ay = doubles_splat(c.y[part.last]);
  Doubles bx = doubles_splat(c.x[part.first]), by = doubles_splat(c.y[part.first]);
  Doubles least = doubles_splat(HUGE_VAL),
          untagged = doubles_splat(double_from(~(uint64_t)UINT8_MAX));
  for (size_t i = part.first + 1; i < part.last; i += 2) {
    Doubles x = two_from(c.x + i), y = two_from(c.y + i);
    Doubles ux = doubles_sub(x, ax), uy = doubles_sub(y, ay), vx = doubles_sub(x, bx),
            vy = doubles_sub(y, by);
    Doubles cross = doubles_sub(doubles_mul(ux, vy), doubles_mul(uy, vx));
    Doubles dot = doubles_add(doubles_mul(ux, vx), doubles_mul(uy, vy));
    /* On or behind the diagonal this is not finite, so its tag makes it a NaN, which is never
     * least. */
    Doubles cotangent = doubles_div(dot, doubles_max(cross, doubles_splat(0)));
    least = doubles_min(doubles_xor(doubles_and(cotangent, untagged), two_from(c.tags + i)), least);
  }
  return (uint8_t)bits_of(least_lane(least));
}

/* Returns whether a new triangle turns left, and lists its first edge if that may not be Delaunay.
 */
INLINE bool check_triangle(const Triangles *t, uint32_t e, List *suspects) {
  const Vec *a = &t->points[edge_origin(t, e)], *b = &t->points[edge_origin(t, e + 1)];
  const Vec *apex = &t->points[edge_origin(t, e + 2)];
  uint32_t outside = t->edges[e].link;
  if (LIKELY(!(outside & CONSTRAINED))) {
    CircleFilter f = circle_filter(b, a, &t->points[edge_apex(t, outside)], apex);
    if (LIKELY(-f.inside > f.error_bound && -f.turn > f.turn_error_bound)) return true;
    LIST_PUSH(suspects, uint32_t, e);
  }
  return turn_through(a, b, apex) > 0;
}

/* `parts` is a queue, with room for one for each vertex. */
static bool wrap_parts(Triangles t, FillPolygon polygon, RingColumns columns, RingPart *parts,
                       List *suspects) {
  RingPart *end = parts;
  *end++ = (RingPart){0, polygon.count - 1, border_link(polygon.count - 1)};
  for (; parts < end; parts++) {
    RingPart part = *parts;
    uint32_t apex = widest_apex(columns, part), e = *polygon.triangles++;
    if (apex == 0) return false;
    ASSERT(part.first < apex && apex < part.last);
    t.edges[e].origin = polygon.vertices[part.last];
    t.edges[e + 1].origin = polygon.vertices[part.first];
    t.edges[e + 2].origin = polygon.vertices[apex];
    edges_join(&t, e, part.outside);
    edges_join(&t, e + 1, border_link(part.first)); /* until they prove to be diagonals */
    edges_join(&t, e + 2, border_link(apex));
    if (!check_triangle(&t, e, suspects)) return false;
    *end = (RingPart){part.first, apex, e + 1};
    end += apex - part.first > 1;
    *end = (RingPart){apex, part.last, e + 2};
    end += part.last - apex > 1;
  }
  return true;
}

INTERNAL bool wrap_ring(const Triangles *t, FillPolygon polygon, Scratch *scratch) {
  size_t count = polygon.count;
  if (count > MOST_TO_WRAP) return false;
  List memory, suspects;
  double *x = list_open_array(&memory, scratch, 3 * sizeof(double) + sizeof(RingPart), count);
  RingColumns columns = {x, x + count, x + 2 * count};
  for (size_t i = 0; i < count; i++) {
    columns.x[i] = t->points[polygon.vertices[i]].x;
    columns.y[i] = t->points[polygon.vertices[i]].y;
    columns.tags[i] = double_from(i);
  }
  list_open(&suspects, scratch, sizeof(uint32_t));
  bool succeeded = wrap_parts(*t, polygon, columns, (RingPart *)(x + 3 * count), &suspects);
  if (succeeded) flip_to_delaunay(t, &suspects);
  list_close(&suspects);
  list_close(&memory);
  return succeeded;
}
