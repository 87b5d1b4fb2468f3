-- The share of their time that ordinary scenes spend in the wide integers, the last and slowest
-- stage of the exact arithmetic. It samples with Linux's perf, so the module must keep its symbols.
-- `stages.lua INPUT JOB`, such as `stages.lua tenths verbs`, runs one job without perf.
local cases = require "bench.support.cases"
local inputs = require "bench.support.inputs"
local lists = require "bench.support.lists"
local random = require "bench.support.random"
local report = require "bench.support.report"
local shell = require "bench.support.shell"

local LIMIT, SECONDS = 10, 1

-- A job is the catalogue's rows whose names match one of its patterns, on small shapes.
local JOBS = {
  { name = "decisions", "^intersects ", "^within ", "^contains ", "^relate ", "^orient" },
  { name = "places", "^intersections ", "^distance ", "^raycast ", "^%a+_circle", "^segment_segment" },
  { name = "contacts", "^penetration ", "^sweep " },
  { name = "queries", "^world10000 query", "^world10000 any", "^world10000 raycast", "^world10000 nearest" },
  { name = "pairs", "^world10000 pairs", "^world10000 segment_pairs" },
  { name = "moving", "^world10000 move", "^world10000 sweep" },
  { name = "seeing", "^world10000 bounce", "^world10000 visibility" },
}

local function named(list, name)
  for _, entry in ipairs(list) do
    if entry.name == name then return entry end
  end
  error("unknown name: " .. tostring(name))
end

local function belongs(case, job)
  if case.name:find "%a1000$" or case.name:find "%a1000 " then return false end
  for _, pattern in ipairs(job) do
    if case.name:find(pattern) then return true end
  end
  return false
end

local function work(input, job)
  local loops = {}
  for _, case in ipairs(require "bench.support.catalogue_rows") do
    if belongs(case, job) then loops[#loops + 1] = cases.job(case.code, case.data(input)) end
  end
  local stop = os.clock() + SECONDS
  repeat
    for _, loop in ipairs(loops) do loop() end
  until os.clock() >= stop
end

local function wide_percent(input, job)
  shell.run(("SEED=%d perf record -q -N -e cpu-clock -o $OUT/stages.data ${LUA:-lua5.4} bench/stages.lua %s %s"
    .. " && perf script -i $OUT/stages.data -F ip,sym,dso >$OUT/stages.txt"):format(random.seed, input.name, job.name))
  local samples, in_module, wide = 0, 0, 0
  for line in io.lines(shell.FOLDER .. "/stages.txt") do
    local symbol = line:match "(%S+) %(.*geom2d%.so%)"
    samples = samples + 1
    if symbol and symbol ~= "[unknown]" then
      in_module = in_module + 1
      if symbol:find "%f[%a]wide%f[%A]" or symbol:find "^rounds_above" then wide = wide + 1 end
    end
  end
  assert(in_module > 0, "perf found no symbol of geom2d.so")
  return 100 * wide / samples
end

if arg[1] then return work(named(inputs.ALL, arg[1]), named(JOBS, arg[2])) end

report.begin()
report.heading "Percent of samples in the wide integers"
print(("  %-8s%s"):format("", report.columns(lists.map(JOBS, function(job) return job.name end), "%10s")))
for _, name in ipairs { "tiles", "shared", "tenths" } do
  local shares = lists.map(JOBS, function(job) return wide_percent(named(inputs.ALL, name), job) end)
  print(("  %-8s%s  goal at most %d: %s"):format(name, report.columns(shares, "%10.1f"), LIMIT,
    report.verdict(math.max(lists.unpack(shares)) <= LIMIT)))
end
