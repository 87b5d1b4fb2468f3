-- push and turn: ordinary scenes, turn beside a push of the same movers, and how a long row grows.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local report = require "bench.support.report"

local WALL, BODY = 1, 2
local TOP_DOWN = { up = false }

-- Each kind of mover is 12 wide, and has the middle of its sole at x, y.
local function crate(x, y) return geom2d.rect(x - 6, y - 12, 12, 12) end
local function ball(x, y) return geom2d.circle(x, y - 6, 6) end
local function hero(x, y) return geom2d.capsule(x, y - 18, x, y - 6, 6) end
local function any_mover(i, x, y) return ({ hero, crate, ball })[(i - 1) % 3 + 1](x, y) end

--- A world with the item "machine", and with movers that are numbered from 1.
---@param machine geom2d.Bounded
---@param count integer
---@param mover fun(i: integer): geom2d.Bounded
---@return geom2d.World
local function scene(machine, count, mover)
  local world = geom2d.world()
  world:add("machine", machine, WALL)
  for i = 1, count do world:add(i, mover(i), BODY) end
  return world
end

--- A plank from the origin along x, with movers side by side on top of it.
---@param count integer
---@return geom2d.World
local function plank(count)
  return scene(geom2d.rect(0, 0, 60 + 32 * count, 8), count, function(i) return any_mover(i, 8 + 32 * i, 0) end)
end

--- A door behind a row of crates, which stand on a floor.
---@param count integer
---@return geom2d.World
local function row(count)
  local world = scene(geom2d.rect(-8, -40, 8, 40), count, function(i) return crate(12 * i - 6, 0) end)
  world:add("floor", geom2d.rect(-100, 0, 1e7, 16), WALL)
  return world
end

local garbage = 0

--- Times a job that makes one call, which has to touch `count` movers and crush none. The job is
--- given 1 and -1 by turns, so that it can go to and fro.
---@param count integer
---@param job fun(sign: integer): integer, integer
---@param calls? integer an even number of calls for a measurement, in place of a length of time
---@return bench.Timer
local function timer(count, job, calls)
  local function run()
    for i = 1, calls or 2 do
      local touched, crushed = job(i % 2 * 2 - 1)
      assert(touched == count and crushed == 0, "the scene has fallen apart")
    end
  end
  garbage = math.max(garbage, measure.allocated(run))
  return measure.timer(calls or 2, run, calls and 0)
end

local function lift(world, count)
  return timer(count, function(sign) return world:push("machine", 2 * sign, -sign, BODY) end)
end

local function bulldozer(world, count)
  return timer(count, function() return world:push("machine", 2, 0, BODY) end)
end

local function time_pushes()
  local stack = scene(geom2d.rect(-20, 0, 40, 8), 5, function(i) return crate(0, 12 - 12 * i) end)
  local rows = {
    { "an empty lift", lift(plank(0), 0) },
    { "a lift with a rider", lift(plank(1), 1) },
    { "a lift with 10 riders", lift(plank(10), 10) },
    { "a lift with a stack of 5", lift(stack, 5) },
    { "a door and a crate", bulldozer(row(1), 1) },
    { "a door and a row of 5", bulldozer(row(5), 5) },
  }
  report.heading "push"
  local best = measure.best(lists.map(rows, function(each) return each[2] end))
  for i, each in ipairs(rows) do report.amount(each[1], best[i] / 1e3, "us") end
end

local function time_rows()
  report.heading "push of a long row"
  local best = measure.best { bulldozer(row(300), 300), bulldozer(row(3000), 3000) }
  report.amount("300 crates", best[1] / 1e6, "ms")
  report.amount("3,000 crates", best[2] / best[1], "times that", 15)
end

--- A seesaw rocks with its riders, and a door goes round with movers ahead of it. Those would work
--- their way to its end in the long run, so each measurement has a new door.
---@param count integer
---@param degrees number
local function race_turn(count, degrees)
  local angle, seesaw, slider = math.rad(degrees), plank(count), plank(count)
  local function time_door()
    local door = plank(count)
    return timer(count, function() return door:turn("machine", -angle, 0, 0, BODY, TOP_DOWN) end, 100)()
  end
  local best = measure.best {
    timer(count, function(sign) return seesaw:turn("machine", -sign * angle, 0, 0, BODY) end),
    lift(plank(count), count),
    time_door,
    timer(count, function() return slider:push("machine", 0, -2, BODY, TOP_DOWN) end),
  }
  for i, name in ipairs { "a seesaw", "a door" } do
    local turn, push = best[2 * i - 1], best[2 * i]
    report.amount(("%s with %2d, by %d deg: %s"):format(name, count, degrees, report.duration(turn)), turn / push,
      "times a push", 3)
  end
end

report.begin()
time_pushes()
time_rows()
report.heading "turn, beside a push of the same movers"
for _, count in ipairs { 1, 3, 10 } do
  race_turn(count, 1)
  race_turn(count, 6)
end
report.heading "Garbage"
report.amount("the most in any of those calls", garbage, "bytes", 0)
