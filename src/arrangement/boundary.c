#include "boundary.h"

INTERNAL void boundary_open(Boundary *b, const Chains *chains) {
  Scratch *scratch = chains->points.scratch;
  b->chains = chains;
  list_open(&b->corners, scratch, sizeof(BoundaryCorner));
  list_open(&b->crossings, scratch, sizeof(CornerCrossing));
  list_open(&b->order, scratch, sizeof(uint32_t));
  list_open(&b->ends, scratch, sizeof(uint32_t));
  b->junctions = 0;
  b->joins_bypasses = false;
}

INTERNAL void boundary_close(Boundary *b) {
  list_close(&b->ends);
  list_close(&b->order);
  list_close(&b->crossings);
  list_close(&b->corners);
}

typedef struct {
  Boundary *boundary;
  uint32_t *path, length; /* the corners that are in no ring yet */
  uint32_t *visits;       /* by junction: where it last was in the path */
} Tracing;

/* Moves the end of the path to a new ring. */
static void tracing_cut(Tracing *t, uint32_t from) {
  List *order = &t->boundary->order;
  memcpy((uint32_t *)order->items + order->count, t->path + from,
         (t->length - from) * sizeof *t->path);
  order->count += t->length - from;
  t->length = from;
  LIST_PUSH(&t->boundary->ends, uint32_t, (uint32_t)order->count);
}

/* If the path has been at this corner's junction before, splits off the loop since then as a ring.
 * The two corners there swap their incoming edges: the one that arrives now closes the loop, and
 * this corner takes the one that first led to the junction. */
static void tracing_visit(Tracing *t, const BoundaryCorner *corner) {
  uint32_t visit = t->visits[corner->junction];
  const BoundaryCorner *earlier =
      visit < t->length ? boundary_corner(t->boundary, t->path[visit]) : NULL;
  if (earlier && earlier->junction == corner->junction) {
    tracing_cut(t, visit);
    if (corner->crossing != NONE) {
      CornerCrossing *crossings = t->boundary->crossings.items;
      const Vec *in = crossings[corner->crossing].in;
      crossings[corner->crossing].in = crossings[earlier->crossing].in;
      crossings[earlier->crossing].in = in;
    }
  }
  t->visits[corner->junction] = t->length;
}

/* Follows the links from a corner back to it. All the corners on the way are in one part. That is
 * the part of any `corner_below` that has been traced already, or else a new one. */
static void tracing_follow(Tracing *t, uint32_t start) {
  Boundary *b = t->boundary;
  BoundaryCorner *corners = b->corners.items;
  const Bypass *first = boundary_bypass(b, start);
  uint32_t part = start, at = start;
  size_t traced = b->order.count;
  do {
    const BoundaryCorner *c = &corners[at];
    if (c->junction != NONE) tracing_visit(t, c);
    if (c->corner_below != NONE && corners[c->corner_below].next & TRACED)
      part = corners[c->corner_below].next;
    if (first && boundary_bypass(b, at)) b->joins_bypasses |= first[at - start].ring != first->ring;
    t->path[t->length++] = at;
    at = c->next;
    ASSERT(at < b->corners.count);
  } while (at != start);
  tracing_cut(t, 0);
  for (const uint32_t *order = b->order.items; traced < b->order.count; traced++)
    corners[order[traced]].next = part | TRACED;
}

INTERNAL void boundary_trace(Boundary *b) {
  uint32_t count = (uint32_t)b->corners.count;
  List memory;
  uint32_t *words =
      list_open_array(&memory, b->corners.scratch, sizeof *words, (size_t)count + b->junctions);
  Tracing t = {b, words, 0, words + count};
  memset(t.visits, 0xff, b->junctions * sizeof *t.visits);
  list_reserve(&b->order, count);
  for (uint32_t i = 0; i < count; i++)
    if (!(boundary_corner(b, i)->next & TRACED)) tracing_follow(&t, i);
  list_close(&memory);
}

INTERNAL BoundaryEdge boundary_edge(const Boundary *b, BoundaryRing ring, uint32_t at) {
  uint32_t from = ring.corners[at], to = ring.corners[at + 1 < ring.size ? at + 1 : 0];
  BoundaryEdge e = {.from = boundary_point(b, from), .to = boundary_point(b, to)};
  const CornerCrossing *crossings = b->crossings.items;
  bool rises = from < to; /* corners are made in the sweep's order */
  e.segment.from = e.from.p ? crossings[boundary_corner(b, from)->crossing].out[!rises] : e.from.at;
  e.segment.to = e.to.p ? crossings[boundary_corner(b, to)->crossing].in[rises] : e.to.at;
  return e;
}

INTERNAL void rings_add_traced(Rings *out, const Boundary *boundary, BoundaryRing ring) {
  for (uint32_t i = 0; i < ring.size; i++) {
    const Bypass *b = boundary_bypass(boundary, ring.corners[i]);
    if (b) rings_add_stretch(out, b->ring, b->size, b->first, b->count, b->way < 0);
    else rings_add(out, boundary_corner(boundary, ring.corners[i])->at);
  }
  rings_end_ring(out);
}

/* The crossing at which a corner turns, or NULL. At a junction it may go straight on. */
static const CornerCrossing *turn_at_crossing(const Boundary *b, uint32_t corner) {
  const BoundaryCorner *c = boundary_corner(b, corner);
  if (c->crossing == NONE) return NULL;
  const CornerCrossing *crossing = (const CornerCrossing *)b->crossings.items + c->crossing;
  return c->junction == NONE || edges_turn(crossing->in, crossing->out) ? crossing : NULL;
}

/* Fills `path` from a ring's turn at a crossing to its next, and returns where that is. */
static uint32_t path_between_turns(List *path, const Boundary *b, BoundaryRing ring, uint32_t at) {
  path->count = 0;
  LIST_PUSH(path, Vec, boundary_edge(b, ring, at).segment.from);
  for (;;) {
    uint32_t next = at + 1 < ring.size ? at + 1 : 0;
    const BoundaryCorner *corner = boundary_corner(b, ring.corners[next]);
    if (turn_at_crossing(b, ring.corners[next])) {
      LIST_PUSH(path, Vec, boundary_edge(b, ring, at).segment.to);
      return next;
    }
    if (corner->crossing == NONE) LIST_PUSH(path, Vec, corner->at);
    at = next;
  }
}

INTERNAL void chains_add_traced(Chains *c, const Boundary *b, BoundaryRing ring) {
  List path;
  list_open(&path, c->points.scratch, sizeof(Vec));
  uint32_t first = 0;
  for (; first < ring.size && !turn_at_crossing(b, ring.corners[first]); first++) {
    const BoundaryCorner *corner = boundary_corner(b, ring.corners[first]);
    if (corner->crossing == NONE) LIST_PUSH(&path, Vec, corner->at);
  }
  if (first == ring.size) {
    chains_add_ring(c, path.items, (uint32_t)path.count, 0);
  } else {
    size_t first_cut = c->cuts.count;
    ChainEnd ends[2] = {{0}};
    uint32_t at = first;
    do {
      ChainCut cut = {boundary_corner(b, ring.corners[at])->at, {ends[1]}};
      at = path_between_turns(&path, b, ring, at);
      chains_add_cut_path(c, path.items, (uint32_t)path.count, ends);
      cut.ends[1] = ends[0];
      LIST_PUSH(&c->cuts, ChainCut, cut);
    } while (at != first);
    ((ChainCut *)c->cuts.items)[first_cut].ends[0] = ends[1];
  }
  list_close(&path);
}
