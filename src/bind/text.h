/* tostring: a shape as the call that would make it. */
#ifndef GEOM2D_BIND_TEXT_H
#define GEOM2D_BIND_TEXT_H

#include "object.h"

#include <stdio.h>

/* Adds a number with 15 digits, or as many more as it takes to read back the same, whatever the
 * locale. */
static void add_number(luaL_Buffer *text, double x) {
  char digits[40];
  for (int precision = 15; precision <= 17; precision++) {
    (void)snprintf(digits, sizeof digits, "%.*g", precision, x + 0.0);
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

static void add_rings(luaL_Buffer *text, const Outline *o) {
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
}

static int shape_tostring(lua_State *L) {
  Shape s = hold_shape(L, 1, check_shape(L, 1));
  luaL_Buffer text;
  luaL_buffinit(L, &text);
  luaL_addstring(&text, kind_names[s.kind]);
  luaL_addchar(&text, '(');
  if (kind_has_outline(s.kind)) add_rings(&text, s.outline);
  for (int i = 0; !kind_has_outline(s.kind) && i < traits[s.kind].numbers; i++) {
    if (i) luaL_addstring(&text, ", ");
    add_number(&text, s.numbers[i]);
  }
  luaL_addchar(&text, ')');
  luaL_pushresult(&text);
  return 1;
}

#endif
