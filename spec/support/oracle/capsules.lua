-- Where the outline of a capsule, or of a circle, meets straight pieces. Each cap and side is solved
-- for on its own. A cut is `{t, point, normal, is_end}`, and is exactly at foot + step * sqrt(square).
local circles = require("spec.support.oracle.circles")
local figure = require("spec.support.oracle.figure")
local places = require("spec.support.oracle.places")
local rational = require("spec.support.oracle.rational")

local capsules = {}

local minus, dot, cross, surd_sign = figure.minus, figure.dot, figure.cross, circles.surd_sign
local ZERO = rational(0)

local function times(v, k)
  return { x = v.x * k, y = v.y * k }
end

local function left(v)
  return { x = -v.y, y = v.x }
end

-- The sign of direction . (cut - point).
local function lead(cut, point, direction)
  return surd_sign(dot(direction, minus(cut.foot, point)), dot(direction, cut.step), cut.square)
end

local function is_level_with(cut, segment)
  return lead(cut, segment.from, segment.along) >= 0 and lead(cut, segment.to, segment.along) <= 0
end

-- The side that a piece's line runs along, if there is one. Its ends are then rational.
local function flush_side(round, piece)
  local core = round.pieces[1]
  if core.is_point or piece.is_point or cross(core.along, piece.along):sign() ~= 0 then
    return nil
  end
  local arm = minus(piece.from, figure.at(core, figure.foot(core, piece.from)))
  if dot(arm, arm):compare(round.radius * round.radius) == 0 then
    return figure.segment(minus(core.from, times(arm, -1)), minus(core.to, times(arm, -1))), arm
  end
end

local function rational_cut(piece, t, normal)
  local point = figure.at(piece, t)
  local is_end = piece.low and t:sign() == 0 or piece.high and t:compare(1) == 0
  return { t = t, point = point, normal = normal, is_end = is_end, foot = point, step = piece.along, square = ZERO }
end

local function side_cut(round, piece, side)
  local core = round.pieces[1]
  local turn, height = cross(core.along, piece.along), cross(core.along, minus(piece.from, core.from))
  if turn:sign() == 0 then
    return nil
  end
  local square, lift = dot(core.along, core.along), side * round.radius
  local cut = { foot = figure.at(piece, -height / turn), step = times(piece.along, lift / turn), square = square }
  local after_start = piece.low and lead(cut, piece.from, piece.along) or 1
  local after_end = piece.high and lead(cut, piece.to, piece.along) or -1
  if after_start < 0 or after_end > 0 or not is_level_with(cut, core) then
    return nil
  end
  local root = lift * square:sqrt()
  cut.t = (height:sign() == side and (lift * lift * square - height * height) / (root + height) or root - height) / turn
  local vertex = after_start == 0 and piece.from or after_end == 0 and piece.to
  cut.point, cut.is_end, cut.normal = vertex or figure.at(piece, cut.t), vertex and true, times(left(core.along), side)
  cut.way = side * turn:sign()
  return cut
end

--- The cuts of one piece, in order along it. Of a stretch along a side, they are its ends.
function capsules.cuts(round, piece)
  local core, cuts = round.pieces[1], {}
  if core.is_point then
    return circles.cuts(round, piece)
  elseif piece.is_point then
    local is_on = figure.piece_distance2(core, piece.from):compare(round.radius * round.radius) == 0
    return { is_on and rational_cut(piece, ZERO) or nil }
  end
  local side, arm = flush_side(round, piece)
  if side then
    local common = figure.common(piece, side)
    cuts[1] = common and rational_cut(piece, common.low, arm)
    cuts[2] = common and common.is_stretch and rational_cut(piece, common.high, arm) or nil
    return cuts
  end
  for way, centre in pairs({ [-1] = core.from, [1] = core.to }) do
    for _, cut in ipairs(circles.cuts({ pieces = { { from = centre } }, radius = round.radius }, piece)) do
      cuts[#cuts + 1] = lead(cut, centre, core.along) == way and cut or nil
    end
    cuts[#cuts + 1] = side_cut(round, piece, way)
  end
  return cuts[2] and cuts[1].way > cuts[2].way and { cuts[2], cuts[1] } or cuts
end

local function stretches_of(round, f)
  local sides, stretches = {}, {}
  for _, piece in ipairs(f.pieces) do
    sides[#sides + 1] = flush_side(round, piece)
  end
  for _, place in ipairs(select(2, places(f, { pieces = sides }))) do
    stretches[place.edge] = place.piece or stretches[place.edge]
  end
  return stretches
end

local function is_on_any(cut, stretches)
  for _, stretch in pairs(stretches) do
    if lead(cut, stretch.from, left(stretch.along)) == 0 and is_level_with(cut, stretch) then
      return true
    end
  end
  return false
end

--- Every cut of a straight outline, in order along it, and how many distinct places they are.
--- Cuts at one place have the same `place`. A stretch along a side goes from `point` to `stop`.
function capsules.outline_cuts(round, f)
  local cuts, count, stretches = {}, 0, stretches_of(round, f)
  for edge, piece in ipairs(f.pieces) do
    local stretch = stretches[edge]
    for _, cut in ipairs(stretch and { { point = stretch.from, stop = stretch.to } } or capsules.cuts(round, piece)) do
      for _, earlier in ipairs(stretch and {} or cuts) do
        cut.place = cut.place or not earlier.stop and circles.coincide(cut, earlier) and earlier.place
      end
      if stretch or not is_on_any(cut, stretches) then
        count = count + (cut.place and 0 or 1)
        cut.place = cut.place or count
        cuts[#cuts + 1] = cut
      end
    end
  end
  return cuts, count
end

--- How far a point is outside the outline, to about 50 bits.
function capsules.height(round, point)
  return figure.piece_distance2(round.pieces[1], point):sqrt() - round.radius
end

--- Points in order round the outline, to about 50 bits.
function capsules.samples(round)
  local core, list = round.pieces[1], {}
  local along = core.is_point and figure.point(1, 0) or core.along
  local arm = times(along, round.radius / dot(along, along):sqrt())
  for _, half in ipairs({ { core.to, 1 }, { core.from, -1 } }) do
    for _, turn in ipairs({ { 0, 1 }, { 0.8, 0.6 }, { 0.8, -0.6 }, { 0, -1 } }) do
      local point = minus(minus(half[1], times(arm, -turn[1] * half[2])), times(left(arm), turn[2] * half[2]))
      list[#list + 1] = { x = point.x:shortened(), y = point.y:shortened() }
    end
  end
  return list
end

return capsules
