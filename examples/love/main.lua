-- A small game: `love examples/love`, with geom2d built for LuaJIT and on LUA_CPATH.
local game = require "game"
local screenshot = require "screenshot"

local graphics = love.graphics
local SCRIPTED_FRAMES = 105
local frame = 0

---@param ... string Keys.
---@return integer
local function pressed(...)
  return love.keyboard.isDown(...) and 1 or 0
end

---@param dt number
function love.update(dt)
  frame = frame + 1
  if screenshot.path then
    game.update(1 / 60, 1, -0.3) -- into the ramp, which the player slides up
  else
    game.update(dt, pressed("right", "d") - pressed("left", "a"), pressed("down", "s") - pressed("up", "w"))
  end
end

---@param key string
function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  end
end

---@param shape geom2d.Shape
local function draw_shape(shape)
  if shape.kind == "circle" then
    graphics.circle("fill", shape.x, shape.y, shape.r, 48)
  elseif shape.kind == "rect" then
    graphics.rectangle("fill", shape:unpack())
  elseif shape.kind == "polygon" then
    for _, triangle in ipairs(love.math.triangulate(shape:vertices())) do
      graphics.polygon("fill", triangle)
    end
  else
    graphics.line(shape:unpack())
  end
end

---The lit area is concave, but all of it is seen from the player, so it is a fan of triangles.
local function draw_light()
  local light = game.light
  local x, y = game.world:position("player")
  for i = 1, #light, 2 do
    graphics.polygon("fill", x, y, light[i], light[i + 1], light[i + 2] or light[1], light[i + 3] or light[2])
  end
end

function love.draw()
  graphics.clear(0.07, 0.08, 0.13)
  graphics.setLineWidth(2)
  graphics.setLineJoin("none")
  graphics.setColor(0.33, 0.3, 0.22)
  draw_light()
  graphics.setColor(0.5, 0.58, 0.72)
  for _, wall in ipairs(game.walls) do
    draw_shape(wall)
  end
  graphics.setColor(0.3, 0.9, 0.7)
  for gem in pairs(game.gems) do
    draw_shape(gem)
  end
  graphics.setColor(1, 0.3, 0.35)
  for _, laser in ipairs(game.lasers) do
    graphics.circle("fill", laser.at.x, laser.at.y, 5)
    graphics.line(laser.path)
  end
  graphics.setColor(1, 0.92, 0.6)
  draw_shape(game.world:shape("player"))
  graphics.print(("Arrow keys move. Gems: %d"):format(game.score), 18, 370)
  if screenshot.path and frame == SCRIPTED_FRAMES then
    screenshot.save()
  end
end
