-- Offsets, simplification, hulls and tiles: their times, and how those grow at ten times the size.
-- Usage: outlines.lua [PATTERN], where a Lua pattern such as "^offset" selects rows.
local geom2d = require "geom2d"
local landscapes = require "bench.support.landscapes"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"
local tenfold = require "bench.support.tenfold"

local cave, ground, line_of = landscapes.cave, landscapes.ground, landscapes.line_of

report.begin()
report.heading "At the size given and at ten times that; memory is the peak of the first run"

for _, case in ipairs { { 4 }, { 100 }, { -100 }, { 4, "miter" }, { 20, "miter" } } do
  local d, options = case[1], { join = case[2] or "round" }
  tenfold(("offset ground by %d, %s"):format(d, options.join), 10000, function(size)
    local polygon = geom2d.polygon(ground(size))
    return function() polygon:offset(d, options) end
  end)
end

for _, join in ipairs { "round", "miter", "bevel" } do
  local options = { join = join }
  tenfold("offset coast by a tenth of it, " .. join, 10000, function(size)
    local polygon = geom2d.polygon(scenes.coastline(size, 0, 0, 1000))
    return function() polygon:offset(100, options) end
  end)
end

-- Each edge's rectangle crosses every other's, at the centre of the arc.
tenfold("offset into a half circle, miter", 1000, function(size)
  local line = geom2d.polyline(line_of(size, function(i)
    return math.cos(math.pi * i / size), math.sin(math.pi * i / size)
  end))
  local options = { join = "miter" }
  return function() line:offset(3, options) end
end)

tenfold("simplify coast", 10000, function(size)
  local polygon = geom2d.polygon(scenes.coastline(size, 0, 0, 1000))
  return function() polygon:simplify(1) end
end)

-- The furthest vertex of any run is next to its end, which takes plain Douglas-Peucker quadratic time.
tenfold("simplify growing zigzag", 10000, function(size)
  local line = geom2d.polyline(line_of(size, function(i) return i, i % 2 * i end))
  return function() line:simplify(0.5) end
end)

-- Each turn is within the tolerance of several others.
tenfold("simplify tight spiral", 10000, function(size)
  local line = geom2d.polyline(line_of(size, function(i)
    local angle = math.sqrt(i)
    return angle * math.cos(angle), angle * math.sin(angle)
  end))
  return function() line:simplify(20) end
end)

tenfold("hull of a cloud", 10000, function(size)
  local points = line_of(size, function() return random.between(0, 1), random.between(0, 1) end)
  return function() geom2d.hull(points) end
end)

tenfold("hull of points on a circle", 10000, function(size)
  local points = line_of(size, function() return random.heading(1) end)
  return function() geom2d.hull(points) end
end)

tenfold("polygon of a circle", 1000, function(size)
  local disc, tolerance = geom2d.circle(0, 0, 1), 1 - math.cos(math.pi / size)
  return function() geom2d.polygon(disc, tolerance) end
end)

-- Like the strokes of a line of text, each overlaps the next few.
for _, strokes in ipairs { 3, 300 } do
  tenfold("fill rings of 16 vertices", strokes, function(size)
    local rings = {}
    for i = 1, size do rings[i] = landscapes.ngon(6 * i, random.between(0, 20), 10, 16)[1] end
    return function() geom2d.fill(rings) end
  end)
end

tenfold("tiles of a cave", 25000, function(size)
  local side = math.floor(math.sqrt(size))
  local cells = cave(side, 3)
  return function() geom2d.tiles(cells, side, 16, 16) end
end)

if ("offset"):find(arg[1] or "") then
  report.heading "Small offsets, by a fifth of the radius"
  local function ring(count, roughness)
    local start = random.between(0, 7)
    return line_of(count, function(i)
      local angle = start + (i + random.between(0, 0.6)) * 2 * math.pi / count
      local radius = random.between(10 - roughness, 10)
      return radius * math.cos(angle), radius * math.sin(angle)
    end)
  end
  local cases = { { "grow an 8-gon", 8, 0, 2 }, { "shrink an 8-gon", 8, 0, -2 }, { "grow a star of 12", 12, 4, 2 } }
  for _, case in ipairs(cases) do
    local polygons, d = {}, case[4]
    for i = 1, 100 do polygons[i] = geom2d.polygon(ring(case[2], case[3])) end
    for _, join in ipairs { "round", "miter", "bevel" } do
      local options = { join = join }
      local best = measure.best { measure.timer(#polygons, function()
        for _, polygon in ipairs(polygons) do polygon:offset(d, options) end
      end) }
      report.amount(("%s, %s"):format(case[1], join), best[1], "ns")
    end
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
