#include "scan.h"

#include "../base/sort.h"

INTERNAL void scan_piece(Scan *scan, const Shape *shape, const Piece *piece, double margin) {
  const Tree *tree = scan_open(scan, shape, box_grown(piece_bounds(*piece), margin));
  if (!scan->count) piece_search_along(&scan->in_tree, tree, piece, margin, ALL_LAYERS);
}

INTERNAL void list_pieces_near(List *indices, const Shape *s, Box box) {
  Scan scan;
  scan_box(&scan, s, box);
  for (Piece piece; scan_next(&scan, &piece);) LIST_PUSH(indices, uint64_t, scan.index);
  list_sort_keys(indices);
}
