-- A small platformer: `love examples/platformer`, with geom2d built for LuaJIT and on LUA_CPATH.
local Game = require "game"
local draw = require "draw"
local level = require "level"
local options = require "options"
local replay = require "replay"

local game, inputs, unplayed = Game.new(level), {}, 0

---@param input platformer.Input
local function play(input)
  table.insert(inputs, input)
  game:update(input)
  draw.update(game, #level.rows[1] * level.TILE)
end

---@param path string
---@param text string
local function save(path, text)
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
end

function love.load()
  love.graphics.setNewFont(20)
  if options.replay then
    local file = assert(io.open(options.replay))
    local recorded = replay.read(file:read "*a")
    file:close()
    for frame = 1, math.min(#recorded, tonumber(options.frames) or math.huge) do
      play(recorded[frame])
    end
    assert(game.won or options.frames, "the replay did not reach the flag")
    print(("%d frames, %d coins, %d deaths"):format(#inputs, game.coins, game.deaths))
  end
end

---The game goes by fixed steps, so that a recording plays the same everywhere.
---@param dt number
function love.update(dt)
  local down = love.keyboard.isDown
  unplayed = options.replay and 0 or math.min(unplayed + dt, 0.25)
  while unplayed >= Game.STEP do
    unplayed = unplayed - Game.STEP
    local jump = down("space", "up", "w")
    play { left = down("left", "a"), right = down("right", "d"), down = down("down", "s"), jump = jump }
  end
end

---@param key string
function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  elseif key == "r" then
    game, inputs = Game.new(level), {}
  end
end

function love.quit()
  if options.record then
    save(options.record, replay.write(inputs))
  end
end

function love.draw()
  draw.game(game)
  if options.replay then
    love.graphics.captureScreenshot(function(image)
      if options.screenshot then
        save(options.screenshot, image:encode("png"):getString())
      end
      love.event.quit()
    end)
  end
end
