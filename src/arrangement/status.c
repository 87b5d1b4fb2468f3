#include "status.h"

static StatusNode **status_link_to(SweepStatus *s, const StatusNode *node) {
  return node->parent ? &node->parent->child[node->parent->child[1] == node] : &s->root;
}

/* Lifts a node above its parent, and keeps the order. */
static void status_rotate(SweepStatus *s, StatusNode *node) {
  StatusNode *parent = node->parent;
  bool side = parent->child[1] == node;
  StatusNode *inner = node->child[!side];
  *status_link_to(s, parent) = node;
  node->parent = parent->parent;
  node->child[!side] = parent;
  parent->parent = node;
  parent->child[side] = inner;
  if (inner) inner->parent = parent;
}

INTERNAL void status_index(SweepStatus *s, StatusItem *item) {
  const StatusItem *before = item->below;
  while (before != s->bottom && !before->node) before = before->below;
  StatusNode *parent = before->node, **link = parent ? &parent->child[1] : &s->root;
  for (; *link; link = &parent->child[0]) parent = *link;
  StatusNode *node = s->freed ? s->freed : s->unused++;
  if (s->freed) s->freed = node->parent;
  *node = (StatusNode){{NULL, NULL}, parent, item, s->random};
  item->node = *link = node;
  while (node->parent && node->parent->priority < node->priority) status_rotate(s, node);
}

INTERNAL void status_unindex(SweepStatus *s, StatusItem *item) {
  StatusNode *node = item->node, **child = node->child;
  while (child[0] && child[1]) status_rotate(s, child[child[1]->priority > child[0]->priority]);
  StatusNode *heir = child[!child[0]];
  *status_link_to(s, node) = heir;
  if (heir) heir->parent = node->parent;
  node->parent = s->freed;
  s->freed = node;
}
