-- What one polygon is like.
local cells = require("spec.support.oracle.cells")
local figure = require("spec.support.oracle.figure")
local rational = require("spec.support.oracle.rational")

local polygons = {}

--- The area by the even-odd rule and, unless that is 0, the centroid. No term of the area is negative,
--- so shortening the terms costs only their last bits.
function polygons.measure(f)
  local area, x, y = rational(0), rational(0), rational(0)
  for _, cell in ipairs(cells(f)) do
    for i = 2, cell.in_a and 3 or 0 do
      local p, q, r = cell[1], cell[i], cell[i + 1]
      local triangle = figure.cross(figure.minus(q, p), figure.minus(r, p)):shortened() * 0.5
      area = area + triangle
      x, y = x + triangle * (p.x + q.x + r.x):shortened(), y + triangle * (p.y + q.y + r.y):shortened()
    end
  end
  return area, area:sign() > 0 and { x = x / (3 * area), y = y / (3 * area) } or nil
end

function polygons.is_simple(f)
  for i, p in ipairs(f.pieces) do
    if p.is_point then
      return false
    end
    for j = 1, i - 1 do
      local common = figure.common(p, f.pieces[j])
      if common and (common.is_stretch or p.next ~= j and f.pieces[j].next ~= i) then
        return false
      end
    end
  end
  return true
end

--- One ring that is flat, or simple and never turns both ways.
function polygons.is_convex(f)
  local turns = {}
  for i, p in ipairs(f.pieces) do
    if p.next <= i and i < #f.pieces then
      return false
    end
    turns[figure.cross(p.along, f.pieces[p.next].along):sign()] = true
  end
  return not (turns[1] or turns[-1]) or not (turns[1] and turns[-1]) and polygons.is_simple(f)
end

return polygons
