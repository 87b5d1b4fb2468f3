#include "measure.h"

#include "../arrangement/trapezoids.h"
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

/* For rings that all have the inside on the same side. `magnitude` is their largest coordinate. */
static Moments rings_moments(RingsView rings, double magnitude) {
  FineCrossing sum = {fine_of(0), fine_of(0), fine_of(0)};
  for (uint32_t r = 0, to = 0; r < rings.count; r++)
    for (uint32_t from = rings.ends[r] - 1; to < rings.ends[r]; from = to++)
      sum = fine_add_triangle(NULL, sum, rings.vertices[from], rings.vertices[to]);
  /* x and y may be near 0, so their errors are held against the most that they could be. */
  Fine most = {fine_value(sum.w) * magnitude, 0, sum.x.error + sum.y.error};
  if (!fine_settles(sum.w, FOR_VALUE) || !fine_settles(most, FOR_VALUE))
    return moments_by_wide(rings);
  return (Moments){scaled(fine_value(sum.x)), scaled(fine_value(sum.y)), scaled(fine_value(sum.w))};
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

OUT_OF_LINE Moments moments_by_plane_sweep(const Outline *o, Scratch *scratch) {
  Chains chains;
  chains_open(&chains, scratch, WHOLE_PLANE);
  chains_add_rings(&chains, outline_view(o), 0);
  Rings traced;
  rings_open(&traced, scratch);
  Moments moments = trace_uncrossed(&traced, &chains)
                        ? rings_moments(rings_view(&traced), box_magnitude(o->bounds))
                        : trapezoid_moments(&chains, ODD_REGION);
  rings_close(&traced);
  chains_close(&chains);
  return moments;
}

static Moments polygon_moments(const Outline *o, Scratch *scratch) {
  return view_turn(outline_view(o), scratch)
             ? rings_moments(outline_view(o), box_magnitude(o->bounds))
             : moments_by_plane_sweep(o, scratch);
}

INTERNAL double polygon_area(const Shape *polygon, Scratch *scratch) {
  return fabs(unscaled(scaled_div(polygon_moments(polygon->outline, scratch).w, scaled(2))));
}

INTERNAL Vec polygon_centroid(const Shape *polygon, Scratch *scratch) {
  Moments m = polygon_moments(polygon->outline, scratch);
  Box bounds = polygon->outline->bounds;
  if (m.w.value == 0) return box_clamp(bounds, box_centre(bounds));
  Scaled w = scaled_mul(m.w, scaled(3));
  return box_clamp(bounds, vec(unscaled(scaled_div(m.x, w)), unscaled(scaled_div(m.y, w))));
}
