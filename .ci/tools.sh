# Getting tools. What is not a Debian package is kept in a cache, outside the checkout.
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/geom2d
mkdir -p "$CACHE"

LUA54_HEADERS=/usr/include/lua5.4

# need PACKAGE...: installs those that are missing, one step at a time.
need() {
  local sudo=() states
  states=$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>&1) || true
  grep -qvx installed <<<"$states" || return 0
  ((EUID == 0)) || sudo=(sudo)
  flock "$CACHE/apt.lock" "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive sh -c \
    'apt-get update -qq; apt-get install -qqy --no-install-recommends "$@"' sh "$@" >/dev/null
}

# cached NAME COMMAND...: unless it has before, runs the command in a new directory $CACHE/NAME.
cached() (
  flock 9
  ! cmp -s "$CACHE/$1/.made-by" <<<"$*" || exit 0
  rm -rf "${CACHE:?}/$1"
  mkdir "$CACHE/$1"
  cd "$CACHE/$1"
  "${@:2}"
  echo "$*" >.made-by
) 9>"$CACHE/$1.lock"

# conda_packages SPEC...: installs them in ./env. The lock is for micromamba's own package cache.
conda_packages() {
  flock "$CACHE/conda.lock" micromamba create -qy -p "$PWD/env" -c conda-forge "$@" >/dev/null
}

# debian_source PACKAGE [DEPTH]: unpacks its upstream source here, less that many leading folders (1).
# It leaves the system's apt lists alone.
debian_source() {
  local apt=(apt-get -qq -o "APT::Sandbox::User=$(id -un)" -o Dir::Etc::SourceList=/dev/null
    -o "Dir::Etc::SourceParts=$PWD/apt" -o "Dir::State::Lists=$PWD/apt/lists"
    -o "Dir::Cache=$PWD/apt")
  mkdir -p apt/lists/partial
  flock "$CACHE/apt.lock" apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    'Origin: Debian' | sort -u >apt/sources.list
  flock "$CACHE/apt.lock" "${apt[@]}" update
  "${apt[@]}" source --download-only "$1" >/dev/null
  tar -xf "$1"_*.orig.tar.* --strip-components="${2:-1}"
  rm -r apt
}

# Sets LUA_SOURCE, a directory, and LUA_LIBRARY, the files of Lua 5.4 without its two programs.
need_lua_source() {
  cached lua-source debian_source lua5.4
  LUA_SOURCE=$CACHE/lua-source/src
  mapfile -t LUA_LIBRARY < <(find "$LUA_SOURCE" -name '*.c' ! -name lua.c ! -name luac.c)
}

# need_lua_build NAME COMPILER FLAGS...: builds the interpreter $CACHE/NAME/lua.
need_lua_build() {
  need_lua_source
  cached "$1" "${@:2}" -o lua "$LUA_SOURCE/lua.c" "${LUA_LIBRARY[@]}" -lm
}

# Debian's busted is older than Lua 5.5. This copy has its C modules built again, its clock in plain
# Lua, and a local in place of each loop variable that it assigns to, which 5.5 forbids.
port_busted() {
  mkdir lfs term-source
  (cd lfs && debian_source lua-filesystem)
  (cd term-source && debian_source lua-term)
  cp -RL /usr/share/lua/5.4/{busted,cliargs,luassert,mediator,pl,say,term}* .
  sed -i 's/<= 504/<= 505/' lfs/src/lfs.c
  cc -O2 -fPIC -shared -I"$LUA55/include" -o lfs.so lfs/src/lfs.c
  cc -O2 -fPIC -shared -I"$LUA55/include" -o term/core.so term-source/core.c
  echo 'return { gettime = os.time, monotime = os.clock }' >system.lua
  sed -Ei 's/^ *for (k|v|line)\b[a-z_, ]* in .* do *$/& local \1 = \1/' \
    pl/{app,lapp,seq,tablex}.lua busted/modules/files/moonscript.lua
}

# Makes `lua5.5` a command that pkg-config knows, like Debian's versions. LUA55 is its prefix.
need_lua55() {
  LUA55=$CACHE/lua5.5/env
  cached lua5.5 conda_packages 'lua=5.5' 'luarocks=3.13'
  mkdir -p "$HERE/lua5.5"
  ln -sf "$LUA55/bin/lua" "$HERE/lua5.5/lua5.5"
  ln -sf "$LUA55/lib/pkgconfig/lua.pc" "$HERE/lua5.5/lua5.5.pc"
  export PATH=$PATH:$HERE/lua5.5 PKG_CONFIG_PATH=$HERE/lua5.5
}

need_lua54() {
  need lua5.4 liblua5.4-dev lua-busted pkg-config lua-dkjson lua-zlib lua-socket lua-expat
}

need_every_lua() {
  need_lua54
  need lua5.1 liblua5.1-0-dev luajit libluajit-5.1-dev lua5.2 liblua5.2-dev lua5.3 liblua5.3-dev
  need_lua55
}

# Builds luajit.exe and lua51.dll, which is the name that it has in LÖVE too.
windows_luajit() {
  debian_source luajit 0
  make -sC src HOST_CC=gcc CROSS=x86_64-w64-mingw32- TARGET_SYS=Windows CCOPT=-O1
}

# Sets WINDOWS_LUAJIT, the directory of those two.
need_windows_luajit() {
  need wine wine64 gcc-mingw-w64-x86-64-win32
  cached luajit-windows windows_luajit
  WINDOWS_LUAJIT=$CACHE/luajit-windows/src
}

# under_wine DIRECTORY ARGUMENTS...: runs luajit.exe on the DLLs there. Steps take turns at Wine.
under_wine() (
  flock 9
  status=0
  export WINEPREFIX=$CACHE/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  LUA_PATH='lua/?.lua;?.lua' LUA_CPATH="${1#"$PWD/"}/?.dll" \
    timeout 600 wine "$WINDOWS_LUAJIT/luajit.exe" "${@:2}" || status=$?
  wineserver --wait
  exit $status
) 9>"$CACHE/wine.lock"
