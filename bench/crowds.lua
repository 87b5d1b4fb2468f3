-- world:crowd for each unit and frame: beside DetourCrowd, at 100,000 units, and among walls. The peer's timer is in
-- bench/native. On Debian it needs g++ and librecast-dev.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"
local shell = require "bench.support.shell"

local WALL, UNIT = 1, 2
local OPTIONS = { filter = WALL }
local RADIUS, STRIDE = 0.5, 0.15
local MOMENTS, FRAMES_TIMED = 4, 3

---@class bench.Crowd
---@field units number[][] each is {x, y, radius, goal x, goal y}
---@field walls any[]
---@field floor number[] half the width and height of what the walls leave free
---@field frames number how long it is played for
---@field stride? number

-- Rings of units, each of which heads for the opposite point.
---@return bench.Crowd
local function circle(count)
  local units, ring = {}, 1.6 * math.sqrt(count)
  while #units < count do
    local places, start = math.min(count - #units, math.floor(math.pi * ring)), random.between(0, 7)
    for i = 1, places do
      local angle = start + 2 * math.pi * i / places
      local x, y = ring * math.cos(angle), ring * math.sin(angle)
      units[#units + 1] = { x, y, RADIUS, -x, -y }
    end
    ring = ring + 2
  end
  return { units = units, walls = {}, floor = { 2 * ring, 2 * ring }, frames = 2 * ring / STRIDE }
end

-- Two blocks that meet head on.
---@return bench.Crowd
local function corridor(count)
  local rows = math.floor(math.sqrt(count) / 2)
  local half = count / rows + 15
  local units = lists.of(count, function(i)
    local side, place = i % 2 * 2 - 1, math.floor((i - 1) / 2)
    local x = 10 + 2 * math.floor(place / rows) + random.between(0, 0.4)
    local y = 2 * (place % rows) - rows + random.between(0.8, 1.2)
    return { side * x, y, RADIUS, side * (x - half - 5), y }
  end)
  local walls = { geom2d.rect(-half, -rows - 2, 2 * half, 1), geom2d.rect(-half, rows + 1, 2 * half, 1) }
  return { units = units, walls = walls, floor = { half + 5, rows + 1 }, frames = (half + 5) / STRIDE }
end

local function shuffled(list)
  for i = #list, 2, -1 do
    local j = random.whole(1, i)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

-- A square of units, listed in no order, that is as dense at any size. `goal_of` takes a position.
---@return bench.Crowd
local function square(count, spacing, goal_of)
  local side = math.ceil(math.sqrt(count))
  local units = lists.of(count, function(i)
    local x, y = spacing * (i % side - side / 2), spacing * (math.floor(i / side) - side / 2)
    return { x + random.between(0, 0.05), y, RADIUS, goal_of(x, y) }
  end)
  return { units = shuffled(units), walls = {}, floor = {}, frames = 24 }
end

local function melee(count) return square(count, 1.5, function() return random.heading(1e4) end) end
local function crush(count) return square(count, 1.05, function() return 0, 0 end) end

-- 2,000 units in rooms of 7 by 7 cells with doors, which press across them. `walls_of` takes the cells.
---@return bench.Crowd
local function rooms(largest, walls_of)
  local side = 65
  local cells = lists.of(side * side, function(i)
    local x, y = (i - 1) % side % 8, math.floor((i - 1) / side) % 8
    return (x == 0 and math.abs(y - 4) > 1 or y == 0 and math.abs(x - 4) > 1) and 1 or 0
  end)
  local units = {}
  for i, cell in ipairs(cells) do
    local x, y = (i - 1) % side + 0.5, math.floor((i - 1) / side) + 0.5
    local radius = 0.25 + (largest - 0.25) * random.whole(0, 2) / 2
    units[#units + 1] = cell == 0 and { x, y, radius, 1e4, 3e3 } or nil
  end
  shuffled(units)
  for i = #units, 2001, -1 do units[i] = nil end
  return { units = units, walls = walls_of(cells, side), floor = {}, frames = 200, stride = 0.075 }
end

local function rects_of(cells, side)
  local rects = {}
  for i, cell in ipairs(cells) do
    rects[#rects + 1] = cell == 1 and geom2d.rect((i - 1) % side, math.floor((i - 1) / side), 1, 1) or nil
  end
  return rects
end

--- DetourCrowd's time from a moment of a crowd.
local function time_detour(crowd, world, wishes, steps)
  local program = shell.build("detour_crowd.cpp", "detour_crowd", "${CXX:-c++} -O3", "-lDetourCrowd -lDetour")
  local path = shell.FOLDER .. "/crowd.txt"
  local file = assert(io.open(path, "w"))
  lists.write(file, { { crowd.floor[1], crowd.floor[2], FRAMES_TIMED } })
  lists.write(file, lists.of(#crowd.units, function(i)
    local x, y = world:position(i)
    return { x, y, crowd.units[i][3], wishes[2 * i - 1], wishes[2 * i], steps[2 * i - 1], steps[2 * i] }
  end))
  file:close()
  local pipe = assert(io.popen(("%s <%s"):format(program, path)))
  local nanoseconds = assert(tonumber(pipe:read()), "DetourCrowd gave no answer")
  pipe:close()
  return nanoseconds
end

--- Plays a crowd, and times a few frames from each of some moments. The peer starts from the very same ones.
---@param crowd bench.Crowd
---@param has_peer? boolean
---@return number ours, number theirs, number garbage
local function play(crowd, has_peer)
  local world, wishes, steps, count = geom2d.world(), {}, {}, #crowd.units
  for i, wall in ipairs(crowd.walls) do world:add(-i, wall, WALL) end
  for i, unit in ipairs(crowd.units) do world:add(i, geom2d.circle(unit[1], unit[2], unit[3]), UNIT) end
  local items, stride = lists.of(count, function(i) return i end), crowd.stride or STRIDE
  local function frame()
    for i, unit in ipairs(crowd.units) do
      local x, y = world:position(i)
      local dx, dy = unit[4] - x, unit[5] - y
      local share = math.min(1, stride / math.sqrt(dx * dx + dy * dy))
      wishes[2 * i - 1], wishes[2 * i] = dx * share, dy * share
    end
    world:crowd(items, wishes, steps, OPTIONS)
  end
  local copy, copied_steps = geom2d.world(), {}
  local function replay()
    copy:set(world)
    for i = 1, 2 * count do copied_steps[i] = steps[i] end
    for _ = 1, FRAMES_TIMED do copy:crowd(items, wishes, copied_steps, OPTIONS) end
  end
  local ours, theirs = 0, 0
  for _ = 1, MOMENTS do
    for _ = 1, crowd.frames / (MOMENTS + 1) do frame() end
    ours = ours + measure.best({ measure.timer(FRAMES_TIMED * count, replay) }, 3)[1] / MOMENTS
    theirs = theirs + (has_peer and time_detour(crowd, world, wishes, steps) or 0) / MOMENTS
  end
  return ours, theirs, measure.allocated(replay)
end

report.begin()
report.heading "A unit in one frame, beside DetourCrowd, whose grid has no room for 100,000"
for _, count in ipairs { 1000, 10000 } do
  for _, scene in ipairs { { "circle", circle }, { "corridor", corridor } } do
    random.restart(count)
    local ours, theirs, garbage = play(scene[2](count), true)
    report.ratio(("%s of %d"):format(scene[1], count), ours, "Detour", theirs)
    if count == 1000 then report.amount("  garbage", garbage, "bytes", report.on_lua54(0)) end
  end
end

report.heading "A unit among 1,000, 10,000 and 100,000"
for _, scene in ipairs { { "melee", melee }, { "crush", crush } } do
  random.restart(1)
  local times = lists.map({ 1000, 10000, 100000 }, function(count) return (play(scene[2](count))) end)
  print(("  %-42s%s"):format(scene[1], report.columns(lists.map(times, report.duration), " %s")))
  report.amount("  the last over the first", times[3] / times[1], "x", 2)
end

report.heading "A unit among 2,000 that press through rooms"
for _, scene in ipairs {
  { "no walls, one size", 0.25, function() return {} end },
  { "no walls, three sizes", 0.5, function() return {} end },
  { "a rect for each tile, three sizes", 0.5, rects_of },
  { "one polygon of tiles, three sizes", 0.5, function(cells, side) return { geom2d.tiles(cells, side, 1, 1) } end },
} do
  random.restart(2)
  print(("  %-42s %s"):format(scene[1], report.duration((play(rooms(scene[2], scene[3]))))))
end
