#include "module.h"

INTERNAL void open_navmesh(lua_State *L) { (void)L; }
