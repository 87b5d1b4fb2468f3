# The specs must notice an error bound that is much too small.
need_lua54

# is_noticed MACRO HEADER VALUE SPECS
is_noticed() {
  copy_project "$HERE/$1"
  cd "$HERE/$1"
  sed -i "s/^#define $1 .*/#define $1 $3/" "src/$2"
  grep -q "^#define $1 $3" "src/$2"
  make -s CFLAGS=-O1
  fails_with '^[1-9][0-9]* success.* [1-9][0-9]* (failure|error)' make -s test SPECS="$4"
}

shrink() {
  check "specs fail with $1 too small" is_noticed "$@"
}

shrink ROUGH_UNIT_ROUNDOFF exact/rough.h 0x1p-70 spec/exactness
shrink FINE_UNIT_ROUNDOFF exact/fine.h 0x1p-70 spec/exactness
shrink CROSSING_ERROR_BOUND exact/crossing.h 0x1p-72 spec/exactness
shrink FLOAT_ERROR_BOUND tree/frame.h 0x1p-35 spec/world
shrink DIAGONAL_ERROR_BOUND tree/frame.h 0x1p-31f spec/world
shrink GRID_MARGIN shape/edge_grid.c 0.0 spec/verbs/edge_grid_spec.lua
shrink AREA_ERROR_BOUND shape/locate.c 0x1p-70 spec/verbs/contains_spec.lua
shrink SHIFT_ERROR_BOUND tree/pack.c 0.0 spec/verbs/edge_tree_spec.lua
shrink ROUNDED_EDGE_ERROR shape/measure.c 0.0 spec/verbs/large_outlines_spec.lua
shrink MEETING_CLEARANCE arrangement/meetings.c 0.0 spec/verbs/large_outlines_spec.lua
