-- Tilesets, and the shapes of a tile as it is flipped, turned and scaled into its place.
local affine = require "geom2d.tiled.affine"
local fields = require "geom2d.tiled.fields"
local figures = require "geom2d.tiled.figures"
local files = require "geom2d.tiled.files"
local grid = require "geom2d.tiled.grid"
local labels = require "geom2d.tiled.labels"

---A collision shape, in the pixels of its tile's picture.
---@class (private) geom2d.tiled.Part
---@field label geom2d.tiled.Label
---@field figure geom2d.tiled.Figure
---@field placing geom2d.tiled.Affine

---@class (private) geom2d.tiled.Tile
---@field id integer In its tileset.
---@field tileset table
---@field label geom2d.tiled.Label
---@field width number Of its picture.
---@field height number
---@field parts geom2d.tiled.Part[]

---@class (private) geom2d.tiled.Tileset
---@field data table
---@field folders geom2d.tiled.Folders
---@field entries table<integer, table> What it says of some of its tiles, by their ids.
---@field tiles table<integer, geom2d.tiled.Tile> Those that have been read.

-- A gid numbers a tile among all the tilesets of a map. Its four highest bits are flags.
local FLAG_UNIT = 2 ^ 28
local TURN_120, DIAGONAL, VERTICAL, HORIZONTAL = 1, 2, 4, 8

local SWAP_AXES = affine.new(0, 1, 1, 0)

local tiles = {}

---@param data table A tileset.
---@return table<integer, table>
local function entries_of(data)
  local entries = {}
  for key, entry in pairs(fields.table(data, "tiles", {})) do
    if type(entry) ~= "table" then
      fields.fail("entry %s of its tiles is not a table", tostring(key))
    end
    entries[fields.whole(entry, "id", type(key) == "string" and tonumber(key) or nil)] = entry
  end
  -- The JSON of Tiled 1.1 has ids as keys, and the tiles' properties in a table of their own.
  local types = fields.table(data, "tilepropertytypes", {})
  for key, properties in pairs(fields.table(data, "tileproperties", {})) do
    local id = fields.whole({ id = tonumber(key) }, "id")
    entries[id] = setmetatable({ properties = properties, propertytypes = types[key] }, { __index = entries[id] })
  end
  return entries
end

---@param data table A tileset.
---@return string
local function place_of(data)
  return ("the tileset '%s'"):format(tostring(data.name))
end

---@param reading geom2d.tiled.Reading
---@param reference table A tileset, or the name of its file.
---@param folder string
---@return geom2d.tiled.Tileset
local function tileset_at(reading, reference, folder)
  if not reading.tilesets[reference] then
    local data = reference
    -- An old Lua export names the file and has its content too.
    local field = reference.source and "source" or reference.exportfilename and "exportfilename" or "filename"
    if reference[field] and not reference.tilewidth then
      local path
      data, folder, path = files.open(reading, folder, fields.text(reference, field), "tileset")
      fields.within(("the tileset '%s'"):format(path), fields.number, data, "tilewidth")
    end
    local entries = fields.within(place_of(data), entries_of, data)
    local folders = { own = folder, map = reading.options.folder }
    reading.tilesets[reference] = { data = data, folders = folders, entries = entries, tiles = {} }
  end
  return reading.tilesets[reference]
end

---Collision shapes are the objects of a map of one cell. If it is isometric, it lies at the foot of the picture.
---@param reading geom2d.tiled.Reading
---@param tileset geom2d.tiled.Tileset
---@param group table
---@param height number The picture's.
---@return geom2d.tiled.Part[]
local function read_parts(reading, tileset, group, height)
  local cell, parts = fields.table(tileset.data, "grid", {}), {}
  local is_isometric = cell.orientation == "isometric"
  local map = { orientation = "isometric", tilewidth = cell.width, tileheight = cell.height, height = 1 }
  local view = grid.view(is_isometric and map or {}, false)
  local lowering = affine.shift(0, is_isometric and height - cell.height or 0)
  for i, entry in ipairs(fields.list(group, "objects", {})) do
    local object = files.complete(reading, tileset.folders.own, entry)
    local placing = lowering * grid.placing(view, object, false)
    parts[i] = { label = labels.read(object, tileset.folders), figure = figures.read(object), placing = placing }
  end
  return parts
end

---@param reading geom2d.tiled.Reading
---@param tileset geom2d.tiled.Tileset
---@param id integer
---@return geom2d.tiled.Tile
local function read_tile(reading, tileset, id)
  local data, entry = tileset.data, tileset.entries[id] or {}
  local size = {
    width = entry.width or entry.imagewidth or data.tilewidth or reading.map.tilewidth,
    height = entry.height or entry.imageheight or data.tileheight or reading.map.tileheight,
  }
  local width, height = fields.size(size, "width"), fields.size(size, "height")
  local group = fields.table(entry, entry.objectGroup and "objectGroup" or "objectgroup", {})
  local label, parts = labels.read(entry, tileset.folders), read_parts(reading, tileset, group, height)
  return { id = id, tileset = data, label = label, width = width, height = height, parts = parts }
end

-- A map that was made by a program may have no tilesets. All its tiles are then plain.
local NO_TILESETS = { { firstgid = 1, name = "" } }

---The tile that a gid stands for, and the gid's flags; or nil for an empty cell.
---@param reading geom2d.tiled.Reading
---@param gid any
---@param template? table The template that the gid is from, if it is not from the map.
---@param folder? string That template's.
---@return geom2d.tiled.Tile? tile, integer flags
function tiles.find(reading, gid, template, folder)
  if type(gid) ~= "number" or gid % 1 ~= 0 or gid < 0 or gid >= 2 ^ 32 then
    fields.fail("%s is not the number of a tile", tostring(gid))
  end
  local number, flags = math.floor(gid % FLAG_UNIT), math.floor(gid / FLAG_UNIT)
  if number == 0 then
    return nil, 0
  end
  local references = template and { fields.table(template, "tileset") } or reading.references
  local reference, first = nil, 0
  for _, candidate in ipairs(references[1] and references or NO_TILESETS) do
    local its_first = fields.within("a tileset", fields.whole, candidate, "firstgid")
    if its_first <= number and its_first >= first then
      reference, first = candidate, its_first
    end
  end
  if not reference then
    fields.fail("no tileset has the tile %d", number)
  end ---@cast reference table
  local tileset, id = tileset_at(reading, reference, template and folder or reading.options.folder), number - first
  tileset.tiles[id] = tileset.tiles[id]
    or fields.within(("tile %d of %s"):format(id, place_of(tileset.data)), read_tile, reading, tileset, id)
  return tileset.tiles[id], flags
end

---@param flags integer
---@param flag integer
---@return boolean
local function has(flags, flag)
  return flags % (2 * flag) >= flag
end

---From the pixels of a tile's picture to the screen, when it is drawn in a box from the origin to `w, h`.
---@param tile geom2d.tiled.Tile
---@param flags integer
---@param w number
---@param h number
---@param view geom2d.tiled.View
---@return geom2d.tiled.Affine
function tiles.placing(tile, flags, w, h, view)
  local kx, ky = w / tile.width, h / tile.height
  if tile.tileset.fillmode == "preserve-aspect-fit" then
    kx, ky = math.min(kx, ky), math.min(kx, ky)
  end
  local offset = fields.table(tile.tileset, "tileoffset", {})
  local x, y = w / 2 + fields.number(offset, "x", 0) * kx, h / 2 + fields.number(offset, "y", 0) * ky
  local flips = affine.scale(has(flags, HORIZONTAL) and -1 or 1, has(flags, VERTICAL) and -1 or 1)
  if view.orientation == "hexagonal" then
    flips = affine.turn((has(flags, DIAGONAL) and 60 or 0) + (has(flags, TURN_120) and 120 or 0)) * flips
  elseif has(flags, DIAGONAL) then -- the box keeps its bottom left corner as its sides swap
    flips, x, y = flips * SWAP_AXES, x + (h - w) / 2, y + (h - w) / 2
  end
  return affine.shift(x, y) * flips * affine.scale(kx, ky) * affine.shift(-tile.width / 2, -tile.height / 2)
end

return tiles
