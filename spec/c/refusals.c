/* A bad argument to any call gets a status, a message and its position, and changes nothing. */
#include "support/calls.h"

enum { MOST_ARGUMENTS = 7 };

static Hash bytes_of(const Results *r) {
  Hash hash = 0;
  hash_bytes(&hash, r, sizeof *r);
  return hash;
}

/* Returns whether there is such a way to spoil the argument. */
static bool refuses(geom2d_Context *c, const Call *call, Scene *s, int argument, size_t way) {
  Results r;
  start_results(&r, s);
  Hash before = bytes_of(&r);
  CASE("%s, argument %d, way %zu", call->name, argument, way);

  /* With no context it fails whatever the arguments are, which shows whether one was spoilt. */
  spoiling = (Spoiling){.argument = argument, .way = way};
  EXPECT(call->make(NULL, s, &r) == GEOM2D_INVALID);
  if (spoiling.is_done && REFUSED(spoiling.status, spoiling.blamed, call->make(c, s, &r)))
    EXPECT(spoiling.element == ANY_ELEMENT || c->element == spoiling.element);
  spoiling.argument = 0;

  EXPECT(bytes_of(&r) == before);
  free_results(&r, s);
  return spoiling.is_done;
}

static void each_argument_spoilt_in_each_way(geom2d_Context *c) {
  Scene *s = new_scene(c, SMALL_SCENE);
  Hash before = hash_of_scene(c, s);
  for (size_t i = 0; i < call_count; i++) {
    size_t refusals = 0;
    for (int argument = 1; argument <= MOST_ARGUMENTS; argument++)
      for (size_t way = 0; refuses(c, &calls[i], s, argument, way); way++) refusals++;
    CASE("%s", calls[i].name);
    EXPECT(refusals > 0);
    EXPECT(hash_of_scene(c, s) == before);
  }
  free_scene(s);
}

/* So the refusals above are for what was spoilt, and the hash would have shown a change. */
static void unspoilt_calls_succeed_and_leave_the_message(geom2d_Context *c) {
  for (size_t i = 0; i < call_count; i++) {
    Scene *s = new_scene(c, SMALL_SCENE);
    Results r;
    start_results(&r, s);
    CASE("%s", calls[i].name);
    Hash before = hash_of_scene(c, s);
    forget_failure(c);
    EXPECT(calls[i].make(c, s, &r) >= 0);
    EXPECT(c->message[0] == '\0' && c->argument == -1 && c->element == SIZE_MAX);
    if (calls[i].traits & CHANGES) EXPECT(hash_of_scene(c, s) != before);
    else if (!(calls[i].traits & EDITS)) EXPECT(hash_of_scene(c, s) == before);
    free_results(&r, s);
    free_scene(s);
  }
}

int main(void) {
  RUN(each_argument_spoilt_in_each_way);
  RUN(unspoilt_calls_succeed_and_leave_the_message);
  return exit_status();
}
