-- The C interface, beside the same job from Lua and the fastest native peer. Its timers are in
-- bench/native/interface.cpp, and the scenes are those of the other benchmarks.
-- Usage: c.lua [PATTERN], where a Lua pattern such as "^raycast" selects rows.
local geom2d = require "geom2d"
local jobs = require "bench.support.jobs"
local landscapes = require "bench.support.landscapes"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local peers = require "bench.support.peers"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"
local shell = require "bench.support.shell"

local PROGRAM = shell.build_with_geom2d("interface.cpp", "c", "${CXX:-c++} -O2")

-- Each of these gives the job's name, its scene, the same job in Lua, and how many units of work that is.
local function shapes(kind, count)
  local rows = lists.of(count, function()
    return lists.of(kind == "circle" and 3 or 4, function() return random.between(0, 100) end)
  end)
  return rows, lists.map(rows, function(row) return geom2d[kind](lists.unpack(row)) end)
end

local VERB_LOOP = [[
local f, as, bs = ...
local hits = 0
for j = 1, #bs do
  local b = bs[j]
  for i = 1, #as do if f(as[i], b) then hits = hits + 1 end end
end
return hits]]

local function verb(name, first, second)
  local a_rows, as = shapes(first, 2000)
  local b_rows, bs = shapes(second, 100)
  local loop = measure.compile(VERB_LOOP)
  local function job() return loop(geom2d[name], as, bs) end
  return table.concat({ name, first, second }, " "), { a_rows, b_rows }, job, #as * #bs
end

local function rays(count)
  local walls, side = scenes.scattered(count)
  local shots, world = scenes.shots(20000, walls, side), scenes.world(walls)
  return "rays", { walls, shots }, function() return scenes.shoot(world, shots) end, #shots
end

local function discs(count, side, radius)
  local rows = lists.of(count, function() return { random.between(0, side), random.between(0, side), radius } end)
  return rows, lists.map(rows, function(row) return geom2d.circle(lists.unpack(row)) end)
end

local function queries()
  local walls, side = scenes.scattered(1000)
  local world, found, rows, blasts = scenes.world(walls), {}, discs(5000, side, 50)
  return "queries", { walls, rows }, function()
    local total = 0
    for i = 1, #blasts do
      local _, count = world:query(blasts[i], nil, found)
      total = total + count
    end
    return total
  end, #blasts
end

local function crowd()
  local circles = scenes.crowd(500)
  return "crowd", { circles }, jobs.crowd(circles)
end

local function moves()
  local walls, side = scenes.tiled(1000)
  local walks = scenes.walks(100, side)
  return "moves", { walls, walks }, jobs.walks(walls, walks)
end

-- The query keeps the index up to date, which a burst of edits with no query would put off.
local function churn()
  local walls, side = scenes.scattered(1000)
  local world, rows, balls = scenes.world(walls), discs(2000, side, 2)
  return "churn", { walls, rows }, function()
    local hits = 0
    for i = 1, #balls do
      world:add(0, balls[i])
      if i % 20 == 0 and world:any(balls[i]) then hits = hits + 1 end
      world:remove(0)
    end
    return hits
  end, #balls
end

local function rollback()
  local walls = scenes.scattered(1000)
  local world = scenes.world(walls)
  world:any(0, 0)
  local saved = world:clone()
  return "rollback", { walls }, function()
    for i = 1, 10 do world:translate(i, 1, 0) end
    return #world:set(saved)
  end, 1
end

local function booleans()
  local rows = lists.of(10000, function()
    return landscapes.ngon(random.between(0, 40), random.between(0, 40), 50, 8)[1]
  end)
  local polygons = lists.map(rows, geom2d.polygon)
  return "booleans", { rows }, function()
    local made = 0
    for i = 2, #polygons, 2 do
      if geom2d.intersection(polygons[i - 1], polygons[i]) then made = made + 1 end
    end
    return made
  end, #polygons / 2
end

local function outline(count)
  local ring = count > 24 and scenes.coastline(count, 0, 0, 1000) or landscapes.ngon(0, 0, 1000, count)[1]
  return lists.of(count, function(i) return { ring[2 * i - 1], ring[2 * i] } end)
end

local function mirrors(count)
  local ring = outline(count)
  local polygon = geom2d.polygon(ring)
  return "mirrors", { ring }, function()
    for _ = 1, 100 do polygon:transform(-1, 0, 0, 1, 0, 0) end
    return 100
  end, 100
end

local function stations(count)
  local vertices = outline(count)
  local route = geom2d.polyline(vertices)
  local length = route:length()
  local distances = lists.of(5000, function() return random.between(0, length) end)
  return "stations", { vertices, lists.map(distances, function(d) return { d } end) }, function()
    local eastward = 0
    for i = 1, #distances do
      local _, _, dx = route:along(distances[i])
      if dx > 0 then eastward = eastward + 1 end
    end
    return eastward
  end, #distances
end

local function paths(side)
  local cells, out = landscapes.cave(side, 3), {}
  local mesh = scenes.grid_mesh(cells, side)
  local trips = scenes.trips(300, mesh, side)
  return "paths", { lists.map(cells, function(cell) return { cell } end), trips }, function()
    local vertices = 0
    for _, t in ipairs(trips) do vertices = vertices + #mesh:path(t[1], t[2], t[3], t[4], out) / 2 end
    return vertices
  end, #trips
end

-- A name, the stream of random numbers that the other benchmarks use, a maker, and its arguments.
local ROWS = {
  { "intersects, two segments", 0, verb, "intersects", "segment", "segment" },
  { "intersects, segment and circle", 0, verb, "intersects", "segment", "circle" },
  { "intersects, two circles", 0, verb, "intersects", "circle", "circle" },
  { "intersects, two rects", 0, verb, "intersects", "rect", "rect" },
  { "raycast, segment at rect", 0, verb, "raycast", "segment", "rect" },
  { "penetration, circle and rect", 0, verb, "penetration", "circle", "rect" },
  { "raycast among 1,000 walls", 1, rays, 1000 },
  { "raycast among 100,000 walls", 2, rays, 100000 },
  { "query among 1,000 walls", 1, queries },
  { "translate and pairs, 500 circles", 500, crowd },
  { "move among 1,000 tile edges", 0, moves },
  { "add and remove among 1,000 walls", 1, churn },
  { "10 moves and set, 1,000 walls", 1, rollback },
  { "intersection of two 8-gons", 1, booleans },
  { "transform an 8-gon", 1, mirrors, 8 },
  { "transform a coast of 10,000 vertices", 1, mirrors, 10000 },
  { "along a line of 8 vertices", 1, stations, 8 },
  { "along a line of 10,000 vertices", 1, stations, 10000 },
  { "path in a cave, 96 by 96, radius 0", 96, paths, 96 },
}

local function race(name, job, scene, in_lua, units)
  local count, libraries = in_lua(), peers.LIBRARIES[job] or {}
  local ours, theirs = peers.start(job, scene, PROGRAM), libraries[1] and peers.start(job, scene)
  local timers = { ours.timer("geom2d", name, count), measure.timer(units, in_lua) }
  for i, library in ipairs(libraries) do timers[2 + i] = theirs.timer(library, name, count) end
  collectgarbage()
  local best = measure.best(timers)
  if theirs then theirs.stop() end -- first, as its process holds the other's pipe open
  ours.stop()
  report.ratio(name, best[1], "Lua", best[2])
  for i, library in ipairs(libraries) do report.ratio("", best[1], library, best[2 + i]) end
end

report.begin()
report.heading "From C, for each call, shot, circle or path"
for _, row in ipairs(ROWS) do
  random.restart(row[2])
  if row[1]:find(arg[1] or "") then race(row[1], row[3](lists.unpack(row, 4))) end
end
