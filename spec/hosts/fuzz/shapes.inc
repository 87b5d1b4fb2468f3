/* The calls on one or two shapes of any kind. The exact verbs must agree with each other, and then
 * they judge the rest. */

static void free_shapes(geom2d_Shapes *shapes) {
  for (size_t i = 0; i < shapes->count; i++) geom2d_shape_free(&shapes->at[i]);
  GEOM2D_LIST_FREE(shapes);
}

static void try_verbs(Call *call, Input *in) {
  Context *c = call->context;
  Shape a = read_shape(call, in), b = read_shape(call, in);
  Vec by = read_vector(in);
  print_shape("a", &a);
  print_shape("b", &b);
  NARRATE("dx, dy = %.17g, %.17g\n", by.x, by.y);
  bool meet = yes(c, geom2d_intersects(c, &a, &b));
  geom2d_ClosestPoints closest;
  geom2d_Penetration way_out;
  geom2d_Hit hit;
  geom2d_Shapes places = {0};
  DEMAND(meet == yes(c, geom2d_within(c, &b, &a, 0)), "within and intersects differ");
  DEMAND(!yes(c, geom2d_contains(c, &a, &b)) || meet, "a shape contains what it does not meet");
  DEMAND(yes(c, geom2d_distance(c, &a, &b, &closest)) && meet == (closest.distance == 0),
         "distance and intersects differ");
  DEMAND(!is_made(c, geom2d_intersections(c, &a, &b, &places)) || meet || places.count == 0,
         "shapes that are apart have intersections");
  if (a.kind == GEOM2D_RAY || a.kind == GEOM2D_SEGMENT)
    DEMAND(meet == yes(c, geom2d_raycast(c, &a, &b, &hit)), "raycast and intersects differ");
  if (shape_is_bounded(&a) && shape_is_bounded(&b))
    DEMAND(meet == yes(c, geom2d_penetration(c, &a, &b, &way_out)),
           "penetration and intersects differ");
  if (shape_is_mover(&a) && yes(c, geom2d_sweep(c, &a, by, &b, &hit)))
    DEMAND(hit.t >= 0 && hit.t <= 1, "a sweep hits beyond its ends");
  free_shapes(&places);
}

static void try_plain_numbers(Call *call, Input *in) {
  Context *c = call->context;
  Vec p = read_point(in), q = read_point(in), r = read_point(in), s = read_point(in), start;
  double radius = read_length(in);
  Shape a = geom2d_segment(p, q), b = geom2d_segment(r, s), disc = geom2d_circle(r, radius);
  print_shape("a", &a);
  print_shape("b", &b);
  print_shape("disc", &disc);
  bool meet = yes(c, geom2d_intersects(c, &a, &b));
  geom2d_Meeting meeting;
  geom2d_Relation relation;
  geom2d_IndexPairs pairs = {0};
  int turn = 0;
  DEMAND(meet == yes(c, geom2d_segment_segment(c, p, q, r, s, &meeting)),
         "segment_segment is wrong");
  DEMAND(yes(c, geom2d_segment_pairs(c, (geom2d_Segment[]){{p, q}, {r, s}}, 2, 0, &pairs)) &&
             pairs.count == meet,
         "segment_pairs is wrong");
  DEMAND(yes(c, geom2d_relate(c, &a, &b, &relation)) && (meet || relation.kind != GEOM2D_CROSS),
         "segments that are apart cross");
  DEMAND(yes(c, geom2d_orient(c, p, q, r, &turn)) && turn == side_of(p, q, r), "orient is wrong");
  DEMAND(yes(c, geom2d_segment_circle(c, p, q, r, radius, &meeting)) ||
             is_within(c, &disc, p, 0) == is_within(c, &disc, q, 0),
         "a segment leaves a circle and does not cut it");
  DEMAND(yes(c, geom2d_ray_circle(c, p, vec(1, 2), r, radius, &meeting)) ||
             !is_within(c, &disc, p, 0),
         "a ray leaves a circle and does not cut it");
  DEMAND(yes(c, geom2d_at(c, &a, 0, &start)) && vec_equal(start, p), "a segment starts elsewhere");
  GEOM2D_LIST_FREE(&pairs);
}

static void judge_outline(Context *c, const Shape *s) {
  geom2d_Ring first;
  geom2d_Rings rings = {0};
  Shape twin = {0};
  yes(c, geom2d_vertices(c, s, &first));
  if (s->kind == GEOM2D_POLYLINE) {
    yes(c, geom2d_polyline(c, first.vertices, first.count, &twin));
  } else {
    yes(c, geom2d_rings(c, s, &rings));
    yes(c, geom2d_polygon(c, rings.at, rings.count, &twin));
    DEMAND(geom2d_is_convex(c, s) == geom2d_is_convex(c, &twin) &&
               geom2d_is_simple(c, s) == geom2d_is_simple(c, &twin),
           "a polygon remembers what no longer holds");
  }
  DEMAND(yes(c, geom2d_equals(c, s, &twin)), "an outline's vertices make another");
  geom2d_shape_free(&twin);
  GEOM2D_LIST_FREE(&rings);
}

static void judge_measures(Context *c, const Shape *s, double distance) {
  double length = 0, area = 0, numbers[5];
  size_t count = 0;
  Box bounds;
  Vec point, direction;
  print_shape("shape", s);
  yes(c, geom2d_unpack(c, s, numbers, &count));
  DEMAND(yes(c, geom2d_bounds(c, s, &bounds)) &&
             (count == 0 || box_covers(bounds, box_at(vec(numbers[0], numbers[1])))),
         "a shape starts outside its bounds");
  if (shape_is_bounded(s))
    DEMAND(yes(c, geom2d_length(c, s, &length)) && length >= 0, "a length is negative");
  if (shape_is_solid(s))
    DEMAND(yes(c, geom2d_area(c, s, &area)) && area >= 0 && yes(c, geom2d_centroid(c, s, &point)),
           "an area is negative");
  if (kind_has_outline(s->kind)) judge_outline(c, s);
  else if (s->kind != GEOM2D_SEGMENT) return;
  NARRATE("shape:along(%.17g)\n", distance);
  yes(c, geom2d_along(c, s, distance, &point, &direction));
  DEMAND(is_within(c, s, point, leeway_of(s, s)), "along leaves its line");
  DEMAND(vec_is_zero(direction) || fabs(vec_dot(direction, direction) - 1) < 1e-9,
         "a direction is no unit vector");
}

/* A shape is measured before and after a change, so that what it has worked out goes stale. */
static void try_changes(Call *call, Input *in) {
  static const double entries[8] = {0, 1, -1, 0.6, 0.8, -0.8, 1e-160, 1e160};
  Context *c = call->context;
  Shape s = read_shape(call, in), before = {0};
  judge_measures(c, &s, read_vector(in).x);
  if (next_byte(in) & 1) yes(c, geom2d_prepare(c, &s));
  yes(c, geom2d_clone(c, &s, &before));
  unsigned code = next_byte(in), more = next_byte(in);
  Matrix m = {entries[code & 7], entries[code >> 3 & 7], entries[more & 7], entries[more >> 3 & 7]};
  Vec by = read_vector(in);
  NARRATE("-- change %u, by %.17g, %.17g, matrix %g, %g, %g, %g\n", code >> 6, by.x, by.y, m.xx,
          m.xy, m.yx, m.yy);
  Status status = code >> 6 == 0   ? geom2d_transform(c, &s, m, by)
                  : code >> 6 == 1 ? geom2d_rotate(c, &s, read_angle(in), by)
                  : code >> 6 == 2 ? geom2d_scale(c, &s, m.xx, by)
                                   : geom2d_translate(c, &s, by);
  DEMAND(status == GEOM2D_OK ? shape_is_well_formed(&s) : yes(c, geom2d_equals(c, &s, &before)),
         "a change left a flaw, or a failed one changed a shape");
  judge_measures(c, &s, read_vector(in).y);
  DEMAND(yes(c, geom2d_set(c, &before, &s)) && yes(c, geom2d_equals(c, &s, &before)),
         "set makes no copy");
  geom2d_shape_free(&before);
}

static Shape read_solid(Call *call, Input *in, const char *name) {
  static const Kind solids[4] = {GEOM2D_POLYGON, GEOM2D_RECT, GEOM2D_CIRCLE, GEOM2D_CAPSULE};
  Shape s = read_shape_of(call, in, solids[next_byte(in) % 4]);
  if (!shape_is_solid(&s)) s = geom2d_circle(in->origin, 0);
  print_shape(name, &s);
  return s;
}

static void judge_and_free(Call *call, Shape *polygon) {
  print_shape("result", polygon);
  if (polygon->outline->count <= MOST_JUDGED) judge_valid(edges_of(call, polygon), false);
  geom2d_shape_free(polygon);
}

static Status make_polygon(Context *c, Input *in, const Shape *a, const Shape *b, Shape *made) {
  bool cells[16];
  unsigned code = next_byte(in), bits = next_byte(in) | next_byte(in) << 8;
  double size = read_length(in);
  for (int i = 0; i < 16; i++) cells[i] = bits >> i & 1;
  NARRATE("-- operation %u, size %.17g, cells %u\n", code % 8, size, bits);
  switch (code % 8) {
  case 0:
    return code & 8 ? geom2d_union_all(c, (Shape[]){*a, *b, *a}, 3, made)
                    : geom2d_union(c, a, b, made);
  case 1: return geom2d_intersection(c, a, b, made);
  case 2: return geom2d_difference(c, a, b, made);
  case 3: return geom2d_xor(c, a, b, made);
  case 4: return geom2d_offset(c, a, code & 8 ? size : -size, NULL, made);
  case 5: return geom2d_simplify(c, a, size, made);
  case 6: return geom2d_hull(c, a, made);
  default: return geom2d_tiles(c, cells, 16, 4, size + SMALLEST, size / 3 + SMALLEST, made);
  }
}

/* Unlike polygons.inc, this has round shapes. */
static void try_solids(Call *call, Input *in) {
  Context *c = call->context;
  Shape a = read_solid(call, in, "a"), b = read_solid(call, in, "b"), made;
  if (is_made(c, make_polygon(c, in, &a, &b, &made))) judge_and_free(call, &made);
  if (is_made(c, geom2d_polygon_of_solid(c, &a, read_length(in) / 64, &made))) {
    for (uint32_t i = 0; i < made.outline->count; i++)
      DEMAND(is_within(c, &a, made.outline->vertices[i], leeway_of(&a, &a)),
             "a vertex is off its solid");
    geom2d_shape_free(&made);
  }
  Vec centre = read_point(in);
  double radius = read_length(in), angle = read_angle(in);
  if (is_made(c, geom2d_sector(c, centre, radius, angle, fabs(read_angle(in)), &made))) {
    DEMAND(is_within(c, &made, centre, leeway_of(&made, &made)), "a sector misses its centre");
    geom2d_shape_free(&made);
  }
}

static void try_fill(Call *call, Input *in) {
  Context *c = call->context;
  Shape given = read_shape_of(call, in, GEOM2D_POLYGON), made;
  geom2d_Rings rings = {0};
  print_shape("rings", &given);
  yes(c, geom2d_rings(c, &given, &rings));
  bool has_area = is_made(c, geom2d_fill(c, rings.at, rings.count, &made));
  JudgedEdges edges = edges_of(call, &given);
  for (unsigned probe = 0; probe < PROBES; probe++) {
    Vec p = probe_point(in, probe);
    DEMAND(is_near(edges, p, leeway_of(&given, &given)) ||
               (winding_at(edges, p) != 0) == (has_area && is_within(c, &made, p, 0)),
           "a point is on the wrong side");
  }
  if (has_area) judge_and_free(call, &made);
  GEOM2D_LIST_FREE(&rings);
}

static void try_clip(Call *call, Input *in) {
  Context *c = call->context;
  Shape solid = read_solid(call, in, "solid");
  Shape line = read_shape_of(call, in, next_byte(in) & 1 ? GEOM2D_SEGMENT : GEOM2D_POLYLINE);
  geom2d_Shapes inside = {0}, outside = {0};
  print_shape("line", &line);
  if (!is_made(c, geom2d_clip(c, &line, &solid, &inside, &outside))) return;
  DEMAND(inside.count == 0 || yes(c, geom2d_intersects(c, &line, &solid)),
         "a part is inside a solid that it misses");
  DEMAND(outside.count == 0 || !yes(c, geom2d_contains(c, &solid, &line)),
         "a part is outside a solid that holds it");
  for (const Shape *part = inside.at; inside.count && part < inside.at + inside.count; part++)
    for (uint32_t i = 0; i < part->outline->count; i++) {
      Vec p = part->outline->vertices[i];
      double leeway = leeway_of(&line, &solid);
      DEMAND(is_within(c, &line, p, leeway) && is_within(c, &solid, p, leeway),
             "a part leaves its line or its solid");
    }
  free_shapes(&inside);
  free_shapes(&outside);
}

/* How many of some polygons hold a point; or -1 if it is too near an edge to say. */
static int times_covered(Call *call, const geom2d_Shapes *polygons, Vec p, double leeway) {
  int times = 0;
  for (size_t i = 0; i < polygons->count; i++) {
    if (polygons->at[i].kind != GEOM2D_POLYGON) continue;
    JudgedEdges edges = edges_of(call, &polygons->at[i]);
    if (is_near(edges, p, leeway)) return -1;
    times += winding_at(edges, p) & 1;
  }
  return times;
}

/* Polygons that tile another cover each of its points once. With `has_gaps`, at most once. */
static void judge_tiling(Call *call, Input *in, const Shape *whole, geom2d_Shapes *tiles,
                         double leeway, bool has_gaps) {
  for (unsigned probe = next_byte(in) % 5; probe < PROBES; probe += 5) {
    Vec p = probe_point(in, probe);
    Shape copy = *whole;
    int wanted = times_covered(call, &(geom2d_Shapes){.at = &copy, .count = 1}, p, leeway);
    int times = times_covered(call, tiles, p, leeway);
    DEMAND(wanted < 0 || times < 0 || times == wanted || (has_gaps && times == 0),
           "pieces do not tile their polygon");
  }
}

static void judge_triangles(geom2d_Vecs *vertices, geom2d_Triangles *triangles) {
  for (size_t i = 0; i < triangles->count; i++) {
    const uint32_t *k = triangles->at[i].vertices;
    DEMAND(k[0] < vertices->count && k[1] < vertices->count && k[2] < vertices->count &&
               side_of(vertices->at[k[0]], vertices->at[k[1]], vertices->at[k[2]]) > 0,
           "a triangle is flat or inside out");
  }
  GEOM2D_LIST_FREE(vertices);
  GEOM2D_LIST_FREE(triangles);
}

static void try_pieces(Call *call, Input *in) {
  Context *c = call->context;
  Shape whole = read_shape_of(call, in, GEOM2D_POLYGON);
  unsigned code = next_byte(in);
  geom2d_DecomposeOptions limits = {code & 8 ? 3 + code % 8 : 0,
                                    code & 16 ? read_length(in) / 4 : 0};
  geom2d_Shapes pieces = {0};
  geom2d_Vecs vertices = {0};
  geom2d_Triangles triangles = {0};
  print_shape("whole", &whole);
  NARRATE("max_vertices, min_width = %u, %.17g\n", limits.max_vertices, limits.min_width);
  yes(c, geom2d_decompose(c, &whole, &limits, &pieces));
  for (size_t i = 0; i < pieces.count; i++)
    DEMAND(yes(c, geom2d_is_convex(c, &pieces.at[i])) &&
               (!limits.max_vertices || pieces.at[i].outline->count <= limits.max_vertices),
           "a piece is concave, or has too many vertices");
  judge_tiling(call, in, &whole, &pieces, leeway_of(&whole, &whole), limits.min_width > 0);
  free_shapes(&pieces);
  yes(c, geom2d_parts(c, &whole, &pieces));
  judge_tiling(call, in, &whole, &pieces, leeway_of(&whole, &whole), false);
  free_shapes(&pieces);
  yes(c, geom2d_triangulate(c, &whole, &vertices, &triangles));
  judge_triangles(&vertices, &triangles);
}

static void try_points(Call *call, Input *in) {
  Context *c = call->context;
  Shape cloud = read_shape_of(call, in, GEOM2D_POLYGON),
        area = read_shape_of(call, in, GEOM2D_POLYGON), hull = {0};
  const Vec *points = cloud.outline->vertices;
  size_t count = cloud.outline->count;
  geom2d_Shapes cells = {0};
  geom2d_Vecs vertices = {0};
  geom2d_Triangles triangles = {0};
  print_shape("cloud", &cloud);
  print_shape("area", &area);
  DEMAND(yes(c, geom2d_delaunay(c, points, count, &vertices, &triangles)) ==
             yes(c, geom2d_hull_of_points(c, points, count, &hull)),
         "points have a hull and no triangles, or the reverse");
  judge_triangles(&vertices, &triangles);
  geom2d_shape_free(&hull);
  if (!is_made(c, geom2d_voronoi(c, points, count, &area, &cells))) return;
  DEMAND(cells.count == count, "a point has no cell");
  judge_tiling(call, in, &area, &cells, 4 * leeway_of(&cloud, &area), false);
  free_shapes(&cells);
}

static void run_shapes(Call *call, Input *in) {
  static void (*const trials[8])(Call *, Input *) = {try_verbs,  try_plain_numbers, try_changes,
                                                     try_solids, try_fill,          try_clip,
                                                     try_pieces, try_points};
  trials[next_byte(in) % 8](call, in);
}
