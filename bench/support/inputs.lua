-- Four kinds of coordinates, and shapes and levels made of each. Everything is drawn on a lattice
-- of cells, which an input then maps to the plane.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local random = require "bench.support.random"
local scenes = require "bench.support.scenes"

local inputs = {}

---@class bench.Input
---@field name string
---@field pick fun(low: integer, high: integer): number a position on the lattice
---@field at fun(i: number, j: number): number, number its place in the plane
---@field level fun(count: integer): number[][], number

local function warped(i, j)
  return 25 * i + 2 * math.sin(0.9 * i + 1.7 * j + 1), 25 * j + 2 * math.sin(1.6 * i - 0.8 * j + 2)
end

local function tiles(i, j) return 32.0 * i, 32.0 * j end

local function tenths(i, j) return i / 10, j / 10 end

---@type bench.Input[]
inputs.ALL = {
  { name = "uniform", pick = random.between, at = warped, level = scenes.scattered }, -- nothing coincides
  { name = "tiles", pick = random.whole, at = tiles, level = scenes.tiled }, -- exact zeros
  { name = "shared", pick = random.whole, at = warped, level = scenes.tiled }, -- shared vertices of 53 bits
  { name = "tenths", pick = random.whole, at = tenths, level = scenes.tiled }, -- nearly collinear, nearly tangent
}

---@type table<string, string[]>
inputs.FIELDS = {
  point = { "x", "y" },
  segment = { "x1", "y1", "x2", "y2" },
  ray = { "x", "y", "dx", "dy" },
  line = { "x1", "y1", "x2", "y2" },
  circle = { "x", "y", "r" },
  rect = { "x", "y", "w", "h" },
}

local OCTAGON = { 1, 0, 2, 0, 3, 1, 3, 2, 2, 3, 1, 3, 0, 2, 0, 1 }
local HORSESHOE = { 0, 0, 3, 0, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3 }

local function placed(input, cells, i, j)
  local vertices = {}
  for k = 1, #cells, 2 do vertices[k], vertices[k + 1] = input.at(i + cells[k], j + cells[k + 1]) end
  return vertices
end

local function two_points(input, i, j)
  local di, dj = input.pick(-3, 3), input.pick(-3, 3)
  if di == 0 and dj == 0 then di = 1 end
  return placed(input, { 1, 1, 1 + di, 1 + dj }, i, j)
end

local function point_and_step(ends)
  return { ends[1], ends[2], ends[3] - ends[1], ends[4] - ends[2] }
end

local function point(input, i, j) return placed(input, { 1, 1 }, i, j) end

local function ray(input, i, j) return point_and_step(two_points(input, i, j)) end

local function circle(input, i, j)
  local x, y, dx, dy = lists.unpack(point_and_step(placed(input, { 1, 1, 1 + input.pick(1, 2), 1 }, i, j)))
  return { x, y, math.sqrt(dx * dx + dy * dy) }
end

local function rect(input, i, j)
  return point_and_step(placed(input, { 0, 0, input.pick(1, 3), input.pick(1, 3) }, i, j))
end

local function octagon(input, i, j) return { placed(input, OCTAGON, i, j) } end

local function horseshoe(input, i, j) return { placed(input, HORSESHOE, i, j) } end

local function coast(input, i, j)
  local cells = lists.map(scenes.coastline(1000, 1.5, 1.5, 2), function(c) return math.floor(c * 256) / 256 end)
  return { placed(input, cells, i, j) }
end

---@class bench.Form
---@field name string
---@field kind string its constructor
---@field draw fun(input: bench.Input, i: number, j: number): any[] the constructor's arguments
---@field large? boolean
---@field endless? boolean
---@field cast? boolean
---@field mover? boolean

---@type bench.Form[]
inputs.FORMS = {
  { name = "point", kind = "point", draw = point },
  { name = "segment", kind = "segment", draw = two_points, cast = true },
  { name = "ray", kind = "ray", draw = ray, cast = true, endless = true },
  { name = "line", kind = "line", draw = two_points, endless = true },
  { name = "circle", kind = "circle", draw = circle, mover = true },
  { name = "rect", kind = "rect", draw = rect, mover = true },
  { name = "polyline8", kind = "polyline", draw = horseshoe },
  { name = "convex8", kind = "polygon", draw = octagon, mover = true },
  { name = "concave8", kind = "polygon", draw = horseshoe },
  { name = "polyline1000", kind = "polyline", draw = coast, large = true },
  { name = "concave1000", kind = "polygon", draw = coast, large = true },
}

--- Shapes of one form, anywhere in a square `across` cells wide.
---@param input bench.Input
---@param form bench.Form
---@param count integer
---@param across integer
---@return any[]
function inputs.shapes(input, form, count, across)
  return lists.of(count, function()
    return geom2d[form.kind](lists.unpack(form.draw(input, input.pick(0, across), input.pick(0, across))))
  end)
end

--- Moves {dx, dy} of up to three cells each way.
---@param input bench.Input
---@param count integer
---@return number[][]
function inputs.steps(input, count)
  return lists.of(count, function() return { lists.unpack(ray(input, 0, 0), 3, 4) } end)
end

--- A level of about `count` walls.
---@param input bench.Input
---@param count integer
---@return number[][] walls, integer across its width in cells
function inputs.level(input, count)
  local walls, side = input.level(count)
  local function to_cells(coordinate) return coordinate / scenes.TILE end
  return lists.map(walls, function(wall) return placed(input, lists.map(wall, to_cells), 0, 0) end),
    math.floor(to_cells(side))
end

return inputs
