-- Movers that start in something: lifted out if that is near, and otherwise kept from going deeper.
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

  it("that is too deep lets it go along a floor of any make, and up, but not down", function()
    local depth = body.height * 0.7
    local floors = { tiles(12, 3), { geom2d.polygon { 0, 0, 90, 0, 192, 0, 192, 99, 90, 80, 0, 99 } } }
    for _, shapes in ipairs(floors) do
      local world = walkers.world(shapes, body, 40.3, depth)
      for frame = 1, 40 do
        world[frame % 2 == 0 and "move" or "walk"](world, "hero", 2.7, 1)
        expect_sole(world, 40.3 + 2.7 * frame, depth)
      end
      world:move("hero", 0, -40)
      expect_sole(world, 148.3, depth - 40)
    end
  end)
end)

describe("world:move from an overlap", function()
  it("takes the shortest way that enters nothing, if that is within half the mover", function()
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
      local is_clear = plane.clearance(plane.part(world:shape("mover")), parts) > -1e-9
      check.that(is_clear or length == 0, mover, "is lifted into", shapes)
      local shorter = is_clear and length * 0.99 - 1e-6 or 1 -- every mover here is at least 2 across
      for i = 1, shorter > 0 and 48 or 0 do
        local reach = shorter * (i % 2 == 0 and 1 or random:float())
        local tried = plane.placed(part, 0, reach * math.cos(i), reach * math.sin(i))
        check.that(plane.clearance(tried, parts) < 0, mover, "is lifted by", length, "but", reach, "does, in", shapes)
      end
    end)
  end)

  it("lifts by exactly half the extent, and no more", function()
    local world = levels.world({ rect(-99, 0, 198, 50) }, rect(0, -8, 4, 16))
    assert.same({ 0, -16, 1 }, { world:move("mover", 0, 0) })
    world:place("mover", 0, -7.99)
    assert.same({ 0, -7.99, 1 }, { world:move("mover", 0, 0) })
  end)

  it("does not lift into the inside of a polygon", function()
    local world = levels.world({ geom2d.polygon { -99, 0, 99, 0, 99, 90, 0, 50, -99, 90 } }, circle(0, 1, 8))
    assert.same({ 0, 1, 1 }, { world:move("mover", 0, 5) })
    world:place("mover", 0, 0)
    assert.same({ 0, -8, 1 }, { world:move("mover", 0, 5) })
  end)

  it("reports each overlap once, with its response and depth, when standing still", function()
    local world, hits = levels.world({ rect(0, 0, 64, 64), geom2d.polyline { 0, 43, 25, 43, 64, 43 } }), {}
    world:add("hero", rect(20, 20, 12, 24))
    local function filter(item) return item == 1 and "cross" or "stop" end
    assert.same({ 20, 19, 2 }, { world:move("hero", 0, 0, filter, hits) })
    assert.same({ "cross", 32, "stop", 1 }, { hits[1].response, hits[1].depth, hits[2].response, hits[2].depth })
  end)

  it("lets a mover leave its twin in any direction", function()
    for _, twin in ipairs { circle(0, 0, 5), rect(0, 0, 8, 8) } do
      for _, way in ipairs { { 20, 0 }, { -20, 0 }, { 0, 20 }, { 0, -20 } } do
        assert.same({ way[1], way[2], 1 }, { levels.world({ twin }, twin):move("mover", way) })
      end
    end
  end)

  it("does not let a mover out through a wall that is flush with what it is in", function()
    for _, twin in ipairs { circle(5, 5, 5), rect(0, 0, 8, 8) } do
      local world = levels.world({ geom2d.segment(0, -50, 0, 50) }, twin)
      check.near({ 1, 0 }, world:sweep(twin, -20, 0))
      world:add("twin", twin)
      assert.equal(twin.x, (world:move("mover", -20, 0)))
    end
    local room = levels.world({ rect(-4, -99, 200, 200), rect(-4, -99, 4, 200) }, rect(0, 0, 8, 8))
    assert.equal(0, (room:move("mover", -20, 0)))
  end)

  it("keeps a mover that shares the corner of a room with its twin in that room", function()
    local frame = rect(-2, -2, 100, 100):difference(rect(0, 0, 96, 96))
    for _, walls in ipairs { frame, geom2d.polyline { 96, 0, 0, 0, 0, 96 } } do
      for _, twin in ipairs { geom2d.capsule(6, 6, 6, 12, 6), rect(0, 0, 8, 8) } do
        for _, way in ipairs { { -3, 0 }, { 0, -3 }, { -3, -3 } } do
          local world = levels.world({ walls, twin }, twin)
          world:move("mover", way)
          check.near({ 0, 0 }, world:shape("mover"):bounds())
        end
      end
    end
  end)

  it("keeps a mover in a room of thin tiles, when it is in its twin and in a door that reaches the walls", function()
    local bare, cornered = {}, { rect(-2, -2, 2, 2) }
    for i = 0, 3 do
      bare[2 * i + 1], bare[2 * i + 2] = rect(16 * i, -2, 16, 2), rect(-2, 16 * i, 2, 16)
      cornered[2 * i + 2], cornered[2 * i + 3] = bare[2 * i + 1], bare[2 * i + 2]
    end
    local rooms = { bare, cornered, { rect(0, -2, 64, 2), rect(-2, 0, 2, 64) } }
    local twins = {
      rect(0, 0, 12, 12), circle(6, 6, 6), geom2d.capsule(6, 6, 6, 12, 6), geom2d.polygon { 6, 4, 12, 16, 0, 16 },
    }
    local doors = {
      rect(-2, -2, 50, 50), rect(-0.3, -9, 30, 50), rect(-2, 0, 50, 52), rect(0, -2, 30, 30), rect(-2, 0, 30, 12),
    }
    for _, walls in ipairs(rooms) do
      for _, twin in ipairs(twins) do
        for _, door in ipairs(doors) do
          local world = levels.world(walls, twin)
          world:add("twin", twin)
          world:add("door", door)
          for _, way in ipairs { { -3, 0 }, { 0, -3 }, { -3, -3 }, { -3, 3 }, { 3, -3 }, { -5, -2 }, { -2, -5 } } do
            world:update("mover", twin)
            world:move("mover", way)
            local left, top = world:shape("mover"):bounds()
            check.that(math.min(left, top) > -1e-9, twin, "in", door, "enters a wall by", way, "among", walls)
          end
        end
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

  it("goes along under a surface only as far as that surface does", function()
    local world = levels.world({ rect(0, 0, 32, 8), rect(0, 8, 32, 40), rect(32, 8, 32, 40) }, rect(16, 2, 12, 12))
    world:add("next", rect(32, 0, 32, 8))
    assert.equal(26, (world:check("mover", 10, 0)))
    world:remove("next")
    assert.equal(20, (world:check("mover", 10, 0)))
  end)

  it("lets a mover that is buried in a large polygon out by the nearest side, and then blocks it", function()
    local ring = { 0, 900, 2000, 900 }
    for x = 2000, 0, -4 do
      ring[#ring + 1], ring[#ring + 2] = x, x == 1200 and -500 or 0
    end
    local world, hits = levels.world({ geom2d.polygon(ring) }, circle(1000, 100, 8)), {}
    assert.same({ 1005, 100, 1 }, { world:move("mover", 5, 50, nil, hits) })
    check.near({ 0, -1, 108 }, hits[1].nx, hits[1].ny, hits[1].depth)
    local x, y = world:move("mover", 300, -300)
    assert.is_true(x < 1200 and y < -190)
  end)
end)
