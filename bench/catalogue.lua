-- Every call, on four kinds of input, as a multiple of an empty C call made from the same loop.
-- Usage: catalogue.lua [PATTERN], where a Lua pattern such as "^distance.*rect" selects rows.
local cases = require "bench.support.cases"
local inputs = require "bench.support.inputs"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local probes = require "bench.support.probes"
local report = require "bench.support.report"

local LIMIT, SECONDS, ROUNDS, PATIENCE = 10, 0.0005, 3, 0.02

local pattern = arg[1] or ""

local function timer(code, data)
  return measure.timer(#data.a, cases.job(code, data), SECONDS)
end

local empty_timer, empty_ns = timer("f(a, b)", { f = probes.empty, a = lists.of(1000, tostring) }), math.huge

local function time_row(case)
  local costs = lists.map(inputs.ALL, function(input)
    local best = measure.best({ timer(case.code, case.data(input)), empty_timer }, ROUNDS, PATIENCE)
    empty_ns = math.min(empty_ns, best[2])
    return best[1] / best[2]
  end)
  return { case = case, costs = costs, worst = math.max(lists.unpack(costs)) }
end

report.begin()
local rows = {}
for _, case in ipairs(require "bench.support.catalogue_rows") do
  if case.name:find(pattern) then rows[#rows + 1] = time_row(case) end
end
assert(#rows > 0, "no row matches " .. pattern)
table.sort(rows, function(a, b) return a.worst > b.worst end)

report.heading(("In empty C calls (%.1f ns); OVER marks two small shapes above %d"):format(empty_ns, LIMIT))
print(("  %-44s%s"):format("", report.columns(lists.map(inputs.ALL, function(input) return input.name end), "%12s")))
local small_pairs, over = 0, 0
for _, row in ipairs(rows) do
  local is_over = row.case.small_pair and row.worst > LIMIT
  if row.case.small_pair then small_pairs = small_pairs + 1 end
  if is_over then over = over + 1 end
  print(("  %-44s%s%s"):format(row.case.name, report.columns(row.costs, "%12.1f"), is_over and "  OVER" or ""))
end
report.heading(("%d of %d calls on two small shapes, lists aside, cost over %d empty calls; goal none: %s"):format(
  over, small_pairs, LIMIT, report.verdict(over == 0)))
