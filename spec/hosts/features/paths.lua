-- Cases for spec.hosts.features.
local geom2d = require "geom2d"

local AREA = geom2d.rect(-5, -5, 70, 50)

local function forest()
  local world = geom2d.world()
  for i = 1, 40 do
    local x, y = i % 10 * 6, i * 7 % 40
    world:add(i, i % 3 == 0 and geom2d.segment(x, y, x + 3, y + 2) or geom2d.rect(x, y, 2, 3))
  end
  return { world }
end

-- Enough teeth for landmarks.
local function saw()
  local ring = { 4000, -1, 0, -1 }
  for x = 0, 4000 do
    ring[#ring + 1] = x
    ring[#ring + 1] = x % 2
  end
  return { geom2d.polygon(ring) }
end

return function(case)
  case("navmesh", saw, function(_, area) return geom2d.navmesh(area):path(1, 1, 3999, 1) end)
  case("world:navmesh", forest, function(_, world) return world:navmesh(AREA, 0.5):shape() end)
  case("world:navmesh with a filter", forest, function(_, world)
    return world:navmesh(AREA, 0, function(item) return item > 5 end):shape()
  end)
  local mesh = forest()[1]:navmesh(AREA, 0.5)
  case("mesh:path", function() return {} end, function() return mesh:path(-3, -3, mesh:nearest(70, 50)) end)
end
