/* The polynomial of Delaunay triangulations, written once for all stages: see exact/stages.inc. */

/* Positive if d lies inside the circle through a, b and c, given that those turn left. It has the
 * sign of the sine of the angle at which d sees the chord from a to b, less that at which c does.
 */
FORMULA Num F(in_circle)(Pool *pool, Vec a, Vec b, Vec c, Vec d) {
  Pair ca = F(pair)(pool, span(c, a)), cb = F(pair)(pool, span(c, b));
  Pair da = F(pair)(pool, span(d, a)), db = F(pair)(pool, span(d, b));
  return SUB(MUL(F(wedge)(da, db), F(inner)(ca, cb)), MUL(F(inner)(da, db), F(wedge)(ca, cb)));
}
