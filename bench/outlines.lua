-- Offsets, simplification, hulls and tiles: their times, and how those grow at ten times the size.
-- Usage: outlines.lua [PATTERN], where a Lua pattern such as "^offset" selects rows.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local probes = require "bench.support.probes"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"

-- A row's `prepare` takes a size and returns the job to measure.
local rows = {}
local function add(name, size, prepare) rows[#rows + 1] = { name = name, size = size, prepare = prepare } end

--- A line whose vertices are `at(1)` to `at(count)`, as a flat list.
---@param count integer
---@param at fun(i: integer): number, number
---@return number[]
local function line_of(count, at)
  return lists.joined(lists.of(count, function(i) return { at(i) } end))
end

--- Hilly ground, with vertices 2 apart and 3 of noise in their heights.
---@param count integer
---@return number[]
local function ground(count)
  return line_of(count, function(i)
    if i > count - 2 then return i == count and 2 or 2 * (count - 2), 0 end
    return 2 * i, 400 + 120 * math.sin(i / 155) + 50 * math.sin(i / 35) + 15 * math.sin(i / 8) + random.between(0, 3)
  end)
end

--- A cave: noise in which each cell has, `passes` times, taken the side of most of its neighbours.
---@param side integer
---@param passes integer
---@return integer[]
local function cave(side, passes)
  local cells = lists.of(side * side, function() return random.between(0, 1) < 0.47 and 1 or 0 end)
  for _ = 1, passes do
    local rough = cells
    local function three(i) return (rough[i - 1] or 1) + (rough[i] or 1) + (rough[i + 1] or 1) end
    cells = lists.of(#rough, function(i) return three(i - side) + three(i) + three(i + side) >= 5 and 1 or 0 end)
  end
  return cells
end

for _, case in ipairs { { 4 }, { 100 }, { -100 }, { 4, "miter" }, { 20, "miter" } } do
  local d, options = case[1], { join = case[2] or "round" }
  add(("offset ground by %d, %s"):format(d, options.join), 10000, function(size)
    local polygon = geom2d.polygon(ground(size))
    return function() polygon:offset(d, options) end
  end)
end

add("offset coast by a tenth of it", 10000, function(size)
  local polygon = geom2d.polygon(scenes.coastline(size, 0, 0, 1000))
  return function() polygon:offset(100) end
end)

add("simplify coast", 10000, function(size)
  local polygon = geom2d.polygon(scenes.coastline(size, 0, 0, 1000))
  return function() polygon:simplify(1) end
end)

-- The furthest vertex of any run is next to its end, which takes plain Douglas-Peucker quadratic time.
add("simplify growing zigzag", 10000, function(size)
  local line = geom2d.polyline(line_of(size, function(i) return i, i % 2 * i end))
  return function() line:simplify(0.5) end
end)

-- Each turn is within the tolerance of several others.
add("simplify tight spiral", 10000, function(size)
  local line = geom2d.polyline(line_of(size, function(i)
    local angle = math.sqrt(i)
    return angle * math.cos(angle), angle * math.sin(angle)
  end))
  return function() line:simplify(20) end
end)

add("hull of a cloud", 10000, function(size)
  local points = line_of(size, function() return random.between(0, 1), random.between(0, 1) end)
  return function() geom2d.hull(points) end
end)

add("hull of points on a circle", 10000, function(size)
  local points = line_of(size, function() return random.heading(1) end)
  return function() geom2d.hull(points) end
end)

add("tiles of a cave", 25000, function(size)
  local side = math.floor(math.sqrt(size))
  local cells = cave(side, 3)
  return function() geom2d.tiles(cells, side, 16, 16) end
end)

report.begin()
report.heading "At the size given and at ten times that; memory is the peak of the first run"
for _, row in ipairs(rows) do
  if row.name:find(arg[1] or "") then
    random.restart(1)
    local jobs = { row.prepare(row.size), row.prepare(10 * row.size) }
    local bytes = lists.map(jobs, probes.peak)
    local best = measure.best(lists.map(jobs, function(job) return measure.timer(1, job, 0.01) end), 3, 0.5)
    report.growth(("%s (%d)"):format(row.name, row.size), best[1], best[2], bytes[1], bytes[2])
  end
end

if ("tiles"):find(arg[1] or "") then
  report.heading "A grid of 1,000 by 1,000, in times of a Lua loop that sums its cells"
  for _, grid in ipairs { { "tiles of a cave", 3 }, { "tiles of noise", 0 } } do
    local cells = cave(1000, grid[2])
    local best = measure.best({
      measure.timer(1, function() geom2d.tiles(cells, 1000, 16, 16) end),
      measure.timer(1, function()
        local sum = 0
        for i = 1, #cells do sum = sum + cells[i] end
        return sum
      end),
    }, 3)
    report.amount(("%s, %s"):format(grid[1], report.duration(best[1])), best[1] / best[2], "x", report.on_lua54(5))
  end
end
