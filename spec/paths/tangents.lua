-- The shortest paths of a true disc among unit tiles, by Dijkstra's search on the tangents of the circles round their
-- corners. The radius is under a half, so the quarter of each circle that faces away from its tile is free.
local tangents = {}

local HAIR = 1e-9
local sqrt, floor, min, max = math.sqrt, math.floor, math.min, math.max

local function is_near_point(x, y, dx, dy, length, px, py, radius)
  local along = max(0, min(length, (px - x) * dx + (py - y) * dy))
  return (x + along * dx - px) ^ 2 + (y + along * dy - py) ^ 2 < (radius - HAIR) ^ 2
end

-- A way with free ends is blocked only if it comes too near a tile's corner, or runs through a tile. In steps of a
-- quarter, it cannot skip one without passing such a corner.
local function is_clear(is_solid, radius, x, y, dx, dy, length)
  for along = 0, length + 0.25, 0.25 do
    local px, py = x + min(along, length) * dx, y + min(along, length) * dy
    local cx, cy = floor(px + 0.5), floor(py + 0.5)
    if is_solid(floor(px), floor(py)) or is_near_point(x, y, dx, dy, length, cx, cy, radius)
      and (is_solid(cx, cy) or is_solid(cx - 1, cy) or is_solid(cx, cy - 1) or is_solid(cx - 1, cy - 1)) then
      return false
    end
  end
  return true
end

-- A circle is { x, y, radius, away_x, away_y }. The sign of its radius says which way a path goes round it.
local function circles_of(is_solid, size, radius)
  local circles = {}
  for x = 0, size do
    for y = 0, size do
      local count, away_x, away_y = 0, 0, 0
      for i = 0, 3 do
        if is_solid(x - i % 2, y - floor(i / 2)) then
          count, away_x, away_y = count + 1, i % 2 * 2 - 1, floor(i / 2) * 2 - 1
        end
      end
      for _, signed in ipairs(count == 1 and { radius, -radius } or {}) do
        circles[#circles + 1] = { x, y, signed, away_x, away_y }
      end
    end
  end
  return circles
end

local function is_on_free_quarter(circle, dx, dy)
  return circle[3] * dy * circle[4] >= -HAIR and -circle[3] * dx * circle[5] >= -HAIR
end

-- The free tangents from one circle to the others.
local function ways_from(a, circles, is_solid, radius)
  local ways = {}
  for _, b in ipairs(circles) do
    local x, y, shift = b[1] - a[1], b[2] - a[2], b[3] - a[3]
    local square = x * x + y * y
    if square > shift * shift then
      local length = sqrt(square - shift * shift)
      local dx, dy = (x * length + y * shift) / square, (y * length - x * shift) / square
      if is_on_free_quarter(a, dx, dy) and is_on_free_quarter(b, dx, dy)
        and is_clear(is_solid, radius, a[1] + a[3] * dy, a[2] - a[3] * dx, dx, dy, length) then
        ways[#ways + 1] = { to = b, dx = dx, dy = dy, length = length, distance = math.huge }
      end
    end
  end
  return ways
end

--- The length of the shortest path between two free points, and the angle that it turns in all; or nil.
--- `is_solid(column, row)` is true outside the square of `size` tiles.
function tangents.shortest(is_solid, size, radius, x1, y1, x2, y2)
  local circles, goal = circles_of(is_solid, size, radius), { x2, y2, 0, 0, 0 }
  circles[#circles + 1] = goal
  local open = { { to = { x1, y1, 0, 0, 0 }, dx = 0, dy = 0, distance = 0, turned = 0 } }
  while #open > 0 do
    local nearest = 1
    for i = 2, #open do
      nearest = open[i].distance < open[nearest].distance and i or nearest
    end
    local came = table.remove(open, nearest)
    local circle = came.to
    if circle == goal then
      return came.distance, came.turned
    end
    circle.ways = circle.ways or ways_from(circle, circles, is_solid, radius)
    for _, way in ipairs(circle.ways) do
      local sine = came.dx * way.dy - came.dy * way.dx
      local turn = circle[3] == 0 and 0 or 2 * math.asin(sqrt((way.dx - came.dx) ^ 2 + (way.dy - came.dy) ^ 2) / 2)
      local distance = came.distance + radius * turn + way.length
      if sine * circle[3] >= -HAIR and distance < way.distance then
        open[#open + 1] = way.distance == math.huge and way or nil
        way.distance, way.turned = distance, came.turned + turn
      end
    end
  end
end

return tangents
