-- Cases for spec.hosts.features.
local geom2d = require "geom2d"

-- Teeth of three heights on a base, with a hole and a spike.
local function shapes()
  local teeth = { 90, -9, 99, -20, 90, -9, 0, -9 }
  for x = 0, 90 do
    teeth[#teeth + 1] = x
    teeth[#teeth + 1] = x % 2 * (x % 3 + 1)
  end
  return { geom2d.polygon(teeth, { 10, -7, 40, -7, 20, -3 }), geom2d.polyline(teeth), geom2d.circle(0, 0, 3) }
end

local cells = {}
for i = 1, 40 * 40 do
  cells[i] = i * i % 7 < 3
end

return function(case)
  case("offset", shapes, function(_, polygon) return polygon:offset(1.5), polygon:offset(-1, { join = "miter" }) end)
  case("offset with knots", shapes, function(_, polygon) return polygon:offset(40, { join = "bevel" }) end)
  case("offset of a crack", shapes, function(_, polygon)
    local rings = polygon:rings()
    rings[3] = { 50, -5, 50, -5, 50, -5 }
    return geom2d.polygon(rings):offset(-1e-300, { join = "bevel" })
  end)
  case("offset of a line", shapes, function(_, _, line, circle) return line:offset(3), circle:offset(1) end)
  case("simplify", shapes, function(_, polygon, line) return polygon:simplify(2), line:simplify(2) end)
  case("hull", shapes, function(_, polygon, line) return geom2d.hull(polygon), geom2d.hull(line:vertices()) end)
  case("polygon of a solid", shapes, function(_, polygon, _, circle)
    return geom2d.polygon(circle, 1e-4), geom2d.polygon(polygon)
  end)
  case("transform", shapes, function(_, polygon) return polygon:transform(-1, 0.5, 0, 2, 3, 4) end)
  case("along", shapes, function(_, polygon, line) return line:along(200), polygon:along(-1) end)
  case("clip", shapes, function(_, polygon, line, circle)
    return geom2d.segment(-1, 0.5, 99, 0.5):clip(polygon), line:clip(circle)
  end)
  case("fill", shapes, function(_, polygon, line) return geom2d.fill { line:vertices(), polygon:unpack() } end)
  case("tiles", function() return {} end, function() return geom2d.tiles(cells, 40, 16, 16) end)
end
