-- Where things go in each of Tiled's orientations.
--
-- There are three sets of coordinates. Objects are stored on the *ground*. Tiled projects that to the
-- *screen*, where it turns objects, offsets layers and draws the pictures of tiles. The *world* is one of
-- the two, as the caller chooses. They differ only on isometric and oblique maps.
local affine = require "geom2d.tiled.affine"
local fields = require "geom2d.tiled.fields"
local figures = require "geom2d.tiled.figures"
local geom2d = require "geom2d"

---@class (private) geom2d.tiled.View
---@field orientation string
---@field is_ground boolean Whether the world is the ground.
---@field projection geom2d.tiled.Affine From the ground to the screen.
---@field from_ground geom2d.tiled.Affine To the world.
---@field from_screen geom2d.tiled.Affine To the world, for directions.

---The cells of a tile layer. Their corners are whole or half pixels, so neighbours share them exactly.
---@class (private) geom2d.tiled.Grid
---@field origin fun(column: integer, row: integer): number, number A cell's place in the world.
---@field cell geom2d.Solid Its shape, from that place.
---@field foot_x number The bottom left corner of its picture, from that place and on the screen.
---@field foot_y number
---@field width number Its size on the screen.
---@field height number

local ORIENTATIONS = fields.words "orthogonal isometric oblique staggered hexagonal"

local grid = {}

---For a map whose cells are parallelograms: from columns and rows to the screen, and a cell's size on the ground.
---@param map table
---@param orientation string
---@return geom2d.tiled.Affine lattice, number width, number height
local function lattice_of(map, orientation)
  local w, h = fields.size(map, "tilewidth"), fields.size(map, "tileheight")
  if orientation == "isometric" then
    return affine.new(w / 2, h / 2, -w / 2, h / 2, math.floor(fields.number(map, "height", 0) * w / 2), 0), h, h
  elseif orientation == "oblique" then
    return affine.new(w, fields.number(map, "skewy", 0), fields.number(map, "skewx", 0), h), w, h
  end
  return affine.scale(w, h), w, h
end

---@param map table
---@param is_ground boolean
---@return geom2d.tiled.View
function grid.view(map, is_ground)
  local orientation, projection = fields.choice(map, "orientation", ORIENTATIONS, "orthogonal"), affine.IDENTITY
  if orientation == "isometric" or orientation == "oblique" then
    local m, w, h = lattice_of(map, orientation)
    projection = affine.new(m.ux / w, m.uy / w, m.vx / h, m.vy / h, m.dx, m.dy)
  end
  local inverse = projection:linear_inverse() or fields.fail("its skew leaves its cells no area")
  return {
    orientation = orientation,
    is_ground = is_ground,
    projection = projection,
    from_ground = is_ground and affine.IDENTITY or projection,
    from_screen = is_ground and inverse or affine.IDENTITY,
  }
end

---What is added to a layer's positions in the world: its offset, and the option `origin`.
---@param reading geom2d.tiled.Reading
---@param layer geom2d.tiled.Layer
---@return number dx, number dy
function grid.offset(reading, layer)
  local dx, dy = reading.view.from_screen:apply(layer.dx, layer.dy)
  return dx + reading.options.origin.x, dy + reading.options.origin.y
end

---From an object's own coordinates to the world.
---@param view geom2d.tiled.View
---@param object table
---@param is_upright boolean Whether it faces the viewer, as tiles and text do, and does not lie on the ground.
---@return geom2d.tiled.Affine
function grid.placing(view, object, is_upright)
  local shift = affine.shift(view.from_ground:apply(fields.number(object, "x"), fields.number(object, "y")))
  local degrees = fields.number(object, "rotation", 0)
  if is_upright then
    return shift * view.from_screen * affine.turn(degrees)
  elseif degrees == 0 then -- to the screen and back would round
    return shift * view.from_ground:linear()
  end
  return shift * view.from_screen * affine.turn(degrees) * view.projection:linear()
end

---@param map table
---@param view geom2d.tiled.View
---@return geom2d.tiled.Grid
local function parallelograms(map, view)
  local screen, w, h = lattice_of(map, view.orientation)
  local lattice = view.is_ground and affine.scale(w, h) or screen
  return {
    origin = function(column, row)
      return lattice:apply(column, row)
    end,
    cell = figures.shape(figures.box("tile", 1, 1), lattice:linear()) --[[@as geom2d.Solid]],
    foot_x = screen.vx,
    foot_y = map.tileheight,
    width = map.tilewidth,
    height = map.tileheight,
  }
end

---Hexagons, in which every other row or column is shifted by half a cell. A staggered map's have two sides
---of length 0. Tiled rounds the slanted sides down to whole pixels.
---@param map table
---@param view geom2d.tiled.View
---@return geom2d.tiled.Grid
local function hexagons(map, view)
  local width, height = fields.size(map, "tilewidth"), fields.size(map, "tileheight")
  local shifts_columns = fields.choice(map, "staggeraxis", { x = true, y = false }, "y")
  local parity = fields.choice(map, "staggerindex", { odd = 1, even = 0 }, "odd")
  local side = view.orientation == "hexagonal" and fields.number(map, "hexsidelength", 0) or 0
  local side_x, side_y = shifts_columns and side or 0, shifts_columns and 0 or side
  local x1, y1 = math.floor((width - side_x) / 2), math.floor((height - side_y) / 2)
  local x2, y2 = x1 + side_x, y1 + side_y
  local x3, y3 = x2 + x1, y2 + y1
  if x2 <= 0 or y2 <= 0 or x3 <= 0 or y3 <= 0 then
    fields.fail("its cells have no area")
  end
  return {
    origin = function(column, row)
      if shifts_columns then
        return column * x2, row * y3 + (column % 2 == parity and y2 or 0)
      end
      return column * x3 + (row % 2 == parity and x2 or 0), row * y2
    end,
    cell = geom2d.polygon { x1, 0, x2, 0, x3, y1, x3, y2, x2, y3, x1, y3, 0, y2, 0, y1 },
    foot_x = 0,
    foot_y = y3,
    width = width,
    height = height,
  }
end

---@param map table
---@param view geom2d.tiled.View
---@return geom2d.tiled.Grid
function grid.new(map, view)
  local is_staggered = view.orientation == "staggered" or view.orientation == "hexagonal"
  return fields.within("the map", is_staggered and hexagons or parallelograms, map, view)
end

return grid
