-- The walls: steel that stays, bricks that can be blown apart, and the mesh on which guards find their way.
local geom2d = require "geom2d"
local tiled = require "geom2d.tiled"

---@class example.Terrain
---@field world geom2d.World
---@field room geom2d.Rect
---@field steel geom2d.Solid[]
---@field bricks? geom2d.Polygon A new polygon after each blast, and nil once all are gone.
---@field mesh geom2d.Navmesh
---@field private drawn_floor? geom2d.Polygon
local Terrain = { WALL = 1, GUARD_RADIUS = 9 }
Terrain.__index = Terrain

---@param world geom2d.World
---@param level table
---@return example.Terrain
function Terrain.new(world, level)
  local room = geom2d.rect(0, 0, level.width * level.tilewidth, level.height * level.tileheight)
  local terrain, bricks = setmetatable({ world = world, room = room, steel = {} }, Terrain), {}
  for i, item in ipairs(tiled.load(world, level, { classes = { steel = Terrain.WALL }, merge = true })) do
    terrain.steel[i] = item.shape --[[@as geom2d.Solid]]
  end
  -- Whole tiles and cut corners become one polygon, so that a blast is one subtraction.
  for i, item in ipairs(tiled.read(level, { classes = { brick = true } })) do
    bricks[i] = item.shape --[[@as geom2d.Solid]]
  end
  terrain:set_bricks(geom2d.union(bricks))
  terrain.mesh = world:navmesh(room, Terrain.GUARD_RADIUS, Terrain.WALL)
  return terrain
end

---@private
---@param bricks? geom2d.Polygon
function Terrain:set_bricks(bricks)
  if self.bricks then
    self.world:remove("bricks")
  end
  if bricks then
    self.world:add("bricks", bricks, Terrain.WALL)
  end
  self.bricks = bricks
end

---@param crater geom2d.Circle
function Terrain:blast(crater)
  if self.bricks and self.bricks:intersects(crater) then
    self:set_bricks(self.bricks:difference(crater))
    self.mesh:update(self.world, crater)
    self.drawn_floor = nil
  end
end

---@return geom2d.Polygon? floor The mesh's shape, which is the same polygon until the next blast.
function Terrain:floor()
  self.drawn_floor = self.drawn_floor or self.mesh:shape()
  return self.drawn_floor
end

return Terrain
