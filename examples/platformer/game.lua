-- The rules of the platformer. Nothing here needs LÖVE, so the specs play it too.
local geom2d = require "geom2d"

local SOLID, BODY, TRIGGER = 1, 2, 4
local GRAVITY, FALL_SPEED, RUN_SPEED, GRIP, JUMP_SPEED = 1000, 420, 125, 1100, 340
local GRACE = 0.1 -- how late after leaving the ground, or early before landing, a jump still counts
local SEESAW_SPEED = 0.8 -- in full tilts a second, for each tile between the player and the pivot

---@class platformer.Input
---@field left? boolean
---@field right? boolean
---@field down? boolean
---@field jump? boolean

---@class platformer.Game
---@field world geom2d.World
---@field player table
---@field machines table[]
---@field crates table[]
---@field coins integer
---@field all_coins integer
---@field deaths integer
---@field time number
---@field won boolean
---@field events table[] What happened in the last update, for effects.
---@field hits table[] A list that every walk, push and turn reuses.
local Game = { STEP = 1 / 60 }
Game.__index = Game

local TILES = {
  ["#"] = function(x, y, t) return "rock", SOLID, geom2d.rect(x, y, t, t) end,
  ["_"] = function(x, y, t) return "rock", SOLID, geom2d.rect(x, y + t / 2, t, t / 2) end,
  ["/"] = function(x, y, t) return "rock", SOLID, geom2d.polygon { x, y + t, x + t, y, x + t, y + t } end,
  ["\\"] = function(x, y, t) return "rock", SOLID, geom2d.polygon { x, y, x + t, y + t, x, y + t } end,
  ["-"] = function(x, y, t) return "ledge", SOLID, geom2d.rect(x, y, t, t / 4) end,
  ["^"] = function(x, y, t) return "spikes", TRIGGER, geom2d.polygon { x, y + t, x + t / 2, y + 3, x + t, y + t } end,
  o = function(x, y, t) return "coin", TRIGGER, geom2d.circle(x + t / 2, y + t / 2, 5) end,
  c = function(x, y, t) return "checkpoint", TRIGGER, geom2d.rect(x + 7, y - t, 2, 2 * t) end,
  F = function(x, y, t) return "flag", TRIGGER, geom2d.rect(x + 7, y - 2 * t, 2, 3 * t) end,
  b = function(x, y, t) return "crate", BODY, geom2d.rect(x, y, t, t) end,
  P = function(x, y, t) return "player", BODY, geom2d.capsule(x + t / 2, y + 2, x + t / 2, y + t - 6, 6) end,
}

---@param item table
---@return string
local function respond(item) return item.layer == TRIGGER and "cross" or "slide" end

local PLAYER_WALK = { filter = respond, step = 8, nudge = 5 }
local BODY_MOVES = { filter = SOLID + BODY }

---@param part number
---@return number
local function out_and_back(part)
  local out = math.max(0, math.min(1, 1.1 - 1.2 * math.abs(2 * part - 1)))
  return out * out * (3 - 2 * out)
end

-- How far along its track a machine is, from 0 to 1, at some part of its period.
local TRAVEL = {
  lift = out_and_back,
  door = out_and_back,
  crusher = function(part)
    return part < 0.12 and (part / 0.12) * (part / 0.12) or math.max(0, math.min(1, (0.6 - part) / 0.35))
  end,
}

---@param character string
---@param x number
---@param y number
---@param size number
function Game:add_tile(character, x, y, size)
  local kind, layer, shape = TILES[character](x, y, size)
  local item = { kind = kind, layer = layer, vx = 0, vy = 0 }
  self.world:add(item, shape, layer)
  if kind == "ledge" then
    self.world:one_way(item, 0, -1)
  elseif kind == "coin" then
    self.all_coins = self.all_coins + 1
  elseif kind == "crate" then
    table.insert(self.crates, item)
  elseif kind == "player" then
    item.home, item.facing, item.airborne, item.since_press = { self.world:position(item) }, 1, 0, math.huge
    self.player = item
  end
end

---@param kind "lift"|"crusher"|"seesaw"|"door"
---@param plan table
---@param size number
function Game:add_machine(kind, plan, size)
  local item = { kind = kind, layer = SOLID, plan = plan, size = size, travelled = 0 }
  self.world:add(item, geom2d.rect(plan.x * size, plan.y * size, plan.w * size, plan.h * size), SOLID)
  if plan.one_way then
    self.world:one_way(item, 0, -1)
  end
  table.insert(self.machines, item)
end

---@param level table
---@return platformer.Game
function Game.new(level)
  local game = setmetatable({ world = geom2d.world(), machines = {}, crates = {}, events = {}, hits = {} }, Game)
  game.coins, game.all_coins, game.deaths, game.time, game.won = 0, 0, 0, 0, false
  for row, text in ipairs(level.rows) do
    for column, character in text:gmatch "()(%S)" do
      game:add_tile(character, (column - 1) * level.TILE, (row - 1) * level.TILE, level.TILE)
    end
  end
  for _, kind in ipairs { "lift", "crusher", "seesaw", "door" } do
    for _, plan in ipairs(level[kind .. "s"] or {}) do
      game:add_machine(kind, plan, level.TILE)
    end
  end
  return game
end

---@param name string
---@param item table
function Game:note(name, item)
  local x, y = self.world:position(item)
  table.insert(self.events, { name = name, x = x, y = y })
end

---@param cause string
function Game:die(cause)
  self:note(cause, self.player)
  self.deaths, self.player.vx, self.player.vy = self.deaths + 1, 0, 0
  self.world:place(self.player, self.player.home)
end

---A seesaw tilts from -1 to 1. It sinks on the player's side, and levels out when it is empty.
---@param seesaw table
---@return number
function Game:tilt(seesaw)
  local speed = -seesaw.travelled
  if self.player.ground == seesaw then
    speed = SEESAW_SPEED * (self.world:position(self.player) / seesaw.size - seesaw.plan.cx)
  end
  return math.max(-1, math.min(1, seesaw.travelled + speed * Game.STEP))
end

---One call moves a machine, carries its riders and says who was crushed.
---@param machine table
function Game:run_machine(machine)
  local plan, size = machine.plan, machine.size
  local travelled = machine.kind == "seesaw" and self:tilt(machine)
    or TRAVEL[machine.kind]((self.time / plan.period + (plan.phase or 0)) % 1)
  local by = travelled - machine.travelled
  if machine.kind == "crusher" and travelled == 1 and by > 0 then
    self:note("slam", machine)
  end
  machine.travelled = travelled
  if plan.angle then
    self.world:turn(machine, plan.angle * by, plan.cx * size, plan.cy * size, BODY, BODY_MOVES, self.hits)
  else
    self.world:push(machine, plan.dx * by * size, plan.dy * by * size, BODY, BODY_MOVES, self.hits)
  end
  for _, hit in ipairs(self.hits) do
    if hit.crushed and hit.item == self.player then
      self:die "crushed"
    end
  end
end

---@param input platformer.Input
function Game:steer(input)
  local player, dt = self.player, Game.STEP
  local way = (input.right and 1 or 0) - (input.left and 1 or 0)
  player.vx = player.vx + math.max(-GRIP * dt, math.min(GRIP * dt, way * RUN_SPEED - player.vx))
  player.facing = way == 0 and player.facing or way
  player.since_press = input.jump and not player.held_jump and 0 or player.since_press + dt
  player.held_jump = input.jump
  if player.since_press <= GRACE and player.airborne <= GRACE then
    player.vy, player.since_press, player.airborne = -JUMP_SPEED, math.huge, math.huge
    self:note("jump", player)
  end
  local cut_short = player.vy < 0 and not input.jump
  player.vy = math.min(player.vy + GRAVITY * dt * (cut_short and 3 or 1), FALL_SPEED)
end

---@param hit geom2d.MoveHit
function Game:meet(hit)
  local player, item = self.player, hit.item
  if item.kind == "coin" then
    self:note("coin", item)
    self.coins = self.coins + 1
    self.world:remove(item)
  elseif item.kind == "checkpoint" and not item.reached then
    self:note("checkpoint", item)
    local x, y = self.world:position(item)
    item.reached, player.home = true, { x, y + 18 }
  elseif item.kind == "flag" and not self.won then
    self:note("won", item)
    self.won = true
  elseif item.kind == "spikes" then
    player.is_spiked = true
  elseif item.kind == "crate" and math.abs(hit.nx) > 0.9 then
    item.vx = -hit.nx * RUN_SPEED / 2
  elseif hit.response == "slide" and hit.ny > 0.7 then
    player.vy = math.max(player.vy, 0) -- a ceiling
  end
end

---One call takes the player over slopes, steps and ledges.
---@param input platformer.Input
function Game:run_player(input)
  local player, dt = self.player, Game.STEP
  PLAYER_WALK.drop, player.is_spiked = input.down, false
  local _, _, ground = self.world:walk(player, player.vx * dt, player.vy * dt, PLAYER_WALK, self.hits)
  player.ground, player.airborne = ground, player.airborne + dt
  if ground and player.vy >= 0 then
    if player.vy > 200 then
      self:note("land", player)
    end
    player.vy, player.airborne = 0, 0
  end
  for _, hit in ipairs(self.hits) do
    self:meet(hit)
  end
  if player.is_spiked then
    self:die "spiked"
  end
end

---Plays one frame, of `Game.STEP` seconds.
---@param input platformer.Input
function Game:update(input)
  self.events, self.time = {}, self.time + Game.STEP
  for _, machine in ipairs(self.machines) do
    self:run_machine(machine)
  end
  for _, crate in ipairs(self.crates) do
    local _, _, ground = self.world:walk(crate, crate.vx * Game.STEP, crate.vy * Game.STEP, BODY_MOVES)
    crate.vx, crate.vy = 0, ground and 0 or math.min(crate.vy + GRAVITY * Game.STEP, FALL_SPEED)
  end
  self:steer(self.won and {} or input)
  self:run_player(input)
  self.finish_time = self.finish_time or self.won and self.time or nil
end

return Game
