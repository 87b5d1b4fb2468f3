-- What it costs to keep a world: its size, and its speed under changes and on hostile input.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"
local scenes = require "bench.support.scenes"

local WALLS = 100000

-- How far apart two measurements of equal things may be on a quiet machine.
local NOISE = 1.25

local function shooting(world, shots)
  return measure.timer(#shots, function() scenes.shoot(world, shots) end)
end

local function size()
  local walls, side = scenes.scattered(WALLS)
  local shots = scenes.shots(1000, walls, side)
  local bytes = measure.kept(function()
    local world = scenes.world(walls)
    scenes.shoot(world, shots)
    return world
  end)
  report.amount("memory", bytes / WALLS, "bytes a wall", 200)
end

local function identical()
  local adding, casting = {}, {}
  for i, count in ipairs { WALLS / 10, WALLS } do
    local walls = lists.of(count, function() return { 0, 0, 30, 40 } end)
    local world, shots = scenes.world(walls), lists.of(20, function(k) return { -k, 20, 50, k } end)
    assert(scenes.shoot(world, shots) == #shots and world:raycast(0, 20, 50, 20) == 1)
    adding[i] = measure.timer(1, function() scenes.world(walls):any(geom2d.point(1, 0)) end)
    casting[i] = shooting(world, shots)
  end
  report.growth("adding them all", lists.unpack(measure.best(adding)))
  report.growth("one cast through them all", lists.unpack(measure.best(casting)))
end

local function interleaved()
  local walls, side = scenes.scattered(WALLS)
  local world, shots, sign = scenes.world(walls), scenes.shots(20000, walls, side), 1
  local moves = lists.map(shots, function() return { random.whole(1, WALLS), random.heading(20) } end)
  local function run(batch)
    return measure.timer(#shots, function()
      sign = -sign
      for first = 1, #shots, batch do
        for i = first, first + batch - 1 do
          local move = moves[i]
          world:translate(move[1], sign * move[2], sign * move[3])
        end
        for i = first, first + batch - 1 do world:raycast(lists.unpack(shots[i])) end
      end
    end)
  end
  local best = measure.best { run(1), run(#shots) }
  report.ratio("one move, one cast", best[1], "batched", best[2])
end

-- Replaces a random wall at each step, and leaves in `walls` those that remain.
local function churn(walls)
  local world, items = scenes.world(walls), lists.of(#walls, function(i) return i end)
  local last = #walls
  for _ = 1, 1000000 / #walls do
    for _, wall in ipairs((scenes.scattered(#walls))) do
      local slot = random.whole(1, #walls)
      world:remove(items[slot])
      last = last + 1
      items[slot], walls[slot] = last, wall
      world:add(last, scenes.segment(wall))
      if last % 100 == 0 then world:raycast(lists.unpack(wall)) end
    end
  end
  return world
end

local function churned()
  local walls, side = scenes.scattered(10000)
  local shots = scenes.shots(20000, walls, side)
  local function in_use(make)
    return measure.kept(function()
      local world = make(walls)
      scenes.shoot(world, shots)
      return world
    end)
  end
  local old_bytes, old = in_use(churn)
  local fresh_bytes, fresh = in_use(scenes.world)
  assert(scenes.shoot(old, shots) == scenes.shoot(fresh, shots))
  local best = measure.best { shooting(old, shots), shooting(fresh, shots) }
  report.amount("time of a cast", best[1] / best[2], "times a fresh world's", NOISE)
  report.amount("memory", old_bytes / fresh_bytes, "times a fresh world's", NOISE)
end

---@type { name: string, summary: string, run: function }[]
return {
  { name = "size", summary = "100,000 walls, with the table of their items", run = size },
  { name = "identical", summary = "10,000 copies of one wall, then 100,000", run = identical },
  { name = "interleaved", summary = "moves and casts by turns, against all moves first", run = interleaved },
  { name = "churned", summary = "10,000 walls after a million removes and adds", run = churned },
}
