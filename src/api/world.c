/* Making, copying and freeing a world, and what world.h declares for the calls on one. */
#include "world.h"

Status geom2d_world(Context *c, World **made) {
  CHECK_POINTERS(c, is_given(c, 1, made));
  const geom2d_Allocator allocator = c->allocator;
  World *w = allocator.allocate ? allocator.allocate(allocator.data, NULL, 0, sizeof *w) : NULL;
  if (!w) return out_of_memory(c);
  world_open(w, false, &c->worlds_made);
  w->owner = allocator_as_owner();
  w->allocator = allocator;
  Room room;
  if (lacks_vacancy(w, true, &room) && w->owner->give_room(c, w, room) != GEOM2D_OK) {
    geom2d_world_free(w);
    return GEOM2D_NO_MEMORY;
  }
  *made = w;
  return GEOM2D_OK;
}

void geom2d_world_free(World *w) {
  if (!w || w->is_scripts) return;
  free_world_blocks(w);
  w->allocator.allocate(w->allocator.data, w, sizeof *w, 0);
}

static Status try_set(Context *c, World *w, const World *other) {
  Room room;
  REQUIRE_UNLOCKED(c, w);
  if (lacks_room_to_copy(w, other, &room)) return ask_for_room(c, w, room);
  if (w != other) world_copy(w, other);
  return GEOM2D_OK;
}

Status geom2d_world_set(Context *c, World *w, const World *other) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given(c, 2, other));
  REQUIRE(c, !w->is_scripts || is_for_script(c), 1,
          "a script's world keeps Lua values for its items: call its method set");
  Status status;
  do status = try_set(c, w, other);
  while (must_try_again(c, status));
  return status;
}

Status geom2d_world_clone(Context *c, const World *w, World **made) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given(c, 2, made));
  World *copy = NULL;
  TRY(geom2d_world(c, &copy));
  Status status = geom2d_world_set(c, copy, w);
  if (status == GEOM2D_OK) *made = copy;
  else geom2d_world_free(copy);
  return status;
}

Status geom2d_world_prepare(Context *c, World *w) {
  CHECK_POINTERS(c, is_given(c, 1, w));
  if (index_needs_rebuild(w)) TRY(rebuild_index(c, w));
  world_prepare_shapes(w);
  return GEOM2D_OK;
}

INTERNAL Status rebuild_index(Context *c, World *w) {
  BEGIN_CALL(call, c);
  index_rebuild(w, call_scratch(&call));
  return call_end(&call, GEOM2D_OK);
}

/* A script's call has had the lock confirmed already. */
INTERNAL Status confirm_unlocked(Context *c, World *w) {
  if (w->is_in_script_filter && !is_for_script(c)) w->owner->confirm_lock(w);
  return world_is_locked(w)
             ? fail(c, GEOM2D_LOCKED, 1, "cannot change a world from inside its own filter")
             : GEOM2D_OK;
}

INTERNAL Response ask_layers(Query *q, ItemId id, const ContactFacts *contact) {
  (void)contact;
  return response_by_layers(((Call *)q)->filter, q->world->items[id].layers);
}

/* A script's filter locks the world in its own way, since it may raise and never come back. */
INTERNAL Response ask_test(Query *q, ItemId id, const ContactFacts *contact) {
  Call *call = (Call *)q;
  if (is_for_script(call->context)) {
    ((ScriptContext *)call->context)->scratch = &q->scratch;
  } else if (!call->holds_lock) {
    ADD_ATOMICALLY(&q->world->calls_in_filters, 1);
    call->holds_lock = true;
  }
  geom2d_Candidate candidate = {item_handle(q->world, id), item_user(q->world, id), contact != NULL,
                                contact ? tidy_vec(contact->normal) : vec(0, 0),
                                contact ? tidy(contact->depth) : 0};
  Response response = call->filter->test(call->filter->data, &candidate);
  return (unsigned)response <= GEOM2D_PASS_THROUGH ? response : ask_layers(q, id, contact);
}
