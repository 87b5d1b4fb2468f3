-- Navigation meshes: paths beside Detour, changes beside DetourTileCache, fields, and building a mesh beside Clipper
-- 6's offset alone. Their timers are in bench/native. On Debian they need g++, librecast-dev and libpolyclipping-dev.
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

local RADIUS, SQUARE = 0.4, geom2d.rect(-0.4, -0.4, 0.8, 0.8) -- in cells
local SMALL, LARGE = 96, 304 -- the second has ten times the cells

--- Runs one of Recast's timers on a level and some rows of numbers, and returns the numbers that it prints.
---@param name string
---@param level bench.Level
---@param rows number[][]
---@return number[]
local function run_peer(name, level, rows)
  local program = shell.build(name .. ".cpp", name, "${CXX:-c++} -O3", "-lRecast -lDetourTileCache -lDetour")
  local path = shell.FOLDER .. "/paths.txt"
  local file = assert(io.open(path, "w"))
  file:write(RADIUS, " ", level.side, " ", table.concat(level.cells, " "), "\n")
  lists.write(file, rows)
  file:close()
  local answers, pipe = {}, assert(io.popen(("%s <%s"):format(program, path)))
  for line in pipe:lines() do answers[#answers + 1] = tonumber(line) end
  pipe:close()
  assert(answers[1], name .. " gave no answer")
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

--- A level of square cells, with its mesh for the radius and some trips on that.
---@param name string
---@param side integer
---@param make fun(side: integer): integer[]
---@return bench.Level
local function grid_level(name, side, make)
  random.restart(side)
  ---@class bench.Level
  local level = { name = ("%s, %d by %d"):format(name, side, side), side = side, cells = make(side) }
  level.world, level.area = geom2d.world(), geom2d.rect(0, 0, side, side)
  level.world:add("rock", assert(geom2d.tiles(level.cells, side, 1, 1)))
  level.mesh = level.world:navmesh(level.area, RADIUS)
  level.trips, level.lengths = scenes.trips(200, level.mesh, side)
  level.crates = lists.of(40, function(i) return { level.trips[i][1] - 1.3, level.trips[i][2] - 1.3, 3, 3 } end)
  return level
end

local function path_timer(mesh, trips)
  local out = {}
  return measure.timer(#trips, function()
    for _, t in ipairs(trips) do mesh:path(t[1], t[2], t[3], t[4], out) end
  end)
end

--- Each of some rects comes and goes, and the mesh is updated after both.
local function change_timer(level, mesh, rects)
  local world, shapes = level.world, lists.map(rects, function(rect) return geom2d.rect(lists.unpack(rect)) end)
  return measure.timer(2 * #shapes, function()
    for _, shape in ipairs(shapes) do
      world:add("obstacle", shape)
      mesh:update(world, shape)
      world:remove("obstacle")
      mesh:update(world, shape)
    end
  end)
end

--- Both sides are timed on the trips for which Detour gives a whole path.
local function race_detour(level)
  local theirs, whole, sum, worst = run_peer("detour", level, level.trips), {}, 0, 0
  for i, length in ipairs(level.lengths) do
    if theirs[i] >= 0 then
      local excess = 100 * (theirs[i] / length - 1)
      sum, worst, whole[#whole + 1] = sum + excess, math.max(worst, excess), level.trips[i]
    end
  end
  report.ratio(level.name, measure.best({ path_timer(level.mesh, whole) })[1], "Detour", theirs[#level.trips + 1], 2)
  print(("    Detour finds %d of %d, which are %.1f%% longer on average and %.0f%% at worst"):format(
    #whole, #level.trips, sum / #whole, worst))
end

local function race_tile_cache(name, level, rects)
  local ours = measure.best { change_timer(level, level.mesh:clone(), rects) }
  report.ratio(name .. level.name, ours[1], "TileCache", run_peer("tile_cache", level, rects)[1], 2)
end

--- The doorways in the upright walls of a level of rooms, as rects.
local function doorways(level)
  local found, side = {}, level.side
  for x = 12, side - 2, 12 do
    for y = 1, side - 3 do
      local at = 1 + x + y * side
      if level.cells[at] + level.cells[at + side] == 0 then found[#found + 1] = { x, y, 1, 2 } end
    end
  end
  return lists.of(40, function() return found[random.whole(1, #found)] end)
end

local function middle_wall(side) return 12 * math.floor(side / 24) end

-- Rooms whose halves are joined only by a hall along the top, of 2 cells.
local function halves(side)
  local cells = rooms(side)
  return grid(side, function(x, y)
    return (y < 1 or y > 2) and (x == middle_wall(side) or cells[1 + x + y * side] == 1)
  end)
end

local function compare_sizes(name, pair, rects_of)
  local best = measure.best(lists.map(pair, function(level)
    return change_timer(level, level.mesh:clone(), rects_of(level))
  end))
  print(("  %-42s %s %s %6.2fx  goal at most 2x: %s"):format(name, report.duration(best[1]), report.duration(best[2]),
    best[2] / best[1], report.verdict(best[2] <= 2 * best[1])))
end

--- The goal is the first trip's, and the points are on the mesh and have a way there.
local function time_field(level)
  local mesh, goal = level.mesh, { level.trips[1][3], level.trips[1][4] }
  local field, points = assert(mesh:field(goal)), {}
  while #points < 1000 do
    local x, y = random.between(0, level.side), random.between(0, level.side)
    local on_x, on_y = mesh:nearest(x, y)
    if on_x == x and on_y == y and field:next(x, y) then points[#points + 1] = { x, y } end
  end
  local function ask_next() for _, p in ipairs(points) do field:next(p[1], p[2]) end end
  local function ask_nearest() for _, p in ipairs(points) do mesh:nearest(p[1], p[2]) end end
  local best = measure.best {
    measure.timer(1, function() mesh:field(goal, field) end),
    measure.timer(#points, ask_next),
    measure.timer(#points, ask_nearest),
  }
  print(("  %-42s %s %6.2fx  goal under 2x: %s"):format(level.name, table.concat(lists.map(best, report.duration), " "),
    best[2] / best[3], report.verdict(best[2] < 2 * best[3])))
end

--- A build, a path and a crate for each of the two bodies.
local function time_bodies(level)
  for _, body in ipairs { { "disc", RADIUS }, { "square", SQUARE } } do
    local function build() return level.world:navmesh(level.area, body[2]) end
    local timers = { measure.timer(1, build), path_timer(build(), level.trips) }
    timers[3] = change_timer(level, build(), level.crates)
    local best = measure.best(timers, 3, 0.3)
    print(("  %-42s %s"):format(level.name .. ", " .. body[1], table.concat(lists.map(best, report.duration), " ")))
  end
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
local grids, both_sizes = {}, {}
for _, kind in ipairs { { "cave", cave }, { "rooms", rooms }, { "pillars", pillars } } do
  both_sizes[kind[1]] = { grid_level(kind[1], SMALL, kind[2]), grid_level(kind[1], LARGE, kind[2]) }
  grids = lists.joined { grids, both_sizes[kind[1]] }
end
local function heading(text) report.heading(("At a radius of %g cells: %s"):format(RADIUS, text)) end

heading "a path between two random cells, results included"
for _, level in ipairs(grids) do race_detour(level) end

heading "a crate of 3 by 3 cells or a door comes or goes, in the world and the mesh"
for _, level in ipairs(grids) do race_tile_cache("a crate, ", level, level.crates) end
for _, level in ipairs(both_sizes.rooms) do race_tile_cache("a door, ", level, doorways(level)) end

heading(("a change on a level of %d by %d, and on one of ten times the size"):format(SMALL, SMALL))
for _, kind in ipairs { "cave", "rooms", "pillars" } do
  compare_sizes("a crate, " .. kind, both_sizes[kind], function(level) return level.crates end)
end
compare_sizes("a door, rooms", both_sizes.rooms, doorways)
compare_sizes("the one door between a level's halves", { grid_level("", SMALL, halves), grid_level("", LARGE, halves) },
  function(level) return { { middle_wall(level.side), 1, 1, 2 } } end)

heading "refilling a field, field:next, mesh:nearest, and the second over the third"
for _, level in ipairs(grids) do time_field(level) end

heading "a build, a path and a crate, for the disc and for a square as wide"
for _, level in ipairs(grids) do time_bodies(level) end

report.heading "A mesh for a radius of 6, beside the offset alone, by the level's vertices"
for _, level in ipairs(levels) do race_clipper(level[1], level[2]) end

report.heading "At the number of vertices given and at ten times that; memory is the peak of the first run"
for _, level in ipairs(levels) do
  tenfold("mesh of " .. level[1], 4000, function(count)
    local world, area = level_of(level[2](count))
    return function() world:navmesh(area, 6) end
  end)
end
