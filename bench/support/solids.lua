-- Convex solids as games have them. Each is a row: its radius, its count of points, and the points.
-- Two points with no radius are the corners of a rect.
local geom2d = require "geom2d"
local lists = require "bench.support.lists"
local random = require "bench.support.random"

local solids = {}

local KINDS = { "circle", "capsule", "rect", "box", "3-gon", "6-gon", "8-gon" }

local function on_circle(x, y, radius, angles)
  local row, turn = { 0, #angles }, random.between(0, 2 * math.pi)
  for i, angle in ipairs(angles) do
    row[2 * i + 1], row[2 * i + 2] = x + radius * math.cos(turn + angle), y + radius * math.sin(turn + angle)
  end
  return row
end

--- A solid that just fits in a circle.
---@param kind string "circle", "capsule", "rect", a turned "box", such as "5-gon", or "mixed" for any
---@param x number
---@param y number
---@param radius number
---@return number[] row
function solids.row(kind, x, y, radius)
  if kind == "mixed" then kind = KINDS[random.whole(1, #KINDS)] end
  if kind == "circle" then return { radius, 1, x, y } end
  if kind == "capsule" then
    local dx, dy = random.heading(radius / 2)
    return { radius / 2, 2, x - dx, y - dy, x + dx, y + dy }
  end
  local diagonal = random.between(0.5, 1)
  if kind == "rect" then
    local dx, dy = radius * math.cos(diagonal), radius * math.sin(diagonal)
    return { 0, 2, x - dx, y - dy, x + dx, y + dy }
  end
  if kind == "box" then return on_circle(x, y, radius, { 0, 2 * diagonal, math.pi, math.pi + 2 * diagonal }) end
  local corners = assert(tonumber(kind:match "^%d+"))
  return on_circle(x, y, radius, lists.of(corners, function(k)
    return 2 * math.pi * (k + random.between(0, 0.4)) / corners
  end))
end

--- The shape that a row stands for.
---@param row number[]
function solids.shape(row)
  local radius, count, x1, y1, x2, y2 = lists.unpack(row)
  if count == 1 then return geom2d.circle(x1, y1, radius) end
  if radius > 0 then return geom2d.capsule(x1, y1, x2, y2, radius) end
  if count == 2 then return geom2d.rect(x1, y1, x2 - x1, y2 - y1) end
  return geom2d.polygon { lists.unpack(row, 3) }
end

return solids
