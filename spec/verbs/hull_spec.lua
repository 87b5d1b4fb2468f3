-- Small convex shapes go through a filter in plain doubles (src/primitive/hull.h). These cases lie on
-- the borders of what it can vouch for. .ci/steps/tolerances.sh runs those with a tag.
local geom2d = require("geom2d")
local encounters = require("spec.support.encounters")
local judge = require("spec.support.judge")
local property = require("spec.support.property")
local shapes = require("spec.support.shapes")

local subject = judge.subject

local function at_rest(random)
  local a, b = encounters.pair(random, random:pick(encounters.kinds), random:pick(encounters.kinds), 0)
  return subject(a), subject(b)
end

-- Rounding can flatten or dent a shape, and a sweep is then not exact.
local function sweep(a, b, dx, dy)
  local is_exact = pcall(geom2d.sweep, a.object, 0, 0, b.object)
    and (b.object.kind ~= "polygon" or b.object:is_convex())
  return is_exact and judge.sweep(a, b, dx, dy) or "unfit"
end

local function raycast(cast, target)
  cast, target = subject(cast), subject(target)
  judge.stops_short(cast, target)
  return judge.raycast(cast, target)
end

local function ray_toward(x, y, to_x, to_y)
  return { "ray", x, y, to_x - x, to_y - y }
end

-- Returns a function that turns a list of coordinates by some angle, and shifts it a little.
local function new_frame(random)
  local angle, x, y = random:float(0, 7), random:float(-1, 1), random:float(-1, 1)
  return function(list)
    local placed = {}
    for i = 1, #list, 2 do
      placed[i], placed[i + 1] = geom2d.point(list[i], list[i + 1]):rotate(angle):translate(x, y):unpack()
    end
    return placed
  end
end

describe("small convex shapes", function()
  it("meet exactly when they touch or overlap #HULL_MARGIN", function()
    property.holds(1, 300, { "true", "false" }, function(random)
      return judge.intersects(at_rest(random))
    end)
  end)

  it("are within exactly their distance", function()
    property.holds(2, 100, { "apart", "meeting" }, function(random)
      return judge.within(at_rest(random))
    end)
  end)

  it("have their distance and closest points", function()
    property.holds(3, 300, { "apart", "meeting" }, function(random)
      return judge.distance(at_rest(random))
    end)
  end)

  it("have their shortest way out", function()
    property.holds(4, 200, { "apart", "touching", "overlapping" }, function(random)
      local a, b = at_rest(random)
      for _, object in ipairs({ a.object, b.object }) do
        if object.kind == "polygon" and not object:is_convex() then
          return "dented"
        end
      end
      return judge.penetration(a, b)
    end)
  end)

  it("are swept from contact, into it, and just to it", function()
    property.holds(5, 400, { "hit", "miss", "blocked", "deeper", "out" }, function(random)
      local share, stretch = encounters.share(random)
      local a, b, dx, dy = encounters.pair(random, random:pick(encounters.movers), random:pick(encounters.kinds), share)
      return sweep(subject(a), subject(b), dx * stretch, dy * stretch)
    end)
  end)

  it("stop a cast on their outline or short of it", function()
    property.holds(6, 500, { "hit", "miss", "inside" }, function(random, index)
      local share, stretch = encounters.share(random)
      local start, target, dx, dy = encounters.pair(random, "point", random:pick(encounters.kinds), share)
      local x, y = start[2], start[3]
      dx, dy = dx * stretch, dy * stretch
      return raycast(index % 3 == 0 and { "ray", x, y, dx, dy } or { "segment", x, y, x + dx, y + dy }, target)
    end)
  end)

  it("answer for where they are now, when they move between calls", function()
    property.holds(7, 20, { "hit", "miss" }, function(random)
      local a, b, dx, dy = encounters.pair(random, "polygon", "polygon", 1)
      local mover, fixed, outcome = shapes.build(a), subject(b), nil
      for step = 1, 3 do
        local moved = subject(shapes.describe(mover), mover)
        judge.distance(moved, fixed)
        judge.intersects(moved, fixed)
        outcome = sweep(moved, fixed, dx, dy)
        mover = step == 1 and mover:translate(dx, dy) or mover:rotate(0.5, a[2][1], a[2][2])
      end
      return outcome
    end)
  end)

  it("are met at the very end of a side, however small the radius", function()
    property.holds(8, 150, { "hit", "miss" }, function(random)
      local radius, place = 2 ^ -random:int(5, 70), new_frame(random)
      local x1, y1, x2, y2, x, y, to_x, to_y =
        shapes.unpack(place({ 1, 0, 0, 0, random:float(-2, 2), random:float(1, 3), 0, radius }))
      sweep(subject({ "circle", x, y, radius }), subject({ "segment", x1, y1, x2, y2 }), 2 * (to_x - x), 2 * (to_y - y))
      return raycast(ray_toward(x, y, to_x, to_y), { "capsule", x1, y1, x2, y2, radius })
    end)
  end)

  it("are hit by a move that grazes a small arc and ends just past it", function()
    property.holds(9, 20, { "hit" }, function(random)
      local radius, back = random:float(0.004, 0.02), random:float(0.01, 0.1)
      local ball = subject({ "circle", 2 ^ 20 - back, radius * random:float(0.999, 0.9995), radius })
      return sweep(ball, subject({ "point", 2 ^ 20, 0 }), back + radius * random:float(0, 0.1), 0)
    end)
  end)

  it("end a move on the right one of two corners that are all but level #PARALLEL_TOLERANCE", function()
    -- The rounded normals of the two sides turn the wrong way.
    for _, sine_and_cosine in ipairs({
      { 0.24164155798117751, 0.97036557928258627 },
      { 0.83908014707223788, 0.54400781868391523 },
      { 0.83741430114908677, 0.54656864914755821 },
    }) do
      local s, c = shapes.unpack(sine_and_cosine)
      local mover = subject({ "polygon", { -3 * c - s, c - 3 * s, 3 * c - s, c + 3 * s, -2 * s, 2 * c } })
      assert.equal("hit", sweep(mover, subject({ "polygon", { -c, -s, c, s, 2 * s, -2 * c } }), s, -c))
    end
  end)

  it("touch at a point of both, where corners just miss along all but parallel sides #POINTS_APART", function()
    property.holds(11, 100, { "hit" }, function(random)
      local place, miss, slope = new_frame(random), 2 ^ -random:int(20, 34), 2 ^ -random:int(24, 40)
      local mover = subject({ "polygon", place({ miss, 1, 2, 1, 1, 2 }) })
      local fixed = subject({ "polygon", place({ 0, 0, 2, -slope, 0, -2 }) })
      local x, y, to_x, to_y = shapes.unpack(place({ 0, 2, 0, 0 }))
      return sweep(mover, fixed, to_x - x, to_y - y)
    end)
  end)

  it("may bend by less than their normals can show #LEAST_HULL_TURN", function()
    local spike = subject({ "polygon", { 0, 1, 0, 5, -1, 5 } })
    for _, bend in ipairs({ 2 ^ -70, -2 ^ -70 }) do
      local rings = { { 3, 4, 0, bend, -3, -4 }, { -3, -4, 0, bend, 3, 4 }, { 3, 4, 0, bend, -3, -4, 3, -4 } }
      for _, ring in ipairs(rings) do
        local outcome = judge.sweep(spike, subject({ "polygon", ring }), 0, -1)
        assert.equal(bend > 0 and "hit" or "miss", outcome)
      end
    end
  end)

  it("are hit by a move that goes right through a tiny radius at its very end", function()
    local speck = subject({ "circle", 0, 0, 2 ^ -60 })
    assert.equal("hit", sweep(subject({ "rect", -1, 1, 2, 1 }), speck, 0, -1 - 2 ^ -50))
    assert.equal("hit", sweep(subject({ "circle", 0, 1, 2 ^ -60 }), speck, 0, -1 - 2 ^ -50))
  end)

  it("place a grazing hit as well as any other #LEAST_COSINE", function()
    property.holds(12, 20, { "hit" }, function(random)
      local place, height = new_frame(random), 2 ^ -random:int(18, 24)
      local x1, y1, x2, y2, x, y, to_x, to_y = shapes.unpack(place({ -4, 0, 4, 0, -1, 1 + height, 1, 1 - height }))
      return sweep(subject({ "circle", x, y, 1 }), subject({ "segment", x1, y1, x2, y2 }), to_x - x, to_y - y)
    end)
  end)

  it("give the normal of a small arc that is far away #FURTHEST_ARC", function()
    property.holds(13, 40, { "hit" }, function(random)
      local x, y, to_x, to_y, cx, cy = shapes.unpack(new_frame(random)({ -1000, 0, 0, 0, 0, 0.9994 }))
      return raycast(ray_toward(x, y, to_x, to_y), { "circle", cx, cy, 1 })
    end)
  end)

  it("give the t of a cast that starts very near a long wall #FURTHEST_WALL", function()
    property.holds(14, 20, { "hit" }, function(random, index)
      local place = new_frame(random)
      local wall = place({ -4, 0, 4, 0, 0, -4 })
      local ray = ray_toward(shapes.unpack(place({ 0, 2 ^ -24, random:float(-1, 1), -1 })))
      local rounded = { "capsule", wall[1], wall[2], wall[3], wall[4], 2 ^ -25 }
      return raycast(ray, index % 2 == 0 and { "polygon", wall } or rounded)
    end)
  end)

  it("keep a cast's point out of a wall that is long beside its coordinates #HEIGHT_ERROR", function()
    property.holds(15, 40, { "hit" }, function(random)
      local place = new_frame(random)
      local ray = ray_toward(shapes.unpack(place({ 0, 3, random:float(-1, 1), 0 })))
      return raycast(ray, { "polygon", place({ -100, 0, 100, 0, 0, -100 }) })
    end)
  end)

  it("keep it out of one that is short beside them #STEP_ERROR", function()
    property.holds(16, 40, { "hit" }, function(random)
      local x, y = random:float(1000, 2000), random:float(1000, 2000)
      return raycast(ray_toward(x + random:float(2, 3), y + random:float(-3, 3), x, y), { "circle", x, y, 1 })
    end)
  end)

  it("keep it out of one whose slope underflows #UNDERFLOW_ERROR", function()
    local wall = { "polygon", { 0, 2 ^ -1000, 0, -2 ^ 90, 2 ^ 90, 0 } }
    assert.equal("hit", raycast({ "ray", 2 ^ 90 / 3, 2 ^ 89, 0, -1 }, wall))
  end)
end)
