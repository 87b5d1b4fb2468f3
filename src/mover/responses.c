#include "responses.h"

#include "../verb/intersects.h"

/* Whether a tangent is closed by a contact that is not known to pass. This and the next ask no
 * filter. */
static bool seems_buried(const Mover *m, const Contact *c, SectorSide side) {
  for (const Contact *other = contacts_begin(m); other < contacts_end(m); other++)
    if (!contact_passes(other) && !other->overlapping &&
        sector_closes(&other->sector, contact_tangent(c, side), c->sector.tolerance))
      return true;
  return false;
}

/* Which normal of a corner to give for a heading. If both faces show and both oppose it, that is
 * the one that turns it less. */
static Vec seeming_facing(const Mover *m, const Contact *c, Vec heading) {
  Vec right = c->sector.right, left = c->sector.left;
  bool hides_right = c->is_back[RIGHT_SIDE] || seems_buried(m, c, RIGHT_SIDE);
  bool hides_left = c->is_back[LEFT_SIDE] || seems_buried(m, c, LEFT_SIDE);
  if (hides_right != hides_left) return hides_left ? right : left;
  double against_right = -vec_dot(right, heading), against_left = -vec_dot(left, heading);
  bool both_oppose = against_right > c->sector.tolerance && against_left > c->sector.tolerance;
  return both_oppose == (against_right < against_left) ? right : left;
}

/* What could bury a face is judged first. An item that the filter ignores is among the contacts
 * only if that is a function, and must not change a result. */
INTERNAL Vec corner_facing(Mover *m, const Contact *c, Vec heading) {
  for (Contact *other = contacts_begin(m); other < contacts_end(m); other++)
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++)
      if (!other->is_judged && !other->overlapping &&
          sector_closes(&other->sector, contact_tangent(c, side), c->sector.tolerance))
        contact_judge(m, other, contact_tangent(c, side));
  return seeming_facing(m, c, heading);
}

/* The filter is asked once about an item that the mover is in, and once about each face that it
 * comes up against. Once let into an item, it does not ask again until it meets another face. */
OUT_OF_LINE Response ask_filter_of(Mover *m, const Contact *c, Vec heading) {
  ItemId id = contact_obstacle(m, c)->id;
  if (!mask_passes(m->query, id)) return GEOM2D_IGNORE;
  Verdict *v = verdict_of(m, id);
  bool is_of_item = m->asks == ASKS_OF_ITEMS || v->of_overlap == GEOM2D_PASS_THROUGH;
  if (v->knows_overlap && (c->overlapping || is_of_item)) return v->of_overlap;
  ContactFacts facts = {contact_is_corner(c) ? seeming_facing(m, c, heading) : c->sector.right,
                        c->overlapping ? -c->gap : 0};
  if (v->knows_touch && !c->overlapping &&
      normals_agree(v->normal, facts.normal, 2 * c->sector.tolerance))
    return v->of_touch;
  Response response = query_ask(m->query, id, is_of_item ? NULL : &facts);
  v->normal = facts.normal;
  v->of_touch = response;
  v->knows_touch = !c->overlapping || response_blocks(response);
  if (c->overlapping || is_of_item || !response_blocks(response)) {
    v->of_overlap = response;
    v->knows_overlap = true;
  }
  return response;
}

INLINE Response filter_response(Mover *m, const Contact *c, Vec heading) {
  return needs_asking(m, contact_obstacle(m, c)->id) ? ask_filter_of(m, c, heading) : GEOM2D_SLIDE;
}

/* The front of a piece is its edges that look along the facing, and the corners between them. At a
 * free end it stops at the facing itself. So a ball stays on a crest, but is not turned aside by
 * the end of a plank. */
static bool is_on_front(const Convex *piece, Vec facing, Vec normal, double tolerance) {
  double lean = vec_cross(facing, normal);
  if (vec_dot(facing, normal) <= tolerance) return false;
  if (fabs(lean) <= tolerance || piece->radius > 0) return true;
  for (uint32_t i = 0; i < piece->edges; i++) {
    Vec edge = convex_normal(piece, i);
    if (vec_dot(facing, edge) > tolerance &&
        vec_cross(facing, edge) * sign_of(lean) >= fabs(lean) - tolerance)
      return true;
  }
  return false;
}

/* Whether the mover meets a piece at a corner only, which lies in another one-way piece that it is
 * passing through. That is a joint in the middle of a ramp, and no end to land on. */
static bool is_passing_joint(Mover *m, const Contact *c, const Convex *piece, Vec normal) {
  const Obstacle *o = contact_obstacle(m, c);
  Piece face = convex_face(piece, normal, o->rounding);
  if (!piece_is_point(face) || piece->radius > 0) return false;
  for (const Contact *other = contacts_begin(m); other < contacts_end(m); other++) {
    const Obstacle *passed = contact_obstacle(m, other);
    if (!other->overlapping || !item_is_one_way(&m->query->world->items[passed->id])) continue;
    Vec at = vec_sub(vec_add(face.a, obstacle_shift(o)), obstacle_shift(passed));
    Shape corner = shape_of_point(at), in = *passed->shape;
    if (passed->piece < INSIDE) in = shape_of_piece(shape_piece(passed->shape, passed->piece));
    if (vec_is_finite(at) && shapes_within(&corner, &in, o->rounding) &&
        response_blocks(filter_response(m, other, vec(0, 0))))
      return true;
  }
  return false;
}

/* Whether a contact with a one-way item is on its front. Marks the faces that are not. */
OUT_OF_LINE bool one_way_holds(Mover *m, Contact *c) {
  if (c->overlapping) return false;
  const Obstacle *o = contact_obstacle(m, c);
  bool is_turned = o->placed && !vec_is_zero(o->placed->side);
  Vec facing = is_turned ? o->placed->side : item_side(&m->query->world->items[o->id]);
  Convex piece;
  shape_as_convex(o->shape, o->piece, &piece);
  for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
    Vec normal = contact_normal(c, side);
    c->is_back[side] =
        side == LEFT_SIDE && !contact_is_corner(c)
            ? c->is_back[RIGHT_SIDE]
            : !is_on_front(&piece, facing, normal, c->sector.tolerance + SIDE_TOLERANCE) ||
                  (m->has_contacts && m->overlaps && is_passing_joint(m, c, &piece, normal)) ||
                  is_met_from_inside(m, c, normal);
  }
  return !c->is_back[RIGHT_SIDE] || !c->is_back[LEFT_SIDE];
}

INTERNAL void contact_judge(Mover *m, Contact *c, Vec heading) {
  const Obstacle *o = contact_obstacle(m, c);
  if (is_one_way(m, o->id)
          ? m->one_way == ONE_WAY_IS_AIR || !one_way_holds(m, c)
          : m->is_embedded && !c->overlapping && is_met_from_inside(m, c, c->sector.right))
    c->response = GEOM2D_IGNORE;
  else c->response = filter_response(m, c, heading);
  c->is_judged = true;
}

INTERNAL bool obstacle_blocks(Mover *m, uint32_t index) {
  const Obstacle *o = (const Obstacle *)m->obstacles.items + index;
  if (!is_one_way(m, o->id)) {
    if (!needs_asking(m, o->id)) return true;
    const Verdict *v = verdict_of(m, o->id);
    if (v->knows_overlap || v->knows_touch)
      return response_blocks(v->knows_overlap ? v->of_overlap : v->of_touch);
  } else if (o->piece == INSIDE) {
    return false;
  }
  Contact c = contact_with(m, index);
  return contact_blocks(m, &c, vec_negated(c.sector.right));
}

static bool is_reported(Mover *m, const Contact *c, Vec normal) {
  const MoverHit *hits = m->hits->items;
  ItemId id = contact_obstacle(m, c)->id;
  size_t count = m->hits->count;
  if (c->response == GEOM2D_PASS_THROUGH) {
    Verdict *v = verdict_of(m, id);
    if (v->reported < count && hits[v->reported].id == id) return true;
    v->reported = (uint32_t)count;
    return false;
  }
  if (c->response == GEOM2D_BOUNCE && !c->overlapping) return false;
  for (size_t i = count > RECALLED_HITS ? count - RECALLED_HITS : 0; i < count; i++)
    if (hits[i].id == id && normals_agree(hits[i].normal, normal, 2 * c->sector.tolerance))
      return true;
  return false;
}

INTERNAL void add_hit(Mover *m, const Contact *c, Vec normal) {
  if (c->response == GEOM2D_IGNORE || is_reported(m, c, normal)) return;
  Vec at = m->wants_points ? contact_touch(m, c, normal).a : m->position;
  LIST_PUSH(m->hits, MoverHit,
            (MoverHit){at, normal, c->overlapping ? -c->gap : 0, m->t, m->position,
                       contact_obstacle(m, c)->id, c->response});
}
