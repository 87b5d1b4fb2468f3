/* Multiplicative hashing. The high bits of a hash are the good ones. */
#ifndef GEOM2D_BASE_HASH_H
#define GEOM2D_BASE_HASH_H

#include "vec.h"

/* Multiplying by the golden ratio spreads 1, 2, 3, ... evenly. */
INLINE uint32_t mix_bits(uint64_t bits) {
  return (uint32_t)((bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

/* The same for 32 bits, in one instruction where mix_bits takes three. */
INLINE uint32_t mix_index(uint32_t index) { return index * UINT32_C(0x9e3779b9); }

/* Which of some number of buckets a hash falls in. */
INLINE uint32_t hash_bucket(uint32_t hash, size_t buckets) {
  return (uint32_t)((uint64_t)hash * buckets >> 32);
}

/* Adding 0 makes the two zeros one. */
INLINE uint32_t vec_hash(Vec v) { return mix_bits(mix_bits(bits_of(v.x + 0)) + bits_of(v.y + 0)); }

#endif
