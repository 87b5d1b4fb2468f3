-- A guard walks its round until it sees or hears something, and then takes the shortest way there.
local geom2d = require "geom2d"
local Terrain = require "terrain"

local PATROL_SPEED, HUNT_SPEED, TURN_SPEED = 55, 135, 6
local SIGHT_RANGE, SIGHT_SPREAD = 170, math.rad(70)

---@class example.Guard
---@field terrain example.Terrain
---@field body geom2d.Circle
---@field angle number Where it looks.
---@field round number[] The flat list of the places that it patrols.
---@field stop integer Where in that list the next one is.
---@field alarm? geom2d.Point Where it last saw or heard the player.
---@field path number[] The way that it is going.
---@field sight number[] The vertices of what it sees.
local Guard = {}
Guard.__index = Guard

---@param terrain example.Terrain
---@param round number[]
---@return example.Guard
function Guard.new(terrain, round)
  local body = geom2d.circle(round[1], round[2], Terrain.GUARD_RADIUS)
  local guard = { terrain = terrain, body = body, angle = 0, round = round, stop = 1, path = {}, sight = {} }
  return setmetatable(guard, Guard)
end

---Turns toward a direction, the shorter way round.
---@private
---@param direction geom2d.Point
---@param dt number
function Guard:face(direction, dt)
  local ahead = geom2d.point(1, 0):rotated(self.angle)
  local sine = ahead:cross(direction)
  local turn = ahead:dot(direction) >= 0 and sine or sine < 0 and -1 or 1
  self.angle = self.angle + turn * math.min(TURN_SPEED * dt, 1)
end

---Goes along the shortest path to a goal, which keeps its body clear of the walls.
---@private
---@param goal geom2d.PointLike
---@param speed number
---@param dt number
---@return boolean is_done Whether it is there, or has no way there.
function Guard:go_to(goal, speed, dt)
  local mesh, body, left = self.terrain.mesh, self.body, speed * dt
  local start_x, start_y = mesh:nearest(body) -- rounding may have left it a hair off the mesh
  local goal_x, goal_y = mesh:nearest(goal)
  if not start_x or not goal_x then return true end
  body.x, body.y = start_x, start_y
  self.path = mesh:path(start_x, start_y, goal_x, goal_y) or {}
  for i = 3, #self.path, 2 do
    local leg = geom2d.point(self.path[i] - body.x, self.path[i + 1] - body.y)
    if leg:length() > left then
      body:translate(leg:normalized() * left)
      self:face(leg:normalized(), dt)
      return false
    end
    body:translate(leg)
    left = left - leg:length()
  end
  return true
end

---@param player geom2d.Circle
---@param dt number
function Guard:update(player, dt)
  if self.alarm then
    self.alarm = not self:go_to(self.alarm, HUNT_SPEED, dt) and self.alarm or nil
  elseif self:go_to({ self.round[self.stop], self.round[self.stop + 1] }, PATROL_SPEED, dt) then
    self.stop = (self.stop + 2) % #self.round
  end
  local body = self.body
  local cone = geom2d.sector(body.x, body.y, SIGHT_RANGE, self.angle, SIGHT_SPREAD)
  self.terrain.world:visibility(body.x, body.y, cone, Terrain.WALL, self.sight)
  if geom2d.polygon(self.sight):intersects(player) then
    self.alarm = geom2d.point(player)
  end
end

return Guard
