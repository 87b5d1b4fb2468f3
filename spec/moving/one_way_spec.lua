local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local seeds = require "spec.support.scenes_seeds"
local walkers = require "spec.support.walkers"

local rect, sole, expect_sole = geom2d.rect, walkers.sole, walkers.expect_sole

local function one_way_world(shapes, body, x, y)
  local world = walkers.world(shapes, body, x, y)
  for i = 1, #shapes do
    world:one_way(i, 0, -1)
  end
  return world
end

-- Planks under a profile, in each of the ways that a level might have them.
local function plankings(profile)
  local segments, slabs, ring = {}, {}, {}
  for i = 1, #profile - 2, 2 do
    local x1, y1, x2, y2 = profile[i], profile[i + 1], profile[i + 2], profile[i + 3]
    segments[#segments + 1] = geom2d.segment(x1, y1, x2, y2)
    slabs[#slabs + 1] = y1 == y2 and rect(x1, y1, x2 - x1, 4)
      or geom2d.polygon { x1, y1, x2, y2, x2, y2 + 4, x1, y1 + 4 }
  end
  for i = 1, #profile, 2 do
    ring[i], ring[i + 1] = profile[i], profile[i + 1]
    ring[2 * #profile - i], ring[2 * #profile - i + 1] = profile[i], profile[i + 1] + 4
  end
  return { segments, slabs, { geom2d.polyline(profile) }, { geom2d.polygon(ring) } }
end

local ROW = { 0, 0, 16, 0, 32, 0, 48, 0, 64, 0 }
local RAMPS = { 0, 0, 16.1, 0, 32.2, -9.7, 48.3, -19.4, 64.4, -7, 80.5, -7, 96.6, 3 }

walkers.each(describe, "one-way items, for", function(body)
  it("hold it up on rows and ramps, and let it drop", function()
    for _, shapes in ipairs(plankings(RAMPS)) do
      local world = one_way_world(shapes, body, 8.3, -40)
      world:walk("hero", 0, 1e3)
      for frame = 1, 140 do
        local before = world:shape("hero")
        local _, _, ground = world:walk("hero", frame <= 70 and 1.15 or -1.15, frame % 2)
        check.that(ground, before, "falls through", shapes)
      end
      expect_sole(world, 8.3, 0)
      assert.is_nil(select(3, world:walk("hero", 0, 0.25, { drop = true })))
      for frame = 1, 20 do
        assert.is_nil(select(3, world:walk("hero", 0, 2)))
        expect_sole(world, 8.3, 0.25 + 2 * frame)
      end
    end
  end)

  it("hold it up at the bottom of a sharp valley", function()
    for _, depth in ipairs { 16, 20 } do
      for _, shapes in ipairs(plankings { -16, -depth, 0, 0, 16, -depth }) do
        local world = one_way_world(shapes, body, 3.3, -40)
        local solid = walkers.world(shapes, body, 3.3, -40)
        for _ = 1, 3 do
          check.near({ solid:move("hero", 0, 60) }, world:move("hero", 0, 60))
        end
      end
    end
  end)

  it("let it walk slowly off the end of a ramp", function()
    local world = one_way_world({ geom2d.segment(0, 0, 60, -5) }, body, 4.1, -9)
    world:walk("hero", 0, 20)
    for _ = 1, 60 do
      world:walk("hero", -0.3, 2)
    end
    assert.is_true(select(2, sole(world)) > 20)
  end)

  it("hold it up as it slides along them by move", function()
    for _, shapes in ipairs(plankings(RAMPS)) do
      local world = one_way_world(shapes, body, 8.3, -40)
      local solid = walkers.world(shapes, body, 8.3, -40)
      for frame = 1, 30 do
        local fall = frame == 1 and 99 or 1.5
        check.near({ solid:move("hero", 2.5, fall) }, world:move("hero", 2.5, fall))
      end
    end
  end)

  it("do not turn it aside when it comes from below or from the side", function()
    seeds(10, function(random)
      for _, shapes in ipairs(plankings(ROW)) do
        local world = one_way_world(shapes, body, random:float(-30, 90), random:float(0.01, 30))
        for _ = 1, 12 do
          local before, x, y = world:shape("hero"), world:position("hero")
          local dx, dy = random:float(-30, 30), random:float(0.01, 30) - select(2, sole(world))
          check.lists({ x + dx, y + dy, 0 }, { world:move("hero", dx, dy) }, before, dx, dy, shapes)
        end
      end
    end)
  end)

  it("do not catch it at a seam as it passes along inside a ramp", function()
    for _, shapes in ipairs(plankings { 0, 0, 16, -8, 32, -16, 48, -24, 64, -32 }) do
      local world = one_way_world(shapes, body, 50.3, -22)
      for frame = 1, 20 do
        world:move("hero", -2, 1.1)
        expect_sole(world, 50.3 - 2 * frame, -22 + 1.1 * frame)
      end
    end
  end)

  it("let it jump through, and catch it only if it cleared them", function()
    for _, shapes in ipairs(plankings(ROW)) do
      local world = one_way_world(shapes, body, 31.9, 40)
      world:walk("hero", 0, -39.9, { nudge = 9 })
      world:walk("hero", 0, 39.9)
      expect_sole(world, 31.9, 40)
      world:walk("hero", 0, -40.1)
      assert.is_not_nil(select(3, world:walk("hero", 0, 1e6)))
      expect_sole(world, 31.9, 0)
    end
  end)

  it("hold it up under another that stands on them or covers them", function()
    for _, crate in ipairs { rect(64, -16, 32, 16), rect(64, -16, 32, 18), rect(64, -16, 32, 40) } do
      local world = one_way_world({ rect(0, 0, 400, 4), crate }, body, 20.3, 0)
      for frame = 1, 60 do
        assert.equal(1, (select(3, world:walk("hero", 2, 2))))
        expect_sole(world, 20.3 + 2 * frame, 0)
      end
    end
  end)

  it("give no ground to a jump that ends level with them", function()
    local world = one_way_world({ rect(0, 0, 100, 4) }, body, 40, 5)
    assert.is_nil((select(3, world:walk("hero", 0, -5))))
    assert.equal(1, (select(3, world:walk("hero", 0, 0))))
  end)

  it("carry it as a lift, and pass it from above", function()
    local world = one_way_world({ rect(-20, 30, 40, 4) }, body, 0.3, 0)
    assert.same({ 1, 0 }, { world:push(1, 0, -40.7, walkers.BODY) })
    assert.same({ 1, 0 }, { world:push(1, 7.1, 20, walkers.BODY) })
    expect_sole(world, 7.4, 9.3)
    world:place(1, -20, -50)
    assert.same({ 0, 0 }, { world:push(1, 0, 100, walkers.BODY) })
  end)
end)

describe("world:one_way", function()
  local world

  before_each(function()
    world = walkers.world({ rect(20, -50, 4, 100) }, walkers.bodies[1], 0, 0)
  end)

  it("faces any way, lasts through changes, and ends with no direction", function()
    world:one_way(1, { 7, 0 })
    world:update(1, rect(20, -60, 4, 120))
    assert.same({ 44, -24, 0 }, { world:move("hero", 50, 0) })
    assert.same({ 24, -24, 1 }, { world:clone():move("hero", -50, 0) })
    world:one_way(1)
    world:place("hero", 0, 0)
    assert.same({ 8, 0, 1 }, { world:move("hero", 50, 0) })
  end)

  it("has an end to land on where it joins one that the filter leaves out", function()
    local level = geom2d.world()
    level:add("ramp", geom2d.segment(0, 0, 20, 20), 1)
    level:add("ghost", geom2d.segment(-20, -20, 0, 0), 2)
    level:add("hero", geom2d.rect(-10, -17, 16, 16), 4)
    level:one_way("ramp", 0, -1)
    level:one_way("ghost", 0, -1)
    assert.same({ -10, -12, 0 }, { level:check("hero", 0, 5) })
    assert.same({ -10, -16, 1 }, { level:check("hero", 0, 5, 1) })
    assert.same({ -10, -16, 1 }, { level:check("hero", 0, 5, function(item) return item == "ramp" end) })
  end)

  it("is ignored by casts and queries", function()
    world:one_way(1, 1, 0)
    assert.equal(1, (world:raycast(10, 0, 30, 0)))
    assert.equal(1, (world:sweep(geom2d.circle(10, 9, 1), 30, 0)))
  end)

  it("gives a round item a front half", function()
    world:update(1, geom2d.circle(9, 30, 10))
    world:one_way(1, 0, -1)
    assert.equal(1, (select(3, world:walk("hero", 0, 50))))
  end)

  it("holds a mover that is pressed onto it by something else", function()
    world:update(1, geom2d.segment(-50, 0, 50, 0))
    world:one_way(1, 0, -1)
    world:add("lid", rect(-50, -33, 100, 10))
    assert.equal(-24, (select(2, world:move("hero", 0, 0))))
  end)

  it("refuses a direction that is none, and an unknown item", function()
    check.raises("must not be 0, 0", world.one_way, world, 1, 0, 0)
    check.raises("not in the world", world.one_way, world, 2, 0, 1)
  end)
end)
