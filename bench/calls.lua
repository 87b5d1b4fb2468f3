-- One call of geom2d against the inexact formula in plain Lua, and the size of each shape.
-- The goals are for Lua 5.4. Under LuaJIT the formula is compiled and the call into C is not.
local geom2d = require "geom2d"
local formulas = require "bench.support.formulas"
local inputs = require "bench.support.inputs"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"

local COUNT, PASSES = 2000, 100

local function uniform() return random.between(0, 100) end
local function on_tiles() return 32.0 * random.whole(0, 3) end

-- Equal shapes for the two sides: userdata, and tables whose one method is `formula`.
local function shapes(kind, coordinate, formula)
  local fields, class = inputs.FIELDS[kind], { __index = { intersects = formula } }
  local both = { ours = {}, theirs = {} }
  for i = 1, COUNT do
    local values, plain = lists.of(#fields, coordinate), setmetatable({}, class)
    for k, field in ipairs(fields) do plain[field] = values[k] end
    both.ours[i], both.theirs[i] = geom2d[kind](lists.unpack(values)), plain
  end
  return both
end

-- The last result is returned so that LuaJIT cannot leave out the work.
local LOOP = [[
local f, as, bs, passes, count = ...
local hits, x, y = 0
for j = 1, passes do
  local b = bs[j]
  for i = 1, count do %s end
end
return hits, x, y]]

local function side(call, f, as, bs, passes, count)
  local timed = measure.compile(LOOP:format("x, y = " .. call))
  local hits = measure.compile(LOOP:format("if " .. call .. " then hits = hits + 1 end"))(f, as, bs, passes, count)
  return measure.timer(passes * count, function() timed(f, as, bs, passes, count) end), hits
end

local function race(row)
  local call, passes, count = row.call or "f(as[i], b)", row.passes or PASSES, row.count or COUNT
  local ours, our_hits = side(call, row.ours, row.a.ours, row.b.ours, passes, count)
  local theirs, their_hits = side(call, row.theirs, row.a.theirs, row.b.theirs, passes, count)
  if not row.formula_errs then report.agree(row.name, our_hits, their_hits) end
  local best = measure.best { ours, theirs }
  report.ratio(row.name, best[1], "formula", best[2], report.on_lua54(row.goal))
end

local function race_intersects(first, second, coordinate, formula, goal)
  local row = {
    name = ("intersects %s %s%s"):format(first, second, coordinate == on_tiles and " on tiles" or ""),
    ours = geom2d.intersects,
    theirs = formula,
    a = shapes(first, coordinate, formula),
    b = shapes(second, coordinate, formula),
    goal = goal,
    formula_errs = coordinate == on_tiles,
  }
  race(row)
  row.name, row.call, row.goal = "  as a method", "as[i]:intersects(b)", nil
  race(row)
end

local function race_numbers(name, arity, goal)
  local count = COUNT * PASSES
  local numbers = lists.of(count + arity, uniform)
  local arguments = lists.of(arity, function(k) return k == 1 and "as[i]" or ("as[i + %d]"):format(k - 1) end)
  local both = { ours = numbers, theirs = numbers }
  race { name = name, ours = geom2d[name], theirs = formulas[name], a = both, b = both, goal = goal,
    call = "f(" .. table.concat(arguments, ", ") .. ")", passes = 1, count = count }
end

-- A ring with seven lobes and a rough edge, which covers half of the square that the points fill.
local function race_contains(corners, passes, goal)
  local ring = lists.joined(lists.of(corners, function(k)
    local angle = 2 * math.pi * k / corners
    local radius = random.between(40, 41) + 9 * math.sin(7 * angle)
    return { 50 + radius * math.cos(angle), 50 + radius * math.sin(angle) }
  end))
  local function repeated(value) return lists.of(passes, function() return value end) end
  race { name = ("contains %d-gon point"):format(corners), ours = geom2d.contains, theirs = formulas.ring_contains,
    a = shapes("point", uniform), b = { ours = repeated(geom2d.polygon(ring)), theirs = repeated(ring) },
    call = "f(b, as[i])", passes = passes, goal = goal }
end

report.begin()
report.heading "For each call, with the loop around it"
race_intersects("segment", "segment", uniform, formulas.segments_meet, 2)
race_intersects("segment", "segment", on_tiles, formulas.segments_meet, 1.5)
race_intersects("segment", "circle", uniform, formulas.segment_meets_circle, 2)
race_intersects("circle", "circle", uniform, formulas.circles_meet)
race_intersects("rect", "rect", uniform, formulas.rects_meet, 1.25)
race_numbers("segment_segment", 8, 1.1)
race_numbers("segment_circle", 7)
race_numbers("ray_circle", 7)
race_contains(8, 5, 4)
race_contains(2000, 1, 200)

report.heading "For each shape"
local BYTE_GOALS = { point = 56, segment = 72 }
for _, form in ipairs(inputs.FORMS) do
  local shape = inputs.shapes(inputs.ALL[1], form, 1, 4)[1]
  local copies = lists.of(100, function() return shape end)
  local function copy()
    for i = 1, #copies do copies[i] = shape:clone() end
  end
  for _ = 1, 10 do copy() end -- LuaJIT counts its traces as memory
  local bytes = measure.allocated(copy)
  report.amount(form.name, math.floor(bytes / #copies + 0.5), "bytes", report.on_lua54(BYTE_GOALS[form.name]))
end
