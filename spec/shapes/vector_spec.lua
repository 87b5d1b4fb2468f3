local geom2d = require("geom2d")
local expect = require("spec.support.expect")

local point = geom2d.point

describe("a point as a vector", function()
  local v, w = point(3, 4), point(1, -2)

  it("adds, subtracts, scales and negates into new points", function()
    assert.equal(point(4, 2), v + w)
    assert.equal(point(2, 6), v - w)
    assert.equal(point(6, 8), v * 2)
    assert.equal(point(6, 8), 2 * v)
    assert.equal(point(1.5, 2), v / 2)
    assert.equal(point(-3, -4), -v)
    assert.same({ 3, 4 }, { v:unpack() })
  end)

  it("adds any sort of point, on either side", function()
    assert.equal(point(4, 5), v + { 1, 1 })
    assert.equal(point(-2, -3), { x = 1, y = 1 } - v)
  end)

  it("has dot and cross products, which do not cancel", function()
    assert.same({ -5, -10, -5, -10 }, { v:dot(w), v:cross(w), v:dot(1, -2), v:cross({ 1, -2 }) })
    assert.equal(-1, point(2 ^ 40 + 1, 2 ^ 40):cross(2 ^ 40, 2 ^ 40 - 1))
    assert.equal(0, point(1e300, 1e300):dot(1e300, -1e300))
  end)

  it("is normalised at any size, and the zero point to itself", function()
    for _, unit in ipairs({ 1, 5e-324, 4e307 }) do
      expect.about({ 0.6, 0.8 }, (v * unit):normalized():unpack())
    end
    assert.equal(point(0, 0), point(0, 0):normalized())
  end)

  it("is rotated into a new point", function()
    expect.about({ -4, 3 }, v:rotated(math.pi / 2):unpack())
    expect.about({ -1, -8 }, v:rotated(math.pi, w):unpack())
    assert.same({ 3, 4 }, { v:unpack() })
  end)

  it("never gives -0", function()
    for _, zero in ipairs({ (-point(0, 0)).x, (point(0, 0) * -1).y, point(0, 1):dot(-1, 0) }) do
      assert.equal(math.huge, 1 / zero)
    end
  end)

  it("refuses a product of points, division by zero and overflow", function()
    expect.failure("use dot or cross", function()
      return v * w
    end)
    expect.failure("division by zero", function()
      return v / 0
    end)
    expect.failure("too large for a double", function()
      return v * 1e308
    end)
  end)
end)
