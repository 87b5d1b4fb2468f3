#include "path.h"

#include "search.h"

/* Goes back from the goal, leaving out the corners at which the path goes straight on. */
static void trace_path(const PathSearch *s, List *path) {
  ASSERT(s->last_bend.root);
  LIST_PUSH(path, Vec, s->goal);
  for (PathVertex v = s->last_bend;; v = path_vertex_before(s->arrivals.list.items, v)) {
    Vec at = waypoint_of(s->mesh, v);
    const Vec *end = (Vec *)path->items + path->count;
    if (path->count > 1 && turn_sign(end[-2], end[-1], end[-2], at) == 0) path->count--;
    LIST_PUSH(path, Vec, at);
    if (v.arrival == START_ARRIVAL) break;
  }
  vertices_reverse(path->items, path->count);
}

OUT_OF_LINE void search_path(const Mesh *mesh, Vec start, const List *starts, Vec goal,
                             const List *goals, List *path) {
  PathSearch s;
  path_search_open(&s, mesh, start, path->scratch);
  path_search_aim(&s, goal, goals);
  if (vec_equal(start, goal)) s.last_bend = (PathVertex){&s.start, START_ARRIVAL};
  else path_search_run(&s, starts, SIZE_MAX);
  trace_path(&s, path);
  path_search_close(&s);
}

INTERNAL bool mesh_path(const Mesh *mesh, Vec start, Vec goal, List *path) {
  List starts, goals;
  list_open(&starts, path->scratch, sizeof(CellPlace));
  list_open(&goals, path->scratch, sizeof(CellPlace));
  mesh_locate(mesh, start, &starts);
  mesh_locate(mesh, goal, &goals);
  keep_connected(mesh, &starts, &goals);
  bool is_reachable = starts.count > 0;
  if (is_reachable) search_path(mesh, start, &starts, goal, &goals, path);
  list_close(&goals);
  list_close(&starts);
  return is_reachable;
}
