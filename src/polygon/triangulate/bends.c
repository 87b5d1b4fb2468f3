#include "bends.h"

#include "../../base/sort.h"
#include "../../exact/staged.h"

/* A point with its coordinates swapped if an edge is steep, so that x runs along that edge. */
INLINE Vec along_first(Span edge, Vec p) {
  Vec way = span_vec(edge);
  return fabs(way.x) >= fabs(way.y) ? p : vec(p.y, p.x);
}

INLINE bool runs_backward(Span edge) { return along_first(edge, span_vec(edge)).x < 0; }
INLINE Span span_forward(Span edge) { return runs_backward(edge) ? span_reversed(edge) : edge; }

INTERNAL void bends_add(List *bends, Span edge, Vec at) {
  if (!vec_equal(at, edge.from) && !vec_equal(at, edge.to))
    LIST_PUSH(bends, Bend, (Bend){span_forward(edge), at});
}

INTERNAL double distance_beside(Span edge, Vec p) {
  edge = span_forward(edge);
  double from = along_first(edge, edge.from).x, to = along_first(edge, edge.to).x;
  double at = along_first(edge, p).x;
  if (!(from <= at && at <= to) || from == to) return HUGE_VAL;
  Scaled aside = scaled_div(cross_value(edge, span(edge.from, p)), scaled_difference(to, from));
  return fabs(unscaled(aside));
}

INLINE int spans_compare(Span a, Span b) {
  int order = vec_compare(a.from, b.from);
  return order ? order : vec_compare(a.to, b.to);
}

static int bends_compare(const void *first, const void *second) {
  const Bend *a = first, *b = second;
  int order = spans_compare(a->edge, b->edge);
  return order ? order : vec_compare(along_first(a->edge, a->at), along_first(a->edge, b->at));
}

/* Finds the first of some sorted bends whose edge does not come before one. */
static const Bend *first_bend(const Bend *bends, size_t count, Span edge) {
  while (count > 0) {
    size_t half = count / 2;
    bool is_past = spans_compare(bends[half].edge, edge) < 0;
    bends += is_past ? half + 1 : 0;
    count = is_past ? count - half - 1 : half;
  }
  return bends;
}

/* Adds an edge's start and its bends. */
static void add_bent_edge(Rings *out, Span edge, const List *bends) {
  Span forward = span_forward(edge);
  const Bend *end = (const Bend *)bends->items + bends->count;
  const Bend *first = first_bend(bends->items, bends->count, forward);
  rings_add(out, edge.from);
  size_t start = out->vertices.count;
  for (const Bend *b = first; b < end && spans_compare(b->edge, forward) == 0; b++)
    if (b == first || !vec_equal(b->at, b[-1].at)) rings_add(out, b->at);
  if (runs_backward(edge))
    vertices_reverse((Vec *)out->vertices.items + start, out->vertices.count - start);
}

INTERNAL void rings_add_bent(Rings *out, RingsView rings, List *bends) {
  list_sort(bends, bends_compare);
  list_reserve(&out->vertices, view_vertices(rings) + 2 * bends->count);
  for (uint32_t r = 0; r < rings.count; r++) {
    const Vec *ring = view_ring(rings, r);
    for (uint32_t i = 0, size = view_size(rings, r); i < size; i++) {
      Span edge = span(ring[i], ring[i + 1 < size ? i + 1 : 0]);
      if (!span_is_zero(edge)) add_bent_edge(out, edge, bends);
    }
    rings_end_ring(out);
  }
}
