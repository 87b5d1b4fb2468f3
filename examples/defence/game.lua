-- The rules: hold the keep for a minute, with walls, towers and bombs. Nothing here needs LÖVE, so the specs and the
-- benchmarks play it too.
local geom2d = require "geom2d"
local Horde = require "horde"
local Walls = require "walls"

local RELOAD, BOMB_DAMAGE = 0.45, 8
local BOUNTY = 0.2 -- in gold, for each point of its breed's health
local FIRST_PACE, LAST_PACE, LAST_TOUGHNESS = 0.6, 1.6, 3.5 -- the horde gets faster, and comes back tougher
local BITE_REACH, BITE_FRAMES = 2, 10

---@class defence.Order
---@field tool "wall"|"tower"|"bomb"
---@field column integer
---@field row integer

---@class defence.Event
---@field name "shot"|"kill"|"bomb"|"rubble"|"breach"
---@field x number
---@field y number
---@field subject? any The unit that died, or the end of a shot.

---@class defence.Game
---@field world geom2d.World
---@field level defence.Level
---@field walls defence.Walls
---@field horde defence.Horde
---@field keep geom2d.Circle
---@field frame integer
---@field gold number
---@field lives number
---@field kills integer
---@field fuse number The seconds until the next bomb is ready.
---@field outcome? "won"|"lost"
---@field events defence.Event[] What happened in the last update, for effects.
local Game = { STEP = 1 / 60, RANGE = 96, BLAST = 44, FUSE = 3, PRICES = { wall = 3, tower = 40, bomb = 0 } }
Game.__index = Game

-- Every query reuses these.
local probe, beam, found = geom2d.circle(0, 0, 0), geom2d.segment(0, 0, 0, 0), {}

---@param level defence.Level
---@return defence.Game
function Game.new(level)
  local world = geom2d.world()
  local walls = Walls.new(world, level)
  return setmetatable({
    world = world, level = level, walls = walls, horde = Horde.new(world, level, walls.ways),
    keep = geom2d.circle(level.keep, level.keep.radius),
    frame = 0, gold = level.GOLD, lives = level.LIVES, kills = 0, fuse = 0, events = {},
  }, Game)
end

---@private
---@param name string
---@param x number
---@param y number
---@param subject? any
function Game:announce(name, x, y, subject)
  table.insert(self.events, { name = name, x = x, y = y, subject = subject })
end

---@private
---@param unit defence.Unit
---@param damage number
function Game:hurt(unit, damage)
  unit.health = unit.health - damage
  if unit.health <= 0 then
    self.kills, self.gold = self.kills + 1, self.gold + BOUNTY * unit.breed.health
    self:announce("kill", unit.x, unit.y, unit)
    self.horde:respawn(unit)
  end
end

---@private
---@param fallen defence.Wall[]
function Game:demolish(fallen)
  for _, wall in ipairs(fallen) do
    self:announce("rubble", wall.shape:centroid())
  end
  self.walls:demolish(fallen)
end

---Whether an order can be carried out. A tower goes on open ground or on a wall.
---@param order defence.Order
---@return boolean
function Game:allows(order)
  local tile = self.walls:tile(order.column, order.row)
  if not self.walls.area:contains(tile) then
    return false
  elseif order.tool == "bomb" then
    return self.fuse == 0
  end
  local there = self.world:any(geom2d.point(tile:centroid()), Walls.SOLID)
  return self.gold >= Game.PRICES[order.tool] and order.column > self.level.camp and not tile:intersects(self.keep)
    and (not there or order.tool == "tower" and there ~= "rock" and not there.reload)
end

---@private
---@param order defence.Order
function Game:carry_out(order)
  local tile = self.walls:tile(order.column, order.row)
  local x, y = tile:centroid()
  self.gold = self.gold - Game.PRICES[order.tool]
  if order.tool == "bomb" then
    self.fuse = Game.FUSE
    self:announce("bomb", x, y)
    for _, unit in ipairs(self.world:query(probe:set(x, y, Game.BLAST), Horde.UNIT, found)) do
      self:hurt(unit, BOMB_DAMAGE)
    end
    self:demolish((self.world:query(probe, Walls.BRICK, found)))
    return
  end
  for _, unit in ipairs(self.world:query(tile, Horde.UNIT, found)) do
    self:announce("kill", unit.x, unit.y, unit) -- it is crushed, for no bounty
    self.horde:respawn(unit)
  end
  local wall = self.world:any(x, y, Walls.BRICK) or self.walls:build(tile)
  if order.tool == "tower" then
    self.walls:arm(wall)
  end
end

---A tower fires at the closest unit, over any walls, and the shot goes on through those behind.
---@private
---@param tower defence.Wall
function Game:fire(tower)
  local x, y = tower.shape:centroid()
  local target = self.world:nearest(probe:set(x, y, 0), Horde.UNIT)
  local dx, dy = target.x - x, target.y - y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance > Game.RANGE then
    tower.reload = RELOAD / 4
    return
  end
  tower.reload = RELOAD
  beam:set(x, y, x + dx * Game.RANGE / distance, y + dy * Game.RANGE / distance)
  self:announce("shot", x, y, { beam:at(1) })
  for _, unit in ipairs(self.world:query(beam, Horde.UNIT, found)) do
    self:hurt(unit, 1)
  end
end

---Units that are shut out gnaw at the walls that they touch. They take turns, a few in each frame.
---@private
function Game:gnaw()
  local units = self.horde.units
  for i = 1 + self.frame % BITE_FRAMES, #units, BITE_FRAMES do
    local unit = units[i]
    local wall = unit.is_shut_out
      and self.world:any(probe:set(unit.x, unit.y, unit.breed.radius + BITE_REACH), Walls.BRICK)
    if wall then
      wall.health = wall.health - unit.breed.bite * BITE_FRAMES * Game.STEP
      if wall.health <= 0 then
        self:demolish { wall }
      end
    end
  end
end

---@return number
function Game:seconds_left()
  return math.max(self.level.SECONDS - self.frame * Game.STEP, 0)
end

---Plays one frame.
---@param order? defence.Order It is ignored unless the game allows it.
function Game:update(order)
  for i = #self.events, 1, -1 do
    self.events[i] = nil
  end
  if self.outcome then
    return
  end
  self.frame, self.fuse = self.frame + 1, math.max(self.fuse - Game.STEP, 0)
  self.walls:refill_a_field()
  local progress = 1 - self:seconds_left() / self.level.SECONDS
  self.horde.toughness = 1 + (LAST_TOUGHNESS - 1) * progress * progress
  self.horde:steer(Game.STEP * (FIRST_PACE + (LAST_PACE - FIRST_PACE) * progress))
  self.horde:move()
  self.horde:note_positions()

  if order and self:allows(order) then
    self:carry_out(order)
  end
  for _, tower in ipairs(self.walls.towers) do
    tower.reload = tower.reload - Game.STEP
    if tower.reload <= 0 then
      self:fire(tower)
    end
  end
  self:gnaw()
  for _, unit in ipairs(self.world:query(self.keep, Horde.UNIT, found)) do
    self.lives = math.max(self.lives - unit.breed.bite, 0)
    self:announce("breach", unit.x, unit.y)
    self.horde:respawn(unit)
  end
  self.outcome = self.lives == 0 and "lost" or self:seconds_left() == 0 and "won" or nil
end

return Game
