#include "depenetrate.h"

#include "../base/heap.h"
#include "../shape/locate.h"
#include "responses.h"
#include "way_out.h"

/* The search gives up after this many obstacles, or after looking at faces this often. */
enum { MAX_TAKEN = 32, MAX_WORK = 1 << 19 };

/* The line of a face, or the circle of an arc. Points here are measured from the mover's position,
 * in a unit that makes its size about 1, so that they can be squared. */
typedef struct {
  Vec vector;    /* a line's normal, or a circle's centre */
  double length; /* how far out the line is, or the circle's radius */
  bool curved;
  uint32_t obstacle;
} Rim;

typedef struct {
  double length2;
  Vec at;
} WayOut;

/* Ties go to the exit that is highest on a screen, and then furthest left, in whatever order they
 * were found. */
INLINE bool exit_is_nearer(WayOut a, WayOut b) {
  if (a.length2 != b.length2) return a.length2 < b.length2;
  return a.at.y != b.at.y ? a.at.y < b.at.y : a.at.x < b.at.x;
}
HEAP(exits, WayOut, exit_is_nearer)

typedef struct {
  Mover *mover;
  double scale, reach; /* of the unit, and the longest way that is looked for, in that unit */
  List rims, exits;
  uint32_t taken[MAX_TAKEN], taken_count, work;
} Recovery;

static void offer_exit(Recovery *r, Vec at) {
  if (!(vec_dot(at, at) <= r->reach * r->reach)) return;
  list_reserve(&r->exits, 1);
  exits_push(r->exits.items, r->exits.count++, (WayOut){vec_dot(at, at), at});
}

static void cross_line_and_circle(Recovery *r, Vec normal, double level, const Rim *circle) {
  double height = level - vec_dot(normal, circle->vector);
  if (fabs(height) > circle->length) return;
  Vec middle = vec_step(circle->vector, normal, height);
  double half_chord = sqrt((circle->length - height) * (circle->length + height));
  offer_exit(r, vec_step(middle, vec_left(normal), half_chord));
  offer_exit(r, vec_step(middle, vec_left(normal), -half_chord));
}

static void cross_rims(Recovery *r, const Rim *a, const Rim *b) {
  if (a->curved && b->curved) { /* two circles cross on their radical line */
    Vec apart = vec_sub(b->vector, a->vector);
    double distance = vec_length(apart);
    if (distance == 0) return;
    Vec normal = vec_times(apart, 1 / distance);
    double along = (distance + (a->length - b->length) * (a->length + b->length) / distance) / 2;
    cross_line_and_circle(r, normal, vec_dot(normal, a->vector) + along, a);
  } else if (a->curved || b->curved) {
    const Rim *line = a->curved ? b : a;
    cross_line_and_circle(r, line->vector, line->length, a->curved ? a : b);
  } else if (vec_cross(a->vector, b->vector) != 0) {
    double slide =
        (b->length - a->length * vec_dot(a->vector, b->vector)) / vec_cross(a->vector, b->vector);
    offer_exit(r, vec_step(vec_times(a->vector, a->length), vec_left(a->vector), slide));
  }
}

static void add_rim(Recovery *r, Rim rim) {
  double distance = rim.curved ? vec_length(rim.vector) : 0, depth = rim.length - distance;
  if (!(fabs(depth) <= r->reach)) return;
  Vec outward = !rim.curved    ? rim.vector
                : distance > 0 ? vec_negated(span_unit(span_of(rim.vector)))
                               : vec(0, -1);
  offer_exit(r, vec_times(outward, depth));
  const Rim *others = r->rims.items;
  for (size_t i = 0; i < r->rims.count && others[i].obstacle != rim.obstacle && r->work < MAX_WORK;
       i++, r->work++)
    cross_rims(r, &others[i], &rim);
  LIST_PUSH(&r->rims, Rim, rim);
}

static void take_obstacle(Recovery *r, uint32_t index) {
  Mover *m = r->mover;
  const Obstacle *o = mover_obstacle(m, index);
  const Face *faces = obstacle_faces(o, &m->space);
  r->taken[r->taken_count++] = index;
  for (uint32_t i = 0; i < o->count; i++)
    add_rim(r, (Rim){faces[i].normal, -face_gap(&faces[i], &m->space, m->position) * r->scale,
                     false, index});
  for (uint32_t i = 0; o->radius > 0 && (i == 0 || i < o->count); i++)
    add_rim(r, (Rim){vec_times(vec_sub(faces[i].from, m->position), r->scale), o->radius * r->scale,
                     true, index});
}

static bool blocks_recovery(Mover *m, uint32_t index) {
  Contact c = contact_with(m, index);
  return contact_blocks(m, &c, vec_negated(c.sector.right));
}

/* Whether a position is in an obstacle by more than a cast forgives. */
static bool is_within(Mover *m, uint32_t index, Vec position, double *gap) {
  const Obstacle *o = (const Obstacle *)m->obstacles.items + index;
  if (o->piece == INSIDE || !box_covers(o->bounds, box_at(position))) return false;
  *gap = obstacle_nearest(mover_obstacle(m, index), &m->space, position).gap;
  return *gap < -CAST_SHARE * o->rounding;
}

/* The obstacle that blocks and that a position is deepest in, or NONE. */
static uint32_t deepest_obstacle(Mover *m, Vec position) {
  const Obstacle *all = m->obstacles.items;
  uint32_t deepest = NONE;
  double least = 0, gap;
  for (uint32_t i = 0; i < m->obstacles.count; i++) {
    if (!is_within(m, i, position, &gap) || gap > least) continue;
    if (gap == least && obstacle_order(m, &all[i]) > obstacle_order(m, &all[deepest])) continue;
    if (blocks_recovery(m, i)) deepest = i, least = gap;
  }
  return deepest;
}

/* A position that is clear of a polygon's edges may be on the wrong side of them. */
static bool is_enclosed_at(Mover *m, Vec position) {
  const Obstacle *all = m->obstacles.items;
  Vec middle = space_middle(&m->space, position);
  for (const Obstacle *o = all; o < all + m->obstacles.count; o++)
    if (o->piece == INSIDE && shape_encloses(o->shape, vec_sub(middle, obstacle_shift(o))) &&
        item_may_block(m, o->id))
      return true;
  return false;
}

static bool search_exits(Recovery *r, Vec *exit) {
  Mover *m = r->mover;
  r->rims.count = r->exits.count = r->taken_count = 0;
  offer_exit(r, vec(0, 0));
  while (r->exits.count && r->work < 2 * MAX_WORK) {
    r->work += (uint32_t)r->rims.count;
    *exit = vec_step(m->position, exits_pop(r->exits.items, r->exits.count--).at, 1 / r->scale);
    bool is_ruled_out = !vec_is_finite(*exit);
    double gap;
    for (uint32_t i = 0; i < r->taken_count && !is_ruled_out; i++)
      is_ruled_out = is_within(m, r->taken[i], *exit, &gap);
    if (is_ruled_out) continue;
    uint32_t deepest = deepest_obstacle(m, *exit);
    if (deepest == NONE && !is_enclosed_at(m, *exit)) return true;
    if (deepest != NONE && r->taken_count == MAX_TAKEN) break;
    if (deepest != NONE) take_obstacle(r, deepest);
  }
  return false;
}

/* Looks near first, as most overlaps are shallow. Gather the contacts again afterwards. */
static bool find_exit(Mover *m, double depth, Vec *exit) {
  Recovery r;
  r.mover = m;
  r.scale = normalizer(m->space.size);
  r.work = 0;
  list_open(&r.rims, &m->query->scratch, sizeof(Rim));
  list_open(&r.exits, &m->query->scratch, sizeof(WayOut));
  double longest = 0.75 * m->space.size; /* more than half the diagonal of its bounds */
  bool found = false;
  for (double reach = 0; !found && reach < longest && depth <= longest;) {
    reach = lesser(greater(greater(8 * reach, 2 * depth), longest / 256 + SMALLEST), longest);
    if (!box_covers(m->region, box_grown(box_at(m->position), reach)))
      mover_broad_phase(m, m->position, reach);
    contacts_gather(m, m->position);
    r.reach = reach * r.scale;
    found = search_exits(&r, exit);
  }
  list_close(&r.exits);
  list_close(&r.rims);
  Vec way = found ? vec_sub(*exit, m->position) : vec(0, 0);
  return !vec_is_zero(way) &&
         vec_length(way) <= space_extent(&m->space, span_unit(span_of(way))) / 2 + m->rounding;
}

/* Returns the depth of the deepest overlap with a piece that blocks, or else a negative number. */
static double judge_overlaps(Mover *m) {
  double deepest = -1;
  if (m->asks == ASKS_OF_CONTACTS) overlaps_face_out(m); /* for the filter's sake */
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (!c->overlapping || !contact_blocks(m, c, vec(0, 0))) continue;
    const Obstacle *o = contact_obstacle(m, c);
    deepest =
        greater(deepest, o->piece == INSIDE ? 0 : -obstacle_nearest(o, &m->space, m->position).gap);
  }
  return deepest;
}

/* Gives a contact the normal and the depth of the face that the mover is lifted to. For a piece
 * that it is lifted clear of, they are those of the whole way. */
static void face_exit(const Mover *m, Contact *c, Vec exit) {
  const Obstacle *o = contact_obstacle(m, c);
  Vec way = vec_sub(exit, m->position), normal = span_unit(span_of(way));
  if (o->piece != INSIDE) {
    Feature out = obstacle_break_tie(o, &m->space, exit, obstacle_nearest(o, &m->space, exit), way);
    if (out.gap <= o->rounding && vec_dot(out.normal, way) > o->rounding) normal = out.normal;
  }
  c->sector.right = normal;
  c->gap = -vec_dot(way, normal);
}

/* Reports each item that is overlapped once, by its deepest contact. The contacts are in order, so
 * those of one item are together. `exit` is NULL if the mover is not lifted. */
static void report_overlaps(Mover *m, const Vec *exit) {
  const Contact *deepest = NULL;
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (c->overlapping && (!deepest || c->gap < deepest->gap)) deepest = c;
    bool item_goes_on =
        c + 1 < contacts_end(m) && contact_obstacle(m, c + 1)->id == contact_obstacle(m, c)->id;
    if (!deepest || item_goes_on) continue;
    Contact hit = *deepest;
    if (exit && response_blocks(hit.response)) face_exit(m, &hit, *exit);
    mover_report(m, &hit, hit.sector.right);
    deepest = NULL;
  }
}

/* Puts a mover that has been lifted exactly on the faces that it was lifted to. */
static void seat_on_exit(Mover *m, Vec from, Vec goal) {
  contacts_gather(m, goal);
  Vec way = vec_sub(m->position, from);
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (!contact_is_corner(c) && vec_dot(c->sector.right, way) > 0)
      m->position = contact_snap(m, c, RIGHT_SIDE);
}

INTERNAL void mover_stay(Mover *m, Vec by) {
  m->wish = by;
  contacts_gather(m, vec_add(m->position, by));
  m->is_embedded = m->overlaps && judge_overlaps(m) >= 0;
  if (m->is_embedded) sunk_settle(m);
}

INTERNAL void mover_depenetrate(Mover *m, Vec by) {
  m->wish = by;
  contacts_gather(m, vec_add(m->position, by));
  if (LIKELY(!m->overlaps)) return;
  double depth = judge_overlaps(m);
  Vec from = m->position, exit = from;
  bool lifts = depth > 0 && find_exit(m, depth, &exit);
  m->is_embedded = depth >= 0 && !lifts;
  if (m->is_embedded) sunk_settle(m);
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    if (c->overlapping) contact_blocks(m, c, vec(0, 0));
  report_overlaps(m, lifts ? &exit : NULL);
  if (!lifts) return;
  mover_put(m, exit);
  seat_on_exit(m, from, vec_add(exit, by));
}
