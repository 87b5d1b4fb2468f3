-- The rules: collect the gems, and keep out of the lasers. Nothing here needs LÖVE.
local geom2d = require "geom2d"

local WALL, PLAYER, GEM = 1, 2, 4
local SPEED, BEAM_LENGTH = 190, 820
local START = geom2d.circle(60, 340, 11)

---@class example.Laser
---@field at geom2d.Point
---@field angle number
---@field path number[]

---@class example.Game
local game = {
  room = geom2d.rect(0, 0, 720, 400),
  walls = {
    geom2d.polyline { 8, 8, 712, 8, 712, 392, 8, 392, 8, 8 },
    geom2d.rect(130, 80, 90, 50),
    geom2d.rect(440, 290, 40, 40),
    geom2d.circle(390, 130, 32),
    geom2d.circle(610, 280, 24),
    geom2d.polygon { 120, 330, 250, 250, 250, 330 },
    geom2d.polygon { 520, 90, 620, 90, 620, 190, 595, 190, 595, 115, 520, 115 },
    geom2d.segment(320, 300, 370, 340),
  },
  ---@type example.Laser[]
  lasers = {
    { at = geom2d.point(30, 30), angle = -0.1, path = {} },
    { at = geom2d.point(690, 370), angle = 3.5, path = {} },
  },
  world = geom2d.world(),
  light = {}, -- the flat vertex list of what the player sees
  gems = {}, -- the set of those that are left
  score = 0,
}

local world, contacts = game.world, {}
world:add("player", START, PLAYER)
for _, wall in ipairs(game.walls) do
  world:add(wall, wall, WALL)
end

local function scatter_gems()
  for _, place in ipairs { { 175, 45 }, { 300, 70 }, { 560, 150 }, { 670, 60 }, { 540, 345 } } do
    local gem = geom2d.circle(place, 6)
    game.gems[gem] = true
    world:add(gem, gem, GEM)
  end
end

---@param other any
---@return geom2d.Response
local function respond(other)
  return game.gems[other] and "cross" or "slide"
end

---@param dt number Seconds.
---@param dx number The way that the player wants to go.
---@param dy number
function game.update(dt, dx, dy)
  if not next(game.gems) then
    scatter_gems()
  end
  world:move("player", geom2d.point(dx, dy):normalized() * (SPEED * dt), respond, contacts)
  for _, contact in ipairs(contacts) do
    if game.gems[contact.item] then
      game.gems[contact.item], game.score = nil, game.score + 1
      world:remove(contact.item)
    end
  end

  for _, laser in ipairs(game.lasers) do
    laser.angle = laser.angle + 0.12 * dt
    local beam = geom2d.segment(laser.at, laser.at + geom2d.point(BEAM_LENGTH, 0):rotated(laser.angle))
    laser.path = world:bounce(beam, WALL)
    if world:any(geom2d.polyline(laser.path), PLAYER) then
      world:update("player", START)
    end
  end

  local x, y = world:position("player")
  world:visibility(x, y, game.room, WALL, game.light)
end

return game
