#include "landmarks.h"

#include "../base/hash.h"
#include "../base/sort.h"
#include "../shape/scan.h"
#include "../tree/search.h"
#include "../verb/intersects.h"
#include "search.h"

/* A mesh with fewer cells is quick to search anyway. */
enum { LEAST_CELLS_FOR_LANDMARKS = 128 };
/* Nor do landmarks help unless paths are longer than straight lines by this share. */
#define LEAST_DETOUR 0.12
/* They are given up if one search takes more steps than this for each portal of the mesh. */
enum { STEPS_PER_PORTAL = 32 };

/* ---- Measuring ------------------------------------------------------------------------------- */

/* Working room for placing the landmarks. */
typedef struct {
  Mesh *mesh;
  Scratch *scratch;
  List heads;   /* of uint32_t: the vertex of each row */
  List places;  /* of where a search starts */
  List goals;   /* and of where it ends */
  size_t limit; /* on the steps of a search */
  PathSearch search;
} LandmarkWork;

static uint64_t largest_region(const Mesh *mesh, Scratch *scratch) {
  List memory;
  uint32_t *counts = list_open_array(&memory, scratch, sizeof(uint32_t), mesh->regions + 1);
  memset(counts, 0, (mesh->regions + 1) * sizeof *counts);
  uint64_t largest = 0;
  for (const MeshCell *cell = mesh->cells; cell < mesh->cells + mesh->used.cells; cell++)
    if (++counts[cell->region] > counts[largest]) largest = cell->region;
  list_close(&memory);
  return largest;
}

static void open_search_at(LandmarkWork *s, Vec start) {
  s->places.count = 0;
  mesh_locate(s->mesh, start, &s->places);
  path_search_open(&s->search, s->mesh, start, s->scratch);
}

/* Tries paths between cells of a region. One path says little, so it takes a dozen, unless the
 * first few are far straighter or far more winding than it needs. */
static bool paths_are_winding(LandmarkWork *s, uint64_t region) {
  enum { TRIALS = 12, STRIDE = 7919 };
  const Mesh *mesh = s->mesh;
  double paths = 0, straight = 0;
  Vec ends[2];
  for (uint32_t i = 0, cell = 0; i < 2 * TRIALS; i++) {
    cell = (cell + mesh->used.cells / 3 + STRIDE * i) % mesh->used.cells;
    while (mesh->cells[cell].region != region) cell = (cell + 1) % mesh->used.cells;
    ends[i % 2] = cell_start(mesh, cell)->at;
    if (i % 2 == 0 || vec_equal(ends[0], ends[1])) continue;
    s->goals.count = 0;
    mesh_locate(mesh, ends[1], &s->goals);
    open_search_at(s, ends[0]);
    path_search_aim(&s->search, ends[1], &s->goals);
    bool is_finished = path_search_run(&s->search, &s->places, s->limit);
    paths += s->search.shortest;
    straight += mesh_distance(mesh, ends[0], ends[1]);
    path_search_close(&s->search);
    if (!is_finished || (i > 2 && paths < (1 + LEAST_DETOUR / 2) * straight)) return false;
    if (i > 6 && paths > (1 + 2 * LEAST_DETOUR) * straight) break;
  }
  return paths > (1 + LEAST_DETOUR) * straight;
}

/* Gives each arc of a region a row, with only its length filled in. */
static void lay_out_rows(LandmarkWork *s, Landmarks *l, uint64_t region) {
  const Mesh *mesh = s->mesh;
  l->row_of = scratch_take(s->scratch, mesh->used.vertices, sizeof *l->row_of);
  memset(l->row_of, 0xff, mesh->used.vertices * sizeof *l->row_of);
  for (uint32_t cell = 0; cell < mesh->used.cells; cell++) {
    if (mesh->cells[cell].region != region) continue;
    for (const CellVertex *v = cell_start(mesh, cell); v < cell_end(mesh, cell); v++) {
      if (!(v->flags & IS_HEAD) || v->portal != NONE) continue;
      l->row_of[v - mesh->vertices] = (uint32_t)s->heads.count;
      LIST_PUSH(&s->heads, uint32_t, (uint32_t)(v - mesh->vertices));
    }
  }
  l->rows = scratch_take(s->scratch, s->heads.count, sizeof *l->rows);
  memset(l->rows, 0, s->heads.count * sizeof *l->rows);
  for (uint32_t i = 0; i < mesh->used.vertices; i++) {
    const CellVertex *v = &mesh->vertices[i];
    if (!(v->flags & IS_CORNER) || v->portal != NONE) continue;
    uint32_t row = l->row_of[v + v->head - mesh->vertices];
    if (row == NONE) continue;
    l->rows[row].spread = greater_float(l->rows[row].spread, (float)(v->along * l->unit));
    for (; v; v = toward_arriving_wall(mesh, v)) l->row_of[v - mesh->vertices] = row;
  }
}

/* Stores the distances from landmark k. Returns the head that is furthest from all so far. */
static uint32_t record_landmark(const LandmarkWork *s, Landmarks *l, int k,
                                const Sighting *nearest) {
  const uint32_t *heads = s->heads.items;
  uint32_t furthest = heads[0];
  float widest_gap = 0;
  for (size_t row = 0; row < s->heads.count; row++) {
    double distance = nearest[heads[row]].distance;
    ASSERT(distance < HUGE_VAL);
    float *distances = l->rows[row].distances, gap = distances[k] = (float)(distance * l->unit);
    for (int other = 0; other < k; other++) gap = lesser_float(gap, distances[other]);
    if (gap > widest_gap) furthest = heads[row];
    widest_gap = greater_float(gap, widest_gap);
  }
  return furthest;
}

/* The first is the leftmost corner. Returns false if a flood takes too long, as it does where
 * corners see a long way. There the straight line is a good heuristic. */
static bool measure_landmarks(LandmarkWork *s, Landmarks *l) {
  const Mesh *mesh = s->mesh;
  const uint32_t *heads = s->heads.items;
  uint32_t landmark = heads[0];
  for (size_t row = 1; row < s->heads.count; row++)
    if (vec_precedes(mesh->vertices[heads[row]].at, mesh->vertices[landmark].at))
      landmark = heads[row];
  List memory;
  Sighting *nearest = list_open_array(&memory, s->scratch, sizeof(Sighting), mesh->used.vertices);
  bool is_finished = true;
  for (int k = 0; k < LANDMARK_COUNT && is_finished; k++) {
    open_search_at(s, mesh->vertices[landmark].at);
    path_search_flood(&s->search, nearest, NULL);
    is_finished = path_search_run(&s->search, &s->places, s->limit);
    path_search_close(&s->search);
    if (is_finished) landmark = record_landmark(s, l, k, nearest);
  }
  list_close(&memory);
  return is_finished;
}

static void allow_for_rounding(Landmarks *l) {
  for (LandmarkRow *row = l->rows; row < l->rows + l->row_count; row++) {
    float greatest = row->spread + FLT_MIN;
    for (int k = 0; k < LANDMARK_COUNT; k++) greatest = greater_float(greatest, row->distances[k]);
    row->spread += (float)(greatest * ROW_ERROR_BOUND) + FLT_MIN;
  }
}

/* ---- The obstacles that they were measured among --------------------------------------------- */

static void list_obstacle_pieces(List *pieces, const MeshLevel *level) {
  for (size_t i = 0; i < level->count; i++) {
    const Shape *s = level->obstacles[i];
    if (shape_core(s) == CORE_BOX) {
      LIST_PUSH(pieces, ObstaclePiece,
                (ObstaclePiece){rect_box(s).min, rect_box(s).max, -1, false});
      continue;
    }
    Scan scan;
    scan_box(&scan, s, box_grown(level->zone, shape_radius(s)));
    for (Piece piece; scan_next(&scan, &piece);)
      LIST_PUSH(pieces, ObstaclePiece,
                (ObstaclePiece){piece.a, piece.b, shape_radius(s),
                                shape_core(s) == CORE_OUTLINE && shape_is_filled(s)});
  }
}

static bool piece_footprint(const void *pieces, uint32_t i, Footprint *footprint) {
  const ObstaclePiece *piece = (const ObstaclePiece *)pieces + i;
  *footprint = (Footprint){box_grown(box_between(piece->a, piece->b), greater(piece->radius, 0)),
                           ALL_LAYERS, 0};
  return true;
}

static void keep_pieces(Landmarks *l, const MeshLevel *level, Scratch *scratch) {
  /* A short list holds its items itself, so these two must outlive this call. */
  List *pieces = scratch_take(scratch, 2, sizeof(List)), *nodes = pieces + 1;
  list_open(pieces, scratch, sizeof(ObstaclePiece));
  list_obstacle_pieces(pieces, level);
  l->pieces = pieces->items;
  l->piece_count = (uint32_t)pieces->count;
  l->is_missing = memset(scratch_take(scratch, l->piece_count, 1), 0, l->piece_count);
  l->tree = tree_in_scratch(nodes, (Source){l->pieces, l->piece_count, piece_footprint}, scratch);
}

INTERNAL void place_landmarks(Mesh *mesh, const MeshLevel *level, Scratch *scratch) {
  if (mesh->used.cells < LEAST_CELLS_FOR_LANDMARKS) return;
  LandmarkWork *s = scratch_take(scratch, 1, sizeof *s);
  s->mesh = mesh;
  s->scratch = scratch;
  s->limit = STEPS_PER_PORTAL * (size_t)mesh->used.portals;
  list_open(&s->heads, scratch, sizeof(uint32_t));
  list_open(&s->places, scratch, sizeof(CellPlace));
  list_open(&s->goals, scratch, sizeof(CellPlace));
  uint64_t region = largest_region(mesh, scratch);
  if (!paths_are_winding(s, region)) return;
  Landmarks l = {.unit = normalizer(mesh->extent)};
  lay_out_rows(s, &l, region);
  l.row_count = (uint32_t)s->heads.count;
  if (!l.row_count || !measure_landmarks(s, &l)) return;
  allow_for_rounding(&l);
  keep_pieces(&l, level, scratch);
  mesh->landmarks = l;
}

/* ---- Updates --------------------------------------------------------------------------------- */

static int piece_order(const void *first, const void *second) {
  const ObstaclePiece *a = first, *b = second;
  int order = vec_compare(a->a, b->a);
  if (order == 0) order = vec_compare(a->b, b->b);
  if (order == 0) order = compare(a->radius, b->radius);
  return order ? order : a->is_filled - b->is_filled;
}

/* Whether a piece touches a box, so that it would be listed if it were there. */
static bool piece_is_in_box(const ObstaclePiece *piece, Box box) {
  Shape rect = {.kind = GEOM2D_RECT, .rect = {box.min, vec_sub(box.max, box.min)}};
  Shape own = {.kind = GEOM2D_CAPSULE, .points = {piece->a, piece->b}};
  if (piece->radius < 0) return boxes_meet(box_between(piece->a, piece->b), box);
  shape_set_radius(&own, piece->radius);
  return shapes_intersects(&own, &rect);
}

INTERNAL void list_changed_pieces(List *changed, const Landmarks *l, const MeshLevel *level,
                                  Box box) {
  if (!l->row_count) return;
  List present;
  list_open(&present, changed->scratch, sizeof(ObstaclePiece));
  list_obstacle_pieces(&present, level);
  list_sort(&present, piece_order);
  Search search;
  search_box(&search, &l->tree, box, ALL_LAYERS);
  for (uint32_t i; (i = search_next(&search)) != NONE;) {
    bool is_missing =
        !bsearch(&l->pieces[i], present.items, present.count, sizeof *l->pieces, piece_order);
    if (is_missing != l->is_missing[i] && (!is_missing || piece_is_in_box(&l->pieces[i], box)))
      LIST_PUSH(changed, uint32_t, i);
  }
  list_close(&present);
}

INTERNAL void note_changed_pieces(Landmarks *l, const List *changed) {
  for (const uint32_t *i = changed->items, *end = i + changed->count; i < end; i++) {
    l->is_missing[*i] = !l->is_missing[*i];
    l->missing_count += l->is_missing[*i] ? 1 : UINT32_MAX;
  }
}

/* The slot for a point in an open hash table of vertices' indices, which has room to spare. */
static uint32_t *slot_of_point(uint32_t *table, unsigned bits, const Mesh *mesh, Vec p) {
  size_t slot = vec_hash(p) >> (32 - bits);
  while (table[slot] != NONE && !vec_equal(mesh->vertices[table[slot]].at, p))
    slot = (slot + 1) & (((size_t)1 << bits) - 1);
  return &table[slot];
}

INTERNAL void inherit_rows(uint32_t *rows, const List *vertices, const Mesh *mesh,
                           const List *old) {
  const uint32_t *cells = old->items, *row_of = mesh->landmarks.row_of;
  size_t count = 0;
  for (size_t i = 0; i < old->count; i++) count += mesh->cells[cells[i]].count;
  unsigned bits = 1;
  while (((size_t)1 << bits) < 2 * count) bits++;
  List memory;
  uint32_t *table = list_open_array(&memory, old->scratch, sizeof *table, (size_t)1 << bits);
  memset(table, 0xff, sizeof *table << bits);
  for (size_t i = 0; i < old->count; i++)
    for (uint32_t v = mesh->cells[cells[i]].first, end = v + mesh->cells[cells[i]].count; v < end;
         v++)
      if (row_of[v] != NONE) *slot_of_point(table, bits, mesh, mesh->vertices[v].at) = v;
  for (size_t i = 0; i < vertices->count; i++) {
    uint32_t twin = *slot_of_point(table, bits, mesh, ((const CellVertex *)vertices->items)[i].at);
    rows[i] = twin == NONE ? NONE : row_of[twin];
  }
  list_close(&memory);
}

INTERNAL void keep_rows_of_corners(Mesh *mesh, uint32_t cell) {
  if (!mesh->landmarks.row_count) return;
  for (const CellVertex *v = cell_start(mesh, cell); v < cell_end(mesh, cell); v++)
    if (!(v->flags & IS_CORNER)) mesh->landmarks.row_of[v - mesh->vertices] = NONE;
}
