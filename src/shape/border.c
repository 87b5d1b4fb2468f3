#include "border.h"

#include "../arrangement/meetings.h"
#include "edge_walk.h"
#include "solid_view.h"

/* In steps of a ray past one edge: a plane sweep's cost for each edge, and that of a walk. */
enum { STEPS_TO_SWEEP = 16, STEPS_TO_WALK = 128 };

typedef struct {
  OutlineQuery query;
  BorderVisitor *visitor;
  LocationCache caches[2];
  Scratch *scratch;
  int64_t steps_left;
  bool has_inside_left; /* of the last subsegment */
} Tracer;

static bool trace_subsegment(const EdgeWalk *walk, OutlineQuery *query) {
  Tracer *t = (Tracer *)query;
  if (!is_border(walk, query) || walk->in[1].earlier > 0) return false;
  const Vec path[2] = {walk->from->at, walk->to->at};
  t->has_inside_left = walk->in[1].inside == (perturbed_side(piece_span(walk->segment)) > 0);
  t->visitor->visit(t->visitor, path, 1, t->has_inside_left);
  if (walk->from->crossing || walk->to->crossing) /* the rest stands for the rounding itself */
    t->visitor->rounded_length +=
        vec_max_norm(vec_sub(path[1], path[0])) + 0x1p-50 * vec_max_norm(path[0]);
  return false;
}

/* It casts the walk's ray itself, to count the steps. */
static void trace_edge(Tracer *t, uint32_t i) {
  LocationCache *cache = &t->caches[1];
  Outline *o = cache->shape->outline;
  if (!vec_equal(cache->at, o->vertices[i])) {
    Location location = tree_locate(o, o->vertices[i]);
    *cache = (LocationCache){cache->shape, o->vertices[i], location.inside};
    t->steps_left -= location.edges_seen;
  }
  t->steps_left -= STEPS_TO_WALK;
  walk_piece(&t->query, t->caches, i, t->scratch);
}

/* An edge may double back along its neighbour. One of the two then has a neighbour that meets the
 * other, unless the ring is a flat triangle. */
INLINE bool is_clear(const Outline *o, const bool *meets, uint32_t before, uint32_t i) {
  return !(meets[before] | meets[i] | meets[o->next[i]]);
}

static void trace_ring(Tracer *t, uint32_t start, uint32_t end, const bool *meets) {
  const Outline *o = t->caches[1].shape->outline;
  const Vec *v = o->vertices;
  bool is_flat = end - start == 3 && !piece_side(outline_edge(o, start), v[start + 2]);
  for (uint32_t i = start, after; i < end && t->steps_left >= 0; i = after) {
    trace_edge(t, i);
    after = i + 1;
    if (is_flat || !is_clear(o, meets, i > start ? i - 1 : end - 1, i)) continue;
    while (after < end && is_clear(o, meets, after - 1, after)) after++;
    if (after == i + 1) continue;
    const Vec last[2] = {v[after - 1], v[o->next[after - 1]]};
    t->visitor->visit(t->visitor, v + i + 1, after - i - 2, t->has_inside_left);
    t->visitor->visit(t->visitor, last, 1, t->has_inside_left);
  }
}

INTERNAL OWN_FRAME bool polygon_trace_border(const Shape *polygon, BorderVisitor *visitor,
                                             Scratch *scratch) {
  enum { FEW_WALKS = 8, WALKS_FOR_A_MEETING = 4 };
  const Outline *o = polygon->outline;
  ASSERT(o->closed && outline_has_tree(o));
  uint32_t walks = FEW_WALKS + o->edges / (STEPS_TO_WALK / STEPS_TO_SWEEP);
  if (o->rings > walks) return false;
  List memory;
  bool *meets = list_open_array(&memory, scratch, sizeof *meets, o->edges);
  Tracer t = {.query = {trace_subsegment, NULL, OWN_SIDES, EVERYWHERE, NULL, NULL},
              .visitor = visitor,
              .caches = {location_cache_of(NULL), location_cache_of(polygon)},
              .scratch = scratch,
              .steps_left = 2 * (int64_t)walks * STEPS_TO_WALK};
  bool are_few = rings_mark_meetings(outline_view(o), meets,
                                     (walks - o->rings) / WALKS_FOR_A_MEETING, scratch);
  for (uint32_t ring = 0; are_few && ring < o->rings; ring++)
    trace_ring(&t, o->ring_starts[ring], o->ring_starts[ring + 1], meets);
  list_close(&memory);
  return are_few && t.steps_left >= 0;
}
