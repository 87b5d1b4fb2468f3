local geom2d = require("geom2d")
local expect = require("spec.support.expect")
local families = require("spec.support.families")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local rect, circle, capsule = geom2d.rect, geom2d.circle, geom2d.capsule

local function turn(angle, scale)
  local cos, sin = (scale or 1) * math.cos(angle), (scale or 1) * math.sin(angle)
  return cos, -sin, sin, cos
end

describe("transform", function()
  it("changes a shape in place, and takes a point or nothing for the shift", function()
    local stick = geom2d.segment(1, 0, 0, 1)
    assert.is_true(rawequal(stick, stick:transform(1, 2, 3, 4, 10, 20)))
    assert.equal(geom2d.segment(11, 23, 12, 24), stick)
    assert.equal(geom2d.point(9, 22), geom2d.point(1, 2):transform(-1, 0, 0, 1, { x = 10, y = 20 }))
    assert.equal(geom2d.point(-1, 2), geom2d.point(1, 2):transform(-1, 0, 0, 1))
  end)

  it("leaves an outline whose vertices it merges equal to one that is made of them", function()
    local line = geom2d.polyline({ 0, 0, 5, 1, 5, 3, 9, 0, 9, 2 }):transform(1, 0, 0, 0)
    assert.is_true(line == geom2d.polyline(line:vertices()))
    assert.is_true(line == geom2d.polyline { 0, 0, 9, 0 })
    local ring = geom2d.polygon({ 0, 0, 9, 1, 4, 2, 0, 3 }):transform(1, 0, 0, 0)
    assert.is_true(ring == geom2d.polygon(ring:vertices()))
  end)

  it("gives each vertex the bits that Lua's arithmetic does", function()
    property.holds(1, 50, { "mapped" }, function(random)
      local m, list, wanted = {}, {}, {}
      for i = 1, 6 do
        m[i] = random:float(-3, 3)
      end
      for i = 1, 2 * random:pick({ 3, 8, 60 }), 2 do
        local x, y = random:float(-9, 9), random:float(-9, 9)
        list[i], list[i + 1] = x, y
        wanted[i], wanted[i + 1] = m[1] * x + m[2] * y + m[5], m[3] * x + m[4] * y + m[6]
      end
      for _, make in ipairs({ geom2d.polygon, geom2d.polyline }) do
        local shape, probe = make(list), geom2d.point(random:float(-9, 9), random:float(-9, 9))
        shape:distance(probe) -- so that it has an index to bring up to date
        assert.same(wanted, shape:transform(shapes.unpack(m)):vertices())
        assert.near(make(wanted):distance(probe), shape:distance(probe), 1e-12)
      end
      return "mapped"
    end)
  end)

  it("does not shift a ray's direction", function()
    assert.equal(geom2d.ray(12, 21, 8, 3), geom2d.ray(1, 1, 4, 3):transform(2, 0, 0, 1, 10, 20))
    assert.equal(geom2d.line(12, 21, 18, 23), geom2d.line(1, 1, 4, 3):transform(2, 0, 0, 1, 10, 20))
  end)

  it("leaves a mirrored convex polygon a mover, even one that has been used as one", function()
    local wedge, wall = geom2d.polygon({ 0, 0, 4, 0, 0, 3 }), rect(10, -9, 1, 20)
    assert.equal(0.3, (wedge:sweep(20, 0, wall)))
    assert.equal(0.5, (wedge:transform(-1, 0, 0, 1, 0, 0):sweep(20, 0, wall)))
    local world = geom2d.world()
    world:add("wall", wall)
    world:add("hero", wedge)
    expect.about({ 10, 0, 1 }, world:move("hero", 20, 0))
    assert.equal(-14, world:shape("hero"):transform(2, 0, 0, 1, -26, 0):bounds())
  end)

  it("takes a copy of a turned convex polygon for a mover, though rounding has dented it #PLAIN_BEND", function()
    local wall = rect(20, -99, 1, 200)
    for angle = 1, 20 do
      local turned = geom2d.polygon({ 0, 0, 1, 0, 4, 0, 0, 3 }):rotate(angle, 0.3, 0.7)
      local right = select(3, turned:bounds())
      assert.near((20 - right) / 40, geom2d.polygon(turned:rings()):sweep(40, 0, wall), 1e-12)
    end
  end)

  it("keeps a mirrored result of a boolean fit for more", function()
    local frame = rect(0, 0, 8, 8):difference(rect(1, 1, 2, 2)):transform(-1, 0, 0, 1, 0, 0)
    assert.equal(60, frame:area())
    assert.equal(64, frame:union(rect(-4, 0, 4, 4)):area())
    assert.equal(100, frame:offset(1, { join = "miter" }):area())
  end)

  it("keeps a rect a rect when it is mirrored, stretched or turned by quarters", function()
    assert.equal(rect(6, 2, 3, 4), rect(1, 2, 3, 4):transform(-1, 0, 0, 1, 10, 0))
    assert.equal(rect(2, -18, 6, 12), rect(1, 2, 3, 4):transform(2, 0, 0, -3, 0, 0))
    assert.equal(rect(2, 1, 4, 3), rect(1, 2, 3, 4):transform(0, 1, 1, 0, 0, 0))
    assert.equal(0.1, rect(1000, 0, 0.1, 1):transform(-1, 0, 0, 1, 0, 0).w)
  end)

  it("takes a rotation as a sine and a cosine give it #MATRIX_TOLERANCE", function()
    local turned = { [0] = rect(1, 2, 3, 4), rect(-6, 1, 4, 3), rect(-4, -6, 3, 4), rect(2, -4, 4, 3) }
    for quarters = -8, 100 do
      assert.equal(turned[quarters % 4], rect(1, 2, 3, 4):transform(turn(quarters * math.pi / 2)))
    end
    for angle = 1, 100 do
      assert.equal(0.7, circle(1, 2, 0.7):transform(turn(angle)).r)
      assert.near(2.1, capsule(1, 2, 3, 4, 0.7):transform(turn(angle, 3)).r, 1e-14)
    end
    assert.near(0.3, circle(0, 0, 1):transform(0.1 * 3, 0, 0, 0.3, 0, 0).r, 1e-15)
  end)

  it("mirrors and scales round shapes", function()
    assert.equal(circle(8, 4, 6), circle(1, 2, 3):transform(-2, 0, 0, 2, 10, 0))
    assert.equal(capsule(11, -2, 25, 0, 10), capsule(1, 2, 3, 4, 2):transform(3, 4, 4, -3, 0, 0))
    assert.equal(circle(0, 0, 1), circle(0, 0, 2 ^ -1000):transform(2 ^ 1000, 0, 0, 2 ^ 1000, 0, 0))
  end)

  it("points to geom2d.polygon for a shape that would not keep its kind", function()
    for remedy, shape in pairs({
      ["geom2d.polygon(rect)"] = rect(1, 2, 3, 4),
      ["geom2d.polygon(circle)"] = circle(1, 2, 3),
      ["geom2d.polygon(capsule)"] = capsule(1, 2, 3, 4, 5),
    }) do
      local before = shape:clone()
      expect.failure(remedy, shape.transform, shape, 1, 1e-9, 0, 1, 0, 0)
      expect.failure(remedy, shape.transform, shape, 1, 1, 1, 1, 0, 0)
      assert.equal(before, shape)
    end
    expect.failure("a circle cannot stretch", circle(0, 0, 1).transform, circle(0, 0, 1), 2, 0, 0, 1, 0, 0)
    expect.failure("a rect cannot rotate", rect(0, 0, 1, 1).transform, rect(0, 0, 1, 1), turn(1))
  end)

  it("lets a singular matrix collapse a shape, but not a direction", function()
    assert.equal(rect(3, 7, 7, 0), rect(1, 2, 3, 4):transform(1, 1, 0, 0, 0, 7))
    assert.equal(circle(5, 6, 0), circle(1, 2, 3):transform(0, 0, 0, 0, 5, 6))
    assert.equal(capsule(2, 2, 6, 4, 0), capsule(1, 2, 3, 4, 0):transform(2, 0, 0, 1, 0, 0))
    assert.equal(rect(3, 2, 3, 0), rect(1, 2, 3, 0):transform(1, 1, 0, 1, 0, 0))
    local flat = geom2d.polygon({ 0, 0, 4, 0, 0, 3 }):transform(1, 1, 0, 0, 0, 0)
    assert.same({ 0, true }, { flat:area(), flat:contains(2, 0) })
    expect.failure("area", flat.sweep, flat, 1, 0, flat)
    local ray = geom2d.ray(1, 2, 0, 1)
    expect.bad_argument(2, "a ray or line needs a direction", ray.transform, ray, 1, 0, 0, 0, 0, 0)
  end)

  it("changes nothing if the result overflows, and does not fail if only a term does", function()
    property.holds(2, 45, { "refused" }, function(random, index)
      local kinds = { "point", "segment", "ray", "line", "circle", "capsule", "rect", "polyline", "polygon" }
      local scene = {
        point = function() return random:int(2, 9), random:float(2, 9) end,
        length = function() return 2 end,
      }
      local shape = shapes.build(families.shape(random, scene, kinds[index % #kinds + 1]))
      local before = shape:clone()
      expect.bad_argument(2, "result is too large", shape.transform, shape, 1e308, 0, 0, -1e308, 0, 0)
      assert.equal(before, shape)
      return "refused"
    end)
    local far = 2 ^ 1023
    local line = geom2d.polyline({ far, far, 1, 0 }):transform(4, -4, 0, 1, 0, 0)
    assert.same({ 0, far, 4, 0 }, line:vertices())
  end)
end)
