-- Printing figures beside their goals.
local lists = require "bench.support.lists"
local random = require "bench.support.random"

local report = {}

--- Says what a reader needs to repeat the run.
function report.begin()
  local jit = rawget(_G, "jit")
  io.stdout:setvbuf "line"
  print(("%s, SEED=%d"):format(jit and jit.version or _VERSION, random.seed))
end

---@param text string
function report.heading(text)
  print("\n" .. text)
end

---@param values any[]
---@param format string for one value
---@return string
function report.columns(values, format)
  return table.concat(lists.map(values, function(value) return format:format(value) end))
end

---@param met boolean
---@return string
function report.verdict(met)
  return met and "met" or "MISSED"
end

--- Drops a goal that is set against Lua 5.4's interpreter, when another one is running.
---@param goal? number
---@return number?
function report.on_lua54(goal)
  return _VERSION == "Lua 5.4" and goal or nil
end

---@param ns number
---@return string
function report.duration(ns)
  if ns < 1e4 then return ("%7.1f ns"):format(ns) end
  if ns < 1e7 then return ("%7.1f us"):format(ns / 1e3) end
  return ("%7.1f ms"):format(ns / 1e6)
end

--- How many times as fast geom2d is as a rival.
---@param name string
---@param ours number nanoseconds
---@param rival string
---@param theirs number nanoseconds
---@param goal? number
---@param limit? number a goal in nanoseconds instead
function report.ratio(name, ours, rival, theirs, goal, limit)
  local ratio = theirs / ours
  local verdict = goal and ("  goal %gx: %s"):format(goal, report.verdict(ratio >= goal))
    or limit and ("  goal at most %g ns: %s"):format(limit, report.verdict(ours <= limit))
  print(("  %-42s %s  %-9s%s %8.2fx%s"):format(name, report.duration(ours), rival, report.duration(theirs), ratio,
    verdict or ""))
end

--- A figure that is better when lower.
---@param name string
---@param value number
---@param unit string
---@param limit? number
function report.amount(name, value, unit, limit)
  print(("  %-42s %8.2f %s%s"):format(name, value, unit,
    limit and ("  goal at most %g: %s"):format(limit, report.verdict(value <= limit)) or ""))
end

--- What a job costs at ten times its size. Growth as n log n, with slower caches, stays under 20
--- times; quadratic growth gives 100.
---@param name string
---@param small number nanoseconds
---@param large number nanoseconds
---@param small_bytes? number
---@param large_bytes? number
function report.growth(name, small, large, small_bytes, large_bytes)
  local limit, memory, memory_ratio = 20, "", 1
  if small_bytes and large_bytes then
    local unseen = 4096 -- about what a call keeps on the C stack before it allocates
    memory_ratio = math.max(large_bytes, unseen) / math.max(small_bytes, unseen)
    memory = ("  memory %6.0f kB %6.0f kB %5.1fx"):format(small_bytes / 1024, large_bytes / 1024, memory_ratio)
  end
  print(("  %-42s %s %s %6.1fx%s  goal at most %dx: %s"):format(name, report.duration(small), report.duration(large),
    large / small, memory, limit, report.verdict(math.max(large / small, memory_ratio) <= limit)))
end

--- Stops the benchmark if two sides did not do the same job. Inexact rivals may be off by 1%.
---@param name string
---@param ours number
---@param theirs number
function report.agree(name, ours, theirs)
  assert(math.abs(ours - theirs) <= ours / 100, ("%s: geom2d finds %d, its rival %d"):format(name, ours, theirs))
end

return report
