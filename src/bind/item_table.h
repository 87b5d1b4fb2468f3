/* Finding an item's slot. A Lua table would do, but one that is nearly full rehashes on every add
 * that follows a removal, and it never shrinks. */
#ifndef GEOM2D_BIND_ITEM_TABLE_H
#define GEOM2D_BIND_ITEM_TABLE_H

#include "compat.h"

/* A Lua value's identity, as a table would see it. */
typedef struct {
  union {
    uint64_t bits;
    const char *text; /* kept alive by the world */
  };
  uint32_t hash;
  uint32_t type; /* a Lua type, or STRING_KEY + the length; 0 once removed */
} Key;

enum { INTEGER_KEY = 31, STRING_KEY = 32 };

/* Multiplying by the golden ratio spreads 1, 2, 3, ... evenly. */
INLINE uint32_t mix_bits(uint64_t bits) {
  return (uint32_t)((bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

OUT_OF_LINE Key string_key(lua_State *L, int index) {
  size_t length;
  Key key = {.text = lua_tolstring(L, index, &length)};
  uint64_t hash = length;
  for (size_t i = 0; i < length; i++)
    hash = (hash ^ (unsigned char)key.text[i]) * UINT64_C(0x100000001b3);
  key.hash = mix_bits(hash);
  key.type = length < UINT32_MAX - STRING_KEY ? STRING_KEY + (uint32_t)length : UINT32_MAX;
  return key;
}

/* The type is 0 for nil, false and NaN, which are no items. */
ALWAYS_INLINE Key key_of(lua_State *L, int index) {
  int type = lua_type(L, index), is_integer;
  uint64_t bits;
  if (type == LUA_TSTRING) return string_key(L, index);
  if (type == LUA_TNUMBER) {
    bits = (uint64_t)to_integer(L, index, &is_integer);
    double x = is_integer ? 0 : lua_tonumber(L, index) + 0.0;
    if (!is_integer) bits = bits_of(x);
    type = is_integer ? INTEGER_KEY : x == x ? type : 0;
  } else {
    bits = (uintptr_t)lua_topointer(L, index);
    if (type <= LUA_TBOOLEAN) type = lua_toboolean(L, index);
  }
  return (Key){.bits = bits, .hash = mix_bits(bits), .type = (uint32_t)type};
}

INLINE bool keys_equal(const Key *a, const Key *b) {
  if (a->hash != b->hash || a->type != b->type) return false;
  return a->type < STRING_KEY
             ? a->bits == b->bits
             : a->text == b->text || !memcmp(a->text, b->text, a->type - STRING_KEY);
}

/* Open addressing. Each slot takes at most one bucket, so at least half of them are empty. */
typedef struct {
  Key *keys;         /* by slot */
  uint32_t *buckets; /* a slot, or NONE */
  uint32_t size;
} ItemTable;

INLINE size_t item_table_bytes(uint32_t capacity) {
  return capacity * (sizeof(Key) + 2 * sizeof(uint32_t));
}
INLINE uint32_t first_bucket(const ItemTable *t, const Key *key) {
  return (uint32_t)((uint64_t)key->hash * t->size >> 32);
}
INLINE uint32_t next_bucket(const ItemTable *t, uint32_t bucket) {
  return bucket + 1 < t->size ? bucket + 1 : 0;
}

/* The slot, or NONE. */
INLINE uint32_t item_table_find(const ItemTable *t, const Key *key) {
  if (!key->type) return NONE;
  uint32_t bucket = first_bucket(t, key);
  while (t->buckets[bucket] != NONE && !keys_equal(&t->keys[t->buckets[bucket]], key))
    bucket = next_bucket(t, bucket);
  return t->buckets[bucket];
}

/* Takes over a removed item's bucket where it can, so that coming and going builds no long chain.
 */
static void item_table_put(ItemTable *t, uint32_t slot, Key key) {
  uint32_t bucket = first_bucket(t, &key);
  while (t->buckets[bucket] != NONE && t->keys[t->buckets[bucket]].type)
    bucket = next_bucket(t, bucket);
  t->buckets[bucket] = slot;
  t->keys[slot] = key;
}

INLINE void item_table_remove(ItemTable *t, uint32_t slot) { t->keys[slot].type = 0; }

/* Moves the keys of some slots, without gaps, into memory that may be their own. */
static void item_table_pack(ItemTable *t, uint32_t slots, void *memory, uint32_t capacity) {
  const Key *old = t->keys;
  *t = (ItemTable){memory, (uint32_t *)((Key *)memory + capacity), 2 * capacity};
  memset(t->buckets, 0xff, t->size * sizeof *t->buckets);
  for (uint32_t slot = 0, count = 0; slot < slots; slot++)
    if (old[slot].type) item_table_put(t, count++, old[slot]);
}

#endif
