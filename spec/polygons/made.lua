-- Input for the specs of this folder.
local geom2d = require("geom2d")

local made = {}

made.OPERATIONS = { "union", "intersection", "difference", "xor" }

--- A flat list whose vertices are `at(1)` to `at(count)`.
function made.ring(count, at)
  local ring = {}
  for i = 1, count do
    ring[2 * i - 1], ring[2 * i] = at(i)
  end
  return ring
end

--- A convex ring with corners at uneven angles.
function made.ngon(random, x, y, radius, count)
  local start = random:float(0, 7)
  return made.ring(count, function(i)
    local angle = start + (i + random:float(0, 0.6)) * 2 * math.pi / count
    return x + radius * math.cos(angle), y + radius * math.sin(angle)
  end)
end

--- Unit squares on a share of the cells of a square grid.
function made.tiles(random, side, share)
  local tiles = {}
  for i = 0, side * side - 1 do
    tiles[#tiles + 1] = random:float() < share and geom2d.rect(i % side, math.floor(i / side), 1, 1) or nil
  end
  return tiles
end

--- The same polygon, of which geom2d knows nothing yet.
function made.afresh(polygon)
  return polygon and geom2d.polygon(polygon:rings())
end

function made.rings(polygon)
  return polygon and polygon:rings() or {}
end

return made
