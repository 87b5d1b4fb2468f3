-- Cases for spec.hosts.features: capsules.
local geom2d = require "geom2d"

-- Battlements whose tops run along a capsule's side, and whose walls cross it.
local function battlements()
  local vertices = { 200, -9, 0, -9 }
  for x = 0, 196, 4 do
    for _, number in ipairs({ x, 1, x + 1, 1, x + 1, 3, x + 2, 3, x + 2, -3, x + 3, -3 }) do
      vertices[#vertices + 1] = number
    end
  end
  return { geom2d.polygon(vertices), geom2d.capsule(0, 0, 200, 0, 1) }
end

return function(case)
  case("intersections with a capsule", battlements, function(_, wall, capsule) return wall:intersections(capsule) end)
  case("contains a capsule", battlements, function(_, wall, capsule) return wall:contains(capsule) end)
end
