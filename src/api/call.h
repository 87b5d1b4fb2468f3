/* The state of one running call: its scratch memory, and the memory for its results.
 *
 * A Call is on the stack, so a filter can make further calls with the same context. All that it
 * allocates starts as scratch memory, which is freed however the call ends. A block that is to
 * outlive the call is *handed over* last, so a call that fails halfway has nothing to undo. */
#ifndef GEOM2D_API_CALL_H
#define GEOM2D_API_CALL_H

#include "../world/query.h"
#include "context.h"

#include <setjmp.h>

typedef struct {
  Query query; /* first, and its scratch is first in it: their callbacks cast back to the Call */
  Context *context;
  const geom2d_Filter *filter;
  bool holds_lock; /* it counts among its world's calls_in_filters */
  jmp_buf escape;
} Call;

/* A block that a call wants for a new shape or mesh. */
typedef struct {
  size_t bytes;
  void *block;
} Allotment;

/* A block that a world wants; see room.h. */
typedef struct {
  size_t bytes;
  uint32_t capacity; /* how many items it is for, or 0 if it is for outlines */
  bool has_users;
  bool is_extra; /* it is one more slab for outlines, and so replaces nothing */
} Room;

/* A context with the flag FOR_SCRIPT.
 *
 * What a script's call makes must be userdata, so that Lua's collector counts it and frees it. But
 * making a userdata can run finalisers, and so any code. A call therefore asks for such memory only
 * when it has finished reading its arguments. */
typedef struct ScriptContext {
  Context context;
  /* Gives each allotment its block, or returns false. It may raise if `scratch` holds nothing. */
  bool (*allot)(struct ScriptContext *script, Allotment *allotments, size_t count);
  Scratch *scratch; /* of the call that is running */
  Room room;        /* what a call that returned NEEDS_ROOM needs */
} ScriptContext;

/* The scratch memory's allocator. On failure it ends the call, and jumps to `escape`. */
INTERNAL void *call_allocate(Scratch *scratch, void *block, size_t bytes);

INTERNAL Status out_of_memory(Context *c);

INLINE void call_open(Call *call, Context *c) {
  call->query.scratch = (Scratch){call_allocate, NULL};
  call->query.ask = NULL;
  call->query.crowd = NULL;
  call->context = c;
  call->holds_lock = false;
}

INLINE Scratch *call_scratch(Call *call) { return &call->query.scratch; }

/* For when a call will ask its filter no more. */
INLINE void call_unlock(Call *call) {
  if (LIKELY(!call->holds_lock)) return;
  ADD_ATOMICALLY(&call->query.world->calls_in_filters, -1);
  call->holds_lock = false;
}

/* Gives up all that a call holds, and returns the status. */
INLINE Status call_end(Call *call, Status status) {
  scratch_clear(call_scratch(call));
  call_unlock(call);
  return status;
}

/* Apple's setjmp would make a system call. */
#ifdef __APPLE__
#define set_jump _setjmp
#define long_jump _longjmp
#else
#define set_jump setjmp
#define long_jump longjmp
#endif
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wclobbered" /* nothing is read after the jump */
#endif

/* Goes before the first use of scratch memory. Every way out after it leads through call_end. */
#define CATCH_OUT_OF_MEMORY(call)                                                                  \
  if (set_jump((call)->escape)) return GEOM2D_NO_MEMORY

/* Declares and opens a Call, and catches for it. */
#define BEGIN_CALL(name, c)                                                                        \
  Call name;                                                                                       \
  call_open(&(name), c);                                                                           \
  CATCH_OUT_OF_MEMORY(&(name))

/* Gives each allotment its block. */
INTERNAL void call_allot(Call *call, Allotment *allotments, size_t count);

INLINE void *call_allot_one(Call *call, size_t bytes) {
  Allotment allotment = {bytes, NULL};
  call_allot(call, &allotment, 1);
  return allotment.block;
}

/* Lets an allotted block outlive the call. Unless it is a script's, it is then the caller's to
 * free, with free_handed_over. */
INTERNAL void call_hand_over(Call *call, void *block);
INTERNAL void free_handed_over(void *block);

/* Refilling a caller's list takes two steps, so that a call with two lists can fail in between.
 *
 * ROOM_IN returns memory for `count` elements: the list's own if that is large enough. It leaves
 * the list as it is. SETTLE makes that memory the list's and sets its count, and cannot fail.
 * REFILL does both. The elements are then still to be written. */
#define ROOM_IN(call, list, count) room_in(call, &(list)->memory, count, sizeof *(list)->at)
#define SETTLE(call, list, room, new_count)                                                        \
  ((list)->at = settle_memory(call, &(list)->memory, room), (list)->count = (new_count))
#define REFILL(call, list, count) SETTLE(call, list, ROOM_IN(call, list, count), count)

INTERNAL void *larger_room(Call *call, const geom2d_Memory *memory, size_t count, size_t size);
INTERNAL void replace_memory(Call *call, geom2d_Memory *memory, void *room);

INLINE void *room_in(Call *call, const geom2d_Memory *memory, size_t count, size_t size) {
  return LIKELY(count <= memory->bytes / size) ? memory->block
                                               : larger_room(call, memory, count, size);
}

INLINE void *settle_memory(Call *call, geom2d_Memory *memory, void *room) {
  if (!LIKELY(room == memory->block)) replace_memory(call, memory, room);
  return room;
}

/* Settles a list with a copy of some points. */
INTERNAL void settle_vecs(Call *call, geom2d_Vecs *list, void *room, const Vec *points,
                          size_t count);

INLINE void refill_vecs(Call *call, geom2d_Vecs *list, const List *points) {
  settle_vecs(call, list, ROOM_IN(call, list, points->count), points->items, points->count);
}

#endif
