local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local families = require("spec.support.families")
local property = require("spec.support.property")
local samples = require("spec.support.samples")
local shapes = require("spec.support.shapes")

local HUGE = math.huge
local BOUNDS = {
  capsule = { 0.5, 1.5, 4.5, 6.5 },
  point = { 1, 2, 1, 2 },
  segment = { 1, 2, 4, 6 },
  ray = { 1, -HUGE, HUGE, 2 },
  line = { -HUGE, 2, HUGE, 2 },
  circle = { -2, -1, 4, 5 },
  rect = { 1, 2, 4, 6 },
  polyline = { -1, 2, 4, 7 },
  polygon = { 1, 2, 9, 9 },
}

local function evaluate(text)
  local compile = rawget(_G, "loadstring") or load
  return assert(compile("return (...)." .. text))(geom2d)
end

for index, sample in ipairs(samples) do
  local kind = sample[1]

  describe("a " .. kind, function()
    local shape

    before_each(function()
      shape = shapes.build(sample)
    end)

    it("unpacks to its constructor's arguments, and knows its bounds", function()
      assert.same(sample, { shape.kind, shape:unpack() })
      assert.same(BOUNDS[kind], { shape:bounds() })
    end)

    it("equals its like and nothing else", function()
      assert.is_true(shape == shapes.build(sample))
      assert.is_false(shape == shapes.build(shapes.scaled(sample, 2)))
      assert.is_false(shape == shapes.build(samples[index % #samples + 1]))
      assert.is_false(shape == io.stdout or shape == geom2d.world() or shape == sample)
    end)

    it("has a clone that goes its own way", function()
      local clone = shape:clone()
      shape:translate(1, 1)
      assert.same(sample, shapes.describe(clone))
    end)

    it("is set in place", function()
      local doubled = shapes.scaled(sample, 2)
      assert.is_true(rawequal(shape, shape:set(shapes.unpack(doubled, 2))))
      assert.same(doubled, shapes.describe(shape))
    end)

    it("is translated in place, by two numbers or a point", function()
      local b = BOUNDS[kind]
      assert.is_true(rawequal(shape, shape:translate(10, -20)))
      assert.same({ b[1] + 10, b[2] - 20, b[3] + 10, b[4] - 20 }, { shape:bounds() })
      assert.same(sample, shapes.describe(shape:translate({ x = -10, y = 20 })))
    end)

    it("stays as it was when a change fails", function()
      expect.bad_argument(3, "finite number expected, got NaN", shape.translate, shape, 1, 0 / 0)
      expect.bad_argument(2, "", shape.set, shape)
      assert.same(sample, shapes.describe(shape))
      local large = shapes.scaled(sample, 1e307)
      shape:set(shapes.unpack(large, 2))
      expect.bad_argument(2, "result is too large", shape.translate, shape, 0, 1.7e308)
      expect.failure(kind == "rect" and "cannot rotate" or "too large", shape.rotate, shape, 3, -1.7e308, 0)
      assert.same(large, shapes.describe(shape))
    end)

    it("prints as a call that makes it again, to the last digit", function()
      property.holds(index, 30, { kind }, function(random)
        local family = random:pick({ families.near_tangent, families.mixed, families.tenths })
        local original = shapes.build(families.shape(random, family(random), kind))
        local copy = evaluate(tostring(original))
        assert.equal(shapes.source(shapes.describe(original)), shapes.source(shapes.describe(copy)))
        return copy.kind
      end)
    end)
  end)
end

describe("tostring", function()
  it("uses no more digits than it needs", function()
    assert.equal("circle(0.1, -2, 1e+300)", tostring(geom2d.circle(0.1, -2, 1e300)))
    assert.equal("polyline({0, 0, 0.30000000000000004, 1})", tostring(geom2d.polyline({ 0, 0, 0.1 + 0.2, 1 })))
  end)
end)

describe("rotate", function()
  local QUARTER = math.pi / 2

  it("turns from x towards y, in place, about the origin or a centre", function()
    local segment = geom2d.segment(1, 0, 2, 1)
    assert.is_true(rawequal(segment, segment:rotate(QUARTER)))
    expect.about({ 0, 1, -1, 2 }, segment:unpack())
    expect.about({ 1, 3 }, geom2d.point(3, 1):rotate(QUARTER, 1, 1):unpack())
    expect.about({ 1, 3, 5 }, geom2d.circle(3, 1, 5):rotate(QUARTER, { 1, 1 }):unpack())
    expect.about({ 1, 3, 0, 1 }, geom2d.line(3, 1, 1, 2):rotate(QUARTER, 1, 1):unpack())
  end)

  it("turns a ray's direction without moving it", function()
    expect.about({ 1, 3, 0, 2 }, geom2d.ray(3, 1, 2, 0):rotate(QUARTER, 1, 1):unpack())
  end)

  it("turns every vertex, holes included", function()
    expect.about({ 0, 1, -4, 3 }, shapes.unpack(geom2d.polyline({ 1, 0, 3, 4 }):rotate(QUARTER):vertices()))
    local _, hole = geom2d.polygon({ 0, 0, 9, 0, 0, 9 }, { 1, 1, 2, 1, 1, 2 }):rotate(QUARTER):unpack()
    expect.about({ -1, 1, -1, 2, -2, 1 }, shapes.unpack(hole))
  end)

  it("is not for rects", function()
    local rect = geom2d.rect(0, 0, 1, 1)
    expect.bad_argument(1, "a rect cannot rotate: use geom2d.polygon(rect)", rect.rotate, rect, 1)
  end)
end)

describe("translate", function()
  it("refuses to round a line's two points into one", function()
    local line = geom2d.line(0, 0, 1, 0)
    expect.bad_argument(2, "a ray or line needs a direction", line.translate, line, 1e20, 0)
    assert.same({ 0, 0, 1, 0 }, { line:unpack() })
  end)
end)

describe("at", function()
  it("runs past the ends of a segment or line, and counts a ray's direction as given", function()
    assert.same({ 7, 10 }, { geom2d.segment(1, 2, 4, 6):at(2) })
    assert.same({ -2, -2 }, { geom2d.line(1, 2, 4, 6):at(-1) })
    assert.same({ 3, 5 }, { geom2d.ray(1, 2, 4, 6):at(0.5) })
  end)

  it("gives the ends unchanged, and does not overflow between them", function()
    assert.same({ 0.1, 1e-9 }, { geom2d.segment(0.7, 3, 0.1, 1e-9):at(1) })
    assert.same({ 0, 1 }, { geom2d.segment(-1e308, 0, 1e308, 2):at(0.5) })
  end)
end)

describe("length", function()
  it("neither underflows nor overflows on the way", function()
    for _, unit in ipairs({ 1, 1e-300, 1e300 }) do
      expect.about({ 5 * unit }, geom2d.segment(0, 0, 3 * unit, -4 * unit):length())
      expect.about({ 5 * unit }, geom2d.point(3 * unit, -4 * unit):length())
    end
    assert.equal(HUGE, geom2d.segment(-1e308, 0, 1e308, 0):length())
  end)
end)

describe("what is not a shape", function()
  local point, segment = geom2d.point(0, 0), geom2d.segment(0, 0, 1, 1)
  local strangers = { io.stdout, geom2d.world(), { x = 0, y = 0, kind = "point" }, 1, "point" }

  it("is a wrong type to every verb", function()
    for verb in ("intersects within contains intersections distance raycast penetration relate"):gmatch("%a+") do
      for _, stranger in ipairs(strangers) do
        expect.bad_argument(1, "", geom2d[verb], stranger, segment, 1)
        if verb ~= "contains" or not tonumber(stranger) then -- there, two numbers are a point
          expect.bad_argument(2, "", geom2d[verb], segment, stranger, 1)
        end
      end
    end
    expect.bad_argument(4, "shape expected", geom2d.sweep, geom2d.circle(0, 0, 1), 1, 0, io.stdout)
  end)

  it("is a wrong type to every method", function()
    for _, stranger in ipairs(strangers) do
      for name in ("clone unpack bounds set translate rotate dot cross length normalized rotated"):gmatch("%a+") do
        expect.bad_argument(1, "", point[name], stranger, 1, 1)
      end
    end
  end)

  it("includes a shape of another kind, for a method that one kind has", function()
    local polygon = shapes.build(samples[8])
    for _, method in ipairs({ segment.at, polygon.rings, polygon.vertices, polygon.area, polygon.is_simple }) do
      expect.bad_argument(1, "", method, point, 1)
    end
  end)
end)
