/* Reading points, rings and shapes from the fuzzer's bytes, and printing them as Lua. */

typedef struct {
  const uint8_t *next, *end;
  /* A grid is laid along two vectors from an origin. */
  Vec origin, across, up;
  unsigned side;          /* how many of its lines are used: the fewer, the more coincidences */
  unsigned most_vertices; /* after which a polygon gets no more rings */
  uint8_t quirks; /* the four flags below, two bits for the part to run, and two for `side` */
} Input;

enum { NUDGED = 1, MIXED_SCALES = 2, RAW_DOUBLES = 4, SQUASHED = 8 };

static const double scales[16] = {1,      1,      0.1,    1.0 / 3, SMALLEST, 3 * SMALLEST,
                                  1e-310, 1e-300, 1e-160, 1e-17,   0x1p-52,  1e17,
                                  1e155,  1e300,  5e306,  7.3};

static unsigned next_byte(Input *in) { return in->next < in->end ? *in->next++ : 0; }

static void read_grid(Input *in) {
  static const Vec headings[4] = {{1, 0}, {0.8, 0.6}, {1, 1e-16}, {0.1, -0.7}};
  static const unsigned sides[4] = {6, 4, 8, GRID};
  static const double origins[4] = {0, -8, -7.7, 1e15};
  unsigned code = next_byte(in);
  double scale = scales[code & 15], shift = origins[code >> 6] * scale;
  in->quirks = (uint8_t)next_byte(in);
  in->side = sides[in->quirks >> 6];
  in->origin = fabs(shift) < 1e308 ? vec(shift, shift) : vec(0, 0);
  in->across = vec_times(headings[code >> 4 & 3], scale);
  in->up = vec_times(vec_left(in->across), in->quirks & SQUASHED ? 0x1p-50 : 1);
}

static Vec grid_point(const Input *in, double column, double row) {
  return vec_step(vec_step(in->origin, in->across, column), in->up, row);
}

static double disturbed(Input *in, double x) {
  unsigned code = in->quirks & (NUDGED | MIXED_SCALES | RAW_DOUBLES) ? next_byte(in) : 0;
  double changed = x;
  if (in->quirks & MIXED_SCALES && code & 128) changed *= scales[code >> 3 & 15];
  for (unsigned ulps = in->quirks & NUDGED ? code & 3 : 0; ulps > 0; ulps--)
    changed = nextafter(changed, code & 4 ? HUGE_VAL : -HUGE_VAL);
  if (in->quirks & RAW_DOUBLES && code == 255 && in->end - in->next >= 8) {
    memcpy(&changed, in->next, 8);
    in->next += 8;
  }
  return is_finite(changed) ? changed : x;
}

/* Each ring is a byte for its length and whether another follows, and then its vertices. */
static void read_rings(Input *in, Rings *rings) {
  for (bool more = true; more && rings->vertices.count < in->most_vertices;) {
    unsigned code = next_byte(in);
    more = code & 128;
    for (unsigned i = 0; i < 3 + code % (in->most_vertices / 3); i++) {
      unsigned cell = next_byte(in);
      Vec v = grid_point(in, cell % in->side, cell / in->side % in->side);
      v.x = disturbed(in, v.x);
      v.y = disturbed(in, v.y);
      rings_add(rings, v);
    }
    rings_end_ring(rings);
  }
}

static Vec read_point(Input *in) {
  unsigned cell = next_byte(in);
  return grid_point(in, cell % (2 * in->side) / 2.0, cell / GRID % in->side);
}

/* A vector of up to two cells each way. */
static Vec read_vector(Input *in) {
  unsigned code = next_byte(in);
  Vec v = vec_step(vec_times(in->across, (code & 15) / 4.0 - 2), in->up, (code >> 4) / 4.0 - 2);
  return vec(disturbed(in, v.x), disturbed(in, v.y));
}

static double read_length(Input *in) { return vec_max_norm(in->across) / 4 * (next_byte(in) % 8); }

/* Sixteenths of a turn, or angles that are not quite those. */
static double read_angle(Input *in) {
  unsigned code = next_byte(in);
  return ((int)(code & 31) - 16) * (code & 32 ? 0.39 : 0x1.921fb54442d18p-2);
}

/* A polyline or polygon in the call's scratch memory. */
static Shape shape_of_rings(Call *call, Kind kind, const Rings *rings) {
  bool closed = kind == GEOM2D_POLYGON;
  RingRange all = {rings, 0, closed ? rings_count(rings) : 1};
  void *block = take(call, range_bytes(all, closed));
  return (Shape){.kind = kind, .outline = outline_of_range(block, all, closed)};
}

static Shape polygon_of(Call *call, const Rings *rings) {
  return shape_of_rings(call, GEOM2D_POLYGON, rings);
}

static Shape read_plain_shape(Input *in, Kind kind) {
  Vec a = read_point(in), b = read_point(in);
  double size = read_length(in);
  a = vec(disturbed(in, a.x), disturbed(in, a.y));
  switch (kind) {
  case GEOM2D_SEGMENT: return geom2d_segment(a, b);
  case GEOM2D_RAY: return geom2d_ray(a, read_vector(in));
  case GEOM2D_LINE: return geom2d_line(a, b);
  case GEOM2D_CIRCLE: return geom2d_circle(a, size);
  case GEOM2D_CAPSULE: return geom2d_capsule(a, b, size);
  case GEOM2D_RECT: return geom2d_rect(a, vec(size, read_length(in)));
  default: return geom2d_point(a);
  }
}

/* One that would be malformed is a point instead. */
static Shape read_shape_of(Call *call, Input *in, Kind kind) {
  if (!kind_has_outline(kind)) {
    Shape s = read_plain_shape(in, kind);
    return shape_is_well_formed(&s) ? s : geom2d_point(in->origin);
  }
  Rings rings;
  rings_open(&rings, call_scratch(call));
  read_rings(in, &rings);
  return shape_of_rings(call, kind, &rings);
}

static Shape read_shape(Call *call, Input *in) {
  return read_shape_of(call, in, (Kind)(next_byte(in) % KIND_COUNT));
}

static Shape read_bounded(Call *call, Input *in) {
  Kind kind = (Kind)(next_byte(in) % KIND_COUNT);
  return read_shape_of(call, in,
                       kind == GEOM2D_RAY    ? GEOM2D_RECT
                       : kind == GEOM2D_LINE ? GEOM2D_CIRCLE
                                             : kind);
}

#define NARRATE(...) (getenv("GEOM2D_FUZZ_PRINT") ? SAY(__VA_ARGS__) : (void)0)

static void print_points(const Vec *points, size_t count) {
  NARRATE("{");
  for (size_t i = 0; i < count; i++) NARRATE(" %.17g, %.17g,", points[i].x, points[i].y);
  NARRATE(" }");
}

static void print_shape(const char *name, const Shape *s) {
  NARRATE("%s = geom2d.%s(", name, geom2d_type(s));
  for (int i = 0; i < traits[s->kind].numbers; i++)
    NARRATE("%s%.17g", i ? ", " : "", s->numbers[i]);
  for (uint32_t i = 0; kind_has_outline(s->kind) && i < s->outline->rings; i++) {
    geom2d_Ring ring = ring_of(s->outline, i);
    NARRATE("%s", i ? ", " : "");
    print_points(ring.vertices, ring.count);
  }
  NARRATE(")\n");
}
