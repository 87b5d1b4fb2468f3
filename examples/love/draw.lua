-- Draws a game.
local geom2d = require "geom2d"

local graphics = love.graphics

-- The triangles of each thing, for as long as that thing lives. LÖVE itself fills only convex polygons.
local meshes = setmetatable({}, { __mode = "k" })

---@param thing any A solid that does not change, or nil.
local function fill(thing)
  if not thing then
    return
  elseif not meshes[thing] then
    local vertices, indices = geom2d.triangulate(thing)
    if not vertices then return end
    local corners = {}
    for i, index in ipairs(indices) do
      corners[i] = { vertices[2 * index - 1], vertices[2 * index] }
    end
    meshes[thing] = graphics.newMesh(corners, "triangles", "static")
  end
  graphics.draw(meshes[thing])
end

---@param circle geom2d.Circle
local function fill_circle(circle)
  graphics.circle("fill", circle.x, circle.y, circle.r, 32)
end

---What is seen from an eye is a fan of triangles about it.
---@param eye geom2d.Circle
---@param seen number[]
local function fill_fan(eye, seen)
  for i = 1, #seen, 2 do
    graphics.polygon("fill", eye.x, eye.y, seen[i], seen[i + 1], seen[i + 2] or seen[1], seen[i + 3] or seen[2])
  end
end

---@param guard example.Guard
local function draw_guard(guard)
  local red, green, blue = 0.45, 0.75, 1
  if guard.alarm then
    red, green, blue = 1, 0.55, 0.2
  end
  graphics.setColor(red, green, blue, 0.25)
  fill_fan(guard.body, guard.sight)
  graphics.setColor(red, green, blue)
  fill_circle(guard.body)
  if guard.alarm and #guard.path >= 4 then
    graphics.line(guard.path)
  end
end

---@param game example.Game
---@param shows_mesh boolean
return function(game, shows_mesh)
  graphics.clear(0.07, 0.08, 0.13)
  graphics.setLineWidth(2)
  graphics.setLineJoin("none")
  graphics.setColor(0.24, 0.22, 0.18)
  fill_fan(game.player, game.light)
  if shows_mesh then
    graphics.setColor(0.3, 0.9, 0.7, 0.3)
    graphics.setWireframe(true)
    fill(game.terrain:floor())
    graphics.setWireframe(false)
  end
  graphics.setColor(0.72, 0.42, 0.32)
  fill(game.terrain.bricks)
  graphics.setColor(0.5, 0.58, 0.72)
  for _, solid in ipairs(game.terrain.steel) do
    fill(solid)
  end
  graphics.setColor(0.3, 0.9, 0.7)
  for _, gem in ipairs(game:gems()) do
    fill(gem.shape)
  end
  for _, guard in ipairs(game.guards) do
    draw_guard(guard)
  end
  graphics.setColor(1, 0.3, 0.35)
  for _, laser in ipairs(game.lasers) do
    graphics.circle("fill", laser.beam.x1, laser.beam.y1, 5)
    graphics.line(laser.path)
  end
  if game.crater then
    graphics.setColor(1, 0.95, 0.8, game.flash)
    fill_circle(game.crater)
  end
  graphics.setColor(1, 0.92, 0.6)
  fill_circle(game.player)
  graphics.setColor(0.07, 0.08, 0.13)
  graphics.print(("Arrow keys move, space throws a bomb, M shows the mesh. Gems: %d"):format(game.score), 22, 383)
end
