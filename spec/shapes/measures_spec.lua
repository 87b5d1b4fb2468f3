local geom2d = require "geom2d"
local expect = require "spec.support.expect"
local samples = require "spec.support.samples"
local shapes = require "spec.support.shapes"

local pi = math.pi

describe("length, area and centroid", function()
  for _, case in ipairs {
    { geom2d.circle(1, 2, 3), 6 * pi, 9 * pi, 1, 2 },
    { geom2d.capsule(0, 0, 6, 8, 2), 20 + 4 * pi, 40 + 4 * pi, 3, 4 },
    { geom2d.capsule(1, 1, 1, 1, 2), 4 * pi, 4 * pi, 1, 1 },
    { geom2d.capsule(0, 0, 6, 8, 0), 20, 0, 3, 4 },
    { geom2d.rect(1, 2, 4, 6), 20, 24, 3, 5 },
    { geom2d.rect(1, 2, 4, 0), 8, 0, 3, 2 },
    { geom2d.polygon({ 0, 0, 4, 0, 4, 4, 0, 4 }, { 1, 1, 3, 1, 3, 3, 1, 3 }), 24, 12, 2, 2 },
  } do
    it("are known for " .. tostring(case[1]), function()
      expect.about({ shapes.unpack(case, 2) }, case[1]:length(), case[1]:area(), case[1]:centroid())
    end)
  end

  it("overflow only when the answer does", function()
    assert.equal(0, geom2d.capsule(-1e308, 0, 1e308, 0, 0):area())
    expect.about({ 4e8 }, geom2d.capsule(-1e308, 0, 1e308, 0, 1e-300):area())
    expect.about({ 1.6e308, 0 }, geom2d.capsule(1.5e308, 0, 1.7e308, 0, 1):centroid())
    assert.equal(math.huge, geom2d.circle(0, 0, 1e200):area())
    assert.equal(math.huge, geom2d.polyline({ -1e308, 0, 1e308, 0, 0, 0 }):length())
  end)

  it("lose nothing over many short edges after a long one", function()
    local vertices = { -2 ^ 53, 0 }
    for i = 0, 1000 do
      vertices[#vertices + 1], vertices[#vertices + 2] = i, 0
    end
    assert.equal(2 ^ 53 + 1000, geom2d.polyline(vertices):length())
  end)

  it("are refused for a shape that has none", function()
    expect.bad_argument(1, "bounded shape expected, got ray", geom2d.point(0, 0).length, geom2d.ray(0, 0, 1, 0))
    expect.failure("got segment", geom2d.circle(0, 0, 1).centroid, geom2d.segment(0, 0, 1, 0))
  end)
end)

describe("scale", function()
  for _, sample in ipairs(samples) do
    it("scales a " .. sample[1] .. " in place about the origin, or about a centre", function()
      local shape, doubled = shapes.build(sample), shapes.build(shapes.scaled(sample, 2))
      assert.is_true(rawequal(shape, shape:scale(2)))
      assert.equal(doubled, shape)
      assert.equal(doubled:translate(-3, -5), shapes.build(sample):scale(2, { x = 3, y = 5 }))
      assert.equal(shapes.build(sample), shapes.build(sample):scale(1, 0.1, 1e9))
    end)

    it("leaves a " .. sample[1] .. " as it was if it is refused", function()
      local shape = shapes.build(sample)
      expect.bad_argument(2, "factor must be positive", shape.scale, shape, 0)
      expect.bad_argument(2, "factor must be positive", shape.scale, shape, -1)
      expect.bad_argument(2, "result is too large", shape.scale, shape, 1.7e308)
      assert.equal(shapes.build(sample), shape)
    end)
  end

  it("refuses a radius that overflows", function()
    local circle = geom2d.circle(0, 0, 1e300)
    expect.bad_argument(2, "result is too large", circle.scale, circle, 1e10)
  end)
end)

describe("a sector", function()
  it("is the slice about its angle, with chords that stray by at most 0.5%", function()
    for _, spread in ipairs { 0.01, 0.5, pi / 2, pi, 4, 6.2, 2 * pi, 100 } do
      local sector = geom2d.sector({ 3, 4 }, 10, 1, spread)
      assert.is_true(sector:is_simple())
      for step = -200, 200 do
        local turn = pi * step / 200.5
        local function has(reach)
          return sector:contains(3 + reach * math.cos(1 + turn), 4 + reach * math.sin(1 + turn))
        end
        assert.same({ math.abs(turn) < spread / 2, false }, { has(9.95), has(10.0001) })
      end
    end
  end)

  it("can move if it is no wider than half a turn", function()
    local wall = geom2d.line(20, 0, 20, 1)
    assert.near(0.5, geom2d.sector(0, 0, 10, 0, pi):sweep(20, 0, wall), 1e-12)
    expect.failure("must be convex", geom2d.sweep, geom2d.sector(0, 0, 10, 0, 4), 20, 0, wall)
  end)

  it("may collapse, but not be negative or overflow", function()
    assert.same({ 0, 0 }, { geom2d.sector(0, 0, 0, 1, 1):area(), geom2d.sector(0, 0, 5, 1, 0):area() })
    expect.bad_argument(3, "radius must not be negative", geom2d.sector, 0, 0, -1, 0, 1)
    expect.bad_argument(4, "spread must not be negative", geom2d.sector, { 0, 0 }, 1, 0, -1)
    expect.bad_argument(3, "result is too large", geom2d.sector, 1e308, 0, 1e308, 0, 1)
  end)
end)
