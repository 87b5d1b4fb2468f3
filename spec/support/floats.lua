-- Plain floating-point geometry on descriptions of ordinary size, to check answers by what they mean.
-- A body is edges, whether they enclose anything, and a radius around them.
local shapes = require("spec.support.shapes")

local floats = {}

--- The body of a bounded shape, moved by `dx, dy`.
function floats.body(shape, dx, dy)
  if shape[1] == "capsule" then
    local body = floats.body({ "segment", shapes.unpack(shape, 2, 5) }, dx, dy)
    body.radius = shape[6]
    return body
  end
  local edges = shapes.edges(shape)
  for _, edge in ipairs(dx and edges or {}) do
    edge[1], edge[2], edge[3], edge[4] = edge[1] + dx, edge[2] + dy, edge[3] + dx, edge[4] + dy
  end
  return { edges = edges, solid = shapes.is_filled(shape), radius = shapes.radius(shape) }
end

local function side(e, x, y)
  return (e[3] - e[1]) * (y - e[2]) - (e[4] - e[2]) * (x - e[1])
end

local function edge_distance(e, x, y)
  local ux, uy, ex, ey = e[3] - e[1], e[4] - e[2], x - e[1], y - e[2]
  local t = math.max(0, math.min(1, (ex * ux + ey * uy) / (ux * ux + uy * uy + 1e-300)))
  return math.sqrt((ex - t * ux) ^ 2 + (ey - t * uy) ^ 2)
end

--- The distance from a point to a body; negative inside it.
function floats.clearance(body, x, y)
  local least, inside = math.huge, false
  for _, e in ipairs(body.edges) do
    least = math.min(least, edge_distance(e, x, y))
    if body.solid and (e[2] > y) ~= (e[4] > y) and (side(e, x, y) > 0) == (e[4] > e[2]) then
      inside = not inside
    end
  end
  return (inside and -least or least) - body.radius
end

-- The ends of an edge, and the middle of each part into which a body's edges cut it.
local function sample_times(e, body)
  local cuts = { 0, 1 }
  for _, other in ipairs(body.edges) do
    local from, to = side(other, e[1], e[2]), side(other, e[3], e[4])
    cuts[#cuts + 1] = from * to < 0 and from / (from - to) or nil
  end
  table.sort(cuts)
  local times = { 0, 1 }
  for i = 2, #cuts do
    times[#times + 1] = (cuts[i - 1] + cuts[i]) / 2
  end
  return times
end

local function least_clearance(a, b)
  local least = math.huge
  for _, e in ipairs(a.edges) do
    for _, t in ipairs(sample_times(e, b)) do
      least = math.min(least, floats.clearance(b, e[1] + t * (e[3] - e[1]), e[2] + t * (e[4] - e[2])))
    end
  end
  return least - a.radius
end

-- How far the shorter end of f reaches across the line of e; 0 unless it does.
local function reach_across(e, f)
  local from, to = side(e, f[1], f[2]), side(e, f[3], f[4])
  if from * to >= 0 then
    return 0
  end
  return math.min(math.abs(from), math.abs(to)) / math.sqrt((e[3] - e[1]) ^ 2 + (e[4] - e[2]) ^ 2)
end

--- The distance between two bodies that are apart, about 0 if they touch, and negative if they overlap.
function floats.separation(a, b)
  local least = math.min(least_clearance(a, b), least_clearance(b, a))
  for _, e in ipairs(a.edges) do
    for _, f in ipairs(b.edges) do
      local depth = math.min(reach_across(e, f), reach_across(f, e))
      least = depth > 1e-12 and math.min(least, -depth - a.radius - b.radius) or least
    end
  end
  return least
end

--- How far a body reaches along a unit vector.
function floats.extent(body, nx, ny)
  local most = -math.huge
  for _, e in ipairs(body.edges) do
    most = math.max(most, e[1] * nx + e[2] * ny, e[3] * nx + e[4] * ny)
  end
  return most + body.radius
end

--- The shortest move that parts two convex bodies, tried across every edge and from a circle to every vertex.
function floats.convex_depth(a, b)
  local least = math.huge
  local function try(x, y)
    local length = math.sqrt(x * x + y * y)
    for way = -1, length > 0 and 1 or -2, 2 do
      local nx, ny = way * x / length, way * y / length
      least = math.min(least, floats.extent(b, nx, ny) + floats.extent(a, -nx, -ny))
    end
  end
  try(1, 0)
  for _, e in ipairs(a.edges) do
    try(e[2] - e[4], e[3] - e[1])
  end
  for _, f in ipairs(b.edges) do
    try(f[2] - f[4], f[3] - f[1])
    for _, e in ipairs(a.radius + b.radius > 0 and a.edges or {}) do
      for i = 0, 3 do
        try(e[1 + i % 2 * 2] - f[i < 2 and 1 or 3], e[2 + i % 2 * 2] - f[i < 2 and 2 or 4])
      end
    end
  end
  return least
end

--- The convex hull of a list of `{x, y}`, as a flat list.
function floats.hull(points)
  table.sort(points, function(p, q)
    return p[1] < q[1] or p[1] == q[1] and p[2] < q[2]
  end)
  local flat = {}
  for step = 1, -1, -2 do
    local base = #flat
    for i = step > 0 and 1 or #points, step > 0 and #points or 1, step do
      local x, y = points[i][1], points[i][2]
      while #flat - base >= 4 and side({ shapes.unpack(flat, #flat - 3) }, x, y) <= 0 do
        flat[#flat], flat[#flat - 1] = nil, nil
      end
      flat[#flat + 1], flat[#flat + 2] = x, y
    end
    flat[#flat], flat[#flat - 1] = nil, nil
  end
  return flat
end

--- All that a convex shape covers on its way to `dx, dy`.
function floats.swept(shape, dx, dy)
  local body, points = floats.body(shape), {}
  for _, e in ipairs(body.edges) do
    for i = 1, body.solid and 1 or 3, 2 do
      points[#points + 1], points[#points + 2] = { e[i], e[i + 1] }, { e[i] + dx, e[i + 1] + dy }
    end
  end
  local hull = floats.hull(points)
  local swept = floats.body({ #hull >= 6 and "polygon" or "polyline", hull })
  swept.radius = body.radius
  return swept
end

return floats
