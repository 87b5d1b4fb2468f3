/* The tree's inner loops, written once on vectors. widths.h includes this file once for each
 * width. Every width does the same arithmetic on each lane, so all give the same results. */
#include "lanes.inc"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares i */
#define EACH_VECTOR(i) UNROLLED for (unsigned i = 0; i < FANOUT; i += LANES)

/* Each part uses those before it. */
#include "kernels_diagonal.inc"

#include "kernels_search.inc"

#include "kernels_edit.inc"

#include "kernels_pairs.inc"

static const Kernels K(kernels) = {{K(next_in_box), K(next_along_cast), K(next_by_distance)},
                                   K(pair_up),
                                   K(cheapest_lane),
                                   K(used_lanes),
                                   K(summarize)};

#undef Diagonals
#undef EACH_VECTOR
#undef FOLD
#undef FOLD_FOUR
#undef WHERE
#undef VECTOR
#undef LaneMask
#undef Words
#undef Floats
#undef X86_PREFIX
#undef TARGET
#undef LANES
