/* The verb `relate`: whether two segments cross, touch, overlap, are parallel or are apart, and the
 * t on each at which their lines meet. */
#ifndef GEOM2D_VERB_RELATE_H
#define GEOM2D_VERB_RELATE_H

#include "../primitive/piece_piece.h"

typedef geom2d_RelationKind RelationKind;

typedef geom2d_Relation Relation;

/* The t at which p meets q's line. `end_side` is the side of q that p ends on; `turn` is p x q. */
INLINE double crossing_time(Piece p, Piece q, Scaled turn, int end_side) {
  Scaled t = scaled_div(cross_value(span(p.a, q.a), piece_span(q)), turn);
  return faithful_time(t, end_side * sign_of(turn.value));
}

static Relation segments_relate(Piece p, Piece q) {
  Sides s = pieces_sides(p, q);
  bool meet = sides_meet(s, p, q);
  if (piece_is_point(p) || piece_is_point(q))
    return (Relation){.kind = meet ? GEOM2D_TOUCH : GEOM2D_APART};
  if (sides_collinear(s))
    return (Relation){.kind = !meet                                  ? GEOM2D_COLLINEAR
                              : piece_is_point(pieces_overlap(p, q)) ? GEOM2D_ABUT
                                                                     : GEOM2D_OVERLAP};
  Scaled turn = cross_value(piece_span(p), piece_span(q));
  if (turn.value == 0) return (Relation){.kind = GEOM2D_PARALLEL};
  Vec vertex;
  return (Relation){!meet                              ? GEOM2D_APART
                    : meeting_vertex(s, p, q, &vertex) ? GEOM2D_TOUCH
                                                       : GEOM2D_CROSS,
                    true, crossing_time(p, q, turn, s.p_end),
                    crossing_time(q, p, scaled_negated(turn), s.q_end)};
}

#endif
