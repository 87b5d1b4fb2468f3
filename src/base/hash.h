/* Hashing for tables with linear probing. */
#ifndef GEOM2D_BASE_HASH_H
#define GEOM2D_BASE_HASH_H

#include "platform.h"

/* Multiplying by the golden ratio spreads 1, 2, 3, ... evenly. */
INLINE uint32_t mix_bits(uint64_t bits) {
  return (uint32_t)((bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

#endif
