#include "module.h"

INTERNAL void open_triangles(lua_State *L) { (void)L; }
