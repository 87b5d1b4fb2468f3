-- Measuring processor time and memory.
local measure = {}

local ROUNDS = 5

---@alias bench.Timer fun(): number takes one measurement, in nanoseconds for a unit of work

--- A timer that repeats `job` until the clock's grain no longer matters.
---@param units number how many units of work one run of the job does
---@param job function
---@param seconds? number the least time for a measurement
---@return bench.Timer
function measure.timer(units, job, seconds)
  return function()
    local runs, batch, start = 0, 1, os.clock()
    while true do
      for _ = 1, batch do job() end
      runs = runs + batch
      local elapsed = os.clock() - start
      if elapsed >= (seconds or 0.02) then return elapsed * 1e9 / runs / units end
      batch = runs
    end
  end
end

--- The best figure of each timer. They take turns, so that a busy spell slows them alike.
---@param timers bench.Timer[]
---@param rounds? integer
---@param patience? number seconds after which no further round starts
---@return number[]
function measure.best(timers, rounds, patience)
  local best, deadline = {}, os.clock() + (patience or math.huge)
  for _ = 1, rounds or ROUNDS do
    for i, timer in ipairs(timers) do best[i] = math.min(best[i] or math.huge, timer()) end
    if os.clock() > deadline then break end
  end
  return best
end

--- Compiles a timed loop from text, so that no wrapper is timed with the call inside it, and so
--- that LuaJIT traces each loop afresh.
---@param source string
---@return function
function measure.compile(source)
  return assert((rawget(_G, "loadstring") or load)(source))
end

local function live_bytes()
  collectgarbage()
  collectgarbage() -- what has a finaliser goes in the second cycle
  return 1024 * collectgarbage "count"
end

--- The memory that the result of `make` keeps alive.
---@generic T
---@param make fun(): T
---@return number bytes, T result
function measure.kept(make)
  local before = live_bytes()
  local result = make()
  return live_bytes() - before, result
end

--- The memory that `job` takes on its second run, once the first has grown the stack of Lua itself.
---@param job function
---@return number bytes
function measure.allocated(job)
  local kilobytes
  collectgarbage "stop"
  for _ = 1, 2 do
    local before = collectgarbage "count"
    job()
    kilobytes = collectgarbage "count" - before
  end
  collectgarbage "restart"
  return 1024 * kilobytes
end

return measure
