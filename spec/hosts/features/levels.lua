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

return function(case)
  case("tiled.load", function() return {} end, function()
    local world = geom2d.world()
    local ok, items = pcall(tiled.load, world, MAP, OPTIONS)
    if not ok then
      error(#world == 0 and items or "a failed load left items behind", 0)
    end
    return #world, items[4].shape, items[5].shape
  end)
end
