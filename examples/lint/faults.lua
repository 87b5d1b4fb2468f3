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
local function check_walls(a, b, report)
  for _, place in ipairs(a.shape:intersections(b.shape)) do
    if place.kind == "segment" and place:length() > NOISE then
      report("overlap", middle_of(place), a, b, (" share %.4g px of wall"):format(place:length()))
    elseif walls_cross(a.shape, b.shape, middle_of(place)) then
      report("crossing", middle_of(place), a, b)
    end
  end
end

---@param shape geom2d.Shape A polyline, polygon or rect.
---@return geom2d.Segment[]
local function edges_of(shape)
  if shape.kind == "rect" then
    local left, top, right, bottom = shape:bounds()
    shape = geom2d.polygon { left, top, right, top, right, bottom, left, bottom }
  end
  local v, edges = shape:vertices(), {}
  for i = 1, shape.kind == "polygon" and #v or #v - 2, 2 do
    edges[#edges + 1] = geom2d.segment(v[i], v[i + 1], v[i + 2] or v[1], v[i + 3] or v[2])
  end
  return edges
end

---An edge's ends, and between them each point where it meets or leaves a solid's outline.
---@param edge geom2d.Segment
---@param solid geom2d.Shape
---@return geom2d.PointLike[]
local function cuts_along(edge, solid)
  local cuts = { { edge:at(0) } }
  for _, place in ipairs(edge:intersections(solid)) do
    local x1, y1, x2, y2 = place:unpack()
    cuts[#cuts + 1] = { x1, y1 }
    cuts[#cuts + 1] = x2 and { x2, y2 }
  end
  cuts[#cuts + 1] = { edge:at(1) }
  return cuts
end

---Where a shape reaches into a solid by more than noise. The solid's outline cuts the shape's edges
---into stretches, each wholly in or out, so it is enough to look just beside the middle of each.
---@param shape geom2d.Shape
---@param solid geom2d.Shape
---@return geom2d.Point?
local function intrusion(shape, solid)
  if shape.r then
    local core = shape.kind == "circle" and geom2d.point(shape.x, shape.y) or geom2d.segment(shape:unpack())
    local d, _, _, x, y = core:distance(solid)
    return d < shape.r - NOISE and geom2d.point(x, y) or nil
  end
  for _, edge in ipairs(edges_of(shape)) do
    local aside = geom2d.point(edge.y1 - edge.y2, edge.x2 - edge.x1):normalized() * (2 * NOISE)
    local cuts = cuts_along(edge, solid)
    for i = 2, #cuts do
      local middle = middle_of(geom2d.segment(cuts[i - 1], cuts[i]))
      for _, p in ipairs(shape.kind == "polyline" and { middle } or { middle + aside, middle - aside }) do
        if solid:contains(geom2d.circle(p, NOISE)) and (shape.kind == "polyline" or shape:contains(p)) then
          return middle
        end
      end
    end
  end
end

---Depth alone would not do: a peg that rounding makes a hair wider than its slot is in it all the way.
---@param a lint.Object
---@param b lint.Object
---@param report lint.Report
local function check_meeting(a, b, report)
  local a_is_wall, b_is_wall = a.shape.kind == "polyline", b.shape.kind == "polyline"
  if a_is_wall and b_is_wall then
    return check_walls(a, b, report)
  end
  local depth = a.shape:penetration(b.shape)
  local at = depth > NOISE
    and (not b_is_wall and intrusion(a.shape, b.shape) or not a_is_wall and intrusion(b.shape, a.shape))
  if at then
    local crosses = (a_is_wall or b_is_wall) and a.shape:intersections(b.shape)[1]
    report(crosses and "crossing" or "overlap", at, a, b, (", %.4g px deep"):format(depth))
  end
end

---Edges may meet only where one follows the other, or where a wall ends on itself.
---@param object lint.Object
---@param report lint.Report
local function check_outline(object, report)
  local edges, coords, closed = edges_of(object.shape), {}, object.shape.kind == "polygon"
  local first, last = geom2d.point(edges[1]:at(0)), geom2d.point(edges[#edges]:at(1))
  for i, edge in ipairs(edges) do
    coords[4 * i - 3], coords[4 * i - 2], coords[4 * i - 1], coords[4 * i] = edge:unpack()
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
    if a.shape.kind == "polygon" or a.shape.kind == "polyline" then
      check_outline(a, report)
    end
    if a.shape.kind == "polyline" then
      check_ends(world, a, tolerance, report)
    end
    for _, b in ipairs((world:query(surroundings(a.shape, tolerance + NOISE)))) do
      if order[b] > order[a] and not a.shape:intersects(b.shape) then
        check_gap(world, { a.shape, b.shape }, { a, b }, tolerance, report)
      elseif order[b] > order[a] and not (a.tile and a.tile == b.tile) then -- one tile's shapes are meant to overlap
        check_meeting(a, b, report)
      end
    end
  end
  return faults
end
