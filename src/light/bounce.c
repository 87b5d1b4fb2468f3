#include "bounce.h"

#include "../primitive/convex.h"
#include "../world/item_notes.h"
#include "../world/seam.h"
#include "beam.h"
#include "beam_start.h"

typedef struct {
  Caster caster;     /* first, so that it leads back to the tracer */
  ItemNotes answers; /* of BeamAnswer */
  List to_cross;     /* of ItemId: what the beam may pass through, and has not yet met */
  List *path;        /* of BeamVertex */
} BeamTracer;

typedef struct {
  ItemId id;
  Response response;
} BeamAnswer;

/* Asks the filter only once about an item. A segment is cast several times over, and a filter that
 * changed its mind could let the beam out. */
static Response beam_response(BeamTracer *b, ItemId id) {
  if (!b->caster.query->ask) return GEOM2D_SLIDE;
  bool is_new;
  BeamAnswer *answer = item_note(&b->answers, id, &is_new);
  if (!is_new) return answer->response;
  answer->response = query_ask(b->caster.query, id, NULL);
  if (answer->response == GEOM2D_PASS_THROUGH) LIST_PUSH(&b->to_cross, ItemId, id);
  return answer->response;
}

/* GCC would inline this into a ray's cast on a guess, and then warn that a ray has no tracer. */
OUT_OF_LINE bool blocks_beam(Caster *c, ItemId id) {
  Response response = beam_response((BeamTracer *)c, id);
  return response != GEOM2D_IGNORE && response != GEOM2D_PASS_THROUGH;
}

static void add_beam_vertex(BeamTracer *b, Vec at, ItemId id) {
  BeamVertex vertex = {at, id};
  LIST_PUSH(b->path, BeamVertex, vertex);
}

/* Lists what the beam passes through between two points. Whatever lies before a segment's first
 * wall has been asked about in the search for that wall. */
OUT_OF_LINE void add_crossings(BeamTracer *b, Piece way) {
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

/* The most that SPAWN_OFFSET takes a beam off its true line, there and back. */
INLINE double detour_bound(double magnitude) { return 4 * SPAWN_OFFSET * rounding_at(magnitude); }

/* A beam that goes into a corner should meet both walls at that very point, though its second
 * segment starts SPAWN_OFFSET away. So an impact that near the previous one is moved onto it. */
static void stay_at_corner(BeamImpact *impact, const BeamImpact *previous) {
  Vec corner = previous->hit.at;
  double magnitude = previous->magnitude;
  if (!previous->at_junction ||
      vec_max_norm(vec_sub(impact->hit.at, corner)) > detour_bound(magnitude))
    return;
  impact->hit.at = corner;
  impact->magnitude = magnitude;
  impact->at_junction = true;
}

/* Whether a segment is parallel to the wall that it hits, to within a detour over its length. */
static bool beam_grazes(Piece segment, const RayHit *hit) {
  return 4 * quarter_height(segment.a, segment.b, hit->normal) <=
         detour_bound(box_magnitude(piece_bounds(segment)));
}

/* Whether an impact is on the straight piece, or the outside of the round one, that the beam is
 * leaving. Only a segment whose far end was rounded into that can do so. */
static bool is_same_wall(const BeamImpact *impact, const BeamImpact *previous) {
  const RayHit *hit = &impact->hit, *last = &previous->hit;
  return impact->id == previous->id && (last->kind != ON_ROUND || last->side > 0) &&
         vec_equal(hit->wall.a, last->wall.a) && vec_equal(hit->wall.b, last->wall.b);
}

/* A beam whose source is on a solid was started just outside it (beam_start.h). If it hits that
 * same wall, this puts the impact at the source. */
static void return_to_source(BeamImpact *impact, Piece segment, Vec source) {
  RayHit *hit = &impact->hit;
  Reach radius = reach_of(hit->kind == ON_ROUND ? hit->radius : 0);
  if (!vec_equal(source, segment.a) && vertex_gap_sign(&hit->wall, source, &radius) == 0)
    hit->at = source;
}

static Flaw trace_beam(BeamTracer *b, Piece segment, uint32_t limit) {
  BeamImpact impact, previous = {.id = NONE};
  double lift = 0; /* of the far end, off a wall that the beam only grazes */
  bool has_detour = !vec_equal(segment.a, b->caster.source);
  while (beam_cast(&b->caster, segment, &impact)) {
    stay_at_corner(&impact, &previous);
    Vec next = beam_spawn_point(&b->caster, segment, &impact), normal = impact.hit.normal;
    add_crossings(b, piece_between(segment.a, impact.hit.at));
    has_detour |= impact.at_junction;
    if ((has_detour && beam_grazes(segment, &impact.hit)) || is_same_wall(&impact, &previous)) {
      lift = greater(2 * lift, least_step(box_magnitude(piece_bounds(segment))));
      segment.b = vec_step(segment.b, normal, lift);
    } else {
      return_to_source(&impact, segment, b->caster.source);
      Vec at = impact.hit.at; /* as a vertex, it must not lie beyond any wall */
      add_beam_vertex(b, is_in_view(&b->caster, segment.a, at) ? at : next, impact.id);
      if (impact.hit.t == 1 || limit-- == 0 || beam_response(b, impact.id) == GEOM2D_STOP)
        return VALID;
      segment.b = vec_step(segment.b, normal, -8 * quarter_height(segment.b, at, normal));
      previous = impact;
      lift = 0;
    }
    if (!vec_is_finite(segment.b)) return TOO_LARGE;
    b->caster.source = segment.a = next;
  }
  add_crossings(b, segment);
  add_beam_vertex(b, segment.b, NONE);
  return VALID;
}

INTERNAL Flaw world_bounce(Query *q, Piece beam, uint32_t limit, List *path) {
  BeamTracer b;
  b.caster = (Caster){q, blocks_beam, beam.a};
  b.path = path;
  item_notes_open(&b.answers, &q->scratch, sizeof(BeamAnswer));
  list_open(&b.to_cross, &q->scratch, sizeof(ItemId));
  add_beam_vertex(&b, beam.a, NONE);
  ItemId in_the_way = leave_solids(&b.caster, &beam);
  if (in_the_way != NONE) add_beam_vertex(&b, beam.a, in_the_way);
  Flaw flaw = in_the_way == NONE ? trace_beam(&b, beam, limit) : VALID;
  list_close(&b.to_cross);
  item_notes_close(&b.answers);
  return flaw;
}
