-- Schoolbook geometry in plain Lua, by which moves, beams and shadows are judged.
-- A part is a convex flat list of vertices, grown by its field `r`.
local plane = {}

local huge, max, min, sqrt = math.huge, math.max, math.min, math.sqrt

function plane.length(x, y)
  return sqrt(x * x + y * y)
end

-- How far a point is from a segment.
function plane.to_segment(x, y, x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  local square = dx * dx + dy * dy
  local t = square > 0 and max(0, min(1, ((x - x1) * dx + (y - y1) * dy) / square)) or 0
  return plane.length(x - x1 - t * dx, y - y1 - t * dy)
end

-- How far a point is from the closed ring through some vertices.
function plane.to_ring(x, y, ring)
  local least, j = huge, #ring - 1
  for i = 1, #ring, 2 do
    least = min(least, plane.to_segment(x, y, ring[j], ring[j + 1], ring[i], ring[i + 1]))
    j = i
  end
  return least
end

function plane.encloses(ring, x, y)
  local inside, j = false, #ring - 1
  for i = 1, #ring, 2 do
    local x1, y1, x2, y2 = ring[j], ring[j + 1], ring[i], ring[i + 1]
    if (y1 > y) ~= (y2 > y) and x - x1 < (y - y1) / (y2 - y1) * (x2 - x1) then
      inside = not inside
    end
    j = i
  end
  return inside
end

function plane.area(ring)
  local sum, x, y = 0, ring[1], ring[2]
  for i = 3, #ring - 2, 2 do
    sum = sum + (ring[i] - x) * (ring[i + 3] - y) - (ring[i + 1] - y) * (ring[i + 2] - x)
  end
  return sum / 2
end

local function extent(part, nx, ny)
  local low, high = huge, -huge
  for i = 1, #part, 2 do
    local along = part[i] * nx + part[i + 1] * ny
    low, high = min(low, along), max(high, along)
  end
  return low, high
end

-- The widest gap between two parts across an edge of the first.
local function separation(a, b)
  local widest, j = -huge, #a - 1
  for i = 1, #a, 2 do
    local nx, ny = a[i + 1] - a[j + 1], a[j] - a[i]
    local length = plane.length(nx, ny)
    if length > 0 then
      local a_low, a_high = extent(a, nx / length, ny / length)
      local b_low, b_high = extent(b, nx / length, ny / length)
      widest = max(widest, b_low - a_high, a_low - b_high)
    end
    j = i
  end
  return widest
end

local function nearest_vertex(a, b)
  local least = huge
  for i = 1, #a, 2 do
    least = min(least, plane.to_ring(a[i], a[i + 1], b))
  end
  return least
end

-- The distance between two parts, or minus the depth of their overlap.
function plane.gap(a, b)
  local gap = max(separation(a, b), separation(b, a))
  if gap >= 0 or gap == -huge or #a + #b <= 6 then -- points and a segment cannot overlap
    gap = min(nearest_vertex(a, b), nearest_vertex(b, a))
  end
  return gap - (a.r or 0) - (b.r or 0)
end

-- The least gap between a part and any of a list.
function plane.clearance(part, others)
  local least = huge
  for _, other in ipairs(others) do
    least = min(least, plane.gap(part, other))
  end
  return least
end

-- The vertices of a shape, or a circle's centre and radius, read from its numbers.
function plane.part(shape)
  local a, b, c, d = shape:unpack()
  if shape.kind == "rect" then
    return { a, b, a + c, b, a + c, b + d, a, b + d }
  elseif shape.kind == "capsule" then
    return { a, b, c, d, r = shape.r }
  elseif shape.kind == "circle" then
    return { a, b, r = c }
  end
  return type(a) == "table" and a or { a, b, c, d }
end

-- The edges between some vertices, as parts.
function plane.edges(vertices, closed)
  local edges = {}
  for i = 1, #vertices - (closed and 0 or 2), 2 do
    local j = (i + 1) % #vertices + 1
    edges[#edges + 1] = { vertices[i], vertices[i + 1], vertices[j], vertices[j + 1] }
  end
  return edges
end

-- Vertices turned about the origin, and then moved to x, y.
function plane.placed(vertices, angle, x, y)
  local placed, cos, sin = { r = vertices.r }, math.cos(angle), math.sin(angle)
  for i = 1, #vertices, 2 do
    placed[i] = x + (vertices[i] * cos - vertices[i + 1] * sin)
    placed[i + 1] = y + (vertices[i] * sin + vertices[i + 1] * cos)
  end
  return placed
end

-- A part's numbers times a ratio, which need not fit a double.
function plane.scaled(part, times, over)
  local scaled = { r = part.r and part.r * times / over }
  for i, number in ipairs(part) do
    scaled[i] = number * times / over
  end
  return scaled
end

return plane
