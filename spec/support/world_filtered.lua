-- A crowded world, and each call that takes a filter, as a function that gives the answer as one list.
local geom2d = require "geom2d"

local filtered = {}

-- The items are 1 to 300 and "mover". The calls meet enough of them to need memory of their own.
function filtered.world()
  local world = geom2d.world()
  for i = 1, 300 do
    world:add(i, i % 2 == 0 and geom2d.segment(i, -5, i, 5) or geom2d.polygon({ i, -5, i + 0.5, 0, i, 5 }))
  end
  world:add("mover", geom2d.circle(-10, 0, 1))
  return world
end

local across = geom2d.segment(0, 0, 400, 0)

filtered.calls = {
  query = function(world, filter)
    return (world:query(across, filter))
  end,
  any = function(world, filter)
    return { world:any(across, filter) }
  end,
  nearest = function(world, filter)
    return { world:nearest(geom2d.point(0, 0), filter) }
  end,
  raycast = function(world, filter)
    return { world:raycast(across, filter) }
  end,
  raycast_all = function(world, filter)
    return (world:raycast_all(across, filter))
  end,
  sweep = function(world, filter)
    return { world:sweep(geom2d.rect(-2, 0, 1, 1), 400, 0, filter) }
  end,
  move = function(world, filter)
    local result = { world:move("mover", 400, 0, filter) }
    world:update("mover", geom2d.circle(-10, 0, 1))
    return result
  end,
  bounce = function(world, filter)
    return { world:bounce(across, filter, 3) }
  end,
  visibility = function(world, filter)
    return world:visibility(0, 0, geom2d.rect(-1, -9, 400, 18), filter)
  end,
}

filtered.names = {}
for name in pairs(filtered.calls) do
  filtered.names[#filtered.names + 1] = name
end
table.sort(filtered.names)

return filtered
