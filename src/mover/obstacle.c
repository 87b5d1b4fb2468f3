#include "obstacle.h"

/* The sides of a box that is grown by a radius, with the levels of a point. */
ALWAYS_INLINE void box_sides(Face *faces, Box box, Vec origin, double radius) {
  faces[0] = (Face){{0, -1}, box.min, box.min.y - origin.y - radius};
  faces[1] = (Face){{1, 0}, {box.max.x, box.min.y}, origin.x - box.max.x - radius};
  faces[2] = (Face){{0, 1}, box.max, origin.y - box.max.y - radius};
  faces[3] = (Face){{-1, 0}, {box.min.x, box.max.y}, box.min.x - origin.x - radius};
}

/* A side of the mover as Space keeps it, given its outward normal and where it starts. */
INLINE Face form_side(Vec normal, Vec offset) {
  return (Face){vec_negated(normal), vec_negated(offset), 0};
}

/* The first vertex that has a position, going round a ring by steps of `stride` from a vertex. */
static uint32_t find_vertex(const Outline *o, uint32_t from, uint32_t stride, Vec position) {
  while (!vec_equal(o->vertices[from], position)) {
    from += stride;
    if (from >= o->count) from -= o->count;
  }
  return from;
}

/* A polygon's corners are taken from its outline's form, which the roundings of its moves have not
 * warped. So one that has landed on a floor is put at the very same height in every frame. */
OUT_OF_LINE void add_polygon_form(Space *space, const Outline *o) {
  const Vec *corners = space->body.vertices;
  uint32_t count = space->body.count, first = 0;
  for (uint32_t i = 1; i < count; i++)
    if (vec_compare(corners[i], corners[first]) > 0) first = i;
  uint32_t at = find_vertex(o, 0, 1, corners[0]);
  uint32_t to_second = (find_vertex(o, at, 1, corners[1]) + o->count - at) % o->count;
  uint32_t to_third = (find_vertex(o, at, 1, corners[2]) + o->count - at) % o->count;
  uint32_t stride = to_second < to_third ? 1 : o->count - 1;
  space->core = box_at(vec(0, 0));
  for (uint32_t k = 0, i = first; k < count; k++, i = i + 1 < count ? i + 1 : 0) {
    at = find_vertex(o, at, stride, corners[i]);
    Vec offset = o->form ? o->form[at] : vec_sub(corners[i], space->start);
    LIST_PUSH(&space->faces, Face, form_side(convex_normal(&space->body, i), offset));
    space->core = box_union(space->core, box_at(offset));
  }
}

INLINE void add_box_form(Space *space, Vec size) {
  space->core = (Box){{0, 0}, size};
  box_sides(list_reserve(&space->faces, 4), (Box){vec_negated(size), {0, 0}}, vec(0, 0), 0);
  space->faces.count = 4;
}

INLINE void add_piece_form(Space *space, Piece piece) {
  Vec end = span_vec(piece_span(piece));
  space->core = box_between(end, vec(0, 0));
  if (vec_is_zero(end)) return;
  bool ends_higher = vec_precedes(vec(0, 0), end);
  Vec normal = convex_normal(&space->body, 0);
  Face *sides = list_reserve(&space->faces, 2);
  sides[ends_higher] = form_side(normal, vec(0, 0));
  sides[!ends_higher] = form_side(vec_negated(normal), end);
  space->faces.count = 2;
}

INTERNAL void space_open(Space *space, const Shape *mover, Scratch *scratch) {
  Vec start = shape_position(mover);
  space->origin = start;
  space->start = start;
  space->magnitude = 0;
  shape_as_convex(mover, WHOLE, &space->body);
  list_open(&space->faces, scratch, sizeof(Face));
  if (shape_core(mover) == CORE_BOX) add_box_form(space, mover->rect.size);
  else if (shape_is_single(mover)) add_piece_form(space, single_piece(mover));
  else add_polygon_form(space, mover->outline);
  space->sides = (uint32_t)space->faces.count;
  Face *last = list_add(&space->faces);
  *last = space->sides ? *(const Face *)space->faces.items : (Face){{0, 0}, {0, 0}, 0};
  Vec size = vec_sub(space->core.max, space->core.min);
  space->size = lesser(greater(size.x, size.y) + 2 * space->body.radius, DBL_MAX);
  space->thinnest = lesser(size.x, size.y) + 2 * space->body.radius;
}

INTERNAL double space_extent(const Space *space, Vec unit) {
  Vec front = convex_support(&space->body, unit),
      back = convex_support(&space->body, vec_negated(unit));
  return vec_dot(vec_sub(front, back), unit) + 2 * space->body.radius;
}

INTERNAL Vec space_inner_point(const Space *space, Vec position) {
  const Face *sides = space->faces.items;
  Vec offset = {0, 0};
  for (uint32_t i = 0; i < space->sides; i++)
    offset = vec_step(offset, sides[i].from, -1 / (double)space->sides);
  return vec_add(position, offset);
}

INTERNAL double space_inner_radius(const Space *space) {
  Vec inner = space_inner_point(space, vec(0, 0));
  double depth = space->sides ? HUGE_VAL : 0;
  for (const Face *side = space->faces.items, *end = side + space->sides; side < end; side++)
    depth = lesser(depth, vec_dot(side->normal, vec_add(side->from, inner)));
  return greater(depth, 0) + space->body.radius;
}

/* Where a point, at some offset from the mover's position, is in a copy of the mover. */
ALWAYS_INLINE Vec in_copy(const Space *space, Vec offset, double scale) {
  return LIKELY(scale == 1) ? offset
                            : vec_step(vec_times(offset, scale), space_middle(space), 1 - scale);
}

/* Whether a side is in the second half of the way round a convex polygon, from its least corner. */
INLINE bool side_is_late(Vec normal) { return vec_precedes(vec_left(normal), vec(0, 0)); }

/* Positive if one side comes before another on that way, and 0 if they are parallel. */
INLINE double side_lead(Vec a, Vec b) {
  bool b_is_late = side_is_late(b);
  return side_is_late(a) == b_is_late ? vec_cross(a, b) : b_is_late ? 1 : -1;
}

/* How far a point is outside the line of a face, even if the two are too far apart to subtract. */
INLINE double height_over_face(Vec point, const Face *face) {
  double height = vec_dot(face->normal, vec_sub(point, face->from));
  return LIKELY(fabs(height) <= DBL_MAX) ? height
                                         : 4 * quarter_height(point, face->from, face->normal);
}

/* Sets a face's level to the height of a point over an edge, with no loss to the edge's length. */
OUT_OF_LINE void level_exactly(Face *face, const Convex *piece, uint32_t edge, Vec point) {
  if (vec_is_finite(point))
    face->level = -leftward(convex_edge(piece, edge).along, span(piece->vertices[edge], point));
}

/* The sides of a term of a Minkowski sum, in order from its least corner. */
typedef struct {
  const Face *next, *end; /* the `from` of `end` is that corner again */
} Term;

/* Lists the sides of a piece. `flip` is 1 to take a segment's from its other end. */
INLINE Term piece_term(Face *sides, const Convex *piece, uint32_t flip, Vec shift) {
  for (uint32_t i = 0; i < piece->edges; i++) {
    sides[i].normal = convex_normal(piece, i ^ flip);
    sides[i].from = vec_add(piece->vertices[i ^ flip], shift);
  }
  sides[piece->edges].from = vec_add(piece->vertices[flip], shift);
  return (Term){sides, sides + piece->edges};
}

/* The mover's sides, or those of a smaller copy of it, which are then listed in `spare`. */
INLINE Term mover_term(Face *spare, const Space *space, double scale) {
  const Face *sides = space->faces.items;
  if (LIKELY(scale == 1)) return (Term){sides, sides + space->sides};
  for (uint32_t i = 0; i <= space->sides; i++)
    spare[i] =
        (Face){sides[i].normal, vec_negated(in_copy(space, vec_negated(sides[i].from), scale)), 0};
  return (Term){spare, spare + space->sides};
}

/* The sides of a Minkowski sum are those of its two terms, merged in order of direction. If the
 * piece reaches `far`, the levels of its own sides are measured exactly. Returns how many there
 * are. */
OUT_OF_LINE uint32_t merge_sides(const Obstacle *o, Space *space, bool far) {
  Convex piece;
  shape_as_convex(o->shape, o->piece, &piece);
  uint32_t flip = !piece.solid && vec_precedes(piece.piece.b, piece.piece.a);
  /* The piece's sides are listed just far enough on that the merged ones never catch them up. */
  size_t ahead = (size_t)space->sides + 1, room = ahead + piece.edges + 1;
  Face *faces = list_reserve(&space->faces, o->scale == 1 ? room : room + ahead), *face = faces;
  Vec shift = obstacle_shift(o);
  Term own = piece_term(faces + ahead, &piece, flip, shift);
  Term form = mover_term(faces + room, space, o->scale);
  *faces = (Face){{0, -1}, own.next->from, 0};
  for (; own.next < own.end || form.next < form.end; face++) {
    double lead = own.next == own.end     ? -1
                  : form.next == form.end ? 1
                                          : side_lead(own.next->normal, form.next->normal);
    Vec offset = form.next->from;
    face->normal = (lead < 0 ? form.next : own.next)->normal;
    face->from = vec_add(own.next->from, offset);
    face->level = height_over_face(space->origin, face);
    if (!LIKELY(!far) && lead >= 0)
      level_exactly(face, &piece, (uint32_t)(own.next - (faces + ahead)) ^ flip,
                    vec_sub(vec_sub(space->origin, offset), shift));
    face->level -= o->radius;
    if (lead >= 0) own.next++;
    if (lead <= 0) form.next++;
  }
  return (uint32_t)(face - faces);
}

/* The bounds of a piece's core, and whether it fills them. */
ALWAYS_INLINE bool piece_is_box(const Obstacle *o, Box *bounds) {
  *bounds = o->piece == WHOLE ? core_bounds(o->shape)
                              : piece_bounds(outline_edge(o->shape->outline, o->piece));
  return shape_core(o->shape) == CORE_BOX || span_is_axis_aligned(span(bounds->min, bounds->max));
}

/* The Minkowski difference of two boxes is a box. Returns whether that has area, and so sides. */
INLINE bool subtract_boxes(const Obstacle *o, Space *space, Box piece) {
  Box box = {vec_sub(piece.min, in_copy(space, space->core.max, o->scale)),
             vec_sub(piece.max, in_copy(space, space->core.min, o->scale))};
  if (span_is_axis_aligned(span(box.min, box.max))) return false;
  box_sides(list_reserve(&space->faces, 4), box, space->origin, o->radius);
  return true;
}

INTERNAL void obstacle_build(Obstacle *o, Space *space) {
  Box bounds;
  bool boxes = piece_is_box(o, &bounds) && space->body.axis_aligned;
  if (o->placed) bounds = box_moved(bounds, o->placed->shift);
  double magnitude = box_magnitude(bounds), furthest = FURTHEST_LENDER * space->magnitude,
         radius = shape_radius(o->shape);
  o->radius = radius + o->scale * space->body.radius;
  o->rounding =
      space_rounding(space, greater(space->magnitude, lesser(magnitude, furthest)) + radius);
  o->first = (uint32_t)space->faces.count;
  o->count =
      boxes && subtract_boxes(o, space, bounds) ? 4 : merge_sides(o, space, magnitude > furthest);
  space->faces.count += o->count ? o->count : 1;
}

/* Goes from a face that a position is furthest outside to the part of the boundary that is nearest
 * to it: a face, or if this returns true, the arc about its start. That takes more than one step
 * only where faces are so nearly in line that rounding chose between them. */
static bool find_arc(const Obstacle *o, const Face *faces, uint32_t *face, Vec position) {
  int way = 0;
  for (uint32_t steps = 0; steps < o->count; steps++) {
    Vec along = vec_left(faces[*face].normal);
    uint32_t next = face_after(o, *face);
    if (vec_dot(along, vec_sub(position, faces[*face].from)) < 0) {
      if (way > 0) return true;
      way = -1;
      *face = face_before(o, *face);
    } else if (vec_dot(along, vec_sub(position, faces[next].from)) > 0) {
      *face = next;
      if (way < 0) return true;
      way = 1;
    } else {
      return false;
    }
  }
  return true;
}

INTERNAL Feature obstacle_nearest(const Obstacle *o, const Space *space, Vec position) {
  const Face *faces = obstacle_faces(o, space);
  uint32_t best = 0;
  double gap = -HUGE_VAL, second = gap;
  for (uint32_t i = 0; i < o->count; i++) {
    double across = face_gap(&faces[i], space, position);
    second = greater(lesser(across, gap), second);
    if (across > gap) gap = across, best = i;
  }
  if (o->radius == 0 || !find_arc(o, faces, &best, position))
    return (Feature){gap, faces[best].normal, best, false, -second};
  Span away = span(faces[best].from, position);
  if (span_is_zero(away)) return (Feature){-o->radius, faces[best].normal, best, true, 0};
  return (Feature){unscaled(span_length(away)) - o->radius, span_unit(away), best, true, 0};
}

INTERNAL double obstacle_depth_along(const Obstacle *o, const Space *space, Vec position,
                                     Vec unit) {
  const Face *faces = obstacle_faces(o, space);
  double depth = vec_dot(vec_sub(faces[0].from, position), unit);
  for (uint32_t i = 1; i < o->count; i++)
    depth = greater(vec_dot(vec_sub(faces[i].from, position), unit), depth);
  return depth + o->radius;
}

INTERNAL Feature obstacle_break_tie(const Obstacle *o, const Space *space, Vec position,
                                    const Feature *tied, Vec wish) {
  Feature nearest = *tied;
  wish = span_unit(span_of(wish));
  if (!o->count) nearest.normal = wish; /* centre on centre */
  const Face *faces = obstacle_faces(o, space);
  for (uint32_t i = 0; i < o->count; i++)
    if (face_gap(&faces[i], space, position) >= nearest.gap - o->rounding &&
        vec_dot(faces[i].normal, wish) > vec_dot(nearest.normal, wish))
      nearest = (Feature){nearest.gap, faces[i].normal, i, false, 0};
  return nearest;
}

/* The fraction of a move at which it enters a disc. No length is squared, so none overflows. */
static double disc_entry(Vec centre, double radius, Vec from, Vec move) {
  Vec heading = span_unit(span_of(move)), to_centre = vec_sub(centre, from);
  double ahead = vec_dot(heading, to_centre), aside = fabs(vec_cross(heading, to_centre));
  if (!(aside < radius && ahead > 0)) return HUGE_VAL;
  double scale = normalizer(radius);
  double half_chord = sqrt((radius - aside) * scale * (radius * scale + aside * scale)) / scale;
  return greater(ahead - half_chord, 0) / lesser(vec_length(move), DBL_MAX);
}

/* Clips the move by each face (Cyrus and Beck). That takes the corners for sharp, so a move that
 * enters beyond the end of a face is then tried against the arc there. */
INTERNAL double obstacle_entry(const Obstacle *o, const Space *space, Vec from, Vec move,
                               double slack, double limit) {
  const Face *faces = obstacle_faces(o, space);
  double enters = 0, leaves = limit, widest = -HUGE_VAL;
  uint32_t entered = 0;
  for (uint32_t i = 0; i < o->count; i++) {
    double gap = face_gap(&faces[i], space, from) + slack;
    double rate = lesser(-vec_dot(faces[i].normal, move), DBL_MAX);
    if (gap >= 0) {
      if (!(rate * limit > gap)) return HUGE_VAL;
      if (gap / rate >= enters) enters = gap / rate, entered = i, widest = 0;
    } else {
      if (rate * leaves < gap) leaves = gap / rate;
      if (gap > widest) widest = gap, entered = i;
    }
  }
  if (enters >= leaves) return HUGE_VAL;
  if (o->radius == 0 || !find_arc(o, faces, &entered, vec_step(from, move, enters))) return enters;
  return disc_entry(faces[entered].from, o->radius - slack, from, move);
}

INTERNAL Piece obstacle_touch(const Obstacle *o, const Space *space, Vec position, Vec normal) {
  Convex convex;
  shape_as_convex(o->shape, o->piece, &convex);
  Vec shift = obstacle_shift(o), moved = vec_sub(vec_sub(position, shift), space->start);
  Piece own = convex_face(&space->body, vec_negated(normal), o->rounding);
  Piece face = convex_face(&convex, normal, o->rounding);
  return piece_between(vec_add(face_nearest(face, vec_add(own.a, moved)), shift),
                       vec_add(face_nearest(face, vec_add(own.b, moved)), shift));
}
