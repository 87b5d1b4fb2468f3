-- Returns the transcript of every verb and world call on seeded input, one line a call. Results are
-- reproducible, so every build must give the same text.
local geom2d = require "geom2d"
local Inputs = require "spec.hosts.inputs"
local text = require "spec.hosts.text"

local unpack = table.unpack or unpack
local lines = {}

local function note(name, ...)
  lines[#lines + 1] = name .. " " .. text(...)
end

-- A refusal is a result too, but only its cause is the same in every Lua.
local function outcome(ok, ...)
  if ok then
    return ...
  end
  return (...):match("^bad argument.-(%(.*%))$") or error(...)
end

local function call(name, ...)
  note(name, outcome(pcall(geom2d[name], ...)))
end

local function method(object, name, ...)
  note(name, outcome(pcall(object[name], object, ...)))
end

local function one_shape(inputs, shape)
  note("shape", tostring(shape), shape:bounds())
  for _, name in ipairs({ "length", "normalized", "area", "centroid", "is_convex", "is_simple" }) do
    if shape[name] then
      method(shape, name)
    end
  end
  if shape.at then
    method(shape, "at", inputs.random:float(-1, 2))
  end
  method(shape:clone(), "translate", inputs:vector())
  method(shape:clone(), "scale", inputs:size(), inputs:xy())
end

local function two_shapes(inputs, a, b)
  note("pair", a, b, a == b)
  for _, verb in ipairs({ "intersects", "contains", "intersections", "distance", "raycast", "penetration" }) do
    call(verb, a, b)
  end
  call("within", a, b, inputs:size())
  local dx, dy = inputs:vector()
  call("sweep", a, dx, dy, b)
end

local function plain_numbers(inputs)
  local numbers = inputs:vertices(4)
  local x1, y1, x2, y2, x3, y3, x4, y4 = unpack(numbers)
  call("segment_segment", unpack(numbers))
  call("relate", geom2d.segment(x1, y1, x2, y2), geom2d.segment(x3, y3, x4, y4))
  call("orient", x1, y1, x2, y2, x3, y3)
  call("segment_circle", x1, y1, x2, y2, x3, y3, inputs:size())
  call("ray_circle", x1, y1, x2 - x1, y2 - y1, x3, y3, inputs:size())
  method(geom2d.point(x1, y1), "dot", x2, y2)
  method(geom2d.point(x1, y1), "cross", x2, y2)
end

local ANSWERS = { "slide", "slide", "bounce", "cross", false, "stop", true }

-- Filters write to the transcript, so the order in which they are asked counts.
local function filter(item, ...)
  note("asked", item, ...)
  return ANSWERS[item % #ANSWERS + 1]
end

local function ask_world(inputs, world, which)
  local shape, segment = inputs:shape(Inputs.KINDS), inputs:shape("segment")
  for _, name in ipairs({ "query", "any", "nearest" }) do
    method(world, name, shape, which)
  end
  for _, name in ipairs({ "raycast", "raycast_all" }) do
    method(world, name, segment, which)
    method(world, name, inputs:shape("ray"), which)
  end
  local dx, dy = inputs:vector()
  method(world, "sweep", inputs:shape(Inputs.MOVERS), dx, dy, which)
  method(world, "bounce", segment, which, 12)
end

local function move_and_see(inputs, world, which)
  local hits, dx, dy = {}, inputs:vector()
  world:add(0, inputs:shape(Inputs.MOVERS))
  method(world, "move", 0, dx, dy, which, hits)
  note("hits", hits, world:shape(0))
  world:remove(0)
  local view = inputs:shape("rect")
  method(world, "visibility", view.x + view.w / 2, view.y + view.h / 4, view, which)
end

local function change_world(inputs, world)
  local random = inputs.random
  local items = world:items()
  method(world, "translate", random:pick(items), inputs:vector())
  world:update(random:pick(items), inputs:shape(Inputs.BOUNDED), random:int(0, 7))
  local item = random:pick(items)
  world:remove(item)
  world:add(item, inputs:shape(Inputs.BOUNDED))
  method(world, "position", item)
  method(world, "place", item, inputs:xy())
  method(world:clone(), "shape", item)
end

local function one_world(inputs, world, rounds)
  for round = 1, rounds do
    local which = ({ nil, 3, filter })[round % 3 + 1]
    ask_world(inputs, world, which)
    move_and_see(inputs, world, which)
    change_world(inputs, world)
  end
  method(world, "items")
  method(world, "pairs")
  method(world, "pairs", 1, 6)
end

-- Every shape lies across most of the others.
local function heap(inputs, count)
  local world = geom2d.world()
  for item = 1, count do
    world:add(item, inputs:shape(Inputs.BOUNDED), inputs.random:int(1, 7))
  end
  return world
end

-- Small shapes, enough for a tree of several levels.
local function field(inputs, count)
  local world, coordinates = geom2d.world(), {}
  for item = 1, count do
    local x, y = inputs:xy()
    x, y = x + inputs:length() / 3, y + inputs:length() / 3
    local w, h = inputs:size() / 16, inputs:size() / 16
    local shapes = { geom2d.segment(x, y, x - w, y + h), geom2d.rect(x, y, w, h), geom2d.circle(x, y, w / 2) }
    world:add(item, shapes[item % 3 + 1], inputs.random:int(1, 7))
    for _, number in ipairs({ x, y, x + w, y - h }) do
      coordinates[#coordinates + 1] = number
    end
  end
  call("segment_pairs", coordinates)
  call("segment_pairs", coordinates, inputs:size() / 64)
  return world
end

local AREAS = {
  "capsules", "penetration", "moving", "booleans", "outlines", "triangles", "paths", "copies", "angles", "filters",
  "crowds",
}

for seed, flavour in ipairs(Inputs.FLAVOURS) do
  note(flavour.name)
  local inputs = Inputs.new(flavour, seed)
  for _ = 1, 3 do
    for _, first in ipairs(Inputs.KINDS) do
      one_shape(inputs, inputs:shape(first))
      for _, second in ipairs(Inputs.KINDS) do
        two_shapes(inputs, inputs:shape(first), inputs:shape(second))
        plain_numbers(inputs)
      end
    end
  end
  one_world(inputs, heap(inputs, 10), 18)
  one_world(inputs, field(inputs, 400), 12)
  for _, area in ipairs(AREAS) do
    require("spec.hosts.fingerprint." .. area)({ note = note, call = call, method = method }, Inputs.new(flavour, seed))
  end
end

return table.concat(lines, "\n") .. "\n"
