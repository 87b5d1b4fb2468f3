-- Reads a map with geom2d.tiled, and names each of its pieces for the report.
local formats = require "lint.formats"
local geom2d = require "geom2d"
local kind_of = require("geom2d.tiled.files").kind_of
local tiled = require "geom2d.tiled"

---An object has a shape, or the reason why it is skipped, or the way in which it is broken.
---@class lint.Object
---@field name string
---@field shape? geom2d.Solid|geom2d.Polyline
---@field tile? string The same for the collision shapes of one placed tile.
---@field skipped? string
---@field broken? string

local ELLIPSE_ERROR = 0.01 -- pixels between an ellipse and its polygon

---@param path string
---@return table
local function open_map(path)
  local map = formats.open(path)
  local kind = kind_of(map)
  if not kind then
    error(path .. " is not a map: it has no layers", 0)
  elseif kind ~= "map" then
    error(("%s is a %s, not a map: give the linter one map at a time"):format(path, kind), 0)
  end
  return map
end

---A tileset or a template. Later errors may quote it, so it must have the marks that Tiled puts on one.
---@param path string
---@return table
local function open_part(path)
  local content = formats.open(path)
  local is_tileset = type(content.tilewidth) == "number" and kind_of(content) == "tileset"
  if not is_tileset and content.type ~= "template" then
    error(path .. " is not a tileset or a template", 0)
  end
  return content
end

---@param path string Its layer's.
---@param piece table An item, or an object as the map has it.
---@return string
local function name_of(path, piece)
  local id = type(piece.id) == "number" and ("%.0f"):format(piece.id) or "?"
  local place = piece.column and ("[%d, %d]"):format(piece.column, piece.row) or "#" .. id
  local name = type(piece.name) == "string" and piece.name ~= "" and (' "%s"'):format(piece.name) or ""
  return ("%s %s%s"):format(path, place, name)
end

---@param item geom2d.tiled.Item
---@return lint.Object
local function object_of(item)
  local name, shape = name_of(item.path, item), item.shape
  local left, top, right, bottom = shape:bounds()
  if item.form == "point" or item.form == "text" then
    return { name = name, skipped = ("its shape, %s, is no wall or area"):format(item.form) }
  elseif left == right and top == bottom then
    return { name = name, skipped = "it has no size" }
  end
  return {
    name = name,
    shape = shape.kind == "segment" and geom2d.polyline { shape:unpack() } or shape,
    tile = item.form ~= "tile" and item.tile and ("%s %d"):format(name, item.tile) or nil,
  }
end

---@param file string
---@param wanted string[] The layers and groups to read, by name or by path. If it is empty, all are read.
---@return lint.Object[]
return function(file, wanted)
  local objects, broken, layers, pictures = {}, {}, {}, {}
  for _, name in ipairs(wanted) do
    layers[name] = 1
  end
  local items = tiled.read(open_map(file), {
    layers = wanted[1] and layers,
    coordinates = "ground",
    tolerance = ELLIPSE_ERROR,
    folder = file:match("^(.*[/\\])"),
    open = open_part,
    decode = formats.decode,
    decompress = formats.decompress,
    broken = function(cause, object, path)
      broken[#broken + 1] = { name = name_of(path, object), broken = cause }
    end,
  })
  for _, item in ipairs(items) do
    -- Most tile layers are scenery, under and over everything, and nothing in a map says which are not.
    local is_picture = item.form == "tile" and item.column and not wanted[1]
    if not is_picture then
      objects[#objects + 1] = object_of(item)
    elseif not pictures[item.path] then
      pictures[item.path] = true
      objects[#objects + 1] = { name = item.path, skipped = "its plain tiles are solid only if --layer names it" }
    end
  end
  for _, object in ipairs(broken) do
    objects[#objects + 1] = object
  end
  return objects
end
