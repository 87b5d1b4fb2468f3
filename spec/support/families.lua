-- Families of random input, each rich in one kind of trouble. A family takes a generator and starts a
-- scene: a source of points and lengths, so that the shapes of one case are awkward for each other.
local shapes = require("spec.support.shapes")

local families = {}

local SMALLEST = 4.9406564584124654e-324

-- A scene in which every number is drawn alike.
local function scene_of(number)
  return {
    point = function()
      return number(), number()
    end,
    length = function()
      return math.abs(number())
    end,
  }
end

local function lattice(random, reach, unit)
  return scene_of(function()
    return random:int(-reach, reach) * unit
  end)
end

--- A number, or a double one or two places from it.
function families.nudged(random, x)
  return x * (1 + random:pick({ 0, 0, 0, -1, 1 }) * 2 ^ -52)
end

--- A positive number of any size from 2^-20 to 2^20, with few enough bits that 5 times it is exact.
function families.factor(random)
  return random:int(2 ^ 49, 2 ^ 50 - 1) * 2 ^ random:int(-70, -30)
end

function families.grid(random)
  return lattice(random, random:pick({ 1, 2, 2, 3, 5 }), 1.0)
end

function families.tenths(random)
  return scene_of(function()
    return random:int(-4, 4) / 10
  end)
end

-- Points that would be on one line, but for rounding.
function families.near_collinear(random)
  local x, y, dx, dy = random:float(-9, 9), random:float(-9, 9), random:float(-1, 1), random:float(-1, 1)
  return {
    point = function()
      local t, off = random:int(-6, 6) / 3, random:pick({ 0, 0, 0, 0, 0, 1 })
      return families.nudged(random, x + t * dx - off * dy), y + t * dy + off * dx
    end,
    length = function()
      return random:int(0, 3) / 3 * math.sqrt(dx * dx + dy * dy)
    end,
  }
end

-- A turned grid: circles that would touch edges, corners and each other, but for rounding.
function families.near_tangent(random)
  local x, y, dx, dy = random:float(-9, 9), random:float(-9, 9), random:float(-1, 1), random:float(-1, 1)
  return {
    point = function()
      local i, j = random:int(-2, 2), random:int(-1, 1)
      return x + i * dx - j * dy, y + i * dy + j * dx
    end,
    length = function()
      return families.nudged(random, random:int(1, 2) * math.sqrt(dx * dx + dy * dy))
    end,
  }
end

-- Points exactly on a few lines through the origin, so unlike in size that their differences round.
function families.pencil(random)
  local factors = { families.factor(random), families.factor(random), families.factor(random) }
  local way = { 3, 4 }
  return {
    point = function()
      way = random:int(1, 3) == 1 and random:pick({ { 3, 4 }, { -4, 3 }, { 5, 0 }, { 4, 3 } }) or { -way[1], -way[2] }
      local factor = random:pick(factors)
      return way[1] * factor, way[2] * factor
    end,
    length = function()
      return 5 * random:pick(factors)
    end,
  }
end

function families.extreme(random)
  return lattice(random, 3, random:pick({ SMALLEST, 7e-320, 1e-300, 1e-160, 2 ^ -90, 1e75, 1e155, 1e300, 5.9e307 }))
end

function families.mixed(random)
  local sizes = { SMALLEST, 1e-300, 1e-150, 1e-20, 1, 1e20, 1e150, 1e300, 8e307 }
  local units = { random:pick(sizes), random:pick(sizes), random:pick(sizes) }
  return scene_of(function()
    return random:int(-2, 2) * random:pick(units)
  end)
end

local function vertex_list(scene, count)
  local list = {}
  for i = 1, count do
    list[2 * i - 1], list[2 * i] = scene.point()
  end
  return list
end

local function draw(random, scene, kind)
  if kind == "polyline" then
    return { kind, vertex_list(scene, random:int(2, 5)) }
  elseif kind == "polygon" then
    local outer = vertex_list(scene, random:int(3, 6))
    return { kind, outer, random:int(1, 4) == 1 and vertex_list(scene, random:int(3, 4)) or nil }
  elseif kind == "circle" or kind == "rect" then
    local x, y = scene.point()
    return { kind, x, y, scene.length(), kind == "rect" and scene.length() or nil }
  elseif kind == "capsule" then
    local ends = vertex_list(scene, 2)
    return { kind, ends[1], ends[2], ends[3], ends[4], scene.length() }
  end
  return { kind, shapes.unpack(vertex_list(scene, kind == "point" and 1 or 2)) }
end

local function is_valid(shape)
  local kind, a, b, c, d = shapes.unpack(shape)
  if kind == "rect" then
    return a + c < math.huge and b + d < math.huge
  end
  return not (kind == "ray" and c == 0 and d == 0 or kind == "line" and a == c and b == d)
end

--- The description of a random shape of one kind, from a scene.
function families.shape(random, scene, kind)
  local shape = draw(random, scene, kind)
  return is_valid(shape) and shape or families.shape(random, scene, kind)
end

return families
