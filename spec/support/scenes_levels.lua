-- Movers, and levels for them to move in.
local geom2d = require "geom2d"
local plane = require "spec.support.world_plane"

local levels = {}

-- Where levels are put: a double resolves about 1e-14, 1e-10 and 1e-7 there.
levels.origins = { 0, 1e6, -1e9 }

levels.mover_kinds = { "circle", "rect", "polygon", "capsule" }

-- A mover that lies within `reach` of x, y, and covers that point.
function levels.mover(random, kind, x, y, reach)
  if kind == "circle" then
    return geom2d.circle(x, y, reach * random:float(0.5, 1))
  elseif kind == "capsule" then
    local dx, dy = levels.push(random, -1, -0.31)
    dx, dy = reach * dx, reach * dy
    return geom2d.capsule(x - dx, y - dy, x + dx, y + dy, reach * random:float(0.2, 0.5))
  elseif kind == "rect" then
    local w, h = reach * random:float(0.3, 0.7), reach * random:float(0.3, 0.7)
    return geom2d.rect(x - w, y - h, 2 * w, 2 * h)
  end
  local vertices, count, start = {}, random:int(3, 8), random:float(0, 7)
  local turn = random:pick({ -2, 2 }) * math.pi / count
  for i = 1, count do
    local angle = start + turn * (i + random:float(-0.15, 0.15))
    vertices[2 * i - 1], vertices[2 * i] = x + reach * math.cos(angle), y + reach * math.sin(angle)
  end
  return geom2d.polygon(vertices)
end

-- A mover of each kind that exactly fills the square from x, y to x + size, y + size.
function levels.filling(kind, x, y, size)
  local half = size / 2
  if kind == "circle" then
    return geom2d.circle(x + half, y + half, half)
  elseif kind == "capsule" then
    return geom2d.capsule(x + half / 2, y + half / 2, x + 3 * half / 2, y + 3 * half / 2, half / 2)
  elseif kind == "rect" then
    return geom2d.rect(x, y, size, size)
  end
  return geom2d.polygon({ x, y + half, x + half / 2, y, x + size, y, x + size, y + half, x + half, y + size })
end

-- The shape of a part.
function levels.solid(part)
  if #part == 2 then
    return geom2d.circle(part[1], part[2], part.r or 0)
  end
  if #part == 4 and part.r then
    return geom2d.capsule(part[1], part[2], part[3], part[4], part.r)
  end
  return #part == 4 and geom2d.segment(part[1], part[2], part[3], part[4]) or geom2d.polygon(part)
end

function levels.solids(parts)
  local shapes = {}
  for i, part in ipairs(parts) do
    shapes[i] = levels.solid(part)
  end
  return shapes
end

-- A world whose items are the indices of some shapes, with the item "mover" if one is given.
function levels.world(shapes, mover)
  local world = geom2d.world()
  for i, shape in ipairs(shapes) do
    world:add(i, shape)
  end
  if mover then
    world:add("mover", mover)
  end
  return world
end

-- The ring of a jagged room about x, y, whose walls stay about `near` to `far` from that point.
function levels.room(random, x, y, corners, near, far)
  local ring = {}
  for i = 1, corners do
    local angle, reach = 2 * math.pi * (i + random:float(-0.3, 0.3)) / corners, random:float(near, far)
    ring[2 * i - 1], ring[2 * i] = x + reach * math.cos(angle), y + reach * math.sin(angle)
  end
  return ring
end

-- The ways to wall in a ring: each gives a list of shapes.
levels.wallings = {
  {
    name = "segments",
    shapes = function(ring)
      return levels.solids(plane.edges(ring, true))
    end,
  },
  {
    name = "one polyline",
    shapes = function(ring)
      local closed = plane.placed(ring, 0, 0, 0)
      closed[#ring + 1], closed[#ring + 2] = ring[1], ring[2]
      return { geom2d.polyline(closed) }
    end,
  },
  {
    name = "a polygon's hole",
    shapes = function(ring)
      return { geom2d.polygon(plane.placed({ -1e4, -1e4, 1e4, -1e4, 1e4, 1e4, -1e4, 1e4 }, 0, ring[1], ring[2]), ring) }
    end,
  },
}

-- A move in any direction, whose length is between two powers of ten.
function levels.push(random, least, most)
  local angle, speed = random:float(0, 2 * math.pi), 10 ^ random:float(least, most)
  return speed * math.cos(angle), speed * math.sin(angle)
end

-- What counts as rounding among numbers of some size.
function levels.rounding(size)
  return 2 ^ -45 * math.abs(size)
end

return levels
