/* The part of a filter that needs no function: what an item's id and layers settle. */
#ifndef GEOM2D_WORLD_SIEVE_H
#define GEOM2D_WORLD_SIEVE_H

#include "world.h"

typedef struct {
  ItemId except; /* does not pass; or NONE */
  bool masked;   /* if not, an item on no layer passes too, and both masks are ALL_LAYERS */
  /* An item must share a bit with each. It need not be the same bit, so they do not make one. */
  uint32_t mask, other_mask;
} Sieve;

INLINE uint32_t response_layers(const geom2d_Filter *f) {
  return f->slide | f->stop | f->bounce | f->cross;
}

/* `f` may be NULL. A search of the tree goes by `mask` alone, so that is the narrower of the two if
 * one holds the other. */
ALWAYS_INLINE Sieve sieve_of(const World *w, const geom2d_Filter *f) {
  Sieve sieve = {NONE, false, ALL_LAYERS, ALL_LAYERS};
  if (!f) return sieve;
  if (f->except && world_has_handle(w, *f->except)) sieve.except = f->except->index;
  uint32_t responding = response_layers(f);
  if (responding) {
    bool is_narrower = !f->mask || !(responding & ~f->mask);
    return (Sieve){sieve.except, true, is_narrower ? responding : f->mask, responding};
  }
  if (f->mask || !(f->test || f->except)) return (Sieve){sieve.except, true, f->mask, ALL_LAYERS};
  return sieve;
}

INLINE bool sieve_passes(const Sieve *s, const World *w, ItemId id) {
  return id != s->except &&
         (!s->masked || (w->items[id].layers & s->mask && w->items[id].layers & s->other_mask));
}

/* What a filter's masks give as the response to an item that has passed its sieve. */
INLINE geom2d_Response response_by_layers(const geom2d_Filter *f, uint32_t layers) {
  if (layers & f->slide) return GEOM2D_SLIDE;
  if (layers & f->stop) return GEOM2D_STOP;
  if (layers & f->bounce) return GEOM2D_BOUNCE;
  return layers & f->cross ? GEOM2D_PASS_THROUGH : GEOM2D_SLIDE;
}

#endif
