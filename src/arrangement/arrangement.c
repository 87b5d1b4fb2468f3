#include "arrangement.h"

#include "../base/sort.h"
#include "boundary_corners.h"
#include "event_sort.h"
#include "plane_sweep.h"

/* Sets up the cursors, and sorts the chains' points into the queue of vertex events. `words` has
 * room for two for each point. */
static void plane_sweep_sort_events(PlaneSweep *s, uint32_t *words) {
  const List *points = &s->chains->points;
  const Chain *chains = s->chains->chains.items;
  s->points = points->items;
  s->chain_of = words;
  for (uint32_t i = 0; i < s->chains->chains.count; i++) {
    s->cursors[i] = (ChainCursor){s->points + chains[i].last, NULL, chains[i].weight};
    for (uint32_t point = chains[i].first; point <= chains[i].last; point++) words[point] = i;
  }
  s->first = s->next = words += points->count;
  s->end = words + points->count;
  if (points->count) sort_event_points(words, s->points, (uint32_t)points->count, points->scratch);
}

static int cut_event_order(const void *a, const void *b) {
  return events_compare(&((const CutEvent *)a)->point, &((const CutEvent *)b)->point);
}

/* Opens and fills the queue of cuts, and takes the points that they cut off out of that of
 * vertices. */
static void plane_sweep_sort_cuts(PlaneSweep *s, List *queue) {
  const Chains *c = s->chains;
  list_open(queue, c->cuts.scratch, sizeof(CutEvent));
  CutEvent *events = list_reserve(queue, c->cuts.count);
  s->cut = events;
  s->cuts_end = events + c->cuts.count;
  if (c->cuts.count == 0) return;
  for (const ChainCut *cut = c->cuts.items; queue->count < c->cuts.count; cut++) {
    EventPoint point = {cut->at, chain_end_edge(c, cut->ends[0]), chain_end_edge(c, cut->ends[1])};
    events[queue->count++] = (CutEvent){point, cut->ends};
  }
  list_sort(queue, cut_event_order);
  uint32_t *kept = s->next;
  for (const uint32_t *point = s->next; point < s->end; point++) {
    const Chain *chain = (const Chain *)c->chains.items + s->chain_of[*point];
    *kept = *point;
    kept += !(chain->is_cut[0] && *point == chain->first) &&
            !(chain->is_cut[1] && *point == chain->last);
  }
  s->end = kept;
}

/* Allocates, runs and frees one sweep. The caller has set `chains`, `region`, `boundary`, `visitor`
 * and the limits on crossings and corners. */
static SweepOutcome plane_sweep_all(PlaneSweep *s) {
  Scratch *scratch = s->chains->points.scratch;
  size_t count = s->chains->chains.count;
  List by_chain, by_point, cuts;
  s->cursors = list_open_array(
      &by_chain, scratch, sizeof(ChainCursor) + sizeof(ActiveEdge) + sizeof(StatusNode), count);
  s->active_pool = (ActiveEdge *)(s->cursors + count);
  plane_sweep_sort_events(
      s, list_open_array(&by_point, scratch, 2 * sizeof(uint32_t), s->chains->points.count));
  plane_sweep_sort_cuts(s, &cuts);
  /* The sentinels' edges are beyond all others, which comparing heights alone shows. */
  s->limits[0] = s->limits[1] = vec(0, -HUGE_VAL);
  s->limits[2] = s->limits[3] = vec(0, HUGE_VAL);
  s->bottom = (ActiveEdge){.edge = s->limits, .corner = NONE};
  s->top = (ActiveEdge){.edge = s->limits + 2, .corner = NONE};
  status_open(&s->status, &s->bottom.item, &s->top.item, (StatusNode *)(s->active_pool + count));
  s->freed = NULL;
  s->crossings.most_active = 0;
  s->discarded_corners = 0;
  list_open(&s->crossings.events, scratch, sizeof(CrossingEvent));
  list_open(&s->outgoing, scratch, sizeof(OutgoingEdge));
  list_open(&s->incidents, scratch, sizeof(IncidentEdge));
  SweepOutcome outcome = plane_sweep_run(s);
  list_close(&s->incidents);
  list_close(&s->outgoing);
  list_close(&s->crossings.events);
  list_close(&cuts);
  list_close(&by_point);
  list_close(&by_chain);
  /* NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): `s` is not swept again */
  return outcome;
}

/* A boundary may have this many corners more than the chains have points before it is counted. */
enum { UNCOUNTED_CORNERS = 1 << 20 };

static void boundary_start(Boundary *b) {
  const List *bypasses = &b->chains->bypasses;
  b->corners.count = b->crossings.count = b->junctions = 0;
  size_t points = b->chains->points.count;
  list_reserve(&b->corners, points < UNCOUNTED_CORNERS ? points : UNCOUNTED_CORNERS);
  for (uint32_t i = 0; i < bypasses->count; i++) {
    const Bypass *bypass = (const Bypass *)bypasses->items + i;
    boundary_add_corner(b, vec(0, 0));
    if (bypass->is_closed && bypass->way) boundary_link(b, i, i, true);
  }
}

INTERNAL SweepOutcome arrange(Boundary *boundary, Region region, SweepLimits limits) {
  PlaneSweep s;
  s.chains = boundary->chains;
  s.boundary = boundary;
  s.region = region;
  s.visitor = NULL;
  s.most_corners = s.chains->points.count + s.chains->bypasses.count + UNCOUNTED_CORNERS;
  do {
    boundary_start(boundary);
    s.left = limits;
    SweepOutcome outcome = plane_sweep_all(&s);
    if (outcome != ARRANGED) return outcome;
    if (s.discarded_corners + boundary->corners.count > MAX_COUNT) return TOO_MANY_CORNERS;
    s.most_corners = SIZE_MAX;
  } while (s.discarded_corners);
  boundary_trace(boundary);
  return ARRANGED;
}

INTERNAL void arrangement_visit(SweepVisitor *visitor, const Chains *chains, Region region) {
  PlaneSweep s;
  s.chains = chains;
  s.boundary = NULL;
  s.region = region;
  s.visitor = visitor;
  s.left = ANY_CROSSINGS;
  plane_sweep_all(&s);
}
