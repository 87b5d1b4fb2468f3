#include "subdivision.h"

#include "../../arrangement/event_point.h"
#include "../../base/sort.h"
#include "../../exact/crossing.h"
#include "../../primitive/ring.h"
#include "../../shape/locate.h"
#include "../../shape/solid_view.h"
#include "../boolean/overlay.h"
#include "bends.h"

/* Where a cell is. One that is CUT may be near the area's outline. A PLAIN one is inside, and was
 * convex when it was last looked at. */
typedef enum { OUTSIDE_AREA, PLAIN_IN_AREA, IN_AREA, CUT_BY_AREA } PlaceInArea;

/* It is too large for a small stack. */
typedef struct {
  Rings *cells, *spare, more_cells;
  uint8_t *places;             /* by cell: a PlaceInArea */
  Shape area, near_area;       /* all of it, and at least what the cells in hand have of it */
  List cell_bends, area_bends; /* of Bend */
  bool is_noding;              /* so crossings become bends too */
  Rings valid, other;          /* to work in */
  List place_memory, area_memory, near_area_memory, cell_memory;
} Subdivision;

typedef struct {
  Vec *corners;
  uint32_t count;
} Corners;

INLINE Corners corners_of_cell(const Subdivision *s, uint32_t cell) {
  uint32_t start = rings_start(s->cells, cell);
  return (Corners){(Vec *)s->cells->vertices.items + start,
                   rings_start(s->cells, cell + 1) - start};
}

INLINE Span side_after(Corners c, uint32_t i) {
  return span(c.corners[i], c.corners[i + 1 < c.count ? i + 1 : 0]);
}

/* A polygon of valid rings, which lasts until the list of bytes that holds it is used again. */
static Shape polygon_in_list(List *memory, const Rings *valid) {
  void *block =
      list_reserve(memory, outline_bytes(valid->vertices.count, rings_count(valid), true));
  return (Shape){.kind = GEOM2D_POLYGON,
                 .outline = outline_of_view(block, rings_view(valid), 0, true)};
}

/* More than all the snapping and bending can move a part of a box. */
INLINE double snap_margin(Box box) { return 64 * snap_distance(box_magnitude(box)); }

static PlaceInArea place_of_cell(const Shape *area, Corners c) {
  if (c.count == 0) return OUTSIDE_AREA;
  Box box = vertices_bounds(c.corners, c.count);
  Scan scan;
  scan_box(&scan, area, box_grown(box, snap_margin(box)));
  Piece edge;
  if (scan_next(&scan, &edge)) return CUT_BY_AREA;
  if (!shape_encloses(area, c.corners[0])) return OUTSIDE_AREA;
  return ring_convex_turn(c.corners, c.count) > 0 ? PLAIN_IN_AREA : IN_AREA;
}

/* The least of the area's vertices that are within a few roundings of a corner, or else that. */
static Vec snapped_corner(const Shape *area, Vec corner) {
  Box near = box_grown(box_at(corner), snap_distance(vec_max_norm(corner)));
  Vec least = vec(HUGE_VAL, 0);
  Scan scan;
  scan_box(&scan, area, near);
  for (Piece edge; scan_next(&scan, &edge);)
    if (box_covers(near, box_at(edge.a)) && vec_precedes(edge.a, least)) least = edge.a;
  return least.x < HUGE_VAL ? least : corner;
}

/* A filter for passes_near. If a product overflows then so does the bound, which declines. */
INLINE bool passes_far_from(Span edge, Vec p) {
  Vec along = span_vec(edge), way = vec_sub(p, edge.from);
  double size = vec_max_norm(along) * (vec_max_norm(p) + vec_max_norm(way));
  return fabs(vec_cross(along, way)) > snap_distance(4 * size) + 0x1p-900;
}

/* Whether rounding a crossing might move an edge over a vertex. A crossing that is far off is
 * larger, and so is its rounding. */
OUT_OF_LINE bool is_within_snap(Span edge, Vec p) {
  if (vec_equal(p, edge.from) || vec_equal(p, edge.to)) return false;
  double way = lesser(vec_max_norm(vec_sub(p, edge.from)), vec_max_norm(vec_sub(p, edge.to)));
  return distance_beside(edge, p) <= snap_distance(vec_max_norm(p) + way);
}

INLINE bool passes_near(Span edge, Vec p) {
  return !passes_far_from(edge, p) && is_within_snap(edge, p);
}

INLINE bool straddles(Span s, Span line) {
  return orientation(line.from, line.to, s.from) * orientation(line.from, line.to, s.to) < 0;
}

INLINE bool edges_cross(Span a, Span b) {
  return boxes_meet(box_between(a.from, a.to), box_between(b.from, b.to)) && straddles(a, b) &&
         straddles(b, a);
}

/* An end of one edge, and how far another would have to bend to go through it. */
typedef struct {
  Vec at;
  double distance;
} CloseEnd;

static CloseEnd nearer_end(Span of, Span to) {
  CloseEnd a = {of.from, distance_beside(to, of.from)}, b = {of.to, distance_beside(to, of.to)};
  return a.distance <= b.distance ? a : b;
}

INLINE bool is_snapped(CloseEnd end) { return end.distance <= snap_distance(vec_max_norm(end.at)); }

/* Makes a cell's side and an edge of the area, which cross, meet at a vertex instead. An edge that
 * runs along an axis stays straight, as its crossings are exactly on it. */
static void node_crossing(Subdivision *s, Span side, Span edge) {
  CloseEnd of_edge = nearer_end(edge, side), of_side = nearer_end(side, edge);
  Vec at = is_snapped(of_edge) ? of_edge.at
           : is_snapped(of_side) && !span_is_axis_aligned(edge)
               ? of_side.at
               : crossing_point(&(Line){side.from, side}, &(Line){edge.from, edge});
  bends_add(&s->cell_bends, side, at);
  if (orientation(edge.from, edge.to, at) != 0) bends_add(&s->area_bends, edge, at);
}

static bool needs_noding(Span side, Span edge) {
  return passes_near(side, edge.from) || passes_near(side, edge.to) ||
         (!span_is_axis_aligned(edge) &&
          (passes_near(edge, side.from) || passes_near(edge, side.to)));
}

/* Two cells have each side, and the one in which it runs forward sees to it. */
static void node_with_area(Subdivision *s, Corners c) {
  for (uint32_t i = 0; i < c.count; i++) {
    Span side = side_after(c, i);
    if (!vec_precedes(side.from, side.to)) continue;
    Piece piece = piece_between(side.from, side.to);
    Scan scan;
    scan_piece(&scan, &s->area, &piece, snap_margin(piece_bounds(piece)));
    for (Piece edge; scan_next(&scan, &edge);) {
      if (!s->is_noding) s->is_noding = needs_noding(side, piece_span(edge));
      else if (edges_cross(side, piece_span(edge))) node_crossing(s, side, piece_span(edge));
    }
  }
}

/* Two sides of a cell cross only if rounding has moved an end of one over the other. */
static void untangle_cell(Subdivision *s, Corners c) {
  if (c.count < 4 || ring_star_turn(c.corners, c.count) != 0) return;
  double widest = snap_margin(vertices_bounds(c.corners, c.count));
  for (uint32_t i = 2; i < c.count; i++)
    for (uint32_t k = 0; k + 1 < i; k++) {
      Span a = side_after(c, i), b = side_after(c, k);
      if (!edges_cross(a, b)) continue;
      CloseEnd of_a = nearer_end(a, b), of_b = nearer_end(b, a),
               end = of_a.distance < of_b.distance ? of_a : of_b;
      Vec at =
          end.distance <= widest ? end.at : crossing_point(&(Line){a.from, a}, &(Line){b.from, b});
      bends_add(&s->cell_bends, a, at);
      bends_add(&s->cell_bends, b, at);
    }
}

/* Whether a cell is convex, with no corner near another's side. It is enough to look at the corners
 * that are next to each side. */
static bool is_plainly_convex(Corners c) {
  if (ring_convex_turn(c.corners, c.count) <= 0) return false;
  Span before = side_after(c, c.count - 1);
  for (uint32_t i = 0; i < c.count; before = side_after(c, i++))
    if (passes_near(before, side_after(c, i).to) || passes_near(side_after(c, i), before.from))
      return false;
  return true;
}

static void find_bends(Subdivision *s) {
  s->cell_bends.count = s->area_bends.count = 0;
  for (uint32_t i = 0; i < rings_count(s->cells); i++) {
    if (s->places[i] < IN_AREA) continue;
    Corners c = corners_of_cell(s, i);
    untangle_cell(s, c);
    if (s->places[i] != CUT_BY_AREA) continue;
    s->is_noding = s->is_noding || !is_plainly_convex(c);
    node_with_area(s, c);
  }
  s->is_noding |= s->cell_bends.count > 0;
}

/* The area is resolved again, in case that the bends made its edges touch. */
static bool bend_area(Subdivision *s) {
  rings_clear(&s->other);
  rings_clear(&s->valid);
  rings_add_bent(&s->other, outline_view(s->area.outline), &s->area_bends);
  bool fits = rings_resolve(&s->valid, &s->other, POSITIVE_WINDING);
  if (fits && rings_count(&s->valid) > 0) s->area = polygon_in_list(&s->area_memory, &s->valid);
  return fits;
}

static void bend_cells(Subdivision *s) {
  Rings *before = s->cells;
  rings_clear(s->spare);
  rings_add_bent(s->spare, rings_view(before), &s->cell_bends);
  s->cells = s->spare;
  s->spare = before;
  for (uint32_t i = 0; i < rings_count(before); i++)
    if (s->places[i] == PLAIN_IN_AREA &&
        corners_of_cell(s, i).count != view_size(rings_view(before), i))
      s->places[i] = IN_AREA;
}

/* A bend can make new crossings, so noding takes rounds. Two or three nearly always do. It gives up
 * if crossings multiply, as they can among a bundle of edges that is a few roundings wide. */
enum { MOST_NODING_ROUNDS = 16 };

static bool node_subdivision(Subdivision *s) {
  find_bends(s);
  if (!s->is_noding) return true;
  find_bends(s); /* now from the start */
  size_t most = s->cell_bends.count + s->area_bends.count + s->cells->vertices.count;
  for (int round = 0; round < MOST_NODING_ROUNDS; round++) {
    size_t bends = s->cell_bends.count + s->area_bends.count;
    if (bends == 0 || bends > most) break;
    if (s->cell_bends.count > 0) bend_cells(s);
    if (s->area_bends.count > 0 && !bend_area(s)) return false;
    find_bends(s);
  }
  return true;
}

/* Valid rings start at their least vertex. */
static void add_convex_cell(Rings *out, Corners c) {
  rings_add_around(out, c.corners, c.count, ring_least_vertex(c.corners, c.count), c.count);
  rings_end_ring(out);
}

/* Puts a cell's valid rings in `valid`, and leaves `other` empty. */
static bool resolve_cell(Subdivision *s, Corners c) {
  rings_clear(&s->valid);
  rings_clear(&s->other);
  RingsView cell = {.vertices = c.corners, .ends = &c.count, .count = 1};
  return view_resolve(&s->valid, cell, POSITIVE_WINDING);
}

/* Adds a cell that has to be resolved, or intersected with the area, or both. */
static bool add_worked_cell(Rings *out, Subdivision *s, Corners c, bool is_cut) {
  if (!resolve_cell(s, c)) return false;
  if (is_cut && rings_count(&s->valid) > 0) {
    Shape cell = polygon_in_list(&s->cell_memory, &s->valid);
    if (!solids_combine(&s->other, &s->near_area, &cell, INTERSECTION)) return false;
  }
  rings_add_view(out, rings_view(is_cut ? &s->other : &s->valid), 0);
  return true;
}

/* Whether all of some points are among others. It sorts both lists. */
static bool are_among(List *points, List *others) {
  list_sort(points, vec_order);
  list_sort(others, vec_order);
  const Vec *other = others->items, *last = other + others->count - 1;
  for (const Vec *p = points->items, *end = p + points->count; p < end; p++) {
    while (other < last && vec_precedes(*other, *p)) other++;
    if (!vec_equal(*other, *p)) return false;
  }
  return true;
}

/* Noding gives the area a vertex for each crossing, and the box of a long thin cell may hold most
 * of those. So the area is first cut down to what a batch of cells has of it, which rounds nothing.
 * Returns the cell after the batch that starts at one. */
static uint32_t narrow_area(Subdivision *s, uint32_t cell) {
  enum { FEWEST_TO_NARROW = 1000 };
  uint32_t count = rings_count(s->cells), vertices = s->area.outline->count;
  s->near_area = s->area;
  if (!s->is_noding || vertices < FEWEST_TO_NARROW) return count;
  rings_clear(s->spare);
  for (; cell < count && rings_count(s->spare) < square_root(vertices); cell++) {
    Corners c = corners_of_cell(s, cell);
    if (s->places[cell] == CUT_BY_AREA && c.count >= 3 && resolve_cell(s, c))
      rings_add_view(s->spare, rings_view(&s->valid), 0);
  }
  rings_clear(&s->valid);
  if (!rings_resolve(&s->valid, s->spare, POSITIVE_WINDING) || rings_count(&s->valid) == 0)
    return cell;
  Shape batch = polygon_in_list(&s->cell_memory, &s->valid);
  if (!are_among(&s->valid.vertices, &s->spare->vertices)) return cell; /* a crossing was rounded */
  rings_clear(&s->other);
  if (solids_combine(&s->other, &s->area, &batch, INTERSECTION) && rings_count(&s->other) > 0)
    s->near_area = polygon_in_list(&s->near_area_memory, &s->other);
  return cell;
}

static Subdivision *subdivision_open(Rings *cells, const Rings *area) {
  Scratch *scratch = cells->vertices.scratch;
  Subdivision *s = scratch_take(scratch, 1, sizeof *s);
  Rings *rings[] = {&s->more_cells, &s->valid, &s->other};
  for (int i = 0; i < 3; i++) rings_open(rings[i], scratch);
  list_open(&s->cell_bends, scratch, sizeof(Bend));
  list_open(&s->area_bends, scratch, sizeof(Bend));
  list_open(&s->area_memory, scratch, 1);
  list_open(&s->near_area_memory, scratch, 1);
  list_open(&s->cell_memory, scratch, 1);
  s->places = list_open_array(&s->place_memory, scratch, 1, rings_count(cells));
  s->cells = cells;
  s->spare = &s->more_cells;
  s->is_noding = false;
  s->area = polygon_in_list(&s->area_memory, area);
  return s;
}

static void subdivision_close(Subdivision *s) {
  Rings *rings[] = {&s->more_cells, &s->valid, &s->other};
  List *lists[] = {&s->cell_bends,  &s->area_bends,       &s->area_memory,
                   &s->cell_memory, &s->near_area_memory, &s->place_memory};
  for (int i = 0; i < 3; i++) rings_close(rings[i]);
  for (int i = 0; i < 6; i++) list_close(lists[i]);
  scratch_free(s->place_memory.scratch, block_of(s));
}

static void place_cells(Subdivision *s) {
  for (uint32_t i = 0; i < rings_count(s->cells); i++) {
    Corners c = corners_of_cell(s, i);
    s->places[i] = (uint8_t)place_of_cell(&s->area, c);
    for (uint32_t k = 0; s->places[i] == CUT_BY_AREA && k < c.count; k++)
      c.corners[k] = snapped_corner(&s->area, c.corners[k]);
  }
}

INTERNAL bool subdivision_clip(Rings *out, List *cell_ends, Rings *cells, const Rings *area) {
  Subdivision *s = subdivision_open(cells, area);
  place_cells(s);
  bool fits = node_subdivision(s);
  list_reserve(&out->vertices, s->cells->vertices.count + area->vertices.count);
  for (uint32_t i = 0, batch_end = 0; fits && i < rings_count(s->cells); i++) {
    if (i == batch_end) batch_end = narrow_area(s, i);
    Corners c = corners_of_cell(s, i);
    if (s->places[i] == PLAIN_IN_AREA) add_convex_cell(out, c);
    else if (s->places[i] != OUTSIDE_AREA && c.count >= 3)
      fits = add_worked_cell(out, s, c, s->places[i] == CUT_BY_AREA);
    LIST_PUSH(cell_ends, uint32_t, rings_count(out));
  }
  out->validity = VALID_BUT_TOUCHING;
  subdivision_close(s);
  return fits;
}
