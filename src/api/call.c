#include "call.h"

INTERNAL Status out_of_memory(Context *c) {
  return fail(c, GEOM2D_NO_MEMORY, 0,
              c->allocator.allocate
                  ? NOT_ENOUGH_MEMORY
                  : "the context has no allocator: set it up with geom2d_context");
}

NO_RETURN void escape_without_memory(Call *call) {
  call_end(call, out_of_memory(call->context));
  long_jump(call->escape, 1);
}

INTERNAL void *call_allocate(Scratch *scratch, void *block, size_t bytes) {
  Call *call = (Call *)scratch;
  const geom2d_Allocator *allocator = &call->context->allocator;
  if (block) return allocator->allocate(allocator->data, block, bytes, 0);
  if (allocator->allocate) block = allocator->allocate(allocator->data, NULL, 0, bytes);
  if (!block) escape_without_memory(call);
  return block;
}

INTERNAL void call_allot(Call *call, Allotment *allotments, size_t count) {
  if (is_for_script(call->context)) {
    ScriptContext *script = (ScriptContext *)call->context;
    script->scratch = call_scratch(call);
    if (!script->allot(script, allotments, count)) escape_without_memory(call);
    return;
  }
  for (size_t i = 0; i < count; i++)
    allotments[i].block = scratch_take(call_scratch(call), allotments[i].bytes, 1);
}

static void release_from_scratch(Call *call, void *contents) {
  scratch_unchain(call_scratch(call), block_of(contents));
  block_of(contents)->owner = call->context->allocator;
}

INTERNAL void call_hand_over(Call *call, void *block) {
  if (!is_for_script(call->context)) release_from_scratch(call, block);
}

INTERNAL void free_handed_over(void *block) {
  Block *header = block_of(block);
  header->owner.allocate(header->owner.data, header, header->bytes, 0);
}

/* A list grows by half at least, so one that creeps up seldom allocates. */
INTERNAL void *larger_room(Call *call, const geom2d_Memory *memory, size_t count, size_t size) {
  size_t held = memory->bytes / size, ample = held + held / 2;
  return scratch_take(call_scratch(call), count > ample ? count : ample, size);
}

INTERNAL void replace_memory(Call *call, geom2d_Memory *memory, void *room) {
  geom2d_memory_free(memory);
  release_from_scratch(call, room);
  *memory = (geom2d_Memory){room, block_of(room)->bytes - sizeof(Block), true};
}

void geom2d_memory_free(geom2d_Memory *memory) {
  if (!memory) return;
  if (memory->is_allocated) free_handed_over(memory->block);
  *memory = (geom2d_Memory){NULL, 0, false};
}

INTERNAL void settle_vecs(Call *call, geom2d_Vecs *list, void *room, const Vec *points,
                          size_t count) {
  SETTLE(call, list, room, count);
  for (size_t i = 0; i < count; i++) list->at[i] = tidy_vec(points[i]);
}
