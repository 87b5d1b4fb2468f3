#include "visibility.h"

#include "../base/heap.h"
#include "eye_occluders.h"
#include "visibility_polygon.h"

/* The fewest new occluders and items that are worth a merge. */
enum { MIN_BATCH = 24 };

/* A node that is still to be opened, or a round item that is still to be flattened. */
typedef struct {
  double distance2;
  Box box;                /* as from_eye gives it */
  const Outline *outline; /* whose tree it is in, or NULL for the world's */
  uint32_t node;          /* or ITEM_FLAG and an id */
} QueuedNode;

INLINE bool opens_sooner(QueuedNode a, QueuedNode b) { return a.distance2 < b.distance2; }
HEAP(queued_nodes, QueuedNode, opens_sooner)

typedef struct {
  Query *query;
  OccluderSet set;
  List intervals; /* the envelope */
  size_t merged;  /* how many of the occluders it has taken in */
  size_t items;   /* how many were looked at since then, though they may have given no occluder */
  List queue;     /* a heap of QueuedNode */
} VisibilitySearch;

/* The part of a box that is in the view's bounds, relative to the eye and times the scale. */
static Box from_eye(const OccluderSet *set, Box box) {
  Vec eye = vec_times(set->eye, set->scale);
  return (Box){vec_sub(vec_times(box_clamp(set->view, box.min), set->scale), eye),
               vec_sub(vec_times(box_clamp(set->view, box.max), set->scale), eye)};
}

static void queue_node(VisibilitySearch *v, const Outline *outline, uint32_t node, Box box) {
  Vec nearest = box_clamp(box, vec(0, 0));
  list_reserve(&v->queue, 1);
  queued_nodes_push(v->queue.items, v->queue.count++,
                    (QueuedNode){vec_dot(nearest, nearest), box, outline, node});
}

static void add_outline(VisibilitySearch *v, const Shape *s, bool is_view) {
  if (shape_radius(s) > 0) {
    occluder_set_add_round(&v->set, s, is_view);
  } else if (shape_core(s) == CORE_BOX) {
    occluder_set_add_box(&v->set, rect_box(s));
  } else if (kind_has_outline(s->kind) && outline_has_tree(s->outline)) {
    queue_node(v, s->outline, edge_tree(s->outline)->root, from_eye(&v->set, s->outline->bounds));
  } else {
    for (uint32_t i = 0; i < shape_pieces(s); i++)
      occluder_set_add_piece(&v->set, shape_piece(s, i));
  }
}

static void add_item(VisibilitySearch *v, ItemId id) {
  Query *q = v->query;
  const Shape *s = query_shape(q, id);
  v->items++;
  if (!mask_passes(q, id) || !boxes_meet(v->set.view, shape_bounds(s)) || !filter_passes(q, id))
    return;
  add_solid_eye_occluders(&v->set.occluders, s, v->set.eye);
  add_outline(v, s, false);
}

static bool is_hidden(const VisibilitySearch *v, Box box) {
  return v->merged && envelope_hides(&v->intervals, &v->set.occluders, box);
}

static void open_node(VisibilitySearch *v, const Outline *outline, uint32_t index) {
  const Tree *tree = outline ? outline->tree : query_tree(v->query);
  const Node *node = &tree->nodes[index];
  Frame frame = node_frame(tree, index);
  uint32_t mask = outline ? ALL_LAYERS : v->query->mask;
  for (unsigned lane = 0; lane < FANOUT; lane++) {
    uint32_t child = node->child[lane];
    Box box = lane_bounds(&frame, node, lane); /* of a free lane, it meets nothing */
    if (!boxes_meet(box, v->set.view) || (mask != ALL_LAYERS && !(node->layers[lane] & mask)))
      continue;
    box = from_eye(&v->set, box);
    if (!(child & ITEM_FLAG)) queue_node(v, outline, child, box);
    else if (is_hidden(v, box)) continue;
    else if (outline) occluder_set_add_piece(&v->set, outline_edge(outline, child & INDEX_BITS));
    else if (shape_radius(query_shape(v->query, child & INDEX_BITS)) > 0)
      queue_node(v, NULL, child, box);
    else add_item(v, child & INDEX_BITS);
  }
}

/* Merges any new occluders into the envelope, once they and the items looked at number `least`. */
static void merge_occluders(VisibilitySearch *v, size_t least) {
  size_t occluders = v->set.occluders.count - v->merged;
  if (occluders == 0 || occluders + v->items < least) return;
  envelope_extend(&v->intervals, &v->set.occluders, v->merged);
  v->merged += occluders;
  v->items = 0;
}

/* A round item has many chords, so each waits for its turn by distance, and is merged at once to
 * hide the next. That merge steps through a narrow angle and moves the other intervals in bulk,
 * which is cheap up to this many of them. In a larger envelope it waits for the batch. */
enum { MOST_TO_MOVE = 1024 };

static void add_round_item(VisibilitySearch *v, ItemId id) {
  add_item(v, id);
  if (v->intervals.count <= MOST_TO_MOVE) merge_occluders(v, 1);
}

INTERNAL void world_visibility(Query *q, Vec eye, const Shape *view, List *out) {
  VisibilitySearch v;
  v.query = q;
  v.merged = v.items = 0;
  occluder_set_open(&v.set, eye, view, &q->scratch);
  list_open(&v.intervals, &q->scratch, sizeof(EnvelopeInterval));
  list_open(&v.queue, &q->scratch, sizeof(QueuedNode));
  if (shape_radius(view) == 0) add_view_eye_occluders(&v.set.occluders, view, eye);
  add_outline(&v, view, true);
  open_node(&v, NULL, query_tree(q)->root);
  while (v.queue.count) {
    /* A batch that grows with the envelope keeps the merges to n log n in all. */
    merge_occluders(&v, MIN_BATCH + v.intervals.count / 2);
    QueuedNode next = queued_nodes_pop(v.queue.items, v.queue.count--);
    if (is_hidden(&v, next.box)) continue;
    if (next.node & ITEM_FLAG) add_round_item(&v, next.node & INDEX_BITS);
    else open_node(&v, next.outline, next.node);
  }
  merge_occluders(&v, 1);
  trace_visibility_polygon(&v.set, &v.intervals, out);
  list_close(&v.queue);
  list_close(&v.intervals);
  occluder_set_close(&v.set);
}
