-- The walls, and the ways round them: a mesh and a field for each size of unit.
local geom2d = require "geom2d"

local ROCK, BRICK = 1, 2
local STRENGTH = 60

---@class defence.Wall
---@field shape geom2d.Rect
---@field health number
---@field reload? number Only a tower has this: the seconds until it can fire.

---@class defence.Ways
---@field mesh geom2d.Navmesh
---@field open geom2d.Field The shortest ways to the keep.
---@field siege geom2d.Field The same if only rock were in the way, for units that are shut out.

---@class defence.Walls
---@field world geom2d.World
---@field level defence.Level
---@field area geom2d.Rect
---@field ways defence.Ways[] One for each breed.
---@field towers defence.Wall[]
---@field stale integer How many fields are older than the last change.
---@field turn integer The breed whose field was refilled last.
local Walls = { BRICK = BRICK, SOLID = ROCK + BRICK, STRENGTH = STRENGTH }
Walls.__index = Walls

---@param world geom2d.World
---@param level defence.Level
---@return defence.Walls
function Walls.new(world, level)
  local walls = setmetatable({ world = world, level = level, ways = {}, towers = {}, stale = 0, turn = 0 }, Walls)
  local columns, rock = #level.rows[1], {}
  for row, text in ipairs(level.rows) do
    for column = 1, columns do
      local character = text:sub(column, column)
      table.insert(rock, character == "#")
      if character == "=" then
        walls:build(walls:tile(column, row))
      elseif character == "T" then
        walls:arm(walls:build(walls:tile(column, row)))
      end
    end
  end
  world:add("rock", assert(geom2d.tiles(rock, columns, level.TILE, level.TILE)), ROCK)

  walls.area = geom2d.rect(0, 0, columns * level.TILE, #level.rows * level.TILE)
  for i, breed in ipairs(level.breeds) do
    local mesh = world:navmesh(walls.area, breed.radius, Walls.SOLID)
    local siege = world:navmesh(walls.area, breed.radius, ROCK):field(level.keep)
    walls.ways[i] = { mesh = mesh, open = assert(mesh:field(level.keep)), siege = assert(siege) }
  end
  return walls
end

---@param column integer
---@param row integer
---@return geom2d.Rect
function Walls:tile(column, row)
  local size = self.level.TILE
  return geom2d.rect((column - 1) * size, (row - 1) * size, size, size)
end

---@private
---@param region geom2d.Rect
function Walls:note_change(region)
  for _, ways in ipairs(self.ways) do
    ways.mesh:update(self.world, region)
  end
  self.stale = #self.ways
end

---@param tile geom2d.Rect
---@return defence.Wall
function Walls:build(tile)
  local wall = { shape = tile, health = STRENGTH }
  self.world:add(wall, tile, BRICK)
  self:note_change(tile)
  return wall
end

---Makes a wall a tower.
---@param wall defence.Wall
function Walls:arm(wall)
  wall.reload = 0
  table.insert(self.towers, wall)
end

---Takes away some walls that are close together, with one update of each mesh.
---@param fallen defence.Wall[]
function Walls:demolish(fallen)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, wall in ipairs(fallen) do
    local x0, y0, x1, y1 = wall.shape:bounds()
    left, top, right, bottom = math.min(left, x0), math.min(top, y0), math.max(right, x1), math.max(bottom, y1)
    self.world:remove(wall)
  end
  for i = #self.towers, 1, -1 do
    if not self.world:has(self.towers[i]) then
      table.remove(self.towers, i)
    end
  end
  if #fallen > 0 then
    self:note_change(geom2d.rect(left, top, right - left, bottom - top))
  end
end

---A field costs by the whole level, so a frame refills at most one. The others are good enough for a frame or two.
function Walls:refill_a_field()
  if self.stale > 0 then
    self.stale, self.turn = self.stale - 1, self.turn % #self.ways + 1
    local ways = self.ways[self.turn]
    ways.mesh:field(self.level.keep, ways.open)
  end
end

return Walls
