local geom2d = require("geom2d")
local bodies = require("spec.support.bodies")
local expect = require("spec.support.expect")
local floats = require("spec.support.floats")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local circle, rect, polygon = geom2d.circle, geom2d.rect, geom2d.polygon

local ROUNDING = 1e-10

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
      for_each_pair(bodies.all, 100, check_concave)
    end)
  end
end)
