-- The rules: collect the gems, blow up what is in the way, and keep clear of the guards and the laser.
-- Nothing here needs LÖVE.
local geom2d = require "geom2d"
local Guard = require "guard"
local Terrain = require "terrain"
local tiled = require "geom2d.tiled"

local WALL, PLAYER, GEM = Terrain.WALL, 2, 4
local RADIUS, SPEED = 9, 170
local THROW, BLAST_RADIUS, EARSHOT, FLASH_TIME = 120, 30, 260, 0.4

---@class example.Laser
---@field beam geom2d.Segment
---@field path number[]

---@class example.Game
---@field world geom2d.World
---@field terrain example.Terrain
---@field level table
---@field start geom2d.Circle
---@field player geom2d.Circle
---@field facing geom2d.Point
---@field light number[] The vertices of what the player sees.
---@field guards example.Guard[]
---@field lasers example.Laser[]
---@field score integer
---@field crater? geom2d.Circle That of the last bomb.
---@field flash number It falls from 1 to 0 after a bomb, and then the next can be thrown.
local Game = {}
Game.__index = Game

---@param level table A map from Tiled.
---@return example.Game
function Game.new(level)
  local world = geom2d.world()
  local game = setmetatable({
    level = level, world = world, terrain = Terrain.new(world, level), facing = geom2d.point(1, 0),
    light = {}, guards = {}, lasers = {}, score = 0, flash = 0,
  }, Game)
  for _, item in ipairs(tiled.read(level, { layers = { actors = 0 } })) do
    if item.class == "player" then
      game.start = geom2d.circle(item.shape --[[@as geom2d.Point]], RADIUS)
    elseif item.class == "guard" then
      table.insert(game.guards, Guard.new(game.terrain, item.shape:vertices()))
    elseif item.class == "laser" then
      local v = item.shape:vertices()
      table.insert(game.lasers, { beam = geom2d.segment(v[1], v[2], v[3], v[4]), path = v })
    end
  end
  game.player = game.start:clone()
  world:add("player", game.player, PLAYER)
  return game
end

---@return geom2d.tiled.Item[] gems Those that are left.
function Game:gems()
  return (self.world:query(self.terrain.room, GEM))
end

---Throws a bomb the way that the player faces. It goes off at the first wall, and the guards nearby come to look.
function Game:throw()
  if self.flash > 0 then
    return
  end
  local flight = geom2d.segment(self.player, geom2d.point(self.player) + self.facing * THROW)
  local _, t = self.world:raycast(flight, WALL)
  self.crater, self.flash = geom2d.circle({ flight:at(t or 1) }, BLAST_RADIUS), 1
  self.terrain:blast(self.crater)
  for _, guard in ipairs(self.guards) do
    if guard.body:within(self.crater, EARSHOT) then
      guard.alarm = geom2d.point(self.crater)
    end
  end
end

---@param other any
---@return geom2d.Response
local function respond(other)
  return other.class == "gem" and "cross" or "slide"
end

local contacts = {}

---@private
---@param step geom2d.Point
function Game:move_player(step)
  self.player.x, self.player.y = self.world:move("player", step, respond, contacts)
  for _, contact in ipairs(contacts) do
    if contact.item.class == "gem" then
      self.world:remove(contact.item)
      self.score = self.score + 1
    end
  end
end

---@private
---@param dt number
---@return boolean is_caught
function Game:move_enemies(dt)
  local is_caught = false
  for _, guard in ipairs(self.guards) do
    guard:update(self.player, dt)
    is_caught = is_caught or guard.body:intersects(self.player)
  end
  for _, laser in ipairs(self.lasers) do
    laser.path = self.world:bounce(laser.beam:rotate(0.15 * dt, laser.beam:at(0)), WALL)
    is_caught = is_caught or geom2d.polyline(laser.path):intersects(self.player)
  end
  return is_caught
end

---@param dt number Seconds.
---@param dx number The way that the player wants to go.
---@param dy number
function Game:update(dt, dx, dy)
  if not self.world:any(self.terrain.room, GEM) then
    tiled.load(self.world, self.level, { classes = { gem = GEM } })
  end
  local way = geom2d.point(dx, dy):normalized()
  self.facing, self.flash = way:length() > 0 and way or self.facing, math.max(self.flash - dt / FLASH_TIME, 0)
  self:move_player(way * (SPEED * dt))
  if self:move_enemies(dt) then
    self.player = self.start:clone()
    self.world:update("player", self.player)
    for _, guard in ipairs(self.guards) do
      guard.alarm = nil
    end
  end
  self.world:visibility(self.player.x, self.player.y, self.terrain.room, WALL, self.light)
end

return Game
