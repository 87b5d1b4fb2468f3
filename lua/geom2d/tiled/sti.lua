-- Takes a map that Simple Tiled Implementation (STI) has loaded back to the form in which Tiled exported it.
--
-- STI rewrites the table that it loads. It dissolves groups into their layers, puts tables of tiles in place of gids,
-- moves the vertices of polygons to where it draws them, and sorts objects for drawing. Its code is not needed here.
local affine = require "geom2d.tiled.affine"
local fields = require "geom2d.tiled.fields"
local grid = require "geom2d.tiled.grid"

-- How far a vertex may be off after STI's arithmetic and ours, as a share of the numbers that it went through.
local ROUNDING = 2 ^ -49

local sti = {}

---@param source table
---@return table
local function shallow_copy(source)
  local copy = {}
  for key, value in pairs(source) do
    copy[key] = value
  end
  return copy
end

---A tile layer or a chunk, whose rows of tiles become one list of gids.
---@param chunk table
---@return table
local function with_gids(chunk)
  local copy, rows, width = shallow_copy(chunk), fields.table(chunk, "data"), fields.whole(chunk, "width")
  copy.data = {}
  for y = 1, fields.whole(chunk, "height") do
    local row = rows[y]
    if type(row) ~= "table" then
      fields.fail("it has no row %d of tiles", y)
    end
    for x = 1, width do
      local tile = row[x]
      copy.data[(y - 1) * width + x] = type(tile) == "table" and tile.gid or tile or 0
    end
  end
  return copy
end

---The shortest decimal within a margin of a number. Tiled writes short decimals, so this gives back the very number
---that it wrote, and outlines that met in the editor still meet.
---@param value number
---@param margin number
---@return number
local function shortest_decimal(value, margin)
  local scale = 1.0
  while scale * margin < 1 do
    local decimal = math.floor(value * scale + 0.5) / scale
    if math.abs(decimal - value) <= margin then
      return decimal
    end
    scale = scale * 10
  end
  return value
end

---The points of a polygon or a polyline, from its own `x, y` and before its rotation.
---@param points table[] Where STI draws them.
---@param object table
---@param layer table
---@param projection geom2d.tiled.Affine
---@return table[]
local function own_points(points, object, layer, projection)
  local x, y = layer.offsetx + fields.number(object, "x"), layer.offsety + fields.number(object, "y")
  local left, top = projection:apply(x, y)
  local back = projection:linear_inverse() * affine.turn(-fields.number(object, "rotation", 0))
  local stretch = math.max(math.abs(back.ux) + math.abs(back.vx), math.abs(back.uy) + math.abs(back.vy))
  local own = {}
  for i, point in ipairs(points) do
    local dx, dy = fields.number(point, "x") - left, fields.number(point, "y") - top
    local size = 1 + math.abs(x) + math.abs(y) + stretch * (projection.dx + math.abs(dx) + math.abs(dy))
    local own_x, own_y = back:apply(dx, dy)
    own[i] = { x = shortest_decimal(own_x, size * ROUNDING), y = shortest_decimal(own_y, size * ROUNDING) }
  end
  return own
end

---@param layer table
---@param projection geom2d.tiled.Affine
---@return table[]
local function own_objects(layer, projection)
  local objects, ranks = {}, {}
  for i, object in ipairs(fields.list(layer, "objects")) do
    local copy, form = shallow_copy(object), object.shape
    if form == "polygon" or form == "polyline" then
      copy[form] = own_points(fields.list(object, form), object, layer, projection)
    end
    objects[i], ranks[copy] = copy, { fields.number(object, "id", 2 ^ 32), i }
  end
  if layer.draworder == "topdown" then -- the file's order is lost, but is that of the ids unless the author changed it
    table.sort(objects, function(a, b)
      local first, second = ranks[a], ranks[b]
      return first[1] < second[1] or first[1] == second[1] and first[2] < second[2]
    end)
  end
  return objects
end

---@param map table
---@param layer table
---@param projection geom2d.tiled.Affine
---@return table
local function own_layer(map, layer, projection)
  if layer.type == "objectgroup" then
    local copy = shallow_copy(layer)
    copy.offsetx = fields.number(layer, "offsetx", 0) + fields.number(map, "offsetx", 0)
    copy.offsety = fields.number(layer, "offsety", 0) + fields.number(map, "offsety", 0)
    copy.objects = own_objects(copy, projection)
    return copy
  elseif layer.type ~= "tilelayer" then
    return { type = layer.type }
  end
  local copy = layer.chunks and shallow_copy(layer) or with_gids(layer)
  if layer.chunks then
    copy.chunks = {}
    for i, chunk in ipairs(fields.list(layer, "chunks")) do
      copy.chunks[i] = with_gids(chunk)
    end
  end
  -- Tiled's `x, y` count cells. STI's are pixels, and have all the offsets in them.
  copy.offsetx, copy.offsety, copy.x, copy.y = fields.number(layer, "x", 0), fields.number(layer, "y", 0), 0, 0
  return copy
end

---Puts a layer that STI calls "props.crates" into a group "props", as "crates".
---@param map table
---@param layer table
---@param dotted_name string
local function regroup(map, layer, dotted_name)
  local owner, start = map, 1
  for dot in dotted_name:gmatch("()%.") do
    local name, last = dotted_name:sub(start, dot - 1), owner.layers[#owner.layers]
    if not (last and last.type == "group" and last.name == name) then
      last = { type = "group", name = name, dotted_name = dotted_name:sub(1, dot - 1), layers = {} }
      owner.layers[#owner.layers + 1] = last
    end
    owner, start = last, dot + 1
  end
  layer.name, layer.dotted_name = dotted_name:sub(start), dotted_name
  owner.layers[#owner.layers + 1] = layer
end

---The tilesets, with the properties that their tiles have now. A game changes those in `map.tiles`.
---@param map table
---@return table[]
local function own_tilesets(map)
  local tilesets = {}
  for i, tileset in ipairs(fields.list(map, "tilesets", {})) do
    tilesets[i] = shallow_copy(tileset)
    tilesets[i].tileproperties = {}
  end
  for gid, tile in pairs(fields.table(map, "tiles", {})) do
    local tileset = type(tile) == "table" and tilesets[tile.tileset]
    if tileset and type(gid) == "number" and gid < 2 ^ 28 then -- the others are flipped copies
      tileset.tileproperties[gid - fields.whole(tileset, "firstgid")] = tile.properties
    end
  end
  return tilesets
end

---How STI projects objects: only on an isometric map, whose top corner it places by the width and not by the height.
---@param map table
---@return geom2d.tiled.Affine
local function projection_of(map)
  if map.orientation ~= "isometric" then
    return affine.IDENTITY
  end
  local corner = fields.size(map, "width") * fields.size(map, "tilewidth") / 2
  return affine.shift(corner, 0) * grid.view(map, false).projection:linear()
end

---@param map table
---@return boolean
function sti.has_loaded(map)
  return type(map.tileInstances) == "table"
end

---@param map table It is not changed.
---@return table
function sti.restore(map)
  local export, projection = shallow_copy(map), fields.within("the map", projection_of, map)
  export.layers, export.tilesets = {}, fields.within("the map", own_tilesets, map)
  for i, layer in ipairs(fields.within("the map", fields.table, map, "layers")) do -- it has them by name too
    if type(layer) ~= "table" then
      fields.fail("the map: entry %d of its layers is not a table", i)
    end
    local name = tostring(layer.name or "")
    regroup(export, fields.within(("layer '%s'"):format(name), own_layer, map, layer, projection), name)
  end
  return export
end

return sti
