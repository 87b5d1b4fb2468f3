# The scripts in spec/hosts on the Luas that the sanitizers do not run, Valgrind, and the C stack.
need_every_lua
need valgrind

host_script() {
  module_for "$1"
  with_module "$PWD/build/$1/?.so;$HERE/$1" "$1" "spec/hosts/$2.lua"
}

for lua in lua5.1 luajit lua5.2 lua5.3 lua5.5; do
  read -ra headers < <(pkg-config --cflags "$lua")
  build_probes "$HERE/$lua" "${headers[@]}"
  for script in "${HOST_SCRIPTS[@]}"; do
    check "$script.lua on $lua" host_script "$lua" "$script"
  done
done

no_uninitialised_reads() {
  module_for lua5.4
  transcript "$PWD/build/lua5.4" valgrind -q --error-exitcode=1 lua5.4 >/dev/null
}

# Binding symbols on first use would add the dynamic linker's frames, which vary with the processor.
stack_fits() {
  module_for lua5.4
  cc -O1 -fPIC -shared -I"$LUA54_HEADERS" -o "$HERE/stack.so" spec/hosts/stack.c
  LD_BIND_NOW=1 with_module "$PWD/build/lua5.4/?.so;$HERE" lua5.4 spec/hosts/stack_need.lua |
    tee "$HERE/stack.txt"
}

check "fingerprint.lua under Valgrind" no_uninitialised_reads
check "the C stack is as small as the docs say" stack_fits
cat "$HERE/stack.txt"
