-- Finds what is wrong among a map's shapes. A polyline is a wall, and any other shape is solid.
local geom2d = require "geom2d"

---@class lint.Fault
---@field kind "crossing"|"overlap"|"self-crossing"|"gap"|"broken"
---@field at? geom2d.Point
---@field text string

---@alias lint.Report fun(kind: string, at: geom2d.Point, a: lint.Object, b: lint.Object, detail?: string)

-- Tiled writes decimals, and sums and rotations of them are rounded. This near, things touch.
local NOISE = 1e-6

---@param place geom2d.Shape
---@return geom2d.Point
local function middle_of(place)
  local left, top, right, bottom = place:bounds()
  return geom2d.point(left / 2 + right / 2, top / 2 + bottom / 2)
end

---Walls that meet at a point cross there if they take turns around a small circle about it. If they
---do not, one ends on the other, or turns back from it.
---@param a geom2d.Shape
---@param b geom2d.Shape
---@param at geom2d.Point
---@return boolean
local function walls_cross(a, b, at)
  local ring = geom2d.circle(at, 1000 * NOISE)
  local p, q = a:intersections(ring), b:intersections(ring)
  return #p > 1 and #q > 1 and geom2d.segment(p[1], p[2]):relate(geom2d.segment(q[1], q[2])) == "cross"
end

---@param a lint.Object
---@param b lint.Object
---@param report lint.Report
local function check_meeting(a, b, report)
  local places = a.shape:intersections(b.shape)
  if a.shape.kind == "polyline" and b.shape.kind == "polyline" then
    for _, place in ipairs(places) do
      if place.kind == "segment" and place:length() > NOISE then
        report("overlap", middle_of(place), a, b, (" share %.4g px of wall"):format(place:length()))
      elseif walls_cross(a.shape, b.shape, middle_of(place)) then
        report("crossing", middle_of(place), a, b)
      end
    end
    return
  end
  local depth = a.shape:penetration(b.shape)
  if depth > NOISE then
    local _, x, y = a.shape:distance(b.shape)
    local has_wall = a.shape.kind == "polyline" or b.shape.kind == "polyline"
    local at = middle_of(places[1] or geom2d.point(x, y))
    report(has_wall and places[1] and "crossing" or "overlap", at, a, b, (", %.4g px deep"):format(depth))
  end
end

---Edges may meet only where one follows the other, or where a wall ends on itself.
---@param object lint.Object
---@param report lint.Report
local function check_outline(object, report)
  local v, closed = object.shape:vertices(), object.shape.kind == "polygon"
  local first, last = geom2d.point(v[1], v[2]), geom2d.point(v[#v - 1], v[#v])
  local coords, edges = {}, {}
  for i = 1, closed and #v or #v - 2, 2 do
    local edge, n = geom2d.segment(v[i], v[i + 1], v[i + 2] or v[1], v[i + 3] or v[2]), #coords
    edges[#edges + 1] = edge
    coords[n + 1], coords[n + 2], coords[n + 3], coords[n + 4] = edge:unpack()
  end
  local indices, count = geom2d.segment_pairs(coords)
  for k = 1, count do
    local i, j = indices[2 * k - 1], indices[2 * k]
    local place = edges[i]:intersections(edges[j])[1]
    local is_joint = j - i == 1 or closed and j - i == #edges - 1
    local is_end = not closed and (place:within(first, NOISE) or place:within(last, NOISE))
    if place.kind == "segment" or not (is_joint or is_end) then
      report("self-crossing", middle_of(place), object, object)
    end
  end
end

---Reports the space between two shapes if it is narrow, and if no object fills it.
---@param world geom2d.World
---@param shapes geom2d.Shape[]
---@param objects lint.Object[] Those that the two shapes belong to.
---@param tolerance number
---@param report lint.Report
local function check_gap(world, shapes, objects, tolerance, report)
  local width, ax, ay, bx, by = shapes[1]:distance(shapes[2])
  if width > NOISE and width <= tolerance then
    local middle = middle_of(geom2d.segment(ax, ay, bx, by))
    if not world:any(geom2d.circle(middle, NOISE / 4)) then
      report("gap", middle, objects[1], objects[2], (", %.4g px wide"):format(width))
    end
  end
end

---A wall without the stretch that is near one of its ends, if anything is left.
---@param points geom2d.Point[] From that end on.
---@param tolerance number
---@return geom2d.Polyline?
local function far_part(points, tolerance)
  local rest = {}
  for _, point in ipairs(points) do
    if #rest > 0 or not point:within(points[1], tolerance) then
      rest[#rest + 1] = point
    end
  end
  return #rest > 1 and geom2d.polyline(rest) or nil
end

---A wall can touch something in one place and stop just short of it, or of itself, in another.
---@param world geom2d.World
---@param wall lint.Object
---@param tolerance number
---@param report lint.Report
local function check_ends(world, wall, tolerance, report)
  local v, forward, backward = wall.shape:vertices(), {}, {}
  for i = 1, #v, 2 do
    forward[#forward + 1] = geom2d.point(v[i], v[i + 1])
    backward[#backward + 1] = geom2d.point(v[#v - i], v[#v - i + 1])
  end
  for _, points in ipairs { forward, backward } do
    local tip, rest = points[1], far_part(points, tolerance)
    local other, distance = world:nearest(tip, function(item)
      return item ~= wall
    end)
    if rest and tip:distance(rest) < (distance or math.huge) then
      check_gap(world, { tip, rest }, { wall, wall }, tolerance, report)
    elseif other and wall.shape:within(other.shape, NOISE) then
      check_gap(world, { tip, other.shape }, { wall, other }, tolerance, report)
    end
  end
end

---@param shape geom2d.Shape
---@param margin number
---@return geom2d.Rect
local function surroundings(shape, margin)
  local left, top, right, bottom = shape:bounds()
  return geom2d.rect(left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)
end

---@param objects lint.Object[]
---@param tolerance number
---@return lint.Fault[]
return function(objects, tolerance)
  local faults, world, order, reported = {}, geom2d.world(), {}, geom2d.world()
  for i, object in ipairs(objects) do
    if object.shape then
      world:add(object, object.shape)
      order[object] = i
    elseif object.broken then
      faults[#faults + 1] = { kind = "broken", text = object.name .. ": " .. object.broken }
    end
  end

  ---@type lint.Report
  local function report(kind, at, a, b, detail)
    if order[a] > order[b] then
      a, b = b, a
    end
    local is_known = reported:any(geom2d.circle(at, kind == "gap" and tolerance or NOISE), function(fault)
      return fault.kind == kind and fault.a == a and fault.b == b
    end)
    if not is_known then
      local names = a == b and a.name or a.name .. " and " .. b.name
      faults[#faults + 1] = { kind = kind, at = at, a = a, b = b, text = names .. (detail or "") }
      reported:add(faults[#faults], at)
    end
  end

  for _, a in ipairs(world:items()) do
    if a.shape.kind ~= "circle" then
      check_outline(a, report)
    end
    if a.shape.kind == "polyline" then
      check_ends(world, a, tolerance, report)
    end
    for _, b in ipairs((world:query(surroundings(a.shape, tolerance + NOISE)))) do
      if order[b] > order[a] and a.shape:intersects(b.shape) then
        check_meeting(a, b, report)
      elseif order[b] > order[a] then
        check_gap(world, { a.shape, b.shape }, { a, b }, tolerance, report)
      end
    end
  end
  return faults
end
