-- Doors, seesaws, blades, wheels and flippers. For random scenes, see push_laws_spec.lua.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local garbage = require "spec.support.garbage"
local plane = require "spec.support.world_plane"
local walkers = require "spec.support.walkers"

local rect, sole, expect_sole, BODY = geom2d.rect, walkers.sole, walkers.expect_sole, walkers.BODY
local PI, TOP_DOWN = math.pi, { up = false }

-- The middle of a mover, along and across an item that has been turned by an angle about the origin.
local function seen_from(world, angle, item)
  local left, top, right, bottom = world:shape(item or "hero"):bounds()
  local seen = plane.placed({ (left + right) / 2, (top + bottom) / 2 }, -angle, 0, 0)
  return seen[1], seen[2]
end

local function ground_of(world, item) return (select(3, world:walk(item or "hero", 0, 0))) end

-- Tilts item 1 about the origin to each of some angles in turn, with the hero on it all the while.
local function rock(world, tilts, times)
  local angle = 0
  for _ = 1, times do
    for _, tilt in ipairs(tilts) do
      check.lists({ 1, 0 }, { world:turn(1, tilt - angle, 0, 0, BODY) }, tilt)
      check.that(ground_of(world) == 1, "it has no ground at a tilt of", tilt)
      angle = tilt
    end
  end
end

walkers.each(describe, "world:turn, with", function(body)
  it("keeps it ahead of a door or a flipper, at any speed", function()
    local flipper = geom2d.polygon { 0, -6, 200, -1, 200, 1, 0, 6 }
    local bar = geom2d.capsule(0, 0, 200, 0, 3)
    for _, door in ipairs { geom2d.segment(0, 0, 200, 0), rect(0, -2, 200, 4), bar, flipper } do
      for _, frames in ipairs { 1, 3, 90 } do
        local world = walkers.world({ door }, body, 60, 40)
        for _ = 1, frames do
          check.lists({ 0 }, { (select(2, world:turn(1, 3 / frames, 0, 0, BODY, TOP_DOWN))) }, door)
        end
        local along, across = seen_from(world, 3)
        check.that(along > 50 and along < 75 and across > 0, "it is at", along, across, "from", door)
        assert.near(0, plane.gap(plane.part(world:shape("hero")), plane.part(world:shape(1))), 1e-9)
      end
    end
  end)

  it("sweeps it along the floor with a door, and crushes it against a wall", function()
    local shapes, hits = { rect(-2, 0, 4, 99), rect(-200, 100, 400, 9) }, {}
    local world = walkers.world(shapes, body, 8, 100)
    for _ = 1, 20 do
      assert.equal(0, (select(2, world:turn(1, -0.05, 0, 0, BODY))))
      world:walk("hero", 0, 50)
    end
    local x, y = sole(world)
    check.that(x > 30 and math.abs(y - 100) < 1e-9 and walkers.depth(world, "hero") < 1e-9, x, y)

    shapes[3] = rect(20, 0, 9, 100)
    world = walkers.world(shapes, body, 8, 100)
    assert.same({ 1, 1 }, { world:turn(1, 1.2, 0, 100, BODY, nil, hits) })
    assert.same({ { item = "hero", crushed = true } }, hits)
    assert.near(14, sole(world), 1e-9)
    assert.is_true(walkers.depth(world, "hero", 1) < 1e-9)
  end)

  it("keeps it on a seesaw, solid or one-way, however little that tilts", function()
    for _, plank in ipairs { rect(-100, 0, 200, 8), geom2d.segment(-100, 0, 100, 0) } do
      for _, side in ipairs { false, { 0, -1 } } do
        local world = walkers.world({ plank }, body, 70, 0)
        world:one_way(1, side or nil)
        rock(world, { 1e-12, -1e-4, 0.01, -0.3, -0.5, 0.5, 0.2, 0 }, 2)
        assert.near(70, sole(world), 0.5)
      end
    end
  end)

  it("does not make it creep along a seesaw", function()
    local world = walkers.world({ rect(-100, 0, 200, 8) }, body, 70, 0)
    rock(world, { 0.1, -0.02, 0.1, 0 }, 200)
    expect_sole(world, 70, 0)
  end)

  it("hits it with a blade that goes round in one call #MAX_WHOLE_TURNS", function()
    for _, angle in ipairs { 2 * PI, -2 * PI, 1e3, 1e300 } do
      local world = walkers.world({ geom2d.segment(0, 0, 200, 0) }, body, -60, 10)
      assert.same({ 1, 0 }, { world:turn(1, angle, 0, 0, BODY, TOP_DOWN) })
      assert.is_true(walkers.depth(world, "hero") < 1e-9)
    end
  end)

  it("carries it over the top of a wheel, as far as the slope allows", function()
    local world = walkers.world({ geom2d.circle(0, 0, 100) }, body, 0, -100)
    rock(world, { 0.1, 0.2, 0.6 }, 1)
    assert.near(0, seen_from(world, 0.6), body.height)
    for _ = 1, 20 do
      world:turn(1, 0.1, 0, 0, BODY)
    end
    assert.same({ 0, 0 }, { world:turn(1, 0.1, 0, 0, BODY) })
    assert.is_true(walkers.depth(world, "hero") < 1e-9)
  end)

  it("leaves it alone between a wheel and a wall", function()
    local world = walkers.world({ geom2d.circle(0, 0, 100), rect(112, -99, 9, 198) }, body, 106, body.height / 2)
    local x, y = sole(world)
    for _, angle in ipairs { 0.01, -0.1, 3 } do
      assert.equal(0, (select(2, world:turn(1, angle, 0, 0, BODY, TOP_DOWN))))
      expect_sole(world, x, y)
    end
  end)

  it("leaves it on the floor that a trapdoor swings through", function()
    local world = walkers.world({ rect(0, 0, 100, 4), rect(-200, 20, 400, 9) }, body, 70, 0)
    assert.same({ 1, 0 }, { world:turn(1, 1.5, 0, 0, BODY) })
    assert.equal(2, ground_of(world))
  end)

  it("passes it with the back of a one-way item, and pushes it with the front", function()
    local world = walkers.world({ geom2d.segment(0, 0, 200, 0) }, body, 60, 60)
    world:one_way(1, 0, -1)
    assert.same({ 0, 0 }, { world:turn(1, PI / 2, 0, 0, BODY, TOP_DOWN) })
    check.near({ 1, 0 }, world:side(1))
    assert.same({ 1, 0 }, { world:turn(1, -PI / 2, 0, 0, BODY, TOP_DOWN) })
    assert.near(0, select(2, sole(world)), 1e-9)
  end)

  it("carries a stack on a seesaw", function()
    local world = walkers.world({ rect(-100, 0, 200, 8) }, body, 70, -20)
    world:add("crate", rect(60, -20, 20, 20), BODY)
    for _, angle in ipairs { 0.01, 0.3, -0.05, -0.6 } do
      assert.same({ 2, 0 }, { world:turn(1, angle, 0, 0, BODY) })
      local x, y = sole(world, "crate")
      expect_sole(world, x, y - 20)
      assert.same({ "crate", 1 }, { ground_of(world), ground_of(world, "crate") })
    end
  end)
end)

describe("world:turn", function()
  local world

  before_each(function()
    world = walkers.world({ rect(0, 0, 100, 8) }, walkers.bodies[1], 70, 0)
  end)

  it("turns the item the whole way, as rotate does, and makes a polygon of a rect", function()
    local expected = geom2d.polygon { 0, 0, 100, 0, 100, 8, 0, 8 }:rotate(-2.5, 3, 4)
    assert.same({ 0, 0 }, { world:turn(1, -2.5, { 3, 4 }, 4) })
    assert.same(expected:vertices(), world:shape(1):vertices())
    expect_sole(world, 70, 0)
  end)

  it("does nothing for an angle of 0", function()
    assert.same({ 0, 0 }, { world:turn(1, 0, 0, 0, BODY) })
    assert.same({ 0, 0, 100, 8 }, { world:shape(1):bounds() })
  end)

  it("carries nothing if up is false, and lets the filter say what blocks the movers", function()
    assert.same({ 0, 0 }, { world:clone():turn(1, 0.3, 0, 0, BODY, TOP_DOWN) })
    world:add("cloud", rect(0, -30, 200, 4), 4)
    for filter, blocks in pairs { [{ mask = 4 }] = true, [walkers.WALL] = false, [function() end] = false } do
      local clone = world:clone()
      assert.same({ 1, 0 }, { clone:turn(1, -0.2, 0, 0, BODY, { filter = filter }) })
      assert.equal(blocks, select(2, sole(clone)) > -3)
    end
  end)

  it("does not wear the item's shape or its side", function()
    world:one_way(1, 0, -1)
    for i = 0, 9999 do
      world:turn(1, i % 20 < 10 and 0.37 or -0.37, 300, -200, 4)
    end
    check.near({ 0, 0, 100, 8 }, world:shape(1):bounds())
    check.near({ 0, -1 }, world:side(1))
  end)

  it("lets riders that stand side by side stay near a seesaw", function()
    for i = 1, 4 do
      world:add("crate " .. i, rect(64 - 12 * i, -12, 12, 12), BODY)
    end
    assert.same({ 5, 0 }, { world:turn(1, -0.1, 0, 0, BODY) })
    assert.is_true(world:shape("crate 4"):distance(world:shape(1)) < 0.1)
  end)

  it("keeps a crate in the corner of a bucket, and a ball in a slot of its size", function()
    world:update(1, geom2d.polyline { 40, -60, 70, 0, 100, -60 })
    world:update("hero", rect(64, -24, 12, 12))
    for _ = 1, 12 do
      assert.same({ 1, 0 }, { world:turn(1, -0.05, 0, 0, BODY) })
      assert.is_true(walkers.depth(world, "hero") < 1e-9)
      world:walk("hero", 0, 1)
    end
    world:update(1, geom2d.polyline { 64, -60, 64, 0, 76, 0, 76, -60 })
    world:update("hero", geom2d.circle(70, -6, 6))
    assert.same({ 1, 0 }, { world:turn(1, 2, 0, 0, BODY) })
    check.near({ 70, -6 }, seen_from(world, 2))
  end)

  it("crushes a crate in a slot of its size, as the crate cannot turn", function()
    world:update(1, geom2d.polyline { 64, -90, 64, 90, 76, 90, 76, -90 })
    assert.same({ 1, 1 }, { world:turn(1, 0.05, 0, 0, BODY) })
  end)

  it("crushes a triangle in a frame that just fits it #MAX_LIFTS", function()
    world:update(1, geom2d.polyline { 0, 0, 20, 0, 10, -17, 0, 0 })
    world:update("hero", geom2d.polygon { 0, 0, 20, 0, 10, -17 })
    assert.same({ 1, 1 }, { world:turn(1, 0.1, 0, 0, BODY) })
  end)

  it("lets go of a rider on a fast wheel soon after that gets too steep #MAX_TURN_STEP", function()
    world:update(1, geom2d.circle(0, 0, 100))
    world:update("hero", geom2d.circle(0, -110, 10))
    assert.same({ 1, 0 }, { world:turn(1, 2.5, 0, 0, BODY) })
    local tilt = math.deg(math.asin(world:position("hero") / 110))
    check.that(tilt >= 50 and tilt <= 57.5, "it is carried to a tilt of", tilt)
  end)

  it("does not crush a rider only because it has carried it into a corner", function()
    world:update(1, geom2d.polyline { -40, 0, 40, 0, -20, -20 })
    world:update("hero", rect(-29, -12, 12, 12))
    world:add("block", rect(-15, 12, 20, 20))
    assert.same({ 1, 0 }, { world:turn(1, -1.2, 0, 0, BODY) })
  end)

  it("keeps a rider's ground when the centre is far off", function()
    for i = 1, 40 do
      assert.same({ 1, 0 }, { world:turn(1, i % 2 == 0 and 1e-7 or -1.1e-7, 3e7, -1e7, BODY) })
      assert.equal(1, ground_of(world))
    end
  end)

  it("hits a small ball with a peg that is far from the centre", function()
    world:update(1, geom2d.circle(1e4, 0, 1))
    world:update("hero", geom2d.circle(1e4 * math.cos(0.05), 1e4 * math.sin(0.05), 1))
    assert.same({ 1, 0 }, { world:turn(1, 0.1, 0, 0, BODY, TOP_DOWN) })
  end)

  it("keeps a needle on its side of a blade", function()
    world:update(1, geom2d.segment(0, 0, 200, 0))
    world:update("hero", rect(10, -0.1, 40, 0.1))
    assert.same({ 1, 0 }, { world:turn(1, -0.3, 0, 0, BODY, TOP_DOWN) })
    assert.is_true(select(2, seen_from(world, -0.3)) < 0)
  end)

  it("moves a ball by a straight polyline as it does by a segment", function()
    local function ball_after(rod)
      local yard = geom2d.world()
      yard:add("rod", rod)
      yard:add("ball", geom2d.circle(-1, 1, 3), BODY)
      yard:turn("rod", 0.5, 9, 4, BODY, TOP_DOWN)
      return geom2d.point(yard:position("ball"))
    end
    local wanted = ball_after(geom2d.segment(1, 2, 9, 2))
    assert.is_true(wanted:within(ball_after(geom2d.polyline { 1, 2, 4, 2, 9, 2 }), 1e-9))
  end)

  it("ends, however thin a mover is #MIN_TURN_STEP", function()
    world:update("hero", rect(10, -1e-12, 40, 1e-12))
    assert.equal(1, (world:turn(1, -1, 0, 0, BODY)))
  end)

  it("makes no garbage", function()
    local hits = {}
    assert.equal(0, garbage(function(step) world:turn(1, step % 2 * 0.6 - 0.3, 0, 0, BODY, nil, hits) end))
  end)

  it("refuses bad arguments, and changes nothing if the filter fails", function()
    world:add("roof", rect(0, -30, 200, 4))
    check.raises("not in the world", world.turn, world, "nobody", 1, 0, 0, BODY)
    check.raises("number expected", world.turn, world, 1, nil, 0, 0, BODY)
    check.raises("number expected", world.turn, world, 1, 1, 0, 0)
    check.raises("finite", world.turn, world, 1, 0 / 0, 0, 0, BODY)
    check.raises("finite", world.turn, world, 1, 1, math.huge, 0, BODY)
    check.raises("too large", world.turn, world, 1, 3, 1.7e308, 0, BODY)
    check.raises("mask must be a whole number", world.turn, world, 1, 1, 0, 0, 0.5)
    check.raises("unknown option 'step'", world.turn, world, 1, 1, 0, 0, BODY, { step = 1 })
    check.raises("oops", world.turn, world, 1, -0.3, 0, 0, BODY, { filter = function() error "oops" end })
    assert.equal("rect(0, 0, 100, 8)", tostring(world:shape(1)))
    expect_sole(world, 70, 0)
  end)
end)
