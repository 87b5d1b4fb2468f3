#include "module.h"

INTERNAL void open_booleans(lua_State *L) { (void)L; }
