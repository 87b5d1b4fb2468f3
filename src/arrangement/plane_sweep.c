#include "plane_sweep.h"

#include "../base/sort.h"
#include "boundary_corners.h"

INLINE ActiveEdge *active_new(PlaneSweep *s, const Vec *edge) {
  ActiveEdge *active = s->freed;
  if (active) {
    s->freed = active_above(active);
  } else {
    active = &s->active_pool[s->crossings.most_active];
    active->index = (uint32_t)s->crossings.most_active++;
    active->is_queued = false;
  }
  active->edge = edge;
  active->weight = (Winding){{0, 0}};
  active->edges = 0;
  return active;
}

INLINE void active_free(PlaneSweep *s, ActiveEdge *active) {
  active->edge = NULL;
  active->item.above = (StatusItem *)s->freed;
  s->freed = active;
}

static bool active_is_under(const StatusItem *item, const void *point) {
  const Vec *edge = ((const ActiveEdge *)item)->edge;
  const EventPoint *event = point;
  return (event->p ? event_side(event, edge) : turn_sign(edge[0], edge[1], edge[0], event->at)) > 0;
}

/* Whether an event point is on an edge, which must be active when the sweep line is at
 * that point. */
INLINE bool active_holds(const ActiveEdge *active, const EventPoint *event) {
  const Vec *edge = active->edge;
  if ((int)(event->at.y < edge_bottom(edge)) | (event->at.y > edge_top(edge))) return false;
  if (event->p) return edge == event->p || edge == event->q || event_side(event, edge) == 0;
  return vec_equal(edge[1], event->at) || orientation(edge[0], edge[1], event->at) == 0;
}

static int slope_order(const void *a, const void *b) {
  return edges_turn(((const OutgoingEdge *)b)->edge, ((const OutgoingEdge *)a)->edge);
}

/* Removes the active edges between `below` and `above`, which all reach the event point. Those on
 * the boundary are listed in `incidents`, and those that go on past the point in `outgoing`. */
static void plane_sweep_remove_arriving(PlaneSweep *s, ActiveEdge *below, const ActiveEdge *above) {
  for (const ActiveEdge *active = active_above(below); active != above;
       active = active_above(active))
    if (active->corner != NONE) LIST_PUSH(&s->incidents, IncidentEdge, arriving_edge(active));
  for (ActiveEdge *active; (active = active_below(above)) != below;) {
    status_remove(&s->status, &active->item);
    if (active->edges == 0) active_free(s, active);
    else LIST_PUSH(&s->outgoing, OutgoingEdge, (OutgoingEdge){active->edge, NULL, active});
  }
}

/* Returns one active edge for some outgoing edges that have the same slope. */
static ActiveEdge *plane_sweep_merge(PlaneSweep *s, const OutgoingEdge *first,
                                     const OutgoingEdge *end) {
  ActiveEdge *active = end[-1].active ? end[-1].active : active_new(s, first->edge);
  for (const OutgoingEdge *d = first; d < end && d->cursor; d++) {
    if (d->edge != active->edge && vec_compare(d->edge[1], active->edge[1]) > 0)
      active->edge = d->edge;
    active->weight = winding_add(active->weight, d->cursor->weight);
    active->edges++;
    d->cursor->active = active;
  }
  return active;
}

/* Inserts the outgoing edges above `below`, in order of slope. The sort is stable, so among edges
 * of one slope, the one that was active already comes last. */
static void plane_sweep_insert_outgoing(PlaneSweep *s, ActiveEdge *below, Winding under) {
  OutgoingEdge *d = s->outgoing.items, *end = d + s->outgoing.count;
  int order = end - d == 2 ? slope_order(d, d + 1) : 0;
  if (order > 0) {
    OutgoingEdge swapped = d[0];
    d[0] = d[1];
    d[1] = swapped;
  }
  if (end - d > 2) list_sort(&s->outgoing, slope_order);
  while (d < end) {
    const OutgoingEdge *first = d++;
    while (d < end && order == 0 && slope_order(first, d) == 0) d++;
    ActiveEdge *active = plane_sweep_merge(s, first, d);
    status_insert(&s->status, &active->item, &below->item);
    if (active_update_winding(active, under, s->region))
      LIST_PUSH(&s->incidents, IncidentEdge, leaving_edge(active));
    below = active;
    under = active->winding;
  }
}

/* The winding numbers under an event point, where edges that are not in the sweep may lie between
 * that and `below`. They follow from those over the edges that arrive. If none does, it takes a ray
 * to find them. */
OUT_OF_LINE Winding winding_among_near(PlaneSweep *s, const EventPoint *event,
                                       const ActiveEdge *below, const ActiveEdge *above) {
  if (active_above(below) == above) {
    Vec foot = vec(event->at.x, s->chains->floor);
    bool is_next = below != &s->bottom && foot.y < HUGE_VAL &&
                   orientation(below->edge[0], below->edge[1], foot) < 0;
    return is_next ? below->winding : winding_left_of(s->chains->all, event->at);
  }
  Winding w = active_below(above)->winding;
  for (const ActiveEdge *active = active_above(below); active != above;
       active = active_above(active))
    w = winding_sub(w, active->weight);
  for (const OutgoingEdge *d = s->outgoing.items, *end = d + s->outgoing.count; d < end; d++)
    w = winding_sub(w, d->cursor->weight);
  return w;
}

/* The general step, which moves the sweep line past any event point. `below` and `above` are
 * neighbours, or have only edges through the point between them. The chains that start an edge
 * there must be in `outgoing`. */
static void plane_sweep_pass(PlaneSweep *s, const EventPoint *event, ActiveEdge *below,
                             ActiveEdge *above) {
  while (active_holds(below, event)) below = active_below(below);
  while (active_holds(above, event)) above = active_above(above);
  if (s->visitor) s->visitor->visit(s->visitor, event, below, above, false);
  Winding under = s->chains->all ? winding_among_near(s, event, below, above) : below->winding;
  plane_sweep_remove_arriving(s, below, above);
  size_t arriving = s->incidents.count;
  plane_sweep_insert_outgoing(s, below, under);
  if (s->visitor) s->visitor->visit(s->visitor, event, below, above, true);
  else if (s->incidents.count)
    boundary_add_corners(s->boundary, event, s->incidents.items, arriving, s->incidents.count,
                         below);
  s->outgoing.count = s->incidents.count = 0;
  crossings_test(&s->crossings, below);
  if (active_below(above) != below) crossings_test(&s->crossings, active_below(above));
}

INLINE bool plane_sweep_is_at(const PlaneSweep *s, const uint32_t *next, Vec at) {
  return next < s->end && vec_equal(s->points[*next], at);
}

INLINE bool plane_sweep_may_cut_at(const PlaneSweep *s, Vec at) {
  return s->cut < s->cuts_end && vec_equal(s->cut->point.at, at);
}

/* Takes a chain's edge out of its active edge, and returns that. */
INLINE ActiveEdge *cursor_end_edge(const ChainCursor *cursor) {
  cursor->active->weight = winding_sub(cursor->active->weight, cursor->weight);
  cursor->active->edges--;
  return cursor->active;
}

/* Starts and ends the chains that are cut at an event point. Returns an active edge that reaches
 * the point, or else `holder`. */
static ActiveEdge *plane_sweep_take_cuts(PlaneSweep *s, const EventPoint *event,
                                         ActiveEdge *holder) {
  for (; s->cut < s->cuts_end && events_compare(&s->cut->point, event) == 0; s->cut++)
    for (const ChainEnd *end = s->cut->ends; end < s->cut->ends + 2; end++) {
      ChainCursor *cursor = s->cursors + end->chain;
      if (end->side) holder = cursor_end_edge(cursor);
      else
        LIST_PUSH(&s->outgoing, OutgoingEdge,
                  (OutgoingEdge){chain_end_edge(s->chains, *end), cursor, NULL});
    }
  return holder;
}

/* Moves past the next vertex or cut, for all the chains that have either there. */
static void plane_sweep_pass_input(PlaneSweep *s, const EventPoint *event) {
  ActiveEdge *holder = NULL;
  for (; !event->p && plane_sweep_is_at(s, s->next, event->at); s->next++) {
    const Vec *point = s->points + *s->next;
    ChainCursor *cursor = s->cursors + s->chain_of[*s->next];
    if (cursor->active) holder = cursor_end_edge(cursor);
    if (point != cursor->last)
      LIST_PUSH(&s->outgoing, OutgoingEdge, (OutgoingEdge){point, cursor, NULL});
  }
  if (plane_sweep_may_cut_at(s, event->at)) holder = plane_sweep_take_cuts(s, event, holder);
  ActiveEdge *below = holder ? active_below(holder)
                             : (ActiveEdge *)status_search(&s->status, active_is_under, event);
  plane_sweep_pass(s, event, below, active_above(holder ? holder : below));
}

/* The bypass that a chain joins at one of its points, or NONE. */
INLINE uint32_t bypass_at(const PlaneSweep *s, uint32_t point) {
  const Chain *chain = (const Chain *)s->chains->chains.items + s->chain_of[point];
  return point == chain->first ? chain->bypass[0] : point == chain->last ? chain->bypass[1] : NONE;
}

/* For an edge that starts where the sweep line is. */
static bool active_is_under_edge(const StatusItem *item, const void *edge) {
  const Vec *own = ((const ActiveEdge *)item)->edge, *other = edge;
  int side = orientation(own[0], own[1], other[0]);
  return (side ? side : edges_turn(own, other)) > 0;
}

static void plane_sweep_end_at_joint(PlaneSweep *s, ActiveEdge *active, uint32_t bypass) {
  if (active->corner != NONE) boundary_link(s->boundary, active->corner, bypass, active->inside);
  ActiveEdge *below = active_below(active);
  status_remove(&s->status, &active->item);
  active_free(s, active);
  crossings_test(&s->crossings, below);
}

/* A chain that runs to the left has its right side above it. */
static void plane_sweep_start_at_joint(PlaneSweep *s, ChainCursor *cursor, const Vec *edge,
                                       uint32_t bypass) {
  StatusItem *below = status_search(&s->status, active_is_under_edge, edge);
  OutgoingEdge leaving = {edge, cursor, NULL};
  ActiveEdge *active = plane_sweep_merge(s, &leaving, &leaving + 1);
  status_insert(&s->status, &active->item, below);
  Winding under = ((const Bypass *)s->chains->bypasses.items)[bypass].right;
  if (cursor->weight.of[0] + cursor->weight.of[1] < 0) under = winding_sub(under, cursor->weight);
  if (active_update_winding(active, under, s->region)) active->corner = bypass;
  crossings_test(&s->crossings, active_below(active));
  crossings_test(&s->crossings, active);
}

/* Moves past a joint. Any other chain that has a point there has a joint too, and has nothing to do
 * with this one. Those that end go first. */
OUT_OF_LINE void plane_sweep_pass_joints(PlaneSweep *s, Vec at) {
  for (const uint32_t *point = s->next; plane_sweep_is_at(s, point, at); point++) {
    ActiveEdge *active = s->cursors[s->chain_of[*point]].active;
    if (active) plane_sweep_end_at_joint(s, active, bypass_at(s, *point));
  }
  for (; plane_sweep_is_at(s, s->next, at); s->next++) {
    ChainCursor *cursor = s->cursors + s->chain_of[*s->next];
    ASSERT(bypass_at(s, *s->next) != NONE);
    if (!cursor->active)
      plane_sweep_start_at_joint(s, cursor, s->points + *s->next, bypass_at(s, *s->next));
  }
}

/* The fast path for a vertex in the middle of one chain, which meets nothing else there. Most are
 * such. Returns false, and changes nothing, for any other. */
INLINE bool plane_sweep_pass_bend(PlaneSweep *s) {
  const Vec *edge = s->points + *s->next;
  const ChainCursor *cursor = s->cursors + s->chain_of[*s->next];
  ActiveEdge *active = cursor->active;
  if (!active || edge == cursor->last || active->edge + 1 != edge || active->touches ||
      active_below(active)->touches || s->visitor || plane_sweep_is_at(s, s->next + 1, edge[0]) ||
      plane_sweep_may_cut_at(s, edge[0]))
    return false;
  active->edge = edge;
  if (active->corner != NONE && turn_sign(edge[-1], edge[0], edge[0], edge[1]) != 0) {
    uint32_t corner = boundary_add_corner(s->boundary, edge[0]);
    boundary_link(s->boundary, active->corner, corner, active->inside);
    active->corner = corner;
  }
  s->next++;
  crossings_test(&s->crossings, active_below(active));
  crossings_test(&s->crossings, active);
  return true;
}

/* The fast path for a crossing of just two edges, which change places in the status. */
static void plane_sweep_swap(PlaneSweep *s, const EventPoint *event, ActiveEdge *lower) {
  ActiveEdge *upper = active_above(lower), *below = active_below(lower);
  IncidentEdge incidents[4];
  size_t count = 0;
  if (lower->corner != NONE) incidents[count++] = arriving_edge(lower);
  if (upper->corner != NONE) incidents[count++] = arriving_edge(upper);
  size_t arriving = count;
  status_swap(&lower->item);
  if (active_update_winding(upper, winding_sub(lower->winding, lower->weight), s->region))
    incidents[count++] = leaving_edge(upper);
  if (active_update_winding(lower, upper->winding, s->region))
    incidents[count++] = leaving_edge(lower);
  if (count) boundary_add_corners(s->boundary, event, incidents, arriving, count, below);
  crossings_test(&s->crossings, below);
  crossings_test(&s->crossings, lower);
}

/* Returns false if the sweep has met too many crossings. */
static bool plane_sweep_pass_crossing(PlaneSweep *s, const CrossingEvent *e) {
  bool is_hidden = (e->lower->corner & active_above(e->lower)->corner) == NONE;
  s->left.hidden_crossings += is_hidden ? -1 : HIDDEN_ALLOWANCE;
  int64_t allowed = s->left.hidden_crossings + HIDDEN_ALLOWANCE * (s->next - s->first);
  if (--s->left.crossings < 0 || allowed < 0) return false;
  if (crossings_may_be_at(&s->crossings, &e->point) || s->visitor)
    plane_sweep_pass(s, &e->point, e->lower, active_above(e->lower));
  else plane_sweep_swap(s, &e->point, e->lower);
  return true;
}

/* Returns ARRANGED if the sweep may go on, or else why it must stop. */
INLINE SweepOutcome plane_sweep_check_limits(PlaneSweep *s) {
  Boundary *b = s->boundary;
  if (!b) return s->visitor->is_done ? STOPPED_BY_VISITOR : ARRANGED;
  if (s->chains->all && s->chains->all->steps_left < 0) return NEEDS_MORE_EDGES;
  if (LIKELY(b->corners.count <= s->most_corners)) return ARRANGED;
  s->discarded_corners += b->corners.count;
  b->corners.count = b->crossings.count = 0;
  return s->discarded_corners > MAX_COUNT ? TOO_MANY_CORNERS : ARRANGED;
}

/* The next vertex or cut, of which there must be one. */
INLINE EventPoint plane_sweep_next_input(const PlaneSweep *s) {
  if (s->next == s->end) return s->cut->point;
  EventPoint vertex = event_at_vertex(s->points[*s->next]);
  return s->cut < s->cuts_end && event_precedes(&s->cut->point, &vertex) ? s->cut->point : vertex;
}

/* At one point, a vertex goes before a cut, and a cut before a crossing. The first one's step
 * handles the others too. */
INTERNAL SweepOutcome plane_sweep_run(PlaneSweep *s) {
  SweepOutcome outcome = ARRANGED;
  while ((s->next < s->end || s->cut < s->cuts_end) && outcome == ARRANGED) {
    EventPoint input = plane_sweep_next_input(s);
    if (crossings_precede(&s->crossings, &input)) {
      CrossingEvent crossing = crossings_pop(&s->crossings);
      if (!crossing_is_current(&crossing)) continue;
      if (!plane_sweep_pass_crossing(s, &crossing)) return TOO_MANY_CROSSINGS;
    } else {
      if (!input.p && plane_sweep_pass_bend(s)) continue;
      if (s->chains->all && bypass_at(s, *s->next) != NONE) plane_sweep_pass_joints(s, input.at);
      else plane_sweep_pass_input(s, &input);
    }
    outcome = plane_sweep_check_limits(s);
  }
  return outcome;
}
