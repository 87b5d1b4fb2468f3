# Each tolerance and cap of the mover, of the hull filter, of meshes and of crowds must have a spec, tagged
# with its name, that fails without it. So must the clearances of offsets and booleans, and the tolerance of `transform`.
need_lua54
header=src/mover/tolerances.h

# is_needed NAME VALUE. Without some caps a call never ends, and `timeout` reports that.
is_needed() {
  copy_project "$HERE/$1"
  cd "$HERE/$1"
  sed -i "s/^#define $1 .*/#define $1 $2/" "$header"
  make -s CFLAGS=-O0
  fails_with ' [1-9][0-9]* (failure|error)|sending signal' \
    timeout --verbose 20 make -s test SPECS="--tags=$1 spec/moving"
}

remove() {
  check "a spec fails with $1 at $2" is_needed "$@"
  echo "$1" >>"$HERE/removed"
}

remove MAX_ROUNDING_SHARE 1e9
remove MAX_MAGNITUDE_RATIO 1
remove MAX_MAGNITUDE_RATIO 1e13
remove OFF_SURFACE 0
remove SIDE_TOLERANCE 0
remove THROAT_ANGLE 0
remove STEP_PROBE_SHARE 4
remove MAX_TURNS INT32_MAX
remove MAX_IDLE_TURNS INT32_MAX
remove MAX_IDLE_STOPS INT32_MAX
remove MAX_STRETCHES INT32_MAX
remove RECALLED_HITS 0
remove MAX_JOINED INT32_MAX
remove ARC_STRIDE 1e9
remove MAX_SHOVES INT32_MAX
remove MAX_VISITS UINT32_MAX
remove MAX_TURN_STEP 1e9
remove MIN_TURN_STEP 1e-9
remove MAX_WHOLE_TURNS 1e7
remove MAX_LIFTS INT32_MAX

check "none is left out" diff <(sort -u "$HERE/removed") <(sed -n 's/^#define \(\w*\) .*/\1/p' "$header" | sort)

# The filter's tolerances, as NAME=VALUE. They share one build, in which each reads the environment.
of_hulls=(HULL_MARGIN=0 PARALLEL_TOLERANCE=0 LEAST_HULL_TURN=0 LEAST_COSINE=0x1p-30 FURTHEST_ARC=1e300
  FURTHEST_WALL=1e100 HEIGHT_ERROR=0 STEP_ERROR=0 UNDERFLOW_ERROR=0 POINTS_APART=1e9)
of_offsets=(LEAST_CLEARANCE=0 SEAL_SHARE=0x1p-900 LEAST_DETOUR_WIDTH=0)
of_booleans=(CONVEX_CLEARANCE=0 PLAIN_CLEARANCE=0 SHARES_APART=0)
of_cells=(TRIM_INSET=0 SAME_CENTRE=0 CLUSTER_STEP=0 SNAP_SHARE=0)
of_meshes=(CLEARANCE_SLACK=0 MAX_SLACK_SHARE=1e9 LEAST_MITER_DIVISOR=0 WALL_THICKNESS=0 WALL_TAPER=0 SLIVER_WIDTH=0
  MAX_WELD_SHARE=1e9 MESH_TURN_ERROR_BOUND=0 PATH_ERROR_BOUND=0 TIE_SHARE=0 LEAST_SLANT=0 ESTIMATE_ERROR_BOUND=0
  ROW_ERROR_BOUND=0 NEAREST_ERROR_BOUND=0 STRETCH_FILTER_ERROR_BOUND=0 SPLICE_TOLERANCE=0 LEAST_MARGIN=0)

build_with_switches() {
  copy_project "$HERE/hulls"
  cd "$HERE/hulls"
  for entry in "${of_hulls[@]}" "${of_offsets[@]}" "${of_booleans[@]}" "${of_cells[@]}" "${of_meshes[@]}" \
    MATRIX_TOLERANCE=0 PLAIN_BEND=0; do
    sed -i "s/^#define ${entry%=*} \(.*\)/#define ${entry%=*} (getenv(\"NO_${entry%=*}\") ? ${entry#*=} : \1)/" \
      src/primitive/hull*.h src/primitive/time_of_impact.c src/polygon/offset/*.c src/shape/{transform,outline}.c \
      src/polygon/boolean/*.c src/arrangement/meetings.c src/polygon/triangulate/*.[ch] src/navmesh/*
  done
  make -s CFLAGS="-O0 -DGEOM2D_NO_INLINE_HINTS -include stdlib.h"
}

# fails_when_switched BUILD SECONDS NAME SPECS: they pass in that build, but not with NAME switched off.
fails_when_switched() {
  local test=(make -s -C "$HERE/$1" test SPECS="--tags=$3 $4")
  "${test[@]}"
  fails_with ' [1-9][0-9]* (failure|error)|sending signal' env "NO_$3=1" timeout --verbose "$2" "${test[@]}"
}

switch_is_needed() { fails_when_switched hulls 120 "$@"; }

check "the hull filter and offsets build with switches" build_with_switches
for entry in "${of_hulls[@]}"; do
  check "a spec fails with ${entry/=/ at }" switch_is_needed "${entry%=*}" spec/verbs/hull_spec.lua
done
for entry in "${of_offsets[@]}"; do
  check "a spec fails with ${entry/=/ at }" switch_is_needed "${entry%=*}" spec/outlines/offset_spec.lua
done
for entry in "${of_booleans[@]}"; do
  check "a spec fails with ${entry/=/ at }" switch_is_needed "${entry%=*}" spec/polygons/fast_paths_spec.lua
done
for entry in "${of_cells[@]}" "${of_meshes[@]}"; do
  check "a spec fails with ${entry/=/ at }" switch_is_needed "${entry%=*}" spec/paths
done
# A mesh's tolerances are its constants that are powers of two. The others only decide its speed.
check "none of a mesh's is left out" diff <(printf '%s\n' "${of_meshes[@]%=*}" | sort) \
  <(sed -n 's/^#define \(\w*\) 0x1p.*/\1/p' src/navmesh/* | sort)
check "a spec fails with MATRIX_TOLERANCE at 0" switch_is_needed MATRIX_TOLERANCE spec/shapes/transform_spec.lua
check "a spec fails with PLAIN_BEND at 0" switch_is_needed PLAIN_BEND spec/shapes/transform_spec.lua

# A crowd's constants, likewise. One is the size of an array, so they are switched where they are used.
of_crowds=(SIGHT=1e-9 SIDESTEP=0 SIDE_GAIN=0 RIGHT_OF_WAY=0 NUDGE=0 BEAR_RIGHT=0 GO_WITH_DRIFT=0 INERTIA=1e-9
  DISCORD_GAIN=1e300 OUTNUMBERED_MASS=0 WALL_SIDE_MASS=0 STANDING_MASS=1e9 LONGEST_SUBSTEP=1e9 MAX_SUBSTEPS=1e9 PROJECTION_PASSES=1
  MAX_HALF_PLANES=0 MAX_OVERLAP=2 CUT_MARGIN=0 MAX_CUTS=0)

build_crowds_with_switches() {
  copy_project "$HERE/crowds"
  cd "$HERE/crowds"
  for entry in "${of_crowds[@]}"; do
    sed -i "s/\b${entry%=*}\b/(getenv(\"NO_&\") ? ${entry#*=} : &)/g" src/crowd/*.c
  done
  make -s CFLAGS="-O0 -DGEOM2D_NO_INLINE_HINTS -include stdlib.h"
}

check "crowds build with switches" build_crowds_with_switches
for entry in "${of_crowds[@]}"; do
  check "a spec fails with ${entry/=/ at }" fails_when_switched crowds 20 "${entry%=*}" spec/crowds
done
check "none of a crowd's is left out" diff <(printf '%s\n' "${of_crowds[@]%=*}" | sort) \
  <(sed -n 's/^#define \(\w*\) .*/\1/p' src/crowd/tuning.h | sort)
