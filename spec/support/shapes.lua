-- A description of a shape is its kind and then its constructor's arguments: { "circle", 0, 0, 1 }.
-- Specs make shapes from descriptions, so that the oracles never have to ask geom2d what it holds.
local geom2d = require("geom2d")

local shapes = {}

shapes.unpack = rawget(table, "unpack") or rawget(_G, "unpack")
shapes.kinds = { "point", "segment", "ray", "line", "circle", "capsule", "rect", "polyline", "polygon" }
shapes.bounded_kinds = { "point", "segment", "circle", "rect", "polyline", "polygon" }

function shapes.build(shape)
  return geom2d[shape[1]](shapes.unpack(shape, 2))
end

function shapes.describe(object)
  return { object.kind, object:unpack() }
end

function shapes.is_bounded(shape)
  return shape[1] ~= "ray" and shape[1] ~= "line"
end

function shapes.is_filled(shape)
  return shape[1] == "rect" or shape[1] == "polygon"
end

function shapes.radius(shape)
  return (shape[1] == "circle" or shape[1] == "capsule") and shape[#shape] or 0
end

--- A copy with every number passed through a function.
function shapes.map(value, change)
  if type(value) ~= "table" then
    return type(value) == "number" and change(value) or value
  end
  local copy = {}
  for i, entry in ipairs(value) do
    copy[i] = shapes.map(entry, change)
  end
  return copy
end

function shapes.scaled(value, factor)
  return shapes.map(value, function(x)
    return x * factor
  end)
end

--- The size of the largest finite number in nested lists.
function shapes.magnitude(value)
  local largest = 0
  shapes.map(value, function(x)
    largest = math.abs(x) < math.huge and math.max(largest, math.abs(x)) or largest
  end)
  return largest
end

--- Nested lists as Lua source, with every digit.
function shapes.source(value)
  if type(value) ~= "table" then
    return type(value) == "number" and ("%.17g"):format(value) or ("%q"):format(tostring(value))
  end
  local parts = {}
  for i, entry in ipairs(value) do
    parts[i] = type(entry) == "boolean" and tostring(entry) or shapes.source(entry)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function chains(shape)
  local kind, x, y = shape[1], shape[2], shape[3]
  if kind == "rect" then
    local right, top = x + 0.0 + shape[4], y + 0.0 + shape[5]
    return { { x, y, right, y, right, top, x, top } }
  elseif type(x) == "table" then
    return { shapes.unpack(shape, 2) }
  end
  return { (kind == "segment" or kind == "capsule") and { x, y, shape[4], shape[5] } or { x, y } }
end

--- The edges of a bounded shape, as `{x1, y1, x2, y2, next = index}`. Only a chain that is a single
--- point has an edge without length; a circle or capsule is its core.
function shapes.edges(shape)
  local edges = {}
  for _, chain in ipairs(chains(shape)) do
    local first = #edges + 1
    for i = 1, shapes.is_filled(shape) and #chain or #chain - 2, 2 do
      local j = (i + 1) % #chain + 1
      if chain[i] ~= chain[j] or chain[i + 1] ~= chain[j + 1] then
        edges[#edges + 1] = { chain[i], chain[i + 1], chain[j], chain[j + 1], next = #edges + 2 }
      end
    end
    edges[first] = edges[first] or { chain[1], chain[2], chain[1], chain[2] }
    edges[#edges].next = first
  end
  return edges
end

return shapes
