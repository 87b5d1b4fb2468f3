-- Cases for spec.hosts.features: loading a Tiled map.
local geom2d = require "geom2d"
local tiled = require "geom2d.tiled"

local RAMP = { x = 0, y = 8, polygon = { { x = 0, y = 0 }, { x = 8, y = -8 }, { x = 8, y = 0 } } }
local MAP = {
  tilewidth = 8,
  tileheight = 8,
  tilesets = { { firstgid = 1, tiles = { { id = 1, objectgroup = { objects = { RAMP } } } } } },
  layers = {
    { type = "tilelayer", name = "floor", width = 3, height = 2, data = { 2, 2, 0, 1, 1, 2 } },
    { type = "objectgroup", name = "ledges", objects = { { x = 0, y = -9, width = 9, height = 4, ellipse = true } } },
  },
}
local OPTIONS = { layers = { floor = 1, ledges = 2 }, merge = true, one_way = { ledges = true } }

-- As Simple Tiled Implementation leaves a map.
local LOADED = {
  tilewidth = 8,
  tileheight = 8,
  tileInstances = {},
  layers = {
    { type = "tilelayer", name = "a.b", width = 4, height = 1, properties = { collidable = true }, data = {
      { { gid = 1 }, { gid = 1 }, { gid = 1 }, { gid = 1 } },
    } },
    { type = "objectgroup", name = "c", objects = {
      { shape = "polygon", x = 1, y = 8, rotation = 5, polygon = RAMP.polygon, properties = { collidable = true } },
    } },
  },
}

local function loading(map, options)
  return function()
    local world = geom2d.world()
    local ok, items = pcall(tiled.load, world, map, options)
    if not ok then
      error(#world == 0 and items or "a failed load left items behind", 0)
    end
    return #world, items[4].shape, items[5].shape
  end
end

local function nothing()
  return {}
end

return function(case)
  case("tiled.load", nothing, loading(MAP, OPTIONS))
  case("tiled.load of a loaded map", nothing, loading(LOADED, { properties = { collidable = 2 }, origin = { 3, 4 } }))
end
