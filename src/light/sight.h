/* The walls around an eye, as an envelope takes them: straight pieces, and chords for arcs. */
#ifndef GEOM2D_LIGHT_SIGHT_H
#define GEOM2D_LIGHT_SIGHT_H

#include "../shape/shape.h"
#include "envelope.h"

typedef struct {
  Vec eye;
  Box view;     /* the bounds of what is looked at */
  double scale; /* a power of two that makes the view about 1 across; `nearness` is in that unit */
  List walls;   /* of Wall */
} Sight;

INTERNAL void sight_open(Sight *sight, Vec eye, const Shape *view, Scratch *scratch);
INLINE void sight_close(Sight *sight) { list_close(&sight->walls); }

/* Adds a wall, unless it is in line with the eye and so hides nothing. */
INTERNAL void sight_add_piece(Sight *sight, Piece piece);

/* Adds the outline of a circle or capsule. The eye stays on its own side of the chords; one that is
 * on the outline is inside a view, and outside anything else. From outside, the shadow is exact. */
INTERNAL void sight_add_round(Sight *sight, const Shape *s, bool is_view);

/* Adds those sides of a box that the eye can see. */
INTERNAL void sight_add_box(Sight *sight, Box box);

#endif
