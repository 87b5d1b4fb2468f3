/* Finding an item by the value that a script knows it as: a hash table with linear probing. A table
 * of the host's own would do, but Lua's rehashes on every add that follows a removal when it is
 * nearly full, and never shrinks. */
#ifndef GEOM2D_WORLD_ITEM_TABLE_H
#define GEOM2D_WORLD_ITEM_TABLE_H

#include "../base/hash.h"

/* An item's number in its world, from 0 up. It is the item's for as long as the item is there. */
typedef uint32_t ItemId;

/* A name: 64 bits of some type, or a text. */
typedef struct {
  union {
    uint64_t bits;
    const char *text; /* which the host keeps alive */
  };
  uint32_t hash;
  uint32_t type; /* the host's own, below TEXT_KEY; or TEXT_KEY + the length; or NO_KEY */
} Key;

enum { NO_KEY = 0, TEXT_KEY = 32 };

INLINE Key key_of_bits(uint32_t type, uint64_t bits) {
  return (Key){.bits = bits, .hash = mix_bits(bits), .type = type};
}

/* The hash is FNV-1a. */
INLINE Key key_of_text(const char *text, size_t length) {
  uint64_t hash = length;
  for (size_t i = 0; i < length; i++)
    hash = (hash ^ (unsigned char)text[i]) * UINT64_C(0x100000001b3);
  Key key =
      key_of_bits(length < UINT32_MAX - TEXT_KEY ? TEXT_KEY + (uint32_t)length : UINT32_MAX, hash);
  key.bits = 0;
  key.text = text;
  return key;
}

/* It goes by the type of `sought`, so a search for a number compiles with no code for texts. */
INLINE bool keys_equal(const Key *stored, const Key *sought) {
  if (stored->hash != sought->hash || stored->type != sought->type) return false;
  return stored->bits == sought->bits ||
         (sought->type >= TEXT_KEY && !memcmp(stored->text, sought->text, sought->type - TEXT_KEY));
}

typedef struct {
  Key *keys;       /* by id */
  ItemId *buckets; /* NONE in at least half of them */
  uint32_t size;
} ItemTable;

INLINE uint32_t first_bucket(const ItemTable *t, const Key *key) {
  return hash_bucket(key->hash, t->size);
}

INLINE uint32_t next_bucket(const ItemTable *t, uint32_t bucket) {
  return bucket + 1 < t->size ? bucket + 1 : 0;
}

/* The bucket that holds a key, or else the empty one in which it belongs. */
INLINE uint32_t item_table_seek(const ItemTable *t, const Key *key) {
  uint32_t bucket = first_bucket(t, key);
  while (t->buckets[bucket] != NONE && !keys_equal(&t->keys[t->buckets[bucket]], key))
    bucket = next_bucket(t, bucket);
  return bucket;
}

/* The id, or NONE. */
INLINE ItemId item_table_find(const ItemTable *t, const Key *key) {
  return t->buckets[item_table_seek(t, key)];
}

/* As the key is new, it need not be compared with those that it passes. */
INLINE void take_bucket(ItemTable *t, ItemId id) {
  ASSERT(item_table_find(t, &t->keys[id]) == NONE);
  uint32_t bucket = first_bucket(t, &t->keys[id]);
  while (t->buckets[bucket] != NONE) bucket = next_bucket(t, bucket);
  t->buckets[bucket] = id;
}

/* The key must be new. */
INLINE void item_table_put(ItemTable *t, ItemId id, Key key) {
  t->keys[id] = key;
  take_bucket(t, id);
}

/* Leaves the id with NO_KEY. */
INTERNAL void item_table_remove(ItemTable *t, ItemId id);

/* Fills the buckets afresh from the first `count` keys. */
INTERNAL void item_table_rehash(ItemTable *t, uint32_t count);

#endif
