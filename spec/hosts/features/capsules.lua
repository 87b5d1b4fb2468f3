-- Cases for spec.hosts.features: capsules, beams and light.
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

local function pillars()
  local world = geom2d.world()
  for item = 1, 300 do
    world:add(item, geom2d.capsule(301 - item, 0, 301 - item, 1, 0.25))
  end
  return { world }
end

-- Many wedges whose tips meet at the origin.
local function hub()
  local world, rings = geom2d.world(), {}
  for i = 1, 80 do
    rings[i] = { 0, 0, 100, 2 * i - 80, 100, 2 * i - 79 }
  end
  world:add("wedges", geom2d.polygon(rings))
  return { world }
end

return function(case)
  case("intersections with a capsule", battlements, function(_, wall, capsule) return wall:intersections(capsule) end)
  case("contains a capsule", battlements, function(_, wall, capsule) return wall:contains(capsule) end)
  case("a beam through many", pillars, function(_, world)
    return world:bounce(-9, 0.25, 900, 0.5, function(item) return item == 1 or "cross" end)
  end)
  case("a beam from a hub", hub, function(_, world) return world:bounce(0, 0, 9, 1) end)
  case("a lamp at a hub", hub, function(_, world) return world:visibility(0, 0, geom2d.circle(0, 0, 50)) end)
  case("a cone among many", pillars, function(_, world)
    return world:visibility(150, -200, geom2d.polygon({ 150, -200, 400, 50, -100, 50 }))
  end)
end
