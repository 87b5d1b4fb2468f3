local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local seeds = require "spec.support.scenes_seeds"
local walkers = require "spec.support.walkers"

local rect, sole, expect_sole, BODY = geom2d.rect, walkers.sole, walkers.expect_sole, walkers.BODY
local FLOOR = rect(-500, 0, 1000, 16)

walkers.each(describe, "world:push, with", function(body)
  it("carries it on a lift in any direction, at any speed", function()
    seeds(3, function(random, seed)
      local lift = ({ rect(-20, 0, 40, 4), geom2d.segment(-20, 5, 20, -5), geom2d.circle(0, 30, 30) })[seed % 3 + 1]
      local world = walkers.world({ lift }, body, 1.3, -9)
      local x, y = world:walk("hero", 0, 20)
      local lift_x, lift_y = world:position(1)
      for frame = 1, 40 do
        local dx, dy = levels.push(random, -2, 3)
        check.lists({ 1, 0 }, { world:push(1, dx, dy, BODY) }, lift, dx, dy)
        local now_x, now_y = world:position(1)
        check.near({ x + now_x - lift_x, y + now_y - lift_y }, world:position("hero"))
        assert.is_true(frame % 4 > 0 or select(3, world:walk("hero", 0, 1)) == 1)
      end
    end)
  end)

  it("leaves it on the floor that the lift sinks through, and picks it up again", function()
    local world = walkers.world({ rect(-20, -10, 40, 4), FLOOR }, body, 0.3, -10)
    assert.same({ 1, 0 }, { world:push(1, 0, 50, BODY) })
    expect_sole(world, 0.3, 0)
    assert.same({ 1, 0 }, { world:push(1, 0, -70, BODY) })
    expect_sole(world, 0.3, -30)
  end)

  it("lets a wall scrape it off a lift", function()
    local world = walkers.world({ rect(-20, 0, 40, 4), rect(16, -50, 9, 49.9) }, body, 0.3, 0)
    assert.same({ 1, 0 }, { world:push(1, 200, 0, BODY) })
    expect_sole(world, 10, 0)
  end)

  it("pushes it ahead of a thin door at any speed, and up a ramp", function()
    for _, speed in ipairs { 0.3, 7, 1e3 } do
      local world = walkers.world({ geom2d.segment(-10, -300, -10, 0), rect(-50, 0, 9e4, 9) }, body, 0.3, 0)
      for _ = 1, 20 do
        assert.equal(0, (select(2, world:push(1, speed, 0, BODY))))
      end
      expect_sole(world, 20 * speed - 4, 0)
    end
    local ramp = geom2d.polygon { 20, 0, 220, -100, 220, 0 }
    local world = walkers.world({ rect(-19, -300, 9, 300), FLOOR, ramp }, body, 0, 0)
    assert.same({ 1, 0 }, { world:push(1, 104, 0, BODY) })
    check.near({ 100 }, sole(world))
    assert.is_true(walkers.depth(world, "hero") < 1e-9)
    assert.equal(3, (select(3, world:walk("hero", 0, 0))))
  end)

  it("crushes it against the floor, into which it never goes", function()
    local shapes, hits = { rect(-32, -60, 64, 30), rect(-32, 0, 32, 16), rect(0, 0, 32, 16) }, {}
    local world = walkers.world(shapes, body, 0.3, 0)
    assert.same({ 0, 0 }, { world:push(1, 0, 30 - body.height, BODY, nil, hits) })
    for _ = 1, 4 do
      assert.same({ 1, 1 }, { world:push(1, 0, body.height / 4, BODY, nil, hits) })
      assert.same({ { item = "hero", crushed = true } }, hits)
      expect_sole(world, 0.3, 0)
    end
  end)

  it("crushes it against a wall or a ceiling, even by passing right over it", function()
    for _, distance in ipairs { 30, 500 } do
      local world = walkers.world({ rect(-19, -60, 9, 60), FLOOR, rect(26, -60, 9, 60) }, body, 0.3, 0)
      assert.same({ 1, 1 }, { world:push(1, distance, 0, BODY) })
      expect_sole(world, 20, 0)
      world = walkers.world({ rect(-40, 0, 80, 9), rect(-99, -44, 198, 9) }, body, 0.3, 0)
      assert.same({ 1, 1 }, { world:push(1, 0, -distance, BODY) })
      expect_sole(world, 0.3, body.height - 35)
    end
  end)

  it("squeezes it out from under a wedge or a roller #ARC_STRIDE", function()
    for _, press in ipairs { geom2d.polygon { -30, -40, 60, -90, -30, -90 }, geom2d.circle(-9, -80, 40) } do
      for _, frames in ipairs { 1, 37 } do
        local world = walkers.world({ press:clone():translate(0, 24 - body.height), FLOOR }, body, 0.3, 0)
        for _ = 1, frames do
          assert.equal(0, (select(2, world:push(1, 0, 36 / frames, BODY))))
        end
        local x, y = sole(world)
        check.that(x > 1 and x < 45 and math.abs(y) < 1e-9 and walkers.depth(world, "hero") < 1e-9, x, y, press)
      end
    end
  end)

  it("carries a stack, in whatever order it was added", function()
    seeds(2, function(random)
      local world = walkers.world({ rect(-20, 0, 40, 4) }, body, 0.3, -20)
      world:add("top", rect(-5, -30 - body.height, 10, 10), BODY)
      world:add("crate", rect(-8, -20, 16, 20), BODY)
      for _ = 1, 20 do
        local dx, dy = levels.push(random, -1, 2)
        check.lists({ 3, 0 }, { world:push(1, dx, dy, BODY) }, dx, dy)
        local x, y = world:position(1)
        expect_sole(world, x + 20, y, "crate")
        expect_sole(world, x + 20.3, y - 20)
        expect_sole(world, x + 20, y - 20 - body.height, "top")
      end
    end)
  end)

  it("pushes a row, and crushes only the one that it then overlaps", function()
    local world, hits = walkers.world({ rect(-19, -60, 9, 60), FLOOR, rect(80, -60, 9, 60) }, body, 0.3, 0), {}
    world:add("far", rect(40, -30, 10, 30), BODY)
    world:add("near", rect(20, -30, 10, 30), BODY)
    assert.same({ 3, 0 }, { world:push(1, 45, 0, BODY) })
    expect_sole(world, 62, 0, "far")
    assert.same({ 3, 1 }, { world:push(1, 16, 0, BODY, nil, hits) })
    assert.same({ "hero", "far", "near" }, { hits[1].item, hits[2].item, hits[3].item })
    assert.same({ true, false, false }, { hits[1].crushed, hits[2].crushed, hits[3].crushed })
    expect_sole(world, 54, 0)
    expect_sole(world, 65, 0, "near")
    expect_sole(world, 75, 0, "far")
  end)
end)

describe("world:push", function()
  local world

  before_each(function()
    world = walkers.world({ rect(-20, 0, 40, 4) }, walkers.bodies[1], 0, 0)
  end)

  it("moves the item the whole way, and leaves alone what is not a mover on the mask", function()
    world:add("rope", geom2d.segment(0, -50, 9, -50), BODY)
    assert.same({ 0, 0 }, { world:push(1, { 0, -99 }, 4) })
    assert.same({ 0, 0 }, { world:push(1, 0, 0, BODY) })
    assert.same({ -20, -99 }, { world:position(1) })
    expect_sole(world, 0, 0)
  end)

  it("carries nothing if up is false, and only on sides within the slope", function()
    assert.same({ 0, 0 }, { world:push(1, 5, 0, BODY, { up = false }) })
    assert.same({ 0, 0 }, { world:push(1, 5, 0, BODY, { up = { 1, -1 }, slope = 0.7 }) })
    assert.same({ 1, 0 }, { world:push(1, 5, 0, BODY, { up = { 1, -1 } }) })
    assert.same({ 1, 0 }, { world:push(1, 5, -5, BODY, { up = false }) })
  end)

  it("lets the filter say what blocks the movers", function()
    world:add("cloud", rect(-50, -40, 100, 4), 4)
    world:add("ghost", rect(-5, -60, 10, 10), BODY)
    assert.same({ 1, 0 }, { world:clone():push(1, 0, -45, BODY, { filter = walkers.WALL }) })
    assert.same({ 1, 0 }, { world:push(1, 0, -45, BODY, { filter = function() return false end }) })
    expect_sole(world, 0, -45)
  end)

  it("crushes what a thin door or the edge of a crusher catches, rather than let it slip by", function()
    world:add("wall", rect(6, -50, 9, 50))
    world:add("door", geom2d.segment(-7, -50, -7, 0))
    assert.same({ 1, 1 }, { world:clone():push("door", 12, 0, BODY) })
    world:update("door", rect(-24, -40, 20, 15))
    assert.same({ 1, 1 }, { world:push("door", 0, 5, BODY) })
    expect_sole(world, 0, 0)
  end)

  it("lifts and carries a mover that was a little way into the item", function()
    world:translate("hero", 0, 1)
    assert.same({ 1, 0 }, { world:push(1, 5, 0, BODY) })
    expect_sole(world, 5, 0)
  end)

  it("pushes with a concave item", function()
    world:update(1, geom2d.polygon { -20, -40, -15, -40, -15, 0, 15, 0, 15, -40, 20, -40, 20, 5, -20, 5 })
    assert.same({ 1, 0 }, { world:push(1, 100, 0, BODY, { up = false }) })
    expect_sole(world, 91, 0)
  end)

  it("leaves behind a rider that it would otherwise carry under a boulder", function()
    world = walkers.world({ rect(40, 0, 100, 8), geom2d.circle(110, -28, 10) }, walkers.bodies[1], 94, 0)
    assert.same({ 1, 0 }, { world:push(1, 3, 0, BODY) })
  end)

  it("does not carry a ball under a block that it could slip past", function()
    world = walkers.world({ rect(-20, 0, 40, 4), rect(11, -39, 20, 20) }, walkers.bodies[2], 8, 0)
    assert.same({ 1, 0 }, { world:push(1, 30, -14, BODY) })
  end)

  it("does not crush a ball that it drops between its end and a wall", function()
    world = walkers.world({ rect(40, 0, 49, 8), rect(100, -200, 16, 400) }, walkers.bodies[2], 94, -50)
    world:walk("hero", 0, 100)
    assert.same({ 1, 0 }, { world:push(1, 1, 1, BODY) })
  end)

  it("keeps movers apart when a jam turns one far aside", function()
    world:update(1, rect(-30, 0, 60, 4))
    world:update("hero", geom2d.circle(2, -16, 6))
    world:add("roof", geom2d.segment(-60, -97, 60, -57))
    for i, shape in ipairs { rect(-17, -39, 12, 12), geom2d.circle(29, -38, 6), rect(-5, -40, 12, 12) } do
      world:add(i + 1, shape, BODY)
    end
    assert.equal(4, (world:push(1, 20, -57, BODY)))
    for item = 2, 4 do
      assert.is_true(walkers.depth(world, item, 1) < 1e-9)
    end
  end)

  it("gets a pile of balls out from under a roof, each as far as the others let it", function()
    world:update(1, rect(-30, 0, 60, 4))
    world:update("hero", geom2d.circle(-12, -6, 6))
    world:add("roof", geom2d.segment(-60, -58, 60, -9))
    world:add("middle", geom2d.circle(-19, -16, 6), BODY)
    world:add("top", geom2d.circle(-17, -31, 6), BODY)
    assert.same({ 3, 0 }, { world:push(1, -29, -32, BODY) })
  end)

  it("lets a rider that a sloping roof squeezes push its neighbour aside", function()
    world:add("crate", rect(6, -12, 12, 12), BODY)
    world:add("roof", geom2d.segment(-6, -24, 14, -64))
    assert.same({ 2, 0 }, { world:push(1, 0, -10, BODY) })
    expect_sole(world, 5, -10)
    expect_sole(world, 17, -10, "crate")
  end)

  it("keeps a rider on a crate that another holds back", function()
    world:update(1, rect(-50, 0, 100, 4))
    world:place("hero", -6, -36)
    world:add("crate", rect(-6, -12, 12, 12), BODY)
    world:add("other", rect(8, -10, 10, 10), BODY)
    world:add("bar", rect(19, -8, 4, 4))
    assert.same({ 3, 0 }, { world:push(1, 10, 0, BODY) })
    expect_sole(world, 3, 0, "crate")
    expect_sole(world, 3, -12)
  end)

  it("packs a long row against a wall in one call", function()
    world:update(1, rect(-16, -30, 10, 30))
    world:add("wall", rect(1000, -30, 10, 30))
    for i = 1, 30 do
      world:add("crate " .. i, rect(20 * i, -10, 10, 10), BODY)
    end
    assert.same({ 31, 1 }, { world:clone():push(1, 700, 0, BODY) })
    assert.same({ 31, 0 }, { world:push(1, 694, 0, BODY) })
    expect_sole(world, 995, 0, "crate 30")
  end)

  it("ends where coordinates are too coarse for a mover to make headway #MAX_SHOVES", function()
    local far = 2 ^ 51
    world:update(1, rect(far + 8, far - 8, 6, 2))
    world:update("hero", geom2d.circle(far + 3, far - 4, 2))
    world:add("wall", rect(far - 12, far + 2, 8, 4))
    assert.equal(1, (world:push(1, -12, 13, BODY)))
  end)

  it("never leaves a mover in anything but the item, nor in that unless it is crushed", function()
    seeds(30, function(random, seed)
      local shapes, hits = { levels.mover(random, levels.mover_kinds[seed % 4 + 1], 0, 0, 25) }, {}
      shapes[2] = geom2d.polygon({ -200, -200, 200, -200, 200, 200, -200, 200 }, levels.room(random, 0, 0, 9, 75, 95))
      world = levels.world(shapes)
      for i = 1, 6 do
        local x, y = 38 * math.cos(i), 38 * math.sin(i)
        world:add("mover " .. i, levels.mover(random, random:pick(levels.mover_kinds), x, y, 10), BODY)
      end
      local dx, dy = levels.push(random, 0, 1.5)
      for _ = 1, 8 do
        local _, crushed = world:push(1, dx, dy, BODY, { up = seed % 2 == 0 and { 0, -1 } }, hits)
        for _, hit in ipairs(hits) do
          local depth = walkers.depth(world, hit.item, hit.crushed and 1 or nil)
          check.that(depth < 1e-9, hit.item, "is in something by", depth)
        end
        if crushed > 0 then
          break
        end
      end
    end)
  end)

  it("refuses bad arguments, and moves nothing if the filter fails", function()
    world:add("roof", rect(-50, -40, 100, 4))
    check.raises("number expected", world.push, world, 1, 0, -30)
    check.raises("mask must be a whole number", world.push, world, 1, 0, -30, 0.5)
    check.raises("unknown option 'step'", world.push, world, 1, 0, -30, BODY, { step = 1 })
    check.raises("oops", world.push, world, 1, 0, -30, BODY, { filter = function() error "oops" end })
    assert.same({ -20, 0 }, { world:position(1) })
    expect_sole(world, 0, 0)
  end)
end)
