#include "arrangement.h"

#include "boundary_corners.h"
#include "event_sort.h"
#include "plane_sweep.h"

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
  for (Strand *strand = strand_above(&s->bottom); strand != &s->top;
       strand = strand_above(strand)) {
    strand_wind(strand, region);
    crossings_test(&s->crossings, strand);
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
  s->runners = list_open_array(&by_chain, scratch,
                               sizeof(Runner) + sizeof(Strand) + sizeof(StatusNode), count);
  s->strands = (Strand *)(s->runners + count);
  sweeper_line_up(
      s, list_open_array(&by_point, scratch, 2 * sizeof(uint32_t), s->chains->points.count));
  /* The sentinels' edges are beyond all others, which comparing heights alone shows. */
  s->limits[0] = s->limits[1] = vec(0, -HUGE_VAL);
  s->limits[2] = s->limits[3] = vec(0, HUGE_VAL);
  s->bottom = (Strand){.edge = s->limits, .corner = NONE};
  s->top = (Strand){.edge = s->limits + 2, .corner = NONE};
  status_open(&s->status, &s->bottom.item, &s->top.item, (StatusNode *)(s->strands + count));
  s->freed = NULL;
  s->crossings.strands = 0;
  s->reweighted = s->forgotten_corners = 0;
  list_open(&s->crossings.events, scratch, sizeof(CrossingEvent));
  list_open(&s->departures, scratch, sizeof(Departure));
  list_open(&s->arms, scratch, sizeof(Arm));
  Arranged outcome = sweeper_cross_strip(s);
  list_close(&s->arms);
  list_close(&s->departures);
  list_close(&s->crossings.events);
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
