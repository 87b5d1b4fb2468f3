-- Timing jobs at one size and at ten times that.
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local probes = require "bench.support.probes"
local random = require "bench.support.random"
local report = require "bench.support.report"

--- Reports a job's growth, unless the script's argument is a pattern that its name does not match.
---@param name string
---@param size integer
---@param prepare fun(size: integer): function returns the job to measure
return function(name, size, prepare)
  if not name:find(arg[1] or "") then return end
  random.restart(1)
  local jobs = { prepare(size), prepare(10 * size) }
  local bytes = lists.map(jobs, probes.peak)
  local best = measure.best(lists.map(jobs, function(job) return measure.timer(1, job, 0.01) end), 3, 0.5)
  report.growth(("%s (%d)"):format(name, size), best[1], best[2], bytes[1], bytes[2])
end
