#include "trapezoids.h"

/* A trapezoid's left or right side, which passes through an event point. */
typedef struct {
  EventPoint event;
  Scaled height, middle;
} TrapezoidSide;

typedef struct {
  SweepVisitor visitor;
  TrapezoidSide *open; /* by active edge: the left side of the trapezoid above it */
  /* The terms are summed in pairs, so that rounding grows only with the logarithm of their count.
   * If bit i of that count is set, sums[i] holds 2^i of them. */
  uint64_t count;
  Moments sums[64];
} TrapezoidSum;

static Moments moments_add(Moments a, Moments b) {
  return (Moments){scaled_add(a.x, b.x), scaled_add(a.y, b.y), scaled_add(a.w, b.w)};
}

static Scaled scaled_blend(Scaled a, Scaled a_weight, Scaled b, Scaled b_weight) {
  return scaled_add(scaled_mul(a, a_weight), scaled_mul(b, b_weight));
}

static void add_trapezoid(TrapezoidSum *sum, const TrapezoidSide *left,
                          const TrapezoidSide *right) {
  Scaled width = events_width(&left->event, &right->event);
  Scaled heights = scaled_add(left->height, right->height);
  Scaled on_left = scaled_mul(width, scaled_add(heights, left->height));
  Scaled on_right = scaled_mul(width, scaled_add(heights, right->height));
  Moments m = {scaled_blend(scaled(left->event.at.x), on_left, scaled(right->event.at.x), on_right),
               scaled_blend(left->middle, on_left, right->middle, on_right),
               scaled_mul(width, heights)};
  unsigned level = 0;
  for (; sum->count >> level & 1; level++) m = moments_add(m, sum->sums[level]);
  sum->sums[level] = m;
  sum->count++;
}

/* An event point ends the trapezoids on its left, and starts those on its right. */
static void visit_trapezoids(SweepVisitor *visitor, const EventPoint *event,
                             const ActiveEdge *below, const ActiveEdge *above, bool leaving) {
  TrapezoidSum *sum = (TrapezoidSum *)visitor;
  for (const ActiveEdge *s = below; s != above; s = active_above(s)) {
    if (!s->inside) continue;
    Scaled down = s == below ? event_height_over(event, below->edge) : scaled(0);
    Scaled up = active_above(s) == above ? event_height_over(event, above->edge) : scaled(0);
    TrapezoidSide side = {
        *event, scaled_add(down, up),
        scaled_add(scaled(event->at.y), scaled_blend(up, scaled(0.5), down, scaled(-0.5)))};
    if (leaving) sum->open[s->index] = side;
    else add_trapezoid(sum, &sum->open[s->index], &side);
  }
}

INTERNAL OWN_FRAME Moments trapezoid_moments(const Chains *chains, Region region) {
  List memory;
  TrapezoidSum sum;
  sum.visitor = (SweepVisitor){visit_trapezoids, false};
  sum.open =
      list_open_array(&memory, chains->points.scratch, sizeof *sum.open, chains->chains.count);
  sum.count = 0;
  arrangement_visit(&sum.visitor, chains, region);
  list_close(&memory);
  Moments total = {scaled(0), scaled(0), scaled(0)};
  for (unsigned level = 0; sum.count >> level; level++)
    if (sum.count >> level & 1) total = moments_add(total, sum.sums[level]);
  return total;
}
