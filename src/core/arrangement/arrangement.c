#include "arrangement.h"

#include "../base/heap.h"
#include "schedule.h"

/* A chain, as the sweep goes along it. */
typedef struct {
  const Vec *last;
  Strand *strand; /* that carries its edge, or NULL before its first point */
  Winding weight;
} Runner;

/* It lapses if its strands part before the sweep gets there. */
typedef struct {
  Site site;
  Strand *lower;
} CrossingEvent;

INLINE bool site_before(const Site *a, const Site *b) {
  return LIKELY(a->at.x != b->at.x) ? a->at.x < b->at.x : sites_compare(a, b) < 0;
}

#define CROSSING_EVENT_BEFORE(a, b) site_before(&(a).site, &(b).site)

HEAP(crossing_events, CrossingEvent, CROSSING_EVENT_BEFORE)

/* An edge that leaves a site: the next of a chain, or that of a strand that passes through. */
typedef struct {
  const Vec *edge;
  Runner *runner;
  Strand *strand;
} Departure;

/* A piece of the boundary that ends or starts at a site. */
typedef struct {
  const Vec *edge;
  Strand *strand;  /* if it starts there */
  uint32_t corner; /* at its other end, if it ends there */
  bool inside;     /* above it */
} Arm;

typedef struct {
  const Chains *chains;
  Boundary *boundary;
  Region region;
  Observer *observer;
  SweepStatus status;
  Strand bottom, top, *strands, *freed;
  uint32_t strands_used;
  Runner *runners;
  const Vec *points;
  const uint32_t *chain_of;        /* by point */
  const uint32_t *next, *end;      /* the points that are still to come, in order */
  size_t reweighted;
  List crossings, departures, arms;
  uint64_t crossings_left;
  size_t most_corners, forgotten_corners;
} Sweeper;

/* ---- Strands ---- */

static const Vec floor_edge[2] = {{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}};
static const Vec ceiling_edge[2] = {{-HUGE_VAL, HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};

INLINE double edge_bottom(const Vec *edge) { return lesser(edge[0].y, edge[1].y); }
INLINE double edge_top(const Vec *edge) { return greater(edge[0].y, edge[1].y); }

INLINE Strand *strand_new(Sweeper *s, const Vec *edge) {
  Strand *strand = s->freed;
  if (strand) {
    s->freed = strand_above(strand);
  } else {
    strand = &s->strands[s->strands_used];
    strand->index = s->strands_used++;
    strand->is_queued = false;
  }
  strand->edge = edge;
  strand->weight = (Winding){{0, 0}};
  return strand;
}

INLINE void strand_free(Sweeper *s, Strand *strand) {
  strand->edge = NULL;
  strand->item.above = (StatusItem *)s->freed;
  s->freed = strand;
}

/* Works out what is above a strand from what is below. Returns whether it is on the boundary. */
INLINE bool strand_wind(Strand *strand, Region region) {
  const Strand *below = strand_below(strand);
  Winding w = strand->winding = winding_add(below->winding, strand->weight);
  unsigned covers = ((w.of[0] & region.mask) > 0) + 2u * ((w.of[1] & region.mask) > 0);
  strand->inside = region.truth >> covers & 1;
  strand->corner = NONE;
  strand->touches = false;
  return strand->inside != below->inside;
}

static bool strand_is_under(const StatusItem *item, const void *point) {
  const Vec *edge = ((const Strand *)item)->edge;
  return turn_sign(edge[0], edge[1], edge[0], *(const Vec *)point) > 0;
}

/* For a strand that the sweep line meets as it stands at the site. */
INLINE bool strand_holds(const Strand *strand, const Site *site) {
  const Vec *edge = strand->edge;
  if ((site->at.y < edge_bottom(edge)) | (site->at.y > edge_top(edge))) return false;
  if (site->p) return edge == site->p || edge == site->q || site_side(site, edge) == 0;
  return vec_equal(edge[1], site->at) || orientation(edge[0], edge[1], site->at) == 0;
}

INLINE bool crossing_is_due(const CrossingEvent *e) {
  return e->lower->edge == e->site.p && strand_above(e->lower)->edge == e->site.q;
}

/* Leaves at most one event for each strand, so that the queue never outgrows the input. */
OUT_OF_LINE void sweeper_drop_lapsed(Sweeper *s) {
  CrossingEvent *events = s->crossings.items;
  size_t kept = 0;
  for (size_t i = 0; i < s->crossings.count; i++) {
    CrossingEvent event = events[i];
    if (!crossing_is_due(&event) || event.lower->is_queued) continue;
    event.lower->is_queued = true;
    crossing_events_push(events, kept++, event);
  }
  s->crossings.count = kept;
  while (kept > 0) events[--kept].lower->is_queued = false;
}

static void sweeper_expect_crossing(Sweeper *s, Strand *lower) {
  if (s->crossings.count > 3 * (size_t)s->strands_used) sweeper_drop_lapsed(s);
  CrossingEvent event = {site_of_crossing(lower->edge, strand_above(lower)->edge), lower};
  list_reserve(&s->crossings, 1);
  crossing_events_push(s->crossings.items, s->crossings.count++, event);
}

/* Neighbours meet if the edge that ends first does not end on its own side of the other. */
static void sweeper_test_edges(Sweeper *s, Strand *lower) {
  const Vec *edges[2] = {lower->edge, strand_above(lower)->edge};
  Vec a = edges[0][1], b = edges[1][1];
  bool upper_first = vec_precedes(b, a);
  const Vec *longer = edges[!upper_first];
  int side = turn_sign(longer[0], longer[1], longer[0], edges[upper_first][1]);
  lower->touches = side == 0;
  if (side == (upper_first ? -1 : 1)) sweeper_expect_crossing(s, lower);
}

/* Finds where a strand will meet the one above it, if it does. */
INLINE void sweeper_test(Sweeper *s, Strand *lower) {
  lower->touches = false;
  if (edge_top(lower->edge) >= edge_bottom(strand_above(lower)->edge)) sweeper_test_edges(s, lower);
}

/* ---- The boundary at a site ---- */

INLINE Arm arriving_arm(const Strand *s) { return (Arm){s->edge, NULL, s->corner, s->inside}; }
INLINE Arm leaving_arm(Strand *s) { return (Arm){s->edge, s, NONE, s->inside}; }

INLINE void arm_attach(Boundary *b, const Arm *arm, uint32_t corner) {
  if (arm->strand) arm->strand->corner = corner;
  else boundary_link(b, arm->corner, corner, arm->inside);
}

INLINE bool arm_goes_out(const Arm *arm) { return arm->inside == (arm->strand != NULL); }

static BoundaryCorner *sweeper_add_corner(Sweeper *s, const Site *site, const Arm *in, const Arm *out) {
  Boundary *b = s->boundary;
  uint32_t index = boundary_add_corner(b, site->at);
  BoundaryCorner *corner = boundary_corner(b, index);
  if (site->p) {
    corner->crossing = (uint32_t)b->crossings.count;
    LIST_PUSH(&b->crossings, CornerCrossing,
              (CornerCrossing){site->p, site->q, in->edge, out->edge});
  }
  arm_attach(b, in, index);
  arm_attach(b, out, index);
  return corner;
}

/* Joins each arm that goes out to the next one leftward round the site, which comes in. The arms
 * are those that arrive and then those that leave, each from the bottom up. */
static void sweeper_join_arms(Sweeper *s, const Site *site, Arm *arms, size_t arriving, size_t count,
                              const Strand *below) {
  ASSERT(count % 2 == 0);
  if (count == 2 && arriving == 1 &&
      (arms[0].edge == arms[1].edge || (!site->p && edges_turn(arms[0].edge, arms[1].edge) == 0))) {
    arms[1].strand->corner = arms[0].corner;
    return;
  }
  for (size_t i = 0; i < arriving / 2; i++) {
    Arm swapped = arms[i];
    arms[i] = arms[arriving - 1 - i];
    arms[arriving - 1 - i] = swapped;
  }
  uint32_t junction = count > 2 ? s->boundary->junctions++ : NONE;
  for (size_t out = !arm_goes_out(&arms[0]); out < count; out += 2) {
    size_t in = out + 1 < count ? out + 1 : 0;
    BoundaryCorner *corner = sweeper_add_corner(s, site, &arms[in], &arms[out]);
    corner->junction = junction;
    if (in == 0 && arriving == 0) corner->floor = below->corner;
  }
}

/* ---- Any site ---- */

static int departure_order(const void *a, const void *b) {
  return edges_turn(((const Departure *)b)->edge, ((const Departure *)a)->edge);
}

INLINE bool sweeper_reweights_at(const Sweeper *s, Vec at) {
  const List *list = &s->chains->reweightings;
  return s->reweighted < list->count &&
         vec_equal(((const Reweighting *)list->items)[s->reweighted].at, at);
}

static void sweeper_reweight(Sweeper *s, const Site *site) {
  for (; sweeper_reweights_at(s, site->at); s->reweighted++) {
    const Reweighting *r = (const Reweighting *)s->chains->reweightings.items + s->reweighted;
    Site due = reweighting_site(r);
    if (sites_compare(&due, site) != 0) return;
    s->runners[r->chain].weight.of[0] += r->change;
    s->runners[r->chain].strand->weight.of[0] += r->change;
  }
}

/* Takes out the strands between two. Those that pass through the site become departures. */
static void sweeper_arrive(Sweeper *s, const Site *site, Strand *below, const Strand *above) {
  for (const Strand *strand = strand_above(below); strand != above; strand = strand_above(strand))
    if (strand->corner != NONE) LIST_PUSH(&s->arms, Arm, arriving_arm(strand));
  for (Strand *strand; (strand = strand_below(above)) != below;) {
    status_remove(&s->status, &strand->item);
    if (!site->p && vec_equal(strand->edge[1], site->at)) strand_free(s, strand);
    else LIST_PUSH(&s->departures, Departure, (Departure){strand->edge, NULL, strand});
  }
}

/* One strand for some departures that run together. */
static Strand *sweeper_merge(Sweeper *s, const Departure *first, const Departure *end) {
  Strand *strand = end[-1].strand ? end[-1].strand : strand_new(s, first->edge);
  for (const Departure *d = first; d < end && d->runner; d++) {
    if (d->edge != strand->edge && vec_compare(d->edge[1], strand->edge[1]) > 0)
      strand->edge = d->edge;
    strand->weight = winding_add(strand->weight, d->runner->weight);
    d->runner->strand = strand;
  }
  return strand;
}

/* Puts the departures above a strand. The sort is stable, so a strand comes last of its like. */
static void sweeper_depart(Sweeper *s, Strand *below) {
  Departure *d = s->departures.items, *end = d + s->departures.count;
  int order = end - d == 2 ? departure_order(d, d + 1) : 0;
  if (order > 0) {
    Departure swapped = d[0];
    d[0] = d[1];
    d[1] = swapped;
  }
  if (end - d > 2) list_sort(&s->departures, departure_order);
  while (d < end) {
    const Departure *first = d++;
    while (d < end && order == 0 && departure_order(first, d) == 0) d++;
    Strand *strand = sweeper_merge(s, first, d);
    status_insert(&s->status, &strand->item, &below->item);
    if (strand_wind(strand, s->region)) LIST_PUSH(&s->arms, Arm, leaving_arm(strand));
    below = strand;
  }
}

/* Moves the sweep past a site. `below` and `above` are next to each other or have only strands that
 * hold the site between them. The chains that start an edge there are in `departures`. */
static void sweeper_pass(Sweeper *s, const Site *site, Strand *below, Strand *above) {
  while (strand_holds(below, site)) below = strand_below(below);
  while (strand_holds(above, site)) above = strand_above(above);
  if (s->observer) s->observer->see(s->observer, site, below, above, false);
  if (sweeper_reweights_at(s, site->at)) sweeper_reweight(s, site);
  sweeper_arrive(s, site, below, above);
  size_t arriving = s->arms.count;
  sweeper_depart(s, below);
  if (s->observer) s->observer->see(s->observer, site, below, above, true);
  else if (s->arms.count) sweeper_join_arms(s, site, s->arms.items, arriving, s->arms.count, below);
  s->departures.count = s->arms.count = 0;
  sweeper_test(s, below);
  if (strand_below(above) != below) sweeper_test(s, strand_below(above));
}

/* ---- Events ---- */

INLINE bool sweeper_is_at(const Sweeper *s, const uint32_t *next, Vec at) {
  return next < s->end && vec_equal(s->points[*next], at);
}

static void sweeper_pass_vertex(Sweeper *s) {
  Site site = site_at(s->points[*s->next]);
  Strand *holder = NULL;
  do {
    const Vec *point = s->points + *s->next;
    Runner *runner = s->runners + s->chain_of[*s->next];
    if (runner->strand) {
      holder = runner->strand;
      holder->weight = winding_sub(holder->weight, runner->weight);
    }
    if (point != runner->last) LIST_PUSH(&s->departures, Departure, (Departure){point, runner, NULL});
  } while (sweeper_is_at(s, ++s->next, site.at));
  Strand *below =
      holder ? strand_below(holder) : (Strand *)status_search(&s->status, strand_is_under, &site.at);
  sweeper_pass(s, &site, below, strand_above(holder ? holder : below));
}

/* Most vertices are a bend in one chain, which meets nothing else there. */
INLINE bool sweeper_pass_bend(Sweeper *s) {
  const Vec *edge = s->points + *s->next;
  const Runner *runner = s->runners + s->chain_of[*s->next];
  Strand *strand = runner->strand;
  if (!strand || edge == runner->last || strand->edge + 1 != edge || strand->touches ||
      strand_below(strand)->touches || s->observer || sweeper_is_at(s, s->next + 1, edge[0]))
    return false;
  strand->edge = edge;
  if (strand->corner != NONE && turn_sign(edge[-1], edge[0], edge[0], edge[1]) != 0) {
    uint32_t corner = boundary_add_corner(s->boundary, edge[0]);
    boundary_link(s->boundary, strand->corner, corner, strand->inside);
    strand->corner = corner;
  }
  s->next++;
  sweeper_test(s, strand_below(strand));
  sweeper_test(s, strand);
  return true;
}

/* Most crossings are of two strands alone. */
static void sweeper_swap(Sweeper *s, const Site *site, Strand *lower) {
  Strand *upper = strand_above(lower), *below = strand_below(lower);
  Arm arms[4];
  size_t count = 0;
  if (lower->corner != NONE) arms[count++] = arriving_arm(lower);
  if (upper->corner != NONE) arms[count++] = arriving_arm(upper);
  size_t arriving = count;
  status_swap(&lower->item);
  if (strand_wind(upper, s->region)) arms[count++] = leaving_arm(upper);
  if (strand_wind(lower, s->region)) arms[count++] = leaving_arm(lower);
  if (count) sweeper_join_arms(s, site, arms, arriving, count, below);
  sweeper_test(s, below);
  sweeper_test(s, lower);
}

/* Past `most_corners` the boundary is only counted: its lists start over, so that the indices that
 * strands hold stay in bounds. */
static Arranged sweeper_pass_crossing(Sweeper *s) {
  const CrossingEvent *events = s->crossings.items;
  CrossingEvent event = crossing_events_pop(s->crossings.items, s->crossings.count--);
  Strand *lower = event.lower;
  if (!crossing_is_due(&event)) return ARRANGED;
  if (s->crossings_left-- == 0) return TOO_MANY_CROSSINGS;
  if ((s->crossings.count && vec_equal(events[0].site.at, event.site.at)) || s->observer ||
      sweeper_reweights_at(s, event.site.at))
    sweeper_pass(s, &event.site, lower, strand_above(lower));
  else sweeper_swap(s, &event.site, lower);
  Boundary *b = s->boundary;
  if (!b) return s->observer->has_seen_enough ? TOO_MANY_CROSSINGS : ARRANGED;
  if (LIKELY(b->corners.count <= s->most_corners)) return ARRANGED;
  s->forgotten_corners += b->corners.count;
  b->corners.count = b->crossings.count = 0;
  return s->forgotten_corners > MAX_COUNT ? TOO_MANY_CORNERS : ARRANGED;
}

/* Passes every site up to an x. A vertex goes before a crossing at the same site, and settles it. */
static Arranged sweeper_run(Sweeper *s, double last_x) {
  while (s->next < s->end) {
    Site vertex = site_at(s->points[*s->next]);
    while (s->crossings.count && site_before(&((CrossingEvent *)s->crossings.items)->site, &vertex)) {
      Arranged outcome = sweeper_pass_crossing(s);
      if (outcome != ARRANGED) return outcome;
    }
    if (vertex.at.x > last_x) break;
    if (sweeper_pass_bend(s)) continue;
    sweeper_pass_vertex(s);
    if (s->observer && s->observer->has_seen_enough) break;
  }
  return ARRANGED;
}

/* ---- A whole sweep ---- */

/* Joins the boundary to the bypasses on the left (0) or the right (1) of the strip. */
static void sweeper_join_bypasses(Sweeper *s, int side) {
  const Chain *chains = s->chains->chains.items;
  for (size_t i = 0; i < s->chains->chains.count && s->boundary->has_bypasses; i++) {
    Strand *strand = s->runners[i].strand;
    uint32_t bypass = chains[i].bypass[side];
    if (bypass == NONE) continue;
    if (side == 0) strand->corner = bypass;
    else boundary_link(s->boundary, strand->corner, bypass, strand->inside);
  }
}

/* Left of the strip chains only start, so windings mean nothing until all are in the status. */
static Arranged sweeper_cross_strip(Sweeper *s) {
  Strip strip = s->chains->strip;
  if (!s->chains->bypasses.count) return sweeper_run(s, HUGE_VAL);
  Region region = s->region;
  s->region.truth = 0;
  sweeper_run(s, nextafter(strip.left, -HUGE_VAL));
  s->region = region;
  for (Strand *strand = strand_above(&s->bottom); strand != &s->top; strand = strand_above(strand)) {
    strand_wind(strand, region);
    sweeper_test(s, strand);
  }
  sweeper_join_bypasses(s, 0);
  Arranged outcome = sweeper_run(s, strip.right);
  if (outcome == ARRANGED) sweeper_join_bypasses(s, 1);
  return outcome;
}

/* `words` has room for two for each point. */
static void sweeper_line_up(Sweeper *s, uint32_t *words) {
  const List *points = &s->chains->points;
  const Chain *chains = s->chains->chains.items;
  s->points = points->items;
  s->chain_of = words;
  for (uint32_t i = 0; i < s->chains->chains.count; i++) {
    s->runners[i] = (Runner){s->points + chains[i].last, NULL, chains[i].weight};
    for (uint32_t point = chains[i].first; point <= chains[i].last; point++) words[point] = i;
  }
  s->next = words += points->count;
  s->end = words + points->count;
  if (points->count) schedule_points(words, s->points, (uint32_t)points->count, points->scratch);
}

/* The members that say what to do must be set. */
static Arranged sweeper_sweep(Sweeper *s) {
  Scratch *scratch = s->chains->points.scratch;
  size_t count = s->chains->chains.count;
  List by_chain, by_point;
  s->runners = list_open_array(&by_chain, scratch, sizeof(Runner) + sizeof(Strand) + sizeof(StatusNode), count);
  s->strands = (Strand *)(s->runners + count);
  sweeper_line_up(s, list_open_array(&by_point, scratch, 2 * sizeof(uint32_t), s->chains->points.count));
  s->bottom = (Strand){.edge = floor_edge, .corner = NONE};
  s->top = (Strand){.edge = ceiling_edge, .corner = NONE};
  status_open(&s->status, &s->bottom.item, &s->top.item, (StatusNode *)(s->strands + count));
  s->freed = NULL;
  s->strands_used = 0;
  s->reweighted = s->forgotten_corners = 0;
  list_open(&s->crossings, scratch, sizeof(CrossingEvent));
  list_open(&s->departures, scratch, sizeof(Departure));
  list_open(&s->arms, scratch, sizeof(Arm));
  Arranged outcome = sweeper_cross_strip(s);
  list_close(&s->arms);
  list_close(&s->departures);
  list_close(&s->crossings);
  list_close(&by_point);
  list_close(&by_chain);
  return outcome;
}

/* A boundary may have this many corners more than the chains have points before it is counted. */
enum { UNCOUNTED_CORNERS = 1 << 20 };

static void boundary_start(Boundary *b, Region region) {
  const List *bypasses = &b->chains->bypasses;
  b->corners.count = b->crossings.count = b->junctions = 0;
  size_t points = b->chains->points.count;
  list_reserve(&b->corners, points < UNCOUNTED_CORNERS ? points : UNCOUNTED_CORNERS);
  b->has_bypasses = bypasses->count && region.truth & IN_FIRST_ONLY;
  for (uint32_t i = 0; b->has_bypasses && i < bypasses->count; i++)
    boundary_link(b, i, boundary_add_corner(b, vec(0, 0)), true);
}

INTERNAL Arranged arrange(Boundary *boundary, Region region, uint64_t most_crossings) {
  Sweeper s;
  s.chains = boundary->chains;
  s.boundary = boundary;
  s.region = region;
  s.observer = NULL;
  s.most_corners = s.chains->points.count + s.chains->bypasses.count + UNCOUNTED_CORNERS;
  do {
    boundary_start(boundary, region);
    s.crossings_left = most_crossings;
    Arranged outcome = sweeper_sweep(&s);
    if (outcome != ARRANGED) return outcome;
    if (s.forgotten_corners + boundary->corners.count > MAX_COUNT) return TOO_MANY_CORNERS;
    s.most_corners = SIZE_MAX;
  } while (s.forgotten_corners);
  boundary_trace(boundary);
  return ARRANGED;
}

INTERNAL void arrange_for(Observer *observer, const Chains *chains, Region region) {
  Sweeper s;
  s.chains = chains;
  s.boundary = NULL;
  s.region = region;
  s.observer = observer;
  s.crossings_left = ANY_CROSSINGS;
  sweeper_sweep(&s);
}
