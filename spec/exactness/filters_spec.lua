-- Each polynomial is tried in plain doubles, then in pairs of doubles, then in wide integers, and an
-- error bound says when to go on. These cases are zero or all but zero, in numbers so unlike in size
-- that both floating-point stages round. A bound that is too small takes their noise for a sign.
local geom2d = require("geom2d")
local families = require("spec.support.families")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local factor, nudged = families.factor, families.nudged

-- A segment through the origin, along x, y.
local function spoke(random, x, y)
  local back, forth = factor(random), factor(random)
  return { "segment", -x * back, -y * back, x * forth, y * forth }
end

-- A circle through the origin, with its centre towards 3, 4 or (with `way` -1) away.
local function wheel(random, way)
  local size = factor(random)
  return { "circle", 3 * way * size, 4 * way * size, nudged(random, 5 * size) }
end

-- A polyline that crosses itself at the origin.
local function knot(random)
  local first, second = spoke(random, 5, 1), spoke(random, -1, 3)
  return { "polyline", { first[2], first[3], first[4], first[5], shapes.unpack(second, 2) } }
end

-- Scales that keep a case in the pairs of doubles, and that send it straight to the wide integers.
local function at_each_scale(seed, count, outcomes, trial)
  for _, scale in ipairs({ 1, 2 ^ -700, 2 ^ 700 }) do
    property.holds(seed, scale == 1 and count or count / 5, outcomes, function(random)
      return trial(random, scale)
    end)
  end
end

local function judged(verdict, draw)
  return function(random, scale)
    local a, b = draw(random)
    return verdict(judge.subject(shapes.scaled(a, scale)), judge.subject(shapes.scaled(b, scale)))
  end
end

describe("the error bounds hold for", function()
  it("a point all but on a line", function()
    local trial = judged(judge.orient, function(random)
      local size = factor(random)
      return spoke(random, 3, 5), { "point", nudged(random, 3 * size), 5 * size }
    end)
    at_each_scale(1, 200, { "on", "left", "right" }, trial)
  end)

  it("segments all but on one line", function()
    local trial = judged(judge.relate, function(random)
      local second = spoke(random, 3, 5)
      second[2] = nudged(random, second[2])
      return spoke(random, 3, 5), second
    end)
    at_each_scale(2, 100, { "overlap" }, trial)
  end)

  it("circles that all but touch", function()
    local trial = judged(judge.intersects, function(random)
      return wheel(random, 1), wheel(random, -1)
    end)
    at_each_scale(3, 150, { "true", "false" }, trial)
  end)

  it("a segment that all but touches a circle", function()
    local trial = judged(judge.raycast, function(random)
      return spoke(random, -4, 3), wheel(random, 1)
    end)
    at_each_scale(4, 150, { "hit", "miss" }, trial)
  end)

  it("a circle all but through the place where an outline crosses itself", function()
    local trial = judged(judge.intersections, function(random)
      return knot(random), wheel(random, 1)
    end)
    at_each_scale(5, 30, { "point" }, trial)
  end)

  it("a segment all but through that place", function()
    local trial = judged(judge.intersections, function(random)
      local cut = spoke(random, 3, 5)
      cut[2] = nudged(random, cut[2])
      return cut, knot(random)
    end)
    at_each_scale(6, 50, { "point" }, trial)
  end)

  it("a crossing on a stretch that two outlines share", function()
    local trial = judged(judge.intersections, function(random)
      return spoke(random, 5, 1), knot(random)
    end)
    at_each_scale(7, 50, { "segment" }, trial)
  end)
end)

describe("a move that ends exactly in contact is no hit, and any longer one is, for", function()
  -- The mover's nearest point goes along 3, 4 to the origin. `excess` is a last bit of the move.
  local function check(mover_of, obstacle_of)
    at_each_scale(8, 150, { "-1", "0", "1" }, function(random, scale)
      local unit, excess = 2 ^ random:int(-60, -40), random:int(-1, 1)
      local gap, size = random:int(2 ^ 48, 2 ^ 49) * unit, random:int(2 ^ 48, 2 ^ 49) * unit
      local case = shapes.scaled({ mover_of(gap, size), obstacle_of(random), gap + excess * unit }, scale)
      local t = geom2d.sweep(shapes.build(case[1]), 3 * case[3], 4 * case[3], shapes.build(case[2]))
      assert.equal(excess > 0, t ~= nil, shapes.source(case))
      return tostring(excess)
    end)
  end

  local function ball(gap, size)
    return { "circle", -3 * (gap + size), -4 * (gap + size), 5 * size }
  end

  local function wall(random)
    return spoke(random, -4, 3)
  end

  it("a circle and a circle", function()
    check(ball, function(random)
      local size = factor(random)
      return { "circle", 3 * size, 4 * size, 5 * size }
    end)
  end)

  it("a circle and a wall", function()
    check(ball, wall)
  end)

  it("a polygon and a wall", function()
    check(function(gap, size)
      return { "polygon", { -3 * gap, -4 * gap, -3 * gap - size, -4 * gap, -3 * gap, -4 * gap - size } }
    end, wall)
  end)
end)

describe("plain doubles are trusted on whole numbers only while their products fit:", function()
  it("neighbouring Fibonacci numbers span an area of 1 at every size and in any unit", function()
    for _, unit in ipairs({ 1, 2 ^ -4, 2 ^ -8, 2 ^ -12, 2 ^ -20, 2 ^ -30 }) do
      local small, middle, side = 1.0, 2.0, 1
      while middle < 2 ^ 52 do
        local x, y = middle * unit, small * unit
        local diagonal = geom2d.segment(0, 0, x + y, x)
        local inward, outward = geom2d.segment(x, y, x - side * x, y), geom2d.segment(x, y, x + side * x, y)
        assert.same({ "apart", "cross" }, { (diagonal:relate(outward)), (diagonal:relate(inward)) }, x .. ", " .. y)
        small, middle, side = middle, small + middle, -side
      end
    end
  end)
end)
