/* The polynomials of points, lines and circles, each written once for all stages:
 * see stages.inc. */

typedef struct {
  Num x, y;
} Pair;

/* The point (x / w, y / w). */
typedef struct {
  Num x, y, w;
} Crossing;

FORMULA Pair F(pair)(Pool *pool, Span s) {
  (void)pool;
  return (Pair){DIFF(s.to.x, s.from.x), DIFF(s.to.y, s.from.y)};
}

FORMULA Num F(wedge)(Pair u, Pair v) { return SUB(MUL(u.x, v.y), MUL(u.y, v.x)); }
FORMULA Num F(inner)(Pair u, Pair v) { return ADD(MUL(u.x, v.x), MUL(u.y, v.y)); }

FORMULA Pair F(pair_less)(Pool *pool, Span s, Vec less) {
  Pair e = F(pair)(pool, s);
  return (Pair){SUB(e.x, OF(less.x)), SUB(e.y, OF(less.y))};
}

FORMULA Num F(reach2)(Pool *pool, Reach reach) {
  (void)pool;
  Num length = ADD(DIFF(reach.a, -reach.b), OF(reach.c));
  return MUL(length, length);
}

FORMULA Num F(beyond_point)(Pair e, Num reach2) { return SUB(F(inner)(e, e), reach2); }

FORMULA Num F(beyond_line)(Pair u, Pair e, Num reach2) {
  Num height = F(wedge)(u, e);
  return SUB(MUL(height, height), MUL(reach2, F(inner)(u, u)));
}

/* u x v: positive if v points to the left of u. */
FORMULA Num F(cross)(Pool *pool, Span u, Span v) {
  return F(wedge)(F(pair)(pool, u), F(pair)(pool, v));
}

/* The same on four points, which travel in registers as two spans do not. */
FORMULA Num F(turn)(Pool *pool, Vec a, Vec b, Vec c, Vec d) {
  return F(cross)(pool, span(a, b), span(c, d));
}

/* |e|^2 - reach^2: positive if the ends of e are further apart than the reach. */
FORMULA Num F(point_gap)(Pool *pool, Span e, Reach reach) {
  return F(beyond_point)(F(pair)(pool, e), F(reach2)(pool, reach));
}

/* (u x e)^2 - reach^2 |u|^2: positive if e ends further than the reach from the line along u. */
FORMULA Num F(line_gap)(Pool *pool, Span u, Span e, Reach reach) {
  return F(beyond_line)(F(pair)(pool, u), F(pair)(pool, e), F(reach2)(pool, reach));
}

/* cross, point_gap and line_gap for e - move: how things stand at the end of a sweep. */
FORMULA Num F(moved_cross)(Pool *pool, Span u, Span e, Vec move) {
  return F(wedge)(F(pair)(pool, u), F(pair_less)(pool, e, move));
}

FORMULA Num F(moved_point_gap)(Pool *pool, Span e, Vec move, Reach reach) {
  return F(beyond_point)(F(pair_less)(pool, e, move), F(reach2)(pool, reach));
}

FORMULA Num F(moved_line_gap)(Pool *pool, Span u, Span e, Vec move, Reach reach) {
  return F(beyond_line)(F(pair)(pool, u), F(pair_less)(pool, e, move), F(reach2)(pool, reach));
}

/* Where two lines that are not parallel cross, in a frame that puts `p.through` at `start`. */
FORMULA Crossing F(crossing_from)(Pool *pool, Line p, Line q, Pair start) {
  Pair u = F(pair)(pool, p.along), v = F(pair)(pool, q.along);
  Num w = F(wedge)(u, v), t = F(wedge)(F(pair)(pool, span(p.through, q.through)), v);
  return (Crossing){ADD(MUL(start.x, w), MUL(u.x, t)), ADD(MUL(start.y, w), MUL(u.y, t)), w};
}

FORMULA Crossing F(crossing)(Pool *pool, Line p, Line q) {
  return F(crossing_from)(pool, p, q, (Pair){OF(p.through.x), OF(p.through.y)});
}

FORMULA Crossing F(crossing_about)(Pool *pool, Line p, Line q, Vec centre) {
  return F(crossing_from)(pool, p, q, F(pair)(pool, span(centre, p.through)));
}

/* Has the sign of u . (X - centre) times that of p x q, where X is the crossing of p and q. */
FORMULA Num F(crossing_ahead)(Pool *pool, Line p, Line q, Vec centre, Span u) {
  Crossing c = F(crossing_about)(pool, p, q, centre);
  return F(inner)(F(pair)(pool, u), (Pair){c.x, c.y});
}

/* Positive if the crossing of p and q lies outside a circle, and zero if on it. */
FORMULA Num F(crossing_power)(Pool *pool, Line p, Line q, Vec centre, double radius) {
  Crossing c = F(crossing_about)(pool, p, q, centre);
  Num reach = MUL(OF(radius), c.w);
  return F(beyond_point)((Pair){c.x, c.y}, MUL(reach, reach));
}

/* Has the sign of the first crossing's x (or y) less the second's, times those of p x q, r x s. */
FORMULA Num F(crossings_apart)(Pool *pool, Line p, Line q, Line r, Line s, bool in_y) {
  Crossing a = F(crossing)(pool, p, q), b = F(crossing)(pool, r, s);
  return SUB(MUL(in_y ? a.y : a.x, b.w), MUL(in_y ? b.y : b.x, a.w));
}
