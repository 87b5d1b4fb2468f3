/* Turns shapes into occluders about an eye: straight pieces as they are, and arcs as chords. */
#ifndef GEOM2D_LIGHT_OCCLUDER_SET_H
#define GEOM2D_LIGHT_OCCLUDER_SET_H

#include "../shape/shape.h"
#include "envelope.h"

typedef struct {
  Vec eye;
  Box view;       /* the bounds of what is looked at */
  double scale;   /* a power of two that makes the view about 1 across, for `inverse_depth` */
  Scaled unit;    /* 1 / scale */
  List occluders; /* of Occluder */
} OccluderSet;

INTERNAL void occluder_set_open(OccluderSet *set, Vec eye, const Shape *view, Scratch *scratch);
INLINE void occluder_set_close(OccluderSet *set) { list_close(&set->occluders); }

/* Adds an occluder between each vertex and the next, unless it is in line with the eye and so hides
 * nothing. */
INTERNAL void occluder_set_add_chain(OccluderSet *set, const Vec *vertices, size_t count);

INLINE void occluder_set_add_piece(OccluderSet *set, Piece piece) {
  Vec ends[2] = {piece.a, piece.b};
  occluder_set_add_chain(set, ends, 2);
}

/* Adds the outline of a circle or capsule. The eye stays on its own side of the chords; one that is
 * on the outline is inside a view, and outside anything else. From outside, the shadow is exact. */
INTERNAL void occluder_set_add_round(OccluderSet *set, const Shape *s, bool is_view);

/* Adds those sides of a box that the eye can see. */
INTERNAL void occluder_set_add_box(OccluderSet *set, Box box);

#endif
