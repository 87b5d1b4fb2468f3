# The C interface: the programs in spec/c under the sanitizers, its exports, and its manual.
need_lua54
need g++ liblua5.1-0-dev libluajit-5.1-dev liblua5.2-dev liblua5.3-dev
need_lua_source

ASAN=(-g -DGEOM2D_ASSERT '-fsanitize=address,undefined,float-cast-overflow' -fno-sanitize-recover=all)
export UBSAN_OPTIONS=print_stacktrace=1

# is_tested PATTERN FILE...: the files must call each function, of those on standard input, so.
is_tested() {
  local name
  ! while read -r name; do
    grep -qF "${1/NAME/$name}" "${@:2}" || echo "$name is not in ${*:2}"
  done | grep .
}

every_function_is_tested() {
  declared_functions | grep -vx luaopen_geom2d | is_tested 'NAME(' spec/c/*.c spec/c/lua/*.c
  declared_functions | grep ^geom2d_lua_ | is_tested 'STARVED(NAME(' spec/c/lua/memory.c
  cc -E -DGEOM2D_NO_LUA src/geom2d.h | grep -oP '\w+(?=\(geom2d_Context)' | grep -vx geom2d_context |
    is_tested 'CALL(NAME,' spec/c/support/calls.inc
}

module_exports() {
  module_for lua5.4
  nm -jD --defined-only build/lua5.4/geom2d.so | sort | diff <(declared_functions) -
}

object_without_lua() {
  cc -c -DGEOM2D_NO_LUA -MD -o "$HERE/plain.o" src/geom2d.c
  nm -jg --defined-only "$HERE/plain.o" | sort | diff <(declared_functions -DGEOM2D_NO_LUA) -
  ! { nm -ju "$HERE/plain.o" && cat "$HERE/plain.d"; } | grep -E '^lua|lua\.h'
}

check "spec/c calls every function of the header" every_function_is_tested
check "the module exports just those" module_exports
check "without Lua, it exports the rest and needs no Lua" object_without_lua

# starved EXAMPLE FLAG LIBRARY...: see spec/c/examples/starve.c.
starved() {
  cc "${ASAN[@]}" "$2" -Isrc -c -o "$HERE/example.o" "$1"
  objcopy --redefine-sym main=example_main --redefine-sym luaL_newstate=metered_state \
    --redefine-sym luaopen_geom2d=metered_open \
    --redefine-sym geom2d_system_allocate=metered_allocate "$HERE/example.o"
  run_c_spec "$HERE" spec/c/examples/starve.c "${ASAN[@]}" "$HERE/example.o" "${@:2}" -lstdc++
}

build_c_kit "$HERE" -O1 "${ASAN[@]}"
cc -O1 "${ASAN[@]}" -DGEOM2D_NO_LUA -c -o "$HERE/geom2d.o" src/geom2d.c
for file in "${C_SPECS[@]}"; do
  check "$file" run_c_spec "$HERE" "$file" "${ASAN[@]}" "$HERE/geom2d.o"
done
check "each allocation of dungeon.c fails in turn" \
  starved examples/dungeon.c -DGEOM2D_NO_LUA "$HERE/geom2d.o"

# Lua 5.4 is instrumented too, and checks each use of its API.
cached lua-asan-objects gcc -O2 -g -fsanitize=address -DLUA_USE_APICHECK -c "${LUA_LIBRARY[@]}"
for lua in lua5.1 luajit lua5.2 lua5.3 lua5.4; do
  headers=$(pkg-config --cflags-only-I "$lua" | xargs)
  read -ra library < <(pkg-config --libs "$lua")
  [[ $lua != lua5.4 ]] || library=("$CACHE"/lua-asan-objects/*.o)
  cc "${ASAN[@]}" "$headers" -DGEOM2D_NO_INLINE_HINTS -DGEOM2D_MAX_LANES=1 -c \
    -o "$HERE/$lua.o" src/geom2d.c
  flags=("$headers" "$HERE/$lua.o" "${library[@]}")
  for file in spec/c/lua/*.c; do
    check "$file on $lua" run_c_spec "$HERE" "$file" "${ASAN[@]}" "${flags[@]}"
  done
  if [[ $lua == lua5.4 || $lua == luajit ]]; then
    check "each allocation of engine.cpp fails in turn on $lua" \
      starved examples/engine.cpp "${flags[@]}"
  fi
done

four_threads() {
  local flags=(-O1 -g -fsanitize=thread -pthread -DGEOM2D_NO_LUA)
  build_c_kit "$HERE/threads" "${flags[@]}"
  run_c_spec "$HERE/threads" spec/c/threads.c "${flags[@]}" src/geom2d.c
}

check "spec/c/threads.c under TSan" four_threads

# The manual's blocks of C, end to end, are one file with a main function.
manual() {
  sed -n '/^```c$/,/^```$/{/^```/!p}' docs/c.md >"$HERE/manual.c"
  cc -std=c11 -Wall -Wextra -Wpedantic -Werror "${ASAN[@]}" -Isrc -I"$LUA54_HEADERS" -pthread \
    -o "$HERE/manual" "$HERE/manual.c" "$HERE/lua5.4.o" -llua5.4 -lm
  "$HERE/manual" | diff <(sed -n 's|.*/\* prints: \(.*\) \*/$|\1|p' docs/c.md) -
}

check "the examples in docs/c.md" manual
