# `make love`: its binaries on Windows and in LÖVE, in each way that a game is shipped.
need_lua54
need love luajit libluajit-5.1-dev zip wine wine64 gcc-mingw-w64-x86-64-win32
cached zig conda_packages 'zig=0.15'

FOLDER=$PWD/build/love/geom2d

# Builds luajit.exe and lua51.dll, which is the name that it has in LÖVE too.
windows_luajit() {
  debian_source luajit 0
  make -sC src HOST_CC=gcc CROSS=x86_64-w64-mingw32- TARGET_SYS=Windows CCOPT=-O1
}

under_wine() {
  local status=0
  export WINEPREFIX=$CACHE/wine WINEDEBUG=-all
  LUA_PATH='lua/?.lua;?.lua' LUA_CPATH='build/love/geom2d/Windows-x64/?.dll' \
    timeout 600 wine "$CACHE/luajit-windows/src/luajit.exe" "$@" || status=$?
  wineserver --wait
  return $status
}

on_windows() {
  cached luajit-windows windows_luajit
  same_transcript luajit under_wine -e 'io.write((require "spec.hosts.fingerprint"))'
}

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
  XDG_DATA_HOME=$HERE/saves timeout 60 "$@" | tee "$HERE/played"
  grep -q '<circle' "$HERE/played"
}

# A game that gives the pieces of craters and of traced masks to love.physics.
takes_pieces() {
  cp -R "$HERE/game" "$HERE/physics"
  cp spec/hosts/love_physics.lua "$HERE/physics/main.lua"
  XDG_DATA_HOME=$HERE/saves timeout 60 love "$HERE/physics"
}

check "make love" make -s love ZIG="$CACHE/zig/env/bin/zig"
check "the Windows binary gives the same fingerprint under Wine" on_windows
check "the Linux binary gives the same fingerprint" \
  same_transcript luajit transcript "$FOLDER/Linux-x64" luajit
(make_game)
check "a game's folder" plays love "$HERE/game"
check "a .love file" plays love "$HERE/game.love"
check "a fused game" plays "$HERE/fused"
check "love.physics takes every piece from decompose" takes_pieces
