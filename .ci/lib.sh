# What the steps share. $HERE is the running step's own empty directory.
source .ci/tools.sh

# check NAME COMMAND...: reports one result, with the command's output if it fails.
check() {
  local name=$1 status start=$SECONDS
  shift
  set +e # not `||`, inside which a function would run on past a failure
  (set -e; "$@") &>"$HERE/output" </dev/null
  status=$?
  set -e
  if ((status == 0)); then
    echo "ok     $name ($((SECONDS - start)) s)"
    sed -n 's/^[0-9]* success.* pending/       &/p' "$HERE/output" # busted's count
  else
    echo "FAILED $name"
    sed '/^In file included/d; s/^/       /' "$HERE/output" | tail -n 150 | cut -c -1000
  fi
}

# fails_with PATTERN COMMAND...: the command must fail, and for this reason.
fails_with() {
  local pattern=$1 output
  shift
  if output=$("$@" 2>&1); then
    echo "this should have failed: $*"
    return 1
  fi
  echo "$output" | tail -n 30 | sed 's/^/> /'
  grep -qE "$pattern" <<<"$output"
}

# with_module DIRECTORY COMMAND...: runs it where Lua finds the C modules in that directory.
with_module() {
  LUA_PATH="$PWD/lua/?.lua;$PWD/?.lua;;" LUA_CPATH="$1/?.so;;" "${@:2}"
}

# module_for LUA: builds the module with make's defaults, once for all steps, into build/LUA.
module_for() {
  flock "$OUT/$1.lock" make -s LUA="$1"
}

# copy_project DIRECTORY: for a check that changes the source or builds inside it.
copy_project() {
  mkdir -p "$1"
  cp -R src lua docs examples spec bench packaging Makefile CMakeLists.txt .busted ./*.rockspec \
    ./*.md LICENSE "$1"
}

# build_probes DIRECTORY FLAGS...: the C modules that the scripts in spec/hosts use.
build_probes() {
  mkdir -p "$1"
  for name in allocator foreign; do
    cc -O1 -g -fPIC -shared "${@:2}" -o "$1/$name.so" "spec/hosts/$name.c"
  done
}

# The scripts in spec/hosts that use them.
HOST_SCRIPTS=(failing_allocations foreign_userdata limits)

# transcript DIRECTORY LUA...: prints the results of spec/hosts/fingerprint.lua.
transcript() {
  with_module "$@" -e 'io.write((require "spec.hosts.fingerprint"))'
}

# same_transcript LUA COMMAND...: the command must print what the default build does on that Lua.
same_transcript() {
  local expected=$HERE/transcript-$1
  module_for "$1"
  [[ -s $expected ]] || transcript "$PWD/build/$1" "$1" >"$expected"
  "${@:2}" | tr -d '\r' >"$HERE/actual"
  diff "$expected" "$HERE/actual" >"$HERE/differences" && return
  head -n 20 "$HERE/differences"
  return 1
}

# same_on_windows DIRECTORY: the geom2d.dll there must give the same results.
same_on_windows() {
  same_transcript luajit under_wine "$1" -e 'io.write((require "spec.hosts.fingerprint"))'
}

# The programs in spec/c that need no Lua and no threads.
mapfile -t C_SPECS < <(find spec/c -maxdepth 1 -name '*.c' ! -name threads.c | sort)

# build_c_kit DIRECTORY FLAGS...: compiles what the programs in spec/c share, as kit.a.
build_c_kit() {
  local directory=$1 file
  mkdir -p "$directory/kit"
  for file in spec/c/support/*.c; do
    cc "${@:2}" -Isrc -c -o "$directory/kit/$(basename "$file" .c).o" "$file"
  done
  ar rcs "$directory/kit.a" "$directory"/kit/*.o
}

# run_c_spec DIRECTORY FILE ARGUMENTS...: builds a program on that directory's kit, and runs it.
# The arguments are the compiler's, and name the library.
run_c_spec() {
  cc -Isrc -o "$1/spec" "$2" "$1/kit.a" "${@:3}" -lm
  "$1/spec"
}

# declared_functions FLAGS...: the names that geom2d.h exports, sorted.
declared_functions() {
  cc -E -DGEOM2D_API=EXPORTED "$@" src/geom2d.h | tr -d '\n' | grep -oP 'EXPORTED [^(]*?\K\w+(?=\()' |
    sort
}
