#include "frame.h"

enum { SAMPLES = 9 };

/* It reorders the values. */
static double median(double *values, int count) {
  for (int i = 0; i <= count / 2; i++)
    for (int j = i + 1; j < count; j++) {
      double low = lesser(values[i], values[j]);
      values[j] = greater(values[i], values[j]);
      values[i] = low;
    }
  return count ? values[count / 2] : 0;
}

INTERNAL Frame frame_fit(Source source) {
  Vec centres[SAMPLES];
  double xs[SAMPLES], ys[SAMPLES], sizes[SAMPLES], spreads[SAMPLES];
  int count = 0;
  for (uint32_t i = 0; i < source.count && count < SAMPLES; i++) {
    Footprint footprint;
    if (!source.get(source.data, i, &footprint)) continue;
    Box box = footprint.box;
    centres[count] = box_clamp(ALL_DOUBLES, box_centre(box));
    xs[count] = centres[count].x;
    ys[count] = centres[count].y;
    sizes[count++] = box_size(box);
    i += source.count / SAMPLES;
  }
  Vec origin = vec(median(xs, count), median(ys, count));
  for (int i = 0; i < count; i++) spreads[i] = sizes[i] + vec_max_norm(vec_sub(centres[i], origin));
  /* The spread becomes about 2^16, unless it is too small for doubles to show that far out. */
  double unit = greater(median(spreads, count), vec_max_norm(origin) * 0x1p-50);
  Frame frame = {.scale = unit > 0 ? normalizer(unit * 0x1p-16) : 1, .grain = median(sizes, count)};
  return frame_about(&frame, vec_times(origin, frame.scale));
}
