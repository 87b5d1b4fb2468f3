/* The polynomials of capsules: see stages.inc. A capsule's sides lie a square root away from its
 * core, so each of these compares two squares. */

/* With u along the line and e from it to one end of the core v: (u x e)^2 |v|^2 - r^2 (u . v)^2.
 * Positive if both shoulders at that end lie on the same side of the line as the end does. */
FORMULA Num F(shoulder_gap)(Pool *pool, Span u, Span e, Span v, double radius) {
  Pair line = F(pair)(pool, u), core = F(pair)(pool, v);
  Num height = F(wedge)(line, F(pair)(pool, e)), rise = MUL(OF(radius), F(inner)(line, core));
  return SUB(MUL(MUL(height, height), F(inner)(core, core)), MUL(rise, rise));
}
