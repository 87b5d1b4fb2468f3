-- The horde. Each unit follows the field for its size, and one call of `crowd` moves them all.
local geom2d = require "geom2d"
local Walls = require "walls"

local UNIT = 4
local CROWD_OPTIONS = { filter = Walls.SOLID }

---@class defence.Unit
---@field breed defence.Breed
---@field ways defence.Ways
---@field health number
---@field x number
---@field y number
---@field is_shut_out boolean If so, it bites what is in its way.

---@class defence.Horde
---@field world geom2d.World
---@field level defence.Level
---@field units defence.Unit[]
---@field wishes number[]
---@field steps number[]
---@field respawns integer
---@field toughness number How many times its breed's health a unit comes back with.
local Horde = { UNIT = UNIT }
Horde.__index = Horde

---Draws up the units in ranks, with the first breed at the back.
---@param world geom2d.World
---@param level defence.Level
---@param ways defence.Ways[]
---@return defence.Horde
function Horde.new(world, level, ways)
  local horde = { world = world, level = level, units = {}, wishes = {}, steps = {}, respawns = 0, toughness = 1 }
  local back, depth = level.TILE, (#level.rows - 2) * level.TILE
  for i, breed in ipairs(level.breeds) do
    local pitch = 2 * breed.radius + 2
    local in_rank = math.floor(depth / pitch)
    for k = 0, breed.count - 1 do
      local x, y = back + pitch * (math.floor(k / in_rank) + 0.5), level.TILE + pitch * (k % in_rank + 0.5)
      local unit = { breed = breed, ways = ways[i], health = breed.health, x = x, y = y, is_shut_out = false }
      world:add(unit, geom2d.circle(x, y, breed.radius), UNIT)
      table.insert(horde.units, unit)
    end
    back = back + pitch * math.ceil(breed.count / in_rank)
  end
  return setmetatable(horde, Horde)
end

---Puts a unit at the back of the camp, so the horde never thins.
---@param unit defence.Unit
function Horde:respawn(unit)
  local level, radius = self.level, unit.breed.radius
  self.respawns = self.respawns + 1
  local across, down = self.respawns * 0.7548777 % 1, self.respawns * 0.5698403 % 1 -- the R2 sequence spreads evenly
  local margin = level.TILE + radius
  unit.x, unit.y = margin + across * 4 * level.TILE, margin + down * (#level.rows * level.TILE - 2 * margin)
  unit.health = unit.breed.health * self.toughness
  self.world:place(unit, unit.x, unit.y)
end

---Has each unit wish to go toward the next bend of its way.
---@param seconds number For how long, at its breed's speed.
function Horde:steer(seconds)
  local wishes = self.wishes
  for i, unit in ipairs(self.units) do
    local x, y = unit.ways.open:next(unit.x, unit.y)
    unit.is_shut_out = not x
    if not x then
      x, y = unit.ways.siege:next(unit.x, unit.y)
    end
    local dx, dy = (x or unit.x) - unit.x, (y or unit.y) - unit.y
    local stride, distance = unit.breed.speed * seconds, math.sqrt(dx * dx + dy * dy)
    local share = distance > 0 and stride / distance or 0
    wishes[2 * i - 1], wishes[2 * i] = dx * share, dy * share
  end
end

function Horde:move()
  self.world:crowd(self.units, self.wishes, self.steps, CROWD_OPTIONS)
end

function Horde:note_positions()
  for _, unit in ipairs(self.units) do
    unit.x, unit.y = self.world:position(unit)
  end
end

return Horde
