// The context through which a timer calls geom2d, once its main function has set that up.
#pragma once

#include <cstdlib>
#include <iostream>

#include "geom2d.h"

inline geom2d_Context context;
inline geom2d_Context *const c = &context;

// Whether a call found something. A failure ends the run.
inline bool yes(geom2d_Status status) {
  if (status < 0) {
    std::cerr << c->message << '\n';
    std::exit(EXIT_FAILURE);
  }
  return status == GEOM2D_YES;
}
