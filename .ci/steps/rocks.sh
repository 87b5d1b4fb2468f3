# Every way to install, each into a tree of its own and run from outside the checkout.
need_every_lua
need luarocks git zip unzip

PROJECT=$PWD
ROCKSPEC=$(echo ./*.rockspec)

# runs_from PREFIX LUA
runs_from() {
  local version
  version=$("$2" -e 'print((_VERSION:sub(5)))')
  cmp "$PROJECT/lua/geom2d/definitions.lua" "$1/share/lua/$version/geom2d/definitions.lua"
  cd /
  LUA_PATH="$1/share/lua/$version/?.lua" LUA_CPATH="$1/lib/lua/$version/?.so" "$2" -e '
    local geom2d, svg = require "geom2d", require "geom2d.svg"
    local shot = geom2d.segment(-4, 0, 4, 0)
    assert(shot:intersections(geom2d.circle(0, 0, 2))[2] == geom2d.point(2, 0))
    assert(svg.render({ shot }):find("<svg"))'
}

# rocks_for LUA TREE ARGUMENTS...: LuaRocks, for an interpreter that it may not pick by itself.
rocks_for() {
  local config=$HERE/config.lua luarocks=luarocks
  [[ $1 != lua5.5 ]] || luarocks=$LUA55/bin/luarocks # Debian's is older than 5.5
  cat >"$config" <<END
lua_interpreter = "$1"
variables = {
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

git_rockspec() {
  copy_project "$HERE/geom2d"
  cd "$HERE/geom2d"
  git init -q
  git add .
  git -c user.name=ci -c user.email=ci commit -qm "The source to install"
  cd "$HERE"
  sed "s|^source = .*|source = { url = \"git+file://$HERE/geom2d\" }|" \
    "$PROJECT/$ROCKSPEC" >"$ROCKSPEC"
  installed_rock tree-git "$ROCKSPEC"
}

source_rock() {
  cd "$HERE"
  rocks_for lua5.4 "$HERE/tree-source" pack "$ROCKSPEC"
  installed_rock tree-source ./*.src.rock
}

make_install() {
  module_for lua5.4
  make -s install DESTDIR="$HERE/staged" PREFIX=/usr
  runs_from "$HERE/staged/usr" lua5.4
}

check "luarocks lint" luarocks lint "$ROCKSPEC"
for lua in lua5.1 luajit lua5.3 lua5.4 lua5.5; do
  check "luarocks make, $lua" made_rock "$lua"
done
check "a packed binary rock" binary_rock
check "a rockspec with a git URL" git_rockspec
check "a packed source rock" source_rock
check "make install" make_install
