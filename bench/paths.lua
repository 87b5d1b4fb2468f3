-- Navigation meshes: paths beside Detour, and building a mesh beside Clipper 6's offset alone. Their
-- timers are in bench/native. On Debian they need g++, librecast-dev and libpolyclipping-dev.
local geom2d = require "geom2d"
local clipper = require "bench.support.clipper"
local landscapes = require "bench.support.landscapes"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"
local shell = require "bench.support.shell"
local tenfold = require "bench.support.tenfold"

--- Runs Detour's timer on some lines of numbers, and returns the numbers that it prints.
---@param lines number[][]
---@return number[]
local function detour(lines)
  local program = shell.build("detour.cpp", "detour", "${CXX:-c++} -O3", "-lRecast -lDetour")
  local path = shell.FOLDER .. "/paths.txt"
  local file = assert(io.open(path, "w"))
  for _, line in ipairs(lines) do file:write(table.concat(line, " "), "\n") end
  file:close()
  local answers, pipe = {}, assert(io.popen(("%s <%s"):format(program, path)))
  for line in pipe:lines() do answers[#answers + 1] = tonumber(line) end
  pipe:close()
  assert(answers[1], "Detour gave no answer")
  return answers
end

--- A grid in which the cell at each `x, y` from 0 is 1 if `is_solid`, and else 0.
---@param side integer
---@param is_solid fun(x: integer, y: integer): boolean
---@return integer[]
local function grid(side, is_solid)
  return lists.of(side * side, function(i) return is_solid((i - 1) % side, math.floor((i - 1) / side)) and 1 or 0 end)
end

-- Rooms of 11 by 11, with a door somewhere in three walls out of four.
local function rooms(side)
  local doors = lists.of(side * side, function() return random.whole(1, 13) end)
  return grid(side, function(x, y)
    if (x % 12 == 0) == (y % 12 == 0) then return x % 12 == 0 end
    local along = x % 12 + y % 12
    local door = doors[1 + (x - x % 12) + (y - y % 12) * side + (x % 12 == 0 and 1 or 0)]
    return door > 10 or (along ~= door and along ~= door + 1)
  end)
end

-- A pillar of 2 by 2 somewhere in each square of 8.
local function pillars(side)
  local places = lists.of(side * side, function() return random.whole(0, 5) end)
  return grid(side, function(x, y)
    local square = 1 + (x - x % 8) + (y - y % 8) * side
    return math.abs(x % 8 - places[square] - 0.5) < 1 and math.abs(y % 8 - places[square + 1] - 0.5) < 1
  end)
end

local function cave(side) return landscapes.cave(side, 3) end

local function race_detour(name, side, make)
  random.restart(side)
  local cells, out = make(side), {}
  local mesh = scenes.grid_mesh(cells, side)
  local trips, lengths = scenes.trips(300, mesh, side)
  local theirs = detour({ { side }, cells, lists.joined(trips) })
  local ours = measure.best({ measure.timer(#trips, function()
    for _, t in ipairs(trips) do mesh:path(t[1], t[2], t[3], t[4], out) end
  end) }, 3)
  report.ratio(("%s, %d by %d"):format(name, side, side), ours[1], "Detour", theirs[1])
  local sum, worst, found = 0, 0, 0
  for i, length in ipairs(lengths) do
    if theirs[i + 1] >= 0 then
      local excess = 100 * (theirs[i + 1] / length - 1)
      sum, worst, found = sum + excess, math.max(worst, excess), found + 1
    end
  end
  if found < #trips then print(("    Detour gave no whole path for %d of %d trips"):format(#trips - found, #trips)) end
  print(("    Detour's paths are %.1f%% too long on average, and %.0f%% at worst"):format(sum / found, worst))
end

--- A world of some polygons, and an area round it.
local function level_of(polygons)
  local world = geom2d.world()
  for i, polygon in ipairs(polygons) do world:add(i, polygon) end
  local x0, y0, x1, y1 = geom2d.union(polygons):bounds()
  return world, geom2d.rect(x0 - 40, y0 - 40, x1 - x0 + 80, y1 - y0 + 80)
end

local function race_clipper(name, make)
  random.restart(2)
  local polygons, scene, vertices = make(2000), {}, 0
  for _, polygon in ipairs(polygons) do
    for _, part in ipairs(polygon:parts()) do
      scene[#scene + 1], vertices = part:rings(), vertices + #lists.joined(part:rings()) / 2
    end
  end
  local world, area = level_of(polygons)
  local theirs = measure.best({ function() return (clipper("offset", scene, 6)) end }, 3)
  local ours = measure.best { measure.timer(1, function() world:navmesh(area, 6) end) }
  report.ratio(("%s (%d)"):format(name, vertices), ours[1], "Clipper", theirs[1], 1)
end

local levels = {
  { "crates", function(count)
    local side = 45 * math.sqrt(count)
    return lists.of(count / 4, function()
      local x, y = random.between(0, side), random.between(0, side)
      return geom2d.rect(x, y, random.between(20, 60), random.between(20, 60))
    end)
  end },
  { "islands", function(count)
    local side = 45 * math.sqrt(count)
    return lists.of(count / 20, function()
      return geom2d.polygon(scenes.coastline(20, random.between(0, side), random.between(0, side), 60))
    end)
  end },
  { "ground", function(count) return { geom2d.polygon(landscapes.ground(count)) } end },
  { "cave of tiles", function(count)
    local side = math.floor(math.sqrt(5 * count))
    return { geom2d.tiles(cave(side), side, 16, 16) }
  end },
}

report.begin()
report.heading "A path between two random cells, results included"
for _, side in ipairs { 96, 288 } do
  race_detour("cave", side, cave)
  race_detour("rooms", side, rooms)
  race_detour("pillars", side, pillars)
end

report.heading "A mesh for a radius of 6, beside the offset alone, by the level's vertices"
for _, level in ipairs(levels) do race_clipper(level[1], level[2]) end

report.heading "At the number of vertices given and at ten times that; memory is the peak of the first run"
for _, level in ipairs(levels) do
  tenfold("mesh of " .. level[1], 4000, function(count)
    local world, area = level_of(level[2](count))
    return function() world:navmesh(area, 6) end
  end)
end
