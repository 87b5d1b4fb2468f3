local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"
local seeds = require "spec.support.scenes_seeds"

local circle, rect, segment = geom2d.circle, geom2d.rect, geom2d.segment

local function answering(answer)
  return function()
    return answer
  end
end

local function items_of(hits)
  local items = {}
  for i, hit in ipairs(hits) do
    items[i] = hit.item
  end
  return items
end

describe("world:move", function()
  local world

  before_each(function()
    world = geom2d.world()
    world:add("wall", segment(100, -500, 100, 500))
    world:add("hero", circle(0, 0, 10))
  end)

  it("goes the whole way when nothing but the item itself is there", function()
    assert.same({ -3, 4, 0 }, { world:move("hero", -3, 4) })
    assert.same({ -3, 4, 0 }, { world:move("hero", 0, 0) })
    assert.same({ -2, 6, 0 }, { world:move("hero", geom2d.point(1, 2)) })
  end)

  it("slides along what blocks it, and is found where it ends", function()
    assert.same({ 90, 20, 1 }, { world:move("hero", 200, 20) })
    assert.equal(circle(90, 20, 10), world:shape("hero"))
    assert.equal("hero", world:any(geom2d.point(85, 20)))
    assert.is_nil(world:any(geom2d.point(0, 0)))
  end)

  it("gives a rect's corner and a polygon's first vertex as the position", function()
    world:update("hero", rect(0, 0, 10, 20))
    assert.same({ 90, 5, 1 }, { world:move("hero", 200, 5) })
    world:update("hero", geom2d.polygon({ 1, 2, 31, 2, 1, 12 }))
    assert.same({ 70, 7, 1 }, { world:move("hero", 200, 5) })
    assert.same({ 70, 7, 100, 7, 70, 17 }, world:shape("hero"):vertices())
  end)

  it("counts no contact for ending at a wall, going along it or leaving it", function()
    assert.same({ 90, 0, 0 }, { world:move("hero", 90, 0) })
    assert.same({ 90, 50, 0 }, { world:move("hero", 0, 50) })
    assert.same({ 90, 50, 1 }, { world:move("hero", 1, 0) })
    assert.same({ 89, 50, 0 }, { world:move("hero", -1, 0) })
  end)

  it("comes to rest in a corner", function()
    world:add("floor", rect(-500, 50, 1000, 10))
    assert.same({ 90, 40, 2 }, { world:move("hero", 300, 100) })
    assert.same({ 90, 40, 2 }, { world:move("hero", 300, 100) })
  end)

  it("meets a corner as a circle", function()
    local hits = {}
    world:add("post", rect(50, 6, 10, 10))
    check.near({ 42, 0, 1 }, world:move("hero", 60, 0, answering("stop"), hits))
    check.near({ 50, 6, -0.8, -0.6 }, hits[1].x, hits[1].y, hits[1].nx, hits[1].ny)
  end)

  it("is blocked by every bounded shape, however thin, at a million units a frame", function()
    local obstacles = {
      geom2d.point(50, 0),
      segment(50, 0, 60, 0),
      circle(50, 0, 0),
      circle(50.5, 0, 0.5),
      rect(50, -1, 0, 2),
      geom2d.polyline({ 60, -5, 50, 0, 60, 5 }),
      geom2d.polygon({ 50, -9, 50, 9, 70, 9, 55, 0, 70, -9 }),
    }
    for _, obstacle in ipairs(obstacles) do
      check.near({ 40, 0, 1 }, levels.world({ obstacle }, circle(0, 0, 10)):move("mover", 1e6, 0))
      check.near({ 40, -5, 1 }, levels.world({ obstacle }, rect(0, -5, 10, 10)):move("mover", 1e6, 0))
    end
  end)

  it("gives the same move at every scale", function()
    for _, scale in ipairs({ 2 ^ -1040, 2 ^ -600, 2 ^ 600, 2 ^ 1010 }) do
      for _, kind in ipairs(levels.mover_kinds) do
        local shapes = { segment(96 * scale, -512 * scale, 96 * scale, 512 * scale) }
        local scaled = levels.world(shapes, levels.filling(kind, 0, 0, 16 * scale))
        local x, y = scaled:position("mover")
        assert.same({ x + 80 * scale, y + 32 * scale, 1 }, { scaled:move("mover", 256 * scale, 32 * scale) })
      end
    end
  end)

  it("ends within 1,024 contacts when it bounces in a slot", function()
    world:add("other wall", segment(-11, -500, -11, 500))
    local x, y, contacts = world:move("hero", 1e9, 0, answering("bounce"))
    assert.is_true(x >= -1 and x <= 90 and y == 0 and contacts >= 2 and contacts <= 1024)
  end)

  describe("with hits", function()
    it("lists each contact in order, with its point and normal", function()
      local hits = {}
      world:add("floor", rect(-500, 50, 1000, 10))
      world:move("hero", 180, 60, nil, hits)
      local t1, t2 = hits[1].t, hits[2].t
      assert(0 <= t1 and t1 <= t2 and t2 <= 1)
      assert.same({
        { item = "wall", x = 100, y = 30, nx = -1, ny = 0, depth = 0, response = "slide", t = t1, px = 90, py = 30 },
        { item = "floor", x = 90, y = 50, nx = 0, ny = -1, depth = 0, response = "slide", t = t2, px = 90, py = 40 },
      }, hits)
    end)

    it("refills and trims the list, leaving the caller's own tables as they were", function()
      local own = { x = "mine" }
      local hits = { own, 2, 3 }
      world:move("hero", 200, 0, nil, hits)
      assert.same({ "wall" }, items_of(hits))
      assert.same({ x = "mine" }, own)
      world:move("hero", 0, 0, nil, hits)
      assert.same({}, hits)
    end)
  end)

  describe("with a filter", function()
    it("is blocked only by the layers in a mask", function()
      world:add("glass", segment(50, -50, 50, 50), 2)
      assert.same({ 90, 0, 1 }, { world:move("hero", 200, 0, 1) })
      assert.same({ 60, 0, 1 }, { world:move("hero", -200, 0, 2) })
      assert.same({ 260, 0, 0 }, { world:move("hero", 200, 0, 0) })
    end)

    it("tells the function the other item, the normal and the depth, once", function()
      local calls = {}
      world:add("behind the wall", rect(150, -50, 10, 100))
      world:add("aside", rect(20, 100, 10, 10))
      world:move("hero", 200, 20, function(...)
        calls[#calls + 1] = { ... }
        return true
      end)
      assert.same({ { "wall", -1, 0, 0 } }, calls)
    end)

    local outcomes = {
      { "slide", { 90, 40, 1 } },
      { true, { 90, 40, 1 } },
      { "stop", { 90, 30, 1 } },
      { "bounce", { 60, 40, 1 } },
      { "cross", { 120, 40, 1 } },
      { false, { 120, 40, 0 } },
      { nil, { 120, 40, 0 } },
    }
    for _, outcome in ipairs(outcomes) do
      it("obeys the answer " .. tostring(outcome[1]), function()
        assert.same(outcome[2], { world:move("hero", 120, 40, answering(outcome[1])) })
      end)
    end

    it("refuses any other answer, and stays put", function()
      for _, answer in ipairs({ "touch", "", 1, {} }) do
        check.raises("filter must answer", world.move, world, "hero", 200, 0, answering(answer))
      end
      assert.same({ 0, 0 }, { world:position("hero") })
    end)

    it("reports what it crosses in order, and nothing that it does not reach", function()
      local hits = {}
      world:add("on the slide", circle(90, 160, 1))
      world:add("second", geom2d.polyline({ 40, 0, 40, 90, 50, 0, 50, 90 }))
      world:add("first", circle(20, 20, 1))
      world:add("out of reach", circle(150, 150, 1))
      local function coins(item)
        return item == "wall" and "slide" or "cross"
      end
      assert.same({ 90, 200, 4 }, { world:move("hero", 200, 200, coins, hits) })
      assert.same({ "first", "second", "wall", "on the slide" }, items_of(hits))
    end)

    it("reports a crossed item once, however much else it crosses meanwhile", function()
      world:add("zone", geom2d.polyline({ 12, -20, 12, 20, 88, 20, 88, -20 }))
      for i = 1, 40 do
        world:add(i, geom2d.point(20 + i, 0))
      end
      assert.same({ 85, 0, 41 }, { world:move("hero", 85, 0, answering("cross")) })
    end)

    it("bounces as a beam does between two walls", function()
      world:add("other wall", segment(-100, -500, -100, 500))
      check.near({ 10, 100, 3 }, world:move("hero", 530, 100, answering("bounce")))
    end)

    it("jumps through a one-way platform from below, and lands on it", function()
      local function one_way(_, _, ny, depth)
        return ny < 0 and depth < 1
      end
      local platforms = { segment(-50, 0, 50, 0), rect(-50, 0, 100, 4), geom2d.polyline({ -50, 0, 5, 0, 50, 0 }) }
      for _, kind in ipairs(levels.mover_kinds) do
        for _, platform in ipairs(platforms) do
          local level = levels.world({ platform }, levels.filling(kind, 0, 20, 10))
          local _, y = level:position("mover")
          for speed = -10, 10 do
            local _, new_y = level:move("mover", 0.5, speed, one_way)
            check.that(speed > 0 or new_y == y + speed, kind, "is held on the way up by", platform)
            y = new_y
          end
          assert.equal(0, (select(4, level:shape("mover"):bounds())))
        end
      end
    end)

    it("falls back through a one-way platform that it did not clear", function()
      local level = levels.world({ segment(-50, 0, 50, 0) }, rect(0, -7, 10, 10))
      assert.same({ 0, 13, 0 }, {
        level:move("mover", 0, 20, function(_, nx, ny, depth)
          assert.same({ 0, -1, 3 }, { nx, ny, depth })
          return ny < 0 and depth < 1
        end),
      })
    end)
  end)

  describe("from an overlap", function()
    it("never gets deeper into any convex shape, and takes the way that penetration gives", function()
      seeds(90, function(random, seed)
        local origin = random:pick(levels.origins)
        local mover = levels.mover(random, levels.mover_kinds[seed % 4 + 1], origin, origin, 10)
        local x, y = origin + random:float(-3, 3), origin + random:float(-3, 3)
        local obstacle = levels.mover(random, random:pick(levels.mover_kinds), x, y, random:float(5, 40))
        obstacle = seed % 4 == 0 and segment(x - 30, y - 9, x + 30, y + 9) or obstacle
        local level, part = levels.world({ obstacle }, mover), plane.part(obstacle)
        local depth, nx, ny = mover:penetration(obstacle)
        for _ = 1, 5 do
          local before, dx, dy = level:shape("mover"), levels.push(random, -2, 1.5)
          level:move("mover", dx, dy)
          local was, is = plane.gap(plane.part(before), part), plane.gap(plane.part(level:shape("mover")), part)
          check.that(is >= math.min(was, 0) - levels.rounding(math.abs(origin) + 100), before, dx, dy, obstacle)
        end
        if depth and mover:intersects(mover:clone():translate(depth * nx, depth * ny)) then -- it is a near way
          level:update("mover", mover)
          x, y = level:position("mover")
          local new_x, new_y = level:move("mover", 99 * nx, 99 * ny)
          local whole = depth + 99
          check.that(plane.length(new_x - x - whole * nx, new_y - y - whole * ny) < 1e-4, mover, obstacle)
        end
      end)
    end)

    it("does not work its way through a room's wall or corner", function()
      seeds(27, function(random, seed)
        local room = levels.room(random, 0, 0, random:int(6, 12), 40, 120)
        local mover = levels.mover(random, levels.mover_kinds[seed % 4 + 1], 0, 0, 8)
        local level = levels.world(random:pick(levels.wallings).shapes(room), mover)
        local walls, angle = plane.edges(room, true), random:float(0, 7)
        level:move("mover", 1000 * math.cos(angle), 1000 * math.sin(angle))
        level:translate("mover", 0.3 * math.cos(angle), 0.3 * math.sin(angle))
        for _ = 1, 10 do
          local before, aim, speed = level:shape("mover"), angle + random:float(-1.5, 1.5), 10 ^ random:float(-1, 3)
          local dx, dy = speed * math.cos(aim), speed * math.sin(aim)
          level:move("mover", dx, dy)
          local was = plane.clearance(plane.part(before), walls)
          local is = plane.clearance(plane.part(level:shape("mover")), walls)
          check.that(is >= math.min(was, 0) - 1e-9, before, "by", dx, dy, "goes from", was, "to", is, "in", room)
        end
      end)
    end)
  end)

  it("refuses what is no mover, and says what to use", function()
    local refusals = {
      { geom2d.point(0, 0), "raycast" },
      { segment(0, 0, 1, 1), "circle, capsule, rect or convex polygon" },
      { geom2d.polyline({ 0, 0, 1, 0, 1, 1 }), "circle, capsule, rect or convex polygon" },
      { circle(0, 0, 0), "must have area" },
      { rect(0, 0, 5, 0), "must have area" },
      { geom2d.polygon({ 0, 0, 4, 0, 1, 1, 0, 4 }), "must be convex" },
    }
    for _, refusal in ipairs(refusals) do
      world:update("hero", refusal[1])
      check.raises(refusal[2], world.move, world, "hero", 1, 0)
    end
  end)

  it("refuses an unknown item, a bad step and an overflow, and changes nothing", function()
    world:update("hero", circle(1e308, 0, 10))
    check.raises("not in the world", world.move, world, "nobody", 1, 0)
    check.raises("NaN", world.move, world, "hero", 0 / 0, 0)
    check.raises("too large", world.move, world, "hero", 1e308, 0)
    check.raises("table expected", world.move, world, "hero", -1e308, 0, nil, "hits")
    assert.same({ 1e308, 0 }, { world:position("hero") })
  end)
end)
