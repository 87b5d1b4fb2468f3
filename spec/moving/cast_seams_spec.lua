-- For rays and beams, pieces act as the whole that they make.
local geom2d = require "geom2d"
local check = require "spec.support.world_check"
local levels = require "spec.support.scenes_levels"
local plane = require "spec.support.world_plane"
local same_level = require "spec.support.same_level"
local seeds = require "spec.support.scenes_seeds"

local polygon, rect, segment = geom2d.polygon, geom2d.rect, geom2d.segment

-- Calls a function with the world of some shapes, added in order and in reverse, and with their items.
local function in_both_orders(shapes, trial)
  for _, step in ipairs({ 1, -1 }) do
    local world = geom2d.world()
    for i = step > 0 and 1 or #shapes, step > 0 and #shapes or 1, step do
      world:add(i, shapes[i])
    end
    trial(world, step > 0)
  end
end

local function normal_of(world, ...)
  return select(5, world:raycast(...))
end

describe("world:raycast", function()
  it("meets the nearer of two walls that a long cast cannot tell apart by t", function()
    local gap = 2 ^ -40
    local pairs_of_walls = {
      { segment(1, -1, 1, 1), segment(1 + gap, -1, 1 + gap, 1) },
      { segment(0, -1, 2, 1), rect(1 + gap, -1, 2, 2) },
      { geom2d.circle(2, 0, 1), geom2d.circle(2, 0, 1 - gap) },
      { geom2d.capsule(2, -1, 2.5, 1, 1), geom2d.capsule(2 + gap, -1, 2.5 + gap, 1, 1) },
      { segment(1, -1, 1, 1), geom2d.capsule(2 + gap, -1, 2 + gap, 1, 1) },
    }
    for _, walls in ipairs(pairs_of_walls) do
      in_both_orders(walls, function(world)
        local hits = world:raycast_all(-1e6, 0, 1e6, 0)
        assert.same({ 1, 1, 2 }, { world:raycast(-1e6, 0, 1e6, 0), hits[1].item, hits[2].item })
        assert.same({ 1 }, (select(2, world:bounce(-1e6, 0, 1e6, 0))))
      end)
    end
  end)

  it("orders near walls exactly when their rounded times are the wrong way round", function()
    seeds(200, function(random)
      local x1, x2, y1, y2 = random:float(1, 2), random:float(1, 2), -random:float(1, 2), random:float(1, 2)
      local cast = segment(-random:float(1, 99), random:float(-1, 1), random:float(3, 99), 0)
      in_both_orders({ segment(x1, y1, x2, y2), segment(x2 + 2 ^ -52, y2, x1 + 2 ^ -52, y1) }, function(world)
        local hits = world:raycast_all(cast)
        check.that(world:raycast(cast) == 1 and hits[1].item == 1 and hits[1].t <= hits[2].t, cast, x1, y1, x2, y2)
      end)
    end)
  end)

  it("gets the floor's normal at a seam, and the earlier tile", function()
    in_both_orders({ rect(0, 16, 16, 16), rect(16, 16, 16, 16) }, function(world, forward)
      for _, dx in ipairs({ -16, -3, 0, 3, 16 }) do
        assert.same({ forward and 1 or 2, 0.5, 16, 16, 0, -1 }, { world:raycast(16 - dx, 8, 16 + dx, 24) })
      end
    end)
  end)

  it("passes over an earlier item that only has a buried face there", function()
    in_both_orders({ polygon({ 16, 16, 20, 30, 10, 30 }), segment(0, 16, 32, 16) }, function(world)
      assert.same({ 2, 0.5, 16, 16, 0, -1 }, { world:raycast(32, 8, 0, 24) })
    end)
  end)

  it("takes no normal from what the filter leaves out", function()
    local world = levels.world({ rect(0, 16, 16, 16), rect(16, 16, 16, 16) })
    check.near({ 1, 0 }, normal_of(world, 32, 8, 0, 24, function(item)
      return item == 1
    end))
  end)

  it("gets the floor's normal when it skims the floor into a step of one rounding", function()
    local step = 2 ^ -52
    for _, far in ipairs({ rect(4, 1 - step, 4, 1), segment(4, 1 - step / 2, 8, 1 - step / 2) }) do
      in_both_orders({ rect(0, 1, 4, 1), far }, function(world)
        local item, _, x, _, nx, ny = world:raycast(2, 1 - step / 2, 9, 1 - step / 2)
        assert.same({ 2, 4, 0, -1 }, { item, x, nx, ny })
        world:add("ramp", polygon({ 4, 1 - step, 8, -3, 8, 1 - step }))
        check.near({ -0.5 ^ 0.5, -0.5 ^ 0.5 }, normal_of(world, 2, 1 - step / 2, 9, 1 - step / 2))
      end)
    end
  end)

  it("stays exact in a crack, but gets the normal of its mouth", function()
    local wide = 2 ^ -50
    in_both_orders({ rect(0, 1, 1, 1), rect(1 + wide, 1, 1, 1) }, function(world)
      local x = 1 + wide / 2
      assert.is_nil(world:raycast(x, 0, x, 9))
      assert.same({ 2, 0.5, 1 + wide, 1.5, 0, -1 }, { world:raycast(1 + wide / 4, 0, 1 + 1.75 * wide, 3) })
      world:add("below", polygon({ x, 2, 3, 2, 3, 4 }))
      assert.same({ "below", 0.25, x, 2, 0, -1 }, { world:raycast(x, 0, x, 8) })
    end)
  end)

  it("keeps the normal of a face that it grazes well past a corner", function()
    check.near({ 0, -1 }, normal_of(levels.world({ rect(1, 1, 4, 1) }), -1, 1 - 2 ^ -50, 7, 1 + 2 ^ -50))
  end)

  it("is not misled by the size of a far end or a far start", function()
    local world = levels.world({ segment(0, 0, 1e15, 0), segment(-1, -1, 5, -9) })
    check.near({ 0, -1 }, normal_of(world, 3, -1, 4, 1))
    check.near({ 0, -1 }, normal_of(levels.world({ rect(0, 0, 16, 16) }), -1e15 + 1, -1e14, 11, 1))
  end)
end)

describe("world:bounce", function()
  it("reflects at every seam of decimal tiles", function()
    local tiles, tops = {}, {}
    for i = 0, 29 do
      tiles[i + 1], tops[i + 1] = rect(i * 0.1, 0.5, 0.1, 0.1), segment(i * 0.1, 0.5, i * 0.1 + 0.1, 0.5)
    end
    for _, world in ipairs({ levels.world(tiles), levels.world(tops) }) do
      for i = 1, 29 do
        for _, dx in ipairs({ -0.4, -0.01, 0, 0.01, 0.4 }) do
          local path = world:bounce(i / 10 - dx, 0.2, i / 10 + dx, 0.8)
          check.near({ 6, i / 10, 0.5, i / 10 + dx, 0.2 }, #path, path[3], path[4], path[5], path[6])
        end
      end
    end
  end)

  it("does not slip through a crack, even in a corner", function()
    local wide = 2 ^ -50
    local floor = levels.world({ segment(0, 1, 1, 1), segment(1 + wide, 1, 2, 1) })
    local path = floor:bounce(1 + wide / 2, 0, 1 + wide / 2, 3)
    check.near({ 1, 0, 1, 1, 1, -1 }, path[1], path[2], path[3], path[4], path[5], path[6])
    path = levels.world({ segment(-3, 1, 1 - wide, 1), segment(1, 1 - wide, 1, -3) }):bounce(0, 0, 3, 3)
    check.near({ 8, -1, -1 }, #path, path[7], path[8])
  end)

  it("does not slip through a crack at the origin, where doubles are finer than the walls' rounding", function()
    local world = levels.world({ segment(-0.3, 0, 0, 0), segment(0.1 * 3 - 0.3, 0, 0.3, 0) })
    local path = world:bounce(2e-17, -1, 2e-17, 1)
    check.near({ 6, -1 }, #path, path[#path])
  end)

  it("skims a floor whose tiles are uneven by a rounding", function()
    seeds(40, function(random, seed)
      local angle, tiles = random:float(0, 7), {}
      for i = 0, 19 do
        local corners = { i / 3, 0, i / 3 + 1 / 3, 0, i / 3 + 1 / 3, 1, i / 3, 1 }
        tiles[i + 1] = polygon(plane.placed(corners, angle, 5, 7))
      end
      local world, beam = levels.world(tiles), plane.placed({ 0.5, seed % 2 * -1e-15, 6.5, 0 }, angle, 5, 7)
      if not world:any(beam[1], beam[2]) then
        local path = world:bounce(beam[1], beam[2], beam[3], beam[4])
        check.near({ beam[3], beam[4] }, path[#path - 1], path[#path])
        check.near({ 6 }, geom2d.polyline(path):length())
      end
    end)
  end)
end)

describe("one level, as a polygon, rects, triangles and segments", function()
  -- From a round place in the open, through a corner of the grid, or along a line of it, or anywhere.
  local function aim(random, level, reach)
    local x, y = random:int(3, 20) / 2, random:pick({ 3.25, 3.5, 4, 4.5 })
    local dx, dy = random:int(0, level.columns) - x, random:int(0, level.rows) - y
    local style = random:int(1, 6)
    if style == 1 or dx == 0 and dy == 0 then
      dx, dy = random:float(-3, 3), random:float(1, 3)
    end
    local far = reach / plane.length(dx, dy)
    local x1, y1 = level.place(x, y)
    return segment(x1, y1, level.place(x + far * dx, y + far * dy))
  end

  local function check_alike(level, cast, answer, ...)
    local wanted = answer(level.worlds[1].world)
    for _, cut in ipairs(level.worlds) do
      local got = answer(cut.world)
      check.that(#got == #wanted, cut.name, cast, "gives", got, "for", wanted, ...)
      for i = 1, #got do
        check.that(math.abs(got[i] - wanted[i]) <= level.rounding, cut.name, cast, "gives", got, "for", wanted, ...)
      end
    end
  end

  it("gives a beam the same path", function()
    seeds(12, function(random, seed)
      local level = same_level.for_seed(random, seed)
      for _ = 1, 60 do
        local beam = aim(random, level, 20.3)
        check_alike(level, beam, function(world)
          return (world:bounce(beam, nil, 4)) -- errors grow with each reflection
        end)
      end
    end)
  end)

  -- A ray is exact, so it may slip through a crack, or miss by a rounding a corner that it would touch.
  it("gives a ray the same normal wherever it hits the same place", function()
    local rays, slips = 0, 0
    seeds(12, function(random, seed)
      local level = same_level.for_seed(random, seed)
      for _ = 1, 100 do
        local ray = aim(random, level, 20)
        local _, t, _, _, nx, ny = level.worlds[1].world:raycast(ray)
        for _, cut in ipairs(level.worlds) do
          local _, got, _, _, got_x, got_y = cut.world:raycast(ray)
          local is_there = got and math.abs(got - t) < 1e-9
          check.that(not is_there or plane.length(got_x - nx, got_y - ny) < 1e-9, cut.name, ray, got_x, got_y, nx, ny)
          check.that(is_there or level.tile ~= 16 or level.angle ~= 0, cut.name, ray, "slips where nothing is rounded")
          rays, slips = rays + 1, slips + (is_there and 0 or 1)
        end
      end
    end)
    check.that(slips < rays / 20, slips, "of", rays)
  end)
end)
