local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local families = require("spec.support.families")
local outlines = require("spec.support.oracle.outlines")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")
local valid = require("spec.outlines.valid")

local MITER, BEVEL = { join = "miter" }, { join = "bevel" }
local ELL = { 0, 0, 10, 0, 10, 4, 4, 4, 4, 10, 0, 10 }

local function corners(polygon)
  return outlines.vertex_set(polygon:rings())
end

-- Calls `visit(x, y)` at points all round some edges, and just to each side of some others.
local function sample(random, edges, reach, others, visit)
  for _ = 1, 20 do
    local e = random:pick(edges)
    visit(e[1] + reach * random:float(-1.5, 1.5), e[2] + reach * random:float(-1.5, 1.5))
    if #others > 0 then
      local t, side = random:float(), random:pick({ -1e-7, 1e-7 })
      e = random:pick(others)
      visit(e[1] + t * (e[3] - e[1]) - side * (e[4] - e[2]), e[2] + t * (e[4] - e[2]) + side * (e[3] - e[1]))
    end
  end
end

-- Holds a round offset against the distance from a shape's description.
local function check_round(random, shape, d, tolerance)
  local source, result = shapes.edges(shape), shapes.build(shape):offset(d, { tolerance = tolerance })
  local edges, reach = outlines.edges(valid(result)), d + shapes.radius(shape)
  local slack = (tolerance or 0.005 * math.abs(reach)) + 1e-12 * shapes.magnitude({ shape, d })
  local function depth(x, y)
    local inside = shapes.is_filled(shape) and outlines.winding(source, x, y) % 2 == 1
    return reach + outlines.distance(source, x, y) * (inside and 1 or -1)
  end
  local function describe() return shapes.source({ shape, d, tolerance }) end
  sample(random, source, math.abs(reach), edges, function(x, y)
    local wanted = depth(x, y)
    if outlines.winding(edges, x, y) ~= (wanted > 0 and 1 or 0) and math.abs(wanted) > slack then
      error("a point is on the wrong side of " .. describe())
    end
  end)
  for _, e in ipairs(edges) do
    if math.abs(depth(e[1], e[2])) > slack then
      error("a vertex strays from " .. describe())
    end
  end
  return result and (d < 0 and "shrunk" or "grown") or "nothing"
end

-- A line that wanders, with edges of very unlike lengths.
local function wander(random, count)
  local list, x, y, heading = {}, 0, 0, 0
  local twist, curl = random:float(0, 3), random:float(-1, 1) ^ 3
  for i = 1, count do
    local length = 3 * random:float() ^ 2
    heading = heading + curl + twist * random:float(-1, 1)
    x, y = x + length * math.cos(heading), y + length * math.sin(heading)
    list[2 * i - 1], list[2 * i] = x, y
  end
  return list
end

local function star(random, count)
  local list, roughness = {}, random:float(0, 0.9)
  for i = 1, count do
    local angle, r = (i + random:float(0, 0.4)) * 2 * math.pi / count, 10 * (1 - roughness * random:float())
    list[2 * i - 1], list[2 * i] = r * math.cos(angle), r * math.sin(angle)
  end
  return list
end

describe("offset", function()
  it("grows and shrinks a rect, with its sides at exactly the distance", function()
    local rect = geom2d.rect(0.1, 0.2, 4, 3)
    assert.same({ 0.1 - 0.7, 0.2 - 0.7, 4.1 + 0.7, 3.2 + 0.7 }, { rect:offset(0.7):bounds() })
    assert.near(12 + 14 + math.pi, geom2d.offset(rect, 1):area(), 0.01 * math.pi)
    assert.same(corners(geom2d.polygon({ 1, 1, 3, 1, 3, 2, 1, 2 })), corners(geom2d.rect(0, 0, 4, 3):offset(-1)))
    assert.is_nil(geom2d.rect(0, 0, 4, 3):offset(-1.5))
  end)

  it("changes the radius of a circle or capsule, whatever the join", function()
    assert.equal(geom2d.circle(1, 2, 5):offset(0), geom2d.circle(1, 2, 3):offset(2, MITER))
    assert.same({ -1, -1, 5, 1 }, { geom2d.capsule(0, 0, 4, 0, 3):offset(-2, BEVEL):bounds() })
    assert.is_nil(geom2d.circle(1, 2, 3):offset(-3))
    assert.is_nil(geom2d.circle(1, 2, 3):offset(-4))
  end)

  it("cleans a polygon at a distance of 0, and leaves nothing of a line", function()
    assert.equal(2, #geom2d.polygon({ 0, 0, 2, 2, 2, 0, 0, 2 }):offset(0):parts())
    assert.is_nil(geom2d.segment(0, 0, 1, 1):offset(0))
    assert.is_nil(geom2d.polyline({ 0, 0, 1, 1, 2, 0 }):offset(-1))
  end)

  it("grows the parts of a polygon that have no area", function()
    local spiked = geom2d.polygon({ 0, 0, 4, 0, 4, 2, 9, 2, 4, 2, 4, 4, 0, 4 }, { 0, 20, 0, 20, 0, 20 })
    assert.same({ -1, -1, 10, 21 }, { spiked:offset(1):bounds() })
    assert.equal(4, spiked:offset(-1):area())
    assert.equal(12, geom2d.rect(0, 0, 4, 0):offset(1, MITER):area())
  end)

  it("grows a sliver that is too thin to outlast cleaning", function()
    local ulp = 2 ^ -52
    local sliver = geom2d.polygon({ 1, 1, 1 + 3 * ulp, 1 + ulp, 1 + ulp, 1, 1 + 2 * ulp, 1 + ulp })
    assert.near(math.pi, sliver:offset(1):area(), 0.01 * math.pi)
    property.holds(5, 60, { "grown" }, function(random)
      local ring, slope = {}, random:float(0.1, 3)
      for i = 1, 6 do
        ring[2 * i - 1] = random:float(1, 9)
        ring[2 * i] = slope * ring[2 * i - 1]
      end
      assert.is_true(geom2d.polygon(ring):offset(0.1, MITER):contains(geom2d.polyline(ring)))
      return check_round(random, { "polygon", ring }, 0.1)
    end)
  end)

  it("gives a polygon that only crosses itself no more corners than it needs", function()
    for angle = 1, 40 do
      local bow = geom2d.polygon({ 0.1, 0.3, 10.7, 9.1, 11.3, -0.7, 0.9, 8.3 }):rotate(angle)
      assert.equal(geom2d.union({ bow }):offset(0.3, MITER), bow:offset(0.3, MITER))
    end
  end)

  it("leaves no speck where a turned square shrinks to a point, or a hole closes", function()
    for angle = 1, 40 do
      local square = geom2d.rect(-1, -1, 2, 2):offset(0):rotate(angle, 0.3, 0.7)
      assert.is_nil(square:offset(-1))
      assert.equal(1, #geom2d.rect(-9, -9, 18, 18):difference(square):offset(1):rings())
    end
  end)

  it("leaves nothing of a solid that shrinks by so much that its size is lost in rounding", function()
    property.holds(1, 300, { "gone" }, function(random)
      local ring = {}
      for i = 1, 24 do
        ring[i] = random:int(0, 60) / 10
      end
      assert.is_nil(geom2d.polygon(ring):offset(random:pick({ -1e17, -1e30 })))
      return "gone"
    end)
  end)

  it("leaves no sliver where a turned oblong shrinks to a line, or such a hole closes", function()
    for angle = 1, 40 do
      local oblong = geom2d.rect(-1, -3, 2, 6):offset(0):rotate(angle, 0.3, 0.7)
      for _, options in ipairs({ {}, MITER }) do
        assert.is_nil(oblong:offset(-1, options))
        assert.equal(1, #geom2d.rect(-9, -9, 18, 18):difference(oblong):offset(1, options):rings())
      end
    end
  end)

  it("makes one ring of a shape that grows by so much that its size is lost in rounding", function()
    local pentagon = geom2d.polygon({ 2.2, 2.1, 3.3, 1.4, 0.4, 2.2, 0.6, 5.3, 1.7, 3 })
    assert.equal(1, #pentagon:offset(1e16):rings())
    property.holds(2, 300, { "one" }, function(random)
      local list = {}
      for i = 1, 24 do
        list[i] = random:float(-10, 10)
      end
      assert.equal(1, #geom2d.polyline(list):offset(random:pick({ 1e16, 1e17 })):rings())
      return "one"
    end)
  end)

  it("keeps the thin rectangle that bevels make of a tiny segment", function()
    assert.same({ 0, -1, 1e-20, 1 }, { geom2d.segment(0, 0, 1e-20, 0):offset(1, BEVEL):bounds() })
  end)

  it("goes all round the end of a line whose last edges are a few roundings long", function()
    local u = 2 ^ -50
    for _, list in ipairs({
      { 0, -3 + 2 * u, -4 * u, -3 - u, 7 + 2 * u, 6, 7 + 2 * u, 6 + u, 7 + 4 * u, 6 + 3 * u },
      { -3 - 3 * u, 8 + 4 * u, -3 - 4 * u, 8 + 2 * u, -3, 8, -6 - 3 * u, -2, -6, -2 + 2 * u, -6, -2 + 4 * u },
    }) do
      local edges = shapes.edges({ "polyline", list })
      for _, e in ipairs(outlines.edges(valid(geom2d.polyline(list):offset(30)))) do
        assert.near(30, outlines.distance(edges, e[1], e[2]), 30 * 0.005)
      end
    end
  end)

  it("keeps a tiny ring that a tiny distance leaves", function()
    assert.equal(2, #geom2d.polygon({ 0, 0, 1e-20, 0, 0, 1e-20 }, { 5, 5, 6, 5, 5, 6 }):offset(1e-21):rings())
  end)

  it("keeps square corners square with miters", function()
    local wanted = geom2d.polygon({ -1, -1, 11, -1, 11, 5, 5, 5, 5, 11, -1, 11 })
    assert.same(corners(wanted), corners(geom2d.polygon(ELL):offset(1, MITER)))
    assert.same(corners(geom2d.polygon(ELL)), corners(wanted:offset(-1, MITER)))
  end)

  it("cuts a miter off at the limit", function()
    local dart = geom2d.polygon({ 0, 0, 40, -9, 40, 9 })
    assert.near(-2 * 3, (dart:offset(3, MITER):bounds()), 1e-12)
    assert.near(-3, (dart:offset(3, { join = "miter", limit = 1 }):bounds()), 1e-12)
    assert.near(-3 * 41 / 9, (dart:offset(3, { join = "miter", limit = 1e308 }):bounds()), 1e-12)
    local needle = geom2d.polygon({ 0, 0, 1, 1e-200, 1, -1e-200 })
    assert.equal(-2 ^ 40, (needle:offset(1, { join = "miter", limit = 1e308 }):bounds()))
  end)

  it("cuts corners straight across with bevels", function()
    assert.equal(64 + 40 - 1 + 5 * 0.5, geom2d.polygon(ELL):offset(1, BEVEL):area())
  end)

  it("leaves a corner whole if a bevel would stray from its arc by less than the tolerance", function()
    local square = geom2d.rect(0, 0, 4, 4) -- a cut strays by 1 - sqrt(1 / 2)
    assert.equal(36, square:offset(1, { join = "bevel", tolerance = 0.3 }):area())
    assert.equal(34, square:offset(1, { join = "bevel", tolerance = 0.29 }):area())
    local dart = geom2d.polygon({ 0, 0, 40, -9, 40, 9 })
    assert.near(-9 / 41, (dart:offset(1, { join = "bevel", tolerance = 9 }):bounds()), 1e-12)
    assert.equal(2, geom2d.point(0, 0):offset(1, { join = "bevel", tolerance = 9 }):area())
    assert.equal(8, geom2d.segment(0, 0, 4, 0):offset(1, { join = "bevel", tolerance = 9 }):area())
    for _ = 1, 12 do
      square = square:offset(1, BEVEL)
    end
    assert.equal(2 * 32, #square:vertices())
  end)

  it("changes no corner for a spike that is far from it", function()
    local ring = { 0, 0, 10, 0, 10, 1, 1, 1, 1, 30, -3, 30, -3, 0.5 }
    local spiked = { 0, 0, 10, 0, 10, 1, 1, 1, 1, 30, 1, 35, 1, 35, 1, 40, 1, 30, -3, 30, -3, 0.5 }
    for _, options in ipairs({ MITER, BEVEL }) do
      local wanted = geom2d.polygon(ring):offset(6, options):union(geom2d.segment(1, 30, 1, 40):offset(6, options))
      assert.is_nil(geom2d.polygon(spiked):offset(6, options):xor(wanted))
    end
  end)

  it("opens no gap along an edge that is retraced, when it shrinks", function()
    local keyhole = geom2d.polygon({ 0, 0, 9, 0, 9, 9, 0, 9, 0, 3, 3, 3, 3, 6, 6, 6, 6, 3, 0, 3 })
    assert.equal(49 - 25, keyhole:offset(-1, MITER):area())
  end)

  it("ends a line round, square or flat, and makes a disc or a square of a point", function()
    local segment, point = geom2d.segment(0, 0, 10, 0), geom2d.point(3, 3)
    assert.near(20 + math.pi, segment:offset(1):area(), 0.01 * math.pi)
    assert.same({ 24, 20 }, { segment:offset(1, MITER):area(), segment:offset(1, BEVEL):area() })
    assert.equal(geom2d.circle(3, 3, 2):offset(0), point:offset(2))
    assert.same({ 16, 8 }, { point:offset(2, MITER):area(), point:offset(2, BEVEL):area() })
  end)

  it("joins the ends of a closed polyline as it does any other corner", function()
    local loop = geom2d.polyline({ 0, 0, 10, 0, 10, 10, 0, 10, 0, 0 })
    assert.equal(144 - 4 * 0.5 - 64, loop:offset(1, BEVEL):area())
  end)

  it("uses few more vertices than the tolerance needs", function()
    for _, tolerance in ipairs({ 0.1, 1e-3, 1e-6 }) do
      local count = #geom2d.point(0, 0):offset(1, { tolerance = tolerance }):vertices() / 2
      local fewest = math.pi / math.acos(1 - tolerance)
      assert(fewest <= count and count <= 1.002 * fewest + 4, count)
    end
    assert.equal(2 * 32, #geom2d.circle(0, 0, 5):offset(0):offset(1, { tolerance = 0.006 }):vertices())
  end)

  it("refuses a tolerance that would need more than 2^26 vertices, before it takes the memory", function()
    for _, tolerance in ipairs({ 1e-15, 1e-300, 5e-324 }) do
      expect.failure("more than 2^26 vertices", geom2d.offset, geom2d.rect(0, 0, 1, 1), 1, { tolerance = tolerance })
    end
    assert.equal(4, geom2d.rect(0, 0, 4, 4):offset(-1, { tolerance = 1e-300 }):area())
  end)

  it("works up to the largest double, and refuses a result beyond it", function()
    local huge = geom2d.polygon({ -1.7e308, -1.7e308, 1.7e308, -1.7e308, 1.7e308, 1.7e308, -1.7e308, 1.7e308 })
    assert.equal(1.7e308 - 1e308, select(3, huge:offset(-1e308):bounds()))
    assert.near(1.7e308, select(3, huge:offset(5e-324):bounds()), 1e294)
    assert.is_nil(huge:offset(-1.75e308, { join = "miter", limit = 1e300 }))
    expect.failure("too large", geom2d.offset, huge, 1e307)
  end)

  it("gives the same result wherever a ring starts, whichever way it runs, and with vertices in its sides", function()
    local wanted = geom2d.polygon({ 0, 0, 8, 2, 4, 4, 6, 10, -2, 6 })
    local other = geom2d.polygon({ 4, 1, 0, 0, -1, 3, -2, 6, 2, 8, 6, 10, 4, 4, 8, 2 })
    for _, options in ipairs({ {}, MITER, BEVEL }) do
      assert.equal(geom2d.union({ wanted }):offset(0.7, options), other:offset(0.7, options))
      assert.equal(geom2d.union({ wanted }):offset(-0.7, options), other:offset(-0.7, options))
    end
  end)

  it("grows a convex ring as it does one with a vertex in a side, and does not take a pentagram for one", function()
    local convex, split = { 0, 0, -2, 6, 6, 10, 8, 2 }, { 0, 0, -1, 3, -2, 6, 6, 10, 8, 2 }
    local pentagram = geom2d.polygon({ 0, 10, -6, -8, 10, 3, -10, 3, 6, -8 })
    for _, options in ipairs({ {}, MITER, BEVEL }) do
      assert.equal(geom2d.polygon(split):offset(0.7, options), geom2d.polygon(convex):offset(0.7, options))
      assert.equal(2, #pentagram:offset(0.7, options):rings())
    end
  end)

  it("takes options that a table inherits", function()
    assert.equal(9, geom2d.rect(0, 0, 1, 1):offset(1, setmetatable({ limit = 3 }, { __index = MITER })):area())
  end)

  it("says what is wrong with its arguments", function()
    local rect = geom2d.rect(0, 0, 1, 1)
    expect.bad_argument(1, "bounded shape expected, got line", geom2d.offset, geom2d.line(0, 0, 1, 1), 1)
    expect.bad_argument(2, "number expected", geom2d.offset, rect)
    expect.bad_argument(3, "table expected", geom2d.offset, rect, 1, "miter")
    expect.failure("jion", geom2d.offset, rect, 1, { jion = "miter" })
    expect.failure('"round", "miter" or "bevel"', geom2d.offset, rect, 1, { join = "mitre" })
    expect.failure("limit must be at least 1", geom2d.offset, rect, 1, { limit = 0.5 })
    expect.failure("tolerance must be positive", geom2d.offset, rect, 1, { tolerance = 0 })
  end)
end)

describe("a round offset is all that is within the distance", function()
  local function some_distance(random)
    return random:pick({ 0.5, 1, 2, 2 ^ random:float(-3, 5), 2 ^ random:float(-3, 5) })
  end

  it("of a wandering line", function()
    property.holds(1, 100, { "grown" }, function(random)
      local d = some_distance(random)
      return check_round(random, { "polyline", wander(random, random:int(2, 30)) }, d, random:pick({ d / 20, d / 200 }))
    end)
  end)

  it("of a rough island, inward and outward", function()
    property.holds(2, 80, { "grown", "shrunk", "nothing" }, function(random)
      local d = some_distance(random) * random:pick({ -1, 1 })
      return check_round(random, { "polygon", star(random, random:int(5, 40)) }, d)
    end)
  end)

  it("of tiles, whose gaps close exactly", function()
    property.holds(3, 40, { "grown", "shrunk", "nothing" }, function(random)
      local cells = { 1 }
      for i = 2, 25 do
        cells[i] = random:float() < 0.6
      end
      local polygon = geom2d.tiles(cells, 5, 1, 1):rotate(random:pick({ 0, random:float(0, 7) }))
      return check_round(random, shapes.describe(polygon), random:pick({ -1, -0.5, -0.25, 0.5, 1, 2 }))
    end)
  end)

  it("of another offset, whose arcs shrink to points", function()
    property.holds(6, 25, { "shrunk" }, function(random)
      local d = some_distance(random)
      local grown = geom2d.polygon(star(random, 7)):offset(d, { tolerance = d / 30 })
      return check_round(random, shapes.describe(grown), -d * random:pick({ 1, 1, 1.02, 0.98 }))
    end)
  end)

  it("of a shape whose sides are straight, or fold back, but for rounding", function()
    property.holds(7, 60, { "grown", "shrunk" }, function(random)
      local ring, angle, origin = {}, random:float(0, 7), random:pick({ 0, 0, 1e3, 1e7, 1e9 })
      for i, x in ipairs({ 0, 1e-13, 1, 2, 2 + 1e-9, 3, 5, 4, 4, 3, 2, 0 }) do
        local y = i > 8 and 3 or 0
        ring[2 * i - 1] = origin + x * math.cos(angle) - y * math.sin(angle)
        ring[2 * i] = origin + x * math.sin(angle) + y * math.cos(angle)
      end
      local polygon = geom2d.polygon(ring)
      if random:int(0, 2) == 0 then
        return check_round(random, shapes.describe(geom2d.union({ polygon })), -random:float(0.1, 1))
      end
      return check_round(random, { random:pick({ "polygon", "polyline" }), ring }, some_distance(random))
    end)
  end)

  it("of a line that is only a few doubles across", function()
    property.holds(8, 250, { "grown" }, function(random)
      local ulp, list = 2 ^ -52, {}
      for i = 1, 12 do
        list[i] = 1 + random:int(0, 60) * ulp
      end
      local d, source = random:int(10, 40) * ulp, outlines.edges({ list }, true)
      for _, e in ipairs(outlines.edges(geom2d.polyline(list):offset(d):rings())) do
        assert(math.abs(outlines.distance(source, e[1], e[2]) - d) <= 4 * ulp, "a vertex strays")
      end
      return "grown"
    end)
  end)

  for seed = 1, 5 do -- the inputs of ordinary size
    local input = property.inputs[seed]
    it("of any shape " .. input.name, function()
      property.holds(seed, 36, { "grown" }, function(random, index)
        local scene = input.family(random)
        local shape = families.shape(random, scene, shapes.bounded_kinds[index % #shapes.bounded_kinds + 1])
        local d = scene.length()
        return d > 0 and check_round(random, shape, d) or "not tried"
      end)
    end)
  end
end)

describe("an offset keeps to its own side of the shape #LEAST_CLEARANCE", function()
  local function some_offset(random, size, magnitude)
    local d = random:pick({ size, size * 2 ^ -random:int(0, 40), magnitude * 2 ^ -random:int(46, 56), 0 }) + 5e-324
    local tolerance = random:pick({ size / 10, size * 10, false }) or nil
    local join = random:pick({ "round", "miter", "bevel" })
    return d, { join = join, limit = random:pick({ 1, 2, 1e9 }), tolerance = tolerance }
  end

  local function covers(edges, x, y)
    return outlines.winding(edges, x, y) % 2 == 1 or outlines.is_within(edges, x, y, 0)
  end

  local function holds_edges(outer, inner)
    for _, e in ipairs(inner) do
      for _, other in ipairs(outer) do
        if outlines.meeting(e, other) == "cross" then
          return false
        end
      end
      if not covers(outer, e[1], e[2]) or not covers(outer, e[3], e[4]) then
        return false
      end
    end
    return true
  end

  -- A shape about a unit across, at some distance from the origin.
  local function some_shape(random, kind)
    local origin, list = random:pick({ 0, 0, 1e3, 1e9 }), {}
    for i = 1, ({ point = 2, circle = 2, segment = 4, capsule = 4 })[kind] or 2 * random:int(3, 6) do
      list[i] = origin + random:float()
    end
    if kind == "polygon" or kind == "polyline" then
      return { kind, list }, origin + 1
    end
    list[#list + 1] = (kind == "circle" or kind == "capsule") and random:float(0.1, 1) or nil
    table.insert(list, 1, kind)
    return list, origin + 1
  end

  it("as it grows, by any distance and with any join", function()
    property.holds(1, 120, { "point", "segment", "polyline", "polygon" }, function(random)
      local shape, magnitude = some_shape(random, random:pick({ "point", "segment", "polyline", "polygon" }))
      local d, options = some_offset(random, 1, magnitude)
      local edges = outlines.edges(shapes.build(shape):offset(d, options):rings())
      assert(holds_edges(edges, shapes.edges(shape)), shapes.source({ shape, d }))
      return shape[1]
    end)
  end)

  it("as it shrinks", function()
    property.holds(2, 60, { "shrunk" }, function(random)
      local shape, magnitude = some_shape(random, "polygon")
      local d, options = some_offset(random, 0.01, magnitude)
      local edges = outlines.edges(valid(shapes.build(shape):offset(-d, options)))
      assert(holds_edges(shapes.edges(shape), edges), shapes.source({ shape, d }))
      return #edges > 0 and "shrunk" or "nothing"
    end)
  end)

  it("if that is a circle or a capsule, within the tolerance", function()
    property.holds(3, 30, { "circle", "capsule" }, function(random)
      local shape, magnitude = some_shape(random, random:pick({ "circle", "capsule" }))
      local d, options = some_offset(random, 0.5, magnitude)
      local core, radius = shapes.edges(shape), shapes.radius(shape)
      local edges = outlines.edges(shapes.build(shape):offset(d, options):rings())
      assert(covers(edges, shape[2], shape[3]))
      for i = 1, #shape > 4 and 3 or 1, 2 do
        assert(not outlines.is_within(edges, core[1][i], core[1][i + 1], radius), shapes.source({ shape, d }))
      end
      for _, e in ipairs(outlines.edges(valid(shapes.build(shape):offset(-d, options)))) do
        assert(outlines.is_within(core, e[1], e[2], radius), shapes.source({ shape, -d }))
      end
      check_round(random, shape, d, options.tolerance)
      return shape[1]
    end)
  end)

  it("round a crack that is too thin to outlast cleaning", function()
    property.holds(4, 60, { "shrunk" }, function(random)
      local crack, slope = {}, random:float(0.1, 3)
      for i = 1, 6 do
        crack[2 * i - 1] = random:float(1, 9)
        crack[2 * i] = slope * crack[2 * i - 1]
      end
      local options = { join = random:pick({ "round", "miter", "bevel" }) }
      local cracked = geom2d.polygon({ -9, -9, 40, -9, 40, 40, -9, 40 }, crack)
      local edges = outlines.edges(valid(cracked:offset(-0.1, options)))
      for i = 1, #crack, 2 do
        local x, y = crack[i], crack[i + 1]
        local before, after = (i - 3) % #crack + 1, (i + 1) % #crack + 1
        if outlines.turn(crack[before], crack[before + 1], x, y, crack[after], crack[after + 1]) ~= 0 then
          assert(outlines.winding(edges, x, y) == 0, shapes.source(crack))
        end
      end
      return "shrunk"
    end)
  end)
end)

describe("an offset with miters or bevels", function()
  -- The convex pieces that the band round a ring is made of, on its right.
  local function band(ring, d, limit)
    local pieces, edges = {}, outlines.edges({ ring })
    for k, e in ipairs(edges) do
      local after = edges[k % #edges + 1]
      local heading = (math.atan2 or math.atan)(e[4] - e[2], e[3] - e[1])
      local turn = (math.atan2 or math.atan)(after[4] - after[2], after[3] - after[1]) - heading
      turn = (turn + math.pi) % (2 * math.pi) - math.pi
      local nx, ny = d * math.sin(heading), -d * math.cos(heading)
      local mx, my = d * math.sin(heading + turn), -d * math.cos(heading + turn)
      pieces[#pieces + 1] = { e[1], e[2], e[1] + nx, e[2] + ny, e[3] + nx, e[4] + ny, e[3], e[4] }
      if turn * d > 0 then
        local half = math.abs(turn) / 2
        local reach = limit or 1 - math.cos(half) < 0.005 and 2
        local run = reach and math.min(math.tan(half), (reach - math.cos(half)) / math.sin(half)) or 0
        run = d > 0 and run or -run
        pieces[#pieces + 1] = { e[3], e[4], e[3] + nx, e[4] + ny, e[3] + nx - run * ny, e[4] + ny + run * nx,
          e[3] + mx + run * my, e[4] + my - run * mx, e[3] + mx, e[4] + my }
      end
    end
    return outlines.edges(pieces)
  end

  -- The rings must be simple and apart, with the inside on their left.
  local function check_bands(random, rings, d)
    local limit, pieces = random:pick({ 1, 2, 5, false, false }) or nil, {}
    local result = geom2d.polygon(rings):offset(d, { join = limit and "miter" or "bevel", limit = limit })
    local source, edges = outlines.edges(rings), outlines.edges(valid(result))
    for _, ring in ipairs(rings) do
      for _, e in ipairs(band(ring, d, limit)) do
        pieces[#pieces + 1] = e
      end
    end
    sample(random, source, math.abs(d), edges, function(x, y)
      local winding = outlines.winding(source, x, y) + outlines.winding(pieces, x, y)
      if outlines.winding(edges, x, y) ~= (winding > 0 and 1 or 0) and outlines.distance(pieces, x, y) > 1e-11 then
        error("a point is on the wrong side of " .. shapes.source({ rings, d, limit }))
      end
    end)
    return result and (d < 0 and "shrunk" or "grown") or "nothing"
  end

  -- A block with a round dent in its top.
  local function dented(count, radius, angle)
    local ring = { -30, 0, -30, -30, 30, -30, 30, 0 }
    for i = 0, count do
      ring[2 * i + 9], ring[2 * i + 10] = radius * math.cos(angle * i / count), -radius * math.sin(angle * i / count)
    end
    return ring
  end

  it("adds or takes away a rectangle on each edge and a wedge at each corner", function()
    property.holds(4, 150, { "grown", "shrunk", "nothing" }, function(random)
      local ring = star(random, random:int(4, 20))
      return check_bands(random, { ring }, 2 ^ random:float(-2, 3.5) * random:pick({ -1, 1 }))
    end)
  end)

  it("does so for a convex ring that shrinks, until it turns inside out", function()
    property.holds(9, 80, { "shrunk", "nothing" }, function(random)
      local ring = geom2d.hull(star(random, random:int(4, 8))):vertices()
      return check_bands(random, { ring }, -random:float(0, 7))
    end)
  end)

  it("does so where many corners are within the distance", function()
    property.holds(5, 16, { "grown", "shrunk" }, function(random, index)
      if index % 4 == 0 then
        local ring = dented(random:int(30, 120), random:float(1, 3), random:float(1, 3))
        return check_bands(random, { ring }, random:float(3, 9))
      end
      return check_bands(random, { star(random, random:int(100, 200)) }, random:pick({ -4, 6, 30 }))
    end)
  end)

  it("does so for many islets, and for many small holes", function()
    property.holds(6, 8, { "grown", "shrunk" }, function(random, index)
      local rings, d = {}, random:float(20, 40)
      for i = 1, 6 do
        rings[i] = geom2d.polygon(star(random, 9)):translate(25 * i, random:float(0, 30)):vertices()
      end
      if index % 2 == 0 then
        return check_bands(random, rings, d)
      end
      return check_bands(random, geom2d.rect(-99, -99, 400, 250):difference(geom2d.polygon(rings)):rings(), -d)
    end)
  end)

  it("leaves no crack along a rough shore #SEAL_SHARE", function()
    property.holds(7, 10, { "grown" }, function(random)
      local shore = geom2d.polygon(star(random, 300))
      assert.equal(1, #shore:offset(20, MITER):rings())
      for _, ring in ipairs(shore:offset(20, BEVEL):rings()) do -- which keeps even the thinnest
        assert.is_true(geom2d.polygon(ring):area() > 1e-13 * geom2d.polygon(ring):length())
      end
      return "grown"
    end)
  end)

  it("leaves no crack above many corners that are too slight for doubles #LEAST_DETOUR_WIDTH", function()
    property.holds(8, 600, { "grown" }, function(random)
      local ring = { -5, 0, -5, -5, 5, -5, 5, 0 }
      for i = 50, 0, -1 do
        ring[#ring + 1], ring[#ring + 2] = i * 5e-18, random:float(-3e-33, 3e-33)
      end
      local block = geom2d.polygon(ring):rotate(random:float(0, 7), 0, 0)
      assert.near(30 + 4 * 1.3 * math.sqrt(2), block:offset(1.3, BEVEL):length(), 1e-9)
      return "grown"
    end)
  end)
end)

describe("any offset is valid", function()
  for seed, input in ipairs(property.inputs) do
    it(input.name, function()
      property.holds(seed, 18, { "a polygon" }, function(random, index)
        local scene = input.family(random)
        local shape = shapes.build(families.shape(random, scene, random:pick({ "polygon", "polygon", "polyline" })))
        local d = scene.length() * random:pick({ -0.125, 1, 2 ^ -50 })
        local join = ({ "round", "miter", "bevel" })[index % 3 + 1]
        local ok, result = pcall(geom2d.offset, shape, d, { join = join, tolerance = math.abs(d) / 8 + 5e-324 })
        assert(ok or result:find("too large"), result)
        return ok and #valid(result) > 0 and "a polygon" or "nothing"
      end)
    end)
  end
end)
