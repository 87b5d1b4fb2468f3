-- The example tower defence, played from its recorded orders with no drawing: 2,000 units follow fields, while walls
-- are built and blown up. The goals are for LuaJIT.
local lists = require "bench.support.lists"
local report = require "bench.support.report"

package.path = "examples/defence/?.lua;" .. package.path
local Game = dofile "examples/defence/game.lua"
local level = dofile "examples/defence/level.lua"
local replay = dofile "examples/defence/replay.lua"

local jit = rawget(_G, "jit")

local file = assert(io.open "examples/defence/run.txt")
local orders = replay.read(file:read "*a")
file:close()

--- Plays the game from a cold start, and lowers each frame's times to those that it took now.
---@param frames number[] seconds
---@param crowds number[] the part of those that was in `crowd`
---@return integer built, integer fallen how many walls
local function play(frames, crowds)
  if jit then jit.flush() end
  collectgarbage()
  local game, built, fallen = Game.new(level), 0, 0
  local move, build = game.horde.move, game.walls.build
  function game.horde.move(horde)
    local start = os.clock()
    move(horde)
    crowds[game.frame] = math.min(os.clock() - start, crowds[game.frame] or math.huge)
  end
  function game.walls.build(walls, tile)
    built = built + 1
    return build(walls, tile)
  end
  while not game.outcome do
    local start = os.clock()
    game:update(orders[game.frame + 1])
    frames[game.frame] = math.min(os.clock() - start, frames[game.frame] or math.huge)
    for _, event in ipairs(game.events) do fallen = fallen + (event.name == "rubble" and 1 or 0) end
  end
  assert(game.outcome == "won", "the recorded orders did not hold the keep")
  return built, fallen
end

---@param values number[]
---@return number median, number worst
local function median_and_worst(values)
  local sorted = lists.map(values, tonumber)
  table.sort(sorted)
  return sorted[math.ceil(#sorted / 2)], sorted[#sorted]
end

report.begin()
local frames, crowds = {}, {}
local built, fallen = play(frames, crowds)
local first_median, first_worst = median_and_worst(frames)
play(frames, crowds)
local median, worst = median_and_worst(frames)
local share = median_and_worst(lists.of(#frames, function(i) return frames[i] / crowds[i] end))

report.heading(("%d frames, the better of two games; %d walls are built and %d fall"):format(#frames, built, fallen))
report.amount("the median frame", 1e3 * median, "ms")
report.amount("the median call of crowd", 1e3 * median_and_worst(crowds), "ms")
report.amount("a frame over its call of crowd, the median", share, "times", jit and 3)
report.amount("the worst frame over the median", worst / median, "times", jit and 4)
report.amount("the same in the first game alone", first_worst / first_median, "times")
