local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local point, segment, circle, rect = geom2d.point, geom2d.segment, geom2d.circle, geom2d.rect

local function on_all_inputs(verdict, count, outcomes)
  property.on_all_inputs(
    it,
    { first = shapes.kinds, second = shapes.kinds, verdict = verdict, count = count, outcomes = outcomes }
  )
end

describe("intersects", function()
  it("counts touching, and not the smallest gap", function()
    assert.is_true(rect(0, 0, 1, 1):intersects(rect(1, 1, 1, 1)))
    assert.is_false(rect(0, 0, 1, 1):intersects(rect(1 + 2 ^ -52, 1, 1, 1)))
    assert.is_true(geom2d.intersects(circle(0, 0, 2), circle(3, 4, 3)))
    assert.is_false(geom2d.intersects(circle(0, 0, 2), circle(3, 4, 3 - 2 ^ -51)))
  end)

  it("takes circles, rects and polygons as solid, and holes and polylines as empty", function()
    local ring, inner = { -9, -9, 9, -9, 9, 9, -9, 9, -9, -9 }, segment(-1, 0, 1, 0)
    assert.is_true(inner:intersects(circle(0, 0, 9)))
    assert.is_true(inner:intersects(rect(-9, -9, 18, 18)))
    assert.is_true(inner:intersects(geom2d.polygon(ring)))
    assert.is_false(inner:intersects(geom2d.polyline(ring)))
    assert.is_false(inner:intersects(geom2d.polygon(ring, { -5, -5, 5, -5, 0, 5 })))
  end)

  it("puts a rect's far corner where Lua's sums put it", function()
    assert.is_true(rect(0.1, 0, 0.2, 1):intersects(point(0.1 + 0.2, 1)))
  end)

  on_all_inputs(judge.intersects, 1280, { "false", "true" })
end)

describe("within", function()
  it("includes the distance itself", function()
    assert.is_true(point(0, 0):within(point(3, 4), 5))
    assert.is_false(point(0, 0):within(point(3, 4), 5 - 2 ^ -50))
    assert.is_true(geom2d.within(circle(0, 0, 1), geom2d.line(-9, 3, -8, 3), 2))
  end)

  it("refuses a distance that is negative or missing", function()
    expect.bad_argument(3, "distance must not be negative", geom2d.within, point(0, 0), point(0, 0), -1)
    expect.bad_argument(3, "number expected, got no value", geom2d.within, point(0, 0), point(0, 0))
  end)

  on_all_inputs(judge.within, 640, { "apart", "meeting" })
end)

describe("distance", function()
  it("gives the distance and a closest point on each shape", function()
    expect.about({ 2, 0.6, 0.8, 1.8, 2.4 }, circle(0, 0, 1):distance(circle(3, 4, 2)))
    expect.about({ 3, 2, 0, 2, 3 }, geom2d.distance(segment(0, 0, 4, 0), geom2d.polygon({ 2, 3, 5, 9, 0, 9 })))
  end)

  it("gives back a vertex unchanged", function()
    assert.same({ 0.1, 0.7 }, { select(4, rect(-2, -2, 1, 1):distance(segment(0.1, 0.7, 5, 9))) })
  end)

  it("is not 0 for the smallest gap, and is infinite for one too large for a double", function()
    assert.is_true(segment(0, 0, 1e308, 1):distance(point(1e-300, 0)) > 0)
    assert.equal(math.huge, (point(-1e308, 0):distance(point(1e308, 0))))
  end)

  on_all_inputs(judge.distance, 640, { "apart", "meeting" })
end)
