-- Small maps for the specs of geom2d.tiled, with cells of 16 by 16 unless a spec says otherwise.
local assert = require "luassert"
local tiled = require "geom2d.tiled"

local maps = { H = 2 ^ 31, V = 2 ^ 30, D = 2 ^ 29, HEX = 2 ^ 28 }

local function with(base, more)
  for key, value in pairs(more or {}) do
    base[key] = value
  end
  return base
end
maps.with = with

function maps.box(x, y, width, height, more)
  return with({ x = x, y = y, width = width, height = height }, more)
end

function maps.points(flat)
  local points = {}
  for i = 1, #flat, 2 do
    points[#points + 1] = { x = flat[i], y = flat[i + 1] }
  end
  return points
end

function maps.objects(objects, more)
  return with({ type = "objectgroup", name = "things", objects = objects }, more)
end

function maps.cells(width, data, more)
  return with({ type = "tilelayer", name = "floor", width = width, height = #data / width, data = data }, more)
end

function maps.group(name, layers, more)
  return with({ type = "group", name = name, layers = layers }, more)
end

-- Gid 1 is plain, and gid 2 has a collision box that no flip or turn leaves in place.
function maps.tileset(more)
  local tile = { id = 1, objectgroup = { objects = { maps.box(1, 2, 3, 5) } } }
  return with({ name = "set", firstgid = 1, tilewidth = 16, tileheight = 16, tiles = { tile } }, more)
end

function maps.map(layers, more)
  return with({ tilewidth = 16, tileheight = 16, height = 4, tilesets = { maps.tileset() }, layers = layers }, more)
end

-- One field of each item that a map gives. Shapes come as text.
function maps.each(field, map, options)
  local values = {}
  for i, item in ipairs(tiled.read(map, options)) do
    values[i] = field == "shape" and tostring(item.shape) or item[field] or false
  end
  return values
end

function maps.shapes(map, options)
  return maps.each("shape", map, options)
end

function maps.assert_refused(message, map, options)
  assert.error_matches(function()
    tiled.read(map, options)
  end, message, 1, true)
end

-- Whether this Lua has the libraries with which the linter reads JSON, XML and packed layers.
function maps.has_libraries()
  return (pcall(function()
    return require "dkjson", require "lxp.lom", require "mime", require "zlib"
  end))
end

return maps
