# What must not build, and Windows.
need_lua54
need clang gcc-mingw-w64-x86-64-win32
need_lua_source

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
check "x87 arithmetic is refused" is_refused "cannot use x87" gcc -mfpmath=387

# These are the commands of LuaRocks' builtin build under MinGW, which relies on the linker to
# export what is not static. Under Visual C++ it names luaopen_geom2d in a .def file.
windows_module() {
  local mingw=x86_64-w64-mingw32
  cached lua-windows $mingw-gcc -O1 -shared -DLUA_BUILD_AS_DLL -o lua54.dll "${LUA_LIBRARY[@]}"
  $mingw-gcc -O2 -Wall -Wextra -Werror -c -o "$HERE/geom2d.o" -I"$LUA_SOURCE" src/geom2d.c
  $mingw-gcc -shared -o "$HERE/geom2d.dll" "$HERE/geom2d.o" "$CACHE/lua-windows/lua54.dll" -lm
  $mingw-objdump -p "$HERE/geom2d.dll" | sed -n '/Name Pointer\] Table/,/^$/s/.*\[ *[0-9]*\] //p' |
    diff - <(echo luaopen_geom2d)
}

check "MinGW builds a DLL that exports just luaopen_geom2d" windows_module
