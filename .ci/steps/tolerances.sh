# Each tolerance and cap of the mover must have a spec, tagged with its name, that fails without it.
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
remove FURTHEST_LENDER 1
remove FURTHEST_LENDER 1e13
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
