#include "measure.h"

#include "../arrangement/trapezoids.h"
#include "border.h"
#include "solid_view.h"

#define FORMULAS "moments.inc"
#include "../exact/stages.inc"

OUT_OF_LINE Moments moments_by_wide(RingsView rings) {
  Pool pool;
  pool.used = 0;
  WideStore x = wide_store(&pool, 3), y = wide_store(&pool, 3), w = wide_store(&pool, 2);
  Wide zero = wide_of(&pool, 0);
  WideCrossing sum = {zero, zero, zero};
  int used = pool.used;
  for (uint32_t r = 0, to = 0; r < rings.count; r++)
    for (uint32_t from = rings.ends[r] - 1; to < rings.ends[r]; from = to++) {
      sum = wide_add_triangle(&pool, sum, rings.vertices[from], rings.vertices[to]);
      sum = (WideCrossing){wide_stored(sum.x, x), wide_stored(sum.y, y), wide_stored(sum.w, w)};
      pool.used = used;
    }
  return (Moments){wide_scaled(sum.x), wide_scaled(sum.y), wide_scaled(sum.w)};
}

/* A sum over a border, in stage two. */
typedef struct {
  BorderVisitor visitor;
  FineCrossing sum;
  bool has_centroid; /* else x and y stay 0 */
  double magnitude;  /* the largest coordinate */
} MomentSum;

static void add_path(BorderVisitor *visitor, const Vec *path, uint32_t edges,
                     bool has_inside_left) {
  MomentSum *m = (MomentSum *)visitor;
  FineCrossing sum = m->sum;
  const Vec *from = path + !has_inside_left, *to = path + has_inside_left;
  if (m->has_centroid)
    for (uint32_t i = 0; i < edges; i++) sum = fine_add_triangle(NULL, sum, from[i], to[i]);
  else
    for (uint32_t i = 0; i < edges; i++) sum.w = fine_add_trapezoid(NULL, sum.w, from[i], to[i]);
  m->sum = sum;
}

INLINE MomentSum moment_sum(const Outline *o, bool has_centroid) {
  return (MomentSum){
      {add_path, 0}, {fine_of(0), fine_of(0), fine_of(0)}, has_centroid, box_magnitude(o->bounds)};
}

/* Rounding moves each end of an edge by at most 2^-53 of the magnitude on each axis. The edge then
 * sweeps an area of at most twice that times its max norm, and w is twice an area. */
#define ROUNDED_EDGE_ERROR 0x1p-51

/* Returns whether a sum is accurate. x and y may be near 0, so their errors are held against the
 * most that they could be. */
static bool settle_moments(const MomentSum *m, Moments *moments) {
  FineCrossing sum = m->sum;
  double swept = ROUNDED_EDGE_ERROR * m->magnitude * m->visitor.rounded_length;
  sum.w.error += swept / 2; /* its readers double it */
  Fine most = {fine_value(sum.w) * m->magnitude, 0, sum.x.error + sum.y.error};
  if (!fine_settles(sum.w, FOR_VALUE) || !fine_settles(most, FOR_VALUE)) return false;
  *moments =
      (Moments){scaled(fine_value(sum.x)), scaled(fine_value(sum.y)), scaled(fine_value(sum.w))};
  return true;
}

/* For rings that all have the inside on the same side. */
static Moments rings_moments(RingsView rings, MomentSum sum) {
  for (uint32_t r = 0; r < rings.count; r++) {
    const Vec *ring = view_ring(rings, r);
    uint32_t last = view_size(rings, r) - 1;
    const Vec closing[2] = {ring[last], ring[0]};
    add_path(&sum.visitor, closing, 1, true);
    add_path(&sum.visitor, ring, last, true);
  }
  Moments moments;
  return settle_moments(&sum, &moments) ? moments : moments_by_wide(rings);
}

/* Fills empty rings with the boundary of what chains enclose, unless their edges cross. */
OUT_OF_LINE bool trace_uncrossed(Rings *out, const Chains *chains) {
  Boundary boundary;
  boundary_open(&boundary, chains);
  bool is_uncrossed = arrange(&boundary, ODD_REGION, most_crossings(0)) == ARRANGED;
  for (size_t r = 0; is_uncrossed && r < boundary.ends.count; r++)
    rings_add_traced(out, &boundary, boundary_ring(&boundary, r));
  boundary_close(&boundary);
  return is_uncrossed;
}

OUT_OF_LINE Moments moments_by_plane_sweep(const Outline *o, MomentSum empty, Scratch *scratch) {
  Chains chains;
  chains_open(&chains, scratch);
  chains_add_rings(&chains, outline_view(o), 0);
  Rings traced;
  rings_open(&traced, scratch);
  Moments moments = trace_uncrossed(&traced, &chains) ? rings_moments(rings_view(&traced), empty)
                                                      : trapezoid_moments(&chains, ODD_REGION);
  rings_close(&traced);
  chains_close(&chains);
  return moments;
}

/* view_turn may give up near the end of long rings. Tracing them takes little longer, and does not.
 */
static bool has_inside_on_one_side(const Outline *o, Scratch *scratch) {
  enum { LONG_RING = 256 };
  if (o->turn || o->validity != MAYBE_INVALID || o->edges / o->rings < LONG_RING)
    return view_turn(outline_view(o), NULL, scratch);
  return o->rings == 1 && ring_star_turn(o->vertices, o->count);
}

static Moments polygon_moments(const Shape *polygon, bool has_centroid, Scratch *scratch) {
  const Outline *o = polygon->outline;
  MomentSum sum = moment_sum(o, has_centroid);
  if (has_inside_on_one_side(o, scratch)) return rings_moments(outline_view(o), sum);
  Moments moments;
  if (outline_has_tree(o) && polygon_trace_border(polygon, &sum.visitor, scratch) &&
      settle_moments(&sum, &moments))
    return moments;
  return moments_by_plane_sweep(o, moment_sum(o, has_centroid), scratch);
}

INTERNAL double polygon_area(const Shape *polygon, Scratch *scratch) {
  return fabs(unscaled(scaled_div(polygon_moments(polygon, false, scratch).w, scaled(2))));
}

INTERNAL Vec polygon_centroid(const Shape *polygon, Scratch *scratch) {
  Moments m = polygon_moments(polygon, true, scratch);
  Box bounds = polygon->outline->bounds;
  if (m.w.value == 0) return box_clamp(bounds, box_centre(bounds));
  Scaled w = scaled_mul(m.w, scaled(3));
  return box_clamp(bounds, vec(unscaled(scaled_div(m.x, w)), unscaled(scaled_div(m.y, w))));
}
