-- Judges the result of a boolean operation in exact arithmetic. Operands are descriptions of rects and polygons.
local cells = require("spec.support.oracle.cells")
local figure = require("spec.support.oracle.figure")
local outlines = require("spec.support.oracle.outlines")
local shapes = require("spec.support.shapes")
local valid = require("spec.outlines.valid")

local overlay = {}

local SMALLEST = 4.9406564584124654e-324

--- Whether a point is in the result, given whether it is in each operand.
overlay.operations = {
  union = function(a, b, c, d) return a or b or c or d or false end,
  intersection = function(a, b) return a and b end,
  difference = function(a, b) return a and not b end,
  xor = function(a, b) return a ~= b end,
}

--- Raises unless a polygon, or nil, is valid and has a vertex in a straight edge only where rings touch.
--- Returns its rings, and whether any do.
function overlay.check_form(polygon)
  local rings, uses, touches = valid(polygon), {}, false
  for _, e in ipairs(outlines.edges(rings)) do
    local name = outlines.vertex_name(e[1], e[2])
    uses[name], touches = (uses[name] or 0) + 1, touches or uses[name] ~= nil
  end
  for _, ring in ipairs(rings) do
    local edges = outlines.edges({ ring })
    for i, e in ipairs(edges) do
      local after = edges[i % #edges + 1]
      local is_straight = outlines.turn(e[1], e[2], e[3], e[4], after[3], after[4]) == 0
      if is_straight and uses[outlines.vertex_name(e[3], e[4])] == 1 then
        error("a vertex is in a straight edge of " .. shapes.source(ring))
      end
    end
  end
  return rings, touches
end

-- The vertices and the correctly rounded crossings of some edges.
local function nearest_points(edges)
  local points = {}
  local function piece(e) return figure.segment(figure.point(e[1], e[2]), figure.point(e[3], e[4])) end
  for i, e in ipairs(edges) do
    points[#points + 1] = { e[1], e[2] }
    for j = 1, i - 1 do
      if outlines.meeting(e, edges[j]) == "cross" then
        local crossing = figure.at(piece(e), figure.common(piece(e), piece(edges[j])).low)
        points[#points + 1] = { crossing.x:round(), crossing.y:round() }
      end
    end
  end
  return points
end

--- A point near the middle of every trapezoid between the edges of two operands.
function overlay.cell_centres(a, b)
  local points = {}
  for i, c in ipairs(cells(figure.of(a), figure.of(b))) do
    local y = c[1].y:shortened() + c[2].y:shortened() + c[3].y:shortened() + c[4].y:shortened()
    points[i] = { ((c[1].x + c[2].x) / 2):round(), (y / 4):round() }
  end
  return points
end

-- Points near each vertex of the arrangement, on the way to two others.
local function points_among(corners)
  local points = {}
  for i, p in ipairs(corners) do
    local q, r = corners[i * 7 % #corners + 1], corners[i * i % #corners + 1]
    points[i] = { p[1] * 0.9 + q[1] * 0.06 + r[1] * 0.04, p[2] * 0.9 + q[2] * 0.06 + r[2] * 0.04 }
  end
  return points
end

--- Raises unless `result` is an operation on the operands. Without `probes`, it picks its own points to test.
--- Returns "empty", "bent" if a vertex is not the nearest double to a crossing, "touching" or "plain".
function overlay.judge(name, operands, result, probes)
  local function demand(holds, fault)
    if not holds then
      error(("%s: %s of %s gave %s"):format(fault, name, shapes.source(operands), tostring(result)))
    end
  end
  local own_edges, all_edges = {}, {}
  for i, operand in ipairs(operands) do
    own_edges[i] = shapes.edges(operand)
    for _, e in ipairs(own_edges[i]) do
      all_edges[#all_edges + 1] = e
    end
  end
  local rings, touches = overlay.check_form(result)
  local slack = 1e-12 * shapes.magnitude(operands) + 4 * SMALLEST
  local corners, is_nearest, bent = nearest_points(all_edges), {}, false
  for _, p in ipairs(corners) do
    is_nearest[outlines.vertex_name(p[1], p[2])] = true
  end
  local edges = outlines.edges(rings)
  for _, e in ipairs(edges) do
    if not is_nearest[outlines.vertex_name(e[1], e[2])] then
      bent = true
      demand(outlines.is_within(all_edges, e[1], e[2], slack), "a vertex strays")
    end
  end
  for _, p in ipairs(probes or points_among(corners)) do
    local inside = {}
    for i in ipairs(operands) do
      inside[i] = outlines.winding(own_edges[i], p[1], p[2]) % 2 == 1
    end
    local wanted = overlay.operations[name](shapes.unpack(inside)) and 1 or 0
    demand(outlines.winding(edges, p[1], p[2]) == wanted or outlines.is_within(all_edges, p[1], p[2], slack),
      ("(%.17g, %.17g) is on the wrong side"):format(p[1], p[2]))
  end
  return not result and "empty" or bent and "bent" or touches and "touching" or "plain"
end

return overlay
