-- Random bounded shapes a few units across, for the verbs that move things.
local floats = require("spec.support.floats")
local shapes = require("spec.support.shapes")

local bodies = {}

bodies.movers = { "circle", "rect", "convex" }
bodies.convex = { "point", "segment", "circle", "rect", "convex", "flat", "dome" }
bodies.all = { "point", "segment", "circle", "rect", "convex", "polyline", "concave", "frame", "tangle", "gear" }

-- With whole numbers, contacts are exact and ties are common; the scales keep them so.
bodies.styles = {
  { name = "in general position", whole = false, scales = { 1e-300, 1e-150, 1e-9, 1e12, 1e160, 1e300 } },
  { name = "on a grid", whole = true, scales = { 2 ^ -996, 2 ^ -500, 2 ^ -30, 2 ^ 40, 2 ^ 530, 2 ^ 996 } },
}

function bodies.number(random, style, low, high)
  return style.whole and random:int(low, high) + 0.0 or random:float(low, high)
end

-- One vertex in each of eight directions, so the outline cannot cross itself.
local function star(number, x, y)
  local list, ways = {}, { 1, 0, 1, 1, 0, 1, -1, 1, -1, 0, -1, -1, 0, -1, 1, -1 }
  for i = 1, #ways, 2 do
    local reach = number(1, 4)
    list[i], list[i + 1] = x + reach * ways[i], y + reach * ways[i + 1]
  end
  return list
end

local function convex(random, number, x, y)
  local points = {}
  for i = 1, random:int(3, 7) do
    points[i] = { x + number(-2, 2), y + number(-2, 2) }
  end
  local list = floats.hull(points)
  if random:int(0, 1) == 0 then -- the other winding
    for i = 1, #list, 2 do
      list[i], list[i + 1] = list[i + 1], list[i]
    end
  end
  return #list >= 6 and list or convex(random, number, x, y)
end

local function vertices(count, vertex)
  local list = {}
  for i = 1, count do
    list[2 * i - 1], list[2 * i] = vertex(i)
  end
  return list
end

-- A tangle crosses itself. A dome (convex) and a gear (not) have enough edges to be searched through a tree.
local function unusual_outline(sort, number, x, y)
  if sort == "tangle" then
    return vertices(6, function()
      return x + number(-4, 4), y + number(-4, 4)
    end)
  end
  return vertices(28, function(i)
    return x + i / 4 - 3, y + 2 - (i - 14) ^ 2 / 64 + (sort == "gear" and i % 2 * number(0, 1) or 0)
  end)
end

local function box(x, y, w, h)
  return { x - w, y - h, x + w, y - h, x + w, y + h, x - w, y + h }
end

-- Rings in some of nine cells: squares that may share sides and corners, or triangles of any slant.
local function scattered_rings(sort, random, number, x, y)
  local rings = {}
  for cell = 0, 8 do
    local u, v = x + cell % 3 * 2 - 2, y + math.floor(cell / 3) * 2 - 2
    if cell == 0 or random:int(0, 2) == 0 then
      rings[#rings + 1] = sort == "tiles" and box(u, v, 1, 1)
        or { u, v, u + number(1, 2), v + number(-1, 0), u + number(0, 1), v + number(1, 2) }
    end
  end
  return rings
end

--- The vertices of a comb: teeth 2 wide and 2 apart, from y = 5 to 100, on a back that starts at y = 0.
function bodies.comb(teeth)
  local ring = { 4 * teeth, 0, 0, 0 }
  for x = 0, 4 * teeth - 4, 4 do
    for _, number in ipairs({ x, 100, x + 2, 100, x + 2, 5, x + 4, 5 }) do
      ring[#ring + 1] = number
    end
  end
  return ring
end

--- A description of one of the sorts above, or of a "capsule", some "tiles" or some "islands".
function bodies.shape(random, style, sort)
  local function number(low, high)
    return bodies.number(random, style, low, high)
  end
  local x, y = number(-2, 2), number(-2, 2)
  if sort == "convex" or sort == "concave" then
    return { "polygon", sort == "convex" and convex(random, number, x, y) or star(number, x, y) }
  elseif sort == "tangle" or sort == "dome" or sort == "gear" then
    return { "polygon", unusual_outline(sort, number, x, y) }
  elseif sort == "tiles" or sort == "islands" then
    return { "polygon", shapes.unpack(scattered_rings(sort, random, number, x, y)) }
  elseif sort == "flat" then
    return random:pick({ { "circle", x, y, 0 }, { "rect", x, y, 0, 3 }, { "polygon", { x, y, 2, y, -3, y } } })
  elseif sort == "frame" then
    return { "polygon", box(x, y, number(4, 5), number(4, 5)), box(x, y, number(1, 3), number(1, 3)) }
  elseif sort == "polyline" then
    return { sort, { shapes.unpack(star(number, x, y), 1, 2 * random:int(3, 7)) } }
  elseif sort == "capsule" then
    return { sort, x, y, number(-3, 3), number(-3, 3), number(1, 2) }
  elseif sort == "segment" then
    return { sort, x, y, number(-3, 3), number(-3, 3) }
  end
  return { sort, x, y, sort ~= "point" and number(1, 3) or nil, sort == "rect" and number(1, 3) or nil }
end

return bodies
