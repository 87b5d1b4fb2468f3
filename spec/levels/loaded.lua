-- A stand-in for Simple Tiled Implementation: it gives a Lua export the shape of data that version 1.2.3 leaves it in.
local function nothing() end

local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  local result = {}
  for key, member in pairs(value) do
    result[key] = copy(member)
  end
  return result
end

local function tile_for(map, gid)
  local plain, tile = gid % 2 ^ 29, { gid = gid, properties = {} }
  for index, tileset in ipairs(map.tilesets) do
    if tileset.firstgid <= plain then
      tile.tileset, tile.id = index, plain - tileset.firstgid
    end
  end
  for _, entry in ipairs(map.tilesets[tile.tileset].tiles) do
    tile.properties = entry.id == tile.id and entry.properties or tile.properties
  end
  map.tiles[gid] = map.tiles[gid] or tile
  return map.tiles[gid]
end

local function make_rows(map, chunk)
  local rows = {}
  for i, gid in ipairs(chunk.data) do
    local y, x = math.ceil(i / chunk.width), (i - 1) % chunk.width + 1
    rows[y] = rows[y] or {}
    rows[y][x] = gid ~= 0 and tile_for(map, gid) or nil
  end
  chunk.data = rows
end

local function on_screen(map, x, y)
  if map.orientation ~= "isometric" then
    return x, y
  end
  local column, row = x / map.tileheight, y / map.tileheight
  return (map.width + column - row) * map.tilewidth / 2, (column + row) * map.tileheight / 2
end

local function place_objects(map, layer)
  for _, object in ipairs(layer.objects) do
    local x, y, angle = layer.x + object.x, layer.y + object.y, math.rad(object.rotation or 0)
    local pivot_x, pivot_y = on_screen(map, x, y)
    for _, point in ipairs(object.polygon or object.polyline or {}) do
      local px, py = on_screen(map, x + point.x, y + point.y)
      point.x = pivot_x + (px - pivot_x) * math.cos(angle) - (py - pivot_y) * math.sin(angle)
      point.y = pivot_y + (px - pivot_x) * math.sin(angle) + (py - pivot_y) * math.cos(angle)
    end
    object.layer = layer
    if object.shape == "ellipse" or object.shape == "rectangle" then
      object[object.shape] = { { x = pivot_x, y = pivot_y } } -- for drawing
    end
  end
  if layer.draworder == "topdown" then
    table.sort(layer.objects, function(a, b)
      return a.y < b.y
    end)
  end
end

local function dissolve(map, members, group)
  for _, layer in ipairs(members) do
    layer.name, layer.properties = group.prefix .. layer.name, layer.properties or {}
    layer.offsetx, layer.offsety = group.offsetx + (layer.offsetx or 0), group.offsety + (layer.offsety or 0)
    for name, value in pairs(group.properties) do
      if layer.properties[name] == nil then
        layer.properties[name] = value
      end
    end
    if layer.type == "group" then
      layer.prefix = layer.name .. "."
      dissolve(map, layer.layers, layer)
    else
      map.layers[#map.layers + 1], map.layers[layer.name] = layer, layer
    end
  end
end

return function(export, offsetx, offsety)
  local map = copy(export)
  local members = map.layers
  map.layers, map.tiles, map.tileInstances, map.offsetx, map.offsety = {}, {}, {}, offsetx or 0, offsety or 0
  dissolve(map, members, { prefix = "", offsetx = 0, offsety = 0, properties = {} })
  for _, layer in ipairs(map.layers) do
    layer.x, layer.y, layer.draw = layer.offsetx + map.offsetx, layer.offsety + map.offsety, nothing
    if layer.type == "objectgroup" then
      place_objects(map, layer)
    elseif layer.type == "tilelayer" then
      for _, chunk in ipairs(layer.chunks or { layer }) do
        make_rows(map, chunk)
      end
    end
  end
  return map
end
