#include "weld.h"

#include "../polygon/boolean/overlay.h"
#include "../shape/piece_search.h"
#include "../tree/build.h"
#include "../world/seam.h"

/* No gap counts that is wider than this share of the wall's length. Where a whole level is only a
 * few roundings across, every vertex would otherwise be near every wall. */
#define MAX_WELD_SHARE 0x1p-6

static bool point_footprint(const void *vertices, uint32_t i, Footprint *footprint) {
  *footprint = (Footprint){.box = box_at(((const Vec *)vertices)[i]), .layers = ALL_LAYERS};
  return true;
}

static void add_slivers(Rings *slivers, Piece wall, const Vec *vertices, const Tree *tree) {
  Box bounds = piece_bounds(wall);
  Reach reach =
      reach_of(lesser(rounding_at(box_magnitude(bounds)), MAX_WELD_SHARE * box_size(bounds)));
  PieceSearch search;
  piece_search_along(&search, tree, &wall, reach.a, ALL_LAYERS);
  for (uint32_t i; (i = piece_search_next(&search)) != NONE;) {
    if (vec_equal(vertices[i], wall.a) || vec_equal(vertices[i], wall.b)) continue;
    if (piece_side(wall, vertices[i]) <= 0 || !piece_reaches(&wall, vertices[i], &reach)) continue;
    rings_add(slivers, wall.a);
    rings_add(slivers, wall.b);
    rings_add(slivers, vertices[i]);
    rings_end_ring(slivers);
  }
}

static void find_slivers(Rings *slivers, RingsView space) {
  List memory;
  Source source = {space.vertices, view_vertices(space), point_footprint};
  Tree tree = tree_in_scratch(&memory, source, slivers->vertices.scratch);
  for (uint32_t ring = 0; ring < space.count; ring++) {
    const Vec *v = view_ring(space, ring);
    for (uint32_t i = 0, count = view_size(space, ring), before = count - 1; i < count;
         before = i++)
      add_slivers(slivers, piece_between(v[before], v[i]), space.vertices, &tree);
  }
  list_close(&memory);
}

INTERNAL bool weld_gaps(Rings *space) {
  if (rings_count(space) == 0) return true;
  Rings slivers, gapped;
  rings_open(&slivers, space->vertices.scratch);
  rings_open(&gapped, space->vertices.scratch);
  find_slivers(&slivers, rings_view(space));
  bool fits = true;
  if (rings_count(&slivers)) {
    fits = rings_resolve(&gapped, space, POSITIVE_WINDING); /* a copy */
    rings_clear(space);
    fits = fits && rings_combine(space, &gapped, &slivers, POSITIVE_WINDING, DIFFERENCE);
  }
  rings_close(&gapped);
  rings_close(&slivers);
  return fits;
}
