/* A Lua module that measures the C stack:
 *
 *   stack.deepest(f)   calls f, and returns the most bytes of stack that were in use at once
 *   stack.position()   the address of the caller's frame, which falls as the stack grows
 */
#include <lauxlib.h>
#include <stdint.h>

enum { PAINTED_BYTES = 1 << 18, PAINT = 0xa5 };

/* Paints the stack below its caller, and tells where the paint starts. */
__attribute__((noinline)) static void paint(uintptr_t *start) {
  volatile unsigned char area[PAINTED_BYTES];
  for (int i = 0; i < PAINTED_BYTES; i++) area[i] = PAINT;
  *start = (uintptr_t)area; /* NOLINT(clang-analyzer-core.StackAddressEscape) */
}

/* The paint that a call leaves untouched shows how deep it went. */
static int deepest(lua_State *L) {
  uintptr_t start;
  paint(&start);
  lua_call(L, 0, 0);
  const volatile unsigned char *area = (void *)start; /* NOLINT(performance-no-int-to-ptr) */
  int untouched = 0;
  while (area[untouched] == PAINT) untouched++;
  lua_pushinteger(L, PAINTED_BYTES - untouched);
  return 1;
}

static int position(lua_State *L) {
  volatile char here = 0;
  lua_pushnumber(L, (lua_Number)(uintptr_t)&here);
  return 1;
}

int luaopen_stack(lua_State *L) {
  static const luaL_Reg functions[] = {{"deepest", deepest}, {"position", position}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
