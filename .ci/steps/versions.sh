# The specs on the Luas besides the default.
need_every_lua
cached busted-5.5 port_busted

specs_on() {
  module_for "$1"
  make -s test LUA="$1"
}

for lua in lua5.1 luajit lua5.2 lua5.3; do
  check "specs on $lua" specs_on "$lua"
done
busted=$CACHE/busted-5.5
LUA_PATH="$busted/?.lua;$busted/?/init.lua;;" LUA_CPATH="$busted/?.so;;" \
  check "specs on lua5.5" specs_on lua5.5
