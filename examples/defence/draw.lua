-- Draws the tower defence, and keeps the effects that the rules know nothing of.
local Game = require "game"
local Walls = require "walls"

local graphics = love.graphics
local draw = {}

local COLOURS = {
  ground = { 0.09, 0.11, 0.13 },
  camp = { 0.14, 0.09, 0.11 },
  rock = { 0.3, 0.34, 0.42 },
  wall = { 0.8, 0.62, 0.4 },
  tower = { 0.35, 0.85, 1 },
  keep = { 1, 0.85, 0.3 },
  fire = { 1, 0.8, 0.5 },
  danger = { 1, 0.3, 0.3 },
  text = { 0.92, 0.92, 0.95 },
}
local BREED_COLOURS = { { 0.8, 0.4, 0.95 }, { 1, 0.45, 0.35 }, { 0.55, 0.82, 0.35 } }
local LIFETIMES = { shot = 0.15, kill = 0.35, bomb = 0.5, rubble = 0.6, breach = 0.4 }
local HINTS = {
  { "wall", "1  Wall, %d gold (drag)" },
  { "tower", "2  Tower, %d gold" },
  { "bomb", "3  Bomb (right click)" },
}

local small, large = graphics.newFont(16), graphics.newFont(36)

---@type { event: defence.Event, age: number }[]
local effects = {}

---@param colour number[]
---@param alpha? number
local function use(colour, alpha)
  graphics.setColor(colour[1], colour[2], colour[3], alpha or 1)
end

-- Each draws an event, at an age from 0 to 1.
---@type table<string, fun(event: defence.Event, age: number)>
local EFFECTS = {
  shot = function(event, age)
    use(COLOURS.tower, 1 - age)
    graphics.line(event.x, event.y, event.subject[1], event.subject[2])
  end,
  kill = function(event, age)
    use(COLOURS.text, 0.7 * (1 - age))
    graphics.circle("fill", event.x, event.y, event.subject.breed.radius * (1 + age), 10)
  end,
  bomb = function(event, age)
    use(COLOURS.fire, 0.8 * (1 - age))
    graphics.circle("fill", event.x, event.y, Game.BLAST)
    graphics.circle("line", event.x, event.y, Game.BLAST * (1 + age))
  end,
  rubble = function(event, age)
    use(COLOURS.wall, 1 - age)
    for i = 1, 6 do
      graphics.rectangle("fill", event.x + 30 * age * math.cos(i) - 2, event.y + 30 * age * math.sin(i) - 2, 5, 5)
    end
  end,
  breach = function(event, age)
    use(COLOURS.danger, 1 - age)
    graphics.circle("line", event.x, event.y, 4 + 24 * age)
  end,
}

---Call this after each update of the game.
---@param game defence.Game
function draw.update(game)
  local kept = {}
  for _, effect in ipairs(effects) do
    effect.age = effect.age + Game.STEP / LIFETIMES[effect.event.name]
    kept[#kept + 1] = effect.age < 1 and effect or nil
  end
  for _, event in ipairs(game.events) do
    kept[#kept + 1] = { event = event, age = 0 }
  end
  effects = kept
end

function draw.reset()
  effects = {}
end

---@param level defence.Level
local function draw_ground(level)
  local size = level.TILE
  graphics.clear(COLOURS.ground)
  use(COLOURS.camp)
  graphics.rectangle("fill", 0, 0, level.camp * size, #level.rows * size)
  use(COLOURS.rock)
  for row, text in ipairs(level.rows) do
    for first, after in text:gmatch "()#+()" do
      graphics.rectangle("fill", (first - 1) * size, (row - 1) * size, (after - first) * size, size)
    end
  end
end

---@param game defence.Game
local function draw_buildings(game)
  for _, wall in ipairs(game.world:query(game.walls.area, Walls.BRICK)) do
    local x, y, w, h = wall.shape:unpack()
    use(COLOURS.wall, 0.3 + 0.7 * wall.health / Walls.STRENGTH)
    graphics.rectangle("fill", x + 0.5, y + 0.5, w - 1, h - 1, 2)
    if wall.reload then
      use(COLOURS.ground)
      graphics.circle("fill", x + w / 2, y + h / 2, 7)
      use(COLOURS.tower)
      graphics.circle("fill", x + w / 2, y + h / 2, 5)
    end
  end
  local x, y, radius = game.keep:unpack()
  use(COLOURS.keep)
  graphics.circle("line", x, y, radius)
  graphics.arc("fill", x, y, radius - 4, -math.pi / 2, math.pi * (2 * game.lives / game.level.LIVES - 0.5))
end

---@param game defence.Game
local function draw_horde(game)
  local colours = {}
  for i, breed in ipairs(game.level.breeds) do
    colours[breed] = BREED_COLOURS[i]
  end
  for _, unit in ipairs(game.horde.units) do
    local breed = unit.breed
    use(colours[breed], 0.5 + 0.5 * math.min(unit.health / breed.health, 1))
    graphics.circle("fill", unit.x, unit.y, breed.radius, 6 + math.floor(breed.radius))
  end
end

---@param game defence.Game
---@param tool string
local function draw_panel(game, tool)
  local top = game.walls.area.h + 14
  graphics.setFont(small)
  use(COLOURS.ground)
  graphics.rectangle("fill", 0, top - 14, graphics.getDimensions())
  for i, hint in ipairs(HINTS) do
    local name, left = hint[1], 16 + 216 * (i - 1)
    local ready = name == "bomb" and 1 - game.fuse / Game.FUSE or math.min(game.gold / Game.PRICES[name], 1)
    use(COLOURS.rock, ready == 1 and 1 or 0.4)
    graphics.rectangle("fill", left, top, 204 * ready, 36)
    use(name == tool and COLOURS.keep or COLOURS.rock)
    graphics.rectangle("line", left, top, 204, 36)
    use(COLOURS.text)
    graphics.print(hint[2]:format(Game.PRICES[name]), left + 8, top + 9)
  end
  local status = "Gold %d      Keep %d      %d s left"
  graphics.print(status:format(math.floor(game.gold), game.lives, math.ceil(game:seconds_left())), 700, top + 9)
end

---@param game defence.Game
---@param tool string The one that is chosen.
function draw.game(game, tool)
  graphics.setLineWidth(2)
  draw_ground(game.level)
  draw_buildings(game)
  draw_horde(game)
  for _, effect in ipairs(effects) do
    EFFECTS[effect.event.name](effect.event, effect.age)
  end
  draw_panel(game, tool)
end

---Shows what a click would do.
---@param game defence.Game
---@param order defence.Order
function draw.cursor(game, order)
  local tile = game.walls:tile(order.column, order.row)
  local x, y = tile:centroid()
  use(game:allows(order) and COLOURS.text or COLOURS.danger, 0.6)
  graphics.rectangle("line", tile:unpack())
  if order.tool ~= "wall" then
    graphics.circle("line", x, y, order.tool == "bomb" and Game.BLAST or Game.RANGE)
  end
end

---@param title string
---@param text string
function draw.banner(title, text)
  local width = graphics.getWidth()
  use(COLOURS.ground, 0.85)
  graphics.rectangle("fill", 0, 215, width, 140)
  use(COLOURS.text)
  graphics.printf(title, large, 0, 235, width, "center")
  graphics.printf(text, small, 0, 295, width, "center")
end

return draw
