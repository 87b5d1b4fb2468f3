#include "simplicity.h"

#include "scan.h"

/* The next edge after i that has some length, or i. */
static uint32_t next_real_edge(const Outline *o, uint32_t i) {
  uint32_t next = o->next[i];
  while (next != i && piece_is_point(outline_edge(o, next))) next = o->next[next];
  return next;
}

/* Whether no two edges of a polygon meet, except neighbours at their shared vertex. */
static bool edges_keep_apart(const Shape *polygon) {
  const Outline *o = polygon->outline;
  for (uint32_t ring = 0; ring < o->rings; ring++)
    if (piece_is_point(outline_edge(o, next_real_edge(o, o->ring_starts[ring])))) return false;
  for (uint32_t i = 0; i < o->edges; i++) {
    Piece edge = outline_edge(o, i);
    if (piece_is_point(edge)) continue;
    uint32_t next = next_real_edge(o, i);
    Span u = piece_span(edge), v = piece_span(outline_edge(o, next));
    if (span_heading(u) != span_heading(v) && cross_sign(u, v) == 0) return false;
    Scan scan;
    scan_piece(&scan, polygon, &edge, 0);
    for (Piece other; scan_next(&scan, &other);) {
      if (scan.index <= i || scan.index == next || piece_is_point(other)) continue;
      if (next_real_edge(o, scan.index) != i && pieces_meet(edge, other)) return false;
    }
  }
  return true;
}

INTERNAL bool polygon_is_simple(const Shape *polygon) {
  Outline *o = polygon->outline;
  if (o->simplicity == SIMPLE || o->simplicity == TANGLED) return o->simplicity == SIMPLE;
  bool is_simple = edges_keep_apart(polygon);
  if (!o->is_prepared) o->simplicity = is_simple ? SIMPLE : TANGLED;
  return is_simple;
}
