-- Figures as sets of points: distance, meeting and containment, by brute force.
local cells = require("spec.support.oracle.cells")
local figure = require("spec.support.oracle.figure")
local rational = require("spec.support.oracle.rational")

local sets = {}

local function holds_a_vertex(a, b)
  for i, piece in ipairs(a.solid and b.pieces or {}) do
    local starts_ring = i == 1 or b.pieces[i - 1].next ~= i
    if starts_ring and figure.core_holds(a, piece.from) then
      return true
    end
  end
  return false
end

local function cores_meet(a, b)
  for _, p in ipairs(a.pieces) do
    for _, q in ipairs(b.pieces) do
      if figure.common(p, q) then
        return true
      end
    end
  end
  return holds_a_vertex(a, b) or holds_a_vertex(b, a)
end

local function vertices(f)
  local list = {}
  for i, piece in ipairs(f.pieces) do
    list[i] = piece.from
  end
  local last = f.pieces[#f.pieces]
  list[#list + 1] = not f.solid and not last.is_point and last.to or nil
  return list
end

local function least_distance2(least, a, b)
  for _, vertex in ipairs(vertices(a)) do
    for _, piece in ipairs(b.pieces) do
      local distance2 = figure.piece_distance2(piece, vertex)
      least = least and least:compare(distance2) <= 0 and least or distance2
    end
  end
  return least
end

--- The squared distance, leaving out the radii.
function sets.core_distance2(a, b)
  return cores_meet(a, b) and rational(0) or least_distance2(least_distance2(nil, a, b), b, a)
end

function sets.within(a, b, distance)
  local reach = a.radius + b.radius + distance
  if reach:sign() == 0 then
    return cores_meet(a, b)
  end
  return sets.core_distance2(a, b):compare(reach * reach) <= 0
end

--- Whether a point is within some distance of a figure.
function sets.reaches(f, point, distance)
  local reach = f.radius + distance
  for _, piece in ipairs(reach:sign() > 0 and f.pieces or {}) do
    if figure.piece_distance2(piece, point):compare(reach * reach) <= 0 then
      return true
    end
  end
  return figure.core_holds(f, point)
end

-- Between two places where a's pieces meet it, a piece is all in or all out.
local function covers_piece(a, piece)
  local ts = { rational(0), rational(1) }
  for _, other in ipairs(a.pieces) do
    local common = figure.common(piece, other) or {}
    ts[#ts + 1] = common.low
    ts[#ts + 1] = common.is_stretch and common.high or nil
  end
  table.sort(ts, function(s, t)
    return s:compare(t) < 0
  end)
  local samples = {}
  for i = 2, #ts do
    samples[#samples + 1] = ts[i - 1]:compare(ts[i]) < 0 and (ts[i - 1] + ts[i]) / 2 or nil
  end
  samples[#samples + 1] = not piece.low and ts[1] - 1 or nil
  samples[#samples + 1] = not piece.high and ts[#ts] + 1 or nil
  for _, t in ipairs(samples) do
    if not figure.core_holds(a, figure.at(piece, t)) then
      return false
    end
  end
  return true
end

local function solid_of(corners)
  local pieces = {}
  for i, corner in ipairs(corners) do
    pieces[i] = figure.segment(corner, corners[i % #corners + 1])
  end
  return { pieces = pieces, solid = true }
end

local function sorted(p, q)
  if p:compare(q) > 0 then
    return q, p
  end
  return p, q
end

-- Every cell of the round figure's box that is outside the solid must keep clear of that figure.
local function covers_round(a, round)
  local core, r = round.pieces[1], round.radius
  local left, right = sorted(core.from.x, core.to.x)
  local bottom, top = sorted(core.from.y, core.to.y)
  left, right, bottom, top = left - r, right + r, bottom - r, top + r
  local square = solid_of({
    { x = left, y = bottom },
    { x = right, y = bottom },
    { x = right, y = top },
    { x = left, y = top },
  })
  for _, cell in ipairs(cells(a, square)) do
    if cell.in_b and not cell.in_a and sets.core_distance2(solid_of(cell), round):compare(r * r) < 0 then
      return false
    end
  end
  return true
end

local function round_contains(round, b)
  local room = round.radius - b.radius
  for _, vertex in ipairs(vertices(b)) do
    if figure.piece_distance2(round.pieces[1], vertex):compare(room * room) > 0 then
      return false
    end
  end
  return room:sign() >= 0 and not b.endless
end

function sets.contains(a, b)
  if a.radius:sign() > 0 then
    return round_contains(a, b)
  end
  for _, piece in ipairs(b.pieces) do
    if not covers_piece(a, piece) then
      return false
    end
  end
  if b.radius:sign() > 0 then
    return a.solid and covers_round(a, b)
  end
  for _, cell in ipairs(b.solid and (a.solid and cells(b, a) or cells(b)) or {}) do
    if cell.in_a and not cell.in_b then
      return false
    end
  end
  return true
end

return sets
