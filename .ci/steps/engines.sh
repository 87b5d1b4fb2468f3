# The Luas that engines bring: one that is compiled as C++, and one with only Defold's headers.
need_lua54
need g++ clang cmake liblua5.1-0-dev libluajit-5.1-dev
need_lua_source

QUICKLY=(-DGEOM2D_NO_INLINE_HINTS -DGEOM2D_MAX_LANES=1)

# Builds ./lua, whose errors are exceptions, with the change to luaconf.h that docs/install.md gives.
lua_as_cxx() {
  cp "$LUA_SOURCE"/*.[ch] .
  rm luac.c
  sed -Ei 's/^(#define LUA_API\s+extern)$/\1 "C"/' luaconf.h
  g++ -O1 -DLUA_USE_LINUX -rdynamic -o lua -x c++ ./*.c -lm
}
cached lua-as-c++ lua_as_cxx

# The project turns unwind tables off, as is the default on some processors.
errors_pass_through() {
  cmake -S . -B "$HERE/c++" -DCMAKE_BUILD_TYPE=Debug -DLUA_INCLUDE_DIR="$LUA54_HEADERS" \
    -DGEOM2D_INSTALL=OFF -DCMAKE_C_FLAGS="${QUICKLY[*]} -g0 -fno-asynchronous-unwind-tables"
  cmake --build "$HERE/c++"
  with_module "$HERE/c++" "$CACHE/lua-as-c++/lua" -e "
    package.path = package.path .. ';/usr/share/lua/5.4/?.lua;/usr/share/lua/5.4/?/init.lua'
    package.cpath = package.cpath .. ';$(pkg-config --variable=INSTALL_CMOD lua5.4)/?.so'" \
    spec/hosts/run_specs.lua spec/safety/filters_spec.lua
}

needs_unwind_tables() {
  local raise=("$CACHE/lua-as-c++/lua" -e 'assert(not pcall(require("geom2d").circle))')
  with_module "$HERE/c++" "${raise[@]}"
  objcopy -R .eh_frame -R .eh_frame_hdr "$HERE/c++/geom2d.so" "$HERE/geom2d.so"
  ulimit -c 0
  fails_with "terminate called" with_module "$HERE" "${raise[@]}"
}

check "the errors of a Lua that is compiled as C++ pass through" errors_pass_through
check "without unwind tables they do not" needs_unwind_tables

# Defold runs LuaJIT, but its SDK has three of Lua 5.1's headers, in a folder of their own. It has the
# compiler check the formats of two functions as if they were printf's.
as_in_defold() {
  local sdk=$HERE/sdk/dmsdk/lua name
  mkdir -p "$sdk" "$HERE/include"
  cp /usr/include/lua5.1/{lua,luaconf,lauxlib}.h "$sdk"
  sed -Ei 's/(\((lua_pushfstring|luaL_error)\) .*);/\1 __attribute__((format(printf, 2, 3)));/' "$sdk"/*.h
  [[ $(cat "$sdk"/*.h | grep -c 'format(printf') == 2 ]]
  for name in lua lauxlib; do
    echo "#include <dmsdk/lua/$name.h>" >"$HERE/include/$name.h"
  done
  clang++ -x c "${QUICKLY[@]}" -fno-exceptions -fvisibility=hidden -Werror=format -I"$HERE/include" \
    -I"$HERE/sdk" -c -o "$HERE/defold.o" src/geom2d.c
  cat >"$HERE/defold.cpp" <<'END'
#include <lua.hpp>
extern "C" int luaopen_geom2d(lua_State *L);

int main() {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  lua_pushcfunction(L, luaopen_geom2d);
  lua_call(L, 0, 1);
  lua_setglobal(L, "geom2d");
  return luaL_dostring(L, "assert(geom2d.circle(0, 0, 2):intersects(geom2d.point(1, 1)))"
                          "assert(not pcall(geom2d.circle))");
}
END
  clang++ -I"$(pkg-config --variable=includedir luajit)" -o "$HERE/defold" "$HERE/defold.cpp" \
    "$HERE/defold.o" -lluajit-5.1
  "$HERE/defold"
}

check "it builds and runs with no lualib.h, as in Defold" as_in_defold
