/* The least that a call from Lua into C can cost. It needs no header, so any Lua can load it. */
struct lua_State;

int empty(struct lua_State *L) {
  (void)L;
  return 0;
}
