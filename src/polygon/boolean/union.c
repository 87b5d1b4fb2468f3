/* The union of many solids, declared in overlay.h.
 *
 * Each solid is first oriented so that it winds +1 round what it covers. The union is then where
 * the sum of the windings is positive, which takes one plane sweep.
 *
 * In a heap, nearly all the crossings that such a sweep meets are hidden. It then gives up, and the
 * solids are united in groups of neighbours, those in groups again, and so on. Each group hands on
 * only its boundary, exactly (chains_add_traced), so the result is the same.
 *
 * Thin solids hide little of each other, so their groups are lattices. If a far larger solid lies
 * over them, it is made a part of every group. The few largest are such *covers*. */
#include "../../base/hilbert.h"
#include "../../shape/size.h"
#include "../../shape/solid_view.h"
#include "overlay.h"
#include "ring_order.h"
#include "twin_edges.h"
#include "vertex_rounding.h"

/* Some chains and their boundary. They live in scratch memory, being too large for the C stack. */
typedef struct {
  Chains chains;
  Boundary boundary;
} Group;

static Group *group_open(Scratch *scratch) {
  Group *group = scratch_take(scratch, 1, sizeof *group);
  chains_open(&group->chains, scratch);
  boundary_open(&group->boundary, &group->chains);
  return group;
}

static void group_close(Group *group) {
  boundary_close(&group->boundary);
  chains_close(&group->chains);
  scratch_free(group->chains.points.scratch, block_of(group));
}

/* Adds the boundary of a group's region to other chains, unless its sweep gives up. */
static bool group_hand_on(Chains *to, Group *group, Region region, SweepLimits limits) {
  Boundary *b = &group->boundary;
  if (arrange(b, region, limits) != ARRANGED) return false;
  for (size_t r = 0; r < b->ends.count; r++) chains_add_traced(to, b, boundary_ring(b, r));
  return true;
}

/* Orients a solid that may cross itself, by tracing its even-odd boundary. Returns false if that is
 * too large. */
OUT_OF_LINE bool add_tangled(Rings *oriented, Chains *chains, RingsView rings) {
  Group *group = group_open(chains->points.scratch);
  Boundary *b = &group->boundary;
  chains_add_rings(&group->chains, rings, 0);
  bool fits = arrange(b, ODD_REGION, ANY_CROSSINGS) == ARRANGED;
  for (size_t r = 0; fits && r < b->ends.count; r++) {
    BoundaryRing ring = boundary_ring(b, r);
    if (has_crossing(b, ring)) chains_add_traced(chains, b, ring);
    else rings_add_traced(oriented, b, ring);
  }
  group_close(group);
  return fits;
}

/* Rings whose vertices are all the input's go to `oriented`, as their edges may yet cancel. */
static bool add_oriented(Rings *oriented, Chains *chains, RingsView rings) {
  int turn = view_turn(rings, NULL, chains->points.scratch);
  if (!turn) return add_tangled(oriented, chains, rings);
  for (uint32_t r = 0; r < rings.count; r++) {
    uint32_t size = view_size(rings, r);
    rings_add_stretch(oriented, view_ring(rings, r), size, 0, size, turn < 0);
    rings_end_ring(oriented);
  }
  return true;
}

/* Indices of the sweep's points, two for each edge at worst, must fit in 32 bits. */
#define MOST_UNITED (16 * (size_t)MAX_COUNT)

/* Some solids in a row. */
typedef struct {
  const Shape *solids;
  size_t count;
} Solids;

/* About how many edges they have. */
static size_t solids_edges(Solids s) {
  enum { ROUND_EDGES = 32 };
  size_t edges = 0;
  for (size_t i = 0; i < s.count && edges <= MOST_UNITED; i++)
    edges += shape_radius(&s.solids[i]) > 0 ? ROUND_EDGES : shape_pieces(&s.solids[i]);
  return edges;
}

/* Adds the solids' edges that do not cancel to empty rings, but to the chains those that are cut.
 * Returns false if they are too many. */
OUT_OF_LINE bool gather_solids(Rings *rings, Chains *chains, Solids s) {
  Rings chords, oriented;
  rings_open(&chords, chains->points.scratch);
  rings_open(&oriented, chains->points.scratch);
  list_reserve(&oriented.ends, s.count);
  list_reserve(&oriented.vertices, solids_edges(s));
  bool fits = true;
  for (size_t i = 0; i < s.count && fits; i++)
    fits = add_oriented(&oriented, chains, solid_view(&s.solids[i], &chords)) &&
           oriented.vertices.count + chains->points.count <= MOST_UNITED;
  if (fits) rings_add_uncancelled(rings, rings_view(&oriented));
  rings_close(&oriented);
  rings_close(&chords);
  return fits;
}

OUT_OF_LINE bool chains_add_solids(Chains *chains, Solids s) {
  Rings rings;
  rings_open(&rings, chains->points.scratch);
  bool fits = gather_solids(&rings, chains, s);
  chains_add_rings(chains, rings_view(&rings), 0);
  rings_close(&rings);
  return fits;
}

enum { GROUP_PARTS = 4 };

static bool chains_add_parts(Chains *chains, Solids s, Solids covers);

/* Adds the boundary of some solids' union. It gives up if that has far more crossings than they
 * have edges, as a lattice does, so that memory goes by the input. */
static bool chains_add_united(Chains *chains, Solids s, Solids covers) {
  enum { CROSSINGS_FOR_AN_EDGE = 8, SPARE_CROSSINGS = 1 << 16 };
  enum { EDGES_FOR_A_COVER_EDGE = 8 }; /* so that covers which hide nothing cost little */
  size_t edges = solids_edges(s);
  SweepLimits limits = most_crossings(CROSSINGS_FOR_AN_EDGE * (int64_t)edges + SPARE_CROSSINGS);
  if (edges / EDGES_FOR_A_COVER_EDGE < solids_edges(covers)) covers.count = 0;
  Group *group = group_open(chains->points.scratch);
  bool is_united = chains_add_parts(&group->chains, s, covers) &&
                   (covers.count == 0 || chains_add_solids(&group->chains, covers)) &&
                   group_hand_on(chains, group, POSITIVE_REGION, limits);
  group_close(group);
  return is_united && chains->points.count <= MOST_UNITED;
}

/* Adds the parts of a group: a few solids, or else the unions of a few smaller groups. */
static bool chains_add_parts(Chains *chains, Solids s, Solids covers) {
  if (s.count <= GROUP_PARTS) return chains_add_solids(chains, s);
  size_t parts = s.count > (size_t)2 * GROUP_PARTS ? GROUP_PARTS : 2;
  for (size_t i = 0; i < parts; i++) {
    size_t first = s.count * i / parts, end = s.count * (i + 1) / parts;
    if (!chains_add_united(chains, (Solids){s.solids + first, end - first}, covers)) return false;
  }
  return true;
}

/* Fills an empty list with copies of some solids, so that neighbours are close in it. */
static void list_by_place(List *sorted, Solids s) {
  List memory;
  Vec *centres =
      list_open_array(&memory, sorted->scratch, sizeof(Vec) + 2 * sizeof(uint64_t), s.count);
  uint64_t *keys = (uint64_t *)(centres + s.count);
  for (size_t i = 0; i < s.count; i++) {
    centres[i] = box_centre(shape_bounds(s.solids + i));
    keys[i] = i;
  }
  hilbert_sort(centres, keys, keys + s.count, s.count);
  for (size_t i = 0; i < s.count; i++) shape_copy(list_add(sorted), &s.solids[(uint32_t)keys[i]]);
  list_close(&memory);
}

/* A polygon goes by its largest ring, in plain doubles. That is far quicker than its exact area. */
static double estimated_area(const Shape *solid, Scratch *scratch) {
  if (solid->kind != GEOM2D_POLYGON) return shape_area(solid, scratch);
  RingsView rings = outline_view(solid->outline);
  double most = 0;
  for (uint32_t r = 0; r < rings.count; r++)
    most = greater(most, fabs(ring_twice_area(view_ring(rings, r), view_size(rings, r), 1)));
  return most / 2;
}

enum { MOST_COVERS = 4 };

/* Adds to a list copies of the largest solids, if they have many times the mean area. */
static void list_covers(List *covers, Solids s) {
  enum { LEAST_TIMES_THE_MEAN = 16 };
  List memory;
  double *areas = list_open_array(&memory, covers->scratch, sizeof *areas, s.count), mean = 0;
  for (size_t i = 0; i < s.count; i++) {
    areas[i] = estimated_area(s.solids + i, covers->scratch);
    mean += areas[i] / (double)s.count;
  }
  for (int found = 0; found < MOST_COVERS; found++) {
    size_t largest = s.count;
    double most = LEAST_TIMES_THE_MEAN * mean;
    for (size_t i = 0; i < s.count; i++)
      if (areas[i] > most) most = areas[largest = i];
    if (largest == s.count) break;
    shape_copy(list_add(covers), s.solids + largest);
    areas[largest] = 0;
  }
  list_close(&memory);
}

OUT_OF_LINE bool unite_in_groups(Rings *out, Solids s) {
  List sorted; /* the solids, and then the covers again */
  list_open_array(&sorted, out->vertices.scratch, sizeof(Shape), s.count + MOST_COVERS);
  list_by_place(&sorted, s);
  list_covers(&sorted, s);
  Solids covers = {(const Shape *)sorted.items + s.count, sorted.count - s.count};
  Group *all = group_open(sorted.scratch);
  bool fits = chains_add_parts(&all->chains, (Solids){sorted.items, s.count}, covers) &&
              overlay_chains(out, &all->chains, POSITIVE_REGION, ANY_CROSSINGS) == ARRANGED;
  group_close(all);
  list_close(&sorted);
  return fits;
}

OUT_OF_LINE SweepOutcome unite_at_once(Rings *out, Solids s, SweepLimits limits) {
  Group *cut = group_open(out->vertices.scratch);
  Rings rings;
  rings_open(&rings, out->vertices.scratch);
  SweepOutcome outcome = TOO_MANY_CORNERS;
  if (gather_solids(&rings, &cut->chains, s)) {
    RingsView operands[2] = {{0}};
    operands[0] = rings_view(&rings);
    if (cut->chains.chains.count == 0) {
      outcome = overlay_operands(out, operands, POSITIVE_REGION, limits);
    } else {
      chains_add_rings(&cut->chains, operands[0], 0);
      outcome = overlay_chains(out, &cut->chains, POSITIVE_REGION, limits);
    }
  }
  rings_close(&rings);
  group_close(cut);
  return outcome;
}

INTERNAL bool solids_unite(Rings *out, const Shape *solids, size_t count) {
  if (count == 1) {
    bool fits = solid_resolve(out, solids);
    rings_put_in_order(out);
    return fits;
  }
  if (count == 2) return solids_combine(out, solids, solids + 1, UNION);
  Solids s = {solids, count};
  size_t edges = solids_edges(s);
  if (edges > MOST_UNITED) return false;
  SweepLimits limits = {ANY_NUMBER, count > GROUP_PARTS ? (int64_t)edges / 2 : ANY_NUMBER};
  SweepOutcome outcome = unite_at_once(out, s, limits);
  if (outcome != TOO_MANY_CROSSINGS) return outcome == ARRANGED;
  return unite_in_groups(out, s) || unite_at_once(out, s, ANY_CROSSINGS) == ARRANGED;
}
