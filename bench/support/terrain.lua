-- Outlines and grids to make polygons from.
local lists = require "bench.support.lists"
local random = require "bench.support.random"

local terrain = {}

--- A line whose vertices are `at(1)` to `at(count)`, as a flat list.
---@param count integer
---@param at fun(i: integer): number, number
---@return number[]
function terrain.line_of(count, at)
  return lists.joined(lists.of(count, function(i) return { at(i) } end))
end

--- Hilly ground, with vertices 2 apart and 3 of noise in their heights.
---@param count integer
---@return number[]
function terrain.ground(count)
  return terrain.line_of(count, function(i)
    if i > count - 2 then return i == count and 2 or 2 * (count - 2), 0 end
    return 2 * i, 400 + 120 * math.sin(i / 155) + 50 * math.sin(i / 35) + 15 * math.sin(i / 8) + random.between(0, 3)
  end)
end

--- A cave: noise in which each cell has, `passes` times, taken the side of most of its neighbours.
---@param side integer
---@param passes integer
---@return integer[]
function terrain.cave(side, passes)
  local cells = lists.of(side * side, function() return random.between(0, 1) < 0.47 and 1 or 0 end)
  for _ = 1, passes do
    local rough = cells
    local function three(i) return (rough[i - 1] or 1) + (rough[i] or 1) + (rough[i + 1] or 1) end
    cells = lists.of(#rough, function(i) return three(i - side) + three(i) + three(i + side) >= 5 and 1 or 0 end)
  end
  return cells
end

return terrain
