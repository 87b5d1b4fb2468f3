/* The shoelace formula and its first moments: see stages.inc. */

/* Adds the triangle of the origin and an edge to a sum. Over a closed outline, w is twice the area
 * and (x / 3w, y / 3w) is the centroid. */
FORMULA Crossing F(add_triangle)(Pool *pool, Crossing sum, Vec from, Vec to) {
  (void)pool;
  Pair a = {OF(from.x), OF(from.y)}, b = {OF(to.x), OF(to.y)};
  Num w = F(wedge)(a, b);
  return (Crossing){ADD(sum.x, MUL(ADD(a.x, b.x), w)), ADD(sum.y, MUL(ADD(a.y, b.y), w)),
                    ADD(sum.w, w)};
}

/* Adds the trapezoid between an edge and the x axis. Over a closed outline that gives the same w,
 * with one product for each edge. */
FORMULA Num F(add_trapezoid)(Pool *pool, Num sum, Vec from, Vec to) {
  (void)pool;
  return ADD(sum, MUL(DIFF(from.x, to.x), DIFF(from.y, -to.y)));
}
