-- The catalogue's rows for constructors, fields, methods, operators and the plain-number functions.
local geom2d = require "geom2d"
local inputs = require "bench.support.inputs"
local lists = require "bench.support.lists"

local FIELDS = inputs.FIELDS

-- In the code, `a` and `b` are shapes of one form, and `cs[i]` holds the arguments that made `a`.
local COMMON = {
  { ".kind", "local _ = a.kind" },
  { " == another", "local _ = a == b" },
  { " tostring", "tostring(a)" },
  { " geom2d.type", "geom2d.type(a)" },
  { ":clone", "a:clone()" },
  { ":unpack", "a:unpack()" },
  { ":bounds", "a:bounds()" },
  { ":translate", "a:translate(sign, sign)" },
}
local AT, ROTATE = { ":at", "a:at(0.3)" }, { ":rotate", "a:rotate(sign)" }
local LENGTH, VERTICES = { ":length", "a:length()" }, { ":vertices", "a:vertices(out)" }
local OWN = {
  point = {
    ROTATE,
    LENGTH,
    { " + point", "local _ = a + b" },
    { " - point", "local _ = a - b" },
    { " * number", "local _ = a * 3" },
    { " / number", "local _ = a / 3" },
    { " negated", "local _ = -a" },
    { ":dot", "a:dot(b)" },
    { ":cross", "a:cross(b)" },
    { ":normalized", "a:normalized()" },
    { ":rotated", "a:rotated(1)" },
    { " from a point", "f(a)" },
    { " from {x, y}", "f(cs[i])" },
  },
  segment = { ROTATE, AT, LENGTH },
  ray = { ROTATE, AT },
  line = { ROTATE, AT },
  circle = { ROTATE },
  rect = {},
  polyline = { ROTATE, VERTICES },
  polygon = {
    ROTATE,
    VERTICES,
    { ":area", "a:area()" },
    { ":centroid", "a:centroid()" },
    { ":is_convex", "a:is_convex()" },
    { ":is_simple after a move", "a:translate(0, 0):is_simple()" }, -- it is remembered until then
  },
}

local function spread(list, count)
  return table.concat(lists.of(count, function(k) return ("%s[%d]"):format(list, k) end), ", ")
end

local function calls_of(kind)
  local fields = FIELDS[kind] or {}
  local arguments = spread("c", math.max(#fields, 1))
  local calls = {
    { " constructor", "local c = cs[i]; f(" .. arguments .. ")" },
    { ":set", "local c = cs[i]; a:set(" .. arguments .. ")" },
  }
  for k, field in ipairs(fields) do
    calls[#calls + 1] = { "." .. field, "local _ = a." .. field }
    calls[#calls + 1] = { "." .. field .. " assigned", ("a.%s = cs[i][%d]"):format(field, k) }
  end
  return lists.joined { calls, COMMON, OWN[kind] }
end

local function arguments_of(shape) return { shape:unpack() } end

---@type bench.Case[]
local rows = {}
local forms = {}

for _, form in ipairs(inputs.FORMS) do
  forms[form.name] = form
  local function data(input)
    local count = form.large and 4 or 500
    local a = inputs.shapes(input, form, count, 4)
    return { f = geom2d[form.kind], a = a, b = inputs.shapes(input, form, count, 4), c = lists.map(a, arguments_of) }
  end
  for _, call in ipairs(calls_of(form.kind)) do
    rows[#rows + 1] = { name = form.name .. call[1], code = call[2], data = data }
  end
end

local function add_plain(name, first, second)
  rows[#rows + 1] = {
    name = name,
    code = ("f(%s, %s)"):format(spread("a", #FIELDS[first]), spread("b", #FIELDS[second])),
    small_pair = true,
    data = function(input)
      local function numbers(kind) return lists.map(inputs.shapes(input, forms[kind], 1000, 4), arguments_of) end
      return { f = geom2d[name], a = numbers(first), b = numbers(second) }
    end,
  }
end

add_plain("segment_segment", "segment", "segment")
add_plain("segment_circle", "segment", "circle")
add_plain("ray_circle", "ray", "circle")

rows[#rows + 1] = {
  name = "orient",
  code = "f(a, b, cs[i])",
  small_pair = true,
  data = function(input)
    local function points() return inputs.shapes(input, forms.point, 1000, 4) end
    return { f = geom2d.orient, a = points(), b = points(), c = points() }
  end,
}

return rows
