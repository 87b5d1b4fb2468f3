#include "blinds.h"

#include "../base/sort.h"
#include "../shape/locate.h"

static void add_blind(List *walls, Vec eye, double start, double end) {
  LIST_PUSH(walls, Wall, (Wall){eye, eye, start, end, {0, 0}, true});
}

/* Lists the bearings, as bits, in which a shape's pieces leave the eye. Returns whether it is on
 * any piece, and toggles `*parity` for each that leaves at an angle of 0 or less. */
static bool find_spokes(const Shape *s, Vec eye, List *bearings, bool *parity) {
  bool is_on = false;
  Scan scan;
  scan_box(&scan, s, box_at(eye));
  for (Piece piece; scan_next(&scan, &piece);) {
    if (!piece_holds(piece, eye)) continue;
    is_on = true;
    for (int end = 0; end < 2; end++) {
      Span spoke = span(eye, end ? piece.b : piece.a);
      if (span_is_zero(spoke)) continue;
      LIST_PUSH(bearings, uint64_t, bits_of(span_bearing(spoke)));
      *parity ^= spoke.to.y != eye.y ? spoke.to.y < eye.y : spoke.to.x > eye.x;
    }
  }
  return is_on;
}

/* Round the eye, each piece that leaves it parts inside from outside. shape_encloses tells which of
 * them lies just past angle 0. Returns whether some direction was left open. */
static bool blind_one_side(List *walls, const Shape *s, Vec eye, bool inside) {
  List bearings;
  list_open(&bearings, walls->scratch, sizeof(uint64_t));
  bool is_dark = !inside, is_open = false;
  if (find_spokes(s, eye, &bearings, &is_dark)) {
    is_dark ^= shape_encloses(s, eye);
    LIST_PUSH(&bearings, uint64_t, bits_of(FULL_TURN));
    list_sort_keys(&bearings);
    double start = 0;
    for (size_t i = 0; i < bearings.count; i++, is_dark = !is_dark) {
      double end = double_from(((const uint64_t *)bearings.items)[i]);
      if (end > start && is_dark) add_blind(walls, eye, start, end);
      is_open |= end > start && !is_dark;
      start = end;
    }
  }
  list_close(&bearings);
  return is_open;
}

INTERNAL void add_solid_blinds(List *walls, const Shape *s, Vec eye) {
  if (!shape_is_solid(s) || !box_covers(shape_bounds(s), box_at(eye))) return;
  if (shape_radius(s) > 0) {
    PointProjection near = piece_project_point(single_piece(s), eye, reach_of(shape_radius(s)));
    Span tangent = span_left(near.away);
    if (near.clearance == 0)
      add_blind(walls, eye, span_bearing(tangent), span_bearing(span_reversed(tangent)));
    return;
  }
  size_t count = walls->count;
  /* On an edge that is drawn twice, such as the slit to a keyhole, the eye is simply inside. */
  if (shape_is_filled(s) && !blind_one_side(walls, s, eye, true)) walls->count = count;
}

INTERNAL void add_view_blinds(List *walls, const Shape *view, Vec eye) {
  blind_one_side(walls, view, eye, false);
}
