-- The script of engine.cpp, which calls these three functions.
-- luacheck: globals Start Update Collected
local geom2d = require "geom2d"

local WALL, BODY, COIN = 1, 2, 4

local hero = { gold = 0 }
local world ---@type geom2d.World

local function say(text, ...)
  print("script: " .. text:format(...))
end

---Fills the engine's world, and returns the item that the engine is to follow.
---@param shared geom2d.World
function Start(shared)
  world = shared
  world:add(hero, geom2d.circle(0, 0, 5), BODY)
  world:add({ worth = 10 }, geom2d.circle(40, 8, 2), COIN)
  world:add({ worth = 50 }, geom2d.polygon { 104, 0, 108, -4, 112, 0, 108, 4 }, COIN)
  say("ahead is the %s", world:raycast(0, 0, 200, 0, WALL))
  return hero
end

---Runs east, and returns the shape in which the hero picks things up.
function Update()
  local x, y, contacts = world:move(hero, 55, 0, WALL)
  say(contacts > 0 and "the way is shut" or "the way is clear")
  return geom2d.circle(x, y, 10)
end

---@param coin { worth: integer } an item that the engine has removed
---@param shape geom2d.Shape
function Collected(coin, shape)
  hero.gold = hero.gold + coin.worth
  say("a %s makes %d gold, and %d items are left", shape.kind, hero.gold, #world)
end
