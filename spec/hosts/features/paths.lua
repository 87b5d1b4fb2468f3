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

local function cog(teeth)
  local ring = {}
  for i = 1, teeth do
    ring[i] = geom2d.point(6 + i % 2, 0):rotate(2 * math.pi * i / teeth):translate(30, 20)
  end
  return ring
end

-- Makes a forest, and a mesh of it as it was before a shape was added.
local function outdated(shape, filter)
  return function()
    local world = forest()[1]
    local mesh = world:navmesh(AREA, 0, filter)
    world:add("new", shape)
    return { world, mesh, shape }
  end
end

local function update(_, world, mesh, region)
  mesh:update(world, region)
end

local function filtered_update(_, world, mesh, region)
  mesh:update(world, region, function(item) return item ~= 5 end)
end

return function(case)
  case("navmesh", saw, function(_, area) return geom2d.navmesh(area):path(1, 1, 3999, 1) end)
  case("world:navmesh", forest, function(_, world) return world:navmesh(AREA, 0.5):shape() end)
  case("world:navmesh with a filter", forest, function(_, world)
    return world:navmesh(AREA, 0, function(item) return item > 5 end):shape()
  end)
  case("world:navmesh with a filter table and a body", forest, function(_, world)
    return world:navmesh(AREA, geom2d.rect(0, 0, 1, 2), { mask = 1, except = 9 }):shape()
  end)
  case("navmesh with a capsule and a polygon for bodies", function() return {} end, function()
    return geom2d.navmesh(AREA, geom2d.capsule(0, 0, 1, 1, 1)):shape(),
      geom2d.navmesh(AREA, geom2d.polygon({ -1, 0, 1, 0, 0, 1 })):shape()
  end)
  local mesh = forest()[1]:navmesh(AREA, 0.5)
  case("mesh:path", function() return {} end, function() return mesh:path(-3, -3, mesh:nearest(70, 50)) end)
  case("mesh:nearest with a start", function() return {} end, function() return mesh:nearest(7, 8, -3, -3) end)
  case("mesh:clone", function() return {} end, function() return mesh:clone():shape() end)
  case("mesh:field", function() return {} end, function() return mesh:field(-3, -3):next(60, 40) end)
  case("mesh:field with a field to outgrow", function() return { geom2d.navmesh(AREA):field(0, 0) } end,
    function(_, field) return mesh:field(-3, -3, field):next(60, 40) end)
  case("mesh:update", outdated(geom2d.rect(20, 20, 1, 4), { mask = 1 }), update)
  case("mesh:update with a filter", outdated(geom2d.circle(20, 20, 3)), filtered_update)
  case("mesh:update that outgrows its block", outdated(geom2d.polygon(cog(300))), update)
  case("mesh:update of it all", outdated(geom2d.segment(-9, -9, 80, 60)), filtered_update)
end
