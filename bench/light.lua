-- What light and beams cost, and that light does not pay for what is hidden.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"

local TILE, GOAL = 16, 3

-- Each of these makes a square of `side` by `side` cells that is solid but for the room at x, y.
local function cells(shape_at)
  return function(side, x, y)
    local world = geom2d.world()
    for i = 0, side * side - 1 do
      local left, top = i % side * TILE, math.floor(i / side) * TILE
      if left ~= x or top ~= y then world:add(i, shape_at(left, top)) end
    end
    return world
  end
end

local function square(x, y, size) return { x, y, x + size, y, x + size, y + size, x, y + size } end

local function one_polygon(side)
  local world = geom2d.world()
  local rings = lists.of(side * side, function(i)
    return square((i - 1) % side * TILE + 1, math.floor((i - 1) / side) * TILE + 1, TILE - 2)
  end)
  rings[#rings + 1] = square(0, 0, side * TILE)
  world:add("rock", geom2d.polygon(rings))
  return world
end

local function corridor(side, x, y)
  local world = cells(function(left, top) return geom2d.rect(left, top, TILE, TILE) end)(side, x, y)
  for column = 1, 10 do
    local item = y / TILE * side + column
    if world:has(item) then world:remove(item) end
  end
  return world
end

local LEVELS = {
  { "among rects", cells(function(x, y) return geom2d.rect(x, y, TILE, TILE) end) },
  { "among polygons", cells(function(x, y) return geom2d.polygon(square(x, y, TILE)) end) },
  { "among circles", cells(function(x, y) return geom2d.circle(x + 8, y + 8, 9) end) },
  { "in a large polygon", one_polygon },
  { "in a corridor", corridor },
}

local function race_hidden(name, make)
  local x, y, lit = 5 * TILE + random.between(5, 11), 5 * TILE + random.between(5, 11), {}
  local best = measure.best(lists.map({ 12, 120 }, function(side)
    local world, view = make(side, 5 * TILE, 5 * TILE), geom2d.rect(0, 0, side * TILE, side * TILE)
    return measure.timer(1, function() world:visibility(x, y, view, nil, lit) end)
  end))
  report.amount(("%-22s%s%s"):format(name, report.duration(best[1]), report.duration(best[2])), best[2] / best[1],
    "times", GOAL)
end

local function time_calls()
  local walls, side = scenes.scattered(1000)
  local world, lit = scenes.world(walls), {}
  local eyes = lists.of(50, function() return { random.between(0, side), random.between(0, side) } end)
  local function time(name, call)
    local ns = measure.best({ measure.timer(#eyes, function()
      for _, eye in ipairs(eyes) do call(eye[1], eye[2], eye[3]) end
    end) })[1]
    report.amount(name, ns / 1e3, "us")
  end
  local views = {
    { "a rect", function(x, y) return geom2d.rect(x - 300, y - 300, 600, 600) end },
    { "a circle", function(x, y) return geom2d.circle(x, y, 300) end },
    { "a sector", function(x, y) return geom2d.sector(x, y, 300, random.between(0, 7), 1) end },
    { "the whole level", function() return geom2d.rect(0, 0, side, side) end },
  }
  for _, view in ipairs(views) do
    for _, eye in ipairs(eyes) do eye[3] = view[2](eye[1], eye[2]) end
    time("visibility in " .. view[1], function(x, y, shape) world:visibility(x, y, shape, nil, lit) end)
  end
  for _, eye in ipairs(eyes) do
    local dx, dy = random.heading(1e5)
    eye[3] = geom2d.segment(eye[1], eye[2], eye[1] + dx, eye[2] + dy)
  end
  time("bounce, up to 10 reflections", function(_, _, beam) world:bounce(beam, nil, 10) end)
end

report.begin()
report.heading "One light in a closed room, and with 100 times the hidden walls"
for _, level in ipairs(LEVELS) do race_hidden(level[1], level[2]) end
report.heading "Among 1,000 scattered walls"
time_calls()
