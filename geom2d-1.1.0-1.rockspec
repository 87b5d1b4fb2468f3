rockspec_format = "3.0"
package = "geom2d"
version = "1.1.0-1"
-- `make dist` writes this archive. `luarocks make` builds the checkout itself, and does not need it.
source = { url = "file://build/dist/geom2d-1.1.0.tar.gz", dir = "geom2d-1.1.0" }
description = {
  summary = "Exact and fast 2D intersection and collision",
  detailed = [[
    Shapes from points to polygons with holes, with decisions that are exact on every finite double,
    and a spatial index for casting, moving and seeing.
  ]],
  license = "MIT",
}
dependencies = { "lua >= 5.1" }
build = {
  type = "builtin",
  -- LuaRocks installs all of lua/ by itself: geom2d.svg, geom2d.tiled and the definitions.
  modules = { geom2d = { sources = { "src/geom2d.c" } } },
  platforms = { unix = { modules = { geom2d = { libraries = { "m" } } } } },
}
test = { type = "command", command = "make test" }
