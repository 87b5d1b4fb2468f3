-- The functions of bench/native/probes.c.
local shell = require "bench.support.shell"

local probes = {}

local library = shell.build("probes.c", "probes.so", "${CC:-cc} -O2 -shared -fPIC")

local function exported(name) return assert(package.loadlib(library, name)) end

local start, stop = exported "meter_start", exported "meter_stop"

probes.empty = exported "empty"

--- The most memory that `job` holds at once while nothing is collected, working memory included.
---@param job function
---@return number bytes
function probes.peak(job)
  collectgarbage "stop"
  start()
  local finished, problem = pcall(job)
  local bytes = stop()
  collectgarbage "restart"
  assert(finished, problem)
  return bytes
end

return probes
