/* Part of kernels.inc: ruling out items that are diagonals of their boxes. A long slanted wall has
 * a large box, and would otherwise be a candidate for everything near it. */

#define Diagonals K(Diagonals)

/* On which side of each lane's diagonal a point lies. */
typedef struct {
  Floats width, rise; /* the diagonals */
  Floats side;        /* their cross products with the point */
  /* More than `side` can be if the point is on an item; NaN if the item is no diagonal. */
  Floats error_bound;
} Diagonals;

/* Measures a point against the diagonals of the lanes from i on.
 *
 * With m the sum of the sizes of all coordinates involved, a box's corner and the point are each
 * within 2^-22 * m + padding of the truth on each axis, and the products round by under 2^-22 * m
 * for each unit of width + height. So does a cast's direction on its way there. The error bound is
 * over twice all that. */
VECTOR Diagonals K(diagonal_sides)(const Node *node, unsigned i, float x, float y, float padding) {
  Words child = K(words)(node->child + i), falling = WHERE((child & FALLING) != 0);
  Floats min_x = K(floats)(node->min_x + i), min_y = K(floats)(node->min_y + i),
         max_y = K(floats)(node->max_y + i);
  Floats width = K(floats)(node->max_x + i) - min_x, height = max_y - min_y,
         half_perimeter = width + height;
  Floats rise = K(as_floats)(K(as_words)(height) ^ falling << 31);
  Floats start_y = K(as_floats)(K(select)(falling, K(as_words)(max_y), K(as_words)(min_y)));
  Floats size = (K(abs)(min_x) + K(abs)(min_y)) + (half_perimeter + (fabsf(x) + fabsf(y)));
  Words error_bound = K(as_words)(half_perimeter * (size * DIAGONAL_ERROR_BOUND + 8 * padding));
  error_bound |= WHERE((child & DIAGONAL) == 0);
  return (Diagonals){width, rise, width * (y - start_y) - rise * (x - min_x),
                     K(as_floats)(error_bound)};
}

/* The lanes of b whose diagonals have all of the diagonal in a's lane on one side. */
static TARGET unsigned K(lanes_beside)(const Node *a, unsigned lane, const Node *b, float padding) {
  FloatBox box = lane_box(a, lane);
  bool falling = a->child[lane] & FALLING;
  unsigned bits = 0;
  EACH_VECTOR (i) {
    Diagonals p = K(diagonal_sides)(b, i, box.min_x, falling ? box.max_y : box.min_y, padding);
    Diagonals q = K(diagonal_sides)(b, i, box.max_x, falling ? box.min_y : box.max_y, padding);
    Floats error_bound = p.error_bound + q.error_bound;
    bits |= K(bits)(WHERE(K(min)(p.side, q.side) > error_bound) |
                    WHERE(K(max)(p.side, q.side) < -error_bound))
            << i;
  }
  return bits;
}
