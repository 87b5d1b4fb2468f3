#include "meetings.h"

#include "band_index.h"

/* The clearance, as a share of the largest coordinate. A cross product of an edge e is off by under
 * 2^-50 of that coordinate times |e.x| + |e.y|, which is 2^-20 of the clearance times the same. */
#define PLAIN_CLEARANCE 0x1p-30

typedef struct {
  Batches *batches;
  List *meetings;
  size_t most, contacts_left;
  double clearance;
} MeetingSearch;

/* How far the ends of an edge are to the left of a line, times its length; and the least size at
 * which that shows them to be clear of it. */
typedef struct {
  double from, to, clear;
} EndSides;

ALWAYS_INLINE EndSides sides_of_ends(const Vec *edge, const Vec *line, double clearance) {
  Doubles start = doubles_load(line), along = doubles_sub(doubles_load(line + 1), start);
  return (EndSides){doubles_cross(along, doubles_sub(doubles_load(edge), start)),
                    doubles_cross(along, doubles_sub(doubles_load(edge + 1), start)),
                    sum_of_lanes(doubles_abs(along)) * clearance + 0x1p-1000};
}

/* Positive if both ends are clear on one side. */
INLINE double room_beside(EndSides s) {
  return maximum(minimum(s.from, s.to), -maximum(s.from, s.to)) - s.clear;
}

/* Positive if both ends are clear. */
INLINE double room_at_ends(EndSides s) { return minimum(fabs(s.from), fabs(s.to)) - s.clear; }

/* Among many meetings some are likely to need a plane sweep, which would find them all again. */
enum { FEW_MEETINGS = 256, STEPS_FOR_A_MEETING = 64 };

/* Notes the meeting of two edges, if they have one. Returns false to give up. */
static bool test_edges(MeetingSearch *s, uint32_t i, uint32_t j) {
  const Vec *points = s->batches->points.items, *p = points + i, *q = points + j;
  EndSides first = sides_of_ends(p, q, s->clearance), second = sides_of_ends(q, p, s->clearance);
  if (maximum(room_beside(first), room_beside(second)) > 0) return true;
  bool is_plain = minimum(room_at_ends(first), room_at_ends(second)) > 0;
  if (!is_plain && !boxes_meet(box_between(p[0], p[1]), box_between(q[0], q[1]))) return true;
  if (s->meetings->count == s->most) return false;
  if (s->meetings->count >= FEW_MEETINGS) s->batches->steps_left -= STEPS_FOR_A_MEETING;
  if (!is_plain) {
    LIST_PUSH(s->meetings, EdgeMeeting, (EdgeMeeting){.edges = {i, j}});
    return s->contacts_left-- > 0;
  }
  float shares[2] = {(float)(first.from / (first.from - first.to)),
                     (float)(second.from / (second.from - second.to))};
  LIST_PUSH(s->meetings, EdgeMeeting,
            (EdgeMeeting){{i, j}, {shares[0], shares[1]}, first.to > 0 ? 1 : -1});
  return true;
}

/* Tests an edge of a ring against some earlier edges of an index, which are not its neighbours but
 * where the ring closes. */
ALWAYS_INLINE bool test_edge(MeetingSearch *s, const BandIndex *index, const BatchedRing *ring,
                             uint32_t edge, uint64_t others) {
  enum { STEPS_FOR_A_TEST = 4 };
  for (; others; others &= others - 1) {
    uint32_t other = index->first + lowest_bit(others);
    if (edge + 1 == ring->last && other == ring->first) continue;
    s->batches->steps_left -= STEPS_FOR_A_TEST;
    if (!test_edges(s, other, edge)) return false;
  }
  return true;
}

INLINE const BatchedRing *batch_first_ring(const Batches *b, uint32_t batch) {
  return (const BatchedRing *)b->rings.items + b->batches[batch].ring;
}

/* Fills an index, and tests its edges against each other. */
static bool test_batch(MeetingSearch *s, BandIndex *index, uint32_t batch) {
  Band bands[BATCH_EDGES + 1];
  band_index_fill(index, s->batches, batch, bands);
  const BatchedRing *ring = batch_first_ring(s->batches, batch);
  EdgesAround from =
      edges_around(index, band_of(index, doubles_load(batch_points(s->batches, batch) + 1)));
  uint64_t earlier = 0, edges = index->edges;
  for (uint32_t i = 2, end = batch_size(s->batches, batch); i < end;
       i++, earlier = 2 * earlier + 1) {
    EdgesAround to = edges_around(index, bands[i]);
    uint64_t others = edges_meeting(from, to) & edges & earlier;
    from = to;
    if (!others) continue;
    uint32_t edge = index->first + i - 1;
    while (ring->last < edge) ring++;
    if (edge != ring->last && !test_edge(s, index, ring, edge, others)) return false;
  }
  return true;
}

/* Tests the edges of a later batch against those of an index. */
static bool test_later_batch(MeetingSearch *s, const BandIndex *index, uint32_t batch) {
  const Vec *points = s->batches->points.items;
  const BatchedRing *ring = batch_first_ring(s->batches, batch);
  uint32_t edge = batch * BATCH_EDGES, end = edge + batch_size(s->batches, batch) - 1;
  s->batches->steps_left -= BATCH_EDGES;
  for (; edge < end; edge++) {
    Doubles from = doubles_load(points + edge), to = doubles_load(points + edge + 1);
    Doubles low = doubles_max(doubles_min(from, to), index->low);
    Doubles high = doubles_min(doubles_max(from, to), index->high);
    if (LIKELY(least_lane(doubles_sub(high, low)) < 0)) continue;
    while (ring->last < edge) ring++;
    uint64_t earlier = index->edges & UINT64_MAX >> (1 + (edge == index->first + BATCH_EDGES));
    uint64_t near = edges_meeting(edges_around(index, band_of(index, low)),
                                  edges_around(index, band_of(index, high)));
    if (edge != ring->last && !test_edge(s, index, ring, edge, earlier & near)) return false;
  }
  return true;
}

/* The bounds of all the edges that may meet others, if the first operand is simple. If it is valid
 * too, the search is worth only as many steps as a sweep of the edges in doubt would take. */
OUT_OF_LINE Box window_of_meetings(Batches *b) {
  Box window = box_union(b->bounds[1], b->doubtful);
  List near;
  list_open(&near, b->points.scratch, sizeof(uint64_t));
  list_edges_in_box(&near, b, window);
  const Vec *points = b->points.items;
  for (const uint64_t *edge = near.items, *end = edge + near.count; edge < end; edge++)
    window = box_union(window, box_between(points[*edge], points[*edge + 1]));
  if (2 * near.count > b->points.count) window = b->nodes[1];
  else if (((const BatchedRing *)b->rings.items)->is_valid)
    b->steps_left = steps_for(2 * near.count);
  list_close(&near);
  return window;
}

/* The search's clearance is given as a share of the largest coordinate. So as to give up early, it
 * keeps back most of the steps of the points that are still to come. */
static bool search_meetings(MeetingSearch s) {
  enum { STEPS_KEPT_BACK = STEPS_FOR_A_POINT - 3 };
  Batches *b = s.batches;
  double magnitude = box_magnitude(b->nodes[1]);
  if (!has_plain_products(magnitude)) return false;
  s.clearance *= magnitude;
  BandIndex index;
  if (b->count == 1) return test_batch(&s, &index, 0);
  Box window = b->is_simple ? window_of_meetings(b) : b->nodes[1];
  bool is_whole = box_covers(window, b->nodes[1]);
  for (uint32_t batch = 0; (batch = batches_search(b, batch, window)) != NONE; batch++) {
    if (!test_batch(&s, &index, batch)) return false;
    Box near = box_within(batch_bounds(b, batch), window);
    for (uint32_t later = batch; (later = batches_search(b, later + 1, near)) != NONE;)
      if (!test_later_batch(&s, &index, later)) return false;
    int64_t to_come = (int64_t)(b->count - 1 - batch) * BATCH_EDGES;
    if (is_whole && b->steps_left < STEPS_KEPT_BACK * to_come) return false;
  }
  if (b->steps_left < 0) return false;
  b->steps_left = steps_for(b->points.count); /* for the winding numbers */
  return true;
}

INTERNAL bool find_meetings(List *meetings, Batches *b, size_t most_contacts) {
  return search_meetings((MeetingSearch){b, meetings, SIZE_MAX, most_contacts, PLAIN_CLEARANCE});
}

/* The number of a batched edge among the rings' own, which do not repeat their first vertices. */
static uint32_t edge_in_view(const Batches *b, uint32_t edge) {
  return edge - (uint32_t)(ring_with_edge(b, edge) - (const BatchedRing *)b->rings.items);
}

/* Nothing is rounded here, so the clearance need only cover the error, four times over. */
#define MEETING_CLEARANCE 0x1p-48

INTERNAL bool rings_mark_meetings(RingsView rings, bool *meets, size_t most, Scratch *scratch) {
  Batches b;
  List pairs;
  list_open(&pairs, scratch, sizeof(EdgeMeeting));
  rings.validity = VALID_BUT_TOUCHING; /* so that every vertex is kept */
  rings.is_simple = false;
  bool found = batches_open_one(&b, rings, scratch) &&
               search_meetings((MeetingSearch){&b, &pairs, most, SIZE_MAX, MEETING_CLEARANCE});
  memset(meets, 0, view_vertices(rings) * sizeof *meets);
  const EdgeMeeting *pair = pairs.items;
  for (size_t i = 0; found && i < 2 * pairs.count; i++)
    meets[edge_in_view(&b, pair[i / 2].edges[i % 2])] = true;
  batches_close(&b);
  list_close(&pairs);
  return found;
}

/* The winding number on the right of every ring is 0 if they go counterclockwise, and -1 if not. */
static int uncrossed_turn(Batches *b) {
  const BatchedRing *rings = b->rings.items;
  int32_t right = winding_on_right(b, rings, 0).of[0];
  for (size_t r = 1; r < b->rings.count; r++)
    if (winding_on_right(b, rings + r, rings[r].first).of[0] != right) return 0;
  return b->steps_left < 0 ? 0 : 2 * right + 1;
}

/* Opens batches, and returns whether it is certain that no edge meets any but its neighbours. With
 * `crosses`, it looks past the first few meetings, and sets that if one is a plain crossing. */
static bool open_uncrossed(Batches *b, RingsView rings, bool *crosses, Scratch *scratch) {
  enum { MEETINGS_TO_TRY = 64 };
  List met;
  list_open(&met, scratch, sizeof(EdgeMeeting));
  MeetingSearch search = {b, &met, crosses ? MEETINGS_TO_TRY : 0, SIZE_MAX, PLAIN_CLEARANCE};
  bool is_searched = batches_open_one(b, rings, scratch) && (crosses || !b->has_dropped) &&
                     search_meetings(search);
  for (size_t i = 0; crosses && i < met.count; i++)
    *crosses |= ((const EdgeMeeting *)met.items)[i].way != 0;
  list_close(&met);
  return is_searched && met.count == 0 && !b->has_dropped;
}

INTERNAL OWN_FRAME bool rings_are_plainly_simple(RingsView rings, Scratch *scratch) {
  Batches b;
  bool is_simple = open_uncrossed(&b, rings, NULL, scratch);
  batches_close(&b);
  return is_simple;
}

INTERNAL OWN_FRAME int rings_plain_turn(RingsView rings, bool *crosses, Scratch *scratch) {
  Batches b;
  int turn = open_uncrossed(&b, rings, crosses, scratch) ? uncrossed_turn(&b) : 0;
  batches_close(&b);
  return turn;
}
