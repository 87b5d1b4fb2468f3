/* The guard behind the promise on overlaps.
 *
 * Where two units would end too close, each gives up some of its way toward the other, and keeps
 * its way past it. That may bring them too close to others, so their other links are looked at
 * again. A unit that has been cut too often stays where it is. Two that both stay are as far apart
 * as they were, so this ends with no link broken, after a number of cuts that is linear in the
 * units.
 *
 * To shorten the whole step would be simpler, but acts as friction: arches then form at doors. */
#include "crowd.h"

/* The links of each unit, and the units whose links are to be looked at again. */
typedef struct {
  size_t *starts; /* by unit, and one more: where its links start in `links` */
  const Link **links;
  List waiting; /* of uint32_t */
} Worklist;

ALWAYS_INLINE double shortfall(const Crowd *crowd, const Link *l) {
  return l->least - vec_length(vec_sub(crowd->units[l->b].end, crowd->units[l->a].end));
}

static void cut_step(Crowd *crowd, uint32_t index, Vec by, List *waiting) {
  Unit *u = &crowd->units[index];
  if (u->cuts > MAX_CUTS) return;
  u->step = ++u->cuts > MAX_CUTS ? vec(0, 0) : vec_add(vec_sub(u->end, u->position), by);
  crowd_take_step(crowd, u);
  LIST_PUSH(waiting, uint32_t, index);
}

/* Each gives way in proportion to how far it came. If neither did, then rounding is to blame. */
OUT_OF_LINE void mend_link(Crowd *crowd, const Link *l, List *waiting) {
  const Unit *a = &crowd->units[l->a], *b = &crowd->units[l->b];
  double by_a = greater(vec_dot(vec_sub(a->end, a->position), l->normal), 0);
  double by_b = greater(vec_dot(vec_sub(b->position, b->end), l->normal), 0);
  double wanted = shortfall(crowd, l) + CUT_MARGIN * lesser(a->radius, b->radius);
  double share = wanted < by_a + by_b ? wanted / (by_a + by_b) : 1;
  if (by_a > 0 || by_b == 0) cut_step(crowd, l->a, vec_times(l->normal, -by_a * share), waiting);
  if (by_b > 0 || by_a == 0) cut_step(crowd, l->b, vec_times(l->normal, by_b * share), waiting);
}

static void index_links(const Crowd *crowd, Worklist *work) {
  Scratch *scratch = &crowd->query->scratch;
  const Link *first = crowd->links.items, *end = first + crowd->links.count;
  size_t *starts = scratch_take(scratch, crowd->count + 1, sizeof *starts);
  work->starts = memset(starts, 0, (crowd->count + 1) * sizeof *starts);
  work->links = scratch_take(scratch, crowd->links.count, 2 * sizeof(Link *));
  for (const Link *l = first; l < end; l++) {
    starts[l->a]++;
    starts[l->b]++;
  }
  for (uint32_t i = 0; i < crowd->count; i++) starts[i + 1] += starts[i];
  for (const Link *l = first; l < end; l++)
    work->links[--starts[l->a]] = work->links[--starts[l->b]] = l;
}

INTERNAL void crowd_back_off(Crowd *crowd) {
  Scratch *scratch = &crowd->query->scratch;
  Worklist work;
  list_open(&work.waiting, scratch, sizeof(uint32_t));
  for (const Link *l = crowd->links.items, *end = l + crowd->links.count; l < end; l++)
    if (!LIKELY(shortfall(crowd, l) <= 0)) mend_link(crowd, l, &work.waiting);
  if (work.waiting.count == 0) return;
  index_links(crowd, &work);
  for (size_t next = 0; next < work.waiting.count; next++) {
    uint32_t unit = ((const uint32_t *)work.waiting.items)[next];
    for (size_t i = work.starts[unit]; i < work.starts[unit + 1]; i++)
      if (shortfall(crowd, work.links[i]) > 0) mend_link(crowd, work.links[i], &work.waiting);
  }
  scratch_free(scratch, block_of((void *)work.links));
  scratch_free(scratch, block_of(work.starts));
  list_close(&work.waiting);
}
