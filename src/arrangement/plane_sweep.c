#include "plane_sweep.h"

#include "../base/sort.h"
#include "boundary_corners.h"

INLINE Strand *strand_new(Sweeper *s, const Vec *edge) {
  Strand *strand = s->freed;
  if (strand) {
    s->freed = strand_above(strand);
  } else {
    strand = &s->strands[s->crossings.strands];
    strand->index = (uint32_t)s->crossings.strands++;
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
  else if (s->arms.count)
    arms_join(s->boundary, site, s->arms.items, arriving, s->arms.count, below);
  s->departures.count = s->arms.count = 0;
  crossings_test(&s->crossings, below);
  if (strand_below(above) != below) crossings_test(&s->crossings, strand_below(above));
}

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
    if (point != runner->last)
      LIST_PUSH(&s->departures, Departure, (Departure){point, runner, NULL});
  } while (sweeper_is_at(s, ++s->next, site.at));
  Strand *below = holder ? strand_below(holder)
                         : (Strand *)status_search(&s->status, strand_is_under, &site.at);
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
  crossings_test(&s->crossings, strand_below(strand));
  crossings_test(&s->crossings, strand);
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
  if (count) arms_join(s->boundary, site, arms, arriving, count, below);
  crossings_test(&s->crossings, below);
  crossings_test(&s->crossings, lower);
}

static void sweeper_pass_crossing(Sweeper *s, const CrossingEvent *e) {
  if (crossings_may_be_at(&s->crossings, &e->site) || s->observer ||
      sweeper_reweights_at(s, e->site.at))
    sweeper_pass(s, &e->site, e->lower, strand_above(e->lower));
  else sweeper_swap(s, &e->site, e->lower);
}

/* ARRANGED if the sweep may go on. */
INLINE Arranged sweeper_take_stock(Sweeper *s) {
  Boundary *b = s->boundary;
  if (!b) return s->observer->has_seen_enough ? SEEN_ENOUGH : ARRANGED;
  if (LIKELY(b->corners.count <= s->most_corners)) return ARRANGED;
  s->forgotten_corners += b->corners.count;
  b->corners.count = b->crossings.count = 0;
  return s->forgotten_corners > MAX_COUNT ? TOO_MANY_CORNERS : ARRANGED;
}

/* A vertex goes before a crossing at the same site, and settles it too. */
INTERNAL Arranged sweeper_run(Sweeper *s, double last_x) {
  Arranged outcome = ARRANGED;
  while (s->next < s->end && outcome == ARRANGED) {
    Site vertex = site_at(s->points[*s->next]);
    if (crossings_precede(&s->crossings, &vertex)) {
      CrossingEvent event = crossings_pop(&s->crossings);
      if (!crossing_is_due(&event)) continue;
      if (s->crossings_left-- == 0) return TOO_MANY_CROSSINGS;
      sweeper_pass_crossing(s, &event);
    } else {
      if (vertex.at.x > last_x) break;
      if (sweeper_pass_bend(s)) continue;
      sweeper_pass_vertex(s);
    }
    outcome = sweeper_take_stock(s);
  }
  return outcome;
}
