# Both of LuaJIT's paths: the C API, and the fast path with every loop and function compiled at once.
need_every_lua

# The flags apply before anything is loaded.
run_luajit() {
  module_for luajit
  with_module "$PWD/build/luajit" luajit "$@"
}

uses() {
  run_luajit "${@:2}" -e "assert(debug.getinfo(require('geom2d').intersects).what == '$1')"
}

same_fingerprint() {
  module_for luajit
  same_transcript lua5.4 transcript "$PWD/build/luajit" luajit "$@"
}

# LuaRocks builds against Lua 5.1's headers unless it is told otherwise.
built_for_lua51() {
  module_for lua5.1
  with_module "$PWD/build/lua5.1" luajit spec/hosts/run_specs.lua spec/jit | tee "$HERE/specs"
  grep -qE '^[0-9]{3,} successes' "$HERE/specs" # most of them need the fast path
}

EAGER=-Ohotloop=1,hotexit=1,maxtrace=20000,maxmcode=65536
check "the fast path is the default" uses Lua
check "the C API serves when the compiler is off" uses C -joff
check "specs on the C API" run_luajit -joff spec/hosts/run_specs.lua
check "specs on the fast path, all compiled" run_luajit "$EAGER" spec/hosts/run_specs.lua
check "fingerprint on the C API" same_fingerprint -joff
check "fingerprint on the fast path" same_fingerprint
check "fingerprint on the fast path, all compiled" same_fingerprint "$EAGER"
check "a module that was built for Lua 5.1" built_for_lua51
