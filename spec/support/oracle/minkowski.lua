-- Two convex figures, a and b, as one: the Minkowski difference of their cores, grown by both radii.
-- They meet when a is moved by any point of it, so each question is one about the origin.
local capsules = require("spec.support.oracle.capsules")
local figure = require("spec.support.oracle.figure")
local rational = require("spec.support.oracle.rational")
local sets = require("spec.support.oracle.sets")

local minkowski = {}

local minus, cross, dot = figure.minus, figure.cross, figure.dot
local ORIGIN = figure.point(0, 0)

local function vertices(f)
  local list = {}
  for i, piece in ipairs(f.pieces) do
    list[i] = piece.from
  end
  list[#list + 1] = #list == 1 and f.pieces[1].to or nil
  return list
end

-- Andrew's monotone chain. The corners turn left.
local function corners(points)
  table.sort(points, function(p, q)
    local order = p.x:compare(q.x)
    return (order ~= 0 and order or p.y:compare(q.y)) < 0
  end)
  local ring = {}
  for _, pass in ipairs({ { 1, #points, 1 }, { #points, 1, -1 } }) do
    local kept = #ring + 1
    for i = pass[1], pass[2], pass[3] do
      while #ring > kept and cross(minus(ring[#ring], ring[#ring - 1]), minus(points[i], ring[#ring])):sign() <= 0 do
        ring[#ring] = nil
      end
      ring[#ring + 1] = points[i]
    end
    ring[#ring] = nil
  end
  return ring
end

function minkowski.difference(a, b)
  local points, pieces = {}, {}
  for _, p in ipairs(vertices(a)) do
    for _, q in ipairs(vertices(b)) do
      points[#points + 1] = minus(q, p)
    end
  end
  local ring = corners(points)
  for i, corner in ipairs(ring) do
    pieces[i] = figure.segment(corner, ring[i % #ring + 1])
  end
  return { pieces = pieces, solid = #ring > 2, radius = a.radius + b.radius }
end

local function outward(side)
  return { x = side.along.y, y = -side.along.x }
end

--- Returns the sign of the gap, the gap to about 50 bits, and the normals of the ways out that are
--- the shortest up to rounding. There are none if the cores only touch.
function minkowski.gap(m)
  local least, squares, normals = nil, {}, {}
  local inside = m.solid and figure.core_holds(m, ORIGIN)
  for i, side in ipairs(m.pieces) do
    squares[i] = figure.piece_distance2(side, ORIGIN)
    least = least and least:compare(squares[i]) <= 0 and least or squares[i]
  end
  for i, side in ipairs(least:sign() > 0 and m.pieces or {}) do
    if squares[i]:compare(inside and least * (1 + 2 ^ -40) or least) <= 0 then
      local t = figure.foot(side, ORIGIN)
      local nearest = t:sign() <= 0 and side.from or t:compare(1) >= 0 and side.to
      normals[#normals + 1] = inside and outward(side) or minus(ORIGIN, nearest or figure.at(side, t))
    end
  end
  if inside then
    return -math.max(least:sign(), m.radius:sign()), -least:sqrt() - m.radius, normals
  end
  return least:compare(m.radius * m.radius), least:sqrt() - m.radius, normals
end

--- How far the figure reaches along a unit vector.
function minkowski.extent(m, unit)
  local most
  for _, side in ipairs(m.pieces) do
    local reach = dot(side.from, unit)
    most = most and most:compare(reach) > 0 and most or reach
  end
  return most + m.radius
end

local function round_entry(m, path)
  if sets.core_distance2({ pieces = { path } }, m):compare(m.radius * m.radius) >= 0 then
    return nil
  end
  local first
  for _, side in ipairs(m.pieces) do
    local cut = capsules.cuts({ pieces = { side }, radius = m.radius }, path)[1]
    first = cut and (not first or cut.t:compare(first) < 0) and cut.t or first
  end
  return first
end

-- Cyrus and Beck's clipping, by the open half plane behind each side.
local function straight_entry(m, path)
  local enters, leaves = rational(0), rational(1)
  for _, side in ipairs(m.pieces) do
    local gap, rate = -dot(outward(side), side.from), -dot(outward(side), path.along)
    if rate:sign() == 0 and gap:sign() >= 0 then
      return nil
    elseif rate:sign() > 0 and enters:compare(gap / rate) < 0 then
      enters = gap / rate
    elseif rate:sign() < 0 and leaves:compare(gap / rate) > 0 then
      leaves = gap / rate
    end
  end
  return enters:compare(leaves) < 0 and enters or nil
end

--- The t at which a move from the origin, which is not in the interior, enters that; or nil.
function minkowski.entry(m, move)
  return (m.radius:sign() > 0 and round_entry or straight_entry)(m, figure.segment(ORIGIN, move))
end

return minkowski
