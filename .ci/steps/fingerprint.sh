# One hash of many results, from every compiler, optimisation level, vector width and processor.
need_every_lua
need clang tcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
need_lua_build lua-arm64 aarch64-linux-gnu-gcc -O2 -DLUA_USE_LINUX -rdynamic

ARM64_LUA=(qemu-aarch64 -L /usr/aarch64-linux-gnu "$CACHE/lua-arm64/lua")

agrees() { same_transcript lua5.4 transcript "$@"; }

build() {
  make -sB BUILD="$HERE" LUA_CFLAGS="-I$LUA_SOURCE" CC="$1" CFLAGS="${*:2}"
}

native() {
  build "$@"
  agrees "$HERE" lua5.4
}

arm64() {
  build "$@"
  agrees "$HERE" "${ARM64_LUA[@]}"
}

other_lua() {
  module_for "$1"
  agrees "$PWD/build/$1" "$1"
}

one_file() {
  lua5.4 packaging/amalgamate.lua src >"$HERE/geom2d.c"
  cp src/geom2d.h "$HERE"
  "$@" -fPIC -shared -I"$LUA_SOURCE" -o "$HERE/geom2d.so" "$HERE/geom2d.c" -lm
  agrees "$HERE" lua5.4
}

check "gcc -O0, 16 lanes" native gcc -O0 -DGEOM2D_MAX_LANES=16
check "gcc -O3 -march=native" native gcc -O3 -march=native
check "gcc -O2, 1 lane" native gcc -O2 -DGEOM2D_MAX_LANES=1
check "gcc -O2, 4 lanes" native gcc -O2 -DGEOM2D_MAX_LANES=4
check "gcc -O2, 8 lanes, as one file" one_file gcc -O2 -fvisibility=hidden -DGEOM2D_MAX_LANES=8
check "clang -O2, 8 lanes" native clang -O2 -DGEOM2D_MAX_LANES=8
check "clang -O3 -march=native" native clang -O3 -march=native
check "tcc, no vector types" native tcc -O2
check "gcc -O3, arm64" arm64 aarch64-linux-gnu-gcc -O3
check "clang -O2, arm64" arm64 clang --target=aarch64-linux-gnu -O2
for lua in lua5.1 lua5.2 lua5.3 lua5.5; do
  check "$lua" other_lua "$lua"
done
echo "$(wc -l <"$HERE/actual") results hash to $(sha256sum <"$HERE/transcript-lua5.4" | cut -c -64)"
