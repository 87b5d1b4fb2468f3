-- Printing figures beside their goals.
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

---@param met boolean
---@return string
function report.verdict(met)
  return met and "met" or "MISSED"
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
function report.ratio(name, ours, rival, theirs, goal)
  local ratio = theirs / ours
  print(("  %-38s %s  %-9s%s %8.2fx%s"):format(name, report.duration(ours), rival, report.duration(theirs), ratio,
    goal and ("  goal %gx: %s"):format(goal, report.verdict(ratio >= goal)) or ""))
end

--- A figure that is better when lower.
---@param name string
---@param value number
---@param unit string
---@param limit? number
function report.amount(name, value, unit, limit)
  print(("  %-38s %8.2f %s%s"):format(name, value, unit,
    limit and ("  goal at most %g: %s"):format(limit, report.verdict(value <= limit)) or ""))
end

--- Stops the benchmark if two sides did not do the same job. Inexact rivals may be off by 1%.
---@param name string
---@param ours number
---@param theirs number
function report.agree(name, ours, theirs)
  assert(math.abs(ours - theirs) <= ours / 100, ("%s: geom2d finds %d, its rival %d"):format(name, ours, theirs))
end

return report
