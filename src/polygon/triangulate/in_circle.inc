/* The polynomial of Delaunay triangulations, written once for all stages: see exact/stages.inc. */

/* Positive if d lies inside the circle through a, b and c, given that those turn left. */
FORMULA Num F(in_circle)(Pool *pool, Vec a, Vec b, Vec c, Vec d) {
  Pair u = F(pair)(pool, span(d, a)), v = F(pair)(pool, span(d, b)), w = F(pair)(pool, span(d, c));
  return ADD(ADD(MUL(F(inner)(u, u), F(wedge)(v, w)), MUL(F(inner)(v, v), F(wedge)(w, u))),
             MUL(F(inner)(w, w), F(wedge)(u, v)));
}
