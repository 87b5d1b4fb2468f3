-- Reads a tile layer.
local affine = require "geom2d.tiled.affine"
local fields = require "geom2d.tiled.fields"
local figures = require "geom2d.tiled.figures"
local geom2d = require "geom2d"
local grid = require "geom2d.tiled.grid"
local items = require "geom2d.tiled.items"
local tiles = require "geom2d.tiled.tiles"

---What a gid puts in each cell that has it: a copy of `item`, or a share of a merged outline.
---@class (private) geom2d.tiled.Stamp
---@field item geom2d.tiled.Item
---@field shape geom2d.Bounded From the cell's origin.
---@field outline? geom2d.tiled.Outline

---@class (private) geom2d.tiled.Outline
---@field item geom2d.tiled.Item
---@field cells geom2d.Bounded[]

local COMPRESSIONS = { [""] = false, zlib = "zlib", gzip = "gzip", zstd = "zstd" }

---@param options geom2d.tiled.Settings
---@param name "decode"|"decompress"
---@param format string
---@param ... any
---@return string
local function convert(options, name, format, ...)
  if not options[name] then
    fields.fail("its data is in %s: give the option '%s', or set the map's Tile Layer Format to CSV", format, name)
  end
  local bytes = fields.within(("its %s data"):format(format), options[name], ...)
  if type(bytes) ~= "string" then
    fields.fail("'%s' gave no string for its %s data", name, format)
  end
  return bytes --[[@as string]]
end

---@param length integer
---@param wanted number
---@param unit string
local function check_length(length, wanted, unit)
  if length > wanted then -- a reader may have stopped there, so this need not be all of it
    fields.fail("its data has more than the %.0f %s that its size asks for", wanted, unit)
  elseif length < wanted then
    fields.fail("its data has %d %s where its size asks for %.0f", length, unit, wanted)
  end
end

---A function that gives the gids of a chunk, in rows and from 1. As bytes, each is four of them, with the lowest first.
---@param options geom2d.tiled.Settings
---@param layer table
---@param chunk table
---@param count number
---@return fun(i: integer): any
local function gids_of(options, layer, chunk, count)
  local data = chunk.data
  if type(data) == "table" then
    check_length(#data, count, "cells")
    return function(i)
      return data[i]
    end
  elseif type(data) ~= "string" or layer.encoding ~= "base64" then
    fields.fail("its data is neither a list nor base64")
  end
  local bytes = convert(options, "decode", "base64", data)
  local compression = fields.choice(layer, "compression", COMPRESSIONS, "")
  if compression then
    bytes = convert(options, "decompress", compression, bytes, compression, math.floor(4 * count))
  end
  check_length(#bytes, 4 * count, "bytes")
  return function(i)
    local a, b, c, d = bytes:byte(4 * i - 3, 4 * i)
    return a + 256 * (b + 256 * (c + 256 * d))
  end
end

---@param reading geom2d.tiled.Reading
---@param layer geom2d.tiled.Layer
---@param cells geom2d.tiled.Grid
---@param gid any
---@return geom2d.tiled.Stamp[]
local function stamps_of(reading, layer, cells, gid)
  local tile, flags = tiles.find(reading, gid)
  if not tile then
    return {}
  elseif not tile.parts[1] then
    local item = items.new(reading.options, layer, { tile.label }, "tile", tile)
    return { item and { item = item, shape = cells.cell } }
  end
  local box = tile.tileset.tilerendersize == "grid" and cells or tile
  local picture = reading.view.from_screen
    * affine.shift(cells.foot_x, cells.foot_y - box.height)
    * tiles.placing(tile, flags, box.width, box.height, reading.view)
  local stamps = {}
  for _, part in ipairs(tile.parts) do
    local item = items.new(reading.options, layer, { part.label, tile.label }, part.figure.form, tile)
    stamps[#stamps + 1] = item
      and { item = item, shape = figures.shape(part.figure, picture * part.placing, reading.options.tolerance) }
  end
  return stamps
end

---The outline that a stamp joins, if it fills its cell. One-way tiles stay apart, so that each keeps its face.
---@param outlines geom2d.tiled.Outline[]
---@param stamp geom2d.tiled.Stamp
---@param cell geom2d.Solid
---@return geom2d.tiled.Outline?
local function outline_for(outlines, stamp, cell)
  if stamp.item.one_way or not (cell:contains(stamp.shape) and stamp.shape:contains(cell)) then
    return nil
  end
  for _, outline in ipairs(outlines) do
    if items.are_alike(outline.item, stamp.item) then
      return outline
    end
  end
  local item = items.copy(stamp.item)
  item.form, item.tile, item.tileset = "tile", nil, nil
  outlines[#outlines + 1] = { item = item, cells = {} }
  return outlines[#outlines]
end

---A size that takes `from` to `to` or, if rounding allows none, just past it.
---@param from number
---@param to number
---@return number
local function reach(from, to)
  local size = to - from
  return from + size < to and size * (1 + 2 ^ -52) or size
end

---Shifts a shape by a layer's offset. A rect's far sides are rounded on their own, as its neighbours' near
---sides are, or else a fractional offset would open cracks.
---@param shape geom2d.Bounded
---@param dx number
---@param dy number
---@return geom2d.Bounded
local function shifted(shape, dx, dy)
  if dx == 0 and dy == 0 then
    return shape
  elseif shape.kind ~= "rect" then
    return shape:translate(dx, dy)
  end
  local left, top, right, bottom = shape:bounds()
  return shape:set(left + dx, top + dy, reach(left + dx, right + dx), reach(top + dy, bottom + dy))
end

---Calls `visit` for each cell whose gid is not 0. An infinite map has chunks, and a finite layer is like one.
---@param options geom2d.tiled.Settings
---@param layer table
---@param visit fun(gid: any, column: integer, row: integer)
local function each_cell(options, layer, visit)
  local x, y = fields.whole(layer, "x", 0), fields.whole(layer, "y", 0)
  for _, chunk in ipairs(layer.chunks and fields.list(layer, "chunks") or { layer }) do
    local left, top = x, y
    if chunk ~= layer then
      left, top = x + fields.whole(chunk, "x"), y + fields.whole(chunk, "y")
    end
    local width, height = math.max(fields.whole(chunk, "width"), 0), math.max(fields.whole(chunk, "height"), 0)
    local gid_at = gids_of(options, layer, chunk, (width + 0.0) * height)
    for i = 0, width * height - 1 do
      local gid = gid_at(i + 1)
      if gid ~= 0 then
        visit(gid, left + i % width, top + math.floor(i / width))
      end
    end
  end
end

---@param reading geom2d.tiled.Reading
---@param layer geom2d.tiled.Layer
return function(reading, layer)
  local cells, found = grid.new(reading.map, reading.view), reading.items
  local dx, dy = grid.offset(reading, layer)
  local stamps_by_gid, outlines = {}, {}

  local function learn(gid)
    local stamps = stamps_of(reading, layer, cells, gid)
    for _, stamp in ipairs(stamps) do
      stamp.outline = reading.options.merge and outline_for(outlines, stamp, cells.cell) or nil
    end
    stamps_by_gid[gid] = stamps
    return stamps
  end

  each_cell(reading.options, layer.data, function(gid, column, row)
    local stamps = stamps_by_gid[gid] or fields.within(("column %d, row %d"):format(column, row), learn, gid)
    for _, stamp in ipairs(stamps) do
      local shape = stamp.shape:clone():translate(cells.origin(column, row))
      if stamp.outline then
        table.insert(stamp.outline.cells, shape)
      else
        local item = items.copy(stamp.item)
        item.column, item.row, item.shape = column, row, shifted(shape, dx, dy)
        found[#found + 1] = item
      end
    end
  end)

  for _, outline in ipairs(outlines) do
    local polygon = geom2d.union(outline.cells) --[[@as geom2d.Polygon]]
    outline.item.shape, found[#found + 1] = shifted(polygon, dx, dy), outline.item
  end
end
