-- What a capsule costs over a circle of the same reach, against each form of shape.
local geom2d = require "geom2d"
local inputs = require "bench.support.inputs"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"

local COUNT, OTHERS, ACROSS, GOAL = 500, 40, 6, 2
local INPUT = inputs.ALL[1]

-- Capsules at any angle, twice as long as they are wide, and the circles that just hold them.
local function bodies()
  local circles, capsules = {}, {}
  for i = 1, COUNT do
    local x, y = INPUT.at(random.between(1, ACROSS + 1), random.between(1, ACROSS + 1))
    local radius = random.between(10, 25)
    local dx, dy = random.heading(radius)
    circles[i], capsules[i] = geom2d.circle(x, y, 2 * radius), geom2d.capsule(x - dx, y - dy, x + dx, y + dy, radius)
  end
  return circles, capsules
end

local LOOP = [[
local f, as, bs, dx, dy = ...
local result
for j = 1, #bs do
  local b = bs[j]
  for i = 1, #as do result = %s end
end
return result]]

local function race(name, call, f, round, others)
  local dx, dy = random.heading(50)
  local best = measure.best(lists.map(round, function(as)
    local loop = measure.compile(LOOP:format(call))
    return measure.timer(#as * #others, function() loop(f, as, others, dx, dy) end, 0.01)
  end))
  report.amount(("%-22s%s%s"):format(name, report.duration(best[1]), report.duration(best[2])), best[2] / best[1],
    "times", GOAL)
end

report.begin()
local round = { bodies() }
local targets = lists.map(inputs.FORMS, function(form)
  return { name = form.name, shapes = inputs.shapes(INPUT, form, form.large and 4 or OTHERS, ACROSS) }
end)
targets[#targets + 1] = { name = "capsule", shapes = { lists.unpack(select(2, bodies()), 1, OTHERS) } }

report.heading "intersects: a circle, a capsule, and the ratio"
for _, target in ipairs(targets) do race(target.name, "f(as[i], b)", geom2d.intersects, round, target.shapes) end
report.heading "sweep: a circle, a capsule, and the ratio"
for _, target in ipairs(targets) do race(target.name, "f(as[i], dx, dy, b)", geom2d.sweep, round, target.shapes) end
