#include "excerpt.h"

#include "../base/hash.h"
#include "locate.h"

/* A side of a box that a point is beyond, numbered as the corner at which it starts. */
static uint32_t side_facing(Box box, Vec p) {
  ASSERT(!box_covers(box, box_at(p)));
  return p.y < box.min.y ? 0 : p.x > box.max.x ? 1 : p.y > box.max.y ? 2 : 3;
}

/* A box that is grown by up to an eighth of its size, and by a different amount for each number.
 * No answer depends on that. But bypasses that ran together would keep a boolean from its fast path
 * for rings in general position. */
static Box frame_round(Box box, uint32_t number) {
  double share = mix_index(number) * 0x1p-32 / 8;
  return box_within(box_grown(box, share * box_size(box)), ALL_DOUBLES);
}

/* Adds a way from one point outside a box to another that stays out of its interior. */
static void add_bypass(Rings *out, Box box, Vec from, Vec to) {
  rings_add(out, from);
  Box frame = frame_round(box, (uint32_t)out->vertices.count);
  for (uint32_t side = side_facing(box, from); side % 4 != side_facing(box, to);)
    rings_add(out, box_corner(frame, ++side));
}

/* The index after the last edge of the ring that has an edge. */
static uint32_t end_of_ring(const Outline *o, uint32_t edge) {
  uint32_t low = 0, high = o->rings;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    *(o->ring_starts[middle] <= edge ? &low : &high) = middle;
  }
  return o->ring_starts[high];
}

/* Adds a ring of some edges of one ring, with bypasses for those that are left out. Returns
 * how many those are. */
static size_t add_ring_excerpt(Rings *out, const Outline *o, Box box, const uint64_t *edges,
                               size_t count) {
  size_t first = out->vertices.count, bypasses = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t end = o->next[edges[i]], next = (uint32_t)edges[i + 1 < count ? i + 1 : 0];
    rings_add(out, o->vertices[edges[i]]);
    if (end != next) add_bypass(out, box, o->vertices[end], o->vertices[next]);
    bypasses += end != next;
  }
  if (out->vertices.count - first >= fewest_vertices(true)) rings_end_ring(out);
  else out->vertices.count = first;
  return bypasses;
}

/* Inside the box, the kept edges part the inside from the outside just as before, but may have
 * swapped them. A ring round the box swaps them back. */
INTERNAL size_t rings_add_excerpt(Rings *out, const Shape *polygon, Box box) {
  const Outline *o = polygon->outline;
  List near;
  list_open(&near, out->vertices.scratch, sizeof(uint64_t));
  list_pieces_near(&near, polygon, box);
  const uint64_t *edges = near.items;
  size_t bypasses = 0;
  for (size_t first = 0, end = 0; first < near.count; first = end) {
    uint32_t limit = end_of_ring(o, (uint32_t)edges[first]);
    while (end < near.count && edges[end] < limit) end++;
    bypasses += add_ring_excerpt(out, o, box, edges + first, end - first);
  }
  list_close(&near);
  Vec centre = box_centre(box);
  if (rings_enclose(rings_view(out), centre) != shape_encloses(polygon, centre)) {
    for (uint32_t i = 0; i < 4; i++) rings_add(out, box_corner(box, i));
    rings_end_ring(out);
  }
  return bypasses;
}

INTERNAL Shape polygon_excerpt(const Shape *polygon, Box box, Scratch *scratch) {
  Rings rings;
  rings_open(&rings, scratch);
  rings_add_excerpt(&rings, polygon, box);
  Shape excerpt = {.kind = GEOM2D_RECT, .rect = {box.min, {0, 0}}};
  RingsView view = rings_view(&rings);
  if (view.count) {
    void *memory = scratch_take(scratch, outline_bytes(view_vertices(view), view.count, true), 1);
    excerpt = (Shape){.kind = GEOM2D_POLYGON, .outline = outline_of_view(memory, view, 0, true)};
  }
  rings_close(&rings);
  return excerpt;
}
