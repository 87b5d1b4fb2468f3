#include "visibility.h"

#include "../base/heap.h"
#include "blinds.h"
#include "lit_area.h"

/* The fewest new walls and items that are worth a merge. */
enum { LEAST_BATCH = 24 };

/* A node that is still to be opened. */
typedef struct {
  double distance2;
  Box box;                /* as from_eye gives it */
  const Outline *outline; /* whose tree it is in, or NULL for the world's */
  uint32_t node;
} Unopened;

INLINE bool opens_sooner(Unopened a, Unopened b) { return a.distance2 < b.distance2; }
HEAP(unopened, Unopened, opens_sooner)

typedef struct {
  Query *query;
  Sight sight;
  List steps;    /* the envelope */
  size_t merged; /* how many of the walls it has taken in */
  size_t items;  /* how many were looked at since then, though they may have given no wall */
  List queue;    /* a heap of Unopened */
} Lookout;

/* The part of a box that is in the view's bounds, measured as the envelope measures. */
static Box from_eye(const Sight *sight, Box box) {
  Vec eye = vec_times(sight->eye, sight->scale);
  return (Box){vec_sub(vec_times(box_clamp(sight->view, box.min), sight->scale), eye),
               vec_sub(vec_times(box_clamp(sight->view, box.max), sight->scale), eye)};
}

static void queue_node(Lookout *l, const Outline *outline, uint32_t node, Box box) {
  Vec nearest = box_clamp(box, vec(0, 0));
  list_reserve(&l->queue, 1);
  unopened_push(l->queue.items, l->queue.count++,
                (Unopened){vec_dot(nearest, nearest), box, outline, node});
}

static void add_outline(Lookout *l, const Shape *s, bool is_view) {
  if (shape_radius(s) > 0) {
    sight_add_round(&l->sight, s, is_view);
  } else if (shape_core(s) == CORE_BOX) {
    sight_add_box(&l->sight, rect_box(s));
  } else if (kind_has_outline(s->kind) && outline_has_tree(s->outline)) {
    queue_node(l, s->outline, edge_tree(s->outline)->root, from_eye(&l->sight, s->outline->bounds));
  } else {
    for (uint32_t i = 0; i < shape_pieces(s); i++) sight_add_piece(&l->sight, shape_piece(s, i));
  }
}

static void add_item(Lookout *l, ItemId id) {
  Query *q = l->query;
  const Shape *s = query_shape(q, id);
  l->items++;
  if (!mask_passes(q, id) || !boxes_meet(l->sight.view, shape_bounds(s)) || !filter_passes(q, id))
    return;
  add_solid_blinds(&l->sight.walls, s, l->sight.eye);
  add_outline(l, s, false);
}

static bool is_hidden(const Lookout *l, Box box) {
  return l->merged && envelope_hides(&l->steps, &l->sight.walls, box);
}

/* A box in doubles that holds all that is in a lane. */
static Box lane_bounds(const Frame *frame, const Node *node, unsigned lane) {
  FloatBox box = lane_box(node, lane);
  Box moved = box_moved((Box){{box.min_x, box.min_y}, {box.max_x, box.max_y}}, frame->origin);
  double unit = 1 / frame->scale;
  return (Box){vec_times(moved.min, unit), vec_times(moved.max, unit)};
}

static void open_node(Lookout *l, const Outline *outline, uint32_t index) {
  const Tree *tree = outline ? &outline->tree : query_tree(l->query);
  const Node *node = &tree->nodes[index];
  Frame frame = node_frame(tree, index);
  uint32_t mask = outline ? ALL_LAYERS : l->query->mask;
  for (unsigned lane = 0; lane < FANOUT; lane++) {
    uint32_t child = node->child[lane];
    Box box = lane_bounds(&frame, node, lane); /* of a free lane, it meets nothing */
    if (!boxes_meet(box, l->sight.view) || (mask != ALL_LAYERS && !(node->layers[lane] & mask)))
      continue;
    box = from_eye(&l->sight, box);
    if (!(child & ITEM_FLAG)) queue_node(l, outline, child, box);
    else if (is_hidden(l, box)) continue;
    else if (outline) sight_add_piece(&l->sight, outline_edge(outline, child & INDEX_BITS));
    else add_item(l, child & INDEX_BITS);
  }
}

/* Takes the new walls into the envelope, if there are any and so much work has been done since. */
static void merge_walls(Lookout *l, size_t least) {
  size_t walls = l->sight.walls.count - l->merged;
  if (walls == 0 || walls + l->items < least) return;
  envelope_extend(&l->steps, &l->sight.walls, l->merged);
  l->merged += walls;
  l->items = 0;
}

INTERNAL void world_visibility(Query *q, Vec eye, const Shape *view, List *out) {
  Lookout l;
  l.query = q;
  l.merged = l.items = 0;
  sight_open(&l.sight, eye, view, &q->scratch);
  list_open(&l.steps, &q->scratch, sizeof(Step));
  list_open(&l.queue, &q->scratch, sizeof(Unopened));
  if (shape_radius(view) == 0) add_view_blinds(&l.sight.walls, view, eye);
  add_outline(&l, view, true);
  open_node(&l, NULL, query_tree(q)->root);
  while (l.queue.count) {
    /* A batch that grows with the envelope keeps the merges to n log n in all. */
    merge_walls(&l, LEAST_BATCH + l.steps.count / 2);
    Unopened next = unopened_pop(l.queue.items, l.queue.count--);
    if (!is_hidden(&l, next.box)) open_node(&l, next.outline, next.node);
  }
  merge_walls(&l, 1);
  trace_lit_area(&l.sight, &l.steps, out);
  list_close(&l.queue);
  list_close(&l.steps);
  sight_close(&l.sight);
}
