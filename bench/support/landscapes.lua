-- Outlines and grids for the benchmarks that make polygons.
local lists = require "bench.support.lists"
local random = require "bench.support.random"

local landscapes = {}

--- A line whose vertices are `at(1)` to `at(count)`, as a flat list.
---@param count integer
---@param at fun(i: integer): number, number
---@return number[]
function landscapes.line_of(count, at)
  return lists.joined(lists.of(count, function(i) return { at(i) } end))
end

--- A convex polygon with corners at uneven angles, as a list of one ring.
---@param x number
---@param y number
---@param radius number
---@param count integer
---@return number[][]
function landscapes.ngon(x, y, radius, count)
  local start = random.between(0, 7)
  return { landscapes.line_of(count, function(i)
    local angle = start + (i + random.between(0, 0.6)) * 2 * math.pi / count
    return x + radius * math.cos(angle), y + radius * math.sin(angle)
  end) }
end

--- Hilly ground, with vertices 2 apart and 3 of noise in their heights.
---@param count integer
---@return number[]
function landscapes.ground(count)
  return landscapes.line_of(count, function(i)
    if i > count - 2 then return i == count and 2 or 2 * (count - 2), 0 end
    return 2 * i, 400 + 120 * math.sin(i / 155) + 50 * math.sin(i / 35) + 15 * math.sin(i / 8) + random.between(0, 3)
  end)
end

--- A cave: noise in which each cell has, `passes` times, taken the side of most of its neighbours.
---@param side integer
---@param passes integer
---@return integer[]
function landscapes.cave(side, passes)
  local cells = lists.of(side * side, function() return random.between(0, 1) < 0.47 and 1 or 0 end)
  for _ = 1, passes do
    local rough = cells
    local function three(i) return (rough[i - 1] or 1) + (rough[i] or 1) + (rough[i + 1] or 1) end
    cells = lists.of(#rough, function(i) return three(i - side) + three(i) + three(i + side) >= 5 and 1 or 0 end)
  end
  return cells
end

return landscapes
