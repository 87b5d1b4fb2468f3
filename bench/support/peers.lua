-- Racing the native libraries, whose timers are in bench/native/peers.cpp. On Debian they need
-- g++, libbox2d-dev, libchipmunk-dev, libboost-dev and libgeos-dev.
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local report = require "bench.support.report"
local shell = require "bench.support.shell"

local peers = {}

peers.LIBRARIES = { rays = { "Box2D", "Chipmunk" }, pairs = { "Boost", "GEOS" }, crowd = { "Chipmunk" } }

-- Fused multiply-add would make the peers miss walls that only touch.
peers.COMPILER = "${CXX:-c++} -O3 -march=native -ffp-contract=off -DNDEBUG"

---@class bench.Server
---@field timer fun(library: string, name: string, count: integer): bench.Timer checks that it counts as we do
---@field stop fun()

--- Starts a timer that is built on bench/native/serve.hpp, and gives it a scene.
---@param job string
---@param scene number[][][] the lists that the job reads
---@param program? string if not that of the peers
---@return bench.Server
function peers.start(job, scene, program)
  program = program or shell.build("peers.cpp", "peers", peers.COMPILER, "-lbox2d -lchipmunk -lgeos_c")
  local pipe = os.tmpname()
  shell.run(("rm %s && mkfifo %s"):format(pipe, pipe))
  local answers = assert(io.popen(("%s %s <%s"):format(program, job, pipe)))
  local requests = assert(io.open(pipe, "w"))
  os.remove(pipe)
  for _, rows in ipairs(scene) do
    requests:write(#rows, "\n")
    lists.write(requests, rows)
  end
  local function timer(library, name, count)
    return function()
      requests:write(library, "\n")
      requests:flush()
      local ns, counted = assert(answers:read(), library .. " gave no answer"):match "(%S+) (%S+)"
      report.agree(name .. ", " .. library, count, assert(tonumber(counted)))
      return assert(tonumber(ns))
    end
  end
  local function stop()
    requests:close()
    answers:close()
  end
  return { timer = timer, stop = stop }
end

---@class bench.Race
---@field name string
---@field job "rays"|"pairs"|"crowd"
---@field scene number[][][] the lists that the job reads
---@field units integer how much work one run is
---@field ours fun(): integer does the job with geom2d, and returns what it counted
---@field goal number
---@field libraries? string[] the peers, if not all of the job's

--- Times geom2d and the peers by turns, checks that they count the same, and reports against the fastest.
---@param race bench.Race
function peers.race(race)
  local server = peers.start(race.job, race.scene)
  local libraries, count = race.libraries or peers.LIBRARIES[race.job], race.ours()
  local timers = lists.map(libraries, function(library) return server.timer(library, race.name, count) end)
  timers[#timers + 1] = measure.timer(race.units, race.ours)
  collectgarbage()
  local best, fastest = measure.best(timers), 1
  server.stop()
  for i in ipairs(libraries) do
    if best[i] < best[fastest] then fastest = i end
  end
  report.ratio(("%s (%d)"):format(race.name, count), best[#best], libraries[fastest], best[fastest], race.goal)
end

return peers
