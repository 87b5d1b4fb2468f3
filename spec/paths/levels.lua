-- Random levels on a small grid, where obstacles touch, overlap and line up all the time.
local geom2d = require "geom2d"

local levels = { SIZE = 10 }

local function near(random, x, y)
  return x + random:int(-4, 4), y + random:int(-4, 4)
end

local function rect(x, y, w, h)
  return { x, y, x + w, y, x + w, y + h, x, y + h }
end

local function triangle(random, x, y)
  local x2, y2 = near(random, x, y)
  local x3, y3 = near(random, x, y)
  return (x2 - x) * (y3 - y) ~= (y2 - y) * (x3 - x) and { x, y, x2, y2, x3, y3 } or nil
end

--- A level as spec.paths.lines_of_sight takes it, of "tiles", "solids" or "walls".
function levels.random(random, style)
  local size = levels.SIZE
  local level = { area = rect(0, 0, size, size), solids = {}, walls = {} }
  for _ = 1, style == "tiles" and 24 or 7 do
    local x, y = random:int(0, size - 1), random:int(0, size - 1)
    if style == "tiles" then
      level.solids[#level.solids + 1] = rect(x, y, 1, 1)
    elseif style == "walls" and random:int(0, 3) > 0 then
      local x2, y2 = near(random, x, y)
      local chain = random:int(0, 1) == 0 and { x, y, x2, y2 } or { x, y, x2, y2, near(random, x2, y2) }
      level.walls[#level.walls + 1] = chain
    elseif random:int(0, 2) == 0 then
      level.solids[#level.solids + 1] = rect(x, y, random:int(1, 3), random:int(1, 3))
    else
      level.solids[#level.solids + 1] = triangle(random, x, y)
    end
  end
  return level
end

--- The level's world and its area, after `place` has been applied to each shape.
function levels.world(level, place)
  local world = geom2d.world()
  place = place or function(shape) return shape end
  for _, ring in ipairs(level.solids) do
    world:add(ring, place(geom2d.polygon(ring)))
  end
  for _, chain in ipairs(level.walls) do
    local wall = #chain == 4 and geom2d.segment(chain[1], chain[2], chain[3], chain[4]) or geom2d.polyline(chain)
    world:add(chain, place(wall))
  end
  return world, place(geom2d.polygon(level.area))
end

--- A point of the grid, or of one that is twice as fine, that is in a polygon.
function levels.point_in(random, polygon)
  local steps = random:int(1, 2)
  while true do
    local x, y = random:int(0, levels.SIZE * steps) / steps, random:int(0, levels.SIZE * steps) / steps
    if polygon:contains(x, y) then
      return x, y
    end
  end
end

return levels
