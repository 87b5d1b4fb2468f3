-- Affine maps of the plane. `m * n` does `n` first and then `m`.
local geom2d = require "geom2d"

---Takes `x, y` to `x * (ux, uy) + y * (vx, vy) + (dx, dy)`.
---@class (private) geom2d.tiled.Affine
---@field ux number
---@field uy number
---@field vx number
---@field vy number
---@field dx number
---@field dy number
---@operator mul(geom2d.tiled.Affine): geom2d.tiled.Affine
local Affine = {}
Affine.__index = Affine

local affine = {}

---@param ux number
---@param uy number
---@param vx number
---@param vy number
---@param dx? number
---@param dy? number
---@return geom2d.tiled.Affine
function affine.new(ux, uy, vx, vy, dx, dy)
  return setmetatable({ ux = ux, uy = uy, vx = vx, vy = vy, dx = dx or 0, dy = dy or 0 }, Affine)
end

---@param dx number
---@param dy number
---@return geom2d.tiled.Affine
function affine.shift(dx, dy)
  return affine.new(1, 0, 0, 1, dx, dy)
end

---@param kx number
---@param ky number
---@return geom2d.tiled.Affine
function affine.scale(kx, ky)
  return affine.new(kx, 0, 0, ky)
end

affine.IDENTITY = affine.scale(1, 1)

-- Quarter turns are exact, so that a box that was turned by one is still upright.
local QUARTER_TURNS = { [0] = { 1, 0 }, [90] = { 0, 1 }, [180] = { -1, 0 }, [270] = { 0, -1 } }

---A turn from +x toward +y, which on the screen is clockwise.
---@param degrees number
---@return geom2d.tiled.Affine
function affine.turn(degrees)
  local angle = math.rad(degrees % 360)
  local u = QUARTER_TURNS[degrees % 360] or { geom2d.point(1, 0):rotate(angle):unpack() }
  return affine.new(u[1], u[2], -u[2], u[1])
end

---@param x number
---@param y number
---@return number x, number y
function Affine:apply(x, y)
  return x * self.ux + y * self.vx + self.dx, x * self.uy + y * self.vy + self.dy
end

---@param first geom2d.tiled.Affine
---@return geom2d.tiled.Affine
function Affine:__mul(first)
  local ux, uy = first.ux * self.ux + first.uy * self.vx, first.ux * self.uy + first.uy * self.vy
  local vx, vy = first.vx * self.ux + first.vy * self.vx, first.vx * self.uy + first.vy * self.vy
  return affine.new(ux, uy, vx, vy, self:apply(first.dx, first.dy))
end

---The same map without its shift.
---@return geom2d.tiled.Affine
function Affine:linear()
  return affine.new(self.ux, self.uy, self.vx, self.vy)
end

---The inverse of the map without its shift, or nil if it flattens the plane.
---@return geom2d.tiled.Affine?
function Affine:linear_inverse()
  local area = self.ux * self.vy - self.uy * self.vx
  return area ~= 0 and affine.new(self.vy / area, -self.uy / area, -self.vx / area, self.ux / area) or nil
end

---Whether upright boxes stay upright.
---@return boolean
function Affine:keeps_boxes()
  return self.uy == 0 and self.vx == 0 or self.ux == 0 and self.vy == 0
end

---Whether circles stay circles.
---@return boolean
function Affine:keeps_circles()
  return self.ux == self.vy and self.uy == -self.vx or self.ux == -self.vy and self.uy == self.vx
end

return affine
