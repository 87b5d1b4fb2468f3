#include "way_out.h"

#include "../shape/locate.h"
#include "../verb/intersects.h"
#include "../verb/penetration/penetration.h"
#include "responses.h"

/* How many roundings off a surface a point is plainly on one side of it. */
#define OFF_SURFACE 4

/* How many roundings along a surface such a point is looked at too, so as to find a neighbour that
 * the surface dips into by a few degrees. */
#define ALONG_SURFACE 64

/* The most surfaces that are told apart, and pieces below them that are probed for seams. In a heap
 * of more, each of the rest keeps its own way out. */
enum { MAX_SURFACES = 8, MAX_PROBES = 32 };

INTERNAL bool find_way_from_inside(const Mover *m, const Obstacle *o, Feature *way) {
  Vec middle = vec_sub(space_middle(&m->space, m->position), obstacle_shift(o));
  if (!vec_is_finite(middle) || !shape_encloses(o->shape, middle)) return false;
  PointProjection nearest = {.clearance = HUGE_VAL};
  uint32_t edge = NONE;
  Scan scan;
  scan_near(&scan, o->shape, box_at(middle));
  for (Piece piece; scan_next(&scan, &piece); scan_limit(&scan, nearest.clearance)) {
    PointProjection near = piece_project_point(piece, middle, reach_of(0));
    if (near.clearance > nearest.clearance ||
        (near.clearance == nearest.clearance && scan.index > edge))
      continue;
    nearest = near;
    edge = scan.index;
  }
  Vec normal = vec(0, -1);
  if (!span_is_zero(nearest.away)) {
    normal = span_unit(span_reversed(nearest.away));
  } else if (!piece_is_point(shape_piece(o->shape, edge))) { /* on the edge, and nudged inside */
    Piece on = shape_piece(o->shape, edge);
    normal = piece_normal(on, -perturbed_side(piece_span(on)));
  }
  Vec deepest =
      vec_sub(space_support(&m->space, m->position, vec_negated(normal)), obstacle_shift(o));
  double depth = nearest.clearance + 4 * quarter_height(middle, deepest, normal);
  *way = (Feature){-clamp(depth, 2 * o->rounding + SMALLEST, DBL_MAX), normal, 0, false};
  return true;
}

static bool straddles_outline(const Mover *m, ItemId id) {
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    const Obstacle *o = contact_obstacle(m, c);
    if (c->overlapping && o->id == id && o->piece != INSIDE) return true;
  }
  return false;
}

/* A mover that no edge cuts is wholly on one side, so its middle tells. A point just off the edge
 * would not do for it: in a sharp valley, that is beyond the other edge. */
INTERNAL bool is_met_from_inside(const Mover *m, const Contact *c, Vec normal) {
  const Obstacle *o = contact_obstacle(m, c);
  if (o->piece == WHOLE || !shape_is_filled(o->shape)) return false;
  Vec probe = space_middle(&m->space, m->position);
  if (straddles_outline(m, o->id)) {
    Vec touch = box_centre(piece_bounds(contact_touch(m, c, normal)));
    probe = vec_step(touch, normal, OFF_SURFACE * o->rounding);
  }
  probe = vec_sub(probe, obstacle_shift(o));
  return vec_is_finite(probe) && shape_encloses(o->shape, probe);
}

static bool shape_reaches(const Shape *s, Vec point, double distance) {
  Shape at = shape_of_point(point);
  return vec_is_finite(point) && shapes_within(&at, s, distance);
}

INTERNAL bool obstacle_reaches(const Obstacle *o, Vec point, double distance) {
  point = vec_sub(point, obstacle_shift(o));
  if (o->piece >= INSIDE) return shape_reaches(o->shape, point, distance);
  Shape piece = shape_of_piece(shape_piece(o->shape, o->piece));
  return shape_reaches(&piece, point, distance);
}

/* Whether the way out of a piece, along a normal and for a depth, ends at a seam: another item
 * starts where this one ends, and reaches the mover's side of that place. */
static bool is_joined_at(Mover *m, const Contact *c, Vec normal, double depth) {
  const Obstacle *o = contact_obstacle(m, c);
  Vec out = vec_step(m->position, normal, depth);
  Vec touch = box_centre(piece_bounds(obstacle_touch(o, &m->space, out, normal)));
  touch = onto_line(touch, space_support(&m->space, out, vec_negated(normal)), normal);
  if (!m->meets_world || !vec_is_finite(touch)) return false;
  double aside = ALONG_SURFACE * o->rounding;
  Vec beyond = vec_step(touch, normal, OFF_SURFACE * o->rounding);
  Search search;
  search_box(&search, query_tree(m->query), box_grown(box_at(touch), o->rounding), m->query->mask);
  for (ItemId id; (id = mover_next_item(m, &search)) != NONE;) {
    const Shape *other = query_shape(m->query, id);
    if (id == o->id || shape_reaches(other, vec_step(touch, normal, -aside), o->rounding)) continue;
    for (int side = -1; side <= 1; side++)
      if (shape_reaches(other, vec_step(beyond, vec_left(normal), side * aside), o->rounding) &&
          item_may_block(m, id))
        return true;
  }
  return false;
}

static void set_way_out(Contact *c, Vec normal, double gap) {
  c->sector.right = c->sector.left = normal;
  c->faces[LEFT_SIDE] = c->faces[RIGHT_SIDE];
  c->gap = gap;
  c->overlapping = true;
}

/* How far the mover would have to go along a unit vector to be past the whole of a piece. */
static double depth_along(const Mover *m, const Contact *c, Vec unit) {
  const Obstacle *o = contact_obstacle(m, c);
  if (o->piece == INSIDE) return -c->gap;
  const Face *faces = obstacle_faces(o, &m->space);
  double depth = vec_dot(vec_sub(faces[0].from, m->position), unit);
  for (uint32_t i = 1; i < o->count; i++)
    depth = greater(vec_dot(vec_sub(faces[i].from, m->position), unit), depth);
  return depth + o->radius;
}

/* If a piece's shortest way out leads through a seam, takes the shortest across one of its edges
 * that does not, unless that is longer by more than the mover's size. Returns whether it has an
 * open one. */
static bool find_open_face(Mover *m, Contact *c) {
  const Obstacle *o = contact_obstacle(m, c);
  if (o->piece == INSIDE || !is_joined_at(m, c, c->sector.right, -c->gap)) return true;
  Convex piece;
  shape_as_convex(o->shape, o->piece, &piece);
  double shortest = m->space.size - c->gap;
  bool found = false;
  for (uint32_t i = 0; i < piece.edges; i++) {
    Vec normal = convex_normal(&piece, i);
    double depth = depth_along(m, c, normal);
    if (!(depth < shortest && depth > 0) || is_joined_at(m, c, normal, depth)) continue;
    set_way_out(c, normal, -depth);
    shortest = depth;
    found = true;
  }
  return found;
}

/* Whether a piece is part of a surface that the mover is in: it is level with that, or is an edge
 * of the polygon that encloses the mover. With `or_below`, it may also lie below the surface. */
static bool is_part_of(const Mover *m, const Contact *c, const Contact *surface, bool or_below) {
  const Obstacle *o = contact_obstacle(m, c), *of = contact_obstacle(m, surface);
  if (of->piece == INSIDE && of->id == o->id) return true;
  double above = depth_along(m, c, surface->sector.right) + surface->gap,
         rounding = o->rounding + of->rounding;
  return o->piece != INSIDE && above <= rounding && (or_below || above >= -rounding);
}

/* The deepest overlap that may block and is not yet `done`, or NULL. */
static Contact *deepest_left(const Mover *m, const bool *done) {
  Contact *deepest = NULL;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (c->overlapping && !contact_passes(c) && !done[c - contacts_begin(m)] &&
        (!deepest || c->gap < deepest->gap))
      deepest = c;
  return deepest;
}

INTERNAL void overlaps_face_out(Mover *m) {
  List flags;
  bool *done = list_open_array(&flags, &m->query->scratch, sizeof(bool), m->contacts.count);
  memset(done, 0, m->contacts.count * sizeof(bool));
  Contact *surface;
  int probes = 0;
  for (int i = 0; i < MAX_SURFACES && (surface = deepest_left(m, done)); i++) {
    done[surface - contacts_begin(m)] = true;
    if (!find_open_face(m, surface)) continue;
    for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
      if (!c->overlapping || contact_passes(c) || c == surface || !is_part_of(m, c, surface, true))
        continue;
      if (!is_part_of(m, c, surface, false) &&
          (probes++ >= MAX_PROBES || !is_joined_at(m, c, c->sector.right, -c->gap)))
        continue;
      set_way_out(c, surface->sector.right, surface->gap);
      done[c - contacts_begin(m)] = true;
    }
  }
  list_close(&flags);
}

/* Whether a touched piece is a wall, though it ends level with the one that the mover is sunk in.
 * It may be a line along that solid, an edge of a polygon that goes on above the surface, or a
 * thing within that piece which bars the way out. */
static bool is_flush_wall(const Mover *m, const Contact *c, const Contact *sunk) {
  const Obstacle *o = contact_obstacle(m, c), *in = contact_obstacle(m, sunk);
  if (!shape_is_solid(o->shape)) return shape_is_solid(in->shape);
  double rounding = o->rounding + in->rounding;
  Vec out = sunk->sector.right, normal = contact_facing(m, c, out);
  if (o->piece != WHOLE) {
    Piece edge = shape_piece(o->shape, o->piece);
    Vec top = vec_dot(vec_sub(edge.a, edge.b), out) > 0 ? edge.a : edge.b;
    if (shape_reaches(o->shape, vec_step(top, out, ALONG_SURFACE * rounding), rounding))
      return true;
  }
  Vec touch = box_centre(piece_bounds(contact_touch(m, c, normal)));
  return sector_closes(&c->sector, out, 0) &&
         obstacle_reaches(in, vec_step(touch, normal, -ALONG_SURFACE * rounding), rounding);
}

/* A point just past where the mover meets a piece. If that is a whole solid, it is inside. */
OUT_OF_LINE Vec point_past_touch(const Mover *m, const Contact *c) {
  const Obstacle *o = contact_obstacle(m, c);
  Vec touch = box_centre(piece_bounds(contact_touch(m, c, c->sector.right)));
  Vec inward = vec_negated(c->sector.right);
  if (o->piece == WHOLE && shape_is_solid(o->shape)) {
    Convex convex;
    shape_as_convex(o->shape, WHOLE, &convex);
    inward = vec_sub(obstacle_shift(o), touch);
    for (uint32_t i = 0; i < convex.count; i++)
      inward = vec_step(inward, convex.vertices[i], 1 / (double)convex.count);
  }
  if (vec_is_zero(inward) || !vec_is_finite(inward)) return touch;
  return vec_step(touch, span_unit(span_of(inward)), ALONG_SURFACE * o->rounding);
}

/* Whether a contact's piece overlaps the item of an obstacle. Unless both are convex wholes in one
 * frame, this looks only where the mover meets the piece. */
OUT_OF_LINE bool piece_cuts_into(const Mover *m, const Contact *c, const Obstacle *other) {
  const Obstacle *o = contact_obstacle(m, c);
  Vec shift = obstacle_shift(other);
  if (o->piece != WHOLE || other->piece != WHOLE || !vec_equal(obstacle_shift(o), shift))
    return shape_reaches(other->shape, vec_sub(point_past_touch(m, c), shift), 0);
  return shapes_intersects(o->shape, other->shape) &&
         shapes_penetration(o->shape, other->shape, &m->query->scratch).depth >
             o->rounding + other->rounding;
}

/* Whether a piece overlaps another item that the mover is in, as a wall or a twin may overlap a
 * door. The pieces of one surface do not: they lie side by side. */
static bool is_nested(const Mover *m, const Contact *c) {
  for (const Contact *sunk = contacts_begin(m); sunk < contacts_end(m); sunk++) {
    const Obstacle *in = contact_obstacle(m, sunk);
    if (sunk->overlapping && !contact_passes(sunk) && in->id != contact_obstacle(m, c)->id &&
        piece_cuts_into(m, c, in))
      return true;
  }
  return false;
}

/* Whether the surface that is a depth away along a normal goes on over a touched piece: some item
 * ends at that level there. */
OUT_OF_LINE bool surface_covers(Mover *m, const Contact *c, Vec normal, double depth) {
  double rounding = contact_obstacle(m, c)->rounding, off = OFF_SURFACE * rounding;
  Vec level = space_support(&m->space, vec_step(m->position, normal, depth), vec_negated(normal));
  Vec over = onto_line(point_past_touch(m, c), level, normal);
  if (!m->meets_world || !vec_is_finite(over)) return false;
  Search search;
  search_box(&search, query_tree(m->query), box_grown(box_at(over), off), m->query->mask);
  for (ItemId id; (id = mover_next_item(m, &search)) != NONE;) {
    const Shape *other = query_shape(m->query, id);
    if (shape_reaches(other, over, 2 * rounding) &&
        !shape_reaches(other, vec_step(over, normal, off), rounding) && item_may_block(m, id))
      return true;
  }
  return false;
}

/* A body that is as high as the block beside it looks like one more tile, but for its layers. */
static bool share_a_layer(const Mover *m, ItemId a, ItemId b) {
  return a == b || (m->query->world->items[a].layers & m->query->world->items[b].layers) != 0;
}

/* Whether a piece that is only touched continues one that the mover is sunk in: it is level with
 * that one, their surface goes on there, and nothing stands on it. */
static bool continues(Mover *m, const Contact *c, const Contact *sunk) {
  const Obstacle *o = contact_obstacle(m, c), *in = contact_obstacle(m, sunk);
  Vec normal = sunk->sector.right;
  double depth = depth_along(m, sunk, normal), rounding = o->rounding + in->rounding;
  if (!(fabs(depth_along(m, c, normal) - depth) <= rounding) || !share_a_layer(m, o->id, in->id))
    return false;
  bool is_below = o->id != in->id && depth + sunk->gap < -rounding;
  return !is_flush_wall(m, c, sunk) && !is_joined_at(m, c, normal, -sunk->gap) &&
         (!is_below || (!is_nested(m, sunk) && surface_covers(m, c, normal, -sunk->gap)));
}

INTERNAL void sunk_settle(Mover *m) {
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (c->overlapping) contact_blocks(m, c, vec(0, 0));
  overlaps_face_out(m);
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (c->overlapping) continue;
    if (m->may_be_enclosed && is_met_from_inside(m, c, c->sector.right)) {
      c->response = GEOM2D_IGNORE;
      c->is_judged = true;
    }
    for (Contact *sunk = contacts_begin(m); sunk < contacts_end(m) && !contact_passes(c); sunk++) {
      if (!sunk->overlapping || contact_passes(sunk) || !continues(m, c, sunk)) continue;
      if (is_nested(m, c)) break;
      set_way_out(c, sunk->sector.right, sunk->gap);
      c->sector.tolerance = sunk->sector.tolerance;
      break;
    }
  }
}
