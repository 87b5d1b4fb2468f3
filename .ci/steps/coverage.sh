# The share of src/ that the specs, the hosts and spec/c reach, over every vector width.
need_lua54
need gcc gcovr

covered_build() {
  make -s BUILD="$HERE/$1" \
    CFLAGS="-O0 -DGEOM2D_ASSERT --coverage -fprofile-abs-path -DGEOM2D_MAX_LANES=$1"
}

# The widths differ only in the index's kernels, which the fingerprint exercises.
for lanes in 1 4 8 16; do
  covered_build "$lanes"
  check "fingerprint.lua, $lanes lanes" transcript "$HERE/$lanes" lua5.4
done
check "specs" make -s test BUILD="$HERE/16"
build_probes "$HERE/16" -I"$LUA54_HEADERS"
for script in "${HOST_SCRIPTS[@]}"; do
  check "$script.lua" with_module "$HERE/16" lua5.4 "spec/hosts/$script.lua"
done

build_c_kit "$HERE/16" -O1
for file in "${C_SPECS[@]}" spec/c/lua/*.c; do
  check "$file" run_c_spec "$HERE/16" "$file" -I"$LUA54_HEADERS" "$HERE/16/geom2d.so" -llua5.4
done

check "at least 98% of the lines" gcovr --root . --filter src/ --fail-under-line 98 \
  --output "$HERE/lines.txt" "$HERE"
sed '/ 100% *$/d' "$HERE/lines.txt"
