-- A small tower defence: `love examples/defence`, with geom2d built for LuaJIT and on LUA_CPATH.
local Game = require "game"
local draw = require "draw"
local level = require "level"
local options = require "options"
local replay = require "replay"

local TOOLS = { ["1"] = "wall", ["2"] = "tower", ["3"] = "bomb" }

local game, orders, unplayed = Game.new(level), {}, 0
local tool, has_begun = "tower", false
---@type defence.Order?
local clicked

---@param order? defence.Order
local function play(order)
  if order and not game.outcome and game:allows(order) then
    orders[game.frame + 1] = order
  end
  game:update(orders[game.frame + 1])
  draw.update(game)
end

---@param with string A tool.
---@return defence.Order
local function order_at_mouse(with)
  local x, y = love.mouse.getPosition()
  return { tool = with, column = math.floor(x / level.TILE) + 1, row = math.floor(y / level.TILE) + 1 }
end

---@param path string
---@param text string
local function save(path, text)
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
end

function love.load()
  if options.replay then
    local file = assert(io.open(options.replay))
    local recorded = replay.read(file:read "*a")
    file:close()
    while not game.outcome and game.frame < (tonumber(options.frames) or math.huge) do
      play(recorded[game.frame + 1])
    end
    assert(game.outcome == "won" or options.frames, "the replay did not hold the keep")
    print(("%d frames, %d kills, %d lives"):format(game.frame, game.kills, game.lives))
    has_begun = true
  end
end

---The game goes by fixed steps, so that a recording plays the same everywhere.
---@param dt number
function love.update(dt)
  unplayed = (options.replay or not has_begun) and 0 or math.min(unplayed + dt, 0.1)
  while unplayed >= Game.STEP do
    unplayed = unplayed - Game.STEP
    play(clicked or tool == "wall" and love.mouse.isDown(1) and order_at_mouse(tool) or nil)
    clicked = nil
  end
end

---@param button integer
function love.mousepressed(_, _, button)
  clicked = has_begun and order_at_mouse(button == 1 and tool or "bomb") or nil
  has_begun = true
end

---@param key string
function love.keypressed(key)
  tool = TOOLS[key] or tool
  if key == "escape" then
    love.event.quit()
  elseif key == "r" then
    game, orders, has_begun = Game.new(level), {}, false
    draw.reset()
  end
end

function love.quit()
  if options.record then
    save(options.record, replay.write(orders, game.frame))
  end
end

function love.draw()
  draw.game(game, tool)
  if not has_begun then
    draw.banner("Hold the keep for a minute", "Walls steer the horde past your towers. Shut it out, and it gnaws "
      .. "through.\nBombs break walls too. Click to begin.")
  elseif game.outcome then
    draw.banner(game.outcome == "won" and "The keep stands" or "The keep has fallen",
      ("%d kills. Press R to play again."):format(game.kills))
  elseif not options.replay then
    draw.cursor(game, order_at_mouse(tool))
  end
  if options.replay then
    love.graphics.captureScreenshot(function(image)
      if options.screenshot then
        save(options.screenshot, image:encode("png"):getString())
      end
      love.event.quit()
    end)
  end
end
