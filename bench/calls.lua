-- One call of geom2d against the inexact formula in plain Lua, and the size of each shape.
-- Lua 5.4 and LuaJIT each have goals of their own. LuaJIT compiles both the formula and the call.
local geom2d = require "geom2d"
local formulas = require "bench.support.formulas"
local inputs = require "bench.support.inputs"
local lists = require "bench.support.lists"
local measure = require "bench.support.measure"
local random = require "bench.support.random"
local report = require "bench.support.report"

local COUNT, PASSES = 2000, 100

local jit = rawget(_G, "jit")

---@alias bench.Goals { lua54: number?, luajit: number? }

---@param goals bench.Goals?
---@return number?
local function goal_here(goals)
  return goals and (jit and goals.luajit or report.on_lua54(goals.lua54))
end

local function uniform() return random.between(0, 100) end
local function small(field) return random.between(0, field:find "[rwh]" and 30 or 100) end
local function on_tiles() return 32.0 * random.whole(0, 3) end
local SCENES = { [small] = ", small", [on_tiles] = " on tiles" }

-- Equal shapes for the two sides: userdata, and tables whose one method is `formula`.
local function shapes(kind, coordinate, formula)
  local fields, class = inputs.FIELDS[kind], { __index = { intersects = formula } }
  local both = { ours = {}, theirs = {} }
  for i = 1, COUNT do
    local values, plain = lists.map(fields, coordinate), setmetatable({}, class)
    for k, field in ipairs(fields) do plain[field] = values[k] end
    both.ours[i], both.theirs[i] = geom2d[kind](lists.unpack(values)), plain
  end
  return both
end

-- LuaJIT would leave out work whose result is not used, so there the timed loop counts its hits.
local LOOP = [[
local f, as, bs, passes, count = ...
local hits, x, y = 0
for j = 1, passes do
  local b = bs[j]
  for i = 1, count do %s end
end
return hits, x, y]]

local function side(call, f, as, bs, passes, count)
  local counting = measure.compile(LOOP:format("if " .. call .. " then hits = hits + 1 end"))
  local timed = jit and counting or measure.compile(LOOP:format("x, y = " .. call))
  local hits = counting(f, as, bs, passes, count)
  return measure.timer(passes * count, function() timed(f, as, bs, passes, count) end), hits
end

local function race(row)
  local call, passes, count = row.call or "f(as[i], b)", row.passes or PASSES, row.count or COUNT
  if jit then jit.flush() end -- so that no row runs in another's traces
  local ours, our_hits = side(call, row.ours, row.a.ours, row.b.ours, passes, count)
  local theirs, their_hits = side(call, row.theirs, row.a.theirs, row.b.theirs, passes, count)
  if not row.formula_errs then report.agree(row.name, our_hits, their_hits) end
  local best = measure.best { ours, theirs }
  report.ratio(row.name, best[1], row.rival or "formula", best[2], goal_here(row.goal))
end

local function race_intersects(first, second, coordinate, formula, goal, method_goal)
  local row = {
    name = ("intersects %s %s%s"):format(first, second, SCENES[coordinate] or ""),
    ours = geom2d.intersects,
    theirs = formula,
    a = shapes(first, coordinate, formula),
    b = shapes(second, coordinate, formula),
    goal = goal,
    formula_errs = coordinate == on_tiles,
  }
  race(row)
  row.name, row.call, row.goal = "  as a method", "as[i]:intersects(b)", method_goal
  race(row)
end

local function race_field(goal)
  local segments = shapes("segment", uniform)
  race { name = "reading a field", rival = "table", call = "as[i].x1 > 50", a = segments, b = segments, goal = goal }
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
race_intersects("segment", "segment", uniform, formulas.segments_meet, { lua54 = 2, luajit = 1.5 },
  { lua54 = 1.8, luajit = 1.5 })
race_intersects("segment", "segment", on_tiles, formulas.segments_meet, { lua54 = 1.5 })
race_intersects("segment", "circle", uniform, formulas.segment_meets_circle, { lua54 = 2 })
race_intersects("segment", "circle", small, formulas.segment_meets_circle, { luajit = 1 })
race_intersects("circle", "circle", uniform, formulas.circles_meet)
race_intersects("rect", "rect", uniform, formulas.rects_meet, { lua54 = 1.25 })
race_intersects("rect", "rect", small, formulas.rects_meet, { luajit = 1.5 })
race_field { luajit = 0.5 }
race_numbers("segment_segment", 8, { lua54 = 1.1 })
race_numbers("segment_circle", 7)
race_numbers("ray_circle", 7)
race_contains(8, 5, { lua54 = 4, luajit = 1.5 })
race_contains(2000, 1, { lua54 = 200 })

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
