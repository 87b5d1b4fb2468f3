# A host's -Werror, with no flag of ours: Debian's compilers and the newest, on both forms of the source.
need_lua54
need gcc clang libluajit-5.1-dev
need_lua_source
cached newest-clang conda_packages 'clang=23'
cached newest-gcc conda_packages 'gcc=16'

declare -A COMPILERS=(["Debian's GCC"]=gcc ["Debian's clang"]=clang
  ["GCC 16"]=$CACHE/newest-gcc/env/bin/gcc ["clang 23"]=$CACHE/newest-clang/env/bin/clang)
declare -A LUAS=(["Lua 5.4"]=-I$LUA_SOURCE [LuaJIT]=-I$(pkg-config --variable=includedir luajit)
  ["no Lua"]=-DGEOM2D_NO_LUA)

ONE_FILE=$HERE/geom2d.c
lua5.4 packaging/amalgamate.lua src >"$ONE_FILE"
cp src/geom2d.h "$HERE"

# is_quiet COMPILER LUA ARGUMENTS...
is_quiet() { "${COMPILERS[$1]}" -Wall -Wextra -Werror "${LUAS[$2]}" "${@:3}"; }

for compiler in "${!COMPILERS[@]}"; do
  for lua in "${!LUAS[@]}"; do
    check "$compiler, $lua" is_quiet "$compiler" "$lua" -fsyntax-only src/geom2d.c "$ONE_FILE"
  done
done

# Some of GCC's warnings come from its optimiser. The step `types` has Debian's at -O2.
optimised() {
  check "$1 $3, $2" is_quiet "$@" -c -o /dev/null "$ONE_FILE"
}
optimised "Debian's GCC" LuaJIT -O3
optimised "GCC 16" LuaJIT -O2
optimised "GCC 16" "Lua 5.4" -Os
optimised "GCC 16" "no Lua" -O3

newest_clang_agrees() {
  is_quiet "clang 23" "Lua 5.4" -O1 -fPIC -c -o "$HERE/geom2d.o" src/geom2d.c
  cc -shared -o "$HERE/geom2d.so" "$HERE/geom2d.o" -lm
  same_transcript lua5.4 transcript "$HERE" lua5.4
}

check "clang 23 gives the same fingerprint" newest_clang_agrees
