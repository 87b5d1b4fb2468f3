local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local families = require("spec.support.families")
local made = require("spec.polygons.made")
local overlay = require("spec.support.oracle.overlay")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local polygon, rect, rings = geom2d.polygon, geom2d.rect, made.rings

describe("a boolean", function()
  it("gives outer rings that turn left and holes that turn right, each from its least vertex", function()
    local a, b = rect(0, 0, 4, 4), polygon({ 2, 2, 2, 6, 6, 6, 6, 2 })
    assert.same({ { 0, 0, 4, 0, 4, 2, 6, 2, 6, 6, 2, 6, 2, 4, 0, 4 } }, rings(a:union(b)))
    assert.same({ { 2, 2, 4, 2, 4, 4, 2, 4 } }, rings(a:intersection(b)))
    assert.same({ { 0, 0, 4, 0, 4, 2, 2, 2, 2, 4, 0, 4 } }, rings(a:difference(b)))
    assert.same({ rings(a:difference(b))[1], rings(b:difference(a))[1] }, rings(geom2d.xor(b, a)))
    assert.same({ { 0, 0, 4, 0, 4, 4, 0, 4 }, { 1, 1, 1, 2, 2, 2, 2, 1 } }, rings(a:difference(rect(1, 1, 1, 1))))
  end)

  it("gives nil for a result with no area", function()
    local a = rect(0, 0, 2, 2)
    assert.is_nil(a:difference(a))
    assert.is_nil(a:xor(a))
    assert.is_nil(a:intersection(rect(2, 0, 2, 2)))
    assert.is_nil(a:intersection(polygon({ 5, 5, 6, 5, 5, 6 })))
    assert.is_nil(geom2d.union(rect(0, 0, 0, 5), geom2d.circle(1, 1, 0)))
    assert.equal(1, select("#", a:difference(a)))
  end)

  it("merges along shared edges, and leaves no vertex where they were", function()
    assert.same({ { 0, 0, 4, 0, 4, 2, 0, 2 } }, rings(rect(0, 0, 2, 2):union(rect(2, 0, 2, 2))))
    assert.same({ { 0, 0, 2, 0, 2, 1, 3, 1, 3, 2, 2, 2, 2, 3, 0, 3 } }, rings(rect(0, 0, 2, 3):union(rect(2, 1, 1, 1))))
  end)

  it("drops spikes, slits and retraced rings", function()
    local square = { 0, 0, 4, 0, 4, 4, 0, 4 }
    local twice = { 7, 7, 9, 7, 9, 9 }
    local spiked = polygon({ 0, 0, 2, 0, 2, -3, 2, 0, 4, 0, 4, 4, 1, 1, 4, 4, 0, 4 }, twice, twice)
    assert.same({ square }, rings(spiked:union(spiked)))
  end)

  it("gives each ring a vertex where they touch, and keeps each ring simple", function()
    local notched = rect(0, 0, 4, 4):difference(polygon({ 2, 0, 3, 2, 1, 2 }))
    assert.same({ { 0, 0, 2, 0, 4, 0, 4, 4, 0, 4 }, { 1, 2, 3, 2, 2, 0 } }, rings(notched))
    assert.equal(2, #rings(rect(0, 0, 1, 1):union(rect(1, 1, 1, 1))))
  end)

  it("parts an inside that hangs together only by points", function()
    local halves = rect(0, 0, 4, 4):difference(polygon({ 2, 0, 3, 2, 2, 4, 1, 2 }))
    assert.same({ { 0, 0, 2, 0, 1, 2, 2, 4, 0, 4 }, { 2, 0, 4, 0, 4, 4, 2, 4, 3, 2 } }, rings(halves))
  end)

  it("takes round solids, with chords that stray by half a percent at most", function()
    local disc, pill = geom2d.circle(0, 0, 100), geom2d.capsule(0, 0, 300, 0, 100)
    assert.is_true(disc:union(pill):contains(geom2d.capsule(0, 0, 300, 0, 99.5)))
    assert.is_true(geom2d.circle(0, 0, 100.001):contains(disc:intersection(pill)))
    assert.near(math.pi * 1e4 / 4, disc:intersection(rect(0, 0, 200, 200)):area(), 60)
  end)

  it("takes -0 for 0", function()
    local zero = -1 / math.huge
    assert.is_nil(geom2d.union({ polygon({ 0, -8, 0, zero, zero, -7, 0, -6 }) }))
    local left = polygon({ -1, zero, zero, 0, zero, 1, -1, 1 })
    assert.same({ { -1, 0, 1, 0, 1, 1, -1, 1 } }, rings(left:union(rect(0, 0, 1, 1))))
  end)

  it("finds a crossing once, though its edges are parted and brought together many times before it", function()
    local upper, lower = { 0, 1, 400, -1, 400, 9, 0, 9 }, { 0, -1, 0, -9, 400, -9, 400, 1 }
    local with_specks = { upper }
    for x = 1, 64 do
      with_specks[x + 1] = { x, 0, x + 0.5, 0, x, 0.25 }
    end
    assert.same({ { 200, 0, 400, -1, 400, 1 } }, rings(polygon(with_specks):intersection(polygon(lower))))
  end)

  it("changes neither operand, and gives a polygon of its own", function()
    local a, b = polygon({ 0, 0, 4, 4, 4, 0, 0, 4 }), rect(9, 9, 0, 0)
    local result = a:union(b)
    result:union(b):translate(5, 5)
    assert.same({ { 0, 0, 4, 4, 4, 0, 0, 4 } }, a:rings())
    assert.same({ 0, 0, 4, 4 }, { result:bounds() })
  end)

  it("refuses what is no solid, and a round one that reaches past the doubles", function()
    local a, no_solid = rect(0, 0, 1, 1), "circle, capsule, rect or polygon expected, got "
    for _, name in ipairs(made.OPERATIONS) do
      expect.bad_argument(2, no_solid .. "segment", geom2d[name], a, geom2d.segment(0, 0, 1, 1))
      expect.bad_argument(1, no_solid .. "point", geom2d[name], geom2d.point(0, 0), a)
      expect.bad_argument(2, "shape expected, got no value", geom2d[name], a)
      expect.bad_argument(2, "shape expected, got nil", geom2d[name], a, nil)
      expect.bad_argument(3, "only two shapes are taken: give a list of more to union", geom2d[name], a, a, a)
      expect.bad_argument(1, "shape expected, got table", geom2d[name], { a }, a)
      expect.bad_argument(2, "result is too large", geom2d[name], a, geom2d.circle(1e308, 0, 1e308))
    end
  end)

  for seed, input in ipairs(property.inputs) do
    it("agrees with exact arithmetic " .. input.name, function()
      local outcomes = input.share == 1 and { "empty", "plain", "touching" } or { "plain" }
      property.holds(1200 + seed, 80 * math.max(input.share, 0.15), outcomes, function(random, index)
        local scene, name = input.family(random), made.OPERATIONS[index % 4 + 1]
        local a = families.shape(random, scene, "polygon")
        local b = families.shape(random, scene, index % 7 == 0 and "rect" or "polygon")
        local probes = (input.share == 1 or index % 8 == 0) and overlay.cell_centres(a, b) or nil
        local outcome = overlay.judge(name, { a, b }, geom2d[name](shapes.build(a), shapes.build(b)), probes)
        assert.is_false(input.share == 1 and outcome == "bent")
        return outcome
      end)
    end)
  end

  it("rounds every crossing of edges in general position to nearest", function()
    property.holds(1210, 24, { "plain" }, function(random, index)
      local function point() return random:float(0, 100), random:float(0, 100) end
      local a, b = { "polygon", made.ring(6, point) }, { "polygon", made.ring(5, point) }
      local name = made.OPERATIONS[index % 4 + 1]
      local outcome = overlay.judge(name, { a, b }, geom2d[name](shapes.build(a), shapes.build(b)))
      assert.are_not.equal("bent", outcome)
      return outcome
    end)
  end)

  it("gives the same bits in either order, and for two convex rings as for any others", function()
    property.holds(1211, 1000, { "empty", "some" }, function(random, index)
      local unit = random:pick({ 1, 1, 2 ^ -50, 0 })
      local function convex()
        local ring = made.ngon(random, random:float(0, 9), random:float(0, 9), random:float(1, 9), random:int(3, 35))
        for i, x in ipairs(ring) do
          ring[i] = unit == 0 and math.floor(x) or unit == 1 and x or 1 + x * unit
        end
        return index % 2 == 0 and ring or shapes.map(ring, function(x) return -x end)
      end
      local a, b = convex(), convex()
      local result = polygon(a):intersection(polygon(b):translate(0, 0))
      assert.is_true(result == polygon(b):intersection(polygon(a)))
      assert.is_true(result == polygon(a, { 99, 99, 99, 99, 99, 99 }):intersection(polygon(b)))
      return result and "some" or "empty"
    end)
  end)
end)
