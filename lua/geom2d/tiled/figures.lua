-- The outlines that Tiled draws, and the shapes that they become once they are put in their place.
local affine = require "geom2d.tiled.affine"
local fields = require "geom2d.tiled.fields"
local geom2d = require "geom2d"

---@alias geom2d.tiled.Form "rectangle"|"ellipse"|"capsule"|"polygon"|"polyline"|"point"|"text"|"tile"

---An outline in its own coordinates: a box from the origin to `width, height`, or a flat list of vertices.
---@class (private) geom2d.tiled.Figure
---@field form geom2d.tiled.Form
---@field width number
---@field height number
---@field vertices? number[]

-- With this many chords in a quarter of an arc, they stray by under 0.5% of its radius.
local DEFAULT_CHORDS = 8
-- A tolerance that needs more is refused. These stray by a billionth of the radius.
local MOST_CHORDS = 2 ^ 15

local figures = {}

---@param form geom2d.tiled.Form
---@param width number
---@param height number
---@return geom2d.tiled.Figure
function figures.box(form, width, height)
  return { form = form, width = width, height = height }
end

-- JSON has a field of one of these names where Lua has `shape`, and neither for a rectangle.
local MARKED_FORMS = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }

local FORMS = fields.words("rectangle " .. table.concat(MARKED_FORMS, " "))

---The form that an object's fields state, if they state one.
---@param object table
---@return geom2d.tiled.Form?
function figures.stated_form(object)
  if object.shape ~= nil then
    return fields.choice(object, "shape", FORMS, "rectangle")
  end
  for _, form in ipairs(MARKED_FORMS) do
    if object[form] then
      return form
    end
  end
end

---The figure of an object that is not a tile.
---@param object table
---@return geom2d.tiled.Figure
function figures.read(object)
  local form = figures.stated_form(object) or "rectangle"
  if form == "point" then
    return figures.box(form, 0, 0)
  elseif form ~= "polygon" and form ~= "polyline" then
    return figures.box(form, fields.number(object, "width"), fields.number(object, "height"))
  elseif type(object[form]) ~= "table" then
    fields.fail("its %s is not a list of points", form)
  end
  local vertices = {}
  for i, point in ipairs(fields.list(object, form)) do
    vertices[2 * i - 1], vertices[2 * i] = fields.number(point, "x"), fields.number(point, "y")
  end
  if not vertices[1] then
    fields.fail("its %s has no points", form)
  end
  return { form = form, width = 0, height = 0, vertices = vertices }
end

---@param vertices number[]
---@param placing geom2d.tiled.Affine
---@return number[]
local function placed(vertices, placing)
  local result = {}
  for i = 1, #vertices, 2 do
    local x, y = placing:apply(vertices[i], vertices[i + 1])
    if x - x ~= 0 or y - y ~= 0 then
      fields.fail("it is too large for a double")
    end
    result[i], result[i + 1] = x, y
  end
  return result
end

---@param w number
---@param h number
---@param placing geom2d.tiled.Affine
---@return geom2d.Bounded
local function box_shape(w, h, placing)
  local v = placed({ 0, 0, w, 0, w, h, 0, h }, placing)
  if w == 0 and h == 0 then
    return geom2d.point(v[1], v[2])
  elseif w == 0 or h == 0 then
    return geom2d.segment(v[1], v[2], v[5], v[6])
  elseif placing:keeps_boxes() then
    local width, height = placing:linear():apply(w, h)
    return geom2d.rect(math.min(v[1], v[5]), math.min(v[2], v[6]), math.abs(width), math.abs(height))
  end
  return geom2d.polygon(v)
end

---The outline of a box whose corners are quarters of an ellipse with the radii `rx, ry`.
---@param w number
---@param h number
---@param rx number
---@param ry number
---@param chords integer In each quarter.
---@return number[]
local function rounded_outline(w, h, rx, ry, chords)
  local vertices = {}
  for quarter, centre in ipairs { { w - rx, h - ry }, { rx, h - ry }, { rx, ry }, { w - rx, ry } } do
    for i = 0, chords do
      local direction = affine.turn(90 * (quarter - 1 + i / chords))
      vertices[#vertices + 1] = centre[1] + rx * direction.ux
      vertices[#vertices + 1] = centre[2] + ry * direction.uy
    end
  end
  return vertices
end

---An ellipse or a capsule. It stays round unless `placing` stretches it.
---@param figure geom2d.tiled.Figure
---@param placing geom2d.tiled.Affine
---@param tolerance? number
---@return geom2d.Solid
local function rounded_shape(figure, placing, tolerance)
  local w, h = math.abs(figure.width), math.abs(figure.height)
  placing = placing * affine.scale(figure.width / w, figure.height / h)
  local rx, ry = w / 2, h / 2
  if figure.form == "capsule" then
    rx, ry = math.min(rx, ry), math.min(rx, ry)
  end
  local arc = placing:linear() * affine.scale(rx, ry)
  if arc:keeps_circles() then
    local v, r = placed({ rx, ry, w - rx, h - ry }, placing), geom2d.point(placed({ 1, 0 }, arc)):length()
    return v[1] == v[3] and v[2] == v[4] and geom2d.circle(v[1], v[2], r) or geom2d.capsule(v[1], v[2], v[3], v[4], r)
  end
  local chords = DEFAULT_CHORDS
  if tolerance then -- a chord over the angle a strays by under radius * a^2 / 8
    local radius = math.sqrt(arc.ux ^ 2 + arc.uy ^ 2 + arc.vx ^ 2 + arc.vy ^ 2) -- no less than the longest one
    chords = math.ceil(math.max(1, math.pi / 2 * math.sqrt(radius / (8 * tolerance))))
  end
  if chords > MOST_CHORDS then
    fields.fail("its curve needs over %d vertices to be within the tolerance of %g", 4 * MOST_CHORDS, tolerance)
  end
  return geom2d.polygon(placed(rounded_outline(w, h, rx, ry, chords), placing))
end

---A polygon or a polyline. Tiled keeps one whose author has deleted all but one or two of its points.
---@param form geom2d.tiled.Form
---@param vertices number[]
---@return geom2d.Bounded
local function outline_shape(form, vertices)
  if #vertices == 2 then
    return geom2d.point(vertices[1], vertices[2])
  end
  return form == "polygon" and #vertices > 4 and geom2d.polygon(vertices) or geom2d.polyline(vertices)
end

---The simplest shape that a figure is after `placing`.
---@param figure geom2d.tiled.Figure
---@param placing geom2d.tiled.Affine
---@param tolerance? number How far chords may stray from an arc.
---@return geom2d.Bounded
function figures.shape(figure, placing, tolerance)
  if figure.vertices then
    return outline_shape(figure.form, placed(figure.vertices, placing))
  elseif (figure.form == "ellipse" or figure.form == "capsule") and figure.width ~= 0 and figure.height ~= 0 then
    return rounded_shape(figure, placing, tolerance)
  end
  return box_shape(figure.width, figure.height, placing)
end

return figures
