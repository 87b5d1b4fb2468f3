-- The catalogue's rows for every call on a world, with 20 walls and with 10,000.
local geom2d = require "geom2d"
local cases = require "bench.support.cases"
local inputs = require "bench.support.inputs"
local lists = require "bench.support.lists"
local random = require "bench.support.random"
local scenes = require "bench.support.scenes"

local PROBES = 200

local levels = cases.cached(function(input, size)
  local walls, across
  repeat walls, across = inputs.level(input, size) until #walls > 0
  return { walls = walls, across = across, world = scenes.world(walls) }
end)

-- Each kind of data takes a level; the calls that change a world get one of their own.

local function whole(level)
  return { world = level.world, a = { lists.joined(level.walls) } }
end

local function items(level, input)
  local picked = lists.of(PROBES, function() return random.whole(1, #level.walls) end)
  local shapes = lists.map(picked, function(item) return scenes.segment(level.walls[item]) end)
  return { world = scenes.world(level.walls), a = picked, b = shapes, c = inputs.steps(input, PROBES) }
end

local function probes(level, input, form)
  local count = form.large and 12 or PROBES
  local shapes = inputs.shapes(input, form, count, level.across)
  return { world = level.world, a = shapes, b = inputs.steps(input, count), f = function() return true end }
end

local function guests(level, input, form)
  local data = probes(level, input, form)
  data.world = scenes.world(level.walls)
  return data
end

local function movers(level, input, form)
  local data = guests(level, input, form)
  for _, shape in ipairs(data.a) do data.world:add(shape, shape, 2) end
  return data
end

local function views(level, input, form)
  local data = probes(level, input, form)
  local reach = input.at(8, 8)
  data.b = lists.map(data.a, function(eye) return geom2d.rect(eye.x - reach, eye.y - reach, 2 * reach, 2 * reach) end)
  return data
end

local function with_table(make)
  return function(level, input, form)
    local data = make(level, input, form)
    data.f = { bounce = 1, except = 1 }
    return data
  end
end

local function any_form() return true end
local function bounded(form) return not form.endless end
local function cast(form) return form.cast end
local function mover(form) return form.mover end
local function only(name) return function(form) return form.name == name end end

-- The name, the code, the data and, if there is a row for each form of shape, which forms.
local CALLS = {
  { "items", "world:items(out)", whole },
  { "pairs", "world:pairs(nil, nil, out)", whole },
  { "pairs with masks", "world:pairs(1, 1, out)", whole },
  { "segment_pairs", "geom2d.segment_pairs(a, nil, out)", whole },
  { "segment_pairs with a tolerance", "geom2d.segment_pairs(a, 0.01, out)", whole },
  { "#", "local _ = #world", items },
  { "has", "world:has(a)", items },
  { "shape", "world:shape(a)", items },
  { "position", "world:position(a)", items },
  { "update", "world:update(a, b)", items },
  { "translate", "local c = cs[i]; world:translate(a, sign * c[1], sign * c[2])", items },
  { "add and remove", "world:add(a, a); world:remove(a)", guests, bounded },
  { "query", "world:query(a, nil, out)", probes, any_form },
  { "query with a function", "world:query(a, f, out)", probes, only "rect" },
  { "any", "world:any(a)", probes, any_form },
  { "nearest", "world:nearest(a)", probes, any_form },
  { "raycast", "world:raycast(a)", probes, cast },
  { "raycast with a function", "world:raycast(a, f)", probes, cast },
  { "raycast with a table", "world:raycast(a, f)", with_table(probes), cast },
  { "raycast_all", "world:raycast_all(a, nil, out)", probes, cast },
  { "sweep", "world:sweep(a, b[1], b[2])", probes, mover },
  { "move", "world:move(a, sign * b[1], sign * b[2], 1)", movers, mover },
  { "move with hits", "world:move(a, sign * b[1], sign * b[2], 1, out)", movers, only "rect" },
  { "move with a table", "world:move(a, sign * b[1], sign * b[2], f)", with_table(movers), only "rect" },
  { "bounce", "world:bounce(a)", probes, only "segment" },
  { "visibility", "world:visibility(a, b, nil, out)", views, only "point" },
}

---@type bench.Case[]
local rows = { { name = "world constructor", code = "geom2d.world()", data = function()
  return { a = lists.of(PROBES, tostring) }
end } }

local function add(call, size, form)
  rows[#rows + 1] = {
    name = ("world%d %s%s"):format(size, call[1], form and " " .. form.name or ""),
    code = call[2],
    data = function(input) return call[3](levels(input, size), input, form) end,
  }
end

for _, size in ipairs { 20, 10000 } do
  for _, call in ipairs(CALLS) do
    if call[4] then
      for _, form in ipairs(inputs.FORMS) do
        if call[4](form) then add(call, size, form) end
      end
    else
      add(call, size)
    end
  end
end

return rows
