# Every way to install, each into a tree of its own and run from outside the checkout.
need_every_lua
need luarocks git zip unzip cmake g++

PROJECT=$PWD
ROCKSPEC=$(echo geom2d-*.rockspec)
VERSION=$(cut -d- -f2 <<<"$ROCKSPEC")

# runs_from PREFIX LUA
runs_from() {
  local version
  version=$("$2" -e 'print((_VERSION:sub(5)))')
  (cd "$PROJECT/lua" && find . -name '*.lua' -print0 | xargs -0 -I{} cmp {} "$1/share/lua/$version/{}")
  cd /
  LUA_PATH="$1/share/lua/$version/?.lua" LUA_CPATH="$1/lib/lua/$version/?.so" "$2" -e '
    local geom2d, svg = require "geom2d", require "geom2d.svg"
    assert(geom2d._VERSION == "'"$VERSION"'")
    local shot = geom2d.segment(-4, 0, 4, 0)
    assert(shot:intersections(geom2d.circle(0, 0, 2))[2] == geom2d.point(2, 0))
    assert(svg.render({ shot }):find("<svg"))'
}

# rocks_for LUA TREE ARGUMENTS...: LuaRocks, for an interpreter that it may not pick by itself.
# It does not optimise, as other steps test what the compiler makes.
rocks_for() {
  local config=$HERE/config.lua luarocks=luarocks
  [[ $1 != lua5.5 ]] || luarocks=$LUA55/bin/luarocks # Debian's is older than 5.5
  cat >"$config" <<END
lua_interpreter = "$1"
variables = {
  CFLAGS = "-O0 -fPIC",
  LUA_BINDIR = "$(dirname "$(command -v "$1")")",
  LUA_INCDIR = "$(pkg-config --cflags-only-I "$1" | sed 's/^-I//; s/ .*//')",
}
END
  LUAROCKS_CONFIG=$config "$luarocks" --lua-version="$("$1" -e 'print((_VERSION:sub(5)))')" \
    --tree="$2" "${@:3}"
}

# `luarocks make` builds inside the source, so it gets a copy.
made_rock() {
  copy_project "$HERE/source-$1"
  cd "$HERE/source-$1"
  rocks_for "$1" "$HERE/tree-$1" make
  runs_from "$HERE/tree-$1" "$1"
}

installed_rock() {
  rocks_for lua5.4 "$HERE/$1" install "$2"
  runs_from "$HERE/$1" lua5.4
}

binary_rock() {
  mkdir "$HERE/binary" && cd "$HERE/binary"
  rocks_for lua5.4 "$HERE/tree-lua5.4" pack geom2d
  installed_rock tree-binary ./*.rock
}

# The rest start from a copy in which `make dist` has run.
DIST=$HERE/release/build/dist

REPOSITORY=$HERE/repository.git

make_dist() {
  copy_project "$HERE/release"
  local git=(git --git-dir="$REPOSITORY" --work-tree="$HERE/release" -c user.name=CI -c user.email=)
  git init -q --bare --initial-branch=main "$REPOSITORY"
  "${git[@]}" add --all
  "${git[@]}" commit -qm "The release"
  make -sC "$HERE/release" dist GIT_URL="git+file://$REPOSITORY"
  grep -q "^## $VERSION" CHANGELOG.md
}

# Each example, from a folder that holds only it and the two files.
two_files() {
  mkdir "$HERE/two" && cd "$HERE/two"
  cp "$DIST"/geom2d.[ch] "$PROJECT"/examples/{dungeon.c,engine.cpp,engine.lua} .
  cc -DGEOM2D_NO_LUA dungeon.c geom2d.c -lm -o dungeon
  ./dungeon | diff "$PROJECT/spec/c/examples/dungeon.txt" -
  cc -c -I"$LUA54_HEADERS" geom2d.c
  cc dungeon.c geom2d.o -llua5.4 -lm -o dungeon
  ./dungeon | diff "$PROJECT/spec/c/examples/dungeon.txt" -
  c++ -I"$LUA54_HEADERS" engine.cpp geom2d.o -llua5.4 -o engine
  ./engine engine.lua | diff "$PROJECT/spec/c/examples/engine.txt" -
}

# from_rockspec COMMAND
from_rockspec() {
  cd "$HERE/release"
  rocks_for lua5.4 "$HERE/tree-$1" "$1" "$ROCKSPEC"
  runs_from "$HERE/tree-$1" lua5.4
}

# Nothing but the rock is left to install from.
source_rock() {
  mv "$DIST"/*.src.rock "$HERE"
  rm -r "$HERE/release"
  cd "$HERE"
  installed_rock tree-source ./*.src.rock
}

git_rock() {
  mkdir "$HERE/git" && cd "$HERE/git"
  cp "$DIST/geom2d-scm-1.rockspec" .
  installed_rock tree-git geom2d-scm-1.rockspec
}

packed_rock() {
  mkdir "$HERE/packed" && cd "$HERE/packed"
  rocks_for lua5.4 "$HERE/tree-packed" pack "$DIST/$ROCKSPEC"
  installed_rock tree-packed ./*.src.rock
}

cmake_module() {
  cmake -S . -B "$HERE/cmake" -DCMAKE_BUILD_TYPE=Debug -DLUA_INCLUDE_DIR="$LUA54_HEADERS"
  cmake --build "$HERE/cmake"
  with_module "$HERE/cmake" lua5.4 examples/demo.lua
}

# A C++ engine with a Lua target of its own, and flags that geom2d must not inherit.
cmake_engine() {
  mkdir "$HERE/engine" && cd "$HERE/engine"
  cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.16)
project(engine CXX)
add_compile_options(-ffast-math)
find_package(PkgConfig)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4)
set(GEOM2D_LUA PkgConfig::lua)
add_subdirectory("$PROJECT" geom2d)
add_executable(engine "$PROJECT/examples/engine.cpp")
target_link_libraries(engine PRIVATE geom2d::static)
END
  cmake -B build -DCMAKE_BUILD_TYPE=Debug
  cmake --build build
  build/engine "$PROJECT/examples/engine.lua" | diff "$PROJECT/spec/c/examples/engine.txt" -
}

# LÖVR adds each plugin as a subdirectory, and reads the list of targets that it has set. It then gives
# each of those Lua's headers, and links it with the plain form of target_link_libraries.
cmake_plugin() {
  mkdir "$HERE/plugin" && cd "$HERE/plugin"
  cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.5)
cmake_policy(SET CMP0079 NEW)
project(lovr C)
set(LOVR 1)
set(LOVR_LUA luajit-5.1)
add_subdirectory("$PROJECT" geom2d)
get_directory_property(targets DIRECTORY "$PROJECT" DEFINITION LOVR_PLUGIN_TARGETS)
if(NOT targets STREQUAL "geom2d")
  message(FATAL_ERROR "the plugin's targets are \${targets}")
endif()
target_include_directories(geom2d PRIVATE $(pkg-config --variable=includedir luajit))
target_link_libraries(geom2d \${LOVR_LUA})
END
  cmake -B build -DCMAKE_BUILD_TYPE=Debug
  cmake --build build
  [[ -z $(find build -name '*.a') ]]
  cd "$PROJECT"
  with_module "$HERE/plugin/build/geom2d" luajit examples/demo.lua
}

WITHOUT_LUA=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_DISABLE_FIND_PACKAGE_Lua=ON)

# cmake_game NAME LINE ARGUMENTS...: builds the C example in a project that gets geom2d by that line.
cmake_game() {
  mkdir "$HERE/$1" && cd "$HERE/$1"
  cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.16)
project(game C)
$2
add_executable(dungeon "$PROJECT/examples/dungeon.c")
target_link_libraries(dungeon PRIVATE geom2d::core)
END
  cmake -B build "${WITHOUT_LUA[@]}" "${@:3}"
  cmake --build build
  build/dungeon | diff "$PROJECT/spec/c/examples/dungeon.txt" -
}

# The package must work after its source and its build are gone, and it has been moved.
cmake_package() {
  copy_project "$HERE/core"
  cmake -S "$HERE/core" -B "$HERE/core/build" "${WITHOUT_LUA[@]}"
  cmake --build "$HERE/core/build"
  cmake --install "$HERE/core/build" --prefix "$HERE/installed"
  rm -r "$HERE/core"
  mv "$HERE/installed" "$HERE/moved"
  cmake_game found "find_package(geom2d $VERSION REQUIRED)" -DCMAKE_PREFIX_PATH="$HERE/moved"
  sed -i "s/geom2d $VERSION/geom2d 99/" CMakeLists.txt
  fails_with 'requested version "99"' cmake -B build
}

make_install() {
  module_for lua5.4
  make -s install DESTDIR="$HERE/staged" PREFIX=/usr
  runs_from "$HERE/staged/usr" lua5.4
}

check "luarocks lint" luarocks lint "$ROCKSPEC"
for lua in lua5.1 luajit lua5.2 lua5.3 lua5.4 lua5.5; do
  check "luarocks make, $lua" made_rock "$lua"
done
check "a packed binary rock" binary_rock
check "make dist" make_dist
check "both examples from its two files" two_files
check "luarocks build" from_rockspec build
check "luarocks install" from_rockspec install
check "luarocks pack" packed_rock
check "a rockspec with a git URL" git_rock
check "the source rock" source_rock
check "CMake builds the module" cmake_module
check "CMake builds geom2d into an engine" cmake_engine
check "CMake builds it as a plugin, in LÖVR's way" cmake_plugin
check "CMake builds geom2d into a game with no Lua" cmake_game added "add_subdirectory(\"$PROJECT\" geom2d)"
check "CMake fetches it from a git URL" cmake_game fetched "include(FetchContent)
FetchContent_Declare(geom2d GIT_REPOSITORY \"file://$REPOSITORY\" GIT_TAG main)
FetchContent_MakeAvailable(geom2d)"
check "CMake installs a package that find_package finds" cmake_package
check "make install" make_install
