#include "hull_sweep.h"

#include "../shape/convex.h"
#include "../shape/locate.h"
#include "mover.h"

/* The first hit so far. */
typedef struct {
  Collision collision; /* until there is one, its t is 1 */
  uint64_t order;      /* its item's serial, and then its piece; until then, UINT64_MAX */
  bool is_at_vertex;   /* of the obstacle */
  bool is_in_doubt;    /* a piece was unsure, or all but tied on another surface */
} Lead;

typedef struct {
  HullCast cast;
  Box bounds;      /* of the mover at the start, with room for the margin */
  double forgiven; /* a depth that is well within what a Mover's cast forgives */
  Lead lead;
  bool is_second_look;
} HullSweep;

ALWAYS_INLINE bool hull_sweep_open(HullSweep *s, const Shape *mover, Vec by) {
  if (!shape_as_hull(mover, &s->cast.hull) || !hull_cast_open(&s->cast, by, 1)) return false;
  const Hull *h = &s->cast.hull;
  Box core = {{lane_of(h->low, 0), lane_of(h->low, 1)}, {lane_of(h->high, 0), lane_of(h->high, 1)}};
  double margin = HULL_MARGIN * (h->magnitude + s->cast.speed);
  s->bounds = box_grown(core, h->radius + margin);
  s->forgiven = CAST_SHARE / 4 * ROUNDING * h->magnitude;
  s->lead.collision.t = 1;
  s->lead.order = UINT64_MAX;
  s->lead.is_at_vertex = s->lead.is_in_doubt = s->is_second_look = false;
  /* A thinner mover takes less for rounding: see MAX_ROUNDING_SHARE. */
  return least_lane(doubles_sub(h->high, h->low)) + 2 * h->radius > margin;
}

/* Where the arc round a vertex ends, a Mover would take the hit for one on the side. */
INLINE bool is_at_vertex(const HullHit *hit) {
  return hit->facet.b_from == hit->facet.b_to && hit->room > hit->margin;
}

INLINE bool is_along_axis(Vec normal) { return normal.x == 0 || normal.y == 0; }

/* Takes a hit that is too near to the first to be plainly before it or after. If both are on one
 * level or upright surface, as those on the tiles of a floor are, or at one vertex, the earlier in
 * order leads. Among slanted sides, a Mover also weighs whose normal is the surer. */
OUT_OF_LINE void take_tie(HullSweep *s, Collision tie, const HullHit *hit, uint64_t order) {
  const Collision *lead = &s->lead.collision;
  bool shares_vertex =
      s->lead.is_at_vertex && is_at_vertex(hit) && vec_equal(tie.point, lead->point);
  s->lead.is_in_doubt |= !vec_equal(tie.normal, lead->normal) ||
                         !(is_along_axis(tie.normal) || shares_vertex) ||
                         fabs(tie.t - lead->t) * hit->rate > s->forgiven;
  if (order > s->lead.order) return;
  s->lead.collision = tie;
  s->lead.order = order;
  s->lead.is_at_vertex = is_at_vertex(hit);
}

/* A gap across a slanted side errs by a rounding of the side's far end. On a long enough wall, that
 * is more than a Mover takes for rounding. */
ALWAYS_INLINE bool is_coarse_hit(const HullCast *c, const Hull *obstacle, const HullHit *hit) {
  return obstacle->magnitude > MAX_MAGNITUDE_RATIO * (c->hull.magnitude + hit->t * c->speed) &&
         !is_along_axis(hit->facet.normal);
}

INLINE bool doubt_lead(HullSweep *s) { return s->lead.is_in_doubt = true; }

/* This and the next two keep the lead up to date, and return false for a sure miss. */
static bool meet_hull(HullSweep *s, const Hull *obstacle, uint64_t order) {
  const HullCast *c = &s->cast;
  if (bounds_gap(&c->hull, c->move, obstacle) >= -s->forgiven || order == s->lead.order)
    return false;
  HullHit hit;
  CastOutcome outcome = hull_cast(c, obstacle, s->lead.collision.t, &hit);
  if (outcome == SURE_MISS) return false;
  bool rests_on_it = outcome == HIT_NEAR_START && fabs(hit.t) * hit.rate <= s->forgiven &&
                     hit.rate > 2 * hit.margin;
  if (rests_on_it) hit.t = 0;
  if ((outcome != SURE_HIT && !rests_on_it) || is_coarse_hit(c, obstacle, &hit))
    return doubt_lead(s);
  /* Hits are told apart by the mover's margin, which is the same whichever of them came first. */
  double ahead = (s->lead.collision.t - hit.t) * hit.rate;
  double margin = lesser(hit.margin, HULL_MARGIN * (c->hull.magnitude + hit.t * c->speed));
  if (ahead < -margin) return false;
  Collision collision = hull_collision(&s->cast, obstacle, &hit);
  if (ahead > margin) s->lead = (Lead){collision, order, is_at_vertex(&hit), s->lead.is_in_doubt};
  else take_tie(s, collision, &hit, order);
  return true;
}

ALWAYS_INLINE bool edge_as_hull(const Outline *o, uint32_t edge, Hull *h) {
  return hull_of_segment(h, &o->vertices[edge], &o->vertices[o->next[edge]], 0);
}

OUT_OF_LINE bool meet_edges(HullSweep *s, const Shape *obstacle, uint64_t order) {
  Box swept =
      box_union(s->bounds, box_moved(s->bounds, vec_times(s->cast.move, s->lead.collision.t)));
  if (!boxes_meet(inlined_bounds(obstacle), swept) ||
      shape_clearance(obstacle, swept) == CLEAR_OUTSIDE)
    return false;
  if (is_one_obstacle(obstacle) || shape_encloses(obstacle, s->cast.hull.vertices[0]))
    return doubt_lead(s);
  bool matters = false;
  Scan scan;
  scan_cast(&scan, obstacle, s->bounds, span_of(s->cast.move), s->lead.collision.t, swept);
  for (Piece edge; scan_next(&scan, &edge);) {
    Hull hull;
    if (edge_as_hull(obstacle->outline, scan.index, &hull) ? meet_hull(s, &hull, order | scan.index)
                                                           : doubt_lead(s)) {
      matters = true;
      scan_limit(&scan, s->lead.collision.t);
    }
  }
  return matters;
}

ALWAYS_INLINE bool meet_shape(HullSweep *s, const Shape *obstacle, uint32_t serial) {
  Hull hull;
  uint64_t order = (uint64_t)serial << 32;
  return LIKELY(shape_as_hull(obstacle, &hull)) ? meet_hull(s, &hull, order)
                                                : meet_edges(s, obstacle, order);
}

/* A piece that was unsure when the index gave it may be plainly behind a hit that came later. So
 * all are met once more, and the outcome does not depend on their order. Returns whether to do
 * that. */
INLINE bool starts_second_look(HullSweep *s) {
  if (LIKELY(!s->lead.is_in_doubt) || s->is_second_look || s->lead.order == UINT64_MAX)
    return false;
  s->lead.is_in_doubt = false;
  return s->is_second_look = true;
}

INLINE CastOutcome hull_sweep_close(const HullSweep *s, Collision *collision) {
  if (s->lead.is_in_doubt) return UNSURE;
  if (s->lead.order == UINT64_MAX) return SURE_MISS;
  *collision = s->lead.collision;
  return SURE_HIT;
}

OUT_OF_LINE CastOutcome hull_sweep_edges(const Shape *mover, Vec by, const Shape *obstacle,
                                         Collision *collision) {
  HullSweep s;
  if (shape_is_convex(obstacle) || !hull_sweep_open(&s, mover, by)) return UNSURE;
  do meet_edges(&s, obstacle, 0);
  while (starts_second_look(&s));
  return hull_sweep_close(&s, collision);
}

/* From an overlap, a move hits at once if it runs against the way out. */
OUT_OF_LINE CastOutcome leads_deeper(const Shape *mover, const HullCast *c, const Shape *obstacle,
                                     const Hull *fixed, const HullHit *hit, Collision *collision) {
  double rate = -vec_dot(hit->facet.normal, c->move);
  if (fabs(rate) <= HULL_MARGIN * c->speed ||
      !is_only_way_out(&c->hull, fixed, &hit->facet, hit->margin))
    return UNSURE;
  if (rate < 0) return SURE_MISS;
  *collision = (Collision){0, shape_position(mover), hit->facet.normal};
  find_shared_point(mover, obstacle, &collision->point);
  return SURE_HIT;
}

INTERNAL CastOutcome hull_sweep(const Shape *mover, Vec by, const Shape *obstacle,
                                Collision *collision) {
  Hull fixed;
  if (!shape_as_hull(obstacle, &fixed)) return hull_sweep_edges(mover, by, obstacle, collision);
  HullCast cast;
  if (!shape_as_hull(mover, &cast.hull) || !hull_cast_open(&cast, by, 1)) return UNSURE;
  HullHit hit;
  CastOutcome outcome = hull_cast(&cast, &fixed, 1, &hit);
  if (outcome == OVERLAPS) return leads_deeper(mover, &cast, obstacle, &fixed, &hit, collision);
  if (outcome == HIT_NEAR_START) return UNSURE;
  if (outcome == HIT_NEAR_END) outcome = settle_end(&cast, &fixed, &hit);
  if (outcome == SURE_HIT) *collision = hull_collision(&cast, &fixed, &hit);
  return outcome;
}

INTERNAL bool hull_sweep_piece(const Shape *mover, Vec by, const Shape *obstacle, uint32_t piece,
                               Collision *collision) {
  HullSweep s;
  Hull hull;
  if (!(piece == WHOLE ? shape_as_hull(obstacle, &hull)
                       : edge_as_hull(obstacle->outline, piece, &hull)) ||
      !hull_sweep_open(&s, mover, by))
    return false;
  meet_hull(&s, &hull, 0);
  return hull_sweep_close(&s, collision) == SURE_HIT;
}

ALWAYS_INLINE void meet_items(HullSweep *s, Query *q, ItemId *id) {
  Search search;
  search_cast(&search, query_tree(q), s->bounds, span_of(s->cast.move), s->lead.collision.t,
              q->mask);
  for (ItemId next; (next = next_masked(q, &search)) != NONE;) {
    const Item *item = &q->world->items[next];
    Lead before = s->lead;
    if (!meet_shape(s, &item->shape, item->serial)) continue;
    if (!filter_passes(q, next)) {
      s->lead = before;
    } else if (s->lead.order >> 32 == item->serial) {
      *id = next;
      search_limit(&search, s->lead.collision.t);
    }
  }
}

INTERNAL CastOutcome hull_sweep_world(Query *q, const Shape *mover, Vec by, Collision *collision,
                                      ItemId *id) {
  HullSweep s;
  if (!hull_sweep_open(&s, mover, by)) return UNSURE;
  do meet_items(&s, q, id);
  while (starts_second_look(&s));
  return hull_sweep_close(&s, collision);
}
