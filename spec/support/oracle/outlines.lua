-- Judges rings and chains, which are flat lists, by brute force.
local figure = require("spec.support.oracle.figure")
local rational = require("spec.support.oracle.rational")

local outlines = {}

local abs, min, max = math.abs, math.min, math.max

--- The exact side of c from the line through a and b. Floats answer only where they are far from doubt.
function outlines.turn(ax, ay, bx, by, cx, cy)
  local first, second = (bx - ax + 0.0) * (cy - ay), (by - ay + 0.0) * (cx - ax)
  if abs(first - second) > 1e-9 * (abs(first) + abs(second)) + 1e-290 then
    return first > second and 1 or -1
  elseif (ax == bx or ay == cy) and (ay == by or ax == cx) or bx == cx and by == cy then
    return 0
  end
  local x, y = rational(ax), rational(ay)
  return ((bx - x) * (cy - y) - (by - y) * (cx - x)):sign()
end

local turn = outlines.turn

--- The edges `{x1, y1, x2, y2}` of some rings, or of some chains if `open`.
function outlines.edges(rings, open)
  local edges = {}
  for _, ring in ipairs(rings) do
    for i = 1, open and #ring - 2 or #ring, 2 do
      local j = (i + 1) % #ring + 1
      edges[#edges + 1] = { ring[i], ring[i + 1], ring[j], ring[j + 1] }
    end
  end
  return edges
end

function outlines.winding(edges, x, y)
  local winding = 0
  for _, e in ipairs(edges) do
    local way = e[4] > y and 1 or -1
    if (e[2] > y) ~= (e[4] > y) and turn(e[1], e[2], e[3], e[4], x, y) == way then
      winding = winding + way
    end
  end
  return winding
end

--- The distance to the nearest edge, in floats, so for ordinary sizes only.
function outlines.distance(edges, x, y)
  local least = math.huge
  for _, e in ipairs(edges) do
    local ux, uy, dx, dy = e[3] - e[1], e[4] - e[2], x - e[1], y - e[2]
    local t = (ux ~= 0 or uy ~= 0) and max(0, min(1, (dx * ux + dy * uy) / (ux * ux + uy * uy))) or 0
    least = min(least, (dx - t * ux) ^ 2 + (dy - t * uy) ^ 2)
  end
  return math.sqrt(least)
end

--- Whether some edge is within a distance of a point, exactly.
function outlines.is_within(edges, x, y, distance)
  for _, e in ipairs(edges) do
    local near = min(e[1], e[3]) - 2 * distance <= x and x <= max(e[1], e[3]) + 2 * distance
      and min(e[2], e[4]) - 2 * distance <= y and y <= max(e[2], e[4]) + 2 * distance
    local piece = near and figure.segment(figure.point(e[1], e[2]), figure.point(e[3], e[4]))
    if piece and figure.piece_distance2(piece, figure.point(x, y)):compare(rational(distance) * distance) <= 0 then
      return true
    end
  end
  return false
end

local function boxes_meet(p, q)
  return min(p[1], p[3]) <= max(q[1], q[3]) and min(q[1], q[3]) <= max(p[1], p[3])
    and min(p[2], p[4]) <= max(q[2], q[4]) and min(q[2], q[4]) <= max(p[2], p[4])
end

local function sides(p, q)
  return turn(p[1], p[2], p[3], p[4], q[1], q[2]), turn(p[1], p[2], p[3], p[4], q[3], q[4])
end

--- How two edges meet: "cross" inside both, "touch" in any other way, or nil.
function outlines.meeting(p, q)
  if not boxes_meet(p, q) then
    return nil
  end
  local a, b = sides(p, q)
  local c, d = sides(q, p)
  return a * b < 0 and c * d < 0 and "cross" or a * b <= 0 and c * d <= 0 and "touch" or nil
end

--- A set of the vertices of some rings, and the name by which it knows one.
function outlines.vertex_name(x, y)
  return ("%.17g %.17g"):format(x + 0.0, y + 0.0)
end

function outlines.vertex_set(rings)
  local set = {}
  for _, e in ipairs(outlines.edges(rings)) do
    set[outlines.vertex_name(e[1], e[2])] = true
  end
  return set
end

return outlines
