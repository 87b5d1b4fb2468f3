-- Where a circle's outline meets another outline. Counts are exact, and positions good to about 50 bits.
local figure = require("spec.support.oracle.figure")
local rational = require("spec.support.oracle.rational")

local circles = {}

local minus, dot = figure.minus, figure.dot

-- The sign of p + q * sqrt(square).
local function surd_sign(p, q, square)
  local first, second = p:sign(), q:sign() * square:sign()
  if first * second >= 0 then
    return first ~= 0 and first or second
  end
  return first * (p * p):compare(q * q * square)
end

circles.surd_sign = surd_sign

-- Whether two cuts agree in one coordinate, which for each is foot + step * sqrt(square).
local function agree(a, b, axis)
  local p, q, r = a.foot[axis] - b.foot[axis], a.step[axis], b.step[axis]
  return surd_sign(p, q, a.square) == r:sign() * b.square:sign()
    and surd_sign(p * p + q * q * a.square - r * r * b.square, 2 * p * q, a.square) == 0
end

--- Whether two cuts are exactly one place.
function circles.coincide(a, b)
  return agree(a, b, "x") and agree(a, b, "y")
end

--- The cuts of one piece, in order along it: `{t, point, normal, is_end}`. `way` is 1 where it leaves.
function circles.cuts(circle, piece)
  local offset = minus(circle.pieces[1].from, piece.from)
  local power = dot(offset, offset) - circle.radius * circle.radius
  if piece.is_point then
    local cut = { point = piece.from, is_end = true, foot = piece.from, step = piece.along, square = power }
    return power:sign() == 0 and { cut } or {}
  end
  local length2, middle = dot(piece.along, piece.along), dot(offset, piece.along)
  local square, cuts = middle * middle - length2 * power, {}
  for way = -1, 2 * square:sign() - 1, 2 do
    local unit = rational(way)
    local after_start = piece.low and surd_sign(middle, unit, square) or 1
    local after_end = piece.high and surd_sign(middle - length2, unit, square) or -1
    if after_start >= 0 and after_end <= 0 then
      local root = way * square:sqrt()
      local foot = figure.at(piece, middle / length2)
      local step = { x = way * piece.along.x / length2, y = way * piece.along.y / length2 }
      local vertex = after_start == 0 and piece.from or after_end == 0 and piece.to
      cuts[#cuts + 1] = {
        t = middle:sign() * way >= 0 and (middle + root) / length2 or power / (middle - root),
        point = vertex or figure.at({ from = foot, along = step }, square:sqrt()),
        normal = figure.at({ from = minus(foot, circle.pieces[1].from), along = step }, square:sqrt()),
        way = way,
        is_end = vertex and true,
        foot = foot,
        step = step,
        square = square,
      }
    end
  end
  return cuts
end

--- The cuts of two circles with different centres, which are those of their radical axis.
function circles.mutual_cuts(a, b)
  local between = figure.segment(a.pieces[1].from, b.pieces[1].from)
  local length2 = dot(between.along, between.along)
  local t = (length2 + a.radius * a.radius - b.radius * b.radius) / (2 * length2)
  return circles.cuts(a, { from = figure.at(between, t), along = { x = -between.along.y, y = between.along.x } })
end

return circles
