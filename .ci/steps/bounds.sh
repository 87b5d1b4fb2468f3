# The specs must notice an error bound that is much too small.
need_lua54

# is_noticed MACRO HEADER VALUE
is_noticed() {
  copy_project "$HERE/$1"
  cd "$HERE/$1"
  sed -i "s/^#define $1 .*/#define $1 $3/" "src/core/exact/$2"
  grep -q "^#define $1 $3" "src/core/exact/$2"
  make -s CFLAGS=-O1
  fails_with '^[1-9][0-9]* success.* [1-9][0-9]* (failure|error)' make -s test SPECS=spec/exactness
}

check "specs fail with ROUGH_ROUNDING too small" is_noticed ROUGH_ROUNDING rough.h 0x1p-70
check "specs fail with FINE_ROUNDING too small" is_noticed FINE_ROUNDING fine.h 0x1p-70
check "specs fail with CROSSING_DOUBT too small" is_noticed CROSSING_DOUBT crossing.h 0x1p-120
