local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local seeds = require "spec.support.scenes_seeds"
local walkers = require "spec.support.walkers"

local rect, sole, expect_sole = geom2d.rect, walkers.sole, walkers.expect_sole

local function on_each_ground(profile, body, x, trial)
  for _, ground in ipairs(walkers.grounds) do
    local world = walkers.world(ground.shapes(profile), body, x, -300)
    world:walk("hero", 0, 600)
    trial(world, ground.name)
  end
end

-- Walks at full speed, on the ground and in nothing after every frame.
local function stride(world, frames, speed, options, ...)
  for _ = 1, frames do
    local before, x = world:shape("hero"), world:position("hero")
    local new_x, _, ground, _, ny = world:walk("hero", speed, 0.25, options)
    check.that(math.abs(new_x - x - speed) < 1e-9, before, "goes", new_x - x, "of", speed, "on", ...)
    check.that(ground and ny < -0.64, before, "leaves the ground at speed", speed, "on", ...)
    check.that(walkers.depth(world, "hero") < 1e-9, before, "sinks at speed", speed, "on", ...)
  end
end

walkers.each(describe, "walking", function(body)
  it("keeps its speed and the ground over hills", function()
    seeds(4, function(random)
      local profile, y = {}, 0
      for i = 0, 40 do
        profile[2 * i + 1], profile[2 * i + 2] = 13.7 * i, y
        y = y + 13.7 * random:pick { 0, 1, -1, random:float(-1.15, 1.15) }
      end
      local speed, x = random:pick { 13.7, random:float(2, 9), random:float(20, 90) }, random:float(20, 30)
      on_each_ground(profile, body, x, function(world, name)
        stride(world, math.floor(480 / speed), speed, nil, name)
        stride(world, math.floor(480 / speed), -speed, nil, name)
      end)
    end)
  end)

  it("keeps them over boulders and logs", function()
    local shapes = { rect(-50, 0, 300, 9), geom2d.circle(40, 25, 30), geom2d.capsule(90, 8, 130, 6, 9) }
    local world = walkers.world(shapes, body, 0.3, 0)
    stride(world, 120, 1.3)
    stride(world, 9, -17.1)
    expect_sole(world, 2.4, 0)
  end)

  it("stands still on a slope, and lands there without sliding", function()
    on_each_ground({ -90, 70, 0, 0, 90, -70 }, body, 0.37, function(world)
      local x, y = world:position("hero")
      check.near({ 0.37 }, sole(world))
      for gravity = 0, 30 do
        local new_x, new_y, ground, nx, ny = world:walk("hero", 0, gravity)
        check.lists({ x, y, true }, { new_x, new_y, ground ~= nil })
        check.near({ -7 / 130 ^ 0.5, -9 / 130 ^ 0.5 }, nx, ny)
      end
    end)
  end)

  it("goes up and down stairs at any speed", function()
    for _, stairs in ipairs { { 16, 8 }, { 7.3, 3.1 }, { 4, 4 }, { 24, 15 } } do
      local tread, rise = stairs[1], stairs[2]
      for _, speed in ipairs { 0.7, 4, 31.3 } do
        on_each_ground(walkers.stairs(4, tread, rise), body, -10, function(world, name)
          local frames = math.ceil((4 * tread + 20) / speed)
          stride(world, frames, speed, { step = rise }, name, stairs)
          expect_sole(world, frames * speed - 10, -4 * rise)
          stride(world, frames, -speed, { step = rise }, name, stairs)
          expect_sole(world, -10, 0)
        end)
      end
    end
  end)

  it("is stopped by a step that is too high, and falls from one", function()
    for _, speed in ipairs { 0.5, 3, 40 } do
      on_each_ground(walkers.stairs(1, 0, 5), body, -20.1, function(world, name)
        for _ = 1, 60 do
          check.that(select(3, world:walk("hero", speed, 1, { step = 4.5 })), "no ground on", name)
        end
        local x, y = sole(world)
        check.that(x < 0 and x >= -6 and math.abs(y) < 1e-9, "it is at", x, y, "on", name)
        world:update("hero", body.at(3.1, -5))
        local flew = false
        for _ = 1, 20 / speed + 1 do
          flew = flew or not select(3, world:walk("hero", -speed, 0.01, { step = 4.5 }))
        end
        check.that(flew, "it stays on the ground at speed", speed, "on", name)
      end)
    end
  end)

  it("does not step up under a ceiling that leaves no room", function()
    local ceiling = rect(-50, -15 - body.height, 99, 9)
    local world = walkers.world({ rect(-50, 0, 99, 9), rect(0, -7, 49, 7), ceiling }, body, -20, 0)
    for _ = 1, 30 do
      world:walk("hero", 2, 1, { step = 8 })
    end
    assert.is_true(sole(world) < 0 and walkers.depth(world, "hero") < 1e-9)
  end)

  it("cannot climb a slope that is too steep, and stays calm at its foot", function()
    on_each_ground({ -90, 0, 0, 0, 10, -15, 20, -30, 90, -135 }, body, -20.3, function(world, name)
      for _, options in ipairs { {}, { step = 4 } } do
        world:walk("hero", 30, 1, options)
        local x, y = world:position("hero")
        for _ = 1, 10 do
          local new_x, new_y, ground = world:walk("hero", 3, 0.1, options)
          check.that(ground and math.abs(new_x - x) + math.abs(new_y - y) < 1e-9, "it stirs on", name)
        end
        check.near({ 0 }, select(2, sole(world)))
      end
      world:walk("hero", 30, 1, { slope = 1 })
      assert.is_true(select(2, sole(world)) < -30)
    end)
  end)

  it("slides down such a slope, however hard it pushes or jumps", function()
    for _, ground in ipairs(walkers.grounds) do
      local world = walkers.world(ground.shapes { -90, 0, 0, 0, 30, -45, 60, -90, 90, -135 }, body, 50.2, -100)
      world:move("hero", 30, 0, function() return "stop" end)
      local _, y = world:position("hero")
      check.near({ y - 3 }, select(2, world:walk("hero", 20, -3)))
      repeat
        _, y = world:position("hero")
        local _, new_y, below = world:walk("hero", 20, 2)
        check.that(below or new_y > y + 1, "it goes from", y, "to", new_y, "on", ground.name)
      until below
      check.near({ 0 }, select(2, sole(world)))
    end
  end)

  it("takes a slope of exactly the steepest angle for ground", function()
    on_each_ground({ -90, 90, 90, -90 }, body, 0.1, function(world, name)
      stride(world, 5, 3, { slope = math.pi / 4 }, name)
    end)
  end)

  it("jumps, keeps its pace up a slope that it jumps into, and lands", function()
    on_each_ground({ -90, 0, 0, 0, 90, -90 }, body, -30.5, function(world)
      assert.is_nil(select(3, world:walk("hero", 2, -5)))
      expect_sole(world, -28.5, -5)
      world:walk("hero", 48.5, -1)
      check.near({ 20 }, sole(world))
      world:walk("hero", -70, -1)
      assert.is_not_nil(select(3, world:walk("hero", 4, 90)))
      expect_sole(world, -46, 0)
    end)
  end)

  it("walks off a cliff, and slides down a wall of tiles without catching", function()
    local tiles = {}
    for i = 0, 9 do
      tiles[i + 1] = rect(-16, 16 * i, 16, 16)
    end
    local world = walkers.world(tiles, body, -8, 0)
    assert.is_nil(select(3, world:walk("hero", 20, 0.5, { step = 4 })))
    world:update("hero", body.at(6, 32))
    for frame = 1, 20 do
      assert.is_nil(select(3, world:walk("hero", -3, 4, { step = 8 })))
      expect_sole(world, 6, 32 + 4 * frame)
    end
  end)

  it("walks off a cliff or onto a steep slope, however slowly and however hard it is pulled down", function()
    for _, run in ipairs { 0, 20 } do
      for _, ground in ipairs(walkers.grounds) do
        local world = walkers.world(ground.shapes { -50, 0, 0, 0, run, 60, 90, 60 }, body, -3.1, 0)
        for _ = 1, 80 do
          world:walk("hero", 0.3, 5)
        end
        check.near({ 60 }, (select(2, walkers.sole(world))))
      end
    end
  end)

  it("stays on a boulder where a low ceiling stops it", function()
    local shapes = { geom2d.circle(0, 30, 30), geom2d.rect(-50, -body.height - 9, 100, 10) }
    local world = walkers.world(shapes, body, -18, 4)
    world:walk("hero", 0, 9)
    for _ = 1, 30 do
      local before = world:position("hero")
      local x, _, ground = world:walk("hero", 1.3, 0.25)
      assert.equal(1, ground)
      assert.is_true(x > before - 1e-9)
    end
  end)

  it("stands where steep walls hold it up between them, and can jump out", function()
    for _, ground in ipairs(walkers.grounds) do
      local world = walkers.world(ground.shapes { -30, -90, 0, 0, 30, -90 }, body, 1.3, -80)
      world:walk("hero", 0, 500)
      local x, y, held, nx, ny = world:walk("hero", 1, 1)
      assert.is_truthy(held)
      check.near({ 0, -1 }, nx, ny)
      check.near({ x, y - 5 }, world:walk("hero", 0, -5))
    end
  end)

  it("is nudged round a corner that it rises into, and no further than it must be", function()
    local ceiling = { rect(-32, -50, 16, 16), rect(-16, -50, 16, 16), rect(40, -50, 16, 16) }
    for _, case in ipairs { { 3.5, 6 }, { 36.3, 34 } } do
      local world = walkers.world(ceiling, body, case[1], 0)
      for frame = 1, 12 do
        world:walk("hero", 0, -4.1, { nudge = 3 })
        check.near({ -4.1 * frame }, select(2, sole(world)))
      end
      check.near({ case[2] }, sole(world))
    end
    for _, x in ipairs { 2.5, -16 } do
      local plain, nudged = walkers.world(ceiling, body, x, 0), walkers.world(ceiling, body, x, 0)
      check.near({ plain:walk("hero", 0, -30) }, nudged:walk("hero", 0, -30, { nudge = 3 }))
    end
  end)

  it("is stopped where the ceiling comes down to it, and can crouch under that", function()
    local ceiling = geom2d.polygon { 0, -40, 40, -10, 80, -10, 80, -40 }
    local world, hits = walkers.world({ rect(-50, 0, 200, 9), ceiling }, body, -9.7, 0), {}
    for _ = 1, 30 do
      assert.equal(1, (select(3, world:walk("hero", 3, 1, { step = 4 }, hits))))
    end
    assert.same({ 1, 2 }, { hits[1].item, hits[2].item })
    assert.is_true(sole(world) < 40 and walkers.depth(world, "hero") < 1e-9)
    world:update("hero", body.at(0, 0):scale(10 / body.height, 0, 0):translate(sole(world)))
    stride(world, 25, 3)
  end)

  it("walks on walls and ceilings, with up pointing any way", function()
    seeds(4, function(random)
      local angle = random:float(0, 7)
      local cos, sin = math.cos(angle), math.sin(angle)
      local profile = walkers.stairs(3, 16, 4)
      local upright = walkers.world(walkers.grounds[3].shapes(profile), body, -20.3, -9)
      local turned, options = geom2d.world(), { up = { 3 * sin, -3 * cos }, step = 4 }
      for _, item in ipairs((upright:items())) do
        turned:add(item, geom2d.point(0, 0))
        turned:pose(item, upright:shape(item), 0, 0, angle)
      end
      for frame = 1, 40 do
        local dx, dy = frame < 20 and 4.3 or -3.7, frame % 13 == 0 and -7 or frame % 3 * 2
        local x, y, ground = upright:walk("hero", dx, dy, { step = 4 })
        local u, v, turned_ground = turned:walk("hero", dx * cos - dy * sin, dx * sin + dy * cos, options)
        check.near({ x * cos - y * sin, x * sin + y * cos }, u, v)
        assert.equal(ground == nil, turned_ground == nil)
      end
    end)
  end)
end)

describe("world:walk", function()
  local world, hits

  before_each(function()
    world, hits = walkers.world({ rect(-99, 0, 198, 9), rect(30, -40, 9, 40) }, walkers.bodies[1], 0, 0), {}
  end)

  it("returns the position, the ground and its normal, or no ground", function()
    assert.same({ -4, -24, 1, 0, -1 }, { world:walk("hero", 2, 1) })
    assert.same({ -2, -25 }, { world:walk("hero", { 2, -1 }) })
    assert.same({ -2, -24, 1, 0, -1 }, { world:walk("hero", 0, 1) })
  end)

  it("lists the ground, what it crosses and the wall", function()
    world:add("coin", geom2d.circle(15, -5, 2))
    local function filter(item) return item == "coin" and "cross" or "slide" end
    assert.same({ 18, -24, 1, 0, -1 }, { world:walk("hero", 50, 1, { filter = filter, step = 8 }, hits) })
    assert.same({ 1, "coin", 2 }, { hits[1].item, hits[2].item, hits[3].item, hits[4] })
    assert.same({ "cross", -1, 0 }, { hits[2].response, hits[3].nx, hits[3].ny })
  end)

  it("obeys masks, and the responses of walls and of the ground", function()
    local function answering(wall, floor)
      return { filter = function(item) return item == 2 and wall or floor end }
    end
    assert.equal(8, (world:walk("hero", 34, 1, answering("bounce", "slide"))))
    assert.equal(8, (world:walk("hero", 4, 1, answering("slide", "stop"))))
    assert.same({ 12, -27 }, { world:walk("hero", 4, 3, answering("slide", "bounce")) })
    assert.same({ 62, 23 }, { world:walk("hero", 50, 50, { filter = 4 }) })
  end)

  it("runs over a shaft of its own width, and falls into one that it stops on", function()
    world = walkers.world({ rect(-99, 0, 109, 50), rect(22, 0, 99, 50) }, walkers.bodies[1], 0, 0)
    assert.same({ 24, -24, 2, 0, -1 }, { world:walk("hero", 30, 1) })
    assert.same({ 10, -24 }, { world:walk("hero", -14, 1) })
    assert.same({ 10, -23 }, { world:walk("hero", 0, 1) })
  end)

  it("steps over a bevelled kerb as slowly as it likes", function()
    world:update(2, geom2d.polygon { 10, 0, 11, -3, 30, -3, 31, 0 })
    for _ = 1, 200 do
      assert.is_not_nil(select(3, world:walk("hero", 0.25, 1, { step = 4 })))
    end
    expect_sole(world, 50, 0)
  end)

  it("walks off the edge of a step that a pointed foot leans on, down a steep slope", function()
    local bank = geom2d.polygon { -9, -6.7, -4.02, -6.7, -3.75, -5.8, -1.86, -2.27, 3.72, 4.54, 9, 5, 9, 9, -9, 9 }
    local kite = geom2d.polygon { 0, 0, 6, -10, 0, -20, -6, -10 }
    local leaning = walkers.world({ bank }, { at = function() return kite end })
    assert.equal(1, (select(3, leaning:walk("hero", 0, 0, { step = 4 }))))
    check.near({ 2 }, leaning:walk("hero", 2, 0.25, { step = 4 }))
  end)

  it("takes an endless slope of exactly the steepest angle for ground", function()
    for rise = 1, 20 do
      local x, y = 1e13, 1e12 * rise
      world = walkers.world({ geom2d.segment(-x, y, x, -y) }, walkers.bodies[1], 0, -20)
      assert.equal(1, (select(3, world:walk("hero", 0, 50, { slope = math.atan(rise / 10) }))))
    end
  end)

  it("is not thrown forward by a ceiling, after a jump into steep ground", function()
    for _, body in ipairs(walkers.bodies) do
      for height = 26, 60, 2 do
        local bank = geom2d.polygon { 10, 0, 10.5, -12, 99, -12, 99, 0 }
        world = walkers.world({ bank, geom2d.segment(-50, 30 - height, 50, -30 - height) }, body, 3, 0)
        world:walk("hero", 11, -0.01, { slope = math.rad(89) })
        check.that(walkers.sole(world) < 14.01, body.name, "gets to", world:shape("hero"), "under", height)
      end
    end
  end)

  it("is not nudged along a sloping ceiling", function()
    world:update(2, geom2d.segment(-99, -129, 20, -10))
    local plain = world:clone()
    check.near({ plain:walk("hero", 0, -3) }, world:walk("hero", 0, -3, { nudge = 4 }))
  end)

  it("keeps its ground down stairs that are steeper than a round foot can roll", function()
    local level = geom2d.world()
    for i = 0, 8 do
      level:add(i, rect(i == 0 and -99 or 6 * i, -8 * i, 200, 8))
    end
    level:add("ball", geom2d.circle(60, -72, 8))
    for _ = 1, 90 do
      assert.is_not_nil((select(3, level:walk("ball", -1, 0.5, { step = 8 }))))
    end
    check.near({ -30, -8 }, level:position("ball"))
  end)

  it("stays on a one-way ramp after a long fall that ends a few roundings from its foot", function()
    local level, foot, floor = geom2d.world(), 306.20292093098533, -66.78421864837352
    level:add("ramp", geom2d.polygon { 259.9802831335164, -119.0049292166209, foot, floor, foot, 16, 260, 16 })
    level:add("floor", rect(foot, floor, 64, 80))
    level:add("box", rect(306.20292093097805, -528, 16, 12))
    level:one_way("ramp", 0, -1)
    level:walk("box", 0, 800)
    assert.equal("ramp", (select(3, level:walk("box", -0.1, 0.1))))
  end)

  it("has its ground after a long fall that ends a few roundings from a crest", function()
    local level = geom2d.world()
    level:add("hill", geom2d.polyline { -96, -16, -32, -16, 0, 16, 64, 16 })
    level:add("top", geom2d.polygon { 0, 0, 16, 0, 8, 16 })
    for offset = 1, 20 do
      level:place("top", -40 - offset * 2 ^ -40, -416)
      level:walk("top", 0, 800)
      assert.equal("hill", (select(3, level:walk("top", 1.5, 0.04))))
    end
  end)

  it("counts the way over a step in the time of its hits", function()
    local level = geom2d.world()
    level:add("floor", rect(-99, 0, 199, 9))
    level:add("step", rect(20, -3, 99, 3))
    level:add("wall", rect(52, -50, 9, 47))
    level:add("box", rect(0, -12, 12, 12))
    level:walk("box", 80, 0, { step = 4 }, hits)
    check.near({ 40, 0.5 }, hits[#hits].px, hits[#hits].t)
  end)

  it("names the option that is wrong, and stays put", function()
    local wrong = {
      { "unknown option 'steps'", { steps = 4 } },
      { "option 'up': a direction expected", { up = { 0, 0 } } },
      { "option 'up': point expected", { up = false } },
      { "option 'slope': an angle from 0 to pi / 2 expected, in radians", { slope = 45 } },
      { "option 'step': must be finite and not negative", { step = -1 } },
      { "option 'nudge': must be finite and not negative", { nudge = -1 } },
      { "option 'nudge': number expected", { nudge = true } },
      { "option 'drop': boolean expected", { drop = 1 } },
      { "mask, table or function expected", { filter = true } },
      { "table expected", 1 },
    }
    for _, case in ipairs(wrong) do
      check.raises(case[1], world.walk, world, "hero", 1, 1, case[2])
    end
    expect_sole(world, 0, 0)
  end)
end)

describe("a steep slope that ends under an overhang", function()
  it("is no step, whether the level is in pieces or one polygon", function()
    local pieces = { geom2d.polygon { 0, 0, 20, 40, 0, 40 }, geom2d.rect(-10, -10, 21, 30) }
    for _, level in ipairs { pieces, { geom2d.union(pieces) } } do
      local world = geom2d.world()
      for i, shape in ipairs(level) do
        world:add(i, shape)
      end
      world:add("hero", geom2d.rect(11, 9, 16, 12))
      local _, y, ground = world:walk("hero", -1, 9, { step = 6 })
      assert.is_nil(ground)
      assert.is_true(y > 14)
    end
  end)
end)
