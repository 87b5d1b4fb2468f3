-- Cases for spec.hosts.features.
local geom2d = require "geom2d"

local WALL, UNIT = 1, 2
local items, wishes = {}, {}

-- Units that press on a row of tiles. The first is in one, and the last is alone.
local function yard()
  local world = geom2d.world()
  for i = 1, 80 do
    world:add(-i, geom2d.rect(i, 0, 1, 1), WALL)
    world:add(i, geom2d.circle(i == 80 and 75 or i / 2, i == 1 and 0 or -0.5 - i % 2, 0.5), UNIT)
    items[i], wishes[2 * i - 1], wishes[2 * i] = i, i % 3 / 5 - 0.2, 0.2
  end
  return { world }
end

local function walls(item) return item < 0 end

return function(case)
  case("crowd", yard, function(_, world) return world:crowd(items, wishes, {}) end)
  case("crowd with a filter", yard, function(_, world)
    return world:crowd(items, wishes, { 0.125 }, { filter = walls })
  end)
end
