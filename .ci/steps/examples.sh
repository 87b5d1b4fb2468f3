# Every example, as its reader would run it.
need_lua54
need g++ love luajit libluajit-5.1-dev xvfb xauth libgl1-mesa-dri
need lua-dkjson lua-expat lua-socket lua-zlib
module_for lua5.4

# c_host COMPILER FLAGS...
c_host() {
  "$@" -Isrc -I"$LUA54_HEADERS" examples/host.c -x none "$HERE/lua5.4.o" -llua5.4 -lm \
    -o "$HERE/host"
  diff <("$HERE/host") <(echo "the hero stops at 90, 20")
}

dungeon() {
  cc -DGEOM2D_NO_LUA -Isrc examples/dungeon.c src/geom2d.c -lm -o "$HERE/dungeon"
  "$HERE/dungeon" | diff spec/c/examples/dungeon.txt -
}

# engine LUA
engine() {
  local flags
  read -ra flags < <(pkg-config --cflags --libs "$1")
  cc -c "${flags[@]}" -o "$HERE/$1.o" src/geom2d.c
  c++ -Isrc examples/engine.cpp "$HERE/$1.o" "${flags[@]}" -o "$HERE/engine"
  "$HERE/engine" examples/engine.lua | diff spec/c/examples/engine.txt -
}

love_game() {
  module_for luajit
  ALSOFT_DRIVERS=null with_module "$PWD/build/luajit" \
    timeout 120 xvfb-run -a love examples/love --screenshot "$HERE/love.png"
  [[ -s $HERE/love.png ]]
}

docs_in_love() {
  module_for luajit
  with_module "$PWD/build/luajit" timeout 120 xvfb-run -a love spec/tools/in_love "$HERE/first.png"
  [[ -s $HERE/first.png ]]
}

lint_map() {
  fails_with 'cross' with_module "$PWD/build/lua5.4" \
    lua5.4 examples/lint.lua spec/tools/maps/faulty.lua --svg "$HERE/map.svg"
  grep -q '</svg>' "$HERE/map.svg"
}

lint_format() {
  fails_with 'faults: 1' with_module "$PWD/build/lua5.4" \
    lua5.4 examples/lint.lua "spec/tools/maps/cellar.$1"
}

check "demo.lua" make -s demo
check "dungeon.c" dungeon
check "engine.cpp on Lua 5.4" engine lua5.4
check "engine.cpp on LuaJIT" engine luajit
check "host.c as C" c_host cc
check "host.c as C++" c_host c++ -x c++
check "the LÖVE game" love_game
check "the guide's game and the recipes, in LÖVE" docs_in_love
check "lint.lua" lint_map
for ending in tmx tmj lua; do
  check "lint.lua on a .$ending" lint_format "$ending"
done
