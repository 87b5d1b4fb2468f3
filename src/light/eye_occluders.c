#include "eye_occluders.h"

#include "../base/sort.h"
#include "../shape/locate.h"

static void add_eye_occluder(List *occluders, Vec eye, double start, double end) {
  LIST_PUSH(occluders, Occluder, (Occluder){eye, eye, start, end, {0, 0}, 0, true});
}

/* Lists the angles, as bits, in which a shape's pieces leave the eye. Returns whether it is on
 * any piece, and toggles `*parity` for each that leaves toward -y, or exactly toward +x. */
static bool find_edges_at_eye(const Shape *s, Vec eye, List *angles, bool *parity) {
  bool is_on = false;
  Scan scan;
  scan_box(&scan, s, box_at(eye));
  for (Piece piece; scan_next(&scan, &piece);) {
    if (!piece_holds(piece, eye)) continue;
    is_on = true;
    for (int end = 0; end < 2; end++) {
      Span edge = span(eye, end ? piece.b : piece.a);
      if (span_is_zero(edge)) continue;
      LIST_PUSH(angles, uint64_t, bits_of(span_pseudo_angle(edge)));
      *parity ^= edge.to.y != eye.y ? edge.to.y < eye.y : edge.to.x > eye.x;
    }
  }
  return is_on;
}

/* Adds eye occluders for the directions that lead into a shape, or out of it if `inside` is false.
 * Returns whether any direction is left open. Going round the eye, inside and outside alternate at
 * each edge that leaves it, and shape_encloses tells which comes first. */
static bool occlude_one_side(List *occluders, const Shape *s, Vec eye, bool inside) {
  List angles;
  list_open(&angles, occluders->scratch, sizeof(uint64_t));
  bool is_occluded = !inside, is_open = false;
  if (find_edges_at_eye(s, eye, &angles, &is_occluded)) {
    is_occluded ^= shape_encloses(s, eye);
    LIST_PUSH(&angles, uint64_t, bits_of(FULL_TURN));
    list_sort_keys(&angles);
    double start = 0;
    for (size_t i = 0; i < angles.count; i++, is_occluded = !is_occluded) {
      double end = double_from(((const uint64_t *)angles.items)[i]);
      if (end > start && is_occluded) add_eye_occluder(occluders, eye, start, end);
      is_open |= end > start && !is_occluded;
      start = end;
    }
  }
  list_close(&angles);
  return is_open;
}

INTERNAL void add_solid_eye_occluders(List *occluders, const Shape *s, Vec eye) {
  if (!shape_is_solid(s) || !box_covers(shape_bounds(s), box_at(eye))) return;
  if (shape_radius(s) > 0) {
    PointProjection near = piece_project_point(single_piece(s), eye, reach_of(shape_radius(s)));
    Span tangent = span_left(near.away);
    if (near.clearance == 0)
      add_eye_occluder(occluders, eye, span_pseudo_angle(tangent),
                       span_pseudo_angle(span_reversed(tangent)));
    return;
  }
  size_t count = occluders->count;
  /* On an edge that is drawn twice, such as the slit to a keyhole, the eye is simply inside. */
  if (shape_is_filled(s) && !occlude_one_side(occluders, s, eye, true)) occluders->count = count;
}

INTERNAL void add_view_eye_occluders(List *occluders, const Shape *view, Vec eye) {
  occlude_one_side(occluders, view, eye, false);
}
