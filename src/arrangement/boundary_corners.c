#include "boundary_corners.h"

INLINE void incident_attach(Boundary *b, const IncidentEdge *incident, uint32_t corner) {
  if (incident->active) incident->active->corner = corner;
  else boundary_link(b, incident->corner, corner, incident->inside);
}

/* Whether the boundary, which has the region on its left, runs away from the event point on
 * this edge. */
INLINE bool incident_goes_out(const IncidentEdge *incident) {
  return incident->inside == (incident->active != NULL);
}

static BoundaryCorner *add_corner_between(Boundary *b, const EventPoint *event,
                                          const IncidentEdge *in, const IncidentEdge *out) {
  uint32_t index = boundary_add_corner(b, event->at);
  BoundaryCorner *corner = boundary_corner(b, index);
  if (event->p) {
    corner->crossing = (uint32_t)b->crossings.count;
    LIST_PUSH(&b->crossings, CornerCrossing,
              (CornerCrossing){event->p, event->q, in->edge, out->edge});
  }
  incident_attach(b, in, index);
  incident_attach(b, out, index);
  return corner;
}

/* With the arriving edges reversed, the array goes counterclockwise round the point. The boundary
 * goes out and comes in along them by turns. Each edge that goes out makes a corner with the next,
 * so that the corner spans one wedge of the region:
 *
 *        0 .#####. 3
 *           '###'            0 and 1 arrive, and 2 and 3 leave; # is the region.
 *             o              3 goes out and 0 comes in, which is one corner.
 *           .###.            1 goes out and 2 comes in, which is another.
 *        1 '#####' 2
 */
INTERNAL void boundary_add_corners(Boundary *b, const EventPoint *event, IncidentEdge *incidents,
                                   size_t arriving, size_t count, const ActiveEdge *below) {
  ASSERT(count % 2 == 0);
  if (count == 2 && arriving == 1 &&
      (incidents[0].edge == incidents[1].edge ||
       !edges_turn(incidents[0].edge, incidents[1].edge))) {
    incidents[1].active->corner = incidents[0].corner;
    return;
  }
  for (size_t i = 0; i < arriving / 2; i++) {
    IncidentEdge swapped = incidents[i];
    incidents[i] = incidents[arriving - 1 - i];
    incidents[arriving - 1 - i] = swapped;
  }
  uint32_t junction = count > 2 ? b->junctions++ : NONE;
  for (size_t out = !incident_goes_out(&incidents[0]); out < count; out += 2) {
    size_t in = out + 1 < count ? out + 1 : 0;
    BoundaryCorner *corner = add_corner_between(b, event, &incidents[in], &incidents[out]);
    corner->junction = junction;
    if (in == 0 && arriving == 0) corner->corner_below = below->corner;
  }
}
