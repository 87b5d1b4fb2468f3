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
