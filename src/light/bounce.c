#include "bounce.h"

#include "../world/item_notes.h"
#include "../world/seam.h"
#include "beam.h"
#include "beam_start.h"

typedef struct {
  Caster caster;     /* first, so that it leads back to the beam */
  ItemNotes answers; /* of BeamAnswer */
  List to_cross;     /* of ItemId: what the beam may pass through, and has not yet met */
  List *path, *met;
} Bouncing;

typedef struct {
  ItemId id;
  Response response;
} BeamAnswer;

/* A leg is cast several times over, and a filter that changed its mind could let the beam out. */
static Response beam_response(Bouncing *b, ItemId id) {
  if (!b->caster.query->ask) return GEOM2D_SLIDE;
  bool is_new;
  BeamAnswer *answer = item_note(&b->answers, id, &is_new);
  if (!is_new) return answer->response;
  answer->response = query_ask(b->caster.query, id, NULL);
  if (answer->response == GEOM2D_PASS_THROUGH) LIST_PUSH(&b->to_cross, ItemId, id);
  return answer->response;
}

static bool blocks_beam(Caster *c, ItemId id) {
  Response response = beam_response((Bouncing *)c, id);
  return response != GEOM2D_IGNORE && response != GEOM2D_PASS_THROUGH;
}

static void add_beam_vertex(Bouncing *b, Vec at, ItemId id) {
  LIST_PUSH(b->path, Vec, at);
  LIST_PUSH(b->met, uint64_t, id);
}

/* Lists what the beam passes through between two points. Whatever lies before a leg's first wall
 * has been asked about in the search for that wall. */
OUT_OF_LINE void add_crossings(Bouncing *b, Piece way) {
  if (!b->to_cross.count || piece_is_point(way)) return;
  Query *q = b->caster.query;
  List hits;
  list_open(&hits, &q->scratch, sizeof(CastHit));
  ItemId *ids = b->to_cross.items;
  size_t kept = 0;
  for (size_t i = 0; i < b->to_cross.count; i++) {
    CastHit next = {.cast = &way, .order = item_order(q->world, ids[i])};
    if (item_raycast(&b->caster, &way, ids[i], &next.hit)) LIST_PUSH(&hits, CastHit, next);
    else ids[kept++] = ids[i];
  }
  b->to_cross.count = kept;
  sort_cast_hits(&hits);
  for (CastHit *next = hits.items, *end = next + hits.count; next < end; next++)
    add_beam_vertex(b, hit_collision(&next->hit, &way).point, (ItemId)next->order);
  list_close(&hits);
}

/* How far a point stands out from another along a unit vector, in quarters so as not to overflow.
 */
static double quarters_above(Vec point, Vec origin, Vec unit) {
  return vec_dot(vec_sub(vec_times(point, 0.25), vec_times(origin, 0.25)), unit);
}

/* The most that the clearance at a junction takes a beam off its true line, there and back. */
INLINE double detour_at(double magnitude) { return 4 * CLEARANCE * rounding_at(magnitude); }

/* A beam that goes into a corner meets both walls there, though it set off again from further out.
 */
static void stay_at_corner(Strike *strike, const Strike *left) {
  Vec corner = left->hit.at;
  double magnitude = left->magnitude;
  if (!left->at_junction || vec_max_norm(vec_sub(strike->hit.at, corner)) > detour_at(magnitude))
    return;
  strike->hit.at = corner;
  strike->magnitude = magnitude;
  strike->at_junction = true;
}

/* Whether a leg runs along what it strikes, and only closes on it by a detour. */
static bool runs_along(Piece leg, const RayHit *hit) {
  return 4 * quarters_above(leg.a, leg.b, hit->normal) <=
         detour_at(box_magnitude(piece_bounds(leg)));
}

/* Whether a strike is on the straight piece, or the outside of the round one, that the beam is
 * leaving. Only a leg whose far end was rounded into that can do so. */
static bool is_same_wall(const Strike *strike, const Strike *left) {
  const RayHit *hit = &strike->hit, *last = &left->hit;
  return strike->id == left->id && (last->kind != ON_ROUND || last->side > 0) &&
         vec_equal(hit->wall.a, last->wall.a) && vec_equal(hit->wall.b, last->wall.b);
}

/* A beam that was set off from just outside a solid meets it again where it was told to start. */
static void return_to_source(Strike *strike, Piece leg, Vec source) {
  RayHit *hit = &strike->hit;
  Reach radius = reach_of(hit->kind == ON_ROUND ? hit->radius : 0);
  if (!vec_equal(source, leg.a) && piece_gap_sign(hit->wall, source, radius) == 0) hit->at = source;
}

static Flaw follow_beam(Bouncing *b, Piece leg, uint32_t limit) {
  Strike strike, left = {.id = NONE};
  double lift = 0; /* of the far end, off a wall that the beam only grazes */
  bool has_detour = !vec_equal(leg.a, b->caster.source);
  while (leg_strike(&b->caster, leg, &strike)) {
    stay_at_corner(&strike, &left);
    Vec next = leave_strike(&b->caster, leg, &strike), normal = strike.hit.normal;
    add_crossings(b, piece_between(leg.a, strike.hit.at));
    has_detour |= strike.at_junction;
    if ((has_detour && runs_along(leg, &strike.hit)) || is_same_wall(&strike, &left)) {
      lift = greater(2 * lift, least_step(box_magnitude(piece_bounds(leg))));
      leg.b = vec_step(leg.b, normal, lift);
    } else {
      return_to_source(&strike, leg, b->caster.source);
      Vec at = strike.hit.at; /* as a vertex, it must not lie beyond any wall */
      add_beam_vertex(b, is_in_view(&b->caster, leg.a, at) ? at : next, strike.id);
      if (strike.hit.t == 1 || limit-- == 0 || beam_response(b, strike.id) == GEOM2D_STOP)
        return VALID;
      leg.b = vec_step(leg.b, normal, -8 * quarters_above(leg.b, at, normal));
      left = strike;
      lift = 0;
    }
    if (!vec_is_finite(leg.b)) return TOO_LARGE;
    b->caster.source = leg.a = next;
  }
  add_crossings(b, leg);
  LIST_PUSH(b->path, Vec, leg.b);
  return VALID;
}

INTERNAL Flaw world_bounce(Query *q, Piece beam, uint32_t limit, List *path, List *met) {
  Bouncing b;
  b.caster = (Caster){q, blocks_beam, beam.a};
  b.path = path;
  b.met = met;
  item_notes_open(&b.answers, &q->scratch, sizeof(BeamAnswer));
  list_open(&b.to_cross, &q->scratch, sizeof(ItemId));
  LIST_PUSH(path, Vec, beam.a);
  ItemId in_the_way = leave_solids(&b.caster, &beam);
  if (in_the_way != NONE) add_beam_vertex(&b, beam.a, in_the_way);
  Flaw flaw = in_the_way == NONE ? follow_beam(&b, beam, limit) : VALID;
  list_close(&b.to_cross);
  item_notes_close(&b.answers);
  return flaw;
}
