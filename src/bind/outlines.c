#include "module.h"

INTERNAL void open_outlines(lua_State *L) { (void)L; }
