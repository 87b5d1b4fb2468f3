rockspec_format = "3.0"
package = "geom2d"
version = "scm-1"
-- Install from a checkout with `luarocks make`, which does not read this URL.
source = { url = "git+file://." }
description = {
  summary = "Exact and fast 2D intersection and collision",
  detailed = [[
    Points, segments, rays, lines, circles, rects, polylines and polygons, with decisions that are
    exact on every finite double, and a spatial index for casting, moving and seeing.
  ]],
  license = "MIT",
}
dependencies = { "lua >= 5.1" }
build = {
  type = "builtin",
  modules = {
    geom2d = { sources = { "src/geom2d.c" } },
    ["geom2d.svg"] = "lua/geom2d/svg.lua",
    ["geom2d.definitions"] = "lua/geom2d/definitions.lua",
  },
  platforms = { unix = { modules = { geom2d = { libraries = { "m" } } } } },
}
test = { type = "command", command = "make test" }
