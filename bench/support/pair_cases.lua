-- The catalogue's rows for every verb on every pair of shapes that it takes.
local geom2d = require "geom2d"
local cases = require "bench.support.cases"
local inputs = require "bench.support.inputs"
local lists = require "bench.support.lists"

-- Enough small pairs that the processor cannot learn their branches by heart.
local SMALL_COUNT, MIXED_COUNT, LARGE_COUNT = 1000, 100, 8

local function always(_, _) return true end
local function moves(a, _) return a.mover end
local function bounded(a, b) return not (a.endless or b.endless) end

local VERBS = {
  { name = "intersects", code = "f(a, b)", takes = always },
  { name = "within", code = "f(a, b, cs[i])", takes = always, tolerance = true },
  { name = "contains", code = "f(a, b)", takes = always },
  { name = "intersections", code = "f(a, b, out)", takes = always, list = true },
  { name = "distance", code = "f(a, b)", takes = always },
  { name = "raycast", code = "f(a, b)", takes = function(a, _) return a.cast end },
  { name = "penetration", code = "f(a, b)", takes = bounded, slow = true },
  { name = "sweep", code = "local c = cs[i]; f(a, c[1], c[2], b)", takes = moves, slow = true },
  { name = "relate", code = "f(a, b)", takes = function(a, b) return a.kind == "segment" and a == b end },
}

local function draw(input, form)
  return inputs.shapes(input, form, form.large and LARGE_COUNT or SMALL_COUNT, 4)
end

local firsts, seconds, steps = cases.cached(draw), cases.cached(draw), cases.cached(inputs.steps)

local function cycled(list, count)
  return lists.of(count, function(i) return list[(i - 1) % #list + 1] end)
end

local function case(verb, a, b)
  local count = SMALL_COUNT
  if a.large or b.large then count = (verb.slow or a.large == b.large) and LARGE_COUNT or MIXED_COUNT end
  return {
    name = ("%s %s %s"):format(verb.name, a.name, b.name),
    code = verb.code,
    small_pair = not (a.large or b.large or verb.list),
    data = function(input)
      local offsets = steps(input, count)
      return {
        f = geom2d[verb.name],
        a = cycled(firsts(input, a), count),
        b = cycled(seconds(input, b), count),
        c = verb.tolerance and lists.map(offsets, function(step) return math.abs(step[1]) / 2 end) or offsets,
      }
    end,
  }
end

---@type bench.Case[]
local rows = {}
for _, verb in ipairs(VERBS) do
  for _, a in ipairs(inputs.FORMS) do
    for _, b in ipairs(inputs.FORMS) do
      if verb.takes(a, b) then rows[#rows + 1] = case(verb, a, b) end
    end
  end
end
return rows
