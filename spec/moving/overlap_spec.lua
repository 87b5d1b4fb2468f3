-- Movers that start in something: they take the shortest way out, or go on squeezed.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"
local seeds = require "spec.support.scenes_seeds"
local walkers = require "spec.support.walkers"

local circle, rect, expect_sole = geom2d.circle, geom2d.rect, walkers.expect_sole

local function tiles(columns, rows)
  local shapes = {}
  for i = 0, columns * rows - 1 do
    shapes[i + 1] = rect(i % columns * 16, math.floor(i / columns) * 16, 16, 16)
  end
  return shapes
end

walkers.each(describe, "an overlap of", function(body)
  it("with a lift or a door that was moved into it is undone, frame after frame", function()
    local world = walkers.world({ rect(-99, 0, 200, 8), rect(-15, -99, 9, 99) }, body, 0.3, 0)
    for _ = 1, 60 do
      world:translate(1, 0, -0.5)
      world:translate(2, 0.7, 0)
      world:move("hero", 0, 2)
    end
    expect_sole(world, 42, -30)
  end)

  it("with a row of tiles is undone upward, wherever the seams are", function()
    for x = 24, 40, 0.5 do
      local world, hits = walkers.world(tiles(4, 1), body, x, 5), {}
      world:move("hero", 0, 0, function(_, nx, ny, depth)
        check.that(nx == 0 and ny == -1 and math.abs(depth - 5) < 1e-9, "the filter is told", nx, ny, depth, "at", x)
        return true
      end, hits)
      expect_sole(world, x, 0)
      for _, hit in ipairs(hits) do
        check.near({ 0, -1, 5, 0 }, hit.nx, hit.ny, hit.depth, hit.y)
      end
    end
  end)

  it("that buries it is left by half its height in each call, however the floor is made", function()
    local floors = { tiles(20, 12), { geom2d.polygon { 0, 0, 90, 0, 320, 0, 320, 190, 90, 180, 0, 190 } } }
    for _, shapes in ipairs(floors) do
      local world, half = walkers.world(shapes, body, 140.3, 2.2 * body.height), body.height / 2
      for frame = 1, 4 do
        world[frame % 2 == 0 and "move" or "walk"](world, "hero", 2.7, 1)
        expect_sole(world, 140.3, 2.2 * body.height - frame * half)
      end
      assert.is_not_nil((select(3, world:walk("hero", 2.7, 1))))
      expect_sole(world, 143, 0)
    end
  end)

  it("with a tunnel that is too low lets it go along that", function()
    local shapes = tiles(30, 1)
    for i = 1, 30 do
      shapes[30 + i] = rect(16 * i - 16, -0.8 * body.height - 16, 16, 16)
    end
    local world = walkers.world(shapes, body, 200.3, 0)
    for frame = 1, 20 do
      world[frame % 2 == 0 and "move" or "walk"](world, "hero", 2.7, 1)
      check.near({ 200.3 + 2.7 * frame }, walkers.sole(world))
      assert.is_true(math.abs(select(2, walkers.sole(world))) <= 0.2 * body.height)
    end
  end)

  it("with a heap of others on another layer never presses it into a wall", function()
    seeds(4, function(random)
      local room = { rect(-22, -60, 2, 60), rect(20, -60, 2, 60), rect(-22, 0, 44, 2), rect(-22, -62, 44, 2) }
      local world = walkers.world(room, body, -14, 0)
      for twin = 11, 18 do
        world:add(twin, body.at(-14, 0), walkers.BODY)
      end
      for frame = 1, 120 do
        local twin = 11 + frame % 8
        world[random:pick { "move", "walk" }](world, twin, random:int(-3, 3), random:int(-3, 3))
        local left, top, right, bottom = world:shape(twin):bounds()
        check.that(math.max(-20 - left, -60 - top, right - 20, bottom) < 1e-9, world:shape(twin), "is in a wall")
      end
    end)
  end)
end)

describe("world:move from an overlap", function()
  it("heads for the closest clear place, if that is within half the mover", function()
    seeds(60, function(random, seed)
      local mover, shapes, parts = levels.mover(random, levels.mover_kinds[seed % 4 + 1], 0, 0, 10), {}, {}
      for i = 1, 3 do
        local x, y = levels.push(random, 1.05, 1.25)
        shapes[i] = levels.mover(random, random:pick(levels.mover_kinds), x, y, 10)
        parts[i] = plane.part(shapes[i])
      end
      local world, part = levels.world(shapes, mover), plane.part(mover)
      local x, y = world:position("mover")
      local new_x, new_y = world:move("mover", 0, 0)
      local length = plane.length(new_x - x, new_y - y)
      local shorter = length > 0 and length * 0.99 - 1e-6 or 1 -- every mover here is at least 2 across
      for i = 1, plane.clearance(part, parts) < 0 and 48 or 0 do
        local reach = shorter * (i % 2 == 0 and 1 or random:float())
        local tried = plane.placed(part, 0, reach * math.cos(i), reach * math.sin(i))
        check.that(plane.clearance(tried, parts) < 0, mover, "is lifted by", length, "but", reach, "does, in", shapes)
      end
      for _ = 1, length > 0 and 12 or 0 do
        world:move("mover", 0, 0)
      end
      local is_clear = plane.clearance(plane.part(world:shape("mover")), parts) > -1e-9
      check.that(is_clear or length == 0, mover, "does not get out of", shapes)
    end)
  end)

  it("lifts by half the extent and then moves, and otherwise ends the move on the way out", function()
    local world = levels.world({ rect(-99, 0, 198, 50) }, rect(0, -8, 4, 16))
    assert.same({ 3, -16, 1 }, { world:check("mover", 3, 0) })
    world:place("mover", 0, -7)
    assert.same({ 0, -15, 1 }, { world:check("mover", 3, 0) })
    assert.same({ 9, -16, 1 }, { world:check("mover", 9, 0) })
    world:place("mover", 0, 4)
    assert.same({ 0, -6, 1 }, { world:check("mover", 10, 0) })
  end)

  it("takes, of equal ways, the one along the move, then the least y, then the least x", function()
    local world = levels.world({ rect(0, 0, 8, 8) }, rect(0, 0, 8, 8))
    assert.same({ 28, 1, 1 }, { world:check("mover", 20, 1) })
    assert.same({ -1, 28, 1 }, { world:check("mover", -1, 20) })
    assert.same({ 0, -4, 1 }, { world:check("mover", 0, 0) })
    world:update(1, rect(0, -50, 8, 100))
    assert.same({ -4, 0, 1 }, { world:check("mover", 0, 0) })
    check.near({ 18, 24 }, levels.world({ circle(0, 0, 5) }, circle(0, 0, 5)):move("mover", 12, 16))
  end)

  it("takes a far way out of a wall only if its middle is buried", function()
    local world = levels.world({ rect(-99, -8, 198, 8), rect(-99, 20, 198, 8) }, rect(0, -2, 12, 24))
    assert.same({ 0, -2, 2 }, { world:move("mover", 0, 0) })
    world:add("fill", rect(-99, 0, 198, 20))
    assert.same({ 0, -14, 3 }, { world:move("mover", 0, 0) })
  end)

  it("stays in a sealed cell that it is buried in", function()
    local world = levels.world({ geom2d.polyline { 0, 0, 30, 0, 30, 30, 0, 30, 0, 0 }, rect(0, 0, 30, 30) })
    world:add("mover", circle(12, 14, 5))
    assert.same({ 12, 14, 1 }, { world:move("mover", 40, 0) })
  end)

  it("gets out of tiles as it does out of their union", function()
    seeds(20, function(random, seed)
      local shapes = {}
      for _, tile in ipairs(tiles(6, 5)) do
        table.insert(shapes, random:int(1, #shapes + 1), random:float() < 0.8 and tile or rect(0, 0, 16, 16))
      end
      local mover = levels.mover(random, levels.mover_kinds[seed % 4 + 1], random:int(8, 88), random:int(8, 72), 12)
      local pieces, whole = levels.world(shapes, mover), levels.world({ geom2d.union(shapes) }, mover)
      for _ = 1, 6 do
        local dx, dy = random:int(-3, 3), random:int(-3, 3)
        local x, y = whole:move("mover", dx, dy)
        check.near({ x, y }, pieces:move("mover", dx, dy))
      end
    end)
  end)

  it("reports a polygon that it is inside, though a line bars the closest way", function()
    local hill = geom2d.polygon { 0, 0, 100, 0, 100, 100, 50, 90, 0, 100 }
    local world = levels.world({ hill, geom2d.segment(-10, 0, 110, 0) }, geom2d.circle(45, 20, 5))
    assert.same({ 40, 20, 1 }, { world:move("mover", 0, 0) })
  end)

  it("may go out through the far edge of a one-way outline that it is passing through", function()
    local ledge = geom2d.polygon { -20, 9, 20, 9, 20, 17, -12, 17, -12, 40, -20, 40 }
    local world = levels.world({ ledge, rect(-30, -30, 60, 34) }, rect(0, 0, 8, 16))
    world:one_way(1, 0, -1)
    assert.same({ 0, 4, 1 }, { world:move("mover", 0, 0) })
  end)

  it("finds the closest way out of a finely drawn outline", function()
    local ring = {}
    for i = 1, 2000 do
      local radius, angle = 100 + math.sin(i) / 4, i * math.pi / 1000
      ring[2 * i - 1], ring[2 * i] = radius * math.cos(angle), radius * math.sin(angle)
    end
    local outline = geom2d.polygon(ring)
    for _, mover in ipairs { rect(80, 3, 12, 24), geom2d.circle(-60, 70, 9), geom2d.circle(3, 50, 6) } do
      local depth, nx, ny = mover:penetration(outline)
      local world, hits = levels.world({ outline }, mover), {}
      local x, y = world:position("mover")
      local new_x, new_y = world:move("mover", 99 * nx, 99 * ny, nil, hits)
      check.that(plane.length(new_x - x - (depth + 99) * nx, new_y - y - (depth + 99) * ny) < 1e-6, mover, depth)
    end
  end)

  it("reports each overlap once, with its response and depth, when standing still", function()
    local world, hits = levels.world({ rect(0, 0, 64, 64), geom2d.polyline { 0, 43, 25, 43, 64, 43 } }), {}
    world:add("hero", rect(20, 20, 12, 24))
    local function filter(item) return item == 1 and "cross" or "stop" end
    assert.same({ 20, 19, 2 }, { world:move("hero", 0, 0, filter, hits) })
    assert.same({ "cross", 32, "stop", 1 }, { hits[1].response, hits[1].depth, hits[2].response, hits[2].depth })
  end)

  it("does not let a mover out through a line that is flush with its twin", function()
    for _, twin in ipairs { circle(5, 5, 5), rect(0, 0, 8, 8) } do
      local world = levels.world({ geom2d.segment(0, -50, 0, 50) }, twin)
      check.near({ 1, 0 }, world:sweep(twin, -20, 0))
      world:add("twin", twin)
      assert.equal(twin.x, (world:move("mover", -20, 0)))
    end
  end)

  it("keeps a mover that shares the corner of a room with its twin in that room", function()
    local frame = rect(-2, -2, 100, 100):difference(rect(0, 0, 96, 96))
    for _, walls in ipairs { frame, geom2d.polyline { 96, 0, 0, 0, 0, 96 } } do
      for _, twin in ipairs { geom2d.capsule(6, 6, 6, 12, 6), rect(0, 0, 8, 8) } do
        for _, way in ipairs { { -3, 0 }, { 0, -3 }, { -3, -3 } } do
          local world = levels.world({ walls, twin }, twin)
          for _ = 1, 4 do
            world:move("mover", way)
            local left, top = world:shape("mover"):bounds()
            check.that(math.min(left, top) > -1e-9, twin, "enters", walls, "by", way)
          end
        end
      end
    end
  end)

  it("keeps a mover in a room of thin tiles, when it is in a door on another layer that reaches the walls", function()
    local walls = {}
    for i = 0, 5 do
      walls[2 * i + 1], walls[2 * i + 2] = rect(16 * i, -2, 16, 2), rect(-2, 16 * i, 2, 16)
    end
    for _, mover in ipairs { rect(0, 0, 12, 12), circle(6, 6, 6), geom2d.polygon { 6, 4, 12, 16, 0, 16 } } do
      for _, door in ipairs { rect(-2, -2, 50, 50), rect(-0.3, -9, 30, 50), rect(0, -2, 30, 30) } do
        local world = levels.world(walls, mover)
        world:add("door", door, 4)
        for _ = 1, 12 do
          world:move("mover", -3, -2)
          local left, top = world:shape("mover"):bounds()
          check.that(math.min(left, top) > -1e-9, mover, "in", door, "enters a wall")
        end
        assert.is_true(walkers.depth(world, "mover") < 1e-9)
      end
    end
  end)

  it("does not take a wall that overlaps a door for more of that door", function()
    local world = levels.world({ rect(-2, 0, 2, 48), rect(0, -2, 48, 2), rect(-2, 0, 30, 12) })
    local body = geom2d.polygon { 10, 4, 16, 16, 4, 16 }
    world:add("mover", body)
    world:add("twin", body)
    world:move("mover", -4.6, -2.3)
    assert.is_true(world:shape("mover"):bounds() > -1e-9)
  end)

  it("does not go from its twin into a block of the same height on another layer", function()
    local world = geom2d.world()
    world:add("block", rect(8, 0, 8, 8), walkers.WALL)
    world:add("twin", rect(0, 0, 8, 8), walkers.BODY)
    world:add("mover", rect(0, 0, 8, 8), walkers.BODY)
    for dy = -2, 2 do
      assert.equal(0, (world:check("mover", 3, dy)))
    end
  end)

  it("lets a mover that is buried in a large polygon out by the nearest side, and then blocks it", function()
    local ring = { 0, 900, 2000, 900 }
    for x = 2000, 0, -4 do
      ring[#ring + 1], ring[#ring + 2] = x, x == 1200 and -500 or 0
    end
    local world, hits = levels.world({ geom2d.polygon(ring) }, circle(1000, 100, 8)), {}
    assert.same({ 1000, 50, 1 }, { world:move("mover", 0, 50, nil, hits) })
    check.near({ 0, -1, 108 }, hits[1].nx, hits[1].ny, hits[1].depth)
    local x, y = world:move("mover", 300, -300)
    assert.is_true(x < 1200 and y < -290)
  end)
end)

describe("world:sweep from an overlap", function()
  it("lets a shape go out of a floor of tiles or along it, but not deeper", function()
    local world, sunk = levels.world(tiles(12, 3)), rect(40.3, -19, 12, 24)
    assert.is_nil(world:sweep(sunk, 70, 0))
    assert.is_nil(world:sweep(sunk, 70, -9))
    local _, t, _, _, nx, ny = world:sweep(sunk, 70, 1)
    assert.same({ 0, 0, -1 }, { t, nx, ny })
  end)
end)
