-- A shape in exact numbers: straight pieces, whether they enclose anything, and a radius around them.
-- A piece is the points `from + t * along`, with t from `low` to `high`; a missing limit is endless.
local rational = require("spec.support.oracle.rational")
local shapes = require("spec.support.shapes")

local figure = {}

local ZERO, ONE = rational(0), rational(1)

function figure.point(x, y)
  return { x = rational(x), y = rational(y) }
end

function figure.minus(p, q)
  return { x = p.x - q.x, y = p.y - q.y }
end

function figure.cross(u, v)
  return u.x * v.y - u.y * v.x
end

function figure.dot(u, v)
  return u.x * v.x + u.y * v.y
end

function figure.same(p, q)
  return p.x:compare(q.x) == 0 and p.y:compare(q.y) == 0
end

local minus, cross, dot = figure.minus, figure.cross, figure.dot

function figure.distance2(p, q)
  local offset = minus(p, q)
  return dot(offset, offset)
end

function figure.at(piece, t)
  return { x = piece.from.x + t * piece.along.x, y = piece.from.y + t * piece.along.y }
end

--- The t of the foot of the perpendicular from a point.
function figure.foot(piece, point)
  return piece.is_point and ZERO or dot(minus(point, piece.from), piece.along) / dot(piece.along, piece.along)
end

local function clamped(piece, t)
  return piece.low and t:sign() < 0 and ZERO or piece.high and t:compare(1) > 0 and ONE or t
end

function figure.segment(from, to)
  return { from = from, to = to, along = minus(to, from), low = ZERO, high = ONE, is_point = figure.same(from, to) }
end

function figure.piece_holds(piece, point)
  if piece.is_point then
    return figure.same(piece.from, point)
  elseif cross(piece.along, minus(point, piece.from)):sign() ~= 0 then
    return false
  end
  local t = figure.foot(piece, point)
  return clamped(piece, t) == t
end

function figure.piece_distance2(piece, point)
  local t = figure.foot(piece, point)
  local limit = clamped(piece, t)
  if piece.is_point or limit ~= t then
    return figure.distance2(limit == ONE and piece.to or piece.from, point)
  end
  local height = cross(piece.along, minus(point, piece.from))
  return height * height / dot(piece.along, piece.along)
end

local function boxes_are_apart(a, b)
  return a and b and (a[1] > b[3] or b[1] > a[3] or a[2] > b[4] or b[2] > a[4])
end

local function collinear_common(p, q)
  local low, high = q.low and figure.foot(p, q.from), q.high and figure.foot(p, q.to)
  if dot(p.along, q.along):sign() < 0 then
    low, high = high, low
  end
  low = p.low and (not low or low:sign() < 0) and ZERO or low
  high = p.high and (not high or high:compare(1) > 0) and ONE or high
  local order = low and high and low:compare(high) or -1
  return order <= 0 and { low = low, high = high, is_stretch = order < 0 } or nil
end

--- The range of p's t that lies in q, as `{low, high, is_stretch}`, or nil.
function figure.common(p, q)
  if boxes_are_apart(p.box, q.box) then
    return nil
  elseif p.is_point then
    return figure.piece_holds(q, p.from) and { low = ZERO, high = ZERO } or nil
  end
  local turn, offset = cross(p.along, q.along), minus(q.from, p.from)
  if turn:sign() == 0 then
    return cross(offset, p.along):sign() == 0 and collinear_common(p, q) or nil
  end
  local t, s = cross(offset, q.along) / turn, cross(offset, p.along) / turn
  return clamped(p, t) == t and clamped(q, s) == s and { low = t, high = t } or nil
end

--- Whether the pieces, or what they enclose by the even-odd rule, hold a point. The radius is left out.
function figure.core_holds(f, point)
  local inside = false
  for _, piece in ipairs(f.pieces) do
    local from_side = piece.high and piece.from.x:compare(point.x) or 0
    local to_side = piece.high and piece.to.x:compare(point.x) or 0
    if from_side * to_side <= 0 then
      if figure.piece_holds(piece, point) then
        return true
      elseif f.solid and (from_side > 0) ~= (to_side > 0) then
        inside = inside ~= (cross(piece.along, minus(point, piece.from)):sign() == piece.along.x:sign())
      end
    end
  end
  return inside
end

local function pieces_of(edges)
  local pieces = {}
  for i, edge in ipairs(edges) do
    local x1, y1, x2, y2 = edge[1], edge[2], edge[3], edge[4]
    pieces[i] = figure.segment(figure.point(x1, y1), figure.point(x2, y2))
    pieces[i].box = { math.min(x1, x2), math.min(y1, y2), math.max(x1, x2), math.max(y1, y2) }
    pieces[i].next = edge.next
  end
  return pieces
end

local function endless_piece(shape)
  local from, second = figure.point(shape[2], shape[3]), figure.point(shape[4], shape[5])
  if shape[1] == "ray" then
    return { from = from, along = second, low = ZERO }
  end
  return { from = from, along = minus(second, from) }
end

--- The figure of a description from spec.support.shapes.
function figure.of(shape)
  local endless = not shapes.is_bounded(shape)
  return {
    pieces = endless and { endless_piece(shape) } or pieces_of(shapes.edges(shape)),
    endless = endless,
    solid = shapes.is_filled(shape),
    radius = rational(shapes.radius(shape)),
  }
end

return figure
