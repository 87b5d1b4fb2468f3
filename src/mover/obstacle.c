#include "obstacle.h"

/* The sides of a box that is grown by a radius, with the levels of a point. */
ALWAYS_INLINE void box_sides(Face *faces, Box box, Vec origin, double radius) {
  faces[0] = (Face){{0, -1}, box.min, box.min.y - origin.y - radius};
  faces[1] = (Face){{1, 0}, {box.max.x, box.min.y}, origin.x - box.max.x - radius};
  faces[2] = (Face){{0, 1}, box.max, origin.y - box.max.y - radius};
  faces[3] = (Face){{-1, 0}, {box.min.x, box.max.y}, box.min.x - origin.x - radius};
}

/* A term of a Minkowski sum is a list of Faces, in order round it from its least corner. They have
 * no level. In its place is the half of the way round that each is in, by which they are merged:
 * 0 or 1. One more ends the list, with END_OF_TERM, and the least corner again as its `from`. */
#define END_OF_TERM 2

INLINE Face term_side(Vec normal, Vec from) {
  return (Face){normal, from, normal.y > 0 || (normal.y >= 0 && normal.x < 0)};
}

INLINE void end_term(Face *end, Vec least) { *end = (Face){{0, 0}, least, END_OF_TERM}; }

/* A side of the mover as Space keeps it, given its outward normal and where it starts. */
INLINE Face form_side(Vec normal, Vec offset) {
  return term_side(vec_negated(normal), vec_negated(offset));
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
  Face *sides = list_reserve(&space->faces, 4);
  box_sides(sides, (Box){vec_negated(size), {0, 0}}, vec(0, 0), 0);
  sides[0].level = sides[1].level = 0;
  sides[2].level = sides[3].level = 1;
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
  Face *end = list_add(&space->faces);
  end_term(end, space->sides ? ((const Face *)space->faces.items)->from : vec(0, 0));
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

/* How far a point is outside a line, even if the two are too far apart to subtract. */
INLINE double height_over_line(Vec point, Vec on, Vec normal) {
  double height = vec_dot(normal, vec_sub(point, on));
  return LIKELY(fabs(height) <= DBL_MAX) ? height : 4 * quarter_height(point, on, normal);
}

/* The height of a point over an edge, with no loss to the edge's length. For a point that has
 * overflowed, the `rough` height has to do. */
OUT_OF_LINE double exact_level(const Convex *piece, uint32_t edge, Vec point, double rough) {
  if (!vec_is_finite(point)) return rough;
  return -leftward(convex_edge(piece, edge).along, span(piece->vertices[edge], point));
}

/* Lists the term for a piece. `flip` is 1 to take a segment's sides from its other end. */
INLINE void list_piece_term(Face *sides, const Convex *piece, uint32_t flip, Vec shift) {
  Vec normal = {0, 0};
  for (uint32_t i = 0; i < piece->edges; i++) {
    normal = piece->solid || i == 0 ? convex_normal(piece, i ^ flip) : vec_negated(normal);
    sides[i] = term_side(normal, vec_add(piece->vertices[i ^ flip], shift));
  }
  end_term(sides + piece->edges, vec_add(piece->vertices[flip], shift));
}

/* Lists the term for a smaller copy of the mover, and returns it. */
OUT_OF_LINE const Face *list_copy_term(Face *sides, const Space *space, double scale) {
  for (uint32_t i = 0; i <= space->sides; i++) {
    sides[i] = ((const Face *)space->faces.items)[i];
    sides[i].from = vec_negated(in_copy(space, vec_negated(sides[i].from), scale));
  }
  return sides;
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
  list_piece_term(faces + ahead, &piece, flip, shift);
  const Face *own = faces + ahead;
  const Face *form =
      LIKELY(o->scale == 1) ? space->faces.items : list_copy_term(faces + room, space, o->scale);
  *faces = (Face){{0, -1}, own->from, 0};
  for (;; face++) {
    double lead = form->level - own->level; /* positive if the piece's side comes first */
    if (lead == 0) {
      if (own->level == END_OF_TERM) return (uint32_t)(face - faces);
      lead = vec_cross(own->normal, form->normal);
    }
    const Face *first = lead < 0 ? form : own;
    Vec normal = first->normal, from = vec_add(own->from, form->from);
    double level = height_over_line(space->origin, from, normal);
    if (!LIKELY(!far) && lead >= 0)
      level = exact_level(&piece, (uint32_t)(own - (faces + ahead)) ^ flip,
                          vec_sub(vec_sub(space->origin, form->from), shift), level);
    *face = (Face){normal, from, level - o->radius};
    if (lead >= 0) own++;
    if (lead <= 0) form++;
  }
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
  double magnitude = box_magnitude(bounds), furthest = MAX_MAGNITUDE_RATIO * space->magnitude,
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
ALWAYS_INLINE bool find_arc(const Obstacle *o, const Face *faces, uint32_t *face, Vec position) {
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
  /* A long side that is all but parallel to the mover's touches it, yet may count as only its top
   * end, which is then beside the mover. They touch at the mover's nearest end. */
  Vec top = vec_sub(face.a, moved);
  double before = vec_cross(normal, vec_sub(top, own.a)),
         after = vec_cross(normal, vec_sub(own.b, top));
  if (piece_is_point(face) && !piece_is_point(own) &&
      greater(before, after) > OFF_SURFACE * o->rounding)
    face.a = face.b = vec_add(before > after ? own.a : own.b, moved);
  return piece_between(vec_add(face_nearest(face, vec_add(own.a, moved)), shift),
                       vec_add(face_nearest(face, vec_add(own.b, moved)), shift));
}
