# The specs and hosts under the sanitizers. Lua is instrumented too, and checks each use of its API.
need_lua54
need luajit libluajit-5.1-dev
need_lua_build lua-asan gcc -O2 -g -fsanitize=address -DLUA_USE_LINUX -DLUA_USE_APICHECK -rdynamic

LUA_ASAN=$CACHE/lua-asan/lua
FLAGS='-O1 -g -DGEOM2D_ASSERT -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all'
export ASAN_OPTIONS=allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1

# That Lua does not know where Debian keeps busted.
LUA_PATH='/usr/share/lua/5.4/?.lua;/usr/share/lua/5.4/?/init.lua' \
  LUA_CPATH="$(pkg-config --variable=INSTALL_CMOD lua5.4)/?.so" \
  check "specs under ASan and UBSan" \
  make -s test LUA="$LUA_ASAN" LUA_CFLAGS="-I$LUA_SOURCE" BUILD="$HERE" CFLAGS="$FLAGS"

check "fingerprint.lua under ASan and UBSan" transcript "$HERE" "$LUA_ASAN"
build_probes "$HERE" -I"$LUA_SOURCE"
for script in "${HOST_SCRIPTS[@]}"; do
  check "$script.lua under ASan and UBSan" with_module "$HERE" "$LUA_ASAN" "spec/hosts/$script.lua"
done

# The entries that LuaJIT calls through its FFI. LuaJIT itself is not instrumented.
fast_path() {
  make -s dev CC=gcc LUA=luajit BUILD="$HERE/luajit" DEV_CFLAGS="$FLAGS -O0"
  with_module "$HERE/luajit/dev" env LD_PRELOAD="$(gcc -print-file-name=libasan.so)" \
    luajit spec/hosts/run_specs.lua spec/jit/agreement_spec.lua
}

check "LuaJIT's fast path under ASan and UBSan" fast_path

# Only geom2d is instrumented here, which is where two states could meet.
two_threads() {
  gcc -O1 -g -fsanitize=thread -pthread -Isrc -I"$LUA54_HEADERS" -o "$HERE/threads" \
    spec/hosts/threads.c src/geom2d.c -llua5.4 -lm
  with_module "$HERE" "$HERE/threads" spec/hosts/fingerprint.lua
}

check "two states on two threads under TSan" two_threads
