# `make love`: its binaries on Windows and in LÖVE, in each way that a game is shipped.
need_lua54
need love luajit libluajit-5.1-dev zip
need_windows_luajit
cached zig conda_packages 'zig=0.15'

FOLDER=$PWD/build/love/geom2d
SAVES=$HERE/Zoë

# A game without a window, which keeps geom2d in lib/.
make_game() {
  mkdir -p "$HERE/game/lib"
  cp -R "$FOLDER" "$HERE/game/lib"
  cd "$HERE/game"
  echo 'function love.conf(t) t.modules.window, t.modules.graphics, t.modules.audio = nil end' >conf.lua
  cat >main.lua <<'END'
local geom2d = require "lib.geom2d"
assert(require "geom2d" == geom2d)
print(require("geom2d.svg").render({ geom2d.circle(0, 0, 1) }))
love.event.quit()
END
  zip -qr ../game.love .
  cat "$(command -v love)" ../game.love >../fused
  chmod +x ../fused
}

plays() {
  cd /
  XDG_DATA_HOME=$SAVES timeout 60 "$@" | tee "$HERE/played"
  grep -q '<circle' "$HERE/played"
}

# variant NAME: a copy of the game, whose main.lua comes from standard input.
variant() {
  cp -R "$HERE/game" "$HERE/$1"
  cat >"$HERE/$1/main.lua"
}

copies() { find "$SAVES" -name geom2d.so "$@"; }

# A damaged copy is passed over and left alone, as another process might be running it.
keeps_its_copy() {
  rm -rf "$SAVES"
  plays love "$HERE/game.love"
  plays love "$HERE/game.love"
  [[ $(copies | wc -l) == 1 ]]
  copies -exec truncate -s 1000 {} +
  plays love "$HERE/game.love"
  [[ $(copies | wc -l) == 2 && $(copies -size 1000c | wc -l) == 1 ]]
}

# first_starts PROCESSES: that many start at once, with no save folder yet, time after time.
first_starts() {
  variant "threads-$1" <spec/hosts/love_threads.lua
  cd "$HERE/threads-$1"
  zip -qr threads.love .
  for _ in {1..20}; do
    rm -rf "$SAVES"
    seq "$1" | XDG_DATA_HOME=$SAVES xargs -P "$1" -I{} timeout 60 love threads.love
    (($(copies | wc -l) >= 1 && $(copies | wc -l) <= $1))
  done
}

# The copies "-" and "~" sort before and after the game's own, as those of other processes might.
threads_keep_to_one_copy() {
  variant later <<'END'
require "lib.geom2d"
local list, files = love.filesystem.getCRequirePath(), love.filesystem
for _, copy in ipairs { "geom2d-binaries/-", "geom2d-binaries/~" } do
  assert(files.createDirectory(copy) and files.write(copy .. "/finished", ""))
  assert(files.write(copy .. "/geom2d.so", (files.read("lib/geom2d/Linux-x64/geom2d.so"))))
end
local thread = love.thread.newThread('require "lib.geom2d"\n')
thread:start()
thread:wait()
os.exit(not thread:getError() and files.getCRequirePath() == list and 0 or 1)
END
  cd "$HERE/later"
  zip -qr later.love .
  rm -rf "$SAVES"
  XDG_DATA_HOME=$SAVES timeout 60 love later.love
}

no_save_folder() {
  touch "$HERE/file"
  XDG_DATA_HOME=$HERE/file fails_with "geom2d cannot copy its binary" timeout 60 love "$HERE/game.love"
}

# At the top of a game the folder has the binary's own name, which Lua's loader must not be asked for.
at_the_top() {
  { echo 'package.loadlib = nil' && sed 's/lib\.geom2d/geom2d/' "$HERE/game/main.lua"; } | variant top
  mv "$HERE/top/lib/geom2d" "$HERE/top"
  plays love "$HERE/top"
}

# As on a phone or the web: the folder has no binary, and LÖVE has put geom2d in package.preload.
linked_in() {
  variant linked <"$HERE/game/main.lua"
  rm -r "$HERE"/linked/lib/geom2d/*-*
  fails_with "geom2d has no binary for Linux-x64" plays love "$HERE/linked"
  echo "package.preload.geom2d = package.loadlib('$FOLDER/Linux-x64/geom2d.so', 'luaopen_geom2d')" \
    >>"$HERE/linked/conf.lua"
  plays love "$HERE/linked"
}

# A game that gives the pieces of craters and of traced masks to love.physics.
takes_pieces() {
  variant physics <spec/hosts/love_physics.lua
  XDG_DATA_HOME=$SAVES timeout 60 love "$HERE/physics"
}

check "make love" make -s love ZIG="$CACHE/zig/env/bin/zig"
check "the Windows binary gives the same fingerprint under Wine" same_on_windows "$FOLDER/Windows-x64"
check "the Linux binary gives the same fingerprint" \
  same_transcript luajit transcript "$FOLDER/Linux-x64" luajit
(make_game)
check "a game's folder" plays love "$HERE/game"
check "a .love file" plays love "$HERE/game.love"
check "a fused game" plays "$HERE/fused"
check "a packed game on Windows, for a player whose name is not ASCII" \
  under_wine "$HERE" spec/hosts/love_windows.lua "${HERE#"$PWD/"}/game" "${HERE#"$PWD/"}"
check "the folder at the top of a game" at_the_top
check "a LÖVE that has geom2d linked in" linked_in
check "a packed game makes one copy, and never writes over it" keeps_its_copy
check "it says so if it cannot make one" no_save_folder
check "threads require it at once on a first start" first_starts 1
check "so do those of three processes" first_starts 3
check "a later thread keeps to the copy that the first chose" threads_keep_to_one_copy
check "love.physics takes every piece from decompose" takes_pieces
