-- Where the outlines of two figures without radii meet.
local figure = require("spec.support.oracle.figure")

local function find(list, test)
  for i, entry in ipairs(list) do
    if test(entry) then
      return i, entry
    end
  end
end

-- Adds a stretch, joined with all that it continues. It keeps the edge and the way of the earliest.
local function add_stretch(stretches, new)
  local index, old = find(stretches, function(other)
    return figure.cross(other.piece.along, new.piece.along):sign() == 0 and figure.common(other.piece, new.piece)
  end)
  if not index then
    stretches[#stretches + 1] = new
    return
  end
  table.remove(stretches, index)
  local first = old.edge <= new.edge and old or new
  local ends = { old.piece.from, old.piece.to, new.piece.from, new.piece.to }
  table.sort(ends, function(p, q)
    return figure.dot(figure.minus(q, p), first.piece.along):sign() > 0
  end)
  add_stretch(stretches, { edge = first.edge, point = ends[1], piece = figure.segment(ends[1], ends[4]) })
end

local function described(place)
  local x, y = place.point.x:round(), place.point.y:round()
  if place.piece then
    return { "segment", x, y, place.piece.to.x:round(), place.piece.to.y:round() }
  end
  return { "point", x, y }
end

local function endless_place(p, common)
  local limit = common.low or common.high
  if not limit then
    return { "line" }
  end
  local start = figure.at(p, limit)
  return { "ray", start.x:round(), start.y:round() }
end

--- The correctly rounded places in order along a, as descriptions. A ray has only its start, a line nothing.
--- For bounded places, a second list has them exactly: `{edge, point, piece}`.
return function(a, b)
  local places, points = {}, {}
  for edge, p in ipairs(a.pieces) do
    for _, q in ipairs(b.pieces) do
      local common = figure.common(p, q)
      if common and not (common.low and common.high) then
        return { endless_place(p, common) }
      elseif common and common.is_stretch then
        local from = figure.at(p, common.low)
        add_stretch(places, { edge = edge, point = from, piece = figure.segment(from, figure.at(p, common.high)) })
      elseif common then
        points[#points + 1] = { edge = edge, point = figure.at(p, common.low) }
      end
    end
  end
  for _, new in ipairs(points) do
    local known = find(places, function(old)
      return old.piece and figure.piece_holds(old.piece, new.point) or figure.same(old.point, new.point)
    end)
    places[#places + 1] = not known and new or nil
  end
  table.sort(places, function(p, q)
    if p.edge ~= q.edge then
      return p.edge < q.edge
    end
    return figure.dot(figure.minus(q.point, p.point), a.pieces[p.edge].along):sign() > 0
  end)
  local descriptions = {}
  for i, place in ipairs(places) do
    descriptions[i] = described(place)
  end
  return descriptions, places
end
