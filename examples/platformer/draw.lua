-- Draws the platformer. The world is asked what is in view, and for each item's shape.
local geom2d = require "geom2d"

local graphics = love.graphics
local draw = { WIDTH = 480, HEIGHT = 288 }

local COLOURS = {
  rock = { 0.27, 0.23, 0.33 },
  grass = { 0.42, 0.78, 0.45 },
  ledge = { 0.85, 0.65, 0.4 },
  lift = { 0.4, 0.8, 0.9 },
  seesaw = { 0.4, 0.8, 0.9 },
  door = { 0.85, 0.65, 0.4 },
  crusher = { 0.75, 0.3, 0.35 },
  crate = { 0.72, 0.5, 0.28 },
  spikes = { 0.9, 0.9, 0.95 },
  coin = { 1, 0.85, 0.25 },
  checkpoint = { 0.8, 0.8, 0.85 },
  flag = { 0.95, 0.95, 0.95 },
  player = { 1, 0.55, 0.35 },
}
local SPARKS = { coin = 10, land = 5, jump = 3, checkpoint = 16, spiked = 30, crushed = 30, won = 90 }

local view, seen, sparks, camera, shake = geom2d.rect(0, 0, 1, 1), {}, {}, 0, 0

---@param shape geom2d.Shape
local function fill(shape)
  if shape.kind == "rect" then
    graphics.rectangle("fill", shape:unpack())
  elseif shape.kind == "polygon" then
    graphics.polygon("fill", shape:vertices())
  elseif shape.kind == "circle" then
    graphics.circle("fill", shape.x, shape.y, shape.r, 16)
  else
    local left, top, right, bottom = shape:bounds()
    graphics.rectangle("fill", left, top, right - left, bottom - top, shape.r)
  end
end

---@param shape geom2d.Rect
---@param colour number[]
local function pennant(shape, colour)
  graphics.setColor(colour)
  graphics.polygon("fill", shape.x + 2, shape.y, shape.x + 15, shape.y + 5, shape.x + 2, shape.y + 10)
end

---@type table<string, fun(game: platformer.Game, item: table, shape: any)>
local DETAILS = {}

---Grass grows where a ray from above would land.
---@param world geom2d.World
---@param rock table
---@return number[][]
local function sow(world, rock)
  local blades, left, top, right, bottom = {}, world:shape(rock):bounds()
  for x = left + 1, right, 2 do
    local first, t, _, y = world:raycast(x, top - 1, x, bottom, function(other) return other.kind == "rock" end)
    if first == rock and t > 0 then
      table.insert(blades, { x - 1, y - 0.5 })
    end
  end
  return blades
end

function DETAILS.rock(game, rock)
  rock.grass = rock.grass or sow(game.world, rock)
  graphics.setColor(COLOURS.grass)
  for _, blade in ipairs(rock.grass) do
    graphics.rectangle("fill", blade[1], blade[2], 2, 3)
  end
end

function DETAILS.player(_, player, shape)
  graphics.setColor(0.1, 0.08, 0.15)
  for side = -1, 1, 2 do
    graphics.rectangle("fill", shape.x1 + 2 * player.facing + 2 * side - 0.75, shape.y1 - 1, 1.5, 3.5)
  end
end

function DETAILS.crusher(_, _, shape)
  graphics.setColor(0.15, 0.08, 0.12)
  local x, y = shape.x + shape.w / 2, shape.y + shape.h - 12
  graphics.polygon("fill", x - 16, y - 3, x - 5, y + 2, x - 16, y + 3)
  graphics.polygon("fill", x + 16, y - 3, x + 5, y + 2, x + 16, y + 3)
end

function DETAILS.door(_, machine)
  graphics.setColor(COLOURS.spikes)
  graphics.circle("fill", machine.plan.cx * machine.size, machine.plan.cy * machine.size + 3, 4, 12)
end
DETAILS.seesaw = DETAILS.door

function DETAILS.crate(_, _, shape)
  graphics.setColor(0.45, 0.3, 0.16)
  graphics.rectangle("line", shape.x + 1.5, shape.y + 1.5, shape.w - 3, shape.h - 3)
  graphics.line(shape.x + 2, shape.y + 2, shape.x + shape.w - 2, shape.y + shape.h - 2)
end

function DETAILS.checkpoint(_, item, shape) pennant(shape, item.reached and COLOURS.grass or { 0.5, 0.5, 0.6 }) end
function DETAILS.flag(_, _, shape) pennant(shape, COLOURS.coin) end

---Moves the camera and the sparks on by one frame of the game.
---@param game platformer.Game
---@param level_width number
function draw.update(game, level_width)
  local dt, x = game.STEP, game.world:position(game.player)
  local wanted = math.max(0, math.min(level_width - draw.WIDTH, x + 30 * game.player.facing - draw.WIDTH / 2))
  camera, shake = camera + (wanted - camera) * 0.08, shake * 0.85
  for _, event in ipairs(game.events) do
    shake = event.name == "slam" and math.max(shake, 3 - math.abs(event.x - x) / 70) or shake
    local is_dust = event.name == "land" or event.name == "jump"
    for _ = 1, SPARKS[event.name] or 0 do
      local velocity = geom2d.point(love.math.random(20, is_dust and 50 or 140), 0):rotated(love.math.random() * 6.3)
      local colour = is_dust and COLOURS.flag or COLOURS[event.name] or COLOURS.player
      local y = event.y + (is_dust and 13 or 0)
      table.insert(sparks, { x = event.x, y = y, v = velocity, life = 1, colour = colour })
    end
  end
  for i = #sparks, 1, -1 do
    local spark = sparks[i]
    spark.x, spark.y, spark.life = spark.x + spark.v.x * dt, spark.y + spark.v.y * dt, spark.life - 2 * dt
    spark.v:translate(0, 200 * dt)
    if spark.life <= 0 then
      table.remove(sparks, i)
    end
  end
end

local function draw_hills()
  graphics.clear(0.12, 0.14, 0.26)
  for depth = 1, 2 do
    graphics.setColor(0.12 + 0.025 * depth, 0.14 + 0.03 * depth, 0.26 + 0.04 * depth)
    for i = 0, 9 do
      graphics.circle("fill", i * 150 - 60 * depth - camera * depth / 5, 270 + 40 * depth + i * 37 % 50, 170, 6)
    end
  end
end

---@param game platformer.Game
local function draw_score(game)
  local score = ("Coins %d of %d    %.1f s"):format(game.coins, game.all_coins, game.finish_time or game.time)
  graphics.setColor(1, 1, 1)
  graphics.print(score, 40, 10)
  local help = game.won and "You made it! R plays again."
    or game.time < 6 and "Arrows run, Space jumps, Down drops through a ledge."
  graphics.printf(help or "", 0, 60, graphics.getWidth(), "center")
end

---@param game platformer.Game
function draw.game(game)
  graphics.push()
  graphics.scale(graphics.getHeight() / draw.HEIGHT)
  draw_hills()
  graphics.translate(-math.floor(2 * camera) / 2, shake * math.sin(game.time * 90))
  for _, item in ipairs((game.world:query(view:set(camera - 20, 0, draw.WIDTH + 40, draw.HEIGHT), nil, seen))) do
    local shape = game.world:shape(item)
    graphics.setColor(COLOURS[item.kind])
    fill(shape)
    if DETAILS[item.kind] then
      DETAILS[item.kind](game, item, shape)
    end
  end
  for _, spark in ipairs(sparks) do
    graphics.setColor(spark.colour)
    graphics.circle("fill", spark.x, spark.y, 2 * spark.life, 6)
  end
  graphics.pop()
  draw_score(game)
end

return draw
