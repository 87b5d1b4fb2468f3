-- Shapes as a game leaves them: resting on a wall, or turned, and so off by a rounding or two.
local geom2d = require "geom2d"
local expect = require "spec.support.expect"
local judge = require "spec.support.judge"
local seeds = require "spec.support.scenes_seeds"

local circle, polygon, rect, segment = geom2d.circle, geom2d.polygon, geom2d.rect, geom2d.segment

-- With `last` equal to `sides`, the list ends a rounding away from where it starts.
local function regular(sides, last)
  local vertices = {}
  for i = 0, last do
    vertices[2 * i + 1] = 10 * math.cos(2 * math.pi * i / sides)
    vertices[2 * i + 2] = 10 * math.sin(2 * math.pi * i / sides)
  end
  return polygon(vertices)
end

local function dropped_into_notch(body, random)
  local left, right = random:float(200, 380), random:float(420, 600)
  local ground = polygon { left, 100, 400, 500, right, 100, 700, 100, 700, 600, 100, 600, 100, 100 }
  local world = geom2d.world()
  world:add("ground", ground)
  world:add("body", body)
  for _ = 1, 3 do
    world:move("body", 0, 500)
  end
  return world:shape("body"), ground
end

describe("a polygon whose last vertex is a rounding from its first", function()
  it("is pushed and swept as if it were closed, however it is turned", function()
    seeds(60, function(random)
      local sides, first, second = random:pick { 6, 20, 40 }, random:float(0, 7), random:float(0, 7)
      local x, y = random:float(-12, 12), random:float(-12, 12)
      local function answers(last)
        local a, b = regular(sides, last):rotate(first), regular(sides, last):rotate(second):translate(x, y)
        local depths = { a:penetration(b) or 0, (circle(x / 2, y / 2, 1):penetration(a)) or 0 }
        return depths[1], depths[2], (a:translate(40, 0):sweep(-80, 0, b))
      end
      expect.about({ answers(sides - 1) }, answers(sides))
    end)
  end)

  it("is a mover even if a vertex along a side was rounded inward", function()
    local wedge = polygon { 0, 0, 0.1, 0.3, 1, 3, 3, 0 }
    assert.is_false(wedge:is_convex())
    expect.about({ 0.5, 5, 0, -1, 0 }, wedge:sweep(4, 0, segment(5, -9, 5, 9)))
    local dented = polygon { 0, 0, 0.101, 0.3, 1, 3, 3, 0 }
    expect.bad_argument(1, "a mover must be convex", geom2d.sweep, dented, 1, 0, wedge)
  end)
end)

describe("a polygon with a vertex a few roundings from a reflex corner", function()
  it("is still concave", function()
    for _, e in ipairs { 1e-13, 3e-13, 5e-13, 1e-12 } do
      local dented = polygon { 0, 0, 100 - e, 20 - e / 5, 100, 20, 200, 0, 200, 200, 0, 200 }
      assert.near(8 * 1.04 ^ 0.5 - 8, circle(100, 12, 8):penetration(dented), 1e-9)
    end
  end)
end)

describe("a body that has come to rest in a sharp notch", function()
  for name, body in pairs { rect = rect(392, 110, 16, 16), circle = circle(400, 110, 8) } do
    it("can be lifted out but not pushed in, as a " .. name, function()
      seeds(40, function(random)
        local resting, ground = dropped_into_notch(body, random)
        assert.is_nil((resting:sweep(0, -50, ground)))
        assert.near(0, resting:sweep(0, 50, ground), 1e-9)
        local depth, _, ny = resting:penetration(ground)
        assert.is_true(not depth or depth < 1e-9 and ny < 0)
      end)
    end)
  end
end)

describe("a raycast's point", function()
  local function cast(random, far)
    local function near()
      return far + random:float(-50, 50)
    end
    return segment(near(), near(), near(), near())
  end

  it("never lies beyond a slanted wall", function()
    local hits = 0
    seeds(2000, function(random, seed)
      local far = seed % 2 * 1e6
      local shot, wall = cast(random, far), cast(random, far)
      local _, x, y = shot:raycast(wall)
      if x then
        local x1, y1, x2, y2 = wall:unpack()
        local start, finish = geom2d.orient(x1, y1, x2, y2, shot.x1, shot.y1), geom2d.orient(x1, y1, x2, y2, x, y)
        assert.is_true(start * finish >= 0)
        hits = hits + 1
      end
    end)
    assert.is_true(hits > 200)
  end)

  it("never lies inside a circle that was hit from outside", function()
    local hits = 0
    seeds(1000, function(random)
      local shot, ball = cast(random, 0), circle(random:float(-9, 9), random:float(-9, 9), random:float(1, 30))
      local t, x, y = shot:raycast(ball)
      if t and t > 0 then
        local point = geom2d.point(x, y)
        assert.is_true(not ball:contains(point) or #ball:intersections(point) == 1)
        hits = hits + 1
      end
    end)
    assert.is_true(hits > 100)
  end)

  it("stays the nearest point among subnormals, where a step back would be too coarse", function()
    local unit = 2 ^ -1074
    local _, x, y = segment(3 * unit, -2 * unit, -3 * unit, 2 * unit):raycast(segment(-2 * unit, -unit, 3 * unit, 0))
    assert.same({ unit, 0 }, { x, y })
  end)

  it("keeps its small coordinate accurate when the other is huge", function()
    for k = 1, 20 do
      local _, x, y = geom2d.ray(0, 1, 1, -1e-16 * k):raycast(geom2d.line(0, 0, 1, 1e-16))
      assert.near(1e16 / (k + 1), x, 1e4)
      assert.near(1 / (k + 1), y, 1e-12)
    end
  end)

  it("stays accurate when a level cast grazes a circle", function()
    seeds(40, function(random)
      local x, y, radius = random:float(3, 6), random:float(), random:float()
      local level = y + radius - 10 ^ random:float(-15, -9)
      judge.raycast(judge.subject({ "segment", 0, level, 9, level }), judge.subject({ "circle", x, y, radius }))
    end)
  end)

  it("keeps the coordinate that the cast does not change, and whole answers whole", function()
    assert.equal(0.7, select(3, segment(0, 0.7, 9, 0.7):raycast(segment(1.1, -1, 4.3, 3.3))))
    local _, x, y = segment(0, 0, 9, 3):raycast(segment(1, 4, 7, -5))
    assert.same({ 3, 1 }, { x, y })
  end)
end)
