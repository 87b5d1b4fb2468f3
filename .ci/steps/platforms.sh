# What must not build or load, Windows, WebAssembly, and the workflow for GitHub's machines.
need_lua54
need clang emscripten luajit libluajit-5.1-dev shellcheck
need_lua_source
need_windows_luajit
cached actionlint conda_packages 'actionlint=1.7'

is_refused() {
  fails_with "error.*geom2d $1" "${@:2}" -fsyntax-only -I"$LUA54_HEADERS" src/geom2d.c
}

for compiler in gcc clang; do
  for flag in -ffast-math -Ofast -ffinite-math-only; do
    check "$compiler $flag is refused" is_refused "needs IEEE" "$compiler" "$flag"
  done
done
check "gcc -funsafe-math-optimizations is refused" is_refused "needs IEEE" \
  gcc -funsafe-math-optimizations
check "C++ is refused" is_refused "is C" clang -x c++
check "x87 arithmetic is refused" is_refused "cannot use x87" gcc -mfpmath=387

small_numbers() {
  mkdir "$HERE/lua32"
  cp "$LUA_SOURCE"/*.h "$HERE/lua32"
  sed -i 's/^#define LUA_32BITS.*/#define LUA_32BITS 1/' "$HERE/lua32/luaconf.h"
  is_refused "needs a Lua whose numbers are doubles" gcc -I"$HERE/lua32"
}
check "a Lua with 32-bit numbers is refused" small_numbers

# will_not_load CAUSE FLAGS...: clang defines no macro for these flags, so only a run can tell.
# Lua's `require` must refuse the build, and so must geom2d_context.
will_not_load() {
  make -sB BUILD="$HERE" CC=clang CPPFLAGS=-DGEOM2D_MAX_LANES=1 CFLAGS="${*:2}"
  fails_with "this build of geom2d $1" with_module "$HERE" lua5.4 -l geom2d -e ''
  cc -Isrc -o "$HERE/dungeon" examples/dungeon.c "$HERE/geom2d.so" -llua5.4
  fails_with "this build of geom2d $1" "$HERE/dungeon"
}
if grep -qw fma /proc/cpuinfo; then
  check "fused multiply-adds are refused" will_not_load fuses -O1 -mfma -ffp-contract=fast
fi
check "clang -funsafe-math-optimizations is refused" will_not_load rewrites \
  -O1 -funsafe-math-optimizations

# These are the commands of LuaRocks' builtin build under MinGW.
windows_module() {
  local mingw=x86_64-w64-mingw32
  cached lua-windows $mingw-gcc -O1 -shared -DLUA_BUILD_AS_DLL -o lua54.dll "${LUA_LIBRARY[@]}"
  $mingw-gcc -O1 -Wall -Wextra -Werror -c -o "$HERE/geom2d.o" -I"$LUA_SOURCE" src/geom2d.c
  $mingw-gcc -shared -o "$HERE/geom2d.dll" "$HERE/geom2d.o" "$CACHE/lua-windows/lua54.dll" -lm
  $mingw-objdump -p "$HERE/geom2d.dll" | sed -n '/Name Pointer\] Table/,/^$/s/.*\[ *[0-9]*\] //p' |
    sort | diff - <(declared_functions)
}

check "MinGW builds a DLL that exports just the header's functions" windows_module

# This is the target of clang-cl and of Defold. MinGW links it, and has its own name for __chkstk.
clang_for_msvc() {
  local mingw=x86_64-w64-mingw32
  mkdir "$HERE/msvc"
  clang --target=x86_64-pc-windows-msvc -O1 -Wall -Wextra -Werror -DLUA_BUILD_AS_DLL \
    -include spec/hosts/msvc_libc.h -idirafter /usr/$mingw/include -I"$WINDOWS_LUAJIT" \
    -c -o "$HERE/msvc/geom2d.o" src/geom2d.c
  $mingw-objdump -d "$HERE/msvc/geom2d.o" >"$HERE/msvc/code.txt"
  grep -q %ymm "$HERE/msvc/code.txt"
  grep -q %zmm "$HERE/msvc/code.txt"
  $mingw-gcc -shared -u ___chkstk_ms -Wl,--defsym=__chkstk=___chkstk_ms -o "$HERE/msvc/geom2d.dll" \
    "$HERE/msvc/geom2d.o" "$WINDOWS_LUAJIT/lua51.dll"
  same_on_windows "$HERE/msvc"
}

check "clang for Visual C++ has 8 and 16 lanes, and gives the same fingerprint" clang_for_msvc
check "actionlint" "$CACHE/actionlint/env/bin/actionlint" .github/workflows/*.yml

# Debian's Emscripten finds its modules only on the search path of Debian's own Node.
webassembly() {
  export NODE_PATH=/usr/share/nodejs
  cached lua-wasm emcc -O2 -c "${LUA_LIBRARY[@]}"
  emcc -O2 -I"$LUA_SOURCE" -Isrc -o "$HERE/lua.js" -sTOTAL_STACK=1MB -sALLOW_MEMORY_GROWTH \
    -sNODERAWFS -sEXIT_RUNTIME -sSINGLE_FILE spec/hosts/{script,stack}.c src/geom2d.c \
    "$CACHE"/lua-wasm/*.o
  same_transcript lua5.4 node "$HERE/lua.js" spec/hosts/fingerprint.lua
}

stack_fits() {
  cat >"$HERE/measure.lua" <<'END'
package.path = "?.lua;lua/?.lua"
package.searchers[3] = function(name) return function() return package.loaded[name] end end
require "spec.hosts.stack_need"
END
  node "$HERE/lua.js" "$HERE/measure.lua" | tee "$HERE/stack.txt"
}

check "WebAssembly gives the same fingerprint" webassembly
check "its stack is as small as the docs say" stack_fits
cat "$HERE/stack.txt"
