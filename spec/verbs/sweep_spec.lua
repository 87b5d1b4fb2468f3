local geom2d = require("geom2d")
local bodies = require("spec.support.bodies")
local expect = require("spec.support.expect")
local floats = require("spec.support.floats")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local circle, rect, polygon = geom2d.circle, geom2d.rect, geom2d.polygon

local ROUNDING = 1e-10
local MOVERS = { "capsule", shapes.unpack(bodies.movers) }

local function answer(a, dx, dy, b, scale)
  local mover, obstacle = shapes.build(shapes.scaled(a, scale)), shapes.build(shapes.scaled(b, scale))
  local got = { mover:sweep(dx * scale, dy * scale, obstacle) }
  return got, function(condition, what)
    if not condition then
      error(("%s: %s gave %s"):format(what, shapes.source({ a, dx, dy, b, scale }), shapes.source(got)))
    end
  end
end

-- A ray or line stands in as a segment that is longer than the scene.
local function obstacle_body(b)
  if shapes.is_bounded(b) then
    return floats.body(b)
  end
  local kind, x, y, ux, uy = shapes.unpack(b)
  local back = kind == "line" and 1 or 0
  ux, uy = ux - back * x, uy - back * y
  local far = 64 / math.sqrt(ux * ux + uy * uy)
  return floats.body({ "segment", x - back * far * ux, y - back * far * uy, x + far * ux, y + far * uy })
end

-- Twins have outlines that only touch, so this looks at a point inside the mover too.
local function starts_in_overlap(mover, fixed)
  local x, y = 0, 0
  for _, edge in ipairs(mover.edges) do
    x, y = x + edge[1] / #mover.edges, y + edge[2] / #mover.edges
  end
  return math.min(floats.separation(mover, fixed), floats.clearance(fixed, x, y)) < -ROUNDING
end

local function check_from_outside(a, dx, dy, b, scale)
  local got, demand = answer(a, dx, dy, b, scale)
  local fixed, t, x, y, nx, ny = obstacle_body(b), shapes.unpack(got)
  local way = floats.swept(a, (t or 1) * dx, (t or 1) * dy)
  demand(floats.separation(way, fixed) >= -ROUNDING, "it runs into the obstacle before that")
  if not t then
    return "miss"
  end
  local stopped, further = floats.body(a, t * dx, t * dy), floats.swept(a, (t + 1e-4) * dx, (t + 1e-4) * dy)
  x, y = x / scale, y / scale
  demand(t >= 0 and t < 1, "t is out of range")
  demand(floats.separation(further, fixed) < -1e-13, "a little further they do not overlap")
  demand(math.abs(floats.clearance(stopped, x, y)) <= ROUNDING, "the point is off the mover")
  demand(math.abs(floats.clearance(fixed, x, y)) <= ROUNDING, "the point is off the obstacle")
  demand(math.abs(nx * nx + ny * ny - 1) < 1e-12 and nx * dx + ny * dy < 0, "the normal does not oppose the move")
  demand(math.abs(floats.extent(stopped, -nx, -ny) + nx * x + ny * y) <= ROUNDING, "the normal is not the contact's")
  return t > 0 and "hit" or "blocked"
end

local function check_from_overlap(a, dx, dy, b, scale)
  local got, demand = answer(a, dx, dy, b, scale)
  local fixed = floats.body(b)
  local change = floats.convex_depth(floats.body(a, 1e-6 * dx, 1e-6 * dy), fixed)
    - floats.convex_depth(floats.body(a), fixed)
  demand(change < 1e-9 or got[1] == 0, "it goes deeper unhindered")
  demand(change > -1e-9 or got[1] == nil, "it may not leave")
  return got[1] and "deeper" or "out"
end

describe("sweep", function()
  local floor = rect(-100, -2, 200, 2)

  it("gives the fraction of the move, the contact and the normal", function()
    expect.about({ 0.4, 4, 0, 0, 1 }, circle(0, 5, 1):sweep(10, -10, floor))
    expect.about({ 0.5, 6, 0, -1, 0 }, geom2d.sweep(circle(0, 0, 1), { 10, 0 }, circle(8, 0, 2)))
  end)

  it("is no hit to leave, slide along, end in contact or stand still", function()
    for _, mover in ipairs({ circle(0, 1, 1), rect(0, 0, 2, 2), polygon({ 0, 0, 1, 2, -1, 2 }) }) do
      assert.is_nil(mover:sweep(3, 1, floor))
      assert.is_nil(mover:sweep(300, 0, floor))
      assert.is_nil(mover:sweep(0, 0, floor))
      assert.equal(0, (mover:sweep(3, -1e-300, floor)))
      assert.is_nil(mover:translate(0, 4):sweep(3, -4, floor))
    end
  end)

  it("does not tunnel at any speed", function()
    for _, speed in ipairs({ 1e2, 1e6, 1e18, 1e300 }) do
      expect.about({ 9 / speed }, (circle(0, 0, 1):sweep(speed, 0, geom2d.segment(10, -1, 10, 1))))
      expect.about({ 9 / speed }, (rect(0, 0, 1, 1):sweep(speed, 0, geom2d.point(10, 0.5))))
    end
  end)

  it("lets a circle pass a corner that its box would hit", function()
    assert.is_nil(circle(-6, 0, 4):sweep(6, -6, rect(0, 0, 5, 5)))
    assert.is_not_nil(rect(-10, -4, 8, 8):sweep(6, -6, rect(0, 0, 5, 5)))
  end)

  it("meets the wall of a hole from inside it", function()
    local room = polygon({ -9, -9, 9, -9, 9, 9, -9, 9 }, { -5, -5, 5, -5, 5, 5, -5, 5 })
    expect.about({ 0.2, 5, 0, -1, 0 }, circle(0, 0, 1):sweep(20, 0, room))
  end)

  it("lets a sunken mover go out or along, but not deeper", function()
    local step = polygon({ -50, 0, 50, 0, 50, 9, 60, 9, 60, -9, -50, -9 })
    for _, ground in ipairs({ floor, step }) do
      assert.is_nil(circle(0, 0.5, 1):sweep(1, 1, ground))
      assert.is_nil(circle(0, 0.5, 1):sweep(9, 0, ground))
      local t, _, _, nx, ny = circle(0, 0.5, 1):sweep(9, -1, ground)
      assert.same({ 0, 0, 1 }, { t, nx, ny })
    end
  end)

  it("lets a mover leave by either of two ways out that are equally short", function()
    assert.is_nil(polygon({ -1, 0, 2, -3, 3, 0, 0, 1 }):sweep(-1, 6, geom2d.point(0, 0)))
    assert.is_nil(circle(0, 0, 2):sweep(6, 1, polygon({ 0, 0, 2, 0, -3, 0 })))
  end)

  it("says what to use in place of a shape that cannot move", function()
    expect.bad_argument(1, "a point cannot be a mover: use raycast", geom2d.sweep, geom2d.point(0, 0), 1, 0, floor)
    local dart = polygon({ 0, 0, 4, 2, 0, 4, 1, 2 })
    for _, mover in ipairs({ dart, polygon({ 0, 0, 1, 1, 2, 2 }) }) do
      expect.bad_argument(1, "a mover must be convex and have area: split", geom2d.sweep, mover, 1, 0, floor)
    end
    for _, mover in ipairs({ circle(0, 0, 0), rect(0, 0, 1, 0), geom2d.segment(0, 0, 1, 1), geom2d.ray(0, 0, 1, 1) }) do
      expect.bad_argument(1, "a mover must have area: use", geom2d.sweep, mover, 1, 0, floor)
    end
  end)

  for seed, style in ipairs(bodies.styles) do
    local function for_each_pair(sorts, count, outcomes, check)
      property.holds(seed, count, outcomes, function(random, index)
        local a, sort = bodies.shape(random, style, MOVERS[index % 4 + 1]), random:pick(sorts)
        local endless = sort == "ray" or sort == "line"
        local dx, dy = bodies.number(random, style, -6, 6), bodies.number(random, style, -6, 6)
        local b = endless and { sort, dy, dx, dy + 7 * (index % 2), 7 } or bodies.shape(random, style, sort)
        return check(a, dx, dy, b, random:pick(style.scales))
      end)
    end

    it("stops a mover " .. style.name .. " where it would enter any obstacle, at any scale", function()
      local outcomes = { "hit", "miss", style.whole and "blocked" or nil }
      local obstacles = { "ray", "line", "capsule", shapes.unpack(bodies.all) }
      for_each_pair(obstacles, 800, outcomes, function(a, dx, dy, b, scale)
        if starts_in_overlap(floats.body(a), obstacle_body(b)) then
          return "overlapping"
        end
        check_from_outside(a, dx, dy, b, scale)
        return check_from_outside(a, dx, dy, b, 1)
      end)
    end)

    it("holds a mover " .. style.name .. " that overlaps only if it would go deeper", function()
      for_each_pair({ "capsule", shapes.unpack(bodies.convex) }, 400, { "deeper", "out" }, function(a, dx, dy, b, scale)
        local overlaps = floats.convex_depth(floats.body(a), floats.body(b)) > 1e-3
        return overlaps and check_from_overlap(a, dx, dy, b, scale) or "apart"
      end)
    end)
  end
end)
