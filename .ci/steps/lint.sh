# The linters, on all code.
need_lua54
need clang-format clang-tidy lua-check shellcheck g++ libbox2d-dev libchipmunk-dev libboost-dev \
  libgeos-dev libpolyclipping-dev librecast-dev libluajit-5.1-dev

mapfile -t files < <(find src spec examples bench -name '*.[ch]' -o -name '*.inc' -o -name '*.[ch]pp')
check "clang-format" clang-format --dry-run --Werror "${files[@]}"
check "luacheck" luacheck --quiet --no-color .
check "shellcheck" shellcheck --severity=warning .ci/run .ci/*.sh .ci/steps/*.sh bench/run

read -ra luajit_headers < <(pkg-config --cflags luajit | sed 's/-I/-isystem /g')

# The library is checked once, through geom2d.c, so that must include every file.
all_included() {
  cc -MM -I"$LUA54_HEADERS" src/geom2d.c >"$HERE/included"
  cc -MM "${luajit_headers[@]}" src/geom2d.c >>"$HERE/included"
  diff <(find src -type f ! -name '*.lua' | sort) \
    <(grep -o 'src/[^ ]*' "$HERE/included" | xargs realpath --relative-to=. | sort -u)
}

check "geom2d.c includes all of src/" all_included
check "clang-tidy src/" clang-tidy --quiet src/geom2d.c -- -std=c11 -isystem "$LUA54_HEADERS" \
  -Xclang -analyzer-opt-analyze-headers -Xclang -analyzer-config -Xclang max-nodes=75000
check "clang-tidy src/ for LuaJIT" clang-tidy --quiet --checks='-clang-analyzer-*' src/geom2d.c -- \
  -std=c11 "${luajit_headers[@]}"

for file in "${files[@]}"; do
  case $file in
  src/*) continue ;;
  *.c) standard=c11 ;;
  *.cpp) standard=c++17 ;;
  *) continue ;;
  esac
  check "clang-tidy $file" clang-tidy --quiet "$file" -- -std=$standard -Isrc \
    -isystem "$LUA54_HEADERS"
done
