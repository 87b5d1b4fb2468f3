-- Pairs of convex shapes that touch or nearly do, and moves that bring them there: the cases on the
-- borders of what plain doubles can settle.
local geom2d = require("geom2d")
local shapes = require("spec.support.shapes")

local encounters = {}

encounters.movers = { "circle", "capsule", "rect", "polygon", "polygon" }
encounters.kinds = { "point", "segment", shapes.unpack(encounters.movers) }

local function turned(x, y, angle)
  return geom2d.point(x, y):rotate(angle):unpack()
end

local function either_sign(random)
  return random:pick({ -1, 1 })
end

-- Nothing, or a length from plain to below rounding.
local function hair(random)
  return random:pick({ -1, 0, 1 }) * random:float(1, 2) * 2 ^ -random:int(8, 56)
end

local function length(random, scene)
  if scene.whole then
    return random:int(1, 4)
  end
  return random:float(0.5, 3) * (random:int(1, 5) == 1 and 2 ^ -random:int(1, 60) or 1)
end

-- Points on an ellipse, which may be a needle, in either winding. Some are all but on top of the
-- one before, or on the line between their neighbours.
local function ellipse_ring(random, scene)
  local count = random:int(1, 6) == 1 and random:int(9, 25) or random:int(3, 8)
  local width, height = random:float(1, 3), math.max(length(random, scene), 2 ^ -40)
  local ring, step = {}, either_sign(random) * 2 * math.pi / count
  for i = 1, count do
    local x, y = turned(1, 0, step * (i + random:float(0, 0.8)))
    if i > 3 and random:int(1, 12) == 1 then
      x, y = turned(ring[#ring - 1], ring[#ring], step * 2 ^ -random:int(4, 40))
    end
    ring[2 * i - 1], ring[2 * i] = x, y
  end
  for i = 1, #ring, 2 do
    ring[i], ring[i + 1] = ring[i] * width, ring[i + 1] * height
  end
  return ring
end

local WHOLE_RINGS = {
  { 0, 0, 4, 0, 0, 3 },
  { 0, 0, 3, 4, 7, 1, 4, -3 },
  { 0, 0, 1, 0, 2, 0, 2, 2, 0, 2 },
  { 1, 0, 0, 1, 0, 2, 1, 3, 2, 3, 3, 2, 3, 1, 2, 0 },
}

-- Returns the vertices of a core near the origin, and a radius. All but a rect lean by the scene's
-- angle or very nearly, so that sides of two shapes are often parallel.
local function body(random, scene, kind)
  local w, h = length(random, scene), length(random, scene)
  local ring = { 0, 0, w, 0, w, h, 0, h }
  if kind == "rect" then
    return ring, 0
  elseif kind == "point" or kind == "circle" then
    ring = { 0, 0 }
  elseif kind ~= "polygon" then
    ring = scene.whole and random:pick({ { 0, 0, w, 0 }, { 0, 0, 3, 4 } }) or { 0, 0, w, 0 }
  elseif random:int(1, 3) > 1 then
    ring = scene.whole and { shapes.unpack(random:pick(WHOLE_RINGS)) } or ellipse_ring(random, scene)
  end
  local angle = scene.whole and 0 or scene.angle + hair(random)
  for i = 1, #ring, 2 do
    ring[i], ring[i + 1] = turned(ring[i], ring[i + 1], angle)
  end
  return ring, (kind == "circle" or kind == "capsule") and h or 0
end

local function describe(scene, kind, ring, radius, x, y)
  local list = {}
  for i = 1, #ring, 2 do
    list[i], list[i + 1] = (ring[i] + x + scene.x) * scene.scale, (ring[i + 1] + y + scene.y) * scene.scale
  end
  if kind == "rect" then
    return { kind, list[1], list[2], ring[5] * scene.scale, ring[6] * scene.scale }
  end
  list[#list + 1] = radius > 0 and radius * scene.scale or nil
  return kind == "polygon" and { kind, list } or { kind, shapes.unpack(list) }
end

local function furthest(ring, nx, ny)
  local best = 1
  for i = 3, #ring, 2 do
    best = (ring[i] - ring[best]) * nx + (ring[i + 1] - ring[best + 1]) * ny > 0 and i or best
  end
  return ring[best], ring[best + 1]
end

-- Square to a side of a ring, or in any direction.
local function contact_normal(random, scene, ring)
  local i = 2 * random:int(1, #ring / 2) - 1
  local j, sign = (i + 1) % #ring + 1, either_sign(random)
  local x, y = sign * (ring[j + 1] - ring[i + 1]), sign * (ring[i] - ring[j])
  if x == 0 and y == 0 or not scene.whole and random:int(1, 4) == 1 then
    return turned(1, 0, scene.whole and 0 or random:float(0, 7))
  end
  return x / math.sqrt(x * x + y * y), y / math.sqrt(x * x + y * y)
end

-- A move that closes the gap: squarely, along an axis, at a slant, or grazing.
local function approach(random, scene, nx, ny)
  if scene.whole then
    return random:int(-4, 4), random:pick({ -4, -3, -1, 1, 2, 3 })
  end
  local speed, sort = length(random, scene), random:int(1, 6)
  if sort == 1 then
    return shapes.unpack(random:pick({ { nx < 0 and speed or -speed, 0 }, { 0, ny < 0 and speed or -speed } }))
  end
  local slope = sort == 2 and hair(random) or sort == 3 and random:float(0.02, 0.05)
  return turned(-nx * speed, -ny * speed, slope and either_sign(random) * (math.pi / 2 - slope) or random:float(-1, 1))
end

local function new_scene(random)
  local far = random:pick({ 0, 0, 0, 1000, 2 ^ 20, 2 ^ 30 })
  return {
    whole = random:int(1, 5) == 1,
    angle = random:pick({ 0, random:float(0, 7), random:float(0, 7) }),
    x = far,
    y = far * random:int(-1, 1),
    scale = random:pick({ 1, 1, 1, 2 ^ random:int(-104, -70), 2 ^ random:int(70, 102) }),
  }
end

--- Returns two descriptions and a move. a meets b, or nearly does, after `share` of the move.
function encounters.pair(random, kind_a, kind_b, share)
  local scene = new_scene(random)
  local a, radius_a = body(random, scene, kind_a)
  local b, radius_b = body(random, scene, kind_b)
  local nx, ny = contact_normal(random, scene, random:pick({ a, b }))
  local ax, ay = furthest(a, -nx, -ny)
  local bx, by = furthest(b, nx, ny)
  local function offset()
    local plain = scene.whole and random:int(-2, 2) or random:float(-1, 1)
    return random:int(1, 3) == 1 and plain or scene.whole and 0 or hair(random)
  end
  local gap, aside = radius_a + radius_b + offset(), offset()
  local dx, dy = approach(random, scene, nx, ny)
  local x, y = bx - ax + gap * nx - aside * ny - share * dx, by - ay + gap * ny + aside * nx - share * dy
  return describe(scene, kind_a, a, radius_a, x, y),
    describe(scene, kind_b, b, radius_b, 0, 0),
    dx * scene.scale,
    dy * scene.scale
end

--- A share of a move: none, all, some, or very little of a move that is then far too long.
function encounters.share(random)
  local share = random:pick({ 0, 1, 1, 0.5, 0.5, 0.5 })
  return share, share == 0.5 and random:int(1, 4) == 1 and 2 ^ random:int(1, 110) or 1
end

return encounters
