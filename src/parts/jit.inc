/* LuaJIT has Lua 5.1's interface, and may load a module that was built for that. */
#if LUA_VERSION_NUM == 501
#include "../bind/jit/entries.c"
#include "../bind/jit/libraries.c"
#include "../bind/jit/open.c"
#endif
