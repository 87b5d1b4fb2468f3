-- Booleans and offsets beside Clipper 6, and how their times grow at ten times the size.
-- On Debian it needs g++ and libpolyclipping-dev, and npm and lua-dkjson for the map.
-- Usage: booleans.lua [PATTERN], where a Lua pattern such as "^union" selects rows.
local geom2d = require "geom2d"
local atlas = require "bench.support.atlas"
local clipper = require "bench.support.clipper"
local landscapes = require "bench.support.landscapes"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"
local tenfold = require "bench.support.tenfold"

local ngon = landscapes.ngon

local function star(x, y, vertices)
  local ring = {}
  for i = 1, vertices do
    local angle, reach = 2 * math.pi * i / vertices, random.between(35, 50)
    ring[2 * i - 1], ring[2 * i] = x + reach * math.cos(angle), y + reach * math.sin(angle)
  end
  return ring
end

-- Each scene takes a size, and gives polygons as lists of rings.
local scenes = {}

function scenes.octagons(count)
  return lists.of(count, function() return ngon(random.between(0, 40), random.between(0, 40), 50, 8) end)
end

function scenes.stars(count)
  return lists.of(count, function() return { star(random.between(0, 40), random.between(0, 40), 12) } end)
end

-- Rects and ramps by turns, on one grid, so that they share edges and corners.
function scenes.ramps(count)
  return lists.of(count, function(i)
    local x, y = 16 * random.whole(0, 2), 16 * random.whole(0, 2)
    return { i % 2 == 0 and { x, y, x + 32, y, x + 32, y + 32 } or { x, y, x + 48, y, x + 48, y + 16, x, y + 16 } }
  end)
end

function scenes.heap(count)
  return lists.of(count, function() return { star(random.between(0, 150), random.between(0, 150), 32) } end)
end

function scenes.craters(vertices)
  local ground = landscapes.ground(vertices)
  return lists.of(201, function(i)
    local at = 2 * random.whole(50, vertices - 50)
    return i == 1 and { ground } or ngon(ground[at - 1], ground[at] - random.between(0, 10), 30, 24)
  end)
end

function scenes.tiles(count)
  local side, tiles = math.floor(math.sqrt(2.5 * count)), {}
  for i, cell in ipairs(landscapes.cave(side, 3)) do
    local x, y = (i - 1) % side, math.floor((i - 1) / side)
    tiles[#tiles + 1] = cell == 1 and { { x, y, x + 1, y, x + 1, y + 1, x, y + 1 } } or nil
  end
  return tiles
end

function scenes.blots(count)
  local side = math.sqrt(500 * count)
  return lists.of(count, function()
    return ngon(random.between(0, side), random.between(0, side), random.between(10, 25), 16)
  end)
end

function scenes.shore(vertices) return { { landscapes.ground(vertices) } } end

-- Each job takes polygons and gives a list of results.
local jobs = {}

function jobs.union(polygons) return { geom2d.union(polygons) } end
function jobs.offset(polygons, distance) return { polygons[1]:offset(distance) } end

function jobs.intersection(polygons)
  local results = {}
  for i = 2, #polygons, 2 do results[#results + 1] = geom2d.intersection(polygons[i - 1], polygons[i]) end
  return results
end

function jobs.difference(polygons)
  local rest = polygons[1]
  for i = 2, #polygons do rest = rest:difference(polygons[i]) end
  return { rest }
end

local ROWS = {
  { "intersection of 5,000 pairs of 8-gons", "intersection", scenes.octagons, 10000, goal = 2.5 },
  { "the same of stars of 12 vertices", "intersection", scenes.stars, 10000 },
  { "the same of rects and ramps on a grid", "intersection", scenes.ramps, 10000 },
  { "200 craters in 2,000 vertices", "difference", scenes.craters, 2000, goal = 15, grows = "200 craters" },
  { "union of 10,000 tiles", "union", scenes.tiles, 10000, goal = 12, grows = "union of tiles" },
  { "union of 2,000 16-gons", "union", scenes.blots, 2000, goal = 6, grows = "union of 16-gons" },
  { "union of a heap of 300 stars", "union", scenes.heap, 300, grows = "union of a heap" },
  { "union of the US counties", "union", atlas.counties, goal = 20 },
  { "shore of 10,000 vertices grown by 4", "offset", scenes.shore, 10000, goal = 10, distance = 4 },
  { "shore of 10,000 vertices grown by 100", "offset", scenes.shore, 10000, goal = 20, distance = 100 },
}

local function race(row)
  local scene = row[3](row[4])
  local theirs, their_area = clipper(row[2], scene, row.distance)
  local polygons, area = lists.map(scene, geom2d.polygon), 0
  local function job() return jobs[row[2]](polygons, row.distance) end
  for _, result in ipairs(job()) do area = area + result:area() end
  report.agree(row[1], math.floor(area), math.floor(their_area))
  collectgarbage()
  report.ratio(row[1], measure.best({ measure.timer(1, job) })[1], "Clipper", theirs, row.goal)
end

local function holes_in_a_row(count)
  return geom2d.polygon(lists.of(count + 1, function(i)
    local x, far = 3 * i, 3 * count + 9
    return i > count and { 0, -far, far, -far, far, far, 0, far } or { x, 1, x + 1, 1, x, 2 }
  end))
end

report.begin()
report.heading "From Lua, results included"
for _, row in ipairs(ROWS) do
  random.restart(1)
  if row[1]:find(arg[1] or "") then race(row) end
end

report.heading "At the size given and at ten times it; memory is the peak of the first run"
for _, row in ipairs(ROWS) do
  if row.grows then
    tenfold(row.grows, row[4], function(size)
      local polygons = lists.map(row[3](size), geom2d.polygon)
      return function() jobs[row[2]](polygons) end
    end)
  end
end
tenfold("area, holes in a row", 1000, function(size)
  local polygon = holes_in_a_row(size)
  return function() polygon:area() end
end)
tenfold("contains, holes in a row", 1000, function(size)
  local polygon = holes_in_a_row(size)
  return function() polygon:contains(polygon) end
end)

if ("bars"):find(arg[1] or "") then
  report.heading "A thousand bars through nearly one point"
  local bars = lists.of(1000, function()
    local bar = geom2d.polygon { -100, -1, 100, -1, 100, 1, -100, 1 }
    return bar:rotate(random.between(0, 7)):translate(random.between(0, 1e-9), random.between(0, 1e-9))
  end)
  local best = measure.best({ measure.timer(1, function() geom2d.union(bars) end) })
  report.amount("their union", best[1] / 1e6, "ms", 100)
end

if ("one crater"):find(arg[1] or "") then
  report.heading "One crater in 20,000 vertices"
  local scene = scenes.craters(20000)
  local ground, crater = assert(geom2d.union({ geom2d.polygon(scene[1]) })), geom2d.polygon(scene[2])
  local made, spiked = geom2d.polygon(scene[1]), geom2d.polygon(scene[1][1], { 9, 9, 19, -9, 0, -9 })
  local cases = {
    { "if a boolean made them", function() ground:difference(crater) end },
    { "with a first query", function() assert(ground:difference(crater)):contains(100, 100) end },
    { "if they came from a list", function() made:difference(crater) end },
    { "if some edges cross", function() spiked:difference(crater) end },
    { "the intersection", function() made:intersection(crater) end },
    { "a clone", function() made:clone() end },
  }
  local best = measure.best(lists.map(cases, function(job) return measure.timer(1, job[2]) end))
  for i, job in ipairs(cases) do report.amount(job[1], best[i] / 1e3, "us") end
end
