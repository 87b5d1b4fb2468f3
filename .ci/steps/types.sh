# The type checkers, on the source alone: two C compilers at their strictest, and LuaLS.
need_every_lua
need gcc g++ clang libbox2d-dev libchipmunk-dev libboost-dev libgeos-dev \
  libpolyclipping-dev librecast-dev
cached lua-language-server conda_packages 'lua-language-server=3.17'

STRICT=(-Werror -Wall -Wextra -Wpedantic -Wconversion -Wcast-qual -Wundef -Wvla -Wformat=2)
STRICT_C=(-std=c11 "${STRICT[@]}" -Wshadow -Wstrict-prototypes -Wwrite-strings -Isrc
  -DGEOM2D_ALL_WARNINGS)
CLANG=(clang -fsyntax-only "${STRICT_C[@]}" -Wmissing-prototypes)

# Some of GCC's warnings come from its optimiser.
check "gcc" gcc -O2 -c -o /dev/null "${STRICT_C[@]}" -isystem "$LUA54_HEADERS" src/geom2d.c
for lua in lua5.1 luajit lua5.2 lua5.3 lua5.4 lua5.5; do
  read -ra headers < <(pkg-config --cflags "$lua" | sed 's/-I/-isystem /g')
  check "clang, $lua" "${CLANG[@]}" "${headers[@]}" src/geom2d.c
done
check "clang, no vectors" "${CLANG[@]}" -isystem "$LUA54_HEADERS" -DGEOM2D_MAX_LANES=1 src/geom2d.c
check "gcc, no Lua" gcc -O2 -c -o /dev/null "${STRICT_C[@]}" -DGEOM2D_NO_LUA src/geom2d.c
check "clang, no Lua" "${CLANG[@]}" -DGEOM2D_NO_LUA src/geom2d.c

# As a host includes it. Compiled as a main file, its inline functions would count as unused.
header_alone() {
  echo '#include "geom2d.h"' | "$@" -fsyntax-only -
}
for compiler in gcc clang; do
  check "$compiler, geom2d.h as c11" header_alone "$compiler" -x c "${STRICT_C[@]}"
  for standard in c++11 c++17; do
    check "$compiler, geom2d.h as $standard" \
      header_alone "$compiler" -x c++ -std=$standard "${STRICT[@]}" -Wshadow -Isrc
  done
done

# Each folder compiles alone, and together they link.
check "make dev" make -s dev BUILD="$HERE" CPPFLAGS=-Werror

# As an editor reads them. A module uses only some of the functions in its headers.
compile_alone() {
  find src -name '*.c' ! -path src/geom2d.c -print0 |
    xargs -0 "${CLANG[@]}" @compile_flags.txt -Wno-unused-function -DGEOM2D_MAX_LANES=1
}
check "each module compiles alone" compile_alone

mapfile -t files < <(find examples bench -name '*.c' -o -name '*.cpp')
for file in "${files[@]}"; do
  flags=("${STRICT_C[@]}")
  [[ $file == *.c ]] || flags=(-std=c++17 "${STRICT[@]}" -Isrc)
  for compiler in gcc clang; do
    check "$compiler $file" "$compiler" -fsyntax-only "${flags[@]}" "$file" \
      -isystem "$LUA54_HEADERS"
  done
done

# Each LÖVE game has a `love.draw` and a `game` of its own, so all but one are workspaces of their own.
for workspace in "$PWD" "$PWD"/examples/{platformer,defence}; do
  check "lua-language-server on ${workspace##*/}" \
    "$CACHE/lua-language-server/env/bin/lua-language-server" --check="$workspace" \
    --checklevel=Information --configpath="$workspace/.luarc.json" --logpath="$HERE/log" \
    --metapath="$HERE/meta"
done
