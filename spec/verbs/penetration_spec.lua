local geom2d = require("geom2d")
local bodies = require("spec.support.bodies")
local expect = require("spec.support.expect")
local floats = require("spec.support.floats")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local circle, rect, polygon = geom2d.circle, geom2d.rect, geom2d.polygon

local ROUNDING = 1e-10

local every_sort = { "capsule", "tiles", "islands", shapes.unpack(bodies.all) }

-- Checks the answer for `a` and `b` at one scale, and returns it at scale 1, with a way to demand more of it.
local function checked_depth(a, b, scale)
  local depth, nx, ny = shapes.build(shapes.scaled(a, scale)):penetration(shapes.build(shapes.scaled(b, scale)))
  local function demand(condition, what)
    if not condition then
      error(("%s: %s gave %s"):format(what, shapes.source({ a, b, scale }), shapes.source({ depth, nx, ny })))
    end
  end
  local fixed = floats.body(b)
  local before = floats.separation(floats.body(a), fixed)
  demand(depth and before <= ROUNDING or not depth and before > 0, "wrong about meeting")
  if not depth then
    return nil
  end
  local length = depth / scale
  local after = floats.separation(floats.body(a, length * nx, length * ny), fixed)
  demand(length >= 0 and math.abs(nx * nx + ny * ny - 1) < 1e-12, "not a length and a unit vector")
  demand(math.abs(after) <= ROUNDING, "they do not just touch afterwards")
  return length, nx, ny, demand
end

local function check_convex(a, b, scale)
  local depth, nx, ny, demand = checked_depth(a, b, scale)
  if depth then
    local fixed, further = floats.body(b), depth + 1e-6
    demand(math.abs(depth - floats.convex_depth(floats.body(a), fixed)) <= ROUNDING, "not the shortest")
    demand(floats.separation(floats.body(a, further * nx, further * ny), fixed) > 0.9e-6, "further does not part them")
  end
  return not depth and "apart" or depth > 0 and "overlap" or "touch"
end

local function check_concave(a, b, scale, random)
  local depth, nx, ny, demand = checked_depth(a, b, 1)
  local scaled_depth = checked_depth(a, b, scale)
  if not depth then
    return "apart"
  end
  demand(math.abs(scaled_depth - depth) <= ROUNDING, "differs at scale " .. scale)
  if depth < 1e-6 then
    return "touch"
  end
  local fixed, less = floats.body(b), depth - 1e-6
  demand(floats.separation(floats.body(a, less * nx, less * ny), fixed) <= ROUNDING, "a little less parts them")
  for i = 1, 24 do
    local angle, length = (i + random:float()) * math.pi / 12, less * (i % 3 > 0 and 1 or random:float())
    local moved = floats.body(a, length * math.cos(angle), length * math.sin(angle))
    demand(floats.separation(moved, fixed) <= ROUNDING, "a shorter move parts them")
  end
  return "overlap"
end

local function turned(shape, angle, x, y)
  if shape[1] == "rect" then
    local left, top, right, bottom = shape[2], shape[3], shape[2] + shape[4], shape[3] + shape[5]
    shape = { "polygon", { left, top, right, top, right, bottom, left, bottom } }
  end
  return shapes.build(shape):rotate(angle, x, y)
end

-- Turning rounds every vertex, so exact contacts, ties and fits all become near ones.
local function check_turned(a, b, _, random)
  local angle, x = random:float(0, 7), random:float(-3, 3)
  local depth = shapes.build(a):penetration(shapes.build(b))
  local again = turned(b, angle, x, 1):penetration(turned(a, angle, x, 1))
  if math.abs((depth or 0) - (again or 0)) > 1e-6 then -- a disc in a cusp moves by the root of the rounding
    error(("%s gave %s, then %s"):format(shapes.source({ a, b, angle, x }), tostring(depth), tostring(again)))
  end
  return not depth and "apart" or depth > 0 and "overlap" or "touch"
end

local function comb(teeth)
  return polygon(bodies.comb(teeth))
end

-- Vertices evenly round the origin, at the two distances in turn.
local function star(count, outer, inner)
  local ring = {}
  for i = 1, count do
    local angle, reach = 2 * math.pi * i / count, i % 2 == 0 and outer or inner
    ring[2 * i - 1], ring[2 * i] = reach * math.cos(angle), reach * math.sin(angle)
  end
  return polygon(ring)
end

-- Returns the depth, after checking that the move ends in contact and that a little more parts the shapes.
local function depth_to_contact(a, b)
  local depth, nx, ny = a:penetration(b)
  assert.is_true(a:translate(depth * nx, depth * ny):within(b, 1e-9))
  assert.is_false(a:translate(1e-6 * nx, 1e-6 * ny):intersects(b))
  return depth
end

describe("penetration", function()
  local notched = polygon({ 0, 0, 30, 0, 30, 20, 20, 20, 20, 5, 10, 5, 10, 20, 0, 20 })

  it("gives the move that takes the first shape out of the second", function()
    expect.about({ 1, -1, 0 }, circle(0, 0, 2):penetration(circle(3, 0, 2)))
    expect.about({ 1, 0, 1 }, rect(0, 3, 4, 4):penetration(rect(-9, 0, 20, 4)))
    expect.about({ 1, -0.6, -0.8 }, geom2d.penetration(circle(0, 0, 6), rect(3, 4, 9, 9)))
  end)

  it("is nil for shapes that are apart, and 0 for ones that touch", function()
    assert.is_nil(circle(0, 0, 1):penetration(circle(3, 0, 1)))
    expect.about({ 0, -1, 0 }, rect(0, 0, 1, 1):penetration(rect(1, 0, 1, 1)))
  end)

  it("picks some unit normal for circles with one centre", function()
    local depth, nx, ny = circle(1, 1, 2):penetration(circle(1, 1, 3))
    expect.about({ 5, 1 }, depth, nx * nx + ny * ny)
  end)

  it("parts a capsule by its side, by its end, or across a core that it crosses", function()
    local capsule = geom2d.capsule(0, 0, 10, 0, 2)
    expect.about({ 1, 0, -1 }, capsule:penetration(rect(-20, 1, 50, 9)))
    expect.about({ 1, 0, -1 }, capsule:penetration(polygon({ 5, 1, 9, 9, 1, 9 })))
    expect.about({ 1, -0.6, -0.8 }, capsule:penetration(geom2d.capsule(13, 4, 20, 9, 4)))
    expect.about({ 1, -1, 0 }, capsule:penetration(geom2d.segment(11, 0, 20, 0)))
    expect.about({ 3, 0, 1 }, capsule:penetration(geom2d.segment(5, 1, 5, -9)))
    expect.about({ 0, 0, 1 }, rect(3, 2, 1, 1):penetration(capsule))
  end)

  it("tells an edge from its end when a centre is nearer to them than the radius can show", function()
    local wedge = polygon({ 0, 0, -4, -4, 4, -4, 4, 0 })
    expect.about({ 1, 0, 1 }, circle(1e-30, 2e-30, 1):penetration(wedge))
    expect.about({ 1, 0, 1 }, circle(1e-30, 2e-30, 1):penetration(polygon({ 0, 0, 4, 0, 4, -4, -4, -4 })))
  end)

  it("takes the short way out of a concave shape, not the way out of its hull", function()
    expect.about({ 1, 0, 1 }, circle(15, 6, 2):penetration(notched))
    expect.about({ 1, 0, -1 }, notched:penetration(circle(15, 6, 2)))
  end)

  it("leaves an inner corner by both walls at once", function()
    expect.about({ 5 ^ 0.5, 1 / 5 ^ 0.5, 2 / 5 ^ 0.5 }, rect(9, 3, 4, 4):penetration(notched))
  end)

  it("counts a slot of exactly the shape's size as a way out", function()
    expect.about({ 1, -1, 0 }, rect(11, 8, 10, 4):penetration(notched))
  end)

  it("lifts a shape out of a slot that is too narrow", function()
    expect.about({ 3, 0, 1 }, rect(9, 17, 12, 9):penetration(notched))
  end)

  it("is 0 for a segment that ends in the corner of a polyline", function()
    assert.equal(0, (geom2d.segment(2, 0, -2, 2):penetration(geom2d.polyline({ 3, -2, 5, 1, 2, 2, -2, 2, -2, -2 }))))
  end)

  it("finds the way out across an edge whose inside changes sides", function()
    local tangle = polygon({ -3, 5, -1, 1, 1, 3, 0, 3, 2, 1, 1, -1 })
    expect.about({ 1 / 13 ^ 0.5, 3 / 13 ^ 0.5, 2 / 13 ^ 0.5 }, tangle:penetration(geom2d.segment(-1, -1, 0, 1)))
  end)

  it("finds a way out that ends against two walls of a hollow", function()
    local frame = polygon({ -5, -5, 5, -5, 5, 5, -5, 5 }, { -2, -2, 2, -2, 2, 2, -2, 2 })
    expect.about({ 5 ^ 0.5 }, (frame:penetration(polygon({ -2, 1, -3, 2, -2, 4, 0, 4, 0, 2 }))))
    expect.about({ 0.8 ^ 0.5 }, (rect(1, 1, 3, 1):penetration(geom2d.polyline({ 3, -1, 4, 1, 2, 2 }))))
  end)

  it("takes a capsule out of a concave shape by its side, its ends or both", function()
    expect.about({ 1, 0, 1 }, geom2d.capsule(13, 6, 17, 6, 2):penetration(notched))
    expect.about({ 2 ^ 0.5, 0.5 ^ 0.5, 0.5 ^ 0.5 }, geom2d.capsule(11, 6, 17, 9, 2):penetration(notched))
    expect.about({ 1, -1, 0 }, geom2d.capsule(13, 10, 19, 10, 2):penetration(notched))
    expect.about({ 4, 0, -1 }, notched:penetration(geom2d.capsule(5, 18, 25, 18, 2)))
  end)

  it("counts a slot that fits but for rounding", function()
    local slot = polygon({ 0, 0, 3, 0, 3, 2, 0.3, 2, 0.3, 0.5, 0.1, 0.5, 0.1, 2, 0, 2 })
    assert.near(0.05, rect(0.15, 1, 0.2, 0.1):penetration(slot), 1e-12)
    assert.near(0.05, circle(0.25, 1, 0.1):penetration(slot), 1e-12)
    assert.near(0.05, geom2d.segment(0.15, 1, 0.35, 1):penetration(slot), 1e-12)
  end)

  it("is exactly 0 for a touch on a slant that no double describes", function()
    assert.equal(0, (geom2d.point(22, 15):penetration(geom2d.polyline({ 0, 0, 44, 30, 70, 0 }))))
  end)

  it("does not take a capsule in line with an edge to cross it, at any angle", function()
    for i = 1, 20000 do
      local capsule, hook = geom2d.capsule(-5, 0, -1, 0, 2), geom2d.polyline({ 0, 0, 4, 0, 9, 3 })
      local depth = capsule:rotate(i / 100, 0, 0):penetration(hook:rotate(i / 100, 0, 0))
      if math.abs(depth - 1) > ROUNDING then
        error(("%s at angle %d / 100"):format(depth, i))
      end
    end
  end)

  it("finds a way out where two vertices come together, at any angle", function()
    for i = 1, 200 do
      local zigzag = geom2d.polyline({ -3, 3, -1, 1, 0, -2, 2, -3 }):rotate(i / 10, 0, 0)
      local spiked = polygon({ -3, -1, 2, -2, 1, 2, 2, -2, -1, 1 }):rotate(i / 10, 0, 0)
      assert.near(2, zigzag:penetration(spiked), ROUNDING)
    end
  end)

  it("takes a radius that is next to nothing for a touch", function()
    assert.same({ 0, 0, 1 }, { circle(15, 5 + 2 ^ -42, 2 ^ -41):penetration(notched) })
    expect.about({ 1, 0, 1 }, circle(15, 4, 1e-20):penetration(notched))
  end)

  it("finds the place where a slowly widening gap fits", function()
    local taper = polygon({ 8, 2 ^ -14, 0, 0, 8, -2 ^ -14, 8, -8, -8, -8, -8, 8, 8, 8 })
    expect.about({ 1, 1, 0 }, geom2d.segment(3, -2 ^ -15, 3, 2 ^ -15):penetration(taper))
  end)

  it("does not stop early in a gap whose walls are parallel but for rounding", function()
    local slant = 2 ^ -41
    local walls = polygon(
      { -20, -20, 30, -20, 30, 0, -20, 0 },
      { -20, 1 - 25 * slant, 30, 1 + 25 * slant, 30, 10, 5.5, 10, 5.5, 30, -20, 30 }
    )
    local pair = polygon({ 0, 0, 1, 0, 1, 1, 0, 1 }, { 0, 20, 0.125, 20, 0, 20.125 })
    assert.near(5.5, pair:penetration(walls), 1e-9)
  end)

  it("does not take lying on top of a shape, or on a seam inside it, for touching", function()
    expect.about({ 20 }, (notched:penetration(notched)))
    local halves = polygon({ 0, 0, 4, 0, 4, 8, 0, 8 }, { 4, 0, 8, 0, 8, 8, 4, 8 })
    expect.about({ 3, 0, -1 }, geom2d.point(4, 3):penetration(halves))
    expect.about({ 3, 0, -1 }, geom2d.segment(4, 2, 4, 3):penetration(halves))
  end)

  it("does not leave one part of a polygon buried while another fits a slot", function()
    local pair = polygon({ 10, 8, 20, 8, 20, 9, 10, 9 }, { 26, 8, 27, 8, 27, 9, 26, 9 })
    expect.about({ 9, 0, -1 }, pair:penetration(notched))
  end)

  it("finds the shortest way between loose tiles on one grid, at any angle", function()
    local rings = {}
    for cell = 0, 7 do
      local x, y = 2 * math.floor(cell / 2), cell % 2 * 2
      rings[cell + 1] = { x, y, x + 2, y, x + 2, y + 2, x, y + 2 }
    end
    for angle = 0, 5 do
      local a, b = polygon(shapes.unpack(rings, 2, 8)), polygon(shapes.unpack(rings, 1, 7))
      assert.near(4, a:rotate(angle, 0, 0):penetration(b:rotate(angle, 0, 0)), ROUNDING)
    end
  end)

  it("frees parts that are buried in different places with one move", function()
    local pair = polygon({ 0, 0, 1, 0, 1, 1, 0, 1 }, { 100, 0, 101, 0, 101, 1, 100, 1 })
    local blocks = polygon({ -40, -40, 3, -40, 3, 40, -40, 40 }, { 60, -40, 140, -40, 140, 4, 60, 4 })
    expect.about({ 5, 0.6, 0.8 }, pair:penetration(blocks))
  end)

  it("finds the shortest way for a small shape deep in a large polygon", function()
    local ground = star(20000, 1000, 1000)
    assert.near(708, circle(300, 0, 8):penetration(ground), 1e-3)
    assert.near(700, rect(300, 0, 1e-3, 1e-3):penetration(ground), 1e-2)
  end)

  it("finds the shortest way for a circle or a capsule among many edges", function()
    property.holds(11, 36, { "overlap" }, function(random, index)
      local step, ring = index % 2 == 0 and 1 or 0.001, {}
      for i = 1, 30 do
        local angle, reach = i * math.pi / 15, random:float(3, 12)
        ring[2 * i - 1] = math.floor(reach * math.cos(angle) / step) * step
        ring[2 * i] = math.floor(reach * math.sin(angle) / step) * step
      end
      local x, y, r = random:int(-8, 8), random:int(-8, 8), random:pick({ 0.5, 1, 3 })
      local round = random:pick({ { "circle", x, y, r }, { "capsule", x, y, x + random:int(-4, 4), y + 2, r } })
      local holed = { "polygon", { -15, -15, 15, -15, 15, 15, -15, 15 }, ring }
      return check_concave(round, random:pick({ { "polygon", ring }, { "polyline", ring }, holed }), 2 ^ 40, random)
    end)
  end)

  it("finds a slot that just fits a circle among many edges, at any angle", function()
    local ring = { 0, -50, 90, -50 }
    for x = 90, 0, -10 do
      local half = x == 40 and 2 or 1.9
      for _, number in ipairs({ x + half, 20, x + half, 0, x - half, 0, x - half, 20 }) do
        ring[#ring + 1] = number
      end
    end
    assert.same({ 5, -0.6, 0.8 }, { circle(43, -2, 2):penetration(polygon(ring)) })
    for angle = 1, 20 do
      assert.near(5, circle(43, -2, 2):rotate(angle, 0, 0):penetration(polygon(ring):rotate(angle, 0, 0)), 1e-9)
    end
  end)

  it("gives the direction accurately when a circle leaves by the nearest of many edges", function()
    local ring = { 90, -90, 0, -80, -90, -90 }
    for x = -90, 90, 6 do
      ring[#ring + 1] = x
      ring[#ring + 1] = 0
    end
    for angle = 1, 60 do
      local ground = polygon(ring):rotate(angle, 0, 0)
      expect.about({ 9, -math.sin(angle), math.cos(angle) }, circle(1, -7, 2):rotate(angle, 0, 0):penetration(ground))
    end
  end)

  it("finds the shortest way between large outlines that overlap only a little", function()
    local teeth, facing = comb(600), comb(600):rotate(math.pi, 1200, 55):translate(0.25, 0)
    assert.near(0.25, teeth:penetration(facing), 1e-9)
  end)

  it("gives a near way out, which ends in contact, when large outlines overlap deeply", function()
    assert.near(80, depth_to_contact(comb(300), comb(300):translate(1, 20)), 1e-9)
    local depth = depth_to_contact(star(1000, 100, 99), star(1000, 100, 99):translate(90, 120))
    assert.is_true(depth > 49 and depth < 1.25 * 50)
  end)

  it("still ends in contact for outlines that are drawn over and over", function()
    local ring = {}
    for i = 0, 1607 do
      ring[i + 1] = ({ 0, 0, 10, 0, 10, 10, 0, 10 })[i % 8 + 1]
    end
    assert.equal(10, depth_to_contact(polygon(ring), polygon(ring)))
  end)

  it("takes a tiny circle out by the tip of a notch, past a crack that is nearer", function()
    local ring = { -900, -900, -200, -900, 0, 0, -1, 3, 0, 0, 500, -900, 900, -900 }
    for i = 0, 30 do
      ring[#ring + 1] = 900 - 60 * i
      ring[#ring + 1] = 900 + i % 2
    end
    local notch = polygon(ring)
    for i = 1, 300 do
      local x, y, radius = i % 7 - 3, 5 + i / 31, 10 ^ -(5 + i % 5)
      assert.near(math.sqrt(x * x + y * y), circle(x, y, radius):penetration(notch), 9 * radius)
    end
  end)

  it("works down among the subnormal numbers, and up to the largest", function()
    for _, k in ipairs({ 2 ^ -1060, 2 ^ 1019 }) do
      local scaled = polygon(shapes.scaled({ notched:unpack() }, k)[1])
      assert.same({ k, -1, 0 }, { rect(11 * k, 8 * k, 10 * k, 4 * k):penetration(scaled) })
      assert.same({ k, 0, 1 }, { circle(15 * k, 6 * k, 2 * k):penetration(scaled) })
    end
  end)

  it("tries moves that would take a shape past the largest number", function()
    local k = 2 ^ 1017
    local teeth = polygon(shapes.scaled(bodies.comb(31), k))
    assert.same({ 27 * k, 0, 1 }, { circle(61 * k, 99 * k, 26 * k):penetration(teeth) })
  end)

  it("refuses rays and lines", function()
    expect.bad_argument(1, "bounded shape expected", geom2d.penetration, geom2d.ray(0, 0, 1, 0), notched)
    expect.bad_argument(2, "bounded shape expected", geom2d.penetration, notched, geom2d.line(0, 0, 1, 0))
  end)

  for seed, style in ipairs(bodies.styles) do
    local outcomes = { "apart", "overlap", style.whole and "touch" or nil }

    local function for_each_pair(sorts, count, check)
      property.holds(seed, count, outcomes, function(random, index)
        local a = bodies.shape(random, style, sorts[index % #sorts + 1])
        local b = bodies.shape(random, style, sorts[math.floor(index / #sorts) % #sorts + 1])
        return check(a, b, random:pick(style.scales), random)
      end)
    end

    it("is the shortest move that parts convex shapes " .. style.name .. ", at any scale", function()
      for_each_pair({ "capsule", shapes.unpack(bodies.convex) }, 256, function(a, b, scale)
        check_convex(a, b, scale)
        return check_convex(a, b, 1)
      end)
    end)

    it("leaves any two shapes " .. style.name .. " touching, and no shorter move parts them", function()
      for_each_pair(every_sort, 169, check_concave)
    end)

    it("gives the same depth when two shapes " .. style.name .. " are swapped and turned together", function()
      for_each_pair(every_sort, 2000, check_turned)
    end)
  end
end)
