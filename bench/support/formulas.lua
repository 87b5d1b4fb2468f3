-- The textbook formulas in plain Lua, on tables of fields: quick, inexact, and blind to collinear cases.
local formulas = {}

local sqrt = math.sqrt

---@alias bench.Fields table<string, number>

---@param p bench.Fields
---@param q bench.Fields
---@return boolean
function formulas.segments_meet(p, q)
  local px, py = p.x2 - p.x1, p.y2 - p.y1
  local qx, qy = q.x2 - q.x1, q.y2 - q.y1
  local gap_x, gap_y = q.x1 - p.x1, q.y1 - p.y1
  local det = px * qy - py * qx
  if det == 0 then return false end
  local on_p = (gap_x * qy - gap_y * qx) / det
  local on_q = (gap_x * py - gap_y * px) / det
  return 0 <= on_p and on_p <= 1 and 0 <= on_q and on_q <= 1
end

---@param segment bench.Fields
---@param circle bench.Fields
---@return boolean
function formulas.segment_meets_circle(segment, circle)
  local dx, dy = segment.x2 - segment.x1, segment.y2 - segment.y1
  local cx, cy = circle.x - segment.x1, circle.y - segment.y1
  local nearest = (cx * dx + cy * dy) / (dx * dx + dy * dy)
  if nearest > 1 then
    nearest = 1
  elseif nearest < 0 then
    nearest = 0
  end
  local off_x, off_y = cx - nearest * dx, cy - nearest * dy
  return off_x * off_x + off_y * off_y <= circle.r * circle.r
end

---@param p bench.Fields
---@param q bench.Fields
---@return boolean
function formulas.circles_meet(p, q)
  local dx, dy, reach = q.x - p.x, q.y - p.y, p.r + q.r
  return dx * dx + dy * dy <= reach * reach
end

---@param p bench.Fields
---@param q bench.Fields
---@return boolean
function formulas.rects_meet(p, q)
  return p.x + p.w >= q.x and q.x + q.w >= p.x and p.y + p.h >= q.y and q.y + q.h >= p.y
end

--- The even-odd rule, edge by edge.
---@param ring number[]
---@param point bench.Fields
---@return boolean
function formulas.ring_contains(ring, point)
  local x, y, last = point.x, point.y, #ring
  local odd, x1, y1 = false, ring[last - 1], ring[last]
  for k = 2, last, 2 do
    local x2, y2 = ring[k - 1], ring[k]
    if (y1 > y) ~= (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1) then odd = not odd end
    x1, y1 = x2, y2
  end
  return odd
end

---@type fun(ax: number, ay: number, bx: number, by: number, ...: number): number?, number?
formulas.segment_segment = function(ax, ay, bx, by, cx, cy, dx, dy)
  local abx, aby, cdx, cdy = bx - ax, by - ay, dx - cx, dy - cy
  local det = abx * cdy - aby * cdx
  if det == 0 then return nil end
  local acx, acy = cx - ax, cy - ay
  local on_ab, on_cd = (acx * cdy - acy * cdx) / det, (acx * aby - acy * abx) / det
  if 0 <= on_ab and on_ab <= 1 and 0 <= on_cd and on_cd <= 1 then return ax + on_ab * abx, ay + on_ab * aby end
end

-- One body serves segments and rays without a second call, which would slow the formula unfairly.
local function circle_cutter(is_segment)
  local limit = is_segment and 1 or math.huge
  return function(x, y, dx, dy, cx, cy, r)
    if is_segment then dx, dy = dx - x, dy - y end
    local ox, oy = cx - x, cy - y
    local a, b = dx * dx + dy * dy, ox * dx + oy * dy
    local discriminant = b * b - a * (ox * ox + oy * oy - r * r)
    if discriminant < 0 then return nil end
    local root = sqrt(discriminant)
    local enter, leave = (b - root) / a, (b + root) / a
    if enter > limit or leave < 0 then return nil end
    if enter < 0 then
      if leave > limit then return nil end
      return x + leave * dx, y + leave * dy
    end
    if leave > limit then return x + enter * dx, y + enter * dy end
    return x + enter * dx, y + enter * dy, x + leave * dx, y + leave * dy
  end
end

formulas.segment_circle, formulas.ray_circle = circle_cutter(true), circle_cutter(false)

return formulas
