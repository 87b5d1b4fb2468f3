/* How a tree sees its items. Their boxes are in doubles and a node's are in floats, so each box is
 * mapped through a *frame*, which shifts and scales it, and is then rounded outward. */
#ifndef GEOM2D_TREE_FRAME_H
#define GEOM2D_TREE_FRAME_H

#include "../base/doubles.h"

typedef union {
  struct {
    float min_x, min_y, max_x, max_y;
  };
  float sides[4];
} FloatBox;

INLINE Box box_of_floats(FloatBox b) { return (Box){{b.min_x, b.min_y}, {b.max_x, b.max_y}}; }

/* Maps the plane to floats as x * scale - origin, centred on the items and sized to them, so that
 * neither map coordinates nor extreme scales cost precision. */
typedef struct {
  Vec origin;
  double scale, padding;
  double grain; /* the size of a typical item */
} Frame;

/* Flags in a node's child: it is an item and not a node; the item is just a diagonal of its box;
 * that diagonal runs from the least x and the greatest y. The other bits are the index. */
#define ITEM_FLAG UINT32_C(0x80000000)
#define DIAGONAL UINT32_C(0x40000000)
#define FALLING UINT32_C(0x20000000)
#define INDEX_BITS UINT32_C(0x1fffffff)

/* What a tree knows of an item. */
typedef struct {
  Box box;
  uint32_t layers, flags;
} Footprint;

/* The flags of a segment, from the difference of its ends. */
ALWAYS_INLINE uint32_t diagonal_flags(Doubles along) {
  uint32_t falls = (uint32_t)((bits_of(lane_of(along, 0)) ^ bits_of(lane_of(along, 1))) >> 63);
  return (least_lane(doubles_abs(along)) > 0) * DIAGONAL | falls * FALLING;
}

INLINE Footprint segment_footprint(Vec a, Vec b, uint32_t layers) {
  return (Footprint){box_between(a, b), layers, diagonal_flags(doubles(b.x - a.x, b.y - a.y))};
}

/* Where a tree gets its items. `get` returns false for an index that holds none. */
typedef struct {
  const void *data;
  uint32_t count;
  bool (*get)(const void *data, uint32_t index, Footprint *footprint);
} Source;

/* The same frame about another origin. The padding covers the rounding of doubles that far out. */
INLINE Frame frame_about(const Frame *frame, Vec origin) {
  return (Frame){origin, frame->scale, 0x1p-40 + vec_max_norm(origin) * 0x1p-50, frame->grain};
}

/* Twice the relative error of rounding a double to a float. */
#define FLOAT_ERROR_BOUND 0x1p-23
/* The relative error bound of a point's side of a diagonal: see kernels_diagonal.inc. */
#define DIAGONAL_ERROR_BOUND 0x1p-19f

/* Lowers mapped coordinates by more than a float's rounding and the double arithmetic before it. A
 * lower bound stops at 2^60, so the kernels never subtract one infinity from another. */
ALWAYS_INLINE Doubles frame_floor(const Frame *frame, Doubles mapped) {
  mapped = doubles_min(mapped, doubles_splat(0x1p60));
  Doubles size = doubles_abs(mapped);
  return doubles_sub(mapped, doubles_add(doubles_mul(size, doubles_splat(FLOAT_ERROR_BOUND)),
                                         doubles_splat(frame->padding)));
}

ALWAYS_INLINE FloatBox frame_corners(const Frame *frame, Doubles min, Doubles max) {
  Doubles origin = doubles(frame->origin.x, frame->origin.y), scale = doubles_splat(frame->scale);
  min = frame_floor(frame, doubles_sub(doubles_mul(min, scale), origin));
  max = doubles_mul(max, scale);
  max = doubles_sub(doubles_splat(0), frame_floor(frame, doubles_sub(origin, max)));
  FloatBox mapped;
  doubles_to_floats(mapped.sides, min, max);
  return mapped;
}

ALWAYS_INLINE FloatBox frame_box(const Frame *frame, Box box) {
  return frame_corners(frame, doubles(box.min.x, box.min.y), doubles(box.max.x, box.max.y));
}

/* Whether no side was cut short at 2^60, so that the corners mean something. */
INLINE bool is_in_range(FloatBox b) {
  return (b.min_x > -0x1p59f) & (b.min_y > -0x1p59f) & (b.max_x < 0x1p59f) & (b.max_y < 0x1p59f);
}

INLINE Vec framed_centre(const Frame *frame, Box box) {
  return vec_sub(vec_times(box_centre(box), frame->scale), frame->origin);
}

/* An item this small beside its distance from the origin is only a few dozen floats across. */
#define MIN_RELATIVE_SIZE 0x1p-19

/* Whether floats in a frame are too coarse to tell an item from its neighbours. */
ALWAYS_INLINE bool frame_is_too_coarse(const Frame *frame, Box box) {
  double size = box_size(box);
  return (size > 0 ? size : frame->grain) * frame->scale <
         MIN_RELATIVE_SIZE * vec_max_norm(framed_centre(frame, box));
}

/* Centres and scales a frame on a few items. Medians keep outliers from skewing it. */
INTERNAL Frame frame_fit(Source source);

#endif
