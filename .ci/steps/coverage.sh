# shellcheck shell=bash
# The share of src/ that the specs and the hosts reach, over every vector width.
need_lua54
need gcc gcovr

# Everything runs at the widest width. The others differ only in the index's kernels.
covered_build() {
  make -s BUILD="$HERE/$1" CFLAGS="-O0 --coverage -fprofile-abs-path -DGEOM2D_MAX_LANES=$1"
}

everything() {
  covered_build 16
  make -s test BUILD="$HERE/16"
  build_probes "$HERE/16" -I"$LUA54_HEADERS"
  for script in "${HOST_SCRIPTS[@]}" fingerprint; do
    with_module "$HERE/16" lua5.4 "spec/hosts/$script.lua"
  done
}

narrower() {
  covered_build "$1"
  transcript "$HERE/$1" lua5.4 >/dev/null
}

check "specs and hosts" everything
for lanes in 8 4 1; do
  check "$lanes lanes" narrower "$lanes"
done
check "at least 98% of the lines" gcovr --root . --filter src/ --fail-under-line 98 \
  --output "$HERE/lines.txt" "$HERE"
sed '/ 100% *$/d' "$HERE/lines.txt"
