-- Reads an object layer.
local affine = require "geom2d.tiled.affine"
local fields = require "geom2d.tiled.fields"
local figures = require "geom2d.tiled.figures"
local files = require "geom2d.tiled.files"
local grid = require "geom2d.tiled.grid"
local items = require "geom2d.tiled.items"
local labels = require "geom2d.tiled.labels"
local tiles = require "geom2d.tiled.tiles"

-- The point of a tile object's box that is at its `x, y`, as shares of its width and height.
local ALIGNMENTS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
  unspecified = false,
}

---From the pixels of a tile object's picture to the object's own coordinates.
---@param view geom2d.tiled.View
---@param object table
---@param tile geom2d.tiled.Tile
---@param flags integer
---@return geom2d.tiled.Affine
local function picture_placing(view, object, tile, flags)
  local w, h = fields.number(object, "width", 0), fields.number(object, "height", 0)
  w, h = w ~= 0 and w or tile.width, h ~= 0 and h or tile.height
  local anchor = fields.choice(tile.tileset, "objectalignment", ALIGNMENTS, "unspecified")
    or view.orientation == "isometric" and ALIGNMENTS.bottom
    or ALIGNMENTS.bottomleft
  return affine.shift(-anchor[1] * w, -anchor[2] * h) * tiles.placing(tile, flags, w, h, view)
end

---The items of one object: one for each collision shape of its tile, or else one in all.
---@param reading geom2d.tiled.Reading
---@param layer geom2d.tiled.Layer
---@param object table
---@param tile? geom2d.tiled.Tile
---@param flags integer
---@return geom2d.tiled.Item[]
local function items_of(reading, layer, object, tile, flags)
  local view, label, found = reading.view, labels.read(object), {}
  local id = object.id and fields.whole(object, "id")
  local offset = affine.shift(grid.offset(reading, layer))

  local function add(its_labels, figure, placing)
    local item = items.new(reading.options, layer, its_labels, figure.form, tile)
    if item then
      item.id, item.shape = id, figures.shape(figure, placing, reading.options.tolerance)
      found[#found + 1] = item
    end
  end

  if not tile then
    local figure = figures.read(object)
    add({ label }, figure, offset * grid.placing(view, object, figure.form == "text"))
    return found
  end
  local picture = offset * grid.placing(view, object, true) * picture_placing(view, object, tile, flags)
  for _, part in ipairs(tile.parts) do
    add({ label, part.label, tile.label }, part.figure, picture * part.placing)
  end
  if not tile.parts[1] then
    add({ label, tile.label }, figures.box("tile", tile.width, tile.height), picture)
  end
  return found
end

---@param reading geom2d.tiled.Reading
---@param layer geom2d.tiled.Layer
---@param entry table
local function read_object(reading, layer, entry)
  local object, template, folder = files.complete(reading, reading.options.folder, entry)
  local tile, flags = tiles.find(reading, object.gid or 0, template, folder)
  local ok, result = pcall(items_of, reading, layer, object, tile, flags)
  if ok then
    for _, item in ipairs(result) do
      reading.items[#reading.items + 1] = item
    end
  elseif reading.options.broken and fields.is_fault(result) then
    reading.options.broken(result --[[@as string]], object, layer.path)
  else
    error(result, 0)
  end
end

---@param reading geom2d.tiled.Reading
---@param layer geom2d.tiled.Layer
return function(reading, layer)
  for i, entry in ipairs(fields.list(layer.data, "objects")) do
    local place = type(entry.id) == "number" and ("object #%.0f"):format(entry.id) or "object " .. i
    fields.within(place, read_object, reading, layer, entry)
  end
end
