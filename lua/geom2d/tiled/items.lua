-- Makes items from the labels of a piece of the map.
local choice = require "geom2d.tiled.choice"

---@class geom2d.tiled.Item
---@field layer string The name of its layer.
---@field path string That name after those of the groups around it, as in "props/crates".
---@field name string
---@field class string
---@field properties table<string, any>
---@field form geom2d.tiled.Form What was drawn in Tiled; "tile" for a tile without collision shapes.
---@field shape any Where the map has it. No annotation can know its kind.
---@field mask integer
---@field one_way? geom2d.Point The side on which it blocks.
---@field id? integer An object's.
---@field column? integer A cell's.
---@field row? integer
---@field tile? integer A tile's id in its tileset.
---@field tileset? string That tileset's name.

local items = {}

---@param value any
---@return any
local function copy_of(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, member in pairs(value) do
    copy[key] = copy_of(member)
  end
  return copy
end

---A copy that shares no table with the item.
---@type fun(item: geom2d.tiled.Item): geom2d.tiled.Item
items.copy = copy_of

---@param a any
---@param b any
---@return boolean
local function equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, member in pairs(a) do
    if not equal(member, b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

---Whether two items of one layer differ only in where they are and which tile they show.
---@param a geom2d.tiled.Item
---@param b geom2d.tiled.Item
---@return boolean
function items.are_alike(a, b)
  return a.name == b.name and a.class == b.class and a.mask == b.mask and equal(a.properties, b.properties)
end

---An item that has no shape yet, or nil if the options leave it out.
---@param options geom2d.tiled.Settings
---@param layer geom2d.tiled.Layer
---@param labels geom2d.tiled.Label[] Those of its object, collision shape and tile. Earlier ones override.
---@param form geom2d.tiled.Form
---@param tile? geom2d.tiled.Tile
---@return geom2d.tiled.Item?
function items.new(options, layer, labels, form, tile)
  local item, all = { layer = layer.name, path = layer.path, name = "", class = "", properties = {}, form = form }, {}
  for i = #labels, 1, -1 do
    local label = labels[i]
    item.name = label.name ~= "" and label.name or item.name
    item.class = label.class ~= "" and label.class or item.class
    for name, value in pairs(label.properties) do
      item.properties[name] = copy_of(value)
    end
    all[i] = label
  end
  local around = layer ---@type geom2d.tiled.Layer?
  while around do
    all[#all + 1], around = around, around.group
  end
  item.mask, item.one_way = choice.mask(options, all, layer.mask), choice.side(options, all)
  item.tile, item.tileset = tile and tile.id, tile and tile.tileset.name
  return item.mask and item or nil
end

return items
