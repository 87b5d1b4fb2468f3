/* tostring: a shape as the call that would make it. */
#include "module.h"

#include <stdio.h>

/* Adds a number with 15 digits, or as many more as it takes to read back the same, whatever the
 * locale. */
static void add_number(luaL_Buffer *text, double x) {
  char digits[40];
  for (int precision = 15; precision <= 17; precision++) {
    (void)snprintf(digits, sizeof digits, "%.*g", precision, tidy(x));
    if (strtod(digits, NULL) == x) break;
  }
  for (const char *c = digits; *c;) {
    size_t plain = strspn(c, "0123456789e+-");
    luaL_addlstring(text, c, plain);
    c += plain;
    if (*c) luaL_addchar(text, '.');
    c += strcspn(c, "0123456789");
  }
}

/* A call can have only about 250 arguments, so more rings than this are written as one list. */
enum { MOST_RING_ARGUMENTS = 100 };

static void add_rings(luaL_Buffer *text, const Outline *o) {
  bool as_list = o->rings > MOST_RING_ARGUMENTS;
  if (as_list) luaL_addchar(text, '{');
  for (uint32_t ring = 0; ring < o->rings; ring++) {
    luaL_addstring(text, ring ? ", {" : "{");
    for (uint32_t i = o->ring_starts[ring]; i < o->ring_starts[ring + 1]; i++) {
      if (i > o->ring_starts[ring]) luaL_addstring(text, ", ");
      add_number(text, o->vertices[i].x);
      luaL_addstring(text, ", ");
      add_number(text, o->vertices[i].y);
    }
    luaL_addchar(text, '}');
  }
  if (as_list) luaL_addchar(text, '}');
}

static int shape_tostring(lua_State *L) {
  Shape s;
  hold_shape(L, 1, check_shape(L, 1), &s);
  luaL_Buffer text;
  luaL_buffinit(L, &text);
  luaL_addstring(&text, type_name_of((int)s.kind));
  luaL_addchar(&text, '(');
  if (kind_has_outline(s.kind)) add_rings(&text, s.outline);
  for (int i = 0; i < traits[s.kind].numbers; i++) {
    if (i) luaL_addstring(&text, ", ");
    add_number(&text, s.numbers[i]);
  }
  luaL_addchar(&text, ')');
  luaL_pushresult(&text);
  return 1;
}

INTERNAL void open_text(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__tostring", shape_tostring}, {NULL, NULL}};
  add_metamethods(L, ON_SHAPES, metamethods);
}
