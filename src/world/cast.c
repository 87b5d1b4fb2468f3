#include "cast.h"

#include "../base/sort.h"
#include "seam.h"

ALWAYS_INLINE void search_along(Search *search, Query *q, const Piece *cast) {
  search_cast(search, query_tree(q), box_at(cast->a), piece_span(*cast), cast_end(*cast), q->mask);
}

ALWAYS_INLINE ItemId find_first_hit(Caster *c, const Piece *cast, RayHit *first) {
  Query *q = c->query;
  Search search;
  search_along(&search, q, cast);
  ItemId best = NONE;
  RayHit rival;
  for (ItemId id; (id = next_masked(q, &search)) != NONE;) {
    RayHit *hit = best == NONE ? first : &rival;
    if (!item_raycast(c, cast, id, hit)) continue;
    int order = best == NONE ? -1 : hits_compare(hit, first, cast);
    if (order > 0 || (order == 0 && !added_before(q->world, id, best)) || !blocks_caster(c, id))
      continue;
    if (best != NONE) *first = rival;
    best = id;
    search_limit(&search, first->t);
  }
  return best;
}

INTERNAL ItemId cast_first_hit(Caster *c, const Piece *cast, RayHit *first) {
  return find_first_hit(c, cast, first);
}

/* A vertex near the origin may have been worked out from larger numbers, such as its neighbour's.
 * But a far end, or a far start, does not make everything near the origin one place. */
INLINE double rounding_at_end(const Piece *cast, Vec end, Vec other_end) {
  return rounding_at(
      greater(vec_max_norm(end), lesser(vec_max_norm(other_end), vec_max_norm(cast->a))));
}

/* A quick test that the cast's line is several roundings from two points, as it nearly always is.
 */
ALWAYS_INLINE bool passes_well_clear(const Piece *cast, Vec a, Vec b) {
  Vec u = span_vec(piece_span(*cast));
  Doubles x = doubles(a.x, b.x), y = doubles(a.y, b.y);
  Doubles sizes = doubles_max(doubles_max(doubles_abs(x), doubles_abs(y)),
                              doubles_abs(doubles(cast->a.x, cast->a.y)));
  Doubles heights = doubles_abs(
      doubles_sub(doubles_mul(doubles_splat(u.x), doubles_sub(y, doubles_splat(cast->a.y))),
                  doubles_mul(doubles_splat(u.y), doubles_sub(x, doubles_splat(cast->a.x)))));
  return least_lane(heights) > 4 * rounding_at(greatest_lane(sizes)) * vec_max_norm(u) + DBL_MIN &&
         sum_of_lanes(heights) <= DBL_MAX;
}

INTERNAL bool junction_near(Junction *j, const Piece *cast, Vec end, Vec other_end) {
  if (LIKELY(passes_well_clear(cast, end, end))) return false;
  double rounding = rounding_at_end(cast, end, other_end);
  if (line_gap_sign(piece_span(*cast), span(cast->a, end), reach_of(rounding)) > 0) return false;
  Span u = piece_span(*cast);
  *j = junction_at(*cast, end, rounding);
  return unscaled(scaled_div(dot_value(u, span(cast->a, end)), span_length(u))) > rounding;
}

/* Out of line, so that its search is off the stack while a filter function runs. */
OUT_OF_LINE void junction_add_item(Junction *j, const Caster *c, ItemId id, Box near) {
  const Shape *s = query_shape(c->query, id);
  bool may_pass_over = c->blocks && !shape_is_solid(s);
  Reach reach = reach_of(j->tolerance);
  Scan scan;
  scan_box(&scan, s, near);
  for (Piece wall; scan_next(&scan, &wall);)
    if (piece_reaches(&wall, j->at, &reach) && !(may_pass_over && piece_holds(wall, c->source)))
      junction_add(j, wall, item_order(c->query->world, id));
}

INTERNAL void junction_gather(Junction *j, Caster *c) {
  Query *q = c->query;
  Box near = box_grown(box_at(j->at), j->tolerance);
  Search search;
  search_box(&search, query_tree(q), near, q->mask);
  for (ItemId id; (id = next_masked(q, &search)) != NONE;) {
    const Shape *s = query_shape(q, id);
    if (shape_radius(s) == 0 && boxes_meet(shape_bounds(s), near) && blocks_caster(c, id))
      junction_add_item(j, c, id, near);
  }
}

/* How far along the cast a hit lies past one end of its wall. This is measured without the hit's
 * point, which a long cast rounds by far more than the wall's ends are. */
static double distance_past(const RayHit *hit, const Piece *cast, Vec end) {
  Span u = piece_span(*cast), v = piece_span(hit->wall);
  if (hit->kind == END_ON) return vec_equal(end, hit->at) ? 0 : -HUGE_VAL;
  Scaled height = cross_value(u, span(cast->a, end));
  Scaled slope = scaled_div(dot_value(u, v), cross_value(v, u));
  return unscaled(scaled_div(scaled_mul(height, slope), span_length(u)));
}

/* Of the ends of a wall that a cast passes within rounding, finds the first. */
static bool find_hit_junction(Junction *j, const Piece *cast, Piece wall) {
  if (dot_sign(piece_span(*cast), piece_span(wall)) < 0) wall = piece_between(wall.b, wall.a);
  return junction_near(j, cast, wall.a, wall.b) || junction_near(j, cast, wall.b, wall.a);
}

/* Replaces a complete hit with another item's, if that is at exactly the same place. */
static bool take_tied_hit(Caster *c, const Piece *cast, ItemId id, RayHit *hit) {
  RayHit rival;
  if (!item_raycast(c, cast, id, &rival) || hits_compare(&rival, hit, cast) != 0) return false;
  hit_complete(&rival, cast, false);
  *hit = rival;
  return true;
}

INTERNAL bool cast_apply_seam_rule(Caster *c, const Piece *cast, ItemId *id, RayHit *hit) {
  Junction j;
  if (hit->kind == AT_START || hit->kind == ON_ROUND || !find_hit_junction(&j, cast, hit->wall) ||
      piece_is_point(hit->wall))
    return false;
  /* A hit that is past the junction belongs to it only if the cast slipped through a crack. */
  double slip = distance_past(hit, cast, j.at);
  if (slip < -j.tolerance) return false;
  junction_add(&j, hit->wall, 0); /* no item has this owner, and it wins every tie */
  junction_gather(&j, c);
  if (slip > j.tolerance && !junction_is_crack(&j)) return false;
  const JunctionEdge *face = junction_face(&j);
  if (junction_is_in_seam(&j)) hit->normal = vec_negated(span_unit(piece_span(*cast)));
  if (!face || !face->owner) return true;
  ItemId owner = (ItemId)face->owner;
  if (owner != *id && (c->blocks || take_tied_hit(c, cast, owner, hit))) *id = owner;
  hit->wall = face->wall;
  hit->normal = piece_normal(face->wall, face->side);
  return true;
}

INTERNAL ItemId world_raycast(Query *q, const Piece *cast, Collision *collision) {
  Caster ray = {.query = q};
  RayHit hit;
  ItemId id = find_first_hit(&ray, cast, &hit);
  if (id == NONE) return NONE;
  hit_complete(&hit, cast, false);
  bool is_plain = hit.kind == AT_CROSSING && passes_well_clear(cast, hit.wall.a, hit.wall.b);
  if (!is_plain) cast_apply_seam_rule(&ray, cast, &id, &hit);
  *collision = (Collision){hit.t, hit.at, hit.normal};
  return id;
}

static int cast_hit_order(const void *a, const void *b) {
  const CastHit *p = a, *q = b;
  int order = hits_compare(&p->hit, &q->hit, p->cast);
  return order ? order : (p->order > q->order) - (p->order < q->order);
}

INTERNAL void sort_cast_hits(List *hits) { list_sort(hits, cast_hit_order); }

static int time_order(const void *a, const void *b) {
  return compare(((const ItemCollision *)a)->collision.t, ((const ItemCollision *)b)->collision.t);
}

INLINE void collide_at_hit(ItemCollision *out, RayHit *hit, const Piece *cast, uint64_t order) {
  *out = (ItemCollision){hit_collision(hit, cast), (ItemId)order, (uint32_t)(order >> 32)};
}

/* Sorts some hits whose times are too near to tell their order, by casting at their items again. */
OUT_OF_LINE void sort_near_hits(Query *q, const Piece *cast, ItemCollision *hits, size_t count) {
  List list;
  CastHit *again = list_open_array(&list, &q->scratch, sizeof(CastHit), count);
  for (; list.count < count; list.count++) {
    ItemId id = hits[list.count].id;
    again[list.count] = (CastHit){.cast = cast, .order = item_order(q->world, id)};
    shape_raycast(cast, query_shape(q, id), &again[list.count].hit);
  }
  sort_cast_hits(&list);
  double t = 0; /* rounding must not put the times out of order */
  for (size_t i = 0; i < count; i++) {
    collide_at_hit(&hits[i], &again[i].hit, cast, again[i].order);
    hits[i].collision.t = t = greater(t, hits[i].collision.t);
  }
  list_close(&list);
}

INTERNAL void world_raycast_all(Query *q, const Piece *cast, List *hits) {
  Search search;
  search_along(&search, q, cast);
  for (ItemId id; (id = next_masked(q, &search)) != NONE;) {
    RayHit hit;
    if (shape_raycast(cast, query_shape(q, id), &hit) && filter_passes(q, id))
      collide_at_hit(list_add(hits), &hit, cast, item_order(q->world, id));
  }
  list_sort(hits, time_order);
  ItemCollision *each = hits->items;
  for (size_t first = 0, end = 1; first < hits->count; first = end++) {
    while (end < hits->count && !times_are_apart(each[end - 1].collision.t, each[end].collision.t))
      end++;
    if (end - first > 1) sort_near_hits(q, cast, each + first, end - first);
  }
}
