/* The polynomials of capsules, written once for all stages: see stages.inc. A capsule's sides are
 * offset from its core by radius / |core|, which has a square root in it. So a comparison with a
 * side is made between two squares. */

/* With u along a line, v along the core, and e from the line to one end of the core, this is
 * (u x e)^2 |v|^2 - r^2 (u . v)^2. It is positive if both shoulders at that end (capsule.h) lie on
 * the same side of the line as the end does. r is the sum of the reach's two radii. */
FORMULA Num F(shoulder_gap)(Pool *pool, Span u, Span e, Span v, Reach reach) {
  Pair line = F(pair)(pool, u), core = F(pair)(pool, v);
  Num height = F(wedge)(line, F(pair)(pool, e));
  Num rise = MUL(DIFF(reach.a, -reach.b), F(inner)(line, core));
  return SUB(MUL(MUL(height, height), F(inner)(core, core)), MUL(rise, rise));
}
