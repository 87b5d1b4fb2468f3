-- Turns a map from the Tiled editor into shapes. The map is a table: Tiled's Lua export, its JSON, or a map that
-- Simple Tiled Implementation has loaded.
local choose_layers = require "geom2d.tiled.layers"
local fields = require "geom2d.tiled.fields"
local files = require "geom2d.tiled.files"
local geom2d = require "geom2d"
local grid = require "geom2d.tiled.grid"
local read_cells = require "geom2d.tiled.cells"
local read_objects = require "geom2d.tiled.objects"
local read_options = require "geom2d.tiled.options"
local sti = require "geom2d.tiled.sti"

---The state of one reading of a map.
---@class (private) geom2d.tiled.Reading
---@field map table
---@field options geom2d.tiled.Settings
---@field view geom2d.tiled.View
---@field references table[] The map's list of tilesets, some of which may be only names of files.
---@field tilesets table<table, geom2d.tiled.Tileset> Those that have been needed, by their references.
---@field files table<string, table<string, table>> Those that have been opened, by their kinds and paths.
---@field items geom2d.tiled.Item[]

---@param position integer
---@param name string
---@param cause string
local function refuse(position, name, cause)
  error(("bad argument #%d to '%s' (%s)"):format(position, name, cause), 0)
end

---@param name string The function that was called.
---@param position integer That of `map` among its arguments.
---@param map any
---@param options any
---@return geom2d.tiled.Item[]
local function read(name, position, map, options)
  if type(map) ~= "table" then
    refuse(position, name, "the table of a map expected, got " .. (geom2d.type(map) or type(map)))
  end
  local kind = files.kind_of(map) or "map"
  if kind ~= "map" then
    local remedy = kind == "world" and "; load each of its maps, with the option 'origin'" or ""
    refuse(position, name, ("the table of a map expected, got that of a %s%s"):format(kind, remedy))
  end
  local ok, settings = pcall(read_options, options)
  if not ok and fields.is_fault(settings) then
    refuse(position + 1, name, tostring(settings))
  elseif not ok then
    error(settings, 0)
  end
  map = sti.has_loaded(map) and sti.restore(map) or map
  local layers = choose_layers(map, settings.layers)
  local reading = {
    map = map,
    options = settings,
    view = fields.within("the map", grid.view, map, settings.coordinates == "ground"),
    references = fields.within("the map", fields.list, map, "tilesets", {}),
    tilesets = {},
    files = { tileset = {}, template = {} },
    items = {},
  }
  for _, layer in ipairs(layers) do
    local read_layer = layer.type == "tilelayer" and read_cells or read_objects
    fields.within(("layer '%s'"):format(layer.path), read_layer, reading, layer)
  end
  return reading.items
end

---@param world geom2d.World
---@param items geom2d.tiled.Item[]
local function add_all(world, items)
  for _, item in ipairs(items) do
    world:add(item, item.shape, item.mask)
    if item.one_way then
      world:one_way(item, item.one_way.x, item.one_way.y)
    end
  end
end

local tiled = {}

---Returns the items of a map, each with its `shape` and `mask`, and adds them to nothing.
---@param map table
---@param options? geom2d.tiled.Options
---@return geom2d.tiled.Item[]
function tiled.read(map, options)
  return read("read", 1, map, options)
end

---Adds a map to a world, and returns the items. If it fails, the world is as it was.
---@param world geom2d.World
---@param map table
---@param options? geom2d.tiled.Options
---@return geom2d.tiled.Item[]
function tiled.load(world, map, options)
  if geom2d.type(world) ~= "world" then
    refuse(1, "load", "world expected, got " .. (geom2d.type(world) or type(world)))
  end
  local items = read("load", 2, map, options)
  local before = #world
  local ok, failure = pcall(add_all, world, items)
  if not ok then
    for i = #world - before, 1, -1 do -- this must work with no memory to spare
      world:remove(items[i])
    end
    error(failure, 0)
  end
  return items
end

return tiled
