-- Changing a world from frame to frame: the worst frame, rolling back, and each edit on its own.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"

report.begin()

--- Times frames in which 200 balls move, and a tenth of them are replaced, among some walls.
---@param walls number[][]
---@param side number
---@param script number[][] for each frame, where its new balls go and which they replace
---@param best number[] the least time that each frame has taken so far
local function play(walls, side, script, best)
  local world, ball, last = scenes.world(walls), geom2d.circle(0, 0, 2), #walls
  local function put(x, y)
    last = last + 1
    world:add(last, ball:set(x, y, 2))
    return last
  end
  local balls = lists.of(200, function(k) return put(side * k / 200, side / 2) end)
  world:any(0, 0)
  for frame, places in ipairs(script) do
    local start = os.clock()
    for k, item in ipairs(balls) do world:translate(item, k % 17 - 8, k % 13 - 6) end
    for i = 1, #places, 3 do
      local k, x, y = places[i], places[i + 1], places[i + 2]
      world:remove(balls[k])
      balls[k] = put(x, y)
      world:raycast(x + 5, y, x + 300, y + 100)
      world:raycast(y, x, y - 300, x + 100)
    end
    best[frame] = math.min(best[frame] or math.huge, os.clock() - start)
  end
end

local function worst_frame()
  local walls, side = scenes.scattered(100000)
  local script, best = lists.of(3000, function()
    return lists.of(60, function(i) return i % 3 == 1 and random.whole(1, 200) or random.whole(0, math.floor(side)) end)
  end), {}
  for _ = 1, 3 do play(walls, side, script, best) end
  table.sort(best)
  report.amount("the median frame", best[#best / 2] * 1e6, "µs")
  report.amount("the worst frame", best[#best] / best[#best / 2], "times the median", 5)
end

---@type table<string, fun(x1: number, y1: number, x2: number, y2: number): geom2d.Bounded>
local MAKERS = {
  segments = geom2d.segment,
  triangles = function(x1, y1, x2, y2) return geom2d.polygon { x1, y1, x2, y2, x1 + 5, y1 - 5 } end,
  wheels = function(x, y) return geom2d.sector(x, y, 15, 0, 7) end,
}

---@param name string
local function rolling_back(name)
  local walls, side = scenes.scattered(1000)
  local world, shots = geom2d.world(), scenes.shots(100, walls, side)
  for i, wall in ipairs(walls) do world:add(i, MAKERS[name](lists.unpack(wall))) end
  scenes.shoot(world, shots)
  local saved = world:clone()
  local function restore()
    for i = 1, 10 do world:translate(i, 1, 0) end
    world:set(saved)
  end
  local best = measure.best { measure.timer(1, restore), measure.timer(1, function() scenes.shoot(world, shots) end) }
  report.ratio("10 moves and set, 1,000 " .. name, best[1], "100 raycasts", best[2], 1)
  report.amount("its garbage", measure.allocated(restore), "bytes", 0)
end

---@param count integer
local function single_edits(count)
  local walls = scenes.scattered(count)
  local world, door, out = scenes.world(walls), geom2d.rect(0, 0, 30, 2), geom2d.polygon { 0, 0, 1, 0, 0, 1 }
  world:add("door", door)
  for _, edit in ipairs {
    { "place", function(i) world:place("door", i % 50, 7) end },
    { "pose", function(i) world:pose("door", door, 9, 7, i) end },
    { "layers", function(i) world:layers("door", i % 4) end },
    { "shape, into out", function() world:shape("door", out) end },
  } do
    local timer = measure.timer(100, function()
      for i = 1, 100 do edit[2](i) end
      world:any(0, 0)
    end)
    report.amount(("%s among %d"):format(edit[1], count), measure.best({ timer })[1], "ns")
  end
end

report.heading("200 balls coming and going among 100,000 walls")
worst_frame()
report.heading("Rolling back")
rolling_back("segments")
rolling_back("triangles")
rolling_back("wheels")
report.heading("Single edits")
single_edits(1000)
single_edits(100000)
