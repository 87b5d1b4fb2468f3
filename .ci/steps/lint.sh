# The linters, on all code.
need_lua54
need clang-format clang-tidy lua-check shellcheck g++ libbox2d-dev libchipmunk-dev libboost-dev \
  libgeos-dev

mapfile -t files < <(find src spec examples bench -name '*.[ch]' -o -name '*.inc' -o -name '*.[ch]pp')
check "clang-format" clang-format --dry-run --Werror "${files[@]}"
check "luacheck" luacheck --quiet --no-color .
check "shellcheck" shellcheck --severity=warning .ci/run .ci/*.sh .ci/steps/*.sh bench/run

# Headers are checked through the files that include them.
for file in "${files[@]}"; do
  case $file in
  *.c) flags=(-std=c11) ;;
  *.cpp) flags=(-std=c++17) ;;
  *) continue ;;
  esac
  [[ $file != src/* ]] || flags+=(-Xclang -analyzer-opt-analyze-headers -Xclang -analyzer-config
    -Xclang max-nodes=75000)
  check "clang-tidy $file" clang-tidy --quiet "$file" -- "${flags[@]}" -Isrc \
    -isystem "$LUA54_HEADERS"
done
