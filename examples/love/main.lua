-- A small game: `love examples/love`, with geom2d built for LuaJIT and on LUA_CPATH.
-- The level is level.tmx. After editing it, run `tiled --export-map lua level.tmx level.lua`.
package.path = love.filesystem.getSource() .. "/../../lua/?.lua;" .. package.path

local draw = require "draw"
local Game = require "game"
local screenshot = require "screenshot"

local LONGEST_STEP = 1 / 20

local game = Game.new(require "level")
local frame, shows_mesh = 0, false

---@param ... string Keys.
---@return integer
local function pressed(...)
  return love.keyboard.isDown(...) and 1 or 0
end

-- For a screenshot, the player blasts a way north through the bricks, and the noise draws the guards.
local SCRIPTED_FRAMES = 100

local function play_script()
  game:update(1 / 60, frame < 25 and 1 or 0, (frame >= 25 and frame < 38) and -1 or 0)
  if frame == 40 or frame == 66 then
    game:throw()
  end
end

---@param dt number
function love.update(dt)
  frame = frame + 1
  if screenshot.path then
    play_script()
  else
    local dx, dy = pressed("right", "d") - pressed("left", "a"), pressed("down", "s") - pressed("up", "w")
    game:update(math.min(dt, LONGEST_STEP), dx, dy)
  end
end

---@param key string
function love.keypressed(key)
  if key == "space" then
    game:throw()
  elseif key == "m" then
    shows_mesh = not shows_mesh
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.draw()
  draw(game, shows_mesh)
  if screenshot.path and frame == SCRIPTED_FRAMES then
    screenshot.save()
  end
end
