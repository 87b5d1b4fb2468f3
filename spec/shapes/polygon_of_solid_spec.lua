local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local outlines = require("spec.support.oracle.outlines")
local property = require("spec.support.property")

local polygon = geom2d.polygon

describe("the polygon of a solid", function()
  it("has a rect's corners, and can rotate", function()
    assert.same({ { 1, 2, 4, 2, 4, 6, 1, 6 } }, polygon(geom2d.rect(1, 2, 3, 4)):rings())
    assert.near(12, polygon(geom2d.rect(1, 2, 3, 4), 0.5):rotate(1):area(), 1e-14)
  end)

  it("is a copy of a polygon, as that stands", function()
    local bow = polygon({ 0, 0, 4, 4, 4, 0, 0, 4 }, { 9, 9, 8, 9, 9, 8 })
    local copy = polygon(bow, 5)
    assert.same(bow:rings(), copy:rings())
    assert.are_not.equal(bow, copy:translate(1, 0))
  end)

  it("is by default what the booleans make of a round shape", function()
    for _, round in ipairs({ geom2d.circle(1, 2, 3), geom2d.capsule(1, 2, 5, 9, 3) }) do
      assert.is_nil(polygon(round):xor(round))
    end
  end)

  it("is a mover that keeps within the tolerance of a round shape, on no more vertices than that takes", function()
    property.holds(1, 40, { "circle", "capsule" }, function(random, index)
      local x, y, r = random:float(-99, 99), random:float(-99, 99), random:float(1, 50)
      local core = { x, y, x + index % 2 * random:float(1, 9), y + index % 2 * random:float(-9, 9) }
      local round = index % 2 == 0 and geom2d.circle(x, y, r) or geom2d.capsule(x, y, core[3], core[4], r)
      local tolerance = r * 10 ^ random:float(-4, 1)
      local made = polygon(round, tolerance)
      local edges = outlines.edges(made:rings())
      for _, e in ipairs(edges) do
        assert.near(r, outlines.distance({ core }, e[1], e[2]), 1e-12)
        assert(outlines.distance({ core }, (e[1] + e[3]) / 2, (e[2] + e[4]) / 2) >= r - tolerance)
      end
      assert(#edges <= 1.01 * math.pi * math.sqrt(r / tolerance / 2) + 7)
      assert.is_nil(made:sweep(1, 0, geom2d.point(999, 0)))
      return round.kind
    end)
  end)

  it("collapses as its solid has", function()
    assert.equal(polygon({ 1, 2, 1, 2, 1, 2 }), polygon(geom2d.circle(1, 2, 0), 1))
    assert.equal(polygon({ 1, 2, 3, 4, 3, 4 }), polygon(geom2d.capsule(1, 2, 3, 4, 0)))
    assert.equal(polygon({ 1, 2, 4, 2, 4, 2 }), polygon(geom2d.rect(1, 2, 3, 0)))
  end)

  it("is what `set` makes too", function()
    local shape = polygon({ 0, 0, 1, 0, 0, 1 })
    assert.equal(12, shape:set(geom2d.rect(1, 2, 3, 4)):area())
    assert.equal(12, shape:set(shape):area())
    assert.equal(2, shape:set(geom2d.circle(0, 0, 1), 1):area())
  end)

  it("says what is wrong with its arguments", function()
    local disc = geom2d.circle(0, 0, 1)
    expect.bad_argument(2, "tolerance must be positive", polygon, disc, 0)
    expect.bad_argument(2, "tolerance must be positive", polygon, disc, -1)
    expect.bad_argument(2, "this tolerance would need more than 2^26 vertices", polygon, disc, 1e-17)
    expect.bad_argument(1, "result is too large", polygon, geom2d.circle(1e308, 0, 1e308))
  end)
end)
